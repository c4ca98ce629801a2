//! Written Orders, after Wally Simon, PW Review, November 1993. Napoleonic brigadiers obey their
//! written line of march to the letter, and only a courier can change it.

mod answer;
mod audit;
mod brigade;
mod column;
pub mod combat;
mod event;
mod forecast;
mod hand;
mod order;
mod presentation;
mod stages;
#[cfg(test)]
pub mod tests;
mod threat;
mod values;

use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Answer, Letter, Refusal},
    brigade::{Brigade, Brigadier, Orders, Part, Posture, Troops},
    event::Event,
    forecast::Forecast,
    order::{Ending, Order},
    values::Values,
};
use self::{
    presentation::wording,
    stages::{couriers, dispatch, march, opening},
};
use crate::{
    table::{self, Pace, PieceTypes, Side},
    umpire::{
        self, CommandSetup, Motion, Muster, Phase, Rules, Secrecy, Sided, SidedStage, Telling,
        UnitSetup, Viewer,
        Whose::{Both, First, Second},
        stage,
    },
};

type Command = table::Command<WrittenOrders>;
type Forces = table::Forces<WrittenOrders>;
type Pieces<'w, 's> = table::Pieces<'w, 's, WrittenOrders>;
type Setup = umpire::Setup<WrittenOrders>;
type Umpire<'w> = umpire::Umpire<'w, WrittenOrders>;
pub type View = umpire::View<WrittenOrders>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenOrders;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    Initiative,
    FirstOrders,
    Dispatch,
    SendOrders,
    Couriers,
    March,
    Combat,
    Deploy,
    Stance,
    Card,
    Fire,
    KillDice,
    Melee,
    Retire,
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
            Self::FirstOrders => Secrecy::Secret,
            Self::SendOrders => Secrecy::SecretIfTaken,
            Self::Stance => Secrecy::Open,
            _ => return None,
        })
    }
}

impl PieceTypes for WrittenOrders {
    type CommandState = Brigade;
    type Troops = Troops;
    type Message = Letter;
}

impl Rules for WrittenOrders {
    const NAME: &'static str = "written-orders";
    const TITLE: &'static str = "Written Orders";
    const MUSTER: Muster = Muster::ByRoad;
    const TIERS: usize = 1;

    const OPENING: &'static [Phase<Step>] = &[
        Phase::new(Both, "Initiative", |side| Stage::Initiative.of(side)),
        Phase::new(First, "First Orders", |side| Stage::FirstOrders.of(side)),
        Phase::new(Second, "First Orders", |side| Stage::FirstOrders.of(side)),
    ];

    const TURN: &'static [Phase<Step>] = &[
        Phase::new(First, "Dispatch", |side| Stage::Dispatch.of(side)),
        Phase::new(First, "Couriers", |side| Stage::Couriers.of(side)),
        Phase::new(First, "March", |side| Stage::March.of(side)),
        Phase::new(First, "Combat", |side| Stage::Combat.of(side)),
        Phase::new(Second, "Dispatch", |side| Stage::Dispatch.of(side)),
        Phase::new(Second, "Couriers", |side| Stage::Couriers.of(side)),
        Phase::new(Second, "March", |side| Stage::March.of(side)),
        Phase::new(Second, "Combat", |side| Stage::Combat.of(side)),
    ];

    type Values = Values;
    type Leader = Brigadier;
    type Profile = brigade::Profile;
    type State = combat::Inset;
    type Step = Step;
    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn stages() -> Vec<Schedule> {
        use self::combat::{cards, deploy, engage, fire, melee, retire};
        vec![
            stage(Stage::Initiative, opening::dice_for_initiative),
            stage(Stage::FirstOrders, opening::hand_out_first_orders),
            stage(Stage::Dispatch, dispatch::ask_for_orders),
            stage(Stage::SendOrders, dispatch::send_orders),
            stage(Stage::Couriers, (couriers::ride, couriers::move_commander).chain()),
            stage(Stage::March, (march::march, couriers::make_way).chain()),
            stage(Stage::Combat, engage::engage),
            stage(Stage::Deploy, (deploy::deploy, deploy::ask_for_stances).chain()),
            stage(Stage::Stance, deploy::take_stance),
            stage(Stage::Card, cards::draw),
            stage(Stage::Fire, fire::fire),
            stage(Stage::KillDice, melee::roll_kill_dice),
            stage(Stage::Melee, melee::melee),
            stage(Stage::Retire, (retire::retire, couriers::make_way).chain()),
        ]
    }

    fn pace(values: &Values) -> Pace {
        Pace { road: values.courier_road, country: values.courier_country }
    }

    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)> {
        brigade::inspect(command)
    }

    fn first_state(values: &Values) -> combat::Inset {
        combat::Inset::new(values)
    }

    fn first_command_state(command: &CommandSetup<Self>, _: &Values) -> Brigade {
        Brigade::new(command.leader)
    }

    fn first_troops(unit: &UnitSetup<Self>, values: &Values) -> Troops {
        Troops { boxes: values.boxes_for(unit.stands), crossed: 0, part: Part::NotEngaged }
    }

    fn check(view: &View, answer: &Answer) -> Result<(), Refusal> {
        answer.check(view)
    }

    fn conceal(snapshot: &mut umpire::Snapshot<Self>, viewer: Viewer, _: &Values) {
        snapshot.state.deck.conceal([]);
        for command in &mut snapshot.forces.commands {
            if !viewer.knows_secrets_of(command.side) {
                command.state.orders = None;
            }
        }
    }

    fn discloses(event: &Event) -> bool {
        matches!(event, Event::Drew { .. })
    }

    fn tell(event: &Event, setup: &Setup) -> Telling {
        wording::tell(event, setup)
    }

    fn motion(event: &Event) -> Option<Motion<'_>> {
        event.motion()
    }
}
