//! Who can see whom. A command is seen as a whole, if any of its units or its leader is.

use smallvec::{SmallVec, smallvec};

use super::SightValues;
use crate::{
    table::{
        Command, CommandId, Forces, Grid, Ground, Inches, PieceTypes, Point, Side, are_within, mean,
    },
    umpire::{BattleTypes, Setup},
};

/// Troops this near are heard, whatever lies between.
pub(super) const AT_HAND: Inches = Inches(3.0);
/// A leader keeps in touch with friends who are this near.
const IN_TOUCH: Inches = Inches(12.0);

#[derive(Clone, Copy)]
pub struct Eyesight<'a> {
    pub ground: &'a Ground,
    pub values: SightValues,
}

/// The points from which a body of troops looks out, and at which it is looked for.
#[derive(Clone, Debug)]
pub(super) struct Silhouette {
    /// Of each unit, and its leader.
    pub middles: SmallVec<[Point; 8]>,
    /// Those, and the ends of each unit.
    edges: SmallVec<[Point; 24]>,
    centre: Point,
    radius: Inches,
}

/// The commands that each of a side's leaders knows the place of, by his own eyes.
#[derive(Clone, Debug, PartialEq)]
pub struct Horizons(Vec<Vec<bool>>);

impl Silhouette {
    pub fn of_rider(at: Point) -> Self {
        Self { middles: smallvec![at], edges: smallvec![at], centre: at, radius: Inches::ZERO }
    }

    /// `None` if nothing of it is on the table.
    pub fn of<K: PieceTypes>(command: &Command<K>, officer: Option<Point>) -> Option<Self> {
        let mut middles: SmallVec<[Point; 8]> = officer.into_iter().collect();
        let mut edges: SmallVec<[Point; 24]> = SmallVec::new();
        for unit in &command.units {
            let mut places = unit.stands.iter().filter_map(|stand| Some(stand.base?.centre));
            let Some(first) = places.next() else { continue };
            let last = places.next_back().unwrap_or(first);
            middles.push(first.midpoint(last));
            edges.extend([first, last]);
        }
        edges.extend_from_slice(&middles);
        let centre = mean(middles.iter().copied())?;
        let furthest = edges.iter().map(|at| at.distance_squared(centre)).fold(0.0, f32::max);
        Some(Self { middles, edges, centre, radius: Inches(furthest.sqrt()) })
    }

    /// One for each command, at the index of its id.
    pub fn all<R: BattleTypes>(forces: &Forces<R>, setup: &Setup<R>) -> Vec<Option<Self>> {
        let of = |command: &Command<R>| {
            Self::of(command, forces.place_of_officer(setup.command(command.id).officer))
        };
        forces.commands.iter().map(of).collect()
    }

    fn may_be_within(&self, reach: Inches, other: &Self) -> bool {
        are_within(self.centre, other.centre, reach + self.radius + other.radius)
    }

    pub fn is_within(&self, reach: Inches, other: &Self) -> bool {
        let is_near = |&ours: &Point| other.edges.iter().any(|&it| are_within(ours, it, reach));
        self.may_be_within(reach, other) && self.edges.iter().any(is_near)
    }
}

impl Eyesight<'_> {
    pub fn sees_place(self, from: Point, to: Point) -> bool {
        let (ground, SightValues { range, from_a_hill, .. }) = (self.ground, self.values);
        if are_within(from, to, AT_HAND) {
            true
        } else if ground.is_high(from) {
            are_within(from, to, from_a_hill) && ground.overlooks(from, to)
        } else {
            are_within(from, to, range) && ground.is_clear([from, to])
        }
    }

    pub(super) fn sees(self, watcher: &Silhouette, target: &Silhouette) -> bool {
        let furthest = self.values.range.max(self.values.from_a_hill).max(AT_HAND);
        let sees_any = |&from: &Point| target.middles.iter().any(|&to| self.sees_place(from, to));
        watcher.may_be_within(furthest, target)
            && (watcher.is_within(AT_HAND, target) || watcher.middles.iter().any(sees_any))
    }

    /// One for each square of the table that can be seen from any of some places.
    pub fn field_of_view(self, eyes: &[Point]) -> Grid {
        let is_seen = |at| eyes.iter().any(|&eye| self.sees_place(eye, at));
        Grid::over(self.ground.size()).changed(|at, _| f32::from(is_seen(at)))
    }
}

impl Horizons {
    /// A leader knows of the enemy that he or his own units see, of friends who are near, and of
    /// the rest of his division.
    pub(super) fn new<R: BattleTypes>(
        side: Side,
        forces: &Forces<R>,
        setup: &Setup<R>,
        values: SightValues,
    ) -> Self {
        let eyesight = Eyesight { ground: &setup.ground, values };
        let silhouettes = Silhouette::all(forces, setup);
        // The side's commander is no division.
        let division =
            |id| setup.chain(id).filter(|&it| setup.command(it).superior.is_some()).last();
        let divisions = Vec::from_iter(setup.commands.iter().map(|it| division(it.id)));
        let knows = |own: usize, other: usize| match (&silhouettes[own], &silhouettes[other]) {
            _ if own == other => true,
            (Some(own), Some(enemy)) if setup.commands[other].side != side => {
                eyesight.sees(own, enemy)
            }
            _ if divisions[own].is_some() && divisions[own] == divisions[other] => true,
            (Some(own), Some(friend)) => own.is_within(IN_TOUCH, friend),
            _ => false,
        };
        let all = 0..setup.commands.len();
        let horizon = |own: usize| match setup.commands[own].side == side {
            true => all.clone().map(|other| knows(own, other)).collect(),
            false => Vec::new(),
        };
        Self(all.clone().map(horizon).collect())
    }

    pub fn has(&self, leader: CommandId, other: CommandId) -> bool {
        self.0[leader.index()].get(other.index()) == Some(&true)
    }
}
