//! What the draft would do, worked out by the rules once for each change, and drawn on the table.

use super::{Sheet, draft::Draft};
use crate::{
    opponent::command_cards::{Drill, Leg},
    rules::command_cards::{Field, Halt, Orders, Peril, Question, Regiment, Shot},
    screen::drafting::{Notice, Selection},
    table::{CommandId, Inches, Path, Side},
    umpire::{Line, Mark, Overlay, Tone, Viewer},
};

/// All that a preview depends on, besides the field.
type Basis = (Option<Draft>, Vec<CommandId>, Selection, Option<Notice>);

pub struct Preview {
    basis: Basis,
    pub drill: Option<Drill>,
    pub orders: Orders,
    pub shots: Vec<Shot>,
    /// The corps commanders who are in danger where they will be.
    pub perils: Vec<(CommandId, Peril)>,
    pub marks: Vec<(Overlay, Mark)>,
}

impl Sheet {
    fn basis(&self) -> Basis {
        let drafted = self.draft.iter().flat_map(|draft| &draft.officers);
        let officers = drafted.chain(self.wallet.iter().flat_map(|wallet| &wallet.officers));
        (
            self.draft.clone(),
            officers.copied().collect(),
            self.selection.clone(),
            self.notice.clone(),
        )
    }

    pub(super) fn is_stale(&self) -> bool {
        self.preview.as_ref().is_none_or(|preview| preview.basis != self.basis())
    }

    pub(super) fn preview(&mut self) -> &Preview {
        if self.is_stale() {
            self.preview = Some(self.foresee());
        }
        self.preview.as_ref().expect("it has just been made")
    }

    fn foresee(&mut self) -> Preview {
        let (field, basis) = (&self.field, self.basis());
        let viewer = if let Viewer::Side(side) = self.viewer { Some(side) } else { None };
        let deciding = self.draft.as_ref().map(|draft| draft.side);
        let own = deciding.or(self.wallet.as_ref().map(|wallet| wallet.side)).or(viewer);
        let side = deciding.or(viewer);
        let threats = self.threats.get_or_insert_with(|| {
            side.map(|side| field.threats(side.enemy())).unwrap_or_default()
        });
        let mut marks = threats.clone();

        let drill = self.draft.as_ref().map(|draft| draft.drill(field));
        let orders = self
            .draft
            .as_ref()
            .zip(drill.as_ref())
            .map(|(draft, drill)| draft.orders(drill, field))
            .unwrap_or_default();
        let firing = self.draft.as_ref().filter(|draft| draft.question.allows_fire());
        let shots = firing.map(|draft| field.volley(draft.side, &orders)).unwrap_or_default();
        let after = drill.as_ref().map_or(field, |drill| &drill.traffic.field);

        let mut plotted: Vec<Mark> = drill
            .iter()
            .flat_map(|drill| &drill.legs)
            .flat_map(|leg| self.leg_marks(leg, after))
            .collect();
        plotted.extend(shots.iter().map(|shot| {
            let (command, _) = field.setup.unit(shot.firer);
            Mark::Route {
                side: command.side,
                line: Line::Fire,
                path: shot.line.to_vec().into(),
                command: Some(command.id),
            }
        }));
        plotted.extend(self.draft.iter().flat_map(|draft| self.reminders(draft)));
        let tape = self.notice.as_ref().and_then(|notice| notice.tape);
        plotted.extend(tape.map(|ends| Mark::Tape { ends, command: self.selection.command }));

        let mut perils = Vec::new();
        for side in Side::BOTH {
            for (corps, at) in field.commanders(side) {
                let ride = orders.rides.get(&corps).and_then(|&to| after.ride(side, [at, to]));
                let end = ride.as_ref().map_or(at, |ride| ride.one_move().end());
                let route = |line, path| Mark::Route { side, line, path, command: Some(corps) };
                plotted.extend(ride.iter().flat_map(|ride| {
                    [route(Line::Onward, ride.path()), route(Line::March, ride.one_move().path)]
                }));
                // A player is told of the enemy's commander only if he can take him now.
                let peril =
                    after.peril(side, end).filter(|peril| peril.is_imminent || own == Some(side));
                marks.extend(
                    peril
                        .and_then(|peril| after.alarm(corps, end, peril))
                        .map(|mark| (Overlay::Alarms, mark)),
                );
                perils.extend(peril.map(|peril| (corps, peril)));
            }
        }
        let mut postings = basis.1.clone();
        postings.dedup();
        let postings =
            postings.into_iter().flat_map(|brigade| field.posting_marks(field.leader(brigade)));
        marks.extend(plotted.into_iter().map(|mark| (Overlay::LinesOfMarch, mark)));
        marks.extend(
            field
                .officer_marks(own, self.selection.command)
                .into_iter()
                .chain(postings)
                .map(|mark| (Overlay::CourierRoutes, mark)),
        );
        Preview { basis, drill, orders, shots, perils, marks }
    }

    /// Whether a unit gets next to nowhere, or is stopped on a bridge.
    fn is_held_up(&self, leg: &Leg) -> bool {
        let stands = leg.marched.unit.body.stands();
        leg.marched.spent < Inches(1.0) || self.field.setup.ground.crossing_under(stands).is_some()
    }

    /// Whether a unit is stopped at a bridge, or behind those who are.
    pub(super) fn is_queuing(&self, leg: &Leg) -> bool {
        let (unit, goal) = (&leg.marched.unit, leg.order.plot.way.last());
        matches!(leg.marched.halt, Some(Halt::Queue | Halt::Crowded(_)))
            && goal.is_some_and(|&goal| self.field.has_river_to_cross(&unit.body, goal))
    }

    /// A tag on each unit whose march has just ended, and on each brigade that has just come on.
    fn reminders(&self, draft: &Draft) -> Vec<Mark> {
        let field = &self.field;
        let tag = |unit: &Regiment, text: &str| Mark::Note {
            at: unit.body.centre(),
            text: text.to_owned(),
            tone: Tone::Plain,
            command: Some(unit.command),
        };
        let is_idle = |unit: &&Regiment| {
            !draft.marches.contains_key(&unit.id)
                && !draft.halted.contains(&unit.id)
                && draft.advised.iter().all(|order| order.unit != unit.id)
        };
        let newcomers = field.leaders_of(draft.side).filter(|leader| {
            let arrives = field.setup.command(leader.id).arrives;
            draft.question == Question::Move && arrives == field.turn && arrives > 1
        });
        let newcomers = newcomers.filter_map(|leader| field.of_command(leader.id).find(is_idle));
        let halted = draft.met_enemy.iter().filter_map(|&id| field.regiment(id)).filter(is_idle);
        newcomers
            .map(|unit| tag(unit, "awaits orders"))
            .chain(halted.map(|unit| tag(unit, "march halted")))
            .collect()
    }

    fn leg_marks(&self, leg: &Leg, after: &Field) -> Vec<Mark> {
        let (unit, halt) = (&leg.marched.unit, leg.marched.halt);
        let (side, command, at) = (unit.side, Some(unit.command), unit.body.pose().at);
        let route = |line, path: Path| {
            (path.length() > Inches(0.3)).then_some(Mark::Route { side, line, path, command })
        };
        let attacks = matches!(halt, Some(Halt::Contact(_))) || !leg.marched.captures.is_empty();
        let goes_on = self.draft.as_ref().is_some_and(|draft| draft.marches.contains_key(&unit.id))
            && !attacks;
        let is_alone = self.selection.units == [unit.id];
        let note = match halt {
            _ if !leg.marched.captures.is_empty() => Some("captures him".to_owned()),
            Some(Halt::Contact(enemy)) => after.regiment(enemy).map(|enemy| {
                format!(
                    "melee: deals {}, takes {}",
                    after.blows(enemy).cards(),
                    after.blows(unit).cards()
                )
            }),
            Some(Halt::Queue) => Some("waits to cross".to_owned()),
            Some(Halt::KeptOff(_)) if goes_on && self.is_held_up(leg) => {
                Some("enemy in the way: attack?".to_owned())
            }
            Some(Halt::Crowded(_)) if goes_on && self.is_held_up(leg) && !self.is_queuing(leg) => {
                Some("blocked by friends".to_owned())
            }
            Some(Halt::NoRoomToForm) => Some("no room to form".to_owned()),
            _ => is_alone.then(|| {
                let changes = if leg.order.change.is_some() { 0.5 } else { 1.0 };
                format!(
                    "{:.1} of {}",
                    leg.marched.spent,
                    unit.pace(after.values()).country * changes
                )
            }),
        };
        let has_moved = self.field.regiment(unit.id).is_some_and(|was| was.body != unit.body);
        let marks = [
            route(Line::Onward, leg.onward()).filter(|_| goes_on),
            route(if attacks { Line::Charge } else { Line::March }, leg.marched.path.clone()),
            has_moved.then(|| Mark::Ghost { side, stands: unit.body.stands().to_vec(), command }),
            note.map(|text| Mark::Note { at, text, tone: Tone::Plain, command }),
        ];
        marks.into_iter().flatten().collect()
    }
}
