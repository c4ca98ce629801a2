//! A series that is played in the background, and what it has shown so far.

use std::sync::{
    Arc,
    atomic::AtomicU32,
    mpsc::{self, Receiver, TryRecvError},
};

use bevy::platform::{cell::SyncCell, time::Instant};
use bevy_egui::egui::Color32;
use galloper_core::{
    table::PerSide,
    umpire::{RuleInfo, count},
};
use galloper_host::work::Job;
use galloper_opponent::Player;
use galloper_play::{
    lab::{Comparison, Detail, InOrder, Outcome, Played, Series, Spreadsheet},
    record::BattleConfig,
};

use super::heat::Heat;
use crate::widgets::theme;

pub struct Run {
    series: Series,
    /// The label of the rule that is varied.
    pub varied: Option<String>,
    pub versions: Vec<Version>,
    pub comparison: Comparison,
    pub armies: PerSide<String>,
    pub uniforms: PerSide<Color32>,
    /// Dropping them ends the series.
    jobs: Vec<Job<()>>,
    feed: Option<SyncCell<Receiver<Played>>>,
    in_order: InOrder,
    begun: Instant,
}

/// The battles under one value of the rule that is varied.
pub struct Version {
    /// That value.
    pub name: String,
    pub config: BattleConfig,
    /// In order of game.
    pub outcomes: Vec<Outcome>,
    pub fights: Heat,
    pub falls: Heat,
}

impl Run {
    /// The versions are of one scenario, and each has its name.
    pub fn begin(
        series: Series,
        varied: Option<String>,
        versions: Vec<(String, BattleConfig)>,
    ) -> Self {
        let first = versions[0].1.setup.clone();
        let configs = Vec::from_iter(versions.iter().map(|(_, config)| config.clone()));
        let comparison = Comparison::new(&Vec::from_iter(configs.iter().map(|it| it.setup.rules)));
        let (sender, feed) = mpsc::channel();
        let begun = Arc::new(AtomicU32::new(0));
        let jobs = Vec::from_iter((0..series.jobs.get()).map(|_| {
            let (configs, begun, sender) = (configs.clone(), Arc::clone(&begun), sender.clone());
            let deliver = move |played| sender.send(played).is_ok();
            Job::begin(async move {
                series.play_a_share(&configs, Detail::Sites, &begun, deliver).await;
            })
        }));
        let version = |(name, config): (String, BattleConfig)| {
            let cold = Heat::new(config.setup.ground.size());
            Version { name, config, outcomes: Vec::new(), fights: cold.clone(), falls: cold }
        };
        Self {
            series,
            varied,
            comparison,
            versions: versions.into_iter().map(version).collect(),
            armies: PerSide::from_fn(|side| first.armies[side].name.clone()),
            uniforms: theme::uniforms(&first.armies),
            jobs,
            feed: Some(SyncCell::new(feed)),
            in_order: InOrder::default(),
            begun: Instant::now(),
        }
    }

    /// Adds the battles that have ended since the last frame.
    pub fn take_in(&mut self) {
        while let Some(feed) = &mut self.feed {
            match feed.get().try_recv() {
                Ok(played) => {
                    for due in self.in_order.add(played) {
                        self.add(due);
                    }
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.stop(),
            }
        }
    }

    fn add(&mut self, Played { outcomes, sites, .. }: Played) {
        self.comparison.add(&outcomes);
        for ((version, outcome), sites) in self.versions.iter_mut().zip(outcomes).zip(sites) {
            version.outcomes.push(outcome);
            version.fights.add(&sites.fights);
            version.falls.add(&sites.falls);
        }
    }

    pub fn stop(&mut self) {
        self.jobs.clear();
        self.feed = None;
    }

    pub fn is_playing(&self) -> bool {
        self.feed.is_some()
    }

    pub fn games(&self) -> u32 {
        self.comparison.games()
    }

    pub fn rules(&self, version: usize) -> &'static RuleInfo {
        self.versions[version].config.setup.rules
    }

    pub fn sides(&self) -> PerSide<&str> {
        PerSide::from_fn(|side| self.armies[side].as_str())
    }

    pub fn heading(&self) -> String {
        let title = &self.versions[0].config.setup.title;
        let [first, second] = self.series.players.0.map(Player::Computer);
        let battles = count(self.games() as usize, "battle");
        format!("{title}: {battles} from seed {}, {first} against {second}", self.series.seed.0)
    }

    /// The share that has been played, and the same in words with the time left.
    pub fn progress(&self) -> (f32, String) {
        let (played, games) = (self.games(), self.series.games);
        let seconds = (self.begun.elapsed() * (games - played))
            .checked_div(played)
            .map(|it| it.as_secs() as usize + 1);
        let left = seconds.map_or(String::new(), |seconds| match seconds {
            ..100 => format!(", {} left", count(seconds, "second")),
            _ => format!(", {} left", count(seconds.div_ceil(60), "minute")),
        });
        (played as f32 / games as f32, format!("{played} of {games}{left}"))
    }

    /// One of the battles, to be played again on screen.
    pub fn battle(&self, version: usize, game: u32) -> BattleConfig {
        let players = PerSide(self.series.players.0.map(Player::Computer));
        BattleConfig {
            players,
            seed: self.series.seed.of_game(game),
            ..self.versions[version].config.clone()
        }
    }
}

impl Version {
    pub fn title(&self) -> String {
        format!("{} {}", self.config.setup.title, self.name)
    }

    pub fn spreadsheet(&self) -> String {
        let mut text = Vec::new();
        let sheet = Spreadsheet::new(&mut text, &self.config.setup);
        let written = sheet.and_then(|mut sheet| {
            (0..).zip(&self.outcomes).try_for_each(|(game, outcome)| sheet.add(game, outcome))?;
            sheet.finish()
        });
        written.expect("memory can be written to");
        String::from_utf8(text).expect("a spreadsheet is text")
    }
}
