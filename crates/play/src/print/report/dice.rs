//! Each side's rolls, beside the spread that fair dice would give.

use galloper_core::{
    chance::{Bar, Spread},
    table::{PerSide, Side},
    umpire::{Telling, count},
};
use maud::{Markup, html};

use super::Account;
use crate::print::{
    page::{coat, swatch},
    plan::{INK, SANS, tenths},
};

const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 80.0;

impl Account {
    pub(super) fn dice(&self) -> Markup {
        let told = || self.events.iter().map(|event| (event.side, &event.telling));
        let spreads = PerSide::from_fn(|side| Telling::spreads(told(), side));
        html! {
            p { "Each bar is how often a number came up, and the line across it is how often it should. A high roll is not always a good one." }
            div.sides {
                @for side in Side::BOTH {
                    @let army = &self.now().setup.armies[side];
                    div {
                        h3 { (swatch(army)) (army.name) }
                        @if spreads[side].is_empty() { p.aside { "No dice were rolled." } }
                        @for spread in &spreads[side] { (chart(spread, &coat(army))) }
                    }
                }
            }
        }
    }
}

fn chart(spread: &Spread, colour: &str) -> Markup {
    let bars = spread.bars();
    let tallest = Bar::tallest(&bars);
    let (pitch, y) =
        (WIDTH / bars.len() as f32, |count: f32| tenths(HEIGHT * (1.0 - count / tallest)));
    html! {
        figure.spread {
            svg viewBox={ "0 -16 " (WIDTH) " " (HEIGHT + 34.0) } font-family=(SANS) font-size="11" text-anchor="middle" fill=(INK)
                role="img" aria-label={ "The rolls of a d" (spread.faces) } {
                @for (&Bar { faces: [low, high], seen, due }, place) in bars.iter().zip(0u8..) {
                    @let (left, middle) = (tenths(pitch * f32::from(place)), tenths(pitch * (f32::from(place) + 0.5)));
                    rect x=(left + 4.0) y=(y(seen as f32)) width=(tenths(pitch - 8.0)) height=(tenths(HEIGHT - y(seen as f32)))
                        fill=(colour) fill-opacity="0.6" stroke=(INK) stroke-width="0.5" {}
                    path d={ "M" (left) " " (y(due)) "h" (tenths(pitch)) } stroke=(INK) stroke-width="1.5" {}
                    text x=(middle) y=(y(due.max(seen as f32)) - 4.0) { (seen) }
                    text x=(middle) y=(HEIGHT + 14.0) font-weight="bold" { @if low < high { "≤" } (high) }
                }
            }
            figcaption { b { "d" (spread.faces) ", " (count(spread.rolls.len(), "roll")) ". " } (spread.verdict()) }
        }
    }
}
