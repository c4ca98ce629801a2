//! The terrain, compiled once into answers that every battle on it shares.

use bevy_math::Vec2;

use super::going::{Going, steps_in};
use crate::table::{
    Base, Feature, Inches, Junction, JunctionSite, Path, Point, Roads, are_within,
    geometry::{
        lines::Lines,
        path::{crossing, nearest_on},
    },
};

/// A stand whose centre is this near the crown of the road is on it.
const ON_THE_ROAD: Inches = Inches(0.2);
/// A junction this near an edge is a way on and off the table.
pub(crate) const ON_THE_EDGE: Inches = Inches(0.5);
/// A ford reaches this far beyond the banks.
const SHALLOWS: Inches = Inches(1.25);

#[derive(Debug)]
pub struct Ground {
    size: Vec2,
    features: Vec<Feature>,
    roads: Roads,
    /// Each with its width.
    rivers: Lines<Inches>,
    widest_river: Inches,
    bridges: Vec<Bridge>,
    fords: Vec<Ford>,
    going: Going,
}

/// Where a road crosses a river.
#[derive(Clone, Copy, Debug)]
pub struct Bridge {
    pub centre: Point,
    /// The direction of the road over it.
    pub along: Vec2,
    pub length: Inches,
}

impl Bridge {
    pub fn carries(&self, point: Point) -> bool {
        let offset = point - self.centre;
        offset.dot(self.along).abs() <= self.length.0 / 2.0
            && offset.perp_dot(self.along).abs() <= 1.0
    }
}

/// The shallows round a ford.
#[derive(Clone, Copy, Debug)]
pub struct Ford {
    pub centre: Point,
    /// A unit vector from one bank to the other.
    pub across: Vec2,
    pub radius: Inches,
}

impl Ford {
    pub fn carries(&self, point: Point) -> bool {
        Inches::between(self.centre, point) <= self.radius
    }
}

/// A bridge or a ford, numbered with the bridges first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing(usize);

impl Ground {
    pub(super) fn compile(size: Vec2, junctions: &[JunctionSite], features: Vec<Feature>) -> Self {
        let roads = Roads::new(junctions, &features);
        let rivers: Vec<_> = (features.iter())
            .filter_map(|feature| match feature {
                Feature::River { width, course } => Some((Path::curve(course), *width)),
                _ => None,
            })
            .collect();
        let bridges = find_bridges(&roads, &rivers);
        let fords = find_fords(&features, &rivers);
        let going = Going::new(size, &features, roads.courses(), &fords);
        let widest_river = rivers.iter().map(|&(_, width)| width).fold(Inches::ZERO, Inches::max);
        let rivers = rivers
            .iter()
            .flat_map(|(river, width)| river.segments().map(|it| (it, *width)))
            .collect();
        Self { size, features, roads, rivers, widest_river, bridges, fords, going }
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    pub fn roads(&self) -> &Roads {
        &self.roads
    }

    pub fn bridges(&self) -> &[Bridge] {
        &self.bridges
    }

    pub fn fords(&self) -> &[Ford] {
        &self.fords
    }

    /// The middle of each bridge and ford.
    pub fn crossings(&self) -> impl Iterator<Item = (Crossing, Point)> {
        let centres = self.bridges.iter().map(|bridge| bridge.centre);
        (0..).map(Crossing).zip(centres.chain(self.fords.iter().map(|ford| ford.centre)))
    }

    /// The bridge or ford that any of these stands is on.
    pub(crate) fn crossing_under(
        &self,
        stands: impl Iterator<Item = Base> + Clone,
    ) -> Option<Crossing> {
        let is_on = |bridge: &Bridge, base: &Base| {
            let is_near = are_within(bridge.centre, base.centre, bridge.length);
            bridge.carries(base.centre) || is_near && self.touches_river(base)
        };
        let bridges =
            self.bridges.iter().map(|bridge| stands.clone().any(|base| is_on(bridge, &base)));
        let wades =
            |ford: &Ford, base: &Base| ford.carries(base.centre) && self.touches_river(base);
        let fords = self.fords.iter().map(|ford| stands.clone().any(|base| wades(ford, &base)));
        bridges.chain(fords).position(|carries| carries).map(Crossing)
    }

    pub(crate) fn going(&self) -> &Going {
        &self.going
    }

    /// Whether both were compiled from the same table.
    pub fn looks_like(&self, other: &Self) -> bool {
        (self.size, &self.features, self.roads.junctions())
            == (other.size, &other.features, other.roads.junctions())
    }

    pub fn contains(&self, point: Point) -> bool {
        point.cmpge(Point::ZERO).all() && point.cmple(self.size).all()
    }

    /// Whether a base is wholly on the table.
    pub fn holds(&self, base: &Base) -> bool {
        base.corners().iter().all(|&corner| self.contains(corner))
    }

    /// The nearest point that is on the table.
    pub fn nearest_inside(&self, point: Point) -> Point {
        point.clamp(Point::ZERO, self.size)
    }

    /// How far a point is inside the table.
    pub fn to_the_edge(&self, point: Point) -> Inches {
        Inches(point.min(self.size - point).min_element())
    }

    pub fn is_on_edge(&self, point: Point) -> bool {
        self.to_the_edge(point) <= ON_THE_EDGE
    }

    /// Whether troops can enter or leave the table at a junction.
    pub fn leads_off(&self, junction: Junction) -> bool {
        self.roads.place_of(junction).is_some_and(|at| self.is_on_edge(at))
    }

    /// The town that a junction lies in.
    pub fn town_at(&self, junction: Junction) -> Option<&str> {
        let at = self.roads.place_of(junction)?;
        self.features.iter().find_map(|feature| match feature {
            Feature::Town { name, outline } if outline.contains(at) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether all the ground within `reach` of a point is certainly dry table.
    pub fn is_open(&self, point: Point, reach: Inches) -> bool {
        self.to_the_edge(point) > reach && self.going.is_dry(point, reach)
    }

    /// Whether a stand within `reach` of a point might be on a bridge or in a ford.
    pub fn is_near_a_crossing(&self, point: Point, reach: Inches) -> bool {
        let is_near = |centre: Point, size: Inches| are_within(point, centre, reach + size);
        self.bridges.iter().any(|it| is_near(it.centre, it.length))
            || self.fords.iter().any(|it| is_near(it.centre, it.radius))
    }

    /// Whether a stand can be put here: wholly on the table, and dry, or on a bridge or a ford.
    pub fn bears(&self, base: &Base) -> bool {
        self.holds(base)
            && (!self.touches_river(base)
                || self.is_on_road(base.centre, ON_THE_ROAD)
                || self.fords.iter().any(|ford| ford.carries(base.centre)))
    }

    /// Whether a rider can stop here.
    pub fn bears_rider(&self, point: Point) -> bool {
        self.contains(point) && (!self.going.is_wet(point) || self.is_on_road(point, Inches(0.05)))
    }

    pub fn is_on_road(&self, point: Point, leeway: Inches) -> bool {
        self.going.cell(point).road && self.roads.nearest_within(point, leeway).is_some()
    }

    pub fn touches_river(&self, base: &Base) -> bool {
        let radius = base.radius();
        let wets = |&(segment, width): &([Point; 2], Inches)| {
            let midstream = nearest_on(segment, base.centre);
            are_within(midstream, base.centre, width * 0.5 + radius)
                && base.distance_to(nearest_on(segment, base.nearest(midstream))) < width * 0.5
        };
        !self.going.is_dry(base.centre, radius)
            && self.rivers.around(base.centre, self.widest_river * 0.5 + radius).any(wets)
    }

    /// Whether the straight line between two points crosses a river.
    pub fn river_between(&self, from: Point, to: Point) -> bool {
        self.rivers.crossings([from, to]).next().is_some()
    }

    /// The same, unless there is a bridge whose middle is near enough to serve.
    pub fn unbridged_between(
        &self,
        [from, to]: [Point; 2],
        serves: impl Fn(Point) -> bool,
    ) -> bool {
        self.river_between(from, to) && !self.bridges().iter().any(|bridge| serves(bridge.centre))
    }

    /// About how much further than the straight line troops must go, to use a bridge or a ford.
    pub fn detour(&self, from: Point, to: Point) -> Inches {
        let by = |(_, at)| Inches::between(from, at) + Inches::between(at, to);
        let way =
            self.river_between(from, to).then(|| self.crossings().map(by).reduce(Inches::min));
        way.flatten().map_or(Inches::ZERO, |way| way - Inches::between(from, to))
    }

    /// What a straight ride across country costs, in inches of open ground, if it can be ridden.
    pub fn cost_across_country(&self, from: Point, to: Point) -> Option<Inches> {
        self.going.cost(from, to)
    }

    /// What one short step of a unit's move costs, if it can be taken. For those who can use a
    /// road, `by_road` is what an inch costs on it.
    pub fn cost_of_step(&self, step: [Point; 2], by_road: Option<f32>) -> Option<Inches> {
        self.going.step(step, by_road)
    }

    /// What a straight line of such steps costs.
    pub fn cost_of_line(&self, [from, to]: [Point; 2], by_road: Option<f32>) -> Option<Inches> {
        let steps = steps_in(from.distance(to));
        let point = |step: usize| from.lerp(to, step as f32 / steps as f32);
        (0..steps).map(|step| self.going.step([point(step), point(step + 1)], by_road)).sum()
    }
}

/// A ford that is not on a river is passed over.
fn find_fords(features: &[Feature], rivers: &[(Path, Inches)]) -> Vec<Ford> {
    let ford = |feature: &Feature| {
        let &Feature::Ford { at } = feature else { return None };
        let (river, width) = rivers.iter().find(|(river, width)| river.closest(at).1 <= *width)?;
        let (centre, flow) = river.at(river.closest(at).0);
        Some(Ford { centre, across: flow.perp(), radius: *width * 0.5 + SHALLOWS })
    };
    features.iter().filter_map(ford).collect()
}

fn find_bridges(roads: &Roads, rivers: &[(Path, Inches)]) -> Vec<Bridge> {
    let mut bridges: Vec<Bridge> = Vec::new();
    for road in roads.courses().iter().flat_map(Path::segments) {
        for (river, width) in rivers {
            for reach in river.segments() {
                let Some(centre) = crossing(road, reach) else { continue };
                let along = (road[1] - road[0]).normalize();
                let squareness = along.perp_dot((reach[1] - reach[0]).normalize()).abs().max(0.4);
                let length = Inches(width.0 / squareness + 1.2);
                if !bridges.iter().any(|bridge| bridge.carries(centre)) {
                    bridges.push(Bridge { centre, along, length });
                }
            }
        }
    }
    bridges
}
