//! The field as a system parameter. The world is the store, and rules are pure functions over
//! plain values, so a stage lifts the pieces into those and what it changes is written back.
//!
//! What one stage writes back is kept as a memo for the next to lift. Setting out a snapshot drops
//! the memo, and the conformance suite checks it against a fresh reading after every step.

use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

use bevy_ecs::{
    prelude::*,
    system::{SystemBuffer, SystemMeta, SystemParam, SystemState},
    world::DeferredWorld,
};

use super::{Rules, Setup, systems::SharedSetup};
use crate::table::{Forces, Pieces};

/// The pieces, as the plain values that a rule set reads and changes.
pub trait Lifted<R: Rules>: Clone + PartialEq + Send + Sync + 'static {
    fn lift(setup: &Arc<Setup<R>>, turn: u16, forces: Forces<R>) -> Self;

    /// Writes whatever has changed, and leaves itself just as it would next be lifted. It may hand
    /// back `was` made the same, if that is quicker than making a new copy for the next stage.
    fn put_back(&mut self, was: Self, pieces: &mut Pieces<R>) -> Option<Self>;
}

/// A system's hold on the field. It is lifted when it is first read and, if it has been changed,
/// is written back before the next system runs.
#[derive(SystemParam)]
pub struct LiveField<'w, 's, R: Rules> {
    pieces: Pieces<'w, 's, R>,
    setup: Res<'w, SharedSetup<R>>,
    /// Held for writing, so that a stage is refused if it leaves two such systems unordered.
    memo: ResMut<'w, Memo<R>>,
    changed: Deferred<'s, Changed<R>>,
}

/// The field as it was last lifted or put back in this turn. It is no part of the battle's state:
/// it only spares the many steps that change little from reading every stand again.
#[derive(Resource)]
pub(super) struct Memo<R: Rules> {
    turn: u16,
    field: OnceLock<R::Field>,
    /// A copy of it, for a stage to change.
    spare: Option<R::Field>,
}

struct Changed<R: Rules> {
    field: Option<R::Field>,
    pieces: SystemState<Pieces<'static, 'static, R>>,
}

impl<R: Rules> Memo<R> {
    pub fn blank(turn: u16) -> Self {
        Self { turn, field: OnceLock::new(), spare: None }
    }

    /// Whether it is blank, or just what these forces would be lifted as.
    pub fn agrees_with(&self, setup: &Arc<Setup<R>>, forces: Forces<R>) -> bool {
        let lifted = R::Field::lift(setup, self.turn, forces);
        self.field.get().into_iter().chain(&self.spare).all(|field| *field == lifted)
    }
}

impl<R: Rules> LiveField<'_, '_, R> {
    fn as_lifted(&self) -> &R::Field {
        let lift = || R::Field::lift(&self.setup.0, self.memo.turn, self.pieces.forces());
        self.memo.field.get_or_init(lift)
    }

    /// Takes a copy that has been worked on as the field.
    pub fn replace(&mut self, field: R::Field) {
        self.as_lifted();
        self.changed.field = Some(field);
    }
}

impl<R: Rules> Deref for LiveField<'_, '_, R> {
    type Target = R::Field;

    fn deref(&self) -> &R::Field {
        self.changed.field.as_ref().unwrap_or_else(|| self.as_lifted())
    }
}

impl<R: Rules> DerefMut for LiveField<'_, '_, R> {
    fn deref_mut(&mut self) -> &mut R::Field {
        if self.changed.field.is_none() {
            let spare = self.memo.spare.take();
            self.changed.field = Some(spare.unwrap_or_else(|| self.as_lifted().clone()));
        }
        self.changed.field.as_mut().expect("it has just been copied")
    }
}

impl<R: Rules> FromWorld for Changed<R> {
    fn from_world(world: &mut World) -> Self {
        Self { field: None, pieces: SystemState::new(world) }
    }
}

impl<R: Rules> SystemBuffer for Changed<R> {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        let Some(mut field) = self.field.take() else { return };
        let was = world.resource_mut::<Memo<R>>().field.take().expect("it has been lifted");
        let mut pieces = self.pieces.get_mut(world).expect("queries are always valid");
        let spare = field.put_back(was, &mut pieces);
        self.pieces.apply(world);
        let mut memo = world.resource_mut::<Memo<R>>();
        memo.field = field.into();
        memo.spare = spare;
    }

    fn queue(&mut self, _: &SystemMeta, _: DeferredWorld) {
        unreachable!("the field is for a stage's systems, and not for observers");
    }
}

/// Rules that need nothing worked out can use the forces as they are.
impl<R: Rules> Lifted<R> for Forces<R> {
    fn lift(_: &Arc<Setup<R>>, _: u16, forces: Self) -> Self {
        forces
    }

    fn put_back(&mut self, mut was: Self, pieces: &mut Pieces<R>) -> Option<Self> {
        for (command, as_it_was) in self.commands.iter().zip(&mut was.commands) {
            if command != as_it_was {
                pieces.put_back(command);
                as_it_was.clone_from(command);
            }
        }
        for (officer, as_he_was) in self.officers.iter().zip(&was.officers) {
            if officer != as_he_was {
                pieces.put_back_officer(officer.id, officer.rider);
            }
        }
        if self.couriers != was.couriers {
            pieces.put_back_couriers(&self.couriers);
            was.couriers.clone_from(&self.couriers);
        }
        was.officers.clone_from(&self.officers);
        Some(was)
    }
}
