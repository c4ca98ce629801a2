//! What the computer must be told of a rule set in order to play it.

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Side, Unit, UnitId},
    umpire::{Battle, Plain, Rules, Setup, Snapshot, UnitSetup, View},
};
use smallvec::SmallVec;

use crate::{Budget, brief::Brief, manner::Choice, written_orders::SandTable};

/// The weights and distances in a rule set's rules of thumb.
pub trait Style: Copy {
    const COLONEL: Self;
    const MARSHAL: Self;
    /// That of a subordinate who is left to himself.
    const DELEGATE: Self;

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
}

/// What a blow could be expected to cost a unit, in stands, whatever the dice did.
#[derive(Clone, Copy)]
pub struct Hurt {
    pub by: UnitId,
    pub on: UnitId,
    pub stands: f32,
}

pub trait Doctrine: Rules {
    /// What a side remembers between decisions. They are that side's secret.
    type Notes: Plain + Default;
    type Style: Style;

    /// How many turns the marshal plays a plan forward.
    const HORIZON: u16;
    /// And how many, to see how its units are best handled.
    const TACTICAL_HORIZON: u16 = 2;
    /// In stands: how much better than the usual another manner must do over all its trials. The
    /// more that luck sways one trial, the more it must be.
    const DOUBT: f32 = 1.2;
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

    /// The units whose handling in this turn is worth thinking about.
    fn choices(_: &View<Self>, _: Side) -> Vec<Choice> {
        Vec::new()
    }

    /// A model on which the marshal tries routes out in place of plans, for all but those who are
    /// `delegated`.
    fn sand_table(
        _: &View<Self>,
        _: Brief<Self>,
        _: &Self::Notes,
        (_delegated, _): (&[CommandId], Budget),
        _: &mut Dice,
    ) -> Option<SandTable> {
        None
    }

    /// What each side could expect its fire to do in the phase that is beginning, where the cards
    /// decide whether it fires at all.
    fn hurts_in_prospect(_: &mut Battle<Self>) -> Vec<Hurt> {
        Vec::new()
    }

    /// The blows in an event.
    fn hurts(_: &Self::Event, _: &Setup<Self>) -> SmallVec<[Hurt; 2]> {
        SmallVec::new()
    }

    /// How much of its first strength a unit still has, from 0 to 1.
    fn vigour(unit: &Unit<Self>, listed: &UnitSetup<Self>, values: &Self::Values) -> f32;

    /// The side that an event's dice were thrown against, and how many stands' worth more it lost
    /// than it could have expected. The marshal discounts that, to judge a plan in fewer trials.
    fn mischance(_: &Self::Event, _: &Setup<Self>) -> Option<(Side, f32)> {
        None
    }
}
