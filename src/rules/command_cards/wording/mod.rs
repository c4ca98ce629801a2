//! Events in words, with the facts and results that the event log promises.

mod command;
mod fighting;

use std::fmt::Display;

use super::{Event, Setup};
use crate::{
    table::{CommandId, Piece, UnitId},
    umpire::Telling,
};

struct Words<'a>(&'a Setup);

impl Words<'_> {
    fn unit(&self, id: UnitId) -> &str {
        &self.0.unit(id).1.name
    }

    fn command(&self, id: CommandId) -> &str {
        &self.0.command(id).name
    }

    /// A telling that begins with a unit's name.
    fn of_unit(&self, rule: &'static str, id: UnitId, deed: impl Display) -> Telling {
        let name = self.unit(id);
        Telling::new(rule, format!("{name} {deed}")).fact("unit", name).about(Piece::Unit(id))
    }

    /// A telling that begins with a commander's name.
    fn of_command(&self, rule: &'static str, id: CommandId, deed: impl Display) -> Telling {
        let name = self.command(id);
        Telling::new(rule, format!("{name} {deed}")).fact("command", name).about(Piece::Command(id))
    }
}

/// `a`, `a and b`, `a, b and c`.
fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub fn tell(event: &Event, setup: &Setup) -> Telling {
    let words = Words(setup);
    match *event {
        Event::Diced { command, entry, roll } => words.diced(command, entry, roll),
        Event::Arrived { command, is_blocked } => words.arrived(command, is_blocked),
        Event::Moved { unit, spent, formed, halt, .. } => words.moved(unit, spent, formed, halt),
        Event::Turned(card) => words.turned(card),
        Event::Fired { shot, ref saves, cards } => words.fired(shot, saves, cards),
        Event::Fought { unit, blows } => words.fought(unit, blows),
        Event::Pressed(ref payment) => words.pressed(payment),
        Event::Dealt { unit, cards } => words.dealt(unit, cards),
        Event::BoughtOff(ref payment) => words.bought_off(payment),
        Event::Casualty { unit, card, ref effects } => words.casualty(unit, card, effects),
        Event::Tested { unit, test, roll, ref effects } => words.tested(unit, test, roll, effects),
        Event::FirstDraw { corps, status, cards } => words.first_draw(corps, status, cards),
        Event::Replenished { corps, status, cards, officers, hand } => {
            words.replenished(corps, status, [cards, officers], hand)
        }
        Event::Drew { corps, ref drawn, ref shed } => words.drew(corps, drawn, shed),
        Event::Leaderless { corps } => words.leaderless(corps),
        Event::CommanderRode { officer, ref way } => words.rode(Piece::Officer(officer), way),
        Event::Captured { corps, by, officers } => words.captured(corps, by, officers),
        Event::OfficerSent { officer, corps, to } => words.officer_sent(officer, corps, to),
        Event::OfficerRode { officer, ref way } => words.rode(Piece::Courier(officer), way),
        Event::OfficerTurnedBack { officer, from } => words.officer_turned_back(officer, from),
        Event::OfficerArrived { officer, to, status } => words.officer_arrived(officer, to, status),
    }
}
