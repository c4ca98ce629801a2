//! Which parts of the table are joined by land, by a bridge or by a ford.

use crate::table::{Ground, Point};

/// A stretch of ground that troops can move all over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bank(u32);

pub struct Banks<'a> {
    ground: &'a Ground,
    of_cell: Vec<Option<Bank>>,
}

impl<'a> Banks<'a> {
    pub fn of(ground: &'a Ground) -> Self {
        let (width, footing) = ground.going().footing();
        let mut unseen = Vec::from_iter(footing);
        let (mut of_cell, mut waiting) = (vec![None; unseen.len()], Vec::new());
        for first in 0..unseen.len() {
            waiting.push(first);
            while let Some(cell) = waiting.pop() {
                if unseen.get_mut(cell).is_some_and(std::mem::take) {
                    of_cell[cell] = Some(Bank(first as u32));
                    let west = (cell % width > 0).then(|| cell - 1);
                    let east = (cell % width + 1 < width).then_some(cell + 1);
                    waiting.extend(
                        [cell.checked_sub(width), Some(cell + width), west, east]
                            .into_iter()
                            .flatten(),
                    );
                }
            }
        }
        Self { ground, of_cell }
    }

    /// `None` in a river, or off the table.
    pub fn at(&self, point: Point) -> Option<Bank> {
        self.of_cell[self.ground.going().index(point)].filter(|_| self.ground.contains(point))
    }
}
