//! Written Orders, after Wally Simon, PW Review, November 1993. Napoleonic brigadiers obey their
//! written line of march to the letter, and only a courier can change it.

mod answer;
mod audit;
mod brigade;
mod column;
pub mod combat;
mod event;
mod fog;
mod forecast;
mod hand;
mod order;
mod presentation;
mod stages;
#[cfg(test)]
mod tests;
mod threat;
mod upgrade;
mod values;

use bevy_ecs::prelude::*;
use galloper_core::{
    table::{self, Arm, Pace, PieceTypes, Side},
    umpire::{
        self, BattleTypes, Colours, CommandSetup, DefeatRules, Fogged, Levels, Losses, Motion,
        Muster, RuleInfo, Rules, Secrecy, Sequence, Sided, SidedStage, Sign, Telling, UnitSetup,
        Viewer,
        Whose::{Both, First, Second},
    },
};
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Answer, Letter, Refusal},
    brigade::{Brigade, Brigadier, Orders, Part, Posture, Troops, pace_of},
    event::Event,
    forecast::Forecast,
    order::{Ending, Order},
    presentation::marks::marks,
    stages::couriers::letter_to,
    values::Values,
};
use self::{
    presentation::wording,
    stages::{couriers, dispatch, march, opening},
};

type Command = table::Command<WrittenOrders>;
type Courier = table::Courier<WrittenOrders>;
type Forces = table::Forces<WrittenOrders>;
type LiveField<'w, 's> = umpire::LiveField<'w, 's, WrittenOrders>;
type Setup = umpire::Setup<WrittenOrders>;
type Umpire<'w> = umpire::Umpire<'w, WrittenOrders>;
pub type View = umpire::View<WrittenOrders>;

/// The phases that a forecast looks ahead to.
const COURIERS: &str = "Couriers";
const MARCH: &str = "March";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenOrders;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    fn is_of_a_combat(self) -> bool {
        use Stage::{Card, Deploy, Fire, KillDice, Melee, Retire, Stance};
        matches!(self, Deploy | Stance | Card | Fire | KillDice | Melee | Retire)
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

impl BattleTypes for WrittenOrders {
    type Values = Values;
    type Leader = Brigadier;
    type Profile = brigade::Profile;
    type State = combat::Inset;
    type Step = Step;
    type Field = Forces;
}

impl Rules for WrittenOrders {
    const INFO: &'static RuleInfo = &RuleInfo {
        name: "written-orders",
        title: "Written Orders",
        source: "an article by Wally Simon in PW Review, November 1993",
        idea: "Napoleonic. Orders ride by courier to brigades on the march.",
        rulebook: galloper_docs::WRITTEN_ORDERS,
        army_list: galloper_assets::WRITTEN_ORDERS.army_list,
        lesson: galloper_assets::WRITTEN_ORDERS.lesson,
        saddle_lesson: Some(galloper_assets::WRITTEN_ORDERS_FROM_THE_SADDLE),
        muster: Muster::ByRoad,
        levels: Levels::Brigades,
        losses: "Boxes crossed off",
        falls: "Couriers who find nobody",
        orders: "A brigadier obeys his line of march to the letter, until a \
        courier reaches him with another.",
        colours: [Colours::Tricolour, Colours::Cross],
        ..RuleInfo::USUAL
    };

    const FOG: Option<&'static dyn Fogged<Self>> = Some(&Self);

    type Event = Event;
    type Answer = Answer;
    type Refusal = Refusal;

    fn opening() -> Sequence<Self> {
        use Stage::*;
        let stand_to = (opening::dice_for_initiative, opening::take_post).chain();
        Sequence::<Self>::default()
            .phase(Both, "Initiative", |it| Initiative.of(it), stand_to)
            .phase(First, "First Orders", |it| FirstOrders.of(it), opening::hand_out_first_orders)
            .phase(Second, "First Orders", |it| FirstOrders.of(it), opening::hand_out_first_orders)
    }

    fn turn() -> Sequence<Self> {
        use self::combat::{cards, deploy, engage, fire, melee, retire};
        use Stage::*;
        let half = |turn: Sequence<Self>, whose| {
            let rides = (couriers::ride, couriers::move_commander).chain();
            turn.phase(whose, "Dispatch", |it| Dispatch.of(it), dispatch::ask_for_orders)
                .then(SendOrders.steps(), dispatch::send_orders)
                .phase(whose, COURIERS, |it| Couriers.of(it), rides)
                .phase(whose, MARCH, |it| March.of(it), (march::march, couriers::make_way).chain())
                .phase(whose, "Combat", |it| Combat.of(it), engage::engage)
                .then(Deploy.steps(), (deploy::deploy, deploy::ask_for_stances).chain())
                .then(Stance.steps(), deploy::take_stance)
                .then(Card.steps(), cards::draw)
                .then(Fire.steps(), fire::fire)
                .then(KillDice.steps(), melee::roll_kill_dice)
                .then(Melee.steps(), melee::melee)
                .then(Retire.steps(), (retire::retire, couriers::make_way).chain())
        };
        [First, Second].into_iter().fold(Sequence::default(), half)
    }

    fn pace(values: &Values) -> Pace {
        Pace { road: values.courier_road, country: values.courier_country }
    }

    fn inspect(command: &CommandSetup<Self>) -> Vec<(Option<usize>, String)> {
        brigade::inspect(command)
    }

    /// The corps commander rides alone.
    fn can_lead(_: &Brigadier, is_chief: bool, _: Arm) -> bool {
        !is_chief
    }

    fn first_state(values: &Values) -> combat::Inset {
        combat::Inset::new(values)
    }

    fn first_command_state(command: &CommandSetup<Self>, _: &Values) -> Brigade {
        Brigade::new(command)
    }

    fn first_troops(unit: &UnitSetup<Self>, values: &Values) -> Troops {
        Troops { boxes: values.boxes_for(unit.stands), crossed: 0, part: Part::NotEngaged }
    }

    fn defeat(&Values { beaten_at, pursuit_reach, caught_on, .. }: &Values) -> DefeatRules {
        DefeatRules { beaten_at, pursuit_reach, caught_on }
    }

    /// In boxes.
    fn wear(brigade: &Command, setup: &Setup) -> Option<Losses> {
        let listed = setup.command(brigade.id).units.iter();
        let out_of = listed.map(|unit| usize::from(setup.values.boxes_for(unit.stands))).sum();
        let left: usize = brigade.units.iter().map(|unit| usize::from(unit.troops.left())).sum();
        Some(Losses { lost: out_of - left, withdrawn: 0, out_of })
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

    fn sign(event: &Event) -> Option<Sign> {
        event.sign()
    }

    fn motion(event: &Event) -> Option<Motion<'_>> {
        event.motion()
    }
}
