//! All that is written and ruled over the table: lines, names, counters, and the key.

mod counters;
mod handles;
mod key;
mod labels;
mod marks;
mod names;
mod notes;
mod places;
mod signs;

use egui::{Pos2, Rect, Ui};
use galloper_core::{
    table::{CommandId, Junction, Piece},
    umpire::{DynView, Mark, Muster},
};

pub use self::{
    handles::{Handle, handles},
    key::scale_bar,
    labels::Labels,
    marks::ghost,
    places::{ring, star},
};
use crate::{
    chits::Counter,
    scene::TableScene,
    showing::Showing,
    study::{Aspect, Study},
};

/// Everything that is drawn over the table.
#[derive(Clone, Copy)]
pub struct Over<'a> {
    pub view: &'a DynView,
    pub scene: &'a TableScene,
    pub study: &'a Study,
    /// The study's own among them.
    pub marks: &'a [Mark],
    pub selected: Option<Piece>,
    pub haloed: &'a [Piece],
    pub counters: &'a [Counter],
    pub handles: &'a [Handle],
    /// Pieces that a panel is pointing at.
    pub pointed_at: &'a [Piece],
    pub lit_junctions: &'a [Junction],
    /// The panels that float over the table.
    pub covered: &'a [Rect],
}

/// What the pointer is on, of the things that are written.
#[derive(Clone, Debug, Default)]
pub struct Pointed {
    pub junction: Option<Junction>,
    pub piece: Option<Piece>,
    /// By its index.
    pub handle: Option<usize>,
    /// What a line or a badge means.
    pub meaning: Option<String>,
}

impl<'a> Over<'a> {
    /// The table with nothing but a study marked on it.
    pub fn new(view: &'a DynView, scene: &'a TableScene, study: &'a Study) -> Self {
        Self {
            view,
            scene,
            study,
            marks: &study.marks,
            selected: None,
            haloed: &[],
            counters: &[],
            handles: &[],
            pointed_at: &[],
            lit_junctions: &[],
            covered: &[],
        }
    }

    /// Whether a mark is about the command that the player has selected, or is pointing at.
    fn is_picked(&self, command: Option<CommandId>) -> bool {
        let mut picked = self.selected.iter().chain(self.pointed_at);
        picked.any(|&piece| {
            command.map_or(matches!(piece, Piece::Officer(_)), |id| piece == Piece::Command(id))
        })
    }

    /// What matters most is written first, and has the best of the room.
    pub fn show(&self, ui: &Ui, pointer: Option<Pos2>) -> Pointed {
        let (viewport, rules) = (self.scene.viewport, self.view.setup.rules);
        let painter = ui.painter_at(viewport.frame());
        let mut labels = Labels::new(&painter, self.scene);
        for &rect in self.covered {
            labels.keep_out_of(rect);
        }
        let key = key::Key::new(&mut labels, self);
        places::ring_objectives(&labels, self);
        marks::ghosts(&painter, self);
        let line = marks::routes(&painter, self, pointer);
        marks::haloes(&painter, self);
        signs::signs(&mut labels, self);
        let junction =
            (rules.muster == Muster::ByRoad).then(|| labels.junctions(ui, self, pointer)).flatten();
        let countered = counters::beside_units(ui, &mut labels, self, pointer);
        handles::make_room_for(&mut labels, self.handles);
        let named = names::of_commands(ui, &mut labels, self, pointer);
        let objective = places::flag_objectives(ui, &mut labels, self, pointer);
        places::markers(ui, &mut labels, self);
        let badge = notes::notes(&mut labels, self, pointer);
        names::of_units(ui, &mut labels, self);
        let is_plain = self.study.aspect == Aspect::Table;
        labels.places(if is_plain { &self.view.setup.victory.objectives } else { &[] });
        let handle = handles(ui, &mut labels, self.handles, pointer);
        scale_bar(&painter, viewport, Showing::of(ui.ctx()).lengths.unwrap_or(rules.measure));
        if let Some(key) = key {
            key.show(ui, &painter);
        }
        let meaning = badge.or(objective).or(line);
        Pointed { junction, piece: named.or(countered), handle, meaning }
    }
}
