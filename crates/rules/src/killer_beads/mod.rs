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
mod tests;
mod troops;
mod upgrade;
mod values;

use std::sync::Arc;

use galloper_core::{
    chance::Percent,
    is,
    table::{CommandId, Forces, NoMessage, Pace, Path, PieceTypes, Side},
    umpire::{
        self, Asking, BattleTypes, Colours, CommandSetup, Decision, Defeat, DefeatRules, Levels,
        Motion, OpenQuestion, RuleInfo, Rules, Sequence, Sign, Strength, Telling, UnitSetup,
        Whose::Both,
    },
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
use crate::common;

pub type Field = common::Field<KillerBeads>;
pub type Leader = common::Leader<KillerBeads>;
pub type Regiment = common::Regiment<KillerBeads>;
pub type View = umpire::View<KillerBeads>;
type LiveField<'w, 's> = umpire::LiveField<'w, 's, KillerBeads>;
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

impl umpire::Step for Step {
    fn decision(&self) -> Option<Decision> {
        let Self::Settle(open) = self else { return None };
        open.decision()
    }
}

impl Asking for KillerBeads {
    type Question = Question;

    fn question(step: &Step) -> Option<(Side, &Question)> {
        let Step::Settle(open) = step else { return None };
        Some((open.side, &open.question))
    }
}

impl Field {
    fn rode(&self, division: CommandId, way: Path, is_fleeing: bool) -> Event {
        let (general, officer) = (self.general(division), self.setup.command(division).officer);
        Event::Rode { general, officer, way, is_fleeing }
    }

    /// Tidies up after a stage that may have moved or removed units.
    fn tidy_up(&mut self, umpire: &mut Umpire) {
        self.break_off_attacks();
        for (division, way) in self.scatter_officers() {
            umpire.announce(self.leader(division).side, self.rode(division, way, true));
        }
    }
}

impl PieceTypes for KillerBeads {
    type CommandState = CommandState;
    type Troops = Troops;
    type Message = NoMessage;
}

impl BattleTypes for KillerBeads {
    type Values = Values;
    type Leader = command::Appointment;
    type Profile = troops::Profile;
    type State = Initiative;
    type Step = Step;
    type Field = Field;
}

impl Rules for KillerBeads {
    const INFO: &'static RuleInfo = &RuleInfo {
        name: "killer-beads",
        title: "Killer Beads",
        source: "an article by Wally Simon in PW Review, October 1999",
        idea: "Renaissance. Generals bear their troops' losses, at their own risk.",
        rulebook: galloper_docs::KILLER_BEADS,
        army_list: galloper_assets::KILLER_BEADS.army_list,
        lesson: galloper_assets::KILLER_BEADS.lesson,
        levels: Levels::Wings,
        strength: Strength::StandsAndGenerals,
        break_at: Some(Percent(50)),
        turn_is: "bound",
        command_is: "division",
        losses: "Stands lost",
        falls: "Generals killed",
        orders: "Orders need no courier, and under the distance rule none goes astray. \
        Under a command radius, each unit that began a move outside it is listed, with how far its \
        general's orders held.",
        colours: [Colours::WhiteCross, Colours::RaggedStaff],
        all_are_generals: true,
        ..RuleInfo::USUAL
    };

    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn turn() -> Sequence<Self> {
        Sequence::<Self>::default()
            .phase(Both, "Initiative", |_| Step::Initiative, initiative::roll)
            .phase(Both, "First Move", |_| Step::Measure { is_first: true }, movement::measure)
            .answer(is!(Question::Move), movement::march)
            .phase(Both, "Second Move", |_| Step::Measure { is_first: false }, movement::measure)
            .phase(Both, "Fire", |_| Step::Both(Question::Fire), question::put_to_both)
            .answer(is!(Question::Fire), fighting::fire)
            .then(is!(Step::Morale), morale::test)
            .answer(is!(Question::Waver(_)), morale::waver)
            .phase(Both, "Melee", |_| Step::Melee, fighting::melee)
            .phase(Both, "Transfer", |_| Step::Both(Question::Transfer), question::put_to_both)
            .answer(is!(Question::Transfer), transfer::transfer)
            .phase(Both, "Kill the Officer", |_| Step::KillTheOfficer, officers::kill)
            .phase(Both, "Unit Loss", |_| Step::UnitLoss, losses::take_stands)
            .phase(Both, "Officer Replacement", |_| Step::OfficerReplacement, officers::replace)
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

    fn defeat(&Values { beaten_at, pursuit_reach, caught_on, .. }: &Values) -> DefeatRules {
        DefeatRules { beaten_at, pursuit_reach, caught_on }
    }

    fn withdraw(setup: &Arc<Setup>, turn: u16, forces: &mut Forces<Self>) -> Vec<Defeat> {
        common::withdraw(setup, turn, forces, setup.values.withdrawal)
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
