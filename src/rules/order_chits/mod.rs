//! Order Chits, after the command rules for Johnny Reb in The Zouave, Vol. III No. 2, 1989.
//! A brigade's order limits its regiments' chits, leaders have tempers, and couriers get shot.
//! The article assumes Johnny Reb's rules for fighting. Ours are house rules.

mod answer;
mod audit;
mod clash;
mod conformity;
mod event;
mod field;
mod hand;
mod leader;
mod order;
mod presentation;
mod prospect;
mod regiment;
mod requirements;
mod stages;
#[cfg(test)]
pub mod tests;
mod values;
mod volley;

use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Answer, Chits, Letter, Refusal, Staffwork},
    event::Event,
    leader::{Bearer, Character, CommandState, Duty, Pending, Personality, Station},
    order::{Chit, Marking, Order},
    prospect::Prospect,
    regiment::{FIGURES_A_STAND, Formation, Morale, Profile, Shows, Troops},
    requirements::{Checklist, State as Fulfilment},
    stages::couriers::Despatch,
    values::Values,
};
use self::{
    presentation::wording,
    stages::{
        arrivals, casualties, charges, dispatch, fire, mark, morale, movement, opening, reaction,
        reveal,
    },
};
use super::common;
use crate::{
    table::{self, Pace, PerSide, PieceTypes, Side},
    umpire::{
        self, CommandSetup, Motion, Muster, Phase, Rules, Secrecy, Sided, SidedStage, Telling,
        UnitSetup, Viewer,
        Whose::{Both, First, Second},
        stage,
    },
};

pub type Field = common::Field<OrderChits>;
pub type Leader = common::Leader<OrderChits>;
pub type Regiment = common::Regiment<OrderChits>;
type Courier = table::Courier<OrderChits>;

type Pieces<'w, 's> = table::Pieces<'w, 's, OrderChits>;
type Setup = umpire::Setup<OrderChits>;
type Umpire<'w> = umpire::Umpire<'w, OrderChits>;
pub type View = umpire::View<OrderChits>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderChits;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    Leaders,
    FirstOrders,
    Reaction,
    Mark,
    Send,
    Rally,
    Reveal,
    FirstFire,
    Movement,
    MovingFire,
    Charges,
    Casualties,
    /// A stop that a player has asked for, to send orders.
    Dispatch,
}

pub type Step = Sided<Stage>;

impl Stage {
    pub const fn of(self, side: Side) -> Step {
        Step { stage: self, side }
    }
}

impl SidedStage for Stage {
    fn secrecy(self) -> Option<Secrecy> {
        Some(match self {
            Self::FirstOrders | Self::Mark => Secrecy::Secret,
            Self::Dispatch => Secrecy::SecretIfTaken,
            _ => return None,
        })
    }
}

/// What each side's staff has in hand. It is that side's secret.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Staffs(pub PerSide<Staffwork>);

impl PieceTypes for OrderChits {
    type CommandState = CommandState;
    type Troops = Troops;
    type Message = Despatch;
}

impl Rules for OrderChits {
    const NAME: &'static str = "order-chits";
    const TITLE: &'static str = "Order Chits";
    const MUSTER: Muster = Muster::Deployed;
    const TIERS: usize = 2;

    const OPENING: &'static [Phase<Step>] = &[
        Phase::new(Both, "Leaders", |side| Stage::Leaders.of(side)),
        Phase::new(First, "First Orders", |side| Stage::FirstOrders.of(side)),
        Phase::new(Second, "First Orders", |side| Stage::FirstOrders.of(side)),
    ];
    const TURN: &'static [Phase<Step>] = &[
        Phase::new(Both, "Mark Orders", |side| Stage::Reaction.of(side)),
        Phase::new(Both, "Rout and Rally", |side| Stage::Rally.of(side)),
        Phase::new(Both, "Reveal Orders", |side| Stage::Reveal.of(side)),
        Phase::new(Both, "First Fire", |side| Stage::FirstFire.of(side)),
        Phase::new(Both, "Movement", |side| Stage::Movement.of(side)),
        Phase::new(Both, "Moving Fire", |side| Stage::MovingFire.of(side)),
        Phase::new(Both, "Charges", |side| Stage::Charges.of(side)),
        Phase::new(Both, "Officer Casualties", |side| Stage::Casualties.of(side)),
    ];

    type Values = Values;
    type Leader = Character;
    type Profile = Profile;
    type State = Staffs;
    type Step = Step;
    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn stages() -> Vec<Schedule> {
        use self::stages::dispatch::stop_if_asked;
        vec![
            stage(Stage::Leaders, opening::dice_for_leaders),
            stage(Stage::FirstOrders, opening::hand_out_first_orders),
            stage(
                Stage::Reaction,
                (arrivals::arrive, reaction::react, mark::ask_for_chits).chain(),
            ),
            stage(Stage::Mark, mark::lay_chits),
            stage(Stage::Send, dispatch::send),
            stage(Stage::Rally, (morale::rally, stop_if_asked).chain()),
            stage(Stage::Reveal, (reveal::reveal, stop_if_asked).chain()),
            stage(Stage::FirstFire, (fire::first_fire, stop_if_asked).chain()),
            stage(Stage::Movement, (movement::move_everyone, stop_if_asked).chain()),
            stage(Stage::MovingFire, (fire::moving_fire, stop_if_asked).chain()),
            stage(Stage::Charges, (charges::resolve, stop_if_asked).chain()),
            stage(Stage::Casualties, casualties::roll),
            stage(Stage::Dispatch, dispatch::take_orders),
        ]
    }

    fn pace(values: &Values) -> Pace {
        Pace { road: values.rider_road, country: values.rider_move }
    }

    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)> {
        leader::inspect(command).into_iter().chain(regiment::inspect(command)).collect()
    }

    fn first_state(_: &Values) -> Staffs {
        Staffs::default()
    }

    fn first_command_state(command: &CommandSetup<Self>, _: &Values) -> CommandState {
        CommandState::new(command)
    }

    fn first_troops(unit: &UnitSetup<Self>, _: &Values) -> Troops {
        Troops::new(unit)
    }

    fn is_steady(troops: &Troops) -> bool {
        troops.morale != Morale::Routed
    }

    fn check(view: &View, answer: &Answer) -> Result<(), Refusal> {
        answer.check(view)
    }

    fn conceal(snapshot: &mut umpire::Snapshot<Self>, viewer: Viewer, _: &Values) {
        for side in Side::BOTH.into_iter().filter(|&side| !viewer.knows_secrets_of(side)) {
            snapshot.state.0[side] = Staffwork::default();
            for command in snapshot.forces.commands.iter_mut().filter(|c| c.side == side) {
                command.state.conceal();
                command.units.iter_mut().for_each(|unit| unit.troops.marking = None);
            }
        }
    }

    /// An order that is taken up turns face up, and any movement shows what was plotted in secret.
    fn discloses(event: &Event) -> bool {
        matches!(
            event,
            Event::Revealed { .. }
                | Event::Reacted(_)
                | Event::Rode { .. }
                | Event::OfficerRode { .. }
                | Event::Moved { .. }
                | Event::Charged { .. }
                | Event::Formed { .. }
        )
    }

    fn tell(event: &Event, setup: &Setup) -> Telling {
        wording::tell(event, setup)
    }

    fn motion(event: &Event) -> Option<Motion<'_>> {
        event.motion()
    }
}
