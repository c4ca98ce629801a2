//! A player's answers, and the one check of whether they are legal.

use std::{collections::BTreeMap, ops::RangeInclusive};

pub(super) use galloper_core::umpire::{Cited, require};
use galloper_core::{
    table::{CommandId, Inches, Point, Side, UnitId},
    umpire::{Horizons, count},
};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{
    Field, Formation, Marking, Order, Regiment, Stage, Station, View, answers_to_the_chief,
};

pub type Chits = BTreeMap<UnitId, Marking>;
/// From the saddle, the place that goes with each leader's order.
pub type Aims = BTreeMap<CommandId, Point>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    FirstOrders(BTreeMap<CommandId, Order>, Aims),
    Mark { chits: Chits, staff: Staffwork },
    Dispatch(Staffwork),
}

/// What a side's commanders do at one decision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Staffwork {
    pub letters: Vec<Letter>,
    /// Officers who are given a new station.
    pub stations: BTreeMap<CommandId, Station>,
    /// Commanders who keep back their benefit, so as to be free to send a courier.
    pub withholding: Vec<CommandId>,
    /// The phase of this turn at the end of which the side is to be asked for orders again.
    pub stop_after: Option<usize>,
}

/// A new order, from the leader whom the recipient answers to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub to: CommandId,
    pub order: Order,
    /// From the saddle, where it is to be carried out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aim: Option<Point>,
    /// The places that the courier is to pass on his way.
    pub via: Vec<Point>,
}

/// Each names the rule that it applies. Those about a piece follow its name.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Refusal {
    #[error("that does not answer the question asked")]
    OtherQuestion,
    #[error("that names a piece that is not yours to order")]
    NotYours,
    #[error("{0} needs a first order")]
    NoFirstOrder(String),
    #[error("{0} needs a chit: every regiment gets one each turn")]
    NoChit(String),
    #[error("{0} is plotted to a place that is off the table")]
    OffTable(String),
    #[error("{0} cannot take up that formation")]
    Formation(String),
    #[error(
        "{0} cannot charge: only foot and mounted horse in line or column, and in good morale, can"
    )]
    CannotCharge(String),
    #[error(
        "{0} cannot charge that enemy: it must be ahead, in sight, and within {1} over the ground"
    )]
    OutOfReach(String, Inches),
    #[error(
        "{0} has more than one forbidden chit, and only one regiment a brigade may try its \
            initiative"
    )]
    Gambles(String),
    #[error("{0} is under {1}: {2}")]
    Requirement(String, Order, String),
    #[error("{0} cannot send orders until he is on the table and has taken up his own")]
    NotInCommand(String),
    #[error("{0} has lent his benefit this turn, and can only give orders in person")]
    LentBenefit(String),
    #[error("{commander} can send only {} a turn", count(*most, "courier"))]
    NoCourier { commander: String, most: u8 },
    #[error("{0} is being given two orders at once")]
    TwoOrders(String),
    #[error(
        "a courier can have up to {} waypoints, on dry table, that add no more than two moves to \
            his ride",
        Letter::MOST_WAYPOINTS
    )]
    Waypoints,
    #[error("{0}'s division is under {1}, which does not allow a brigade {2}")]
    Forbidden(String, Order, Order),
    #[error("{0}'s division is under {1}, so one of his brigades must have {1}")]
    Required(String, Order),
    #[error("{0}'s division is under {1}, so he must send a brigade an order that conforms")]
    MustConform(String, Order),
    #[error("{0}'s order can name a place only from the saddle, and only one on the table")]
    Aim(String),
    #[error("from the saddle you write only to those who answer to you, and move only yourself")]
    NotFromTheSaddle,
    #[error("{0} cannot ride there")]
    NoFooting(String),
    #[error("a side can be stopped only at a later phase of this turn, before Officer Casualties")]
    Stop,
}

impl Cited for Refusal {
    fn rule(&self) -> &'static str {
        match self {
            Self::OtherQuestion | Self::NotYours => "table.victory",
            Self::NoFirstOrder(..) => "chits.first-order",
            Self::NoChit(..) | Self::Requirement(..) => "chits.chit",
            Self::OffTable(..) | Self::Formation(..) | Self::NoFooting(..) => "chits.move",
            Self::CannotCharge(..) | Self::OutOfReach(..) => "chits.charge",
            Self::Aim(..) | Self::NotFromTheSaddle => "chits.report",
            Self::Gambles(..) => "chits.initiative",
            Self::NotInCommand(..)
            | Self::LentBenefit(..)
            | Self::NoCourier { .. }
            | Self::TwoOrders(..)
            | Self::Waypoints
            | Self::Stop => "chits.dispatch",
            Self::Forbidden(..) | Self::Required(..) | Self::MustConform(..) => "chits.division",
        }
    }
}

impl Letter {
    pub const MOST_WAYPOINTS: usize = 8;

    pub fn new(to: CommandId, order: Order) -> Self {
        Self { to, order, aim: None, via: Vec::new() }
    }
}

impl Staffwork {
    pub const NONE: Self = Self {
        letters: Vec::new(),
        stations: BTreeMap::new(),
        withholding: Vec::new(),
        stop_after: None,
    };

    /// The phases that a side can still ask to be stopped after.
    pub fn stops_after(phase: usize) -> RangeInclusive<usize> {
        const CHARGES: usize = 6;
        phase + 1..=CHARGES
    }

    /// Adds a letter if that is legal, and does not undo what a division has done to conform.
    pub fn add_if_legal(&mut self, letter: Letter, field: &Field) {
        let (side, Some(sender)) = (field.leader(letter.to).side, field.superior(letter.to)) else {
            return;
        };
        let conforms =
            |letters: &[Letter]| field.check_conformity(sender.id, letters, true).is_ok();
        let conformed = conforms(&self.letters);
        self.letters.push(letter);
        if self.check(field, side, false).is_err() || conformed && !conforms(&self.letters) {
            self.letters.pop();
        }
    }

    /// Whether it is all that a player may do from the saddle.
    pub fn is_the_commanders_own(&self, field: &Field) -> bool {
        let is_chief = |id: &CommandId| {
            field.leaders.get(id.index()).is_some_and(|it| field.setup.is_chiefs(it.id))
        };
        let is_direct = |to: CommandId| {
            to.index() < field.leaders.len() && answers_to_the_chief(to, &field.setup)
        };
        self.stations.keys().chain(&self.withholding).all(is_chief)
            && !self.stations.values().any(|station| matches!(station, Station::With(_)))
            && self.letters.iter().all(|letter| is_direct(letter.to))
    }

    /// `is_marking` at Mark Orders, when a division that does not conform must do something about
    /// it.
    pub fn check(&self, field: &Field, side: Side, is_marking: bool) -> Result<(), Refusal> {
        let addressed = self.letters.iter().map(|letter| &letter.to);
        let is_ours = |id: &CommandId| field.leaders_of(side).any(|leader| leader.id == *id);
        require(
            addressed.chain(self.stations.keys()).chain(&self.withholding).all(is_ours),
            || Refusal::NotYours,
        )?;
        for (&id, station) in &self.stations {
            let is_sound = match *station {
                Station::WithTroops => true,
                Station::With(unit) => field.under(id).any(|regiment| regiment.id == unit),
                Station::At(spot) => field.setup.ground.bears_rider(spot),
            };
            require(is_sound, || Refusal::NoFooting(field.name(id)))?;
        }
        field.check_letters(&self.letters)?;
        field
            .leaders_of(side)
            .try_for_each(|leader| field.check_conformity(leader.id, &self.letters, is_marking))
    }
}

impl Answer {
    pub(super) fn check(&self, view: &View) -> Result<(), Refusal> {
        let (step, field) = (view.next_step().ok_or(Refusal::OtherQuestion)?, Field::seen_in(view));
        let staff = match (self, step.stage) {
            (Self::FirstOrders(orders, aims), Stage::FirstOrders) => {
                require(aims.keys().all(|id| orders.contains_key(id)), || Refusal::NotYours)?;
                aims.iter().try_for_each(|(&id, &aim)| field.check_aim(id, Some(aim)))?;
                return field.check_first_orders(step.side, orders);
            }
            (Self::Mark { chits, staff }, Stage::Mark) => {
                field.check_chits(step.side, chits, view.horizons.as_deref())?;
                staff
            }
            (Self::Dispatch(staff), Stage::Dispatch) if view.is_from_the_saddle() => {
                require(staff.is_the_commanders_own(&field), || Refusal::NotFromTheSaddle)?;
                staff
            }
            (Self::Dispatch(staff), Stage::Dispatch) => staff,
            _ => return Err(Refusal::OtherQuestion),
        };
        let stops = Staffwork::stops_after(view.clock.phase);
        require(staff.stop_after.is_none_or(|phase| stops.contains(&phase)), || Refusal::Stop)?;
        staff.check(&field, step.side, step.stage == Stage::Mark)
    }
}

impl Field {
    /// The leaders who are given a first order: all but the side's commander.
    pub fn awaiting_first_orders(&self, side: Side) -> impl Iterator<Item = CommandId> {
        self.leaders_of(side).map(|leader| leader.id).filter(|&id| self.superior(id).is_some())
    }

    fn check_first_orders(
        &self,
        side: Side,
        orders: &BTreeMap<CommandId, Order>,
    ) -> Result<(), Refusal> {
        let awaiting: Vec<CommandId> = self.awaiting_first_orders(side).collect();
        require(orders.keys().all(|id| awaiting.contains(id)), || Refusal::NotYours)?;
        for &id in &awaiting {
            require(orders.contains_key(&id), || Refusal::NoFirstOrder(self.name(id)))?;
        }
        awaiting.into_iter().try_for_each(|id| self.check_first_conformity(id, orders))
    }

    /// With `horizons`, each leader's chits are judged by what he himself can see.
    fn check_chits(
        &self,
        side: Side,
        chits: &Chits,
        horizons: Option<&Horizons>,
    ) -> Result<(), Refusal> {
        let is_ours = |&id: &UnitId| {
            self.regiment(id).is_some_and(|unit| unit.side == side && !unit.is_routed())
        };
        require(chits.keys().all(is_ours), || Refusal::NotYours)?;
        let leaders = Vec::from_iter(self.leaders_of(side).map(|leader| leader.id));
        if horizons.is_none() {
            return self.check_chits_of(&leaders, chits);
        }
        let mut marking = leaders.into_iter().filter(|&id| self.in_hand(id).next().is_some());
        marking.try_for_each(|id| self.as_known_to(id, horizons).check_chits_of(&[id], chits))
    }

    fn check_chits_of(&self, leaders: &[CommandId], chits: &Chits) -> Result<(), Refusal> {
        for regiment in leaders.iter().flat_map(|&id| self.in_hand(id)) {
            let marking = chits
                .get(&regiment.id)
                .ok_or_else(|| Refusal::NoChit(self.unit_name(regiment.id)))?;
            self.check_marking(regiment, marking)?;
        }
        let mut checklists = leaders.iter().filter_map(|&id| self.checklist(id, chits));
        checklists.try_for_each(|checklist| checklist.verdict(self))
    }

    /// Whether a regiment could carry a marking out, whatever its brigade's order.
    pub fn check_marking(&self, regiment: &Regiment, marking: &Marking) -> Result<(), Refusal> {
        let name = || self.unit_name(regiment.id);
        let target =
            marking.target().map(|id| self.regiment(id).filter(|unit| unit.side != regiment.side));
        let target = target.map(|found| found.ok_or(Refusal::NotYours)).transpose()?;
        match (marking, target) {
            (Marking::Move(plot), _) => {
                require(plot.is_sound(&self.setup.ground), || Refusal::OffTable(name()))
            }
            (Marking::Form { into, facing }, _) => {
                let is_new = *into != regiment.troops.formation
                    && Formation::of(regiment.arm).contains(into);
                require(is_new && facing.is_none_or(|way| way.is_normalized()), || {
                    Refusal::Formation(name())
                })
            }
            (Marking::Charge(_), Some(target)) => {
                let reach = regiment
                    .charge_reach(self.values())
                    .ok_or_else(|| Refusal::CannotCharge(name()))?;
                require(self.can_charge(regiment, target), || Refusal::OutOfReach(name(), reach))
            }
            _ => Ok(()),
        }
    }
}
