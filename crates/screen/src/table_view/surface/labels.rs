//! The writing on the table: junction numbers, names and notes, kept off one another.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetType,
    vec2,
};
use galloper_core::{
    table::{Base, Junction, JunctionSite, Piece, Point, Ranking, Side},
    umpire::Goal,
};

use super::{Over, tools};
use crate::{
    app::settings::worded,
    table_view::{
        chits::{self, Counter},
        paint,
        scene::{Look, Rank, TableScene},
        viewport::Viewport,
    },
    widgets::{
        announce,
        theme::{self, CREAM, GOLD, INK},
    },
};

const JUNCTION: f32 = 10.0;
/// With fewer points to the inch, counters on every leader's name would bury his troops.
const ROOM_FOR_COUNTERS: f32 = 10.0;
/// How many directions a label tries, at each distance.
const BEARINGS: usize = 12;

pub struct Labels<'a> {
    pub painter: &'a Painter,
    pub scene: &'a TableScene,
    /// What a label should not cover.
    taken: Vec<Rect>,
}

fn bounds(stand: &Base, viewport: Viewport) -> Rect {
    Rect::from_points(&stand.corners().map(|at| viewport.to_screen(at)))
}

impl<'a> Labels<'a> {
    pub fn new(painter: &'a Painter, scene: &'a TableScene) -> Self {
        let viewport = scene.viewport;
        let taken = scene.figures.iter().filter_map(|figure| {
            let centre = viewport.to_screen(figure.at);
            match (figure.look, figure.base()) {
                (_, Some(base)) => Some(bounds(&base, viewport)),
                (Look::Flag(_, 0), _) => None,
                (Look::Flag(_, beads), _) => {
                    let inch = figure.look.magnified(viewport) * viewport.scale();
                    Some(Rect::from_two_pos(
                        centre - vec2(0.2 * inch, 0.0),
                        centre + vec2(0.7, -paint::staff(beads)) * inch,
                    ))
                }
                _ => Some(Rect::from_center_size(
                    centre,
                    Vec2::splat(0.75 * figure.look.magnified(viewport) * viewport.scale()),
                )),
            }
        });
        let bridges = scene.ground.bridges().iter().map(|bridge| {
            Rect::from_center_size(
                viewport.to_screen(bridge.centre),
                vec2(1.6, bridge.length.0) * viewport.scale(),
            )
        });
        let taken =
            taken.chain(bridges).filter(|rect| viewport.frame().intersects(*rect)).collect();
        Self { painter, scene, taken }
    }

    /// Keeps labels off a stand that is not among the figures.
    pub fn keep_off(&mut self, stand: &Base) {
        self.taken.push(bounds(stand, self.scene.viewport));
    }

    /// Takes the clearest place for something of this size, its edge about `gaps` from `anchor`.
    /// A gap below zero tries the anchor itself.
    pub fn place(&mut self, anchor: Pos2, size: Vec2, gaps: &[f32]) -> Rect {
        let places = gaps.iter().flat_map(|&gap| {
            (0..if gap < 0.0 { 1 } else { BEARINGS }).map(move |bearing| {
                let way = Vec2::angled(TAU * bearing as f32 / BEARINGS as f32);
                let offset =
                    if gap < 0.0 { Vec2::ZERO } else { way * (size / 2.0 + Vec2::splat(gap)) };
                (Rect::from_center_size(anchor + offset, size), gap.max(0.0))
            })
        });
        self.choose(places)
    }

    /// Takes the clearest of some places, each of which has a handicap in square points.
    pub fn choose(&mut self, places: impl Iterator<Item = (Rect, f32)> + Clone) -> Rect {
        let frame = self.scene.viewport.frame();
        let frame = frame.with_min_y(frame.top() + tools::HEIGHT - 6.0);
        let bounds = places.clone().fold(Rect::NOTHING, |bounds, (rect, _)| bounds.union(rect));
        let near: Vec<Rect> =
            self.taken.iter().filter(|rect| rect.intersects(bounds)).copied().collect();
        let cost = |&(rect, gap): &(Rect, f32)| {
            let covered = near
                .iter()
                .filter(|other| other.intersects(rect))
                .map(|other| other.intersect(rect).area());
            // Out of sight, or under the switches, it could not be clicked.
            let seen = frame.intersect(rect).size().max(Vec2::ZERO);
            covered.sum::<f32>() + 4.0 * (rect.area() - seen.x * seen.y) + gap
        };
        let (rect, _) = places.least_by(cost).expect("there is a place to try");
        self.taken.push(rect.expand(1.0));
        rect
    }

    pub fn in_sight(&self, at: Pos2) -> bool {
        self.scene.viewport.frame().expand(20.0).contains(at)
    }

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
        let (viewport, site) = (self.scene.viewport, self.scene.viewport.to_screen(at));
        if !self.in_sight(site) {
            return false;
        }
        let rect = self.place(
            site,
            Vec2::splat(2.0 * JUNCTION),
            &[-1.0, 7.0, 13.0, 1.1 * viewport.scale()],
        );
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

    /// Names each officer, and returns the one whose name is under the pointer.
    pub fn names(&mut self, ui: &Ui, over: &Over, pointer: Option<Pos2>) -> Option<Piece> {
        let mut hovered = None;
        for figure in &over.scene.figures {
            let at = over.scene.viewport.to_screen(figure.at);
            if !matches!(figure.look, Look::Rider(Rank::Leader | Rank::Commander | Rank::Vacant))
                || !over.scene.ground.contains(figure.at)
                || !self.in_sight(at)
            {
                continue;
            }
            let coat = over.scene.coats()[figure.side];
            let chosen = over.selected == Some(figure.body);
            let gap = 3.0 + 0.375 * over.scene.viewport.scale();
            let name = over.view.details.name(figure.body);
            let has_room = chosen || over.scene.viewport.scale() >= ROOM_FOR_COUNTERS;
            let counters: Vec<Counter> = over
                .counters
                .iter()
                .filter(|counter| has_room && counter.beside == figure.body)
                .copied()
                .collect();
            let rect = self.tag(
                at,
                (name.clone(), &counters),
                [coat, if chosen { GOLD } else { INK }],
                gap,
            );
            let widget = ui.interact(rect, ui.id().with(("name", figure.body)), Sense::hover());
            announce(&widget, WidgetType::Button, &format!("{name} on the table"));
            hovered =
                hovered.or(pointer.filter(|&pointer| rect.contains(pointer)).map(|_| figure.body));
        }
        hovered
    }

    /// A short note on a rounded tag, tied to its anchor.
    pub fn pill(&mut self, anchor: Pos2, text: String, fill: Color32, edge: Color32, gap: f32) {
        self.tag(anchor, (text, &[]), [fill, edge], gap);
    }

    /// The same, with any counters on it after the words.
    pub fn tag(
        &mut self,
        anchor: Pos2,
        (text, counters): (String, &[Counter]),
        [fill, edge]: [Color32; 2],
        gap: f32,
    ) -> Rect {
        let ink = theme::legible_on(fill);
        let text =
            self.painter.layout_no_wrap(worded(self.painter.ctx(), text), theme::bold(11.0), ink);
        let row = chits::row_size(self.painter, counters, text.size().y);
        let size =
            text.size() + vec2(12.0 + if counters.is_empty() { 0.0 } else { row.x + 3.0 }, 4.0);
        let rect = self.place(anchor, size, &[gap, gap + 9.0, gap + 20.0, gap + 34.0]);
        let tie = [
            anchor + (rect.clamp(anchor) - anchor).normalized() * (gap - 3.0).max(0.0),
            rect.clamp(anchor),
        ];
        self.painter.line_segment(tie, Stroke::new(3.4, INK));
        self.painter.line_segment(tie, Stroke::new(1.8, fill));
        self.painter.rect(
            rect,
            9,
            fill,
            Stroke::new(if edge == GOLD { 2.0 } else { 1.0 }, edge),
            StrokeKind::Outside,
        );
        let corner = rect.min + vec2(6.0, 2.0);
        chits::paint_row(
            self.painter,
            Rect::from_min_size(corner + vec2(text.size().x + 4.0, 0.0), row),
            counters,
            fill,
        );
        self.painter.galley(corner, text, ink);
        rect
    }

    /// The names of towns and hills.
    pub fn places(&mut self) {
        let scene = self.scene;
        let size = if scene.viewport.is_close_up() { 24.0 } else { 17.0 };
        for feature in scene.ground.features() {
            let (Some(name), Some(middle)) = (feature.name(), feature.middle()) else { continue };
            let centre = scene.viewport.to_screen(middle);
            if !self.in_sight(centre) {
                continue;
            }
            let text = self.painter.layout_no_wrap(
                name.to_owned(),
                theme::serif(size),
                Color32::PLACEHOLDER,
            );
            let outskirts = scene.viewport.scale() * 2.2;
            let rect = self.place(
                centre,
                text.size() - vec2(0.0, 6.0),
                &[-1.0, outskirts, outskirts * 1.6, outskirts * 2.3],
            );
            let corner = rect.center() - text.size() / 2.0;
            for bearing in 0..8 {
                let halo = Vec2::angled(TAU * bearing as f32 / 8.0) * 1.4;
                self.painter.galley(corner + halo, text.clone(), Color32::from_rgb(34, 34, 22));
            }
            self.painter.galley(corner, text, Color32::from_rgb(255, 248, 226));
        }
    }
}
