//! After each step: who saw it, and what each commander now has in sight.

use super::{
    Eyesight, Fog, Fogged, Matter, Occasion, Quarter, Sight, SightValues, Tidings,
    belief::{Date, Sighting},
    eyesight::Silhouette,
};
use crate::{
    table::{CommandId, CourierId, Forces, PerSide, Piece, Point, Side, are_within},
    umpire::{Clock, Defeat, Event, Happening, Holders, Objective, Rules, Setup},
};

/// The fog, with all that it takes to bring it up to date.
pub(in crate::umpire) struct Watch<'a, R: Rules> {
    pub(super) fog: &'a mut Fog<R>,
    pub(super) rules: &'static dyn Fogged<R>,
    pub(super) values: SightValues,
    pub(super) setup: &'a Setup<R>,
    pub(super) date: Date,
    /// What the fog itself has to add to the log.
    pub events: Vec<Event<R>>,
}

/// The table after a step.
pub(in crate::umpire) struct Moment<'a, R: Rules> {
    /// The pieces before it and after, unless it cannot have moved any.
    pub forces: Option<[&'a Forces<R>; 2]>,
    pub state: &'a R::State,
    pub holders: &'a Holders,
}

/// What one side had in sight before a step and has after it, by the index of each command.
struct Glance {
    side: Side,
    was: Vec<bool>,
    now: Vec<bool>,
    /// Those that were seen to leave the table.
    left: Vec<bool>,
    /// Empty if nothing has moved.
    eyes: Vec<Silhouette>,
}

impl<'a, R: Rules> Watch<'a, R> {
    pub fn new(fog: &'a mut Fog<R>, setup: &'a Setup<R>, clock: Clock) -> Option<Self> {
        let (rules, values) = setup.fog()?;
        let date = (clock.turn, clock.phase);
        Some(Self { fog, rules, values, setup, date, events: Vec::new() })
    }

    pub(super) fn eyesight(&self) -> Eyesight<'a> {
        Eyesight { ground: &self.setup.ground, values: self.values }
    }

    /// With `is_known`, the side's commander is told. Otherwise only the umpire knows.
    pub(super) fn log(&mut self, side: Side, is_known: bool, tidings: Tidings) {
        let ((turn, phase), what) = (self.date, Happening::Tidings(tidings));
        let witnesses = Some(PerSide::from_fn(|it| it == side && is_known));
        self.events.push(Event { turn, phase, side: Some(side), secret: true, witnesses, what });
    }

    /// Those that fights gave away are lost to sight again at the next look.
    pub fn end_phase(&mut self) {
        for belief in &mut self.fog.beliefs.0 {
            belief.revealed.clear();
        }
    }

    /// Marks each of a step's events with who saw it, and takes in the table as it now is.
    pub fn witness(&mut self, moment: &Moment<R>, events: &mut [Event<R>]) {
        let matters = Vec::from_iter(events.iter().map(|it| self.matter(it, moment.state)));
        for Matter { commands, occasion, .. } in &matters {
            for (id, occasion) in commands.iter().zip(occasion.iter().cycle()) {
                self.fog.diaries[id.index()].enter(*occasion);
            }
        }
        let silhouettes = moment.forces.map(|[_, after]| Silhouette::all(after, self.setup));
        if let Some([_, after]) = moment.forces {
            self.note_places(after);
        }
        for side in Side::BOTH {
            let mut glance = self.glance(side, silhouettes.as_deref());
            self.reveal(&mut glance, &matters);
            for (event, matter) in events.iter_mut().zip(&matters) {
                let is_seen = self.is_seen(event, matter, &glance, moment);
                event.witnesses.get_or_insert_default()[side] = is_seen;
                if !is_seen {
                    self.listen(side, matter);
                }
            }
            self.take_in(&glance, moment);
        }
    }

    fn matter(&self, event: &Event<R>, state: &R::State) -> Matter {
        match &event.what {
            Happening::Rule(event) => self.rules.matter(event, state, self.setup),
            &Happening::Defeat(Defeat::Beaten { command, .. } | Defeat::Withdrew { command }) => {
                Matter::of([command])
            }
            &Happening::Tidings(Tidings::Searches(id)) => Matter::of_rider(Piece::Courier(id)),
            _ => Matter::default(),
        }
    }

    fn note_places(&mut self, forces: &Forces<R>) {
        for (command, diary) in forces.commands.iter().zip(&mut self.fog.diaries) {
            let officer = forces.place_of_officer(self.setup.command(command.id).officer);
            diary.post = self.rules.post(command, officer, self.setup).unwrap_or(diary.post);
        }
        for side in Side::BOTH {
            let (rider, belief) =
                (forces.commander(side).and_then(|it| it.rider), &mut self.fog.beliefs[side]);
            belief.eye = rider.map_or(belief.eye, |it| it.at);
        }
    }

    fn glance(&self, side: Side, silhouettes: Option<&[Option<Silhouette>]>) -> Glance {
        let belief = &self.fog.beliefs[side];
        let was = Vec::from_iter(belief.sightings.iter().map(Option::is_none));
        let Some(silhouettes) = silhouettes else {
            let left = vec![false; was.len()];
            return Glance { side, now: was.clone(), was, left, eyes: Vec::new() };
        };
        let eyes = eyes_of(side, belief.eye, silhouettes, self.setup, self.values.sight);
        let is_in_sight = |(listed, silhouette): (&crate::umpire::CommandSetup<R>, &Option<_>)| {
            let is_his_own = listed.side == side
                && (self.values.sight == Sight::Troops || self.setup.is_chiefs(listed.id));
            let is_seen = |it| eyes.iter().any(|eye| self.eyesight().sees(eye, it));
            is_his_own
                || silhouette
                    .as_ref()
                    .is_some_and(|it| belief.revealed.contains(&listed.id) || is_seen(it))
        };
        let now = Vec::from_iter(self.setup.commands.iter().zip(silhouettes).map(is_in_sight));
        let left = was.iter().zip(silhouettes).map(|(&was, it)| was && it.is_none()).collect();
        Glance { side, was, now, left, eyes }
    }

    /// Whoever sees one party to a fight sees the other, but not whom that one fights in turn.
    fn reveal(&mut self, glance: &mut Glance, matters: &[Matter]) {
        let revealed = &mut self.fog.beliefs[glance.side].revealed;
        for Matter { commands, .. } in matters.iter().filter(|it| it.is_a_clash) {
            let is_in_plain_sight = |id: &CommandId| {
                (glance.was[id.index()] || glance.now[id.index()]) && !revealed.contains(id)
            };
            if !commands.iter().any(is_in_plain_sight) {
                continue;
            }
            for &id in commands {
                if !std::mem::replace(&mut glance.now[id.index()], true) {
                    revealed.insert(id);
                }
            }
        }
    }

    fn is_seen(&self, event: &Event<R>, matter: &Matter, glance: &Glance, now: &Moment<R>) -> bool {
        let revealed = &self.fog.beliefs[glance.side].revealed;
        let is_watched = |id: &CommandId| {
            let was = glance.was[id.index()] || matter.is_a_clash || revealed.contains(id);
            was && (glance.now[id.index()] || glance.left[id.index()])
        };
        match (&event.what, matter.rider) {
            _ if matter.is_invisible => false,
            (&Happening::Taken { objective, .. }, _) => now.forces.is_some_and(|[_, after]| {
                self.shows_objective(&self.setup.victory.objectives[objective], glance, after)
            }),
            (_, Some(rider)) => self.shows_rider(rider, event, glance, now),
            _ => matter.commands.iter().all(is_watched),
        }
    }

    /// Others' couriers are seen, but nothing is logged of them, for he does not know their names.
    fn shows_rider(
        &self,
        rider: Piece,
        event: &Event<R>,
        glance: &Glance,
        now: &Moment<R>,
    ) -> bool {
        let is_ours = event.side == Some(glance.side);
        match rider {
            Piece::Officer(_) if is_ours => return true,
            Piece::Courier(id) if !is_ours || !id.is_numbered() => return false,
            Piece::Courier(_) if self.values.sight == Sight::Troops => return true,
            _ => {}
        }
        let way = event.ruling().and_then(R::motion).map(|motion| motion.path);
        let ends = match way {
            Some(way) => [way.points().first().copied(), way.end()],
            None => now.forces.map_or([None; 2], |both| both.map(|it| it.place_of(rider))),
        };
        ends != [None; 2] && ends.into_iter().flatten().all(|at| self.shows_place(at, glance))
    }

    fn shows_place(&self, at: Point, glance: &Glance) -> bool {
        let place = Silhouette::of_rider(at);
        glance.eyes.iter().any(|eye| self.eyesight().sees(eye, &place))
    }

    fn shows_objective(&self, objective: &Objective, glance: &Glance, forces: &Forces<R>) -> bool {
        let mut in_sight = forces.commands.iter().filter(|it| glance.now[it.id.index()]);
        self.shows_place(objective.at, glance) || in_sight.any(|it| objective.has_any_of(it))
    }

    /// A fight that he cannot see tells him its direction, once a turn.
    fn listen(&mut self, side: Side, matter: &Matter) {
        let is_loud = matches!(matter.occasion, Some(Occasion::Fighting | Occasion::FightOver));
        let Some(id) = matter.commands.first().filter(|_| is_loud) else { return };
        let (at, belief) = (self.fog.diaries[id.index()].post, &mut self.fog.beliefs[side]);
        let heard = (self.date.0, Quarter::of(at - belief.eye));
        if are_within(at, belief.eye, self.values.earshot) && !belief.gunfire.contains(&heard) {
            belief.gunfire.retain(|&(turn, _)| turn + 1 >= heard.0);
            belief.gunfire.push(heard);
            self.log(side, true, Tidings::Gunfire(heard.1));
        }
    }

    fn take_in(&mut self, glance: &Glance, moment: &Moment<R>) {
        let side = glance.side;
        for listed in &self.setup.commands {
            let (id, index) = (listed.id, listed.id.index());
            let known = &mut self.fog.beliefs[side].sightings[index];
            if glance.now[index] {
                let is_long_since =
                    |it: &Sighting<R>| it.date.0 == 0 || it.date.0 + 1 < self.date.0;
                if known.take().is_some_and(|it| is_long_since(&it)) && listed.side != side {
                    self.log(side, true, Tidings::Sighted(id));
                }
            } else if let (None, Some([before, after])) = (&known, moment.forces) {
                let last_seen = if glance.left[index] { after } else { before };
                *known = Some(Sighting::new(id, self.date, last_seen, (self.rules, self.setup)));
            }
        }
        let Some([before, after]) = moment.forces else { return };
        for (index, (objective, holder)) in
            moment.holders.of(&self.setup.victory.objectives).enumerate()
        {
            if self.shows_objective(objective, glance, after) {
                self.fog.beliefs[side].learn_holder(index, self.date, holder);
            }
        }
        let (eyesight, eyes) = (self.eyesight(), glance.eyes.iter().flat_map(|it| &it.middles));
        let is_seen = |at| eyes.clone().any(|&eye| eyesight.sees_place(eye, at));
        self.fog.beliefs[side].rule_out((u16::MAX, 0), is_seen);
        self.name_riders(glance, after);
        self.note_errands(side, [before, after]);
    }

    /// Gives each strange rider who has come into sight an id that tells nothing of him.
    fn name_riders(&mut self, glance: &Glance, forces: &Forces<R>) {
        let couriers = forces.couriers.iter().map(|it| (it.id, it.side, it.at));
        let all = couriers.chain(self.fog.gallopers.iter().map(|it| (it.id, it.side, it.at)));
        let strangers = all.filter(|&(id, side, _)| side != glance.side || !id.is_numbered());
        let mut seen = Vec::from_iter(strangers.filter(|&(.., at)| self.shows_place(at, glance)));
        seen.sort_by(|(.., a), (.., b)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let belief = &mut self.fog.beliefs[glance.side];
        belief.riders.retain(|(id, _)| seen.iter().any(|it| it.0 == *id));
        for (id, ..) in seen {
            if belief.riders.iter().all(|&(known, _)| known != id) {
                belief.riders_seen += 1;
                belief.riders.push((id, CourierId::unnumbered(belief.riders_seen)));
            }
        }
    }
}

/// All that a side looks out from. `eye` is where its commander is.
pub(super) fn eyes_of<R: Rules>(
    side: Side,
    eye: Point,
    silhouettes: &[Option<Silhouette>],
    setup: &Setup<R>,
    sight: Sight,
) -> Vec<Silhouette> {
    let troops = setup.commands.iter().zip(silhouettes);
    let troops = troops.filter(|(listed, _)| listed.side == side && sight == Sight::Troops);
    let troops = troops.filter_map(|(_, silhouette)| silhouette.clone());
    [Silhouette::of_rider(eye)].into_iter().chain(troops).collect()
}
