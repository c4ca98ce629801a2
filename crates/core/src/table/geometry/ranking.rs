//! Picking the nearest or the best, by measures that are not whole numbers.

use std::{
    cmp::{Ordering, Reverse},
    collections::BinaryHeap,
};

use bevy_math::FloatOrd;

pub trait Ranking: Iterator + Sized {
    /// The first item whose measure is least.
    fn least_by<M: PartialOrd>(self, measure: impl Fn(&Self::Item) -> M) -> Option<Self::Item> {
        let measured = self.map(|item| (measure(&item), item));
        measured
            .min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))
            .map(|(_, item)| item)
    }

    /// The items in order of their measures, and equals in the order given. They are sorted only as
    /// far as they are taken.
    fn least_first(self, measure: impl Fn(&Self::Item) -> f32) -> impl Iterator<Item = Self::Item>
    where
        Self::Item: Copy,
    {
        let items: Vec<Self::Item> = self.fold(Vec::with_capacity(128), |mut items, item| {
            items.push(item);
            items
        });
        let rank = |(index, item)| Reverse((FloatOrd(measure(item)), index));
        let mut ranks: BinaryHeap<_> = items.iter().enumerate().map(rank).collect();
        std::iter::from_fn(move || ranks.pop().map(|Reverse((_, index))| items[index]))
    }

    /// The item for which a `quick` measure and a `slow` one add up to most. The slow one is never
    /// more than `at_most`, and is taken only of items that it could make the best. It may rule an
    /// item out.
    fn best_within(
        self,
        quick: impl Fn(&Self::Item) -> f32,
        at_most: f32,
        slow: impl Fn(&Self::Item) -> Option<f32>,
    ) -> Option<Self::Item> {
        let mut items: Vec<_> = self.map(|item| (quick(&item), item)).collect();
        items.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let (mut most, mut best) = (f32::MIN, None);
        for (quick, item) in items {
            let whole =
                (quick + at_most > most).then(|| slow(&item)).flatten().map(|slow| quick + slow);
            if let Some(whole) = whole.filter(|&whole| whole > most) {
                most = whole;
                best = Some(item);
            }
        }
        best
    }

    /// The first item whose measure is greatest.
    fn most_by<M: PartialOrd>(self, measure: impl Fn(&Self::Item) -> M) -> Option<Self::Item> {
        self.least_by(|item| Reverse(measure(item)))
    }
}

impl<I: Iterator> Ranking for I {}
