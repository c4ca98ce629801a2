//! The rulebook, read from the same Markdown as the docs, with a page on handling the table.

use bevy_egui::egui::{Grid, Modal, ScrollArea, Ui, vec2};

use super::State;
use crate::screen::{
    desk::Manner,
    theme::{self, ALARM, CREAM, DIM, GOLD},
    widgets::{self, button, one_line, words},
};

/// What is the same under every rule set.
const HANDLING: [(&str, &str); 9] = [
    ("Wheel, pinch, + and −", "Zoom"),
    ("Drag the cloth, arrow keys", "Move about the table"),
    ("F", "Fit the whole table"),
    ("G", "Move in on the front"),
    ("Hold T", "Measure from where the pointer was"),
    ("Space", "Press the gold button"),
    ("Escape", "Skip the animations, or select nothing"),
    ("Ctrl+Z, Ctrl+Y", "Undo; redo"),
    ("Ctrl+S, Ctrl+O", "Save the battle; open another"),
];

/// Where the book is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Section(usize),
    /// At the section that covers this rule.
    Rule(&'static str),
    Handling,
}

struct Section {
    heading: &'static str,
    body: &'static str,
}

fn sections(book: &'static str) -> Vec<Section> {
    let sections = book.split("\n## ").filter_map(|section| section.split_once('\n'));
    sections
        .map(|(heading, body)| Section { heading: heading.trim_start_matches("# "), body })
        .collect()
}

pub fn show(ui: &mut Ui, book: &'static str, manner: &Manner, state: &mut State) {
    let Some(mut opening) = state.rulebook else { return };
    let sections = sections(book);
    if let Opening::Rule(rule) = opening {
        let covers = |section: &Section| section.body.split_whitespace().any(|word| word == rule);
        opening = Opening::Section(sections.iter().position(covers).unwrap_or(0));
    }
    let dialog = Modal::new("rulebook".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
        ui.set_min_size(vec2(800.0, 470.0));
        ui.set_max_size(vec2(800.0, 470.0));
        ui.horizontal_top(|ui| {
            let closed = ui.vertical(|ui| {
                ui.set_width(220.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                for (index, section) in sections.iter().enumerate() {
                    ui.selectable_value(&mut opening, Opening::Section(index), section.heading);
                }
                ui.selectable_value(&mut opening, Opening::Handling, "Mouse and keys");
                ui.add_space(14.0);
                button(ui, "Close").clicked()
            });
            ui.vertical(|ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match opening {
                    Opening::Section(index) => page(ui, &sections[index]),
                    _ => handling(ui, manner),
                });
            });
            closed.inner
        })
    });
    state.rulebook = (!dialog.should_close() && !dialog.inner.inner).then_some(opening);
}

fn page(ui: &mut Ui, section: &Section) {
    words(ui, section.heading, theme::serif(28.0), GOLD);
    let lines: Vec<&str> = section.body.lines().filter(|line| !line.starts_with("<!--")).collect();
    for block in lines.chunk_by(|a, b| a.starts_with('|') && b.starts_with('|')) {
        let line = block[0];
        if line.starts_with('|') {
            table(ui, block);
        }
        if line.is_empty() || line.starts_with('|') {
            continue;
        }
        let marked = line.strip_prefix("- **").and_then(|rest| rest.split_once(":** "));
        let (mark, text) = marked.unwrap_or(("", line));
        ui.add_space(3.0);
        ui.horizontal_top(|ui| {
            if !mark.is_empty() {
                let colour = match mark {
                    "Article" => GOLD,
                    "Ruling" => ALARM,
                    _ => DIM,
                };
                let start = ui.cursor().left();
                one_line(ui, mark, theme::bold(13.0), colour);
                ui.add_space(start + 62.0 - ui.cursor().left());
            }
            words(ui, text, theme::sans(13.5), CREAM);
        });
    }
}

/// A Markdown table. If it is too wide for the page, its widest column is wrapped.
fn table(ui: &mut Ui, rows: &[&str]) {
    const GUTTER: f32 = 16.0;
    let rows = rows.iter().filter(|row| !row.starts_with("|-"));
    let rows: Vec<Vec<&str>> =
        rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect();
    let width = |cell: &str| {
        ui.painter().layout_no_wrap(cell.to_owned(), theme::bold(12.5), CREAM).size().x + GUTTER
    };
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).fold(0.0, f32::max)
    };
    let mut widths: Vec<f32> = (0..rows[0].len()).map(widest).collect();
    let excess = (widths.iter().sum::<f32>() + 2.0 * GUTTER - ui.available_width()).max(0.0);
    widths
        .iter_mut()
        .max_by(|a, b| a.total_cmp(b))
        .into_iter()
        .for_each(|widest| *widest -= excess);
    widgets::slip().fill(theme::PANEL).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GUTTER, 3.0);
        for (index, row) in rows.iter().enumerate() {
            let (font, colour) =
                if index == 0 { (theme::bold(12.5), GOLD) } else { (theme::sans(12.5), CREAM) };
            ui.horizontal_top(|ui| {
                for (&cell, width) in row.iter().zip(&widths) {
                    ui.vertical(|ui| {
                        ui.set_width(width - GUTTER);
                        words(ui, cell, font.clone(), colour)
                    });
                }
            });
        }
    });
}

fn handling(ui: &mut Ui, manner: &Manner) {
    words(ui, "Mouse and keys", theme::serif(28.0), GOLD);
    Grid::new("handling").spacing([24.0, 8.0]).show(ui, |ui| {
        let overlays = manner.overlays.iter().map(|switch| (switch.key.name(), switch.name));
        for (input, effect) in manner.handling.iter().copied().chain(HANDLING).chain(overlays) {
            ui.colored_label(GOLD, input);
            ui.label(effect);
            ui.end_row();
        }
    });
}
