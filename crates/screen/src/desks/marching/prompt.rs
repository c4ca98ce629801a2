//! The prompt bar's frame, and what it says of a draft of marches.

use bevy_egui::egui::{Align, Color32, Layout, Ui, vec2};
use galloper_core::table::Arm;
use galloper_rules::common::marching::{Formation, Halt};

use super::{Gesture, Habits, MarchingUi, Sheet};
use crate::{
    battle::panels::prompt::{advice, headline},
    desks::{Intent, drafting::adjustments, objection::Objection},
    widgets::{
        caption, chip, one_line, primary,
        theme::{self, DIM},
        words,
    },
};

/// The prompt bar, while it is being laid out.
pub struct Bar<'a, R: MarchingUi> {
    pub ui: &'a mut Ui,
    pub habits: &'a mut Habits<R>,
    pub intents: &'a mut Vec<Intent>,
}

/// What the gold button says, and the answer that it gives if there is one yet.
pub struct Offer<R: MarchingUi> {
    pub label: String,
    pub answer: Option<R::Answer>,
}

impl<R: MarchingUi> Offer<R> {
    pub fn new(label: impl Into<String>, answer: R::Answer) -> Self {
        Self { label: label.into(), answer: Some(answer) }
    }
}

impl<R: MarchingUi> Bar<'_, R> {
    /// The first row: what is asked, the gold button, Advice, and then `others`.
    pub fn ask(
        &mut self,
        sheet: &Sheet<R>,
        ask: &str,
        offer: Offer<R>,
        others: impl FnOnce(&mut Ui, &mut Vec<Intent>),
    ) {
        let Some(side) = sheet.side() else { return };
        headline(self.ui, &format!("{}: {ask}", sheet.field.setup.armies[side].name), |ui| {
            let is_pressed = primary(ui, &offer.label, offer.answer.is_some());
            self.intents.extend(offer.answer.filter(|_| is_pressed).map(Intent::answer));
            advice(ui, self.intents);
            others(ui, self.intents);
        });
    }

    /// The second row: the standing answer and any `controls`, then what the draft comes to above
    /// a line of `guidance`, which gives way to any notice, unless it is an objection.
    pub fn explain(
        &mut self,
        sheet: &mut Sheet<R>,
        summary: Option<(String, Color32)>,
        guidance: Result<String, Objection>,
        controls: impl FnOnce(&mut Ui, &mut Sheet<R>),
    ) {
        self.ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
            let controls = ui.allocate_ui_with_layout(
                vec2(0.0, 30.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    if let Some((side, question)) = &sheet.asked {
                        self.habits.next_time(ui, *side, question);
                    }
                    controls(ui, sheet);
                },
            );
            // With no controls, the words line up with the question above them.
            ui.add_space(if controls.response.rect.width() > 0.0 { 6.0 } else { -5.0 });
            ui.vertical(|ui| {
                match summary {
                    Some((summary, colour)) => _ = one_line(ui, summary, theme::bold(12.5), colour),
                    None => ui.add_space(7.0),
                }
                match (guidance, &sheet.notice) {
                    (Err(objection), _) => objection.show(ui),
                    (_, Some(notice)) => notice.show(ui),
                    (Ok(guidance), None) => _ = words(ui, guidance, theme::sans(12.5), DIM),
                }
            });
        });
        if sheet.moving().is_some() && sheet.units().next().is_some() {
            for (turn, shift) in adjustments(self.ui) {
                R::gesture(sheet, Gesture::Adjust { turn, shift });
            }
        }
    }
}

impl<R: MarchingUi> Sheet<R> {
    /// How many units are to do what, with `more` added.
    pub fn tally(&self, more: Option<String>) -> Option<String> {
        let (draft, preview) = (self.draft.as_ref()?, self.preview.as_ref()?);
        let legs = preview.drill.iter().flat_map(|drill| &drill.legs);
        let has_queue = legs.clone().any(|leg| leg.marched.halt == Some(Halt::Queue));
        let counts = [
            (preview.moves.len(), "moving"),
            (legs.filter(|leg| has_queue && self.is_queuing(leg)).count(), "queuing to cross"),
            (preview.shots.len(), "firing"),
            (draft.met_enemy.len(), "halted by the enemy"),
        ];
        let counts = counts.into_iter().filter(|&(number, _)| number > 0);
        let parts: Vec<String> =
            counts.map(|(number, what)| format!("{number} {what}")).chain(more).collect();
        (!parts.is_empty()).then(|| parts.join(" · "))
    }

    /// Chips for what the selected units are to be in where they are going.
    pub fn offer_formations(&mut self, ui: &mut Ui, is_chosen: impl Fn(&Self, Formation) -> bool) {
        let is_battery = self.units().all(|unit| unit.arm == Arm::Guns);
        let names = if is_battery { ["Unlimbered", "Limbered"] } else { ["Line", "Column"] };
        for (formation, name) in [Formation::Line, Formation::Column].into_iter().zip(names) {
            let hint = "What to be in where they are going. A change takes half a move";
            if chip(ui, name, is_chosen(self, formation)).on_hover_text(hint).clicked() {
                R::gesture(self, Gesture::Form(formation));
            }
        }
    }

    /// The controls for a selection that is being marched.
    pub fn march_controls(&mut self, ui: &mut Ui) {
        if self.units().next().is_some() {
            caption(
                ui,
                if self.units().all(|unit| unit.arm == Arm::Guns) { "Arrive" } else { "Arrive in" },
            );
            self.offer_formations(ui, |sheet, wanted| {
                sheet.units().all(|unit| sheet.aim_of(unit).1 == wanted)
            });
        }
        let (units, commander) = (self.selection.units.clone(), self.commander());
        let has_any = !units.is_empty() || commander.is_some();
        if has_any
            && chip(ui, "Halt", false).on_hover_text("Stay here, and end any march").clicked()
        {
            self.edit(|draft, _| {
                for unit in units {
                    draft.halt(unit);
                }
                draft.rides.retain(|&command, _| Some(command) != commander);
            });
        }
    }
}
