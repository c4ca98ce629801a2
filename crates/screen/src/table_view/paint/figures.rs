//! The miniatures, seen from above. Each is drawn facing north, about its own centre.

use bevy_egui::egui::Color32;
use bevy_math::Vec2;
use galloper_core::{
    table::{Footprint, Point, RIDER_RADIUS},
    umpire::FigureKind,
};

use super::{
    flags::flag,
    lit,
    sketch::{BLACK, HIDES, Hat, Sketch, Uniform},
};
use crate::{
    table_view::scene::{Look, Rank},
    widgets::theme::{ALARM, CREAM, GOLD, INK, is_pale},
};

const FLOCK: Color32 = Color32::from_rgb(150, 150, 98);
const GREY: Color32 = Color32::from_rgb(226, 222, 212);

/// A stand with its figures, or from far off a plain block. Its front edge is pale, unless
/// its coats are.
pub fn stand(figure_kind: FigureKind, size: Footprint, coat: Color32, close_up: bool) -> Sketch {
    let (mut sketch, width, depth) = (Sketch::default(), size.width.0, size.depth.0);
    let (ink, flock) = if is_pale(coat) { (INK, lit(FLOCK, 0.5)) } else { (CREAM, FLOCK) };
    sketch.block(Point::ZERO, [width, depth], lit(coat, 0.4));
    if !close_up {
        sketch.block(Point::ZERO, [width - 0.08, depth - 0.14], coat);
        symbol(&mut sketch, figure_kind, Vec2::new(width / 2.0 - 0.12, depth / 2.0 - 0.16), ink);
        sketch.block(Vec2::Y * (depth / 2.0 - 0.11), [width - 0.08, 0.09], ink);
        return sketch;
    }
    sketch.block(Point::ZERO, [width - 0.03, depth - 0.03], coat);
    sketch.block(Point::ZERO, [width - 0.13, depth - 0.13], flock);
    sketch.block(Vec2::Y * (depth / 2.0 - 0.04), [width - 0.03, 0.05], CREAM);
    let hat = match figure_kind {
        FigureKind::Battalion | FigureKind::Horse => Hat::Shako,
        FigureKind::Pike | FigureKind::Sword | FigureKind::Lancers | FigureKind::Harquebusiers => {
            Hat::Helmet
        }
        FigureKind::Shot | FigureKind::LightHorse => Hat::Broad,
        _ => Hat::Cap,
    };
    let uniform = Uniform { coat, hat };
    figures(&mut sketch, figure_kind, Vec2::new(width, depth), uniform);
    sketch
}

/// The map-maker's sign for an arm, inside a box with this corner.
fn symbol(sketch: &mut Sketch, figure_kind: FigureKind, corner: Vec2, ink: Color32) {
    match figure_kind {
        FigureKind::Battalion | FigureKind::Regiment | FigureKind::Skirmishers => {}
        FigureKind::Horse | FigureKind::Troopers | FigureKind::Harquebusiers => {
            sketch.line(-corner, corner, 0.1, ink)
        }
        FigureKind::Lancers => sketch.line(-corner, corner, 0.24, ink),
        FigureKind::Pike => {
            for across in [-0.6, 0.0, 0.6] {
                let x = corner.x * across;
                sketch.line(Vec2::new(x, -corner.y), Vec2::new(x, corner.y + 0.5), 0.09, ink);
            }
        }
        FigureKind::Shot => {
            for across in [-0.5, 0.5] {
                sketch.oval(Vec2::new(corner.x * across, -0.05), [0.1; 2], ink);
            }
        }
        FigureKind::Sword => {
            sketch.line(Vec2::new(-corner.x, -0.08), Vec2::new(corner.x, -0.08), 0.1, ink)
        }
        FigureKind::Dismounted | FigureKind::LightHorse => {
            sketch.line(-corner, Vec2::X * corner.x, 0.1, ink)
        }
        FigureKind::Gun => {
            sketch.line(Vec2::Y * -corner.y * 0.5, Vec2::Y * corner.y, 0.26, ink);
        }
        FigureKind::Limber => sketch.oval(Point::ZERO, [corner.min_element() * 0.55; 2], ink),
    }
}

fn figures(sketch: &mut Sketch, figure_kind: FigureKind, base: Vec2, uniform: Uniform) {
    let at = |across: f32, ahead: f32| Vec2::new(across, ahead) * base;
    let (man, horse) = ((base.x * 0.29).min(base.y * 0.39), (base.y * 0.88).min(base.x * 1.2));
    let mut file = |places: &[(f32, f32)], size: f32| {
        for &(across, ahead) in places {
            sketch.infantryman(at(across, ahead), size, uniform);
        }
    };
    match figure_kind {
        FigureKind::Battalion => {
            for rank in [0.14, -0.23] {
                file(&[(-0.29, rank), (0.0, rank), (0.29, rank)], man);
            }
        }
        FigureKind::Regiment => {
            file(&[(-0.24, 0.13), (0.16, 0.13), (-0.16, -0.22), (0.24, -0.22)], man * 1.15)
        }
        FigureKind::Shot => {
            file(&[(-0.25, 0.14), (0.17, 0.14), (-0.17, -0.22), (0.25, -0.22)], man * 1.1)
        }
        FigureKind::Pike => {
            for (rank, across) in [0.22, -0.04, -0.3]
                .into_iter()
                .flat_map(|rank| [-0.3, 0.0, 0.3].map(|it| (rank, it)))
            {
                sketch.pikeman(at(across + rank * 0.12, rank), man * 0.92, uniform);
            }
        }
        FigureKind::Sword => {
            for (across, ahead) in [(-0.27, 0.14), (0.19, 0.14), (-0.15, -0.22), (0.29, -0.22)] {
                sketch.swordsman(at(across, ahead), man * 1.05, uniform);
            }
        }
        FigureKind::Lancers => {
            for (across, hide) in [-0.23, 0.23].into_iter().zip(HIDES) {
                sketch.lancer(at(across, 0.0), horse, hide, uniform);
            }
        }
        FigureKind::LightHorse => {
            for ((across, ahead), hide) in
                [(-0.22, 0.08), (0.22, -0.08)].into_iter().zip([GREY, HIDES[0]])
            {
                sketch.horseman(at(across, ahead), horse * 0.85, hide, uniform);
            }
        }
        FigureKind::Skirmishers => file(&[(-0.26, 0.12), (0.24, -0.1)], man * 1.15),
        FigureKind::Dismounted => {
            file(&[(-0.27, 0.28), (0.0, 0.24), (0.27, 0.28)], man);
            for (across, hide) in [-0.2, 0.2].into_iter().zip(HIDES) {
                sketch.horse(at(across, -0.19), horse * 0.58, hide);
            }
        }
        FigureKind::Horse | FigureKind::Troopers | FigureKind::Harquebusiers => {
            for (across, hide) in [-0.22, 0.22].into_iter().zip(HIDES) {
                sketch.horseman(at(across, 0.0), horse, hide, uniform);
            }
        }
        FigureKind::Gun => {
            sketch.gun(at(0.0, 0.15), horse * 0.85);
            for (across, ahead) in [(-0.29, -0.12), (0.29, -0.12), (-0.2, -0.34), (0.22, -0.32)] {
                sketch.man(at(across, ahead), man * 0.9, uniform);
            }
        }
        FigureKind::Limber => {
            sketch.gun(at(0.0, -0.28), horse * -0.55);
            sketch.horseman(at(-0.19, 0.19), horse * 0.62, HIDES[0], uniform);
            sketch.horse(at(0.19, 0.19), horse * 0.62, HIDES[1]);
        }
    }
}

fn rider(rank: Rank, coat: Color32, close_up: bool) -> Sketch {
    let (mut sketch, radius) = (Sketch::default(), RIDER_RADIUS.0);
    let (rim, hide) = match rank {
        Rank::Commander => (GOLD, GREY),
        Rank::Leader | Rank::Staff => (CREAM, HIDES[1]),
        Rank::Vacant => (ALARM, BLACK),
        Rank::Courier => (coat, HIDES[0]),
    };
    sketch.oval(Point::ZERO, [radius; 2], BLACK);
    sketch.oval(Point::ZERO, [radius * 0.92; 2], rim);
    sketch.oval(Point::ZERO, [radius * 0.68; 2], if rank == Rank::Courier { CREAM } else { coat });
    match rank {
        Rank::Vacant => sketch.oval(Point::ZERO, [radius * 0.68; 2], hide),
        _ if close_up => {
            sketch.horseman(Point::ZERO, radius * 2.1, hide, Uniform { coat, hat: Hat::Shako })
        }
        Rank::Commander => sketch.oval(Point::ZERO, [radius * 0.3; 2], GOLD),
        Rank::Courier => sketch.block(Point::ZERO, [radius * 0.5, radius * 0.7], coat),
        Rank::Leader | Rank::Staff => {}
    }
    sketch
}

pub fn sketch(look: Look, coat: Color32, close_up: bool) -> Sketch {
    match look {
        Look::Stand(figure_kind, size) => stand(figure_kind, size, coat, close_up),
        Look::Flag(colours, beads) if close_up || beads > 0 => flag(colours, beads, coat),
        Look::Flag(..) => Sketch::default(),
        Look::Rider(rank) => rider(rank, coat, close_up),
    }
}
