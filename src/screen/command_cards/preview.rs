//! What the draft would do, worked out by the rules once for each change, and drawn on the table.

use super::{Sheet, draft::Draft};
use crate::{
    opponent::command_cards::{Drill, Leg},
    rules::command_cards::{Field, Halt, Orders, Peril, Shot},
    screen::drafting::{Notice, Selection},
    table::{CommandId, Inches, Path, Point, Side},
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
    pub perils: Vec<(CommandId, Point, Peril)>,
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
        let side = self.draft.as_ref().map(|draft| draft.side).or(viewer);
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
                perils.extend(after.peril(side, end).map(|peril| (corps, end, peril)));
            }
        }
        let mut postings = basis.1.clone();
        postings.dedup();
        let postings =
            postings.into_iter().flat_map(|brigade| field.posting_marks(field.leader(brigade)));
        marks.extend(plotted.into_iter().map(|mark| (Overlay::LinesOfMarch, mark)));
        marks.extend(
            field
                .officer_marks()
                .into_iter()
                .chain(postings)
                .map(|mark| (Overlay::CourierRoutes, mark)),
        );
        Preview { basis, drill, orders, shots, perils, marks }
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
