//! Deals input out to frames.
//!
//! A page acts on one press at a time, and needs a frame to show what came of it. So presses that
//! come faster than frames wait their turn, and none is merged with another or given to a page that
//! is about to change.

use std::collections::VecDeque;

use bevy_egui::egui::{Event, Key};

#[derive(Default)]
pub struct Queue {
    /// Each entry is all that one movement, press or release comes to.
    waiting: VecDeque<Vec<Event>>,
    /// Whether the last batch ended in something that a page may have acted on.
    has_acted: bool,
}

impl Queue {
    pub fn push(&mut self, events: Vec<Event>) {
        if !events.is_empty() {
            self.waiting.push_back(events);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// `is_typing` if a field has the keyboard, which can take many letters at once.
    pub fn next_batch(&mut self, is_typing: bool) -> Vec<Event> {
        let is_resting = std::mem::take(&mut self.has_acted);
        let mut batch = Vec::new();
        while let Some(events) = self.waiting.front() {
            let acts = events.iter().any(|event| is_an_act(event, is_typing));
            // A drag must be seen to have moved before it is let go of.
            let must_be_first = events.iter().any(is_a_release);
            if acts && (is_resting || must_be_first && !batch.is_empty()) {
                break;
            }
            batch.extend(self.waiting.pop_front().into_iter().flatten());
            if acts {
                self.has_acted = true;
                break;
            }
        }
        batch
    }
}

fn is_an_act(event: &Event, is_typing: bool) -> bool {
    match *event {
        Event::PointerButton { .. } => true,
        Event::Key { pressed: true, key, modifiers, .. } => {
            !is_typing || modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape)
        }
        _ => false,
    }
}

fn is_a_release(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: false, .. })
}
