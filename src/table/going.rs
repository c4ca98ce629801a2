//! The going across country: what a straight ride costs, in inches of open ground.

use bevy_math::{UVec2, Vec2};

use super::{Feature, Inches, Outline, Path, Point, RIDER_RADIUS, ground::Ford, path::nearest_on};

/// The side of the squares in which the going is recorded.
pub(super) const CELL: f32 = 0.5;
/// A column this near the crown of a road is marching on it.
const ROAD_HALF_WIDTH: f32 = 0.75;
const STREAM_HALF_WIDTH: f32 = 0.5;
const HALF_SPEED: f32 = 2.0;
const THREE_QUARTER_SPEED: f32 = 4.0 / 3.0;
const TO_CROSS_A_WALL: Inches = Inches(2.0);
/// No base reaches further than this from its centre.
const LARGEST_BASE: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    slow: bool,
    road: bool,
    /// In woods, a town or a camp.
    pub screened: bool,
    /// A rider here would be in a river.
    wet: bool,
    near_water: bool,
    /// Which of the summits the ground climbs to.
    pub hill: Option<u16>,
}

#[derive(Debug)]
pub(super) struct Going {
    size: UVec2,
    cells: Vec<Cell>,
    summits: Vec<Point>,
    walls: Vec<Path>,
}

impl Going {
    pub fn new(table: Vec2, features: &[Feature], roads: &[Path], fords: &[Ford]) -> Self {
        let size = (table / CELL).ceil().as_uvec2().max(UVec2::ONE);
        let cells = vec![Cell::default(); size.element_product() as usize];
        let mut going = Self { size, cells, summits: Vec::new(), walls: Vec::new() };
        features.iter().for_each(|feature| going.record(feature));
        for road in roads {
            going.along(road, ROAD_HALF_WIDTH, |cell| cell.road = true);
        }
        for ford in fords {
            let wade = |cell: &mut Cell| (cell.slow, cell.wet) = (cell.slow || cell.wet, false);
            going.mark(
                [ford.centre - ford.radius.0, ford.centre + ford.radius.0],
                |point| ford.carries(point),
                wade,
            );
        }
        going
    }

    fn record(&mut self, feature: &Feature) {
        let area = feature.area().unwrap_or(Outline(Vec::new()));
        match feature {
            Feature::River { width, course } => {
                let bank = width.0 / 2.0;
                self.along(&Path::curve(course), bank + RIDER_RADIUS.0, |cell| cell.wet = true);
                self.along(&Path::curve(course), bank + LARGEST_BASE + CELL, |cell| {
                    cell.near_water = true
                });
            }
            Feature::Stream { course } => {
                self.along(&Path::curve(course), STREAM_HALF_WIDTH, |cell| cell.slow = true);
            }
            Feature::Wall { course }
            | Feature::Hedge { course }
            | Feature::Earthwork { course } => {
                self.walls.push(course.iter().copied().collect());
            }
            Feature::Hill { .. } => {
                let hill = u16::try_from(self.summits.len()).ok();
                self.summits.push(area.centre());
                self.mark(area.bounds(), |point| area.contains(point), |cell| cell.hill = hill);
            }
            Feature::Town { .. } | Feature::Camp { .. } | Feature::Woods { .. } => {
                let screen = |cell: &mut Cell| (cell.slow, cell.screened) = (true, true);
                self.mark(area.bounds(), |point| area.contains(point), screen);
            }
            Feature::Marsh { .. } | Feature::Rough { .. } => {
                self.mark(area.bounds(), |point| area.contains(point), |cell| cell.slow = true);
            }
            Feature::Road { .. }
            | Feature::Ford { .. }
            | Feature::Field { .. }
            | Feature::Landmark { .. } => {}
        }
    }

    fn along(&mut self, course: &Path, reach: f32, change: impl Fn(&mut Cell)) {
        for [from, to] in course.segments() {
            let near = |point: Point| nearest_on([from, to], point).distance(point) <= reach;
            self.mark([from.min(to) - reach, from.max(to) + reach], near, &change);
        }
    }

    fn mark(
        &mut self,
        bounds: [Point; 2],
        covers: impl Fn(Point) -> bool,
        change: impl Fn(&mut Cell),
    ) {
        let [low, high] = bounds.map(|corner| self.square(corner));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                if covers((UVec2::new(x, y).as_vec2() + 0.5) * CELL) {
                    change(&mut self.cells[(y * self.size.x + x) as usize]);
                }
            }
        }
    }

    fn square(&self, point: Point) -> UVec2 {
        (point / CELL).as_uvec2().min(self.size - 1)
    }

    pub fn cell(&self, point: Point) -> Cell {
        let square = self.square(point);
        self.cells[(square.y * self.size.x + square.x) as usize]
    }

    pub fn is_wet(&self, point: Point) -> bool {
        self.cell(point).wet
    }

    pub fn is_near_water(&self, point: Point) -> bool {
        self.cell(point).near_water
    }

    /// What an inch costs at a point, going one way.
    fn effort(&self, point: Point, way: Vec2) -> Option<f32> {
        let climbs = |hill: u16| (self.summits[usize::from(hill)] - point).dot(way) > 0.0;
        match self.cell(point) {
            Cell { wet: true, .. } => None,
            Cell { slow: true, .. } => Some(HALF_SPEED),
            Cell { hill: Some(hill), .. } if climbs(hill) => Some(THREE_QUARTER_SPEED),
            _ => Some(1.0),
        }
    }

    /// Where a straight line crosses walls, hedges and earthworks.
    pub fn walls_across(&self, line: [Point; 2]) -> impl Iterator<Item = Point> + '_ {
        self.walls.iter().flat_map(move |wall| wall.crossings(line))
    }

    /// What one short step costs. For those who can use a road, `by_road` is what an inch costs on
    /// it.
    pub fn step(&self, [from, to]: [Point; 2], by_road: Option<f32>) -> Option<Inches> {
        let (middle, length) = (from.midpoint(to), Inches::between(from, to));
        if let Some(effort) = by_road.filter(|_| self.cell(middle).road) {
            return Some(length * effort);
        }
        // A wall that the last step ended on has been paid for.
        let climbs_wall = self.walls_across([from, to]).any(|wall| wall.distance(from) > 1e-3);
        Some(length * self.effort(middle, to - from)? + TO_CROSS_A_WALL * f32::from(climbs_wall))
    }

    /// What the straight line costs, or `None` if a river is in the way.
    pub fn cost(&self, from: Point, to: Point) -> Option<Inches> {
        let steps = (from.distance(to) / CELL).ceil().max(1.0);
        let mut effort = 0.0;
        for step in 0..steps as usize {
            effort += self.effort(from.lerp(to, (step as f32 + 0.5) / steps), to - from)?;
        }
        let walls = self.walls_across([from, to]).count();
        Some(Inches::between(from, to) * (effort / steps) + TO_CROSS_A_WALL * walls as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cost of riding east from x = `from` to x = `to` along y = 20.
    fn cost(feature: Feature, from: f32, to: f32) -> Option<f64> {
        let going = Going::new(Vec2::splat(40.0), &[feature], &[], &[]);
        going.cost(Point::new(from, 20.0), Point::new(to, 20.0)).map(Inches::on_tape)
    }

    fn square() -> Outline {
        Outline([(10.0, 10.0), (30.0, 10.0), (30.0, 30.0), (10.0, 30.0)].map(Point::from).to_vec())
    }

    fn north_to_south() -> Vec<Point> {
        vec![Point::new(20.0, 40.0), Point::new(20.0, 0.0)]
    }

    #[test]
    fn woods_halve_speed_and_fields_do_not() {
        assert_eq!(cost(Feature::Woods { outline: square() }, 15.0, 25.0), Some(20.0));
        assert_eq!(cost(Feature::Field { outline: square() }, 15.0, 25.0), Some(10.0));
    }

    #[test]
    fn a_hill_slows_only_the_climb() {
        let hill = || Feature::Hill { name: None, outline: square() };
        assert_eq!(cost(hill(), 14.0, 20.0), Some(8.0));
        assert_eq!(cost(hill(), 20.0, 26.0), Some(6.0));
    }

    #[test]
    fn a_wall_costs_two_inches_and_a_river_cannot_be_crossed() {
        assert_eq!(cost(Feature::Wall { course: north_to_south() }, 15.0, 25.0), Some(12.0));
        let river = Feature::River { width: Inches(1.0), course: north_to_south() };
        assert_eq!(cost(river, 15.0, 25.0), None);
    }
}
