//! Combat is symbolic: the deployed units face each other in an inset, and close card by card.

pub(super) mod cards;
pub(super) mod deploy;
pub(super) mod engage;
pub(super) mod fire;
pub(super) mod melee;
mod ranks;
pub(super) mod retire;
mod retreat;

use bevy_ecs::resource::Resource;
use galloper_core::{
    chance::Deck,
    table::{CommandId, PerSide, Side},
};
use serde::{Deserialize, Serialize};

pub use self::{
    cards::{Card, Stance},
    deploy::{thirds_deployed, units_deployed},
    fire::{hits_from_fire, morale, volleys},
    melee::melee_odds,
    ranks::{Fighter, Ranks},
    retreat::LONGEST_RETREAT,
};
use super::{Event, Stage, Umpire, Values};

/// The combat deck, and the combat being fought with it.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inset {
    pub deck: Deck<Card>,
    pub combat: Option<Combat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combat {
    pub attacker: Side,
    /// Those of both sides, in order of id.
    pub brigades: Vec<CommandId>,
    pub stances: PerSide<Option<Stance>>,
    pub cards_drawn: usize,
    /// What each side brings to the melee, once the Kill Dice are rolled.
    pub scores: Option<PerSide<Score>>,
    pub winner: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub stands: u16,
    pub hits: u16,
}

impl Inset {
    pub(super) fn new(values: &Values) -> Self {
        Self { deck: Deck::new(Card::pack(values)), combat: None }
    }

    /// Those in the combat, if there is one.
    pub(super) fn brigades(&self) -> &[CommandId] {
        self.combat.as_ref().map_or(&[], |combat| &combat.brigades)
    }
}

impl Combat {
    /// The attacker, then the defender.
    pub fn sides(&self) -> [Side; 2] {
        [self.attacker, self.attacker.enemy()]
    }

    /// A side with no deployed unit left loses. If both have none the attacker does, unless he has
    /// destroyed the defenders altogether.
    fn left_alone(&self, ranks: &Ranks) -> Option<Side> {
        let destroyed = |&side: &Side| ranks.side(side).all(|unit| unit.troops.left() == 0);
        let undeployed = |&side: &Side| ranks.deployed(side).count() == 0;
        let sides = self.sides().into_iter();
        sides.clone().find(destroyed).or_else(|| sides.clone().find(undeployed)).map(Side::enemy)
    }

    fn award(&mut self, winner: Side, unopposed: bool, umpire: &mut Umpire) {
        self.winner = Some(winner);
        umpire.announce(winner, Event::Won { side: winner, unopposed });
        umpire.next([Stage::Retire.of(winner.enemy())]);
    }
}
