//! Work that must not hold up the screen. A desktop does it on a thread, and a browser in slices
//! between frames.
//!
//! Long work is a future that waits for nothing but [`pause`]. That is where a slice may end, and
//! where work that is no longer wanted stops.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

use std::{
    future::poll_fn,
    pin::{Pin, pin},
    sync::{Arc, Mutex, TryLockError},
    task::{Context, Poll, Waker},
};

pub use self::platform::{Alarm, cores};

const PANICKED: &str = "some work in the background has panicked";

pub type Work<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Work that is being done in the background. Dropping this ends it at its next pause.
pub struct Job<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    /// Until it is finished.
    work: Option<Work<T>>,
    outcome: Option<T>,
}

pub async fn pause() {
    let mut has_paused = false;
    let once = |context: &mut Context| {
        if std::mem::replace(&mut has_paused, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    };
    poll_fn(once).await;
}

/// Does the whole of some work, here and now.
pub fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome;
        }
    }
}

impl<T> State<T> {
    /// Works up to the next pause, and says whether there is more to do.
    fn step(&mut self) -> bool {
        let Some(work) = &mut self.work else { return false };
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.work = None;
            self.outcome = Some(outcome);
        }
        self.work.is_some()
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn begin(work: impl Future<Output = T> + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(State { work: Some(Box::pin(work)), outcome: None }));
        let shared = Arc::clone(&state);
        platform::drive(move || {
            shared.lock().expect(PANICKED).step() && Arc::strong_count(&shared) > 1
        });
        Self(state)
    }

    pub fn is_finished(&self) -> bool {
        match self.0.try_lock() {
            Ok(state) => state.work.is_none(),
            Err(TryLockError::WouldBlock) => false,
            Err(TryLockError::Poisoned(_)) => panic!("{PANICKED}"),
        }
    }

    /// Whatever is left to do is done first.
    pub fn outcome(self) -> T {
        let mut state = self.0.lock().expect(PANICKED);
        while state.step() {}
        state.outcome.take().expect("work that is finished has an outcome")
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn work_that_pauses_comes_to_the_same_outcome_in_the_background_as_at_once() {
        let sum = || async {
            let mut sum = 0;
            for number in 1..=100 {
                sum += number;
                pause().await;
            }
            sum
        };
        assert_eq!([complete(sum()), Job::begin(sum()).outcome()], [5050; 2]);
    }

    #[test]
    fn endless_work_ends_once_its_job_is_dropped() {
        let (sender, receiver) = mpsc::channel::<()>();
        let job = Job::begin(async move {
            let _held = sender;
            loop {
                pause().await;
            }
        });
        assert!(!job.is_finished());
        drop::<Job<()>>(job);
        assert!(receiver.recv().is_err());
    }
}
