//! What a rule set must supply for the umpire to run it.

use std::{error::Error, fmt::Debug, sync::Arc};

use bevy_ecs::{component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    CommandSetup, Defeat, DefeatRules, Fogged, Lifted, Losses, Motion, Phases, RuleInfo,
    RuleValues, Sequence, Setup, Snapshot, Step, Telling, UnitSetup, View, Viewer,
};
use crate::table::{Arm, Command, Forces, Pace, PieceTypes};

/// Plain data, fit to be saved.
pub trait Plain:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T> Plain for T where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// A refusal that can say which rule it rests on.
pub trait Cited: Error {
    /// The rule's name, as the rulebook lists it under a heading.
    fn rule(&self) -> &'static str;
}

/// The types that a battle's set-up and its snapshots are made of.
pub trait BattleTypes: PieceTypes {
    /// The numbers that a scenario or a player may change.
    type Values: Debug + Send + Sync;
    /// What a scenario may say about a command's leader.
    type Leader: Plain + Default;
    /// What a scenario may say about a unit, beyond its arm and its size.
    type Profile: Plain + Default;
    /// The state that belongs to no piece, such as the decks.
    type State: Plain;
    type Step: Step;
    /// What stages and computer players are given of the pieces.
    type Field: Lifted<Self>;
}

pub trait Rules:
    BattleTypes<Values: RuleValues, State: Resource + Component<Mutability = Mutable>>
{
    const INFO: &'static RuleInfo;
    /// There is one if it has the rule value `sight`.
    const FOG: Option<&'static dyn Fogged<Self>> = None;

    type Event: Plain;
    type Answer: Plain;
    type Refusal: Cited + Clone + PartialEq + Send + Sync;

    /// The phases played once, before the first turn.
    fn opening() -> Sequence<Self> {
        Sequence::default()
    }

    fn turn() -> Sequence<Self>;

    /// How fast officers and couriers ride.
    fn pace(values: &Self::Values) -> Pace;

    /// How fast a column marches, if its quickest way is not a rider's.
    fn column_pace(_: &Self::Values) -> Option<Pace> {
        None
    }

    /// Each reason why a command cannot be played under these rules, as words to follow its name,
    /// with the index of the unit at fault if there is one.
    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)>;

    /// Whether a leader can have units of an arm as his own. Those that he cannot are made a
    /// command under him. The chief is his side's commander.
    fn can_lead(_: &Self::Leader, _is_chief: bool, _: Arm) -> bool {
        true
    }

    fn first_state(values: &Self::Values) -> Self::State;

    fn first_command_state(
        command: &CommandSetup<Self>,
        values: &Self::Values,
    ) -> Self::CommandState;

    fn first_troops(unit: &UnitSetup<Self>, values: &Self::Values) -> Self::Troops;

    /// Whether a unit can hold an objective, and does not count as lost to its army.
    fn is_steady(_: &Self::Troops) -> bool {
        true
    }

    /// What the fall of its officers adds to the losses of a command's army.
    fn toll(_: &Self::CommandState, _: &Self::Values) -> usize {
        0
    }

    fn defeat(values: &Self::Values) -> DefeatRules;

    /// The losses by which a command is beaten. One with no foot or horse of its own never is.
    fn wear(command: &Command<Self>, setup: &Setup<Self>) -> Option<Losses> {
        setup.command(command.id).fights().then(|| Losses::of_command(command, setup))
    }

    /// As a turn ends, before objectives change hands, beaten commands give ground.
    fn withdraw(_: &Arc<Setup<Self>>, _turn: u16, _: &mut Forces<Self>) -> Vec<Defeat> {
        Vec::new()
    }

    /// Changes what the phases are called, or whose they are, to suit some values.
    fn rephrase(_: &mut Phases, _: &Self::Values) {}

    /// Whether an answer to the pending decision is legal, judged from the chooser's view alone.
    fn check(view: &View<Self>, answer: &Self::Answer) -> Result<(), Self::Refusal>;

    /// Blanks whatever of the rule set's own `viewer` may not know.
    fn conceal(_: &mut Snapshot<Self>, _: Viewer, _: &Self::Values) {}

    /// Whether an event is the drawing of a card or the showing of a secret, which cannot be taken
    /// back. Nor can any roll.
    fn discloses(_: &Self::Event) -> bool {
        false
    }

    /// Puts an event into words.
    fn tell(event: &Self::Event, setup: &Setup<Self>) -> Telling;

    fn sign(event: &Self::Event) -> Option<super::Sign>;

    /// The movement that an event records, if it records one.
    fn motion(event: &Self::Event) -> Option<Motion<'_>>;
}

/// One condition of a legal answer.
pub fn require<E>(holds: bool, refusal: impl FnOnce() -> E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(refusal()) }
}
