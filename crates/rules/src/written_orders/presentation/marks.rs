//! What the overlays draw: threat zones, courier routes and lines of march.

use galloper_core::{
    table::{CommandId, Side},
    umpire::{Line, Mark, Overlay, Reach, Threat, Tone, Viewer},
};

use crate::written_orders::{
    Forecast, View,
    forecast::{Leg, MarchForecast, RideForecast},
};

/// The marks for a view, with the viewer's own plans as `forecast` has them.
pub fn marks(view: &View, forecast: Option<&Forecast>) -> Vec<(Overlay, Mark)> {
    let threatening = Side::BOTH.into_iter().filter(|&side| view.viewer != Viewer::Side(side));
    let zones = threatening.map(|side| {
        let bases = view.forces.of(side).flat_map(|brigade| brigade.bases()).collect();
        let reach = Reach::Around(bases, view.setup.values.threat);
        (Overlay::ThreatZones, Mark::Zone { side, threat: Threat::Close, reach })
    });
    let ridden = view.forces.couriers.iter().map(|courier| {
        let command = courier.message.as_ref().map(|letter| letter.to);
        let (side, path) = (courier.side, courier.ridden.clone());
        (Overlay::CourierRoutes, Mark::Route { side, line: Line::Ridden, path, command })
    });
    let mut marks: Vec<_> = zones.chain(ridden).collect();
    if let Some(forecast) = forecast {
        let marches = forecast.marches.iter().flat_map(|(&brigade, marches)| {
            marches.iter().flat_map(move |march| march.marks(forecast.side, brigade, view))
        });
        marks.extend(marches.map(|mark| (Overlay::LinesOfMarch, mark)));
        let rides = forecast.rides.iter().map(|ride| (&ride.leg, Some(ride.letter.to)));
        let rides = rides.chain(forecast.commander.iter().map(|leg| (leg, None)));
        let rides = rides.flat_map(|(leg, to)| ride_marks(leg, forecast.side, to));
        marks.extend(rides.map(|mark| (Overlay::CourierRoutes, mark)));
    }
    marks
}

impl Leg {
    fn marks(&self, side: Side, line: Line, command: Option<CommandId>) -> Vec<Mark> {
        let route = Mark::Route { side, line, path: self.path.clone(), command };
        let on_the_way = self.turns.iter().filter(|(turn, _)| Some(*turn) != self.arrives);
        let ticks = on_the_way.map(|&(turn, at)| Mark::Tick { at, turn, line, command });
        [route].into_iter().chain(ticks).collect()
    }
}

fn ride_marks(leg: &Leg, side: Side, command: Option<CommandId>) -> Vec<Mark> {
    let mut marks = leg.marks(side, Line::ToRide, command);
    if let (Some(turn), Some(at)) = (leg.arrives, leg.path.end()) {
        let verb = if command.is_some() { "arrives" } else { "HQ here" };
        marks.push(Mark::Note {
            at,
            text: format!("{verb} turn {turn}"),
            tone: Tone::Plain,
            command,
        });
    }
    marks
}

impl MarchForecast {
    fn marks(&self, side: Side, brigade: CommandId, view: &View) -> Vec<Mark> {
        let line = if self.courier.is_some() { Line::Intended } else { Line::March };
        let command = Some(brigade);
        let mut marks = self.leg.marks(side, line, command);
        if let Some((turn, halt)) = self.halt {
            let when = turn.map(|turn| format!(" on turn {turn}")).unwrap_or_default();
            let text = format!("meets {}{when}", view.setup.command(halt.enemy).name);
            marks.push(Mark::Tape { ends: halt.tape, command });
            marks.push(Mark::Note { at: halt.tape[0], text, tone: Tone::Warning, command });
        }
        marks
    }

    /// How the march ends, in words.
    pub fn outlook(&self, view: &View) -> String {
        match (self.halt, self.leg.arrives) {
            (Some((turn, halt)), _) => {
                let enemy = &view.setup.command(halt.enemy).name;
                let when = turn
                    .map_or("when the road is clear".to_owned(), |turn| format!("on turn {turn}"));
                format!("meets {enemy}'s threat zone {when}")
            }
            (None, Some(turn)) => format!("gets there on turn {turn}, if the enemy stays put"),
            (None, None) => {
                "is held up by friends, or out of time, before he gets there".to_owned()
            }
        }
    }
}

impl RideForecast {
    /// How the ride ends, in words.
    pub fn outlook(&self) -> String {
        match self.leg.arrives {
            Some(turn) => format!("{:.1} to ride, arrives turn {turn}", self.leg.path.length()),
            None if self.cut_off => "cut off by the enemy, and must wait".to_owned(),
            None => "will not reach the brigade in time".to_owned(),
        }
    }
}
