//! A unit's Casualty Cards on the panel, with its odds before and after the Command Points.

use bevy_egui::egui::{Align2, CursorIcon, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use galloper_core::{chance::Odds, umpire::count};
use galloper_rules::command_cards::{Casualty, Decks, Field, Regiment};

use super::{stepper, title};
use crate::{
    desks::command_cards::{cards, wallet::Wallet},
    widgets::{
        announce, one_line,
        theme::{self, ALARM, CREAM, DIM, FAINT, GOLD},
    },
};

const CARD: f32 = 30.0;

/// Each card is a button that cancels one, or takes that back.
pub fn cancel(
    ui: &mut Ui,
    wallet: &mut Wallet,
    (field, decks): (&Field, &Decks),
    index: usize,
    unit: &Regiment,
) {
    let (pile, cancelled, can_buy) =
        (decks.beside(unit.id).count(), wallet.rows[index].bought, wallet.can_buy(field, index));
    title(ui, field, unit, |ui| {
        let width = ((cards::size(CARD).x + 3.0) * pile as f32).min(130.0);
        let (row, _) = ui.allocate_exact_size(vec2(width, CARD), Sense::hover());
        for (place, rect) in cards::fan(row, pile, 3.0).enumerate() {
            let (is_cancelled, response) =
                (place >= pile - cancelled, ui.interact(rect, ui.id().with(place), Sense::click()));
            let (is_live, verb) =
                if is_cancelled { (true, "Restore") } else { (can_buy, "Cancel") };
            cards::back(
                ui.painter(),
                rect.translate(vec2(0.0, -2.0 * f32::from(is_live && response.hovered()))),
                cards::MOURNING,
            );
            if is_cancelled {
                cards::cross(ui.painter(), rect);
            }
            let label = format!("{verb} a card on {}", field.unit_name(unit.id));
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_live, &label));
            if !is_live {
                response.on_hover_text("The hand will not stretch to another");
            } else if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                wallet.buy(field, index, !is_cancelled);
            }
        }
    });
    outlook(ui, field, unit, cancelled > 0, |feared| {
        [0, cancelled.max(1)].map(|cancelled| decks.odds_on(unit.id, cancelled, feared))
    });
}

pub fn press(
    ui: &mut Ui,
    wallet: &mut Wallet,
    (field, decks): (&Field, &Decks),
    index: usize,
    enemy: &Regiment,
) {
    let (is_added, name) = (wallet.rows[index].bought > 0, field.unit_name(enemy.id));
    let others =
        wallet.rows.iter().filter(|row| row.bought > 0 && row.unit != enemy.id).map(|row| row.unit);
    let [without, with] =
        [None, Some(enemy.id)].map(|added| decks.if_dealt(others.clone().chain(added)));
    let owed = decks.owed.iter().filter(|&&unit| unit == enemy.id).count() + usize::from(is_added);
    title(ui, field, enemy, |ui| {
        let (sign, verb) = if is_added { ("−", "Take back the") } else { ("+", "Add a") };
        if stepper(
            ui,
            sign,
            &format!("{verb} card on {name}"),
            is_added || wallet.can_buy(field, index),
        ) {
            wallet.buy(field, index, !is_added);
        }
        one_line(
            ui,
            format!("takes {}", count(owed, "card")),
            theme::sans(12.0),
            if is_added { GOLD } else { DIM },
        );
    });
    outlook(ui, field, enemy, is_added, |feared| {
        [&without, &with].map(|decks| decks.odds_on(enemy.id, 0, feared))
    });
}

/// The chance of each kind of harm, without the Command Points and with them.
fn outlook(
    ui: &mut Ui,
    field: &Field,
    unit: &Regiment,
    is_paid: bool,
    odds: impl Fn(&dyn Fn(Casualty) -> bool) -> [Odds; 2],
) {
    let effects = Casualty::ALL.map(|card| field.card_acts_as(unit, card));
    if effects[Casualty::FallBack as usize] != Casualty::FallBack {
        one_line(ui, "It cannot fall back, and loses a stand instead", theme::sans(11.0), ALARM);
    }
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 29.0), Sense::hover());
    let mut spoken = Vec::new();
    let kinds = [
        (Casualty::LoseStand, "Loses a stand"),
        (Casualty::FallBack, "Falls back"),
        (Casualty::LoseStatus, "Loses Status"),
        (Casualty::TestMorale, "Tests morale"),
    ];
    for (column, (kind, name)) in (0u8..).zip(kinds) {
        let [without, with] = odds(&|card| effects[card as usize] == kind);
        let corner = row.min + vec2(row.width() / 4.0 * f32::from(column), 0.0);
        let painter = ui.painter();
        painter.text(corner, Align2::LEFT_TOP, name, theme::sans(10.5), DIM);
        let first: Rect = painter.text(
            corner + vec2(0.0, 13.0),
            Align2::LEFT_TOP,
            without,
            theme::bold(11.5),
            if is_paid { DIM } else { CREAM },
        );
        painter.text(
            first.right_top(),
            Align2::LEFT_TOP,
            format!(" › {with}"),
            theme::bold(11.5),
            if is_paid { GOLD } else { FAINT },
        );
        spoken.push(format!("{name} {without}, or {with} with CP"));
    }
    announce(
        &response.on_hover_text(
            "The chance of at least one such card: without the Command Points › with them",
        ),
        WidgetType::Label,
        &spoken.join(". "),
    );
}
