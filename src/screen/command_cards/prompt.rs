//! The prompt bar: what is asked, what the draft comes to, and what can be done with the selection.

use bevy_egui::egui::{Align, Button, Color32, Layout, RichText, Ui, vec2};

use super::{Intent, Sheet, habits::Habits};
use crate::{
    rules::command_cards::{Answer, Cp, Formation, Halt, Question, View, due},
    screen::{
        drafting::adjustments,
        panels::prompt::{advice, headline},
        theme::{self, ALARM, CREAM, DIM, GOLD},
        widgets::{button, caption, chip, one_line, primary, words},
    },
    table::{Arm, CommandId, Side, Whereabouts},
    umpire::count,
};

impl Sheet {
    pub(super) fn prompt(
        &mut self,
        ui: &mut Ui,
        view: &View,
        habits: &mut Habits,
        intents: &mut Vec<Intent>,
    ) {
        let Some((side, question)) = Question::in_view(view) else { return };
        let (answer, label, refusal) = self.answer(view, side, question);
        let ask = match question {
            Question::Move => "move",
            Question::MoveOrFire => "move or fire",
            Question::Fire => "fire",
            Question::Press(_) => "press the melee?",
            Question::BuyOff => "cancel any cards?",
            Question::Morale(_) => "test morale",
            Question::Replenish(_) => "replenish",
        };
        headline(ui, &format!("{}: {ask}", view.setup.armies[side].name), |ui| {
            intents
                .extend(primary(ui, &label, refusal.is_none()).then_some(Intent::Answer(answer)));
            advice(ui, intents);
            match &mut self.wallet {
                Some(wallet) => {
                    if ui
                        .add_enabled_ui(!wallet.is_empty(), |ui| button(ui, "Clear"))
                        .inner
                        .clicked()
                    {
                        wallet.clear();
                    }
                }
                None => {
                    let undo = ui.add_enabled_ui(!self.earlier.is_empty(), |ui| button(ui, "Undo"));
                    intents.extend(undo.inner.clicked().then_some(Intent::TakeBack));
                }
            }
        });
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
            let (text, colour) =
                refusal.map_or_else(|| self.guidance(question), |refusal| (refusal, ALARM));
            ui.allocate_ui_with_layout(
                vec2(0.0, 30.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    habits.next_time(ui, side, question);
                    self.controls(ui, side);
                },
            );
            ui.add_space(6.0);
            ui.vertical(|ui| {
                match self.summary() {
                    Some((summary, colour)) => _ = one_line(ui, summary, theme::bold(12.5), colour),
                    None => ui.add_space(7.0),
                }
                words(ui, text, theme::sans(12.5), colour);
            });
        });
        adjustments(ui).into_iter().for_each(|(turn, shift)| self.adjust(turn, shift));
    }

    /// The answer as it stands, what the gold button says, and why it will not do if it will not.
    fn answer(
        &mut self,
        view: &View,
        side: Side,
        question: &Question,
    ) -> (Answer, String, Option<String>) {
        let Some(wallet) = &self.wallet else {
            let preview = self.preview();
            let moves = !(preview.orders.moves.is_empty()
                && preview.orders.rides.is_empty()
                && preview.orders.officers.is_empty());
            let label = match (moves, !preview.shots.is_empty()) {
                (true, true) => "Move and fire",
                (true, false) => "Move",
                (false, true) => "Fire",
                (false, false) => "Stand fast",
            };
            return (Answer::Orders(preview.orders.clone()), label.to_owned(), None);
        };
        let spending = wallet.spending(&self.field);
        let points: Cp = spending.payments.iter().flat_map(|payment| &payment.cards).sum();
        let label = match (points, question) {
            (Cp(1..), _) => format!("Spend {points}"),
            (_, Question::BuyOff) => "Turn them up".to_owned(),
            (_, Question::Press(_)) => "Fight".to_owned(),
            _ if question.tests().is_empty() => "Carry on".to_owned(),
            _ => "Roll".to_owned(),
        };
        let refusal = spending.check(&self.field, side, question, &view.state).err();
        (Answer::Spending(spending), label, refusal.map(|refusal| refusal.to_string()))
    }

    /// What the orders come to, unless a commander is about to be taken.
    fn summary(&self) -> Option<(String, Color32)> {
        let (draft, preview) = (self.draft.as_ref()?, self.preview.as_ref()?);
        let mut perils = preview.perils.iter().filter(|(corps, peril)| {
            peril.is_imminent && self.field.leader(*corps).side == draft.side
        });
        if let Some(&(corps, peril)) = perils.next().filter(|_| draft.question.allows_moves()) {
            return Some((
                format!("{}: {}", self.field.setup.command(corps).name, self.field.warning(peril)),
                ALARM,
            ));
        }
        let legs = preview.drill.iter().flat_map(|drill| &drill.legs);
        let has_queue = legs.clone().any(|leg| leg.marched.halt == Some(Halt::Queue));
        let counts = [
            (preview.orders.moves.len(), "moving"),
            (legs.filter(|leg| has_queue && self.is_queuing(leg)).count(), "queuing to cross"),
            (preview.shots.len(), "firing"),
            (draft.met_enemy.len(), "halted by the enemy"),
        ];
        let parts = counts
            .into_iter()
            .filter(|&(number, _)| number > 0)
            .map(|(number, what)| format!("{number} {what}"));
        let officers = (!draft.officers.is_empty())
            .then(|| format!("{} sent", count(draft.officers.len(), "officer")));
        let parts: Vec<String> = parts.chain(officers).collect();
        (!parts.is_empty()).then(|| (parts.join(" · "), CREAM))
    }

    fn guidance(&self, question: &Question) -> (String, Color32) {
        if let Some(notice) = &self.notice {
            return (notice.text.clone(), if notice.is_refusal { ALARM } else { GOLD });
        }
        let (price, bonus) = (question.price(self.field.values()), self.field.values().cp_bonus);
        let has_units = !self.selection.units.is_empty();
        let is_awaited = self
            .selection
            .command
            .is_some_and(|id| self.field.leader(id).whereabouts == Whereabouts::Awaited);
        let text = match question {
            Question::BuyOff => {
                return (
                    format!(
                        "Click a face-down card to cancel it unseen for {price}. Cards give no change."
                    ),
                    DIM,
                );
            }
            Question::Press(_) => {
                return (
                    format!(
                        "For {price} the enemy takes one more Casualty Card, once in each melee."
                    ),
                    DIM,
                );
            }
            Question::Replenish(tests) if tests.is_empty() => {
                "Each reserve officer raises a brigade's Status by one when he gets there."
            }
            Question::Morale(_) | Question::Replenish(_) => {
                let why = if let Question::Replenish(_) = question {
                    "All that have lost stands test."
                } else {
                    "These must test."
                };
                return (
                    format!(
                        "{why} Pick one, then cards from your hand: each CP adds {bonus} to its roll."
                    ),
                    DIM,
                );
            }
            _ if is_awaited => "They can be given orders once they have arrived.",
            _ if self.commander().is_some() => {
                "Click where he is to ride. An enemy who touches him captures him."
            }
            Question::Fire if has_units => "Click the enemy to fire at.",
            Question::Fire => {
                "Each unit fires at the nearest enemy. To change that, click it and then its target."
            }
            Question::MoveOrFire if has_units => {
                "Click the cloth to march, or an enemy to fire. Drag onto one to attack."
            }
            Question::MoveOrFire => {
                "Each unit moves or fires. Those that you leave standing fire if they can."
            }
            Question::Move if has_units => {
                "Click the cloth to march there, however far, or an enemy to attack him."
            }
            Question::Move => {
                "Drag a regiment or a brigade's name, or select one and click where it is to go."
            }
        };
        (text.to_owned(), DIM)
    }

    fn controls(&mut self, ui: &mut Ui, side: Side) {
        if self.moving().is_none() {
            return;
        }
        if self.units().next().is_some() {
            let is_battery = self.units().all(|unit| unit.arm == Arm::Guns);
            let names = if is_battery { ["Unlimbered", "Limbered"] } else { ["Line", "Column"] };
            caption(ui, if is_battery { "Arrive" } else { "Arrive in" });
            for (formation, name) in [Formation::Line, Formation::Column].into_iter().zip(names) {
                let is_chosen = self.units().all(|unit| self.aim_of(unit).1 == formation);
                let hint = "What to be in where they are going. A change takes half a move";
                if chip(ui, name, is_chosen).on_hover_text(hint).clicked() {
                    self.form(formation);
                }
            }
        }
        let (units, commander) = (self.selection.units.clone(), self.commander());
        if (!units.is_empty() || commander.is_some())
            && chip(ui, "Halt", false).on_hover_text("Stay here, and end any march").clicked()
        {
            self.edit(|draft, _| {
                units.into_iter().for_each(|unit| draft.halt(unit));
                draft.rides.retain(|&corps, _| Some(corps) != commander);
            });
        }
        let brigade = self.selection.command.map(|id| self.field.leader(id));
        if let Some(brigade) =
            brigade.filter(|brigade| brigade.side == side && brigade.standing.status.is_some())
        {
            self.offer_officer(ui, side, brigade.id);
        }
    }

    fn offer_officer(&mut self, ui: &mut Ui, side: Side, brigade: CommandId) {
        let sent = self.draft.as_ref().map_or(&[][..], |draft| &draft.officers);
        let check = self.field.check_posting(side, brigade, sent);
        let send =
            Button::new(RichText::new("Send an officer").font(theme::sans(12.5))).corner_radius(13);
        let send = ui.add_enabled(check.is_ok(), send.min_size(vec2(26.0, 26.0)));
        let send = send.on_disabled_hover_text(
            check.err().map(|refusal| refusal.to_string()).unwrap_or_default(),
        );
        let send = send.on_hover_ui(|ui| {
            _ = ui.label(format!(
                "His ride: {}",
                due(self.field.ride_to(self.field.leader(brigade)).as_ref())
            ))
        });
        if send.clicked() {
            self.edit(|draft, _| draft.officers.push(brigade));
        }
    }
}
