//! The friends and enemies about a unit that is choosing its place.

use galloper_core::table::{Base, Point, Ranking};
use galloper_rules::common::{Field, Regiment, marching::Marching};

use super::{Harm, LONGEST_THREAT, SUPPORT, stance::Stance};

pub struct Surroundings<'a, R: Marching> {
    pub field: &'a Field<R>,
    /// There is at least one.
    pub foes: Vec<Foe<'a, R>>,
    pub friends: Vec<Base>,
    pub lines_of_fire: Vec<[Point; 2]>,
}

pub struct Foe<'a, R: Marching> {
    pub unit: &'a Regiment<R>,
    pub stance: Stance,
    pub is_pinned: bool,
    /// Whether he has someone else to fire on, and whether a friend is firing on him.
    pub is_busy: bool,
    pub is_under_fire: bool,
    pub ours: Harm,
    pub theirs: Harm,
}

impl<'a, R: Marching> Surroundings<'a, R> {
    /// `None` if no enemy matters to it.
    pub fn of(
        field: &'a Field<R>,
        unit: &Regiment<R>,
        harm: impl Fn(&Regiment<R>, &Regiment<R>) -> Harm,
    ) -> Option<Self> {
        let (own, here) = (Stance::of(field, unit), unit.body.centre());
        let matters = |(enemy, stance): &(&Regiment<R>, Stance)| {
            let reach = own.pace + own.pace.max(stance.reach).max(R::musketry(field.values()));
            own.gap(stance) < reach && !field.setup.ground.river_between(here, enemy.body.centre())
        };
        let near = field.near(unit.side.enemy(), &unit.body, own.pace + LONGEST_THREAT);
        let enemies = Vec::from_iter(near.map(|it| (it, Stance::of(field, it))).filter(matters));
        enemies.first()?;
        let friends =
            field.about(unit.side, here, own.pace + SUPPORT).filter(|it| it.id != unit.id);
        let shots = Vec::from_iter(friends.clone().filter_map(|friend| field.aim(friend, None)));
        let foe = |(enemy, stance): (&'a Regiment<R>, Stance)| Foe {
            unit: enemy,
            stance,
            is_pinned: field.is_in_contact(enemy),
            is_busy: field.targets(enemy).any(|(target, _)| target.id != unit.id),
            is_under_fire: shots.iter().any(|(target, _)| target.id == enemy.id),
            ours: harm(unit, enemy),
            theirs: harm(enemy, unit),
        };
        Some(Self {
            field,
            foes: enemies.into_iter().map(foe).collect(),
            friends: friends.map(|friend| friend.body.front()).collect(),
            lines_of_fire: shots.iter().map(|&(_, line)| line).collect(),
        })
    }

    pub fn nearest(&self, at: Point) -> Base {
        let fronts = self.foes.iter().map(|foe| foe.stance.front);
        fronts.least_by(|front| front.centre.distance_squared(at)).expect("there is a foe")
    }

    /// Whether a unit could fire on a foe, and he on it, by the rules.
    pub fn shots(&self, unit: &Regiment<R>, foe: &Foe<R>) -> [bool; 2] {
        [[unit, foe.unit], [foe.unit, unit]].map(|[firer, target]| {
            let range = firer.range(self.field.values());
            range.and_then(|range| self.field.line_of_sight(firer, target, range)).is_some()
        })
    }

    /// The same at a glance, which sees friends who are in the way but not the terrain.
    pub fn likely_shots(&self, own: &Stance, foe: &Foe<R>) -> [bool; 2] {
        let shots = [own.fires_on(&foe.stance), foe.stance.fires_on(own)];
        let line = [own.front.centre, foe.stance.front.nearest(own.front.centre)];
        let is_masked = shots.contains(&true) && self.friends.iter().any(|it| it.is_across(line));
        shots.map(|has_shot| has_shot && !is_masked)
    }
}
