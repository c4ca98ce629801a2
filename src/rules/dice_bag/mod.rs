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
pub mod tests;
mod troops;
mod values;

use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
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
use super::common::{self, marching::Move};
use crate::{
    chance::Percent,
    table::{self, Base, CommandId, Measure, NoMessage, Pace, Path, PerSide, PieceTypes, Side},
    umpire::{
        self, Asking, CommandSetup, Decision, Motion, Muster, OpenQuestion, Phase, Rules, Strength,
        Telling, UnitSetup, Whose::Both, stage,
    },
};

pub type Field = common::Field<DiceBag>;
pub type Leader = common::Leader<DiceBag>;
pub type Regiment = common::Regiment<DiceBag>;
pub type View = umpire::View<DiceBag>;
type Pieces<'w, 's> = table::Pieces<'w, 's, DiceBag>;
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

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Fill,
    Draw,
    Order,
    March,
    Ambush,
    LayGuns,
    Cannonade,
    Melee,
    CallOfficers,
    Officers,
    ArmyMorale,
}

impl umpire::Step for Step {
    fn stage(&self) -> InternedScheduleLabel {
        let stage = match self {
            Self::Fill => Stage::Fill,
            Self::Draw => Stage::Draw,
            Self::Settle(put) => match put.question {
                Question::Order => Stage::Order,
                Question::Guns => Stage::LayGuns,
                Question::Ambush { .. } => Stage::Ambush,
                Question::Officers => Stage::Officers,
            },
            Self::March { .. } => Stage::March,
            Self::Cannonade => Stage::Cannonade,
            Self::Melee => Stage::Melee,
            Self::CallOfficers => Stage::CallOfficers,
            Self::ArmyMorale => Stage::ArmyMorale,
        };
        stage.intern()
    }

    fn decision(&self) -> Option<Decision> {
        let Self::Settle(put) = self else { return None };
        put.decision()
    }
}

impl Asking for DiceBag {
    type Question = Question;

    fn question(step: &Step) -> Option<(Side, &Question)> {
        let Step::Settle(put) = step else { return None };
        Some((put.side, &put.question))
    }
}

impl Field {
    fn rode(&self, command: CommandId, way: Path, is_fleeing: bool) -> Event {
        Event::Rode { officer: self.setup.command(command).officer, way, is_fleeing }
    }

    /// Tidies up after a stage that may have moved or removed units, and writes the table back.
    fn close(mut self, umpire: &mut Umpire, pieces: &mut Pieces) {
        self.break_off_attacks();
        for (command, way) in self.scatter_officers() {
            umpire.announce(self.leader(command).side, self.rode(command, way, true));
        }
        self.put_back(pieces);
    }
}

impl PieceTypes for DiceBag {
    type CommandState = CommandState;
    type Troops = Troops;
    type Message = NoMessage;
}

impl Rules for DiceBag {
    const NAME: &'static str = "dice-bag";
    const TITLE: &'static str = "Dice Bag";
    const MUSTER: Muster = Muster::Deployed;
    const TIERS: usize = 1;
    const COMMAND_IS: &'static str = "wing";
    const MEASURE: Measure = Measure::Centimetres;
    const STRENGTH: Strength = Strength::Units;
    const BREAK_AT: Option<Percent> = Some(Percent(50));
    const NEEDS_AN_OFFICER: bool = true;

    const OPENING: &'static [Phase<Step>] = &[];
    const TURN: &'static [Phase<Step>] = &[
        Phase::new(Both, "Fill the Bag", |_| Step::Fill),
        Phase::new(Both, "Draw", |_| Step::Draw),
        Phase::new(Both, "Melee", |_| Step::Melee),
        Phase::new(Both, "Officers", |_| Step::CallOfficers),
        Phase::new(Both, "Army Morale", |_| Step::ArmyMorale),
    ];

    type Values = Values;
    type Leader = command::Appointment;
    type Profile = troops::Profile;
    type State = Draw;
    type Step = Step;
    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn stages() -> Vec<Schedule> {
        vec![
            stage(Stage::Fill, bag::fill),
            stage(Stage::Draw, bag::draw),
            stage(Stage::Order, order::give),
            stage(Stage::March, movement::march),
            stage(Stage::Ambush, ambush::spring),
            stage(Stage::LayGuns, fire::lay_guns),
            stage(Stage::Cannonade, fire::cannonade),
            stage(Stage::Melee, melee::melee),
            stage(Stage::CallOfficers, turn_end::call_officers),
            stage(Stage::Officers, turn_end::ride),
            stage(Stage::ArmyMorale, turn_end::army_morale),
        ]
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

    fn check(view: &View, answer: &Answer) -> Result<(), Refusal> {
        answer.check(view)
    }

    fn tell(event: &Event, setup: &Setup) -> Telling {
        wording::tell(event, setup)
    }

    fn motion(event: &Event) -> Option<Motion<'_>> {
        event.motion()
    }
}
