//! The inset's turf, with the stands and the smoke on it.

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::Point,
    umpire::Rules,
};
use galloper_rules::{
    WrittenOrders,
    written_orders::{Event, combat::Fighter},
};

use super::{Inset, Lane};
use crate::{
    app::settings::coats,
    table_view::{
        figures::{Dress, Look, Stand},
        paint::{self, Daub, lit},
        viewport::Detail,
    },
};

const TURF: Color32 = Color32::from_rgb(120, 143, 78);
const SHOT: Color32 = Color32::from_rgb(255, 226, 140);
/// The depth of the ground behind each line.
pub const REAR: f32 = 40.0;
/// The most points to the inch that stands are drawn at.
const LARGEST: f32 = 30.0;

impl Inset<'_> {
    pub(super) fn field(&self) {
        self.turf();
        self.volleys();
        for lane in self.lanes() {
            self.stands(&lane);
        }
    }

    /// Points to the inch across the gap.
    pub(super) fn scale(&self) -> f32 {
        (self.field.height() - 2.0 * REAR) / self.view.setup.values.combat_gap.0
    }

    /// The middle of a unit's front edge, gliding to where the last card has brought it.
    fn front(&self, lane: &Lane) -> Pos2 {
        let advanced = lane.fighter.and_then(Fighter::advanced).unwrap_or_default().0;
        let id = self.ui.id().with((lane.unit.id, self.view.clock.turn, self.view.clock.phase));
        let advanced = self.ui.ctx().animate_value_with_time(id, advanced * self.scale(), 0.3);
        let start = self.field.height() / 2.0 - REAR;
        pos2(lane.middle, self.field.center().y) + self.forward(lane.side) * (advanced - start)
    }

    /// It is ruled in inches from one line to the other.
    fn turf(&self) {
        let (field, mut dice) = (self.field, Dice::new(Seed(0), Stream::Decoration(0)));
        self.painter.rect_filled(field, 5, TURF);
        for inch in 0..=self.view.setup.values.combat_gap.0 as u32 {
            let y = field.top() + REAR + inch as f32 * self.scale();
            self.painter.hline(field.x_range(), y, Stroke::new(1.0, lit(TURF, 0.93)));
        }
        for _ in 0..(field.area() / 900.0) as usize {
            let root =
                field.shrink(8.0).lerp_inside(vec2(dice.between(0.0, 1.0), dice.between(0.0, 1.0)));
            let (height, blade) =
                (dice.between(3.0, 6.0), Stroke::new(1.0, lit(TURF, dice.between(0.76, 1.16))));
            for lean in [-0.6, 0.0, 0.6] {
                self.painter.line_segment([root, root + vec2(lean, -1.0) * height], blade);
            }
        }
    }

    /// A deployed unit stands in line. Any other is drawn small and faint, behind it.
    fn stands(&self, lane: &Lane) {
        let Some(fighter) = lane.fighter else { return };
        let (size, forward) = (self.view.setup.basing.of(fighter.arm), self.forward(lane.side));
        let (width, depth, deployed) = (size.width.0, size.depth.0, fighter.advanced().is_some());
        let fits = ((lane.width - 6.0) / (f32::from(fighter.stands.max(5)) * width))
            .min((REAR - 3.0) / depth)
            .min(LARGEST);
        let (scale, fade) = if deployed { (fits, 0.0) } else { (fits * 0.62, 0.55) };
        let setback = if deployed { depth * scale / 2.0 } else { REAR - 3.0 - depth * scale / 2.0 };
        let middle = self.front(lane) - forward * setback;
        let coat = coats(self.painter.ctx(), &self.view.setup.armies)[lane.side];
        let stand = Stand::at_rest(WrittenOrders::figure_kind_of(fighter.arm), size);
        let (side, detail) = (lane.side, if scale > 17.0 { Detail::Figures } else { Detail::Far });
        let dress =
            Dress { army: WrittenOrders::INFO.colours[side as usize], coat: None, faded: None };
        let canvas = paint::figure(Look::Stand(stand), dress, coat, detail);
        for across in abreast(fighter.stands, width * scale) {
            for daub in &canvas.0 {
                let (Daub::Convex(corners, colour)
                | Daub::Glow { rim: corners, colours: [colour, _], .. }) = daub
                else {
                    continue;
                };
                let place = |at: &Point| middle + across + vec2(-at.x, at.y) * forward.y * scale;
                let corners: Vec<Pos2> = corners.iter().rev().map(place).collect();
                // Smoothing the edges of a speck would only muddy what is under it.
                if Rect::from_points(&corners).size().min_elem() > 1.7 {
                    let colour = colour.lerp_to_gamma(TURF, fade);
                    self.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
                }
            }
        }
    }

    /// Smoke before each battalion that has fired, and a line to each target that it hit.
    fn volleys(&self) {
        let fired = self.round.latest(|event| matches!(event, Event::Fired { .. }).then_some(()));
        let (Some(((), progress)), None) = (fired, self.combat.scores) else { return };
        let painter = self.painter.with_clip_rect(self.field);
        for event in &self.round.events {
            let Event::Fired { unit, target, stands, hits, .. } = *event else { continue };
            let (Some(lane), Some(target)) = (self.lane(unit), self.lane(target)) else { continue };
            let (from, forward) = (self.front(&lane), self.forward(lane.side));
            for (puff, across) in abreast(stands * 3, lane.width / 16.0).enumerate() {
                let billow = [1.0, 0.6, 0.85, 0.5, 0.7][puff % 5];
                let centre = from + across + forward * (3.0 + 11.0 * progress * billow);
                let smoke =
                    Color32::WHITE.lerp_to_gamma(TURF, 0.05 + progress * (0.75 - 0.4 * billow));
                painter.circle_filled(centre, 3.0 + 5.0 * progress * billow, smoke);
            }
            if hits > 0 {
                let shot = [from, from.lerp(self.front(&target), progress)];
                painter.extend(Shape::dashed_line(&shot, Stroke::new(hits.into(), SHOT), 5.0, 4.0));
            }
        }
    }
}

/// The offsets of so many things in a row, about its middle.
fn abreast(count: u8, pitch: f32) -> impl Iterator<Item = Vec2> {
    (0..count)
        .map(move |index| vec2((f32::from(index) + 0.5 - f32::from(count) / 2.0) * pitch, 0.0))
}
