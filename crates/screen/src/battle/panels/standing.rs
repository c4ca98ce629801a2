//! How each victory condition stands. It is always on screen.

use bevy_egui::egui::{
    Align, Align2, CollapsingHeader, Label, Layout, RichText, Sense, Stroke, Ui, WidgetType, vec2,
};
use galloper_core::{
    table::Side,
    umpire::{DynView, Honours, Standing, Viewer, capitalised},
};

use crate::{
    app::settings::coats,
    widgets::{
        self, announce, one_line,
        theme::{self, CREAM, DIM, GOLD},
    },
};

/// More objectives than this are only totalled.
const LISTED: usize = 5;

pub fn show(ui: &mut Ui, view: &DynView) {
    let (victory, armies) = (&view.setup.victory, &view.setup.armies);
    let mut lines: Vec<String> = (victory.goals.iter())
        .map(|goal| {
            let (done, _) = goal.progress(&view.whereabouts());
            format!("The {} must {}: {done} so far.", armies[goal.side()].name, goal.wording())
        })
        .collect();
    lines.extend(victory.objectives.iter().filter_map(|objective| {
        let (side, name) = (objective.wins_for?, &objective.name);
        Some(format!("{} victory: clear {name} and hold it.", armies[side].name))
    }));
    let last = format!("After {} {}", view.setup.rules.turn_is, victory.turn_limit);
    match victory.otherwise {
        _ if victory.is_on_points() => {}
        Some(side) => lines.push(format!("{last} the {} win.", armies[side].name)),
        None => lines.push(format!("{last} it is a draw.")),
    }
    if !lines.is_empty() {
        widgets::note(ui, lines.join(" "));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 1.0);
        ui.spacing_mut().interact_size.y = 14.0;
        if victory.is_on_points() {
            if victory.objectives.len() <= LISTED {
                objectives(ui, view);
            }
            let points = view.holders.points(&victory.objectives);
            score(ui, view, "Points (most wins)".to_owned(), |side| points[side].to_string());
        }
        for objective in
            victory.objectives.iter().filter(|objective| objective.wins_for.is_some()).take(LISTED)
        {
            let stands = view.details.stands_on(objective);
            score(ui, view, format!("Stands in {}", objective.name), |side| {
                stands[side].to_string()
            });
        }
        let out = |side| view.details.losses(side).out_of_the_fight();
        if let Some(limit) = victory.break_at {
            score(ui, view, "Lost or beaten / limit".to_owned(), |side| {
                format!("{}/{}", out(side).lost, out(side).that_breaks(limit))
            });
        }
        if view.verdict.is_none() {
            outlook(ui, view);
        }
    });
}

/// Who is winning, and what the other side must do about it. The rule unfolds on a click.
fn outlook(ui: &mut Ui, view: &DynView) {
    let Standing { leader, honours } = view.standing();
    let verdict = RichText::new(format!("Now: {}", view.if_it_ended_now()));
    let heading = CollapsingHeader::new(verdict.font(theme::bold(11.0)).color(GOLD));
    heading.id_salt("outlook").show_unindented(ui, |ui| {
        for (honour, holder) in honours.all() {
            score(ui, view, capitalised(honour), |side| {
                if holder == Some(side) { "yes" } else { "" }.to_owned()
            });
        }
        widgets::note(ui, Honours::RULE);
    });
    let behind = match (leader, view.viewer) {
        (Some(side), _) => side.enemy(),
        (None, Viewer::Side(side)) => side,
        (None, _) => view.setup.first,
    };
    if let Some(way) = view.way_to_win(behind) {
        widgets::words(ui, way, theme::sans(11.0), DIM);
    }
}

/// A figure for each side, on its own colour.
fn score(ui: &mut Ui, view: &DynView, label: String, figure: impl Fn(Side) -> String) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for side in Side::BOTH.into_iter().rev() {
                let (army, text) = (&view.setup.armies[side], figure(side));
                let coat = coats(ui.ctx(), &view.setup.armies)[side];
                let (rect, cell) = ui.allocate_exact_size(vec2(42.0, 15.0), Sense::hover());
                ui.painter().rect_filled(rect, 3, coat);
                ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    &text,
                    theme::bold(11.0),
                    theme::legible_on(coat),
                );
                announce(
                    &cell.on_hover_text(&army.name),
                    WidgetType::Label,
                    &format!("{label}: {} {text}", army.name),
                );
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&label).font(theme::sans(11.5)).color(DIM)).wrap())
            });
        });
    });
}

fn objectives(ui: &mut Ui, view: &DynView) {
    for (objective, holder) in view.holders.of(&view.setup.victory.objectives) {
        let army = holder.map(|side| &view.setup.armies[side]);
        ui.horizontal(|ui| {
            let (dot, _) = ui.allocate_exact_size(vec2(10.0, 14.0), Sense::hover());
            ui.painter().circle(
                dot.center(),
                4.5,
                holder.map_or(theme::PANEL, |side| coats(ui.ctx(), &view.setup.armies)[side]),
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

/// The verdict if it ended now, and any army that is about to break.
pub fn in_brief(view: &DynView) -> String {
    let wavering = Side::BOTH.map(|side| is_wavering(view, side));
    let warning = match wavering {
        [false, false] => String::new(),
        [true, true] => " · both waver".to_owned(),
        [is_one, _] => {
            let side = if is_one { Side::One } else { Side::Two };
            format!(" · {} wavers", view.setup.armies[side].name)
        }
    };
    format!("Now: {}{warning}", view.if_it_ended_now())
}

/// Whether it would break with the loss of one more command, which is two thirds of the way there.
fn is_wavering(view: &DynView, side: Side) -> bool {
    let (victory, out) = (&view.setup.victory, view.details.losses(side).out_of_the_fight());
    let Some(limit) = victory.break_at else { return false };
    let to_spare = out.that_breaks(limit).saturating_sub(out.lost);
    let firm = view.forces.of(side).filter(|command| !command.resolve.is_beaten());
    firm.filter_map(|command| view.details.wear(command.id)).any(|wear| {
        let is_worn = 3 * wear.lost >= 2 * wear.that_breaks(victory.defeat.beaten_at);
        is_worn && wear.out_of - wear.lost >= to_spare
    })
}
