//! How each victory condition stands. It is always on screen.

use bevy_egui::egui::{Align, Layout, Sense, Stroke, Ui, vec2};

use crate::{
    screen::{
        theme::{self, CREAM, DIM, GOLD},
        widgets::{self, one_line},
    },
    table::Side,
    umpire::{Losses, Rules, View},
};

/// More objectives than this are only totalled.
const LISTED: usize = 5;

pub fn show<R: Rules>(ui: &mut Ui, view: &View<R>) {
    let (victory, armies) = (&view.setup.victory, &view.setup.armies);
    let both = |figure: &dyn Fn(Side) -> String| {
        Side::BOTH.map(|side| format!("{} {}", armies[side].name, figure(side))).join(", ")
    };
    let mut lines: Vec<String> = (victory.goals.iter())
        .map(|goal| {
            let (done, _) = goal.progress(&view.whereabouts());
            format!("The {} must {}: {done} so far.", armies[goal.side()].name, goal.wording())
        })
        .collect();
    let points = view.holders.points(&victory.objectives);
    lines.push(match victory.otherwise {
        _ if !victory.objectives.is_empty() => {
            format!(
                "Most points after turn {} wins: {}.",
                victory.turn_limit,
                both(&|side| points[side].to_string())
            )
        }
        Some(side) => format!("After turn {} the {} win.", victory.turn_limit, armies[side].name),
        None => format!("After turn {} it is a draw.", victory.turn_limit),
    });
    lines.extend(victory.break_at.map(|limit| {
        let lost = both(&|side| Losses::of(side, &view.forces, &view.setup).share().to_string());
        format!("An army breaks at {limit} lost: {lost}.")
    }));
    if (1..=LISTED).contains(&victory.objectives.len()) {
        ui.scope(|ui| objectives(ui, view));
    }
    widgets::note(ui, lines.join(" "));
}

fn objectives<R: Rules>(ui: &mut Ui, view: &View<R>) {
    ui.spacing_mut().item_spacing = vec2(5.0, 0.0);
    ui.spacing_mut().interact_size.y = 14.0;
    for (objective, holder) in view.setup.victory.objectives.iter().zip(&view.holders.0) {
        let army = holder.map(|side| &view.setup.armies[side]);
        ui.horizontal(|ui| {
            let (dot, _) = ui.allocate_exact_size(vec2(10.0, 14.0), Sense::hover());
            ui.painter().circle(
                dot.center(),
                4.5,
                army.map_or(theme::PANEL, theme::coat),
                Stroke::new(1.0, GOLD),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                one_line(ui, army.map_or("nobody", |army| &army.name), theme::sans(11.0), DIM);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    one_line(
                        ui,
                        format!("{} ({})", objective.name, objective.worth),
                        theme::sans(11.5),
                        CREAM,
                    );
                });
            });
        });
    }
}
