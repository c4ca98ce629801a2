//! Officers ride to their stations once the troops have moved.

use std::cmp::Reverse;

use galloper_core::{
    table::{
        CommandId, Crowd, Inches, Path, PerSide, Point, RIDER_RADIUS, Ranking, Side, mean,
        nearest_spot,
    },
    umpire::Sight,
};

use super::couriers::closest_approach;
use crate::order_chits::{Event, Field, Leader, Morale, Regiment, Station, Umpire, ways::BERTH};

/// How far an officer keeps from the edge of the regiment that he is with.
const AT_HAND: Inches = Inches(0.9);
/// An officer stays this clear of the enemy, so that a courier can always come up to him.
const CLEAR: Inches = Inches(BERTH.0 + RIDER_RADIUS.0 + 0.2);

impl Regiment {
    /// Behind the centre of a line, or beside the head of a column.
    fn officers_place(&self) -> Point {
        let front = self.body.front();
        if self.is_in_file() {
            front.centre + front.right() * (front.size.width * 0.5 + AT_HAND)
        } else {
            front.centre - front.facing * (front.size.depth * 0.5 + AT_HAND)
        }
    }
}

impl Field {
    /// The middle of a command's own units that are not in rout, or else of those that are.
    pub fn centre_of(&self, id: CommandId) -> Option<Point> {
        let centre = |regiment: &Regiment| regiment.body.centre();
        mean(self.in_hand(id).map(centre)).or_else(|| mean(self.of_command(id).map(centre)))
    }

    /// A brigadier goes to a regiment that needs rallying, or else to the middle one. A higher
    /// commander follows his subordinates, unless it is the player, who may not know where they are.
    fn with_troops(&self, leader: &Leader) -> Option<Point> {
        if self.values().sight == Sight::Saddle && self.setup.is_chiefs(leader.id) {
            return leader.at;
        }
        if let Some(centre) = mean(self.subordinates(leader.id).filter_map(|below| below.at)) {
            return Some(centre - self.forward(leader.side) * self.values().in_rear);
        }
        let centre = self.centre_of(leader.id)?;
        let need = |regiment: &&Regiment| {
            let urgency = match regiment.troops.morale {
                Morale::Shaken => 2,
                Morale::Routed if regiment.stands() * 2 > regiment.mustered => 1,
                Morale::Good => 0,
                Morale::Routed => -1,
            };
            (Reverse(urgency), Inches::between(regiment.body.centre(), centre))
        };
        self.of_command(leader.id).least_by(need).map(Regiment::officers_place)
    }

    /// Where an officer with this station makes for, as the troops now stand.
    pub fn destination(&self, leader: &Leader, station: Station) -> Option<Point> {
        match station {
            Station::At(spot) => Some(spot),
            Station::With(unit) if let Some(regiment) = self.regiment(unit) => {
                Some(regiment.officers_place())
            }
            _ => self.with_troops(leader),
        }
    }

    /// The nearest place to a spot where a rider can be, clear of the enemy.
    fn footing_near(&self, side: Side, spot: Point, enemy: &Crowd) -> Option<Point> {
        let ground = &self.setup.ground;
        let suits = |at| ground.bears_rider(at) && !enemy.reaches(at, CLEAR);
        nearest_spot(ground.nearest_inside(spot), -self.forward(side), suits)
    }

    /// One move of an officer's ride.
    pub fn officers_ride(&self, leader: &Leader, station: Station, enemy: &Crowd) -> Option<Path> {
        let (from, ground) = (leader.at?, &self.setup.ground);
        let enemy = &self.values().of_sight().known_to_rider(enemy, from);
        let to = self.footing_near(leader.side, self.destination(leader, station)?, enemy)?;
        let straight = Path::from(vec![from, to]);
        let is_short = ground
            .cost_across_country(from, to)
            .is_some_and(|cost| cost.within(self.values().rider_move));
        if is_short && enemy.closest_to(&straight) > RIDER_RADIUS {
            return Some(straight);
        }
        Some(self.setup.riding.quickest(ground, [from, to], enemy, BERTH)?.one_move().path)
    }

    /// Juniors ride first, so that their commanders can follow them.
    pub(crate) fn move_officers(&mut self, umpire: &mut Umpire) {
        self.make_way();
        let crowds = PerSide::from_fn(|side| self.crowd(side));
        for index in (0..self.leaders.len()).rev() {
            let (leader, enemy) = (&self.leaders[index], &crowds[self.leaders[index].side.enemy()]);
            let ride = self.officers_ride(leader, leader.state.station, enemy);
            let Some(way) = ride.or(leader.at.map(|at| Path::from(vec![at]))) else { continue };
            let (officer, leader) =
                (self.setup.command(leader.id).officer, &mut self.leaders[index]);
            leader.at = way.end();
            leader.state.closest = closest_approach(enemy, &way);
            if way.length() > Inches(0.05) {
                umpire.announce(leader.side, Event::OfficerRode { officer, way });
            }
        }
    }

    /// Riders whom the enemy has overrun are pushed aside.
    pub(crate) fn make_way(&mut self) {
        let crowds = PerSide::from_fn(|side| self.crowd(side));
        let pushed = |field: &Self, side: Side, at: Point| {
            let enemy = &crowds[side.enemy()];
            enemy
                .reaches(at, CLEAR)
                .then(|| field.footing_near(side, at, enemy))
                .flatten()
                .unwrap_or(at)
        };
        for index in 0..self.leaders.len() {
            let Leader { side, at, .. } = self.leaders[index];
            self.leaders[index].at = at.map(|at| pushed(self, side, at));
        }
        for index in 0..self.couriers.len() {
            self.couriers[index].at =
                pushed(self, self.couriers[index].side, self.couriers[index].at);
        }
    }
}
