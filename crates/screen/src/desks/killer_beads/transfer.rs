//! The Transfer panel: beads are moved from units to their general, and both sides of the gamble
//! are shown as they go.

use bevy_egui::egui::{
    Align, Align2, CursorIcon, Layout, Painter, Pos2, Rect, ScrollArea, Sense, Stroke, Ui,
    WidgetType, vec2,
};
use galloper_core::{
    table::{CommandId, Side},
    umpire::{Rules, count},
};
use galloper_rules::killer_beads::{Field, Gamble, KillerBeads, Regiment, Transfer, View};

use crate::{
    desks::marching::panel::{self, stepper},
    table_view::{paint::BEAD, viewport::Viewport},
    widgets::{
        self, announce, one_line,
        theme::{self, ALARM, CLARET, CREAM, DIM, GOLD, INK, ROOM},
    },
};

const PITCH: f32 = 13.0;

pub fn show(
    ui: &Ui,
    viewport: Viewport,
    (view, field): (&View, &Field),
    side: Side,
    chosen: &mut Transfer,
) {
    let every = field.every_bead(side);
    panel::float(ui, viewport, |ui| {
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
            for leader in field.leaders_of(side) {
                let units: Vec<&Regiment> =
                    field.of_command(leader.id).filter(|unit| unit.troops.beads > 0).collect();
                let Some(first) = units.first() else { continue };
                panel::slip(ui, false, |ui| match field.check_general(first) {
                    Ok(()) => {
                        general(ui, field, leader.id, &every, chosen);
                        nearness_to_defeat(ui, view, leader.id, field.gamble(leader.id, chosen));
                        for unit in &units {
                            row(ui, field, unit, chosen);
                        }
                    }
                    Err(_) => {
                        let why = if leader.at.is_some() {
                            "is new, and takes no beads yet"
                        } else {
                            "has not come"
                        };
                        widgets::note(
                            ui,
                            format!("{} {why}", field.general(leader.id).name(&field.setup)),
                        );
                    }
                });
            }
        });
    });
    chosen.retain(|_, beads| *beads > 0);
}

fn general(
    ui: &mut Ui,
    field: &Field,
    division: CommandId,
    every: &Transfer,
    chosen: &mut Transfer,
) {
    let name = field.general(division).name(&field.setup);
    let Gamble { beads, risk, stands, toll } = field.gamble(division, chosen);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (label, takes_all) in [("All", true), ("None", false)] {
                if stepper(ui, label, &format!("{name} takes {}", label.to_lowercase()), true) {
                    let units =
                        field.of_command(division).filter_map(|unit| every.get_key_value(&unit.id));
                    chosen.extend(
                        units.map(|(&unit, &beads)| (unit, if takes_all { beads } else { 0 })),
                    );
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::words(ui, &name, theme::serif(19.0), GOLD)
            });
        });
    });
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
    let text = format!("He takes {}: {risk} risk to his life", count(beads, "bead"));
    ui.painter().rect_filled(bar, 4, ROOM);
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + bar.width() * risk.odds().fraction()),
        4,
        CLARET,
    );
    ui.painter().text(
        bar.left_center() + vec2(6.0, 0.0),
        Align2::LEFT_CENTER,
        &text,
        theme::bold(11.5),
        CREAM,
    );
    announce(&response, WidgetType::Label, &text);
    let [none, all] =
        [&Transfer::new(), every].map(|transfer| field.gamble(division, transfer).toll);
    let worth = field.values().general_worth;
    let loss = format!("Expected loss: {stands:.2} stands. Counting him: {toll:.2}");
    let extremes = format!("Taking none comes to {none:.2}, and taking all to {all:.2}");
    one_line(ui, loss, theme::sans(12.0), CREAM)
        .on_hover_text(format!("A dead general counts as {worth} stands. {extremes}"));
}

/// What the division will have lost, against what it can bear.
fn nearness_to_defeat(ui: &mut Ui, view: &View, division: CommandId, gamble: Gamble) {
    let firm = view.forces.command(division).filter(|it| !it.resolve.is_beaten());
    let Some(wear) = firm.and_then(|it| KillerBeads::wear(it, &view.setup)) else { return };
    let share = (wear.lost as f32 + gamble.stands) / wear.out_of as f32;
    let limit = view.setup.victory.defeat.beaten_at;
    let ink = if share >= limit.odds().fraction() { ALARM } else { DIM };
    let text = format!("That makes {:.0}% lost. It is beaten at {limit}", 100.0 * share);
    one_line(ui, text, theme::sans(12.0), ink);
}

pub fn paint_bead(painter: &Painter, centre: Pos2, is_there: bool) {
    if is_there {
        painter.circle(centre, 5.0, BEAD, Stroke::new(1.0, INK));
        painter.circle_filled(centre - vec2(1.5, 1.5), 1.4, CREAM);
    } else {
        painter.circle_stroke(centre, 4.0, Stroke::new(1.0, GOLD));
    }
}

/// A click on a bead moves it and those after it, and one on an empty place brings beads back.
fn row(ui: &mut Ui, field: &Field, unit: &Regiment, chosen: &mut Transfer) {
    let (name, beads) = (field.unit_name(unit.id), unit.troops.beads);
    let moved = chosen.entry(unit.id).or_default();
    panel::title(ui, field, unit, |ui| {
        *moved += u8::from(stepper(ui, "+", &format!("Take a bead from {name}"), *moved < beads));
        *moved -= u8::from(stepper(ui, "−", &format!("Give a bead back to {name}"), *moved > 0));
    });
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 13.0), Sense::hover());
    let pitch = PITCH.min(line.width() * 0.45 / f32::from(beads));
    for place in 0..beads {
        let centre = line.left_center() + vec2(pitch * (f32::from(place) + 0.5), 0.0);
        let bead = ui.interact(
            Rect::from_center_size(centre, vec2(pitch, 16.0)),
            ui.id().with((unit.id, place)),
            Sense::click(),
        );
        let is_there = place < beads - *moved;
        paint_bead(ui.painter(), centre, is_there);
        if bead.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            *moved = beads - place - u8::from(!is_there);
        }
    }
    let loss = field.values().loss(beads - *moved, unit.stands());
    let ink = if loss.certain > 0 { ALARM } else { DIM };
    ui.painter().text(line.right_center(), Align2::RIGHT_CENTER, loss, theme::sans(11.5), ink);
}
