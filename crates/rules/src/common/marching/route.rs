//! One unit's next move towards where it is sent. Troops form column for a river or a long march,
//! and line again for the enemy.

use bevy_math::Vec2;
use galloper_core::table::{Arm, Body, Inches, Plot, Point, Ranking, Shape, UnitId, compass};

use super::{Change, Formation, Halt, Leg, March, Marched, Marching, Move, Traffic, drill::THERE};
use crate::common::{Field, Regiment};

/// A unit that is not attacking stops this far from the enemy.
const BERTH: Inches = Inches(1.0);
/// A column deploys when the enemy is this much more than a musket shot away.
const WARY: Inches = Inches(4.0);
/// The steps to one side that a line tries when its place is taken.
const SIDESTEPS: [f32; 4] = [1.0, -1.0, 2.5, -2.5];
/// The directions that a column tries when it is hemmed in by friends.
const WAYS_OUT: u8 = 12;
/// A column that is held up further than this from any bridge is not waiting for one.
const LONGEST_QUEUE: Inches = Inches(36.0);

/// A column needs this much room at the end of a bridge, to turn aside.
const EXIT: Inches = Inches(2.0);

/// A unit's way to where it is sent.
pub struct Route<'a, R: Marching> {
    field: &'a Field<R>,
    pub(super) unit: &'a Regiment<R>,
    march: March,
    goal: Point,
    crosses: bool,
    /// The way for a column, if it is one or is to form one.
    road: Option<Vec<Point>>,
    pub(super) precedence: f32,
}

impl<'a, R: Marching> Route<'a, R> {
    pub fn new(field: &'a Field<R>, unit: &'a Regiment<R>, march: March) -> Option<Self> {
        const AFTER_THE_REST: f32 = 1e3;
        let (goal, from) = (march.goal(field)?, unit.body.pose().at);
        let (crosses, distance) =
            (field.has_river_to_cross(&unit.body, goal), Inches::between(from, goal));
        let is_far = unit.arm == Arm::Foot && distance > R::long_march(field.values());
        let goes_in_column = unit.is_in_file()
            || crosses
            || matches!(march, March::To { formation: Formation::Column, .. })
            || is_far && !is_in_danger(field, unit, &unit.body);
        let ground = &field.setup.ground;
        let to_bridge =
            ground.crossings().map(|(_, at)| at.distance(from)).least_by(|&distance| distance);
        let precedence = match to_bridge.filter(|_| crosses) {
            Some(_) if unit.body.crossing(ground).is_some() => AFTER_THE_REST,
            Some(distance) => AFTER_THE_REST + distance,
            None => distance.0,
        };
        let road = goes_in_column.then(|| field.way(Shape::File, from, goal));
        Some(Self { field, unit, march, goal, crosses, road, precedence })
    }

    fn try_out(
        &self,
        traffic: &Traffic<R>,
        plot: Plot,
        change: Option<Change>,
        keep_off: Inches,
    ) -> Leg<R> {
        let order = Move { unit: self.unit.id, plot, change, keep_off };
        Leg { marched: traffic.trial(self.unit, &order), order }
    }

    /// The way for a column, with the change of formation that a line must make first.
    fn in_column(&self, facing: Option<Vec2>) -> Option<(Plot, Option<Change>)> {
        let (way, pose) = (self.road.clone()?, self.unit.body.pose());
        let heading =
            way.iter().find(|at| at.distance(pose.at) > 1.0).map(|&at| (at - pose.at).normalize());
        let ploy = Change { is_first: true, facing: heading.or(facing).unwrap_or(pose.facing) };
        Some((Plot { way, ..Plot::default() }, (!self.unit.is_in_file()).then_some(ploy)))
    }

    pub fn leg(&self, traffic: &Traffic<R>) -> Leg<R> {
        let (facing, formation, keep_off) = match self.march {
            March::To { facing, formation, .. } => (facing, formation, BERTH),
            March::Attack(_) => (None, Formation::Line, Inches::ZERO),
        };
        let Some((plot, ploy)) = self.in_column(facing) else {
            return match self.march {
                March::Attack(target) => self.charge(traffic, target),
                March::To { .. } => {
                    self.try_out(traffic, Plot::to(self.goal, facing), None, keep_off)
                }
            };
        };
        let plain = self.try_out(traffic, plot.clone(), ploy, keep_off);
        if formation == Formation::Column || matches!(plain.marched.halt, Some(Halt::Contact(_))) {
            return plain;
        }
        let (end, half) =
            (&plain.marched.unit.body, self.unit.pace(self.field.values()).country * 0.5);
        let is_there =
            Inches::between(end.pose().at, self.goal) <= THERE && plain.marched.spent <= half;
        if !is_there && !is_in_danger(self.field, self.unit, end) {
            return plain;
        }
        let wary =
            || self.try_out(traffic, plot.clone(), ploy, R::musketry(self.field.values()) + BERTH);
        if ploy.is_some() {
            return if self.crosses { plain } else { wary() };
        }
        let enemy = self
            .field
            .nearest_enemy(self.unit.side, end)
            .map(|(enemy, _)| enemy.body.centre() - end.pose().at);
        let facing = facing
            .filter(|_| is_there)
            .or(enemy.filter(|_| !is_there).and_then(Vec2::try_normalize));
        let deploy = Change { is_first: false, facing: facing.unwrap_or(end.pose().facing) };
        let deployed = self.try_out(traffic, plot.clone(), Some(deploy), BERTH * 2.0);
        let line = &deployed.marched.unit;
        if line.is_in_file() && is_there {
            deployed
        } else if line.is_in_file()
            || self.field.has_river_to_cross(&line.body, self.goal)
            || !is_there && self.corks_a_bridge(&line.body) && !self.corks_a_bridge(end)
        {
            plain
        } else if is_there || is_in_danger(self.field, self.unit, &line.body) {
            deployed
        } else {
            wary()
        }
    }

    /// A line makes for the middle of its enemy or, if that does not get home, for an end of him.
    fn charge(&self, traffic: &Traffic<R>, target: UnitId) -> Leg<R> {
        let straight = self.run_at(traffic, self.goal);
        let enemy = self
            .field
            .regiment(target)
            .filter(|it| !straight.strikes(target) && self.field.might_reach(self.unit, it));
        let Some(enemy) = enemy else { return straight };
        let mut others = self.aims_at(enemy).into_iter().skip(1).map(|at| self.run_at(traffic, at));
        others.find(|leg| leg.strikes(target)).unwrap_or(straight)
    }

    /// An attack that gets home, for a computer player who has many to weigh. Of the ways that
    /// [`Self::leg`] would try, it passes over those that seem to have no room.
    pub fn likely_attack(&self, traffic: &Traffic<R>, enemy: &Regiment<R>) -> Option<Marched<R>> {
        if let Some((plot, ploy)) = self.in_column(None) {
            let leg = self.try_out(traffic, plot, ploy, Inches::ZERO);
            return leg.strikes(enemy.id).then_some(leg.marched);
        }
        let aims = self
            .aims_at(enemy)
            .into_iter()
            .filter(|&at| traffic.field.has_opening(self.unit, enemy, at));
        aims.map(|at| self.run_at(traffic, at))
            .find(|leg| leg.strikes(enemy.id))
            .map(|leg| leg.marched)
    }

    /// His middle, and then each end of him and a little outside it.
    fn aims_at(&self, enemy: &Regiment<R>) -> [Point; 5] {
        let [one, other] = [enemy.body.stand(0).centre, enemy.body.last_stand().centre];
        let beyond = |end: Point| end + (end - self.goal).normalize_or_zero() * 2.0;
        [self.goal, one, beyond(one), other, beyond(other)]
    }

    fn run_at(&self, traffic: &Traffic<R>, at: Point) -> Leg<R> {
        self.try_out(
            traffic,
            Plot::to(self.field.setup.ground.nearest_inside(at), None),
            None,
            Inches::ZERO,
        )
    }

    /// Whether a body would stand across the end of a bridge that friends have still to cross.
    fn corks_a_bridge(&self, body: &Body) -> bool {
        let (ground, here) = (&self.field.setup.ground, body.centre());
        let is_behind = |friend: &Regiment<R>| {
            friend.id != self.unit.id && self.field.has_river_to_cross(&friend.body, here)
        };
        ground.bridges().iter().any(|it| body.distance_to(it.centre) < it.length * 0.5 + EXIT)
            && self.field.about(self.unit.side, here, LONGEST_QUEUE).any(is_behind)
    }

    fn is_near_a_bridge(&self) -> bool {
        let mut crossings = self.field.setup.ground.crossings();
        self.crosses && crossings.any(|(_, at)| self.unit.body.distance_to(at) < LONGEST_QUEUE)
    }

    /// A line whose place is taken tries to either side of it. A column that gets nowhere, and is
    /// not in a queue, tries other ways out.
    pub(super) fn sidestep(&self, crowded: Leg<R>, traffic: &Traffic<R>) -> Leg<R> {
        let March::To { facing, .. } = self.march else { return crowded };
        let (from, inside) =
            (self.unit.body.pose().at, |at| self.field.setup.ground.nearest_inside(at));
        let pace = self.unit.pace(self.field.values()).country;
        let others: Vec<Leg<R>> = if self.road.is_none() {
            let right = -facing.unwrap_or(self.unit.body.pose().facing).perp();
            let aside = |step| Plot::to(inside(self.goal + right * step), facing);
            SIDESTEPS.map(|step| self.try_out(traffic, aside(step), None, BERTH)).into()
        } else if crowded.marched.spent < pace * 0.25 && !self.is_near_a_bridge() {
            let ploy =
                |facing| (!self.unit.is_in_file()).then_some(Change { is_first: true, facing });
            let out = |way| {
                self.try_out(traffic, Plot::to(inside(from + way * pace), None), ploy(way), BERTH)
            };
            compass(WAYS_OUT).map(out).collect()
        } else {
            Vec::new()
        };
        let legs = [crowded].into_iter().chain(others);
        // Half an inch nearer is not worth a shuffle.
        let nearest = legs.enumerate().least_by(|(index, leg)| {
            leg.marched.unit.body.pose().at.distance(self.goal)
                + if *index == 0 { 0.0 } else { 0.5 }
        });
        nearest.expect("the place itself has been tried").1
    }
}

/// Whether a unit would be near enough to the enemy at `body` that it should be in line.
fn is_in_danger<R: Marching>(field: &Field<R>, unit: &Regiment<R>, body: &Body) -> bool {
    let range = R::musketry(field.values());
    field
        .within(unit.side.enemy(), body, range + WARY)
        .any(|enemy| !field.setup.ground.river_between(body.centre(), enemy.body.centre()))
}
