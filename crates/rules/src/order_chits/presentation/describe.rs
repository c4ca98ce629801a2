//! Order Chits in the screen's vocabulary.

use galloper_core::{
    table::{Arm, Command, Courier, Inches, Piece, Unit, Whereabouts},
    umpire::{Condition, Describe, FigureKind, RosterEntry, Tone, Track, count},
};

use crate::Quality;
use crate::order_chits::{
    Bearer, Field, Formation, Leader, Morale, Order, OrderChits, Pending, Regiment, Shows, View,
    regiment::{FIGURES_A_STAND, Weapon},
    stages::couriers::closer,
};

impl Describe for OrderChits {
    fn roster_entry(view: &View, command: &Command<Self>) -> RosterEntry {
        let (listed, state) = (view.setup.command(command.id), &command.state);
        let tracks = listed.units.iter().map(|listed| {
            let unit = command.units.iter().find(|unit| unit.id == listed.id);
            let left =
                unit.map_or(0, |unit| unit.stands.len() as u8 * FIGURES_A_STAND - unit.troops.hits);
            let boxes = listed.stands * FIGURES_A_STAND;
            Track::new(listed.id, boxes, left)
        });
        let personality = state.personality.map(|personality| format!("{personality} "));
        let (status, tone) = match command.whereabouts {
            Whereabouts::OnTable => (String::new(), Tone::Plain),
            Whereabouts::Awaited if listed.arrives > view.clock.turn => {
                (format!("Arrives on {}", view.setup.when(listed.arrives)), Tone::Plain)
            }
            Whereabouts::Awaited => ("Waiting for room to come on".to_owned(), Tone::Warning),
            _ => view.setup.absence(command, view.clock.turn),
        };
        let rating = format!("{}+{}", personality.unwrap_or_default(), state.benefit);
        RosterEntry { command: command.id, rating, status, tone, tracks: tracks.collect() }
    }

    fn particulars(view: &View, piece: Piece) -> Vec<String> {
        let field = Field::seen_in(view);
        let lines = match piece {
            Piece::Command(id) => Some(field.of_leader(field.leader(id))),
            Piece::Officer(id) => {
                view.setup.led_by(id).map(|command| field.of_leader(field.leader(command.id)))
            }
            Piece::Unit(id) => field.regiment(id).map(|regiment| field.of_regiment(regiment)),
            Piece::Courier(id) => field
                .couriers
                .iter()
                .find(|courier| courier.id == id)
                .map(|courier| field.of_courier(courier)),
        };
        lines.unwrap_or_default()
    }

    fn condition(unit: &Unit<Self>) -> Condition {
        match unit.troops.morale {
            Morale::Good => Condition::Steady,
            Morale::Shaken => Condition::Shaken,
            Morale::Routed => Condition::Routed,
        }
    }

    fn gaps(unit: &Unit<Self>) -> u8 {
        unit.troops.hits
    }

    fn order_of(view: &View, command: &Command<Self>) -> Option<String> {
        let has_one = view.clock.turn > 0 && view.setup.command(command.id).superior.is_some();
        has_one.then(|| command.state.order.to_string())
    }

    fn figure_kind(unit: &Unit<Self>, _: &Self::Profile, _: usize) -> FigureKind {
        match (unit.troops.formation, unit.arm) {
            (Formation::Skirmish, _) => FigureKind::Skirmishers,
            (Formation::Dismounted, _) => FigureKind::Dismounted,
            (Formation::Limbered, _) => FigureKind::Limber,
            (Formation::Unlimbered, _) => FigureKind::Gun,
            (_, Arm::Horse) => FigureKind::Troopers,
            _ => FigureKind::Regiment,
        }
    }
}

impl Field {
    /// A leader's chances with an order, in words.
    pub fn chances(&self, leader: &Leader, order: Order, bearer: Bearer) -> String {
        let reception = leader.state.reception(order, bearer, self.values());
        let reacts = match reception.reacts_on {
            Some(least) => format!("Reacts on {least}+ ({} a turn)", reception.reacts()),
            None => "Reacts without a roll".to_owned(),
        };
        match reception.temper {
            Some(other) => {
                format!("{reacts}, then may make it {other} ({})", reception.changes(self.values()))
            }
            None => reacts,
        }
    }

    fn of_leader(&self, leader: &Leader) -> Vec<String> {
        let (state, values) = (&leader.state, self.values());
        let mut lines = vec![format!(
            "Benefit +{} to his own troops within {}",
            state.benefit, values.benefit_reach
        )];
        match state.personality {
            None => lines.push("The side's commander. His temper is his player's".to_owned()),
            Some(personality) if self.superior(leader.id).is_none() => lines.push(format!(
                "The side's commander. He is {personality}, and sets his army moving on {}+",
                personality.reacts_on(values)
            )),
            Some(personality) => {
                lines.push(format!(
                    "Under {}. He is {personality}, and reacts on {}+",
                    state.order,
                    personality.reacts_on(values)
                ));
                lines.extend(personality.inclination().map(|order| {
                    format!(
                        "He takes {order} without a roll, and on {}+ makes any other order {order}",
                        values.temper_on
                    )
                }));
            }
        }
        lines.extend(state.pending.map(|Pending { order, bearer, .. }| match order {
            Some(order) => {
                format!("{order} lies face down. {}", self.chances(leader, order, bearer))
            }
            None => "An order lies face down beside him".to_owned(),
        }));
        let closest = leader.at.and_then(|at| closer(None, at, &self.crowd(leader.side.enemy())));
        if values.rider_hit_on(closest).is_some() {
            lines.push(format!("Chance of being hit here: {} a turn", values.rider_risk(closest)));
        }
        lines
    }

    fn of_regiment(&self, regiment: &Regiment) -> Vec<String> {
        let (values, troops) = (self.values(), &regiment.troops);
        let quality = match regiment.profile.quality {
            Quality::Elite => "Elite",
            Quality::Average => "Average",
            Quality::Green => "Green",
        };
        let kind = match (regiment.arm, regiment.profile.weapon) {
            (Arm::Guns, _) => "guns",
            (Arm::Horse, _) => "cavalry",
            (Arm::Foot, Weapon::Rifle) => "foot with rifles",
            (Arm::Foot, Weapon::Smoothbore) => "foot with smoothbores",
        };
        let (stands, figures) =
            (count(regiment.stands(), "stand"), count(regiment.figures(), "figure"));
        let mut lines = vec![
            format!(
                "{quality} {kind} (Basic Morale Point {}), {}",
                regiment.bmp(values),
                troops.formation
            ),
            format!("{stands}, {figures}. Morale: {}", troops.morale),
        ];
        let reaches = [
            ("Moves", Some(regiment.pace(values).country)),
            ("fires", regiment.range(values)),
            ("charges", regiment.charge_reach(values)),
        ];
        let reaches = reaches
            .into_iter()
            .filter_map(|(verb, reach): (_, Option<Inches>)| Some(format!("{verb} {}", reach?)));
        lines.push(reaches.collect::<Vec<_>>().join(", "));
        let test = self.morale_test(regiment);
        let what = if troops.morale == Morale::Good { "Passes a morale test" } else { "Rallies" };
        lines.push(format!(
            "{what}: {}, on {}",
            test.odds(values),
            test.working(test.needs(values), &self.setup)
        ));
        if let Shows::FaceUp(chit) = troops.shows {
            lines.push(format!("{chit}: it {}", chit.meaning().1));
        }
        lines
    }

    fn of_courier(&self, courier: &Courier<OrderChits>) -> Vec<String> {
        match &courier.message {
            Some(despatch) => vec![
                format!("{} for {}", despatch.letter.order, self.name(despatch.letter.to)),
                self.prospect_for(courier).outlook(),
            ],
            None => vec!["His order is secret".to_owned()],
        }
    }
}
