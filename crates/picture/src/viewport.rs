//! How the table appears in the window: the mapping between inches and egui's points.

use bevy_math::FloatExt;
use egui::{Pos2, Rect, Vec2, vec2};
use galloper_core::table::Point;

/// Points to the inch at which units are named, and at which stands show their figures.
const NEAR: f32 = 19.0;
const CLOSE_UP: f32 = 27.0;
/// And at which a combat is watched.
const RINGSIDE: f32 = 28.0;
const CLOSEST: f32 = 90.0;
/// The inches left round the table when all of it is shown.
const MARGIN: f32 = 1.6;

/// How much is shown of the troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Blocks, and a name for each command.
    Far,
    /// Units' names and chits too.
    Near,
    Figures,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    table: Point,
    /// The part of the window that the table shows through.
    frame: Rect,
    /// How much of its right and its top has panels on it, which a fitted table keeps clear of.
    inset: Vec2,
    focus: Focus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Focus {
    /// The whole table, and a box on it. Each is kept in sight as the frame changes.
    Table,
    Upon([Point; 2]),
    /// What is at the middle of the frame, and the points to the inch.
    At(Point, f32),
}

impl Viewport {
    pub fn new(table: Point) -> Self {
        let frame = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0));
        Self { table, frame, inset: Vec2::ZERO, focus: Focus::Table }
    }

    pub fn frame(self) -> Rect {
        self.frame
    }

    pub fn framed(self, frame: Rect) -> Self {
        Self { frame, ..self }
    }

    pub fn inset(self, inset: Vec2) -> Self {
        Self { inset, ..self }
    }

    pub fn fitted(self) -> Self {
        Self { focus: Focus::Table, ..self }
    }

    pub fn focused(self, centre: Point, scale: f32) -> Self {
        let scale = scale.clamp(self.fit() * 0.8, CLOSEST.max(self.fit()));
        // Some of the table always stays in sight.
        let overhang = Point::new(self.frame.width(), self.frame.height()) * 0.35 / scale;
        Self { focus: Focus::At(centre.clamp(-overhang, self.table + overhang), scale), ..self }
    }

    /// The size of the part of the frame that is clear.
    fn room(self) -> Point {
        let room = self.frame.size() - self.inset;
        Point::new(room.x, room.y).max(Point::ONE)
    }

    /// What is at the middle of the frame when a place is at the middle of that part.
    fn clearing(self, at: Point, scale: f32) -> Point {
        at + Point::new(self.inset.x, self.inset.y) / 2.0 / scale
    }

    fn fit(self) -> f32 {
        (self.room() / (self.table + 2.0 * MARGIN)).min_element()
    }

    /// What is at the middle of the frame, and the points to the inch.
    fn aim(self) -> (Point, f32) {
        let whole = || (self.table / 2.0, self.fit());
        let (middle, scale) = match self.focus {
            Focus::At(centre, scale) => return (centre, scale),
            Focus::Upon(bounds) => self.aim_upon(bounds).unwrap_or_else(whole),
            Focus::Table => whole(),
        };
        (self.clearing(middle, scale), scale)
    }

    fn aim_upon(self, [low, high]: [Point; 2]) -> Option<(Point, f32)> {
        let room = self.room();
        let scale = (room / (high - low + 5.0 * MARGIN)).min_element().min(NEAR - 0.5);
        let spare = (self.table / 2.0 + MARGIN - room / scale / 2.0).max(Point::ZERO);
        let middle = low.midpoint(high).clamp(self.table / 2.0 - spare, self.table / 2.0 + spare);
        (scale > self.fit() * 1.05).then_some((middle, scale))
    }

    fn centre(self) -> Point {
        self.aim().0
    }

    /// Points to the inch.
    pub fn scale(self) -> f32 {
        self.aim().1
    }

    pub fn detail(self) -> Detail {
        match self.scale() {
            CLOSE_UP.. => Detail::Figures,
            NEAR.. => Detail::Near,
            _ => Detail::Far,
        }
    }

    /// The view with a box as large as it can be seen from afar, unless that is hardly larger than
    /// it is when the whole table is shown.
    pub fn upon(self, bounds: [Point; 2]) -> Self {
        Self { focus: Focus::Upon(bounds), ..self }
    }

    pub fn to_screen(self, at: Point) -> Pos2 {
        let (centre, scale) = self.aim();
        let offset = (at - centre) * scale;
        self.frame.center() + vec2(offset.x, -offset.y)
    }

    pub fn to_table(self, at: Pos2) -> Point {
        let (centre, scale) = self.aim();
        let offset = (at - self.frame.center()) / scale;
        centre + Point::new(offset.x, -offset.y)
    }

    /// The table dragged by so many points.
    pub fn panned(self, by: Vec2) -> Self {
        self.focused(self.to_table(self.frame.center() - by), self.scale())
    }

    /// Magnified, with whatever is at `pivot` staying there.
    pub fn zoomed(self, by: f32, pivot: Pos2) -> Self {
        let zoomed = self.focused(self.centre(), self.scale() * by);
        zoomed.panned(pivot - zoomed.to_screen(self.to_table(pivot)))
    }

    /// The view with a box in the middle of one part of the frame: near enough to see figures, if
    /// it then fits.
    pub fn close_on(self, [low, high]: [Point; 2], part: Rect) -> Self {
        let fits =
            (Point::new(part.width(), part.height()) / (high - low + 2.0 * MARGIN)).min_element();
        let close = self.focused(low.midpoint(high), self.scale().max(RINGSIDE).min(fits));
        close.panned(part.center() - close.frame.center())
    }

    /// A share of the way from this view to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let span = (1.0 / self.scale()).lerp(1.0 / other.scale(), share);
        other.focused(self.centre().lerp(other.centre(), share), 1.0 / span)
    }

    /// The same view if `at` is in sight, and otherwise moved just enough to have it well inside.
    pub fn showing(self, at: Point) -> Self {
        let now = self.to_screen(at);
        let in_sight = self.focus == Focus::Table || self.frame.shrink(40.0).contains(now);
        let well_inside = self.frame.scale_from_center(0.6);
        if in_sight { self } else { self.panned(well_inside.clamp(now) - now) }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_fitted_table_keeps_clear_of_the_panels_that_lie_on_the_frame() {
        for table in [Point::new(108.0, 30.0), Point::new(30.0, 108.0)] {
            let viewport = Viewport::new(table).inset(vec2(240.0, 30.0));
            let corner = viewport.to_screen(table);
            assert!(corner.x < 560.0 && corner.y > 30.0, "{corner}");
            assert!(viewport.frame().contains(viewport.to_screen(Point::ZERO)));
        }
    }

    #[test]
    fn a_view_upon_the_armies_keeps_them_in_sight_as_panels_open() {
        let armies = [Point::new(4.0, 20.0), Point::new(66.0, 40.0)];
        let frame = |left, right| Rect::from_x_y_ranges(left..=right, 0.0..=400.0);
        let wide = Viewport::new(Point::new(72.0, 60.0)).framed(frame(0.0, 1280.0)).upon(armies);
        assert!(wide.scale() > wide.fitted().scale());
        let narrow = wide.framed(frame(240.0, 1040.0));
        assert!(armies.iter().all(|&corner| narrow.frame().contains(narrow.to_screen(corner))));
    }

    #[test]
    fn a_place_that_is_out_of_sight_is_brought_in_and_not_to_the_middle() {
        let close = Viewport::new(Point::new(108.0, 60.0)).focused(Point::new(54.0, 30.0), 20.0);
        let [in_sight, beyond] = [Point::new(60.0, 30.0), Point::new(54.0, 50.0)];
        assert_eq!(close.showing(in_sight), close);
        assert_eq!(close.showing(beyond).to_screen(beyond).round(), pos2(400.0, 120.0));
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer_there() {
        let (viewport, pointer) = (Viewport::new(Point::new(108.0, 60.0)), pos2(610.0, 220.0));
        let zoomed = viewport.zoomed(3.0, pointer);
        assert!(zoomed.to_table(pointer).distance(viewport.to_table(pointer)) < 1e-3);
        assert!((zoomed.scale() / viewport.scale() - 3.0).abs() < 1e-4);
    }
}
