//! The weights in the rules of thumb for Written Orders. An attacker's are in inches of marching.

use galloper_core::table::Inches;

use crate::doctrine;

#[derive(Clone, Copy)]
pub struct Style {
    /// What it costs to beat an ordinary brigade in position, and the share of that for one that is
    /// caught on the march.
    pub a_fight: Inches,
    pub unready: f32,
    /// How much of a friend who attacks the same enemy counts as one's own strength.
    pub help: f32,
    /// What a column adds to a leg for those behind it, and to the queue at its entry.
    pub a_column: Inches,
    pub a_queue: Inches,
    /// First orders go from this far to twice as far out of their way to leave by the chosen road.
    pub main_effort: Inches,
    /// A new line must save this much to be worth a courier, and the muddle of turning a column.
    pub new_line: Inches,
    /// A brigade does not attack an enemy this many times as strong, if it can wait.
    pub outmatched: f32,
    /// The enemy is about a third as likely to take a road that is this much longer.
    pub detour: Inches,
    /// An ordinary brigade in position lets about e^-`stops` of an ordinary attack past, and such
    /// an attack is of so many brigades.
    pub stops: f32,
    pub an_attack: f32,
    /// A new post must be this many times as useful as the old to be worth a courier.
    pub new_post: f32,
    /// A post's worth grows by this for each inch of room to retire into before the exit.
    pub depth: f32,
    /// The share of its worth that it has if it is reached only just in time, and on a bridge or an
    /// edge.
    pub barely_in_time: f32,
    pub cramped: f32,
    /// Below this strength, a brigade is not fit to fight its way to a post.
    pub battered: f32,
    /// How much whims count in choosing the first posts.
    pub caprice: f32,
    /// Defenders stand if they have so many stands of foot for each of the enemy's.
    pub stands_at: f32,
    pub keeps_a_reserve: bool,
}

impl doctrine::Style for Style {
    const COLONEL: Self = Self {
        a_fight: Inches(60.0),
        unready: 0.7,
        help: 0.4,
        a_column: Inches(0.8),
        a_queue: Inches(6.0),
        main_effort: Inches(25.0),
        new_line: Inches(14.0),
        outmatched: 1.7,
        detour: Inches(22.0),
        stops: 1.5,
        an_attack: 1.5,
        new_post: 1.4,
        depth: 0.08,
        barely_in_time: 0.6,
        cramped: 0.3,
        battered: 0.55,
        caprice: 0.25,
        stands_at: 1.0,
        keeps_a_reserve: false,
    };

    const MARSHAL: Self = Self {
        a_fight: Inches(90.0),
        unready: 0.71,
        help: 0.78,
        a_column: Inches(4.7),
        a_queue: Inches(3.5),
        main_effort: Inches(0.51),
        new_line: Inches(11.0),
        outmatched: 3.8,
        detour: Inches(4.8),
        stops: 4.3,
        an_attack: 0.58,
        new_post: 1.05,
        depth: 0.0,
        barely_in_time: 0.75,
        cramped: 0.03,
        battered: 0.13,
        caprice: 0.4,
        stands_at: 1.3,
        keeps_a_reserve: true,
    };

    const DELEGATE: Self = Self { keeps_a_reserve: false, ..Self::MARSHAL };

    fn bolder(self) -> Self {
        Self {
            a_fight: self.a_fight * 0.5,
            outmatched: self.outmatched * 1.5,
            depth: self.depth * 2.0,
            ..self
        }
    }

    fn warier(self) -> Self {
        Self {
            a_fight: self.a_fight * 2.0,
            outmatched: self.outmatched / 1.5,
            depth: self.depth * 0.5,
            ..self
        }
    }
}
