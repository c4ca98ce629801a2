//! The fire table: who can shoot at whom, and with how many dice.

use galloper_core::{
    chance::Odds,
    table::{Arm, Inches, Point, UnitId},
};
use serde::{Deserialize, Serialize};

use super::{Chit, Field, Formation, Morale, Regiment, Values, regiment::FIGURES_A_STAND};

/// No table of values makes a volley roll more dice than this.
const MOST_DICE: u64 = 144;

/// Fire that is ready to be rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volley {
    pub firer: UnitId,
    pub target: UnitId,
    pub line: [Point; 2],
    /// The stands that fire, and the dice for each at this range.
    pub stands: u8,
    pub dice_a_stand: u8,
    pub factors: Vec<Factor>,
}

/// Something that changes the number of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Factor {
    Moving,
    Shaken,
    Skirmishing,
    Cover,
    /// The target is skirmishers or unlimbered guns.
    OpenOrder,
    /// The target is a column, limbered or mounted.
    Dense,
    Enfilade,
}

impl Factor {
    pub fn percent(self, values: &Values) -> u8 {
        let table = &values.fire;
        match self {
            Self::Moving => table.moving,
            Self::Shaken => table.shaken,
            Self::Skirmishing => table.skirmishing,
            Self::Cover => table.cover,
            Self::OpenOrder => table.open_order,
            Self::Dense => table.dense,
            Self::Enfilade => table.enfilade,
        }
    }
}

impl Volley {
    pub fn range(&self) -> Inches {
        Inches::between(self.line[0], self.line[1])
    }

    /// Fractions are dropped once, at the end, but a volley always has one die.
    pub fn dice(&self, values: &Values) -> u8 {
        let whole = (u64::from(self.stands) * u64::from(self.dice_a_stand), 1);
        let percents = self.factors.iter().map(|factor| u64::from(factor.percent(values)));
        let (dice, parts) =
            percents.fold(whole, |(dice, parts), percent| (dice * percent, parts * 100));
        (dice / parts).clamp(1, MOST_DICE) as u8
    }

    pub fn expected_hits(&self, values: &Values) -> f32 {
        f32::from(self.dice(values)) * die_hits(values).fraction()
    }

    /// The chance that it costs a target which is not disengaging a stand.
    pub fn takes_a_stand(&self, target: &Regiment, values: &Values) -> Odds {
        die_hits(values).at_least(FIGURES_A_STAND - target.troops.hits, self.dice(values))
    }
}

fn die_hits(values: &Values) -> Odds {
    Odds::on_die(6, |roll| roll >= values.hit_on)
}

impl Field {
    /// Whether no unit but these two is on a line. Guns on a hill fire over troops below them.
    fn is_unmasked(&self, line: [Point; 2], firer: &Regiment, target: &Regiment) -> bool {
        let is_high = |unit: &Regiment| self.setup.ground.is_high(unit.body.centre());
        let fires_over = |other| firer.arm == Arm::Guns && is_high(firer) && !is_high(other);
        self.across(line)
            .filter(|other| other.id != firer.id && other.id != target.id)
            .all(fires_over)
    }

    /// What one unit's fire at another would be, if it can fire at it from where both stand.
    pub fn volley(&self, firer: &Regiment, target: &Regiment) -> Option<Volley> {
        let (values, ground) = (self.values(), &self.setup.ground);
        let is_clear = |line| ground.is_clear(line) && self.is_unmasked(line, firer, target);
        let line = firer.body.line_to(&target.body, firer.range(values)?, is_clear)?;
        let range = firer
            .ranges(values)
            .iter()
            .find(|range| Inches::between(line[0], line[1]).within(range.within))?;
        let is_dense = target.is_in_file() || target.is_mounted();
        let factors = [
            (Factor::Moving, firer.troops.chit() == Some(Chit::Move)),
            (Factor::Shaken, firer.troops.morale == Morale::Shaken),
            (Factor::Skirmishing, firer.troops.formation == Formation::Skirmish),
            (
                Factor::Cover,
                target.troops.contact.is_none() && ground.shelters(&target.body, line[0]),
            ),
            (
                Factor::OpenOrder,
                matches!(target.troops.formation, Formation::Skirmish | Formation::Unlimbered),
            ),
            (Factor::Dense, is_dense),
            (Factor::Enfilade, !is_dense && target.body.is_flanked_by(&firer.body)),
        ];
        Some(Volley {
            firer: firer.id,
            target: target.id,
            line,
            stands: if firer.is_in_file() { 1 } else { firer.stands() },
            dice_a_stand: range.dice,
            factors: factors
                .into_iter()
                .filter_map(|(factor, applies)| applies.then_some(factor))
                .collect(),
        })
    }

    /// A unit's fire at the target that it is told to take, or else at the nearest. Nobody else
    /// fires into a charge that has gone home.
    pub fn aim(&self, firer: &Regiment, told: Option<UnitId>) -> Option<Volley> {
        let reach = firer.range(self.values())?;
        let is_locked = |target: &Regiment| {
            let mut foes = self
                .chargers_of(target.id)
                .map(|charger| charger.id)
                .chain(target.troops.contact.map(|c| c.with));
            foes.any(|foe| foe != firer.id)
        };
        let near = self
            .near(firer.side.enemy(), &firer.body, reach)
            .filter(|enemy| firer.body.at_least(&enemy.body).within(reach));
        let mut targets: Vec<_> = near
            .map(|enemy| (Some(enemy.id) != told, firer.body.gap(&enemy.body).0, enemy))
            .collect();
        targets.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        targets
            .into_iter()
            .filter(|(.., enemy)| !is_locked(enemy))
            .find_map(|(.., enemy)| self.volley(firer, enemy))
    }
}
