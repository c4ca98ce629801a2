//! The weights in the rules of thumb for Order Chits, and how a leader's character bends them.

use galloper_core::table::Inches;
use galloper_rules::order_chits::Personality;

use crate::doctrine;

#[derive(Clone, Copy)]
pub struct Style {
    /// The least chance on which a regiment charges: as a rule, and against orders.
    pub good_odds: f32,
    pub too_good_to_miss: f32,
    /// The least on which one charges for a place that must be taken at the last.
    pub forlorn_hope: f32,
    /// A regiment with ground to take closes if it has so many stands about for each of the
    /// enemy's, or in so many last turns.
    pub odds_to_press: f32,
    pub last_turns: u16,
    /// The range to which it closes.
    pub decisive: Inches,
    /// A column deploys when the enemy is this near.
    pub deploy_at: Inches,
    /// Whether a regiment picks the target that it can hurt most, and not the nearest.
    pub picks_targets: bool,
    /// Whether one that is keeping its ground holds its fire until the enemy has moved.
    pub holds_fire: bool,
    /// A regiment with this share of its stands retires, and a brigade with this share is
    /// withdrawn.
    pub remnant: f32,
    pub spent: f32,
    /// A reserve goes in when this share of the battle is gone, if nothing has called for it
    /// sooner.
    pub latest_commitment: f32,
    /// The stands wanted to take a place, and to keep one, besides so many for each of the enemy's.
    pub a_brigade: f32,
    pub garrison: f32,
    pub superiority: f32,
    /// How much more a side that is not winning wants the enemy's ground by the last turn.
    pub urgency: f32,
    /// A place so many turns further off appeals half as much as one at hand.
    pub patience: f32,
    /// A brigade changes its objective only for one that is this much better.
    pub inertia: f32,
    /// How much whims count in choosing among places.
    pub caprice: f32,
    /// A site must have this much more merit for a battery to limber up.
    pub worth_moving: f32,
}

impl doctrine::Style for Style {
    const COLONEL: Self = Self {
        good_odds: 0.55,
        too_good_to_miss: 0.7,
        forlorn_hope: 0.3,
        odds_to_press: 0.9,
        last_turns: 4,
        decisive: Inches(4.0),
        deploy_at: Inches(19.0),
        picks_targets: false,
        holds_fire: true,
        remnant: 0.4,
        spent: 0.4,
        latest_commitment: 0.4,
        a_brigade: 14.0,
        garrison: 9.0,
        superiority: 1.4,
        urgency: 5.0,
        patience: 1.5,
        inertia: 1.6,
        caprice: 1.0,

        worth_moving: 4.0,
    };

    const MARSHAL: Self = Self {
        good_odds: 1.1,
        too_good_to_miss: 1.1,
        forlorn_hope: 0.0,
        odds_to_press: 0.5,
        last_turns: 0,
        decisive: Inches(14.0),
        deploy_at: Inches(30.0),
        picks_targets: true,
        holds_fire: false,
        remnant: 0.04,
        spent: 0.22,
        latest_commitment: -0.1,
        a_brigade: 16.0,
        garrison: 3.2,
        superiority: 0.24,
        urgency: 4.9,
        patience: 2.3,
        inertia: 2.2,
        caprice: 0.5,
        worth_moving: 4.2,
    };

    const DELEGATE: Self = Self {
        good_odds: 0.85,
        too_good_to_miss: 0.9,
        forlorn_hope: 0.3,
        odds_to_press: 0.75,
        last_turns: 1,
        decisive: Inches(9.9),
        deploy_at: Inches(21.0),
        picks_targets: true,
        holds_fire: false,
        remnant: 0.0,
        spent: 0.16,
        latest_commitment: 0.0,
        a_brigade: 11.0,
        garrison: 1.0,
        superiority: 2.1,
        urgency: 5.4,
        patience: 1.9,
        inertia: 1.3,
        caprice: 0.5,
        worth_moving: 3.5,
    };

    fn bolder(self) -> Self {
        Self {
            good_odds: self.good_odds - 0.22,
            odds_to_press: self.odds_to_press * 0.7,
            last_turns: self.last_turns + 3,
            decisive: Self::COLONEL.decisive,
            ..self
        }
    }

    fn warier(self) -> Self {
        Self {
            good_odds: self.good_odds + 0.1,
            odds_to_press: self.odds_to_press * 1.6,
            garrison: self.garrison + 6.0,
            ..self
        }
    }
}

impl Style {
    /// He sees only a part of the enemy, and so sends more against what he does see. An order is
    /// slow to change, so he keeps to his plan. Columns march on until they are nearly engaged.
    pub fn in_the_saddle(self) -> Self {
        Self {
            superiority: self.superiority * 3.0,
            inertia: self.inertia * 2.0,
            deploy_at: Inches(11.0),
            ..self
        }
    }

    /// How a brigadier fights when he is left to himself.
    pub fn in_character(self, personality: Option<Personality>) -> Self {
        use doctrine::Style as _;
        match personality {
            Some(Personality::Rash) => self.bolder().bolder(),
            Some(Personality::Aggressive) => self.bolder(),
            Some(Personality::Methodical) | None => self,
            Some(Personality::Cautious) => Self { forlorn_hope: 0.7, ..self.warier().warier() },
        }
    }
}
