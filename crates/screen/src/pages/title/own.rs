//! The player's own battles: those on the disk, the editor, and quick battles.

use std::path::PathBuf;

use bevy_egui::egui::{Popup, ScrollArea, Ui, vec2};
use galloper_core::chance::Seed;
use galloper_host::disk;
use galloper_play::record::{Library, ListedScenario};
use galloper_scenario::{Handbook, Source};

use super::deleting;
use crate::{
    app::{file_dialogs::FileDialogs, opening, page_stack::Navigate},
    pages::editor::OpenedDraft,
    widgets::{self, fields, named_button},
};

#[derive(Default)]
pub struct Own {
    unsaved: Vec<ListedScenario>,
    scenarios: Vec<ListedScenario>,
    /// Galloper's own folder for scenarios. Those that the player keeps elsewhere are his to delete.
    folder: Option<PathBuf>,
    /// The index of the scenario that the player is being asked whether to delete.
    doomed: Option<usize>,
}

impl Own {
    pub fn in_library(library: &Library) -> Self {
        let (unsaved, scenarios) = (library.unsaved(), library.scenarios());
        let folder = scenarios.first().and_then(|_| library.scenarios_folder());
        Self { unsaved, scenarios, folder, doomed: None }
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.unsaved.iter().chain(&self.scenarios).map(|listed| &*listed.title)
    }

    pub fn show(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<Navigate> {
        self.ask_before_deleting(ui, dialogs);
        let sheet = widgets::sheet().inner_margin(16).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            widgets::heading(ui, "Your own battles");
            let mut next = ui.horizontal_wrapped(buttons).inner;
            ScrollArea::vertical().id_salt("own").show(ui, |ui| {
                for listed in &self.unsaved {
                    let note = "Not saved when the editor last stopped";
                    let name = format!("Recover {}", listed.title);
                    if widgets::entry(ui, [&listed.title, note], |ui| {
                        named_button(ui, "Recover", &name).clicked()
                    }) {
                        next =
                            edit(listed, dialogs).map(OpenedDraft::recovered).map(Navigate::edit);
                    }
                }
                for (index, listed) in self.scenarios.iter().enumerate() {
                    let note = listed.handbook.map_or("", |it| it.title);
                    let is_kept_here = listed.path.parent() == self.folder.as_deref();
                    let [deletes, edits, plays] = widgets::entry(ui, [&listed.title, note], |ui| {
                        let mut button = |verb| {
                            named_button(ui, verb, &format!("{verb} {}", listed.title)).clicked()
                        };
                        [is_kept_here && button("Delete"), button("Edit"), button("Play")]
                    });
                    if deletes {
                        self.doomed = Some(index);
                    } else if plays {
                        dialogs.open(listed.path.clone());
                        ui.ctx().request_repaint();
                    } else if edits {
                        next = edit(listed, dialogs).map(Navigate::edit);
                    }
                }
            });
            next
        });
        sheet.inner
    }

    fn ask_before_deleting(&mut self, ui: &Ui, dialogs: &mut FileDialogs) {
        const LOSS: &str = "It cannot be brought back. Battles that were begun from it stay.";
        let Some(index) = self.doomed else { return };
        let listed = &self.scenarios[index];
        let Some(deletes) = deleting::ask(ui, &listed.title, LOSS) else { return };
        self.doomed = None;
        if deletes && deleting::is_done(disk::remove(&listed.path), dialogs) {
            self.scenarios.remove(index);
        }
    }
}

fn buttons(ui: &mut Ui) -> Option<Navigate> {
    let blank = rule_sets(ui, "New scenario", "Open the editor on an empty table");
    let quick = rule_sets(ui, "Quick battle", "Have a table and two matched armies made up");
    let imports = widgets::button(ui, "Real armies")
        .on_hover_text("Make a battle from an order of battle in a spreadsheet");
    blank
        .map(OpenedDraft::blank)
        .map(Navigate::edit)
        .or(quick.map(|rules| Navigate::Quick(rules, Seed::fresh())))
        .or(imports.clicked().then_some(Navigate::Import(None)))
}

/// A button that opens a menu of the rule sets.
fn rule_sets(ui: &mut Ui, label: &str, hint: &str) -> Option<&'static Handbook> {
    let button = widgets::button(ui, label).on_hover_text(hint);
    Popup::menu(&button).show(|ui| fields::rule_sets(ui, label))?.inner
}

fn edit(listed: &ListedScenario, dialogs: &mut FileDialogs) -> Option<OpenedDraft> {
    let source = Source::read(&listed.path).map_err(|it| it.to_string());
    let opened = source.and_then(|source| opening::opened_draft(&source));
    opened.map_err(|cause| dialogs.complain("It cannot be opened", cause)).ok()
}
