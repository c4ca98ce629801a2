//! Melee, at a Halt card. Each unit in contact takes a Casualty Card for each thing against it.

use std::iter;

use bevy_ecs::system::ResMut;
use galloper_core::table::{Arm, Side, UnitId, is_usual};
use serde::{Deserialize, Serialize};

use crate::command_cards::{
    Decks, Event, Field, LiveField, Question, Regiment, Spending, Step, Umpire,
};

/// Units that are all joined by contact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Melee {
    pub units: Vec<UnitId>,
}

/// What is against a unit in a melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blows {
    pub opponents: u8,
    /// How many more they count as, or fewer, for being very large or very small.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub for_size: i8,
    pub is_flanked: bool,
    /// An opponent has a higher Status.
    pub is_outranked: bool,
    pub attacks_cover: bool,
}

impl Blows {
    pub fn cards(self) -> u8 {
        let factors = [self.is_flanked, self.is_outranked, self.attacks_cover];
        self.opponents.saturating_add_signed(self.for_size)
            + factors.map(u8::from).iter().sum::<u8>()
    }
}

/// The attacker in each melee says first whether he will spend Command Points on it.
pub fn join(field: LiveField, mut umpire: Umpire, mut decks: ResMut<Decks>) {
    let melees = field.melees();
    if melees.is_empty() {
        return;
    }
    for unit in melees.iter().flat_map(|melee| &melee.units).filter_map(|&id| field.regiment(id)) {
        let blows = field.blows(unit);
        let cards = blows.cards();
        decks.owed.extend(iter::repeat_n(unit.id, cards.into()));
        umpire.announce(unit.side, Event::Fought { unit: unit.id, blows, cards });
    }
    let first = field.setup.first;
    let (attacks, defences): (Vec<_>, Vec<_>) =
        melees.iter().cloned().partition(|melee| field.attacker(melee) == first);
    let rounds = [(first, attacks), (first.enemy(), melees), (first, defences)];
    let rounds = rounds.into_iter().filter(|(_, melees)| !melees.is_empty());
    let questions = rounds.map(|(side, melees)| Step::Raise(side, Question::Press(melees)));
    umpire.next(questions.chain([Step::Deal]));
}

pub fn press(mut field: LiveField, mut umpire: Umpire, mut decks: ResMut<Decks>) {
    let (side, _) = umpire.question();
    for payment in Spending::taken_from(&mut umpire).payments {
        field.pay(&payment);
        decks.owed.extend(&payment.on);
        umpire.announce(side, Event::Pressed(payment));
    }
}

impl Field {
    pub fn blows(&self, unit: &Regiment) -> Blows {
        let (opponents, status) = (self.opponents(unit), self.status_of(unit));

        let large =
            opponents.clone().filter(|it| it.arm != Arm::Guns && it.counts_as() > 1).count();
        let small = opponents.clone().filter_map(Regiment::tenths);
        let small_as = small.clone().map(usize::from).sum::<usize>().div_ceil(10);
        let mut own = unit
            .troops
            .attacks
            .iter()
            .filter(|attack| opponents.clone().any(|enemy| enemy.id == attack.target));
        Blows {
            is_flanked: self.is_flanked(unit),
            is_outranked: opponents.clone().any(|enemy| self.status_of(enemy) > status),
            attacks_cover: own.any(|attack| attack.into_cover),
            for_size: (large + small_as) as i8 - small.count() as i8,
            opponents: opponents.count() as u8,
        }
    }

    /// A unit and all those who are joined to it by contact.
    pub fn melee_of<'a>(&'a self, unit: &'a Regiment) -> Vec<&'a Regiment> {
        let (mut units, mut next) = (vec![unit], 0);
        while let Some(&unit) = units.get(next) {
            for enemy in self.opponents(unit) {
                if units.iter().all(|it| it.id != enemy.id) {
                    units.push(enemy);
                }
            }
            next += 1;
        }
        units
    }

    /// In the order of the first side's last unit in each.
    pub fn melees(&self) -> Vec<Melee> {
        let mut melees: Vec<Melee> = Vec::new();
        let engaged =
            Vec::from_iter(self.of_side(Side::One).filter(|unit| self.is_in_contact(unit)));
        for unit in engaged.into_iter().rev() {
            if melees.iter().all(|melee| !melee.units.contains(&unit.id)) {
                let mut units: Vec<UnitId> = self.melee_of(unit).iter().map(|it| it.id).collect();
                units.sort();
                melees.insert(0, Melee { units });
            }
        }
        melees
    }

    /// The side with more units that moved into contact or, if neither has, that moves first.
    pub fn attacker(&self, melee: &Melee) -> Side {
        let attackers = |side| {
            let units = melee.units.iter().filter_map(|&id| self.regiment(id));
            units.filter(|unit| unit.side == side && !unit.troops.attacks.is_empty()).count()
        };
        let first = self.setup.first;
        if attackers(first.enemy()) > attackers(first) { first.enemy() } else { first }
    }
}
