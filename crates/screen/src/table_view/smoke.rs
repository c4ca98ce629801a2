//! The smoke of volleys, and a word over each piece that something befell, while a step plays back.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, Painter, Stroke, vec2};
use galloper_core::table::{Base, Piece, Point};

use super::viewport::Viewport;
use crate::widgets::theme::{self, ALARM, CREAM, INK};

const FLASH: Color32 = Color32::from_rgb(255, 214, 110);

/// The piece that a word goes over, the word, and whether it is bad news for him.
pub type Cry = (Piece, String, bool);

#[derive(Clone, Default)]
pub struct Smoke {
    /// Each volley's line, and where each stand that fired it is.
    volleys: Vec<([Point; 2], Vec<Point>)>,
    cries: Vec<(Point, String, Color32)>,
}

impl Smoke {
    /// Each volley is its line of fire and the stands that fire it.
    pub fn new(
        volleys: impl Iterator<Item = ([Point; 2], impl Iterator<Item = Base>)>,
        cries: impl Iterator<Item = Cry>,
        places: &BTreeMap<Piece, Point>,
    ) -> Self {
        let muzzle = |stand: Base| stand.centre + stand.facing * stand.size.depth.0 / 2.0;
        let volleys = volleys.map(|(line, stands)| (line, stands.map(muzzle).collect()));
        let mut gathered: BTreeMap<Piece, (Vec<String>, bool)> = BTreeMap::new();
        for (piece, cry, is_bad) in cries {
            let (words, any_is_bad) = gathered.entry(piece).or_default();
            words.push(cry);
            *any_is_bad |= is_bad;
        }
        let placed = gathered.into_iter().filter_map(|(piece, (words, is_bad))| {
            Some((*places.get(&piece)?, words.join(" "), if is_bad { ALARM } else { CREAM }))
        });
        Self { volleys: volleys.collect(), cries: placed.collect() }
    }

    /// How many seconds its words take to read.
    pub fn reading_time(&self) -> f32 {
        if self.cries.is_empty() { 0.0 } else { 1.3 }
    }

    pub fn show(&self, painter: &Painter, viewport: Viewport, progress: f32) {
        if progress >= 1.0 {
            return;
        }
        for ([from, to], muzzles) in &self.volleys {
            let way = (*to - *from).normalize_or_zero();
            for (index, &muzzle) in muzzles.iter().enumerate() {
                let age = (progress * 1.3 - 0.06 * (index % 3) as f32).clamp(0.0, 1.0);
                let shot = [age * 3.0 - 0.35, age * 3.0]
                    .map(|share| viewport.to_screen(muzzle.lerp(*to, share.clamp(0.0, 1.0))));
                painter.line_segment(shot, Stroke::new(1.5, FLASH));
                for (ahead, size) in [(0.3, 0.3), (0.75, 0.42), (1.2, 0.34)] {
                    let smoke = Color32::from_white_alpha((170.0 * (1.0 - age)) as u8);
                    painter.circle_filled(
                        viewport.to_screen(muzzle + way * ahead * (0.5 + age)),
                        size * (0.5 + age) * viewport.scale(),
                        smoke,
                    );
                }
            }
        }
        for (at, words, colour) in &self.cries {
            let text = painter.layout_no_wrap(words.clone(), theme::bold(12.5), INK);
            let rect = Align2::CENTER_BOTTOM.anchor_size(
                viewport.to_screen(*at) - vec2(0.0, 8.0 + 12.0 * progress),
                text.size(),
            );
            painter.rect_filled(rect.expand2(vec2(6.0, 3.0)), 6, INK);
            painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 5, *colour);
            painter.galley(rect.min, text, INK);
        }
    }
}
