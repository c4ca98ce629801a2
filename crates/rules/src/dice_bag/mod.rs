//! Dice Bag, after the hobby blog post "ECW: Time to make war". Each die drawn buys one commander
//! one decision, and the turn may end at any moment.

mod answer;
mod audit;
mod command;
mod event;
mod hand;
mod presentation;
mod question;
mod stages;
#[cfg(test)]
mod tests;
mod troops;
mod upgrade;
mod values;

use std::sync::Arc;

use galloper_core::{
    chance::Percent,
    is,
    table::{Base, CommandId, Forces, Measure, NoMessage, Pace, Path, PerSide, PieceTypes, Side},
    umpire::{
        self, Asking, BattleTypes, Colours, CommandSetup, Decision, Defeat, DefeatRules, Levels,
        Motion, OpenQuestion, RuleInfo, Rules, Sequence, Sign, Strength, Telling, UnitSetup,
        Whose::Both,
    },
};
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Answer, Refusal},
    command::{CommandState, Quality, Slot},
    event::Event,
    question::Question,
    stages::{
        bag::{Die, Draw},
        casualties::passes,
        order::{Deed, Destination, Face, Order},
        rally::Rally,
    },
    troops::{Kind, Load, Troops},
    values::Values,
};
use self::{
    presentation::wording,
    stages::{ambush, bag, fire, melee, movement, order, turn_end},
};
use crate::common::{self, marching::Move};

pub type Field = common::Field<DiceBag>;
pub type Leader = common::Leader<DiceBag>;
pub type Regiment = common::Regiment<DiceBag>;
pub type View = umpire::View<DiceBag>;
type LiveField<'w, 's> = umpire::LiveField<'w, 's, DiceBag>;
type Setup = umpire::Setup<DiceBag>;
type Umpire<'w> = umpire::Umpire<'w, DiceBag>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceBag;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Fill,
    Draw,
    Settle(OpenQuestion<Question>),
    March {
        /// The first may be the rest of one that has been interrupted.
        moves: Vec<Move>,
        /// The chances that ambushes have had at that one.
        let_by: Vec<ambush::Chance>,
        /// Where its stands were before it was interrupted, for an attack is judged from there.
        origin: Option<Vec<Base>>,
    },
    Cannonade,
    Melee,
    CallOfficers,
    ArmyMorale,
}

impl umpire::Step for Step {
    fn decision(&self) -> Option<Decision> {
        let Self::Settle(open) = self else { return None };
        open.decision()
    }
}

impl Asking for DiceBag {
    type Question = Question;

    fn question(step: &Step) -> Option<(Side, &Question)> {
        let Step::Settle(open) = step else { return None };
        Some((open.side, &open.question))
    }
}

impl Field {
    fn rode(&self, command: CommandId, way: Path, is_fleeing: bool) -> Event {
        Event::Rode { officer: self.setup.command(command).officer, way, is_fleeing }
    }

    /// Tidies up after a stage that may have moved or removed units.
    fn tidy_up(&mut self, umpire: &mut Umpire) {
        self.break_off_attacks();
        for (command, way) in self.scatter_officers() {
            umpire.announce(self.leader(command).side, self.rode(command, way, true));
        }
    }
}

impl PieceTypes for DiceBag {
    type CommandState = CommandState;
    type Troops = Troops;
    type Message = NoMessage;
}

impl BattleTypes for DiceBag {
    type Values = Values;
    type Leader = command::Appointment;
    type Profile = troops::Profile;
    type State = Draw;
    type Step = Step;
    type Field = Field;
}

impl Rules for DiceBag {
    const INFO: &'static RuleInfo = &RuleInfo {
        name: "dice-bag",
        title: "Dice Bag",
        source: "the hobby blog post \"ECW: Time to make war\"",
        idea: "English Civil War. One die buys one order, until time runs out.",
        rulebook: galloper_docs::DICE_BAG,
        army_list: galloper_assets::DICE_BAG.army_list,
        lesson: galloper_assets::DICE_BAG.lesson,
        levels: Levels::Wings,
        most_units: 16,
        measure: Measure::Centimetres,
        strength: Strength::Units,
        break_at: Some(Percent(50)),
        needs_an_officer: true,
        command_is: "wing",
        losses: "Cohesion lost",
        falls: "Commanders who fall",
        orders: "Each die that is given to a commander buys one order, which is \
        obeyed at once. An ambush changes to whatever it is sprung as.",
        colours: [Colours::Roundels, Colours::Piles],
        all_are_generals: true,
        ..RuleInfo::USUAL
    };

    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn turn() -> Sequence<Self> {
        Sequence::<Self>::default()
            .phase(Both, "Fill the Bag", |_| Step::Fill, bag::fill)
            .phase(Both, "Draw", |_| Step::Draw, bag::draw)
            .answer(is!(Question::Order), order::give)
            .then(is!(Step::March { .. }), movement::march)
            .answer(is!(Question::Ambush { .. }), ambush::spring)
            .answer(is!(Question::Guns), fire::lay_guns)
            .then(is!(Step::Cannonade), fire::cannonade)
            .phase(Both, "Melee", |_| Step::Melee, melee::melee)
            .phase(Both, "Officers", |_| Step::CallOfficers, turn_end::call_officers)
            .answer(is!(Question::Officers), turn_end::ride)
            .phase(Both, "Army Morale", |_| Step::ArmyMorale, turn_end::army_morale)
    }

    fn pace(values: &Values) -> Pace {
        Pace { country: values.officer_move.inches(), road: values.officer_move.inches() }
    }

    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)> {
        troops::inspect(command)
    }

    fn first_state(values: &Values) -> Draw {
        Draw::new(PerSide::default(), values)
    }

    fn first_command_state(command: &CommandSetup<Self>, values: &Values) -> CommandState {
        CommandState::new(command, values)
    }

    fn first_troops(unit: &UnitSetup<Self>, values: &Values) -> Troops {
        Troops::new(unit, values)
    }

    fn defeat(&Values { beaten_at, pursuit_reach, caught_on, .. }: &Values) -> DefeatRules {
        DefeatRules { beaten_at, pursuit_reach: pursuit_reach.inches(), caught_on }
    }

    fn withdraw(setup: &Arc<Setup>, turn: u16, forces: &mut Forces<Self>) -> Vec<Defeat> {
        common::withdraw(setup, turn, forces, setup.values.withdrawal.inches())
    }

    fn check(view: &View, answer: &Answer) -> Result<(), Refusal> {
        answer.check(view)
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
