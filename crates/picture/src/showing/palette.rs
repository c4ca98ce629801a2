//! The armies' colours, for those who cannot tell red or brown from the green of the cloth.

use egui::{Color32, Context};
use galloper_core::{
    table::{PerSide, Side},
    umpire::Army,
};
use galloper_play::record::Palette;

use super::Showing;
use crate::{paint::lit, theme};

/// One is much darker than the cloth and the other much lighter, so they differ even in grey.
const NAVY: Color32 = Color32::from_rgb(10, 56, 168);
const PRIMROSE: Color32 = Color32::from_rgb(255, 226, 96);

/// The army whose own uniform is the bluer keeps blue.
pub fn coats_in(palette: Palette, uniforms: PerSide<Color32>) -> PerSide<Color32> {
    let [one, two] = uniforms.0.map(|coat| i16::from(coat.b()) - i16::from(coat.r()));
    match palette {
        Palette::Uniforms => apart(uniforms),
        Palette::ColourBlind if one >= two => PerSide([NAVY, PRIMROSE]),
        Palette::ColourBlind => PerSide([PRIMROSE, NAVY]),
    }
}

/// The darker of two uniforms is deepened, until they differ in grey or it is nearly black.
fn apart(uniforms: PerSide<Color32>) -> PerSide<Color32> {
    const ENOUGH: f32 = 2.4;
    let depth = |side| theme::contrast(uniforms[side], Color32::WHITE);
    let darker = if depth(Side::One) > depth(Side::Two) { Side::One } else { Side::Two };
    let shades = [1.0, 0.9, 0.8, 0.7, 0.6].map(|light| lit(uniforms[darker], light));
    let enough =
        shades.into_iter().find(|&it| theme::contrast(it, uniforms[darker.enemy()]) >= ENOUGH);
    let mut coats = uniforms;
    coats[darker] = enough.unwrap_or(shades[4]);
    coats
}

/// The colours in which to show two armies.
pub fn coats(context: &Context, armies: &PerSide<Army>) -> PerSide<Color32> {
    coats_in(Showing::of(context).palette, theme::uniforms(armies))
}
