//! Opening the window on a desktop.

use std::{env, panic};

use bevy::prelude::*;
use galloper_play::record::Storage;

pub use super::failure::NoWindow;
use super::failure::cause_of;
use crate::app::{
    page_stack::{Navigate, PageStack},
    window::{self, Closing, Interruption},
};

/// Opens the window on a page, and returns when it is closed.
pub fn open(first: Navigate) -> Result<Closing, NoWindow> {
    let needs_x = cfg!(all(unix, not(target_os = "macos")));
    if needs_x && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(NoWindow::NoDisplay);
    }
    match crate::run(start()?, PageStack::new(first, Storage::usual())) {
        AppExit::Success => Ok(Closing::Asked),
        exit if exit == Interruption::exit() => Ok(Closing::Interrupted),
        AppExit::Error(_) => Err(NoWindow::Crashed),
    }
}

/// Bevy panics when it finds no display server or no graphics driver, and offers no way to ask
/// first. Neither is a bug, so the panic is caught and told plainly.
fn start() -> Result<App, NoWindow> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(|| {
        let mut app = App::new();
        app.add_plugins(window::plugin);
        app
    });
    panic::set_hook(usual_hook);
    app.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        cause_of(text)
    })
}
