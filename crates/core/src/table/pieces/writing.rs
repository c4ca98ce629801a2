//! Setting the pieces out on the table, and putting back those that a rule has changed.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::components::{InCommand, InPlay, InUnit, Leads, Ridden, Stands, Units};
use crate::table::{
    Command, Courier, CourierId, Forces, PieceTypes, Rider, Side, Stand, StandId, Unit, UnitId,
};

/// The pieces as they were last written, with the entity of each command and of each officer.
#[derive(Resource)]
struct Written<K: PieceTypes>(Option<(Forces<K>, [Vec<Entity>; 2])>);

/// Few commands have more units, and no unit more stands.
type Parts = SmallVec<[Entity; 16]>;

impl<K: PieceTypes> Forces<K> {
    /// Clears the table, and sets these pieces out on it, in whatever order they are listed.
    pub fn set_out(&self, world: &mut World) {
        clear::<InPlay>(world);
        let mut commands = vec![Entity::PLACEHOLDER; self.commands.len()];
        let mut written = self.clone();
        written.commands.sort_by_key(|command| command.id);
        written.officers.sort_by_key(|officer| officer.id);
        let place_of = |id| written.commands.partition_point(|command| command.id < id);
        for command in &self.commands {
            commands[place_of(command.id)] = command.spawn(world);
        }
        let mut officers = vec![Entity::PLACEHOLDER; self.officers.len()];
        for officer in &self.officers {
            let mut entity = world.spawn((InPlay, officer.id, officer.side));
            if let Some(&command) = officer.leads.and_then(|id| commands.get(place_of(id))) {
                entity.insert(Leads(command));
            }
            set(&mut entity, officer.rider);
            officers[written.officers.partition_point(|it| it.id < officer.id)] = entity.id();
        }
        for courier in &self.couriers {
            courier.spawn(world);
        }
        world.insert_resource(Written(Some((written, [commands, officers]))));
    }

    /// Changes whatever differs from what was last written.
    pub fn put_back(&self, world: &mut World) {
        let written = world.resource_mut::<Written<K>>().0.take();
        let (mut was, [commands, officers]) = written.expect("the pieces have been set out");
        for ((command, was), &entity) in self.commands.iter().zip(&mut was.commands).zip(&commands)
        {
            if command != was {
                command.put_back(was, entity, world);
                was.clone_from(command);
            }
        }
        for ((officer, was), &entity) in self.officers.iter().zip(&mut was.officers).zip(&officers)
        {
            if officer != was {
                set(&mut world.entity_mut(entity), officer.rider);
                *was = *officer;
            }
        }
        if self.couriers != was.couriers {
            clear::<CourierId>(world);
            for courier in &self.couriers {
                courier.spawn(world);
            }
            was.couriers = self.couriers.clone();
        }
        world.resource_mut::<Written<K>>().0 = Some((was, [commands, officers]));
    }
}

impl<K: PieceTypes> Command<K> {
    fn spawn(&self, world: &mut World) -> Entity {
        let Self { id, side, whereabouts, resolve, ref state, .. } = *self;
        let command = world.spawn((InPlay, id, side, whereabouts, resolve, state.clone())).id();
        for unit in &self.units {
            unit.spawn(side, command, world);
        }
        command
    }

    /// A unit that is no longer listed is removed.
    fn put_back(&self, was: &Self, entity: Entity, world: &mut World) {
        let mut command = world.entity_mut(entity);
        if (self.whereabouts, self.resolve, &self.state)
            != (was.whereabouts, was.resolve, &was.state)
        {
            command.insert((self.whereabouts, self.resolve, self.state.clone()));
        }
        if self.units.is(&was.units) {
            return;
        }
        for entity in parts::<Units>(&command) {
            let id = world.get::<UnitId>(entity).copied();
            match [self, was].map(|it| it.units.iter().find(|unit| Some(unit.id) == id)) {
                [Some(unit), Some(was)] => unit.put_back(was, entity, world),
                _ => _ = world.despawn(entity),
            }
        }
    }
}

impl<K: PieceTypes> Unit<K> {
    fn spawn(&self, side: Side, command: Entity, world: &mut World) {
        let parts = (InPlay, self.id, side, self.arm, self.troops.clone(), InCommand(command));
        let unit = world.spawn(parts).id();
        for stand in &self.stands {
            stand.spawn(unit, world);
        }
    }

    /// A stand that is no longer listed is removed, and one that is listed again is put back.
    fn put_back(&self, was: &Self, entity: Entity, world: &mut World) {
        if self.troops != was.troops {
            set(&mut world.entity_mut(entity), Some(self.troops.clone()));
        }
        if self.stands == was.stands {
            return;
        }
        for stand in parts::<Stands>(&world.entity_mut(entity)) {
            let mut stand = world.entity_mut(stand);
            let id = stand.get::<StandId>().copied();
            match self.stands.iter().find(|it| Some(it.id) == id) {
                Some(now) => set(&mut stand, now.base),
                None => stand.despawn(),
            }
        }
        for stand in self.stands.iter().skip(was.stands.len()) {
            stand.spawn(entity, world);
        }
    }
}

impl Stand {
    fn spawn(self, unit: Entity, world: &mut World) {
        match self.base {
            Some(base) => world.spawn((InPlay, self.id, InUnit(unit), base)),
            None => world.spawn((InPlay, self.id, InUnit(unit))),
        };
    }
}

impl<K: PieceTypes> Courier<K> {
    fn spawn(&self, world: &mut World) {
        let parts = (InPlay, self.id, self.side, Rider::at(self.at), Ridden(self.ridden.clone()));
        set(&mut world.spawn(parts), self.message.clone());
    }
}

fn parts<Of: RelationshipTarget>(whole: &EntityWorldMut) -> Parts {
    whole.get::<Of>().into_iter().flat_map(Of::iter).collect()
}

fn set<C>(entity: &mut EntityWorldMut, component: Option<C>)
where
    C: Component<Mutability = bevy_ecs::component::Mutable>,
{
    match (entity.get_mut::<C>(), component) {
        (Some(mut old), Some(new)) => *old = new,
        (None, Some(new)) => _ = entity.insert(new),
        (Some(_), None) => _ = entity.remove::<C>(),
        (None, None) => {}
    }
}

fn clear<Kind: Component>(world: &mut World) {
    let pieces = Vec::from_iter(world.query_filtered::<Entity, With<Kind>>().iter(world));
    for piece in pieces {
        // A unit has already taken its stands with it.
        _ = world.try_despawn(piece);
    }
}
