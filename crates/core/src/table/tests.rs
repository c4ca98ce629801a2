//! Sight, arcs and plotted moves, on a table 60" square.

use bevy_math::Vec2;

use super::*;
use crate::chance::{Dice, Seed, Stream};

const SIX: Pace = Pace { country: Inches(6.0), road: Inches(6.0) };
const COLUMN: Pace = Pace { country: Inches(9.0), road: Inches(12.0) };

fn ground(features: &str) -> Ground {
    Ground::new(Vec2::splat(60.0), &[], ron::from_str(&format!("[{features}]")).unwrap())
}

/// A band of terrain right across the table, from one northing to another.
fn band(kind: &str, south: f32, north: f32) -> String {
    let corners = [
        (0.0, south),
        (10.0, south),
        (50.0, south),
        (60.0, south),
        (60.0, north),
        (50.0, north),
        (10.0, north),
        (0.0, north),
    ];
    format!("{kind}(outline: {corners:?}),")
}

/// Four stands of foot at (30, 10), facing north.
fn body(shape: Shape) -> Body {
    Body::formed(
        shape,
        Pose { at: Point::new(30.0, 10.0), facing: Vec2::Y },
        Basing::default().foot,
        4,
    )
}

fn end(ground: &Ground, shape: Shape, plot: &Plot) -> (f64, f64, f64) {
    let moved =
        Manoeuvre::new(ground, &body(shape), plot, if shape == Shape::File { COLUMN } else { SIX });
    let at = moved.end().pose().at;
    (Inches(at.x).on_tape(), Inches(at.y).on_tape(), moved.spent().on_tape())
}

fn to(x: f32, y: f32) -> Plot {
    Plot::to(Point::new(x, y), Some(Vec2::Y))
}

fn sees(ground: &Ground, from: f32, to: f32) -> bool {
    ground.is_clear([Point::new(30.0, from), Point::new(30.0, to)])
}

#[test]
fn one_sees_two_inches_into_or_out_of_woods_and_never_through() {
    let wood = ground(&band("Woods", 20.0, 30.0));
    assert_eq!([sees(&wood, 10.0, 22.0), sees(&wood, 10.0, 22.5)], [true, false]);
    assert_eq!([sees(&wood, 24.0, 26.0), sees(&wood, 24.0, 26.5)], [true, false]);
    assert!(!sees(&ground(&band("Camp", 20.0, 21.0)), 10.0, 30.0));
}

#[test]
fn a_hill_blocks_sight_unless_one_end_is_on_it() {
    let hill = ground(&band("Hill", 20.0, 30.0));
    assert_eq!(
        [sees(&hill, 10.0, 29.0), sees(&hill, 21.0, 50.0), sees(&hill, 10.0, 31.0)],
        [true, true, false]
    );
}

#[test]
fn sight_is_the_same_both_ways() {
    let ground = ground(
        "Woods(outline: [(10, 10), (25, 12), (22, 30)]), Hill(outline: [(30, 20), (50, 25), (40, \
            45)])",
    );
    let mut dice = Dice::new(Seed(1), Stream::Rules);
    // Half-inch points make many lines graze the edges of the ground's squares.
    let mut point = || Point::new(dice.below(120) as f32, dice.below(120) as f32) / 2.0;
    for _ in 0..5000 {
        let [one, other] = [point(), point()];
        assert_eq!(
            ground.is_clear([one, other]),
            ground.is_clear([other, one]),
            "{one} and {other}"
        );
    }
}

#[test]
fn sight_is_the_same_both_ways_at_corners_and_along_edges() {
    let ground = ground(
        "Woods(outline: [(10, 10), (25, 12), (22, 30)]), Hill(outline: [(30, 20), (50, 25), (40, 45)])",
    );
    let (mut clear, mut blocked) = (0, 0);
    for outline in ground.features().iter().filter_map(Feature::area) {
        for edge in outline.0.windows(2) {
            let along = (edge[1] - edge[0]).normalize();
            for (aside, way) in
                [-0.01, 0.0, 0.01].into_iter().flat_map(|it| [(it, along), (it, along.perp())])
            {
                let [one, other] = [-9.0, 9.0].map(|out| edge[0] + way.perp() * aside + way * out);
                let is_clear = ground.is_clear([one, other]);
                assert_eq!(is_clear, ground.is_clear([other, one]), "{one} and {other}");
                *if is_clear { &mut clear } else { &mut blocked } += 1;
            }
        }
    }
    assert!(clear > 0 && blocked > 0);
}

#[test]
fn the_arc_is_forty_five_degrees_outside_each_end_of_the_front() {
    let (line, corner) = (body(Shape::Row), Point::new(32.0, 10.375));
    assert!(
        line.has_in_arc(corner + Vec2::new(5.0, 5.0))
            && !line.has_in_arc(corner + Vec2::new(5.05, 5.0))
    );
    assert!(!line.has_in_arc(Point::new(30.0, 5.0)));
}

#[test]
fn the_drawn_arc_agrees_with_the_ruling_at_its_range_and_at_a_wood() {
    let (ground, line) =
        (ground("Woods(outline: [(31, 13), (45, 13), (45, 25), (31, 25)])"), body(Shape::Row));
    let outline = line.arc(&ground, Inches(8.0), |sight| ground.is_clear(sight));
    let speck = Footprint { width: Inches(0.001), depth: Inches(0.001) };
    for (x, y, is_hit) in [
        (29.0, 18.365, true),
        (29.0, 18.385, false),
        (34.0, 14.5, true),
        (36.0, 16.8, false),
        (22.0, 12.0, false),
    ] {
        let target =
            Body::formed(Shape::Row, Pose { at: Point::new(x, y), facing: Vec2::Y }, speck, 1);
        let ruling = line.line_to(&target, Inches(8.0), |sight| ground.is_clear(sight)).is_some();
        assert_eq!([ruling, outline.contains(target.centre())], [is_hit; 2], "at ({x}, {y})");
    }
}

#[test]
fn a_line_pays_double_to_step_back_or_sideways_but_not_for_an_oblique() {
    let open = ground("");
    assert_eq!(end(&open, Shape::Row, &to(33.0, 14.0)), (33.0, 14.0, 5.0));
    assert_eq!(end(&open, Shape::Row, &to(32.0, 10.0)), (32.0, 10.0, 4.0));
    assert_eq!(end(&open, Shape::Row, &to(30.0, 6.5)), (30.0, 7.0, 6.0));
}

#[test]
fn a_wheel_costs_what_the_outer_corner_travels_and_facing_about_two_inches() {
    let facing = |way| Plot::to(Point::new(30.0, 10.0), Some(way));
    let quarter_turn =
        Inches(Vec2::new(2.0, 0.375).length() * std::f32::consts::FRAC_PI_2).on_tape();
    assert_eq!(end(&ground(""), Shape::Row, &facing(Vec2::X)).2, quarter_turn);
    assert_eq!(end(&ground(""), Shape::Row, &facing(-Vec2::Y)).2, 2.0);
}

#[test]
fn terrain_shortens_a_move_and_a_road_cancels_it_for_a_column() {
    let north = to(30.0, 50.0);
    let reached = |features: &str, shape| end(&ground(features), shape, &north).1 - 10.0;
    assert_eq!(reached(&band("Woods", 0.0, 40.0), Shape::Row), 3.0);
    assert_eq!(reached(&band("Hill", 0.0, 60.0), Shape::Row), 4.5);
    assert_eq!(reached("Earthwork(course: [(0, 12), (60, 12)])", Shape::Row), 4.0);
    let lane = band("Woods", 0.0, 40.0) + "Road(through: [Via(30, 0), Via(30, 60)])";
    assert_eq!([reached(&lane, Shape::Row), reached(&lane, Shape::File)], [3.0, 12.0]);
}

#[test]
fn only_a_column_can_use_a_ford() {
    let river = "River(width: 2, course: [(0, 13), (60, 13)]),";
    let (dry, forded) = (ground(river), ground(&format!("{river} Ford(at: (30, 13))")));
    let crosses = |ground, shape| end(ground, shape, &to(30.0, 50.0)).1 > 14.0;
    assert_eq!(
        [crosses(&dry, Shape::File), crosses(&forded, Shape::Row), crosses(&forded, Shape::File)],
        [false, false, true]
    );
}

#[test]
fn a_column_follows_the_bends_of_its_path_with_no_stand_on_another() {
    let plot =
        Plot { way: vec![Point::new(30.0, 13.0), Point::new(31.5, 13.0)], ..Plot::default() };
    let moved = Manoeuvre::new(&ground(""), &body(Shape::File), &plot, COLUMN);
    let stands: Vec<_> = moved.end().stands().collect();
    assert!(
        stands[0].facing.abs_diff_eq(Vec2::X, 1e-3) && stands[3].facing.abs_diff_eq(Vec2::Y, 1e-3)
    );
    assert!(
        stands
            .iter()
            .enumerate()
            .all(|(index, stand)| !stands[..index].iter().any(|other| other.overlaps(stand)))
    );
}

#[test]
fn a_unit_that_falls_back_goes_on_past_friends_and_is_trapped_by_enemies() {
    let (ground, line) = (ground(""), body(Shape::Row).shifted(Vec2::Y * 20.0));
    let (back, behind) = ((-Vec2::Y, Inches(4.0)), line.shifted(Vec2::Y * -4.0));
    assert_eq!(
        line.fall_back(&ground, back, &[&behind], &[]),
        Recoil::To(line.shifted(Vec2::Y * -5.0))
    );
    let crowd =
        [-8.0, -4.0, 0.0, 4.0, 8.0].map(|x| [4.0, 5.0, 6.0, 7.0, 8.0].map(|y| Vec2::new(x, -y)));
    let crowd = Vec::from_iter(crowd.as_flattened().iter().map(|&by| line.shifted(by)));
    let Recoil::To(short) = line.fall_back(&ground, back, &Vec::from_iter(&crowd), &[]) else {
        panic!("there is room in front of them")
    };
    let gone_back = line.centre().y - short.centre().y;
    assert!((2.0..=3.25).contains(&gone_back), "it stops short of friends too deep to pass");
    let cordon = [-4.0, 0.0, 4.0].map(|aside| line.shifted(Vec2::new(aside, -2.0)));
    assert_eq!(line.fall_back(&ground, back, &[], &cordon.each_ref()), Recoil::Trapped);
}

#[test]
fn however_a_crowd_moves_nobody_ends_on_another_or_spends_more_than_his_move() {
    let (ground, mut dice) = (
        ground("River(width: 2, course: [(0, 33), (60, 30)]), Ford(at: (30, 31.5))"),
        Dice::new(Seed(2), Stream::Rules),
    );
    for _ in 0..60 {
        let mover = |index: usize| {
            let shape = if index.is_multiple_of(3) { Shape::File } else { Shape::Row };
            let body = body(shape)
                .shifted(Vec2::new((index % 4) as f32 * 5.0 - 8.0, (index / 4) as f32 * 4.0 + 8.0));
            let goal = Point::new(dice.between(24.0, 36.0), dice.between(18.0, 40.0));
            let urge = match dice.below(4) {
                0 => Urge::Charge((index + 1) % 12),
                _ => Urge::Follow(Manoeuvre::new(&ground, &body, &Plot::to(goal, None), COLUMN)),
            };
            Mover { side: Side::BOTH[index % 2], body, urge, allowance: COLUMN.country }
        };
        let moved = move_together(&ground, (0..12).map(mover).collect(), Inches(1.0));
        for (index, unit) in moved.iter().enumerate() {
            assert!(unit.body.has_footing(&ground) && unit.spent <= Inches(9.02));
            assert!(!moved[..index].iter().any(|other| other.body.overlaps(&unit.body)));
        }
    }
}

#[test]
fn the_stands_of_units_that_just_clear_each_other_are_never_on_top_of_one_another() {
    let line = body(Shape::Row);
    for bearing in 0..200u8 {
        let facing = Vec2::from_angle(f32::from(bearing) * 0.031);
        let other = |ahead: f32| {
            line.reformed(Shape::Row, Pose { at: line.pose().at + Vec2::new(0.3, ahead), facing })
        };
        let halve = |[near, far]: [f32; 2], _| match near.midpoint(far) {
            middle if other(middle).overlaps(&line) => [middle, far],
            middle => [near, middle],
        };
        let clear = other((0..24).fold([0.0, 6.0], halve)[1]);
        assert!(clear.stands().all(|ours| line.stands().all(|it| !it.is_on_top_of(&ours))));
        assert!(other(0.2).stands().any(|ours| line.stands().any(|it| it.is_on_top_of(&ours))));
    }
}

#[test]
fn a_rider_stays_on_the_table_along_its_edge_and_on_the_way_to_a_place_beyond_it() {
    let ground = ground("");
    let map = RidingMap::new(&ground, COLUMN);
    for (step, beyond) in (1..200u8).zip([0.0, 0.01].into_iter().cycle()) {
        let ends = [Point::new(60.0, 1.0), Point::new(60.0 + beyond, 1.0 + f32::from(step) * 0.29)];
        let ride = map.quickest(&ground, ends, &Crowd::default(), Inches::ZERO).unwrap();
        assert!(ground.contains(ride.one_move().end()), "{ends:?}");
    }
}
