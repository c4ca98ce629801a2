//! Finding room for units: to come on, to change formation, and to stand side by side.

use bevy_math::Vec2;
use galloper_core::{
    table::{
        Body, Inches, Point, Pose, Ranking, Shape, UnitId, Whereabouts, abreast, nearest_spot,
    },
    umpire::CommandSetup,
};

use super::{Deployed, Field, Regiment};

/// Troops do not come on this near the enemy.
pub const CLEARANCE: Inches = Inches(4.0);
/// How far from its place a unit will go to find room for a new formation.
const ELBOW_ROOM: Inches = Inches(3.0);

impl<R: Deployed> Field<R> {
    /// Whether a body could stand here, clear of every unit but `own`.
    pub fn has_room_for(&self, body: &Body, own: UnitId) -> bool {
        let mut others = self.regiments.within(None, body.bounds(Inches::ZERO));
        body.has_footing(&self.setup.ground)
            && !others.any(|other| other.body.overlaps(body) && other.id != own)
    }

    /// Of the ways in which a unit could stand with so many stands, the one that fits and best
    /// keeps its contacts as they are.
    pub fn resized(&self, unit: &Regiment<R>, stands: u8) -> Option<Body> {
        let bodies = unit.body.resized(stands.into()).into_iter();
        let fits = bodies.filter(|body| stands < unit.stands() || self.has_room_for(body, unit.id));
        fits.least_by(|body| {
            let enemies = self.near(unit.side.enemy(), body, unit.body.radius() * 2.0);
            enemies
                .filter(|enemy| enemy.body.touches(body) != enemy.body.touches(&unit.body))
                .count()
        })
    }

    /// Where a unit would stand in a new shape, if there is room that `suits`: a line forms on the
    /// head of a column, and a column on the centre of a line. It comes no nearer to the enemy than
    /// `standoff`, unless it is nearer already.
    pub fn room_to_form(
        &self,
        regiment: &Regiment<R>,
        (shape, pose): (Shape, Pose),
        standoff: Inches,
        suits: impl Fn(&Body) -> bool,
    ) -> Option<Body> {
        let body = |at| regiment.body.reformed(shape, Pose { at, ..pose });
        let keeps_off = |body: &Body| {
            self.near(regiment.side.enemy(), body, standoff).all(|enemy| {
                body.at_least(&enemy.body) > standoff
                    || body.gap(&enemy.body) >= standoff.min(regiment.body.gap(&enemy.body))
            })
        };
        let fits = |at: Point| {
            Inches::between(at, pose.at) <= ELBOW_ROOM && {
                let body = body(at);
                self.has_room_for(&body, regiment.id)
                    && keeps_off(&body)
                    && suits(&body)
                    && !self.setup.ground.river_between(pose.at, at)
            }
        };
        nearest_spot(pose.at, -pose.facing, fits).map(body)
    }

    /// Puts a command on the table, laid out as the scenario has it, with its officer at `wanted`
    /// or the nearest spot that `suits` and has room. Returns that spot, if there is one.
    pub fn bring_on(
        &mut self,
        command: &CommandSetup<R>,
        wanted: Point,
        suits: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let post = command.post?;
        let bodies = |shift: Vec2| {
            let units = command.units.iter();
            units.filter_map(move |unit| Some((unit, unit.start.as_ref()?.shifted(shift))))
        };
        let is_threatened =
            |body: &Body| self.within(command.side.enemy(), body, CLEARANCE).next().is_some();
        let fits = |spot| {
            self.setup.ground.bears_rider(spot)
                && suits(spot)
                && bodies(spot - post).all(|(unit, body)| {
                    self.has_room_for(&body, unit.id)
                        && !is_threatened(&body)
                        && suits(body.centre())
                })
        };
        let spot = nearest_spot(wanted, -self.forward(command.side), fits)?;
        let regiments = bodies(spot - post).map(|(unit, body)| Regiment {
            id: unit.id,
            command: command.id,
            side: command.side,
            arm: unit.arm,
            profile: unit.profile,
            mustered: unit.stands,
            troops: R::first_troops(unit, &self.setup.values),
            body,
        });
        self.regiments.set(command.id, regiments.collect());
        let leader = self.leader_mut(command.id);
        leader.whereabouts = Whereabouts::OnTable;
        leader.at = Some(spot);
        Some(spot)
    }
}

/// Each unit's place in a line on `pose`. They keep their order from left to right, so that
/// their paths do not cross. A column's place has room for it to deploy.
pub fn places_in_line<'a, R: Deployed>(
    units: impl Iterator<Item = &'a Regiment<R>>,
    pose: Pose,
) -> Vec<(&'a Regiment<R>, Pose)> {
    let mut units: Vec<&Regiment<R>> = units.collect();
    let leftward = |unit: &Regiment<R>| unit.body.centre().dot(pose.facing.perp());
    units.sort_by(|a, b| leftward(b).total_cmp(&leftward(a)));
    let frontages: Vec<Inches> = units.iter().map(|unit| unit.body.frontage_in_line()).collect();
    let places = abreast(pose, &frontages);
    units.into_iter().zip(places).map(|(unit, at)| (unit, Pose { at, ..pose })).collect()
}
