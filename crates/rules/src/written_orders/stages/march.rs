//! March: every brigade follows its written line until it arrives, is held up, or is threatened.

use galloper_core::table::{CommandId, Crowd, Inches, Path, Shared, Side, Way, Whereabouts};

use crate::written_orders::{
    Command, Ending, Event, Forces, LiveField, Posture, Setup, Umpire,
    brigade::{length_of, post_brigadier},
    column::{self, SAME_ROAD, Stop, Surroundings},
    pace_of,
    threat::{Halt, Threats},
};

/// A column looks this far past the end of its move for a tail that it would run into.
const LOOK_AHEAD: Inches = Inches(3.0);
/// An event's track starts at least this far behind the head, and behind the column's tail.
const TAIL: Inches = Inches(24.0);

pub fn march(mut field: LiveField, mut umpire: Umpire) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    let report = march_side(&mut field, side, umpire.clock.turn, &setup);
    for &brigade in &report.moved {
        post_brigadier(&mut field, brigade, &setup);
    }
    for event in report.events {
        umpire.announce(side, event);
    }
}

#[derive(Default)]
pub struct Report {
    pub events: Vec<Event>,
    /// The brigades that had something to do.
    pub moved: Vec<CommandId>,
    pub halts: Vec<(CommandId, Halt)>,
}

/// Marches all of a side's brigades, in the order that their first orders were written, except
/// that a column in front always goes before one behind.
pub fn march_side(forces: &mut Forces, side: Side, turn: u16, setup: &Setup) -> Report {
    let precedence = |brigade: &Command| Some(brigade.state.orders.as_ref()?.precedence);
    let has_work = |brigade: &Command| match brigade.state.posture {
        Posture::Reforming => true,
        Posture::Halted { .. } => false,
        Posture::Marching | Posture::Holding => !brigade.state.ahead().is_empty(),
    };
    let mut waiting: Vec<usize> = (0..forces.commands.len())
        .filter(|&index| {
            let brigade = &forces.commands[index];
            let due = setup.command(brigade.id).arrives <= turn;
            brigade.side == side && brigade.whereabouts.in_play() && due && has_work(brigade)
        })
        .collect();
    if waiting.is_empty() {
        return Report::default();
    }
    waiting.sort_by_key(|&index| precedence(&forces.commands[index]));
    let is_reforming = |index: &usize| forces.commands[*index].state.posture == Posture::Reforming;
    let reforming = waiting.iter().copied().filter(is_reforming).collect();
    let threats = Threats::to(side, forces, setup);
    let mut phase = March {
        setup,
        threats: &threats,
        bases: forces.commands.iter().map(Command::bases).collect(),
        forces,
        due: waiting.clone(),
        letting_pass: Vec::new(),
        reforming,
        report: Report::default(),
    };
    for index in waiting {
        phase.take_turn(index);
    }
    phase.report
}

struct March<'a> {
    setup: &'a Setup,
    threats: &'a Threats<'a>,
    forces: &'a mut Forces,
    /// Each brigade's, but for one that is being moved.
    bases: Shared<Crowd>,
    /// The brigades with something to do in this March, in order of precedence.
    due: Vec<usize>,
    /// Those that spend it re-forming, and so count as halted throughout.
    reforming: Vec<usize>,
    /// Those that are letting a column in front go first. That column does not wait for them in
    /// turn, or two that were tangled at a junction would wait for each other for ever.
    letting_pass: Vec<usize>,
    report: Report,
}

impl<'a> March<'a> {
    fn take_turn(&mut self, index: usize) {
        let brigade = &self.forces.commands[index];
        if self.report.moved.contains(&brigade.id) {
            return;
        }
        self.report.moved.push(brigade.id);
        if brigade.state.posture == Posture::Reforming {
            return self.with_lifted(index, |march| march.reform(index));
        }
        let roads = self.setup.ground.roads();
        let Some(head) = brigade.state.head(roads) else { return };
        let way = roads.way(head, brigade.state.ahead());
        let allowance = self.allowance(index, &way.path);
        if !self.waits_to_enter(index) {
            self.with_lifted(index, |march| march.advance(index, &way, allowance));
        }
    }

    fn with_lifted(&mut self, index: usize, work: impl FnOnce(&mut Self)) {
        self.bases.replace(index, []);
        work(self);
        self.bases.replace(index, self.forces.commands[index].bases());
    }

    fn surroundings(&self, index: usize) -> Surroundings<'a> {
        Surroundings::among(
            &self.forces.commands[index],
            self.bases.clone(),
            self.threats,
            self.setup,
        )
    }

    /// A beaten brigade spends a March re-forming. Driven from its objective, it holds where it is.
    fn reform(&mut self, index: usize) {
        let surroundings = self.surroundings(index);
        let brigade = &mut self.forces.commands[index];
        let holds = brigade.state.ahead().is_empty();
        brigade.state.posture = if holds { Posture::Holding } else { Posture::Marching };
        if holds && let Some(line) = surroundings.deploy(brigade, &brigade.state.trail) {
            brigade.place(line);
        }
        self.report.events.push(Event::Reformed { brigade: brigade.id, holds });
    }

    /// How far a brigade may go, once any friends in front of it have marched.
    fn allowance(&mut self, index: usize, way: &Path) -> Inches {
        let brigade = &self.forces.commands[index];
        let (side, pace) = (brigade.side, pace_of(brigade, self.setup));
        let in_reach = way.part(Inches::ZERO, pace + LOOK_AHEAD);
        let held_up = |march: &Self, other: usize| {
            let friend = &march.forces.commands[other];
            let is_marching =
                friend.state.posture == Posture::Marching && !march.reforming.contains(&other);
            let counts = friend.side == side && !march.letting_pass.contains(&other);
            counts
                .then(|| column::held_up_at(&in_reach, friend, is_marching, march.setup))
                .flatten()
        };
        let (middle, reach) =
            (in_reach.at(in_reach.length() * 0.5).0, in_reach.length() * 0.5 + SAME_ROAD);
        self.letting_pass.push(index);
        let near = Vec::from_iter(self.bases.indices_about(middle, reach));
        for other in self.due.clone() {
            if near.contains(&other) && held_up(self, other).is_some() {
                self.take_turn(other);
            }
        }
        let limits =
            self.bases.indices_about(middle, reach).filter_map(|other| held_up(self, other));
        let allowance = limits.fold(pace, Inches::min).max(Inches::ZERO);
        self.letting_pass.pop();
        allowance
    }

    /// Brigades that share an entry come on in the order written.
    fn waits_to_enter(&self, index: usize) -> bool {
        let waiting_at = |index: usize| {
            let brigade = &self.forces.commands[index];
            let orders = brigade.state.orders.as_ref()?;
            (brigade.whereabouts == Whereabouts::Awaited).then_some(orders.entry)
        };
        let mut earlier = self.due.iter().take_while(|&&other| other != index);
        waiting_at(index)
            .is_some_and(|entry| earlier.any(|&other| waiting_at(other) == Some(entry)))
    }

    fn advance(&mut self, index: usize, way: &Way, allowance: Inches) {
        let surroundings = self.surroundings(index);
        let brigade = &self.forces.commands[index];
        let track = brigade.state.trail.then(&way.path);
        let start = brigade.state.trail.length();
        let arrives = way.path.length().within(allowance);
        let to = if arrives { track.length() } else { start + allowance };
        // A column that is coming on cannot be threatened until its first stand is on the table.
        let on_table = brigade.whereabouts == Whereabouts::OnTable;
        let from = if on_table { start } else { surroundings.lead().depth * 1.5 };

        // One that is to hold at its entry would come on without marching, so it waits while that
        // is threatened.
        if !on_table
            && from > to
            && self.threats.all.reaches(track.at(to).0, self.setup.values.threat)
        {
            return;
        }
        let halt = (from <= to).then(|| surroundings.first_halt(&track, [from, to])).flatten();
        let stop = match halt {
            Some(halt) if on_table && halt.front == start => {
                Some(Stop { front: start, bases: brigade.bases().collect(), halt: Some(halt) })
            }
            None if arrives && self.arrive(index, &surroundings, &track) => return,
            _ if from <= to => surroundings.advance(&track, [from, to], halt),
            _ => None,
        };
        match stop {
            Some(stop) => self.stop(index, way, &track, stop),
            None if on_table => {
                let brigade = self.forces.commands[index].id;
                self.report.events.push(Event::Queued { brigade });
            }
            None => {}
        }
    }

    /// Ends a march as its order says, unless there is no room to.
    fn arrive(&mut self, index: usize, surroundings: &Surroundings, track: &Path) -> bool {
        let brigade = &self.forces.commands[index];
        let (Some(orders), Some(&junction)) = (&brigade.state.orders, brigade.state.ahead().last())
        else {
            return false;
        };
        let id = brigade.id;
        let (bases, whereabouts, event) = match orders.in_force.ending {
            Ending::Exit => {
                (Vec::new(), Whereabouts::Exited(junction), Event::Exited { brigade: id, junction })
            }
            Ending::Hold => {
                let Some(line) = surroundings.deploy(brigade, track) else { return false };
                (line, Whereabouts::OnTable, Event::Reached { brigade: id, junction })
            }
        };
        self.move_head(index, track, track.length(), usize::MAX);
        let brigade = &mut self.forces.commands[index];
        brigade.place(bases);
        brigade.whereabouts = whereabouts;
        brigade.state.posture = Posture::Holding;
        self.report.events.push(event);
        true
    }

    fn stop(&mut self, index: usize, way: &Way, track: &Path, stop: Stop) {
        let marched = stop.front - self.forces.commands[index].state.trail.length();
        let passed = way.junctions.iter().take_while(|(_, along)| *along <= marched).count();
        // The objective stays ahead until the brigade has formed up on it.
        self.move_head(index, track, stop.front, passed.min(way.junctions.len().saturating_sub(1)));
        let brigade = &mut self.forces.commands[index];
        if marched > Inches::ZERO {
            brigade.place(stop.bases);
        }
        brigade.whereabouts = Whereabouts::OnTable;
        brigade.state.posture = Posture::Marching;
        if let Some(halt @ Halt { enemy, tape: [from, to], .. }) = stop.halt {
            brigade.state.posture = Posture::Halted { by: enemy };
            let distance = Inches::between(from, to);
            self.report.events.push(Event::Halted { brigade: brigade.id, enemy, distance });
            self.report.halts.push((brigade.id, halt));
        }
    }

    /// Brings a brigade's head to `front`, and strikes so many junctions off its orders.
    fn move_head(&mut self, index: usize, track: &Path, front: Inches, passed: usize) {
        let brigade = &mut self.forces.commands[index];
        let trail = column::trail(track, front, brigade, self.setup);
        let tail = TAIL.max(length_of(brigade, self.setup) * 1.25);
        let Some(orders) = &mut brigade.state.orders else { return };
        let start = brigade.state.trail.length();
        let entered = (brigade.whereabouts == Whereabouts::Awaited).then_some(orders.entry);
        let passed = passed.min(orders.ahead.len());
        orders.ahead.drain(..passed);
        brigade.state.trail = trail;
        if front > start || entered.is_some() {
            let (track, distance) = (track.part(start - tail, front), front - start);
            self.report.events.push(Event::Marched {
                brigade: brigade.id,
                track,
                distance,
                entered,
            });
        }
    }
}
