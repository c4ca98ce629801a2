//! The weights in the rules of thumb for Command Cards.

use galloper_core::{chance::Dice, table::Inches};

use crate::{doctrine, footwork::Footwork};

#[derive(Clone, Copy)]
pub struct Style {
    /// An attack must gain more than this many Casualty Cards at a Halt.
    pub least_gain: f32,
    /// In cards: what an attack gains for each stand that the attacker has more, and loses for each of
    /// the enemy's friends who could join in.
    pub weight: f32,
    pub reprisal: f32,
    /// A unit leaves a melee that it is losing by this many cards.
    pub beaten_by: f32,
    /// A regiment that is down to so many stands retires to rally.
    pub spent: u8,
    /// An enemy this near is dealt with before anything else.
    pub engaged: Inches,
    /// So many of those nearest to an objective that must be held stay inside it.
    pub garrison: usize,
    /// And so many go inside any other that the enemy has left empty, once this share of the battle
    /// is gone.
    pub picket: usize,
    pub pickets_from: f32,
    /// Until this share of the battle is gone he lets any enemy come to him, unless a place wins it
    /// outright. Meanwhile each brigade closes in by this share of the way to the army's middle.
    pub waits_until: f32,
    pub closes_in: f32,
    /// The share of its appeal that an objective keeps for each command that is sent to it.
    pub massing_on_ground: f32,
    /// How far a commander keeps from the enemy, and how strongly his own edge draws him.
    pub caution: f32,
    pub homeward: f32,
    /// An enemy who is not at the objective is left to so many units, and the rest march past him.
    pub to_mask: usize,
    /// An attack waits for troops who are coming until it has so many units for each of the
    /// enemy's.
    pub odds_wanted: f32,
    /// A bridge is blocked by one brigade for so many enemy regiments who need it, or part of that.
    pub a_brigade_stops: usize,
    /// With the enemy on the same bank, one brigade in so many can be spared for that.
    pub spares_one_in: usize,
    /// So many at the head of a queue press on over a bridge that is held. The rest give them fire.
    pub forlorn_hope: usize,
    /// How much further a unit goes to stand beside a friend, to be on an enemy's flank, and to be
    /// at long range rather than short.
    pub company: Inches,
    pub outflanking: Inches,
    pub aloofness: Inches,
    /// How much more a target appeals for each stand that it lacks, and for each unit already
    /// firing on it, where any target has an appeal of about ten.
    pub frailty: f32,
    pub massing: f32,
    /// The same for each Status Level that it lacks.
    pub low_status: f32,
    /// How much it counts in footwork which Fire cards are left in the deck.
    pub card_counting: f32,
    /// In stands: what is wanted for a Command Point with one card in hand, and with more than can
    /// be used.
    pub dear: f32,
    pub cheap: f32,
    /// A card costs this much more than it takes, since a unit that has lost anything keeps
    /// testing.
    pub aftermath: f32,
    pub a_status_level: f32,
    /// What a regiment's survival is worth when its loss would break the army.
    pub survival: f32,
    /// What it costs to fall back, and to fall back from an objective.
    pub ground: f32,
    pub vital_ground: f32,
    pub footwork: Option<Footwork>,
    /// The share by which his distances vary, so that a player cannot learn one opening.
    pub whims: f32,
}

impl Style {
    pub fn on_a_whim(self, dice: &mut Dice) -> Self {
        let mut varied = |it: Inches| it * (1.0 + self.whims * dice.between(-1.0, 1.0));
        Self {
            engaged: varied(self.engaged),
            company: varied(self.company),
            outflanking: varied(self.outflanking),
            aloofness: varied(self.aloofness),
            ..self
        }
    }
}

impl doctrine::Style for Style {
    const COLONEL: Self = Self {
        least_gain: 0.0,
        weight: 0.0,
        reprisal: 0.0,
        beaten_by: 2.0,
        spent: 2,
        engaged: Inches(15.0),
        garrison: 5,
        picket: 2,
        pickets_from: 0.0,
        waits_until: 0.0,
        closes_in: 0.0,
        massing_on_ground: 0.55,
        caution: 1.0,
        homeward: 0.7,
        to_mask: 2,
        odds_wanted: 1.0,
        a_brigade_stops: 3,
        spares_one_in: 3,
        forlorn_hope: 2,
        company: Inches(6.0),
        outflanking: Inches::ZERO,
        aloofness: Inches::ZERO,
        frailty: 2.0,
        massing: 1.0,
        low_status: 1.0,
        card_counting: 0.0,
        dear: 0.22,
        cheap: 0.08,
        aftermath: 1.6,
        a_status_level: 0.5,
        survival: 4.0,
        ground: 0.2,
        vital_ground: 0.9,
        footwork: None,
        whims: 0.0,
    };

    const MARSHAL: Self = Self {
        least_gain: 0.92,
        weight: 0.35,
        reprisal: 0.36,
        beaten_by: 3.0,
        spent: 0,
        engaged: Inches(16.0),
        garrison: 6,
        picket: 1,
        pickets_from: 0.68,
        waits_until: 0.45,
        closes_in: 0.65,
        massing_on_ground: 0.44,
        caution: 0.72,
        homeward: 0.1,
        to_mask: 4,
        odds_wanted: 0.71,
        a_brigade_stops: 3,
        spares_one_in: 1,
        forlorn_hope: 2,
        company: Inches(4.2),
        outflanking: Inches(1.6),
        aloofness: Inches(2.8),
        frailty: 6.0,
        massing: 0.84,
        low_status: 0.24,
        card_counting: 1.1,
        dear: 0.28,
        cheap: 0.31,
        aftermath: 4.1,
        a_status_level: 4.0,
        survival: 17.0,
        ground: 0.07,
        vital_ground: 0.27,
        whims: 0.25,
        footwork: Some(Footwork {
            habit: 0.39,
            progress: 1.5,
            standing_still: 0.11,
            firing: 2.3,
            under_fire: 1.3,
            in_range: 0.24,
            shared_fire: 0.64,
            finishing: 0.35,
            frailty: 0.81,
            threat: 0.27,
            pinned_threat: 0.46,
            danger: 0.14,
            in_reach: -0.29,
            envelopment: -0.81,
            friends: 0.42,
            enemies: -0.38,
            facing: 0.46,
            dressing: 0.44,
            cover: 0.64,
            masking: 0.28,
        }),
    };

    const DELEGATE: Self = Self { waits_until: 0.0, ..Self::MARSHAL };

    fn pressed(self, urgency: f32) -> Self {
        let footwork = self.footwork.map(|it| it.pressed(urgency));
        Self { least_gain: self.least_gain * (1.0 - urgency), footwork, ..self }
    }

    fn for_the_objectives(self) -> Self {
        Self { waits_until: 0.0, ..self }
    }

    fn bolder(self) -> Self {
        Self {
            waits_until: 0.0,
            least_gain: self.least_gain - 1.0,
            footwork: self.footwork.map(Footwork::bolder),
            ..self
        }
    }

    fn warier(self) -> Self {
        let footwork = self.footwork.map(Footwork::warier);
        Self {
            least_gain: self.least_gain + 1.0,
            waits_until: self.waits_until + 0.3,
            odds_wanted: 1.0,
            garrison: self.garrison + 2,
            footwork,
            ..self
        }
    }
}
