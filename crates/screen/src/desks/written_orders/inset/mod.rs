//! The combat inset: the two lines face each other, and close card by card.

mod field;
mod round;
mod score;
mod units;

use bevy_egui::egui::{Align2, Area, Order, Painter, Rect, Sense, Ui, Vec2, WidgetType, vec2};
use galloper_core::{
    table::{Edge, Outline, Point, Side, UnitId},
    umpire::{CommandSetup, UnitSetup},
};
use galloper_rules::written_orders::{
    View, WrittenOrders,
    combat::{Combat, Fighter, Ranks},
};

pub use self::round::Round;
use crate::widgets::{
    self,
    theme::{self, GOLD},
};

const HEIGHT: f32 = 408.0;
const MARGIN: f32 = 12.0;
const HEADING: f32 = 30.0;
/// The depth of the row in which each unit has its name, track and dice.
const ROSTER: f32 = 62.0;
/// The width of the column that holds the deck.
const DECK: f32 = 104.0;
/// The most width that one unit is given.
const LANE: f32 = 146.0;
/// The width of table that the inset leaves in sight, if it can.
const BESIDE: f32 = 250.0;

fn brigades<'a>(
    combat: &'a Combat,
    side: Side,
    view: &'a View,
) -> impl Iterator<Item = &'a CommandSetup<WrittenOrders>> {
    combat.brigades.iter().map(|&id| view.setup.command(id)).filter(move |c| c.side == side)
}

/// The corners of the box round the heads of the brigades in the combat.
fn bounds(combat: &Combat, view: &View) -> [Point; 2] {
    let heads = combat.brigades.iter().filter_map(|&id| view.forces.command(id)?.state.trail.end());
    Outline(heads.collect()).bounds()
}

/// The inset's place in the table's frame: a bottom corner, on the side away from the combat.
fn place(combat: &Combat, view: &View, frame: Rect) -> Rect {
    let units = |side| brigades(combat, side, view).map(|brigade| brigade.units.len()).sum();
    let lanes: usize = Side::BOTH.map(units).into_iter().fold(3, usize::max);
    let (frame, surround) = (frame.shrink(8.0), DECK + 2.0 * MARGIN);
    let width =
        (lanes as f32 * LANE + surround).min(frame.width() - BESIDE).max(2.0 * LANE + surround);
    let [west, east] = bounds(combat, view).map(|corner| corner.x);
    let in_the_east = west.midpoint(east) > view.setup.ground.size().x / 2.0;
    let corner = if in_the_east { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    corner.align_size_within_rect(vec2(width, HEIGHT), frame)
}

/// Where on the table the combat is, and the part of the frame that the inset leaves clear.
pub fn scene(view: &View, frame: Rect) -> Option<([Point; 2], Rect)> {
    let combat = view.state.combat.as_ref()?;
    let inset = place(combat, view, frame);
    let (left, right) = (frame.with_max_x(inset.left()), frame.with_min_x(inset.right()));
    Some((bounds(combat, view), if left.width() > right.width() { left } else { right }))
}

pub fn show(ui: &mut Ui, view: &View, frame: Rect, round: &Round) {
    let Some(combat) = &view.state.combat else { return };
    let place = place(combat, view, frame);
    let contents = |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(place.shrink(MARGIN).size(), Sense::hover());
        widgets::announce(&response, WidgetType::Label, "Combat inset");
        let below_heading = rect.with_min_y(rect.top() + HEADING);
        let field = below_heading.with_max_x(rect.right() - DECK).shrink2(vec2(0.0, ROSTER));
        let ranks = Ranks::of(&view.forces);
        let inset = Inset { ui, painter: ui.painter(), view, combat, ranks, round, field };
        inset.heading(rect);
        inset.field();
        inset.rosters();
        inset.melee();
        inset.deck(below_heading.with_min_x(field.right() + 8.0));
    };
    let area = Area::new("inset".into()).order(Order::Middle).fixed_pos(place.min).fade_in(false);
    area.show(ui.ctx(), |ui| widgets::sheet().inner_margin(MARGIN - 1.0).show(ui, contents));
}

struct Inset<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    view: &'a View,
    combat: &'a Combat,
    ranks: Ranks,
    round: &'a Round,
    /// The ground between and behind the two lines.
    field: Rect,
}

/// The strip of the inset that one unit has.
struct Lane<'a> {
    unit: &'a UnitSetup<WrittenOrders>,
    side: Side,
    /// `None` once the unit has been removed.
    fighter: Option<&'a Fighter>,
    middle: f32,
    width: f32,
}

impl Inset<'_> {
    /// The way that a side advances on screen. Each faces as it does on the table.
    fn forward(&self, side: Side) -> Vec2 {
        let from_the_top =
            matches!(self.view.setup.armies[Side::One].baseline, Edge::North | Edge::East);
        if (side == Side::One) == from_the_top { Vec2::DOWN } else { Vec2::UP }
    }

    fn lanes(&self) -> impl Iterator<Item = Lane<'_>> {
        Side::BOTH.into_iter().flat_map(move |side| {
            let units: Vec<_> =
                brigades(self.combat, side, self.view).flat_map(|c| &c.units).collect();
            let width = (self.field.width() / units.len() as f32).min(LANE);
            let left = self.field.center().x - width * units.len() as f32 / 2.0;
            units.into_iter().enumerate().map(move |(index, unit)| Lane {
                unit,
                side,
                fighter: self.ranks.0.iter().find(|fighter| fighter.id == unit.id),
                middle: left + (index as f32 + 0.5) * width,
                width,
            })
        })
    }

    fn lane(&self, unit: UnitId) -> Option<Lane<'_>> {
        self.lanes().find(|lane| lane.unit.id == unit)
    }

    fn heading(&self, rect: Rect) {
        let [attackers, defenders] = self.combat.sides().map(|side| {
            let names = brigades(self.combat, side, self.view).map(|brigade| brigade.name.as_str());
            names.collect::<Vec<_>>().join(", ")
        });
        let painter = self.painter.with_clip_rect(rect);
        let title = format!("{attackers} against {defenders}");
        painter.text(rect.left_top(), Align2::LEFT_TOP, title, theme::serif(21.0), GOLD);
    }
}
