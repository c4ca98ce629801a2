//! From the saddle: the reports that have come in, the answers that are awaited, and the gallopers.

use bevy_egui::egui::{ScrollArea, Sense, Ui, UiBuilder, WidgetType, vec2};
use galloper_core::{
    table::{CommandId, Piece},
    umpire::{Awaited, DynView, Knowledge, LogEntry, count},
};

use crate::{
    desks::{Intent, Target},
    widgets::{
        self, announce, chip, name_field,
        theme::{self, ALARM, CLARET, CREAM, DIM, GOLD, INK, PAPER},
        words,
    },
};

/// More than these are only counted, and can be read in the log.
const REPORTS_SHOWN: usize = 3;

pub struct News<'a> {
    pub view: &'a DynView,
    pub log: &'a [LogEntry],
    pub selected: Option<Piece>,
    /// Whether the commander is being asked for orders.
    pub is_asked: bool,
}

impl News<'_> {
    pub fn show(&self, ui: &mut Ui, intents: &mut Vec<Intent>) {
        let knowledge = self.view.knowledge.as_deref().filter(|it| it.is_from_the_saddle());
        let Some(knowledge) = knowledge else { return };
        ui.horizontal(|ui| {
            words(ui, "Reports", theme::serif(18.0), GOLD);
            if self.is_asked && knowledge.turn > 0 {
                self.gallopers(ui, knowledge, intents);
            }
        });
        self.of_the_selected(ui, knowledge, intents);
        self.reports(ui, intents);
        for awaited in &knowledge.awaited {
            self.awaited(ui, knowledge, awaited, intents);
        }
        ui.add_space(4.0);
    }

    fn name(&self, id: CommandId) -> String {
        self.view.details.name(Piece::Command(id))
    }

    /// Whether a galloper could be sent to a command, if there were one at hand.
    fn can_be_asked(&self, knowledge: &Knowledge, id: CommandId) -> bool {
        let command = &self.view.forces.commands[id.index()];
        command.side == self.view.side_in_hand()
            && command.whereabouts.in_play()
            && knowledge.last_known(id).is_some()
            && knowledge.request_to(id).is_none()
    }

    fn gallopers(&self, ui: &mut Ui, knowledge: &Knowledge, intents: &mut Vec<Intent>) {
        let commands = self.view.forces.commands.iter().map(|it| it.id);
        let mut silent = Vec::from_iter(commands.filter(|&id| self.can_be_asked(knowledge, id)));
        silent.sort_by_key(|&id| knowledge.last_known(id).map(|it| it.turn));
        let at_hand = knowledge.gallopers_at_hand();
        let menu = ui.add_enabled_ui(at_hand > 0 && !silent.is_empty(), |ui| {
            ui.menu_button("Send for news…", |ui| {
                widgets::note(ui, format!("You have {} at hand.", count(at_hand, "galloper")));
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for &id in &silent {
                        let date = knowledge.date_of(id, &self.view.setup).unwrap_or_default();
                        if ui.button(format!("To {}, silent since {date}", self.name(id))).clicked()
                        {
                            intents.push(Intent::AskForNews(id, true));
                        }
                    }
                });
            })
        });
        let reason = if at_hand == 0 {
            "All your gallopers are out"
        } else {
            "All your troops are in sight"
        };
        (menu.inner.response.on_hover_text("A galloper rides there and back, with no order"))
            .on_disabled_hover_text(reason);
    }

    fn of_the_selected(&self, ui: &mut Ui, knowledge: &Knowledge, intents: &mut Vec<Intent>) {
        let Some(id) = self.selected.and_then(|it| self.view.setup.command_of(it)) else { return };
        let Some(provenance) = knowledge.provenance(id, &self.view.setup) else { return };
        words(
            ui,
            format!("{} is out of sight. {provenance}.", self.name(id)),
            theme::sans(12.0),
            CREAM,
        );
        let can_ask =
            self.is_asked && knowledge.gallopers_at_hand() > 0 && self.can_be_asked(knowledge, id);
        if can_ask && chip(ui, &format!("Ask {} for news", self.name(id)), false).clicked() {
            intents.push(Intent::AskForNews(id, true));
        }
    }

    /// Those that have come since he last wrote orders, with mere acknowledgements last.
    fn reports(&self, ui: &mut Ui, intents: &mut Vec<Intent>) {
        let recent = self.log.iter().rev().take_while(|it| it.turn + 1 >= self.view.clock.turn);
        let is_a_report = |it: &&LogEntry| {
            it.telling.rule.ends_with(".report") && it.telling.result == Some("delivered".into())
        };
        let mut reports = Vec::from_iter(recent.filter(is_a_report).map(|it| &it.telling));
        reports.sort_by_key(|it| (it.pieces.first().copied() != self.selected, !it.news));
        for report in reports.iter().take(REPORTS_SHOWN) {
            let slip = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                widgets::slip().fill(PAPER).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
                    words(ui, &report.headline, theme::bold(11.5), CLARET);
                    words(ui, format!("{}.", report.working), theme::serif(14.5), INK);
                });
            });
            announce(&slip.response, WidgetType::Button, &format!("Find: {}", report.headline));
            if slip.response.clicked() {
                let piece = report.pieces.first().copied();
                intents.push(Intent::Point(Target { piece, ..Target::default() }));
            }
        }
        match reports.len() {
            0 => _ = widgets::note(ui, "None has come this turn."),
            1..=REPORTS_SHOWN => {}
            all => _ = widgets::note(ui, format!("{} more are in the log.", all - REPORTS_SHOWN)),
        }
    }

    fn awaited(
        &self,
        ui: &mut Ui,
        knowledge: &Knowledge,
        awaited: &Awaited,
        intents: &mut Vec<Intent>,
    ) {
        let &Awaited { from, ref order, sent, due, answer_by } = awaited;
        let errand = match order {
            Some(order) => format!("To {}: {order}", self.name(from)),
            None => format!("To {}, for news", self.name(from)),
        };
        let is_in_time = |turn| turn <= self.view.setup.victory.turn_limit;
        let is_overdue = knowledge.is_overdue(awaited);
        let outlook = if is_overdue {
            "and no answer. It is overdue".to_owned()
        } else if !is_in_time(due) {
            "too late to get there before the end".to_owned()
        } else if !is_in_time(answer_by) {
            format!("due there on {due}. The battle may end before you hear")
        } else {
            format!("due there on {due}. Look for an answer by {answer_by}")
        };
        let ink = if is_overdue { ALARM } else { DIM };
        widgets::slip().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            words(ui, errand, theme::bold(12.0), CREAM);
            words(ui, format!("Sent on turn {sent}, {outlook}."), theme::sans(11.5), ink);
            if self.is_asked && order.is_none() && sent == knowledge.turn {
                let recall = chip(ui, "Call him back", false);
                name_field(&recall, &format!("Call back the galloper to {}", self.name(from)));
                if recall.clicked() {
                    intents.push(Intent::AskForNews(from, false));
                }
            }
        });
    }
}
