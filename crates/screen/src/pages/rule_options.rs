//! Changing the rule values of a battle that is being set up, or of a scenario.

use bevy_egui::egui::{CollapsingHeader, DragValue, Ui, vec2};
use galloper_core::umpire::{Knob, Preset, capitalised};
use galloper_play::{
    game::{RuleSet, handbooks},
    record::BattleConfig,
};
use galloper_scenario::{Handbook, Named, Setting};
use serde_json::Value;

use super::rule_tables;
use crate::widgets::{
    self, chip, one_line,
    theme::{self, CREAM, FAINT, GOLD},
};

pub struct RuleOptions {
    pub handbook: &'static Handbook,
    /// The values that settings are laid over.
    pub usual: Named,
}

impl RuleOptions {
    /// Over the scenario's own values.
    pub fn of(config: &BattleConfig) -> Self {
        let plain = config.source.set_up(handbooks(), &[]).unwrap_or_else(|_| config.setup.clone());
        Self { handbook: RuleSet::handbook(plain.rules), usual: plain.values.by_key.clone() }
    }

    pub fn published(handbook: &'static Handbook) -> Self {
        Self { handbook, usual: handbook.published.clone() }
    }

    pub fn show(&self, ui: &mut Ui, settings: &mut Vec<Setting>, but_for: Option<&str>) {
        self.version(ui, settings, but_for);
        CollapsingHeader::new("Rule options")
            .show_unindented(ui, |ui| self.the_rest(ui, settings, but_for));
    }

    /// A rule set's first preset says which version of it is being played.
    pub fn version(&self, ui: &mut Ui, settings: &mut Vec<Setting>, but_for: Option<&str>) {
        let presets = self.handbook.presets.iter().take(1).filter(|it| Some(it.key) != but_for);
        for preset in presets {
            self.preset(ui, preset, settings);
        }
    }

    pub fn the_rest(&self, ui: &mut Ui, settings: &mut Vec<Setting>, but_for: Option<&str>) {
        let (is_offered, handbook) = (|key| Some(key) != but_for, self.handbook);
        let mut unset = self.usual.clone();
        for preset in handbook.presets.iter().filter(|it| is_offered(it.key)) {
            let mut versions = preset.versions().into_iter();
            let picked =
                versions.find(|(name, _)| set(settings, preset.key).is_some_and(|it| it == name));
            unset.extend(picked.into_iter().flat_map(|(_, sets)| sets));
        }
        for switch in handbook.switches.iter().filter(|it| is_offered(it.key)) {
            let unset = &unset[switch.key];
            let mut is_on = set(settings, switch.key).unwrap_or(unset) == true;
            if ui.checkbox(&mut is_on, switch.label).changed() {
                change(settings, switch.key, (*unset != is_on).then_some(is_on.into()));
            }
        }
        for table in handbook.tables {
            let (unset, given) = (&unset[table.key], set(settings, table.key));
            if let Some(value) = rule_tables::show(ui, table, given, unset) {
                change(settings, table.key, (value != *unset).then_some(value));
            }
        }
        for it in handbook.knobs.iter().filter(|it| is_offered(it.key)) {
            knob(ui, it, &unset[it.key], settings);
        }
        for it in handbook.presets.iter().skip(1).filter(|it| is_offered(it.key)) {
            self.preset(ui, it, settings);
        }
        if !settings.is_empty() && ui.button("Put them all back").clicked() {
            settings.clear();
        }
    }

    fn preset(&self, ui: &mut Ui, preset: &Preset, settings: &mut Vec<Setting>) {
        let (usual, versions) = (&self.usual[preset.key], preset.versions());
        let chosen = set(settings, preset.key).unwrap_or(usual).clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.set_row_height(26.0);
            widgets::caption(ui, preset.label);
            for ((name, sets), legend) in versions.iter().zip(preset.legends) {
                if chip(ui, &capitalised(name), chosen == *name).on_hover_text(*legend).clicked() {
                    settings.retain(|it| !sets.contains_key(&it.key));
                    change(settings, preset.key, (usual != name).then(|| name.as_str().into()));
                }
            }
        });
        let legend = versions.iter().zip(preset.legends).find(|((name, _), _)| chosen == *name);
        if let Some((_, legend)) = legend {
            widgets::note(ui, format!("{legend}."));
        }
    }
}

fn knob(ui: &mut Ui, knob: &Knob, unset: &Value, settings: &mut Vec<Setting>) {
    let mut number = set(settings, knob.key).unwrap_or(unset).as_f64().unwrap_or_default();
    ui.horizontal(|ui| {
        let dial =
            DragValue::new(&mut number).range(knob.limits.clone()).speed(0.1).suffix(knob.unit);
        let dial = ui.add_sized([58.0, 22.0], dial.max_decimals(0).clamp_existing_to_range(false));
        let limits = format!("From {} to {}", knob.limits.start(), knob.limits.end());
        widgets::name_field(&dial, knob.label);
        if dial.on_hover_text(limits).changed() {
            let whole = number.round() as u16;
            change(
                settings,
                knob.key,
                (unset.as_f64() != Some(whole.into())).then_some(whole.into()),
            );
        }
        let ink = if set(settings, knob.key).is_some() { GOLD } else { CREAM };
        one_line(ui, knob.label, theme::sans(13.0), ink);
        if ui.available_width() > 60.0 {
            one_line(ui, knob.authority.name(), theme::sans(11.0), FAINT);
        }
    });
}

/// What the player has set a value to, if he has.
fn set<'a>(settings: &'a [Setting], key: &str) -> Option<&'a Value> {
    settings.iter().rfind(|setting| setting.key == key).map(|setting| &setting.value)
}

fn change(settings: &mut Vec<Setting>, key: &str, to: Option<Value>) {
    settings.retain(|setting| setting.key != key);
    settings.extend(to.map(|value| Setting { key: key.to_owned(), value }));
}
