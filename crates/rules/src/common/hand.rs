//! The umpire's hand, where each unit is a row or a file.

use std::sync::Arc;

use bevy_math::Vec2;
use galloper_core::{
    table::{Arm, Body, CommandId, Inches, Piece, Shape, UnitId, Whereabouts, mean},
    umpire::{Dial, HandRefusal, Lifted, Scale, Setup, Shift, Snapshot, View, require},
};

use super::{
    Deployed, Field, Leader, Regiment,
    marching::{Formation, Marching},
};

/// Troops that are put down on others are drawn back by steps that end in contact, up to so many.
const STEP_BACK: Inches = Inches(0.02);
const MOST_STEPS_BACK: u8 = 60;

impl<R: Deployed> Field<R> {
    fn edit(
        setup: &Arc<Setup<R>>,
        snapshot: &mut Snapshot<R>,
        change: impl FnOnce(&mut Self) -> Result<(), HandRefusal>,
    ) -> Result<(), HandRefusal> {
        let was = Self::lift(setup, snapshot.clock.turn, &snapshot.forces);
        let mut field = was.clone();
        change(&mut field)?;
        R::tidy(&mut field);
        field.put_back(&was, &mut snapshot.forces);
        Ok(())
    }

    /// The dials of whatever unit or command a piece is.
    pub fn dials(
        view: &View<R>,
        piece: Piece,
        of_unit: impl FnOnce(&Regiment<R>) -> Vec<Dial<R>>,
        of_leader: impl FnOnce(&Self, &Leader<R>) -> Vec<Dial<R>>,
    ) -> Vec<Dial<R>> {
        let field = Self::seen_in(view);
        if let Piece::Unit(id) = piece {
            return field.regiment(id).map(of_unit).unwrap_or_default();
        }
        let leader = view.setup.command_of(piece).map(|id| field.leader(id));
        let leader = leader.filter(|leader| leader.whereabouts == Whereabouts::OnTable);
        leader.map(|leader| of_leader(&field, leader)).unwrap_or_default()
    }

    pub fn dial(
        (name, scale, value): (&'static str, Scale, u8),
        set: impl Fn(&mut Self, u8) -> Result<(), HandRefusal> + 'static,
    ) -> Dial<R> {
        let set =
            move |setup: &_, snapshot: &mut _, to| Self::edit(setup, snapshot, |it| set(it, to));
        Dial { name, scale, value, set: Box::new(set) }
    }

    /// A command goes with its own units. An officer or a courier goes alone.
    pub fn shift(
        setup: &Arc<Setup<R>>,
        snapshot: &mut Snapshot<R>,
        piece: Piece,
        shift: Shift,
    ) -> Result<(), HandRefusal> {
        Self::edit(setup, snapshot, |field| match piece {
            Piece::Unit(id) => field.shift_troops(&[id], None, shift),
            Piece::Command(id) if field.of_command(id).next().is_some() => {
                let units: Vec<UnitId> = field.of_command(id).map(|unit| unit.id).collect();
                field.shift_troops(&units, Some(id), shift)
            }
            Piece::Courier(id) => {
                let courier = field.couriers.iter_mut().find(|courier| courier.id == id);
                shift.rider(courier.map(|courier| &mut courier.at), &setup.ground)
            }
            _ => {
                let leader = setup.command_of(piece).map(|id| field.leader_mut(id));
                shift.rider(leader.and_then(|leader| leader.at.as_mut()), &setup.ground)
            }
        })
    }

    fn shift_troops(
        &mut self,
        units: &[UnitId],
        leader: Option<CommandId>,
        wanted: Shift,
    ) -> Result<(), HandRefusal> {
        let (lifted, others): (Vec<_>, Vec<_>) =
            self.regiments.iter().partition(|unit| units.contains(&unit.id));
        let middle =
            mean(lifted.iter().map(|unit| unit.body.centre())).ok_or(HandRefusal::NotThere)?;
        let shifted = |body: &Body, shift: Shift| {
            let stands = body.stands().map(|base| shift.of_base(base, middle));
            Body::new(body.shape(), stands)
        };
        let is_clear = |&shift: &Shift| {
            let mut bodies = lifted.iter().map(|unit| shifted(&unit.body, shift));
            bodies.all(|body| !others.iter().any(|other| other.body.overlaps(&body)))
        };
        let shorter = |steps| wanted.by.move_towards(Vec2::ZERO, STEP_BACK.0 * f32::from(steps));
        let mut shifts = (0..=MOST_STEPS_BACK).map(|steps| Shift { by: shorter(steps), ..wanted });
        let shift = shifts.find(is_clear).ok_or(HandRefusal::NoRoom)?;

        let ground = Arc::clone(&self.setup.ground);
        for unit in self.regiments.iter_mut().filter(|unit| units.contains(&unit.id)) {
            unit.body = shifted(&unit.body, shift);
            require(unit.body.has_footing(&ground), || HandRefusal::NoFooting)?;
        }
        if let Some(at) = leader.and_then(|id| self.leader_mut(id).at.as_mut()) {
            let places = [shift.of_point(*at, middle), middle + shift.by];
            *at = places.into_iter().find(|&place| ground.bears_rider(place)).unwrap_or(*at);
        }
        Ok(())
    }

    /// With none, the unit is taken off the table.
    pub fn set_stands(&mut self, id: UnitId, stands: u8) -> Result<(), HandRefusal> {
        let unit = self.regiment(id).ok_or(HandRefusal::NotThere)?;
        if stands == 0 {
            self.regiments.remove(id);
        } else if stands != unit.stands() {
            let body = self.resized(unit, stands);
            self.regiments[id].body = body.ok_or(HandRefusal::NoRoom)?;
        }
        Ok(())
    }

    /// Draws a unit up afresh, and returns its troops for their formation to be changed.
    pub fn set_shape(&mut self, id: UnitId, shape: Shape) -> Result<&mut R::Troops, HandRefusal> {
        let unit = self.regiment(id).ok_or(HandRefusal::NotThere)?;
        let body = self.room_to_form(unit, (shape, unit.body.pose()), Inches::ZERO, |_| true);
        self.regiments[id].body = body.ok_or(HandRefusal::NoRoom)?;
        Ok(&mut self.regiments[id].troops)
    }
}

impl<R: Deployed> Regiment<R> {
    pub fn dial(
        &self,
        reading: (&'static str, Scale, u8),
        set: impl Fn(&mut R::Troops, u8) + 'static,
    ) -> Dial<R> {
        let id = self.id;
        Field::dial(reading, move |field, to| {
            set(&mut field.regiment_mut(id).ok_or(HandRefusal::NotThere)?.troops, to);
            Ok(())
        })
    }

    pub fn dial_of_stands(&self) -> Dial<R> {
        let (id, reading) = (self.id, ("Stands", Scale::Count(0..=self.mustered), self.stands()));
        Field::dial(reading, move |field, to| field.set_stands(id, to))
    }
}

impl<R: Marching> Regiment<R> {
    pub fn dial_of_formation(&self) -> Dial<R> {
        const BOTH: [Formation; 2] = [Formation::Line, Formation::Column];
        let names =
            if self.arm == Arm::Guns { ["unlimbered", "limbered"] } else { ["line", "column"] };
        let (id, reading) = (self.id, ("Formation", Scale::named(names), self.is_in_file().into()));
        Field::<R>::dial(reading, move |field, to| {
            let formation = BOTH[usize::from(to)];
            R::posture_mut(field.set_shape(id, formation.shape())?).formation = formation;
            Ok(())
        })
    }
}

impl<R: Deployed> Leader<R> {
    pub fn dial(
        &self,
        reading: (&'static str, Scale, u8),
        set: impl Fn(&mut R::CommandState, u8) + 'static,
    ) -> Dial<R> {
        let id = self.id;
        Field::dial(reading, move |field, to| {
            set(&mut field.leader_mut(id).state, to);
            Ok(())
        })
    }

    /// Takes the officer off the table, or puts him back with the first unit under him.
    pub fn dial_of_fall(&self, note: impl Fn(&mut R::CommandState, bool) + 'static) -> Dial<R> {
        let (id, reading) = (self.id, ("Fallen", Scale::no_or_yes(), self.at.is_none().into()));
        Field::<R>::dial(reading, move |field, to| {
            let (has_fallen, unit) = (to == 1, field.under(id).next());
            let post = field.leader(id).at.or(unit.map(|unit| unit.body.stand(0).centre));
            let leader = field.leader_mut(id);
            leader.at = if has_fallen { None } else { Some(post.ok_or(HandRefusal::NotThere)?) };
            note(&mut leader.state, has_fallen);
            Ok(())
        })
    }
}
