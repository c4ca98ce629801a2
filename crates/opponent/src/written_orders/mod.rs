//! The computer players of Written Orders.
//!
//! The colonel first gives each brigade an objective, and then writes orders one brigade at a time.
//! He works from the roads and the victory conditions alone.
//!
//! - **With exits to reach,** he picks a main effort by dice, and gives each brigade the cheapest
//!   line. An enemy in the way counts as so many inches, and as fewer if friends attack him too. A
//!   battered brigade waits for others to clear its way.
//! - **With exits to cover,** he spreads the enemy over the roads to them, and posts each brigade
//!   where most would otherwise get through and it can arrive in time.
//! - **With objectives,** he shares the brigades out where they add most to the chance of holding
//!   each when time runs out, against the enemy who could be there. Those that are too few for what
//!   bars their way wait short of it for more.
//! - He sends a courier only when the new line or post is clearly better than the old.
//!
//! The marshal starts from the same rules of thumb, with a brigade in `reserve`, and then tries other
//! routes on a sand table.

mod assault;
mod attack;
mod chart;
mod colonel;
mod defence;
mod guess;
mod objectives;
mod random;
mod reserve;
mod sand_table;
mod style;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use galloper_core::{
    chance::Dice,
    table::{self, CommandId, Inches, Junction, Side, Unit},
    umpire::{Setup, Snapshot, UnitSetup},
};
use galloper_rules::written_orders::{Answer, Part, Stage, Values, View, WrittenOrders};
use serde::{Deserialize, Serialize};

pub use self::sand_table::SandTable;
use crate::{Budget, Doctrine};

type Brief<'a> = crate::brief::Brief<'a, WrittenOrders>;
type Command = table::Command<WrittenOrders>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    objectives: BTreeMap<CommandId, Objective>,
    /// The brigade that the marshal has yet to commit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reserve: Option<CommandId>,
}

/// What a brigade is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Objective {
    /// Get off the table along this line.
    BreakOut(Vec<Junction>),
    Guard(Junction),
    /// Get to this junction, through any enemy who is in the way, and hold it.
    Take(Junction),
    /// March along this line, and hold at the end of it.
    March(Vec<Junction>),
    /// Wait at one junction for enough friends to take another.
    Gather {
        at: Junction,
        to_take: Junction,
    },
}

impl Doctrine for WrittenOrders {
    type Notes = Notes;
    type Style = style::Style;

    const HORIZON: u16 = u8::MAX as u16;
    const COST_PER_UNIT_TURN: f32 = 0.016;

    fn can_follow(notes: &Notes, setup: &Setup<Self>) -> bool {
        let mut junctions = notes.objectives.values().flat_map(|objective| match *objective {
            Objective::BreakOut(ref line) | Objective::March(ref line) => line.clone(),
            Objective::Guard(post) | Objective::Take(post) => vec![post],
            Objective::Gather { at, to_take } => vec![at, to_take],
        });
        junctions.all(|junction| setup.ground.roads().place_of(junction).is_some())
    }

    fn a_turns_march(values: &Values) -> Inches {
        values.foot_march
    }

    fn random(view: &View, side: Side, dice: &mut Dice) -> Answer {
        random::answer(view, side, dice)
    }

    fn answer(view: &View, brief: Brief, notes: &mut Notes, dice: &mut Dice) -> Answer {
        colonel::answer(view, brief, notes, dice)
    }

    fn subordinates(view: &View, side: Side, _: &mut Dice) -> Answer {
        Answer::Stance(colonel::stance_in_character(view, side))
    }

    fn reason(_: &View, answer: &Answer) -> String {
        colonel::reason(answer)
    }

    fn is_for_plans(view: &View) -> bool {
        view.next_step().is_some_and(|step| step.stage != Stage::Stance)
    }

    fn concerned(view: &View, side: Side) -> Vec<CommandId> {
        let is_concerned = |brigade: &&Command| match Self::is_for_plans(view) {
            true => brigade.whereabouts.in_play(),
            false => brigade.units.iter().any(|unit| unit.troops.part != Part::NotEngaged),
        };
        view.forces.of(side).filter(is_concerned).map(|brigade| brigade.id).collect()
    }

    fn guess(snapshot: &mut Snapshot<Self>, view: &View, side: Side, dice: &mut Dice) {
        guess::orders(snapshot, view, side.enemy(), dice);
    }

    fn sand_table(
        view: &View,
        brief: Brief,
        notes: &Notes,
        terms: (&[CommandId], Budget),
        dice: &mut Dice,
    ) -> Option<SandTable> {
        SandTable::new(view, brief, notes, terms, dice)
    }

    fn vigour(unit: &Unit<Self>, _: &UnitSetup<Self>, _: &Values) -> f32 {
        f32::from(unit.troops.left()) / f32::from(unit.troops.boxes)
    }
}
