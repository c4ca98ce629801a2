//! Written Orders in a fog.

use galloper_core::{
    chance::Percent,
    table::{CommandId, CourierId, Inches, OfficerId, Piece, Point, Side, Whereabouts},
    umpire::{Doing, Fogged, Matter, Occasion, SightValues, Snapshot, Voice},
};

use super::{
    Brigade, Command, Event, Letter, Part, Posture, Setup, Stage, Step, Values, WrittenOrders,
    combat::Inset, stages::couriers::deliver,
};

/// A brigadier with at least this Initiative Rating is rash, and with at most this is cautious.
const RASH: Percent = Percent(65);
const CAUTIOUS: Percent = Percent(55);

impl Fogged<Self> for WrittenOrders {
    fn values(&self, values: &Values) -> SightValues {
        values.of_sight()
    }

    fn rule(&self) -> &'static str {
        "orders.report"
    }

    fn stirs(&self, step: &Step) -> bool {
        matches!(step.stage, Stage::SendOrders | Stage::Couriers | Stage::March | Stage::Retire)
    }

    fn is_for_subordinates(&self, step: &Step) -> bool {
        step.stage == Stage::Stance
    }

    fn matter(&self, event: &Event, inset: &Inset, setup: &Setup) -> Matter {
        let of_rider = Matter::of_rider;
        match *event {
            Event::Dispatched { ref letter, .. } => {
                let side = setup.command(letter.to).side;
                of_rider(Piece::Officer(OfficerId::commanding(side)))
            }
            Event::CommanderBound { officer, .. } | Event::CommanderRode { officer, .. } => {
                of_rider(Piece::Officer(officer))
            }
            Event::Rode { courier, .. } | Event::Recalled { courier, .. } => {
                of_rider(Piece::Courier(courier))
            }
            Event::PushedAside { rider } => of_rider(rider),
            Event::Read { ref letter, .. } => Matter::of([letter.to]).giving(Occasion::Ordered),
            Event::Halted { brigade, enemy, .. } => Matter::of([brigade, enemy]).clashing(),
            Event::Engaged { ref attackers, ref defenders } => {
                let brigades = attackers.iter().chain(defenders).copied();
                Matter::of(brigades).clashing().giving(Occasion::FightOver)
            }
            Event::Retired { brigade, .. } | Event::Trapped { brigade, .. } => {
                Matter::of([brigade]).giving(Occasion::Repulsed)
            }
            Event::Reached { brigade, .. } => Matter::of([brigade]).giving(Occasion::Arrived),
            Event::Spent { unit } => Matter::of([setup.unit(unit).0.id]),
            Event::FirstOrders(Letter { to: brigade, .. })
            | Event::Rated { brigade, .. }
            | Event::Marched { brigade, .. }
            | Event::Queued { brigade }
            | Event::Exited { brigade, .. }
            | Event::Reformed { brigade, .. }
            | Event::Fled { brigade }
            | Event::Destroyed { brigade } => Matter::of([brigade]),
            Event::Deployed { .. }
            | Event::StoodReady { .. }
            | Event::Unlimbered { .. }
            | Event::TookStance { .. }
            | Event::Drew { .. }
            | Event::Fired { .. }
            | Event::Tested { .. }
            | Event::OddStands { .. }
            | Event::KillDice { .. }
            | Event::Melee { .. }
            | Event::CannotClose { .. }
            | Event::Won { .. } => Matter::of(inset.brigades().iter().copied()),
        }
    }

    fn as_remembered(&self, brigade: &mut Command, _: Option<Point>) {
        if let Posture::Halted { .. } = brigade.state.posture {
            brigade.state.posture = Posture::Marching;
        }
        for unit in &mut brigade.units {
            unit.troops.part = Part::NotEngaged;
        }
    }

    /// The deck would tell of the last combat, so it is put back in its box.
    fn obscure(
        &self,
        snapshot: &mut Snapshot<Self>,
        _: Option<Side>,
        is_in_sight: &dyn Fn(CommandId) -> bool,
        setup: &Setup,
    ) {
        let brigades = snapshot.state.brigades();
        if brigades.is_empty() || !brigades.iter().all(|&id| is_in_sight(id)) {
            snapshot.state = Inset::new(&setup.values);
            snapshot.agenda.retain(|step| !step.stage.is_of_a_combat());
        }
    }

    fn post(&self, brigade: &Command, _: Option<Point>, setup: &Setup) -> Option<Point> {
        brigade.state.head(setup.ground.roads())
    }

    fn address(&self, letter: &Letter, _: &Setup) -> (CommandId, String) {
        (letter.to, letter.order.to_string())
    }

    fn has_had(&self, brigade: &Brigade, courier: CourierId, _: &Letter) -> bool {
        brigade.orders.as_ref().is_some_and(|orders| orders.brought_by >= Some(courier))
    }

    fn presume(&self, brigade: &mut Brigade, courier: CourierId, letter: &Letter, setup: &Setup) {
        deliver(brigade, courier, letter, setup.ground.roads());
    }

    fn voice(&self, brigade: &Brigade) -> Voice {
        brigade.voice()
    }

    fn doing(&self, brigade: &Command) -> Doing {
        match brigade.state.posture {
            _ if brigade.whereabouts == Whereabouts::Awaited => Doing::Waiting,
            Posture::Reforming => Doing::Reforming,
            _ if brigade.state.ahead().is_empty() => Doing::Holding,
            _ => Doing::Marching,
        }
    }

    fn berth(&self, values: &Values) -> Inches {
        values.courier_berth
    }
}

impl Brigade {
    /// His character, as his Initiative Rating gives it.
    pub fn voice(&self) -> Voice {
        if self.initiative >= RASH {
            Voice::Rash
        } else if self.initiative <= CAUTIOUS {
            Voice::Cautious
        } else {
            Voice::Plain
        }
    }
}
