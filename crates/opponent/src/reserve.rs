//! The marshal's reserve under Killer Beads and Dice Bag. It follows behind the rest, and takes no
//! part until it is called for.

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
        let to_go = (Inches((leader - now.at).dot(way)) - BACK).max(Inches::ZERO);
        let pose = Pose { at: now.at + way * to_go, facing: turned(now.facing, way) };
        // From behind, it could not cross a river in time.
        (!field.has_river_to_cross(&unit.body, enemy.body.centre())).then_some((unit.id, pose))
    };
    let units = members.iter().filter_map(|&id| field.regiment(id));
    let free = units.filter(|it| !tasks.contains_key(&it.command) && !is_called_for(field, it));
    free.filter_map(station).collect()
}

/// Those that began furthest back, so that they are the same in every turn.
fn members<R: Marching>(field: &Field<R>, side: Side) -> Vec<UnitId> {
    let commands = field.setup.commands.iter().filter(|it| it.side == side && it.arrives <= 1);
    let listed = commands.flat_map(|it| &it.units).filter(|it| it.arm != Arm::Guns);
    let starts = Vec::from_iter(listed.filter_map(|it| Some((it.id, it.start.as_ref()?.centre()))));
    let rearmost = starts.iter().least_first(|(_, at)| at.dot(field.forward(side)));
    rearmost.take(starts.len() / ONE_IN).map(|&(id, _)| id).collect()
}

fn is_called_for<R: Marching>(field: &Field<R>, unit: &Regiment<R>) -> bool {
    let stride = unit.pace(field.values()).country;
    let near = |moves: f32| field.within(unit.side.enemy(), &unit.body, stride * moves);
    near(TO_AN_ENEMY).next().is_some() || near(TO_A_MELEE).any(|it| field.is_in_contact(it))
}
