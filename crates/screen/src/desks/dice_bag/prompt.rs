//! The prompt bar: the six faces of the die, and what the order comes to.

use bevy_egui::egui::{Key, Ui, WidgetType, vec2};
use galloper_core::table::{Arm, Side, UnitId};
use galloper_opponent::Doctrine;
use galloper_rules::dice_bag::{
    Answer, Deed, Destination, DiceBag, Die, Face, Order, Question, Refusal, View,
};

use super::{Sheet, summary::summary};
use crate::{
    app::settings::worded,
    desks::{
        Intent,
        marching::{Bar, Offer},
    },
    widgets::{
        announce, button, caption, chip, pressed_at,
        theme::{CREAM, DELEGATED},
    },
};

const FACE_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

pub fn show(
    sheet: &mut Sheet,
    bar: &mut Bar<DiceBag>,
    view: &View,
    side: Side,
    question: Question,
) {
    let (targets, rides) =
        sheet.draft.as_ref().map(|it| (it.targets.clone(), it.rides.clone())).unwrap_or_default();
    let (ask, offer, guidance) = match question {
        Question::Order => return order(sheet, bar, view, side),
        Question::Ambush { unit, victim } => return ambush(sheet, bar, [unit, victim]),
        Question::Guns => (
            "a red die: lay your guns",
            Offer::new("Fire the guns", Answer::Targets(targets)),
            "Each fires at the nearest enemy, unless you click it and then another. It keeps that target for the turn.",
        ),
        Question::Officers => (
            "move any officers?",
            Offer::new(if rides.is_empty() { "Stay" } else { "Ride" }, Answer::Rides(rides)),
            "Drag any who have not moved in this turn. The Command view shows where each can rally a unit.",
        ),
    };
    bar.ask(sheet, ask, offer, |_, _| {});
    bar.explain(sheet, None, Ok(guidance.to_owned()), |_, _| {});
}

/// A face of the die, to pick. One that will not do is dimmed, and says why.
fn face(ui: &mut Ui, face: Face, is_chosen: bool, objection: Option<&Refusal>) -> bool {
    let hint = match face {
        Face::Advance => "A standard move, to one point",
        Face::Run => {
            "A charge: a double move, and the only way into contact. In a melee, it adds dice"
        }
        Face::Fire => "Stand and fire. They must then reload",
        Face::Down => "One unit stands and reloads, for extra dice next time",
        Face::Ambush => "One unit waits, and fires or charges when an enemy comes in reach",
        Face::Rally => {
            "One unit tries to win back a point of Cohesion. If it fails, what is lost stays lost"
        }
    };
    let chip = ui.scope(|ui| {
        ui.multiply_opacity(if objection.is_some() { 0.4 } else { 1.0 });
        chip(ui, face.name(), is_chosen)
    });
    announce(&chip.inner, WidgetType::Button, &format!("Order: {}", face.name()));
    chip.inner
        .on_hover_text(worded(ui.ctx(), objection.map_or(hint.to_owned(), Refusal::to_string)))
        .clicked()
}

fn order(sheet: &mut Sheet, bar: &mut Bar<DiceBag>, view: &View, side: Side) {
    let (order, refusal) =
        sheet.drafted_order().map_or((None, None), |it| (it.clone().ok(), it.err()));
    let delegates = sheet.delegates_order().cloned();
    let name = |order: &Order| &view.setup.command(order.commander).name;
    let theirs = |it: &Order| {
        (
            format!("{} would {}", name(it), DiceBag::reason(view, &Answer::Order(it.clone()))),
            DELEGATED,
        )
    };
    let summary =
        delegates.as_ref().map(theirs).or_else(|| Some((summary(sheet, order.as_ref()?), CREAM)));
    let may_ride = order
        .as_ref()
        .is_some_and(|it| it.ride.is_none() && sheet.field.check_rider(it.commander).is_ok());
    let label = delegates
        .as_ref()
        .map_or("Give the order".to_owned(), |it| format!("Leave it to {}", name(it)));
    let offer = if sheet.is_told_to_pass() {
        Offer::new("Let it go by", Answer::Pass)
    } else {
        Offer { label, answer: delegates.or(order).map(Answer::Order) }
    };
    bar.ask(sheet, "your die", offer, |ui, intents| {
        let left = view.state.bag.left(Die::Army(side));
        let passes = [
            ("Pass", "Give this die to nobody".to_owned(), Answer::Pass),
            (
                "Pass the rest",
                format!("Give up this die, and the {left} more of yours in the bag"),
                Answer::PassTheRest,
            ),
        ];
        for (label, hint, answer) in passes {
            if button(ui, label).on_hover_text(hint).clicked() {
                intents.push(Intent::answer(answer));
            }
        }
    });
    let guidance = match (refusal, sheet.deed()) {
        (Some(refusal), _) => Err(refusal.into()),
        _ if sheet.selection.units.is_empty() => {
            Ok("Click the units that are to have one order, or a commander for all of his. \
 Then click the cloth or an enemy."
                .to_owned())
        }
        (_, None) => Ok("Click the cloth or an enemy, or pick an order. \
 Click more units to add them."
            .to_owned()),
        _ if may_ride => Ok("Drag the commander if he is to ride first.".to_owned()),
        _ => Ok(String::new()),
    };
    bar.explain(sheet, summary, guidance, controls);
}

fn controls(ui: &mut Ui, sheet: &mut Sheet) {
    if sheet.selection.units.is_empty() {
        return;
    }
    ui.spacing_mut().button_padding = vec2(8.0, 5.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    for (each, key) in Face::ALL.into_iter().zip(FACE_KEYS) {
        let Some(deed) = sheet.deed_for(each) else { continue };
        let objection = sheet.objection(deed).map(|(_, refusal)| refusal);
        if face(ui, each, sheet.deed() == Some(deed), objection.as_ref()) || pressed_at(ui, key) {
            sheet.give(deed);
        }
    }
    ui.add_space(8.0);
    if let Some(Deed::Advance(Destination { formation, .. })) = sheet.deed() {
        return sheet.offer_formations(ui, |sheet, wanted| {
            sheet.units().all(|unit| formation.unwrap_or(unit.formation()) == wanted)
        });
    }
    for (arm, name) in [(Arm::Foot, "Foot only"), (Arm::Horse, "Horse only")] {
        let units: Vec<UnitId> =
            sheet.units().filter(|unit| unit.arm == arm).map(|unit| unit.id).collect();
        if (1..sheet.selection.units.len()).contains(&units.len())
            && chip(ui, name, false).clicked()
        {
            sheet.regroup(units);
        }
    }
}

fn ambush(sheet: &mut Sheet, bar: &mut Bar<DiceBag>, units: [UnitId; 2]) {
    let offer = match sheet.choice.flatten() {
        Some(Face::Fire) => Offer::new("Open fire", Answer::Spring(Face::Fire)),
        Some(face) => Offer::new("Run at them", Answer::Spring(face)),
        None => Offer::new("Let them by", Answer::Pass),
    };
    bar.ask(sheet, "spring the ambush?", offer, |_, _| {});
    let [ours, theirs] = units.map(|unit| sheet.field.unit_name(unit));
    let guidance = format!("{theirs} has come within reach of {ours}. This takes no die.");
    bar.explain(sheet, None, Ok(guidance), |ui, sheet| {
        ui.add_space(24.0);
        caption(ui, "This time");
        for each in [Face::Fire, Face::Run] {
            let objection = sheet.field.check_spring(units, each).err();
            match (face(ui, each, sheet.choice == Some(Some(each)), objection.as_ref()), objection)
            {
                (true, Some(objection)) => sheet.refuse(objection, None),
                (true, None) => sheet.choice = Some(Some(each)),
                (false, _) => {}
            }
        }
        if chip(ui, "Not yet", sheet.choice == Some(None)).on_hover_text("Stay in ambush").clicked()
        {
            sheet.choice = Some(None);
        }
    });
}
