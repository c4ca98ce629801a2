//! Order Chits in a fog.

use std::borrow::Cow;

use galloper_core::{
    table::{Command, CommandId, CourierId, Inches, Piece, Point, Side, UnitId, Whereabouts},
    umpire::{Doing, Fogged, Horizons, Matter, Occasion, Sight, SightValues, Snapshot, Voice},
};

use super::{
    Bearer, CommandState, Despatch, Event, Field, Order, OrderChits, Personality, Setup, Shows,
    Staffs, Stage, Step, Values,
    event::{Halt, Reaction, Risk},
};

/// A command with a stand this near the place that it was sent to is there.
const AT_ITS_AIM: Inches = Inches(4.0);

impl Fogged<Self> for OrderChits {
    fn values(&self, values: &Values) -> SightValues {
        values.of_sight()
    }

    fn rule(&self) -> &'static str {
        "chits.report"
    }

    fn stirs(&self, step: &Step) -> bool {
        !matches!(step.stage, Stage::Mark | Stage::Dispatch | Stage::Reveal)
    }

    fn is_for_subordinates(&self, step: &Step) -> bool {
        step.stage == Stage::Mark
    }

    fn matter(&self, event: &Event, _: &Staffs, setup: &Setup) -> Matter {
        let of_units = |units: &[UnitId]| Matter::of(units.iter().map(|&id| setup.unit(id).0.id));
        let fight = |units: &[UnitId]| of_units(units).clashing().giving(Occasion::Fighting);
        match *event {
            Event::Reacted(Reaction { who, accepts: true, bearer, .. })
                if bearer != Bearer::FirstOrders =>
            {
                Matter::of([who.command]).giving(Occasion::Ordered)
            }
            Event::LeaderAtRisk { who, falls: true, .. } => {
                Matter::of([who.command]).giving(Occasion::Trouble)
            }
            // The roll would tell him how near the enemy is.
            Event::LeaderAtRisk { .. }
            | Event::CourierAtRisk { risk: Risk { is_hit: false, .. }, .. } => {
                Matter { is_invisible: true, ..Matter::default() }
            }
            Event::Personality { who, .. }
            | Event::Benefit { who, .. }
            | Event::FirstOrder { who, .. }
            | Event::Succeeded(who)
            | Event::Reacted(Reaction { who, .. })
            | Event::Temper { who, .. }
            | Event::Sent { from: who, .. } => Matter::of([who.command]),
            Event::Arrived { command, .. } => Matter::of([command]),
            Event::OfficerRode { officer, .. } => Matter::of(setup.led_by(officer).map(|it| it.id)),
            Event::Rode { courier, .. }
            | Event::CourierAtRisk { courier, .. }
            | Event::Errand { courier, .. } => Matter::of_rider(Piece::Courier(courier)),
            Event::Fired { ref volley, .. } => fight(&[volley.target, volley.firer]),
            Event::Clashed { ref clash, .. } => {
                fight(&[&clash.defence.units[..], &clash.attack.units].concat())
            }
            Event::Charged { unit, target: other, .. }
            | Event::Recoiled { unit, from: other }
            | Event::RodeDown { unit, by: other }
            | Event::Overran { battery: unit, by: other } => fight(&[unit, other]),
            Event::Moved {
                unit, halt: Some(Halt::Enemy(other) | Halt::Crowded(other)), ..
            } => of_units(&[unit, other]),
            Event::FellBack { unit, is_routed: true, .. } => {
                of_units(&[unit]).giving(Occasion::Trouble)
            }
            Event::Revealed { unit, .. }
            | Event::Initiative { unit, .. }
            | Event::LostStands { unit, .. }
            | Event::Tested { unit, .. }
            | Event::FellBack { unit, .. }
            | Event::Formed { unit, .. }
            | Event::Moved { unit, .. } => of_units(&[unit]),
        }
    }

    fn as_remembered(&self, command: &mut Command<Self>, officer: Option<Point>) {
        command.state.stood = officer.unwrap_or(command.state.stood);
        for troops in command.units.iter_mut().map(|unit| &mut unit.troops) {
            troops.shows = Shows::Nothing;
            troops.marking = None;
            troops.contact = None;
        }
    }

    /// From the saddle he does not know what his subordinates have plotted, or are about to send.
    fn obscure(
        &self,
        snapshot: &mut Snapshot<Self>,
        side: Option<Side>,
        _: &dyn Fn(CommandId) -> bool,
        setup: &Setup,
    ) {
        let Some(side) = side.filter(|_| setup.values.sight == Sight::Saddle) else { return };
        snapshot.state.0[side].letters.retain(|letter| answers_to_the_chief(letter.to, setup));
        for unit in snapshot.forces.commands.iter_mut().flat_map(|it| &mut it.units) {
            unit.troops.marking = None;
        }
    }

    fn post(&self, command: &Command<Self>, officer: Option<Point>, _: &Setup) -> Option<Point> {
        Some(officer.unwrap_or(command.state.stood))
    }

    fn address(&self, Despatch { letter, .. }: &Despatch, setup: &Setup) -> (CommandId, String) {
        (letter.to, letter.order.aimed(letter.aim, setup))
    }

    fn has_had(&self, state: &CommandState, _: CourierId, despatch: &Despatch) -> bool {
        state.given.is_some_and(|(_, date)| date >= despatch.date)
    }

    fn presume(&self, state: &mut CommandState, _: CourierId, despatch: &Despatch, _: &Setup) {
        state.receive(&despatch.letter, despatch.date, Bearer::Courier);
    }

    fn has_arrived(&self, command: &Command<Self>, setup: &Setup) -> bool {
        let is_at =
            |aim| command.bases().any(|base| Inches::between(base.centre, aim) < AT_ITS_AIM);
        let is_advancing = matches!(command.state.order, Order::Attack | Order::Move);
        let is_at_an_objective = || setup.victory.objectives.iter().any(|it| is_at(it.at));
        command.state.aim.map_or_else(|| is_advancing && is_at_an_objective(), is_at)
    }

    fn voice(&self, state: &CommandState) -> Voice {
        match state.personality {
            Some(Personality::Rash | Personality::Aggressive) => Voice::Rash,
            Some(Personality::Cautious) => Voice::Cautious,
            Some(Personality::Methodical) | None => Voice::Plain,
        }
    }

    fn doing(&self, command: &Command<Self>) -> Doing {
        match command.state.order {
            _ if command.whereabouts == Whereabouts::Awaited => Doing::Waiting,
            _ if command.resolve.is_beaten() => Doing::Withdrawing,
            Order::Attack => Doing::Attacking,
            Order::Move => Doing::Marching,
            Order::Hold => Doing::Holding,
            Order::Disengage => Doing::Withdrawing,
        }
    }

    fn berth(&self, _: &Values) -> Inches {
        super::ways::BERTH
    }

    fn rider_hit_on(&self, values: &Values, closest: Inches) -> Option<u8> {
        values.rider_hit_on(Some(closest))
    }
}

/// Whether a leader has his orders from the side's commander himself.
pub fn answers_to_the_chief(id: CommandId, setup: &Setup) -> bool {
    setup.command(id).superior.is_some_and(|superior| setup.is_chiefs(superior))
}

impl Order {
    /// `Attack`, or `Attack near the farm`.
    pub fn aimed(self, aim: Option<Point>, setup: &Setup) -> String {
        aim.map_or(self.to_string(), |at| format!("{self} {}", setup.whereabouts_of(at)))
    }
}

impl Field {
    /// The field without the troops and the leaders that one leader knows nothing of.
    pub fn as_known_to(&self, id: CommandId, horizons: Option<&Horizons>) -> Cow<'_, Self> {
        let Some(horizons) = horizons else { return Cow::Borrowed(self) };
        let mut regiments = self.regiments.clone();
        regiments.retain_commands(|other| horizons.has(id, other));
        let mut leaders = self.leaders.clone();
        for leader in leaders.iter_mut().filter(|it| !horizons.has(id, it.id)) {
            leader.at = None;
        }
        let is_his = |courier: &&super::Courier| {
            let to = courier.message.as_ref().map(|despatch| despatch.letter.to);
            to.is_some_and(|to| self.setup.command(to).superior == Some(id))
        };
        Cow::Owned(Self {
            setup: self.setup.clone(),
            turn: self.turn,
            regiments,
            leaders,
            couriers: self.couriers.iter().filter(is_his).cloned().collect(),
        })
    }
}
