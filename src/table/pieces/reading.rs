//! Reading the pieces off the table as plain values, and putting back what a rule has changed.

use std::{any::Any, sync::OnceLock};

use bevy_ecs::{prelude::*, query::ROQueryItem, system::SystemParam};

use super::components::{InPlay, InUnit, LedBy};
use crate::table::{
    Arm, Base, Command, CommandId, Courier, CourierId, Crowd, Forces, Leads, Officer, OfficerId,
    PieceTypes, Point, Ridden, Rider, Side, Stand, StandId, Stands, Unit, UnitId, Units,
    Whereabouts,
};

type CommandParts<K> = (
    Entity,
    &'static CommandId,
    &'static Side,
    &'static Whereabouts,
    &'static <K as PieceTypes>::CommandState,
    Option<&'static Units>,
    Option<&'static LedBy>,
);
type UnitParts<K> =
    (Entity, &'static UnitId, &'static Arm, &'static <K as PieceTypes>::Troops, &'static Stands);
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
    couriers: Query<'w, 's, (Entity, CourierParts<K>)>,
    memo: Res<'w, Memo>,
    changes: Commands<'w, 's>,
}

/// What the rules last made of the pieces. It is no part of the battle's state: it only spares the
/// many steps that change little from reading every stand again.
#[derive(Resource, Default)]
pub(crate) struct Memo(OnceLock<Box<dyn Any + Send + Sync>>);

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
        let commands = sorted(self.commands.iter(), |parts| *parts.1).into_iter();
        let commands = commands.map(|parts| self.read(parts, |it| stands[it.index_u32() as usize]));
        let officers = self.officers.iter().map(|(&id, &side, leads, rider)| {
            let command = leads.and_then(|leads| self.commands.get(leads.0).ok());
            Officer { id, side, leads: command.map(|parts| *parts.1), rider: rider.copied() }
        });
        let couriers = self.couriers.iter().map(|(_, (&id, &side, rider, ridden, message))| {
            Courier { id, side, at: rider.at, ridden: ridden.0.clone(), message: message.cloned() }
        });
        Forces {
            commands: commands.collect(),
            officers: sorted(officers, |officer| officer.id),
            couriers: sorted(couriers, |courier| courier.id),
        }
    }

    /// Whatever `read` makes of the pieces, or made of them when they were last set out or noted.
    /// A rule set that uses it must [`Self::note`] every change that it makes.
    pub fn memo<T: Any + Send + Sync>(&self, read: impl FnOnce() -> T) -> &T {
        let memo = self.memo.0.get_or_init(|| Box::new(read()));
        memo.downcast_ref().expect("a rule set keeps one kind of memo")
    }

    pub fn note(&mut self, memo: impl Any + Send + Sync) {
        self.changes.insert_resource(Memo(OnceLock::from(Box::new(memo) as Box<_>)));
    }

    pub fn command(&self, id: CommandId) -> Option<Command<K>> {
        let stand = |entity| {
            self.stands.get(entity).ok().map(|(_, &id, base)| Stand { id, base: base.copied() })
        };
        self.commands.iter().find(|parts| *parts.1 == id).map(|parts| self.read(parts, stand))
    }

    fn read(
        &self,
        parts: ROQueryItem<CommandParts<K>>,
        stand: impl Fn(Entity) -> Option<Stand>,
    ) -> Command<K> {
        let (_, &id, &side, &whereabouts, state, units, _) = parts;
        let units = self.units.iter_many(units.map_or(&[][..], |it| it.collection()));
        let units = units.map(|(_, &id, &arm, troops, stands)| {
            let stands = sorted(stands.iter().filter_map(&stand), |stand| stand.id);
            Unit { id, arm, troops: troops.clone(), stands }
        });
        Command {
            id,
            side,
            whereabouts,
            state: state.clone(),
            units: sorted(units, |unit| unit.id),
        }
    }

    /// All of a side's bases.
    pub fn crowd(&self, side: Side) -> Crowd {
        let commands = self.commands.iter().filter(|parts| *parts.2 == side);
        let units =
            commands.map(|parts| self.units.iter_many(parts.5.into_iter().flat_map(Units::iter)));
        let stands = units.map(|units| self.stands.iter_many(units.flat_map(|unit| unit.4.iter())));
        stands.map(|stands| stands.filter_map(|(.., base)| base.copied())).collect()
    }

    pub fn add_courier(&mut self, courier: Courier<K>) {
        self.changes.queue(|world: &mut World| courier.spawn(world));
    }

    /// Writes back all the couriers: those no longer listed are removed, and new ones are added.
    pub fn put_back_couriers(&mut self, couriers: Vec<Courier<K>>) {
        self.couriers.iter().for_each(|(courier, _)| self.changes.entity(courier).despawn());
        couriers.into_iter().for_each(|courier| self.add_courier(courier));
    }

    /// Writes back a command and its units, and puts its officer at `officer`. A unit or a
    /// stand that is no longer listed is removed, and a stand that is listed again is put back.
    pub fn put_back(&mut self, command: &Command<K>, officer: Option<Point>) {
        let Some((entity, .., whereabouts, state, units, led_by)) =
            self.commands.iter().find(|c| *c.1 == command.id)
        else {
            return;
        };
        if (whereabouts, state) != (&command.whereabouts, &command.state) {
            self.changes.entity(entity).insert((command.whereabouts, command.state.clone()));
        }
        for (entity, id, _, troops, stands) in
            self.units.iter_many(units.into_iter().flat_map(Units::iter))
        {
            let Some(unit) = command.units.iter().find(|unit| unit.id == *id) else {
                self.changes.entity(entity).despawn();
                continue;
            };
            if unit.troops != *troops {
                self.changes.entity(entity).insert(unit.troops.clone());
            }
            for stand in unit.stands.iter().skip(stands.len()) {
                set(self.changes.spawn((InPlay, stand.id, InUnit(entity))), stand.base);
            }
            for (entity, id, was) in self.stands.iter_many(stands.iter()) {
                match unit.stands.iter().find(|stand| stand.id == *id) {
                    None => self.changes.entity(entity).despawn(),
                    Some(now) if now.base != was.copied() => {
                        set(self.changes.entity(entity), now.base)
                    }
                    Some(_) => {}
                }
            }
        }
        for entity in led_by.into_iter().flat_map(LedBy::iter) {
            set(self.changes.entity(entity), officer.map(Rider::at));
        }
    }
}

fn set<C: Component>(mut entity: EntityCommands, component: Option<C>) {
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}

fn sorted<T, Id: Ord>(pieces: impl Iterator<Item = T>, id: impl Fn(&T) -> Id) -> Vec<T> {
    let mut all = Vec::with_capacity(pieces.size_hint().1.unwrap_or(0));
    pieces.for_each(|piece| all.push(piece));
    all.sort_unstable_by_key(id);
    all
}
