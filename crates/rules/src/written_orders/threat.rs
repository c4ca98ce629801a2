//! The threat zone: where a marching brigade must halt and fight.

use galloper_core::table::{
    Base, CommandId, Crowd, Footprint, Inches, Path, Point, Ranking, Room, Side,
};

use super::{Forces, Setup};

/// A column looks for threats at least this often along its way.
const STRIDE: Inches = Inches(0.25);
/// An enemy this near the crown of the road is in the way, for a stand could not pass.
const ROAD_BLOCKED: Inches = Inches(0.75);

/// The enemy as one side's marching brigades meet him.
pub struct Threats<'a> {
    setup: &'a Setup,
    brigades: Vec<(CommandId, Crowd)>,
    pub all: Crowd,
}

/// Where a column halts, and for whom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Halt {
    /// How far along its track the head is.
    pub front: Inches,
    pub enemy: CommandId,
    /// The measured line from the head of the column to the enemy.
    pub tape: [Point; 2],
}

/// A river parts two bases unless there is a bridge within the threat zone of both.
pub fn parted_by_river(setup: &Setup, ours: &Base, theirs: &Base) -> bool {
    let serves =
        |bridge| [ours, theirs].iter().all(|it| it.distance_to(bridge).within(setup.values.threat));
    setup.ground.unbridged_between(ours.tape_to(theirs), serves)
}

impl<'a> Threats<'a> {
    pub fn to(side: Side, forces: &Forces, setup: &'a Setup) -> Self {
        let enemy = forces.of(side.enemy());
        let brigades = enemy.map(|c| (c.id, Crowd::from_iter([c.bases()]))).collect();
        Self { setup, brigades, all: forces.crowd(side.enemy()) }
    }

    /// The first halt for the leading stand of a column, as its front goes `from` to `to`. The
    /// rest of the column follows in its tracks, so is never the first to be threatened.
    pub fn first_halt(
        &self,
        track: &Path,
        [from, to]: [Inches; 2],
        (lane, size): (f32, Footprint),
    ) -> Option<Halt> {
        let halt_at = |front| self.halt_at(track, front, (lane, size));
        let (mut clear, mut front) = (from, from);
        let mut halt = loop {
            if let Some(halt) = halt_at(front) {
                break halt;
            }
            if front >= to {
                return None;
            }
            let head = Room::on_track(track, front, lane, size);
            let room = self.all.at_least(head.centre, Inches::ENDLESS)
                - head.radius()
                - self.setup.values.threat;
            // A stand at the roadside swings wide on a bend, so trust only half of the room.
            clear = front;
            front = (front + STRIDE.max(room * 0.5)).min(to);
        };
        while (halt.front - clear).0 > 0.002 {
            let midway = (clear + halt.front) * 0.5;
            match halt_at(midway) {
                Some(earlier) => halt = earlier,
                None => clear = midway,
            }
        }
        Some(halt)
    }

    /// An enemy in the way must be attacked. Any other within the zone also forces a combat,
    /// unless unbridged river lies between, or the line of march leads away from him.
    fn halt_at(&self, track: &Path, front: Inches, (lane, size): (f32, Footprint)) -> Option<Halt> {
        let reach = self.setup.values.threat;
        let head = Room::on_track(track, front, lane, size);
        let span = reach + head.radius();
        let near = self.brigades.iter().filter(|(_, crowd)| crowd.is_about(head.centre, span));
        let forcing = near.filter_map(|(enemy, crowd)| {
            let (nearest, gap) = crowd.nearest_within(&head, reach)?;
            let in_the_way = || {
                track
                    .places([front, front + reach * 2.0])
                    .any(|point| crowd.reaches(point, ROAD_BLOCKED))
            };
            let leads_away = || {
                let stride = track.at(front + STRIDE).0 - track.at(front).0;
                !crowd.comes_within(gap, &Base { centre: head.centre + stride, ..head })
            };
            let excused = leads_away() || parted_by_river(self.setup, &head, nearest);
            (!excused || in_the_way())
                .then(|| (Halt { front, enemy: *enemy, tape: head.tape_to(nearest) }, gap))
        });
        forcing.least_by(|(_, it)| it.0).map(|(halt, _)| halt)
    }
}
