//! The words for leaders, orders, chits and couriers.

use galloper_core::{
    table::{CommandId, CourierId, Inches, Path, Piece, Point, UnitId},
    umpire::{Sight, Telling},
};

use crate::order_chits::{
    Bearer, Chit, Order, Personality, Setup,
    event::{Fate, Reaction, Risk, Who},
};

pub struct Words<'a>(pub &'a Setup);

/// As the event log spells it.
fn key(word: impl ToString) -> String {
    word.to_string().to_lowercase()
}

impl Words<'_> {
    /// A telling whose headline starts with a leader's name.
    fn of(&self, rule: &'static str, who: Who, deed: impl AsRef<str>) -> Telling {
        let name = who.name(self.0);
        let telling = Telling::new(rule, format!("{name} {}", deed.as_ref()));
        telling.about(Piece::Command(who.command)).fact("leader", name)
    }

    pub fn personality(&self, who: Who, dice: [u8; 2], personality: Personality) -> Telling {
        let telling = self.of("chits.personality", who, format!("is {personality}"));
        telling.rolled(6, &dice).result(key(personality)).detail()
    }

    pub fn benefit(&self, who: Who, dice: [u8; 2], benefit: u8) -> Telling {
        self.of("chits.benefit", who, format!("has a benefit of +{benefit}"))
            .rolled(6, &dice)
            .result(benefit)
            .routine()
    }

    pub fn first_order(&self, who: Who, order: Order, aim: Option<Point>) -> Telling {
        self.of(
            "chits.first-order",
            who,
            format!("is given {}, face down", order.aimed(aim, self.0)),
        )
        .result(key(order))
        .routine()
    }

    pub fn succeeded(&self, who: Who) -> Telling {
        self.of("chits.succession", who, "takes command")
            .because("He inherits the order in force")
            .news()
    }

    pub fn arrived(&self, command: CommandId, is_blocked: bool) -> Telling {
        let (deed, result) = if is_blocked {
            ("finds no room to come on, and waits", "waits")
        } else {
            ("comes onto the table", "arrives")
        };
        self.of("chits.arrival", Who { command, succession: 0 }, deed).result(result).news()
    }

    pub fn reacted(
        &self,
        Reaction { who, personality, order, bearer, roll, accepts, needs }: Reaction,
    ) -> Telling {
        let deed = match (roll, accepts) {
            (Some(roll), true) => format!("({personality}) rolls {roll} and accepts {order}"),
            (Some(roll), false) => format!("({personality}) rolls {roll} and delays over {order}"),
            (None, _) => format!("({personality}) accepts {order}"),
        };
        let reason = match (needs, bearer) {
            (Some(needs), _) if accepts => format!("He needed {needs} or more"),
            (Some(needs), Bearer::FirstOrders) => {
                format!("He needed {needs} or more. He holds, and rolls again next turn")
            }
            (Some(needs), _) => format!(
                "He needed {needs} or more. His old order stands, and he rolls again next turn"
            ),
            (None, _) if personality.inclination() == Some(order) => {
                format!("A {personality} leader needs no roll for that")
            }
            (None, Bearer::InPerson) => "An order given in person needs no roll".to_owned(),
            (None, _) => "A first order to Hold needs no roll".to_owned(),
        };
        let telling =
            self.of("chits.reaction", who, deed).because(reason).rolled(6, roll.as_slice());
        let telling = telling
            .fact("personality", key(personality))
            .fact("order", key(order))
            .fact("bearer", bearer_key(bearer));
        telling.result(if accepts { "accepts" } else { "delays" })
    }

    pub fn temper(
        &self,
        who: Who,
        personality: Personality,
        [order, now]: [Order; 2],
        roll: u8,
    ) -> Telling {
        let deed = if now == order {
            format!("keeps to {order}")
        } else {
            format!("turns {order} into {now}")
        };
        let reason = format!(
            "A {personality} leader changes his order on {} or more",
            self.0.values.temper_on
        );
        let telling = self.of("chits.temper", who, deed).because(reason).rolled(6, &[roll]);
        telling.fact("personality", key(personality)).fact("order", key(order)).result(key(now))
    }

    pub fn sent(
        &self,
        [from, to]: [Who; 2],
        (order, aim): (Order, Option<Point>),
        bearer: Bearer,
    ) -> Telling {
        let (sender, name) = (from.name(self.0), to.name(self.0));
        let words = order.aimed(aim, self.0);
        let headline = match bearer {
            Bearer::InPerson => format!("{sender} gives {name} {words} in person"),
            _ => format!("{sender} sends a courier to {name} with {words}"),
        };
        let telling = Telling::new("chits.dispatch", headline).about(Piece::Command(to.command));
        telling
            .fact("from", sender)
            .fact("to", name)
            .fact("order", key(order))
            .result(bearer_key(bearer))
    }

    pub fn rode(&self, rule: &'static str, rider: Piece, way: &Path) -> Telling {
        let (name, distance) = (self.0.name(rider), way.length());
        let headline = if distance > Inches::ZERO {
            format!("{name} rides {distance:.1}")
        } else {
            format!("{name} waits")
        };
        Telling::new(rule, headline).about(rider).fact("distance", distance.on_tape()).routine()
    }

    pub fn revealed(&self, unit: UnitId, chit: Chit, order: Option<Order>) -> Telling {
        let (brigade, _) = self.0.unit(unit);
        let name = self.0.unit_name(unit);
        let telling =
            Telling::new("chits.chit", format!("{name} reveals {chit}")).about(Piece::Unit(unit));
        let telling = telling.fact("unit", name).fact("brigade", brigade.name.as_str());
        telling.fact("brigade_order", order.map(key)).result(key(chit)).routine()
    }

    pub fn initiative(
        &self,
        unit: UnitId,
        chit: Chit,
        [bmp, roll]: [u8; 2],
        stands: bool,
    ) -> Telling {
        let (brigade, _) = self.0.unit(unit);
        let name = self.0.unit_name(unit);
        let headline = if stands {
            format!("{name} acts on its own initiative: {chit} stands")
        } else {
            format!("{name} hesitates: {chit} becomes Conditional Hold")
        };
        let reason = format!(
            "{}'s order forbids {chit}, so it needed more than its BMP of {bmp}",
            brigade.name
        );
        let telling = Telling::new("chits.initiative", headline)
            .because(reason)
            .about(Piece::Unit(unit))
            .rolled(6, &[roll]);
        let telling = telling.fact("unit", name).fact("bmp", bmp).fact("chit", key(chit));
        telling.fact("brigade", brigade.name.as_str()).result(if stands { "stands" } else { "ch" })
    }

    fn at_risk(&self, telling: Telling, Risk { closest, dice, hit_on, .. }: Risk) -> Telling {
        let telling = telling.rolled(6, dice.as_slice().as_flattened());
        if self.0.values.sight != Sight::Table {
            // The range may be to an enemy whom nobody has seen.
            return telling;
        }
        let reason = match (closest, hit_on) {
            (Some(closest), Some(least)) => {
                format!("He came within {closest} of the enemy, where {least} or more hits")
            }
            _ => "He kept out of danger".to_owned(),
        };
        telling.because(reason).fact("closest", closest.map(Inches::on_tape))
    }

    pub fn courier_at_risk(&self, courier: CourierId, risk: Risk) -> Telling {
        let (piece, deed) = (
            Piece::Courier(courier),
            if risk.is_hit { "is shot from the saddle" } else { "is unhurt" },
        );
        let telling = Telling::new("chits.courier-risk", format!("{} {deed}", self.0.name(piece)));
        let telling = self.at_risk(telling.about(piece).fact("courier", courier.0), risk);
        let telling = telling.result(if risk.is_hit { "hit" } else { "safe" });
        if risk.dice.is_some() { telling } else { telling.routine() }
    }

    pub fn errand(&self, courier: CourierId, to: Who, order: Order, fate: Fate) -> Telling {
        let (deed, reason, result) = match fate {
            Fate::Delivered => ("receives", "It lies face down until he reacts to it", "delivered"),
            Fate::Lost => ("never receives", "The order is lost with its courier", "lost"),
            Fate::Overtaken => ("ignores", "He has had a later order", "overtaken"),
            Fate::NobodyLeft => ("never receives", "His command is no more", "undeliverable"),
        };
        let telling = self.of("chits.delivery", to, format!("{deed} {order}")).because(reason);
        telling.fact("courier", courier.0).fact("order", key(order)).result(result)
    }

    pub fn leader_at_risk(&self, who: Who, risk: Risk, wound: Option<u8>, falls: bool) -> Telling {
        let falls_on = self.0.values.falls_on;
        let (deed, result) = match wound {
            None => ("is unhurt", "safe"),
            Some(_) if falls => ("falls", "falls"),
            Some(_) => ("is grazed, and carries on", "grazed"),
        };
        let mut telling =
            self.at_risk(self.of("chits.officer-risk", who, deed), risk).result(result);
        let Some(roll) = wound else { return telling.routine() };
        telling.working += &format!(". Once hit, he falls on {falls_on} or more");
        telling.rolled(6, &[roll]).news()
    }
}

fn bearer_key(bearer: Bearer) -> &'static str {
    match bearer {
        Bearer::FirstOrders => "first-orders",
        Bearer::Courier => "courier",
        Bearer::InPerson => "in-person",
    }
}
