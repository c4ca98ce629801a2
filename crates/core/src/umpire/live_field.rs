//! The field as a system parameter. The world is the store, and rules are pure functions over
//! plain values, so a stage lifts the pieces into those and what it changes is written back.
//!
//! What one stage writes back is kept as a memo for the next stage and the next view, so a step
//! costs what it changes and not what is on the table. The conformance suite checks the memo against
//! a fresh reading after every step.

use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

use bevy_ecs::{
    prelude::*,
    system::{SystemBuffer, SystemMeta, SystemParam},
    world::DeferredWorld,
};

use super::{BattleTypes, Rules, Setup, systems::SharedSetup};
use crate::table::Forces;

/// The pieces, as the plain values that a rule set reads and changes.
pub trait Lifted<R: BattleTypes>: Clone + PartialEq + Send + Sync + 'static {
    fn lift(setup: &Arc<Setup<R>>, turn: u16, forces: &Forces<R>) -> Self;

    /// The same, for forces that may have much in common with those that this `is_of`.
    fn lift_alike(&self, is_of: &Forces<R>, turn: u16, forces: &Forces<R>) -> Self;

    /// Writes whatever has changed into the forces that it was lifted from, and leaves itself just
    /// as it would next be lifted.
    fn put_back(&mut self, was: &Self, forces: &mut Forces<R>);

    /// Makes itself a copy of a later field, by copying only what differs.
    fn catch_up(&mut self, later: &Self);
}

/// A system's hold on the field. It is lifted when it is first read and, if it has been changed,
/// is written back before the next system runs.
#[derive(SystemParam)]
pub struct LiveField<'w, 's, R: Rules> {
    setup: Res<'w, SharedSetup<R>>,
    /// Held for writing, so that a stage is refused if it leaves two such systems unordered.
    memo: ResMut<'w, Memo<R>>,
    changed: Deferred<'s, Changed<R>>,
}

/// The pieces as they were last read or put back. It is no part of the battle's state.
#[derive(Resource)]
pub(super) struct Memo<R: Rules> {
    turn: u16,
    forces: Forces<R>,
    field: OnceLock<R::Field>,
    /// A copy of that, for a stage to change.
    spare: Option<R::Field>,
}

struct Changed<R: Rules>(Option<R::Field>);

impl<R: Rules> Memo<R> {
    pub fn new(turn: u16, forces: Forces<R>) -> Self {
        Self { turn, forces, field: OnceLock::new(), spare: None }
    }

    pub fn forces(&self) -> &Forces<R> {
        &self.forces
    }

    fn field(&self, setup: &Arc<Setup<R>>) -> &R::Field {
        self.field.get_or_init(|| R::Field::lift(setup, self.turn, &self.forces))
    }

    /// The field of the same pieces as somebody sees them.
    pub fn field_of(&self, setup: &Arc<Setup<R>>, seen: &Forces<R>) -> R::Field {
        self.field(setup).lift_alike(&self.forces, self.turn, seen)
    }

    pub fn begin_turn(&mut self, turn: u16) {
        self.turn = turn;
        self.spare = None;
        if let Some(field) = self.field.get_mut() {
            *field = field.lift_alike(&self.forces, turn, &self.forces);
        }
    }

    /// Whether it is just what these forces would be lifted as.
    pub fn agrees_with(&self, setup: &Arc<Setup<R>>, forces: &Forces<R>) -> bool {
        let lifted = R::Field::lift(setup, self.turn, forces);
        self.forces == *forces
            && self.spare.iter().chain([self.field(setup)]).all(|it| *it == lifted)
    }

    /// Makes the table what these forces are, outside any stage.
    pub fn put_back(forces: &Forces<R>, world: &mut World) {
        let mut memo = world.resource_mut::<Self>();
        let Self { turn, forces: was, field, spare } = &mut *memo;
        *spare = None;
        if let Some(field) = field.get_mut() {
            *field = field.lift_alike(was, *turn, forces);
        }
        was.catch_up(forces);
        forces.put_back(world);
    }
}

impl<R: Rules> LiveField<'_, '_, R> {
    fn as_lifted(&self) -> &R::Field {
        self.memo.field(&self.setup.0)
    }

    /// Takes a copy that has been worked on as the field.
    pub fn replace(&mut self, field: R::Field) {
        self.as_lifted();
        self.changed.0 = Some(field);
    }
}

impl<R: Rules> Deref for LiveField<'_, '_, R> {
    type Target = R::Field;

    fn deref(&self) -> &R::Field {
        self.changed.0.as_ref().unwrap_or_else(|| self.as_lifted())
    }
}

impl<R: Rules> DerefMut for LiveField<'_, '_, R> {
    fn deref_mut(&mut self) -> &mut R::Field {
        self.changed.0.get_or_insert_with(|| {
            self.memo.spare.take().unwrap_or_else(|| self.memo.field(&self.setup.0).clone())
        })
    }
}

impl<R: Rules> Default for Changed<R> {
    fn default() -> Self {
        Self(None)
    }
}

impl<R: Rules> SystemBuffer for Changed<R> {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        let Some(mut field) = self.0.take() else { return };
        let mut memo = world.resource_mut::<Memo<R>>();
        let mut was = memo.field.take().expect("it has been lifted");
        let mut forces = std::mem::take(&mut memo.forces);
        field.put_back(&was, &mut forces);
        was.catch_up(&field);
        memo.field = field.into();
        memo.spare = Some(was);
        forces.put_back(world);
        world.resource_mut::<Memo<R>>().forces = forces;
    }

    fn queue(&mut self, _: &SystemMeta, _: DeferredWorld) {
        unreachable!("the field is for a stage's systems, and not for observers");
    }
}

/// Rules that need nothing worked out can use the forces as they are.
impl<R: BattleTypes> Lifted<R> for Forces<R> {
    fn lift(_: &Arc<Setup<R>>, _: u16, forces: &Self) -> Self {
        forces.clone()
    }

    fn lift_alike(&self, _: &Self, _: u16, forces: &Self) -> Self {
        forces.clone()
    }

    fn put_back(&mut self, _: &Self, forces: &mut Self) {
        forces.catch_up(self);
    }

    fn catch_up(&mut self, later: &Self) {
        for (command, later) in self.commands.iter_mut().zip(&later.commands) {
            if command != later {
                command.clone_from(later);
            }
        }
        self.officers.clone_from(&later.officers);
        self.couriers.clone_from(&later.couriers);
    }
}
