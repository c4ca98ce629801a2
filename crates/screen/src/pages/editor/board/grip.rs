//! What the pointer can take hold of, and what dragging it does.

use bevy_math::Vec2;
use galloper_core::table::{Bearing, Measure, Path, Point, Ranking, Side};
use galloper_scenario::draft::{Draft, Form, Part, Sort};

use crate::{pages::editor::state::EditorState, table_view::scene::TableScene};

/// A point that is let go within so many points on the screen of an edge, or of a road that it
/// could join, goes to it.
const PULL: f32 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    pub part: Part,
    pub by: Hold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Whole,
    Point(usize),
    /// A new point, which will have this place among the others.
    Spare(usize),
    Knob,
    /// A command's officer, without his troops.
    Rider,
}

pub struct Grab {
    pub grip: Grip,
    pub from: Point,
    pub before: Draft,
}

impl Grip {
    pub fn whole(part: Part) -> Self {
        Self { part, by: Hold::Whole }
    }

    /// Terrain must be selected first, or there would be little cloth left to pan by.
    pub fn can_be_dragged(&self, state: &EditorState) -> bool {
        let is_large = matches!(state.draft.form_of(&self.part), Some(Form::Line | Form::Area));
        !is_large || state.selected.as_ref() == Some(&self.part)
    }

    pub fn is_deployed_by(&self, side: Side, state: &EditorState) -> bool {
        let (Part::Command(path) | Part::Unit(path, _)) = &self.part else { return false };
        let mut moved = state.postings.iter().filter(|it| {
            it.path == *path || self.by != Hold::Rider && self.part.takes_along(&it.path, None)
        });
        path.side == side && moved.all(|it| it.is_there_at_first())
    }

    pub fn take_out(&self, draft: &mut Draft) {
        if let Hold::Point(point) = self.by {
            draft.remove_point(&self.part, point);
        }
    }
}

impl Grab {
    /// The draft with the drag taken as far as `to`.
    pub fn dragged(&self, to: Point, is_fine: bool, scene: &TableScene) -> Draft {
        let (mut draft, ground, Grip { part, by: hold }) =
            (self.before.clone(), &*scene.ground, &self.grip);
        let by = ground.nearest_inside(to) - self.from;
        let by = if is_fine { by } else { on_the_grid(by, draft.lengths) };
        let point = if is_fine { to } else { snapped(to, &draft, scene, false) };
        match (*hold, part) {
            (Hold::Point(index), _) => _ = draft.move_point(part, index, point),
            (Hold::Whole, Part::Junction(_)) => _ = draft.move_point(part, 0, point),
            (Hold::Spare(index), _) => _ = draft.insert_point(part, index, point),
            (Hold::Rider, Part::Command(path)) => draft.ride(path, by, ground),
            (Hold::Knob, _) => {
                let way =
                    draft.pose_of(part, ground).and_then(|pose| (to - pose.at).try_normalize());
                let step = if is_fine { 1.0 } else { 5.0 };
                let bearing =
                    way.map(|way| Bearing((Bearing::of(way).0 / step).round() * step % 360.0));
                bearing.and_then(|bearing| draft.face(part, bearing, ground));
            }
            (Hold::Whole | Hold::Rider, _) => draft.shift(part, by, ground),
        }
        draft
    }
}

/// To a quarter of an inch, or to half a centimetre.
fn on_the_grid(at: Vec2, measure: Measure) -> Vec2 {
    let step = measure.unit().0 / if measure == Measure::Inches { 4.0 } else { 2.0 };
    (at / step).round() * step
}

/// Where a point is put that is let go at `at`.
pub fn snapped(at: Point, draft: &Draft, scene: &TableScene, joins_roads: bool) -> Point {
    let (ground, pull) = (&scene.ground, PULL / scene.viewport.scale());
    let (roads, is_near) =
        (ground.roads(), |other: &Point| joins_roads && other.distance(at) <= pull);
    let junction =
        roads.junctions().iter().map(|site| site.at).filter(is_near).least_by(|it| it.distance(at));
    let on_a_road =
        || roads.courses().iter().map(|road| road.at(road.closest(at).0).0).find(is_near);
    junction.or_else(on_a_road).unwrap_or_else(|| {
        let at = on_the_grid(at, draft.lengths);
        let at = Vec2::select(at.cmple(Vec2::splat(pull)), Vec2::ZERO, at);
        Vec2::select(at.cmpge(ground.size() - pull), ground.size(), at)
    })
}

/// The line that some points make, as a sort of terrain would have it.
pub fn course(points: Vec<Point>, form: Form, sort: Option<Sort>) -> Vec<Point> {
    // A curve is worked out inch by inch, and a point from a file may be miles off.
    let is_near = points.iter().all(|at| at.abs().max_element() < 1000.0);
    match form {
        Form::Area => points.iter().chain(points.first()).copied().collect(),
        _ if is_near && points.len() > 1 && sort.is_some_and(Sort::winds) => {
            Path::curve(&points).into()
        }
        _ => points,
    }
}
