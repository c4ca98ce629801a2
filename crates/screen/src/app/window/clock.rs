//! The time, as egui and the animations are told it.
//!
//! Bevy dates a frame by the end of the one before. A press that woke the window would so be dated
//! before its sleep, and would seem to have been held too long for a click.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*, time::TimeSystems};

use super::sleep::Patience;

/// A frame that is slower than this counts as no slower, or a release that had to wait for it
/// would seem too late for a click, and an animation would jump.
const SLOWEST_FRAME: Duration = Duration::from_millis(200);

#[derive(Resource, Default)]
pub struct Clock {
    frame_began: Option<Instant>,
    elapsed: Duration,
    step: Duration,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>().add_systems(First, tick.after(TimeSystems));
}

fn tick(mut clock: ResMut<Clock>, time: Res<Time<Real>>, patience: Res<Patience>) {
    let now = Instant::now();
    // A window that wanted another frame at once has been waiting for the last to be drawn.
    let last_frame_ended = time.last_update().filter(|_| !patience.0.is_zero());
    clock.begin_frame(last_frame_ended.unwrap_or(now), now);
}

impl Clock {
    fn begin_frame(&mut self, last_frame_ended: Instant, now: Instant) {
        let last_frame_began = self.frame_began.replace(now).unwrap_or(now);
        let worked = last_frame_ended.saturating_duration_since(last_frame_began);
        let slept = now.saturating_duration_since(last_frame_ended);
        self.step = worked.min(SLOWEST_FRAME) + slept;
        self.elapsed += self.step;
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How far animations are to move on in this frame. None was running during a sleep.
    pub fn step(&self) -> Duration {
        self.step.min(SLOWEST_FRAME)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sleep_is_counted_as_it_ends_and_a_slow_frame_only_in_part() {
        let (mut clock, start) = (Clock::default(), Instant::now());
        let mut frame = |last_ended, begins| {
            let [last_ended, begins] =
                [last_ended, begins].map(|it| start + Duration::from_millis(it));
            clock.begin_frame(last_ended, begins);
            [clock.elapsed().as_millis(), clock.step().as_millis()]
        };
        assert_eq!(frame(0, 0), [0, 0]);
        assert_eq!(frame(20, 1500), [1500, 200]);
        assert_eq!(frame(1520, 1620), [1620, 120]);
        assert_eq!(frame(4620, 4620), [1820, 200]);
    }
}
