//! Each side's rolls, beside the spread that fair dice would give.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Account;
use crate::{
    print::{
        page::{coat, swatch},
        plan::{INK, SANS, tenths},
    },
    record::Recorded,
    table::{PerSide, Side},
    umpire::count,
};

/// A die with more faces than this is charted in so many bands.
const MOST_BARS: u8 = 10;
/// Nineteen times in twenty, a total is within this many standard deviations of its mean.
const USUAL: f32 = 1.96;
/// With fewer rolls than this, that rule of thumb does not hold.
const ENOUGH: usize = 10;
const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 80.0;

/// One side's rolls of one kind of die.
struct Spread<'a> {
    faces: u8,
    rolls: &'a [u8],
}

impl<R: Recorded> Account<'_, R> {
    pub(super) fn dice(&self) -> Markup {
        let mut rolls: PerSide<BTreeMap<u8, Vec<u8>>> = PerSide::default();
        for (event, telling) in &self.events {
            for (side, roll) in telling.rolls_by_side(event.side) {
                rolls[side].entry(roll.faces).or_default().push(roll.shows);
            }
        }
        html! {
            p { "Each bar is how often a number came up, and the line across it is how often it should. A high roll is not always a good one." }
            div.sides {
                @for side in Side::BOTH {
                    @let army = &self.now().setup.armies[side];
                    div {
                        h3 { (swatch(army)) (army.name) }
                        @if rolls[side].is_empty() { p.aside { "No dice were rolled." } }
                        @for (&faces, rolls) in &rolls[side] { (Spread { faces, rolls }.chart(&coat(army))) }
                    }
                }
            }
        }
    }
}

impl Spread<'_> {
    /// For each bar: its lowest and highest face, how often they came up, and how often they should.
    fn bars(&self) -> Vec<([u8; 2], usize, f32)> {
        let faces: Vec<u8> = (1..=self.faces).collect();
        let bar = |band: &[u8]| {
            let expected = (self.rolls.len() * band.len()) as f32 / f32::from(self.faces);
            (
                [band[0], band[band.len() - 1]],
                self.rolls.iter().filter(|it| band.contains(it)).count(),
                expected,
            )
        };
        faces.chunks(self.faces.div_ceil(MOST_BARS).into()).map(bar).collect()
    }

    fn verdict(&self) -> String {
        let (rolls, faces) = (self.rolls.len() as f32, f32::from(self.faces));
        let (mean, fair) =
            (self.rolls.iter().map(|&it| f32::from(it)).sum::<f32>() / rolls, (faces + 1.0) / 2.0);
        let play = USUAL * ((faces * faces - 1.0) / 12.0 / rolls).sqrt();
        let averages = format!("They average {mean:.2}, against {fair}");
        let judgement = match mean - fair {
            _ if self.rolls.len() < ENOUGH => return format!("{averages}: too few to judge."),
            luck if luck > play => "unusually high",
            luck if luck < -play => "unusually low",
            _ => "nothing unusual",
        };
        format!(
            "{averages}: {judgement}. Fair dice give {:.2} to {:.2} in 19 battles out of 20.",
            fair - play,
            fair + play
        )
    }

    fn chart(&self, colour: &str) -> Markup {
        let bars = self.bars();
        let tallest =
            bars.iter().fold(1.0, |most: f32, &(_, seen, due)| most.max(due).max(seen as f32));
        let (pitch, y) =
            (WIDTH / bars.len() as f32, |count: f32| tenths(HEIGHT * (1.0 - count / tallest)));
        html! {
            figure.spread {
                svg viewBox={ "0 -16 " (WIDTH) " " (HEIGHT + 34.0) } font-family=(SANS) font-size="11" text-anchor="middle" fill=(INK)
                    role="img" aria-label={ "The rolls of a d" (self.faces) } {
                    @for (&([low, high], seen, due), place) in bars.iter().zip(0u8..) {
                        @let (left, middle) = (tenths(pitch * f32::from(place)), tenths(pitch * (f32::from(place) + 0.5)));
                        rect x=(left + 4.0) y=(y(seen as f32)) width=(tenths(pitch - 8.0)) height=(tenths(HEIGHT - y(seen as f32)))
                            fill=(colour) fill-opacity="0.6" stroke=(INK) stroke-width="0.5" {}
                        path d={ "M" (left) " " (y(due)) "h" (tenths(pitch)) } stroke=(INK) stroke-width="1.5" {}
                        text x=(middle) y=(y(due.max(seen as f32)) - 4.0) { (seen) }
                        text x=(middle) y=(HEIGHT + 14.0) font-weight="bold" { @if low < high { "≤" } (high) }
                    }
                }
                figcaption { b { "d" (self.faces) ", " (count(self.rolls.len(), "roll")) ". " } (self.verdict()) }
            }
        }
    }
}
