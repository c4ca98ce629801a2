//! Reading the pieces off the table as plain values.

use bevy_ecs::{prelude::*, query::ROQueryItem, system::SystemParam};

use super::components::{Leads, Ridden, Stands, Units};
use crate::table::{
    Arm, Base, Command, CommandId, Courier, CourierId, Forces, Officer, OfficerId, PieceTypes,
    Resolve, Rider, Side, Stand, StandId, Unit, UnitId, Whereabouts,
};

type CommandParts<K> = (
    &'static CommandId,
    &'static Side,
    &'static Whereabouts,
    &'static Resolve,
    &'static <K as PieceTypes>::CommandState,
    Option<&'static Units>,
);
type UnitParts<K> =
    (&'static UnitId, &'static Arm, &'static <K as PieceTypes>::Troops, &'static Stands);
type OfficerParts =
    (&'static OfficerId, &'static Side, Option<&'static Leads>, Option<&'static Rider>);
type CourierParts<K> = (
    &'static CourierId,
    &'static Side,
    &'static Rider,
    &'static Ridden,
    Option<&'static <K as PieceTypes>::Message>,
);

#[derive(SystemParam)]
pub struct Pieces<'w, 's, K: PieceTypes> {
    commands: Query<'w, 's, CommandParts<K>>,
    units: Query<'w, 's, UnitParts<K>>,
    stands: Query<'w, 's, (Entity, &'static StandId, Option<&'static Base>)>,
    officers: Query<'w, 's, OfficerParts>,
    couriers: Query<'w, 's, CourierParts<K>>,
}

impl<K: PieceTypes> Pieces<'_, '_, K> {
    pub fn forces(&self) -> Forces<K> {
        // One pass over all the stands is much quicker than looking each up for its unit.
        let mut stands: Vec<Option<Stand>> = Vec::new();
        for (entity, &id, base) in &self.stands {
            let index = entity.index_u32() as usize;
            if index >= stands.len() {
                stands.resize(2 * index + 1, None);
            }
            stands[index] = Some(Stand { id, base: base.copied() });
        }
        let commands = sorted(self.commands.iter(), |parts| *parts.0).into_iter();
        let commands = commands.map(|parts| self.read(parts, |it| stands[it.index_u32() as usize]));
        let officers = self.officers.iter().map(|(&id, &side, leads, rider)| {
            let command = leads.and_then(|leads| self.commands.get(leads.0).ok());
            Officer { id, side, leads: command.map(|parts| *parts.0), rider: rider.copied() }
        });
        let couriers = self.couriers.iter().map(|(&id, &side, rider, ridden, message)| Courier {
            id,
            side,
            at: rider.at,
            ridden: ridden.0.clone(),
            message: message.cloned(),
        });
        Forces {
            commands: commands.collect(),
            officers: sorted(officers, |officer| officer.id),
            couriers: sorted(couriers, |courier| courier.id).into(),
        }
    }

    fn read(
        &self,
        parts: ROQueryItem<CommandParts<K>>,
        stand: impl Fn(Entity) -> Option<Stand>,
    ) -> Command<K> {
        let (&id, &side, &whereabouts, &resolve, state, units) = parts;
        let units = self.units.iter_many(units.map_or(&[][..], |it| it.collection()));
        let units = units.map(|(&id, &arm, troops, stands)| {
            let stands = sorted(stands.iter().filter_map(&stand), |stand| stand.id);
            Unit { id, arm, troops: troops.clone(), stands }
        });
        Command {
            id,
            side,
            whereabouts,
            resolve,
            state: state.clone(),
            units: sorted(units, |unit| unit.id).into(),
        }
    }
}

fn sorted<T, Id: Ord>(pieces: impl Iterator<Item = T>, id: impl Fn(&T) -> Id) -> Vec<T> {
    let mut all = Vec::with_capacity(pieces.size_hint().1.unwrap_or(0));
    for piece in pieces {
        all.push(piece);
    }
    all.sort_unstable_by_key(id);
    all
}
