//! The title screen, and the set-up of a battle.

mod own;
mod recent;

use std::{mem::discriminant, sync::Arc};

use bevy_egui::egui::{
    Align, CursorIcon, Frame, Key, Layout, Margin, Modifiers, Panel, Response, RichText,
    ScrollArea, Stroke, Ui, UiBuilder, WidgetType, vec2,
};

use self::{own::Own, recent::Recent};
use super::{
    clerk::Clerk,
    front::{Page, Turn},
    lens::Lens,
    preferences::Preferences,
    set_up::SetUp,
    tableau::{self, Tableau},
    theme::{self, BAR, CREAM, DIM, GOLD, PANEL},
    widgets::{self, announce, words},
};
use crate::{
    chance::Seed,
    opponent::{Computer, Doctrine, Staff},
    record::{Fixture, Shelf},
    rules::{AnySetup, with_setup},
    scenario::{Campaign, Source},
    table::{PerSide, Point},
    umpire::{Battle, Describe, Rules, Setup, Viewer, count},
};

/// The title screen looks over a battle at this turn and phase, from this close.
const DIORAMA_MOMENT: (u16, usize) = (3, 3);
const DIORAMA_SCALE: f32 = 27.0;
/// The width of the sheets in its top right corner.
const SHEETS: f32 = 360.0;

pub struct Title {
    scenarios: Vec<Fixture>,
    campaigns: Vec<Campaign>,
    recent: Recent,
    own: Own,
    shelf: Shelf,
    set_up: Option<SetUp>,
    diorama: Tableau,
    /// The frame that the table will show through next.
    lens: Lens,
}

impl Title {
    /// The title screen, or the set-up of a battle that has been chosen already.
    pub fn new(set_up: Option<SetUp>, shelf: &Shelf) -> Self {
        let scenarios: Vec<Fixture> = Fixture::bundled().collect();
        let diorama = with_setup!(&scenarios[0].setup, |setup| diorama(setup));
        let campaigns = Source::bundled_campaigns()
            .map(|it| it.campaign().expect("the bundled campaigns are sound"))
            .collect();
        let recent = Recent::on(shelf);
        Self {
            scenarios,
            campaigns,
            recent,
            // Listing them reads every file, and a set-up screen never shows them.
            own: if set_up.is_some() { Own::default() } else { Own::in_library(&shelf.library()) },
            shelf: shelf.clone(),
            set_up,
            lens: diorama.lens,
            diorama,
        }
    }

    fn menu(&mut self, ui: &mut Ui, clerk: &mut Clerk) -> Option<Turn> {
        let turn = ui.horizontal(|ui| {
            words(ui, "Galloper", theme::serif(52.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let quit = widgets::button(ui, "Quit");
                let open = widgets::button(ui, "Open…").on_hover_text(
                    "A saved battle or a scenario. A file can be dropped on the window too",
                );
                if open.clicked() || widgets::commanded(ui, Key::O, Modifiers::NONE) {
                    clerk.ask_for_a_file();
                }
                let lab =
                    widgets::button(ui, "Lab").on_hover_text("Try a rule in a thousand battles");
                lab.clicked()
                    .then(|| Turn::Lab(self.scenarios[0].clone()))
                    .or(quit.clicked().then_some(Turn::Quit))
            })
            .inner
        });
        let motto = "A wargames table, with the computer as umpire. Choose a battle.";
        words(ui, motto, theme::serif(17.0), CREAM);
        ui.add_space(2.0);
        let mut turn = turn.inner;
        for fixtures in
            self.scenarios.chunk_by(|a, b| discriminant(&a.setup) == discriminant(&b.setup))
        {
            let has_campaigns = matches!(fixtures[0].setup, AnySetup::DiceBag(_));
            with_setup!(&fixtures[0].setup, |setup| rule_set(ui, setup, |ui| {
                for fixture in fixtures {
                    if with_setup!(&fixture.setup, |setup| scenario(ui, setup)).clicked() {
                        self.set_up = Some(SetUp::new(fixture.clone(), &self.shelf));
                        ui.ctx().request_repaint();
                    }
                }
                for campaign in self.campaigns.iter().filter(|_| has_campaigns) {
                    if choice(ui, "Campaign", &campaign.title, &campaign.briefing).clicked() {
                        turn = Some(Turn::Campaign(campaign.clone()));
                    }
                }
            }));
        }
        turn
    }
}

impl Page for Title {
    fn advance(&mut self, _: f32, _: &Preferences) {
        self.diorama.lens = self.diorama.lens.framed(self.lens.frame());
        if let Some(set_up) = &mut self.set_up {
            set_up.tableau.lens = set_up.tableau.lens.framed(self.lens.frame());
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Preferences, clerk: &mut Clerk) -> Option<Turn> {
        let turn = margin(ui, |ui| match &mut self.set_up {
            None => ScrollArea::vertical().show(ui, |ui| self.menu(ui, clerk)).inner,
            Some(set_up) => set_up.show(ui),
        });
        self.lens = self.lens.framed(ui.available_rect_before_wrap());
        if let Some(set_up) = &self.set_up {
            set_up.mark_the_table(ui);
            return turn;
        }
        let room = ui.available_rect_before_wrap().shrink(22.0);
        let corner = room.with_min_x(room.right() - SHEETS);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner));
        ui.spacing_mut().item_spacing.y = 8.0;
        turn.or(self.recent.show(ui).map(Turn::Continue)).or(self.own.show(ui, clerk))
    }

    fn tableau(&self) -> &Tableau {
        self.set_up.as_ref().map_or(&self.diorama, |set_up| &set_up.tableau)
    }

    fn is_busy(&self) -> bool {
        self.tableau().lens.frame() != self.lens.frame()
    }
}

/// A rule set's card, with its battles to choose from.
fn rule_set<R: Describe>(ui: &mut Ui, _: &Arc<Setup<R>>, battles: impl FnOnce(&mut Ui)) {
    let card = widgets::slip().inner_margin(Margin::symmetric(14, 10)).fill(PANEL);
    card.stroke(Stroke::new(1.0, GOLD.gamma_multiply(0.35))).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
        words(ui, R::TITLE, theme::serif(25.0), GOLD);
        words(ui, R::IDEA, theme::sans(12.0), CREAM);
        words(ui, format!("After {}", R::SOURCE), theme::sans(10.5), DIM);
        ui.add_space(3.0);
        ui.horizontal_wrapped(battles);
        ui.add_space(2.0);
    });
}

fn scenario<R: Rules>(ui: &mut Ui, setup: &Setup<R>) -> Response {
    let ([one, two], turns) = (&setup.armies.0, count(setup.victory.turn_limit, R::TURN_IS));
    let hint = format!("{} against {}, in {turns}. {}", one.name, two.name, setup.briefing);
    choice(ui, &setup.title, &setup.title, &hint)
}

fn choice(ui: &mut Ui, label: &str, title: &str, hint: &str) -> Response {
    let choice = ui.button(RichText::new(label).font(theme::bold(12.5)));
    announce(&choice, WidgetType::Button, &format!("Choose {title}"));
    choice.on_hover_text(hint).on_hover_cursor(CursorIcon::PointingHand)
}

/// The panel down the left of the title screen, and of a campaign's.
pub fn margin<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(BAR).inner_margin(Margin::symmetric(30, 14));
    let panel = Panel::left("title").exact_size(480.0).resizable(false).show_separator_line(false);
    panel.frame(frame).show(ui, contents).inner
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
