//! The weights in the rules of thumb for Killer Beads. Merit is in beads a bound.

use galloper_core::table::Inches;

use crate::{doctrine, footwork::Footwork};

#[derive(Clone, Copy)]
pub struct Style {
    /// An attack must have this much merit, at first. By the last bound it needs `impatience` less.
    pub least_merit: f32,
    pub impatience: f32,
    /// The merit of silencing an enemy's fire, of going for one who is on the unit's post, and of
    /// not leaving that post.
    pub silencing: f32,
    pub clearing: f32,
    pub staying: f32,
    /// The share of a unit's own fire that it is loath to give up.
    pub own_fire: f32,
    /// The merit of an attack on a flank, which lasts as long as the melee does.
    pub flank: f32,
    /// The merit of each stand that it has more than its enemy.
    pub weight: f32,
    /// How much it counts against an attack that it would lay the unit's own flank open, and that
    /// its enemy would do well by attacking too.
    pub exposure: f32,
    pub respect: f32,
    /// The side that moves second may be the next to move as well. Its threats count for this many
    /// times as much, and an attack that could wait needs this much more merit.
    pub late_threat: f32,
    pub late_patience: f32,
    /// In choosing whom to make for, each point of advantage on the melee table is worth so far.
    pub preference: Inches,
    /// How much further a unit will go to get on the flank of an enemy who is in a melee already.
    pub outflanking: Inches,
    /// How far from their enemy foot and horse wait to attack, and how far horse keeps from an
    /// enemy that it would rather not meet.
    pub foot_gap: Inches,
    pub horse_gap: Inches,
    pub wary_gap: Inches,
    /// The share of their range to which shot and guns close.
    pub shot_range: f32,
    pub gun_range: f32,
    /// The share of the battle that goes by before units are told off for the objectives, or pay to
    /// hold on them.
    pub objectives_from: f32,
    /// A unit that wavers in a melee holds if it is winning by this much.
    pub holds_at: f32,
    /// What a general's death costs, in stands, beyond what the rules count it as.
    pub disorder: f32,
    /// What a bead that a unit carries into the next bound will cost, in stands.
    pub carried: f32,
    /// A lead of this share of what breaks an army gives odds of about three to one. With it, a
    /// general gambles less when his side is ahead and more when it is behind.
    pub spread: Option<f32>,
    pub keeps_a_reserve: bool,
    pub footwork: Option<Footwork>,
}

impl doctrine::Style for Style {
    const COLONEL: Self = Self {
        least_merit: 0.05,
        impatience: 0.8,
        silencing: 0.6,
        clearing: 0.8,
        staying: 1.0,
        own_fire: 1.0,
        flank: 0.0,
        weight: 0.0,
        exposure: 0.0,
        respect: 0.0,
        late_threat: 1.0,
        late_patience: 0.0,
        preference: Inches(3.5),

        outflanking: Inches::ZERO,

        foot_gap: Inches(2.0),
        horse_gap: Inches(2.0),
        wary_gap: Inches(7.0),
        shot_range: 0.7,
        gun_range: 0.6,
        objectives_from: 0.0,
        holds_at: 0.5,
        disorder: 1.5,
        carried: 0.25,

        spread: None,
        keeps_a_reserve: false,
        footwork: None,
    };

    const MARSHAL: Self = Self {
        least_merit: 0.95,
        impatience: 2.3,
        silencing: 0.3,
        clearing: 0.4,
        staying: 0.6,
        own_fire: 1.1,
        flank: 1.0,
        weight: 0.35,
        exposure: 0.55,
        respect: 0.3,
        late_threat: 2.5,
        late_patience: 0.65,
        preference: Inches(2.6),
        outflanking: Inches(4.0),
        foot_gap: Inches(1.0),
        horse_gap: Inches(11.5),
        wary_gap: Inches(12.0),
        shot_range: 0.4,
        gun_range: 0.5,
        objectives_from: 0.7,
        holds_at: 2.1,
        disorder: -1.3,
        carried: 0.42,
        spread: Some(0.4),
        keeps_a_reserve: true,
        footwork: Some(Footwork {
            habit: 0.35,
            progress: 0.45,
            standing_still: 0.3,
            firing: 0.5,
            under_fire: 0.55,
            in_range: -0.35,
            shared_fire: 0.6,
            finishing: 0.6,
            frailty: 3.3,
            threat: 0.15,
            pinned_threat: 2.5,
            danger: 1.4,
            in_reach: 0.0,
            envelopment: 1.4,
            friends: -0.55,
            enemies: -0.45,
            facing: 0.9,
            dressing: 0.0,
            cover: 0.7,
            masking: 0.6,
            joining: 0.0,
            brink: 0.0,
        }),
    };

    const DELEGATE: Self = Self { keeps_a_reserve: false, ..Self::MARSHAL };

    fn pressed(self, urgency: f32) -> Self {
        let footwork = self.footwork.map(|it| it.pressed(urgency * 0.5));
        Self { horse_gap: self.horse_gap * (1.0 - 0.7 * urgency), footwork, ..self }
    }

    fn for_the_objectives(self) -> Self {
        Self { objectives_from: 0.0, keeps_a_reserve: false, ..self }
    }

    fn bolder(self) -> Self {
        let (horse_gap, footwork) = (self.horse_gap * 0.3, self.footwork.map(Footwork::bolder));
        Self { least_merit: self.least_merit - 1.0, horse_gap, footwork, ..self }
    }

    fn warier(self) -> Self {
        let (foot_gap, footwork) =
            (self.foot_gap + Inches(6.0), self.footwork.map(Footwork::warier));
        Self { least_merit: self.least_merit + 0.5, foot_gap, footwork, ..self }
    }
}

impl Style {
    /// As it is for the side that moves second in a bound.
    pub fn moving_second(self) -> Self {
        let footwork =
            self.footwork.map(|it| Footwork { threat: it.threat * self.late_threat, ..it });
        Self { footwork, least_merit: self.least_merit + self.late_patience, ..self }
    }
}
