//! The title screen, and the set-up of a battle.

mod deleting;
mod own;
mod recent;

use bevy_egui::egui::{
    Align, CursorIcon, Key, Layout, Margin, Modifiers, Response, RichText, ScrollArea, Stroke, Ui,
    UiBuilder, WidgetType, vec2,
};
use galloper_core::{
    chance::Seed,
    table::{PerSide, Point},
    umpire::{RuleInfo, Setup, Viewer, count},
};
use galloper_opponent::Computer;
use galloper_play::{
    game::{RuleSet, handbooks},
    record::{BattleConfig, Campaign, Preferences, Storage, read_campaign},
};
use galloper_scenario::Source;

use self::{own::Own, recent::Recent};
use super::{rulebook::Rulebook, set_up::SetUp};
use crate::{
    app::{
        file_dialogs::{FileDialogs, OpenDialog},
        page_stack::{Navigate, Page},
        platform::CAN_QUIT,
        settings::{self, Tab},
        window::Closing,
    },
    table_view::{figures::figures, scene::TableScene, viewport::Viewport},
    widgets::{
        self, MARGIN, announce, chip, margin, name_field,
        theme::{self, CREAM, DIM, GOLD, PANEL},
        words,
    },
};

/// The title screen looks over a battle at this turn and phase, from this close.
const DIORAMA_MOMENT: (u16, usize) = (3, 3);
const DIORAMA_SCALE: f32 = 28.0;
/// The width of the sheets in its top right corner.
const SHEETS: f32 = 360.0;
const AROUND_SHEETS: f32 = 22.0;
/// At this width each rule set's battles stand in one row, so all five fit the smallest window.
const MENU: f32 = 620.0;

pub struct Title {
    scenarios: Vec<BattleConfig>,
    campaigns: Vec<Campaign>,
    recent: Recent,
    own: Own,
    storage: Storage,
    set_up: Option<SetUp>,
    rulebook: Option<Rulebook>,
    diorama: TableScene,
    /// The frame that the table will show through next.
    viewport: Viewport,
}

impl Title {
    /// The title screen, or the set-up of a battle that has been chosen already.
    pub fn new(set_up: Option<SetUp>, storage: &Storage) -> Self {
        let scenarios: Vec<BattleConfig> = BattleConfig::bundled().collect();
        let diorama = diorama(&scenarios[0]);
        let campaigns = Source::bundled_campaigns()
            .map(|it| read_campaign(&it).expect("the bundled campaigns are sound"))
            .collect();
        let recent = Recent::on(storage);
        Self {
            scenarios,
            campaigns,
            recent,
            // Listing them reads every file, and a set-up screen never shows them.
            own: if set_up.is_some() {
                Own::default()
            } else {
                Own::in_library(&storage.library())
            },
            storage: storage.clone(),
            set_up,
            rulebook: None,
            viewport: diorama.viewport,
            diorama,
        }
    }

    fn sheets(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<Navigate> {
        let room = ui.available_rect_before_wrap().shrink(AROUND_SHEETS);
        let corner = room.with_min_x(room.right() - SHEETS);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner));
        ui.spacing_mut().item_spacing.y = 8.0;
        let lesson = self.recent.is_empty().then(|| welcome(ui)).flatten();
        lesson
            .or(self.recent.show(ui, dialogs).map(Navigate::Continue))
            .or(self.own.show(ui, dialogs))
    }

    fn menu(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<Navigate> {
        let next = ui.horizontal(|ui| {
            words(ui, "Galloper", theme::serif(46.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 8.0;
                let quits = CAN_QUIT && widgets::button(ui, "Quit").clicked();
                if widgets::button(ui, "Settings").clicked() {
                    settings::open(ui.ctx(), Tab::Settings);
                }
                let open = widgets::button(ui, "Open…").on_hover_text(
                    "A saved battle or a scenario. A file can be dropped on the window too",
                );
                if open.clicked() || widgets::commanded(ui, Key::O, Modifiers::NONE) {
                    dialogs.ask_for(OpenDialog::ANY);
                }
                let lab =
                    widgets::button(ui, "Lab").on_hover_text("Try a rule in a thousand battles");
                lab.clicked()
                    .then(|| Navigate::Lab(self.scenarios[0].clone()))
                    .or(quits.then_some(Navigate::Quit(Closing::Asked)))
            })
            .inner
        });
        let motto = "A wargames table, with the computer as umpire. Choose a battle.";
        words(ui, motto, theme::serif(17.0), CREAM);
        ui.add_space(2.0);
        let mut next = next.inner;
        for battles in self.scenarios.chunk_by(|a, b| a.setup.rules == b.setup.rules) {
            let rules = battles[0].setup.rules;
            let [learns, rides, reads] = rule_set(ui, rules, |ui| {
                for config in battles {
                    if scenario(ui, &config.setup).clicked() {
                        self.set_up = Some(SetUp::new(config.clone(), &self.storage));
                        ui.ctx().request_repaint();
                    }
                }
                for campaign in self.campaigns.iter().filter(|it| it.battles[0].1.rules == rules) {
                    if choice(ui, "Campaign", &campaign.title, &campaign.briefing).clicked() {
                        next = Some(Navigate::Campaign(campaign.clone()));
                    }
                }
            });
            if learns {
                next = Some(Navigate::lesson(RuleSet::handbook(rules)));
            } else if rides {
                next = Navigate::saddle_lesson(RuleSet::handbook(rules));
            } else if reads {
                self.rulebook = Some(Rulebook::new(&battles[0].setup));
            }
        }
        next
    }
}

impl Page for Title {
    fn advance(&mut self, _: f32, preferences: &Preferences) {
        self.diorama.reframe(self.viewport.frame(), preferences);
        if let Some(set_up) = &mut self.set_up {
            set_up.scene.reframe(self.viewport.frame(), preferences);
        }
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        _: &mut Preferences,
        dialogs: &mut FileDialogs,
    ) -> Option<Navigate> {
        // The sheets come first, so that Tab starts from Continue or the first lesson.
        let from_sheets = self.set_up.is_none().then(|| self.sheets(ui, dialogs)).flatten();
        let room = ui.available_width() - SHEETS - 2.0 * AROUND_SHEETS;
        let width = if self.set_up.is_none() { room.clamp(MARGIN, MENU) } else { MARGIN };
        let next = margin(ui, width, |ui| match &mut self.set_up {
            None => ScrollArea::vertical().show(ui, |ui| self.menu(ui, dialogs)).inner,
            Some(set_up) => set_up.show(ui),
        });
        self.rulebook.take_if(|book| !book.show(ui));
        self.viewport = self.viewport.framed(ui.available_rect_before_wrap());
        if let Some(set_up) = &self.set_up {
            set_up.mark_the_table(ui);
        }
        next.or(from_sheets)
    }

    fn scene(&self) -> &TableScene {
        self.set_up.as_ref().map_or(&self.diorama, |set_up| &set_up.scene)
    }

    fn names(&self) -> Vec<&str> {
        match &self.set_up {
            Some(set_up) => set_up.config.setup.names().collect(),
            None => self.recent.titles().chain(self.own.titles()).collect(),
        }
    }

    fn is_busy(&self) -> bool {
        self.scene().viewport.frame() != self.viewport.frame()
    }
}

/// For a player who has fought no battle yet.
fn welcome(ui: &mut Ui) -> Option<Navigate> {
    let sheet = widgets::sheet().inner_margin(16).show(ui, |ui| {
        ui.set_width(ui.available_width());
        words(ui, "New to the table?", theme::serif(26.0), GOLD);
        let offer =
            "Each rule set has a five-minute battle, with a guide to show you where to click.";
        words(ui, offer, theme::sans(13.0), CREAM);
        ui.horizontal(|ui| widgets::gold(ui, "Begin with the first", true, Key::Enter)).inner
    });
    sheet.inner.then(|| Navigate::lesson(&handbooks()[0]))
}

/// A rule set's card, with its battles to choose from. Says whether its lesson, its lesson from the
/// saddle or its rulebook is wanted.
fn rule_set(ui: &mut Ui, rules: &RuleInfo, battles: impl FnOnce(&mut Ui)) -> [bool; 3] {
    let card = widgets::slip().inner_margin(Margin::symmetric(14, 10)).fill(PANEL);
    let card = card.stroke(Stroke::new(1.0, GOLD.gamma_multiply(0.35))).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
        let wanted = ui.horizontal(|ui| {
            words(ui, rules.title, theme::serif(25.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reads = chip(ui, "Rules", false);
                let learns =
                    chip(ui, "Learn", false).on_hover_text("A guided battle of five minutes");
                name_field(&reads, &format!("Rules of {}", rules.title));
                name_field(&learns, &format!("Learn {}", rules.title));
                let rides = rules.saddle_lesson.is_some_and(|_| {
                    let hint = "A guided battle in which you see only what your general sees";
                    let rides = chip(ui, "Saddle", false).on_hover_text(hint);
                    name_field(&rides, &format!("From the saddle, under {}", rules.title));
                    rides.clicked()
                });
                [learns.clicked(), rides, reads.clicked()]
            })
        });
        words(ui, rules.idea, theme::sans(12.0), CREAM);
        words(ui, format!("After {}", rules.source), theme::sans(10.5), DIM);
        ui.add_space(3.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.horizontal_wrapped(battles);
        ui.add_space(2.0);
        wanted.inner.inner
    });
    card.inner
}

fn scenario(ui: &mut Ui, setup: &Setup) -> Response {
    let ([one, two], turns) =
        (&setup.armies.0, count(setup.victory.turn_limit, setup.rules.turn_is));
    let hint = format!("{} against {}, in {turns}. {}", one.name, two.name, setup.briefing);
    choice(ui, &setup.title, &setup.title, &hint)
}

fn choice(ui: &mut Ui, label: &str, title: &str, hint: &str) -> Response {
    let choice = ui.button(RichText::new(label).font(theme::bold(12.5)));
    announce(&choice, WidgetType::Button, &format!("Choose {title}"));
    choice.on_hover_text(hint).on_hover_cursor(CursorIcon::PointingHand)
}

/// A battle a few turns old, seen from close above the middle of the table.
fn diorama(config: &BattleConfig) -> TableScene {
    let mut game = BattleConfig { seed: Seed(1), ..config.clone() }.begin();
    while game.verdict().is_none() && (game.clock().turn, game.clock().phase) < DIORAMA_MOMENT {
        game.take_step(PerSide([Computer::Colonel; 2]));
    }
    let setup = &config.setup;
    let mut scene = TableScene::bare(setup);
    scene.figures = figures(&game.view(Viewer::Both));
    scene.viewport =
        scene.viewport.focused(setup.ground.size() * Point::new(0.47, 0.53), DIORAMA_SCALE);
    scene
}
