//! The title screen, and the set-up of a battle.

mod own;
mod recent;

use std::{mem::discriminant, sync::Arc};

use bevy_egui::egui::{
    Align, CursorIcon, Key, Layout, Margin, Modifiers, Response, RichText, ScrollArea, Stroke, Ui,
    UiBuilder, WidgetType, vec2,
};

use self::{own::Own, recent::Recent};
use super::{rulebook::Rulebook, set_up::SetUp};
use crate::{
    chance::Seed,
    opponent::{Computer, Doctrine, Staff},
    record::{BattleConfig, Preferences, Storage},
    rules::{AnySetup, with_setup},
    scenario::{Campaign, Handbook, Source},
    screen::{
        app::{
            file_dialogs::FileDialogs,
            page_stack::{Navigate, Page},
            settings::{self, Tab},
            window::Closing,
        },
        table_view::{
            scene::{self, TableScene},
            viewport::Viewport,
        },
        widgets::{
            self, announce, chip, margin, name_field,
            theme::{self, CREAM, DIM, GOLD, PANEL},
            words,
        },
    },
    table::{PerSide, Point},
    umpire::{Battle, Describe, Rules, Setup, Viewer, count},
};

/// The title screen looks over a battle at this turn and phase, from this close.
const DIORAMA_MOMENT: (u16, usize) = (3, 3);
const DIORAMA_SCALE: f32 = 27.0;
/// The width of the sheets in its top right corner.
const SHEETS: f32 = 360.0;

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
        let diorama = with_setup!(&scenarios[0].setup, |setup| diorama(setup));
        let campaigns = Source::bundled_campaigns()
            .map(|it| it.campaign().expect("the bundled campaigns are sound"))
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
        let room = ui.available_rect_before_wrap().shrink(22.0);
        let corner = room.with_min_x(room.right() - SHEETS);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner));
        ui.spacing_mut().item_spacing.y = 8.0;
        let lesson = self.recent.is_empty().then(|| welcome(ui)).flatten();
        lesson
            .or(self.recent.show(ui, dialogs).map(Navigate::Continue))
            .or(self.own.show(ui, dialogs))
    }

    fn menu(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<Navigate> {
        let turn = ui.horizontal(|ui| {
            words(ui, "Galloper", theme::serif(46.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 8.0;
                let quit = widgets::button(ui, "Quit");
                if widgets::button(ui, "Settings").clicked() {
                    settings::open(ui.ctx(), Tab::Settings);
                }
                let open = widgets::button(ui, "Open…").on_hover_text(
                    "A saved battle or a scenario. A file can be dropped on the window too",
                );
                if open.clicked() || widgets::commanded(ui, Key::O, Modifiers::NONE) {
                    dialogs.ask_for_a_file();
                }
                let lab =
                    widgets::button(ui, "Lab").on_hover_text("Try a rule in a thousand battles");
                lab.clicked()
                    .then(|| Navigate::Lab(self.scenarios[0].clone()))
                    .or(quit.clicked().then_some(Navigate::Quit(Closing::Asked)))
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
            let [learns, reads] =
                with_setup!(&fixtures[0].setup, |setup| rule_set(ui, setup, |ui| {
                    for config in fixtures {
                        if with_setup!(&config.setup, |setup| scenario(ui, setup)).clicked() {
                            self.set_up = Some(SetUp::new(config.clone(), &self.storage));
                            ui.ctx().request_repaint();
                        }
                    }
                    for campaign in self.campaigns.iter().filter(|_| has_campaigns) {
                        if choice(ui, "Campaign", &campaign.title, &campaign.briefing).clicked() {
                            turn = Some(Navigate::Campaign(campaign.clone()));
                        }
                    }
                }));
            if learns {
                turn = Some(Navigate::lesson(Handbook::for_setup(&fixtures[0].setup)));
            } else if reads {
                self.rulebook = Some(Rulebook::for_battle(&fixtures[0].setup));
            }
        }
        turn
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
        let turn = margin(ui, |ui| match &mut self.set_up {
            None => ScrollArea::vertical().show(ui, |ui| self.menu(ui, dialogs)).inner,
            Some(set_up) => set_up.show(ui),
        });
        self.rulebook.take_if(|book| !book.show(ui));
        self.viewport = self.viewport.framed(ui.available_rect_before_wrap());
        self.set_up.iter().for_each(|set_up| set_up.mark_the_table(ui));
        turn.or(from_sheets)
    }

    fn scene(&self) -> &TableScene {
        self.set_up.as_ref().map_or(&self.diorama, |set_up| &set_up.scene)
    }

    fn names(&self) -> Vec<&str> {
        match &self.set_up {
            Some(set_up) => set_up.config.names(),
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
    sheet.inner.then(|| Navigate::lesson(&Handbook::all()[0]))
}

/// A rule set's card, with its battles to choose from. Says whether its lesson or its rulebook is
/// wanted.
fn rule_set<R: Describe>(
    ui: &mut Ui,
    _: &Arc<Setup<R>>,
    battles: impl FnOnce(&mut Ui),
) -> [bool; 2] {
    let card = widgets::slip().inner_margin(Margin::symmetric(14, 10)).fill(PANEL);
    let card = card.stroke(Stroke::new(1.0, GOLD.gamma_multiply(0.35))).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
        let wanted = ui.horizontal(|ui| {
            words(ui, R::TITLE, theme::serif(25.0), GOLD);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reads = chip(ui, "Rules", false);
                let learns =
                    chip(ui, "Learn", false).on_hover_text("A guided battle of five minutes");
                name_field(&reads, &format!("Rules of {}", R::TITLE));
                name_field(&learns, &format!("Learn {}", R::TITLE));
                [learns.clicked(), reads.clicked()]
            })
        });
        words(ui, R::IDEA, theme::sans(12.0), CREAM);
        words(ui, format!("After {}", R::SOURCE), theme::sans(10.5), DIM);
        ui.add_space(3.0);
        ui.horizontal_wrapped(battles);
        ui.add_space(2.0);
        wanted.inner.inner
    });
    card.inner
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

/// A battle a few turns old, seen from close above the middle of the table.
fn diorama<R: Doctrine + Describe>(setup: &Arc<Setup<R>>) -> TableScene {
    let (mut battle, mut staff) = (Battle::new(Arc::clone(setup), Seed(1)), Staff::new(Seed(1)));
    while battle.verdict().is_none() && (battle.clock().turn, battle.clock().phase) < DIORAMA_MOMENT
    {
        staff.take_step(&mut battle, PerSide([Computer::Colonel; 2]));
    }
    let mut scene = TableScene::bare(setup);
    scene.figures = scene::figures(&battle.view(Viewer::Both));
    scene.viewport =
        scene.viewport.focused(setup.ground.size() * Point::new(0.47, 0.53), DIORAMA_SCALE);
    scene
}
