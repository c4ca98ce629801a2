//! Draws a rule set's lines and ghosts, and the haloes round selected pieces.

use egui::{Color32, Painter, Pos2, Shape, Stroke, epaint::CircleShape};
use galloper_core::{
    table::{Base, Crowd, Inches, Path, Point, RIDER_RADIUS, Side},
    umpire::{Line, Mark, Muster},
};

use super::Over;
use crate::{
    figures::{Look, beside_the_road},
    paint::lit,
    scene::TableScene,
    theme::{ALARM, CLARET, CREAM, GOLD, INK},
    viewport::Viewport,
};

/// The colour of a courier's way to go, and of its tags.
pub const RIDE: Color32 = Color32::from_rgb(255, 240, 170);
const FLASH: Color32 = Color32::from_rgb(255, 176, 52);
/// In points.
pub const ALARM_RING: f32 = 19.0;
/// How near to a line the pointer must be.
const REACH: f32 = 5.0;

/// Each kind of line has a pattern of its own, so that none depends on colour. Returns the meaning
/// of one that the pointer is on.
pub fn routes(painter: &Painter, over: &Over, pointer: Option<Pos2>) -> Option<String> {
    let viewport = over.scene.viewport;
    let blocks = over.units().map(|unit| unit.iter().filter_map(|it| it.block(viewport)));
    let (stands, mut meaning): (Crowd, _) = (blocks.collect(), None);
    let spot = pointer.map(|pointer| viewport.to_table(pointer));
    for picked in [false, true] {
        for mark in over.marks {
            match *mark {
                Mark::Route { side, line, ref path, command }
                    if over.is_picked(command) == picked =>
                {
                    let (coat, path) = (over.scene.coats()[side], as_drawn(path, line, over.scene));
                    for stretch in in_the_open(&path, &stands) {
                        let points =
                            Vec::from_iter(stretch.iter().map(|&at| viewport.to_screen(at)));
                        route(painter, &points, line, coat, picked);
                    }
                    // An arrow stops short of a junction's number.
                    let short =
                        if over.view.setup.rules.muster == Muster::ByRoad { 10.0 } else { 0.0 };
                    match line {
                        Line::March | Line::Intended => {
                            arrowhead(painter, viewport, &path, (coat, picked), short)
                        }
                        Line::Charge => arrowhead(painter, viewport, &path, (CLARET, true), 0.0),
                        Line::Fire => arrowhead(painter, viewport, &path, (coat, false), 0.0),
                        _ => {}
                    }
                    if spot.is_some_and(|at| path.closest(at).1.0 * viewport.scale() < REACH) {
                        let setup = &over.view.setup;
                        let whose =
                            command.map_or(&setup.armies[side].name, |id| &setup.command(id).name);
                        meaning = Some(format!("{whose}: {}", line.meaning()));
                    }
                }
                Mark::Tick { at, line: Line::ToRide, command, .. }
                    if picked && over.is_picked(command) =>
                {
                    painter.circle(viewport.to_screen(at), 4.0, RIDE, Stroke::new(1.5, INK));
                }
                Mark::Alarm { at, from, is_urgent, .. } if picked => {
                    alarm(painter, [from, at].map(|end| viewport.to_screen(end)), is_urgent)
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
    meaning
}

/// The points of a path, about so far apart, each with its heading.
fn paced(path: &Path, step: f32) -> impl Iterator<Item = (Point, Point)> {
    let steps = (path.length().0 / step).ceil();
    (0..=steps as usize).map(move |it| path.at(path.length() * (it as f32 / steps.max(1.0))))
}

/// A courier's way is drawn beside any road that he takes.
fn as_drawn(path: &Path, line: Line, scene: &TableScene) -> Path {
    if !matches!(line, Line::ToRide | Line::Ridden) || path.length() < Inches(2.0) {
        return path.clone();
    }
    let aside = Vec::from_iter(paced(path, 1.0).map(|it| beside_the_road(&scene.ground, it)));
    let eased = aside.windows(3).map(|three| three.iter().sum::<Point>() / 3.0);
    aside.first().copied().into_iter().chain(eased).chain(path.end()).collect()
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
pub fn ghosts(painter: &Painter, over: &Over) {
    for mark in over.marks {
        let Mark::Ghost { side, ref stands, command } = *mark else { continue };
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
    const STEP: f32 = 0.3;
    let points = Vec::from_iter(paced(path, STEP).map(|(at, _)| at));
    let stretches = points.split(|&point| stands.reaches(point, Inches(STEP * 0.3)));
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

pub fn route(painter: &Painter, points: &[Pos2], line: Line, coat: Color32, picked: bool) {
    let width = if picked { 3.8 } else { 2.6 };
    let casing = Stroke::new(width + if picked { 2.4 } else { 1.2 }, CREAM);
    match line {
        Line::Ridden => {
            painter.line(points.to_vec(), Stroke::new(2.4, lit(coat, 0.6)));
            painter.line(points.to_vec(), Stroke::new(1.0, CREAM));
        }
        Line::Trodden => {
            painter.line(points.to_vec(), Stroke::new(3.0, coat.gamma_multiply(0.38)));
            painter.extend(
                points.first().map(|&at| Shape::circle_filled(at, 2.5, coat.gamma_multiply(0.6))),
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
        Line::Fire if !picked => {
            painter.extend(Shape::dashed_line(points, Stroke::new(1.3, lit(coat, 0.8)), 4.0, 2.5));
        }
        Line::Fire => {
            painter.line(points.to_vec(), Stroke::new(width + 0.6, lit(coat, 0.6)));
            painter.extend(Shape::dashed_line(points, Stroke::new(width * 0.7, FLASH), 3.0, 3.0));
        }
        Line::Fired => {
            painter.extend(Shape::dashed_line(points, Stroke::new(1.3, FLASH), 3.0, 3.0))
        }
        Line::Gunfire => {
            painter.line(points.to_vec(), Stroke::new(5.0, INK));
            painter.extend(Shape::dashed_line(points, Stroke::new(3.0, FLASH), 5.0, 3.0));
        }
        Line::Threat => {
            painter.line(points.to_vec(), Stroke::new(3.0, INK));
            painter.extend(Shape::dashed_line(points, Stroke::new(1.6, Color32::WHITE), 4.0, 3.0));
        }
        Line::Limit => {
            painter.line(points.to_vec(), Stroke::new(width + 1.5, INK));
            painter.extend(Shape::dashed_line(points, Stroke::new(width, GOLD), 7.0, 7.0));
        }
        Line::Command => {
            painter.line(points.to_vec(), Stroke::new(width + 1.4, INK));
            painter.line(points.to_vec(), Stroke::new(width - 0.4, GOLD));
        }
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
        match (figure.look, figure.block(viewport)) {
            (_, Some(base)) => {
                painter.add(Shape::closed_line(
                    base.corners().map(|at| viewport.to_screen(at)).to_vec(),
                    pen,
                ));
            }
            (Look::Rider(_), _) if figure.look.is_seen(viewport.detail()) => {
                let radius = RIDER_RADIUS.0 * figure.look.magnified(viewport).x * viewport.scale();
                painter.circle_stroke(viewport.to_screen(figure.at), radius + 1.5, pen);
            }
            _ => {}
        }
    }
}
