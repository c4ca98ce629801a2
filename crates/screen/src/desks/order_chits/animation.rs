//! What one step looks like while it is played back: smoke, and a word over each piece it befell.

use std::collections::BTreeMap;

use galloper_core::table::{CommandId, Piece, Point, UnitId};
use galloper_rules::order_chits::{Event, Field, Morale};

use crate::table_view::smoke::{Cry, Smoke};

#[derive(Clone, Default)]
pub struct Animation {
    pub is_reveal: bool,
    pub smoke: Smoke,
    /// Where each piece was last seen, for it may be gone by the time that its fate is shown.
    places: BTreeMap<Piece, Point>,
}

impl Animation {
    /// Takes in a step's events, and says how many seconds they take to show.
    pub fn witness(&mut self, events: &[&Event], field: Option<&Field>) -> f32 {
        let Some(field) = field else { return 0.0 };
        self.places
            .extend(field.regiments.iter().map(|unit| (Piece::Unit(unit.id), unit.body.centre())));
        self.places.extend(
            field.leaders.iter().filter_map(|leader| Some((Piece::Command(leader.id), leader.at?))),
        );
        self.places
            .extend(field.couriers.iter().map(|courier| (Piece::Courier(courier.id), courier.at)));
        self.is_reveal = events
            .iter()
            .any(|event| matches!(event, Event::Revealed { .. } | Event::Initiative { .. }));
        let volleys = events.iter().filter_map(|event| {
            let Event::Fired { volley, .. } = event else { return None };
            let stands =
                field.regiment(volley.firer).into_iter().flat_map(|unit| unit.body.stands());
            Some((volley.line, stands.take(volley.stands.into())))
        });
        self.smoke =
            Smoke::new(volleys, events.iter().filter_map(|event| cry(event)), &self.places);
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
        seconds.fold(self.smoke.reading_time(), f32::max)
    }
}

fn cry(event: &Event) -> Option<Cry> {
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
