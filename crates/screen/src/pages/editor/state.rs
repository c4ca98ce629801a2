//! A draft with all that follows from it: the table as it looks, its faults, and its earlier selves.
//!
//! Panels change the draft as they please. It is settled when no button is held, and then becomes
//! one step for Undo, and has its ground compiled and its text checked.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Id, Ui};
use bevy_math::Vec2;
use galloper_core::{
    table::{Arm, CommandId, Ground, PerSide, Piece, Pose, Side},
    umpire::{DynSetup, Reach, Threat},
};
use galloper_play::{
    game::{Revisions, Way},
    record::Palette,
};
use galloper_scenario::{
    Notes, Source,
    draft::{Draft, Part, Posting},
};

use super::inspection::Inspection;
use crate::{
    table_view::{
        figures::{Dress, Figure, Look, Rank, Stand},
        scene::{TableScene, Zone},
        surface::Camera,
        viewport::Viewport,
    },
    widgets::undo_buttons,
};

pub struct EditorState {
    pub draft: Draft,
    pub selected: Option<Part>,
    /// What the last conversion or import has changed, until it is undone.
    pub notes: Notes,
    pub postings: Vec<Posting>,
    pub scene: TableScene,
    pub camera: Camera,
    pub inspection: Inspection,
    /// The side that is deploying, which is not shown where its enemy will come on.
    viewer: Option<Side>,
    origin: Source,
    settled: Draft,
    /// The draft that the postings and the figures are of.
    shown: Draft,
    revisions: Revisions<Draft>,
    is_held: bool,
    /// The field that is being typed in, and that which the last change was typed in. All that is
    /// typed at one go is one step.
    typing: [Option<Id>; 2],
}

impl EditorState {
    pub fn new(draft: Draft, origin: Source) -> Self {
        let ground = Arc::new(draft.ground());
        let (viewport, uniforms) = (Viewport::new(ground.size()), PerSide([Color32::BLACK; 2]));
        let mut state = Self {
            selected: None,
            notes: Notes::default(),
            postings: Vec::new(),
            scene: TableScene {
                ground,
                uniforms,
                palette: Palette::Uniforms,
                viewport,
                figures: Vec::new(),
                zones: Vec::new(),
                shading: None,
                litter: Vec::new(),
            },
            camera: Camera::new(viewport),
            inspection: Inspection::default(),
            viewer: None,
            origin,
            settled: draft.clone(),
            shown: draft.clone(),
            draft,
            revisions: Revisions::default(),
            is_held: false,
            typing: [None; 2],
        };
        state.set_down();
        state
    }

    pub fn ground(&self) -> Arc<Ground> {
        Arc::clone(&self.scene.ground)
    }

    /// Notes what the player's hands are doing, after the panels have been shown.
    pub fn watch(&mut self, ui: &Ui) {
        self.is_held = ui.input(|input| input.pointer.any_down());
        self.typing[0] =
            ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        self.typing[1] = self.typing[1].filter(|&last| self.typing[0] == Some(last));
    }

    pub fn is_busy(&self) -> bool {
        self.inspection.is_under_way()
            || self.scene.viewport != self.camera.viewport
            || self.draft != *if self.is_held { &self.shown } else { &self.settled }
    }

    /// Says whether a check has just been finished, with no other to follow it.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if !self.is_held {
            self.settle();
        }
        if self.draft != self.shown {
            self.set_out();
        }
        self.scene.viewport = self.camera.advance(self.scene.viewport, seconds);
        let was_under_way = self.inspection.is_under_way();
        self.inspection.attend();
        was_under_way && !self.inspection.is_under_way()
    }

    fn settle(&mut self) {
        if self.draft == self.settled {
            return;
        }
        if self.typing[1].is_none() {
            self.revisions.note(self.settled.clone());
        }
        self.typing[1] = self.typing[0];
        self.set_down();
    }

    fn set_down(&mut self) {
        let was = std::mem::replace(&mut self.settled, self.draft.clone());
        let Draft { table, junctions, terrain, .. } = &self.draft;
        if (table, junctions, terrain) != (&was.table, &was.junctions, &was.terrain) {
            self.scene.ground = Arc::new(self.draft.ground());
        }
        if *table != was.table {
            self.scene.viewport =
                Viewport::new(self.scene.ground.size()).framed(self.camera.viewport.frame());
            self.camera = Camera::new(self.scene.viewport);
        }
        self.selected.take_if(|part| self.draft.name_of(part).is_none());
        self.inspection.ask(self.draft.clone(), self.origin.clone());
        self.set_out();
    }

    fn set_out(&mut self) {
        let (draft, scene) = (&self.draft, &mut self.scene);
        self.postings = draft.postings(&scene.ground);
        self.postings
            .retain(|it| it.is_there_at_first() || self.viewer != Some(it.path.side.enemy()));
        scene.uniforms = PerSide::from_fn(|side| {
            let [r, g, b] = draft.army(side).colour;
            Color32::from_rgb(r, g, b)
        });
        let present = self.postings.iter().filter(|it| it.is_there_at_first());
        scene.figures = present.flat_map(|posting| figures(draft, posting)).collect();
        scene.figures.sort_by_key(|figure| figure.base().is_none());
        let zone = |side| {
            let outline = draft
                .army(side)
                .zone
                .clone()
                .filter(|it| it.0.iter().all(|&at| scene.ground.contains(at)))?;
            Some(Zone { side, threat: Threat::Close, reach: Reach::Arcs(vec![outline]) })
        };
        scene.zones = Side::BOTH.into_iter().filter_map(zone).collect();
        self.shown.clone_from(draft);
    }

    pub fn undo_buttons(&mut self, ui: &mut Ui) {
        let way = undo_buttons(ui, self.revisions.steps(), "There is nothing to undo");
        if let Some(way) = way {
            self.revise(way);
        }
    }

    fn revise(&mut self, way: Way) {
        self.settle();
        if self.revisions.step(way, &mut self.draft) {
            self.typing[1] = None;
            self.notes = Notes::default();
            self.set_down();
        }
    }

    /// Gives the table to a side to deploy. What has been done so far cannot be undone.
    pub fn hand_to(&mut self, side: Side) {
        self.viewer = Some(side);
        self.selected = None;
        self.revisions = Revisions::default();
        self.set_out();
    }

    /// They are shown while nothing is selected.
    pub fn tell(&mut self, notes: Notes) {
        self.notes = notes;
        self.selected = None;
    }

    /// Selects a part, and brings it into sight.
    pub fn go_to(&mut self, part: Part) {
        if let Some(at) = self.draft.whereabouts(&part) {
            self.camera.glide_to(self.camera.viewport.showing(at));
        }
        self.selected = Some(part);
    }

    /// The scenario as it now is, if it is sound.
    pub fn finished(&mut self) -> Option<(Source, DynSetup)> {
        self.settle();
        self.inspection.finish();
        self.inspection.report.sound.clone()
    }
}

/// A command's stands, colours and officer. They are only to be looked at, and are no battle's
/// pieces.
fn figures(draft: &Draft, Posting { path, officer, bodies, .. }: &Posting) -> Vec<Figure> {
    let (handbook, side, piece) = (draft.handbook(), path.side, Piece::Command(CommandId(0)));
    let figure = |look, Pose { at, facing }| Figure {
        piece,
        body: piece,
        number: 0,
        side,
        dress: Dress { army: handbook.colours[side as usize], coat: None, faded: None },
        look,
        at,
        facing,
    };
    let Some(command) = draft.command(path) else { return Vec::new() };
    let is_senior = path.is_top() || !command.commands.is_empty();
    let mut figures =
        vec![figure(Look::Rider(if is_senior { Rank::Commander } else { Rank::Leader }), *officer)];
    for (unit, body) in command.units.iter().zip(bodies) {
        let stands = body.stands().zip(handbook.figure_kinds(unit, body));
        figures.extend(stands.map(|(base, figure_kind)| {
            figure(
                Look::Stand(Stand::at_rest(figure_kind, base.size)),
                Pose { at: base.centre, facing: base.facing },
            )
        }));
        let bearer = Pose { at: body.stand(body.count() / 2).centre, facing: Vec2::Y };
        if unit.arm != Arm::Guns {
            figures.push(figure(Look::Flag(handbook.colours[side as usize], 0), bearer));
        }
    }
    figures
}
