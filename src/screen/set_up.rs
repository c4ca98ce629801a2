//! Setting a battle up: who plays each side, the seed, and the rule values.

use bevy_egui::egui::{
    Align, CollapsingHeader, DragValue, Frame, Layout, Panel, ScrollArea, Sense, TextEdit, Ui,
    WidgetType, vec2,
};
use serde_json::{Map, Value};

use super::{
    tableau::Tableau,
    theme::{self, ALARM, CREAM, DIM, FAINT, GOLD},
    widgets::{self, announce, button, chip, one_line, primary, words},
};
use crate::{
    chance::Seed,
    opponent::{Computer, Player},
    record::Fixture,
    rules::with_setup,
    scenario::Setting,
    table::Side,
    umpire::{Army, Preset, RuleValues, Rules, Setup, capitalised},
};

pub struct SetUp {
    fixture: Fixture,
    /// The seed as typed.
    seed: String,
    /// Why the battle could not begin with these rule values.
    fault: Option<String>,
    /// The scenario's own rule values.
    usual: Map<String, Value>,
    pub tableau: Tableau,
}

pub enum Choice {
    Begin(Fixture),
    Back,
}

impl SetUp {
    pub fn new(fixture: Fixture) -> Self {
        let tableau = with_setup!(&fixture.setup, |setup| Tableau::before_play(setup));
        let plain = fixture.source.set_up(&[]).unwrap_or_else(|_| fixture.setup.clone());
        let usual = with_setup!(plain, |setup| setup.values.by_key());
        Self { seed: fixture.seed.0.to_string(), usual, fixture, fault: None, tableau }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        let foot =
            Panel::bottom("begin").frame(Frame::new()).resizable(false).show_separator_line(false);
        let choice = foot.show(ui, |ui| self.buttons(ui)).inner;
        ScrollArea::vertical().id_salt(self.fixture.seed.0).auto_shrink(false).show(ui, |ui| {
            with_setup!(self.fixture.setup.clone(), |setup| self.form(ui, &setup));
        });
        choice
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.add_space(8.0);
        let seed = self.seed.trim().parse().map(Seed).ok();
        let fault =
            seed.map_or(Some("A seed is a whole number, such as 1993."), |_| self.fault.as_deref());
        if let Some(fault) = fault {
            words(ui, fault, theme::sans(12.5), ALARM);
        }
        let (begin, back) = ui
            .horizontal(|ui| {
                (primary(ui, "Begin the battle", seed.is_some()), button(ui, "Back").clicked())
            })
            .inner;
        let Some(seed) = seed.filter(|_| begin) else { return back.then_some(Choice::Back) };
        let setup = self.fixture.source.set_up(&self.fixture.settings);
        self.fault = setup.as_ref().err().map(|faults| faults.to_string().replace("error: ", ""));
        Some(Choice::Begin(Fixture { setup: setup.ok()?, seed, ..self.fixture.clone() }))
    }

    fn form<R: Rules>(&mut self, ui: &mut Ui, setup: &Setup<R>) {
        words(ui, &setup.title, theme::serif(38.0), GOLD);
        words(ui, &setup.briefing, theme::sans(13.0), DIM);
        for side in Side::BOTH {
            ui.add_space(6.0);
            widgets::slip().fill(theme::PANEL).inner_margin(12).show(ui, |ui| {
                seat(ui, &setup.armies[side], &mut self.fixture.players[side]);
                widgets::note(ui, &setup.armies[side].briefing);
            });
        }
        widgets::note(ui, "Colonel and Random are the computer. Two humans play hot-seat.");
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
        self.presets::<R>(ui);
        CollapsingHeader::new("Rule options").show_unindented(ui, |ui| self.options::<R>(ui));
    }

    /// The version of the rules that the player has picked for a preset, if he has.
    fn picked(&self, preset: &Preset) -> Option<&Value> {
        let settings = &self.fixture.settings;
        settings.iter().rfind(|setting| setting.key == preset.key).map(|setting| &setting.value)
    }

    fn presets<R: Rules>(&mut self, ui: &mut Ui) {
        for preset in R::Values::PRESETS {
            let usual = self.usual[preset.key].clone();
            let (chosen, versions) =
                (self.picked(preset).unwrap_or(&usual).clone(), preset.versions());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                ui.set_row_height(26.0);
                widgets::caption(ui, preset.label);
                for ((name, sets), legend) in versions.iter().zip(preset.legends) {
                    let version = chip(ui, &capitalised(name), chosen == *name);
                    if version.on_hover_text(*legend).clicked() {
                        let settings = &mut self.fixture.settings;
                        settings.retain(|it| it.key != preset.key && !sets.contains_key(&it.key));
                        let setting =
                            Setting { key: preset.key.to_owned(), value: name.as_str().into() };
                        settings.extend((usual != setting.value).then_some(setting));
                    }
                }
            });
            let legend = versions.iter().zip(preset.legends).find(|((name, _), _)| chosen == *name);
            legend.into_iter().for_each(|(_, legend)| _ = widgets::note(ui, format!("{legend}.")));
        }
    }

    fn options<R: Rules>(&mut self, ui: &mut Ui) {
        let mut values = self.usual.clone();
        for preset in R::Values::PRESETS {
            let mut versions = preset.versions().into_iter();
            let version =
                versions.find(|(name, _)| self.picked(preset).is_some_and(|it| it == name));
            values.extend(version.into_iter().flat_map(|(_, sets)| sets));
        }
        let settings = &mut self.fixture.settings;
        for switch in R::Values::SWITCHES {
            let set = settings
                .iter()
                .rfind(|setting| setting.key == switch.key)
                .map(|setting| &setting.value);
            let mut is_on = set.or(values.get(switch.key)) == Some(&Value::Bool(true));
            if ui.checkbox(&mut is_on, switch.label).changed() {
                settings.retain(|setting| setting.key != switch.key);
                let setting = Setting { key: switch.key.to_owned(), value: is_on.into() };
                settings.extend((values[switch.key] != setting.value).then_some(setting));
            }
        }
        for knob in R::Values::KNOBS {
            let set = settings
                .iter()
                .rfind(|setting| setting.key == knob.key)
                .map(|setting| &setting.value);
            let mut number =
                set.or(values.get(knob.key)).and_then(Value::as_f64).unwrap_or_default();
            ui.horizontal(|ui| {
                let dial = DragValue::new(&mut number)
                    .range(knob.limits.clone())
                    .speed(0.1)
                    .suffix(knob.unit);
                let dial =
                    ui.add_sized([58.0, 22.0], dial.max_decimals(0).clamp_existing_to_range(false));
                let dial = dial.on_hover_text(format!(
                    "From {} to {}",
                    knob.limits.start(),
                    knob.limits.end()
                ));
                if dial.changed() {
                    settings.retain(|setting| setting.key != knob.key);
                    let setting =
                        Setting { key: knob.key.to_owned(), value: (number.round() as u16).into() };
                    settings.extend(
                        (values[knob.key].as_f64() != setting.value.as_f64()).then_some(setting),
                    );
                }
                let changed = settings.iter().any(|setting| setting.key == knob.key);
                one_line(ui, knob.label, theme::sans(13.0), if changed { GOLD } else { CREAM });
                one_line(ui, knob.authority.name(), theme::sans(11.0), FAINT);
            });
        }
        if !settings.is_empty() && ui.button("Put them all back").clicked() {
            settings.clear();
            self.fault = None;
        }
    }
}

/// An army's name, and the choice of who plays it.
pub fn seat(ui: &mut Ui, army: &Army, seated: &mut Player) {
    ui.horizontal(|ui| {
        let (swatch, _) = ui.allocate_exact_size(vec2(6.0, 22.0), Sense::hover());
        ui.painter().rect_filled(swatch, 2, theme::coat(army));
        one_line(ui, &army.name, theme::serif(23.0), CREAM);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for player in Player::ALL.into_iter().rev() {
                let (name, hint) = match player {
                    Player::Human => ("Human", "You, or a friend at the same screen"),
                    Player::Computer(Computer::Colonel) => {
                        ("Colonel", "The computer, playing to win")
                    }
                    Player::Computer(Computer::Random) => {
                        ("Random", "The computer, giving any legal order")
                    }
                };
                let seat = chip(ui, name, *seated == player).on_hover_text(hint);
                announce(&seat, WidgetType::Button, &format!("{}: {name}", army.name));
                if seat.clicked() {
                    *seated = player;
                }
            }
        });
    });
}
