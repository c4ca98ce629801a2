//! The weights in the rules of thumb for Command Cards.

use galloper_core::{chance::Dice, table::Inches};
use galloper_rules::command_cards::{Field, Regiment};

use super::{line::Line, refuge::Discretion, stakes::Stakes};
use crate::{doctrine, footwork::Footwork};

#[derive(Clone, Copy)]
pub struct Style {
    /// An attack must gain more than this many Casualty Cards at a Halt.
    pub least_gain: f32,
    /// In cards: what an attack gains for each stand that the attacker has more, and loses for each of
    /// the enemy's friends who could join in.
    pub weight: f32,
    pub reprisal: f32,
    /// And what it loses if the attacker could fire instead, and if he is cavalry.
    pub shot_forgone: f32,
    pub horse_risked: f32,
    /// A unit leaves a melee that it is losing by this many cards. It may do so by a step back, and
    /// not go out of range to rally.
    pub beaten_by: f32,
    pub steps_back: bool,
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
    /// With none, each brigade goes its own way to its own objective.
    pub line: Option<Line>,
    /// With none, a Casualty Card matters as much on one unit as on another.
    pub stakes: Option<Stakes>,

    /// The share of its appeal that an objective keeps once it is held, and for each command that is
    /// sent to it.
    pub held: f32,
    pub massing_on_ground: f32,
    pub discretion: Discretion,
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
    /// And for each point of its stakes above 1.
    pub opportunism: f32,
    /// How much it counts in footwork which Fire cards are left in the deck, and how many cards each
    /// side holds to cancel fire with.
    pub card_counting: f32,
    pub point_counting: f32,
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
    /// How much a Casualty Card on a unit matters, where 1 is usual.
    pub fn stakes_on(&self, field: &Field, unit: &Regiment) -> f32 {
        self.stakes.map_or(1.0, |stakes| stakes.on(field, unit))
    }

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
        line: None,
        stakes: None,
        opportunism: 0.0,
        steps_back: false,
        held: 0.7,
        point_counting: 0.0,
        shot_forgone: 0.0,
        horse_risked: 0.0,
        massing_on_ground: 0.55,
        discretion: Discretion {
            from_infantry: 1.0,
            from_cavalry: 1.0,
            screening: Inches::ZERO,
            respite: 0.0,
            homeward: 0.7,
        },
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
        least_gain: 1.4,
        weight: 0.53,
        reprisal: 0.37,
        beaten_by: 2.9,
        spent: 0,
        engaged: Inches(16.0),
        garrison: 6,
        picket: 1,
        pickets_from: 0.71,
        line: Some(Line {
            until: 0.55,
            stride: 0.46,
            haste: 0.6,
            met_by: 0.78,
            met_at: Inches(16.0),
            wary_stride: 0.26,
            in_reserve: 0.1,
            rests_at: 2.2,
            reserve_back: Inches(5.2),
            guns_back: Inches(1.4),
            a_point: Inches(5.2),
            loyalty: Inches(14.0),
            frontage: Inches(85.0),
            held_when_behind: Inches(25.0),
            held_in_the_lead: Inches(76.0),
            closes_from: Inches(15.0),
            steadiness: 0.2,
        }),
        stakes: Some(Stakes {
            on_the_brink: 0.69,
            per_stand: 0.78,
            per_status: 0.7,
            comrades: 1.5,
            on_guns: 0.14,
        }),
        opportunism: 8.0,
        steps_back: true,
        held: 0.47,
        point_counting: 0.7,
        shot_forgone: 0.34,
        horse_risked: 1.0,
        massing_on_ground: 0.53,
        discretion: Discretion {
            from_infantry: 0.64,
            from_cavalry: 1.0,
            screening: Inches(8.0),
            respite: 0.6,
            homeward: 0.24,
        },
        to_mask: 4,
        odds_wanted: 0.71,
        a_brigade_stops: 3,
        spares_one_in: 1,
        forlorn_hope: 2,
        company: Inches(-2.6),
        outflanking: Inches(2.0),
        aloofness: Inches(3.0),
        frailty: 18.0,
        massing: -0.85,
        low_status: 2.2,
        card_counting: 1.2,
        dear: 0.14,
        cheap: 0.22,
        aftermath: 6.6,
        a_status_level: 2.2,
        survival: 22.0,
        ground: 0.07,
        vital_ground: 0.27,
        whims: 0.25,
        footwork: Some(Footwork {
            habit: 0.59,
            progress: 2.3,
            standing_still: 0.1,
            firing: 3.2,
            under_fire: 1.9,
            in_range: 0.31,
            shared_fire: 0.4,
            finishing: 0.3,
            frailty: 0.3,
            threat: 0.0,
            pinned_threat: 0.44,
            danger: 0.63,
            in_reach: 0.3,
            envelopment: -0.3,
            friends: 0.3,
            enemies: -0.8,
            facing: 0.1,
            dressing: 0.5,
            cover: 0.76,
            masking: 1.1,
            joining: 0.23,
            brink: 4.1,
        }),
    };

    const DELEGATE: Self = Self { line: None, ..Self::MARSHAL };

    fn pressed(self, urgency: f32) -> Self {
        let footwork = self.footwork.map(|it| it.pressed(urgency));
        Self { least_gain: self.least_gain * (1.0 - urgency), footwork, ..self }
    }

    fn for_the_objectives(self) -> Self {
        Self { line: None, ..self }
    }

    fn bolder(self) -> Self {
        Self {
            least_gain: self.least_gain - 1.0,
            footwork: self.footwork.map(Footwork::bolder),
            ..self
        }
    }

    fn warier(self) -> Self {
        let footwork = self.footwork.map(Footwork::warier);
        Self {
            least_gain: self.least_gain + 1.0,
            odds_wanted: 1.0,
            garrison: self.garrison + 2,
            footwork,
            ..self
        }
    }
}
