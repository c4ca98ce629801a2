//! Lifting the pieces off the table into a field, and putting back what the rules have changed.

use std::sync::Arc;

use galloper_core::{
    table::{
        Body, Command, Forces, Resolve, Rider, Shape, Shared, Stand, StandId, Unit, Whereabouts,
    },
    umpire::{Lifted, Setup, View},
};

use super::{Deployed, Field, Leader, Regiment, Regiments};

impl<R: Deployed> Lifted<R> for Field<R> {
    fn lift(setup: &Arc<Setup<R>>, turn: u16, forces: &Forces<R>) -> Self {
        let mut field = Self {
            setup: Arc::clone(setup),
            turn,
            regiments: Regiments::none(setup),
            leaders: leaders_in(forces, setup),
            couriers: forces.couriers.clone(),
        };
        for command in &forces.commands {
            field.lift_units(command);
        }
        field
    }

    fn lift_alike(&self, is_of: &Forces<R>, turn: u16, forces: &Forces<R>) -> Self {
        let mut field = Self { turn, couriers: forces.couriers.clone(), ..self.clone() };
        let mut is_led_alike = forces.officers == is_of.officers;
        for (command, was) in forces.commands.iter().zip(&is_of.commands) {
            is_led_alike &= (command.whereabouts, command.resolve, &command.state)
                == (was.whereabouts, was.resolve, &was.state);
            if command.units != was.units {
                field.lift_units(command);
            }
        }
        if !is_led_alike {
            field.leaders = leaders_in(forces, &self.setup);
        }
        field
    }

    fn put_back(&mut self, was: &Self, forces: &mut Forces<R>) {
        self.strike_off_empty_commands();
        for index in 0..forces.commands.len() {
            let (command, leader) = (&mut forces.commands[index], &self.leaders[index]);
            let has_come_or_gone =
                (command.whereabouts, command.resolve) != (leader.whereabouts, leader.resolve);
            if !self.leaders.is(&was.leaders) && *leader != was.leaders[index] {
                command.whereabouts = leader.whereabouts;
                command.resolve = leader.resolve;
                command.state = leader.state.clone();
                if leader.at != was.leaders[index].at {
                    forces
                        .put_officer(self.setup.commands[index].officer, leader.at.map(Rider::at));
                }
            }
            if has_come_or_gone || !self.regiments.agrees_with(&was.regiments, leader.id) {
                self.put_back_units(&mut forces.commands[index], was);
            }
        }
        self.regiments.bound();
        forces.couriers.clone_from(&self.couriers);
    }

    fn catch_up(&mut self, later: &Self) {
        self.regiments.catch_up(&later.regiments);
        self.leaders.clone_from(&later.leaders);
        self.couriers.clone_from(&later.couriers);
    }
}

impl<R: Deployed> PartialEq for Field<R> {
    fn eq(&self, other: &Self) -> bool {
        (self.turn, &self.regiments, &self.leaders, &self.couriers)
            == (other.turn, &other.regiments, &other.leaders, &other.couriers)
    }
}

impl<R: Deployed> Field<R> {
    /// A copy to work on.
    pub fn seen_in(view: &View<R>) -> Self {
        view.field().clone()
    }

    fn lift_units(&mut self, command: &Command<R>) {
        let listed = &self.setup.command(command.id).units;
        let regiment = |unit: &Unit<R>| {
            let listed = listed.iter().find(|it| it.id == unit.id)?;
            Some(Regiment {
                body: body_of(unit)?,
                id: unit.id,
                command: command.id,
                side: command.side,
                arm: unit.arm,
                profile: listed.profile,
                mustered: listed.stands,
                troops: unit.troops.clone(),
            })
        };
        let mut units = Vec::with_capacity(command.units.len());
        units.extend(command.units.iter().filter_map(regiment));
        self.regiments.set(command.id, units);
    }

    /// Each body is left as it will next be read, to the last digit.
    fn put_back_units(&mut self, command: &mut Command<R>, was: &Self) {
        let is_off_the_table =
            command.whereabouts == Whereabouts::Awaited || command.resolve == Resolve::Withdrawn;
        let before = was.regiments.of_command(command.id);
        command.units.retain_mut(|unit| {
            let Some(regiment) = self.regiment(unit.id) else { return is_off_the_table };
            let was = before.iter().find(|it| it.id == unit.id);
            if was == Some(regiment) {
                return true;
            }
            unit.troops = regiment.troops.clone();
            if body_of(unit).as_ref() != Some(&regiment.body) {
                // Stands are lost from the end of the list, so one that is regained has its old id.
                let stands = (unit.stands[0].id.0..).map(StandId).zip(regiment.body.stands());
                unit.stands = stands.map(|(id, base)| Stand { id, base: Some(base) }).collect();
                self.regiments[unit.id].body = body_of(unit).expect("it has just been placed");
            }
            true
        });
    }

    /// A leader with nobody left under him leaves the field, unless he commands the side.
    fn strike_off_empty_commands(&mut self) {
        let mut has_anyone = vec![false; self.leaders.len()];
        for listed in self.setup.commands.iter().rev() {
            let (index, Some(superior)) = (listed.id.index(), listed.superior) else { continue };
            let is_empty = !has_anyone[index] && self.regiments.of_command(listed.id).is_empty();
            if is_empty && self.leaders[index].whereabouts == Whereabouts::OnTable {
                let leader = &mut self.leaders[index];
                leader.whereabouts = match leader.resolve {
                    Resolve::Withdrawn => Whereabouts::Withdrawn,
                    _ => Whereabouts::Destroyed,
                };
                leader.at = None;
                R::strike_off(&mut leader.state);
            }
            has_anyone[superior.index()] |= self.leaders[index].whereabouts.in_play();
        }
    }
}

fn leaders_in<R: Deployed>(forces: &Forces<R>, setup: &Setup<R>) -> Shared<Vec<Leader<R>>> {
    let leader = |&Command { id, side, whereabouts, resolve, ref state, .. }: &Command<R>| {
        let at = forces.place_of_officer(setup.command(id).officer);
        Leader { id, side, whereabouts, resolve, at, state: state.clone() }
    };
    forces.commands.iter().map(leader).collect()
}

/// `None` unless it is on the table.
fn body_of<R: Deployed>(unit: &Unit<R>) -> Option<Body> {
    let (shape, ends) =
        (R::shape(&unit.troops), [unit.stands.first()?.base?, unit.stands.last()?.base?]);
    Some(match shape {
        Shape::File => Body::new(shape, unit.stands.iter().filter_map(|it| it.base)),
        _ => Body::between(shape, ends, unit.stands.len()),
    })
}
