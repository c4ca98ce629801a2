//! Many straight lines at once, for finding quickly those that are near something.

use super::path::crossing;
use crate::table::{Inches, Point};

/// Boxes are this much too large, so that rounding loses nothing.
const SLACK: f32 = 0.1;

/// Lines in boxes within boxes. It is quickest if lines that follow each other lie close together,
/// as a road's do. They are always found in the order given.
#[derive(Debug)]
pub(crate) struct Lines<T> {
    lines: Vec<([Point; 2], T)>,
    /// Each comes before the two that it holds.
    boxes: Vec<Bounds>,
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    middle: Point,
    half: Point,
    /// How many boxes this is, with all those inside it.
    size: u32,
    /// The first of its lines.
    first: u32,
}

impl<T> Lines<T> {
    fn enclose(&mut self, first: usize, count: usize) {
        let ends = self.lines[first..first + count].iter().flat_map(|(line, _)| line);
        let [low, high] =
            ends.fold([Point::MAX, Point::MIN], |[low, high], &at| [low.min(at), high.max(at)]);
        let (middle, half) = (low.midpoint(high), (high - low) / 2.0 + SLACK);
        self.boxes.push(Bounds { middle, half, size: 2 * count as u32 - 1, first: first as u32 });
        if count > 1 {
            self.enclose(first, count / 2);
            self.enclose(first + count / 2, count - count / 2);
        }
    }

    fn search(&self, may_hold: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = &([Point; 2], T)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let bounds = self.boxes.get(next)?;
                let may_hold = may_hold(bounds);
                next += if may_hold { 1 } else { bounds.size as usize };
                if may_hold && bounds.size == 1 {
                    return Some(&self.lines[bounds.first as usize]);
                }
            }
        })
    }

    /// Every line that comes within `reach` of a point, and perhaps some that fail to.
    pub fn around(&self, point: Point, reach: Inches) -> impl Iterator<Item = &([Point; 2], T)> {
        self.search(move |it| (point - it.middle).abs().cmple(it.half + reach.0).all())
    }

    /// Every place where a straight line cuts one of them.
    pub fn crossings(&self, [from, to]: [Point; 2]) -> impl Iterator<Item = Point> {
        let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
        let near = self.search(move |it| {
            let apart = middle - it.middle;
            apart.abs().cmple(it.half + half.abs()).all()
                && apart.perp_dot(half).abs() <= it.half.dot(half.perp().abs())
        });
        near.filter_map(move |&(line, _)| crossing(line, [from, to]))
    }
}

impl<T> Default for Lines<T> {
    fn default() -> Self {
        Self { lines: Vec::new(), boxes: Vec::new() }
    }
}

impl<T> FromIterator<([Point; 2], T)> for Lines<T> {
    fn from_iter<I: IntoIterator<Item = ([Point; 2], T)>>(lines: I) -> Self {
        let mut all = Self { lines: lines.into_iter().collect(), boxes: Vec::new() };
        if !all.lines.is_empty() {
            all.enclose(0, all.lines.len());
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        chance::{Dice, Seed, Stream},
        table::{Path, nearest_on},
    };

    #[test]
    fn it_finds_what_trying_every_line_finds() {
        let mut dice = Dice::new(Seed(1), Stream::Rules);
        let mut anywhere = || Point::new(dice.between(0.0, 60.0), dice.between(0.0, 60.0));
        let river = Path::curve(&[(); 7].map(|()| anywhere()));
        let lines: Lines<()> = river.segments().map(|line| (line, ())).collect();
        for [from, to] in (0..300).map(|_| [anywhere(), anywhere()]) {
            assert!(lines.crossings([from, to]).eq(river.crossings([from, to])));
            let is_near = |line: &[Point; 2]| nearest_on(*line, from).distance(from) <= 4.0;
            let found = lines.around(from, Inches(4.0)).map(|&(line, ())| line);
            assert!(found.filter(is_near).eq(river.segments().filter(is_near)));
        }
    }
}
