//! The weights in the rules of thumb for Dice Bag. Worth is in points of Cohesion.

use crate::{opponent::doctrine, table::Inches};

#[derive(Clone, Copy)]
pub struct Style {
    /// How much a volley or a charge counts for beside other orders, when dice are plentiful.
    pub blows_first: f32,
    /// The share of its worth that a loaded unit's volley wastes, at effective and at long range.
    pub powder: f32,
    pub long_shot: f32,
    /// How likely a reload is to be used, with an enemy near and with none.
    pub reload_near: f32,
    pub reload_far: f32,
    /// What contact is worth: with an enemy who has yet to act, with one who is on an objective,
    /// and as time runs out.
    pub spoiling: f32,
    pub clearing: f32,
    pub impatience: f32,
    /// What a melee costs by tying horse up, and troops who would otherwise be firing.
    pub horse_tied: f32,
    pub foot_tied: f32,
    /// What it is worth for a commander to ride with his charge. With nothing, he does not.
    pub leading: f32,
    /// What a whole move towards where it is wanted is worth to one unit, and by how much that is
    /// multiplied for one with a post, for guns, and for one that is unloaded or in ambush.
    pub a_move: f32,
    pub post_zeal: f32,
    pub gun_zeal: f32,
    pub idle_zeal: f32,
    /// How far from their enemy foot wait, in effective ranges, and horse, in moves.
    pub foot_gap: f32,
    pub horse_gap: f32,
    /// How far horse keep from pike, in effective ranges, and how much further they go for others.
    pub wary_gap: f32,
    pub pike_dread: Inches,
    /// A unit with this little Cohesion to spare keeps out of the way.
    pub spent: u8,
    /// What an ambush is worth, on a unit's post and elsewhere.
    pub post_ambush: f32,
    pub ambush: f32,
    /// How much a rally counts for, and how much of what a failed one puts beyond recall would
    /// otherwise have been won back.
    pub rallying: f32,
    pub forgone: f32,
    /// What it costs for an officer to be with a unit that the enemy is near.
    pub exposure: f32,
    /// The share of the battle that goes by before units are told off for the objectives.
    pub objectives_from: f32,
}

impl doctrine::Style for Style {
    const COLONEL: Self = Self {
        blows_first: 0.8,
        powder: 0.125,
        long_shot: 0.5,
        reload_near: 0.7,
        reload_far: 0.25,
        spoiling: 0.5,
        clearing: 0.5,
        impatience: 0.3,
        horse_tied: 0.2,
        foot_tied: 1.1,
        leading: 0.0,
        a_move: 0.6,
        post_zeal: 1.5,
        gun_zeal: 0.4,
        idle_zeal: 0.6,
        foot_gap: 0.8,
        horse_gap: 1.0,
        wary_gap: 1.2,
        pike_dread: Inches(10.0),
        spent: 2,
        post_ambush: 0.7,
        ambush: 0.3,
        rallying: 1.0,
        forgone: 0.2,
        exposure: 0.6,
        objectives_from: 0.0,
    };

    const MARSHAL: Self = Self {
        blows_first: 1.7,
        powder: 0.0,
        long_shot: 0.1,
        reload_near: 0.3,
        reload_far: 0.5,
        spoiling: 0.9,
        clearing: -0.2,
        impatience: 0.5,
        horse_tied: 1.25,
        foot_tied: 0.7,
        leading: 0.25,
        a_move: 0.6,
        post_zeal: 1.2,
        gun_zeal: 0.6,
        idle_zeal: 0.3,
        foot_gap: 0.25,
        horse_gap: 2.6,
        wary_gap: 1.15,
        pike_dread: Inches(10.0),
        spent: 2,
        post_ambush: 0.65,
        ambush: 0.7,
        rallying: 1.45,
        forgone: 0.28,
        exposure: 0.2,
        objectives_from: 0.6,
    };

    fn pressed(self, urgency: f32) -> Self {
        Self {
            horse_gap: self.horse_gap * (1.0 - 0.6 * urgency),
            clearing: self.clearing + urgency,
            ..self
        }
    }

    fn bolder(self) -> Self {
        let (horse_tied, foot_tied) = (self.horse_tied - 0.7, self.foot_tied - 0.5);
        Self {
            horse_tied,
            foot_tied,
            a_move: self.a_move * 1.5,
            horse_gap: self.horse_gap * 0.4,
            ..self
        }
    }

    fn warier(self) -> Self {
        let (horse_tied, foot_tied) = (self.horse_tied + 0.5, self.foot_tied + 0.5);
        Self { horse_tied, foot_tied, a_move: self.a_move * 0.5, ambush: self.ambush + 0.3, ..self }
    }
}
