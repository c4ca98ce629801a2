//! The commands that open the window. Their input is checked even in a build that has none.

use super::{Failure, arguments::Play};
use crate::scenario::Source;
#[cfg(feature = "window")]
use crate::{
    chance::Seed,
    screen::{self, Fixture, Turn},
};

/// Opens the window on a page, which is worked out only if there is a window to open.
macro_rules! open {
    ($page:expr) => {{
        #[cfg(feature = "window")]
        let opened = screen::open($page).map_err(|error| error.to_string());
        #[cfg(not(feature = "window"))]
        let opened =
            Err("this Galloper was built without the `window` feature, so it cannot open one"
                .to_owned());
        opened.map_err(Failure::Window)
    }};
}

pub fn title() -> Result<(), Failure> {
    open!(Turn::Title)
}

#[cfg_attr(not(feature = "window"), expect(unused_variables))]
pub fn play(Play { battle, players, seed }: Play) -> Result<(), Failure> {
    let (source, setup) = battle.open()?;
    open!(Turn::Battle(Fixture {
        source,
        settings: battle.settings,
        setup,
        players,
        seed: seed.map_or_else(Seed::fresh, Seed),
        is_in_campaign: false,
    }))
}

#[cfg_attr(not(feature = "window"), expect(unused_variables))]
pub fn campaign(name: &str) -> Result<(), Failure> {
    let campaign = Source::open(name)?.campaign()?;
    open!(Turn::Campaign(campaign))
}
