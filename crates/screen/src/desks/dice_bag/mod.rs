//! Dice Bag on screen: the bag, the command table, and one order for each die.

mod animation;
mod dice;
mod markers;
mod ordering;
mod papers;
mod prompt;
mod summary;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;
use galloper_core::table::{Arm, CommandId, Point, Pose, Side, UnitId};
use galloper_rules::{
    common::marching::Drill,
    dice_bag::{
        Answer, Deed, DiceBag, Event, Face, Field, Kind, Question, Refusal, Regiment, View,
    },
};

use super::{
    DeskConfig, Target,
    marching::{self, Bar, Draft, Gesture, Licence, MarchingUi, Preview},
    objection::Objection,
};
use crate::table_view::{chits::Counter, smoke::Cry};

type Sheet = marching::Sheet<DiceBag>;

impl MarchingUi for DiceBag {
    /// The order that the selected units are to have.
    type Sundries = Option<Deed>;
    /// What a unit in ambush is to do. With neither face, it waits.
    type Choice = Option<Face>;
    type Outlook = ();
    /// Whether a die is coming out of the bag.
    type Animation = bool;

    const CONFIG: DeskConfig = DeskConfig {
        picks_units: true,
        has_combats: false,
        prompt_height: 108.0,
        handling: &[
            ("1 to 6", "Pick a face of the die"),
            ("Click your units", "Add each to the group, or take it out"),
            ("Click a commander", "Select all his units that can take an order"),
            ("Then click the cloth", "Advance, keeping their places"),
            ("Or click an enemy", "Fire at him if they can, or else Run at him"),
            ("Drag a unit", "Advance or, onto an enemy, Run"),
            ("Drag a commander", "He rides there with his order, or as the turn ends"),
            ("Shift and drag", "Select the units in a box"),
            ("Drag the arrow, Q, E", "Turn the group"),
            ("Right click", "Undo"),
        ],
    };
    const DECLINE: Answer = Answer::Pass;
    const EXPORTS: &'static str = "The bag";
    const HABITS: &'static [(&'static str, &'static str)] =
        &[("Guns", "Nearest"), ("Ambushes", "Wait"), ("Officers", "Stay")];

    fn licence(question: &Question) -> Option<Licence> {
        match question {
            Question::Order | Question::Officers => Some(Licence::TO_RIDE),
            Question::Guns => Some(Licence::TO_FIRE),
            Question::Ambush { .. } => None,
        }
    }

    fn habit(question: &Question) -> Option<usize> {
        match question {
            Question::Order => None,
            Question::Guns => Some(0),
            Question::Ambush { .. } => Some(1),
            Question::Officers => Some(2),
        }
    }

    fn is_idle_question(question: &Question, side: Side, field: &Field) -> bool {
        matches!(question, Question::Order) && !field.has_good_use_for_a_die(side)
    }

    fn open(sheet: &mut Sheet, _: &View) {
        let field = &sheet.field;
        match (sheet.asked, &mut sheet.draft) {
            (Some((side, Question::Guns)), Some(draft)) => {
                draft.targets.extend(
                    field
                        .guns(side)
                        .filter_map(|gun| Some((gun.id, field.standing_target(gun)?.0.id))),
                );
            }
            (Some((_, Question::Ambush { unit, victim })), _) => {
                let is_horse = field.regiment(unit).is_some_and(|unit| unit.kind() == Kind::Horse);
                let faces =
                    if is_horse { [Face::Run, Face::Fire] } else { [Face::Fire, Face::Run] };
                sheet.choice = Some(
                    faces
                        .into_iter()
                        .find(|&face| field.check_spring([unit, victim], face).is_ok()),
                );
            }
            _ => {}
        }
    }

    fn are_sound(deed: &Option<Deed>, side: Side, field: &Field) -> bool {
        match *deed {
            Some(Deed::Run(target) | Deed::Fire(target)) => {
                field.regiment(target).is_some_and(|unit| unit.side != side)
            }
            Some(Deed::Advance(to)) => to.facing.is_none_or(|way| way.is_normalized()),
            _ => true,
        }
    }

    fn chosen(sheet: &Sheet) -> Option<Answer> {
        Some(sheet.choice?.map_or(Answer::Pass, Answer::Spring))
    }

    fn could_choose(sheet: &Sheet, answer: &Answer) -> bool {
        match (sheet.question(), answer) {
            (Some(&Question::Ambush { unit, victim }), &Answer::Spring(face)) => {
                sheet.field.check_spring([unit, victim], face).is_ok()
            }
            (_, answer) => *answer == Answer::Pass,
        }
    }

    fn takes_orders(sheet: &Sheet, unit: &Regiment) -> Result<(), Objection> {
        match sheet.question() {
            Some(Question::Order) => sheet.field.check_idle(unit).map_err(Into::into),
            Some(Question::Guns) if unit.arm == Arm::Guns => Ok(()),
            Some(Question::Guns) => Err(Refusal::OnlyGuns.into()),
            _ => Err(Objection::new("Only officers move now", "bag.ride")),
        }
    }

    fn may_ride(field: &Field, command: CommandId) -> Result<(), Objection> {
        field.check_rider(command).map_err(Into::into)
    }

    fn allows_one_ride(question: &Question) -> bool {
        *question == Question::Order
    }

    /// A commander's ride goes with the order.
    fn disband(draft: &mut Draft<Self>) {
        if draft.sundries.take().is_some() {
            draft.rides.clear();
        }
    }

    fn click(sheet: &mut Sheet, target: Target) -> bool {
        sheet.is_ordering() && sheet.toggle(target) || sheet.click(target)
    }

    fn gesture(sheet: &mut Sheet, gesture: Gesture) {
        if sheet.is_ordering() { sheet.order_by(gesture) } else { sheet.plot(gesture) }
    }

    fn pivot(sheet: &Sheet) -> Option<Pose> {
        sheet.aim_of_group()
    }

    fn advise(sheet: &mut Sheet, answer: Answer) -> &'static str {
        let (targets, rides) = match answer {
            Answer::Order(order) => {
                sheet.copy(order);
                return "This is what your marshal would order";
            }
            Answer::Spring(face) => {
                sheet.choice = Some(Some(face));
                return "This is what your marshal would do";
            }
            Answer::Pass | Answer::PassTheRest if sheet.is_ordering() => {
                sheet.regroup(Vec::new());
                sheet.choice = Some(None);
                return "Your marshal would pass this die";
            }
            Answer::Pass | Answer::PassTheRest => {
                sheet.choice = Some(None);
                return "Your marshal would wait";
            }
            Answer::Targets(targets) => (targets, BTreeMap::new()),
            Answer::Rides(rides) => (BTreeMap::new(), rides),
        };
        sheet.edit(|draft, _| draft.fill_in(Vec::new(), targets, rides));
        marching::DRAFTED
    }

    /// A die is the player's to give, so a delegate's order is only offered.
    fn entrust(sheet: &mut Sheet, answer: Answer) {
        if !sheet.is_ordering() {
            Self::advise(sheet, answer);
        }
    }

    fn drill(sheet: &Sheet) -> Option<Drill<Self>> {
        if let (Some(&Question::Ambush { unit, victim }), Some(Some(Face::Run))) =
            (sheet.question(), sheet.choice)
        {
            return Some(sheet.field.drill(&[unit], Deed::Run(victim)));
        }
        if let Some(order) = sheet.delegates_order() {
            return Some(sheet.field.drill(&order.units, order.deed));
        }
        let deed = sheet.deed()?;
        Some(sheet.field.drill(&sheet.able_units(deed), deed))
    }

    fn melee_note(after: &Field, unit: &Regiment, enemy: &Regiment) -> String {
        marching::exchange([after.blow_if(unit, true), after.blow(enemy)], unit.id)
    }

    fn foresee(sheet: &Sheet, preview: &mut Preview<Self>) {
        markers::add_marks(sheet, preview);
    }

    fn in_focus(sheet: &Sheet) -> Vec<UnitId> {
        match sheet.question() {
            Some(&Question::Ambush { unit, victim }) => vec![unit, victim],
            _ => Vec::new(),
        }
    }

    fn counters(sheet: &Sheet) -> Vec<Counter> {
        markers::counters(&sheet.field)
    }

    fn volley(event: &Event) -> Option<(UnitId, [Point; 2])> {
        let Event::Struck { blow, .. } = event else { return None };
        Some((blow.by, blow.line?))
    }

    fn cries(event: &Event) -> Vec<Cry> {
        Vec::from_iter(animation::cry(event))
    }

    fn witness(is_drawing: &mut bool, events: &[&Event], _: &Field) -> f32 {
        *is_drawing = events.iter().any(|event| matches!(event, Event::Drawn { .. }));
        events.iter().map(|event| animation::seconds(event)).fold(0.0, f32::max)
    }

    fn prompt(
        sheet: &mut Sheet,
        bar: &mut Bar<Self>,
        view: &View,
        (side, &question): (Side, &Question),
    ) {
        prompt::show(sheet, bar, view, side, question);
    }

    fn papers(sheet: &Sheet, ui: &mut Ui, view: &View, (&is_drawing, progress): (&bool, f32)) {
        papers::show(ui, sheet, &view.state, if is_drawing { progress } else { 1.0 });
    }
}
