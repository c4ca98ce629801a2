//! The numbers of Order Chits. `assets/rules/order-chits.ron` says what each one means.

use galloper_core::{
    chance::Percent,
    table::Inches,
    umpire::{
        Authority::{Article, House, Ruling},
        Knob, Preset, RuleValues, Sight, SightValues, Switch, Table,
    },
};
use serde::{Deserialize, Serialize};

use super::{Personality, allowance::Allowance};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Values {
    pub table_a: Allowance<[u8; 6]>,
    pub table_b: Allowance<[u8; 4]>,
    pub least_move: Percent,
    pub brigade_reach: Inches,
    pub couriers: u8,
    pub in_rear: Inches,
    pub rash: u8,
    pub aggressive: u8,
    pub methodical: u8,
    pub cautious: u8,
    pub literal_reaction: bool,
    pub temper_on: u8,
    pub in_person: Inches,
    pub in_person_rolls: bool,
    pub personalities: Vec<Personality>,
    pub benefits: Vec<u8>,
    pub elite_bmp: u8,
    pub average_bmp: u8,
    pub green_bmp: u8,
    pub line_move: Inches,
    pub skirmish_move: Inches,
    pub column_move: Inches,
    pub column_road: Inches,
    pub horse_move: Inches,
    pub horse_road: Inches,
    pub manhandle: Inches,
    pub rider_move: Inches,
    pub rider_road: Inches,
    pub foot_charge: Inches,
    pub horse_charge: Inches,
    pub standoff: Inches,
    pub smoothbore: Vec<Range>,
    pub rifle: Vec<Range>,
    pub guns: Vec<Range>,
    pub hit_on: u8,
    pub fire: FireTable,
    pub morale_margin: u8,
    pub morale: MoraleTable,
    pub benefit_reach: Inches,
    pub flank_reach: Inches,
    pub panic_reach: Inches,
    pub charge: ChargeTable,
    pub repulse: Inches,
    pub danger: Vec<Danger>,
    pub falls_on: u8,
    pub beaten_at: Percent,
    pub withdrawal: Inches,
    pub pursuit_reach: Inches,
    pub caught_on: u8,
    pub sight: Sight,
    pub sight_range: Inches,
    pub hill_sight: Inches,
    pub earshot: Inches,
    pub gallopers: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    pub within: Inches,
    pub dice: u8,
}

/// Percentages of the dice that are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FireTable {
    pub moving: u8,
    pub shaken: u8,
    pub skirmishing: u8,
    pub cover: u8,
    pub open_order: u8,
    pub dense: u8,
    pub enfilade: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoraleTable {
    pub lost_stand: u8,
    pub shaken: u8,
    pub flanked: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChargeTable {
    pub shaken: i8,
    pub unready: i8,
    pub flank: i8,
    pub mounted: i8,
    pub uphill: i8,
    pub cover: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Danger {
    pub within: Inches,
    pub hit_on: u8,
}

/// The totals of 2d6.
const TOTALS: usize = 11;

impl Values {
    pub fn of_sight(&self) -> SightValues {
        let &Self { sight, sight_range, hill_sight, earshot, gallopers, .. } = self;
        SightValues { sight, range: sight_range, from_a_hill: hill_sight, earshot, gallopers }
    }

    /// Table D.
    pub fn personality(&self, two_d6: u8) -> Personality {
        self.personalities[usize::from(two_d6) - 2]
    }

    /// Table E.
    pub fn benefit(&self, two_d6: u8) -> u8 {
        self.benefits[usize::from(two_d6) - 2]
    }

    /// The most that a leader can have, from the scenario or from the dice.
    pub fn best_benefit(&self) -> u8 {
        self.benefits.iter().copied().fold(super::leader::BEST_BENEFIT, u8::max)
    }
}

/// Whether there are a few bands of distance, from the nearest outwards.
fn widen(bands: impl Iterator<Item = Inches>) -> bool {
    let bands: Vec<f32> = bands.map(|band| band.0).collect();
    (1..=6).contains(&bands.len())
        && bands.is_sorted_by(|near, far| near < far)
        && bands.iter().all(|band| (0.5..=120.0).contains(band))
}

const TWO_D6: &[&str] = &["2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

impl RuleValues for Values {
    const PUBLISHED: &'static str = galloper_assets::ORDER_CHITS.values;

    const PRESETS: &'static [Preset] = &[Sight::PRESET];

    const TABLES: &'static [Table] = &[
        Table::new("table_a", "Chits that a brigade's order allows (1) or forbids (0)")
            .headed(&["C", "Move", "FM", "FR", "H", "D"]),
        Table::new("table_b", "Orders that a division's allows (1) or forbids (0)").headed(&[
            "Attack",
            "Move",
            "Hold",
            "Disengage",
        ]),
        Table::new("personalities", "Personalities, by 2d6").headed(TWO_D6),
        Table::new("benefits", "Benefits, by 2d6").headed(TWO_D6),
        Table::new("smoothbore", "Smoothbores' dice"),
        Table::new("rifle", "Rifles' dice"),
        Table::new("guns", "Guns' dice"),
        Table::new("fire", "The percentage of dice rolled"),
        Table::new("morale", "Morale modifiers"),
        Table::new("charge", "Charge modifiers"),
        Table::new("danger", "Danger to riders"),
    ];

    const KNOBS: &'static [Knob] = &[
        Ruling.knob("least_move", "The share of a move that meets an order", 0..=90, "%"),
        House.knob("brigade_reach", "A regiment must keep up to within", 2..=240, "\""),
        Article.knob("couriers", "A commander's couriers in a turn", 1..=12, ""),
        House.knob("in_rear", "A commander follows his leaders at", 1..=36, "\""),
        Article.knob("rash", "Reaction number: rash", 0..=5, ""),
        Article.knob("aggressive", "Reaction number: aggressive", 0..=5, ""),
        Article.knob("methodical", "Reaction number: methodical", 0..=5, ""),
        Article.knob("cautious", "Reaction number: cautious", 0..=5, ""),
        Article.knob("temper_on", "Temper changes an order on", 1..=7, "+"),
        Article.knob("in_person", "Orders in person within", 0..=24, "\""),
        House.knob("elite_bmp", "BMP of elite troops", 0..=6, ""),
        Article.knob("average_bmp", "BMP of average troops", 0..=6, ""),
        House.knob("green_bmp", "BMP of green troops", 0..=6, ""),
        House.knob("line_move", "Line moves", 2..=24, "\""),
        House.knob("skirmish_move", "Skirmishers move", 2..=24, "\""),
        House.knob("column_move", "Column moves", 2..=36, "\""),
        House.knob("column_road", "Column moves by road", 2..=48, "\""),
        House.knob("horse_move", "Horse and limbers move", 2..=36, "\""),
        House.knob("horse_road", "Horse and limbers move by road", 2..=48, "\""),
        House.knob("manhandle", "Guns are manhandled", 1..=12, "\""),
        House.knob("rider_move", "Officers and couriers move", 2..=120, "\""),
        House.knob("rider_road", "Officers and couriers move by road", 2..=120, "\""),
        House.knob("foot_charge", "Foot charges", 2..=24, "\""),
        House.knob("horse_charge", "Horse charges", 2..=36, "\""),
        House.knob("standoff", "Others stop short of the enemy by", 1..=6, "\""),
        House.knob("hit_on", "A fire die hits on", 2..=6, "+"),
        House.knob("morale_margin", "A morale test must beat BMP by", 0..=8, ""),
        House.knob("benefit_reach", "A leader's benefit reaches", 1..=24, "\""),
        House.knob("flank_reach", "An enemy flanks within", 0..=24, "\""),
        House.knob("panic_reach", "A rout alarms friends within", 0..=24, "\""),
        House.knob("repulse", "The loser of a charge falls back", 1..=24, "\""),
        House.knob("falls_on", "A leader who is hit falls on", 1..=7, "+"),
        House.knob("beaten_at", "A command is beaten on losing", 1..=100, "%"),
        House.knob("withdrawal", "A beaten command falls back", 1..=60, "\""),
        House.knob("pursuit_reach", "Foot pursue a broken army within", 0..=60, "\""),
        House.knob("caught_on", "Foot catch a unit on", 2..=7, "+"),
        House.knob("sight_range", "In a fog, one sees", 6..=120, "\""),
        House.knob("hill_sight", "In a fog, from a hill one sees", 6..=240, "\""),
        House.knob("earshot", "From the saddle, gunfire is heard within", 0..=240, "\""),
        House.knob("gallopers", "Gallopers who may be out for news", 0..=20, ""),
    ];

    const SWITCHES: &'static [Switch] = &[
        Switch {
            key: "literal_reaction",
            label: "Leaders react on their number, as Table C prints it",
        },
        Switch { key: "in_person_rolls", label: "Orders given in person need a reaction roll" },
    ];

    fn faults(&self) -> Vec<(&'static str, String)> {
        const RANGES: &str =
            "needs from 1 to 6 ranges, nearest first, each from 0.5\" to 120\" and of 1 to 10 dice";
        let ranged = |ranges: &[Range]| {
            widen(ranges.iter().map(|range| range.within))
                && ranges.iter().all(|range| (1..=10).contains(&range.dice))
        };
        let checks = [
            (
                "table_a",
                self.is_table_a_sound(),
                "must have only 1 and 0, with a 1 for H in each row",
            ),
            (
                "table_b",
                self.is_table_b_sound(),
                "must have only 1 and 0, with a 1 in each row for Hold and for the row's own order",
            ),
            ("personalities", self.personalities.len() == TOTALS, "needs 11 entries, for 2 to 12"),
            (
                "benefits",
                self.benefits.len() == TOTALS && self.benefits.iter().all(|&benefit| benefit <= 6),
                "needs 11 entries, for 2 to 12, each from 0 to 6",
            ),
            ("smoothbore", ranged(&self.smoothbore), RANGES),
            ("rifle", ranged(&self.rifle), RANGES),
            ("guns", ranged(&self.guns), RANGES),
            (
                "danger",
                widen(self.danger.iter().map(|band| band.within)),
                "needs from 1 to 6 bands, nearest first, each from 0.5\" to 120\"",
            ),
        ];
        let failed = checks.into_iter().filter(|(_, holds, _)| !holds);
        failed.map(|(key, _, fault)| (key, fault.to_owned())).collect()
    }
}
