//! The going across country: what a straight ride costs, in inches of open ground.

use bevy_math::{UVec2, Vec2};

use super::ground::Ford;
use crate::table::{
    Feature, Inches, Outline, Path, Point, RIDER_RADIUS,
    geometry::{lines::Lines, path::nearest_on},
    movement::clearance,
};

/// The side of the squares in which the going is recorded.
pub(crate) const CELL: f32 = 0.5;
/// A column this near the crown of a road is marching on it.
const ROAD_HALF_WIDTH: f32 = 0.75;
const STREAM_HALF_WIDTH: f32 = 0.5;
const HALF_SPEED: f32 = 2.0;
const THREE_QUARTER_SPEED: f32 = 4.0 / 3.0;
const TO_CROSS_A_WALL: Inches = Inches(2.0);
/// A step is no longer than this.
const LONGEST_STEP: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    slow: bool,
    pub road: bool,
    /// In woods, a town or a camp.
    pub screened: bool,
    /// A rider here would be in a river.
    wet: bool,
    /// Some of it may be river.
    water: bool,
    /// A step whose middle is here may cross a wall.
    near_wall: bool,
    /// Which of the summits the ground climbs to.
    pub hill: Option<u16>,
}

#[derive(Debug, Default)]
pub(crate) struct Going {
    size: UVec2,
    cells: Vec<Cell>,
    summits: Vec<Point>,
    walls: Lines<()>,
    /// For each cell, how many cells it is from any water...
    to_water: Vec<u8>,
    /// ...and how many can be passed before the going changes, or what can be seen.
    same_going: Vec<u8>,
    same_sight: Vec<u8>,
}

impl Going {
    pub fn new(table: Vec2, features: &[Feature], roads: &[Path], fords: &[Ford]) -> Self {
        let size = (table / CELL).ceil().as_uvec2().max(UVec2::ONE);
        let cells = vec![Cell::default(); size.element_product() as usize];
        let mut going = Self { size, cells, ..Self::default() };
        for feature in features {
            going.record(feature);
        }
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
        let walls = features.iter().filter(|it| it.is_a_wall()).filter_map(Feature::course);
        going.walls =
            walls.flat_map(|it| it.windows(2)).map(|ends| ([ends[0], ends[1]], ())).collect();
        let cells = &going.cells;
        going.to_water = clearance::from(size, |it| cells[it].water);
        going.same_going =
            clearance::within(size, |it| (cells[it].slow, cells[it].wet, cells[it].hill));
        going.same_sight = clearance::within(size, |it| (cells[it].screened, cells[it].hill));
        going
    }

    fn record(&mut self, feature: &Feature) {
        let area = feature.area().unwrap_or(Outline(Vec::new()));
        match feature {
            Feature::River { width, course } => {
                let bank = width.0 / 2.0;
                self.along(&Path::curve(course), bank + RIDER_RADIUS.0, |cell| cell.wet = true);
                self.along(&Path::curve(course), bank + CELL, |cell| cell.water = true);
            }
            Feature::Stream { course } => {
                self.along(&Path::curve(course), STREAM_HALF_WIDTH, |cell| cell.slow = true);
            }
            Feature::Wall { course }
            | Feature::Hedge { course }
            | Feature::Earthwork { course } => {
                let course = course.iter().copied().collect();
                self.along(&course, LONGEST_STEP / 2.0 + CELL, |cell| cell.near_wall = true);
            }
            Feature::Hill { .. } => {
                let hill = u16::try_from(self.summits.len()).ok();
                self.summits.push(area.centre());
                self.fill(&area, |cell| cell.hill = hill);
            }
            Feature::Town { .. } | Feature::Camp { .. } | Feature::Woods { .. } => {
                let screen = |cell: &mut Cell| (cell.slow, cell.screened) = (true, true);
                self.fill(&area, screen);
            }
            Feature::Marsh { .. } | Feature::Rough { .. } => {
                self.fill(&area, |cell| cell.slow = true);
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

    /// Row by row, so that a large area with many corners is no slower than a plain one.
    fn fill(&mut self, area: &Outline, change: impl Fn(&mut Cell)) {
        let [low, high] = area.bounds();
        for row in self.square(low).y..=self.square(high).y {
            let north = (row as f32 + 0.5) * CELL;
            let mut cuts = Vec::from_iter(area.cuts(north));
            cuts.sort_by(f32::total_cmp);
            let is_inside = |point: Point| cuts.partition_point(|&x| x <= point.x) % 2 == 1;
            self.mark([low.with_y(north), high.with_y(north)], is_inside, &change);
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

    /// How many cells there are in a row, and whether troops can stand in each, row by row.
    pub fn footing(&self) -> (usize, impl Iterator<Item = bool> + '_) {
        (self.size.x as usize, self.cells.iter().map(|cell| !cell.wet || cell.road))
    }

    pub fn index(&self, point: Point) -> usize {
        let square = self.square(point);
        (square.y * self.size.x + square.x) as usize
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.cells[self.index(point)]
    }

    /// A straight line in so many even steps, none longer than a cell. Each run of them that is on
    /// ground of one kind comes as its first point, its cell and its number of steps.
    fn runs<'a>(
        &'a self,
        [from, to]: [Point; 2],
        steps: usize,
        same: &'a [u8],
    ) -> impl Iterator<Item = (Point, Cell, usize)> + 'a {
        let (mut done, stride) = (0, (to - from) / steps as f32);
        std::iter::from_fn(move || {
            let at = from + stride * (done as f32 + 0.5);
            let index = self.index(at);
            let count = (usize::from(same[index]) + 1).min(steps - done);
            done += count;
            (count > 0).then(|| (at, self.cells[index], count))
        })
    }

    /// The cells along a line of sight, each with how many of its steps are on the like.
    pub fn in_sight(&self, line: [Point; 2], steps: usize) -> impl Iterator<Item = (Cell, usize)> {
        self.runs(line, steps, &self.same_sight).map(|(_, cell, count)| (cell, count))
    }

    pub fn is_wet(&self, point: Point) -> bool {
        self.cell(point).wet
    }

    /// Whether there is certainly no river within `reach` of a point.
    pub fn is_dry(&self, point: Point, reach: Inches) -> bool {
        (f32::from(self.to_water[self.index(point)]) - 1.0) * CELL > reach.0
    }

    /// What an inch costs at a point, going one way.
    fn effort(&self, cell: Cell, point: Point, way: Vec2) -> Option<f32> {
        let climbs = |hill: u16| (self.summits[usize::from(hill)] - point).dot(way) > 0.0;
        match cell {
            Cell { wet: true, .. } => None,
            Cell { slow: true, .. } => Some(HALF_SPEED),
            Cell { hill: Some(hill), .. } if climbs(hill) => Some(THREE_QUARTER_SPEED),
            _ => Some(1.0),
        }
    }

    /// Where a straight line crosses walls, hedges and earthworks.
    pub fn walls_across(&self, line: [Point; 2]) -> impl Iterator<Item = Point> + '_ {
        self.walls.crossings(line)
    }

    /// What one short step costs. For those who can use a road, `by_road` is what an inch costs on
    /// it.
    pub fn step(&self, [from, to]: [Point; 2], by_road: Option<f32>) -> Option<Inches> {
        let (middle, length) = (from.midpoint(to), Inches::between(from, to));
        let cell = self.cell(middle);
        if cell.road
            && let Some(effort) = by_road
        {
            return Some(length * effort);
        }
        // A wall that the last step ended on has been paid for.
        let climbs_wall =
            cell.near_wall && self.walls_across([from, to]).any(|wall| wall.distance(from) > 1e-3);
        Some(
            length * self.effort(cell, middle, to - from)?
                + TO_CROSS_A_WALL * f32::from(climbs_wall),
        )
    }

    /// What the straight line costs, or `None` if a river is in the way.
    pub fn cost(&self, from: Point, to: Point) -> Option<Inches> {
        let (steps, way, mut effort) = (steps_in(from.distance(to)), to - from, 0.0);
        for (first, cell, count) in self.runs([from, to], steps, &self.same_going) {
            // On a hill, the way up may become the way down at any step.
            let (alike, each) = if cell.hill.is_some() { (1.0, count) } else { (count as f32, 1) };
            for step in 0..each {
                effort +=
                    alike * self.effort(cell, first + way * (step as f32 / steps as f32), way)?;
            }
        }
        let walls = self.walls_across([from, to]).count();
        Some(Inches::between(from, to) * (effort / steps as f32) + TO_CROSS_A_WALL * walls as f32)
    }
}

/// The fewest even steps along a line, if none is to be longer than a cell.
pub(crate) fn steps_in(length: f32) -> usize {
    let whole = (length / CELL) as u32;
    (whole + u32::from(whole as f32 * CELL < length)).max(1) as usize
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
