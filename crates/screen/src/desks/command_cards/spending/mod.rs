//! The one panel on which a whole volley's, melee's or Replenish's choices are made.

mod casualties;
mod morale;
mod officers;

use bevy_egui::egui::{
    Align, CursorIcon, Layout, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetType,
    vec2,
};
use galloper_core::table::CommandId;
use galloper_rules::command_cards::{Cp, Decks, Field, Question, Regiment};

use super::{
    cards,
    wallet::{Row, Wallet},
};
use crate::{
    desks::marching::panel::{self, stepper, title},
    table_view::viewport::Viewport,
    widgets::{
        announce, one_line,
        theme::{self, DIM, GOLD},
    },
};

const HAND: f32 = 56.0;
/// How far a card that has been put down stands above the rest.
const LIFT: f32 = 8.0;

pub fn show(ui: &Ui, wallet: &mut Wallet, field: &Field, decks: &Decks, viewport: Viewport) {
    panel::float(ui, viewport, |ui| {
        let mut corps: Vec<CommandId> = wallet.rows.iter().map(|row| row.corps).collect();
        corps.dedup();
        let hovered: Vec<_> =
            corps.into_iter().filter_map(|corps| hand(ui, wallet, field, corps)).collect();
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
            if wallet.is_for_tests() && !wallet.rows.is_empty() {
                morale::legend(ui);
            }
            for index in 0..wallet.rows.len() {
                row(ui, wallet, field, index, |ui, wallet, unit| match wallet.question {
                    Question::BuyOff => casualties::cancel(ui, wallet, (field, decks), index, unit),
                    Question::Press(_) => {
                        casualties::press(ui, wallet, (field, decks), index, unit)
                    }
                    _ => morale::test(ui, wallet, field, (index, unit), hovered.first().copied()),
                });
            }
            if matches!(wallet.question, Question::Replenish(_)) {
                officers::show(ui, wallet, field);
            }
        });
    });
}

/// A corps' hand. Returns the free card that the pointer is over.
fn hand(ui: &mut Ui, wallet: &mut Wallet, field: &Field, id: CommandId) -> Option<Cp> {
    let corps = field.corps(id)?;
    let kept: Cp = wallet.free(field, id).map(|place| &corps.hand[place]).sum();
    ui.horizontal(|ui| {
        one_line(ui, format!("{}'s corps", field.setup.command(id).name), theme::serif(19.0), GOLD);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            one_line(ui, format!("keeps {} of {}", kept.0, corps.points()), theme::sans(12.0), DIM);
        });
    });
    let (row, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), HAND + LIFT + 3.0), Sense::hover());
    let (row, mut hovered) =
        (row.with_min_y(row.top() + LIFT).with_max_y(row.bottom() - 3.0), None);
    for (place, (rect, &card)) in
        cards::fan(row, corps.hand.len(), 7.0).zip(&corps.hand).enumerate()
    {
        let is_down = wallet.down.contains_key(&(id, place));
        let response = ui.interact(
            rect.with_min_y(rect.top() - LIFT),
            ui.id().with((id, place)),
            Sense::click(),
        );
        let rect = rect.translate(vec2(
            0.0,
            if is_down {
                -LIFT
            } else if response.hovered() {
                -2.0
            } else {
                0.0
            },
        ));
        cards::points(ui.painter(), rect, card);
        if is_down {
            ui.painter().rect_stroke(rect, 4, Stroke::new(2.5, GOLD), StrokeKind::Outside);
        }
        announce(
            &response,
            WidgetType::Button,
            &format!("{} {card} card", if is_down { "Take back the" } else { "Play the" }),
        );
        hovered = hovered.or((response.hovered() && !is_down).then_some(card));
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            wallet.toggle(field, id, place);
        }
    }
    hovered
}

/// A slip for one unit, which a click anywhere on makes the focus.
fn row(
    ui: &mut Ui,
    wallet: &mut Wallet,
    field: &Field,
    index: usize,
    contents: impl FnOnce(&mut Ui, &mut Wallet, &Regiment),
) {
    let Row { unit: id, .. } = wallet.rows[index];
    let Some(unit) = field.regiment(id) else { return };

    let slip = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), |ui| {
        panel::slip(ui, wallet.focus == Some(id), |ui| contents(ui, wallet, unit));
    });
    announce(&slip.response, WidgetType::Button, &format!("Spend on {}", field.unit_name(id)));
    if slip.response.clicked() {
        wallet.focus = Some(id);
    }
}
