//! Checks the table, its junctions and its terrain, and compiles them into ground.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{
    fault::{Checker, Place},
    raw::RawScenario,
};
use crate::{
    table::{Feature, Ground, Inches, Junction, Path, Point, Waypoint},
    umpire::{Muster, Rules},
};

const TABLE: RangeInclusive<f32> = 12.0..=600.0;
const RIVER: RangeInclusive<f32> = 1.0..=8.0;
const STAND: RangeInclusive<f32> = 0.25..=3.0;
const MOST_JUNCTIONS: usize = 500;
const MOST_FEATURES: usize = 2000;
const MOST_POINTS: usize = 200;
/// Two roads that cross this near a junction are taken to meet at it.
const AT_A_JUNCTION: f32 = 1.0;

pub(super) fn check<R: Rules>(raw: &RawScenario<R>, checker: &mut Checker) -> Option<Ground> {
    let before = checker.count();
    let sized = raw.table.to_array().iter().all(|side| TABLE.contains(side));
    let limits = format_args!("from {}\" to {}\"", TABLE.start(), TABLE.end());
    if !checker.require(sized, &Place::of("table"), format_args!("each side must be {limits}")) {
        return None;
    }
    let lengths = [raw.basing.foot, raw.basing.horse, raw.basing.guns]
        .map(|size| [size.width.0, size.depth.0]);
    let based = lengths.as_flattened().iter().all(|length| STAND.contains(length));
    let limits = format_args!("from {}\" to {}\"", STAND.start(), STAND.end());
    checker.require(based, &Place::of("basing"), format_args!("a stand's sides must be {limits}"));

    let mut layout = Layout { table: raw.table, numbers: BTreeSet::new(), checker };
    let fewest = usize::from(R::MUSTER == Muster::ByRoad);
    layout.count(
        raw.junctions.len(),
        fewest..=MOST_JUNCTIONS,
        &Place::of("junctions"),
        "junctions",
    );
    layout.count(raw.terrain.len(), 0..=MOST_FEATURES, &Place::of("terrain"), "features");
    for (index, site) in raw.junctions.iter().enumerate() {
        let place = Place::of("junctions").item(index);
        let (is_new, number) = (layout.numbers.insert(site.number), site.number);
        layout.checker.require(
            is_new,
            &place,
            format_args!("there are two junctions numbered {number}"),
        );
        layout.point(site.at, &place.field("at"));
    }
    for (index, feature) in raw.terrain.iter().enumerate() {
        layout.feature(feature, &Place::of("terrain").item(index));
    }
    if checker.count() > before {
        return None;
    }
    let ground = Ground::new(raw.table, &raw.junctions, raw.terrain.clone());
    check_network(raw, &ground, checker);
    for (index, feature) in raw.terrain.iter().enumerate() {
        let &Feature::Ford { at } = feature else { continue };
        let is_wet = ground.fords().iter().any(|ford| ford.carries(at));
        checker.require(is_wet, &Place::of("terrain").item(index), "this ford is not on a river");
    }
    Some(ground)
}

struct Layout<'a> {
    table: Point,
    numbers: BTreeSet<Junction>,
    checker: &'a mut Checker,
}

impl Layout<'_> {
    fn count(&mut self, count: usize, limits: RangeInclusive<usize>, place: &Place, what: &str) {
        let (least, most) = (limits.start(), limits.end());
        let fault = format_args!("this needs from {least} to {most} {what}, and has {count}");
        self.checker.require(limits.contains(&count), place, fault);
    }

    fn point(&mut self, Point { x, y }: Point, place: &Place) {
        let Point { x: width, y: depth } = self.table;
        let on_table = (0.0..=width).contains(&x) && (0.0..=depth).contains(&y);
        let fault = format_args!("({x}, {y}) is off the table, which is {width}\" by {depth}\"");
        self.checker.require(on_table, place, fault);
    }

    fn points(&mut self, points: &[Point], least: usize, place: &Place) {
        self.count(points.len(), least..=MOST_POINTS, place, "points");
        points.iter().enumerate().for_each(|(index, &point)| self.point(point, &place.item(index)));
    }

    fn feature(&mut self, feature: &Feature, place: &Place) {
        if let Some(outline) = feature.outline() {
            self.points(&outline.0, 3, &place.field("outline"));
        }
        if let Some(course) = feature.course() {
            self.points(course, 2, &place.field("course"));
        }
        match feature {
            Feature::River { width, .. } => {
                let fault =
                    format_args!("a river is from {}\" to {}\" wide", RIVER.start(), RIVER.end());
                self.checker.require(RIVER.contains(&width.0), &place.field("width"), fault);
            }
            Feature::Ford { at } | Feature::Landmark { at, .. } => {
                self.point(*at, &place.field("at"))
            }
            Feature::Road { through } => self.road(through, &place.field("through")),
            _ => {}
        }
    }

    fn road(&mut self, through: &[Waypoint], place: &Place) {
        self.count(through.len(), 2..=MOST_POINTS, place, "points");
        for (index, &waypoint) in through.iter().enumerate() {
            let place = place.item(index);
            let repeats = index > 0 && through[index - 1] == waypoint;
            self.checker.require(!repeats, &place, "the road is at this point already");
            match waypoint {
                Waypoint::Via(x, y) => self.point(Point::new(x, y), &place),
                Waypoint::At(junction) => {
                    let fault = format_args!("there is no junction {junction}");
                    self.checker.require(self.numbers.contains(&junction), &place, fault);
                }
            }
        }
    }
}

/// Every junction must be on a road, and roads that cross must have a junction to meet at.
fn check_network<R: Rules>(raw: &RawScenario<R>, ground: &Ground, checker: &mut Checker) {
    let roads = ground.roads();
    for (index, site) in raw.junctions.iter().enumerate() {
        let is_on = |road: &Path| road.points().contains(&site.at);
        let joined = match R::MUSTER {
            Muster::ByRoad => !roads.neighbours(site.number).is_empty(),
            Muster::Deployed => roads.courses().iter().any(is_on),
        };
        let fault = format_args!("no road leads from junction {} to another", site.number);
        checker.require(joined, &Place::of("junctions").item(index), fault);
    }
    let is_road = |index: &usize| matches!(raw.terrain[*index], Feature::Road { .. });
    let unmarked = |point: &Point| {
        raw.junctions.iter().all(|site| Inches::between(site.at, *point).0 > AT_A_JUNCTION)
    };
    for (count, index) in (0..raw.terrain.len()).filter(is_road).enumerate() {
        let (earlier, road) = (&roads.courses()[..count], &roads.courses()[count]);
        let crossings =
            road.segments().flat_map(|piece| earlier.iter().flat_map(move |r| r.crossings(piece)));
        if let Some(Point { x, y }) = crossings.into_iter().find(unmarked) {
            let fault =
                format!("this road meets another at ({x:.1}, {y:.1}), where there is no junction");
            checker.fault(Place::of("terrain").item(index), fault);
        }
    }
}
