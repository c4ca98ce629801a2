//! A number for each square of the table.

use bevy_math::{UVec2, Vec2};

use crate::table::{Inches, Point, Ranking};

/// A larger table has larger squares, so that it has no more than this many.
const MOST_SQUARES: f32 = 5000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pitch: Inches,
    size: UVec2,
    /// Row by row, from the south-west.
    values: Vec<f32>,
}

impl Grid {
    pub fn new(pitch: Inches, size: UVec2, values: Vec<f32>) -> Self {
        assert_eq!(values.len(), size.element_product() as usize);
        Self { pitch, size, values }
    }

    /// Noughts, all over a table.
    pub fn over(table: Vec2) -> Self {
        let pitch = (table.element_product() / MOST_SQUARES).sqrt().max(1.0);
        let size = (table / pitch).ceil().as_uvec2();
        Self::new(Inches(pitch), size, vec![0.0; size.element_product() as usize])
    }

    pub fn pitch(&self) -> Inches {
        self.pitch
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn middle_of(&self, square: UVec2) -> Point {
        (square.as_vec2() + 0.5) * self.pitch
    }

    /// That of the square that a point is in, or is nearest to.
    pub fn at(&self, point: Point) -> f32 {
        self.values[self.index(self.square_at(point))]
    }

    pub fn value_mut(&mut self, square: UVec2) -> &mut f32 {
        let index = self.index(square);
        &mut self.values[index]
    }

    fn square_at(&self, point: Point) -> UVec2 {
        (point / self.pitch.0).as_uvec2().min(self.size - 1)
    }

    fn index(&self, square: UVec2) -> usize {
        (square.y * self.size.x + square.x) as usize
    }

    /// The squares of the box round a circle, row by row.
    pub fn squares_about(&self, at: Point, reach: Inches) -> impl Iterator<Item = UVec2> + use<> {
        let [low, high] = [at - reach.0, at + reach.0].map(|it| self.square_at(it));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| UVec2::new(x, y)))
    }

    /// Changes the value of each square in that box, given its middle.
    pub fn change_about(&mut self, at: Point, reach: Inches, change: impl Fn(Point, f32) -> f32) {
        for square in self.squares_about(at, reach) {
            let middle = self.middle_of(square);
            let value = self.value_mut(square);
            *value = change(middle, *value);
        }
    }

    /// Changes that of every square.
    pub fn changed(mut self, change: impl Fn(Point, f32) -> f32) -> Self {
        self.change_about(Point::ZERO, Inches::ENDLESS, change);
        self
    }

    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.changed(|_, value| change(value))
    }

    /// The highest value above nought among the places that are wanted, and where it is.
    pub fn peak(&self, is_wanted: impl Fn(Point) -> bool) -> Option<(Point, f32)> {
        let places = self.squares_about(Point::ZERO, Inches::ENDLESS).map(|it| self.middle_of(it));
        let values = places.map(|at| (at, self.at(at)));
        values.filter(|&(at, value)| value > 0.0 && is_wanted(at)).most_by(|&(_, value)| value)
    }

    /// How much of a square is inside a boundary that its middle is so far within. Grading by this
    /// puts the edge of a band where the boundary is, and not on the side of a square.
    pub fn share_inside(pitch: Inches, within: Inches) -> f32 {
        (0.5 + 0.5 * (within / pitch)).clamp(0.0, 1.0)
    }
}
