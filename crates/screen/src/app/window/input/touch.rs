//! Fingers on a screen, as the pointer that the panels and the table expect.
//!
//! A finger that comes down only points. It presses once it has moved or been lifted, so one that
//! is held still shows what a resting pointer would, and two can pinch without pressing anything.

use std::time::Duration;

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy_egui::egui::{
    self, Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId, TouchId, pos2,
};

use super::Frame;

/// A finger that strays no further than this, in points, has not moved.
const SLOP: f32 = 10.0;
/// One that stays longer than this does not click as it is lifted.
const LONG_PRESS: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Fingers {
    /// Each with its id, in the order in which they came down.
    down: Vec<(u64, Pos2)>,
    gesture: Gesture,
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    /// No finger is down, or there have been two since the screen was last clear.
    #[default]
    Idle,
    Pointing {
        at: Pos2,
        since: Duration,
    },
    Dragging {
        from: Pos2,
    },
}

impl Fingers {
    pub fn touched(&mut self, touch: &TouchInput, frame: Frame) -> Vec<Event> {
        let at = pos2(touch.position.x, touch.position.y) / frame.zoom;
        let known = self.down.iter().position(|&(id, _)| id == touch.id);
        match (touch.phase, known) {
            (TouchPhase::Started, None) => self.come_down(touch.id, at, frame.time),
            (TouchPhase::Moved, Some(finger)) => self.slide(finger, at),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(finger)) => {
                self.down.remove(finger);
                self.lift(at, frame.time, touch.phase == TouchPhase::Ended)
            }
            _ => Vec::new(),
        }
    }

    fn come_down(&mut self, id: u64, at: Pos2, since: Duration) -> Vec<Event> {
        self.down.push((id, at));
        if self.down.len() == 1 {
            self.gesture = Gesture::Pointing { at, since };
            return vec![sign_of_a_touch_screen(at), Event::PointerMoved(at)];
        }
        match std::mem::take(&mut self.gesture) {
            Gesture::Dragging { from } => put_back(from),
            _ => Vec::new(),
        }
    }

    fn slide(&mut self, finger: usize, to: Pos2) -> Vec<Event> {
        let before = self.pair();
        self.down[finger].1 = to;
        match (self.gesture, before.zip(self.pair())) {
            (_, Some((before, after))) => pinch(before, after),
            (Gesture::Pointing { at, .. }, _) if at.distance(to) > SLOP => {
                self.gesture = Gesture::Dragging { from: at };
                vec![button(at, true), Event::PointerMoved(to)]
            }
            (Gesture::Dragging { .. }, _) => vec![Event::PointerMoved(to)],
            _ => Vec::new(),
        }
    }

    /// After a long press the pointer stays, so that what it has brought up can be read.
    fn lift(&mut self, last: Pos2, time: Duration, is_meant: bool) -> Vec<Event> {
        match std::mem::take(&mut self.gesture) {
            Gesture::Pointing { since, .. } if time - since > LONG_PRESS => Vec::new(),
            Gesture::Pointing { at, .. } if is_meant => {
                vec![button(at, true), button(at, false), Event::PointerGone]
            }
            Gesture::Dragging { .. } if is_meant => vec![button(last, false), Event::PointerGone],
            Gesture::Dragging { from } => put_back(from),
            _ => Vec::new(),
        }
    }

    fn pair(&self) -> Option<[Pos2; 2]> {
        self.down.first_chunk().map(|pair| pair.map(|(_, at)| at))
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

/// Ends a drag that was not meant, where it began.
fn put_back(from: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(from), button(from, false)]
}

/// egui lets a list be dragged along once it has heard of a touch.
fn sign_of_a_touch_screen(pos: Pos2) -> Event {
    let (device_id, id, phase) = (TouchDeviceId(0), TouchId(0), egui::TouchPhase::Cancel);
    Event::Touch { device_id, id, phase, pos, force: None }
}

/// The same as two fingers on a trackpad.
fn pinch(before: [Pos2; 2], after: [Pos2; 2]) -> Vec<Event> {
    let [from, to] = [before, after].map(|[one, other]| one.lerp(other, 0.5));
    let [was, is] = [before, after].map(|[one, other]| one.distance(other).max(SLOP));
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, egui::TouchPhase::Move, Modifiers::NONE);
    let swipe = Event::MouseWheel { unit, delta: to - from, phase, modifiers };
    vec![Event::PointerMoved(to), swipe, Event::Zoom(is / was)]
}
