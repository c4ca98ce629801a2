//! The chain of command: each leader's orders, and the state of his regiments.

use bevy_egui::egui::{
    Color32, Rect, Sense, Ui, WidgetType, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use galloper_core::umpire::{RosterEntry, Tone, Track};
use galloper_rules::order_chits::{Bearer, FIGURES_A_STAND, Leader, Morale, Order, Pending};

use super::{Sheet, prompt::tick_box};
use crate::{
    app::settings::coats,
    battle::panels::roster,
    table_view::chits::Card,
    widgets::{
        announce, one_line,
        theme::{self, ALARM, CLARET, DIM, FAINT, GOLD},
        words,
    },
};

const CARD: f32 = 15.0;
const PIP: f32 = 10.0;

impl Sheet {
    pub(super) fn entry(&self, ui: &mut Ui, entry: &RosterEntry) {
        let (field, leader) = (&self.field, self.field.leader(entry.command));
        let coat = coats(ui.ctx(), &field.setup.armies)[leader.side];
        let successor = (leader.state.succession > 0)
            .then(|| ("Fallen: his successor leads".to_owned(), Tone::Past));
        let status =
            Some((entry.status.clone(), entry.tone)).filter(|(status, _)| !status.is_empty());
        if let Some((text, tone)) = status.or(successor) {
            words(ui, text, theme::sans(11.0), theme::of_tone(tone));
        }
        if entry.tone == Tone::Past {
            return;
        }
        ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
        for (card, text, colour) in self.orders_of(leader) {
            ui.horizontal(|ui| {
                let (rect, response) =
                    ui.allocate_exact_size(card.size(ui.painter(), CARD), Sense::hover());
                card.paint(ui.painter(), rect, coat);
                let order = card.face.unwrap_or("an order");
                announce(
                    &response,
                    WidgetType::Label,
                    &format!("{}: {order} {text}", field.name(leader.id)),
                );
                one_line(ui, text, theme::sans(11.0), colour);
            });
        }
        if let Some(wanted) = self.outstanding(leader) {
            ui.horizontal_top(|ui| {
                tick_box(ui, false, ALARM);
                words(ui, wanted, theme::sans(11.0), ALARM);
            });
        }
        for &track in &entry.tracks {
            self.unit_line(ui, track, coat);
        }
    }

    /// The order in force, and each that is on its way to being so, as far as the viewer knows.
    fn orders_of(&self, leader: &Leader) -> Vec<(Card, String, Color32)> {
        let (field, state, values) = (&self.field, &leader.state, self.field.values());
        let card = |order: Order, tone| Card::showing(order.name(), tone);
        let obeys = |order, bearer| state.reception(order, bearer, values).obeys(values);
        let mut lines = Vec::new();
        if field.superior(leader.id).is_some() && field.turn > 0 {
            lines.push((
                card(state.order, Tone::Plain),
                match (self.is_out_of_sight(leader), state.started) {
                    (true, _) => "as last known",
                    (false, true) => "in force",
                    (false, false) => "until he reacts",
                }
                .to_owned(),
                DIM,
            ));
        }
        lines.extend(state.pending.map(|Pending { order, bearer, .. }| match order {
            Some(order) if self.is_out_of_sight(leader) => {
                (card(order, Tone::Past), "sent, no answer".to_owned(), GOLD)
            }
            Some(order) if field.turn > 0 && field.is_held_back(leader.id) => {
                (card(order, Tone::Past), "waits on his chief".to_owned(), GOLD)
            }
            Some(order) => {
                (card(order, Tone::Past), format!("pending: obeys {}", obeys(order, bearer)), GOLD)
            }
            None => (Card::FACE_DOWN, "pending".to_owned(), DIM),
        }));
        lines.extend(field.despatches_to(leader.id).map(|despatch| {
            (card(despatch.letter.order, Tone::Past), "on its way".to_owned(), GOLD)
        }));
        if let Some(draft) = self.draft.as_ref().filter(|draft| draft.side == leader.side) {
            let first =
                draft.first_orders.get(&leader.id).map(|&order| (order, Bearer::FirstOrders));
            let written = first.or(draft
                .letter_to(leader.id)
                .map(|letter| (letter.order, field.bearer_to(leader.id))));
            lines.extend(written.map(|(order, bearer)| {
                (
                    card(order, Tone::Past),
                    format!(
                        "{}: obeys {}",
                        if first.is_some() { "first" } else { "to send" },
                        obeys(order, bearer)
                    ),
                    GOLD,
                )
            }));
        }
        lines
    }

    fn is_out_of_sight(&self, leader: &Leader) -> bool {
        self.knowledge.as_ref().is_some_and(|it| it.last_known(leader.id).is_some())
    }

    /// What the player has still to do for a leader.
    fn outstanding(&self, leader: &Leader) -> Option<&'static str> {
        let draft = self.draft.as_ref().filter(|draft| draft.side == leader.side)?;
        if draft.unordered(&self.field).any(|id| id == leader.id) {
            return Some("needs a first order");
        }
        if self.marking().is_some()
            && self.field.check_conformity(leader.id, &draft.staff.letters, true).is_err()
        {
            return Some("must send a brigade an order that conforms to his own");
        }
        let checklist = self.preview.as_ref()?.checklists.get(&leader.id)?;
        checklist
            .items
            .iter()
            .find(|(_, state)| state.is_outstanding())
            .map(|(requirement, _)| requirement.wording())
    }

    /// A unit's chit, its name, and a square for each stand, filled as far as it has figures.
    fn unit_line(&self, ui: &mut Ui, track: Track, coat: Color32) {
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
        let (stands, headcount) =
            (track.boxes / FIGURES_A_STAND, self.field.setup.unit(track.unit).1.headcount);
        // Many squares, or any beside a real strength, have a line of their own.
        let below =
            (stands > 5 || headcount.is_some()).then(|| roster::beside_headcount(ui, headcount));
        let (painter, unit, left) =
            (ui.painter(), self.field.regiment(track.unit), track.boxes - track.crossed);
        let rout =
            unit.filter(|unit| unit.is_routed()).map(|_| Card::showing("Rout", Tone::Warning));
        if let Some(card) = rout.or(unit.and_then(|unit| self.chit_of(unit))) {
            card.paint(painter, Rect::from_min_size(line.min, vec2(26.0, 12.0)), coat);
        }
        let (colour, state) = match unit.map(|unit| unit.troops.morale) {
            Some(Morale::Shaken) => (GOLD, "! "),
            Some(Morale::Routed) => (ALARM, ""),
            _ if left == 0 => (FAINT, ""),
            _ => (DIM, ""),
        };
        let mut name = LayoutJob::simple_singleline(
            format!("{state}{}", self.field.unit_name(track.unit)),
            theme::sans(10.5),
            colour,
        );
        // A long name pushes a short row of squares to the right.
        let beside = if below.is_some() { 0.0 } else { f32::from(stands) * PIP };
        name.wrap = TextWrapping::truncate_at_width(line.width() - beside - 32.0);
        let name = painter.layout_job(name);
        let usual = line.right() - f32::from(stands.max(5)) * PIP;
        let row = below.map(|it| it.with_min_x(it.left() + 30.0));
        let row = row.unwrap_or(line.with_min_x(usual.max(line.left() + 32.0 + name.size().x)));
        let pitch = PIP.min(row.width() / f32::from(stands));
        painter.galley(line.min + vec2(30.0, -0.5), name, colour);
        for stand in 0..stands {
            let square = Rect::from_center_size(
                pos2(row.left() + (f32::from(stand) + 0.5) * pitch, row.center().y),
                vec2(pitch * 0.8, PIP - 1.0),
            );
            let full = f32::from(left.saturating_sub(stand * FIGURES_A_STAND).min(FIGURES_A_STAND))
                / f32::from(FIGURES_A_STAND);
            painter.rect_filled(square, 1.5, CLARET);
            painter.rect_filled(
                square.with_min_y(square.bottom() - square.height() * full),
                1.0,
                theme::BONE,
            );
        }
    }
}
