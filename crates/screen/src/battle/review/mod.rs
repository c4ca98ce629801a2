//! Looking back over a battle, a turn at a time, with the traces that each turn left.

mod scrubber;

use bevy_egui::egui::Ui;
use galloper_core::{
    table::{PerSide, Piece, Side},
    umpire::{DynView, Line, LogEntry, Mark, Overlay, Tone, Viewer},
};
use galloper_play::record::{Preferences, Save, Trace, traces};

use super::playback::Playback;
use crate::{
    desks::{Desk, Intent, desk_for},
    table_view::{
        scene::{self, Figure, TableScene},
        surface::{Over, Surface},
    },
};

/// The seconds that the troops take to move from one moment to another.
const GLIDE: f32 = 0.45;

pub struct Review {
    save: Save,
    /// Whose eyes the player may look through.
    viewers: Vec<Viewer>,
    /// What the player has asked to see: an index into the save's moments, and a viewer.
    wanted: (usize, Viewer),
    pub scene: Scene,
    /// The whole of it, as the scene's viewer knows it.
    log: Vec<LogEntry>,
    playback: Option<Playback>,
    /// The review has overlay switches of its own.
    preferences: Preferences,
}

/// One moment, as one viewer saw it.
pub struct Scene {
    moment: usize,
    pub view: DynView,
    pub desk: Box<dyn Desk>,
    marks: Vec<(Overlay, Mark)>,
    figures: Vec<Figure>,
}

impl Review {
    /// `viewer` is whoever has the screen. Once the battle is over, or if nobody is playing it,
    /// there are no secrets to keep from him.
    pub fn new(save: Save, viewer: Viewer) -> Self {
        let viewers = if save.verdict.is_some() || save.config.humans().is_empty() {
            [Viewer::Umpire].into_iter().chain(Side::BOTH.map(Viewer::Side)).collect()
        } else {
            vec![viewer]
        };
        let wanted = (save.present(), viewers[0]);
        let log = save.log(viewers[0]);
        // What each side threatens would bury the traces.
        let mut preferences = Preferences::default();
        preferences.hidden_overlays.extend([Overlay::ThreatZones, Overlay::ChargeReach]);
        Self {
            scene: Scene::new(&save, &log, wanted),
            log,
            save,
            viewers,
            wanted,
            playback: None,
            preferences,
        }
    }

    pub fn advance(&mut self, seconds: f32, scene: &mut TableScene) {
        self.playback.take_if(|playback| !playback.play(seconds));
        if self.wanted != (self.scene.moment, self.scene.view.viewer) {
            self.playback = Some(Playback::new(scene.figures.clone(), Vec::new(), GLIDE));
            if self.wanted.1 != self.scene.view.viewer {
                self.log = self.save.log(self.wanted.1);
            }
            self.scene = Scene::new(&self.save, &self.log, self.wanted);
        }
        let at_rest = &self.scene.figures;
        scene.figures =
            self.playback.as_ref().map_or_else(|| at_rest.clone(), |it| it.figures(at_rest));
        scene.show_zones(&self.scene.marks, &self.preferences);
    }

    /// Picks out the command that a piece is part of, and its orders with it.
    pub fn select(&mut self, piece: Option<Piece>) {
        let figure = self.scene.figures.iter().find(|figure| Some(figure.piece) == piece);
        self.scene.desk.select(figure.map(|figure| figure.body).or(piece));
    }

    pub fn is_busy(&self) -> bool {
        self.playback.is_some() || self.wanted != (self.scene.moment, self.scene.view.viewer)
    }

    /// As much of the battle's log as had been written by the moment in view.
    pub fn log(&self) -> &[LogEntry] {
        let next = self.save.turn_at(self.scene.moment);
        &self.log[..self.log.partition_point(|entry| next.is_none_or(|next| entry.turn < next))]
    }

    pub fn table(
        &mut self,
        ui: &mut Ui,
        surface: &mut Surface,
        scene: &TableScene,
        pointed_at: &[Piece],
        intents: &mut Vec<Intent>,
    ) {
        let Scene { view, desk, marks, .. } = &self.scene;
        let (haloed, counters) = (desk.haloed(), desk.counters(1.0));
        let over = Over {
            marks: if self.playback.is_some() { &[] } else { marks },
            selected: desk.selected(),
            haloed: &haloed,
            counters: &counters,
            pointed_at,
            ..Over::bare(view, scene, desk.config())
        };
        let before = self.preferences.clone();
        surface.show(ui, &over, &mut self.preferences, intents);
        if self.preferences != before {
            ui.ctx().request_repaint();
        }
    }
}

impl Scene {
    fn new(save: &Save, log: &[LogEntry], (moment, viewer): (usize, Viewer)) -> Self {
        let seat = |viewer| {
            let view = save.view_at(moment, viewer);
            let mut desk = desk_for(view.setup.rules, PerSide::default());
            desk.clear(&view, false);
            (desk.marks(&view).to_vec(), view, desk)
        };
        let (mut marks, view, desk) = seat(viewer);
        // A desk shows the plans of one side at a time.
        if viewer == Viewer::Umpire {
            for mark in Side::BOTH.into_iter().flat_map(|side| seat(Viewer::Side(side)).0) {
                if !marks.contains(&mark) {
                    marks.push(mark);
                }
            }
        }
        if let Some(before) = moment.checked_sub(1).map(|index| save.view_at(index, viewer)) {
            let events = log.iter().filter(|entry| entry.turn == before.clock.turn);
            marks.splice(..0, traces([&before, &view], events).into_iter().map(mark));
        }
        Self { moment, figures: scene::figures(&view), view, desk, marks }
    }
}

fn mark(trace: Trace) -> (Overlay, Mark) {
    let route = |side, line, path| Mark::Route { side, line, path, command: None };
    match trace {
        Trace::Move(side, path) => (Overlay::LinesOfMarch, route(side, Line::Trodden, path)),
        Trace::Ride(side, path) => (Overlay::CourierRoutes, route(side, Line::Ridden, path)),
        Trace::Loss(_, at) => {
            (Overlay::Alarms, Mark::Badge { at, text: "lost".to_owned(), tone: Tone::Warning })
        }
    }
}
