//! The marshal's reserve under Killer Beads and Dice Bag. It follows behind the rest, and makes no
//! attack until it is called for.

use std::collections::BTreeMap;

use galloper_core::table::{Arm, Inches, Pose, Ranking, Side, UnitId};
use galloper_rules::common::{Field, Regiment, marching::Marching};

use crate::{
    Doctrine,
    brief::Brief,
    fieldcraft::{lateness, turned},
};

/// It has one unit for every so many of foot and horse.
const ONE_IN: usize = 8;

/// How far it follows behind the nearest of the rest.
const BACK: Inches = Inches(5.0);

/// A unit of it is called for once a melee is within so many of its moves, or any enemy within so
/// many. All are, when this share of the battle is gone.
const TO_A_MELEE: f32 = 2.0;
const TO_AN_ENEMY: f32 = 1.0;
const UNTIL: f32 = 0.5;

/// Where each unit that is still in reserve is to be.
pub type Stations = BTreeMap<UnitId, Pose>;

/// There are none unless a reserve `is_kept`, and none for a command that has a task.
pub fn stations<R: Marching + Doctrine>(
    field: &Field<R>,
    Brief { side, tasks, .. }: Brief<R>,
    is_kept: bool,
) -> Stations {
    if !is_kept || lateness(field) >= UNTIL {
        return Stations::new();
    }
    let members = members(field, side);
    let is_in_front = |it: &Regiment<R>| {
        it.arm != Arm::Guns && !members.contains(&it.id) && !field.is_withdrawing(it)
    };
    let station = |unit: &Regiment<R>| {
        let (now, (enemy, _)) = (unit.body.pose(), field.nearest_enemy(side, &unit.body)?);
        let leader = field.nearest_to(side, now.at, is_in_front)?.body.centre();
        let way = (enemy.body.centre() - now.at).normalize_or(now.facing);
        let behind = Inches((leader - now.at).dot(way));
        let pose = Pose {
            at: now.at + way * (behind - BACK).max(Inches::ZERO),
            facing: turned(now.facing, way),
        };
        // From behind, it could not cross a river in time.
        let is_wanted = field.has_river_to_cross(&unit.body, enemy.body.centre())
            || is_called_for(field, unit, behind);
        (!is_wanted).then_some((unit.id, pose))
    };
    let units = members.iter().filter_map(|&id| field.regiment(id));
    units.filter(|it| !tasks.contains_key(&it.command)).filter_map(station).collect()
}

/// Those that began furthest back, so that they are the same in every turn.
fn members<R: Marching>(field: &Field<R>, side: Side) -> Vec<UnitId> {
    let commands = field.setup.commands.iter().filter(|it| it.side == side && it.arrives <= 1);
    let listed = commands.flat_map(|it| &it.units).filter(|it| it.arm != Arm::Guns);
    let starts = Vec::from_iter(listed.filter_map(|it| Some((it.id, it.start.as_ref()?.centre()))));
    let rearmost = starts.iter().least_first(|(_, at)| at.dot(field.forward(side)));
    rearmost.take(starts.len() / ONE_IN).map(|&(id, _)| id).collect()
}

/// One that is no longer `behind` the rest has gone in already, and stays in when the melee ends.
fn is_called_for<R: Marching>(field: &Field<R>, unit: &Regiment<R>, behind: Inches) -> bool {
    let stride = unit.pace(field.values()).country;
    let near = |moves: f32| field.within(unit.side.enemy(), &unit.body, stride * moves);
    near(TO_AN_ENEMY).next().is_some()
        || near(TO_A_MELEE).any(|it| behind < BACK * 0.5 || field.is_in_contact(it))
}

#[cfg(test)]
mod tests {
    use galloper_rules::KillerBeads;

    use super::*;
    use crate::{
        Task,
        brief::Tasks,
        scenes::killer_beads::{BLUE, Game, RED, Scene, unit},
    };

    /// A line of seven pikes at `y`, with an eighth at (22, 2.5), and some enemy shot at a place.
    fn scene(y: f32, (x, far): (f32, f32)) -> Scene {
        let line = (0..7u8).map(|it| unit(&it.to_string(), "Pike", 20.0 + 5.0 * f32::from(it), y));
        let units = Vec::from_iter(line.chain([unit("Last", "Pike", 22.0, 2.5)]));
        let scene = Scene::default().command(BLUE, "Weeb", (35.0, 1.0), &units);
        scene.command(RED, "Linguini", (40.0, 70.0), &[unit("X", "Shot", x, far)])
    }

    fn waits(game: &mut Game) -> bool {
        stations(&game.field(), Brief::<KillerBeads>::colonels(BLUE), true)
            .contains_key(&game.id("Last"))
    }

    #[test]
    fn it_is_the_rearmost_unit_and_follows_five_inches_behind() {
        let mut game: Game = scene(12.0, (22.0, 60.0)).game();
        let stations = stations(&game.field(), Brief::colonels(BLUE), true);
        assert_eq!(
            Vec::from_iter(stations.iter().map(|(&id, it)| (id, it.at.round()))),
            [(game.id("Last"), (22.0, 7.0).into())]
        );
    }

    #[test]
    fn a_melee_calls_it_from_two_moves_off_and_any_enemy_from_one() {
        let mut game: Game = scene(8.5, (20.0, 12.5)).game();
        assert!(waits(&mut game));
        assert!(!waits(game.start_at("First Move", &[]).march(&[("0", 20.0, 12.5)])));
        assert!(!waits(&mut scene(8.5, (13.0, 5.0)).game()));
    }

    #[test]
    fn one_that_is_level_with_the_rest_near_the_enemy_does_not_drop_out_again() {
        assert_eq!([8.5, 4.3].map(|y| waits(&mut scene(y, (20.0, 12.5)).game())), [true, false]);
    }

    #[test]
    fn none_waits_after_half_time_or_with_a_task_or_a_river_to_cross() {
        let scene = scene(8.5, (22.0, 60.0));
        let mut game: Game = scene.game();
        let tasks = &Tasks::from([(game.command("Weeb"), Task::Engage(game.command("Linguini")))]);
        assert!(stations(&game.field(), Brief { tasks, ..Brief::colonels(BLUE) }, true).is_empty());

        let half_time = game.battle.setup().victory.turn_limit.div_ceil(2);
        let in_turn = |turn| waits(game.change(|snapshot| snapshot.clock.turn = turn));
        assert_eq!([half_time - 1, half_time].map(in_turn), [true, false]);

        let river = "River(width: 2.5, course: [(0, 30), (80, 30)]), Ford(at: (22, 30))";
        assert!(!waits(&mut scene.terrain(river).game()));
    }
}
