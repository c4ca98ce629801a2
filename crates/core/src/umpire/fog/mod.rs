//! The fog of war: what each commander believes, and how news reaches him. It is all House rule.
//!
//! The rules are played on the true table. After each step the [`Watch`] works out who saw it, and
//! brings each side's [`Belief`] up to date. A side's view is then made from its belief, so that
//! forecasts, advice and the computer's look-ahead need know nothing of the fog.

mod audit;
mod belief;
mod errands;
mod eyesight;
mod gallopers;
mod knowledge;
mod reports;
mod tidings;
mod viewing;
mod voices;
mod watch;

use std::{borrow::Cow, collections::BTreeMap};

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(super) use self::watch::{Moment, Watch};
use self::{belief::Belief, gallopers::Galloper, reports::Diary};
pub use self::{
    errands::NewsRefusal,
    eyesight::{Eyesight, Horizons},
    knowledge::{Awaited, Knowledge, LastKnown},
    tidings::{Doing, Note, Occasion, Quarter, ReportFate, Tidings, Voice},
};
use super::{BattleTypes, Holders, Preset, Rules, Setup, Snapshot};
use crate::table::{Command, CommandId, CourierId, Crowd, Inches, PerSide, Piece, Point, Side};

/// How much of the table a player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sight {
    Table,
    Troops,
    Saddle,
}

/// The rule values for it, which each rule set that has a fog keeps among its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightValues {
    pub sight: Sight,
    /// How far one sees on the flat, and from a hill.
    pub range: Inches,
    pub from_a_hill: Inches,
    pub earshot: Inches,
    /// How many riders a commander may have out for news at once.
    pub gallopers: u8,
}

/// What a rule set must supply to be played in a fog.
pub trait Fogged<R: Rules>: Sync {
    fn values(&self, values: &R::Values) -> SightValues;

    /// The name under which reports are logged.
    fn rule(&self) -> &'static str;

    /// Whether a step can move a piece, or send or end a courier.
    fn stirs(&self, step: &R::Step) -> bool;

    /// Whether, from the saddle, a decision is made by those on the spot.
    fn is_for_subordinates(&self, step: &R::Step) -> bool;

    /// `state` is as the event's step has left it.
    fn matter(&self, event: &R::Event, state: &R::State, setup: &Setup<R>) -> Matter;

    /// Takes from a command whatever is true only of the moment. `officer` is where its leader is.
    fn as_remembered(&self, command: &mut Command<R>, officer: Option<Point>);

    /// Blanks what a side's commander cannot know of the rule set's own state and of the agenda.
    fn obscure(
        &self,
        snapshot: &mut Snapshot<R>,
        side: Option<Side>,
        is_in_sight: &dyn Fn(CommandId) -> bool,
        setup: &Setup<R>,
    );

    /// Where a courier finds a command's leader.
    fn post(&self, command: &Command<R>, officer: Option<Point>, setup: &Setup<R>)
    -> Option<Point>;

    /// Whom an order is for, and what it says.
    fn address(&self, order: &R::Message, setup: &Setup<R>) -> (CommandId, String);

    /// Whether a command has had an order, or a later one.
    fn has_had(&self, state: &R::CommandState, courier: CourierId, order: &R::Message) -> bool;

    /// Makes a command what it would be if an order had reached it.
    fn presume(
        &self,
        state: &mut R::CommandState,
        courier: CourierId,
        order: &R::Message,
        setup: &Setup<R>,
    );

    /// Whether a command is where its orders send it, if no event tells of that.
    fn has_arrived(&self, _: &Command<R>, _: &Setup<R>) -> bool {
        false
    }

    fn voice(&self, state: &R::CommandState) -> Voice;

    fn doing(&self, command: &Command<R>) -> Doing;

    /// How far riders keep from the enemy.
    fn berth(&self, values: &R::Values) -> Inches;

    /// The least 2d6 that hits a rider whose base has come this near the enemy, if any does.
    fn rider_hit_on(&self, _: &R::Values, _closest: Inches) -> Option<u8> {
        None
    }
}

/// What must be seen for an event to be known.
#[derive(Clone, Debug, Default)]
pub struct Matter {
    pub commands: SmallVec<[CommandId; 4]>,
    /// A courier, or a commander who has no command.
    pub rider: Option<Piece>,
    /// Whether whoever sees one of the commands is shown the rest.
    pub is_a_clash: bool,
    /// Whether there is nothing to see, as with a risk that comes to nothing.
    pub is_invisible: bool,
    /// What it gives the commands' leaders to write about.
    pub occasion: Option<Occasion>,
}

/// All that the fog adds to a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Fog<R: BattleTypes> {
    beliefs: PerSide<Belief<R>>,
    /// One for each command, at the index of its id.
    diaries: Vec<Diary>,
    gallopers: Vec<Galloper<R>>,
    /// The place that each courier has been told to make for, until he has been there.
    leads: BTreeMap<CourierId, Point>,
    /// How many riders have set out who have no number.
    unnumbered: u32,
}

/// `None` under `table`, and in a battle that the marshal has guessed.
#[derive(Resource)]
pub(super) struct FogOfWar<R: Rules>(pub Option<Fog<R>>);

impl Sight {
    pub const PRESET: Preset = Preset {
        key: "sight",
        label: "Sight",
        versions: r#"{"table": {}, "troops": {}, "saddle": {}}"#,
        legends: &[
            "You see the whole table",
            "You see your own troops, and any enemy that they can see",
            "You see what your general sees. The rest is as it was last reported",
        ],
    };
}

impl SightValues {
    /// The enemy that a rider steers by. In a fog he knows nothing of those who are far off.
    pub fn known_to_rider<'a>(self, enemy: &'a Crowd, at: Point) -> Cow<'a, Crowd> {
        match self.sight {
            Sight::Table => Cow::Borrowed(enemy),
            Sight::Troops | Sight::Saddle => Cow::Owned(enemy.about(at, self.range)),
        }
    }
}

impl Matter {
    pub fn of(commands: impl IntoIterator<Item = CommandId>) -> Self {
        Self { commands: commands.into_iter().collect(), ..Self::default() }
    }

    pub fn of_rider(rider: Piece) -> Self {
        Self { rider: Some(rider), ..Self::default() }
    }

    pub fn clashing(self) -> Self {
        Self { is_a_clash: true, ..self }
    }

    pub fn giving(self, occasion: Occasion) -> Self {
        Self { occasion: Some(occasion), ..self }
    }
}

impl<R: Rules> Setup<R> {
    /// The rule set's part in the fog, if this battle has one.
    pub(super) fn fog(&self) -> Option<(&'static dyn Fogged<R>, SightValues)> {
        let rules = R::FOG?;
        Some((rules, rules.values(&self.values))).filter(|(_, it)| it.sight != Sight::Table)
    }
}

impl<R: Rules> Fog<R> {
    /// Until the first orders have been given, both sides see everything.
    pub(super) fn new(setup: &Setup<R>, holders: &Holders) -> Option<Self> {
        setup.fog()?;
        let diary = |command: &super::CommandSetup<R>| Diary::new(command, setup);
        Some(Self {
            beliefs: PerSide::from_fn(|side| Belief::new(side, setup, holders)),
            diaries: setup.commands.iter().map(diary).collect(),
            gallopers: Vec::new(),
            leads: BTreeMap::new(),
            unnumbered: 0,
        })
    }

    pub(super) fn count_decision(&mut self, side: Side) {
        self.beliefs[side].decisions += 1;
    }

    /// Whether a side has a command in sight by virtue of a fight alone.
    pub(super) fn has_revealed_any(&self) -> bool {
        self.beliefs.0.iter().any(|belief| !belief.revealed.is_empty())
    }

    /// Whether a side's commander has a command before his eyes.
    pub fn shows(&self, side: Side, command: CommandId) -> bool {
        self.beliefs[side].is_in_sight(command)
    }
}
