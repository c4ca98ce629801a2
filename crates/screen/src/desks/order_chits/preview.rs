//! What the draft would come to, as marks and counters on the table.

use std::collections::BTreeMap;

use galloper_core::{
    table::{CommandId, Inches, Path, Piece, Point, RIDER_RADIUS, Ranking, Side},
    umpire::{Line, Mark, Overlay, Tone, Viewer},
};
use galloper_rules::order_chits::{
    Bearer, Checklist, Chit, Leader, Marking, Morale, Prospect, Regiment, Shows, Station,
};

use super::{Sheet, draft::Draft};
use crate::{
    desks::drafting::{Notice, Selection},
    table_view::chits::{Card, Counter},
};

/// It is worked out again only when the draft or the selection changes.
#[derive(Clone)]
pub struct Preview {
    of: (Option<Draft>, Selection, Option<Notice>),
    pub marks: Vec<(Overlay, Mark)>,
    pub checklists: BTreeMap<CommandId, Checklist>,
    /// Of each letter in the draft that needs a courier.
    pub prospects: BTreeMap<CommandId, Prospect>,
    /// Of each of the viewer's couriers who is on his way, with whom he is riding to.
    pub riding: Vec<(CommandId, Prospect)>,
}

impl Sheet {
    pub(super) fn is_stale(&self) -> bool {
        self.preview.as_ref().is_none_or(|Preview { of, .. }| {
            (&of.0, &of.1, &of.2) != (&self.draft, &self.selection, &self.notice)
        })
    }

    pub(super) fn preview(&mut self) -> &Preview {
        let kept = if self.is_stale() { None } else { self.preview.take() };
        let preview = kept.unwrap_or_else(|| self.work_out());
        self.preview.insert(preview)
    }

    fn enemies(&self) -> impl Iterator<Item = Side> + use<> {
        let viewer = self.viewer;
        Side::BOTH.into_iter().filter(move |&side| viewer != Viewer::Side(side))
    }

    fn work_out(&self) -> Preview {
        let field = &self.field;
        let letters = self.draft.iter().flat_map(|draft| &draft.staff.letters);
        let letters = letters.filter(|letter| field.bearer_to(letter.to) == Bearer::Courier);
        let prospects: BTreeMap<_, _> =
            letters.map(|letter| (letter.to, field.prospect_of(letter))).collect();
        let riding = field.couriers.iter().filter_map(|courier| {
            Some((courier.message.as_ref()?.letter.to, field.prospect_for(courier)))
        });
        let riding: Vec<_> = riding.collect();
        let is_routing = self.selection.command.is_some_and(|id| prospects.contains_key(&id));
        let dangers = self.enemies().filter(|_| is_routing).flat_map(|side| self.danger(side));
        let mut marks = Vec::from_iter(dangers.map(|mark| (Overlay::Always, mark)));

        let ridden = field.couriers.iter().map(|courier| Mark::Route {
            side: courier.side,
            line: Line::Ridden,
            path: courier.ridden.clone(),
            command: None,
        });
        let to_ride = prospects.iter().chain(riding.iter().map(|(to, prospect)| (to, prospect)));
        let to_ride = to_ride.filter(|(_, prospect)| prospect.path.length() > Inches::ZERO);
        let to_ride = to_ride.flat_map(|(&to, prospect)| prospect.marks(field, to));
        marks.extend(ridden.chain(to_ride).map(|mark| (Overlay::Plans, mark)));
        marks.extend(
            self.orders().into_iter().chain(self.aim_marks()).map(|mark| (Overlay::Plans, mark)),
        );

        let checklists = self.marking().into_iter().flat_map(|draft| {
            field
                .leaders_of(draft.side)
                .filter_map(|leader| Some((leader.id, field.checklist(leader.id, &draft.chits)?)))
        });
        let of = (self.draft.clone(), self.selection.clone(), self.notice.clone());
        Preview { of, marks, checklists: checklists.collect(), prospects, riding }
    }

    /// The danger bands round a side. Their chances are written behind it, or to a flank, where
    /// there is room and no courier is likely to be riding.
    fn danger(&self, side: Side) -> Vec<Mark> {
        let (field, forward) = (&self.field, self.field.forward(side));
        let notes = |way: Point| {
            let corners = field
                .of_side(side)
                .flat_map(|unit| unit.body.blocks())
                .flat_map(|block| block.corners());
            let furthest = corners.most_by(|corner| corner.dot(way))?;
            let note = |within: Inches| {
                let (at, risk) = (
                    furthest + way * (within + RIDER_RADIUS),
                    field.values().rider_risk(Some(within)),
                );
                let text = format!("{within}: {risk} hit");
                field.setup.ground.contains(at).then_some(Mark::Note {
                    at,
                    text,
                    tone: Tone::Past,
                    command: None,
                })
            };
            field.values().danger.iter().map(|band| note(band.within)).collect::<Option<Vec<_>>>()
        };
        let notes =
            [-forward, forward.perp(), -forward.perp(), forward].into_iter().find_map(notes);
        field.danger_bands(side).chain(notes.unwrap_or_default()).collect()
    }

    /// Hold lines, and whatever the draft has plotted.
    fn orders(&self) -> Vec<Mark> {
        let field = &self.field;
        let is_shown = |leader: &&Leader| {
            self.viewer.knows_secrets_of(leader.side) || self.selection.command == Some(leader.id)
        };
        let mut marks: Vec<Mark> = field
            .leaders
            .iter()
            .filter(is_shown)
            .filter_map(|leader| field.limit_mark(leader.id))
            .collect();
        let Some(draft) = &self.draft else { return marks };
        for (unit, marking) in
            draft.chits.iter().filter_map(|(&id, marking)| Some((field.regiment(id)?, marking)))
        {
            let (side, command) = (unit.side, Some(unit.command));
            let end = field
                .manoeuvre(unit, marking)
                .map_or(unit.body.pose().at, |moved| moved.end().pose().at);
            let beyond = draft.goals.get(&unit.id).filter(|goal| end.distance(goal.at) > 1.5);
            marks.extend(beyond.map(|goal| Mark::Route {
                side,
                line: Line::Onward,
                path: Path::from(vec![end, goal.at]),
                command,
            }));
            marks.extend(field.plot_marks(unit, marking));
        }
        let enemy = field.crowd(draft.side.enemy());
        for leader in field.leaders_of(draft.side) {
            let station =
                draft.staff.stations.get(&leader.id).copied().unwrap_or(leader.state.station);
            if station == Station::WithTroops {
                continue;
            }
            let ride =
                field.officers_ride(leader, station, &enemy).filter(|way| way.length().0 > 1.0);
            marks.extend(ride.map(|path| Mark::Route {
                side: draft.side,
                line: Line::Intended,
                path,
                command: Some(leader.id),
            }));
        }
        if let Some(ends) = self.notice.as_ref().and_then(|notice| notice.tape()) {
            let (command, text) =
                (self.selection.command, format!("{:.2}", Inches::between(ends[0], ends[1])));
            marks.extend([
                Mark::Tape { ends, command },
                Mark::Note { at: ends[0].midpoint(ends[1]), text, tone: Tone::Warning, command },
            ]);
        }
        marks
    }

    /// A unit's chit as the viewer knows it. His own is face up to him, and a gamble stands out.
    pub(super) fn chit_of(&self, unit: &Regiment) -> Option<Card> {
        let own = |marking: &Marking| {
            let tone = if self.field.is_forbidden(unit, marking.chit()) {
                Tone::Warning
            } else {
                Tone::Plain
            };
            Card::showing(marking.chit().letters(), tone)
        };
        let marked = match self.marking() {
            Some(draft) => draft.chits.get(&unit.id),
            None => unit.troops.marking.as_ref(),
        };
        match unit.troops.shows {
            Shows::Nothing => None,
            Shows::FaceDown => Some(marked.map_or(Card::FACE_DOWN, own)),
            Shows::FaceUp(chit) => Some(Card::showing(
                chit.letters(),
                if chit == Chit::ConditionalHold { Tone::Past } else { Tone::Plain },
            )),
        }
    }

    /// `turning` is how far the chits are through being revealed, while they are.
    pub(super) fn counters(&self, turning: Option<f32>) -> Vec<Counter> {
        let mut counters = Vec::new();
        for unit in self.field.regiments.iter() {
            let chit = self
                .chit_of(unit)
                .map(|card| turning.map_or(card, |progress| card.turning(progress)));
            let morale = match unit.troops.morale {
                Morale::Good => None,
                Morale::Shaken => Some(Card::showing("!", Tone::Warning)),
                Morale::Routed => Some(Card::showing("Rout", Tone::Warning)),
            };
            counters.extend(
                chit.into_iter()
                    .chain(morale)
                    .map(|card| Counter { beside: Piece::Unit(unit.id), card }),
            );
        }
        for Leader { id, state, .. } in
            self.field.leaders.iter().filter(|leader| self.field.superior(leader.id).is_some())
        {
            let beside = Piece::Command(*id);
            counters.extend(state.pending.map(|_| Counter { beside, card: Card::FACE_DOWN }));
        }
        counters
    }
}
