//! Officer Casualties: couriers and leaders roll at their closest approach to the enemy, and
//! orders that have arrived are handed over.

use galloper_core::table::{CommandId, Crowd, Inches, PerSide, RIDER_RADIUS};

use super::{couriers::closer, morale::Cause};
use crate::order_chits::{
    Bearer, Courier, Event, Field, LiveField, Umpire,
    event::{Fate, Risk},
};

pub fn roll(mut field: LiveField, mut umpire: Umpire) {
    field.make_way();
    let crowds = PerSide::from_fn(|side| field.crowd(side));
    let mut couriers = std::mem::take(&mut field.couriers);
    couriers.retain(|courier| {
        field.stays_on_table(courier, &crowds[courier.side.enemy()], &mut umpire)
    });
    field.couriers = couriers;
    for command in &umpire.setup().commands {
        field.roll_for_leader(command.id, &crowds[command.side.enemy()], &mut umpire);
    }
}

impl Field {
    fn risk(&self, closest: Option<Inches>, umpire: &mut Umpire) -> Risk {
        let least = self.values().rider_hit_on(closest);
        let dice = least.map(|_| umpire.dice.two_d6());
        Risk {
            closest,
            dice,
            hit_on: least,
            is_hit: dice.zip(least).is_some_and(|([one, other], least)| one + other >= least),
        }
    }

    fn stays_on_table(&mut self, courier: &Courier, enemy: &Crowd, umpire: &mut Umpire) -> bool {
        let Some(despatch) = &courier.message else { return false };
        let (id, to, order) = (courier.id, despatch.letter.to, despatch.letter.order);
        // One who has arrived is judged on his ride alone.
        let closest = if despatch.has_arrived {
            despatch.rode.1
        } else {
            closer(despatch.rode.1, courier.at, enemy)
        };
        let risk = self.risk(closest, umpire);
        umpire.announce(courier.side, Event::CourierAtRisk { courier: id, risk });
        let recipient = self.leader_mut(to);
        let fate = if risk.is_hit {
            Fate::Lost
        } else if !recipient.whereabouts.in_play() && !umpire.has_lead(id) {
            Fate::NobodyLeft
        } else if !despatch.has_arrived {
            return true;
        } else if recipient.state.receive(&despatch.letter, despatch.date, Bearer::Courier) {
            Fate::Delivered
        } else {
            Fate::Overtaken
        };
        umpire.confide(courier.side, Event::Errand { courier: id, to: self.who(to), order, fate });
        false
    }

    fn roll_for_leader(&mut self, id: CommandId, enemy: &Crowd, umpire: &mut Umpire) {
        let (leader, values) = (self.leader(id), self.values());
        let (Some(at), side) = (leader.at, leader.side) else { return };
        let risk = self.risk(closer(leader.state.closest, at, enemy), umpire);
        let wound = risk.is_hit.then(|| umpire.dice.d6());
        let falls = wound.is_some_and(|roll| roll >= values.falls_on);
        if risk.dice.is_some() {
            umpire.announce(side, Event::LeaderAtRisk { who: self.who(id), risk, wound, falls });
        }
        if falls {
            let near = self.under(id).filter(|unit| {
                (unit.body.distance_to(at) - RIDER_RADIUS).within(values.panic_reach)
            });
            let tests = near.map(|unit| (unit.id, Cause::LeaderFell)).collect();
            let leader = self.leader_mut(id);
            leader.at = None;
            leader.state.stood = at;
            self.test_morale(tests, umpire);
        }
    }
}
