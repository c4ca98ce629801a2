//! One brigade on the road: how far its column gets, and where its stands end up.

use galloper_core::table::{
    Base, Column, Crowd, Demands, Footprint, Inches, Path, Point, Ranking, Room, Shared, Side,
    are_within,
};

use super::{
    Command, Forces, Setup,
    brigade::{files_of, length_of},
    threat::{Halt, Threats},
};

/// The space kept behind the tail of a column in front.
const HEADWAY: Inches = Inches(0.6);
/// A stand this near a brigade's road is on it, whichever lane it is in.
pub const SAME_ROAD: Inches = Inches(1.5);
/// How much of the road behind it a brigade remembers, to retire along, and how much of that at
/// least is behind its tail.
const TRAIL: Inches = Inches(60.0);
const BEHIND_THE_TAIL: Inches = Inches(36.0);
/// How far a column that does not fit gives way at a time.
const GIVE_WAY: Inches = Inches(0.5);
/// The most of those steps that it takes into a threat zone, to be clear of a friend's line.
const THROUGH_A_LINE: u8 = 6;
/// A column does not shuffle up by less than this.
const LEAST_MOVE: Inches = Inches(0.1);

/// A brigade's surroundings, with every base but its own.
pub struct Surroundings<'a> {
    setup: &'a Setup,
    threats: &'a Threats<'a>,
    others: Shared<Crowd>,
    files: Vec<(Footprint, usize)>,
}

/// Where a column's move ends.
pub struct Stop {
    pub front: Inches,
    pub bases: Vec<Base>,
    pub halt: Option<Halt>,
}

impl<'a> Surroundings<'a> {
    pub fn of(
        brigade: &Command,
        forces: &Forces,
        threats: &'a Threats<'a>,
        setup: &'a Setup,
    ) -> Self {
        let others = forces.commands.iter().filter(|other| other.id != brigade.id);
        Self::among(brigade, others.map(Command::bases).collect(), threats, setup)
    }

    pub fn among(
        brigade: &Command,
        others: Shared<Crowd>,
        threats: &'a Threats<'a>,
        setup: &'a Setup,
    ) -> Self {
        Self { setup, threats, others, files: files_of(brigade, setup) }
    }

    fn room(&self) -> Room<'_> {
        let shunned = (&self.threats.all, self.setup.values.threat);
        Room { ground: &self.setup.ground, taken: &self.others, shunned }
    }

    /// The size of the leading stand.
    pub fn lead(&self) -> Footprint {
        self.files[0].0
    }

    /// The first halt for a column on the crown of the road.
    pub fn first_halt(&self, track: &Path, stretch: [Inches; 2]) -> Option<Halt> {
        self.threats.first_halt(track, stretch, (0.0, self.lead()))
    }

    /// Takes the column as far along the stretch as it can go and still fit. Whether it is
    /// threatened is judged on the road itself: stepping aside for a friend neither starts a fight
    /// nor avoids one.
    pub fn advance(
        &self,
        track: &Path,
        [from, to]: [Inches; 2],
        on_the_road: Option<Halt>,
    ) -> Option<Stop> {
        let Some(halt) = on_the_road else { return self.fit(track, [from, to], Demands::NONE) };
        // Friends in line may stand on the very place for the halt, and it then pushes through them.
        let pushing_through = || {
            let fronts = (1..=THROUGH_A_LINE).map(|step| halt.front + GIVE_WAY * f32::from(step));
            fronts.take_while(|&front| front <= to).find_map(|front| {
                self.halted(track, [front, to], self.first_halt(track, [front, to])?)
            })
        };
        (self.halted(track, [from, to], halt))
            .or_else(|| self.fit(track, [from, halt.front - GIVE_WAY], Demands::NONE))
            .or_else(pushing_through)
    }

    /// The column where the enemy halts it, if it fits there.
    fn halted(&self, track: &Path, stretch: [Inches; 2], on_the_road: Halt) -> Option<Stop> {
        let (column, halt) = tidiest(false, |lane, tidy| {
            let aside = || self.threats.first_halt(track, stretch, (lane, self.lead()));
            let halt = if lane == 0.0 { on_the_road } else { aside()? };
            let demands = Demands { tidy, ..Demands::NONE };
            Some((self.room().column(track, (halt.front, lane), &self.files, demands)?, halt))
        })?;
        Some(Stop { front: halt.front, bases: column.bases, halt: Some(halt) })
    }

    /// The furthest place along the stretch where the column fits, and meets the demands.
    pub fn fit(&self, track: &Path, [from, to]: [Inches; 2], demands: Demands) -> Option<Stop> {
        let fronts = std::iter::successors(Some(to), |&front| Some(front - GIVE_WAY));
        fronts.take_while(|&front| front > from + LEAST_MOVE).find_map(|front| {
            let (column, ()) = tidiest(demands.tidy, |lane, tidy| {
                let suits = |place, base: &Base| {
                    (demands.suits)(place, base) && (lane == 0.0 || !self.room().is_shunned(base))
                };
                Some((
                    self.room().column(
                        track,
                        (front, lane),
                        &self.files,
                        Demands { tidy, suits: &suits },
                    )?,
                    (),
                ))
            })?;
            Some(Stop { front, bases: column.bases, halt: None })
        })
    }

    /// The brigade in line at the end of its trail, facing the enemy's side of the table. At a
    /// bridge it stays on the near bank.
    pub fn deploy(&self, brigade: &Command, trail: &Path) -> Option<Vec<Base>> {
        let ground = &self.setup.ground;
        let facing = self.setup.armies[brigade.side].baseline.inward();
        let places = (0..20).map(|step| trail.at(trail.length() - GIVE_WAY * step as f32).0);
        let mut places = places.map(|centre| Base { centre, facing, size: self.lead() });
        let dry = places.find(|base| !ground.touches_river(base))?;
        self.room().line(dry.centre, facing, &self.files)
    }
}

/// The column in the first lane that takes it without a gap, or failing that in any lane at all.
/// `in_lane` is told when only a tidy one is of any use.
fn tidiest<T>(
    must_be_tidy: bool,
    in_lane: impl Fn(f32, bool) -> Option<(Column, T)>,
) -> Option<(Column, T)> {
    let mut ragged = None;
    for lane in Room::LANES {
        match in_lane(lane, must_be_tidy || ragged.is_some()) {
            Some(attempt) if attempt.0.tidy => return Some(attempt),
            attempt => ragged = ragged.or(attempt),
        }
    }
    ragged
}

/// What a brigade remembers of `track` once its head is at `front`.
pub fn trail(track: &Path, front: Inches, brigade: &Command, setup: &Setup) -> Shared<Path> {
    track.part(front - TRAIL.max(length_of(brigade, setup) + BEHIND_THE_TAIL), front).into()
}

/// The shortest road from one of a side's entries to a point on a road.
pub fn road_from_an_entry(to: Point, side: Side, setup: &Setup) -> Option<Path> {
    let entries = setup.armies[side].entries.iter();
    let ways = entries.map(|&entry| setup.ground.roads().way(to, &[entry]));
    let way = ways.filter(|way| !way.junctions.is_empty()).least_by(|way| way.path.length())?;
    Some(way.path.reversed())
}

/// How far along `way` a friend lets a column come, if he is in its way at all. A column queues
/// behind marching friends, and passes halted or oncoming ones anywhere but on a bridge.
pub fn held_up_at(
    way: &Path,
    friend: &Command,
    is_marching: bool,
    setup: &Setup,
) -> Option<Inches> {
    let (start, _) = way.at(Inches::ZERO);
    // No part of the way is further from its middle than half its length.
    let middle = way.at(way.length() * 0.5).0;
    let near = |base: &Base| are_within(middle, base.centre, way.length() * 0.5 + SAME_ROAD);
    let limits = friend.bases().filter(near).filter_map(|base| {
        let (along, off) = way.closest(base.centre);
        if off > SAME_ROAD || along == Inches::ZERO {
            return None;
        }
        let same_way = base.facing.dot(way.at(along).1) > 0.5;
        if same_way && is_marching {
            return Some(along - base.size.depth * 0.5 - HEADWAY);
        }
        let bridge = setup.ground.bridges().iter().find(|bridge| bridge.carries(base.centre))?;
        // The near end is left free, so that those on the bridge can get off it.
        let waits_at = way.closest(bridge.centre).0 - bridge.length * 0.5 - SAME_ROAD;
        (!bridge.carries(start)).then_some(waits_at)
    });
    limits.reduce(Inches::min)
}
