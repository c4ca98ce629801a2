//! The prompt bar under Order Chits: the tray, the checklist, and the buttons that end a decision.

use bevy_egui::egui::{Color32, RichText, Sense, Stroke, Ui, WidgetType, vec2};
use galloper_core::{
    table::{Arm, Inches, Piece},
    umpire::Rules,
};
use galloper_rules::order_chits::{
    Checklist, Fulfilment, Marking, OrderChits, Regiment, Stage, View,
};

use super::{Intent, Sheet, draft::Draft, saddle};
use crate::{
    app::settings::coats,
    battle::panels::prompt::{advice, guidance, headline},
    desks::{
        drafting::{Notice, adjustments},
        objection::Objection,
    },
    widgets::{
        announce, button, one_line, primary,
        theme::{self, ALARM, CREAM, DIM, GOLD},
    },
};

const MET: Color32 = Color32::from_rgb(150, 204, 120);

const FIRST_ORDERS: &str = "Click a leader to give or change his first order. An order decides \
    which chits his regiments may take.";
const MARKING: &str = "Drag a brigadier's name to march his whole brigade, or drag one \
    regiment. Click either for its tray of chits. Those left alone hold, or carry on.";
const UNMET: &str = "Drag a brigadier's name to march his whole brigade, or drag one regiment. \
    Or press Meet the orders, and as few chits as will do are changed for you.";
const RIDING: &str = "Click where he is to ride. Couriers set out from wherever he is.";
const IN_ROUT: &str = "It is in rout, and takes no chit. It tests to rally in the next phase, \
    and runs again if it fails.";
const STOPPED: &str = "You asked to be stopped here. Click a leader, and pick his new order on \
    the right.";
const HELD: &str = "The Hold line stops its march. It will go on when its order allows.";
const FORMING: &str = "Click the cloth, or drag the arrow, to choose which way they all face.";
const SEVERAL: &str = "Click the cloth to march there, or an enemy to fire on him.";

impl Sheet {
    pub(super) fn prompt(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
        let Some(draft) = self.draft.clone() else { return };
        let (answer, army) = (draft.answer(), &view.setup.armies[draft.side]);
        let (refusal, couriers) =
            (OrderChits::check(view, &answer).err(), draft.staff.letters.len());
        let (heading, done) = match draft.stage {
            Stage::FirstOrders => ("first orders", "Seal the orders"),
            Stage::Mark => ("mark your chits", "Lay the chits"),
            _ if couriers > 0 => ("any orders?", "Send the orders"),
            _ if draft.staff.stations.is_empty() => ("any orders?", "No orders"),
            _ => ("any orders?", "Ride there"),
        };
        // While an order is unmet, the gold button offers the least change that would meet it.
        let amended = (refusal.is_some() && draft.stage == Stage::Mark)
            .then(|| draft.amended(&self.field))
            .filter(|amended| *amended != draft);
        let can_amend = amended.is_some();
        headline(ui, &format!("{}: {heading}", army.name), |ui| {
            match amended {
                Some(amended) => {
                    if primary(ui, "Meet the orders", true) {
                        self.edit(|draft, _| *draft = amended);
                    }
                }
                None => {
                    if primary(ui, done, refusal.is_none()) {
                        intents.push(Intent::answer(answer));
                    }
                }
            }
            advice(ui, intents);
            self.offer_to_repeat(ui, &draft);
        });

        self.preview();
        let fault =
            refusal.filter(|_| draft.unordered(&self.field).next().is_none()).map(Objection::from);
        let leader = self
            .selection
            .command
            .filter(|&id| self.field.awaiting_first_orders(draft.side).any(|other| other == id));
        let coat = coats(ui.ctx(), &view.setup.armies)[draft.side];
        ui.horizontal_top(|ui| {
            match leader.filter(|_| draft.stage == Stage::FirstOrders) {
                Some(id) => self.first_orders(ui, id, coat),
                None if !self.selection.units.is_empty() => self.tray(ui, coat),
                None => {}
            }
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().interact_size.y = 14.0;
                self.explain(ui, &draft, fault, can_amend);
            });
        });
        self.keys(ui);
    }

    fn offer_to_repeat(&mut self, ui: &mut Ui, draft: &Draft) {
        let has_marked = self.field.of_side(draft.side).any(|unit| unit.troops.marking.is_some());
        if draft.stage == Stage::Mark
            && has_marked
            && button(ui, "Repeat").on_hover_text("Mark last turn's chits again").clicked()
        {
            let memory = self.memory.clone();
            self.edit(|draft, field| draft.repeat(field, &memory));
        }
    }

    fn keys(&mut self, ui: &Ui) {
        for (turn, shift) in adjustments(ui) {
            self.adjust(turn, shift);
        }
    }

    /// The words beside the tray: what is selected, what its order requires, and what is wrong.
    fn explain(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        mut fault: Option<Objection>,
        can_amend: bool,
    ) {
        if self.selection.units.is_empty() {
            guidance(ui, self.instructions(draft, can_amend));
        } else {
            ui.horizontal(|ui| {
                ui.set_height(22.0);
                ui.spacing_mut().item_spacing.x = 4.0;
                one_line(ui, self.title(), theme::bold(13.0), CREAM);
                self.formations(ui);
            });
            let checklist =
                self.selection.command.and_then(|id| self.preview.as_ref()?.checklists.get(&id));
            if let Some(checklist) = checklist {
                ui.horizontal_wrapped(|ui| self.checklist(ui, checklist));
                fault.take_if(|_| checklist.verdict(&self.field).is_err());
            }
            // A refusal may need two lines.
            if !matches!(self.notice, Some(Notice::Refusal(..))) {
                one_line(ui, self.outlook(draft), theme::sans(12.0), GOLD);
            }
        }
        match (&self.notice, fault) {
            (None | Some(Notice::Remark(_)), Some(fault)) => fault.show(ui),
            (Some(notice), _) => notice.show(ui),
            (None, None) => {}
        }
    }

    fn instructions(&self, draft: &Draft, can_amend: bool) -> String {
        let field = &self.field;
        let leader = self
            .selection
            .command
            .map(|id| field.leader(id))
            .filter(|leader| leader.side == draft.side);
        let personality = leader.and_then(|leader| leader.state.personality);
        if let (Stage::FirstOrders, Some(leader), Some(personality)) =
            (draft.stage, leader, personality)
        {
            let (name, left) = (field.name(leader.id), draft.unordered(field).count());
            if self.in_the_saddle().is_some() {
                return match draft.first_orders.get(&leader.id) {
                    Some(order) => format!(
                        "Click the cloth for where {name} is to {order}. {left} more to write."
                    ),
                    None => format!(
                        "Give {name} ({personality}) his first order, and then click where. {left} to write."
                    ),
                };
            }
            return format!(
                "Give {name} ({personality}) his first order. It stays secret until he reacts \
                 to it, and until then he holds. {left} to write."
            );
        }
        let is_routed = |unit: &Regiment| {
            unit.is_routed() && self.selection.piece == Some(Piece::Unit(unit.id))
        };
        let instructions = match draft.stage {
            Stage::FirstOrders => FIRST_ORDERS,
            _ if self.in_the_saddle().is_some() => match leader {
                Some(leader) if field.setup.is_chiefs(leader.id) => saddle::RIDING,
                Some(leader) if self.writes_to(leader.id) => saddle::AIMING,
                _ => saddle::WRITING,
            },
            Stage::Mark if self.commander().is_some() => RIDING,
            Stage::Mark if field.of_side(draft.side).any(is_routed) => IN_ROUT,
            Stage::Mark if can_amend => UNMET,
            Stage::Mark => MARKING,
            _ => STOPPED,
        };
        instructions.to_owned()
    }

    fn title(&self) -> String {
        let field = &self.field;
        let who = match (&self.selection.units[..], self.selection.command) {
            (&[unit], _) => field.unit_name(unit),
            (units, Some(id)) if field.in_hand(id).count() == units.len() => {
                format!("{}'s brigade", field.setup.command(id).name)
            }
            (units, _) => format!("{} units", units.len()),
        };
        match self.selection.command.map(|id| field.binding_order(id)) {
            Some(Some(order)) => format!("{who}, under {order}"),
            Some(None) => format!("{who}, free to take any chit"),
            None => who,
        }
    }

    fn checklist(&self, ui: &mut Ui, checklist: &Checklist) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &(requirement, state) in &checklist.items {
            let (colour, remark) = match state {
                Fulfilment::Met => (MET, String::new()),
                Fulfilment::Waived => (DIM, " (waived)".to_owned()),
                Fulfilment::Unmet => (ALARM, String::new()),
                Fulfilment::BrokenBy(unit) => {
                    (ALARM, format!(" ({} does)", self.field.unit_name(unit)))
                }
            };
            tick_box(ui, !state.is_outstanding(), colour);
            let done = if state.is_outstanding() { "To do" } else { "Done" };
            let item = ui.label(
                RichText::new(format!("{}{remark}", requirement.wording()))
                    .font(theme::sans(12.0))
                    .color(colour),
            );
            announce(&item, WidgetType::Label, &format!("{done}: {}", requirement.wording()));
            ui.add_space(8.0);
        }
    }

    /// What the selection's chits will come to, with the odds.
    fn outlook(&self, draft: &Draft) -> String {
        let units: Vec<&Regiment> = self.units().collect();
        let is_held = |unit: &Regiment| {
            draft.goals.contains_key(&unit.id)
                && draft.chits[&unit.id] == Marking::HOLD
                && self.field.hold_limit(unit.command).is_some()
        };
        match units[..] {
            _ if self.units().any(is_held) => HELD.to_owned(),
            [only] => format!("{}.", self.outlook_for(only, &draft.chits[&only.id])),
            _ if self.is_forming() => FORMING.to_owned(),
            _ => SEVERAL.to_owned(),
        }
    }

    fn outlook_for(&self, unit: &Regiment, marking: &Marking) -> String {
        let (field, values) = (&self.field, self.field.values());
        let allowance = unit.pace(values).country;
        match *marking {
            Marking::Charge(target) => {
                let odds = field
                    .regiment(target)
                    .map(|target| field.clash(&[unit], target, false).odds(values));
                format!(
                    "Charges {}. If he stays put and his fire costs nothing, wins {}",
                    field.unit_name(target),
                    odds.map(|odds| odds.to_string()).unwrap_or_default()
                )
            }
            Marking::Fire(told) | Marking::Hold(told) => match field
                .aim(unit, told)
                .and_then(|volley| Some((field.regiment(volley.target)?, volley)))
            {
                Some((target, volley)) => format!(
                    "On {}, {}. Takes a stand: {}",
                    field.unit_name(target.id),
                    volley.working(volley.dice(values).into(), values),
                    volley.takes_a_stand(target, values)
                ),
                None if unit.range(values).is_none() => format!(
                    "It cannot fire while {}",
                    if unit.arm == Arm::Guns { "limbered" } else { "mounted" }
                ),
                None => "It has no target as things stand. Click the cloth to march".to_owned(),
            },
            Marking::Form { into, .. } if field.end_of(unit, marking).is_none() => {
                format!("It has no room to be {into}")
            }
            Marking::Form { into, .. } => {
                format!("It will be {into}. Click the cloth, or drag the arrow, to face it")
            }
            _ => {
                let spent = field
                    .manoeuvre(unit, marking)
                    .map_or(Inches::ZERO, |manoeuvre| manoeuvre.spent());
                format!(
                    "Spends {spent:.1} of its {allowance}, with {:.1} left",
                    (allowance - spent).max(Inches::ZERO)
                )
            }
        }
    }
}

pub fn tick_box(ui: &mut Ui, is_ticked: bool, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(11.0, 14.0), Sense::hover());
    let (centre, pen) = (rect.center(), Stroke::new(1.6, colour));
    if is_ticked {
        ui.painter().line(
            [vec2(-4.5, 0.0), vec2(-1.5, 3.5), vec2(4.5, -4.0)].map(|to| centre + to).to_vec(),
            pen,
        );
    } else {
        ui.painter().circle_stroke(centre, 4.0, pen);
    }
}
