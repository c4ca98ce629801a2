//! Setting a battle up: who plays each side, the seed, and the rule values.

use bevy_egui::egui::{Align, Frame, Layout, Panel, ScrollArea, TextEdit, Ui, WidgetType, vec2};
use galloper_core::{
    chance::Seed,
    table::{PerSide, Side},
    umpire::{Army, Setup, capitalised},
};
use galloper_opponent::{Computer, Player};
use galloper_picture::annotate::{self, Labels};
use galloper_play::{
    game::handbooks,
    record::{BattleConfig, Storage},
};
use galloper_scenario::{Faults, Handbook, Source};

use super::{
    editor::OpenedDraft, house_rules::HouseBook, rule_options::RuleOptions,
    rule_set_choice::RuleSetChoice,
};
use crate::{
    app::{page_stack::Navigate, settings::coats},
    battle::thinking::choose_budget,
    table_view::scene::TableScene,
    widgets::{
        self, announce, button, chip, one_line, primary,
        theme::{self, ALARM, CREAM, DIM, GOLD},
        words,
    },
};

pub struct SetUp {
    pub config: BattleConfig,
    /// The seed as typed.
    seed: String,
    /// Why the battle could not begin with these rule values.
    fault: Option<String>,
    rules: RuleSetChoice,
    options: RuleOptions,
    house: HouseBook,
    /// Whether the scenario has been made up, so that another could be.
    is_quick: bool,
    pub scene: TableScene,
}

impl SetUp {
    pub fn new(config: BattleConfig, storage: &Storage) -> Self {
        let scene = TableScene::before_play(&config);
        Self {
            seed: config.seed.0.to_string(),
            rules: RuleSetChoice::new(config.clone()),
            options: RuleOptions::of(&config),
            config,
            fault: None,
            house: HouseBook::new(storage.library()),
            is_quick: false,
            scene,
        }
    }

    pub fn quick(handbook: &'static Handbook, seed: Seed, storage: &Storage) -> Self {
        let source = Source::quick(handbook, seed);
        let config = BattleConfig::solo(source, seed).expect("a quick battle is sound");
        Self { is_quick: true, ..Self::new(config, storage) }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Navigate> {
        let foot =
            Panel::bottom("begin").frame(Frame::new()).resizable(false).show_separator_line(false);
        let choice = foot
            .show(ui, |ui| self.is_quick.then(|| self.another(ui)).flatten().or(self.buttons(ui)))
            .inner;
        ScrollArea::vertical().id_salt(self.config.seed.0).auto_shrink(false).show(ui, |ui| {
            self.form(ui, &self.config.setup.clone());
        });
        choice
    }

    /// Names the places on the table, and stars those that are to be fought for.
    pub fn mark_the_table(&self, ui: &Ui) {
        let painter = ui.painter_at(self.scene.viewport.frame());
        let mut labels = Labels::new(&painter, &self.scene);
        for objective in &self.config.setup.victory.objectives {
            annotate::ring(&painter, &self.scene, objective, objective.held_at_first);
            annotate::star(ui, &mut labels, objective, objective.held_at_first);
        }
        labels.places(&self.config.setup.victory.objectives);
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Navigate> {
        ui.add_space(8.0);
        let seed = self.seed.trim().parse().map(Seed).ok();
        let fault =
            seed.map_or(Some("A seed is a whole number, such as 1993."), |_| self.fault.as_deref());
        if let Some(fault) = fault {
            words(ui, fault, theme::sans(12.5), ALARM);
        }
        let row = ui.horizontal(|ui| {
            let begin = primary(ui, "Begin the battle", seed.is_some());
            let lab = button(ui, "Try it in the lab")
                .on_hover_text("Have the computer play it many times");
            let edit = button(ui, "Edit").on_hover_text("Change the table or the armies");
            (begin, lab.clicked(), edit.clicked(), button(ui, "Back").clicked())
        });
        let (begin, lab, edit, back) = row.inner;
        if edit {
            return self.opened_draft().map(Navigate::edit);
        }
        let Some(seed) = seed.filter(|_| begin || lab) else {
            return back.then_some(Navigate::Title);
        };
        let setup = self.config.source.set_up(handbooks(), &self.config.settings);
        self.fault = setup.as_ref().err().map(Faults::in_short);
        let config = BattleConfig { setup: setup.ok()?, seed, ..self.config.clone() };
        Some(if begin { Navigate::Battle(config) } else { Navigate::Lab(config) })
    }

    fn opened_draft(&self) -> Option<OpenedDraft> {
        let BattleConfig { source, settings, .. } = &self.config;
        Some(OpenedDraft::new(source.draft(handbooks()).ok()?, source).under(settings))
    }

    /// For a quick battle: another at random, or the one that the typed seed makes.
    fn another(&self, ui: &mut Ui) -> Option<Navigate> {
        let typed = self.seed.trim().parse().map(Seed).ok().filter(|&it| it != self.config.seed);
        let seed = ui.horizontal(|ui| {
            let fresh = ui.button("Another table").clicked().then(Seed::fresh);
            fresh
                .or(typed
                    .filter(|seed| ui.button(format!("The table of seed {}", seed.0)).clicked()))
        });
        Some(Navigate::Quick(self.options.handbook, seed.inner?))
    }

    fn form(&mut self, ui: &mut Ui, setup: &Setup) {
        words(ui, &setup.title, theme::serif(38.0), GOLD);
        words(ui, &setup.briefing, theme::sans(13.0), DIM);
        for side in Side::BOTH {
            ui.add_space(6.0);
            widgets::slip().fill(theme::PANEL).inner_margin(12).show(ui, |ui| {
                seat(ui, (&setup.armies, side), &mut self.config.players[side]);
                widgets::note(ui, &setup.armies[side].briefing);
            });
        }
        widgets::note(
            ui,
            "The Marshal is the strongest computer player. Two humans play hot-seat.",
        );
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.label("Seed");
            let field = ui.add(
                TextEdit::singleline(&mut self.seed).desired_width(110.0).margin(vec2(8.0, 5.0)),
            );
            announce(&field, WidgetType::TextEdit, "Seed to play");
            widgets::note(ui, "The same seed gives the same dice.");
        });
        if self.rules.show(ui, &mut self.config) {
            self.scene = TableScene::before_play(&self.config);
            self.options = RuleOptions::of(&self.config);
            self.fault = None;
            ui.ctx().request_repaint();
        }
        let before = self.config.settings.clone();
        self.house.offer(ui, self.options.handbook, &mut self.config.settings);
        self.options.show(ui, &mut self.config.settings, None);
        self.house.offer_to_keep(ui, self.options.handbook, &self.config.settings);
        self.fault.take_if(|_| self.config.settings != before);
    }
}

/// An army's name, and the choice of who plays it.
pub fn seat(ui: &mut Ui, (armies, side): (&PerSide<Army>, Side), seated: &mut Player) {
    let army = &armies[side];
    ui.horizontal(|ui| {
        widgets::swatch(ui, coats(ui.ctx(), armies)[side], 22.0);
        one_line(ui, &army.name, theme::serif(23.0), CREAM);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for player in Player::all().rev() {
                let hint = match player {
                    Player::Human => "You, or a friend at the same screen",
                    Player::Computer(Computer::Marshal(_)) => {
                        "The computer at its best: it tries plans out"
                    }
                    Player::Computer(Computer::Colonel | Computer::Partner(_)) => {
                        "The computer, playing by rules of thumb"
                    }
                    Player::Computer(Computer::Random) => "The computer, giving any legal order",
                };
                let name = capitalised(player.name());
                let seat = chip(ui, &name, seated.name() == player.name()).on_hover_text(hint);
                announce(&seat, WidgetType::Button, &format!("{}: {name}", army.name));
                if seat.clicked() {
                    *seated = player;
                }
            }
        });
    });
    if let Player::Computer(Computer::Marshal(budget)) = seated {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                choose_budget(ui, &army.name, budget);
                widgets::caption(ui, "His thinking");
            });
        });
    }
}
