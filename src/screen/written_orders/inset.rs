//! The combat inset: the two lines face each other, and close card by card.

use bevy_egui::egui::{
    Align2, Area, Color32, Order, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetType,
    pos2, vec2,
};

use crate::{
    chance::Odds,
    rules::written_orders::{
        Event, Part, Stage, View, WrittenOrders,
        combat::{Combat, Fighter, Ranks, hits_from_fire, melee_odds, melee_totals},
    },
    screen::{
        paint,
        theme::{self, ALARM, CREAM, DIM, FAINT, GOLD, INK},
        widgets::{self, CARD, DIE},
    },
    table::{Arm, Edge, Piece, Point, Side, UnitId},
    umpire::{Describe, Roll, Track, UnitSetup},
};

const TURF: Color32 = Color32::from_rgb(116, 140, 76);
const HEIGHT: f32 = 384.0;
const MARGIN: f32 = 12.0;
const HEADING: f32 = 30.0;
/// The depth of the row in which each unit has its name, track and dice.
const ROSTER: f32 = 62.0;
/// The depth of the ground behind each line.
const REAR: f32 = 40.0;
const DECK: f32 = 104.0;

/// What has happened since the last card was drawn.
pub struct Round<'a> {
    pub events: &'a [Event],
    /// How many of the events are being played back, and how far that has got.
    pub fresh: usize,
    pub progress: f32,
}

impl Round<'_> {
    /// How far the showing of an event that `is` describes has got, if there is one.
    fn showing(&self, is: impl Fn(&Event) -> bool) -> Option<f32> {
        let index = self.events.iter().position(is)?;
        Some(if index + self.fresh >= self.events.len() { self.progress } else { 1.0 })
    }
}

/// The inset's place in the table's frame: the south-east corner, as wide as its units need.
fn place(combat: &Combat, view: &View, frame: Rect) -> Rect {
    let brigades = combat.brigades.iter().map(|&id| view.setup.command(id));
    let units = |side| brigades.clone().filter(|c| c.side == side).map(|c| c.units.len()).sum();
    let lanes: usize = Side::BOTH.map(units).into_iter().fold(3, usize::max);
    let frame = frame.shrink(8.0);
    let width = lanes as f32 * if lanes > 3 { 96.0 } else { 146.0 } + DECK + 2.0 * MARGIN;
    Align2::RIGHT_BOTTOM
        .align_size_within_rect(vec2(width.min(frame.width()), HEIGHT + 2.0 * MARGIN), frame)
}

/// Where on the table the combat is, and the larger part of the frame that the inset leaves clear.
pub fn scene(view: &View, frame: Rect) -> Option<(Point, Rect)> {
    let combat = view.state.combat.as_ref()?;
    let heads =
        combat.brigades.iter().filter_map(|&id| view.forces.command(id)?.standing.trail.end());
    let inset = place(combat, view, frame);
    let (beside, above) = (frame.with_max_x(inset.left()), frame.with_max_y(inset.top()));
    let clear = if beside.width() > above.height() { beside } else { above };
    Some((heads.sum::<Point>() / combat.brigades.len() as f32, clear))
}

pub fn show(ui: &mut Ui, view: &View, frame: Rect, round: &Round) {
    let Some(combat) = &view.state.combat else { return };
    let place = place(combat, view, frame);
    Area::new("inset".into()).order(Order::Middle).fixed_pos(place.min).fade_in(false).show(
        ui.ctx(),
        |ui| {
            widgets::sheet().inner_margin(MARGIN - 1.0).show(ui, |ui| {
                let (rect, response) =
                    ui.allocate_exact_size(place.shrink(MARGIN).size(), Sense::hover());
                let field = Rect::from_min_max(
                    rect.min + vec2(0.0, HEADING + ROSTER),
                    rect.max - vec2(DECK, ROSTER),
                );
                let inset = Inset {
                    painter: ui.painter(),
                    view,
                    combat,
                    ranks: Ranks::of(&view.forces),
                    round,
                    field,
                };
                widgets::announce(&response, WidgetType::Label, "Combat inset");
                inset.heading(rect);
                inset.ground();
                inset.volleys();
                for side in Side::BOTH {
                    inset.line(side, ui);
                }
                inset.melee();
                inset.deck(Rect::from_min_max(
                    pos2(field.right() + 8.0, rect.top() + HEADING),
                    rect.max,
                ));
            });
        },
    );
}

struct Inset<'a> {
    painter: &'a Painter,
    view: &'a View,
    combat: &'a Combat,
    ranks: Ranks,
    round: &'a Round<'a>,
    /// The ground between and behind the two lines.
    field: Rect,
}

impl Inset<'_> {
    /// The way that a side advances on screen. Each faces as it does on the table.
    fn forward(&self, side: Side) -> Vec2 {
        let from_the_top =
            matches!(self.view.setup.armies[Side::One].baseline, Edge::North | Edge::East);
        if (side == Side::One) == from_the_top { Vec2::DOWN } else { Vec2::UP }
    }

    /// Points to the inch across the gap.
    fn scale(&self) -> f32 {
        (self.field.height() - 2.0 * REAR) / self.view.setup.values.combat_gap.0
    }

    /// A side's units from left to right, with the middle and width of each one's lane.
    fn lanes(&self, side: Side) -> Vec<(&UnitSetup, f32, f32)> {
        let brigades = self.combat.brigades.iter().map(|&id| self.view.setup.command(id));
        let units: Vec<_> = brigades.filter(|c| c.side == side).flat_map(|c| &c.units).collect();
        let width = (self.field.width() / units.len() as f32).min(150.0);
        let left = self.field.center().x - width * units.len() as f32 / 2.0;
        units
            .into_iter()
            .enumerate()
            .map(|(lane, unit)| (unit, left + (lane as f32 + 0.5) * width, width))
            .collect()
    }

    fn fighter(&self, id: UnitId) -> Option<&Fighter> {
        self.ranks.0.iter().find(|fighter| fighter.id == id)
    }

    /// The middle of a unit's front edge.
    fn front(&self, id: UnitId, context: Option<&Ui>) -> Pos2 {
        let side = self.view.setup.unit(id).0.side;
        let x = self.lanes(side).iter().find(|lane| lane.0.id == id).map_or(0.0, |lane| lane.1);
        let advanced =
            self.fighter(id).and_then(Fighter::advanced).unwrap_or_default().0 * self.scale();
        let glide = |ui: &Ui| {
            ui.ctx().animate_value_with_time(
                ui.id().with((id, self.view.clock.turn)),
                advanced,
                0.3,
            )
        };
        let start = self.field.height() / 2.0 - REAR;
        pos2(x, self.field.center().y)
            + self.forward(side) * (context.map_or(advanced, glide) - start)
    }

    fn heading(&self, rect: Rect) {
        let [attackers, defenders] = self.combat.sides().map(|side| {
            let brigades = self.combat.brigades.iter().map(|&id| self.view.setup.command(id));
            brigades
                .filter(|c| c.side == side)
                .map(|c| c.name.as_str())
                .collect::<Vec<_>>()
                .join(", ")
        });
        let title = format!("{attackers} against {defenders}");
        self.painter.with_clip_rect(rect).text(
            rect.left_top(),
            Align2::LEFT_TOP,
            title,
            theme::serif(21.0),
            GOLD,
        );
    }

    /// The turf, ruled in inches.
    fn ground(&self) {
        let values = &self.view.setup.values;
        self.painter.rect_filled(self.field, 5, TURF);
        for inch in 0..=values.combat_gap.0 as u32 {
            let y = self.field.top() + REAR + inch as f32 * self.scale();
            self.painter.hline(
                self.field.x_range(),
                y,
                Stroke::new(1.0, Color32::from_black_alpha(22)),
            );
        }
        if self.combat.scores.is_none() && self.combat.winner.is_none() {
            let gap = format!("Gap {}", self.ranks.gap(values));
            self.painter.text(
                self.field.left_center() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                gap,
                theme::bold(11.5),
                INK,
            );
        }
    }

    fn line(&self, side: Side, ui: &Ui) {
        let forward = self.forward(side);
        let edge = self.field.center().y - forward.y * self.field.height() / 2.0;
        for (unit, x, width) in self.lanes(side) {
            let fighter = self.fighter(unit.id);
            let slot = Rect::from_center_size(
                pos2(x, edge - forward.y * ROSTER / 2.0),
                vec2(width - 4.0, ROSTER),
            );
            self.unit_roster(unit, fighter, slot);
            if let Some(fighter) = fighter {
                self.stands(fighter, self.front(unit.id, Some(ui)), width);
            }
        }
    }

    /// A deployed unit stands in line. Any other is drawn faint, behind it.
    fn stands(&self, fighter: &Fighter, front: Pos2, lane: f32) {
        let (size, forward) = (self.view.setup.basing.of(fighter.arm), self.forward(fighter.side));
        let deployed = fighter.advanced().is_some();
        let scale =
            ((lane - 6.0) / (5.0 * size.width.0)).min((REAR - 3.0) / size.depth.0).min(30.0);
        let scale = if deployed { scale } else { scale * 0.62 };
        let coat = theme::coat(&self.view.setup.armies[fighter.side]);
        let sketch = paint::stand(fighter.arm, size, coat, scale > 11.0);
        let setback = if deployed { 0.0 } else { REAR - 3.0 - size.depth.0 * scale };
        for stand in 0..fighter.stands {
            let across =
                (f32::from(stand) + 0.5 - f32::from(fighter.stands) / 2.0) * size.width.0 * scale;
            let centre =
                front + vec2(across, 0.0) - forward * (size.depth.0 * scale / 2.0 + setback);
            for (corners, colour) in &sketch.0 {
                let corners =
                    corners.iter().rev().map(|at| centre + vec2(-at.x, at.y) * forward.y * scale);
                let colour = if deployed { *colour } else { colour.lerp_to_gamma(TURF, 0.6) };
                let corners: Vec<Pos2> = corners.collect();
                // Smoothing the edges of a speck would only muddy what is under it.
                if Rect::from_points(&corners).size().min_elem() > 1.7 {
                    self.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
                }
            }
        }
    }

    /// A unit's name, its track, and what it has rolled this round or else what it is doing.
    fn unit_roster(&self, unit: &UnitSetup, fighter: Option<&Fighter>, slot: Rect) {
        let (painter, values) =
            (self.painter.with_clip_rect(slot.expand(1.0)), &self.view.setup.values);
        let row = |y: f32| pos2(slot.center().x, slot.top() + y);
        let deployed = fighter.and_then(Fighter::advanced).is_some();
        let name = if slot.width() > 120.0 {
            self.view.setup.name(Piece::Unit(unit.id))
        } else {
            unit.name.clone()
        };
        painter.text(
            row(10.0),
            Align2::CENTER_CENTER,
            name,
            theme::bold(11.0),
            if deployed { CREAM } else { FAINT },
        );
        let boxes = values.boxes_for(unit.stands);
        let track =
            Track { unit: unit.id, boxes, crossed: fighter.map_or(boxes, |f| f.troops.crossed) };
        let pitch = (slot.width() / f32::from(boxes)).min(9.5);
        widgets::paint_track(
            &painter,
            row(24.0) - vec2(pitch * f32::from(boxes) / 2.0, 0.0),
            pitch,
            track,
        );

        let rolls: Vec<(Roll, String, bool)> = (self.round.events.iter())
            .filter_map(|event| match *event {
                Event::Fired { unit: id, roll, hits, .. } if id == unit.id => {
                    let text = ["miss", "1 hit", "2 hits"][usize::from(hits)];
                    Some((Roll { faces: 10, shows: roll }, text.to_owned(), hits > 0))
                }
                Event::Tested { unit: id, roll, needed, .. } if id == unit.id => {
                    let text = if needed.covers(roll) { "firm" } else { "fails" };
                    Some((Roll { faces: 100, shows: roll }, text.to_owned(), !needed.covers(roll)))
                }
                _ => None,
            })
            .collect();
        let each = (slot.width() / rolls.len().max(1) as f32).min(64.0);
        for (index, (roll, text, telling)) in rolls.iter().enumerate() {
            let left = row(46.0) + vec2((index as f32 - rolls.len() as f32 / 2.0) * each, 0.0);
            widgets::paint_die(
                &painter,
                left + vec2(DIE / 2.0 + 2.0, 0.0),
                *roll,
                if *telling { GOLD } else { CREAM },
            );
            if each > 54.0 {
                painter.text(
                    left + vec2(DIE + 6.0, 0.0),
                    Align2::LEFT_CENTER,
                    text,
                    theme::sans(10.5),
                    DIM,
                );
            }
        }
        let hits = Odds::on_die(10, |roll| hits_from_fire(roll, unit.stands, values) > 0);
        let (state, colour) = match fighter.map(|fighter| fighter.troops.part) {
            _ if !rolls.is_empty() => return,
            None => ("removed".to_owned(), ALARM),
            Some(Part::FallenBack) => ("fallen back".to_owned(), ALARM),
            Some(Part::Deployed { .. }) if unit.arm == Arm::Foot => (format!("hits {hits}"), DIM),
            Some(Part::Deployed { .. }) => ("in line".to_owned(), DIM),
            Some(_) => ("in column".to_owned(), FAINT),
        };
        painter.text(row(44.0), Align2::CENTER_CENTER, state, theme::sans(11.0), colour);
    }

    /// Smoke before each battalion that has fired, and a line to each target that it hit.
    fn volleys(&self) {
        let Some(progress) = self.round.showing(|event| matches!(event, Event::Fired { .. }))
        else {
            return;
        };
        let painter = self.painter.with_clip_rect(self.field);
        for event in self.round.events.iter().filter(|_| self.combat.scores.is_none()) {
            let Event::Fired { unit, target, stands, hits, .. } = *event else { continue };
            let (from, forward) =
                (self.front(unit, None), self.forward(self.view.setup.unit(unit).0.side));
            if hits > 0 {
                let shot = [from, from.lerp(self.front(target, None), progress)];
                painter.extend(Shape::dashed_line(
                    &shot,
                    Stroke::new(f32::from(hits), Color32::from_rgb(255, 226, 140)),
                    5.0,
                    4.0,
                ));
            }
            for puff in 0..stands {
                let across = (f32::from(puff) + 0.5 - f32::from(stands) / 2.0) * 14.0;
                let centre = from
                    + vec2(across, 0.0)
                    + forward * (5.0 + progress * (5.0 + f32::from(puff % 2) * 4.0));
                let smoke = Color32::WHITE.lerp_to_gamma(TURF, 0.1 + 0.5 * progress);
                painter.circle_filled(centre, 4.0 + 5.0 * progress, smoke);
            }
        }
    }

    /// The Kill Dice and the melee, on the open ground behind the point of contact.
    fn melee(&self) {
        let Some(scores) = self.combat.scores else { return };
        let sides = self.combat.sides();
        let depth = |side| self.ranks.foremost(side).0;
        let roomier = if depth(sides[0]) >= depth(sides[1]) { sides[0] } else { sides[1] };
        let centre =
            self.field.center() - self.forward(roomier) * (self.field.height() / 2.0 - 40.0);
        let board = Rect::from_center_size(centre, vec2(self.field.width() - 12.0, 68.0));
        self.painter.rect_filled(board, 6, theme::BAR.gamma_multiply(0.92));
        let last_roll = self.round.events.iter().rev().find_map(|event| match event {
            Event::Melee { rolls, .. } => Some(*rolls),
            _ => None,
        });
        for (index, side) in sides.into_iter().enumerate() {
            let row = board.center().y - self.forward(side).y * 16.0;
            let coat = theme::coat(&self.view.setup.armies[side]);
            let dice = self.round.events.iter().find_map(|event| match event {
                Event::KillDice { side: of, rolls, .. } if *of == side => Some(&rolls[..]),
                _ => None,
            });
            let dice = dice.unwrap_or_default();
            let pitch = ((board.width() - 190.0) / dice.len().max(1) as f32).min(DIE + 3.0);
            for (place, &shows) in dice.iter().enumerate() {
                let face =
                    if shows <= self.view.setup.values.kill_on { coat } else { theme::RAISED };
                let at = pos2(board.left() + 20.0 + place as f32 * pitch, row);
                widgets::paint_die(self.painter, at, Roll { faces: 10, shows }, face);
            }
            let (score, both) = (scores[side], sides.map(|side| scores[side]));
            let sum = format!("× ({} + {})", score.stands, score.hits);
            let outcome = match last_roll {
                Some(rolls) => {
                    let die = Roll { faces: 10, shows: rolls[index] };
                    widgets::paint_die(self.painter, pos2(board.right() - 150.0, row), die, CREAM);
                    format!("{sum} = {}", melee_totals(rolls, both)[index])
                }
                None if self.combat.winner.is_some() => String::new(),
                None => format!("{sum}: wins {}", melee_odds([score, scores[side.enemy()]])),
            };
            let colour = if self.combat.winner == Some(side) { GOLD } else { CREAM };
            self.painter.text(
                pos2(board.right() - 132.0, row),
                Align2::LEFT_CENTER,
                outcome,
                theme::bold(12.5),
                colour,
            );
        }
    }

    fn deck(&self, column: Rect) {
        let Some(deck) = WrittenOrders::decks(self.view).pop() else { return };
        let place = |y: f32| {
            Rect::from_center_size(
                pos2(column.center().x + 2.0, column.top() + y + CARD.y / 2.0),
                CARD,
            )
        };
        widgets::paint_pile(self.painter, place(6.0), deck.face_down);
        widgets::paint_place(self.painter, place(130.0));
        let drew = self.round.events.iter().find_map(|event| match event {
            Event::Drew { side, .. } => Some(*side),
            _ => None,
        });
        if let (Some(face), Some(side)) = (&deck.face_up, drew) {
            let turned =
                self.round.showing(|event| matches!(event, Event::Drew { .. })).unwrap_or(1.0);
            let turned = (turned * 1.6).min(1.0);
            widgets::paint_card(self.painter, place(6.0 + 124.0 * turned), face, turned);
            let whose = format!("{} card", self.view.setup.armies[side].name);
            self.painter.text(
                place(130.0).center_bottom() + vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                whose,
                theme::sans(11.0),
                DIM,
            );
        }
        let over = self.view.next_step().is_some_and(|step| step.stage == Stage::Retire);
        if let Some(army) =
            self.combat.winner.filter(|_| over).map(|side| &self.view.setup.armies[side])
        {
            let plaque =
                Rect::from_center_size(place(250.0).center(), vec2(column.width() - 6.0, 56.0));
            self.painter.rect_filled(plaque, 6, theme::coat(army));
            let ink = theme::legible_on(theme::coat(army));
            for (text, y) in [(army.name.as_str(), -11.0), ("win", 11.0)] {
                self.painter.text(
                    plaque.center() + vec2(0.0, y),
                    Align2::CENTER_CENTER,
                    text,
                    theme::serif(21.0),
                    ink,
                );
            }
        }
    }
}
