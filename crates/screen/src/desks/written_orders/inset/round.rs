//! What has happened in a combat since the last card was drawn.

use galloper_rules::written_orders::Event;

#[derive(Clone, Default)]
pub struct Round {
    pub events: Vec<Event>,
    /// How many of the events the last step added, which are those being played back.
    fresh: usize,
    /// How far their playing back has got, from 0 to 1.
    pub progress: f32,
}

impl Round {
    pub fn witness(&mut self, events: &[&Event]) {
        let carries_on = |event: &&Event| {
            !matches!(event, Event::Engaged { .. } | Event::Drew { .. } | Event::Marched { .. })
        };
        if !events.iter().all(carries_on) {
            self.events.clear();
        }
        self.events.extend(events.iter().copied().cloned());
        self.fresh = events.len();
    }

    /// What `pick` makes of the latest event that it accepts, and how far that has been shown.
    pub fn latest<'a, T>(&'a self, pick: impl Fn(&'a Event) -> Option<T>) -> Option<(T, f32)> {
        let mut newest_first = self.events.iter().rev().enumerate();
        newest_first.find_map(|(age, event)| {
            Some((pick(event)?, if age < self.fresh { self.progress } else { 1.0 }))
        })
    }
}
