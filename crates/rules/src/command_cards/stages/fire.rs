//! Fire. A unit that fires deals its target one Casualty Card, and a battery at close range two.

use std::{collections::BTreeSet, iter};

use galloper_core::table::{Arm, Inches, Point, Side, UnitId, is_usual};
use serde::{Deserialize, Serialize};

use crate::command_cards::{Decks, Event, Field, Orders, Regiment, Umpire};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub line: [Point; 2],
    pub cards: u8,
    /// A very small unit deals them only on a d10 of this or less.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub only_on: Option<u8>,
    /// The target is in cover, and the option that lets it escape is on.
    pub may_escape: bool,
}

impl Shot {
    pub fn range(&self) -> Inches {
        Inches::between(self.line[0], self.line[1])
    }
}

impl Field {
    pub(crate) fn shot(&self, firer: &Regiment, (target, line): (&Regiment, [Point; 2])) -> Shot {
        let (values, ground) = (self.values(), &self.setup.ground);
        let is_close = Inches::between(line[0], line[1]).within(values.canister_range);
        Shot {
            firer: firer.id,
            target: target.id,
            line,
            cards: firer.counts_as() * if firer.arm == Arm::Guns && is_close { 2 } else { 1 },
            only_on: firer.tenths(),
            may_escape: values.cover_saves && ground.shelters(&target.body, firer.body.centre()),
        }
    }

    pub fn shots<'a>(&'a self, firer: &'a Regiment) -> impl Iterator<Item = Shot> {
        self.targets(firer).map(|aim| self.shot(firer, aim))
    }

    /// A unit's shot at the target chosen, or else at the nearest.
    pub fn shot_at(&self, firer: &Regiment, chosen: Option<UnitId>) -> Option<Shot> {
        Some(self.shot(firer, self.aim(firer, chosen)?))
    }

    /// The shots of every unit of a side that has a target and is not moving.
    pub fn volley(&self, side: Side, orders: &Orders) -> Vec<Shot> {
        let moving = BTreeSet::from_iter(orders.moves.iter().map(|order| order.unit));
        let firers = self.of_side(side).filter(|unit| !moving.contains(&unit.id));
        firers
            .filter_map(|unit| self.shot_at(unit, orders.targets.get(&unit.id).copied()))
            .collect()
    }

    pub(crate) fn fire(&self, shot: Shot, decks: &mut Decks, umpire: &mut Umpire) {
        let roll = shot.only_on.map(|_| umpire.dice.d10());
        let dealt = if roll <= shot.only_on { shot.cards } else { 0 };
        let tries = if shot.may_escape { dealt } else { 0 };
        let saves: Vec<u8> = (0..tries).map(|_| umpire.dice.d6()).collect();
        let escaped = saves.iter().filter(|&&roll| roll >= self.values().cover_saves_on).count();
        let cards = dealt - escaped as u8;
        decks.owed.extend(iter::repeat_n(shot.target, cards.into()));
        umpire.announce(
            self.setup.unit(shot.firer).0.side,
            Event::Fired { shot, roll, saves, cards },
        );
    }
}
