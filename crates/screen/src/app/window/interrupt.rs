//! Ctrl-C in the terminal. The first closes the window as soon as its work is safe, and a second
//! ends the program whatever is lost.

use std::{
    process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::prelude::*;

use super::sleep::waker;
use crate::app::platform;

const STATUS: u8 = 130;

#[derive(Resource, Default)]
pub struct Interruption {
    has_come: Arc<AtomicBool>,
    has_been_heard: bool,
}

pub fn plugin(app: &mut App) {
    let interruption = Interruption::default();
    let (has_come, wake) = (Arc::clone(&interruption.has_come), waker(app));
    platform::on_interrupt(move || {
        if has_come.swap(true, Ordering::Relaxed) {
            process::exit(STATUS.into());
        }
        wake();
    });
    app.insert_resource(interruption);
}

impl Interruption {
    pub fn exit() -> AppExit {
        AppExit::from_code(STATUS)
    }

    /// Says so only once for each Ctrl-C.
    pub fn has_just_come(&mut self) -> bool {
        let has_come = self.has_come.load(Ordering::Relaxed);
        has_come && !std::mem::replace(&mut self.has_been_heard, true)
    }

    /// The player has chosen to stay, so the next Ctrl-C is a first one again.
    pub fn forget(&mut self) {
        if std::mem::take(&mut self.has_been_heard) {
            self.has_come.store(false, Ordering::Relaxed);
        }
    }
}
