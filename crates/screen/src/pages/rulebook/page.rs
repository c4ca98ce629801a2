//! Sets a page of the rulebook in type.

use bevy_egui::egui::{
    Align2, Color32, Key, Sense, Stroke, StrokeKind, TextFormat, Ui, WidgetType, text::LayoutJob,
    vec2,
};
use galloper_core::umpire::{Authority, ReferenceTable};

use super::{
    text::{Block, Run, Section},
    values::InForce,
};
use crate::{
    app::settings::worded,
    widgets::{
        self, announce,
        theme::{self, ALARM, CREAM, DELEGATED, DIM, GOLD, INK},
        words,
    },
};

const GUTTER: f32 = 16.0;

/// The words give the usual values, so any others come before them.
pub fn section(ui: &mut Ui, section: &Section, values: &[&InForce]) {
    for InForce { label, value, usual, .. } in values {
        let Some(usual) = usual else { continue };
        let change = format!("In this battle: {label}: {value}, and not {usual}.");
        words(ui, change, theme::bold(13.0), ALARM);
    }
    for block in &section.blocks {
        ui.add_space(3.0);
        match block {
            Block::Subheading(heading) => _ = widgets::heading(ui, heading),
            Block::Paragraph(runs) => prose(ui, runs, (13.5, CREAM)),
            Block::Item(authority, runs) => {
                ui.horizontal_top(|ui| {
                    match authority {
                        Some(authority) => mark(ui, *authority),
                        None => _ = words(ui, "•", theme::sans(13.5), GOLD),
                    }
                    ui.vertical(|ui| prose(ui, runs, (13.5, CREAM)));
                });
            }
            Block::Table(rows) => table(ui, rows),
        }
    }
    if !values.is_empty() {
        let rows = values.iter().map(|it| vec![it.label.to_owned(), it.value.clone()]);
        let heads = vec!["Values in force".to_owned(), String::new()];
        ui.add_space(6.0);
        table(ui, &Vec::from_iter([heads].into_iter().chain(rows)));
    }
}

pub fn reference_table(ui: &mut Ui, reference_table: &ReferenceTable) {
    ui.add_space(6.0);
    widgets::heading(ui, reference_table.heading);
    if !reference_table.rows.is_empty() {
        table(ui, &reference_table.rows);
    }
    for note in &reference_table.notes {
        words(ui, note, theme::sans(13.0), CREAM);
    }
}

pub fn prose(ui: &mut Ui, runs: &[Run], (size, ink): (f32, Color32)) {
    let mut paragraph = LayoutJob::default();
    for Run { words, is_strong } in runs {
        let font = if *is_strong { theme::bold(size) } else { theme::sans(size) };
        let format = TextFormat { line_height: Some(size * 1.36), ..TextFormat::simple(font, ink) };
        paragraph.append(&worded(ui.ctx(), words), 0.0, format);
    }
    ui.label(paragraph);
}

/// Each authority has a tag of its own: filled, ringed or bare.
fn mark(ui: &mut Ui, authority: Authority) {
    let (name, fill, edge, ink) = match authority {
        Authority::Article => ("Article", GOLD, GOLD, INK),
        Authority::Ruling => ("Ruling", Color32::TRANSPARENT, DELEGATED, DELEGATED),
        Authority::House => ("House", theme::PANEL, theme::PANEL, DIM),
    };
    let (tag, response) = ui.allocate_exact_size(vec2(58.0, 18.0), Sense::hover());
    ui.painter().rect(tag, 9, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    ui.painter().text(tag.center(), Align2::CENTER_CENTER, name, theme::bold(11.0), ink);
    announce(&response, WidgetType::Label, name);
}

/// If it is too wide for the page, its wider columns are wrapped.
fn table(ui: &mut Ui, rows: &[Vec<String>]) {
    let width = |cell: &String| {
        let cell = worded(ui.ctx(), cell);
        ui.painter().layout_no_wrap(cell, theme::bold(12.5), CREAM).size().x + GUTTER + 1.0
    };
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(width).fold(GUTTER, f32::max)
    };
    let widths =
        shared_out((0..rows[0].len()).map(widest).collect(), ui.available_width() - GUTTER);
    widgets::slip().fill(theme::PANEL).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GUTTER, 4.0);
        ui.spacing_mut().interact_size.y = 14.0;
        for (index, row) in rows.iter().enumerate() {
            let (font, ink) =
                if index == 0 { (theme::bold(12.5), GOLD) } else { (theme::sans(12.5), CREAM) };
            ui.horizontal_top(|ui| {
                for (cell, width) in row.iter().zip(&widths) {
                    widgets::column(ui, width - GUTTER, |ui| words(ui, cell, font.clone(), ink));
                }
            });
        }
    });
}

/// From the narrowest up, each column has what it wants or an equal share of what is left.
fn shared_out(mut widths: Vec<f32>, mut room: f32) -> Vec<f32> {
    let mut columns = Vec::from_iter(&mut widths);
    columns.sort_by(|a, b| a.total_cmp(b));
    for (left, width) in (1..=columns.len()).rev().zip(columns) {
        *width = width.min(room / left as f32);
        room -= *width;
    }
    widths
}

pub fn scroll_by_keys(ui: &Ui) {
    for (key, way) in [(Key::PageUp, 1.0), (Key::PageDown, -1.0)] {
        if ui.input(|input| input.key_pressed(key)) {
            ui.scroll_with_delta(vec2(0.0, way * ui.clip_rect().height() * 0.8));
        }
    }
}
