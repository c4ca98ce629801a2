//! A series' progress on the terminal, and Ctrl-C.

use std::{
    ops::ControlFlow,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use galloper_core::umpire::count;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{consts::SIGINT, flag};

use super::Failure;

/// While this is down, Ctrl-C only raises it. While it is up, Ctrl-C ends the program as usual.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_fatal = Arc::new(AtomicBool::new(true));
    // Without a handler, Ctrl-C only loses the results so far.
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(&is_fatal))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&is_fatal)));
    is_fatal
});

pub struct Progress {
    /// It is drawn only if standard error is a terminal.
    bar: ProgressBar,
    /// Raised by Ctrl-C.
    is_interrupted: Arc<AtomicBool>,
    handler: Option<signal_hook::SigId>,
}

impl Progress {
    pub fn begin(games: u32) -> Self {
        IS_FATAL.store(false, Ordering::Relaxed);
        let is_interrupted = Arc::new(AtomicBool::new(false));
        let handler = flag::register(SIGINT, Arc::clone(&is_interrupted)).ok();
        let style = ProgressStyle::with_template("{bar:40} {pos} of {len}, {eta} left");
        let bar =
            ProgressBar::new(games.into()).with_style(style.expect("the template is well formed"));
        Self { bar, is_interrupted, handler }
    }

    /// Counts a game, and says whether to go on.
    pub fn step(&self) -> ControlFlow<()> {
        self.bar.inc(1);
        if self.is_interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Fails if the series has been cut short.
    pub fn end(self) -> Result<(), Failure> {
        match self.bar.position() {
            played if Some(played) == self.bar.length() => Ok(()),
            played => Err(Failure::Interrupted(count(played as usize, "battle"))),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        IS_FATAL.store(true, Ordering::Relaxed);
        self.handler.map(signal_hook::low_level::unregister);
        self.bar.finish_and_clear();
    }
}
