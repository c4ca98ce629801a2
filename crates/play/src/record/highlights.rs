//! The things that mattered between two moments of a battle.

use std::cmp::Reverse;

use galloper_core::{
    table::{Piece, Side, Whereabouts},
    umpire::{DynView, LogEntry, Sign},
};

use super::tolls;

#[derive(Clone, Debug, PartialEq)]
pub struct Highlight {
    pub weight: Weight,
    /// The side that it befell, or that did it.
    pub side: Option<Side>,
    pub text: String,
}

/// From the least that is worth telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// So many boxes of one unit.
    Toll(u8),
    Arrival,
    News,
    /// A fight between whole commands, and how it ended.
    Clash,
    Setback,
    UnitLost,
    Objective,
    Fall,
    Beaten,
}

/// The weightiest come first. `events` are those between the moments.
pub fn highlights<'a>(
    moments @ [before, after]: [&DynView; 2],
    events: impl Iterator<Item = &'a LogEntry>,
) -> Vec<Highlight> {
    let setup = &after.setup;
    let there = |piece| {
        let at = before.forces.place_of(piece).or_else(|| after.forces.place_of(piece));
        at.and_then(|at| setup.place_near(at)).map_or(String::new(), |it| format!(" near {it}"))
    };
    let told = events.filter_map(|event| {
        let rule = event.telling.rule;
        let weight = match event.sign {
            _ if rule == "table.objective" => Weight::Objective,
            Some(Sign::Setback(..)) => Weight::Setback,
            Some(Sign::Fall(_)) => Weight::Fall,
            Some(Sign::Arrival) => Weight::Arrival,
            _ if !event.telling.news => return None,
            _ if rule.ends_with(".combat") || rule.ends_with(".retire") => Weight::Clash,
            // Reports are told in their own words, apart from these.
            _ if rule.ends_with(".report") => return None,
            // What is known of losses is told from the table, with the place.
            _ if rule == "table.sight" || !rule.starts_with("table.") => Weight::News,
            _ => return None,
        };
        Some(Highlight { weight, side: event.side, text: event.telling.headline.clone() })
    });
    let commands = before.forces.commands.iter().zip(&after.forces.commands);
    let beaten = commands.filter(|(was, now)| !was.resolve.is_beaten() && now.resolve.is_beaten());
    let beaten = beaten.map(|(_, now)| {
        let (name, place) = (&setup.command(now.id).name, there(Piece::Command(now.id)));
        let text = format!("{name} is beaten{place}");
        Highlight { weight: Weight::Beaten, side: Some(now.side), text }
    });
    let losses = tolls(moments).map(|(unit, lost)| {
        let (piece, command) = (Piece::Unit(unit), setup.unit(unit).0);
        let (name, place) = (setup.name(piece), there(piece));
        let has_fought_on = after.forces.place_of(piece).is_some()
            || after.is_lost_to_sight(unit)
            || after.forces.command(command.id).is_some_and(|it| {
                it.resolve.is_beaten() || matches!(it.whereabouts, Whereabouts::Exited(_))
            });
        let (weight, text) = match has_fought_on {
            true => (Weight::Toll(lost), format!("{name} loses {lost}{place}")),
            false => (Weight::UnitLost, format!("{name} is lost{place}")),
        };
        Highlight { weight, side: Some(command.side), text }
    });
    let mut all = Vec::from_iter(beaten.chain(told).chain(losses));
    all.sort_by_key(|it| Reverse(it.weight));
    all
}
