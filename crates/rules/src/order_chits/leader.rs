//! Leaders: their personalities, the orders that they are under, and the article's Table C.

use std::fmt;

use bevy_ecs::component::Component;
use galloper_core::{
    chance::Odds,
    table::{Inches, Point, UnitId, is_usual},
    umpire::CommandSetup,
};
use serde::{Deserialize, Serialize};

use super::{Leader, Letter, Order, OrderChits, Values};

pub(super) const BEST_BENEFIT: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Personality {
    Rash,
    Aggressive,
    Methodical,
    Cautious,
}

/// What a scenario may say about a leader. What it leaves out is diced for, except that a side's
/// commander has no personality unless he is given one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Leader")]
pub struct Character {
    pub personality: Option<Personality>,
    pub benefit: Option<u8>,
}

/// The state of a command and of the man who leads it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandState {
    pub personality: Option<Personality>,
    pub benefit: u8,
    /// How many leaders have fallen before this one.
    pub succession: u8,
    /// The order in force, which lies face up.
    pub order: Order,
    /// From the saddle, the place that goes with it. Secret.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub aim: Option<Point>,
    /// Under Hold, how far forward its troops may go.
    pub limit: Option<Inches>,
    pub pending: Option<Pending>,
    /// The last order delivered, as it was written. Secret.
    pub given: Option<(Order, Date)>,
    /// Whether he has taken up any order. Until he has, all those under him hold.
    pub started: bool,
    pub duty: Duty,
    /// The couriers that he has sent in this turn, after the first.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub more_couriers: u8,
    /// Secret.
    pub withholds: bool,
    /// Secret.
    pub station: Station,
    /// Where he was as the turn began, or where he fell, or where he will enter.
    pub stood: Point,
    /// His closest approach to the enemy in this turn's Movement.
    pub closest: Option<Inches>,
}

/// The turn and phase in which an order was written.
pub type Date = (u16, usize);

/// An order that lies face down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    /// `None` in the enemy's view.
    pub order: Option<Order>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub aim: Option<Point>,
    pub bearer: Bearer,
}

/// How an order came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bearer {
    FirstOrders,
    Courier,
    InPerson,
}

/// In one turn a commander either sends a courier or lends his benefit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    Free,
    SentCourier,
    LentBenefit,
}

/// Where an officer rides to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Station {
    /// Wherever his troops need him.
    WithTroops,
    With(UnitId),
    At(Point),
}

impl Leader {
    /// Where a courier looks for him.
    pub fn place(&self) -> Point {
        self.at.unwrap_or(self.state.stood)
    }
}

impl Personality {
    pub const ALL: [Self; 4] = [Self::Rash, Self::Aggressive, Self::Methodical, Self::Cautious];

    /// The order that he takes without a roll, and may turn any other into.
    pub fn inclination(self) -> Option<Order> {
        match self {
            Self::Rash => Some(Order::Attack),
            Self::Cautious => Some(Order::Hold),
            Self::Aggressive | Self::Methodical => None,
        }
    }

    /// The least d6 on which he reacts.
    pub fn reacts_on(self, values: &Values) -> u8 {
        let number = match self {
            Self::Rash => values.rash,
            Self::Aggressive => values.aggressive,
            Self::Methodical => values.methodical,
            Self::Cautious => values.cautious,
        };
        number + u8::from(!values.literal_reaction)
    }

    /// The dice that he rolls on receiving an order.
    pub fn reception(self, order: Order, bearer: Bearer, values: &Values) -> Reception {
        let is_first_hold = (order, bearer) == (Order::Hold, Bearer::FirstOrders);
        let is_welcome = is_first_hold || self.inclination() == Some(order);
        let is_told = bearer == Bearer::InPerson && !values.in_person_rolls;
        Reception {
            reacts_on: (!is_welcome && !is_told).then(|| self.reacts_on(values)),
            temper: self.inclination().filter(|_| !is_welcome),
        }
    }
}

/// How a leader takes an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reception {
    /// `None` if he needs no roll.
    pub reacts_on: Option<u8>,
    /// What a further die may turn the order into.
    pub temper: Option<Order>,
}

impl Reception {
    /// The chance that he reacts at one Mark Orders.
    pub fn reacts(self) -> Odds {
        Odds::on_die(6, |roll| self.reacts_on.is_none_or(|least| roll >= least))
    }

    /// The chance that, having reacted, he changes the order.
    pub fn changes(self, values: &Values) -> Odds {
        Odds::on_die(6, |roll| self.temper.is_some() && roll >= values.temper_on)
    }

    /// The chance that he does as he is told at the first time of asking.
    pub fn obeys(self, values: &Values) -> Odds {
        self.reacts().and(self.changes(values).against())
    }
}

impl CommandState {
    pub(super) fn new(command: &CommandSetup<OrderChits>) -> Self {
        let (Character { personality, benefit }, stood) =
            (command.leader, command.post.unwrap_or_default());
        // Nobody gives orders to a side's commander, but one with a personality must rouse himself.
        let must_stir = command.superior.is_none() && personality.is_some();
        Self {
            personality,
            benefit: benefit.unwrap_or(0),
            succession: 0,
            order: Order::Hold,
            aim: None,
            limit: None,
            pending: must_stir.then_some(Pending {
                order: Some(Order::Attack),
                aim: None,
                bearer: Bearer::FirstOrders,
            }),
            given: None,
            started: command.superior.is_none() && !must_stir,
            duty: Duty::Free,
            more_couriers: 0,
            withholds: false,
            station: Station::WithTroops,
            stood,
            closest: None,
        }
    }

    /// Lays an order face down, unless he has had a later one. Says whether it did.
    pub(super) fn receive(
        &mut self,
        &Letter { order, aim, .. }: &Letter,
        date: Date,
        bearer: Bearer,
    ) -> bool {
        let is_latest = self.given.is_none_or(|(_, last)| last <= date);
        if is_latest {
            self.given = Some((order, date));
            self.pending = Some(Pending { order: Some(order), aim, bearer });
        }
        is_latest
    }

    /// How many he has sent in this turn.
    pub fn couriers_sent(&self) -> usize {
        usize::from(self.duty == Duty::SentCourier) + usize::from(self.more_couriers)
    }

    /// How he would take an order.
    pub fn reception(&self, order: Order, bearer: Bearer, values: &Values) -> Reception {
        let obedient = Reception { reacts_on: None, temper: None };
        self.personality
            .map_or(obedient, |personality| personality.reception(order, bearer, values))
    }

    pub(super) fn conceal(&mut self) {
        self.given = None;
        self.aim = None;
        self.withholds = false;
        self.station = Station::WithTroops;
        if let Some(pending) = &mut self.pending {
            pending.order = None;
            pending.aim = None;
        }
    }
}

impl fmt::Display for Personality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Rash => "rash",
            Self::Aggressive => "aggressive",
            Self::Methodical => "methodical",
            Self::Cautious => "cautious",
        })
    }
}

pub(super) fn inspect(command: &CommandSetup<OrderChits>) -> Option<(Option<usize>, String)> {
    let benefit = command.leader.benefit.filter(|&benefit| benefit > BEST_BENEFIT)?;
    Some((None, format!("has a benefit of {benefit}, and it must be from 0 to {BEST_BENEFIT}")))
}
