//! Looking back over a battle, a turn at a time, with the traces that each turn left.

mod scrubber;
mod truth;

use galloper_core::{
    table::{PerSide, Piece, Side},
    umpire::{DynView, LogEntry, Mark, Viewer},
};
use galloper_picture::study::{Aspect, mark_of};
use galloper_play::record::{Save, traces};

use self::truth::Truth;
use super::{playback::Playback, views::Views};
use crate::{
    desks::{Desk, desk_for},
    table_view::{
        figures::{self, Figure},
        scene::TableScene,
        surface::Surface,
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
    pub views: Views,
    /// There is one once a battle in a fog has no more secrets.
    truth: Option<Truth>,
}

/// One moment, as one viewer saw it.
pub struct Scene {
    moment: usize,
    pub view: DynView,
    pub desk: Box<dyn Desk>,
    traces: Vec<Mark>,
    smoke: Vec<Figure>,
    /// Those of the side that is not in hand, if the viewer is the umpire.
    others_plans: Vec<Mark>,
    figures: Vec<Figure>,
}

impl Review {
    /// `viewer` is whoever has the screen. Once the battle is over, or if nobody is playing it,
    /// there are no secrets to keep from him.
    pub fn new(save: Save, viewer: Viewer) -> Self {
        let is_open = save.verdict.is_some() || save.config.humans().is_empty();
        let truth = (is_open && save.is_fogged()).then(|| Truth::new(&save, save.present()));
        let viewers = if is_open {
            [Viewer::Umpire].into_iter().chain(Side::BOTH.map(Viewer::Side)).collect()
        } else {
            vec![viewer]
        };
        let player = Viewer::Side(save.config.humans().first().copied().unwrap_or(Side::One));
        let wanted = (save.present(), if truth.is_some() { player } else { viewers[0] });
        let log = save.log(wanted.1);
        Self {
            scene: Scene::new(&save, &log, wanted),
            log,
            save,
            viewers,
            wanted,
            playback: None,
            views: Views::new(),
            truth,
        }
    }

    /// The truth, if it is to be shown beside a commander's beliefs, with that commander's name.
    pub fn truth(&mut self) -> Option<(&mut Truth, &str)> {
        let Viewer::Side(side) = self.scene.view.viewer else { return None };
        Some((self.truth.as_mut()?, &self.save.config.setup.armies[side].commander))
    }

    pub fn advance(&mut self, seconds: f32, surface: &Surface, scene: &mut TableScene) {
        self.playback.take_if(|playback| !playback.play(seconds));
        if self.wanted != (self.scene.moment, self.scene.view.viewer) {
            self.playback = Some(Playback::new(scene.figures.clone(), &[], GLIDE));
            if self.wanted.1 != self.scene.view.viewer {
                self.log = self.save.log(self.wanted.1);
            }
            self.scene = Scene::new(&self.save, &self.log, self.wanted);
            if let Some(truth) = &mut self.truth {
                truth.turn_to(&self.save, self.wanted.0);
            }
        }
        let at_rest = &self.scene.figures;
        scene.figures =
            self.playback.as_ref().map_or_else(|| at_rest.clone(), |it| it.figures(at_rest));
        let Scene { view, desk, traces, smoke, others_plans, .. } = &mut self.scene;
        self.views.update(view, &mut **desk, surface, traces);
        // A view shows the plans of one side at a time.
        if (view.viewer, self.views.study.aspect) == (Viewer::Umpire, Aspect::Orders) {
            self.views.marks.extend_from_slice(others_plans);
        }
        self.views.lay_on(scene);
        scene.litter.clone_from(smoke);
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
}

impl Scene {
    fn new(save: &Save, log: &[LogEntry], (moment, viewer): (usize, Viewer)) -> Self {
        let view = save.view_at(moment, viewer);
        let mut desk = desk_for(view.setup.rules, PerSide::default());
        desk.clear(&view, false);
        let before = moment.checked_sub(1).map(|index| save.view_at(index, viewer));
        let left = before.map_or(Vec::new(), |before| {
            traces([&before, &view], log.iter().filter(|entry| entry.turn == before.clock.turn))
        });
        let others_plans = match viewer {
            Viewer::Umpire => view.details.intentions(view.side_in_hand().enemy()),
            _ => Vec::new(),
        };
        Self {
            moment,
            traces: left.iter().map(|trace| mark_of(trace, view.setup.rules.losses)).collect(),
            smoke: figures::smoke(&left, &view.setup),
            others_plans,
            figures: figures::figures(&view),
            view,
            desk,
        }
    }
}
