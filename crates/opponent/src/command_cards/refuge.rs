//! Where corps commanders keep, so as to be near their brigades and not be captured.

use std::collections::BTreeMap;

use galloper_core::table::{Arm, CommandId, Inches, Point, Ranking, Side, compass, mean};
use galloper_rules::command_cards::{Action, Decks, Field, Regiment};

/// For each inch that he is within so many of an enemy's moves, a commander would go so many inches
/// further from his brigades. The first is for one move, and the second for two.
const CAUTION: [(f32, f32); 2] = [(1.3, 8.0), (2.05, 2.5)];
/// He does not stir for less than this gain, in inches.
const TROUBLE: f32 = 7.0;
/// No more than so many of his own units count as a screen against one raider.
const MOST_SCREENS: usize = 2;

#[derive(Clone, Copy)]
pub struct Discretion {
    /// The share of the usual distance that he keeps from cavalry, and from other troops.
    pub from_cavalry: f32,
    pub from_infantry: f32,
    /// How much further off cavalry seem for each of his own units in their way. With none he runs
    /// straight from a raider, who is as fast, until he is cornered.
    pub screening: Inches,
    /// How much less the enemy's second move counts while the card for it cannot come.
    pub respite: f32,
    /// How strongly his own edge draws him.
    pub homeward: f32,
}

/// What a side's commanders have to go on.
struct Perils<'a> {
    field: &'a Field,
    side: Side,
    discretion: Discretion,
    /// How much the enemy's second move counts.
    second_move: f32,
}

impl Discretion {
    /// Each commander rides as near to his brigades as is safe. `field` has them where they will be.
    pub fn rides(self, field: &Field, side: Side, decks: &Decks) -> BTreeMap<CommandId, Point> {
        let second_move = 1.0 - self.respite * f32::from(!may_move_twice(decks, side.enemy()));
        let perils = Perils { field, side, discretion: self, second_move };
        field
            .commanders(side)
            .filter_map(|(corps, at)| Some((corps, perils.refuge(corps, at)?)))
            .collect()
    }
}

/// Whether a side's Move or Fire card could be turned in the next two Action phases.
fn may_move_twice(decks: &Decks, side: Side) -> bool {
    let unseen = |card| decks.action.unseen().filter(|&it| it == card).count();
    unseen(Action::MoveOrFire(side)) > 0 || unseen(Action::Halt) < 2
}

impl Perils<'_> {
    fn refuge(&self, corps: CommandId, now: Point) -> Option<Point> {
        const BEARINGS: u8 = 12;
        let Self { field, side, discretion, .. } = *self;
        let (ground, pace) = (&field.setup.ground, field.values().horse_move);
        let middle =
            mean(field.brigades_in(corps).filter_map(|(brigade, _)| brigade.at)).unwrap_or(now);
        let cost = |at: Point| {
            let exposure = field.of_side(side.enemy()).map(|enemy| self.exposure(at, enemy));
            let cornered = (4.0 - ground.to_the_edge(at).0).max(0.0);
            let (_, from_home) = field.setup.armies[side].baseline.measure(ground.size(), at);
            exposure.fold(0.0, f32::max)
                + at.distance(middle)
                + cornered
                + discretion.homeward * from_home.0
        };
        let spots =
            compass(BEARINGS).flat_map(|way| [0.3, 0.6, 1.0].map(|share| now + way * pace * share));
        let to_beat = cost(now) - TROUBLE;
        let mut spots: Vec<(f32, Point)> = spots
            .filter(|&at| ground.bears_rider(at))
            .map(|at| (cost(at), at))
            .filter(|&(cost, _)| cost < to_beat)
            .collect();
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The going, or the enemy, may keep him from getting there in one move.
        let rides = spots
            .into_iter()
            .take(3)
            .filter_map(|(_, to)| Some((cost(field.ride(side, [now, to])?.one_move().end()), to)));
        rides.filter(|&(cost, _)| cost < to_beat).least_by(|&(cost, _)| cost).map(|(_, to)| to)
    }

    fn exposure(&self, at: Point, enemy: &Regiment) -> f32 {
        let Discretion { from_cavalry, from_infantry, screening, .. } = self.discretion;
        let (reach, gap) = (enemy.pace(self.field.values()).road, enemy.body.distance_to(at));
        let caution = if enemy.arm == Arm::Horse { from_cavalry } else { from_infantry };
        let short = |gap: Inches| {
            let [one, two] =
                CAUTION.map(|(moves, weight)| (reach * moves * caution - gap).0.max(0.0) * weight);
            one + two * self.second_move
        };
        if short(gap) == 0.0 {
            return 0.0;
        }
        let way = [enemy.body.centre(), at];
        let is_screen = |it: &&Regiment| it.side == self.side && it.body.front().is_across(way);
        let screens = match enemy.arm {
            Arm::Horse => self.field.across(way).filter(is_screen).take(MOST_SCREENS).count(),
            _ => 0,
        };
        // A line cannot cross a river at all, and a column must go round by a bridge.
        let is_parted = self.field.setup.ground.river_between(way[0], at);
        short(gap + screening * screens as f32) * if is_parted { 0.4 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::command_cards::{CONFEDERATE, Game, Scene};

    #[test]
    fn the_enemy_has_no_second_move_once_his_card_is_turned() {
        let mut game = Scene::face_to_face(30.0).begin();
        let may = |game: &mut Game| {
            Side::BOTH.map(|side| may_move_twice(&game.battle.snapshot().state, side))
        };
        assert_eq!(may(&mut game), [true, true]);
        game.actions(&[Action::MoveOrFire(CONFEDERATE)]).pass();
        assert_eq!(may(&mut game), [true, false]);
    }
}
