//! Command Cards in the screen's vocabulary.

use galloper_core::{
    table::{Arm, Command, Courier, Piece, Unit},
    umpire::{Describe, FigureKind, Retinue, RosterEntry, Tone, Track, Viewer, count},
};

use super::marks::due;
use crate::command_cards::{
    CommandCards, Cp, Field, Leader, Outcome, Regiment, View, command::leads_corps,
};

impl Describe for CommandCards {
    fn roster_entry(view: &View, command: &Command<Self>) -> RosterEntry {
        let tracks = Track::of_stands(view.setup.command(command.id), command);
        let is_captured = command.state.corps.as_ref().is_some_and(|corps| corps.is_captured);
        let (status, tone) = if is_captured {
            ("Captured".to_owned(), Tone::Warning)
        } else {
            view.setup.absence(command, view.clock.turn)
        };
        let rating =
            command.state.status.map(|status| format!("Status {status}")).unwrap_or_default();
        RosterEntry { command: command.id, rating, status, tone, tracks }
    }

    fn retinue(view: &View, command: &Command<Self>) -> Retinue {
        match (&command.state.corps, command.state.status) {
            (Some(corps), _) if leads_corps(&view.setup, command.id) => {
                Retinue::Followers(corps.reserve)
            }
            (_, Some(status)) => Retinue::Cluster(status),
            _ => Retinue::Unseen,
        }
    }

    fn particulars(view: &View, piece: Piece) -> Vec<String> {
        let field = Field::seen_in(view);
        let of_leader = |id| field.of_leader(field.leader(id), view.viewer);
        let lines = match piece {
            Piece::Command(id) => Some(of_leader(id)),
            Piece::Officer(id) => view.setup.led_by(id).map(|command| of_leader(command.id)),
            Piece::Unit(id) => field.regiment(id).map(|unit| field.of_regiment(unit)),
            Piece::Courier(id) => field
                .couriers
                .iter()
                .find(|rider| rider.id == id)
                .map(|rider| field.of_officer(rider)),
        };
        lines.unwrap_or_default()
    }

    fn figure_kind(unit: &Unit<Self>, _: &Self::Profile, _: usize) -> FigureKind {
        match unit.arm {
            Arm::Foot => FigureKind::Regiment,
            Arm::Horse => FigureKind::Troopers,
            Arm::Guns => unit.troops.formation.of_guns(),
        }
    }
}

impl Outcome {
    pub fn title(self) -> &'static str {
        match self {
            Self::Flees => "flees",
            Self::FallsBack => "back, loses 1",
            Self::Holds => "holds",
            Self::RegainsOne => "regains 1",
            Self::RegainsTwo => "regains 2",
        }
    }
}

impl Field {
    fn of_regiment(&self, unit: &Regiment) -> Vec<String> {
        let (values, test) = (self.values(), self.test_of(unit, Cp(0)));
        let (stands, formation) = (unit.stands(), unit.troops.formation.name(unit.arm));
        let odds = Outcome::ALL.into_iter().map(|outcome| (outcome, test.odds(outcome, values)));
        let odds = odds.filter(|(_, odds)| odds.fraction() > 0.0);
        let odds: Vec<String> =
            odds.map(|(outcome, odds)| format!("{odds} {}", outcome.title())).collect();
        let range =
            unit.range(values).map_or("cannot fire".to_owned(), |range| format!("fires {range}"));
        let mut lines = vec![
            format!("{stands} of {} stands, {formation}. Status {}", unit.mustered, test.status),
            format!("Moves {}, and {range}", unit.pace(values).country),
            format!("Morale Grade {}. In a test: {}", test.grade(values), odds.join(" · ")),
        ];
        if self.is_in_contact(unit) {
            lines.push(format!(
                "In contact: takes {} at a Halt",
                count(self.blows(unit).cards(), "card")
            ));
        }
        lines
    }

    fn of_leader(&self, leader: &Leader, viewer: Viewer) -> Vec<String> {
        let Some(corps) = self.corps(leader.id) else {
            let Some(status) = leader.state.status else { return Vec::new() };
            let riding = count(self.officers_riding_to(leader.id), "reserve officer");
            return vec![format!("Status {status}, with {riding} on the way")];
        };
        let (status, cards) = (self.total_status(leader.id), count(corps.hand.len(), "CP card"));
        let (due, officers) = self.values().replenishment(status);
        let is_open = self.values().shows_hand(leader.side, viewer);
        let hand = if is_open {
            format!("Holds {cards}, worth {}", corps.points())
        } else {
            format!("Holds {cards}")
        };
        if corps.is_captured {
            return vec!["Captured: his corps gets no more CP or officers".to_owned(), hand];
        }
        let peril = leader.at.and_then(|at| self.peril(leader.side, at));
        let lines = [
            format!("Corps commander, with {}", count(corps.reserve, "reserve officer")),
            hand,
            format!(
                "Total Status {status}: a Replenish brings {} and {}",
                count(due, "card"),
                count(officers, "officer")
            ),
        ];
        lines.into_iter().chain(peril.map(|peril| self.warning(peril))).collect()
    }

    fn of_officer(&self, rider: &Courier<CommandCards>) -> Vec<String> {
        let Some(errand) = rider.message else { return Vec::new() };
        let (name, ride) = (&self.setup.command(errand.to).name, self.ride_of(rider));
        vec![format!("Riding to {name}: {}", due(ride.as_ref()))]
    }
}
