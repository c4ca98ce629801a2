//! What is to be seen on the table at one instant.

use std::sync::Arc;

use egui::{Color32, Rect};
use galloper_core::{
    table::{Ground, Outline, PerSide, Point, Side},
    umpire::{Mark, Reach, Setup, Threat, Viewer},
};
use galloper_play::record::{BattleConfig, Palette, Preferences};

use crate::{
    figures::{Figure, Look, figures},
    paint::Shading,
    showing::coats_in,
    theme,
    viewport::Viewport,
};

#[derive(Clone, Debug)]
pub struct TableScene {
    pub ground: Arc<Ground>,
    pub uniforms: PerSide<Color32>,
    pub palette: Palette,
    pub viewport: Viewport,
    /// The bands of a view, or the fog.
    pub shading: Option<Arc<Shading>>,
    pub zones: Vec<Zone>,
    /// The fallen, who lie under the figures, and the smoke that hangs over them.
    pub litter: Vec<Figure>,
    /// From the bottom up.
    pub figures: Vec<Figure>,
}

impl TableScene {
    pub fn bare(setup: &Setup) -> Self {
        Self {
            ground: Arc::clone(&setup.ground),
            uniforms: theme::uniforms(&setup.armies),
            palette: Palette::default(),
            viewport: Viewport::new(setup.ground.size()),
            shading: None,
            litter: Vec::new(),
            figures: Vec::new(),
            zones: Vec::new(),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.shading.as_ref().is_some_and(|it| it.quietens())
    }

    pub fn coats(&self) -> PerSide<Color32> {
        coats_in(self.palette, self.uniforms)
    }

    /// Shows it through another part of the window, and in the player's colours.
    pub fn reframe(&mut self, frame: Rect, preferences: &Preferences) {
        self.viewport = self.viewport.framed(frame);
        self.palette = preferences.palette;
    }

    /// Every miniature, from the bottom up.
    pub fn in_order(&self) -> impl Iterator<Item = &Figure> {
        let litter = |look| self.litter.iter().filter(move |it| it.look == look);
        litter(Look::Fallen).chain(&self.figures).chain(litter(Look::Smoke))
    }

    /// Shows the zones among some marks.
    pub fn show_zones(&mut self, marks: &[Mark]) {
        let zones = marks.iter().filter_map(|mark| match mark {
            &Mark::Zone { side, threat, ref reach } => {
                Some(Zone { side, threat, reach: reach.clone() })
            }
            _ => None,
        });
        self.zones = zones.collect();
    }

    /// The corners of the ground that the armies and their objectives are on, once both have come.
    pub fn battlefield(&self, setup: &Setup) -> Option<[Point; 2]> {
        let has_come = |side| self.figures.iter().any(|it| it.side == side && it.base().is_some());
        let places = self.figures.iter().map(|figure| figure.at);
        let objectives = setup.victory.objectives.iter().map(|objective| objective.at);
        let is_set = Side::BOTH.into_iter().all(has_come) && setup.victory.goals.is_empty();
        is_set.then(|| Outline(places.chain(objectives).collect()).bounds())
    }

    /// The corners of the ground on which the armies are nearest to each other.
    pub fn front_line(&self) -> Option<[Point; 2]> {
        const DEPTH: f32 = 6.0;
        let stands = self.figures.iter().filter(|figure| figure.base().is_some());
        let gap = |ours: &Figure| {
            stands
                .clone()
                .filter(|theirs| theirs.side != ours.side)
                .map(|theirs| theirs.at.distance(ours.at))
                .fold(f32::INFINITY, f32::min)
        };
        let gaps: Vec<(Point, f32)> = stands.clone().map(|stand| (stand.at, gap(stand))).collect();
        let least = gaps.iter().map(|&(_, gap)| gap).reduce(f32::min)?;
        Some(
            Outline(
                gaps.into_iter()
                    .filter(|&(_, gap)| gap <= least + DEPTH)
                    .map(|(at, _)| at)
                    .collect(),
            )
            .bounds(),
        )
    }

    /// The table as a scenario sets it out.
    pub fn before_play(config: &BattleConfig) -> Self {
        Self { figures: figures(&config.begin().view(Viewer::Both)), ..Self::bare(&config.setup) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub side: Side,
    pub threat: Threat,
    pub reach: Reach,
}
