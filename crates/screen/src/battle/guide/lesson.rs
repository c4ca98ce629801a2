//! The guided first battles: a small scenario for each rule set, and what is said over it.

use std::sync::LazyLock;

use galloper_core::{chance::Seed, table::Point, umpire::RuleInfo};
use galloper_opponent::Player;
use galloper_play::{game::handbooks, record::BattleConfig};
use galloper_scenario::{Handbook, Source};
use serde::Deserialize;

static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| handbooks().iter().flat_map(|it| Lesson::all_in(it.info)).collect());

pub struct Lesson {
    rules: &'static str,
    is_from_the_saddle: bool,
    battle: Source,
    pub script: LessonScript,
}

/// The player has the first side.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonScript {
    /// One under which the battle goes well for a player who does as he is told.
    seed: u64,
    /// The guide gives the first that has not been learnt and can be tried now.
    pub points: Vec<Teaching>,
    /// While there is none, it explains any of these questions that the player is being asked.
    #[serde(default)]
    pub asides: Vec<Aside>,
    /// What it says otherwise.
    pub meanwhile: String,
    /// What it says with the result.
    pub moral: String,
    /// The bundled scenario to play next.
    sequel: String,
}

/// Something that the guide speaks of.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub heading: String,
    pub words: String,
    pub rule: String,
}

/// One thing to be learnt by doing it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teaching {
    pub topic: Topic,
    /// It has been learnt once its rule is logged for the player's side, in a line that has
    /// these words.
    #[serde(default)]
    pub saying: String,
    /// The first turn on which it comes up.
    #[serde(default)]
    pub from: u16,
    /// The first of these that fits the screen is the next thing to do.
    pub cues: Vec<Cue>,
}

/// A word on a question that may or may not come up.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aside {
    /// Words that must be on the screen.
    pub when: String,
    pub topic: Topic,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// Words that must be on the screen, or with `!` before them must not.
    #[serde(default)]
    pub when: Vec<String>,
    pub at: Aim,
    pub say: String,
}

#[derive(Deserialize)]
pub enum Aim {
    /// A control, by its name for screen readers or, if this ends in a space, by how that starts.
    /// It must be there, and not dimmed.
    Control(String),
    Cloth(Point),
}

impl Lesson {
    fn all_in(rules: &'static RuleInfo) -> impl Iterator<Item = Self> {
        let lessons = [rules.lesson].into_iter().chain(rules.saddle_lesson).zip([false, true]);
        lessons.map(|([battle, script], is_from_the_saddle)| {
            let battle = Source::new(format!("{} lesson", rules.name), battle);
            let script = ron::from_str(script).expect("the lessons are well formed");
            Self { rules: rules.name, is_from_the_saddle, battle, script }
        })
    }

    pub fn from_the_saddle(handbook: &Handbook) -> Option<&'static Self> {
        LESSONS.iter().find(|it| it.rules == handbook.name && it.is_from_the_saddle)
    }

    pub fn in_rules(handbook: &Handbook) -> &'static Self {
        LESSONS.iter().find(|it| it.rules == handbook.name).expect("each rule set has a lesson")
    }

    /// The lesson that a battle is, even one that has been saved and opened again.
    pub fn being(config: &BattleConfig) -> Option<&'static Self> {
        let is_as_set = config.players == Player::SOLO && config.settings.is_empty();
        LESSONS.iter().find(|it| is_as_set && it.battle.text() == config.source.text())
    }

    pub fn config(&self) -> BattleConfig {
        solo(self.battle.clone(), Seed(self.script.seed))
    }

    /// The rule set whose lesson comes after this one, if any does.
    pub fn next(&self) -> Option<&'static Handbook> {
        let mut from_this = handbooks().iter().skip_while(|it| it.name != self.rules);
        from_this.nth(1).filter(|_| !self.is_from_the_saddle)
    }

    pub fn sequel(&self) -> BattleConfig {
        solo(Source::open(&self.script.sequel).expect("it is bundled"), Seed::fresh())
    }
}

fn solo(source: Source, seed: Seed) -> BattleConfig {
    BattleConfig::solo(source, seed).expect("the bundled scenarios are sound")
}
