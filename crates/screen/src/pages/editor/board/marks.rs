//! All that the editor draws over the table, and which of it the pointer is on.

use bevy_egui::egui::{Color32, Painter, Pos2, Sense, Stroke, Ui, WidgetType};
use galloper_core::{
    table::{Inches, Outline, Path, Point, RIDER_RADIUS, Ranking, Side, compass},
    umpire::Objective,
};
use galloper_picture::annotate::{self, Labels};
use galloper_scenario::draft::{Draft, Form, Goal, Part, Posting, RADIUS};

use super::grip::{Grip, Hold, course};
use crate::{
    desks::Handle,
    pages::editor::state::EditorState,
    table_view::viewport::Viewport,
    widgets::{
        announce,
        theme::{ALARM, CREAM, GOLD, INK},
    },
};

/// How near, in points, the pointer must come to a line or a piece.
const REACH: f32 = 6.0;

/// Returns the uppermost thing under the pointer.
pub fn show(
    ui: &Ui,
    painter: &Painter,
    state: &EditorState,
    pointer: Option<Pos2>,
) -> Option<Grip> {
    let mut labels = Labels::new(painter, &state.scene);
    for side in Side::BOTH {
        baseline(painter, state, side);
    }
    ghosts_and_pins(&mut labels, state);
    for (part, _) in &state.inspection.report.problems {
        outline(painter, state, part, ALARM);
    }
    if let Some(part) = &state.selected {
        outline(painter, state, part, GOLD);
    }
    let junction = junctions(ui, &mut labels, state, pointer);
    let objective = objectives(ui, &mut labels, state, pointer);
    let named =
        state.postings.iter().filter_map(|it| name(ui, &mut labels, state, it, pointer)).last();
    labels.places(&[]);
    let handle =
        state.selected.as_ref().and_then(|part| handles(ui, &mut labels, state, part, pointer));
    let (viewport, pointer) = (state.scene.viewport, pointer?);
    let (at, reach) = (viewport.to_table(pointer), Inches(REACH / viewport.scale()));
    let labelled = junction.or(objective).or(named).map(Grip::whole);
    handle
        .or(labelled)
        .or_else(|| troops_at(state, at, reach))
        .or_else(|| shape_at(&state.draft, at, reach).map(Grip::whole))
}

pub fn trace(painter: &Painter, viewport: Viewport, points: &[Point], colour: Color32) {
    let line = Vec::from_iter(points.iter().map(|&at| viewport.to_screen(at)));
    for stroke in [Stroke::new(3.6, INK.gamma_multiply(0.7)), Stroke::new(1.8, colour)] {
        // Piece by piece, for the joins of one line would spike at a sharp corner.
        for ends in line.windows(2) {
            painter.line_segment([ends[0], ends[1]], stroke);
        }
    }
}

/// A stripe of a side's colour along the rim of the table.
fn baseline(painter: &Painter, state: &EditorState, side: Side) {
    let (scene, edge) = (&state.scene, state.draft.army(side).baseline);
    let size = scene.ground.size();
    let (middle, along) =
        (edge.middle(size) - edge.inward() * 0.55, edge.inward().perp() * size / 2.0);
    let ends = [middle - along, middle + along].map(|at| scene.viewport.to_screen(at));
    painter.line_segment(ends, Stroke::new(4.0, scene.coats()[side]));
}

/// Troops who come later, and the features that are too slight to see.
fn ghosts_and_pins(labels: &mut Labels, state: &EditorState) {
    let painter = labels.painter;
    for posting in state.postings.iter().filter(|it| !it.is_there_at_first()) {
        let (side, stands) =
            (posting.path.side, posting.bodies.iter().flat_map(|body| body.stands()));
        for stand in stands {
            annotate::ghost(painter, &state.scene, (side, &stand), 1.0);
            labels.keep_off(&stand);
        }
        let at = state.scene.viewport.to_screen(posting.officer.at);
        painter.circle(
            at,
            4.5,
            state.scene.coats()[side].gamma_multiply(0.6),
            Stroke::new(1.0, CREAM),
        );
    }
    let spots = (0..state.draft.terrain.len())
        .map(Part::Feature)
        .filter(|it| state.draft.form_of(it) == Some(Form::Spot));
    for at in spots.flat_map(|part| state.draft.points(&part)) {
        painter.circle(state.scene.viewport.to_screen(at), 3.5, CREAM, Stroke::new(1.2, INK));
    }
}

fn outline(painter: &Painter, state: &EditorState, part: &Part, colour: Color32) {
    let (draft, viewport) = (&state.draft, state.scene.viewport);
    let ring = |at: Point, points: f32| {
        let rim = compass(20).map(|way| at + way * points / viewport.scale());
        trace(painter, viewport, &course(rim.collect(), Form::Area, None), colour);
    };
    match draft.form_of(part) {
        Some(Form::Spot) => {
            for at in draft.points(part) {
                ring(at, 16.0);
            }
        }
        Some(form) => {
            trace(painter, viewport, &course(draft.points(part), form, draft.sort_of(part)), colour)
        }
        None => {}
    }
    for Posting { path, officer, bodies, .. } in &state.postings {
        let taken =
            bodies.iter().enumerate().filter(|&(index, _)| part.takes_along(path, Some(index)));
        for block in taken.flat_map(|(_, body)| body.blocks()) {
            trace(painter, viewport, &course(block.corners().to_vec(), Form::Area, None), colour);
        }
        if part.takes_along(path, None) {
            ring(officer.at, (RIDER_RADIUS.0 * viewport.scale() + 2.0).max(9.0));
        }
    }
}

/// Under rules that give no orders by them, only those of the selected road are shown.
fn junctions(
    ui: &Ui,
    labels: &mut Labels,
    state: &EditorState,
    pointer: Option<Pos2>,
) -> Option<Part> {
    let draft = &state.draft;
    let hovered = draft.junctions.iter().filter(|&&site| {
        let mut goals =
            draft.victory.goals.iter().filter(|Goal::Exit { by, .. }| by.contains(&site.number));
        let leaving = goals.find_map(|Goal::Exit { side, .. }| draft.side_named(side));
        let is_an_entry = draft.sides.iter().any(|army| army.entries.contains(&site.number));
        let is_on_the_selected = |part: &Part| {
            !matches!(part, Part::Objective(_)) && draft.points(part).contains(&site.at)
        };
        let is_shown =
            draft.is_by_road() || state.selected.as_ref().is_some_and(is_on_the_selected);
        is_shown && labels.junction(ui, site, (leaving, is_an_entry), pointer)
    });
    hovered.last().map(|site| Part::Junction(site.number))
}

fn objectives(
    ui: &Ui,
    labels: &mut Labels,
    state: &EditorState,
    pointer: Option<Pos2>,
) -> Option<Part> {
    let hovered = state.draft.victory.objectives.iter().enumerate().filter(|(_, raw)| {
        let objective = Objective {
            name: raw.name.clone(),
            worth: raw.worth(),
            ..Objective::spot(raw.at, raw.radius().min(Inches(*RADIUS.end())).max(Inches::ZERO))
        };
        let holder = raw.held_by.as_ref().and_then(|name| state.draft.side_named(name));
        annotate::ring(labels.painter, &state.scene, &objective, holder);
        annotate::star(ui, labels, &objective, holder)
            .zip(pointer)
            .is_some_and(|(star, pointer)| star.contains(pointer))
    });
    hovered.last().map(|(index, _)| Part::Objective(index))
}

/// Names a command, and returns it if the pointer is on its name.
fn name(
    ui: &Ui,
    labels: &mut Labels,
    state: &EditorState,
    posting: &Posting,
    pointer: Option<Pos2>,
) -> Option<Part> {
    let (viewport, part) = (state.scene.viewport, Part::Command(posting.path.clone()));
    let at = Some(viewport.to_screen(posting.officer.at)).filter(|&at| labels.in_sight(at))?;
    let name = state.draft.name_of(&part)?;
    let text = match posting.arrives {
        1 => name.clone(),
        turn => format!("{name}, {}", state.draft.when(turn)),
    };
    let edge = if state.selected.as_ref() == Some(&part) { GOLD } else { INK };
    let tag = labels.tag(
        at,
        (text, &[]),
        [state.scene.coats()[posting.path.side], edge],
        5.0 + 0.375 * viewport.scale(),
    );
    let widget = ui.interact(tag, ui.id().with(("name", &posting.path)), Sense::hover());
    announce(&widget, WidgetType::Button, &format!("{name} on the table"));
    tag.contains(pointer?).then_some(part)
}

fn handles(
    ui: &Ui,
    labels: &mut Labels,
    state: &EditorState,
    part: &Part,
    pointer: Option<Pos2>,
) -> Option<Grip> {
    let (draft, mut handles) = (&state.draft, Vec::new());
    match draft.form_of(part) {
        Some(form @ (Form::Line | Form::Area)) => {
            let (points, scale) = (draft.points(part), state.scene.viewport.scale());
            let line = Path::from(course(points.clone(), form, draft.sort_of(part)));
            let sides = course(points.clone(), form, None);
            let roomy = (1..)
                .zip(sides.windows(2))
                .filter(|(_, ends)| ends[0].distance(ends[1]) * scale > 30.0);
            let middles = roomy
                .map(|(index, ends)| (index, line.at(line.closest(ends[0].midpoint(ends[1])).0).0));
            handles.extend(middles.map(|(index, at)| (Handle::Spare(at), Hold::Spare(index))));
            handles.extend(
                points
                    .iter()
                    .enumerate()
                    .map(|(index, &at)| (Handle::Waypoint(at), Hold::Point(index))),
            );
        }
        _ => {
            let pose = draft
                .pose_of(part, &state.scene.ground)
                .filter(|_| matches!(part, Part::Command(_) | Part::Unit(..)));
            handles.extend(
                pose.map(|pose| (Handle::Turn { pivot: pose.at, facing: pose.facing }, Hold::Knob)),
            );
        }
    }
    let (handles, holds): (Vec<_>, Vec<_>) = handles.into_iter().unzip();
    Some(Grip { part: part.clone(), by: holds[annotate::handles(ui, labels, &handles, pointer)?] })
}

fn troops_at(state: &EditorState, at: Point, reach: Inches) -> Option<Grip> {
    let pieces = state.postings.iter().flat_map(|Posting { path, officer, bodies, .. }| {
        let units = bodies
            .iter()
            .enumerate()
            .map(move |(index, body)| (body.distance_to(at), path, Some(index)));
        units.chain([(Inches::between(officer.at, at) - RIDER_RADIUS, path, None)])
    });
    let (_, path, unit) = pieces.filter(|it| it.0 <= reach).least_by(|it| it.0)?;
    Some(match unit {
        Some(index) => Grip::whole(Part::Unit(path.clone(), index)),
        None => Grip { part: Part::Command(path.clone()), by: Hold::Rider },
    })
}

/// A spot or a line that is near, or else the smallest area that the point is in. A zone is picked
/// by its edge.
fn shape_at(draft: &Draft, at: Point, reach: Inches) -> Option<Part> {
    let parts = (0..draft.terrain.len()).map(Part::Feature).chain(Side::BOTH.map(Part::Zone));
    let ranked = parts.filter_map(|part| {
        let (form, points) = (draft.form_of(&part)?, draft.points(&part));
        let off = Path::from(course(points.clone(), form, draft.sort_of(&part))).closest(at).1;
        let outline = Outline(points);
        let rank = match (form, &part) {
            (Form::Spot, _) => (off <= reach * 1.5).then_some((0, off.0)),
            (Form::Line, _) | (_, Part::Zone(_)) => {
                (off <= reach.max(Inches(0.6))).then_some((1, off.0))
            }
            (Form::Area, _) => (off <= reach || outline.contains(at)).then(|| (2, outline.area())),
        };
        Some((rank?, part))
    });
    ranked.least_by(|(rank, _)| *rank).map(|(_, part)| part)
}
