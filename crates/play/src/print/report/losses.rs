//! The chart of each army's losses, turn by turn.

use galloper_core::{
    table::Side,
    umpire::{DynView, Setup, Track},
};
use maud::{Markup, html};

use super::Account;
use crate::print::{
    page::coat,
    plan::{INK, SANS, tenths},
};

/// The size of the plot, inside its axes.
const WIDTH: f32 = 380.0;
const HEIGHT: f32 = 190.0;

/// A side's boxes that are crossed off, and all that it has.
pub fn lost(view: &DynView, side: Side) -> [u32; 2] {
    let add = |[lost, all]: [u32; 2], it: &Track| {
        [lost + u32::from(it.crossed), all + u32::from(it.boxes)]
    };
    view.tracks(side).iter().fold([0, 0], add)
}

impl Account {
    pub(super) fn losses(&self) -> Markup {
        let Setup { armies, rules, .. } = &*self.now().setup;
        // From the opening of the first turn.
        let has_opening = !self.now().setup.phases.opening.is_empty();
        let moments = &self.moments[usize::from(has_opening).min(self.moments.len() - 1)..];
        let shares = Side::BOTH.map(|side| -> Vec<f32> {
            let losses = moments.iter().map(|view| lost(view, side));
            losses.map(|[lost, all]| 100.0 * lost as f32 / all.max(1) as f32).collect()
        });
        let most = shares.iter().flatten().fold(1.0, |most: f32, &share| most.max(share));
        let (top, turns) = ((most / 10.0).ceil() as u8 * 10, (moments.len() - 1).max(1));
        let x = |turn: usize| tenths(WIDTH * turn as f32 / turns as f32);
        let y = |share: f32| tenths(HEIGHT * (1.0 - share / f32::from(top)));
        let dashes = |side| (side == Side::Two).then_some("7 4");
        html! {
            figure.chart {
                svg viewBox={ "-42 -52 " (WIDTH + 58.0) " " (HEIGHT + 94.0) } font-family=(SANS) font-size="13" fill=(INK)
                    role="img" aria-label="Each army's losses, turn by turn" {
                    @for share in (0..=top).step_by(if top > 50 { 20 } else { 10 }) {
                        path d={ "M0 " (y(share.into())) "h" (WIDTH) } stroke="#cfc3a8" {}
                        text x="-6" y=(y(share.into()) + 4.0) text-anchor="end" { (share) "%" }
                    }
                    @for turn in (0..=turns).step_by(turns.div_ceil(12)) {
                        text x=(x(turn)) y=(HEIGHT + 18.0) text-anchor="middle" { (turn) }
                    }
                    text x=(WIDTH / 2.0) y=(HEIGHT + 37.0) text-anchor="middle" { "After " (rules.turn_is) }
                    @for (side, shares) in Side::BOTH.into_iter().zip(&shares) {
                        @let points = shares.iter().enumerate().map(|(turn, &it)| format!("{} {} ", x(turn), y(it)));
                        @let (key, [lost, all]) = (-42 + 18 * side as i8, lost(self.now(), side));
                        @let d = format!("M0 {key}h29M{}", points.collect::<String>());
                        path d=(d) fill="none" stroke=(INK) stroke-width="4" stroke-dasharray=[dashes(side)] {}
                        path d=(d) fill="none" stroke=(coat(&armies[side])) stroke-width="3" stroke-dasharray=[dashes(side)] {}
                        text x="37" y=(key + 4) { (armies[side].name) ": " (lost) " of " (all) }
                    }
                }
                figcaption { (rules.losses) ", as a share of each army." }
            }
        }
    }
}
