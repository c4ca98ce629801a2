//! What the lab is to play: the scenario, the players, how often, and which rule to vary.

use bevy_egui::egui::{Align, ComboBox, Layout, TextEdit, Ui, WidgetType, vec2};
use galloper_core::{
    chance::Seed,
    table::{PerSide, Side},
    umpire::{Setup, capitalised, require},
};
use galloper_opponent::{Computer, Player};
use galloper_play::{lab::Series, record::BattleConfig};
use galloper_scenario::{Handbook, Setting, plainly};
use serde_json::Value;

use super::run::Run;
use crate::{
    battle::thinking::choose_budget,
    pages::rule_options::RuleOptions,
    widgets::{
        self, announce, chip, one_line,
        theme::{self, CREAM, GOLD},
        words,
    },
};

/// Every outcome is kept, to be listed, so there is a most. `simulate` has none.
const GAMES: [u32; 4] = [100, 400, 1000, 10_000];

/// More columns than this do not fit.
const MOST_VERSIONS: usize = 5;

pub struct Plan {
    pub config: BattleConfig,
    scenarios: Vec<BattleConfig>,
    options: RuleOptions,
    players: PerSide<Computer>,
    games: u32,
    /// As typed.
    seed: String,
    varied: Option<Variable>,
}

/// A rule value that can be varied.
#[derive(Clone)]
struct Variable {
    key: String,
    label: String,
    /// As typed, or else as suggested.
    values: String,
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
            varied: None,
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
            jobs: Series::every_core(),
        };
        let settings: Vec<Option<Setting>> = match &self.varied {
            None => vec![None],
            Some(Variable { key, values, .. }) => {
                let settings = Setting::each_of(key, values)?;
                require((2..=MOST_VERSIONS).contains(&settings.len()), || {
                    format!(
                        "Give from 2 to {MOST_VERSIONS} values to try, with commas between them."
                    )
                })?;
                settings.into_iter().map(Some).collect()
            }
        };
        let names = names(&settings);
        let version = |(name, varied): (String, Option<Setting>)| {
            let settings: Vec<Setting> =
                self.config.settings.iter().cloned().chain(varied).collect();
            Ok((name, self.config.under(settings).map_err(|it| it.in_short())?))
        };
        let versions =
            names.into_iter().zip(settings).map(version).collect::<Result<_, String>>()?;
        Ok(Run::begin(series, self.varied.as_ref().map(|it| it.label.clone()), versions))
    }

    /// Returns another scenario, if the player has turned to one.
    pub fn show(&mut self, ui: &mut Ui) -> Option<BattleConfig> {
        let mut chosen = None;
        heading(ui, "Scenario");
        menu(ui, "Scenario to try", &self.config.setup.title, |ui| {
            for other in &self.scenarios {
                let is_chosen = other.source.name() == self.config.source.name();
                if ui.selectable_label(is_chosen, &other.setup.title).clicked() {
                    chosen = Some(other.clone());
                }
            }
        });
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
        let varied = self.varied.as_ref().map(|it| it.key.as_str());
        self.options.show(ui, &mut self.config.settings, varied);
    }

    fn vary(&mut self, ui: &mut Ui) {
        let label = self.varied.as_ref().map_or("None", |it| &it.label).to_owned();
        menu(ui, "Rule to be varied", &label, |ui| {
            if ui.selectable_label(self.varied.is_none(), "None").clicked() {
                self.varied = None;
            }
            // A table or a deck is too long to type here, and is for `compare`.
            for (key, usual) in
                self.options.usual.iter().filter(|(_, it)| !it.is_array() && !it.is_object())
            {
                let variable = Variable::new(self.options.handbook, key, usual);
                if ui.selectable_label(variable.label == label, &variable.label).clicked() {
                    self.varied = Some(variable);
                }
            }
        });
        let Some(Variable { key, values, .. }) = &mut self.varied else {
            widgets::note(ui, "Pick one to play the same dice under each of several values.");
            return;
        };
        field(ui, "Values to try", values, f32::INFINITY);
        let knob = self.options.handbook.knobs.iter().find(|it| it.key == key);
        let limits = knob.map(|it| {
            format!(" Each is a number from {} to {}.", it.limits.start(), it.limits.end())
        });
        widgets::note(ui, format!("They are set against the first.{}", limits.unwrap_or_default()));
    }
}

impl Variable {
    /// It is suggested that a number be halved and doubled.
    fn new(handbook: &Handbook, key: &str, usual: &Value) -> Self {
        let knob = handbook.knobs.iter().find(|it| it.key == key).map(|knob| {
            let (number, limits) = (usual.as_f64().unwrap_or_default(), &knob.limits);
            let others = [number / 2.0, (number * 2.0).max(1.0)];
            (
                knob.label,
                others
                    .map(|it| (it as u16).clamp(*limits.start(), *limits.end()).to_string())
                    .into(),
            )
        });
        let switch = handbook.switches.iter().find(|it| it.key == key);
        let switch = switch.map(|it| (it.label, vec![(*usual != true).to_string()]));
        let preset = handbook.presets.iter().find(|it| it.key == key);
        let preset =
            preset.map(|it| (it.label, it.versions().into_iter().map(|(name, _)| name).collect()));
        let in_words = capitalised(&key.replace('_', " "));
        let (label, mut others) = knob.or(switch).or(preset).unwrap_or((&in_words, Vec::new()));
        others.retain(|it| *it != plainly(usual));
        others.insert(0, plainly(usual));
        Self { key: key.to_owned(), label: label.to_owned(), values: others.join(", ") }
    }
}

/// What to call each value in a narrow column. A long one goes by its last word, if that tells it
/// from the rest.
fn names(settings: &[Option<Setting>]) -> Vec<String> {
    let in_full = |setting: &Setting| match setting.value {
        Value::Bool(is_on) => if is_on { "on" } else { "off" }.to_owned(),
        ref value => plainly(value),
    };
    let names =
        Vec::from_iter(settings.iter().map(|it| it.as_ref().map(in_full).unwrap_or_default()));
    let short = |name: &String| {
        let ending = name.rsplit_once('-').map(|(_, last)| last).filter(|_| name.len() > 8);
        let is_clear =
            |last: &&str| names.iter().all(|other| other == name || !other.ends_with(last));
        ending.filter(is_clear).unwrap_or(name).to_owned()
    };
    names.iter().map(short).collect()
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(2.0);
    words(ui, text, theme::serif(19.0), GOLD);
}

fn menu(ui: &mut Ui, name: &str, chosen: &str, choices: impl FnOnce(&mut Ui)) {
    let menu = ComboBox::from_id_salt(name).width(ui.available_width()).height(340.0).truncate();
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
