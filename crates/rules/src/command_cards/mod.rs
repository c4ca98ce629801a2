//! Command Cards, after Wally Simon in PW Review, June 1990. An Action deck says who acts, a
//! Casualty deck says what befalls the target, and Command Points are the player's say in it.

mod answer;
mod cards;
mod command;

mod audit;
mod event;
mod hand;

mod payment;
mod presentation;
mod question;
mod regiment;
mod stages;
#[cfg(test)]
mod tests;
mod threat;
mod upgrade;
mod values;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use galloper_core::{
    chance::Percent,
    is,
    table::{self, Arm, Forces, Pace, PieceTypes, Side},
    umpire::{
        self, BattleTypes, Colours, CommandSetup, Decision, Defeat, DefeatRules, Motion, Phases,
        RuleInfo, Rules, Secrecy, Sequence, Sign, Strength, Telling, UnitSetup, Viewer,
        Whose::{Both, First, Second},
    },
};
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Answer, Orders, Refusal, Spending},
    cards::{Action, Casualty, Cp, Decks},
    command::{BEST_STATUS, CommandState, Corps},
    event::{Effect, Event},
    payment::{Payment, cheapest, take_from},
    presentation::marks::due,
    question::Question,
    stages::{
        activation::{Activation, Group},
        fire::Shot,
        melee::Melee,
        morale::{Outcome, Score, Test},
        riders::Errand,
    },
    threat::Peril,
    values::Values,
};
use self::{
    presentation::wording,
    stages::{action, activation, arrivals, casualties, melee, morale, orders, replenish},
};
pub use crate::common::marching::{Formation, Halt, Move};
use crate::common::{
    self,
    marching::{self, Posture},
};

pub type Field = common::Field<CommandCards>;
pub type Leader = common::Leader<CommandCards>;
pub type Regiment = common::Regiment<CommandCards>;
pub type Marched = marching::Marched<CommandCards>;
pub type Traffic = marching::Traffic<CommandCards>;
pub type View = umpire::View<CommandCards>;
type Courier = table::Courier<CommandCards>;
type LiveField<'w, 's> = umpire::LiveField<'w, 's, CommandCards>;
type Setup = umpire::Setup<CommandCards>;
type Umpire<'w> = umpire::Umpire<'w, CommandCards>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommandCards;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Shuffle,
    Arrive(Side),
    /// Draws the next of so many cards that say who moves.
    Activate {
        cards: usize,
    },
    TurnAction,
    Replenish(Side),
    Melee,
    Deal,
    TurnCasualties,
    /// Sees whether a side has any choice in a question.
    Raise(Side, Question),
    /// Carries a question out: as the side answers or, with no `secrecy`, without asking.
    Settle {
        side: Side,
        question: Question,
        secrecy: Option<Secrecy>,
    },
}

impl umpire::Step for Step {
    fn decision(&self) -> Option<Decision> {
        let &Self::Settle { side, secrecy, .. } = self else { return None };
        Some(Decision { side, secrecy: secrecy? })
    }
}

impl Field {
    /// Tidies up after a stage that may have moved or removed units.
    fn tidy_up(&mut self, umpire: &mut Umpire) {
        self.capture_any_touched(umpire);
        self.break_off_attacks();
        self.dress_brigades();
    }
}

impl PieceTypes for CommandCards {
    type CommandState = CommandState;
    type Troops = Posture;
    type Message = Errand;
}

impl BattleTypes for CommandCards {
    type Values = Values;
    type Leader = command::Appointment;
    type Profile = regiment::Profile;
    type State = Decks;
    type Step = Step;
    type Field = Field;
}

impl Rules for CommandCards {
    const INFO: &'static RuleInfo = &RuleInfo {
        name: "command-cards",
        title: "Command Cards",
        source: "an article by Wally Simon in PW Review, June 1990",
        idea: "American Civil War. Three decks, and Command Points to spend.",
        rulebook: galloper_docs::COMMAND_CARDS,
        army_list: galloper_assets::COMMAND_CARDS.army_list,
        lesson: galloper_assets::COMMAND_CARDS.lesson,
        dices_for_entries: true,
        strength: Strength::Regiments,
        break_at: Some(Percent(33)),
        messages_are_secret: false,
        turn_is: "bound",
        courier_is: "Reserve officer",
        losses: "Stands lost",
        falls: "Commanders captured",
        orders: "Troops obey at once, whenever the cards let them act. The only \
        orders that have a way to go are those given to reserve officers.",
        colours: [Colours::Stripes, Colours::Saltire],
        ..RuleInfo::USUAL
    };

    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn opening() -> Sequence<Self> {
        let shuffle = (action::shuffle, replenish::first_draw).chain();
        Sequence::<Self>::default().phase(Both, "Shuffle", |_| Step::Shuffle, shuffle)
    }

    fn turn() -> Sequence<Self> {
        Sequence::<Self>::default()
            .phase(First, "Move", Step::Arrive, arrivals::arrive)
            .then(is!(Step::Raise(..)), question::raise)
            .then(is!(Step::Activate { .. }), activation::draw)
            .answer(|question| !question.is_for_points(), orders::carry_out)
            .phase(Both, "Action", |_| Step::TurnAction, action::turn_card)
            .then(is!(Step::Replenish(_)), replenish::replenish)
            .then(is!(Step::Melee), melee::join)
            .answer(is!(Question::Press(_)), melee::press)
            .then(is!(Step::Deal), casualties::deal)
            .answer(is!(Question::BuyOff), casualties::buy_off)
            .then(is!(Step::TurnCasualties), casualties::turn_up)
            .answer(is!(Question::Morale(_) | Question::Replenish(_)), morale::test)
            .phase(Second, "Move", Step::Arrive, arrivals::arrive)
            .phase(Both, "Action", |_| Step::TurnAction, action::turn_card)
    }

    fn pace(values: &Values) -> Pace {
        values.pace(Arm::Horse, Formation::Column)
    }

    fn column_pace(values: &Values) -> Option<Pace> {
        Some(values.pace(Arm::Foot, Formation::Column))
    }

    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)> {
        command::inspect(command)
    }

    /// Regiments need a Status, which a corps does not have.
    fn can_lead(leader: &Self::Leader, is_chief: bool, arm: Arm) -> bool {
        arm == Arm::Guns || !(is_chief || leader.corps)
    }

    fn first_state(values: &Values) -> Decks {
        Decks::new(values)
    }

    fn first_command_state(command: &CommandSetup<Self>, values: &Values) -> CommandState {
        CommandState::new(command, values)
    }

    fn first_troops(unit: &UnitSetup<Self>, _: &Values) -> Posture {
        Posture::new(unit)
    }

    fn defeat(&Values { beaten_at, pursuit_reach, caught_on, .. }: &Values) -> DefeatRules {
        DefeatRules { beaten_at, pursuit_reach, caught_on }
    }

    fn withdraw(setup: &Arc<Setup>, turn: u16, forces: &mut Forces<Self>) -> Vec<Defeat> {
        common::withdraw(setup, turn, forces, setup.values.withdrawal)
    }

    fn rephrase(phases: &mut Phases, values: &Values) {
        if values.activation != Activation::Side {
            phases.turn.iter_mut().for_each(|phase| phase.whose = Both);
        }
    }

    fn check(view: &View, answer: &Answer) -> Result<(), Refusal> {
        answer.check(view)
    }

    fn conceal(snapshot: &mut umpire::Snapshot<Self>, viewer: Viewer, values: &Values) {
        snapshot.state.conceal();
        for command in &mut snapshot.forces.commands {
            let Some(Corps { deck, hand, .. }) = &mut command.state.corps else { continue };
            let is_hidden = !values.shows_hand(command.side, viewer);
            deck.conceal(hand.iter_mut().filter(|_| is_hidden));
        }
    }

    fn discloses(event: &Event) -> bool {
        matches!(
            event,
            Event::Turned(_) | Event::Dealt { .. } | Event::Casualty { .. } | Event::Drew { .. }
        )
    }

    fn tell(event: &Event, setup: &Setup) -> Telling {
        wording::tell(event, setup)
    }

    fn sign(event: &Event) -> Option<Sign> {
        event.sign()
    }

    fn motion(event: &Event) -> Option<Motion<'_>> {
        event.motion()
    }
}
