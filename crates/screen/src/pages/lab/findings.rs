//! The table of every measure under every version.

use bevy_egui::egui::{
    Align, Align2, CursorIcon, Layout, Rect, Response, ScrollArea, Sense, Ui, UiBuilder,
    WidgetType, vec2,
};
use galloper_core::table::Side;
use galloper_play::lab::{Difference, Estimate, Measure};

use super::{Focus, run::Run};
use crate::widgets::{
    self, announce, one_line,
    theme::{self, BAR, CREAM, DIM, GOLD, RAISED},
};

const ROW: f32 = 21.0;
const LABELS: f32 = 236.0;
const ARMY: f32 = 76.0;
const COLUMN: f32 = 60.0;

/// A measure under one version, and how it differs from the first.
struct Cell {
    estimate: Option<Estimate>,
    difference: Option<Difference>,
}

/// A lone version has room for its intervals.
pub fn width(run: &Run) -> f32 {
    LABELS + COLUMN * run.versions.len().max(3) as f32
}

pub fn show(ui: &mut Ui, run: &Run, focus: &mut Focus) {
    widgets::heading(ui, run.varied.as_deref().unwrap_or("Findings"));
    if run.varied.is_some() {
        widgets::note(ui, run.comparison.finding(&run.versions[0].name));
    } else {
        widgets::note(ui, "Each has its 95% interval. Click a line to chart it.");
        if let Some(victories) = run.comparison.tallies[0].victories() {
            widgets::note(ui, victories);
        }
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().scroll.floating = true;
    if run.varied.is_some() {
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        for (version, place) in run.versions.iter().zip(columns(line, run.versions.len())) {
            let place = UiBuilder::new()
                .max_rect(place.translate(vec2(-8.0, 0.0)))
                .layout(Layout::right_to_left(Align::Center));
            one_line(&mut ui.new_child(place), &version.name, theme::bold(12.5), GOLD);
        }
    }
    let estimates: Vec<Vec<_>> =
        run.comparison.tallies.iter().map(|it| it.estimates().collect()).collect();
    let differences = [vec![Vec::new()], run.comparison.differences()].concat();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, &(measure, _)) in estimates[0].iter().enumerate() {
            if estimates.iter().all(|it| it[index].1.is_none()) {
                continue;
            }
            let cells = estimates.iter().zip(&differences).map(|(estimates, differences)| Cell {
                estimate: estimates[index].1,
                difference: differences.get(index).copied().flatten(),
            });
            let is_charted = estimates[0][focus.measure].0.key == measure.key;
            if row(ui, run, measure, &Vec::from_iter(cells), is_charted).clicked() {
                focus.measure = index;
            }
        }
    });
}

/// The places of so many columns at the right of a line.
fn columns(line: Rect, count: usize) -> impl Iterator<Item = Rect> {
    (0..count).rev().map(move |from_right| {
        let right = line.right() - COLUMN * from_right as f32;
        Rect::from_x_y_ranges(right - COLUMN..=right, line.y_range())
    })
}

fn row(ui: &mut Ui, run: &Run, measure: &Measure, cells: &[Cell], is_charted: bool) -> Response {
    let (line, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let (painter, font) = (ui.painter(), theme::sans(12.0));
    if is_charted || response.hovered() {
        painter.rect_filled(line, 0, if is_charted { RAISED } else { BAR });
    }
    let places: Vec<Rect> = columns(line, if cells.len() == 1 { 3 } else { cells.len() }).collect();
    for (cell, place) in cells.iter().zip(&places) {
        let ink = if cell.is_starred() { GOLD } else { CREAM };
        let end = place.right_center() - vec2(8.0, 0.0);
        painter.text(end, Align2::RIGHT_CENTER, measure.value(cell.estimate), font.clone(), ink);
        painter.text(end, Align2::LEFT_CENTER, cell.star(), font.clone(), ink);
    }
    if let [alone] = cells {
        painter.text(
            places[1].left_center(),
            Align2::LEFT_CENTER,
            measure.interval(alone.estimate),
            theme::sans(11.5),
            DIM,
        );
    }
    let name = measure.name(run.sides());
    let mut label = line.with_max_x(places[0].left() + 4.0).shrink2(vec2(4.0, 0.0));
    if let Some(side) = measure.side {
        let army = label.with_min_x(label.right() - ARMY);
        label = label.with_max_x(army.left());
        let layout = Layout::right_to_left(Align::Center);
        one_line(
            &mut ui.new_child(UiBuilder::new().max_rect(army).layout(layout)),
            &run.armies[side],
            theme::sans(11.5),
            DIM,
        );
    }
    // Two sides share a label, which is drawn with the second so that it lies over both rows.
    if measure.side != Some(Side::One) {
        let top =
            label.left_top() + vec2(0.0, if measure.side.is_some() { 3.0 - ROW } else { 3.0 });
        let text = ui.painter().layout(measure.label.clone(), font, CREAM, label.width());
        ui.painter().galley(top, text, CREAM);
    }

    let values = cells.iter().map(|it| measure.value(it.estimate) + it.star());
    announce(
        &response,
        WidgetType::Button,
        &format!("{name}, {}", Vec::from_iter(values).join(", ")),
    );
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.strong(format!("{name}, with 95% intervals"));
        for (version, cell) in run.versions.iter().zip(cells) {
            ui.label(cell.in_full(measure, &version.name));
        }
    })
}

impl Cell {
    fn is_starred(&self) -> bool {
        self.difference.is_some_and(|it| it.beyond_chance)
    }

    fn star(&self) -> &'static str {
        if self.is_starred() { "*" } else { "" }
    }

    fn in_full(&self, measure: &Measure, version: &str) -> String {
        let both = |it| format!("{} {}", measure.value(it), measure.interval(it));
        let under = if version.is_empty() { String::new() } else { format!("Under {version}: ") };
        let change = self.difference.map(|Difference { estimate, beyond_chance }| {
            let by = if measure.is_share {
                format!("{:+.1} points", 100.0 * estimate.value)
            } else {
                format!("{:+.2}", estimate.value)
            };
            format!(
                ". That is {by}, which {}",
                if beyond_chance {
                    "is beyond chance"
                } else {
                    "among so many measures may be luck"
                }
            )
        });
        format!("{under}{}{}", both(self.estimate), change.unwrap_or_default())
    }
}
