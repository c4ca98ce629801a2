//! The armies' colours, for those who cannot tell red or brown from the green of the cloth.

use egui::{Color32, Context};
use galloper_core::{
    table::{PerSide, Ranking, Side},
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

/// One of two uniforms is deepened, as little as will make them differ in grey, or else as is best.
fn apart(uniforms: PerSide<Color32>) -> PerSide<Color32> {
    const ENOUGH: f32 = 2.4;
    let deepened = |(light, side): (f32, Side)| {
        let mut coats = uniforms;
        coats[side] = lit(coats[side], light);
        coats
    };
    let ways = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5]
        .into_iter()
        .flat_map(|light| Side::BOTH.map(|it| (light, it)));
    let contrast = |coats: &PerSide<Color32>| theme::contrast(coats[Side::One], coats[Side::Two]);
    let ways = ways.map(deepened);
    ways.clone().find(|it| contrast(it) >= ENOUGH).or(ways.most_by(contrast)).unwrap_or(uniforms)
}

/// The colours in which to show two armies.
pub fn coats(context: &Context, armies: &PerSide<Army>) -> PerSide<Color32> {
    coats_in(Showing::of(context).palette, theme::uniforms(armies))
}
