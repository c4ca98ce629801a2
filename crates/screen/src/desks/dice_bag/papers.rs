//! The right-hand panel: the bag with what is left in it, and the command table.

use bevy_egui::egui::{
    Align2, Color32, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetType, vec2,
};
use galloper_core::{table::Side, umpire::count};
use galloper_rules::{
    common::list,
    dice_bag::{Die, Draw, Field, Leader},
};

use super::{Sheet, dice};
use crate::{
    app::settings::coats,
    widgets::{
        announce,
        theme::{self, ALARM, CREAM, DIM, FAINT, GOLD, RAISED},
    },
};

const SACKING: Color32 = Color32::from_rgb(96, 74, 48);
const BAG: Vec2 = vec2(138.0, 84.0);
const SLOT: f32 = 24.0;
const NAME: f32 = 62.0;

/// `drawn` is how far the latest die has come out.
pub fn show(ui: &mut Ui, sheet: &Sheet, draw: &Draw, drawn: f32) {
    let field = &sheet.field;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        bag(ui, field, draw, drawn);
        let sides = sheet.side().map_or(Side::BOTH.to_vec(), |side| vec![side]);
        if draw.bag.left(Die::Black) > 0 {
            for side in sides {
                let whose = match sheet.side() {
                    Some(_) => "your next".to_owned(),
                    None => format!("the next {}", field.setup.armies[side].name),
                };
                outlook(ui, draw, side, &whose);
            }
        }
        ui.add_space(3.0);
        let leaders = Side::BOTH.into_iter().flat_map(|side| field.leaders_of(side));
        let ordered = sheet.drafted_order().and_then(Result::ok);
        for leader in leaders.filter(|leader| leader.state.is_in_bag) {
            slots(
                ui,
                field,
                leader,
                ordered.as_ref().is_some_and(|order| order.commander == leader.id),
            );
        }
    });
}

fn bag(ui: &mut Ui, field: &Field, draw: &Draw, drawn: f32) {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAG.y), Sense::hover());
    let (sack, painter) = (Rect::from_min_size(row.min, BAG), ui.painter());
    let (neck, body) = (sack.center_top() + vec2(0.0, 9.0), sack.with_min_y(sack.top() + 9.0));
    let ruff = [vec2(-30.0, -9.0), vec2(30.0, -9.0), vec2(20.0, 2.0), vec2(-20.0, 2.0)];
    painter.add(Shape::convex_polygon(
        ruff.map(|corner| neck + corner).to_vec(),
        SACKING,
        Stroke::NONE,
    ));
    painter.rect_filled(body, 18, SACKING);
    painter.line_segment([neck - vec2(23.0, 0.0), neck + vec2(23.0, 0.0)], Stroke::new(2.5, GOLD));
    // The dice shrink until they all fit.
    let (inside, room) = (draw.bag.inside(), body.shrink2(vec2(8.0, 7.0)));
    let fits = |pitch: &f32| {
        (room.width() / pitch).floor() * (room.height() / pitch).floor() >= inside.len() as f32
    };
    let pitch = (3..=15u8).rev().map(f32::from).find(fits).unwrap_or(3.0);
    let across = (room.width() / pitch) as usize;
    for (index, &die) in inside.iter().rev().enumerate() {
        let corner = room.left_bottom()
            + vec2((index % across) as f32, -1.0 - (index / across) as f32) * pitch;
        dice::paint(
            painter,
            Rect::from_min_size(corner, Vec2::splat(pitch - 2.0)),
            die,
            None,
            &field.setup,
        );
    }
    let tray = row.with_min_x(sack.right()).center_top() + vec2(2.0, 28.0);
    if let Some(&die) = draw.bag.drawn().last() {
        let rect = Rect::from_center_size(neck.lerp(tray, drawn), Vec2::splat(14.0 + 28.0 * drawn));
        dice::paint(painter, rect, die, None, &field.setup);
    }
    let (black, left) = (field.values().black_dice, draw.bag.left(Die::Black));
    let pitch = (66.0 / f32::from(black)).min(19.0);
    for place in 0..black {
        let centre = tray + vec2((f32::from(place) - f32::from(black - 1) / 2.0) * pitch, 42.0);
        let rect = Rect::from_center_size(centre, Vec2::splat(pitch - 3.0));
        if usize::from(black - place) > left {
            dice::paint(painter, rect, Die::Black, None, &field.setup);
        } else {
            painter.rect_stroke(rect, 3, Stroke::new(1.0, FAINT), StrokeKind::Inside);
        }
    }
    let [one, two] = Side::BOTH.map(|side| {
        format!("{} {}", draw.bag.left(Die::Army(side)), field.setup.armies[side].name)
    });
    let label =
        format!("In the bag: {one}, {two}, {} red and {left} black", draw.bag.left(Die::Red));
    announce(&response.on_hover_text(&label), WidgetType::Label, &label);
}

fn outlook(ui: &mut Ui, draw: &Draw, side: Side, whose: &str) {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 27.0), Sense::hover());
    let odds = draw.odds_of_ending(side);
    let figure = if (0.0001..0.01).contains(&odds.fraction()) {
        format!("{odds:.1}")
    } else {
        odds.to_string()
    };
    let ink = if odds.fraction() >= 0.2 { ALARM } else { GOLD };
    ui.painter().text(
        row.left_center() + vec2(46.0, 0.0),
        Align2::RIGHT_CENTER,
        &figure,
        theme::bold(16.0),
        ink,
    );
    let text = format!("that the turn ends before\n{whose} die");
    ui.painter().text(
        row.left_center() + vec2(53.0, 0.0),
        Align2::LEFT_CENTER,
        &text,
        theme::sans(11.0),
        DIM,
    );
    announce(&response, WidgetType::Label, &format!("{figure} {}", text.replace('\n', " ")));
}

/// The last word of a name, or the last two if it ends in a number.
fn surname(name: &str) -> &str {
    let is_number = |word: &str| word.chars().all(|it| it.is_numeric() || "IVX".contains(it));
    let mut starts = name.rmatch_indices(' ').map(|(space, _)| &name[space + 1..]);
    starts.find(|end| !is_number(end)).unwrap_or(name)
}

/// One commander's row of the command table. `is_next` lights the slot that the draft would fill.
fn slots(ui: &mut Ui, field: &Field, leader: &Leader, is_next: bool) {
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), SLOT - 1.0), Sense::hover());
    let (name, state) = (&field.setup.command(leader.id).name, &leader.state);
    let given = format!("{name} has given {}", count(state.slots.len(), "order"));
    announce(&response, WidgetType::Label, &given);
    let margin = ui.painter().with_clip_rect(row.with_max_x(row.left() + NAME - 3.0));
    margin.text(
        row.left_center(),
        Align2::LEFT_CENTER,
        surname(name),
        theme::sans(12.0),
        if leader.at.is_some() { CREAM } else { FAINT },
    );
    let pitch = ((row.width() - NAME) / f32::from(state.dice)).min(SLOT + 1.0);
    for place in 0..state.dice {
        let centre = row.left_center() + vec2(NAME + pitch * (f32::from(place) + 0.5), 0.0);
        let rect = Rect::from_center_size(centre, Vec2::splat(pitch - 2.0));
        let Some(slot) = state.slots.get(usize::from(place)) else {
            let coat = coats(ui.ctx(), &field.setup.armies)[leader.side];
            let edge = match is_next && usize::from(place) == state.slots.len() {
                true => Stroke::new(2.0, GOLD),
                false => Stroke::new(1.0, if leader.at.is_some() { coat } else { RAISED }),
            };
            ui.painter().rect(rect, 4, theme::BAR, edge, StrokeKind::Inside);
            continue;
        };
        dice::paint(ui.painter(), rect, Die::Army(leader.side), Some(slot.face), &field.setup);
        let label = format!(
            "{name}: {} for {}",
            slot.face.name(),
            list(slot.units.iter().map(|&unit| field.unit_name(unit)))
        );
        let die = ui.interact(rect, ui.id().with((leader.id, place)), Sense::hover());
        announce(&die.on_hover_text(&label), WidgetType::Label, &label);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_not_taken_for_a_surname() {
        let names = ["Lord Astley", "King Charles I", "Wing 2", "Okey"];
        assert_eq!(names.map(surname), ["Astley", "Charles I", "Wing 2", "Okey"]);
    }
}
