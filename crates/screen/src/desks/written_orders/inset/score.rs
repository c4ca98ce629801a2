//! How the combat stands: the deck and the gap, then the Kill Dice, the melee and the winner.

use bevy_egui::egui::{Align2, Rect, pos2, vec2};
use galloper_core::{
    table::{PerSide, Side},
    umpire::{Describe, Roll},
};
use galloper_rules::written_orders::{
    Event, WrittenOrders,
    combat::{Score, melee_odds},
};

use super::{Inset, field::REAR};
use crate::{
    app::settings::{coats, worded},
    widgets::{
        self, CARD, DIE,
        theme::{self, CREAM, DIM, GOLD, RAISED},
    },
};

const BOARD: f32 = 76.0;
/// The width of the board's right-hand part, which has the melee.
const MELEE: f32 = 160.0;

impl Inset<'_> {
    /// The Kill Dice and the melee, on the open ground behind the point of contact.
    pub(super) fn melee(&self) {
        let Some(scores) = self.combat.scores else { return };
        let [attacker, defender] = self.combat.sides();
        let came = |side| self.ranks.foremost(side).0 * self.scale();
        let further = if came(attacker) >= came(defender) { attacker } else { defender };
        let from_the_rear = (came(further) - BOARD).clamp(4.0, REAR) + BOARD / 2.0;
        let centre = self.field.center()
            - self.forward(further) * (self.field.height() / 2.0 - from_the_rear);
        let board = Rect::from_center_size(centre, vec2(self.field.width() - 12.0, BOARD));
        self.painter.rect_filled(board, 6, theme::BAR);
        let kill_dice = format!("Kill Dice, hitting on {} or less", self.view.setup.values.kill_on);
        for (x, caption) in
            [(board.left() + 8.0, &*kill_dice), (board.right() - MELEE, "d10 × (stands + hits)")]
        {
            self.painter.text(
                pos2(x, board.top() + 3.0),
                Align2::LEFT_TOP,
                caption,
                theme::sans(10.5),
                DIM,
            );
        }
        for side in Side::BOTH {
            let y = board.center().y + 7.0 - self.forward(side).y * 14.5;
            let row = Rect::from_x_y_ranges(board.x_range(), y..=y);
            self.kill_dice(side, row.with_max_x(row.right() - MELEE));
            self.product(side, scores, row.with_min_x(row.right() - MELEE));
        }
    }

    fn kill_dice(&self, side: Side, row: Rect) {
        let rolled = self.round.latest(|event| match event {
            Event::KillDice { side: of, rolls, .. } if *of == side => Some(rolls),
            _ => None,
        });
        let Some((rolls, _)) = rolled else { return };
        let pitch = ((row.width() - 24.0) / rolls.len().max(1) as f32).min(DIE + 3.0);
        for (place, &shows) in rolls.iter().enumerate() {
            let hits = shows <= self.view.setup.values.kill_on;
            let face = if hits {
                coats(self.painter.ctx(), &self.view.setup.armies)[side]
            } else {
                RAISED
            };
            let at = row.left_center() + vec2(20.0 + place as f32 * pitch, 0.0);
            widgets::paint_die(self.painter, at, Roll { faces: 10, shows }, face);
        }
    }

    /// A side's total in the melee, or until it is rolled, its chance of winning.
    fn product(&self, side: Side, scores: PerSide<Score>, row: Rect) {
        let ours = usize::from(side != self.combat.attacker);
        let rolled = self.round.latest(|event| match event {
            Event::Melee { rolls, totals, .. } => Some((rolls[ours], totals[ours])),
            _ => None,
        });
        let both = [scores[side], scores[side.enemy()]];
        let sum = format!("× ({} + {})", both[0].stands, both[0].hits);
        let text = match rolled {
            Some(((shows, total), _)) => {
                let at = row.left_center() + vec2(DIE / 2.0, 0.0);
                widgets::paint_die(self.painter, at, Roll { faces: 10, shows }, CREAM);
                format!("{sum} = {total}")
            }
            None if self.combat.winner.is_some() => "not needed".to_owned(),
            None => format!("{sum}: wins {}", melee_odds(both)),
        };
        let ink = if self.combat.winner == Some(side) { GOLD } else { CREAM };
        let at = row.left_center() + vec2(DIE + 5.0, 0.0);
        self.painter.text(at, Align2::LEFT_CENTER, text, theme::bold(12.5), ink);
    }

    pub(super) fn deck(&self, column: Rect) {
        let Some(deck) = WrittenOrders::decks(self.view).pop() else { return };
        let down = |y: f32| column.center_top() + vec2(2.0, y);
        let card_at = |y: f32| Rect::from_center_size(down(y + CARD.y / 2.0), CARD);
        widgets::paint_pile(self.painter, card_at(6.0), deck.face_down);
        widgets::paint_place(self.painter, card_at(130.0));
        let drew = self.round.latest(|event| match event {
            Event::Drew { side, .. } => Some(*side),
            _ => None,
        });
        if let (Some(face), Some((side, shown))) = (&deck.face_up, drew) {
            let turned = (shown * 1.6).min(1.0);
            widgets::paint_card(self.painter, card_at(6.0 + 124.0 * turned), face, turned);
            let whose = format!("{} card", self.view.setup.armies[side].name);
            self.painter.text(down(244.0), Align2::CENTER_TOP, whose, theme::sans(11.0), DIM);
        }

        let (context, armies) = (self.painter.ctx(), &self.view.setup.armies);
        let gap = worded(context, self.ranks.gap(&self.view.setup.values).to_string());
        let (words, fill, font) = match self.combat.winner {
            Some(side) => (
                [armies[side].name.as_str(), "win"],
                coats(context, armies)[side],
                theme::serif(21.0),
            ),
            None => (["Gap", gap.as_str()], theme::PANEL, theme::bold(15.0)),
        };
        let plaque = Rect::from_center_size(down(310.0), vec2(column.width() - 6.0, 56.0));
        self.painter.rect_filled(plaque, 6, fill);
        for (text, y) in words.into_iter().zip([-11.0, 11.0]) {
            let (at, ink) = (plaque.center() + vec2(0.0, y), theme::legible_on(fill));
            self.painter.text(at, Align2::CENTER_CENTER, text, font.clone(), ink);
        }
    }
}
