//! What was so, shown beside what a commander believed.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, WidgetType, vec2};
use galloper_core::umpire::{LogEntry, Viewer};
use galloper_picture::{annotate::Over, study::Study};
use galloper_play::record::Save;

use super::Scene;
use crate::{
    table_view::{scene::TableScene, twin::Twin},
    widgets::{
        announce,
        theme::{self, BAR, GOLD},
    },
};

pub struct Truth {
    log: Vec<LogEntry>,
    scene: Scene,
    twin: Twin,
}

impl Truth {
    pub fn new(save: &Save, moment: usize) -> Self {
        let log = save.log(Viewer::Umpire);
        let scene = Scene::new(save, &log, (moment, Viewer::Umpire));
        Self { log, scene, twin: Twin::new(&save.config.setup.ground) }
    }

    pub fn turn_to(&mut self, save: &Save, moment: usize) {
        self.scene = Scene::new(save, &self.log, (moment, Viewer::Umpire));
    }

    /// It takes all of `ui`, and shows the same ground as the scene that is believed.
    pub fn show(&mut self, ui: &Ui, believed: &TableScene, commander: &str) {
        let Scene { view, traces, smoke, figures, .. } = &self.scene;
        let scene = TableScene {
            viewport: believed.viewport.framed(ui.max_rect()),
            palette: believed.palette,
            litter: smoke.clone(),
            figures: figures.clone(),
            ..TableScene::bare(&view.setup)
        };
        self.twin.paint(ui, &scene);
        let study = Study::plain(view.side_in_hand());
        Over { marks: traces, ..Over::new(view, &scene, &study) }.show(ui, None);
        caption(ui, believed.viewport.frame(), &format!("What {commander} believed"));
        caption(ui, ui.max_rect(), "What was so");
    }
}

fn caption(ui: &Ui, frame: Rect, words: &str) {
    let painter = ui.painter_at(frame);
    let text = painter.layout_no_wrap(words.to_owned(), theme::serif(21.0), GOLD);
    let rect = Align2::CENTER_TOP.anchor_size(frame.center_top() + vec2(0.0, 44.0), text.size());
    painter.rect_filled(rect.expand2(vec2(10.0, 2.0)), 6, BAR);
    painter.galley(rect.min, text, GOLD);
    announce(&ui.interact(rect, ui.id().with(words), Sense::hover()), WidgetType::Label, words);
}
