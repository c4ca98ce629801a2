//! Finding room for writing on the table. Nothing is put over a stand.

use std::{f32::consts::TAU, sync::Arc};

use egui::{Color32, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use galloper_core::table::{Base, RIDER_RADIUS, Ranking};

use crate::{
    chits::{self, Counter},
    figures::Look,
    paint,
    scene::TableScene,
    showing::worded,
    theme::{self, GOLD, INK},
    viewport::Viewport,
};

/// How many directions a label tries, at each distance.
const BEARINGS: usize = 12;
/// A square point of a stand that is covered counts for this many of anything else.
const A_STAND: f32 = 30.0;
/// So many square points of two things may overlap, and not be noticed.
const A_GRAZE: f32 = 14.0;

pub struct Labels<'a> {
    pub painter: &'a Painter,
    pub scene: &'a TableScene,
    /// What a label should not cover, and how much it would matter.
    taken: Vec<(Rect, f32)>,
}

pub(super) fn bounds(stand: &Base, viewport: Viewport) -> Rect {
    Rect::from_points(&stand.corners().map(|at| viewport.to_screen(at)))
}

/// Places for something of this size, its edge about `gaps` from `anchor`, each with a handicap. A
/// gap below zero tries the anchor itself.
pub(super) fn around(
    anchor: Pos2,
    size: Vec2,
    gaps: &[f32],
) -> impl Iterator<Item = (Rect, f32)> + Clone {
    gaps.iter().flat_map(move |&gap| {
        (0..if gap < 0.0 { 1 } else { BEARINGS }).map(move |bearing| {
            let way = Vec2::angled(TAU * bearing as f32 / BEARINGS as f32);
            let offset = if gap < 0.0 { Vec2::ZERO } else { way * (size / 2.0 + Vec2::splat(gap)) };
            (Rect::from_center_size(anchor + offset, size), gap.max(0.0))
        })
    })
}

impl<'a> Labels<'a> {
    pub fn new(painter: &'a Painter, scene: &'a TableScene) -> Self {
        let viewport = scene.viewport;
        let seen = scene.figures.iter().filter(|figure| figure.look.is_seen(viewport.detail()));
        let taken = seen.map(|figure| {
            let centre = viewport.to_screen(figure.at);
            let inch = figure.look.magnified(viewport).x * viewport.scale();
            match (figure.look, figure.block(viewport)) {
                // The box round a stand that is turned has empty corners.
                (_, Some(block)) => {
                    let slant = (block.facing.x * block.facing.y).abs();
                    (bounds(&block, viewport).scale_from_center(1.0 - 0.4 * slant), A_STAND)
                }
                (Look::Flag(_, beads), _) => {
                    let tip = centre + vec2(0.7, -paint::staff(beads)) * inch;
                    (Rect::from_two_pos(centre - vec2(0.2 * inch, 0.0), tip), 1.0)
                }
                _ => {
                    (Rect::from_center_size(centre, Vec2::splat(2.0 * RIDER_RADIUS.0 * inch)), 4.0)
                }
            }
        });
        let bridges = scene.ground.bridges().iter().map(|bridge| {
            let size = vec2(1.6, bridge.length.0) * viewport.scale();
            (Rect::from_center_size(viewport.to_screen(bridge.centre), size), 1.0)
        });
        let taken = taken.chain(bridges).filter(|it| viewport.frame().intersects(it.0)).collect();
        Self { painter, scene, taken }
    }

    /// Keeps labels off a stand that is not among the figures.
    pub fn keep_off(&mut self, stand: &Base) {
        self.taken.push((bounds(stand, self.scene.viewport), 1.0));
    }

    pub fn keep_out_of(&mut self, panel: Rect) {
        self.taken.push((panel, 4.0));
    }

    /// Takes the clearest place for something of this size, its edge about `gaps` from `anchor`.
    pub fn place(&mut self, anchor: Pos2, size: Vec2, gaps: &[f32]) -> Rect {
        self.choose(around(anchor, size, gaps))
    }

    /// Takes the clearest of some places, each of which has a handicap in square points.
    pub fn choose(&mut self, places: impl Iterator<Item = (Rect, f32)> + Clone) -> Rect {
        let (rect, _) = self.clearest(places);
        self.taken.push((rect.expand(1.0), 1.5));
        rect
    }

    /// The same, for something that is better left out than put over anything else.
    pub fn choose_if_clear(
        &mut self,
        places: impl Iterator<Item = (Rect, f32)> + Clone,
    ) -> Option<Rect> {
        let (rect, covered) = self.clearest(places);
        (covered <= A_GRAZE).then(|| self.choose([(rect, 0.0)].into_iter()))
    }

    /// With how much it covers.
    fn clearest(&self, places: impl Iterator<Item = (Rect, f32)> + Clone) -> (Rect, f32) {
        let frame = self.scene.viewport.frame();
        let bounds = places.clone().fold(Rect::NOTHING, |bounds, (rect, _)| bounds.union(rect));
        let near = Vec::from_iter(self.taken.iter().filter(|it| it.0.intersects(bounds)));
        let covered = |rect: Rect| {
            let others = near.iter().filter(|(other, _)| other.intersects(rect));
            let covered = others.map(|(other, weight)| other.intersect(rect).area() * weight);
            // Out of sight it could not be clicked.
            let seen = frame.intersect(rect).size().max(Vec2::ZERO);
            covered.sum::<f32>() + 4.0 * (rect.area() - seen.x * seen.y)
        };
        let costs = places.map(|(rect, handicap)| (rect, covered(rect), handicap));
        let (rect, covered, _) = costs.least_by(|it| it.1 + it.2).expect("there is a place to try");
        (rect, covered)
    }

    pub fn in_sight(&self, at: Pos2) -> bool {
        self.scene.viewport.frame().expand(20.0).contains(at)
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
        let tag = Tag::new(self.painter, text, counters, Backing::Pill { fill, edge });
        let rect = self.place(anchor, tag.size, &[0.0, 9.0, 20.0, 34.0, 54.0].map(|it| it + gap));
        tag.paint(self.painter, rect, Some((anchor, gap - 3.0)));
        rect
    }
}

/// Words that have yet to be given a place.
pub(super) struct Tag<'a> {
    text: Arc<Galley>,
    counters: &'a [Counter],
    backing: Backing,
    pub size: Vec2,
}

#[derive(Clone, Copy)]
pub(super) enum Backing {
    Pill {
        fill: Color32,
        edge: Color32,
    },
    /// A rim round each letter, which leaves the ground in sight.
    Halo(Color32),
}

/// Writes with a rim of one colour round letters of another.
pub(super) fn haloed(painter: &Painter, corner: Pos2, text: Arc<Galley>, [rim, ink]: [Color32; 2]) {
    for bearing in 0..8u8 {
        let aside = Vec2::angled(TAU * f32::from(bearing) / 8.0) * 1.3;
        painter.galley(corner + aside, text.clone(), rim);
    }
    painter.galley(corner, text, ink);
}

impl<'a> Tag<'a> {
    pub fn new(painter: &Painter, text: String, counters: &'a [Counter], backing: Backing) -> Self {
        let (font, margin) = match backing {
            Backing::Pill { .. } => (theme::bold(11.0), 10.0),
            Backing::Halo(_) => (theme::bold(11.5), 4.0),
        };
        let text = painter.layout_no_wrap(worded(painter.ctx(), text), font, Color32::PLACEHOLDER);
        let row = chits::row_size(painter, counters, text.size().y).x;
        let size =
            text.size() + vec2(margin + if counters.is_empty() { 0.0 } else { row + 2.0 }, 2.0);
        Self { text, counters, backing, size }
    }

    /// A `tie` is the place that it is tied to, and how far short of that the line stops.
    pub fn paint(self, painter: &Painter, rect: Rect, tie: Option<(Pos2, f32)>) {
        if let Some((anchor, short)) = tie {
            let end = rect.clamp(anchor);
            let line = [anchor + (end - anchor).normalized() * short.max(0.0), end];
            painter.line_segment(line, Stroke::new(2.4, INK.gamma_multiply(0.7)));
            painter.line_segment(line, Stroke::new(1.0, theme::CREAM));
        }
        let words = self.text.size();
        let (corner, fill) = match self.backing {
            Backing::Pill { fill, edge } => {
                let pen = Stroke::new(if edge == GOLD { 2.0 } else { 0.8 }, edge);
                let corner = rect.min + vec2(5.0, 1.0);
                painter.rect(rect, 7, fill, pen, StrokeKind::Outside);
                painter.galley(corner, self.text, theme::legible_on(fill));
                (corner, fill)
            }
            Backing::Halo(rim) => {
                let corner = rect.min + vec2(2.0, 1.0);
                haloed(painter, corner, self.text, [rim, Color32::WHITE]);
                (corner, rim)
            }
        };
        let row = chits::row_size(painter, self.counters, words.y);
        let row = Rect::from_min_size(corner + vec2(words.x + 4.0, 0.0), row);
        chits::paint_row(painter, row, self.counters, fill);
    }
}
