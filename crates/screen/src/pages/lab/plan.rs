//! What the lab is to play: the scenario, the players, how often, and which rule to vary.

use bevy_egui::egui::{Align, ComboBox, Layout, TextEdit, Ui, WidgetType, vec2};
use galloper_core::{
    chance::Seed,
    table::{PerSide, Side},
    umpire::{Setup, capitalised},
};
use galloper_host::work;
use galloper_opponent::{Computer, Player};
use galloper_play::{lab::Series, record::BattleConfig};

use super::{
    run::Run,
    variable::{Rivals, Variable},
};
use crate::{
    battle::thinking::choose_budget,
    pages::{rule_options::RuleOptions, rule_set_choice::RuleSetChoice},
    widgets::{
        self, announce, chip, one_line,
        theme::{self, CREAM, GOLD},
        words,
    },
};

/// Every outcome is kept, to be listed, so there is a most. `simulate` has none.
const GAMES: [u32; 4] = [100, 400, 1000, 10_000];

const RULE_SET: &str = "The rule set";

pub struct Plan {
    pub config: BattleConfig,
    scenarios: Vec<BattleConfig>,
    rules: RuleSetChoice,
    options: RuleOptions,
    players: PerSide<Computer>,
    games: u32,
    /// As typed.
    seed: String,
    varied: Varied,
}

enum Varied {
    Nothing,
    Value(Variable),
    Rules(Rivals),
}

/// What the player has just turned to.
pub enum Turned {
    Scenario(BattleConfig),
    RuleSet,
}

impl Varied {
    fn label(&self) -> Option<&str> {
        match self {
            Self::Nothing => None,
            Self::Value(variable) => Some(&variable.label),
            Self::Rules(_) => Some(RULE_SET),
        }
    }
}

impl Plan {
    pub fn new(config: BattleConfig) -> Self {
        let computer =
            |player| if let Player::Computer(it) = player { it } else { Computer::Colonel };
        Self {
            scenarios: BattleConfig::bundled().collect(),
            options: RuleOptions::of(&config),
            players: PerSide(config.players.0.map(computer)),
            games: GAMES[1],
            seed: "1".to_owned(),
            varied: Varied::Nothing,
            rules: RuleSetChoice::new(config.clone()),
            config,
        }
    }

    pub fn with_series_of(self, other: &Self) -> Self {
        Self { players: other.players, games: other.games, seed: other.seed.clone(), ..self }
    }

    pub fn begin(&self) -> Result<Run, String> {
        let seed =
            self.seed.trim().parse().map_err(|_| "A seed is a whole number, such as 1993.")?;
        let series = Series {
            players: self.players,
            games: self.games,
            seed: Seed(seed),
            jobs: work::cores(),
        };
        let usual = self.config.under(self.config.settings.clone()).map_err(|it| it.in_short());
        let versions = match &self.varied {
            Varied::Nothing => vec![(String::new(), usual?)],
            Varied::Value(variable) => variable.versions(&self.config)?,
            Varied::Rules(rivals) => rivals.versions(&usual?)?,
        };
        Ok(Run::begin(series, self.varied.label().map(str::to_owned), versions))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Turned> {
        let mut chosen = None;
        heading(ui, "Scenario");
        menu(ui, "Scenario to try", &self.config.setup.title, |ui| {
            for other in &self.scenarios {
                let is_chosen = other.source.name() == self.config.source.name();
                if ui.selectable_label(is_chosen, &other.setup.title).clicked() {
                    chosen = Some(Turned::Scenario(other.clone()));
                }
            }
        });
        if self.rules.show(ui, &mut self.config) {
            (self.options, self.varied) = (RuleOptions::of(&self.config), Varied::Nothing);
            chosen = Some(Turned::RuleSet);
        }
        self.form(ui, &self.config.setup.clone());
        chosen
    }

    fn form(&mut self, ui: &mut Ui, setup: &Setup) {
        for side in Side::BOTH {
            let army = &setup.armies[side].name;
            widgets::caption(ui, army);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for computer in Computer::ALL {
                    let name = capitalised(computer.name());
                    let seat = chip(ui, &name, self.players[side].name() == computer.name());
                    announce(&seat, WidgetType::Button, &format!("{army}: {name}"));
                    if seat.clicked() {
                        self.players[side] = computer;
                    }
                }
            });
            if let Computer::Marshal(budget) = &mut self.players[side] {
                row(ui, "", |ui| choose_budget(ui, army, budget));
            }
        }
        heading(ui, "Battles");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for games in GAMES {
                if chip(ui, &games.to_string(), self.games == games).clicked() {
                    self.games = games;
                }
            }
        });
        row(ui, "From seed", |ui| field(ui, "Seed of the series", &mut self.seed, 110.0));
        heading(ui, "Rule to vary");
        self.vary(ui);
        heading(ui, "The other rules");
        let varied = if let Varied::Value(it) = &self.varied { Some(&*it.key) } else { None };
        self.options.show(ui, &mut self.config.settings, varied);
    }

    fn vary(&mut self, ui: &mut Ui) {
        let label = self.varied.label().unwrap_or("None").to_owned();
        menu(ui, "Rule to be varied", &label, |ui| {
            // A table or a deck is too long to type here, and is for `compare`.
            let values =
                self.options.usual.iter().filter(|(_, it)| !it.is_array() && !it.is_object());
            let values = values
                .map(|(key, it)| Varied::Value(Variable::new(self.options.handbook, key, it)));
            for varied in
                [Varied::Nothing, Varied::Rules(Rivals::default())].into_iter().chain(values)
            {
                let own = varied.label().unwrap_or("None");
                if ui.selectable_label(own == label, own).clicked() {
                    self.varied = varied;
                }
            }
        });
        let Variable { key, values, .. } = match &mut self.varied {
            Varied::Value(variable) => variable,
            Varied::Rules(rivals) => return rivals.show(ui, &self.config, &self.rules),
            Varied::Nothing => {
                widgets::note(ui, "Pick one to play the same dice under each of several values.");
                return;
            }
        };
        field(ui, "Values to try", values, f32::INFINITY);
        let knob = self.options.handbook.knobs.iter().find(|it| it.key == key);
        let limits = knob.map(|it| {
            format!(" Each is a number from {} to {}.", it.limits.start(), it.limits.end())
        });
        widgets::note(ui, format!("They are set against the first.{}", limits.unwrap_or_default()));
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(2.0);
    words(ui, text, theme::serif(19.0), GOLD);
}

fn menu(ui: &mut Ui, name: &str, chosen: &str, choices: impl FnOnce(&mut Ui)) {
    let menu = ComboBox::from_id_salt(name).width(ui.available_width()).height(480.0).truncate();
    announce(&menu.selected_text(chosen).show_ui(ui, choices).response, WidgetType::ComboBox, name);
}

/// A label on the left, and controls from the right.
fn row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                one_line(ui, label, theme::sans(13.0), CREAM)
            });
        },
    );
}

fn field(ui: &mut Ui, name: &str, text: &mut String, width: f32) {
    let field = ui.add(TextEdit::singleline(text).desired_width(width).margin(vec2(8.0, 5.0)));
    announce(&field, WidgetType::TextEdit, name);
}
