//! The weights in the rules of thumb for Dice Bag. Worth is in points of Cohesion.

use galloper_core::{chance::Dice, table::Inches};

use crate::doctrine;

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
    /// What it costs to leave an ambush for a charge, and horse to spring one. Springing it on an
    /// enemy who is charging is worth so much more.
    pub ambush_forgone: f32,
    pub pounce_tied: f32,
    pub forestalling: f32,
    /// How much the second round of a melee counts for beside the first, and what it is worth to
    /// join one.
    pub lasting: f32,
    pub rescue: f32,
    /// What a charge costs while there are dice to come: in itself, for each enemy who could answer
    /// it, and more for each who could take it in flank.
    pub haste_tied: f32,
    pub counter: f32,
    pub flanked: f32,
    /// What it costs to charge through an ambush.
    pub ambushed: f32,
    /// What it costs to spend a unit's one order while an enemy may yet come within its reach.
    pub readiness: f32,
    /// Whether he leaves out of a charge the units that add nothing to it.
    pub picks_chargers: bool,
    /// Whether foot leave horse alone, but for pikes who can join a melee with them.
    pub respects_horse: bool,
    /// How many of its nearest enemies a unit thinks of charging. Trying one out is slow.
    pub targets: usize,
    /// What it is worth for a commander to ride with his charge, and to be with a unit in a melee.
    /// With nothing, he does not.
    pub leading: f32,
    pub cheering: f32,
    /// What a whole move towards where it is wanted is worth to one unit, and by how much that is
    /// multiplied for one with a post, for guns, and for one that is unloaded or in ambush.
    pub a_move: f32,
    pub post_zeal: f32,
    pub gun_zeal: f32,
    pub idle_zeal: f32,
    /// How far from their enemy foot wait, in effective ranges, and horse, in moves: from one who
    /// is free, and from one who is in a melee.
    pub foot_gap: f32,
    pub horse_gap: f32,
    pub melee_gap: f32,
    /// How far horse keep from pike, in effective ranges, and how much further they go for others.
    pub wary_gap: f32,
    pub pike_dread: Inches,
    /// A unit with this little Cohesion to spare keeps so many long musket shots from the enemy.
    pub spent: u8,
    pub flight: f32,
    /// What an ambush is worth, on a unit's post and elsewhere.
    pub post_ambush: f32,
    pub ambush: f32,
    /// An ambush is laid for an enemy who is within so many moves of its reach.
    pub watch: f32,
    /// How much a rally counts for, and how much of what a failed one puts beyond recall would
    /// otherwise have been won back.
    pub rallying: f32,
    pub forgone: f32,
    /// What it costs for an officer to be with a unit that the enemy is near.
    pub exposure: f32,
    /// The share of the battle that goes by before units are told off for the objectives.
    pub objectives_from: f32,
    /// The share by which a commander's whims may alter what he thinks an order worth.
    pub caprice: f32,
    pub keeps_a_reserve: bool,
}

impl Style {
    /// For a wing that has a place to go to. It lies in wait only when it is there.
    pub fn marching(self) -> Self {
        Self {
            a_move: self.a_move * 2.0,
            readiness: 0.0,
            post_ambush: self.ambush,
            ambush: 0.0,
            ..self
        }
    }

    /// For one commander and one die, so that no two battles go alike.
    pub fn on_a_whim(self, dice: &mut Dice) -> Self {
        let mut vary = |weight: f32| weight * (1.0 + dice.between(-self.caprice, self.caprice));
        let [a_move, ambush, horse_tied, foot_gap] =
            [self.a_move, self.ambush, self.horse_tied, self.foot_gap].map(&mut vary);
        Self { a_move, ambush, horse_tied, foot_gap, ..self }
    }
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
        ambush_forgone: 0.0,
        pounce_tied: 0.0,
        forestalling: 0.0,
        lasting: 0.0,
        rescue: 0.0,
        haste_tied: 0.0,
        counter: 0.0,
        flanked: 0.0,
        ambushed: 0.0,
        readiness: 0.0,
        picks_chargers: false,
        respects_horse: false,
        targets: 2,
        leading: 0.0,
        cheering: 0.0,
        a_move: 0.6,
        post_zeal: 1.5,
        gun_zeal: 0.4,
        idle_zeal: 0.6,
        foot_gap: 0.8,
        horse_gap: 1.0,
        melee_gap: 1.0,
        wary_gap: 1.2,
        pike_dread: Inches(10.0),
        spent: 2,
        flight: 1.0,
        post_ambush: 0.7,
        ambush: 0.3,
        watch: 1.0,
        rallying: 1.0,
        forgone: 0.2,
        exposure: 0.6,
        objectives_from: 0.0,
        caprice: 0.0,
        keeps_a_reserve: false,
    };

    const MARSHAL: Self = Self {
        blows_first: 2.0,
        powder: 0.0,
        long_shot: 0.0,
        reload_near: 0.35,
        reload_far: 0.5,
        spoiling: 0.4,
        clearing: -0.35,
        impatience: 2.1,
        horse_tied: 2.55,
        foot_tied: 1.3,
        ambush_forgone: 1.15,
        pounce_tied: 1.7,
        forestalling: 0.3,
        lasting: 1.25,
        rescue: 1.15,
        haste_tied: 1.25,
        counter: 0.5,
        flanked: 0.35,
        ambushed: 0.95,
        readiness: 0.3,
        picks_chargers: true,
        respects_horse: true,
        targets: 3,
        leading: 0.25,
        cheering: 0.4,
        a_move: 0.25,
        post_zeal: 2.4,
        gun_zeal: 0.45,
        idle_zeal: 0.1,
        foot_gap: 0.45,
        horse_gap: 2.15,
        melee_gap: 0.6,
        wary_gap: 1.4,
        pike_dread: Inches(8.0),
        spent: 2,
        flight: 1.5,
        post_ambush: 0.1,
        ambush: 1.1,
        watch: 2.0,
        rallying: 1.4,
        forgone: 0.1,
        exposure: 0.25,
        objectives_from: 0.5,
        caprice: 0.2,
        keeps_a_reserve: true,
    };

    const DELEGATE: Self = Self { keeps_a_reserve: false, ..Self::MARSHAL };

    fn pressed(self, urgency: f32) -> Self {
        Self {
            horse_gap: self.horse_gap * (1.0 - 0.6 * urgency),
            clearing: self.clearing + urgency,
            a_move: self.a_move * (1.0 + urgency),
            ..self
        }
    }

    fn for_the_objectives(self) -> Self {
        Self { objectives_from: 0.0, keeps_a_reserve: false, ..self }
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
