//! The commands that open the window. Their input is checked even in a build that has none.

use galloper_core::{chance::Seed, umpire::require};
use galloper_opponent::Player;
use galloper_play::{
    game::handbooks,
    record::{Progress, read_campaign},
};
use galloper_scenario::{Handbook, Source};

use super::{Failure, Opened, arguments::Play, names_a_save, names_progress};
#[cfg(feature = "window")]
use galloper_play::record::BattleConfig;
#[cfg(feature = "window")]
use galloper_screen::{Closing, Navigate, OpenedDraft};

/// Opens the window on a page, which is worked out only if there is a window to open.
macro_rules! open {
    ($page:expr) => {{
        #[cfg(feature = "window")]
        let closed = match galloper_screen::open($page) {
            Ok(Closing::Asked) => Ok(()),
            Ok(Closing::Interrupted) => Err(Failure::WindowInterrupted),
            Err(error) => Err(Failure::Window(error.to_string())),
        };
        #[cfg(not(feature = "window"))]
        let closed = Err(Failure::Window(
            "this Galloper was built without the `window` feature, so it cannot open one"
                .to_owned(),
        ));
        closed
    }};
}

pub fn title() -> Result<(), Failure> {
    open!(Navigate::Title)
}

pub fn learn(rules: &'static Handbook, from_the_saddle: bool) -> Result<(), Failure> {
    require(!from_the_saddle || rules.info.saddle_lesson.is_some(), || {
        Failure::Unsuited(format!("{} is not played from the saddle", rules.info.title))
    })?;
    open!(
        from_the_saddle
            .then(|| Navigate::saddle_lesson(rules))
            .flatten()
            .unwrap_or_else(|| Navigate::lesson(rules))
    )
}

#[cfg_attr(not(feature = "window"), expect(unused_variables))]
pub fn play(Play { battle, players, seed, game }: Play) -> Result<(), Failure> {
    match battle.open_either()? {
        Opened::Scenario(config) => {
            let (players, seed) =
                (players.unwrap_or(Player::SOLO), seed.map_or_else(Seed::fresh, Seed));
            open!(Navigate::Battle(BattleConfig {
                players,
                seed: seed.of_game(game.unwrap_or(0)),
                ..config
            }))
        }
        Opened::Save(mut save) => {
            require(seed.is_none(), || Failure::Settled("--seed"))?;
            save.config.players = players.unwrap_or(save.config.players);
            open!(Navigate::Resume(save))
        }
    }
}

#[cfg_attr(not(feature = "window"), expect(unused_variables))]
pub fn campaign(name: &str) -> Result<(), Failure> {
    if names_progress(name) {
        let (campaign, progress) = Progress::open_copy(name.as_ref())?;
        return open!(Navigate::CampaignFrom(campaign, progress));
    }
    let campaign = read_campaign(&Source::open(name)?)?;
    open!(Navigate::Campaign(campaign))
}

#[cfg_attr(not(feature = "window"), expect(unused_variables))]
pub fn edit(scenario: Option<String>) -> Result<(), Failure> {
    let Some(name) = scenario else {
        return open!(Navigate::edit(OpenedDraft::blank(&handbooks()[0])));
    };
    require(!names_a_save(&name), || Failure::NotAScenario(name.clone()))?;
    let source = Source::open(&name)?;
    let draft = source.draft(handbooks())?;
    open!(Navigate::edit(OpenedDraft::new(draft, &source)))
}
