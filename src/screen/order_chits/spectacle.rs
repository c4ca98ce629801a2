//! What one step looks like while it is played back: smoke, and a word over each piece it befell.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, Painter, Stroke, vec2};

use crate::{
    rules::order_chits::{Event, Field, Morale, OrderChits},
    screen::{
        lens::Lens,
        theme::{self, ALARM, CREAM, INK},
    },
    table::{CommandId, Piece, Point, UnitId},
    umpire,
};

const FLASH: Color32 = Color32::from_rgb(255, 214, 110);

#[derive(Default)]
pub struct Spectacle {
    pub is_reveal: bool,
    /// Each volley's line, and where each stand that fired it is.
    volleys: Vec<([Point; 2], Vec<Point>)>,
    cries: Vec<(Point, String, Color32)>,
    /// Where each piece was last seen, for it may be gone by the time that its fate is shown.
    places: BTreeMap<Piece, Point>,
}

impl Spectacle {
    /// Takes in a step's events, and says how many seconds they take to show.
    pub fn witness(&mut self, events: &[umpire::Event<OrderChits>], field: Option<&Field>) -> f32 {
        let Some(field) = field else { return 0.0 };
        self.places
            .extend(field.regiments.iter().map(|unit| (Piece::Unit(unit.id), unit.body.centre())));
        self.places.extend(
            field.leaders.iter().filter_map(|leader| Some((Piece::Command(leader.id), leader.at?))),
        );
        self.places
            .extend(field.couriers.iter().map(|courier| (Piece::Courier(courier.id), courier.at)));
        let events: Vec<&Event> = events.iter().filter_map(umpire::Event::ruling).collect();
        self.is_reveal = events
            .iter()
            .any(|event| matches!(event, Event::Revealed { .. } | Event::Initiative { .. }));
        let volleys = events.iter().filter_map(|event| {
            let Event::Fired { volley, .. } = event else { return None };
            let stands = field.regiment(volley.firer).map_or(&[][..], |unit| unit.body.stands());
            let muzzles = stands
                .iter()
                .take(volley.stands.into())
                .map(|stand| stand.centre + stand.facing * stand.size.depth.0 / 2.0);
            Some((volley.line, muzzles.collect()))
        });
        self.volleys = volleys.collect();

        let mut cries: BTreeMap<Piece, (Vec<String>, bool)> = BTreeMap::new();
        for (piece, cry, is_bad) in events.iter().filter_map(|event| cry(event)) {
            let (words, any_is_bad) = cries.entry(piece).or_default();
            words.push(cry);
            *any_is_bad |= is_bad;
        }
        let placed = cries.into_iter().filter_map(|(piece, (words, is_bad))| {
            Some((*self.places.get(&piece)?, words.join(" "), if is_bad { ALARM } else { CREAM }))
        });
        self.cries = placed.collect();

        let seconds = events.iter().map(|event| match event {
            Event::Moved { .. }
            | Event::Charged { .. }
            | Event::Formed { .. }
            | Event::Fired { .. } => 1.1,
            Event::Rode { .. }
            | Event::Revealed { .. }
            | Event::OfficerRode { .. }
            | Event::FellBack { .. } => 0.7,
            _ => 0.0,
        });
        seconds.fold(if self.cries.is_empty() { 0.0 } else { 1.3 }, f32::max)
    }

    pub fn show(&self, painter: &Painter, lens: Lens, progress: f32) {
        if progress >= 1.0 {
            return;
        }
        for ([from, to], muzzles) in &self.volleys {
            let way = (*to - *from).normalize_or_zero();
            for (index, &muzzle) in muzzles.iter().enumerate() {
                let age = (progress * 1.3 - 0.06 * (index % 3) as f32).clamp(0.0, 1.0);
                let shot = [age * 3.0 - 0.35, age * 3.0]
                    .map(|share| lens.to_screen(muzzle.lerp(*to, share.clamp(0.0, 1.0))));
                painter.line_segment(shot, Stroke::new(1.5, FLASH));
                for (ahead, size) in [(0.3, 0.3), (0.75, 0.42), (1.2, 0.34)] {
                    let smoke = Color32::from_white_alpha((170.0 * (1.0 - age)) as u8);
                    painter.circle_filled(
                        lens.to_screen(muzzle + way * ahead * (0.5 + age)),
                        size * (0.5 + age) * lens.scale(),
                        smoke,
                    );
                }
            }
        }
        for (at, words, colour) in &self.cries {
            let text = painter.layout_no_wrap(words.clone(), theme::bold(12.5), INK);
            let rect = Align2::CENTER_BOTTOM
                .anchor_size(lens.to_screen(*at) - vec2(0.0, 8.0 + 12.0 * progress), text.size());
            painter.rect_filled(rect.expand2(vec2(6.0, 3.0)), 6, INK);
            painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 5, *colour);
            painter.galley(rect.min, text, INK);
        }
    }
}

/// The word for an event, the piece that it goes over, and whether it is bad news for him.
fn cry(event: &Event) -> Option<(Piece, String, bool)> {
    let unit = |id: UnitId, words: &str, is_bad| Some((Piece::Unit(id), words.to_owned(), is_bad));
    let leader = |id: CommandId, words: String, is_bad| Some((Piece::Command(id), words, is_bad));
    match *event {
        Event::Fired { ref volley, figures, .. } if figures > 0 => {
            unit(volley.target, &format!("−{figures}"), false)
        }
        Event::LostStands { unit: id, left: 0, .. } => unit(id, "Destroyed", true),
        Event::Tested { unit: id, was, now, .. } if now < was => unit(id, "Rallies", false),
        Event::Tested { unit: id, was, now, .. } if now > was => {
            unit(id, if now == Morale::Routed { "Routs" } else { "Shaken" }, true)
        }
        Event::Initiative { unit: id, stands, .. } => {
            unit(id, if stands { "On its own initiative" } else { "Hesitates" }, !stands)
        }
        Event::Recoiled { unit: id, .. } => unit(id, "Recoils", true),
        Event::Clashed { ref clash, .. } => unit(clash.attack.units[0], "Charge!", false),
        Event::Overran { battery, .. } => unit(battery, "Guns taken", true),
        Event::Reacted(reaction) if reaction.accepts => {
            leader(reaction.who.command, reaction.order.to_string(), false)
        }
        Event::Reacted(reaction) => leader(reaction.who.command, "Delays".to_owned(), true),
        Event::Temper { who, order, now, .. } if now != order => {
            leader(who.command, format!("becomes {now}"), true)
        }
        Event::CourierAtRisk { courier, risk } if risk.is_hit => {
            Some((Piece::Courier(courier), "Courier shot".to_owned(), true))
        }
        Event::LeaderAtRisk { who, wound: Some(_), .. } => {
            leader(who.command, "Leader hit".to_owned(), true)
        }
        _ => None,
    }
}
