//! Checks the table, its junctions and its terrain, and compiles them into ground.

use std::{collections::BTreeMap, ops::RangeInclusive};

use galloper_core::{
    table::{
        Basing, Feature, Ground, Inches, Junction, JunctionSite, Outline, Path, Point, Waypoint,
    },
    umpire::Muster,
};

use crate::{
    fault::Checker,
    notation::Place,
    raw::{Listing, RawScenario},
};

pub const TABLE: RangeInclusive<f32> = 12.0..=600.0;
pub const RIVER: RangeInclusive<f32> = 1.0..=8.0;
pub const STAND: RangeInclusive<f32> = 0.25..=3.0;
const MOST_JUNCTIONS: usize = 500;
const MOST_FEATURES: usize = 2000;
const MOST_POINTS: usize = 200;
/// Compiling and painting terrain take time and memory in proportion to these: the length of all
/// the courses and roads, that of all the outlines, and the square inches in the boxes round those.
const LONGEST_COURSES: Inches = Inches(12_000.0);
const LONGEST_OUTLINES: Inches = Inches(40_000.0);
const MOST_COVERED: f32 = 400_000.0;
/// Two roads that cross this near a junction are taken to meet at it.
pub(super) const AT_A_JUNCTION: Inches = Inches(1.0);

/// The ground, with those of its features that are sound.
pub(super) struct Survey {
    pub ground: Ground,
    /// Whether that is all of them.
    pub is_whole: bool,
    /// `None` if it has a fault.
    pub basing: Option<Basing>,
}

pub(super) fn check(
    raw: &RawScenario<impl Listing>,
    muster: Muster,
    checker: &mut Checker,
) -> Option<Survey> {
    let mut layout = Layout { table: raw.table, sites: BTreeMap::new(), checker };
    let basing = Some(raw.basing.unwrap_or_default()).filter(|basing| layout.basing(basing));
    let before = layout.checker.count();
    let is_sized = layout.lengths(&raw.table.to_array(), TABLE, &Place::of("table"), "each side");
    let is_in_bounds = is_sized
        & layout.count(
            raw.junctions.len(),
            0..=MOST_JUNCTIONS,
            &Place::of("junctions"),
            "junctions",
        )
        & layout.count(raw.terrain.len(), 0..=MOST_FEATURES, &Place::of("terrain"), "features");
    if !is_in_bounds {
        return None;
    }
    let is_sound = |&(index, &site): &(usize, &JunctionSite)| {
        layout.junction(site, &Place::of("junctions").item(index))
    };
    let sites =
        Vec::from_iter(raw.junctions.iter().enumerate().filter(is_sound).map(|(_, &it)| it));
    let is_sound = |&(index, feature): &(usize, &Feature)| {
        layout.feature(feature, &Place::of("terrain").item(index))
    };
    let features =
        Vec::from_iter(raw.terrain.iter().enumerate().filter(is_sound).map(|(_, it)| it.clone()));
    layout.extent(&features).then_some(())?;

    let (ground, is_whole) = (Ground::new(raw.table, &sites, features), checker.count() == before);
    if is_whole {
        check_network(&raw.junctions, &ground, muster, checker);
        for (index, feature) in raw.terrain.iter().enumerate() {
            let &Feature::Ford { at } = feature else { continue };
            let is_wet = ground.fords().iter().any(|ford| ford.carries(at));
            checker.require(
                is_wet,
                &Place::of("terrain").item(index),
                "this ford is not on a river",
                "move it into one",
            );
        }
    }
    Some(Survey { ground, is_whole, basing })
}

/// Checks an outline that is not a feature's.
pub(super) fn outline(
    outline: &Outline,
    table: Point,
    place: &Place,
    checker: &mut Checker,
) -> bool {
    Layout { table, sites: BTreeMap::new(), checker }.outline(outline, place)
}

/// Each check says whether what it was given is sound.
struct Layout<'a> {
    table: Point,
    /// `None` for one that is off the table.
    sites: BTreeMap<Junction, Option<Point>>,
    checker: &'a mut Checker,
}

impl Layout<'_> {
    fn lengths(
        &mut self,
        lengths: &[f32],
        limits: RangeInclusive<f32>,
        place: &Place,
        what: &str,
    ) -> bool {
        let (least, most) = (Inches(*limits.start()), Inches(*limits.end()));
        let Some(&wrong) = lengths.iter().find(|length| !limits.contains(length)) else {
            return true;
        };
        let help = match wrong {
            ..0.0 => "a length cannot be negative",
            _ if wrong > most.0 => "if it is not in inches, give its unit, as in 180cm or 20mm",
            _ => "make it longer",
        };
        let cause =
            format_args!("{what} must be from {least} to {most}, and not {}", Inches(wrong));
        self.checker.require(false, place, cause, help)
    }

    fn basing(&mut self, basing: &Basing) -> bool {
        let arms = [("foot", basing.foot), ("horse", basing.horse), ("guns", basing.guns)];
        let sound = arms.map(|(arm, size)| {
            self.lengths(
                &[size.width.0, size.depth.0],
                STAND,
                &Place::of("basing").field(arm),
                "a stand's sides",
            )
        });
        sound == [true; 3]
    }

    fn count(
        &mut self,
        count: usize,
        limits: RangeInclusive<usize>,
        place: &Place,
        what: &str,
    ) -> bool {
        let (least, most) = (*limits.start(), *limits.end());
        let cause = format_args!("this needs from {least} to {most} {what}, and has {count}");
        let help = if count < least { "add to them" } else { "use fewer" };
        self.checker.require(limits.contains(&count), place, cause, help)
    }

    fn point(&mut self, Point { x, y }: Point, place: &Place) -> bool {
        let Point { x: width, y: depth } = self.table;
        let on_table = (0.0..=width).contains(&x) && (0.0..=depth).contains(&y);
        let cause = format_args!("({x}, {y}) is off the table, which is {width}\" by {depth}\"");
        self.checker.require(on_table, place, cause, ON_THE_TABLE)
    }

    fn points(&mut self, points: &[Point], least: usize, place: &Place) -> bool {
        self.count(points.len(), least..=MOST_POINTS, place, "points")
            && points
                .iter()
                .enumerate()
                .filter(|&(index, &at)| !self.point(at, &place.item(index)))
                .count()
                == 0
    }

    fn junction(&mut self, JunctionSite { number, at }: JunctionSite, place: &Place) -> bool {
        let is_on = self.point(at, &place.field("at"));
        let cause = format_args!("there are two junctions numbered {number}");
        let is_new = self.checker.require(
            !self.sites.contains_key(&number),
            place,
            cause,
            "give each its own number",
        );
        self.sites.entry(number).or_insert(is_on.then_some(at));
        is_on && is_new
    }

    fn outline(&mut self, outline: &Outline, place: &Place) -> bool {
        if !self.points(&outline.0, 3, place) {
            return false;
        }
        if let Some(Point { x, y }) = outline.knot() {
            let cause = format_args!("this outline crosses itself at ({x:.1}, {y:.1})");
            return self.checker.require(
                false,
                place,
                cause,
                "put its corners in order, as if walking round it",
            );
        }
        self.checker.require(
            outline.area() > 0.1,
            place,
            "this outline has nothing inside it",
            "move its corners apart",
        )
    }

    fn course(&mut self, course: &[Point], place: &Place) -> bool {
        let goes_somewhere = || Path::from(course.to_vec()).length() > Inches(0.1);
        self.points(course, 2, place)
            && self.checker.require(
                goes_somewhere(),
                place,
                "this ends where it starts",
                "move its points apart",
            )
    }

    fn feature(&mut self, feature: &Feature, place: &Place) -> bool {
        let name = feature.name().is_none_or(|name| self.checker.name(name, &place.field("name")));
        let outline = feature.outline().is_none_or(|it| self.outline(it, &place.field("outline")));
        let course = feature.course().is_none_or(|it| self.course(it, &place.field("course")));
        let rest = match feature {
            Feature::River { width, .. } => {
                self.lengths(&[width.0], RIVER, &place.field("width"), "a river's width")
            }
            Feature::Ford { at } | Feature::Landmark { at, .. } => {
                self.point(*at, &place.field("at"))
            }
            Feature::Road { through } => self.road(through, &place.field("through")),
            _ => true,
        };
        name && outline && course && rest
    }

    fn place_of(&self, waypoint: Waypoint) -> Option<Point> {
        match waypoint {
            Waypoint::Via(x, y) => Some(Point::new(x, y)),
            Waypoint::At(junction) => *self.sites.get(&junction)?,
        }
    }

    fn road(&mut self, through: &[Waypoint], place: &Place) -> bool {
        let before = self.checker.count();
        self.count(through.len(), 2..=MOST_POINTS, place, "points");
        for (index, &waypoint) in through.iter().enumerate().take(MOST_POINTS) {
            let (place, here) = (place.item(index), self.place_of(waypoint));
            let repeats = index > 0 && here.is_some() && self.place_of(through[index - 1]) == here;
            self.checker.require(
                !repeats,
                &place,
                "the road is at this point already",
                "take one of the two out",
            );
            match waypoint {
                Waypoint::Via(x, y) => self.point(Point::new(x, y), &place),
                Waypoint::At(junction) => {
                    let cause = format_args!("there is no junction {junction}");
                    self.checker.require(
                        self.sites.contains_key(&junction),
                        &place,
                        cause,
                        "add it to `junctions`, or give a place with Via(east, north)",
                    )
                }
            };
        }
        self.checker.count() == before && through.iter().all(|&it| self.place_of(it).is_some())
    }

    /// Whether there is no more terrain than can be compiled and painted.
    fn extent(&mut self, features: &[Feature]) -> bool {
        // A point costs as much as an inch.
        let length = |points: Vec<Point>| Inches(points.len() as f32) + Path::from(points).length();
        let courses = features.iter().map(|feature| match feature {
            Feature::Road { through } => {
                length(through.iter().filter_map(|&it| self.place_of(it)).collect())
            }
            _ => length(feature.course().unwrap_or_default().to_vec()),
        });
        let outlines = features.iter().filter_map(Feature::outline);
        let boxes = outlines
            .clone()
            .map(|it| it.bounds())
            .map(|[low, high]| (high - low).element_product());
        let totals = [
            (courses.sum::<Inches>().0, LONGEST_COURSES.0, "inches of roads, rivers and walls"),
            (
                outlines.map(|it| length(it.0.clone()).0).sum(),
                LONGEST_OUTLINES.0,
                "inches of outlines",
            ),
            (boxes.sum(), MOST_COVERED, "square inches of woods, hills and the like"),
        ];
        totals.into_iter().all(|(total, most, what)| {
            let cause = format_args!("there are {total:.0} {what}, and the most is {most}");
            self.checker.require(total <= most, &Place::of("terrain"), cause, "take some out")
        })
    }
}

pub(super) const ON_THE_TABLE: &str = "a place is (east, north) from the table's south-west corner";

/// Every junction must be on a road, and roads that cross must have a junction to meet at.
fn check_network(sites: &[JunctionSite], ground: &Ground, muster: Muster, checker: &mut Checker) {
    let roads = ground.roads();
    for (index, site) in sites.iter().enumerate() {
        let is_on = |road: &Path| road.points().contains(&site.at);
        let joined = match muster {
            Muster::ByRoad => !roads.neighbours(site.number).is_empty(),
            Muster::Deployed => roads.courses().iter().any(is_on),
        };
        let cause = format_args!("no road leads from junction {} to another", site.number);
        checker.require(
            joined,
            &Place::of("junctions").item(index),
            cause,
            "run a road through it, or take it out",
        );
    }
    let features = ground.features();
    let is_road = |index: &usize| matches!(features[*index], Feature::Road { .. });
    let unmarked =
        |point: &Point| sites.iter().all(|site| Inches::between(site.at, *point) > AT_A_JUNCTION);
    for (count, index) in (0..features.len()).filter(is_road).enumerate() {
        let (earlier, road) = (&roads.courses()[..count], &roads.courses()[count]);
        let crossings =
            road.segments().flat_map(|piece| earlier.iter().flat_map(move |r| r.crossings(piece)));
        if let Some(Point { x, y }) = crossings.into_iter().find(unmarked) {
            let cause = format_args!(
                "this road meets another at ({x:.1}, {y:.1}), where there is no junction"
            );
            checker.fault(
                Place::of("terrain").item(index),
                cause,
                "put one there, and run both roads through it",
            );
        }
    }
}
