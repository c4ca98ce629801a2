//! Tells two fingers on a trackpad from a wheel. egui is given the first in points, and the second
//! in lines.

use std::time::Duration;

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy_egui::egui::{Event, InputOptions, Modifiers, MouseWheelUnit, TouchPhase, vec2};

use super::Frame;
use crate::app::platform::is_a_mac;

/// The fingers have been lifted if they have not moved for this long.
const PAUSE: Duration = Duration::from_millis(300);
/// A fine wheel turns by eighths or by fifteenths of a notch.
const STEPS_IN_A_NOTCH: [f32; 2] = [8.0, 15.0];
/// A browser reports a wheel's notch as about so many pixels. Fingers begin with far fewer.
const NOTCH: f32 = 100.0;

#[derive(Default)]
pub struct Wheel {
    fingers_last_moved: Option<Duration>,
}

impl Wheel {
    pub fn turned(&mut self, scroll: &MouseWheel, frame: Frame, modifiers: Modifiers) -> Event {
        let mut delta = vec2(scroll.x, scroll.y);
        let is_a_leap = delta.x == 0.0 && delta.y.abs() / frame.scale >= NOTCH / 2.0;
        let points = match scroll.unit {
            MouseScrollUnit::Pixel if is_a_leap && !self.are_still_down(frame.time) => {
                delta /= frame.scale * NOTCH;
                None
            }
            MouseScrollUnit::Pixel => Some(delta / frame.scale / frame.zoom),
            MouseScrollUnit::Line if self.is_fingers(scroll, frame.time) => {
                Some(delta * InputOptions::default().line_scroll_speed / frame.zoom)
            }
            MouseScrollUnit::Line => None,
        };
        self.fingers_last_moved = points.map(|_| frame.time);
        let (unit, delta) = match points {
            Some(points) => (MouseWheelUnit::Point, points),
            None => (MouseWheelUnit::Line, delta),
        };
        Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers }
    }

    fn are_still_down(&self, time: Duration) -> bool {
        self.fingers_last_moved.is_some_and(|last| time - last < PAUSE)
    }

    /// X11 and Windows report a trackpad in lines too, but in any direction and by any amount. On
    /// a Mac, lines are always a wheel's.
    fn is_fingers(&self, scroll: &MouseWheel, time: Duration) -> bool {
        let is_whole = |steps: f32| (steps - steps.round()).abs() < 0.001;
        let is_stepped = STEPS_IN_A_NOTCH.iter().any(|steps| is_whole(scroll.y * steps));
        let is_notched = scroll.x == 0.0 && is_stepped;
        !is_a_mac() && (!is_notched || self.are_still_down(time))
    }
}
