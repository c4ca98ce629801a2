//! Stands, riders, objectives and markers, and the traces of a turn.

use bevy_math::{Rect, Vec2};
use galloper_core::{
    table::{Arm, Base, Inches, Outline, Path, Piece, Point, RIDER_RADIUS, Side, compass},
    umpire::{DynView, Retinue, Setup},
};
use maud::{Markup, html};

use super::{INK, Lettering, Plan, length};
use crate::{print::page::coat, record::Trace};

/// How the two sides are told apart: by their colours, and the second by stripes too.
pub struct Insignia([String; 2]);

impl Insignia {
    pub fn of(setup: &Setup) -> Self {
        Self(setup.armies.0.each_ref().map(coat))
    }

    fn colour(&self, side: Side) -> &str {
        &self.0[side as usize]
    }

    pub fn fill(&self, side: Side) -> &str {
        if side == Side::One { self.colour(side) } else { "url(#stripes)" }
    }

    /// It belongs in a `defs`.
    pub fn pattern(&self) -> Markup {
        html! {
            pattern #stripes width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
                rect width="4" height="4" fill=(self.colour(Side::Two)) {}
                rect width="1" height="4" fill="#fff" opacity="0.75" {}
            }
        }
    }
}

fn ruled(plan: Plan, lines: impl Iterator<Item = [Point; 2]>) -> String {
    lines.map(|ends| plan.line(&ends)).collect()
}

/// Each unit has a heavy front edge. Horse has a diagonal, and guns a barrel.
pub fn troops(plan: Plan, view: &DynView, lettering: &mut Lettering) -> Markup {
    let insignia = Insignia::of(&view.setup);
    let units = view.forces.commands.iter().flat_map(|command| {
        command.units.iter().map(move |unit| {
            let bases: Vec<Base> = unit.stands.iter().filter_map(|stand| stand.base).collect();
            (command, unit, bases)
        })
    });
    let units: Vec<_> = units.filter(|(.., bases)| !bases.is_empty()).collect();
    for base in units.iter().flat_map(|(.., bases)| bases) {
        let [low, high] = Outline(base.corners().to_vec()).bounds();
        lettering.keep_clear(Rect::from_corners(plan.at(low), plan.at(high)));
    }
    let badge = |arm: Arm, base: &Base| match arm {
        Arm::Foot => None,
        Arm::Horse => Some([base.corners()[0], base.corners()[2]]),
        Arm::Guns => {
            Some([-0.25, 0.35].map(|end| base.centre + base.facing * base.size.depth * end))
        }
    };
    html! {
        @for (command, unit, bases) in &units {
            g opacity=[view.age_of(command.id).map(|_| "0.45")] {
                title { (view.setup.name(Piece::Unit(unit.id))) }
                path d=(bases.iter().map(|it| plan.shape(&it.corners())).collect::<String>())
                    fill=(insignia.fill(command.side)) stroke=(INK) stroke-width="0.5" {}
                path d=(ruled(plan, bases.iter().map(|it| [it.corners()[0], it.corners()[1]])))
                    stroke=(INK) stroke-width="1.8" {}
                @if unit.arm != Arm::Foot {
                    path d=(ruled(plan, bases.iter().filter_map(|it| badge(unit.arm, it))))
                        stroke=(INK) stroke-width="1.8" {}
                }
            }
        }
        (riders(plan, view, &insignia, lettering))
        @for marker in &view.markers {
            @let at = plan.at(marker.at);
            path d={ "M" (at.x) " " (at.y) "v-12l8 3-8 3" } fill="#f0c040" stroke=(INK) {}
            (lettering.note(at, &marker.label))
        }
    }
}

fn riders(plan: Plan, view: &DynView, insignia: &Insignia, lettering: &mut Lettering) -> Markup {
    let officers = view.forces.officers.iter().filter(|officer| {
        let command = officer.leads.and_then(|id| view.forces.command(id));
        command.is_none_or(|command| view.details.retinue(command.id) != Retinue::Unseen)
    });
    let officers = officers.filter_map(|officer| Some((officer, plan.at(officer.rider?.at))));
    html! {
        @for courier in &view.forces.couriers {
            @let at = plan.at(courier.at);
            circle cx=(at.x) cy=(at.y) r="3.5" fill="#fff" stroke=(insignia.colour(courier.side)) stroke-width="2" {}
        }
        @for (officer, at) in officers {
            circle cx=(at.x) cy=(at.y) r=(length(RIDER_RADIUS)) fill=(insignia.colour(officer.side)) stroke=(INK) {}
            @let date = view.knowledge.as_ref().zip(officer.leads).and_then(|(it, id)| it.date_of(id, &view.setup));
            @let date = date.map(|it| format!(" ({it})")).unwrap_or_default();
            (lettering.name(at, &(view.details.name(Piece::Officer(officer.id)) + &date)))
        }
    }
}

/// A ring for each, with a star in its holder's colour.
pub fn objectives(plan: Plan, view: &DynView, size: f32) -> Markup {
    let insignia = Insignia::of(&view.setup);
    let star = |at: Point| {
        let rays = compass(10).zip([1.0, 0.42].into_iter().cycle());
        let points: Vec<_> =
            rays.map(|(way, reach)| at + way.perp() * reach * size / 16.0).collect();
        plan.shape(&points)
    };
    html! {
        @for (objective, holder) in view.holders.of(&view.setup.victory.objectives) {
            @let at = plan.at(objective.at);
            g stroke=(INK) {
                title { (objective.name) }
                circle cx=(at.x) cy=(at.y) r=(length(objective.radius)) fill="none" stroke-dasharray="4 3" {}
                path d=(star(objective.at)) fill=(holder.map_or("#fff", |side| insignia.colour(side))) {}
            }
        }
    }
}

/// Arrows for moves, dots for rides, dashes for fire, a burst for a melee, and a cross for a loss.
/// `pen` is the width of a line.
pub fn traces(plan: Plan, traces: &[Trace], insignia: &Insignia, pen: f32) -> Markup {
    let head = |path: &Path| {
        let ((tip, way), size) = (path.at(path.length() - Inches(0.5)), pen * 0.22);
        let back = tip - way * size * 1.8;
        plan.shape(&[tip, back + way.perp() * size, back - way.perp() * size])
    };
    let cross = |at: Point| {
        let arms = [Vec2::ONE, Vec2::ONE.perp()].map(|arm| arm * pen * 0.35);
        ruled(plan, arms.into_iter().map(|arm| [at - arm, at + arm]))
    };
    let burst = |at: Point| {
        let rays = compass(16).zip([0.9, 0.45].into_iter().cycle());
        plan.shape(&Vec::from_iter(rays.map(|(way, reach)| at + way * reach * pen)))
    };
    html! {
        @for trace in traces {
            @match trace {
                Trace::Move(side, path) => {
                    @let shaft = path.part(Inches::ZERO, path.length() - Inches(0.5 + pen * 0.3));
                    path d=(plan.line(shaft.points())) fill="none" stroke=(insignia.colour(*side)) stroke-width=(pen) opacity="0.7" {}
                    path d=(head(path)) fill=(insignia.colour(*side)) opacity="0.85" {}
                }
                Trace::Ride(side, path) => {
                    @for (colour, width) in [(INK, 2.1), (insignia.colour(*side), 1.5)] {
                        path.ride d=(plan.line(path.points())) fill="none" stroke=(colour) stroke-width=(pen * width)
                            stroke-linecap="round" stroke-dasharray={ "0 " (pen * 3.4) } {}
                    }
                }
                Trace::Fire(_, line) => {
                    path d=(plan.line(line)) stroke="#c2410c" stroke-width=(pen * 0.5) stroke-dasharray=(pen) {}
                }
                Trace::Melee(at) => {
                    path.fight d=(burst(*at)) fill="#f0c040" stroke=(INK) stroke-width=(pen * 0.3) {}
                }
                Trace::Toll(..) | Trace::Setback(..) => {}
                Trace::Loss(side, at) => {
                    @for (colour, width) in [(INK, 2.0), (insignia.colour(*side), 1.1)] {
                        path d=(cross(*at)) stroke=(colour) stroke-width=(pen * width) stroke-linecap="round" {}
                    }
                }
            }
        }
    }
}
