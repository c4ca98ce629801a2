//! Footwork, which the marshal has and the colonel lacks. Near the enemy, a line weighs each place
//! that it could reach in this move: what it could do from there, and what could be done to it.
//!
//! It takes three looks, each slower and truer than the last. Every place gets a glance. The best have
//! their lines of fire traced by the rules, and the march to the best of those is tried out.

mod stance;
mod surroundings;

use galloper_core::table::{Arm, Inches, Point, Pose, Ranking, Shape};
use galloper_rules::common::{
    Field, Regiment,
    marching::{March, Marching, Route, Traffic},
};

use self::{
    stance::Stance,
    surroundings::{Foe, Surroundings},
};

/// How many places get the second look, and the third.
const TRACED: usize = 5;
const TRIED: usize = 2;

/// Troops who are this near the table's edge could be driven off it.
const BRINK: Inches = Inches(8.0);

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
    /// Its own fire, that of enemies who can fire on it, and being in the range of one who cannot yet.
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
    /// Firing on an enemy whom a friend has for his target.
    pub joining: f32,
    /// Standing on the table's edge.
    pub brink: f32,
}

/// What one unit can expect to do to another in a turn.
#[derive(Clone, Copy)]
pub struct Harm {
    /// By attacking him in front and in flank, less what he does in return.
    pub melee: [f32; 2],
    pub fire: f32,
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
            own.is_outflanked_by(&foe) && own.gap(&foe) < foe.reach && !field.is_in_contact(enemy);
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

    /// For a unit that is told where to go, and has only to pick its ground there.
    pub fn obedient(self) -> Self {
        Self { habit: 0.5, progress: 4.0, ..self }
    }

    /// The more urgent things are, the more it takes to put a unit off going where it is sent.
    pub fn pressed(self, urgency: f32) -> Self {
        Self {
            habit: self.habit + 2.5 * urgency,
            progress: self.progress * (1.0 + urgency),
            ..self
        }
    }

    /// What a unit does in place of the march that the rules of thumb have for it. `traffic` has
    /// those who have chosen already where they will be. A line that is near the enemy is
    /// then put there too.
    pub fn refine<R: Marching>(
        &self,
        (field, traffic): (&Field<R>, &mut Traffic<R>),
        unit: &Regiment<R>,
        march: Option<March>,
        harm: impl Fn(&Regiment<R>, &Regiment<R>) -> Harm,
    ) -> Option<March> {
        let goal = match march {
            None => unit.body.centre(),
            Some(March::To { at, .. }) => at,
            Some(March::Attack(_)) => return march,
        };
        let is_nimble = !unit.is_in_file()
            && unit.arm != Arm::Guns
            && !field.has_river_to_cross(&unit.body, goal);
        let Some(around) =
            is_nimble.then(|| Surroundings::of(&traffic.field, unit, harm)).flatten()
        else {
            return march;
        };
        let own = Stance::of(field, unit);
        let progress = |at: Point| -self.progress * (Inches::between(at, goal) / own.pace);
        let worth = |there: &Regiment<R>| {
            let stance = Stance { front: there.body.front(), ..own };
            self.worth(&stance, &around, |foe| around.shots(there, foe))
                + progress(there.body.centre())
        };
        let try_out = |march: Option<March>| {
            let route = march.and_then(|march| Route::new(field, unit, march));
            let there = route.map_or_else(|| unit.clone(), |it| it.leg(traffic).marched.unit);
            Step { worth: worth(&there), march, there }
        };
        let by_habit = try_out(march).favoured(self.habit);
        let mut best = by_habit.or_better(try_out(None).favoured(self.standing_still));

        let looks = |&pose: &Pose| {
            let stance = own.at(pose);
            -self.worth(&stance, &around, |foe| around.likely_shots(&stance, foe))
                - progress(pose.at)
        };
        let places = own.places(|at| around.nearest(at).centre).least_first(looks);
        let places = places
            .map(|pose| Regiment { body: unit.body.reformed(Shape::Row, pose), ..unit.clone() });
        let open = places.filter(|there| traffic.field.has_room_for(&there.body, unit.id));
        let traced = open.take(TRACED).map(|there| (worth(&there), there.body.pose()));
        for (promise, pose) in traced.least_first(|&(worth, _)| -worth).take(TRIED) {
            if promise > best.worth {
                best = best.or_better(try_out(Some(March::in_line(pose))));
            }
        }
        *traffic.field.regiment_mut(unit.id)? = best.there;
        best.march
    }

    /// `shots` says whether the unit could fire on an enemy who is near enough, and he on it.
    fn worth<R: Marching>(
        &self,
        own: &Stance,
        around: &Surroundings<R>,
        shots: impl Fn(&Foe<R>) -> [bool; 2],
    ) -> f32 {
        let (mut firing, mut threat, mut danger, mut sum) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0);
        let (at, exposure) = (own.front.centre, 1.0 + 2.0 * own.lost * self.frailty);
        for enemy @ Foe { stance: foe, ours, theirs, .. } in &around.foes {
            let gap = own.gap(foe);
            let [fires, is_fired_on] =
                if own.may_trade_fire(foe, gap) { shots(enemy) } else { [false; 2] };
            if fires {
                let fire = ours.fire * (self.firing + self.finishing * foe.lost);
                firing = firing.max(fire + self.joining * f32::from(enemy.is_under_fire));
            }
            let keenness = if enemy.is_pinned { self.pinned_threat } else { self.threat };
            threat = threat.max(keenness * own.attack(foe, gap, *ours).unwrap_or(0.0));
            sum += self.enemies * closeness(at, foe.front.centre);
            if enemy.is_pinned {
                continue;
            }
            let aim = if is_fired_on {
                self.under_fire
            } else {
                self.in_range * f32::from(gap < foe.range)
            };
            sum -=
                exposure * theirs.fire * aim * if enemy.is_busy { self.shared_fire } else { 1.0 };
            if let Some(harm) = foe.attack(own, gap, *theirs) {
                danger = danger.max(harm);
                sum -= self.in_reach * exposure;
            }
        }
        sum + threat + firing - self.danger * danger + self.order(own, around)
    }

    /// What a place is worth for how it lies to the unit's friends, its nearest enemy and the ground.
    fn order<R: Marching>(&self, own: &Stance, around: &Surroundings<R>) -> f32 {
        let (at, ground) = (own.front.centre, &around.field.setup.ground);
        let nearest = around.nearest(at);
        let towards = (nearest.centre - at).normalize_or_zero();
        let support: f32 = around.friends.iter().map(|friend| closeness(at, friend.centre)).sum();
        let neighbour = around.friends.iter().least_by(|it| it.centre.distance_squared(at));
        let masked = around.lines_of_fire.iter().filter(|&&line| own.front.is_across(line)).count();

        self.facing * towards.dot(own.front.facing)
            + self.dressing * neighbour.map_or(0.0, |it| it.facing.dot(own.front.facing))
            + self.envelopment * towards.dot(nearest.facing).min(0.3)
            + self.friends * support.min(2.0)
            - self.masking * masked as f32
            + self.cover * f32::from(ground.is_high(at) || ground.is_screened(at))
            - self.brink * (1.0 - ground.to_the_edge(at) / BRINK).max(0.0)
    }
}

/// A march that has been tried out, and the unit as it would then be.
struct Step<R: Marching> {
    worth: f32,
    march: Option<March>,
    there: Regiment<R>,
}

impl<R: Marching> Step<R> {
    fn favoured(self, by: f32) -> Self {
        Self { worth: self.worth + by, ..self }
    }

    fn or_better(self, other: Self) -> Self {
        if other.worth > self.worth { other } else { self }
    }
}
