//! Draws a rule set's lines, rings and ghosts, and the haloes round selected pieces.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, epaint::CircleShape};
use galloper_core::{
    table::{Base, CommandId, Crowd, Inches, Path, Piece, Point, RIDER_RADIUS, Side},
    umpire::{Line, Mark, Muster},
};

use super::Over;
use crate::{
    table_view::{
        paint::lit,
        scene::{Figure, Look, TableScene},
        viewport::Viewport,
    },
    widgets::theme::{ALARM, CLARET, CREAM, GOLD, INK},
};

/// The colour of a courier's way to go, and of its tags.
pub const RIDE: Color32 = Color32::from_rgb(255, 240, 170);
const FLASH: Color32 = Color32::from_rgb(255, 196, 84);
/// In points.
pub const ALARM_RING: f32 = 19.0;

impl Over<'_> {
    /// Whether a mark is about the command that the player has selected, or is pointing at.
    pub(super) fn is_picked(&self, command: Option<CommandId>) -> bool {
        let mut picked = self.selected.iter().chain(self.pointed_at);
        picked.any(|&piece| {
            command.map_or(matches!(piece, Piece::Officer(_)), |id| piece == Piece::Command(id))
        })
    }
}

/// Each kind of line has a pattern of its own, so that none depends on colour.
pub fn routes(painter: &Painter, over: &Over, marks: &[&Mark]) {
    let viewport = over.scene.viewport;
    let bodies = over.scene.figures.chunk_by(|a, b| a.body == b.body);
    let stands: Crowd = bodies.map(|body| body.iter().filter_map(Figure::base)).collect();
    for picked in [false, true] {
        for mark in marks {
            match **mark {
                Mark::Route { side, line, ref path, command }
                    if over.is_picked(command) == picked =>
                {
                    let coat = over.scene.coats()[side];
                    // A courier rides through friends, and his dots hide little of them.
                    let stretches = if matches!(
                        line,
                        Line::ToRide | Line::Onward | Line::Fire | Line::Limit | Line::Command
                    ) {
                        vec![path.points().to_vec()]
                    } else {
                        in_the_open(path, &stands)
                    };
                    for stretch in stretches {
                        let points: Vec<Pos2> =
                            stretch.iter().map(|&at| viewport.to_screen(at)).collect();
                        route(painter, &points, line, coat, picked);
                    }
                    // An arrow stops short of a junction's number.
                    let short =
                        if over.view.setup.rules.muster == Muster::ByRoad { 10.0 } else { 0.0 };
                    match line {
                        Line::March | Line::Intended => {
                            arrowhead(painter, viewport, path, (coat, picked), short)
                        }
                        Line::Charge => arrowhead(painter, viewport, path, (CLARET, true), 0.0),
                        _ => {}
                    }
                }
                Mark::Tick { at, line: Line::ToRide, .. } if picked => {
                    painter.circle(viewport.to_screen(at), 4.5, RIDE, Stroke::new(1.5, INK));
                }
                Mark::Alarm { at, from, is_urgent, .. } if picked => {
                    alarm(painter, [from, at].map(|end| viewport.to_screen(end)), is_urgent)
                }
                Mark::Ring { side, at, reach, command, .. }
                    if over.is_picked(command) == picked =>
                {
                    let (centre, radius) =
                        (viewport.to_screen(at), (reach + RIDER_RADIUS).0 * viewport.scale());
                    let strength = if picked { 1.0 } else { 0.55 };
                    let coat = over.scene.coats()[side].gamma_multiply(strength);
                    let [near, far] =
                        [Point::ZERO, over.scene.ground.size()].map(|at| viewport.to_screen(at));
                    let painter = painter.with_clip_rect(Rect::from_two_pos(near, far));
                    painter.circle(
                        centre,
                        radius,
                        CREAM.gamma_multiply(0.035),
                        Stroke::new(3.2, coat),
                    );
                    painter.circle_stroke(
                        centre,
                        radius + 1.0,
                        Stroke::new(1.2, CREAM.gamma_multiply(strength)),
                    );
                }
                Mark::Tape { ends, command } if picked && over.is_picked(command) => {
                    let ends = ends.map(|end| viewport.to_screen(end));
                    painter.line_segment(ends, Stroke::new(3.5, INK));
                    painter.line_segment(ends, Stroke::new(1.8, ALARM));
                }
                _ => {}
            }
        }
    }
}

fn alarm(painter: &Painter, [from, centre]: [Pos2; 2], is_urgent: bool) {
    let line = [from, centre + (from - centre).normalized() * ALARM_RING];
    let (colour, width) = if is_urgent { (ALARM, 2.5) } else { (GOLD, 1.5) };
    if is_urgent {
        painter.circle(
            centre,
            ALARM_RING + 6.0,
            ALARM.gamma_multiply(0.25),
            Stroke::new(2.0, CLARET),
        );
        painter.line_segment(line, Stroke::new(4.5, INK));
    }
    painter.circle_stroke(centre, ALARM_RING, Stroke::new(5.0, INK));
    painter.circle_stroke(centre, ALARM_RING, Stroke::new(3.0, colour));
    painter.extend(Shape::dashed_line(&line, Stroke::new(width, colour), 7.0, 4.0));
}

/// Where units would stand after their moves: pale stands, with a bright front edge.
pub fn ghosts(painter: &Painter, over: &Over, marks: &[&Mark]) {
    for mark in marks {
        let Mark::Ghost { side, ref stands, command } = **mark else { continue };
        let strength = if over.is_picked(command) { 1.0 } else { 0.7 };
        for stand in stands {
            ghost(painter, over.scene, (side, stand), strength);
        }
    }
}

pub fn ghost(painter: &Painter, scene: &TableScene, (side, stand): (Side, &Base), strength: f32) {
    let corners = stand.corners().map(|at| scene.viewport.to_screen(at));
    let (fill, edge) =
        (scene.coats()[side].gamma_multiply(0.45 * strength), CREAM.gamma_multiply(0.7 * strength));
    painter.add(Shape::convex_polygon(
        corners.iter().rev().copied().collect(),
        fill,
        Stroke::new(1.0, edge),
    ));
    painter.line_segment(
        [corners[0], corners[1]],
        Stroke::new(2.0, Color32::WHITE.gamma_multiply(strength)),
    );
}

/// The stretches of a path that no stand is on, so that a line seems to pass under the troops.
fn in_the_open(path: &Path, stands: &Crowd) -> Vec<Vec<Point>> {
    const STEP: f32 = 0.5;
    let steps = (path.length().0 / STEP).ceil();
    let points: Vec<Point> = (0..=steps as usize)
        .map(|step| path.at(path.length() * (step as f32 / steps.max(1.0))).0)
        .collect();
    let stretches = points.split(|&point| stands.reaches(point, Inches(STEP * 0.7)));
    stretches.filter(|stretch| stretch.len() > 1).map(<[Point]>::to_vec).collect()
}

fn arrowhead(
    painter: &Painter,
    viewport: Viewport,
    path: &Path,
    (coat, picked): (Color32, bool),
    short: f32,
) {
    let size = if picked { 7.0 } else { 5.5 };
    let back = |points: f32| path.length() - Inches(points / viewport.scale());
    if back(short + 2.0 * size) > Inches::ZERO {
        let [tip, tail] =
            [short, short + 2.0 * size].map(|points| viewport.to_screen(path.at(back(points)).0));
        let barb = (tip - tail).normalized().rot90() * size;
        painter.add(Shape::convex_polygon(
            vec![tip, tail + barb, tail - barb],
            coat,
            Stroke::new(1.2, CREAM),
        ));
    }
}

fn route(painter: &Painter, points: &[Pos2], line: Line, coat: Color32, picked: bool) {
    let width = if picked { 3.4 } else { 2.0 };
    let casing = Stroke::new(width + if picked { 2.4 } else { 1.2 }, CREAM);
    match line {
        Line::Ridden => {
            painter.line(points.to_vec(), Stroke::new(3.2, lit(coat, 0.6)));
            painter.line(points.to_vec(), Stroke::new(1.4, CREAM));
        }
        Line::Trodden => {
            painter.line(points.to_vec(), Stroke::new(6.0, CREAM.gamma_multiply(0.3)));
            painter.line(points.to_vec(), Stroke::new(3.0, coat.gamma_multiply(0.8)));
            painter.extend(
                points.first().map(|&at| Shape::circle_stroke(at, 3.5, Stroke::new(1.5, CREAM))),
            );
        }
        Line::ToRide => {
            painter.extend(Shape::dotted_line(points, INK, 8.0, 2.9));
            painter.extend(Shape::dotted_line(points, RIDE, 8.0, 1.9));
        }
        Line::March => {
            painter.line(points.to_vec(), casing);
            painter.line(points.to_vec(), Stroke::new(width, coat));
        }
        Line::Onward => {
            let pen = Stroke::new(1.3, CREAM.gamma_multiply(if picked { 0.9 } else { 0.55 }));
            painter.extend(Shape::dashed_line(
                points,
                Stroke::new(width + 1.0, lit(coat, 0.8)),
                5.0,
                4.0,
            ));
            painter.extend(Shape::dashed_line(points, pen, 5.0, 4.0));
            painter.extend(points.last().map(|&at| {
                Shape::from(CircleShape { center: at, radius: 4.0, fill: coat, stroke: pen })
            }));
        }
        Line::Charge => {
            painter.line(points.to_vec(), Stroke::new(7.0, CREAM));
            painter.line(points.to_vec(), Stroke::new(4.6, CLARET));
        }
        Line::Fire => {
            painter.extend(Shape::dashed_line(points, Stroke::new(width * 0.7, FLASH), 3.0, 3.0));
            painter.extend(
                points.last().map(|&at| Shape::circle_stroke(at, 3.5, Stroke::new(1.5, FLASH))),
            );
        }
        Line::Limit => {
            painter.line(points.to_vec(), Stroke::new(width + 1.5, INK));
            painter.extend(Shape::dashed_line(points, Stroke::new(width, GOLD), 7.0, 7.0));
        }
        Line::Command => painter.extend(Shape::dotted_line(points, CREAM, 5.0, 1.0)),
        Line::Intended => {
            painter.line(points.to_vec(), casing);
            painter.extend(Shape::dashed_line(points, Stroke::new(width, coat), 9.0, 5.0));
        }
    }
}

pub fn haloes(painter: &Painter, over: &Over) {
    let viewport = over.scene.viewport;
    for figure in &over.scene.figures {
        let haloes =
            [(over.pointed_at, Color32::WHITE), (over.haloed, Color32::from_rgb(255, 220, 110))];
        let halo = haloes
            .into_iter()
            .find(|(pieces, _)| pieces.iter().any(|&piece| figure.belongs_to(piece)));
        let Some(pen) = halo.map(|(_, colour)| Stroke::new(1.6, colour)) else { continue };
        match (figure.look, figure.base()) {
            (_, Some(base)) => {
                painter.add(Shape::closed_line(
                    base.corners().map(|at| viewport.to_screen(at)).to_vec(),
                    pen,
                ));
            }
            (Look::Rider(_), _) => {
                let radius = RIDER_RADIUS.0 * figure.look.magnified(viewport) * viewport.scale();
                painter.circle_stroke(viewport.to_screen(figure.at), radius + 1.5, pen);
            }
            _ => {}
        }
    }
}
