//! Events in words, with the facts and results that the event log promises.

mod command;
mod fighting;

use galloper_core::{
    table::{CommandId, Piece},
    umpire::Telling,
};

use crate::order_chits::{Event, Field, Setup, event::Who};

pub fn tell(event: &Event, setup: &Setup) -> Telling {
    let (command, fighting) = (command::Words(setup), fighting::Words(setup));
    match *event {
        Event::Personality { who, dice, personality } => {
            command.personality(who, dice, personality)
        }
        Event::Benefit { who, dice, benefit } => command.benefit(who, dice, benefit),
        Event::FirstOrder { who, order, aim } => command.first_order(who, order, aim),
        Event::Succeeded(who) => command.succeeded(who),
        Event::Arrived { command: id, is_blocked } => command.arrived(id, is_blocked),
        Event::Reacted(reaction) => command.reacted(reaction),
        Event::Temper { who, personality, order, roll, now } => {
            command.temper(who, personality, [order, now], roll)
        }
        Event::Sent { from, to, order, aim, bearer } => {
            command.sent([from, to], (order, aim), bearer)
        }
        Event::Rode { courier, ref way } => {
            command.rode("chits.courier", Piece::Courier(courier), way)
        }
        Event::OfficerRode { officer, ref way } => {
            command.rode("chits.officer", Piece::Officer(officer), way)
        }
        Event::Revealed { unit, chit, order } => command.revealed(unit, chit, order),
        Event::Initiative { unit, chit, bmp, roll, stands } => {
            command.initiative(unit, chit, [bmp, roll], stands)
        }
        Event::CourierAtRisk { courier, risk } => command.courier_at_risk(courier, risk),
        Event::Errand { courier, to, order, fate } => command.errand(courier, to, order, fate),
        Event::LeaderAtRisk { who, risk, wound, falls } => {
            command.leader_at_risk(who, risk, wound, falls)
        }
        Event::Fired { ref volley, ref rolls, is_halved, figures } => {
            fighting.fired(volley, rolls, is_halved, figures)
        }
        Event::LostStands { unit, lost, left } => fighting.lost_stands(unit, lost, left),
        Event::Tested { unit, cause, ref test, dice, was, now, needs } => {
            fighting.tested(unit, cause, test, (dice, needs), [was, now])
        }
        Event::FellBack { unit, is_routed, retreat } => {
            fighting.fell_back(unit, is_routed, retreat)
        }
        Event::Formed { unit, into, had_room } => fighting.formed(unit, into, had_room),
        Event::Moved { unit, spent, halt } => fighting.moved(unit, spent, halt),
        Event::Charged { unit, target, spent, halt } => {
            fighting.charged([unit, target], spent, halt)
        }
        Event::Recoiled { unit, from } => {
            fighting.unopposed([unit, from], "recoils shaken from", "recoils")
        }
        Event::Clashed { ref clash, dice, is_mutual, figures, totals } => {
            fighting.clashed(clash, dice, totals, is_mutual, figures)
        }
        Event::RodeDown { unit, by } => {
            fighting.unopposed([by, unit], "catches the routed", "catches")
        }
        Event::Overran { battery, by } => {
            fighting.unopposed([by, battery], "takes the guns of", "overruns")
        }
    }
}

impl Who {
    pub fn name(self, setup: &Setup) -> String {
        let name = &setup.command(self.command).name;
        match self.succession {
            0 => name.clone(),
            1 => format!("{name}'s successor"),
            count => format!("{name}'s successor ({count})"),
        }
    }
}

impl Field {
    /// What to call the man who now leads a command.
    pub fn name(&self, id: CommandId) -> String {
        self.who(id).name(&self.setup)
    }
}
