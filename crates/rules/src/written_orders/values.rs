//! The numbers of Written Orders. `assets/rules/written-orders.ron` says what each one means.

use galloper_core::{
    chance::Percent,
    table::{Arm, Inches},
    umpire::{
        Authority::{Article, House, Ruling},
        Knob, Preset, RuleValues, Sight, SightValues, Table,
    },
};
use serde::{Deserialize, Serialize};

use super::brigade::{STANDS, nearest_size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Values {
    pub courier_road: Inches,
    pub courier_country: Inches,
    pub courier_berth: Inches,
    pub foot_march: Inches,
    pub horse_march: Inches,
    pub threat: Inches,
    pub initiatives: Vec<Percent>,
    pub boxes: Vec<u8>,
    pub deploy_chart: [u16; 2],
    pub advances: Vec<Advance>,
    pub deploy_cards: u8,
    pub hold_cards: u8,
    pub combat_gap: Inches,
    pub one_hit: u8,
    pub two_hits: u8,
    pub morale_per_box: u8,
    pub morale_for_quality: u8,
    pub stands_per_kill_die: u8,
    pub kill_on: u8,
    pub retreat: Inches,
    pub trapped_boxes: u8,
    pub beaten_at: Percent,
    pub pursuit_reach: Inches,
    pub caught_on: u8,
    pub sight: Sight,
    pub sight_range: Inches,
    pub hill_sight: Inches,
    pub earshot: Inches,
    pub gallopers: u8,
}

/// One kind of advance card, and how many the deck holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    pub foot: Inches,
    pub horse: Inches,
    pub cards: u8,
}

impl Values {
    pub fn of_sight(&self) -> SightValues {
        let &Self { sight, sight_range, hill_sight, earshot, gallopers, .. } = self;
        SightValues { sight, range: sight_range, from_a_hill: hill_sight, earshot, gallopers }
    }

    /// A unit that is larger or smaller than the article's has them in proportion.
    pub fn boxes_for(&self, stands: u8) -> u8 {
        let nearest = nearest_size(stands);
        let boxes = u16::from(self.boxes[usize::from(nearest - STANDS.start())]);
        (boxes * u16::from(stands)).div_ceil(nearest.into()) as u8
    }

    pub fn march(&self, arm: Arm) -> Inches {
        match arm {
            Arm::Foot | Arm::Guns => self.foot_march,
            Arm::Horse => self.horse_march,
        }
    }
}

impl RuleValues for Values {
    const PUBLISHED: &'static str = galloper_assets::WRITTEN_ORDERS.values;

    const PRESETS: &'static [Preset] = &[Sight::PRESET];

    const TABLES: &'static [Table] = &[
        Table::new("advances", "Advance cards"),
        Table::new("initiatives", "Initiative Ratings"),
        Table::new("boxes", "Boxes, by a unit's stands").headed(&["3", "4", "5"]),
        Table::new("deploy_chart", "The percentage of the rating that deploys…")
            .headed(&["three", "two"]),
    ];

    const KNOBS: &'static [Knob] = &[
        Article.knob("courier_road", "Courier's move by road", 1..=120, "\""),
        Article.knob("courier_country", "Courier's move across country", 1..=120, "\""),
        House.knob("courier_berth", "Riders keep from the enemy", 0..=8, "\""),
        House.knob("foot_march", "Infantry march", 4..=60, "\""),
        House.knob("horse_march", "Cavalry march", 4..=60, "\""),
        Article.knob("threat", "Threat zone", 2..=24, "\""),
        Ruling.knob("deploy_cards", "Deploy cards in the deck", 0..=20, ""),
        Ruling.knob("hold_cards", "Hold cards in the deck", 0..=20, ""),
        Article.knob("combat_gap", "Gap between the lines", 1..=24, "\""),
        Article.knob("one_hit", "Fire total for one hit", 1..=20, ""),
        Article.knob("two_hits", "Fire total for two hits", 1..=20, ""),
        House.knob("morale_per_box", "Morale lost for each box", 0..=100, "%"),
        House.knob("morale_for_quality", "Morale for each step of quality", 0..=50, "%"),
        Article.knob("stands_per_kill_die", "Stands for each Kill Die", 1..=20, ""),
        Article.knob("kill_on", "A Kill Die hits on up to", 0..=10, ""),
        House.knob("retreat", "The beaten retire to", 2..=60, "\""),
        House.knob("trapped_boxes", "Boxes lost when trapped", 0..=12, ""),
        House.knob("beaten_at", "A command is beaten on losing", 1..=100, "%"),
        House.knob("pursuit_reach", "Foot pursue a broken army within", 0..=60, "\""),
        House.knob("caught_on", "Foot catch a unit on", 2..=7, "+"),
        House.knob("sight_range", "In a fog, one sees", 6..=120, "\""),
        House.knob("hill_sight", "In a fog, from a hill one sees", 6..=240, "\""),
        House.knob("earshot", "From the saddle, gunfire is heard within", 0..=240, "\""),
        House.knob("gallopers", "Gallopers who may be out for news", 0..=20, ""),
    ];

    fn faults(&self) -> Vec<(&'static str, String)> {
        let rated = |rating: &Percent| (1..=100).contains(&rating.0);
        let moves = |card: &Advance| [card.foot, card.horse].iter().all(|by| by.0 >= 0.5);
        let checks = [
            (
                "initiatives",
                (1..=100).contains(&self.initiatives.len()) && self.initiatives.iter().all(rated),
                "needs from 1 to 100 ratings, each from 1 to 100",
            ),
            (
                "boxes",
                self.boxes.len() == STANDS.len() && self.boxes.iter().all(|n| (1..=24).contains(n)),
                "needs three numbers, each from 1 to 24",
            ),
            (
                "deploy_chart",
                self.deploy_chart.is_sorted(),
                "cannot have its first number above its second",
            ),
            ("advances", self.advances.len() <= 20, "may have at most 20 kinds of card"),
            ("advances", self.advances.iter().all(moves), "must each be at least half an inch"),
            (
                "advances",
                self.advances.iter().any(|card| card.cards > 0),
                "needs at least one card, or no combat would ever close",
            ),
            ("two_hits", self.two_hits >= self.one_hit, "cannot be less than `one_hit`"),
            ("retreat", self.retreat >= self.threat, "cannot be less than `threat`"),
        ];
        let failed = checks.into_iter().filter(|(_, holds, _)| !holds);
        failed.map(|(key, _, fault)| (key, fault.to_owned())).collect()
    }
}
