//! A combat in the round: each side is so many units that are all alike, and fire does what it
//! should. Deployment, morale and the melee are diced for.

use galloper_core::{
    chance::{Dice, Percent},
    table::{Arm, Inches},
};
use galloper_rules::written_orders::{
    Values,
    combat::{hits_from_fire, thirds_deployed, units_deployed, volleys},
};

use crate::written_orders::Command;

/// What a brigade brings to a combat.
#[derive(Clone, Copy)]
pub struct Metal {
    pub units: u8,
    /// For each unit: its stands and boxes, and the hits that it scores in a round.
    stands: f32,
    boxes: f32,
    fire: f32,
    /// The share of all its boxes that is crossed off.
    pub wear: f32,
    initiative: Percent,
    /// The fastest that most of it closes at, unless it is all guns.
    closes_as: Option<Arm>,
}

/// One side of a combat.
#[derive(Clone, Copy, Default)]
pub struct Line {
    deployed: u8,
    in_column: u8,
    /// Sums over all the units, deployed or not.
    units: f32,
    stands: f32,
    boxes: f32,
    fire: f32,
    crossed: f32,
    horse: f32,
    can_close: bool,
    /// The boxes that it has lost in this combat.
    pub hits: f32,
}

impl Metal {
    pub fn of(brigade: &Command, values: &Values) -> Self {
        let units = brigade.units.len().max(1) as f32;
        let (mut stands, mut boxes, mut crossed, mut fire, mut horse) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for unit in &brigade.units {
            stands += unit.stands.len() as f32;
            boxes += f32::from(unit.troops.boxes);
            crossed += f32::from(unit.troops.crossed);
            horse += f32::from(unit.arm == Arm::Horse);
            for volley in volleys(unit.arm, unit.stands.len() as u8) {
                fire += (1..=10)
                    .map(|roll| f32::from(hits_from_fire(roll, volley, values)))
                    .sum::<f32>()
                    / 10.0;
            }
        }
        let can_close = brigade.units.iter().any(|unit| unit.arm != Arm::Guns);
        Self {
            units: brigade.units.len() as u8,
            stands: stands / units,
            boxes: boxes / units,
            fire: fire / units,
            wear: crossed / boxes.max(1.0),
            initiative: brigade.state.initiative,
            closes_as: can_close.then_some(if horse * 2.0 > units {
                Arm::Horse
            } else {
                Arm::Foot
            }),
        }
    }

    /// In stands that are fresh.
    pub fn strength(&self) -> f32 {
        f32::from(self.units) * self.stands * (1.0 - self.wear)
    }
}

impl Line {
    pub fn add(&mut self, metal: &Metal, is_holding: bool, values: &Values, dice: &mut Dice) {
        let thirds =
            if is_holding { 3 } else { thirds_deployed(metal.initiative, dice.d100(), values) };
        let (deployed, units) = (units_deployed(thirds, metal.units), f32::from(metal.units));
        self.deployed = self.deployed.saturating_add(deployed);
        self.in_column = self.in_column.saturating_add(metal.units - deployed);
        self.units += units;
        self.stands += metal.stands * units;
        self.boxes += metal.boxes * units;
        self.fire += metal.fire * units;
        self.crossed += metal.boxes * metal.wear * units;
        self.horse += f32::from(metal.closes_as == Some(Arm::Horse)) * units;
        self.can_close |= metal.closes_as.is_some();
    }

    /// What the combat has added to the wear of each brigade in it.
    pub fn wear(&self) -> f32 {
        self.hits / self.boxes
    }

    fn share_deployed(&self) -> f32 {
        f32::from(self.deployed) / self.units
    }

    /// How far a card takes it.
    fn draw(&mut self, values: &Values, dice: &mut Dice) -> Inches {
        let advances = values.advances.iter().map(|it| usize::from(it.cards)).sum::<usize>();
        let mut card = dice.below(advances + usize::from(values.deploy_cards + values.hold_cards));
        for advance in &values.advances {
            match card.checked_sub(advance.cards.into()) {
                Some(later) => card = later,
                None if self.horse * 2.0 > self.units => return advance.horse,
                None => return advance.foot,
            }
        }
        if card < values.deploy_cards.into() && self.in_column > 0 {
            self.in_column -= 1;
            self.deployed = self.deployed.saturating_add(1);
        }
        Inches::ZERO
    }

    /// `crossed` is the boxes that each deployed unit has lost in this combat.
    fn suffer(&mut self, hits: f32, crossed: &mut f32, values: &Values, dice: &mut Dice) {
        /// The hits in a volley that scores at all.
        const A_VOLLEY: f32 = 1.6;
        let each = hits / f32::from(self.deployed);
        self.hits += hits;
        *crossed += each;
        let tests = (each / A_VOLLEY).min(1.0);
        let boxes = self.crossed / self.units + *crossed + (1.0 - tests) * A_VOLLEY;
        let falls_back = tests * boxes * f32::from(values.morale_per_box) / 100.0;
        for _ in 0..self.deployed {
            self.deployed -= u8::from(dice.between(0.0, 1.0) < falls_back);
        }
    }

    /// Its Kill Dice should score so many hits.
    fn kills(&self, values: &Values) -> f32 {
        let dice = (self.units + self.stands / f32::from(values.stands_per_kill_die))
            * self.share_deployed();
        dice * f32::from(values.kill_on) / 10.0
    }
}

/// Whether the attack wins.
pub fn fight([attack, defence]: &mut [Line; 2], values: &Values, dice: &mut Dice) -> bool {
    // These come first, so that they are the same however long the approach is.
    let luck = [dice.between(0.5, 10.5), dice.between(0.5, 10.5)];
    let (stands, mut gap, mut crossed) =
        (defence.fire >= attack.fire * 0.8, values.combat_gap, [0.0; 2]);
    for is_attackers_card in [true, false].into_iter().cycle() {
        let advance =
            if is_attackers_card { attack.draw(values, dice) } else { defence.draw(values, dice) };
        if is_attackers_card || !stands {
            gap -= advance;
        }
        let hits = [&defence, &attack].map(|line| line.fire * line.share_deployed());
        attack.suffer(hits[0], &mut crossed[0], values, dice);
        defence.suffer(hits[1], &mut crossed[1], values, dice);
        if attack.deployed == 0 || defence.deployed == 0 || !attack.can_close {
            return attack.deployed > 0 && defence.deployed == 0;
        }
        if gap <= Inches::ZERO {
            break;
        }
    }
    let kills = [attack.kills(values), defence.kills(values)];
    attack.hits += kills[1];
    defence.hits += kills[0];
    let score = |line: &Line, kills: f32| line.stands * line.share_deployed() + kills;
    luck[0] * score(attack, kills[0]) > luck[1] * score(defence, kills[1])
}
