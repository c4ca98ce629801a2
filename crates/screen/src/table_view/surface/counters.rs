//! Counters beside the units, objectives, and the handles that a player can drag.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetType, vec2,
};
use galloper_core::{
    table::{Base, Inches, Piece, Point, Side},
    umpire::Objective,
};

use super::{Labels, Over};
use crate::{
    desks::Handle,
    table_view::{chits, paint::lit, scene::TableScene, viewport::Viewport},
    widgets::{
        announce,
        theme::{self, CREAM, GOLD, INK},
    },
};

const KNOB: f32 = 6.5;

/// The places beside a unit at which something of this size could lie, the best first.
fn places_beside(over: &Over, stands: &[Base], size: Vec2) -> Vec<Rect> {
    let viewport = over.scene.viewport;
    let (first, last) = (stands[0], stands[stands.len() - 1]);
    let is_file = (last.centre - first.centre).dot(first.facing).abs() > 0.2;
    let [ahead, right] = [(first.facing, first.size.depth), (first.right(), first.size.width)];
    let [behind, left] = [(-last.facing, last.size.depth), (-first.right(), first.size.width)];
    let middle = stands[stands.len() / 2];
    let places = if is_file {
        [
            (middle, left),
            (last, behind),
            (last, left),
            (middle, right),
            (first, left),
            (first, ahead),
        ]
    } else {
        [
            (first, behind),
            (last, behind),
            (middle, behind),
            (first, left),
            (last, right),
            (first, ahead),
        ]
    };
    let place = |(stand, (way, across)): (Base, (Point, Inches))| {
        let (edge, out) =
            (viewport.to_screen(stand.centre + way * across.0 / 2.0), vec2(way.x, -way.y));
        Rect::from_center_size(edge + out * (out.abs().dot(size / 2.0) + 2.0), size)
    };
    places.map(place).to_vec()
}

/// Lays each unit's counters beside it, and returns the unit whose counters the pointer is on.
pub fn beside_units(
    ui: &Ui,
    labels: &mut Labels,
    over: &Over,
    pointer: Option<Pos2>,
) -> Option<Piece> {
    let mut hovered = None;
    for counters in over.counters.chunk_by(|a, b| a.beside == b.beside) {
        let piece = counters[0].beside;
        let figures = over.scene.figures.iter().filter(|figure| figure.piece == piece);
        let stands: Vec<Base> = figures.clone().filter_map(|figure| figure.base()).collect();
        let Some(figure) = figures.into_iter().next().filter(|_| !stands.is_empty()) else {
            continue;
        };
        if !labels.in_sight(over.scene.viewport.to_screen(figure.at)) {
            continue;
        }
        let height = (over.scene.viewport.scale() * 0.9).clamp(14.0, 19.0);
        let size = chits::row_size(labels.painter, counters, height);
        let rect = labels
            .choose(places_beside(over, &stands, size).into_iter().zip((0u8..).map(f32::from)));
        chits::paint_row(labels.painter, rect, counters, over.scene.coats()[figure.side]);
        let widget = ui.interact(rect, ui.id().with(("counter", piece)), Sense::hover());
        announce(&widget, WidgetType::Button, &over.view.setup.name(piece));
        hovered = hovered.or(pointer.filter(|&pointer| rect.contains(pointer)).map(|_| piece));
    }
    hovered
}

pub fn ring_objectives(labels: &Labels, over: &Over) {
    for (objective, holder) in over.view.holders.of(&over.view.setup.victory.objectives) {
        ring(labels.painter, over.scene, objective, holder);
    }
}

/// Rings an objective in the colour of the side that holds it. A ring that nobody holds is dashed.
pub fn ring(painter: &Painter, scene: &TableScene, objective: &Objective, holder: Option<Side>) {
    let (centre, radius) =
        (scene.viewport.to_screen(objective.at), objective.radius.0 * scene.viewport.scale());
    let ring: Vec<Pos2> = (0..=72u8)
        .map(|step| centre + Vec2::angled((f32::from(step) * 5.0).to_radians()) * radius)
        .collect();
    match holder {
        Some(side) => {
            painter.line(ring.clone(), Stroke::new(3.6, GOLD.gamma_multiply(0.8)));
            painter.line(ring, Stroke::new(1.8, lit(scene.coats()[side], 0.9)));
        }
        None => painter.extend(Shape::dashed_line(&ring, Stroke::new(2.0, GOLD), 7.0, 5.0)),
    }
}

pub fn star_objectives(ui: &Ui, labels: &mut Labels, over: &Over) {
    for (objective, holder) in over.view.holders.of(&over.view.setup.victory.objectives) {
        star(ui, labels, objective, holder);
    }
}

/// An objective's star, with what it is worth. Returns where it is, if that is in sight.
pub fn star(
    ui: &Ui,
    labels: &mut Labels,
    objective: &Objective,
    holder: Option<Side>,
) -> Option<Rect> {
    let site = Some(labels.scene.viewport.to_screen(objective.at))
        .filter(|&site| labels.in_sight(site))?;
    let rect = labels.place(site, Vec2::splat(22.0), &[-1.0, 8.0, 18.0]);
    let (centre, fill) = (rect.center(), holder.map_or(CREAM, |side| labels.scene.coats()[side]));
    for (radius, colour) in [(14.0, INK), (12.0, GOLD)] {
        for turn in [0.0, 45.0] {
            let corners = [0.0f32, 90.0, 180.0, 270.0]
                .map(|corner| centre + Vec2::angled((corner + turn).to_radians()) * radius);
            labels.painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
        }
    }
    labels.painter.circle_filled(centre, 7.5, fill);
    if objective.worth > 0 {
        labels.painter.text(
            centre,
            Align2::CENTER_CENTER,
            objective.worth,
            theme::bold(10.5),
            theme::legible_on(fill),
        );
    }
    let widget = ui.interact(rect, ui.id().with(("objective", &objective.name)), Sense::hover());
    announce(&widget, WidgetType::Button, &format!("Objective: {}", objective.name));
    Some(rect)
}

/// The labelled markers that the umpire's hand has dropped.
pub fn markers(ui: &Ui, labels: &mut Labels, over: &Over) {
    for (index, marker) in over.view.markers.iter().enumerate() {
        let at = over.scene.viewport.to_screen(marker.at);
        if labels.in_sight(at) {
            let pin = labels.place(at, Vec2::splat(2.0 * KNOB), &[-1.0]);
            labels.pill(at, marker.label.clone(), CREAM, theme::CLARET, KNOB + 4.0);
            labels.painter.circle(at, KNOB - 1.0, theme::CLARET, Stroke::new(1.8, CREAM));
            let widget = ui.interact(pin, ui.id().with(("marker", index)), Sense::hover());
            announce(&widget, WidgetType::Label, &format!("Marker: {}", marker.label));
        }
    }
}

/// Draws the handles, and returns the index of the one under the pointer.
pub fn handles(
    ui: &Ui,
    labels: &mut Labels,
    handles: &[Handle],
    pointer: Option<Pos2>,
) -> Option<usize> {
    let (viewport, painter, mut hovered) = (labels.scene.viewport, labels.painter, None);
    for (index, handle) in handles.iter().enumerate() {
        let at = knob(*handle, viewport);
        let (name, radius, fill) = match *handle {
            Handle::Turn { pivot, facing } => {
                let (pivot, way) = (viewport.to_screen(pivot), vec2(facing.x, -facing.y));
                painter.line_segment([pivot, at], Stroke::new(3.0, INK));
                painter.line_segment([pivot, at], Stroke::new(1.4, GOLD));
                let barbs =
                    [way * 14.0, way * 5.0 + way.rot90() * 5.0, way * 5.0 - way.rot90() * 5.0];
                painter.add(Shape::convex_polygon(
                    barbs.map(|to| at + to).to_vec(),
                    GOLD,
                    Stroke::new(1.0, INK),
                ));
                ("Facing handle", KNOB, GOLD)
            }
            Handle::Waypoint(_) => ("Waypoint", KNOB, GOLD),
            Handle::Marker(_) => ("Marker pin", KNOB, GOLD),
            Handle::Spare(_) => ("New waypoint", KNOB - 1.5, Color32::WHITE),
        };
        let is_hovered = pointer.is_some_and(|pointer| pointer.distance(at) <= KNOB + 4.0);
        painter.circle(
            at,
            radius + if is_hovered { 1.5 } else { 0.0 },
            fill,
            Stroke::new(1.5, INK),
        );
        let rect = labels.place(at, Vec2::splat(2.0 * KNOB), &[-1.0]);
        let widget = ui.interact(rect, ui.id().with(("handle", index)), Sense::hover());
        announce(&widget, WidgetType::Button, name);
        hovered = hovered.or(is_hovered.then_some(index));
    }
    hovered
}

/// Keeps names from under the handles, which are drawn over them.
pub fn make_room_for(labels: &mut Labels, handles: &[Handle]) {
    for &handle in handles {
        labels.place(knob(handle, labels.scene.viewport), Vec2::splat(4.0 * KNOB), &[-1.0]);
    }
}

/// Where a handle is taken hold of.
fn knob(handle: Handle, viewport: Viewport) -> Pos2 {
    match handle {
        Handle::Turn { pivot, facing } => {
            viewport.to_screen(pivot)
                + vec2(facing.x, -facing.y) * (2.0 * viewport.scale() + 24.0).min(70.0)
        }
        Handle::Waypoint(at) | Handle::Marker(at) | Handle::Spare(at) => viewport.to_screen(at),
    }
}
