//! The key to a view, and the scale.

use std::{iter::repeat, sync::Arc};

use egui::{
    Align2, Color32, Galley, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetType, pos2, vec2,
};
use galloper_core::{
    table::{Inches, Measure, Point, Side},
    umpire::{Condition, Goal, Line, Mark, Muster, Reach, Threat},
};

use super::{Labels, Over, marks::route, places::paint_star, signs::Sign};
use crate::{
    figures::{Look, Rank},
    paint::ink_of,
    showing::{announce, worded},
    study::Aspect,
    theme::{self, BAR, CREAM, DIM, GOLD},
    viewport::Viewport,
};

const WIDTH: f32 = 310.0;
const PAD: f32 = 9.0;
const ROW: f32 = 17.0;
/// The bar of colours, with their names under it.
const BANDS: f32 = 29.0;
/// What it counts against a corner, for each point that the key would reach over the table.
const CLOTH: f32 = 3.0;
/// And each junction or objective.
const A_PLACE: f32 = 2000.0;
const ABOVE_THE_SCALE: f32 = 28.0;
const UNDER_THE_SWITCHES: f32 = 34.0;

/// What a line of the key has a sample of.
#[derive(Clone, Copy, PartialEq)]
enum Sample {
    Block(Side),
    Marker(Side),
    Unseen,
    Shaken,
    Routed,
    Officer,
    Courier,
    Objective,
    Exit(Side),
    Line(Line),
    Zone(Threat),
    Sign(Sign),
}

pub struct Key<'a> {
    over: &'a Over<'a>,
    title: Arc<Galley>,
    samples: Vec<(Sample, String)>,
    /// The first answers the view's question.
    notes: Vec<Arc<Galley>>,
    rect: Rect,
}

impl<'a> Key<'a> {
    /// It takes the corner in which it hides least. The plain table needs none, but in a fog.
    pub fn new(labels: &mut Labels, over: &'a Over<'a>) -> Option<Self> {
        let study = Some(over.study)
            .filter(|it| it.aspect != Aspect::Table || over.view.knowledge.is_some())?;
        let painter = labels.painter;
        let write = |text: &str, font| {
            painter.layout(worded(painter.ctx(), text), font, Color32::PLACEHOLDER, WIDTH)
        };
        let title = write(&study.title, theme::bold(12.0));
        let notes = Vec::from_iter(study.notes.iter().map(|note| write(note, theme::sans(11.0))));
        let samples = samples(over);
        let height = title.size().y
            + if study.bands.is_empty() { 4.0 } else { BANDS + 6.0 }
            + ROW * samples.len().div_ceil(2) as f32
            + notes.iter().map(|it| it.size().y + 2.0).sum::<f32>();
        let size = vec2(WIDTH, height) + vec2(2.0, 1.6) * PAD;
        let room = over.scene.viewport.frame().shrink(8.0);
        let corners = [
            Align2::LEFT_BOTTOM.anchor_size(room.left_bottom(), size),
            Align2::RIGHT_BOTTOM
                .anchor_size(room.right_bottom() - vec2(0.0, ABOVE_THE_SCALE), size),
            Align2::LEFT_TOP.anchor_size(room.left_top() + vec2(0.0, UNDER_THE_SWITCHES), size),
        ];
        let table = [Point::ZERO, over.scene.ground.size()];
        let table = Rect::from_points(&table.map(|at| over.scene.viewport.to_screen(at)));
        let hidden = |rect: Rect| rect.intersect(table).size().max(Vec2::ZERO);
        let setup = &over.view.setup;
        let junctions = setup.ground.roads().junctions().iter().map(|it| it.at);
        let places = (junctions.filter(|_| setup.rules.muster == Muster::ByRoad))
            .chain(setup.victory.objectives.iter().map(|it| it.at))
            .map(|at| over.scene.viewport.to_screen(at));
        let handicap = |rect: Rect| {
            let places = places.clone().filter(|&at| rect.contains(at)).count();
            hidden(rect).x * CLOTH + places as f32 * A_PLACE
        };
        let rect = labels.choose(corners.into_iter().map(|it| (it, handicap(it))));
        labels.keep_out_of(rect);
        Some(Self { over, title, samples, notes, rect })
    }

    pub fn show(self, ui: &Ui, painter: &Painter) {
        let widget = ui.interact(self.rect, ui.id().with("key"), Sense::hover());
        announce(&widget, WidgetType::Label, &format!("Key: {}", self.title.text()));
        if let Some(answer) = self.notes.first() {
            let widget = ui.interact(self.rect, ui.id().with("answer"), Sense::hover());
            announce(&widget, WidgetType::Label, answer.text());
        }
        painter.rect_filled(self.rect, 6, BAR);
        let mut at = self.rect.min + vec2(PAD, PAD * 0.8);
        painter.galley(at, Arc::clone(&self.title), CREAM);
        at.y += self.title.size().y + 4.0;
        if !self.over.study.bands.is_empty() {
            self.bands(painter, at);
            at.y += BANDS + 2.0;
        }
        for pair in self.samples.chunks(2) {
            for ((sample, name), x) in pair.iter().zip([0.0, WIDTH / 2.0]) {
                let left = at + vec2(x, ROW / 2.0);
                self.sample(painter, *sample, left);
                painter.text(
                    left + vec2(27.0, 0.0),
                    Align2::LEFT_CENTER,
                    name,
                    theme::sans(11.0),
                    DIM,
                );
            }
            at.y += ROW;
        }
        for (note, ink) in self.notes.into_iter().zip([CREAM].into_iter().chain(repeat(DIM))) {
            let height = note.size().y + 2.0;
            painter.galley(at + vec2(0.0, 2.0), note, ink);
            at.y += height;
        }
    }

    /// They are listed from the best to the worst.
    fn bands(&self, painter: &Painter, corner: Pos2) {
        let study = self.over.study;
        let mut bands =
            Vec::from_iter(study.bands.iter().enumerate().filter(|it| !it.1.is_empty()));
        if study.aspect == Aspect::Command {
            bands.reverse();
        }
        let width = WIDTH / bands.len() as f32;
        for (place, (band, name)) in (0u8..).zip(bands) {
            let patch = Rect::from_min_size(
                corner + vec2(width * f32::from(place), 0.0),
                vec2(width - 2.0, 12.0),
            );
            painter.rect_filled(patch.expand(0.6), 2, DIM);
            painter.rect_filled(patch, 2, study.aspect.ramp().as_seen(band, study.bands.len()));
            let (under, name) =
                (pos2(patch.center().x, patch.bottom() + 2.0), worded(painter.ctx(), name));
            painter.text(under, Align2::CENTER_TOP, name, theme::sans(10.0), CREAM);
        }
    }

    fn sample(&self, painter: &Painter, sample: Sample, left: Pos2) {
        let (coats, side) = (self.over.scene.coats(), self.over.study.side);
        let patch = Rect::from_center_size(left + vec2(11.0, 0.0), vec2(22.0, 11.0));
        let ends = [patch.left_center(), patch.right_center()];
        if let Sample::Line(_) | Sample::Zone(_) = sample {
            painter.rect_filled(patch, 1, Color32::from_rgb(196, 200, 184));
        }
        match sample {
            Sample::Block(side) => {
                painter.rect_filled(patch, 1, coats[side]);
                painter.rect_filled(patch.with_max_y(patch.top() + 2.5), 1, Color32::WHITE);
            }
            Sample::Marker(side) => {
                painter.rect_filled(
                    patch,
                    1,
                    coats[side].lerp_to_gamma(CREAM, 0.3).gamma_multiply(0.6),
                );
                for edge in [
                    [patch.left_top(), patch.right_top()],
                    [patch.left_bottom(), patch.right_bottom()],
                ] {
                    painter.extend(Shape::dashed_line(&edge, Stroke::new(1.2, CREAM), 4.0, 2.0));
                }
            }
            Sample::Unseen => {
                let (seen, unseen) = patch.split_left_right_at_fraction(0.4);
                painter.rect_filled(seen, 1, Color32::from_rgb(128, 156, 84));
                painter.rect_filled(unseen, 1, Color32::from_rgb(76, 98, 62));
            }
            Sample::Shaken => {
                self.sample(painter, Sample::Block(side), left);
                for (width, colour) in [(10.0, GOLD), (4.0, Color32::BLACK)] {
                    let bar = [patch.center_top() + vec2(0.0, 2.5), patch.center_bottom()];
                    painter.line_segment(bar, Stroke::new(width, colour));
                }
            }
            Sample::Routed => {
                painter.rect_filled(patch, 1, coats[side]);
                painter.rect_filled(patch.shrink(2.0), 0, CREAM);
            }
            Sample::Officer => {
                painter.circle(patch.center(), 4.5, coats[side], Stroke::new(1.5, CREAM));
            }
            Sample::Courier => {
                painter.circle(patch.center(), 4.5, CREAM, Stroke::new(1.5, coats[side]));
                painter.rect_filled(
                    Rect::from_center_size(patch.center(), vec2(3.0, 4.0)),
                    0,
                    coats[side],
                );
            }
            Sample::Objective => {
                let banner = Rect::from_center_size(patch.center(), Vec2::splat(15.0));
                painter.rect_stroke(banner, 2, Stroke::new(1.2, GOLD), StrokeKind::Inside);
                paint_star(painter, patch.center(), CREAM);
            }
            Sample::Exit(side) => {
                let corners = [vec2(7.0, 0.0), vec2(-5.0, 6.0), vec2(-5.0, -6.0)];
                let corners = corners.map(|it| patch.center() + it).to_vec();
                painter.add(Shape::convex_polygon(corners, coats[side], Stroke::new(1.0, CREAM)));
            }
            Sample::Sign(sign) => sign.paint(painter, patch.center()),
            Sample::Line(line) => route(painter, &ends, line, coats[side], false),
            Sample::Zone(threat) => {
                let pen = Stroke::new(2.0, ink_of(threat, coats[side.enemy()]));
                let gap = if threat == Threat::Charge { 3.0 } else { 0.0 };
                painter.extend(Shape::dashed_line(&ends, pen, 5.0, gap));
            }
        }
    }
}

/// One for each kind of thing that is on the table.
fn samples(over: &Over) -> Vec<(Sample, String)> {
    let (setup, ours) = (&over.view.setup, over.study.side);
    let army = |(side, whose): (Side, &str)| {
        (Sample::Block(side), format!("{} ({whose})", setup.armies[side].name))
    };
    let mut samples = Vec::from([(ours, "ours"), (ours.enemy(), "enemy")].map(army));
    if over.view.knowledge.is_some() {
        samples.push((Sample::Marker(ours.enemy()), "As last known".to_owned()));
    }
    if over.study.aspect == Aspect::Table {
        samples.push((Sample::Unseen, "Dark: out of sight".to_owned()));
        return samples;
    }
    let conditions = over.scene.figures.iter().filter_map(|figure| match figure.look {
        Look::Stand(stand) if stand.condition == Condition::Shaken => {
            Some((Sample::Shaken, "Shaken"))
        }
        Look::Stand(stand) if stand.condition == Condition::Routed => {
            Some((Sample::Routed, "Routed"))
        }
        Look::Rider(Rank::Courier) => Some((Sample::Courier, "Courier")),
        _ => None,
    });
    let objective = setup.victory.objectives.first().map(|_| (Sample::Objective, "Objective"));
    let exit =
        setup.victory.goals.first().map(|it| (Sample::Exit(Goal::side(it)), "Way to leave by"));
    let signs = over.marks.iter().filter_map(Sign::of).map(|(it, _)| (Sample::Sign(it), it.name()));
    let pieces = [(Sample::Officer, "Officer")].into_iter().chain(conditions);
    let marks = over.marks.iter().filter_map(sample_of).chain(signs);
    for (sample, name) in pieces.chain(objective).chain(exit).chain(marks) {
        if samples.iter().all(|it| it.1 != name) {
            samples.push((sample, name.to_owned()));
        }
    }
    samples
}

/// Those that come and go with the pointer explain themselves.
fn sample_of(mark: &Mark) -> Option<(Sample, &'static str)> {
    Some(match *mark {
        Mark::Zone { reach: Reach::Arcs(ref arcs), .. } if arcs.is_empty() => return None,
        Mark::Zone { threat, .. } => (
            Sample::Zone(threat),
            match threat {
                Threat::Charge => "Enemy can charge to",
                Threat::Ambush => "Ambush",
                Threat::ToRiders => "Danger to riders",
                Threat::Close => return None,
            },
        ),
        Mark::Route { line, .. } => (
            Sample::Line(line),
            match line {
                Line::Trodden => "Last move",
                Line::Ridden => "Courier's last ride",
                Line::ToRide => "Courier's way",
                Line::March => "Move",
                Line::Intended => "Under orders",
                Line::Onward => "Rest of the march",
                Line::Charge => "Charge",
                Line::Fire => "Has in its sights",
                Line::Limit => "Hold line",
                Line::Command => "From officer to troops",
                Line::Fired => "Fired last turn",
                Line::Gunfire => "Gunfire heard",
                Line::Threat => return None,
            },
        ),
        _ => return None,
    })
}

pub fn scale_bar(painter: &Painter, viewport: Viewport, measure: Measure) {
    let lengths = match measure {
        Measure::Inches => [48.0, 24.0, 12.0, 6.0, 3.0, 1.0],
        Measure::Centimetres => [100.0, 50.0, 20.0, 10.0, 5.0, 2.0],
    };
    let lengths = lengths.map(|marks| measure.unit().0 * marks);
    let inches =
        lengths.into_iter().find(|inches| inches * viewport.scale() < 170.0).unwrap_or(lengths[5]);
    let right = viewport.frame().right_bottom() - vec2(18.0, 12.0);
    let left = right - vec2(inches * viewport.scale(), 0.0);
    let bar = vec![left - vec2(0.0, 5.0), left, right, right - vec2(0.0, 5.0)];
    painter.rect_filled(
        Rect::from_two_pos(left - vec2(6.0, 19.0), right + vec2(6.0, 4.0)),
        4,
        BAR.gamma_multiply(0.7),
    );
    painter.line(bar, Stroke::new(1.5, CREAM));
    painter.text(
        left.lerp(right, 0.5) - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        measure.of(Inches(inches)),
        theme::sans(11.5),
        CREAM,
    );
}
