//! Terrain as entities, from which the ground is compiled.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::table::{Feature, Ground, JunctionSite};

/// The table's width and depth, in inches.
#[derive(Resource)]
struct Cloth(Vec2);

/// A feature's or a junction's place in the order in which they were laid.
#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
struct Laid(usize);

fn lay_out(world: &mut World, size: Vec2, junctions: &[JunctionSite], features: Vec<Feature>) {
    world.insert_resource(Cloth(size));
    world.spawn_batch((0..).map(Laid).zip(junctions.to_vec()));
    world.spawn_batch((0..).map(Laid).zip(features));
}

fn in_order<C: Component + Clone>(world: &mut World) -> Vec<C> {
    let mut laid = world.query::<(&C, &Laid)>();
    laid.iter(world).sort::<&Laid>().map(|(it, _)| it.clone()).collect()
}

impl Ground {
    /// That of a table laid out with this terrain.
    pub fn new(size: Vec2, junctions: &[JunctionSite], features: Vec<Feature>) -> Self {
        let mut world = World::new();
        lay_out(&mut world, size, junctions, features);
        Self::of(&mut world)
    }

    /// That of a world's terrain entities. It takes a while, so it is done once for a scenario,
    /// and all its battles and views share the result.
    pub fn of(world: &mut World) -> Self {
        let size = world.resource::<Cloth>().0;
        Self::compile(size, &in_order(world), in_order(world))
    }

    /// Gives a battle's world the terrain that this was compiled from.
    pub fn lay_out(&self, world: &mut World) {
        lay_out(world, self.size(), self.roads().junctions(), self.features().to_vec());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_is_what_the_terrain_entities_make_it() {
        let features = "[Road(through: [Via(0, 20), Via(40, 20)]), \
            River(width: 2, course: [(20, 0), (20, 40)])]";
        let bridged = Ground::new(Vec2::splat(40.0), &[], ron::from_str(features).unwrap());
        let mut world = World::new();
        bridged.lay_out(&mut world);
        assert!(Ground::of(&mut world).looks_like(&bridged));
        assert_eq!(bridged.bridges().len(), 1);

        let mut features = world.query::<(Entity, &Feature)>();
        let river = features.iter(&world).find(|(_, it)| matches!(it, Feature::River { .. }));
        world.despawn(river.unwrap().0);
        assert!(Ground::of(&mut world).bridges().is_empty());
    }
}
