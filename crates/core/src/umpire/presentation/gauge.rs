//! The measures by which a designer judges how command works under a rule set.

use std::sync::Arc;

use crate::{
    table::{Piece, Side},
    umpire::{Event, Happening, ReportFate, Rules, Setup, Tidings},
};

pub trait Measured: Rules {
    const GAUGES: &'static [Gauge<Self>];

    /// What an event adds to the maps of a series.
    fn incidents(event: &Self::Event, setup: &Setup<Self>) -> Vec<Incident>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// It is fired on, or is in a melee.
    Fight(Piece),
    Fall(Piece),
}

/// Something that is read off each side of a battle that is over.
pub struct Gauge<R: Rules> {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    pub label: &'static str,
    /// Whether it is a part of a whole, and not an average.
    pub is_share: bool,
    pub read: fn(&SideRecord<R>) -> Reading,
}

/// A ratio that is not yet divided out, so that battles can be added together. The delay of a
/// hundred couriers in one battle then counts for more than that of one in another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub sum: usize,
    pub over: usize,
}

/// One side's part in a battle.
pub struct SideRecord<'a, R: Rules> {
    pub side: Side,
    pub setup: &'a Setup<R>,
    /// Both sides'.
    pub events: &'a [Arc<Event<R>>],
}

impl<R: Rules> Gauge<R> {
    pub const fn mean(
        key: &'static str,
        label: &'static str,
        read: fn(&SideRecord<R>) -> Reading,
    ) -> Self {
        Self { key, label, is_share: false, read }
    }

    pub const fn share(
        key: &'static str,
        label: &'static str,
        read: fn(&SideRecord<R>) -> Reading,
    ) -> Self {
        Self { key, label, is_share: true, read }
    }
}

/// Those of a battle from the saddle. Any other gives no reading of them.
impl<R: Rules> Gauge<R> {
    pub const NEWS_AGE: Self =
        Self::mean("news_age", "Age of the commander's news, in turns", |it| {
            let add = |Reading { sum, over }, (_, tidings): (u16, &Tidings)| match *tidings {
                Tidings::Stock { turns, commands } => {
                    Reading { sum: sum + turns as usize, over: over + commands as usize }
                }
                _ => Reading { sum, over },
            };
            it.tidings().fold(Reading::default(), add)
        });

    pub const REPORT_DELAY: Self = Self::mean("report_delay", "Turns that a report takes", |it| {
        let delay = |(turn, tidings): (u16, &Tidings)| match tidings {
            Tidings::Report { note, fate: ReportFate::Delivered, .. } => {
                Some(turn.saturating_sub(note.written))
            }
            _ => None,
        };
        it.tidings().filter_map(delay).collect()
    });
}

impl Reading {
    pub fn in_a_battle(sum: impl Into<usize>) -> Self {
        Self { sum: sum.into(), over: 1 }
    }

    pub fn value(self) -> Option<f64> {
        (self.over > 0).then(|| self.sum as f64 / self.over as f64)
    }
}

/// The mean of some numbers, or the share of some things that are so.
impl<T: Into<usize>> FromIterator<T> for Reading {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let add = |Self { sum, over }, item: T| Self { sum: sum + item.into(), over: over + 1 };
        items.into_iter().fold(Self::default(), add)
    }
}

impl<'a, R: Rules> SideRecord<'a, R> {
    /// The side's own events, each with its turn.
    pub fn dated(&self) -> impl Iterator<Item = (u16, &'a R::Event)> {
        let ours = self.events.iter().filter(|event| event.side == Some(self.side));
        ours.filter_map(|event| Some((event.turn, event.ruling()?)))
    }

    fn tidings(&self) -> impl Iterator<Item = (u16, &'a Tidings)> {
        let ours = self.events.iter().filter(|event| event.side == Some(self.side));
        ours.filter_map(|event| match &event.what {
            Happening::Tidings(tidings) => Some((event.turn, tidings)),
            _ => None,
        })
    }

    pub fn ours(&self) -> impl Iterator<Item = &'a R::Event> {
        self.dated().map(|(_, event)| event)
    }

    /// What the side's events add up to in the battle.
    pub fn total<T: Into<usize>>(&self, of: impl Fn(&R::Event) -> T) -> Reading {
        Reading::in_a_battle(self.ours().map(|event| of(event).into()).sum::<usize>())
    }
}
