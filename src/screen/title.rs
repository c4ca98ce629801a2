//! The title screen, and the set-up of a battle.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, CursorIcon, Frame, Layout, Margin, Panel, Response, ScrollArea, Sense, Stroke, Ui,
    UiBuilder, WidgetType,
};

use super::{
    Fixture,
    front::{Page, Turn},
    lens::Lens,
    preferences::Preferences,
    set_up::{Choice, SetUp},
    tableau::{self, Tableau},
    theme::{self, BAR, CREAM, DIM, GOLD, PANEL, RAISED},
    widgets::{self, announce, words},
};
use crate::{
    chance::Seed,
    opponent::{Computer, Doctrine, Player, Staff},
    rules::with_setup,
    scenario::Source,
    table::{PerSide, Point},
    umpire::{Battle, Describe, Rules, Setup, Viewer, count},
};

/// The title screen looks over a battle at this turn and phase, from this close.
const DIORAMA_MOMENT: (u16, usize) = (3, 3);
const DIORAMA_SCALE: f32 = 27.0;

pub struct Title {
    scenarios: Vec<Fixture>,
    set_up: Option<SetUp>,
    diorama: Tableau,
    /// The frame that the table will show through next.
    lens: Lens,
}

impl Title {
    /// The title screen, or the set-up of a battle that has been chosen already.
    pub fn new(chosen: Option<Fixture>) -> Self {
        let fixture = |source: Source| {
            let setup = source.set_up(&[]).expect("the bundled scenarios are sound");
            let players = PerSide([Player::Human, Player::Computer(Computer::Colonel)]);
            Fixture { source, settings: Vec::new(), setup, players, seed: Seed::fresh() }
        };
        let scenarios: Vec<Fixture> = Source::bundled().map(fixture).collect();
        let diorama = with_setup!(&scenarios[0].setup, |setup| diorama(setup));
        Self { scenarios, set_up: chosen.map(SetUp::new), lens: diorama.lens, diorama }
    }

    fn menu(&mut self, ui: &mut Ui) -> Option<Turn> {
        ui.add_space(ui.available_height() * 0.01);
        let quit = ui.horizontal(|ui| {
            words(ui, "Galloper", theme::serif(60.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| widgets::button(ui, "Quit"))
                .inner
        });
        let motto = "A wargames table, with the computer as umpire. Your orders travel no faster than a horse.";
        words(ui, motto, theme::serif(20.0), CREAM);
        ui.add_space(8.0);
        words(ui, "CHOOSE A BATTLE", theme::bold(11.0), DIM);
        for fixture in &self.scenarios {
            if with_setup!(&fixture.setup, |setup| scenario_card(ui, setup)).clicked() {
                self.set_up = Some(SetUp::new(fixture.clone()));
                ui.ctx().request_repaint();
            }
        }
        ui.add_space(4.0);
        let mut credits: Vec<String> = self
            .scenarios
            .iter()
            .map(|fixture| with_setup!(&fixture.setup, |setup| credit(setup)))
            .collect();
        credits.dedup();
        widgets::note(ui, credits.join(" "));
        quit.inner.clicked().then_some(Turn::Quit)
    }
}

impl Page for Title {
    fn advance(&mut self, _: f32, _: &Preferences) {
        self.diorama.lens = self.diorama.lens.framed(self.lens.frame());
        if let Some(set_up) = &mut self.set_up {
            set_up.tableau.lens = set_up.tableau.lens.framed(self.lens.frame());
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Preferences) -> Option<Turn> {
        let frame = Frame::new().fill(BAR).inner_margin(Margin::symmetric(34, 22));
        let panel =
            Panel::left("title").exact_size(470.0).resizable(false).show_separator_line(false);
        let turn = panel.frame(frame).show(ui, |ui| {
            match self.set_up.as_mut().map(|set_up| set_up.show(ui)) {
                None => ScrollArea::vertical().show(ui, |ui| self.menu(ui)).inner,
                Some(Some(Choice::Begin(fixture))) => Some(Turn::Battle(fixture)),
                Some(Some(Choice::Back)) => Some(Turn::Title),
                Some(None) => None,
            }
        });
        self.lens = self.lens.framed(ui.available_rect_before_wrap());
        turn.inner
    }

    fn tableau(&self) -> &Tableau {
        self.set_up.as_ref().map_or(&self.diorama, |set_up| &set_up.tableau)
    }

    fn is_busy(&self) -> bool {
        self.tableau().lens.frame() != self.lens.frame()
    }
}

fn credit<R: Describe>(_: &Arc<Setup<R>>) -> String {
    format!("{} follows {}.", R::TITLE, R::SOURCE)
}

fn scenario_card<R: Rules>(ui: &mut Ui, setup: &Setup<R>) -> Response {
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let (fill, edge) = if ui.response().contains_pointer() {
            (RAISED, GOLD)
        } else {
            (PANEL, GOLD.gamma_multiply(0.45))
        };
        widgets::slip()
            .inner_margin(Margin::symmetric(14, 8))
            .fill(fill)
            .stroke(Stroke::new(1.0, edge))
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 2.0;
                words(ui, &setup.title, theme::serif(25.0), GOLD);
                let [one, two] = &setup.armies.0;
                let facts = format!(
                    "{} · {} against {} · {}",
                    R::TITLE,
                    one.name,
                    two.name,
                    count(setup.victory.turn_limit, R::TURN_IS)
                );
                words(ui, facts, theme::bold(12.0), CREAM);
                words(ui, &setup.briefing, theme::sans(12.0), DIM);
            });
    });
    announce(&card.response, WidgetType::Button, &format!("Choose {}", setup.title));
    card.response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A battle a few turns old, seen from close above the middle of the table.
fn diorama<R: Doctrine + Describe>(setup: &Arc<Setup<R>>) -> Tableau {
    let (mut battle, mut staff) = (Battle::new(Arc::clone(setup), Seed(1)), Staff::new(Seed(1)));
    while battle.verdict().is_none() && (battle.clock().turn, battle.clock().phase) < DIORAMA_MOMENT
    {
        staff.take_step(&mut battle, PerSide([Computer::Colonel; 2]));
    }
    let mut tableau = Tableau::bare(setup);
    tableau.figures = tableau::figures(&battle.view(Viewer::Both));
    tableau.lens =
        tableau.lens.focused(setup.ground.size() * Point::new(0.47, 0.53), DIORAMA_SCALE);
    tableau
}
