//! Order Chits, after the command rules for Johnny Reb in The Zouave, Vol. III No. 2, 1989.
//! A brigade's order limits its regiments' chits, leaders have tempers, and couriers get shot.
//! The article assumes Johnny Reb's rules for fighting. Ours are house rules.

mod allowance;
mod answer;
mod audit;
mod clash;
mod conformity;
mod earnest;
mod event;
mod field;
mod fog;
mod hand;
mod leader;
mod order;
mod presentation;
mod prospect;
mod regiment;
mod requirements;
mod stages;
#[cfg(test)]
mod tests;
mod upgrade;
mod values;
mod volley;
mod ways;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use galloper_core::{
    chance::Percent,
    table::{self, Forces, Pace, PerSide, PieceTypes, Side},
    umpire::{
        self, BattleTypes, Colours, CommandSetup, Defeat, DefeatRules, Fogged, Levels, Motion,
        RuleInfo, Rules, Secrecy, Sequence, Sided, SidedStage, Sign, Telling, UnitSetup, Viewer,
        Whose::{Both, First, Second},
    },
};
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Aims, Answer, Chits, Letter, Refusal, Staffwork},
    event::Event,
    fog::answers_to_the_chief,
    leader::{Bearer, Character, CommandState, Duty, Pending, Personality, Station},
    order::{Chit, Marking, Order},
    prospect::Prospect,
    regiment::{FIGURES_A_STAND, Formation, Morale, Profile, Shows, Troops},
    requirements::{Checklist, State as Fulfilment},
    stages::couriers::Despatch,
    values::Values,
    ways::Ways,
};
use self::{
    presentation::wording,
    stages::{
        arrivals, casualties, charges, dispatch, fire, mark, morale, movement, opening, reaction,
        reveal,
    },
};
use crate::common;

pub type Field = common::Field<OrderChits>;
pub type Leader = common::Leader<OrderChits>;
pub type Regiment = common::Regiment<OrderChits>;
type Courier = table::Courier<OrderChits>;

type LiveField<'w, 's> = umpire::LiveField<'w, 's, OrderChits>;
type Setup = umpire::Setup<OrderChits>;
type Umpire<'w> = umpire::Umpire<'w, OrderChits>;
pub type View = umpire::View<OrderChits>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderChits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

impl BattleTypes for OrderChits {
    type Values = Values;
    type Leader = Character;
    type Profile = Profile;
    type State = Staffs;
    type Step = Step;
    type Field = Field;
}

impl Rules for OrderChits {
    const INFO: &'static RuleInfo = &RuleInfo {
        name: "order-chits",
        title: "Order Chits",
        source: "an article in The Zouave, Vol. III No. 2, 1989",
        idea: "American Civil War. Chits in secret, and brigadiers with tempers.",
        rulebook: galloper_docs::ORDER_CHITS,
        army_list: galloper_assets::ORDER_CHITS.army_list,
        lesson: galloper_assets::ORDER_CHITS.lesson,
        saddle_lesson: Some(galloper_assets::ORDER_CHITS_FROM_THE_SADDLE),
        levels: Levels::BrigadesAndDivisions,
        break_at: Some(Percent(50)),
        losses: "Figures lost",
        falls: "Couriers shot",
        orders: "An order must outlive its courier's ride, and then its leader \
        must react to it. A rash or cautious one may make it into another.",
        colours: [Colours::Stripes, Colours::Saltire],
        ..RuleInfo::USUAL
    };

    const FOG: Option<&'static dyn Fogged<Self>> = Some(&Self);

    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn opening() -> Sequence<Self> {
        use Stage::*;
        Sequence::<Self>::default()
            .phase(Both, "Leaders", |it| Leaders.of(it), opening::dice_for_leaders)
            .phase(First, "First Orders", |it| FirstOrders.of(it), opening::hand_out_first_orders)
            .phase(Second, "First Orders", |it| FirstOrders.of(it), opening::hand_out_first_orders)
    }

    fn turn() -> Sequence<Self> {
        use Stage::*;
        use dispatch::then_stop;
        let begin = (arrivals::arrive, reaction::react, mark::ask_for_chits).chain();
        Sequence::<Self>::default()
            .phase(Both, "Mark Orders", |it| Reaction.of(it), begin)
            .then(Mark.steps(), mark::lay_chits)
            .then(Send.steps(), dispatch::send)
            .phase(Both, "Rout and Rally", |it| Rally.of(it), then_stop(morale::rally))
            .then(Dispatch.steps(), dispatch::take_orders)
            .phase(Both, "Reveal Orders", |it| Reveal.of(it), then_stop(reveal::reveal))
            .phase(Both, "First Fire", |it| FirstFire.of(it), then_stop(fire::first_fire))
            .phase(Both, "Movement", |it| Movement.of(it), then_stop(movement::move_everyone))
            .phase(Both, "Moving Fire", |it| MovingFire.of(it), then_stop(fire::moving_fire))
            .phase(Both, "Charges", |it| Charges.of(it), then_stop(charges::resolve))
            .phase(Both, "Officer Casualties", |it| Casualties.of(it), casualties::roll)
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

    fn defeat(&Values { beaten_at, pursuit_reach, caught_on, .. }: &Values) -> DefeatRules {
        DefeatRules { beaten_at, pursuit_reach, caught_on }
    }

    fn withdraw(setup: &Arc<Setup>, turn: u16, forces: &mut Forces<Self>) -> Vec<Defeat> {
        common::withdraw(setup, turn, forces, setup.values.withdrawal)
    }

    fn check(view: &View, answer: &Answer) -> Result<(), Refusal> {
        answer.check(view)
    }

    fn conceal(snapshot: &mut umpire::Snapshot<Self>, viewer: Viewer, _: &Values) {
        for side in Side::BOTH.into_iter().filter(|&side| !viewer.knows_secrets_of(side)) {
            snapshot.state.0[side] = Staffwork::default();
            for command in snapshot.forces.commands.iter_mut().filter(|c| c.side == side) {
                command.state.conceal();
                for unit in &mut command.units {
                    unit.troops.marking = None;
                }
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

    fn sign(event: &Event) -> Option<Sign> {
        event.sign()
    }

    fn motion(event: &Event) -> Option<Motion<'_>> {
        event.motion()
    }
}
