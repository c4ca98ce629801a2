//! Where a battle's panels go.

use bevy_egui::egui::{Color32, Frame, Margin, Panel, Ui};

use super::{Sitting, Wait};
use crate::{
    screen::{
        desk::{Desk, Playable},
        front::{Page, Turn},
        panels::{curtain, dispatches, prompt, result, roster, rulebook, top_bar},
        preferences::Preferences,
        surface::Over,
        tableau::Tableau,
        theme::{BAR, PANEL},
    },
    table::Piece,
    umpire::Viewer,
};

fn bar(panel: Panel, size: f32, fill: Color32, margin: Margin) -> Panel {
    let frame = Frame::new().fill(fill).inner_margin(margin);
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(frame)
}

impl<R: Playable> Page for Sitting<R> {
    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        self.advance(seconds, preferences);
    }

    fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Turn> {
        if let Wait::Curtain(side) = self.wait {
            curtain::show(ui, &self.view, side, &mut self.intents);
            return None;
        }
        let before = preferences.clone();
        let top = bar(Panel::top("top"), 46.0, BAR, Margin::symmetric(14, 0));
        let hot_seat = self.humans().len() == 2;
        top.show(ui, |ui| {
            top_bar::show(ui, &self.view, &self.fixture, hot_seat, preferences, &mut self.panels)
        });
        let pointed_at = self.side_panels(ui, preferences);
        bar(Panel::bottom("prompt"), R::Desk::MANNER.prompt_height, BAR, Margin::symmetric(16, 9))
            .show(ui, |ui| self.prompt(ui));
        self.table(ui, preferences, &pointed_at);

        rulebook::show(ui, R::RULEBOOK, &R::Desk::MANNER, &mut self.panels);
        if *preferences != before {
            ui.ctx().request_repaint();
        }
        let leaving = top_bar::confirm_leaving(ui, self.wait == Wait::Over, &mut self.panels);
        let over = self.wait == Wait::Over && !self.panels.result_put_away;
        leaving.or_else(|| {
            over.then(|| result::show(ui, &self.view, &self.fixture, &mut self.panels))?
        })
    }

    fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    fn is_busy(&self) -> bool {
        self.playback.is_some()
            || !self.intents.is_empty()
            || self.surface.camera.lens != self.tableau.lens
    }
}

impl<R: Playable> Sitting<R> {
    /// How far the last step has been played back.
    fn progress(&self) -> f32 {
        self.playback.as_ref().map_or(1.0, |playback| playback.progress())
    }

    /// Returns the pieces that the pointer is over a mention of.
    fn side_panels(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Vec<Piece> {
        let width = (ui.available_width() * 0.175).clamp(232.0, 300.0);
        let left = bar(Panel::left("roster"), width, PANEL, Margin::same(10)).show(ui, |ui| {
            roster::show(ui, &self.view, &self.desk, &mut self.panels, &mut self.intents)
        });
        let right =
            bar(Panel::right("dispatches"), width, PANEL, Margin::same(10)).show(ui, |ui| {
                // The inset shows the deck during a combat, and the log needs the room.
                if !R::Desk::is_fighting(&self.view) {
                    let progress = self.progress();
                    self.desk.papers(ui, &self.view, progress);
                }
                let unread_from = match self.view.viewer {
                    Viewer::Side(side) if self.alone.is_some() => self.read[side],
                    _ => self.log.len(),
                };
                dispatches::show(
                    ui,
                    &self.view,
                    &self.log,
                    unread_from,
                    preferences,
                    &mut self.panels,
                )
            });
        left.inner.into_iter().chain(right.inner).collect()
    }

    fn prompt(&mut self, ui: &mut Ui) {
        let watching = self.humans().is_empty();
        let (view, intents) = (&self.view, &mut self.intents);
        let pause = R::Desk::pause(view).filter(|_| !watching);
        match (&self.wait, &pause) {
            (Wait::Answer(_), _) => self.desk.prompt(ui, view, intents),
            (&Wait::Offer(side), _) => prompt::offer(ui, view, side, intents),
            // The next card can be drawn before the last has finished being shown.
            (Wait::Pause(_) | Wait::Playing, Some(pause)) => prompt::pause(ui, pause, intents),
            (Wait::Over, _) => prompt::over(ui, view, &mut self.panels),
            (wait, _) => {
                let can_stop = watching || self.marching_on.0.contains(&true);
                prompt::playing(ui, view, [*wait == Wait::Stopped, can_stop, watching], intents);
            }
        }
    }

    fn table(&mut self, ui: &mut Ui, preferences: &mut Preferences, pointed_at: &[Piece]) {
        let progress = self.progress();
        let is_moving = self.tableau.figures != self.at_rest;
        let (selected, lit_junctions) = (self.desk.selected(), self.desk.lit_junctions(&self.view));
        let (haloed, counters, handles) =
            (self.desk.haloed(), self.desk.counters(progress), self.desk.handles());
        let over = Over {
            manner: &R::Desk::MANNER,
            dragging_side: self.desk.dragging_side(),
            view: &self.view,
            tableau: &self.tableau,
            marks: if is_moving { &[] } else { self.desk.marks(&self.view) },
            selected,
            haloed: &haloed,
            pointed_at,
            lit_junctions: &lit_junctions,
            counters: &counters,
            handles: &handles,
        };
        self.surface.show(ui, &over, preferences, &mut self.intents);
        self.desk.inset(ui, &self.view, self.tableau.lens, progress);
    }
}
