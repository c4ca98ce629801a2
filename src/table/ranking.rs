//! Picking the nearest or the best, by measures that are not whole numbers.

use std::cmp::Ordering;

pub trait Ranking: Iterator + Sized {
    /// The first item whose measure is least.
    fn least_by<M: PartialOrd>(self, measure: impl Fn(&Self::Item) -> M) -> Option<Self::Item> {
        let measured = self.map(|item| (measure(&item), item));
        measured
            .min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))
            .map(|(_, item)| item)
    }

    /// The first item whose measure is greatest.
    fn most_by<M: PartialOrd>(self, measure: impl Fn(&Self::Item) -> M) -> Option<Self::Item> {
        self.least_by(|item| std::cmp::Reverse(measure(item)))
    }
}

impl<I: Iterator> Ranking for I {}
