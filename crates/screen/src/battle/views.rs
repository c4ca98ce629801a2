//! The view that is up, and the marks that go with it. Each part is worked out again only when
//! what it depends on has changed.

use galloper_core::{
    table::{CommandId, OfficerId, Piece, Point, Side, UnitId},
    umpire::{DynView, Enquiry, Line, Mark, Muster, Overlay},
};
use galloper_picture::study::{Aspect, Study};

use crate::{
    desks::{Desk, Grip},
    table_view::{scene::TableScene, surface::Surface},
};

pub struct Views {
    pub study: Study,
    studied: Option<(DynView, Aspect, Enquiry)>,
    pointed: Option<(DynView, Pointing)>,
    /// The marks that answer the pointer.
    answers: Vec<Mark>,
    pub marks: Vec<Mark>,
}

/// What the pointer asks.
#[derive(Clone, PartialEq)]
enum Pointing {
    /// How far does this enemy reach?
    Enemy(UnitId),
    /// Who can hit this unit, where it stands or at a place?
    Friend(Enquiry, Option<Point>),
}

impl Views {
    pub fn new() -> Self {
        let (studied, pointed, answers, marks) = Default::default();
        Self { study: Study::plain(Side::One), studied, pointed, answers, marks }
    }

    /// `traces` are those of the last turn. They would bury a view's bands.
    pub fn update(
        &mut self,
        view: &DynView,
        desk: &mut dyn Desk,
        surface: &Surface,
        traces: &[Mark],
    ) {
        let drafted = desk.marks(view).to_vec();
        let enquiry = enquiry(view, desk);
        // From the saddle, he chooses where to ride by what he would see from there.
        let chief = OfficerId::commanding(enquiry.side);
        let is_riding = view.is_from_the_saddle()
            && (desk.selected() == Some(Piece::Officer(chief))
                || enquiry.command.is_some_and(|id| view.setup.is_chiefs(id)));
        let aspect = match surface.aspect {
            Aspect::Table if is_riding => Aspect::Table,
            Aspect::Table => desk.helpful_view(view, surface.is_dragging()),
            chosen => chosen,
        };
        self.answer(view, pointing(view, &enquiry, surface));
        let rides = enquiry.rides.clone();
        self.look_into(view, aspect, enquiry);

        let picked = desk.selected().and_then(|piece| view.setup.command_of(piece));
        let is_a_ride = |mark: &Mark| {
            let Mark::Route { line: Line::March, path, .. } = mark else { return false };
            rides.iter().any(|&(_, to)| path.end() == Some(to))
        };
        let is_shown = |(overlay, mark): &(Overlay, Mark)| match (overlay, aspect) {
            (Overlay::Always, _) | (Overlay::Plans, Aspect::Orders) => true,
            (Overlay::Command, _) => aspect == Aspect::Command || is_about(mark, picked),
            (Overlay::Plans, Aspect::Table) => is_about(mark, picked) || is_at_hand(mark, view),
            (Overlay::Plans, Aspect::Command) if is_a_ride(mark) => true,
            (Overlay::Plans, _) => is_about(mark, picked) || matches!(mark, Mark::Ghost { .. }),
        };
        let drafted = Vec::from_iter(drafted.into_iter().filter(is_shown).map(|(_, mark)| mark));
        let traces = traces.iter().filter(|_| matches!(aspect, Aspect::Table | Aspect::Orders));
        let studied = self.study.marks.iter().filter(|mark| !drafted.contains(mark));
        self.marks = traces.chain(studied).chain(&drafted).chain(&self.answers).cloned().collect();
    }

    pub fn lay_on(&self, scene: &mut TableScene) {
        scene.shading.clone_from(&self.study.shading);
        scene.show_zones(&self.marks);
    }

    fn look_into(&mut self, view: &DynView, aspect: Aspect, mut enquiry: Enquiry) {
        if aspect != Aspect::Command && (aspect != Aspect::Table || !view.is_from_the_saddle()) {
            enquiry.rides.clear();
        }
        let basis = (view.clone(), aspect, enquiry);
        if self.studied.as_ref() != Some(&basis) {
            self.study = Study::new(view, aspect, &basis.2);
            self.studied = Some(basis);
        }
    }

    fn answer(&mut self, view: &DynView, pointing: Option<Pointing>) {
        let basis = pointing.map(|it| (view.clone(), it));
        if self.pointed != basis {
            self.answers = match &basis {
                Some((_, Pointing::Enemy(unit))) => view.details.reach(*unit),
                Some((_, Pointing::Friend(enquiry, at))) => view.details.exposure(enquiry, *at),
                None => Vec::new(),
            };
            self.pointed = basis;
        }
    }
}

/// What the player has selected of his own, and where he has sent his officers.
fn enquiry(view: &DynView, desk: &dyn Desk) -> Enquiry {
    let side = view.side_in_hand();
    let unit = desk.haloed().into_iter().find_map(|piece| match piece {
        Piece::Unit(id) if view.setup.unit(id).0.side == side => Some(id),
        _ => None,
    });
    let command = desk.selected().and_then(|piece| view.setup.command_of(piece));
    let command = command.filter(|&id| view.setup.command(id).side == side);
    Enquiry { side, unit, command, rides: desk.rides(view) }
}

fn pointing(view: &DynView, enquiry: &Enquiry, surface: &Surface) -> Option<Pointing> {
    let (piece, at) = match surface.drag {
        Some(drag) => {
            let Grip::Piece(piece) = drag.grip else { return None };
            (piece, Some(drag.to))
        }
        None => (surface.hovered?, None),
    };
    let Piece::Unit(unit) = piece else { return None };
    if view.setup.unit(unit).0.side != enquiry.side {
        return Some(Pointing::Enemy(unit));
    }
    Some(Pointing::Friend(Enquiry { unit: Some(unit), ..enquiry.clone() }, at))
}

fn is_about(mark: &Mark, picked: Option<CommandId>) -> bool {
    match *mark {
        Mark::Ghost { command, .. }
        | Mark::Route { command, .. }
        | Mark::Tick { command, .. }
        | Mark::Note { command, .. }
        | Mark::Tape { command, .. } => picked.is_some() && command == picked,
        _ => picked.is_some(),
    }
}

/// Whether a plan is about to be carried out, or a courier is on his way with it.
fn is_at_hand(mark: &Mark, view: &DynView) -> bool {
    match mark {
        Mark::Route { line: Line::March, .. } => {
            view.setup.rules.muster != Muster::ByRoad || view.clock.turn == 0
        }
        Mark::Route { line, .. } => !matches!(line, Line::Ridden | Line::Onward | Line::Limit),
        Mark::Tick { .. } => false,
        _ => true,
    }
}
