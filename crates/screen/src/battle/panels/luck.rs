//! Each side's rolls so far, against what fair dice would give.

use bevy_egui::egui::{Align2, Color32, Popup, Rect, Sense, Stroke, Ui, pos2, vec2};
use galloper_core::{
    chance::{Bar, Spread},
    table::Side,
    umpire::{DynView, LogEntry, Telling, count},
};

use crate::{
    app::settings::coats,
    table_view::paint::lit,
    widgets::{
        self, chip,
        theme::{self, CREAM, DIM},
        words,
    },
};

const WIDTH: f32 = 230.0;
const HEIGHT: f32 = 46.0;

/// A chip that opens the tally.
pub fn offer(ui: &mut Ui, view: &DynView, log: &[LogEntry]) {
    let chip = chip(ui, "Dice", false).on_hover_text("Have the dice been fair?");
    Popup::menu(&chip).show(|ui| {
        let told = log.iter().map(|entry| (entry.side, &entry.telling));
        ui.set_width(2.0 * WIDTH + 24.0);
        ui.horizontal_top(|ui| {
            for side in Side::BOTH {
                widgets::column(ui, WIDTH + 8.0, |ui| {
                    widgets::heading(ui, &view.setup.armies[side].name);
                    let spreads = Telling::spreads(told.clone(), side);
                    if spreads.is_empty() {
                        widgets::note(ui, "No dice have been rolled.");
                    }
                    let coat = coats(ui.ctx(), &view.setup.armies)[side];
                    for spread in &spreads {
                        chart(ui, spread, lit(coat, 1.2));
                    }
                });
            }
        });
        ui.separator();
        widgets::note(
            ui,
            "A bar is how often a number has come up, and its line how often it should.",
        );
    });
}

fn chart(ui: &mut Ui, spread: &Spread, coat: Color32) {
    let heading = format!("d{}, {}", spread.faces, count(spread.rolls.len(), "roll"));
    words(ui, heading, theme::bold(12.5), CREAM);
    let (whole, _) = ui.allocate_exact_size(vec2(WIDTH, HEIGHT + 14.0), Sense::hover());
    let bars = spread.bars();
    let (tallest, painter) = (Bar::tallest(&bars), ui.painter());
    let (pitch, floor) = (WIDTH / bars.len() as f32, whole.top() + HEIGHT);
    for (Bar { faces: [_, high], seen, due }, place) in bars.into_iter().zip(0u8..) {
        let left = whole.left() + pitch * f32::from(place);
        let [seen, due] = [seen as f32, due].map(|count| floor - HEIGHT * count / tallest);
        let bar = Rect::from_x_y_ranges(left + 3.0..=left + pitch - 3.0, seen..=floor);
        painter.rect_filled(bar, 1, coat);
        painter.hline(left..=left + pitch, due, Stroke::new(1.2, CREAM));
        let foot = pos2(bar.center().x, floor + 2.0);
        painter.text(foot, Align2::CENTER_TOP, high, theme::sans(10.0), DIM);
    }
    words(ui, spread.verdict(), theme::sans(11.0), DIM);
}
