//! Background work on threads.

use std::{
    num::NonZeroUsize,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

/// Rings after the last delay that it has been set for.
pub struct Alarm(Sender<Duration>);

/// How many jobs can be done at once.
pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Takes steps for as long as each says that there is another.
pub(super) fn drive(mut step: impl FnMut() -> bool + Send + 'static) {
    thread::spawn(move || while step() {});
}

impl Alarm {
    pub fn new(ring: impl Fn() + Send + 'static) -> Self {
        let (sender, delays) = mpsc::channel();
        thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match delays.recv_timeout(delay) {
                    Ok(delay) => delay,
                    Err(RecvTimeoutError::Timeout) => {
                        ring();
                        Duration::MAX
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self(sender)
    }

    pub fn set(&self, delay: Duration) {
        let _ = self.0.send(delay);
    }
}
