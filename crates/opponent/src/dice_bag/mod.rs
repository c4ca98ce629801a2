//! The computer players of Dice Bag.
//!
//! The foot that can soonest be there holds each objective, and the
//! rest make for the enemies that suit them. For each die he lists each commander's best volleys,
//! charges, advance, reload, ambush and rally, each for as many units as gain by it, and values
//! them in points of Cohesion. Volleys and charges count for more as they come to outnumber the
//! dice that he can expect. He does not risk a rally for a single point, unless the unit is near
//! rout. In a large army he hears only the commanders who promise most (`hearing.rs`).
//!
//! The marshal also allows for the dice that are still in the bag, on both sides (`foresight.rs`).
//! Melees are fought only as the turn ends, so he waits in ambush, keeps his charges for when they
//! cannot be answered, and has his commanders ride to the fighting. He keeps a `reserve`. A task is
//! always the nearest enemy or objective, because a wing that is sent sideways bares its flank.

mod advance;
mod colonel;
mod fighting;
mod foresight;
mod hearing;
mod in_place;
mod officers;
mod random;
mod style;
#[cfg(test)]
mod tests;
mod worth;

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Side, Unit},
    umpire::{Setup, UnitSetup},
};
use galloper_rules::dice_bag::{Answer, DiceBag, Die, Event, Field, Question, Values, View};
use smallvec::SmallVec;

use crate::{
    Doctrine,
    doctrine::Hurt,
    fieldcraft::commands_of,
    manner::{self, Choice},
};

type Brief<'a> = crate::brief::Brief<'a, DiceBag>;

impl Doctrine for DiceBag {
    type Notes = hearing::Notes;
    type Style = style::Style;

    const HORIZON: u16 = 2;
    /// One unit's move changes who has every later die.
    const DOUBT: f32 = 3.0;
    const COST_PER_UNIT_TURN: f32 = 0.065;
    // A line must wheel to go sideways, and each step that it takes with its flank bare costs a die.
    const CAN_SHIFT_GROUND: bool = false;

    fn a_turns_march(values: &Values) -> Inches {
        values.foot_move.inches()
    }

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn answer(view: &View, brief: Brief, notes: &mut hearing::Notes, dice: &mut Dice) -> Answer {
        colonel::answer(view, brief, notes, dice)
    }

    fn reason(view: &View, answer: &Answer) -> String {
        colonel::reason(&Field::seen_in(view), answer)
    }

    /// It is the side's first die of the turn.
    fn is_for_plans(view: &View) -> bool {
        let Some((side, Question::Order)) = view.asked() else { return false };
        view.state.bag.drawn().iter().filter(|&&die| die == Die::Army(side)).count() == 1
    }

    fn concerned(view: &View, side: Side) -> Vec<CommandId> {
        let field = Field::seen_in(view);
        match view.asked().map(|(_, &question)| question) {
            Some(Question::Order) => {
                let leaders = field.leaders_of(side).filter(|leader| leader.free_slots() > 0);
                let pairs = leaders.clone().flat_map(|leader| {
                    field.at_the_orders_of(leader).into_iter().map(move |unit| (leader, unit))
                });
                let able = pairs.filter(|(_, unit)| field.is_idle(unit));
                let able: Vec<_> =
                    able.flat_map(|(leader, unit)| [leader.id, unit.command]).collect();
                // Otherwise the die is of use only to one who rides to another's units first.
                if able.is_empty() { leaders.map(|leader| leader.id).collect() } else { able }
            }
            Some(Question::Guns) => commands_of(field.guns(side)),
            Some(Question::Ambush { unit, .. }) => commands_of(field.regiment(unit).into_iter()),
            Some(Question::Officers) => field
                .commanders(side)
                .map(|(id, _)| id)
                .filter(|&id| field.check_rider(id).is_ok())
                .collect(),
            None => Vec::new(),
        }
    }

    fn choices(view: &View, side: Side) -> Vec<Choice> {
        let (field, values) = (view.field(), &view.setup.values);
        manner::choices(field, (side, &view.holders.0), values.musket_range.inches(), |unit| {
            (field.is_idle(unit) && !field.is_in_contact(unit)).then(|| unit.stride(values))
        })
    }

    fn hurts(event: &Event, setup: &Setup<Self>) -> SmallVec<[Hurt; 2]> {
        let Event::Struck { blow, .. } = event else { return SmallVec::new() };
        let stands = blow.throw.expected() * a_point(setup.unit(blow.on).1, &setup.values);
        SmallVec::from_iter([Hurt { by: blow.by, on: blow.on, stands }])
    }

    /// A unit counts in full towards its army's breaking until it routs, so a third of it is for
    /// being there at all.
    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, values: &Values) -> f32 {
        let [now, at_first] = [unit.troops.cohesion, listed.profile.cohesion(values)]
            .map(|cohesion| f32::from(cohesion.saturating_sub(values.routs_at)));
        (1.0 + 2.0 * now / at_first.max(1.0)) / 3.0
    }

    fn mischance(event: &Event, setup: &Setup<Self>) -> Option<(Side, f32)> {
        let Event::Struck { blow, hits, .. } = event else { return None };
        let (command, unit) = setup.unit(blow.on);
        let hits = f32::from(*hits) - blow.throw.expected();
        Some((command.side, hits * a_point(unit, &setup.values)))
    }
}

/// What a point of a unit's Cohesion is in stands.
fn a_point(unit: &UnitSetup<DiceBag>, values: &Values) -> f32 {
    f32::from(unit.stands)
        / f32::from(unit.profile.cohesion(values).saturating_sub(values.routs_at).max(1))
}
