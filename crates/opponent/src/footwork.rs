//! Footwork, which the marshal has and the colonel lacks. Near the enemy, a line weighs each place
//! that it could reach in this move: what it could do from there, and what could be done to it.

use std::f32::consts::FRAC_PI_4;

use bevy_math::Vec2;
use galloper_core::table::{Arm, Base, Ground, Inches, Point, Pose, Ranking, Shape, compass};
use galloper_rules::common::{
    Field, Regiment,
    marching::{March, Marching},
};

/// The shares of its move that a line thinks of spending on the way.
const STRIDES: [f32; 3] = [0.3, 0.6, 0.95];
/// Troops lend each other support from this far off.
const SUPPORT: Inches = Inches(12.0);

/// An enemy further off than this is no threat to a line in the next move.
const LONGEST_THREAT: Inches = Inches(24.0);

/// What each thing about a place is worth, in hits or cards a turn.
#[derive(Clone, Copy)]
pub struct Footwork {
    /// Doing what the rules of thumb would, and each move nearer to where they would send it.
    pub habit: f32,
    pub progress: f32,
    pub standing_still: f32,
    /// Its own fire, that of enemies who bear on it, and that of those who have only to turn.
    pub firing: f32,
    pub under_fire: f32,
    pub in_range: f32,
    /// The share of that which counts if the enemy has someone else to fire on anyway.
    pub shared_fire: f32,
    /// What its fire gains on an enemy who has lost nearly all his stands.
    pub finishing: f32,
    /// How much more that fire matters once it has lost half its stands.
    pub frailty: f32,
    /// Its best attack in the next move, on an enemy who is free to move and on one who is not.
    pub threat: f32,
    pub pinned_threat: f32,
    /// The enemy's best attack on it, and merely being in his reach.
    pub danger: f32,
    pub in_reach: f32,
    /// How far it is round the end of the enemy that it is nearest to.
    pub envelopment: f32,
    /// Each friend and each enemy who is close by.
    pub friends: f32,
    pub enemies: f32,
    /// Facing the nearest enemy, and facing as the nearest friend does.
    pub facing: f32,
    pub dressing: f32,
    pub cover: f32,
    /// Standing between a friend and the enemy that he can fire on.
    pub masking: f32,
}

/// What one unit can expect to do to another in a turn.
#[derive(Clone, Copy)]
pub struct Harm {
    /// By attacking him in front and in flank, less what he does in return.
    pub melee: [f32; 2],
    pub fire: f32,
}

/// A unit as footwork sees it.
#[derive(Clone, Copy)]
struct Stance {
    front: Base,
    reach: Inches,
    range: Inches,
}

struct Foe {
    stance: Stance,
    is_pinned: bool,
    /// Whether he can fire on a friend.
    is_busy: bool,
    /// The share of his stands that he has lost.
    lost: f32,
    ours: Harm,
    theirs: Harm,
}

struct Surroundings<'a> {
    ground: &'a Ground,
    foes: Vec<Foe>,
    friends: Vec<Base>,
    lines_of_fire: Vec<[Point; 2]>,
}

impl Stance {
    fn of<R: Marching>(field: &Field<R>, unit: &Regiment<R>) -> Self {
        let range = R::ranges(unit, field.values())
            .filter(|_| !unit.is_in_file())
            .map_or(Inches::ZERO, |[_, range]| range);
        let reach =
            if unit.arm == Arm::Guns { Inches::ZERO } else { unit.pace(field.values()).country };
        Self { front: unit.body.front(), reach, range }
    }

    /// Nearly the gap between the two, and far quicker to find.
    fn gap(&self, other: &Self) -> Inches {
        let nearest = other.front.nearest(self.front.centre);
        self.front.distance_to(nearest)
    }

    /// How far another's middle is ahead of it, and how far beyond its end.
    fn bearing(&self, other: &Self) -> (f32, f32) {
        let (front, offset) = (self.front, other.front.centre - self.front.centre);
        (
            offset.dot(front.facing) - front.size.depth.0 / 2.0,
            offset.dot(front.right()).abs() - front.size.width.0 / 2.0,
        )
    }

    fn bears_on(&self, other: &Self) -> bool {
        let (ahead, aside) = self.bearing(other);
        ahead > 0.0 && aside < ahead + other.front.size.width.0 / 2.0
    }

    fn fires_on(&self, other: &Self) -> bool {
        self.bears_on(other) && self.gap(other) < self.range
    }

    /// What its attack on another would come to, if it could get home in one move.
    fn attack(&self, other: &Self, gap: Inches, harm: Harm) -> Option<f32> {
        let wheel = if self.bears_on(other) { Inches::ZERO } else { self.front.size.width * 0.6 };
        (gap + wheel < self.reach).then(|| harm.melee[usize::from(other.bearing(self).0 < 0.0)])
    }
}

fn share_lost<R: Marching>(unit: &Regiment<R>) -> f32 {
    1.0 - f32::from(unit.stands()) / f32::from(unit.mustered)
}

/// From 1 where two places are the same, to 0 where they are too far apart for support.
fn closeness(one: Point, other: Point) -> f32 {
    (1.0 - Inches::between(one, other) / SUPPORT).max(0.0)
}

/// The most harm that a free enemy could do by attacking a unit's flank in his next move.
pub fn exposure<R: Marching>(
    field: &Field<R>,
    unit: &Regiment<R>,
    harm: impl Fn(&Regiment<R>, &Regiment<R>) -> Harm,
) -> f32 {
    let own = Stance::of(field, unit);
    let attack = |enemy: &Regiment<R>| {
        let foe = Stance::of(field, enemy);
        let is_placed =
            own.bearing(&foe).0 < 0.0 && own.gap(&foe) < foe.reach && !field.is_in_contact(enemy);
        is_placed.then(|| foe.attack(&own, own.gap(&foe), harm(enemy, unit)))?
    };
    field.near(unit.side.enemy(), &unit.body, LONGEST_THREAT).filter_map(attack).fold(0.0, f32::max)
}

impl Footwork {
    pub fn bolder(self) -> Self {
        Self {
            progress: self.progress * 3.0,
            danger: self.danger * 0.5,
            under_fire: self.under_fire * 0.5,
            ..self
        }
    }

    pub fn warier(self) -> Self {
        Self { progress: self.progress * 0.4, under_fire: self.under_fire * 1.5, ..self }
    }

    /// The more urgent things are, the more it takes to put a unit off going where it is sent.
    pub fn pressed(self, urgency: f32) -> Self {
        Self {
            habit: self.habit + 2.5 * urgency,
            progress: self.progress * (1.0 + urgency),
            ..self
        }
    }

    /// What a unit does in place of the march that the rules of thumb have for it. `field` has
    /// those who have chosen already where they will be, and the unit is then put there too.
    pub fn refine<R: Marching>(
        &self,
        field: &mut Field<R>,
        unit: &Regiment<R>,
        march: Option<March>,
        harm: impl Fn(&Regiment<R>, &Regiment<R>) -> Harm,
    ) -> Option<March> {
        let goal = match march {
            None => unit.body.pose(),
            Some(March::To { at, facing, .. }) => {
                Pose { at, facing: facing.unwrap_or(unit.body.pose().facing) }
            }
            Some(March::Attack(_)) => return march,
        };
        let is_nimble = !unit.is_in_file()
            && unit.arm != Arm::Guns
            && !field.has_river_to_cross(&unit.body, goal.at);
        let Some(pose) = is_nimble.then(|| self.best_place(field, unit, goal, harm)).flatten()
        else {
            return march;
        };
        field.regiment_mut(unit.id)?.body = unit.body.reformed(Shape::Row, pose);
        (pose != unit.body.pose()).then(|| March::in_line(pose))
    }

    /// `None` if no enemy is near, or if it does best to make for its goal.
    fn best_place<R: Marching>(
        &self,
        field: &Field<R>,
        unit: &Regiment<R>,
        goal: Pose,
        harm: impl Fn(&Regiment<R>, &Regiment<R>) -> Harm,
    ) -> Option<Pose> {
        let (own, now, ground) = (Stance::of(field, unit), unit.body.pose(), &field.setup.ground);
        let around = Surroundings::of(field, unit, harm);
        around.foes.first()?;
        let lost = share_lost(unit);
        let worth = |pose: Pose| {
            let stance =
                Stance { front: Base { centre: pose.at, facing: pose.facing, ..own.front }, ..own };
            self.worth(&stance, &around, lost)
                - self.progress * (Inches::between(pose.at, goal.at) / own.reach)
                + self.cover * f32::from(ground.is_high(pose.at) || ground.is_screened(pose.at))
        };
        let by_habit = Pose { at: now.at.move_towards(goal.at, own.reach.0), ..goal };
        let to_beat = worth(by_habit) + self.habit;
        let places = around
            .places(&own)
            .map(|pose| (worth(pose), pose))
            .chain([(worth(now) + self.standing_still, now)]);
        let is_open = |pose: Pose| {
            let cost = ground.cost_across_country(now.at, pose.at);
            cost.is_some_and(|cost| cost <= own.reach)
                && field.has_room_for(&unit.body.reformed(Shape::Row, pose), unit.id)
        };
        let better = places.filter(|&(worth, _)| worth > to_beat).least_first(|&(worth, _)| -worth);
        better.map(|(_, pose)| pose).find(|&pose| pose == now || is_open(pose))
    }

    /// `lost` is the share of its stands that the unit has lost.
    fn worth(&self, own: &Stance, around: &Surroundings, lost: f32) -> f32 {
        let (mut firing, mut threat, mut danger, mut sum) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0);
        let exposure = 1.0 + 2.0 * lost * self.frailty;
        for Foe { stance: foe, is_pinned, is_busy, lost, ours, theirs } in &around.foes {
            let gap = own.gap(foe);
            let is_seen = gap < own.range.max(foe.range) && around.is_clear(own, foe);
            if is_seen && gap < own.range && own.bears_on(foe) {
                firing = firing.max(ours.fire * (self.firing + self.finishing * lost));
            }
            let keenness = if *is_pinned { self.pinned_threat } else { self.threat };
            threat = threat.max(keenness * own.attack(foe, gap, *ours).unwrap_or(0.0));
            sum += self.enemies * closeness(own.front.centre, foe.front.centre);
            if *is_pinned {
                continue;
            }
            if is_seen && gap < foe.range {
                let aim = if foe.bears_on(own) { self.under_fire } else { self.in_range };
                sum -= exposure * theirs.fire * aim * if *is_busy { self.shared_fire } else { 1.0 };
            }
            if let Some(harm) = foe.attack(own, gap, *theirs) {
                danger = danger.max(harm);
                sum -= self.in_reach * exposure;
            }
        }
        let nearest = around.nearest(own.front.centre);
        let towards = (nearest.centre - own.front.centre).normalize_or_zero();
        let support: f32 =
            around.friends.iter().map(|friend| closeness(own.front.centre, friend.centre)).sum();
        let neighbour =
            around.friends.iter().least_by(|it| it.centre.distance_squared(own.front.centre));
        let masked = around.lines_of_fire.iter().filter(|&&line| own.front.is_across(line)).count();
        sum + threat + firing - self.danger * danger
            + self.facing * towards.dot(own.front.facing)
            + self.dressing * neighbour.map_or(0.0, |it| it.facing.dot(own.front.facing))
            + self.envelopment * towards.dot(nearest.facing).min(0.3)
            + self.friends * support.min(2.0)
            - self.masking * masked as f32
    }
}

impl<'a> Surroundings<'a> {
    fn of<R: Marching>(
        field: &'a Field<R>,
        unit: &Regiment<R>,
        harm: impl Fn(&Regiment<R>, &Regiment<R>) -> Harm,
    ) -> Self {
        let (own, here) = (Stance::of(field, unit), unit.body.centre());
        let friends =
            field.about(unit.side, here, own.reach + SUPPORT).filter(|it| it.id != unit.id);
        let friends: Vec<Stance> = friends.map(|friend| Stance::of(field, friend)).collect();
        let foe = |enemy: &Regiment<R>| {
            let stance = Stance::of(field, enemy);
            let reach = own.reach + own.reach.max(stance.reach).max(R::musketry(field.values()));
            let matters = own.gap(&stance) < reach
                && !field.setup.ground.river_between(here, enemy.body.centre());
            matters.then(|| Foe {
                stance,
                is_pinned: field.is_in_contact(enemy),
                is_busy: friends.iter().any(|friend| stance.fires_on(friend)),
                lost: share_lost(enemy),
                ours: harm(unit, enemy),
                theirs: harm(enemy, unit),
            })
        };
        let foes: Vec<Foe> = field
            .near(unit.side.enemy(), &unit.body, own.reach + LONGEST_THREAT)
            .filter_map(foe)
            .collect();
        let line_of_fire = |firer: &Stance| {
            let targets = foes.iter().map(|foe| &foe.stance).filter(|foe| firer.fires_on(foe));
            Some([firer.front.centre, targets.least_by(|foe| firer.gap(foe))?.front.centre])
        };
        let lines_of_fire = friends.iter().filter_map(line_of_fire).collect();
        let friends = friends.into_iter().map(|friend| friend.front).collect();
        Self { ground: &field.setup.ground, foes, friends, lines_of_fire }
    }

    /// Whether neither a friend nor the terrain is between the two.
    fn is_clear(&self, own: &Stance, foe: &Stance) -> bool {
        let line = [own.front.centre, foe.front.nearest(own.front.centre)];
        !self.friends.iter().any(|friend| friend.is_across(line)) && self.ground.is_clear(line)
    }

    fn nearest(&self, at: Point) -> Base {
        let fronts = self.foes.iter().map(|foe| foe.stance.front);
        fronts.least_by(|front| front.centre.distance_squared(at)).expect("there is a foe")
    }

    /// Places in each direction. At each, the line has turned as far towards the nearest enemy as
    /// the rest of its move allows.
    fn places(&self, own: &Stance) -> impl Iterator<Item = Pose> {
        let (front, reach) = (own.front, own.reach.0);
        let steps = compass(8).flat_map(move |turn| {
            // Any step but one within 45° of its front costs double.
            let (turn, cost) = if turn.x > 0.5 {
                (Vec2::from_angle(turn.y * FRAC_PI_4 * 1.3), 1.0)
            } else {
                (turn, 2.0)
            };
            STRIDES.map(|share| (turn.rotate(front.facing) * reach * share / cost, share))
        });
        steps.chain([(Vec2::ZERO, 0.0)]).map(move |(step, share)| {
            let (at, most) = (front.centre + step, reach * (0.95 - share) / front.radius().0);
            let wanted =
                front.facing.angle_to((self.nearest(at).centre - at).normalize_or(front.facing));
            Pose {
                at,
                facing: Vec2::from_angle(wanted.min(most).max(-most))
                    .rotate(front.facing)
                    .normalize(),
            }
        })
    }
}
