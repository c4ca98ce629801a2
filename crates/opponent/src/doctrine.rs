//! What the computer must be told of a rule set in order to play it.

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Side, Unit},
    umpire::{Plain, Rules, Setup, Snapshot, UnitSetup, View},
};

use crate::brief::Brief;

/// The weights and distances in a rule set's rules of thumb.
pub trait Style: Copy {
    const COLONEL: Self;
    /// That of the marshal, and of a player's delegates.
    const MARSHAL: Self;

    fn bolder(self) -> Self;
    fn warier(self) -> Self;

    /// The same, for a side that cannot afford to wait. `urgency` is from 0 to 1.
    fn pressed(self, _urgency: f32) -> Self {
        self
    }

    /// The same, for a side that must march on the objectives now, if it would have put that off.
    fn for_the_objectives(self) -> Self {
        self
    }

    /// The same, with each unit handled a little differently as the dice suggest, if the rules of
    /// thumb allow for that.
    fn improvising(self) -> Option<Self> {
        None
    }
}

pub trait Doctrine: Rules {
    /// What a side remembers between decisions. They are that side's secret.
    type Notes: Plain + Default;
    type Style: Style;

    /// How many turns the marshal plays a plan forward.
    const HORIZON: u16;
    /// What it takes out of his budget to play one unit through one turn.
    const COST_PER_UNIT_TURN: f32;
    /// Whether a command can be sent across its own army's front. If not, it is given only what
    /// lies ahead of it.
    const CAN_SHIFT_GROUND: bool = true;

    /// About how far foot get in a turn.
    fn a_turns_march(values: &Self::Values) -> Inches;

    /// Whether notes that have been read from a file could be for this battle.
    fn can_follow(_: &Self::Notes, _: &Setup<Self>) -> bool {
        true
    }

    /// Any legal answer.
    fn random(view: &View<Self>, side: Side, dice: &mut Dice) -> Self::Answer;

    /// A sensible answer, by rules of thumb. It is legal if the brief is for the whole side, or for
    /// all who are [`Self::concerned`]. Otherwise it is only their part of one.
    fn answer(
        view: &View<Self>,
        brief: Brief<Self>,
        notes: &mut Self::Notes,
        dice: &mut Dice,
    ) -> Self::Answer;

    fn colonel(
        view: &View<Self>,
        side: Side,
        notes: &mut Self::Notes,
        dice: &mut Dice,
    ) -> Self::Answer {
        Self::answer(view, Brief::colonels(side), notes, dice)
    }

    /// From the saddle, the answer of those on the spot. Each goes by his own horizon in the view.
    fn subordinates(view: &View<Self>, side: Side, dice: &mut Dice) -> Self::Answer {
        Self::colonel(view, side, &mut Self::Notes::default(), dice)
    }

    /// What an answer comes to and why, as a clause.
    fn reason(view: &View<Self>, answer: &Self::Answer) -> String;

    /// Whether the pending decision is the one in its side's turn at which plans are made.
    fn is_for_plans(view: &View<Self>) -> bool;

    /// The commands that the pending decision is about: none, if it is the commander's own.
    fn concerned(view: &View<Self>, side: Side) -> Vec<CommandId>;

    /// Fills the blanks in a copy of the view, at a decision that is for plans, with what might be
    /// in them.
    fn guess(_: &mut Snapshot<Self>, _: &View<Self>, _: Side, _: &mut Dice) {}

    /// How much of its first strength a unit still has, from 0 to 1.
    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, values: &Self::Values) -> f32;

    /// The side that an event's dice were thrown against, and how many stands' worth more it lost
    /// than it could have expected. The marshal discounts that, to judge a plan in fewer trials.
    fn mischance(_: &Self::Event, _: &Setup<Self>) -> Option<(Side, f32)> {
        None
    }
}
