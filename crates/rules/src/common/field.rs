//! The field: every piece as a plain value that knows its shape, for the rules to read and change.

use std::sync::Arc;

use bevy_math::Vec2;
use galloper_core::{
    table::{
        Arm, Body, Bounds, CommandId, Courier, Crowd, Inches, Point, Ranking, Resolve, Shape,
        Shared, Side, UnitId, Whereabouts,
    },
    umpire::Setup,
};

use super::{Deployed, Regiments};

#[derive(Clone)]
pub struct Field<R: Deployed> {
    pub setup: Arc<Setup<R>>,
    pub turn: u16,
    pub regiments: Regiments<R>,
    /// Every command, at the index of its id.
    pub leaders: Shared<Vec<Leader<R>>>,
    pub couriers: Shared<Vec<Courier<R>>>,
}

/// A unit on the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Regiment<R: Deployed> {
    pub id: UnitId,
    pub command: CommandId,
    pub side: Side,
    pub arm: Arm,
    pub profile: R::Profile,
    /// How many stands it began with.
    pub mustered: u8,
    pub troops: R::Troops,
    pub body: Body,
}

/// A command on the field.
#[derive(Clone, Debug, PartialEq)]
pub struct Leader<R: Deployed> {
    pub id: CommandId,
    pub side: Side,
    pub whereabouts: Whereabouts,
    pub resolve: Resolve,
    /// `None` if its officer is not on the table.
    pub at: Option<Point>,
    pub state: R::CommandState,
}

impl<R: Deployed> Regiment<R> {
    pub fn stands(&self) -> u8 {
        self.body.count() as u8
    }

    pub fn is_in_file(&self) -> bool {
        self.body.shape() == Shape::File
    }
}

impl<R: Deployed> Field<R> {
    pub fn values(&self) -> &R::Values {
        &self.setup.values
    }

    /// The direction of a side's advance.
    pub fn forward(&self, side: Side) -> Vec2 {
        self.setup.armies[side].baseline.inward()
    }

    pub fn leader(&self, id: CommandId) -> &Leader<R> {
        &self.leaders[id.0 as usize]
    }

    pub fn leader_mut(&mut self, id: CommandId) -> &mut Leader<R> {
        &mut self.leaders[id.0 as usize]
    }

    /// A side's commands that are still in the battle, from the top of the chain down.
    pub fn leaders_of(&self, side: Side) -> impl Iterator<Item = &Leader<R>> + Clone {
        self.leaders
            .iter()
            .filter(move |leader| leader.side == side && leader.whereabouts.in_play())
    }

    /// The commands still in the battle that answer directly to one.
    pub fn subordinates(&self, id: CommandId) -> impl Iterator<Item = &Leader<R>> + Clone {
        let listed = self.setup.subordinates(id).map(|command| self.leader(command.id));
        listed.filter(|leader| leader.whereabouts.in_play())
    }

    pub fn superior(&self, id: CommandId) -> Option<&Leader<R>> {
        self.setup.command(id).superior.map(|superior| self.leader(superior))
    }

    /// Whether a command is a division or a corps, rather than a brigade.
    pub fn is_higher_command(&self, id: CommandId) -> bool {
        self.setup.subordinates(id).next().is_some()
    }

    pub fn regiment(&self, id: UnitId) -> Option<&Regiment<R>> {
        self.regiments.get(id)
    }

    pub fn regiment_mut(&mut self, id: UnitId) -> Option<&mut Regiment<R>> {
        self.regiments.get_mut(id)
    }

    #[inline]
    pub fn of_side(&self, side: Side) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.regiments.within(Some(side), Bounds::about(Point::ZERO, Inches::ENDLESS))
    }

    /// Every unit of a side that is within `reach` of a point, and perhaps a few that are not quite.
    #[inline]
    pub fn about(
        &self,
        side: Side,
        point: Point,
        reach: Inches,
    ) -> impl Iterator<Item = &Regiment<R>> + Clone {
        let likely = self.regiments.within(Some(side), Bounds::about(point, reach));
        likely.filter(move |unit| unit.body.is_about(point, reach))
    }

    /// The same, for a body.
    #[inline]
    pub fn near<'a>(
        &'a self,
        side: Side,
        body: &Body,
        reach: Inches,
    ) -> impl Iterator<Item = &'a Regiment<R>> + Clone + use<'a, R> {
        self.about(side, body.centre(), body.radius() + reach)
    }

    /// The units of a side that are within `reach` of a body.
    #[inline]
    pub fn within<'a>(
        &'a self,
        side: Side,
        body: &Body,
        reach: Inches,
    ) -> impl Iterator<Item = &'a Regiment<R>> + Clone {
        self.near(side, body, reach).filter(move |unit| unit.body.gap(body).within(reach))
    }

    /// The units of both sides that a straight line passes through.
    #[inline]
    pub fn across(&self, line: [Point; 2]) -> impl Iterator<Item = &Regiment<R>> {
        self.regiments
            .within(None, Bounds::of_line(line))
            .filter(move |unit| unit.body.is_across(line))
    }

    /// A command's own units.
    pub fn of_command(&self, id: CommandId) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.regiments.of_command(id).iter()
    }

    /// A command's own units, and those of all the commands under it.
    pub fn under(&self, id: CommandId) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.of_command(id).chain(self.setup.below(id).flat_map(|it| self.of_command(it.id)))
    }

    pub fn crowd(&self, side: Side) -> Crowd {
        self.of_side(side).map(|regiment| regiment.body.blocks().iter().copied()).collect()
    }

    /// The unit of `side`'s enemy that is nearest to a body, and the gap between them.
    pub fn nearest_enemy(&self, side: Side, body: &Body) -> Option<(&Regiment<R>, Inches)> {
        // One that is likely to be nearest rules most of the others out.
        let likely = self.regiments.likely_nearest(side.enemy(), body.centre()).iter();
        let likely = likely.least_by(|it| it.body.centre().distance_squared(body.centre()))?;
        let mut nearest = (likely, body.gap(&likely.body));
        for other in self.near(side.enemy(), body, nearest.1) {
            if other.id != likely.id && other.body.is_near(nearest.1, body) {
                let gap = body.gap(&other.body);
                if (gap, other.id) < (nearest.1, nearest.0.id) {
                    nearest = (other, gap);
                }
            }
        }
        Some(nearest)
    }

    /// The unit of a side that is nearest to a point, of those that `count`.
    pub fn nearest_to(
        &self,
        side: Side,
        point: Point,
        counts: impl Fn(&Regiment<R>) -> bool,
    ) -> Option<&Regiment<R>> {
        let distance = |unit: &Regiment<R>| unit.body.distance_to(point);
        let likely = self.regiments.likely_nearest(side, point).iter().filter(|it| counts(it));
        let likely = likely.least_by(|it| it.body.centre().distance_squared(point));
        let near = self.about(side, point, likely.map_or(Inches::ENDLESS, distance));
        near.filter(|it| counts(it)).least_by(|it| distance(it))
    }

    pub fn gap_to_enemy(&self, side: Side, body: &Body) -> Inches {
        self.nearest_enemy(side, body).map_or(Inches::ENDLESS, |(_, gap)| gap)
    }

    /// Whether a unit's command is beaten.
    pub fn is_withdrawing(&self, unit: &Regiment<R>) -> bool {
        self.leader(unit.command).resolve.is_beaten()
    }

    pub fn unit_name(&self, id: UnitId) -> String {
        self.setup.unit_name(id)
    }
}
