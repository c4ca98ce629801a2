//! The table in the window, with the switches and the papers that lie on it.

use std::borrow::Cow;

use bevy_egui::egui::{Align2, Area, Key, Order, Rect, ScrollArea, Ui, UiBuilder, vec2};
use galloper_core::table::Piece;
use galloper_picture::{annotate::Over, file};
use galloper_play::record::Preferences;

use super::{
    BattlePage, Mode,
    panels::{standing, top_bar},
};
use crate::{
    app::settings::Showing,
    table_view::surface::{Draggable, switches},
    widgets::{self, chip, pressed},
};

const PAPERS_WIDTH: f32 = 220.0;
const PAPERS_MARGIN: f32 = 9.0;
/// The table's own wooden edge may lie under them.
const UNDER_THE_SWITCHES: f32 = 26.0;

impl BattlePage {
    pub(super) fn table(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        pointed_at: &[Piece],
    ) {
        let frame = ui.available_rect_before_wrap();
        let is_docked = self.shows_log(preferences);
        let has_papers = !is_docked
            && !matches!(self.mode, Mode::Review(_))
            && !self.panels.papers_put_away
            && !self.panels.is_projected;
        let right = if has_papers { PAPERS_WIDTH + 2.0 * PAPERS_MARGIN } else { 0.0 };
        let top = if self.panels.is_projected { 0.0 } else { UNDER_THE_SWITCHES };
        self.surface.camera.viewport = self.surface.camera.viewport.inset(vec2(right, top));
        self.open_on_the_armies(frame);
        let mut covered =
            Vec::from_iter(has_papers.then(|| self.loose_papers(ui, frame)).flatten());
        covered.extend(self.panels.switches.iter().flatten());
        if let Mode::Review(review) = &mut self.mode
            && let Some((truth, commander)) = review.truth()
        {
            let halves: [Rect; 2] = frame.split_left_right_at_fraction(0.5).into();
            let [mut left, right] =
                halves.map(|half| ui.new_child(UiBuilder::new().max_rect(half)));
            truth.show(&right, &self.scene, commander);
            self.cloth(&mut left, pointed_at, &covered);
        } else {
            self.cloth(ui, pointed_at, &covered);
        }
        if !self.panels.is_projected {
            self.switches(ui, frame, preferences);
        }
        if let Mode::Play = self.mode {
            let progress = self.progress();
            self.desk.inset(ui, &self.view, self.scene.viewport, progress);
        }
    }

    /// A lesson points at places all over the table, so it opens on the whole.
    fn open_on_the_armies(&mut self, frame: Rect) {
        if self.scene.figures.is_empty() || std::mem::replace(&mut self.is_framed, true) {
            return;
        }
        if let Some(bounds) =
            self.scene.battlefield(&self.view.setup).filter(|_| self.guide.is_none())
        {
            self.surface.camera.viewport = self.surface.camera.viewport.framed(frame).upon(bounds);
            self.cameras.0 = self.surface.camera.viewport;
        }
    }

    fn cloth(&mut self, ui: &mut Ui, pointed_at: &[Piece], covered: &[Rect]) {
        let (view, desk, views) = self.mode.shown((&self.view, &*self.desk, &self.views));
        let (mut marks, mut selected) = (Cow::from(&views.marks), desk.selected());
        let (mut haloed, mut handles, mut lit) = (desk.haloed(), Vec::new(), Vec::new());
        let mut draggable = Draggable::Nothing;
        match &self.mode {
            Mode::Review(review) if review.is_busy() => marks = Cow::default(),
            Mode::Review(_) => {}
            Mode::Hand(hand) => {
                marks = Cow::from(&hand.marks);
                selected = hand.picked;
                haloed = Vec::from_iter(hand.picked);
                handles = hand.handles(view);
                draggable = Draggable::Anything;
            }
            Mode::Play => {
                if self.is_moving() {
                    marks = Cow::default();
                }
                for aim in self.aims() {
                    marks.to_mut().push(aim);
                }
                handles = desk.handles();
                lit = desk.lit_junctions(view);
                let side = desk.dragging_side().filter(|_| self.aiming.is_none());
                draggable = side.map_or(Draggable::Nothing, Draggable::Side);
            }
        }
        let over = Over {
            marks: &marks,
            selected,
            haloed: &haloed,
            counters: &desk.counters(self.progress()),
            handles: &handles,
            pointed_at,
            lit_junctions: &lit,
            covered,
            ..Over::new(view, &self.scene, &views.study)
        };
        if std::mem::take(&mut self.panels.wants_picture) {
            let bare = Over { handles: &[], covered: &[], ..over };
            self.panels.picture =
                Some(file::svg(&bare, Showing::of(ui.ctx()), &top_bar::turn(view)));
        }
        self.surface.show(ui, &over, draggable, &mut self.intents);
    }

    fn switches(&mut self, ui: &mut Ui, frame: Rect, preferences: &mut Preferences) {
        let [mut left, mut right] = switches(ui, frame);
        if self.guide.is_none() {
            let armies = chip(&mut left, "Armies", preferences.shows_roster);
            let armies = armies.on_hover_text("The order of battle, and how to win (O)");
            preferences.shows_roster ^= armies.clicked() || pressed(ui, Key::O);
            left.add_space(10.0);
            let log = chip(&mut right, "Log", preferences.shows_log)
                .on_hover_text("Every roll and ruling (J)");
            preferences.shows_log ^= log.clicked() || pressed(ui, Key::J);
        }
        if !self.shows_log(preferences) {
            let papers = chip(&mut right, "Papers", !self.panels.papers_put_away);
            self.panels.papers_put_away ^=
                papers.on_hover_text("Decks, dice, couriers and news").clicked();
        }
        right.add_space(10.0);
        let (_, _, views) = self.mode.shown((&self.view, &*self.desk, &self.views));
        self.surface.view_switches(&mut left, views.study.aspect);
        self.surface.camera_switches(&mut right, &self.scene);
        if !self.shows_roster(preferences) && self.view.verdict.is_none() {
            left.add_space(10.0);
            let score = chip(&mut left, &standing::in_brief(&self.view), false);
            preferences.shows_roster |=
                score.on_hover_text("The result, if it ended now. An army wavers when one worn command would break it").clicked();
        }
        self.panels.switches = Some([left.min_rect(), right.min_rect()]);
    }

    /// While the log is folded away, the papers lie at the edge of the table. Returns where.
    fn loose_papers(&mut self, ui: &Ui, frame: Rect) -> Option<Rect> {
        let is_fighting = matches!(self.mode, Mode::Play) && self.desk.is_fighting(&self.view);
        if is_fighting {
            return None;
        }
        let area = Area::new("papers".into()).order(Order::Middle).fade_in(false);
        let area = area.pivot(Align2::RIGHT_TOP).fixed_pos(frame.right_top() + vec2(-6.0, 44.0));
        let card = area.show(ui.ctx(), |ui| {
            widgets::slip().fill(widgets::theme::PANEL).show(ui, |ui| {
                let most = frame.height() - 100.0;
                ui.set_width(PAPERS_WIDTH);
                ui.set_max_height(most);
                ScrollArea::vertical().max_height(most).show(ui, |ui| self.papers(ui));
            });
        });
        Some(card.response.rect)
    }
}
