//! The player's house rules: laying a set over a battle's values, and keeping one.

use bevy_egui::egui::{Button, TextEdit, Ui, vec2};
use galloper_play::record::{Library, file_name};
use galloper_scenario::{Handbook, HouseRules, Setting, plainly};

use crate::widgets::{
    self, chip, name_field,
    theme::{self, ALARM},
    words,
};

pub struct HouseBook {
    library: Library,
    /// For every rule set.
    kept: Vec<HouseRules>,
    /// What is wrong with any other files in their folder.
    unsound: Vec<String>,
    /// The name for a new set, as typed.
    name: String,
    trouble: Option<String>,
}

impl HouseBook {
    pub fn new(library: Library) -> Self {
        let (kept, unsound) = (library.house_rules(), library.unsound_house_rules());
        Self { kept, unsound, library, name: String::new(), trouble: None }
    }

    /// A chip for each set. It is lit while all its changes are in force.
    pub fn offer(&self, ui: &mut Ui, handbook: &Handbook, settings: &mut Vec<Setting>) {
        for fault in &self.unsound {
            words(ui, format!("House rules cannot be offered: {fault}"), theme::sans(12.0), ALARM);
        }
        let mut sets = self.kept.iter().filter(|set| set.handbook == handbook).peekable();
        if sets.peek().is_none() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.set_row_height(26.0);
            widgets::caption(ui, "House rules");
            for set in sets {
                let changes = Setting::all_of(&set.values);
                let is_on = changes.iter().all(|change| settings.contains(change));
                let listed = Vec::from_iter(
                    changes.iter().map(|it| format!("{} = {}", it.key, plainly(&it.value))),
                );
                if chip(ui, &set.name, is_on).on_hover_text(listed.join("\n")).clicked() {
                    settings.retain(|it| !set.values.contains_key(&it.key));
                    settings.extend(changes.into_iter().filter(|_| !is_on));
                }
            }
        });
    }

    /// Offers to keep the changes, unless there are none or they have been kept.
    pub fn offer_to_keep(
        &mut self,
        ui: &mut Ui,
        handbook: &'static Handbook,
        settings: &[Setting],
    ) {
        let set = HouseRules {
            name: self.name.trim().to_owned(),
            handbook,
            values: Setting::by_key(settings),
        };
        if settings.is_empty()
            || self.kept.iter().any(|it| (it.handbook, &it.values) == (handbook, &set.values))
        {
            return;
        }
        widgets::note(ui, "Keep these changes as house rules, for any battle to use:");
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name).hint_text("Their name").char_limit(60);
            name_field(
                &ui.add(field.desired_width(150.0).margin(vec2(8.0, 5.0))),
                "Name of the house rules",
            );
            let verb = if self.library.has_one_like(&set) { "Replace" } else { "Keep" };
            if ui.add_enabled(!file_name(&set.name).is_empty(), Button::new(verb)).clicked() {
                self.trouble = self.keep(&set).err();
                self.kept = self.library.house_rules();
            }
        });
        if let Some(trouble) = &self.trouble {
            words(ui, trouble, theme::sans(12.5), ALARM);
        }
    }

    fn keep(&self, set: &HouseRules) -> Result<(), String> {
        set.check().map_err(|fault| format!("They have not been kept: {fault}"))?;
        self.library.keep(set).map(drop).map_err(|error| format!("They cannot be kept: {error}"))
    }
}
