//! Lengths and places.

use std::{f32::consts::TAU, fmt, iter::Sum, ops};

use serde::{Deserialize, Serialize};

/// A place on the table, in inches from its south-west corner.
pub type Point = bevy_math::Vec2;

/// Unit vectors in so many directions, evenly spaced from east.
pub fn compass(points: u8) -> impl Iterator<Item = Point> + Clone {
    (0..points).map(move |point| Point::from_angle(TAU * f32::from(point) / f32::from(points)))
}

/// Whether two places are no further apart than `reach`. It takes no square root.
#[inline]
pub fn are_within(one: Point, other: Point, reach: Inches) -> bool {
    one.distance_squared(other) <= reach.0 * reach.0.abs()
}

/// The middle of some places, if there are any.
pub fn mean(points: impl Iterator<Item = Point>) -> Option<Point> {
    let (sum, count) =
        points.fold((Point::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inches(pub f32);

impl Inches {
    pub const ZERO: Self = Self(0.0);
    pub const ENDLESS: Self = Self(f32::INFINITY);
    /// More than the tape can be out by, for quick tests that must never rule wrongly.
    pub const HAIR: Self = Self(0.02);

    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        Self(from.distance(to))
    }

    /// As the tape reads it: to the nearest hundredth.
    #[inline]
    pub fn on_tape(self) -> f64 {
        (f64::from(self.0) * 100.0).round() / 100.0
    }

    /// "Within 8 inches" includes 8.00 on the tape.
    #[inline]
    pub fn within(self, limit: Self) -> bool {
        // Rounding is slow, and matters only in a close case.
        self <= limit || self <= limit + Self::HAIR && self.on_tape() <= limit.on_tape()
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

/// Prints `8"` or `12.29"`, or to the precision asked for.
impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match f.precision() {
            Some(places) => write!(f, "{:.places$}\"", self.on_tape()),
            None => write!(f, "{}\"", self.on_tape()),
        }
    }
}

impl ops::Add for Inches {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Inches {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl ops::AddAssign for Inches {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl ops::SubAssign for Inches {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl ops::Mul<f32> for Inches {
    type Output = Self;
    #[inline]
    fn mul(self, times: f32) -> Self {
        Self(self.0 * times)
    }
}

/// So far in a direction.
impl ops::Mul<Inches> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, length: Inches) -> Self {
        self * length.0
    }
}

impl ops::Div for Inches {
    type Output = f32;
    #[inline]
    fn div(self, other: Self) -> f32 {
        self.0 / other.0
    }
}

impl Sum for Inches {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, ops::Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn within_includes_the_limit_as_the_tape_reads_it() {
        let within = |length| Inches(length).within(Inches(8.0));
        assert!(within(7.99) && within(8.0) && within(8.004));
        assert!(!within(8.006) && !within(8.01));
    }

    #[test]
    fn lengths_print_as_a_player_says_them() {
        assert_eq!(Inches(8.0).to_string(), "8\"");
        assert_eq!(Inches(12.288).to_string(), "12.29\"");
        assert_eq!(format!("{:.2}", Inches(8.0)), "8.00\"");
    }
}
