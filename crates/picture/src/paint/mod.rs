//! The art: terrain, troops and bands, as patches of colour. All of it is worked out here, so it is
//! sharp at any zoom.

mod blocks;
mod camps;
mod canvas;
mod cloth;
mod country;
mod flags;
mod horses;
mod men;
mod shading;
mod stands;
mod towns;
mod trees;
mod uniform;
mod ways;
mod zones;

use egui::Color32;
use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{Feature, Ground, PerSide, Point},
};

pub use self::{
    canvas::{Canvas, Daub},
    cloth::frame,
    flags::{BEAD, staff},
    shading::{Ramp, Shading},
    zones::ink_of,
};
use crate::{
    figures::{Dress, Look},
    scene::Zone,
    viewport::Detail,
};

/// The sun is in the north-west: this is the shadow of something an inch tall.
const SHADOW: Point = Point::new(0.55, -0.65);
const SHADE: Color32 = Color32::from_black_alpha(84);

/// The dice that place one feature's trees and roofs, so that a table always looks the same.
fn whim(feature: usize) -> Dice {
    Dice::new(Seed(0), Stream::Decoration(feature as u32))
}

/// Paints the cloth and all the terrain, from the ground up.
pub fn scenery(ground: &Ground) -> Canvas {
    let mut canvas = Canvas::default();
    let features = || ground.features().iter().enumerate();
    cloth::paint(&mut canvas, ground.size(), &mut whim(features().len()));
    for (index, feature) in features().filter(|(_, f)| matches!(f, Feature::Hill { .. })) {
        country::hill(&mut canvas, feature, &mut whim(index));
    }
    for (index, feature) in features() {
        country::floor(&mut canvas, feature, &mut whim(index));
    }
    ways::waters(&mut canvas, ground, &mut whim(features().len() + 1));
    ways::roads(&mut canvas, ground);
    for (index, feature) in features() {
        let (dice, area) = (&mut whim(index), feature.area());
        match (feature, area) {
            (Feature::Town { .. }, Some(area)) => towns::paint(&mut canvas, &area, ground, dice),
            (Feature::Woods { .. }, Some(area)) => trees::wood(&mut canvas, &area, ground, dice),
            (Feature::Camp { .. }, Some(area)) => camps::tents(&mut canvas, &area, ground, dice),
            (Feature::Earthwork { course }, _) => camps::earthwork(&mut canvas, course),
            (Feature::Hedge { course }, _) => trees::hedge(&mut canvas, course, dice),
            (Feature::Wall { course }, _) => country::wall(&mut canvas, course, dice),
            _ => {}
        }
    }
    canvas
}

/// `pen` is the width of a hatching line, in inches.
pub fn zones(zones: &[Zone], coats: PerSide<Color32>, pen: f32) -> Canvas {
    let mut canvas = Canvas::default();
    for zone in zones {
        zones::paint(&mut canvas, zone, coats[zone.side], pen);
    }
    canvas
}

/// A miniature about its own centre, facing north. `colour` is its side's.
pub fn figure(look: Look, dress: Dress, colour: Color32, detail: Detail) -> Canvas {
    let (mut canvas, uniform) = (Canvas::default(), uniform::Uniform::new(dress, colour));
    let is_close = detail == Detail::Figures;
    match look {
        _ if let Some(faded) = dress.faded => blocks::marker(&mut canvas, look, colour, faded),
        Look::Stand(stand) if is_close => stands::stand(&mut canvas, stand, uniform, colour),
        Look::Stand(stand) => blocks::block(&mut canvas, stand, colour),
        Look::Flag(colours, beads) => flags::flag(&mut canvas, colours, beads, colour),
        Look::Rider(rank) => blocks::rider(&mut canvas, rank, colour, is_close.then_some(uniform)),
        Look::Fallen => men::fallen(&mut canvas, uniform),
        Look::Smoke => stands::smoke(&mut canvas),
    }
    canvas
}

/// Whether something of this radius can be painted here without hiding a road or a river.
fn is_open(ground: &Ground, at: Point, radius: f32) -> bool {
    let off_road =
        ground.roads().nearest(at).is_none_or(|(_, off)| off.0 > ways::ROAD / 2.0 + radius);
    off_road && ground.bears_rider(at)
}

/// A colour made lighter (above 1) or darker.
pub fn lit(colour: Color32, light: f32) -> Color32 {
    let [r, g, b] =
        [colour.r(), colour.g(), colour.b()].map(|part| (f32::from(part) * light) as u8);
    Color32::from_rgb(r, g, b)
}
