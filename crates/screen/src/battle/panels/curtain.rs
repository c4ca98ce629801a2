//! The hot-seat curtain, which hides everything while the players change places.

use bevy_egui::egui::{Align, Color32, Key, Layout, Mesh, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use galloper_core::{table::Side, umpire::DynView};

use crate::{
    app::settings::coats,
    desks::Intent,
    table_view::paint::lit,
    widgets::{
        self, gold,
        theme::{self, CREAM, GOLD},
        words,
    },
};

/// `side` is the one whose secrets are behind it. With none, a saved battle is about to be shown
/// to both players.
pub fn show(ui: &mut Ui, view: &DynView, side: Option<Side>, intents: &mut Vec<Intent>) {
    let (cloth, [heading, request, answer]) = match side {
        Some(side) => {
            let (army, enemy) = (&view.setup.armies[side], &view.setup.armies[side.enemy()].name);
            let until = match view.knowledge {
                Some(_) => "the curtain falls again",
                None => "the table is shown to both again",
            };
            let words = [
                format!("For {} eyes only", army.name),
                format!("{enemy} player, please look away until {until}."),
                format!("I command the {} army", army.name),
            ];
            (coats(ui.ctx(), &view.setup.armies)[side], words)
        }
        None => {
            let request =
                "The battle is as you left it. What comes next is for both players to see.";
            (theme::CLARET, [&view.setup.title, request, "Show the table"].map(str::to_owned))
        }
    };
    let whole = ui.max_rect();
    ui.interact(whole, ui.id().with("curtain"), Sense::click_and_drag());
    ui.painter().add(drapes(whole, cloth));
    let notice = Rect::from_center_size(whole.center(), vec2(520.0, 260.0));
    ui.scope_builder(
        UiBuilder::new().max_rect(notice).layout(Layout::top_down(Align::Center)),
        |ui| {
            widgets::sheet().show(ui, |ui| {
                words(ui, heading, theme::serif(40.0), GOLD);
                words(ui, request, theme::sans(14.0), CREAM);
                ui.add_space(14.0);
                // Not the space bar, or one press too many would show the next player's secrets.
                if gold(ui, &answer, true, Key::Enter) {
                    intents.push(Intent::LiftCurtain);
                }
                widgets::note(ui, "Click, or press Enter");
            });
        },
    );
}

/// Opaque folds of cloth in the side's colour.
fn drapes(whole: Rect, coat: Color32) -> Mesh {
    const FOLDS: u32 = 28;
    let mut mesh = Mesh::default();
    for fold in 0..=FOLDS {
        let x = whole.left() + whole.width() * fold as f32 / FOLDS as f32;
        let light = if fold % 2 == 0 { 0.3 } else { 0.42 + 0.04 * (fold % 3) as f32 };
        mesh.colored_vertex(pos2(x, whole.top()), lit(coat, light));
        mesh.colored_vertex(pos2(x, whole.bottom()), lit(coat, light * 0.55));
    }
    for corner in 0..2 * FOLDS {
        mesh.add_triangle(corner, corner + 1, corner + 2);
    }
    mesh
}
