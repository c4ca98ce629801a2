//! Where a battle's panels go.

use bevy_egui::egui::{Key, Margin, Panel, Stroke, Ui};
use galloper_core::{table::Piece, umpire::Viewer};
use galloper_play::record::Preferences;

use super::{
    BattlePage, Mode, Wait,
    panels::{
        curtain, delegates, dispatches::Dispatches, news::News, projector, prompt, result, roster,
        top_bar::TopBar,
    },
    review::Scene,
};
use crate::{
    app::{
        file_dialogs::FileDialogs,
        leaving::Unsaved,
        page_stack::{Home, Navigate, Page},
        settings::{Handling, coats},
    },
    pages::rulebook::{self, Rulebook},
    table_view::scene::TableScene,
    widgets::{
        bar, pressed,
        theme::{BAR, PANEL},
    },
};

impl Page for BattlePage {
    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        self.advance(seconds, preferences);
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        dialogs: &mut FileDialogs,
    ) -> Option<Navigate> {
        if let Wait::Curtain(_) | Wait::DustSheet = self.wait {
            let side = if let Wait::Curtain(side) = self.wait { Some(side) } else { None };
            curtain::show(ui, &self.view, side, &mut self.intents);
            return None;
        }
        let before = (preferences.clone(), self.steps());
        self.panels.is_projected ^= pressed(ui, Key::B);
        let pointed_at = if self.panels.is_projected {
            self.projector_bar(ui);
            Vec::new()
        } else {
            self.panels_round_the_table(ui, preferences)
        };
        self.table(ui, preferences, &pointed_at);

        self.warn_of_trouble(ui);
        if let Some(rule) = rulebook::wanted(ui.ctx()) {
            self.panels.rulebook = Some(Rulebook::new(&self.view.setup).at(rule));
        }
        self.panels.rulebook.take_if(|book| !book.show(ui));
        if (preferences.clone(), self.steps()) != before || self.panels.wants_picture {
            ui.ctx().request_repaint();
        }
        let next = if dialogs.is_asking() { None } else { self.dialogs(ui, dialogs) };
        next.or(self.carry_out_request(dialogs))
    }

    fn scene(&self) -> &TableScene {
        &self.scene
    }

    fn is_busy(&self) -> bool {
        self.playback.is_some()
            || self.thinking.is_some()
            || self.is_skipping()
            || !self.intents.is_empty()
            || self.surface.camera.viewport != self.scene.viewport
            || self.autosaver.is_busy()
            || matches!(&self.mode, Mode::Review(review) if review.is_busy())
    }

    #[cfg(test)]
    fn is_thinking(&self) -> bool {
        self.thinking.is_some() || self.is_skipping()
    }

    fn handling(&self) -> Handling {
        Handling::new(self.view.setup.rules.title, self.desk.config().handling)
    }

    fn lies_over(&mut self, home: Home) {
        self.panels.home = home;
    }

    fn names(&self) -> Vec<&str> {
        let markers = self.view.markers.iter().map(|marker| &*marker.label);
        self.view.setup.names().chain(markers).collect()
    }

    fn put_away(&mut self, _: &Navigate) -> Vec<Unsaved> {
        Vec::from_iter(self.autosave_and_wait())
    }
}

impl BattlePage {
    /// How far the last step has been played back.
    pub(super) fn progress(&self) -> f32 {
        self.playback.as_ref().map_or(1.0, |playback| playback.progress())
    }

    /// A lesson points at things in both.
    pub(super) fn shows_roster(&self, preferences: &Preferences) -> bool {
        preferences.shows_roster || self.guide.is_some()
    }

    pub(super) fn shows_log(&self, preferences: &Preferences) -> bool {
        preferences.shows_log || self.guide.is_some()
    }

    fn projector_bar(&mut self, ui: &mut Ui) {
        let (view, ..) = self.mode.shown((&self.view, &*self.desk, &self.views));
        self.panels.switches = None;
        bar(Panel::top("top"), 46.0, BAR, Margin::symmetric(14, 0))
            .show(ui, |ui| projector::bar(ui, view, &mut self.panels));
    }

    /// Returns the pieces that the pointer is over a mention of.
    fn panels_round_the_table(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Vec<Piece> {
        bar(Panel::top("top"), 46.0, BAR, Margin::symmetric(14, 0))
            .show(ui, |ui| self.top_bar(ui, preferences));
        self.drop_a_late_space(ui);
        self.prompt_bar(ui);
        let pointed_at = self.side_panels(ui, preferences);
        if let (Some(guide), Mode::Play) = (&mut self.guide, &self.mode) {
            let is_asked = !matches!(self.wait, Wait::Playing | Wait::Over);
            guide.show(ui, (&self.view, &self.log.entries), is_asked, self.scene.viewport);
        }
        pointed_at
    }

    /// A space that comes before a new question can have been read was meant for the last one.
    fn drop_a_late_space(&mut self, ui: &Ui) {
        const TOO_SOON: f64 = 0.2;
        if !matches!(self.wait, Wait::Answer(_) | Wait::Offer(_)) {
            return;
        }
        let (made, now) = (self.view.clock.decisions_made, ui.input(|input| input.time));
        self.panels.prompted.take_if(|&mut (then, _)| then != made);
        let &mut (_, since) = self.panels.prompted.get_or_insert((made, now));
        if now - since < TOO_SOON {
            pressed(ui, Key::Space);
        }
    }

    /// It is in the colour of the side that must act.
    fn prompt_bar(&mut self, ui: &mut Ui) {
        let coat = match (&self.mode, &self.wait) {
            (Mode::Play, &(Wait::Answer(side) | Wait::Offer(side))) => {
                coats(ui.ctx(), &self.view.setup.armies)[side]
            }
            _ => BAR,
        };
        let (height, fill) = (self.desk.config().prompt_height, BAR.lerp_to_gamma(coat, 0.18));
        bar(Panel::bottom("prompt"), height, fill, Margin::symmetric(16, 9)).show(ui, |ui| {
            let edge = ui.clip_rect();
            ui.painter().hline(edge.x_range(), edge.top() + 2.0, Stroke::new(4.0, coat));
            self.prompt(ui);
        });
    }

    fn top_bar(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let caption =
            if let Mode::Review(review) = &self.mode { Some(review.caption()) } else { None };
        let top_bar = TopBar {
            steps: self.steps(),
            view: &self.view,
            config: &self.config,
            is_over: self.view.verdict.is_some(),
            preferences,
            state: &mut self.panels,
            intents: &mut self.intents,
        };
        top_bar.show(ui, caption);
    }

    fn side_panels(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Vec<Piece> {
        let width = (ui.available_width() * 0.175).clamp(232.0, 300.0);
        let mut pointed_at = Vec::new();
        if self.shows_roster(preferences) {
            let left = bar(Panel::left("roster"), width, PANEL, Margin::same(10));
            pointed_at.extend(left.show(ui, |ui| self.roster(ui)).inner);
        }
        if self.shows_log(preferences) {
            let right = bar(Panel::right("dispatches"), width, PANEL, Margin::same(10));
            pointed_at.extend(right.show(ui, |ui| self.papers_and_log(ui, preferences)).inner);
        }
        pointed_at
    }

    fn roster(&mut self, ui: &mut Ui) -> Option<Piece> {
        let (view, desk, views) = self.mode.shown((&self.view, &*self.desk, &self.views));
        let side = self.delegating_side().filter(|_| matches!(self.mode, Mode::Play));
        let delegations = side.map(|side| (side, &self.game.intentions(side).delegations));
        let (state, intents) = (&mut self.panels, &mut self.intents);
        roster::show(ui, (view, &views.study), desk, delegations, state, intents)
    }

    pub(super) fn papers(&mut self, ui: &mut Ui) {
        let progress = self.progress();
        self.show_advice(ui);
        match &mut self.mode {
            Mode::Review(_) => {}
            Mode::Hand(hand) => hand.panel(ui, &self.view, &mut self.intents),
            // The inset shows the deck during a combat, and the log needs the room.
            Mode::Play if self.desk.is_fighting(&self.view) => {}
            Mode::Play => {
                self.desk.papers(ui, &self.view, progress);
                let is_asked = matches!(self.wait, Wait::Answer(_));
                let news = News {
                    view: &self.view,
                    log: &self.log.entries,
                    selected: self.desk.selected(),
                    is_asked,
                };
                news.show(ui, &mut self.intents);
                self.recap.show(ui, &self.view, &mut self.intents);
            }
        }
    }

    fn papers_and_log(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Vec<Piece> {
        self.papers(ui);
        if let Mode::Review(review) = &self.mode {
            let Scene { view, desk, .. } = &review.scene;
            let log = Dispatches { view, desk: &**desk, log: review.log(), unread_from: None };
            return log.show(ui, preferences, &mut self.panels, &mut self.intents);
        }
        let unread_from = match self.view.viewer {
            Viewer::Side(side) if self.alone.is_some() => Some(self.read[side]),
            _ => None,
        };
        let log =
            Dispatches { view: &self.view, desk: &*self.desk, log: &self.log.entries, unread_from };
        log.show(ui, preferences, &mut self.panels, &mut self.intents)
    }

    fn dialogs(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<Navigate> {
        if self.confirm_rewind(ui, dialogs) {
            return None;
        }
        let is_due = self.wait == Wait::Over
            && matches!(self.mode, Mode::Play)
            && !self.panels.result_put_away;
        is_due.then(|| {
            result::show(ui, &self.view, &self.config, &mut self.panels, &mut self.intents)
        })?
    }

    fn prompt(&mut self, ui: &mut Ui) {
        match &mut self.mode {
            Mode::Hand(hand) => return hand.prompt(ui, &self.view, &mut self.intents),
            Mode::Review(review) => return review.prompt(ui, &mut self.intents),
            Mode::Play => {}
        }
        if let Some(command) = self.aiming {
            return delegates::prompt(ui, &self.view, command, &mut self.intents);
        }
        let watching = self.config.humans().is_empty();
        let watched = watching.then(|| self.plans_in_hand());
        let (view, intents) = (&self.view, &mut self.intents);
        let pause = self.desk.pause(view).filter(|_| !watching);
        match (&self.wait, &pause) {
            (Wait::Answer(_), _) => self.desk.prompt(ui, view, intents),
            (&Wait::Offer(side), _) => prompt::offer(ui, view, &*self.desk, side, intents),
            // The next card can be drawn before the last has finished being shown.
            (Wait::Pause(_) | Wait::Playing, Some(pause)) => prompt::pause(ui, pause, intents),
            (Wait::Over, _) => prompt::over(ui, view, &mut self.panels),
            (wait, _) => {
                let (is_paused, is_marching_on) =
                    (*wait == Wait::Stopped, self.marching_on.0.contains(&true));
                prompt::Interval {
                    is_paused,
                    is_marching_on,
                    watched,
                    thinking: self.thinking.as_ref(),
                }
                .show(ui, view, &*self.desk, intents);
            }
        }
    }
}
