//! Killer Beads, after Wally Simon in PW Review, October 1999. Distance from the general breeds
//! doubt, and generals shoulder their troops' losses at their own risk.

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
    command::{CommandState, General, Leash},
    event::Event,
    question::Question,
    stages::{
        initiative::Initiative,
        morale::Test,
        transfer::{Gamble, Transfer},
    },
    troops::{Kind, Troops},
    values::{CommandRule, Loading, Values},
};
use self::{
    presentation::wording,
    stages::{fighting, initiative, losses, morale, movement, officers, transfer},
};
use super::common;
use crate::{
    chance::Percent,
    table::{self, CommandId, NoMessage, Pace, Path, PieceTypes, Side},
    umpire::{
        self, Asking, CommandSetup, Decision, Motion, Muster, OpenQuestion, Phase, Rules, Strength,
        Telling, UnitSetup, Whose::Both, stage,
    },
};

pub type Field = common::Field<KillerBeads>;
pub type Leader = common::Leader<KillerBeads>;
pub type Regiment = common::Regiment<KillerBeads>;
pub type View = umpire::View<KillerBeads>;
type Pieces<'w, 's> = table::Pieces<'w, 's, KillerBeads>;
type Setup = umpire::Setup<KillerBeads>;
type Umpire<'w> = umpire::Umpire<'w, KillerBeads>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KillerBeads;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Initiative,
    /// Opens the move of the side that won the initiative, or of the other.
    Measure {
        is_first: bool,
    },
    /// Puts a question to each side.
    Both(Question),
    Settle(OpenQuestion<Question>),
    Melee,
    Morale,
    KillTheOfficer,
    UnitLoss,
    OfficerReplacement,
}

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Initiative,
    Measure,
    Both,
    Move,
    Fire,
    Melee,
    Morale,
    Waver,
    Transfer,
    KillTheOfficer,
    UnitLoss,
    OfficerReplacement,
}

impl umpire::Step for Step {
    fn stage(&self) -> InternedScheduleLabel {
        let stage = match self {
            Self::Initiative => Stage::Initiative,
            Self::Measure { .. } => Stage::Measure,
            Self::Both(_) => Stage::Both,
            Self::Settle(put) => match put.question {
                Question::Move => Stage::Move,
                Question::Fire => Stage::Fire,
                Question::Waver(_) => Stage::Waver,
                Question::Transfer => Stage::Transfer,
            },
            Self::Melee => Stage::Melee,
            Self::Morale => Stage::Morale,
            Self::KillTheOfficer => Stage::KillTheOfficer,
            Self::UnitLoss => Stage::UnitLoss,
            Self::OfficerReplacement => Stage::OfficerReplacement,
        };
        stage.intern()
    }

    fn decision(&self) -> Option<Decision> {
        let Self::Settle(put) = self else { return None };
        put.decision()
    }
}

impl Asking for KillerBeads {
    type Question = Question;

    fn question(step: &Step) -> Option<(Side, &Question)> {
        let Step::Settle(put) = step else { return None };
        Some((put.side, &put.question))
    }
}

impl Field {
    fn rode(&self, division: CommandId, way: Path, is_fleeing: bool) -> Event {
        let (general, officer) = (self.general(division), self.setup.command(division).officer);
        Event::Rode { general, officer, way, is_fleeing }
    }

    /// Tidies up after a stage that may have moved or removed units, and writes the table back.
    fn close(mut self, umpire: &mut Umpire, pieces: &mut Pieces) {
        self.break_off_attacks();
        for (division, way) in self.scatter_officers() {
            umpire.announce(self.leader(division).side, self.rode(division, way, true));
        }
        self.put_back(pieces);
    }
}

impl PieceTypes for KillerBeads {
    type CommandState = CommandState;
    type Troops = Troops;
    type Message = NoMessage;
}

impl Rules for KillerBeads {
    const NAME: &'static str = "killer-beads";
    const TITLE: &'static str = "Killer Beads";
    const MUSTER: Muster = Muster::Deployed;
    const TIERS: usize = 1;
    const TURN_IS: &'static str = "bound";
    const COMMAND_IS: &'static str = "division";
    const BREAK_AT: Option<Percent> = Some(Percent(50));
    const STRENGTH: Strength = Strength::StandsAndGenerals;

    const OPENING: &'static [Phase<Step>] = &[];
    const TURN: &'static [Phase<Step>] = &[
        Phase::new(Both, "Initiative", |_| Step::Initiative),
        Phase::new(Both, "First Move", |_| Step::Measure { is_first: true }),
        Phase::new(Both, "Second Move", |_| Step::Measure { is_first: false }),
        Phase::new(Both, "Fire", |_| Step::Both(Question::Fire)),
        Phase::new(Both, "Melee", |_| Step::Melee),
        Phase::new(Both, "Transfer", |_| Step::Both(Question::Transfer)),
        Phase::new(Both, "Kill the Officer", |_| Step::KillTheOfficer),
        Phase::new(Both, "Unit Loss", |_| Step::UnitLoss),
        Phase::new(Both, "Officer Replacement", |_| Step::OfficerReplacement),
    ];

    type Values = Values;
    type Leader = command::Appointment;
    type Profile = troops::Profile;
    type State = Initiative;
    type Step = Step;
    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn stages() -> Vec<Schedule> {
        vec![
            stage(Stage::Initiative, initiative::roll),
            stage(Stage::Measure, movement::measure),
            stage(Stage::Move, movement::march),
            stage(Stage::Both, question::put_to_both),
            stage(Stage::Fire, fighting::fire),
            stage(Stage::Melee, fighting::melee),
            stage(Stage::Morale, morale::test),
            stage(Stage::Waver, morale::waver),
            stage(Stage::Transfer, transfer::transfer),
            stage(Stage::KillTheOfficer, officers::kill),
            stage(Stage::UnitLoss, losses::take_stands),
            stage(Stage::OfficerReplacement, officers::replace),
        ]
    }

    fn pace(values: &Values) -> Pace {
        Pace { country: values.general_move, road: values.general_move }
    }

    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)> {
        troops::inspect(command)
    }

    fn first_state(_: &Values) -> Initiative {
        Initiative(Side::One)
    }

    fn first_command_state(_: &CommandSetup<Self>, _: &Values) -> CommandState {
        CommandState::default()
    }

    fn first_troops(unit: &UnitSetup<Self>, _: &Values) -> Troops {
        Troops::new(unit)
    }

    fn toll(state: &CommandState, values: &Values) -> usize {
        usize::from(state.deaths) * usize::from(values.general_worth)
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
