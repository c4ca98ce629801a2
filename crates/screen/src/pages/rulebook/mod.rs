//! The rulebook: a rule set's page of the manual, with the values that are in force.

mod page;
mod text;
mod values;

use bevy_egui::egui::{
    Align, Button, Context, CursorIcon, Id, Layout, Modal, RichText, ScrollArea, Ui, vec2,
};
use galloper_core::umpire::{ReferenceTable, Setup};
use galloper_play::game::RuleSet;

pub use self::{page::prose, text::runs};
use self::{text::Section, values::InForce};
use crate::widgets::{
    self,
    theme::{self, CREAM, FAINT, GOLD},
    words,
};

const QUICK_REFERENCE: &str = "Quick reference";

/// The book, while it is open.
#[derive(Clone, Debug)]
pub struct Rulebook {
    source: &'static str,
    sections: Vec<Section>,
    values: Vec<InForce>,
    reference_tables: Vec<ReferenceTable>,
    /// The index of a section. The quick reference comes after the last.
    open_at: usize,
}

/// A rule that the player has asked to see.
#[derive(Clone, Copy, Default)]
struct Wanted(&'static str);

impl Rulebook {
    pub fn new(setup: &Setup) -> Self {
        Self {
            source: setup.rules.source,
            sections: text::sections(setup.rules.rulebook),
            values: values::in_force(RuleSet::handbook(setup.rules), &setup.values.by_key),
            reference_tables: setup.values.reference.clone(),
            open_at: 0,
        }
    }

    /// Open at the section that covers a rule.
    pub fn at(self, rule: &str) -> Self {
        Self { open_at: self.covering(rule).unwrap_or(0), ..self }
    }

    /// Open at the turn sequence, which follows the credits.
    pub fn at_the_turn(self) -> Self {
        Self { open_at: 1, ..self }
    }

    pub fn covering(&self, rule: &str) -> Option<usize> {
        self.sections.iter().position(|section| section.rules.iter().any(|it| it == rule))
    }

    fn values_under(&self, section: &Section) -> Vec<&InForce> {
        let of_key = |key: &String| self.values.iter().find(|value| value.key == *key);
        section.values.iter().filter_map(of_key).collect()
    }

    /// Says whether it is still open.
    pub fn show(&mut self, ui: &Ui) -> bool {
        let size = (ui.ctx().viewport_rect().size() - vec2(160.0, 110.0)).min(vec2(940.0, 680.0));
        let dialog = Modal::new("rulebook".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
            ui.set_min_size(size);
            ui.set_max_size(size);
            let spread = ui.horizontal_top(|ui| {
                let is_closed = widgets::column(ui, 214.0, |ui| self.contents(ui));
                ui.add_space(12.0);
                let page = ScrollArea::vertical().id_salt(self.open_at).auto_shrink(false);
                ui.vertical(|ui| page.show(ui, |ui| self.page(ui)));
                is_closed
            });
            spread.inner
        });
        !dialog.should_close() && !dialog.inner
    }

    /// Says whether the book has been closed.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        let is_changed = |section| self.values_under(section).iter().any(|it| it.usual.is_some());
        let entries = self.sections.iter().map(|it| (it.heading.as_str(), is_changed(it)));
        let entries = Vec::from_iter(entries.chain([(QUICK_REFERENCE, false)]));
        let list = ScrollArea::vertical().max_height(ui.available_height() - 44.0);
        list.id_salt("contents").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for (index, (heading, is_changed)) in entries.into_iter().enumerate() {
                    let mut entry = Button::selectable(index == self.open_at, heading);
                    if is_changed {
                        entry = entry.right_text(RichText::new("changed").small().color(GOLD));
                    }
                    if ui.add(entry).clicked() {
                        self.open_at = index;
                    }
                }
            });
        });
        widgets::button(ui, "Close").clicked()
    }

    fn page(&self, ui: &mut Ui) {
        page::scroll_by_keys(ui);
        let section = self.sections.get(self.open_at);
        words(ui, section.map_or(QUICK_REFERENCE, |it| &it.heading), theme::serif(30.0), GOLD);
        match section {
            Some(section) => page::section(ui, section, &self.values_under(section)),
            None => {
                words(ui, "With the values that are in force.", theme::sans(13.5), CREAM);
                for reference_table in &self.reference_tables {
                    page::reference_table(ui, reference_table);
                }
            }
        }
        ui.add_space(10.0);
        words(ui, format!("After {}.", self.source), theme::sans(11.5), FAINT);
    }
}

/// Opens the battle's rulebook at a rule.
pub fn look_up(context: &Context, rule: &'static str) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Wanted(rule)));
}

/// Any rule that has been looked up since this was last asked.
pub fn wanted(context: &Context) -> Option<&'static str> {
    context.data_mut(|data| data.remove_temp(Id::NULL)).map(|Wanted(rule)| rule)
}

/// A link to a rule.
pub fn link(ui: &mut Ui, rule: &'static str) {
    let label = RichText::new("See the rule").font(theme::sans(12.0)).color(GOLD).underline();
    let link = ui.add(Button::new(label).frame(false).small());
    if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        look_up(ui.ctx(), rule);
    }
}

#[cfg(test)]
mod tests;
