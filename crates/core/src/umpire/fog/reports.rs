//! As a turn ends, each leader who has something to tell writes to his commander.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Note, Occasion, ReportFate, Sight, Tidings, Watch,
    belief::{Date, Sighting},
    eyesight::Silhouette,
    gallopers::{Galloper, Mission},
};
use crate::{
    chance::{Dice, Percent},
    table::{Command, CommandId, Forces, Point, Side, Whereabouts, is_usual},
    umpire::{BattleTypes, CommandSetup, Holders, Rules, Setup},
};

/// A leader is in trouble each time that he has lost this much more of his strength.
const TROUBLE: Percent = Percent(15);

/// What a leader keeps in mind between one report and the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Diary {
    /// Where he is.
    pub post: Point,
    /// Where he takes his commander to be.
    pub headquarters: Point,
    #[serde(default, skip_serializing_if = "is_usual")]
    turn: ThisTurn,
    #[serde(default, skip_serializing_if = "is_usual")]
    told: Told,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct ThisTurn {
    /// The weightiest thing that has befallen him.
    occasion: Option<Occasion>,
    has_fought: bool,
    has_had_an_order: bool,
}

/// What he has no need to tell again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Told {
    enemies: BTreeSet<CommandId>,
    lost: Percent,
    has_come_on: bool,
    has_arrived: bool,
    is_fighting: bool,
    is_beaten: bool,
    is_gone: bool,
}

/// A note, and all that its bearer can tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Report<R: BattleTypes> {
    pub note: Note,
    pub date: Date,
    /// Of its writer's own command, and of every other that he could see.
    pub sightings: Vec<Sighting<R>>,
    /// Who held each objective that he could see, by its index.
    pub holders: Vec<(usize, Option<Side>)>,
    /// The places that he looked from.
    pub eyes: Vec<Point>,
}

/// The table as a turn ends.
pub(super) struct Evening<'a, R: Rules> {
    pub forces: &'a Forces<R>,
    holders: &'a Holders,
    silhouettes: Vec<Option<Silhouette>>,
}

impl Diary {
    pub fn new<R: Rules>(command: &CommandSetup<R>, setup: &Setup<R>) -> Self {
        let headquarters = setup.armies[command.side].headquarters;
        let told =
            Told { has_come_on: command.post.is_some() && command.arrives == 1, ..Told::default() };
        Self {
            post: command.post.unwrap_or(headquarters),
            headquarters,
            turn: ThisTurn::default(),
            told,
        }
    }

    pub fn enter(&mut self, occasion: Occasion) {
        match occasion {
            Occasion::Fighting => self.turn.has_fought = true,
            Occasion::Ordered => self.turn.has_had_an_order = true,
            _ => self.turn.occasion = self.turn.occasion.max(Some(occasion)),
        }
    }
}

/// Notes that something is now so or not, and says whether it has just become so.
fn becomes(told: &mut bool, is_so: bool) -> bool {
    !std::mem::replace(told, is_so) && is_so
}

impl<R: Rules> Watch<'_, R> {
    /// Reports are written, and then every galloper rides one move.
    pub fn end_turn(&mut self, forces: &Forces<R>, holders: &Holders, dice: &mut Dice) {
        if self.values.sight != Sight::Saddle || self.date.0 == 0 {
            return;
        }
        let evening = Evening { forces, holders, silhouettes: Silhouette::all(forces, self.setup) };
        for command in forces.commands.iter().filter(|it| !self.setup.is_chiefs(it.id)) {
            self.find_headquarters(command);
            let answers = self.fog.diaries[command.id.index()].turn.has_had_an_order;
            if let Some(occasion) = self.occasion_for(command, &evening) {
                let report = self.write(command.id, occasion, answers, &evening);
                self.send(report);
            }
        }
        self.send_for_news(forces);
        self.gallop(&evening, dice);
        for side in Side::BOTH {
            self.settle_errands(side, forces);
            self.take_stock(side, forces);
        }
    }

    /// He knows where his commander is if they are in sight, and else where his last order came from.
    fn find_headquarters(&mut self, command: &Command<R>) {
        let (id, belief) = (command.id, &self.fog.beliefs[command.side]);
        let errand = belief.errands.iter().find(|it| it.to == id && it.order.is_some());
        let superior = self.setup.command(id).superior.filter(|&it| !self.setup.is_chiefs(it));
        let came_from = superior.map(|it| self.fog.diaries[it.index()].headquarters);
        let came_from = came_from.or(errand.map(|it| it.from));
        let diary = &mut self.fog.diaries[id.index()];
        if belief.is_in_sight(id) {
            diary.headquarters = belief.eye;
        } else if diary.turn.has_had_an_order {
            diary.headquarters = came_from.unwrap_or(diary.headquarters);
        }
    }

    /// The commands that one has in sight, of those that are wanted.
    fn seen_by(
        &self,
        id: CommandId,
        evening: &Evening<R>,
        is_wanted: impl Fn(&CommandSetup<R>) -> bool,
    ) -> Vec<CommandId> {
        let Some(own) = &evening.silhouettes[id.index()] else { return Vec::new() };
        let others = self.setup.commands.iter().zip(&evening.silhouettes);
        let seen = others.filter(|(listed, it)| {
            is_wanted(listed) && it.as_ref().is_some_and(|it| self.eyesight().sees(own, it))
        });
        seen.map(|(listed, _)| listed.id).collect()
    }

    /// The weightiest thing that a leader has to tell of this turn, if there is any.
    fn occasion_for(&mut self, command: &Command<R>, evening: &Evening<R>) -> Option<Occasion> {
        let (id, side) = (command.id, command.side);
        let known = &self.fog.diaries[id.index()].told.enemies;
        let scouts = self.setup.subordinates(id).next().is_none();
        let is_new = |it: &CommandSetup<R>| {
            scouts && it.side != side && !it.units.is_empty() && !known.contains(&it.id)
        };
        let met = self.seen_by(id, evening, is_new);
        let lost = R::wear(command, self.setup).unwrap_or_default().share();
        let is_in_sight = self.fog.beliefs[side].is_in_sight(id);
        let Diary { turn, told, .. } = &mut self.fog.diaries[id.index()];
        let turn = std::mem::take(turn);

        let has_broken_off =
            std::mem::replace(&mut told.is_fighting, turn.has_fought) && !turn.has_fought;
        let is_worn = lost.0 >= told.lost.0.saturating_add(TROUBLE.0);
        let has_come_on =
            becomes(&mut told.has_come_on, command.whereabouts != Whereabouts::Awaited);
        let is_gone = becomes(&mut told.is_gone, !command.whereabouts.in_play());
        let has_marched_off = matches!(command.whereabouts, Whereabouts::Exited(_));
        let occasions = [
            (Occasion::Ordered, turn.has_had_an_order),
            (Occasion::CameOn, has_come_on && !is_in_sight),
            (
                Occasion::Arrived,
                becomes(&mut told.has_arrived, self.rules.has_arrived(command, self.setup)),
            ),
            (Occasion::MetEnemy, !met.is_empty()),
            (Occasion::FightOver, has_broken_off),
            (Occasion::Trouble, is_worn),
            (Occasion::Beaten, becomes(&mut told.is_beaten, command.resolve.is_beaten())),
            (if has_marched_off { Occasion::Left } else { Occasion::Beaten }, is_gone),
        ];
        told.enemies.extend(met);
        if is_worn {
            told.lost = lost;
        }
        let arisen = occasions.into_iter().filter(|&(_, has_arisen)| has_arisen);
        arisen.map(|(occasion, _)| occasion).chain(turn.occasion).max()
    }

    /// `answers` is whether it is also in answer to an order.
    pub(super) fn write(
        &self,
        from: CommandId,
        occasion: Occasion,
        answers: bool,
        evening: &Evening<R>,
    ) -> Report<R> {
        let (forces, setup) = (evening.forces, self.setup);
        let (command, at) = (&forces.commands[from.index()], self.fog.diaries[from.index()].post);
        let mut seen = self.seen_by(from, evening, |it| it.id != from);
        let distance = |id: &CommandId| self.fog.diaries[id.index()].post.distance(at);
        seen.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_a_foe = |id: &&CommandId| {
            setup.command(**id).side != command.side && !setup.command(**id).units.is_empty()
        };
        let note = Note {
            from,
            written: self.date.0,
            voice: self.rules.voice(&command.state),
            occasion,
            answers,
            at,
            doing: self.rules.doing(command),
            enemies: seen.iter().filter(is_a_foe).copied().collect(),
            lost: R::wear(command, setup).unwrap_or_default().share(),
        };
        seen.push(from);

        let eyes =
            evening.silhouettes[from.index()].iter().flat_map(|it| it.middles.iter().copied());
        let eyes = Vec::from_iter(eyes);
        let objectives = evening.holders.of(&setup.victory.objectives).enumerate();
        let holders = objectives.filter(|(_, (objective, _))| {
            eyes.iter().any(|&eye| self.eyesight().sees_place(eye, objective.at))
                || seen.iter().any(|id| objective.has_any_of(&forces.commands[id.index()]))
        });
        let holders = holders.map(|(index, (_, holder))| (index, holder)).collect();
        let sighting = |&id: &CommandId| Sighting {
            reported_by: Some(from),
            ..Sighting::new(id, self.date, forces, (self.rules, setup))
        };
        let sightings = seen.iter().map(sighting).collect();
        Report { note, date: self.date, sightings, holders, eyes }
    }

    pub(super) fn send(&mut self, report: Report<R>) {
        let (from, id) = (report.note.from, self.fog.unnumbered_rider());
        let (side, diary) = (self.setup.command(from).side, &self.fog.diaries[from.index()]);
        let (at, lead) = (diary.post, Some(diary.headquarters));
        let (note, fate) = (report.note.clone(), ReportFate::Sent);
        self.log(side, false, Tidings::Report { note, fate, roll: None });
        self.fog.gallopers.push(Galloper { id, side, at, lead, mission: Mission::Bearing(report) });
    }

    /// A commander reads a report, and moves the markers on his map.
    pub(super) fn read(&mut self, side: Side, report: Report<R>) {
        let (eyesight, belief) = (self.eyesight(), &mut self.fog.beliefs[side]);
        for sighting in report.sightings {
            belief.learn(sighting);
        }
        for (objective, holder) in report.holders {
            belief.learn_holder(objective, report.date, holder);
        }
        belief
            .rule_out(report.date, |at| report.eyes.iter().any(|&it| eyesight.sees_place(it, at)));
    }

    /// Logs how old his news of his own commands is, as he comes to write the next turn's orders.
    fn take_stock(&mut self, side: Side, forces: &Forces<R>) {
        let belief = &self.fog.beliefs[side];
        let own = forces.of(side).map(|it| it.id).filter(|&id| {
            let (command, _) = belief.command(id, forces, self.setup);
            command.whereabouts == Whereabouts::OnTable && !self.setup.is_chiefs(id)
        });
        let age = |id: CommandId| {
            let sighting = belief.sightings[id.index()].as_ref();
            sighting.map_or(0, |it| u32::from((self.date.0 + 1).saturating_sub(it.date.0)))
        };
        let ages = Vec::from_iter(own.map(age));
        if !ages.is_empty() {
            let (turns, commands) = (ages.iter().sum(), ages.len() as u32);
            self.log(side, false, Tidings::Stock { turns, commands });
        }
    }
}
