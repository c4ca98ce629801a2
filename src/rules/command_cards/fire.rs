//! Fire. A unit that fires deals its target one Casualty Card, and a battery at close range two.

use std::iter;

use serde::{Deserialize, Serialize};

use super::{Decks, Event, Field, Orders, Regiment, Umpire};
use crate::table::{Arm, Inches, Point, Ranking, Side, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub line: [Point; 2],
    pub cards: u8,
    /// The target is in cover, and the option that lets it escape is on.
    pub may_escape: bool,
}

impl Shot {
    pub fn range(&self) -> Inches {
        Inches::between(self.line[0], self.line[1])
    }
}

impl Field {
    /// A unit fires into its arc, at what it can see past the terrain and other troops.
    pub fn shot(&self, firer: &Regiment, target: &Regiment) -> Option<Shot> {
        let (values, ground) = (self.values(), &self.setup.ground);
        let others =
            self.regiments.iter().filter(|other| ![firer.id, target.id].contains(&other.id));
        let is_clear =
            |line| ground.is_clear(line) && !others.clone().any(|other| other.body.is_across(line));
        let line = firer.body.line_to(&target.body, firer.range(values)?, is_clear)?;
        if !firer.body.touches(&target.body) && self.is_in_contact(firer) {
            return None;
        }
        let is_close = Inches::between(line[0], line[1]).within(values.canister_range);
        Some(Shot {
            firer: firer.id,
            target: target.id,
            line,
            cards: if firer.arm == Arm::Guns && is_close { 2 } else { 1 },
            may_escape: values.cover_saves && ground.shelters(&target.body, firer.body.centre()),
        })
    }

    pub fn shots<'a>(&'a self, firer: &'a Regiment) -> impl Iterator<Item = Shot> {
        self.of_side(firer.side.enemy()).filter_map(|target| self.shot(firer, target))
    }

    /// A unit's shot at the target chosen, or else at the nearest.
    pub fn aim(&self, firer: &Regiment, chosen: Option<UnitId>) -> Option<Shot> {
        match chosen.and_then(|id| self.regiment(id)) {
            Some(target) => self.shot(firer, target),
            None => self.shots(firer).least_by(Shot::range),
        }
    }

    /// The shots of every unit of a side that has a target and is not moving.
    pub fn volley(&self, side: Side, orders: &Orders) -> Vec<Shot> {
        let firers = self
            .of_side(side)
            .filter(|unit| orders.moves.iter().all(|order| order.unit != unit.id));
        firers.filter_map(|unit| self.aim(unit, orders.targets.get(&unit.id).copied())).collect()
    }

    pub(super) fn fire(&self, shot: Shot, decks: &mut Decks, umpire: &mut Umpire) {
        let tries = if shot.may_escape { shot.cards } else { 0 };
        let saves: Vec<u8> = (0..tries).map(|_| umpire.dice.d6()).collect();
        let escaped = saves.iter().filter(|&&roll| roll >= self.values().cover_saves_on).count();
        let cards = shot.cards - escaped as u8;
        decks.owed.extend(iter::repeat_n(shot.target, cards.into()));
        umpire.announce(self.setup.unit(shot.firer).0.side, Event::Fired { shot, saves, cards });
    }
}
