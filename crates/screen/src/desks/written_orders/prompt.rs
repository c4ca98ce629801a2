//! The prompt bar under Written Orders.

use bevy_egui::egui::{Align, Button, Event, Id, Key, Layout, TextEdit, Ui, WidgetType, vec2};
use galloper_core::table::Arm;
use galloper_core::{
    table::{CommandId, Piece, Side},
    umpire::{Cited, Describe, Goal, Rules, count},
};
use galloper_rules::written_orders::{
    Answer, Ending, Order, Refusal, Stage, View, WrittenOrders,
    combat::{Ranks, Stance},
};

use super::{
    Desk,
    draft::{Draft, fellows, must_enter},
};
use crate::{
    battle::panels::prompt::{advice, guidance, headline, march_on, resolve},
    desks::{Intent, Pause, objection::Objection},
    widgets::{
        announce, button, chip, one_line, pressed, primary,
        theme::{self, CREAM, GOLD},
    },
};

/// The combat waits before each card, and at its end.
pub fn pause(view: &View) -> Option<Pause> {
    let (step, army) = (view.next_step()?, |side| &view.setup.armies[side].name);
    match step.stage {
        Stage::Card => Some(Pause {
            heading: format!("The {} draw next", army(step.side)),
            guidance: WrittenOrders::decks(view)
                .into_iter()
                .map(|deck| deck.outlook)
                .collect::<String>()
                + ". A round of fire follows every card.",
            button: "Draw a card",
            is_last: false,
        }),
        Stage::Retire => Some(Pause {
            heading: format!("The {} win the combat", army(step.side.enemy())),
            guidance: format!(
                "The {} retire until {} from the victors, and lose their next March re-forming.",
                army(step.side),
                view.setup.values.retreat
            ),
            button: "Continue",
            is_last: true,
        }),
        _ => None,
    }
}

/// A stance's name, and what it means.
pub fn stance_words(stance: Stance, can_fire: bool) -> (&'static str, &'static str) {
    match stance {
        Stance::Stand if can_fire => {
            ("Stand", "wait, and fire for as long as the enemy takes to close")
        }
        Stance::Stand => ("Stand", "wait where you are, and let the enemy come"),
        Stance::PressOn => ("Press on", "close as fast as the cards allow"),
        Stance::Together => ("Keep together", "hold the horse to the pace of the foot"),
    }
}

impl Desk {
    pub(super) fn ask_stance(
        &self,
        ui: &mut Ui,
        view: &View,
        side: Side,
        intents: &mut Vec<Intent>,
    ) {
        let ranks = Ranks::of(&view.forces);
        let open = Stance::open_to(side, &view.state, &ranks);
        let can_fire = ranks.side(side).any(|unit| unit.arm != Arm::Horse);
        headline(ui, &format!("{}: pick a stance", view.setup.armies[side].name), |ui| {
            for (index, &stance) in open.iter().enumerate() {
                let name = stance_words(stance, can_fire).0;
                let picked =
                    if index == 0 { primary(ui, name, true) } else { button(ui, name).clicked() };
                if picked {
                    intents.push(Intent::answer(Answer::Stance(stance)));
                }
            }
            resolve(ui, intents);
            advice(ui, intents);
        });
        let meanings = open
            .iter()
            .map(|&stance| stance_words(stance, can_fire))
            .map(|(name, means)| format!("{name}: {means}."));
        guidance(ui, meanings.collect::<Vec<_>>().join(" "));
        if let Some(counsel) = &self.advice {
            one_line(ui, counsel, theme::sans(13.0), GOLD);
        }
    }

    pub(super) fn ask_orders(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
        let Some(draft) = &self.draft else { return };
        let (answer, army) = (draft.legal_part(view), &view.setup.armies[draft.side].name);
        let fault = draft.first_fault(view).map(|(to, refusal)| {
            Objection::new(format!("{}: {refusal}", view.setup.command(to).name), refusal.rule())
        });
        let stranded = draft.commander.is_some_and(|to| !view.setup.ground.bears_rider(to));
        let fault = fault.or(stranded.then(|| Refusal::NoFooting.into()));
        let ready = fault.is_none() && WrittenOrders::check(view, &answer).is_ok();
        let (heading, done) = match &answer {
            Answer::Dispatch { letters, commander } => (
                format!("{army}: any new orders?"),
                match (letters.len(), commander) {
                    (0, None) => "No orders".to_owned(),
                    (0, Some(_)) => "Ride there".to_owned(),
                    (1, None) => "Send the courier".to_owned(),
                    (count, None) => format!("Send {count} couriers"),
                    (count, Some(_)) => format!("Send {count}, and ride"),
                },
            ),
            _ => match view
                .forces
                .of(draft.side)
                .filter(|c| {
                    draft.letter(c.id, view).map_or(must_enter(c.id, view), |it| it.is_err())
                })
                .count()
            {
                0 => (format!("{army}: first orders are written"), "Seal the orders".to_owned()),
                left => {
                    (format!("{army}: first orders, {left} to write"), "Seal the orders".to_owned())
                }
            },
        };
        let mut stays = false;
        headline(ui, &heading, |ui| {
            if primary(ui, &done, ready) {
                intents.push(Intent::answer(answer.clone()));
            }
            advice(ui, intents);
            if draft.commander.is_some() {
                stays = button(ui, "Call off the ride")
                    .on_hover_text("Your commander keeps to his old plan")
                    .clicked();
            }
            // In a fog, his being asked again would tell the other player that he has had news.
            if ready && answer == Answer::NO_ORDERS && view.knowledge.is_none() {
                march_on(ui, intents);
            }
        });

        if let (true, Some(draft)) = (stays, &mut self.draft) {
            draft.commander = None;
        }

        ui.spacing_mut().item_spacing.y = 4.0;
        let outlook = match self.addressee(view) {
            Some(brigade) => {
                self.order_sheet(ui, view, brigade);
                self.outlook(view, brigade)
            }
            None => {
                guidance(ui, self.instructions(view));
                self.advice.clone().unwrap_or_default()
            }
        };
        match fault {
            Some(fault) => fault.show(ui),
            None => _ = one_line(ui, outlook, theme::sans(12.5), GOLD),
        }
    }

    fn instructions(&self, view: &View) -> String {
        let Some(draft) = &self.draft else { return String::new() };
        if self.commander_is_selected(view) {
            let arrives = self.forecast().and_then(|forecast| forecast.commander.as_ref()?.arrives);
            let arrives = arrives
                .map(|turn| format!(" He will be there on turn {turn}."))
                .unwrap_or_default();
            let sight =
                if view.is_from_the_saddle() { " From a hill he sees further." } else { "" };
            return format!(
                "Click where your commander is to ride.{sight} Couriers set out from wherever he is.{arrives}"
            );
        }
        let how = "Click one of your brigades, then the junctions that it must march through.";
        let idle = view
            .forces
            .of(draft.side)
            .filter(|c| c.whereabouts.in_play() && c.state.ahead().is_empty());
        match idle.count() {
            _ if draft.is_first => {
                format!("{how} Those that share an entry queue in the order written.")
            }
            _ if view.is_from_the_saddle() => {
                format!("{how} Or click your commander, and where he is to ride.")
            }
            0 => format!("{how} All are under orders."),
            1 => format!("{how} One is holding."),
            idle => format!("{how} {idle} are holding."),
        }
    }

    /// The order as text, with the buttons that edit it.
    fn order_sheet(&mut self, ui: &mut Ui, view: &View, brigade: CommandId) {
        let Some(draft) = &mut self.draft else { return };
        let order = draft.letter(brigade, view).and_then(Result::ok).map(|letter| letter.order);
        let mut finished = false;
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.spacing_mut().item_spacing.x = 5.0;
            one_line(
                ui,
                format!("To {}", view.setup.command(brigade).name),
                theme::bold(13.0),
                CREAM,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let more = draft.is_first && draft.unwritten(view).any(|other| other != brigade);
                finished = ui
                    .button(if more { "Next brigade" } else { "Done" })
                    .on_hover_text("Enter")
                    .clicked();
                edit_buttons(ui, draft, brigade, order, view);
                let (id, typed_well) = (
                    Id::new(("order", brigade)),
                    matches!(draft.letter(brigade, view), Some(Ok(_))),
                );
                if !typed_well && ui.input(|input| input.events.iter().any(is_a_digit)) {
                    ui.memory_mut(|memory| memory.request_focus(id));
                }
                let hint = format!("Click junctions, or type: {}", example(brigade, view).typed());
                let field = TextEdit::singleline(draft.text(brigade))
                    .id(id)
                    .hint_text(hint)
                    .char_limit(1200);
                let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 5.0)));
                announce(&field, WidgetType::TextEdit, "Order");
                if field.changed() {
                    ui.ctx().request_repaint();
                }
                finished |= pressed(ui, Key::Enter);
            });
        });
        if finished && matches!(draft.letter(brigade, view), Some(Err(_))) {
            ui.memory_mut(|memory| memory.request_focus(Id::new(("order", brigade))));
        } else if finished {
            let waiting: Vec<_> =
                draft.unwritten(view).filter(|&other| draft.is_first && other != brigade).collect();
            self.selected = waiting
                .iter()
                .find(|&&other| other > brigade)
                .or(waiting.first())
                .copied()
                .map(Piece::Command);
            ui.ctx().request_repaint();
        }
    }

    /// What will come of the selected brigade's order: the courier's ride, then the march.
    fn outlook(&self, view: &View, brigade: CommandId) -> String {
        let (Some(draft), Some(forecast)) = (&self.draft, self.forecast()) else {
            return String::new();
        };
        let march = forecast.marches.get(&brigade).and_then(|marches| marches.last());
        let Some(Ok(letter)) = draft.letter(brigade, view) else {
            return match march.filter(|march| march.leg.path.length().0 > 0.0) {
                _ if must_enter(brigade, view) => "Click an entry, lit in gold, then the junctions to pass. Gaps are filled by the shortest road.".to_owned(),
                Some(march) => match view.age_of(brigade) {
                    Some(age @ 1..) => format!("On news {} old, he {}.", count(age, "turn"), march.outlook(view)),
                    _ => format!("As things stand, he {}.", march.outlook(view)),
                },
                None if draft.is_first => "He holds where he is, unless you click the junctions that he is to pass.".to_owned(),
                None => "He will stay where he is until a courier reaches him.".to_owned(),
            };
        };
        let ride = forecast.rides.iter().rfind(|ride| ride.letter.to == brigade);
        let mut sentences: Vec<String> =
            ride.iter().map(|ride| format!("Courier: {}", ride.outlook())).collect();
        if ride.is_none_or(|ride| ride.leg.arrives.is_some()) {
            sentences.extend(march.map(|march| {
                format!("{} {}", view.setup.command(brigade).name, march.outlook(view))
            }));
        }
        let mut goals = view.setup.victory.goals.iter().filter(|goal| goal.side() == draft.side);
        let counts = goals.any(|Goal::Exit { by, .. }| {
            letter.order.line.last().is_some_and(|end| by.contains(end))
        });
        if letter.order.ending == Ending::Exit && !counts {
            sentences.insert(0, "Leaving there wins nothing, and is for good".to_owned());
        }
        if let Some(age @ 1..) = view.age_of(brigade) {
            sentences.insert(0, format!("On news {} old", count(age, "turn")));
        }
        sentences.join(". ") + "."
    }
}

fn is_a_digit(event: &Event) -> bool {
    matches!(event, Event::Text(text) if text.starts_with(|letter: char| letter.is_ascii_digit()))
}

/// A short order that a brigade could really be given.
fn example(brigade: CommandId, view: &View) -> Order {
    let (roads, mut line) =
        (view.setup.ground.roads(), view.setup.command(brigade).entries[..1].to_vec());
    for _ in 0..2 {
        let onward = roads.neighbours(line[line.len() - 1]).iter().map(|leg| leg.0);
        let next = onward.into_iter().find(|next| !line.contains(next));
        line.extend(next);
    }
    Order { line, ending: Ending::Hold }
}

/// Added from the right.
fn edit_buttons(
    ui: &mut Ui,
    draft: &mut Draft,
    brigade: CommandId,
    order: Option<Order>,
    view: &View,
) {
    let written = !draft.text(brigade).is_empty();
    if ui.add_enabled(written, Button::new("Clear")).clicked() {
        draft.write(brigade, String::new());
    }
    if ui
        .add_enabled(written, Button::new("Take back"))
        .on_hover_text("Or right-click the table")
        .clicked()
    {
        draft.take_back(brigade);
    }
    if let (Some(order), Some(formation)) = (&order, view.setup.command(brigade).within.last())
        && !fellows(brigade, view).is_empty()
    {
        let hint = format!("The same order to every brigade of {formation}");
        if ui.button("Whole division").on_hover_text(hint).clicked() {
            draft.share(brigade, order, view);
        }
    }
    if must_enter(brigade, view) && order.is_some() {
        let hint = "Enter before the other brigades that share this entry";
        if ui.button("Go first").on_hover_text(hint).clicked() {
            draft.put_first(brigade);
        }
    }
    let at_edge =
        |order: &Order| order.line.last().is_some_and(|&end| view.setup.ground.leads_off(end));
    if let Some(order) = order.filter(at_edge) {
        for (name, ending) in [("Exit", Ending::Exit), ("Hold", Ending::Hold)] {
            if chip(ui, name, order.ending == ending).clicked() {
                draft.write(brigade, Order { ending, ..order.clone() }.typed());
            }
        }
    }
}
