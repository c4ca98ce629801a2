//! The places on the table: junctions, objectives, markers, and the names of towns and hills.

use std::f32::consts::TAU;

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetType,
    vec2,
};
use galloper_core::{
    table::{Junction, JunctionSite, Point, Ranking, Side},
    umpire::{Goal, Objective},
};

use super::{
    Labels, Over,
    labels::{around, haloed},
};
use crate::{
    paint::lit,
    scene::TableScene,
    showing::announce,
    theme::{self, CREAM, GOLD, INK},
    viewport::Detail,
};

const JUNCTION: f32 = 9.0;
const PIN: f32 = 5.5;
const BANNER: Vec2 = vec2(22.0, 26.0);

impl Labels<'_> {
    /// Draws the junction numbers, and returns the one under the pointer.
    pub fn junctions(&mut self, ui: &Ui, over: &Over, pointer: Option<Pos2>) -> Option<Junction> {
        let mut hovered = None;
        for &site in over.scene.ground.roads().junctions() {
            let mut goals = over.view.setup.victory.goals.iter();
            let leaving =
                goals.find(|Goal::Exit { by, .. }| by.contains(&site.number)).map(Goal::side);
            let is_lit = over.lit_junctions.contains(&site.number);
            let is_hovered = self.junction(ui, site, (leaving, is_lit), pointer);
            hovered = hovered.or(is_hovered.then_some(site.number));
        }
        hovered
    }

    /// Draws a junction's number, with an arrow if a side is `leaving` by it, and says whether the
    /// pointer is on it. A number steps aside for troops who are standing on it.
    pub fn junction(
        &mut self,
        ui: &Ui,
        JunctionSite { number, at }: JunctionSite,
        (leaving, is_lit): (Option<Side>, bool),
        pointer: Option<Pos2>,
    ) -> bool {
        let site = self.scene.viewport.to_screen(at);
        if !self.in_sight(site) {
            return false;
        }
        let rect = self.place(site, Vec2::splat(2.0 * JUNCTION), &[-1.0, 7.0, 13.0, 22.0]);
        let centre = rect.center();
        let is_hovered = pointer.is_some_and(|pointer| pointer.distance(centre) <= JUNCTION + 3.0);
        if let Some(side) = leaving {
            self.exit_arrow(centre, at, self.scene.coats()[side]);
        }
        let (fill, radius) =
            (if is_lit { GOLD } else { CREAM }, JUNCTION + if is_hovered { 2.0 } else { 0.0 });
        self.painter.circle_filled(centre + vec2(1.0, 1.5), radius, Color32::from_black_alpha(80));
        self.painter.circle(centre, radius - 0.5, fill, Stroke::new(1.0, INK));
        self.painter.text(centre, Align2::CENTER_CENTER, number, theme::bold(10.5), INK);
        let widget = ui.interact(rect, ui.id().with(("junction", number)), Sense::hover());
        announce(&widget, WidgetType::Button, &format!("Junction {number}"));
        is_hovered
    }

    /// An arrowhead off the table, in the colour of the side that must leave that way.
    fn exit_arrow(&self, centre: Pos2, at: Point, coat: Color32) {
        let size = self.scene.ground.size();
        let edges = [
            (at.x, Vec2::LEFT),
            (size.x - at.x, Vec2::RIGHT),
            (at.y, Vec2::DOWN),
            (size.y - at.y, Vec2::UP),
        ];
        let out = edges.into_iter().least_by(|edge| edge.0).map_or(Vec2::UP, |edge| edge.1);
        let corners = [out * 25.0, out * 12.0 + out.rot90() * 9.0, out * 12.0 - out.rot90() * 9.0];
        // If there is no room beyond the number, it goes beside it.
        let has_room = self.scene.viewport.frame().contains(centre + corners[0]);
        let centre = if has_room { centre } else { centre + out.rot90() * 21.0 - out * 18.0 };
        self.painter.add(Shape::convex_polygon(
            corners.map(|to| centre + to).to_vec(),
            coat,
            Stroke::new(1.2, CREAM),
        ));
    }

    /// The names of towns and hills, and of objectives that are neither, where there is room.
    pub fn places(&mut self, objectives: &[Objective]) {
        let viewport = self.scene.viewport;
        let size = match viewport.detail() {
            Detail::Far if self.scene.shading.is_some() => 13.5,
            Detail::Far => 16.0,
            Detail::Near | Detail::Figures => 22.0,
        };
        let features = self.scene.ground.features().iter();
        let features = features.filter_map(|feature| feature.name().zip(feature.middle()));
        let is_named_already = |objective: &Objective| {
            let mut named = features.clone();
            named.any(|(name, _)| objective.name.to_lowercase().contains(&name.to_lowercase()))
        };
        let objectives = objectives.iter().filter(|objective| !is_named_already(objective));
        for (name, middle) in objectives.map(|it| (&*it.name, it.at)).chain(features.clone()) {
            let centre = viewport.to_screen(middle);
            if !self.in_sight(centre) {
                continue;
            }
            let text = self.painter.layout_no_wrap(
                name.to_owned(),
                theme::serif(size),
                Color32::PLACEHOLDER,
            );
            let gaps = [-1.0, 1.0, 2.2, 3.5, 5.0].map(|inches| inches * viewport.scale());
            let places = around(centre, text.mesh_bounds.size(), &gaps);
            let Some(rect) = self.choose_if_clear(places) else { continue };
            let corner = rect.min - text.mesh_bounds.min.to_vec2();
            let colours = [Color32::from_rgb(44, 46, 30), Color32::from_rgb(255, 248, 226)];
            haloed(self.painter, corner, text, colours);
        }
    }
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
            painter.line(ring.clone(), Stroke::new(2.6, GOLD.gamma_multiply(0.7)));
            painter.line(ring, Stroke::new(1.0, lit(scene.coats()[side], 0.9)));
        }
        None => painter.extend(Shape::dashed_line(&ring, Stroke::new(1.6, GOLD), 7.0, 5.0)),
    }
}

/// Returns what there is to say of the one under the pointer.
pub fn flag_objectives(
    ui: &Ui,
    labels: &mut Labels,
    over: &Over,
    pointer: Option<Pos2>,
) -> Option<String> {
    let objectives = over.view.holders.of(&over.view.setup.victory.objectives);
    let pointed = objectives.filter(|&(objective, holder)| {
        star(ui, labels, objective, holder).zip(pointer).is_some_and(|(it, at)| it.contains(at))
    });
    let (Objective { name, worth, .. }, holder) = pointed.last()?;
    let holder = holder.map_or("nobody", |side| &over.view.setup.armies[side].name);
    Some(format!("Objective: {name}, worth {worth}. Held by: {holder}"))
}

/// An objective's star, on a banner of its holder's colour that says what it is worth. Returns where
/// it is, if that is in sight.
pub fn star(
    ui: &Ui,
    labels: &mut Labels,
    objective: &Objective,
    holder: Option<Side>,
) -> Option<Rect> {
    let site =
        Some(labels.scene.viewport.to_screen(objective.at)).filter(|&it| labels.in_sight(it))?;
    let (rect, painter) = (labels.place(site, BANNER, &[-1.0, 6.0, 14.0, 26.0]), labels.painter);
    let fill = holder.map_or(theme::PANEL, |side| labels.scene.coats()[side]);
    painter.rect_filled(rect.translate(vec2(1.0, 1.5)), 2, Color32::from_black_alpha(90));
    painter.rect(rect, 2, fill, Stroke::new(1.6, GOLD), StrokeKind::Inside);
    let (has_worth, ink) = (objective.worth > 0, theme::legible_on(fill));
    let centre = if has_worth { rect.center_top() + vec2(0.0, 8.5) } else { rect.center() };
    paint_star(painter, centre, ink);
    if has_worth {
        let foot = rect.center_bottom() - vec2(0.0, 6.5);
        painter.text(foot, Align2::CENTER_CENTER, objective.worth, theme::bold(10.0), ink);
    }
    let widget = ui.interact(rect, ui.id().with(("objective", &objective.name)), Sense::hover());
    announce(&widget, WidgetType::Button, &format!("Objective: {}", objective.name));
    Some(rect)
}

pub fn paint_star(painter: &Painter, centre: Pos2, ink: Color32) {
    let point =
        |step: u8, reach: f32| centre + Vec2::angled(TAU * (f32::from(step) / 10.0 - 0.25)) * reach;
    for ray in [0, 2, 4, 6, 8] {
        let corners = vec![point(ray, 6.5), point(ray + 3, 2.5), point(ray + 7, 2.5)];
        painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
    }
}

/// The labelled markers that the umpire's hand has dropped.
pub fn markers(ui: &Ui, labels: &mut Labels, over: &Over) {
    for (index, marker) in over.view.markers.iter().enumerate() {
        let at = over.scene.viewport.to_screen(marker.at);
        if labels.in_sight(at) {
            let pin = labels.place(at, Vec2::splat(2.0 * PIN), &[-1.0]);
            labels.pill(at, marker.label.clone(), CREAM, theme::CLARET, PIN + 4.0);
            labels.painter.circle(at, PIN, theme::CLARET, Stroke::new(1.8, CREAM));
            let widget = ui.interact(pin, ui.id().with(("marker", index)), Sense::hover());
            announce(&widget, WidgetType::Label, &format!("Marker: {}", marker.label));
        }
    }
}
