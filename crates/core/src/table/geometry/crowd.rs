//! Many bases at once, for asking quickly what is near.

use std::ops::Range;

use crate::table::{Base, Bounds, Inches, Path, Point, are_within, mean, nearest_on};

/// So many groups that are added one after another have one box round them.
const A_RUN: usize = 8;

/// Bases in groups, each inside a circle so that a distant group costs one comparison.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    runs: Vec<Bounds>,
    groups: Vec<Group>,
    bases: Vec<Base>,
}

#[derive(Clone, Debug)]
struct Group {
    centre: Point,
    radius: Inches,
    /// The radius of the largest base.
    widest: Inches,
    bases: Range<usize>,
}

impl Group {
    /// Nothing is near it.
    const EMPTY: Self = Self {
        centre: Point::splat(-1e9),
        radius: Inches::ZERO,
        widest: Inches::ZERO,
        bases: 0..0,
    };

    fn bounds(&self) -> Bounds {
        if self.bases.is_empty() {
            Bounds::NOWHERE
        } else {
            Bounds::about(self.centre, self.radius)
        }
    }
}

impl Crowd {
    /// Adds bases that lie close together, such as one brigade's.
    pub fn add(&mut self, bases: impl IntoIterator<Item = Base>) {
        let group = self.gather(bases);
        self.push(group);
    }

    /// Puts other bases in place of those that were added with an index.
    pub fn replace(&mut self, index: usize, bases: impl IntoIterator<Item = Base>) {
        self.groups[index] = self.gather(bases);
        self.runs[index / A_RUN] = self.runs[index / A_RUN].with(self.groups[index].bounds());
    }

    fn gather(&mut self, bases: impl IntoIterator<Item = Base>) -> Group {
        let first = self.bases.len();
        for base in bases {
            self.bases.push(base);
        }
        let bases = &self.bases[first..];
        let Some(centre) = mean(bases.iter().map(|base| base.centre)) else { return Group::EMPTY };
        let most = |of: fn(&Base, Point) -> f32| {
            Inches(bases.iter().map(|it| of(it, centre)).fold(0.0, f32::max).sqrt())
        };
        let widest = most(|base, _| base.half().length_squared());
        let radius = most(|base, centre| base.centre.distance_squared(centre)) + widest;
        Group { centre, radius, widest, bases: first..self.bases.len() }
    }

    fn push(&mut self, group: Group) {
        let bounds = group.bounds();
        match self.runs.get_mut(self.groups.len() / A_RUN) {
            Some(run) => *run = run.with(bounds),
            None => self.runs.push(bounds),
        }
        self.groups.push(group);
    }

    fn runs(&self) -> impl Iterator<Item = (&Bounds, &[Group])> {
        self.runs.iter().zip(self.groups.chunks(A_RUN))
    }

    /// Every group that comes within `reach` of a point, and perhaps some that do not.
    fn groups_about(&self, point: Point, reach: Inches) -> impl Iterator<Item = &Group> {
        let bounds = Bounds::about(point, reach);
        self.runs().filter(move |(run, _)| run.meets(bounds)).flat_map(|(_, groups)| groups)
    }

    /// Lowers a distance from a point by each group in turn, but for runs that are too far off to.
    fn least(
        &self,
        point: Point,
        from: Inches,
        lower: impl Fn(Inches, &Group) -> Inches,
    ) -> Inches {
        self.runs().fold(from, |least, (run, groups)| {
            let is_near = run.meets(Bounds::about(point, least.max(Inches::ZERO)));
            if is_near {
                groups.iter().filter(|it| !it.bases.is_empty()).fold(least, &lower)
            } else {
                least
            }
        })
    }

    /// The indices of the groups that may come within `reach` of a point.
    pub fn indices_about(
        &self,
        point: Point,
        reach: Inches,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let groups = self.groups.iter().enumerate();
        groups
            .filter(move |(_, it)| are_within(it.centre, point, it.radius + reach + Inches::HAIR))
            .map(|(index, _)| index)
    }

    /// Those of its groups that may come within `reach` of a point.
    pub fn about(&self, point: Point, reach: Inches) -> Self {
        let mut near = Self::default();
        for group in self
            .groups_about(point, reach)
            .filter(|it| are_within(it.centre, point, it.radius + reach))
        {
            let first = near.bases.len();
            near.bases.extend_from_slice(self.of(group));
            near.push(Group { bases: first..near.bases.len(), ..*group });
        }
        near
    }

    fn of(&self, group: &Group) -> &[Base] {
        &self.bases[group.bases.clone()]
    }

    /// Every base that comes within `reach` of `point`, and perhaps a few that just fail to.
    fn around(&self, point: Point, reach: Inches) -> impl Iterator<Item = &Base> {
        let near = move |centre: Point, radius: Inches| {
            let limit = (reach + radius).0 + 0.01;
            centre.distance_squared(point) <= limit * limit
        };
        self.groups_about(point, reach)
            .filter(move |group| near(group.centre, group.radius))
            .flat_map(move |group| {
                self.of(group).iter().filter(move |base| near(base.centre, group.widest))
            })
    }

    /// A quick test that holds if any base is within `reach` of `point`.
    #[inline]
    pub fn is_about(&self, point: Point, reach: Inches) -> bool {
        self.groups_about(point, reach)
            .any(|it| are_within(it.centre, point, it.radius + reach + Inches::HAIR))
    }

    pub fn overlaps(&self, base: &Base) -> bool {
        self.around(base.centre, base.radius()).any(|other| other.overlaps(base))
    }

    /// Whether any base is within `reach` of `point`.
    pub fn reaches(&self, point: Point, reach: Inches) -> bool {
        self.around(point, reach).any(|base| base.distance_to(point).within(reach))
    }

    /// Whether any base is within `reach` of any of some points on a straight line.
    pub fn reaches_any(
        &self,
        line: [Point; 2],
        points: impl Iterator<Item = Point> + Clone,
        reach: Inches,
    ) -> bool {
        let near =
            self.around(line[0].midpoint(line[1]), reach + Inches::between(line[0], line[1]) * 0.5);
        let mut beside = near.filter(|base| {
            are_within(
                nearest_on(line, base.centre),
                base.centre,
                reach + base.radius() + Inches::HAIR,
            )
        });
        beside.any(|base| points.clone().any(|point| base.distance_to(point).within(reach)))
    }

    /// Whether any base is within `reach` of another.
    pub fn comes_within(&self, reach: Inches, base: &Base) -> bool {
        self.around(base.centre, reach + base.radius()).any(|other| base.gap(other).within(reach))
    }

    /// The base nearest to `base` with the gap between them, if any is within `reach`.
    pub fn nearest_within(&self, base: &Base, reach: Inches) -> Option<(&Base, Inches)> {
        self.around(base.centre, reach + base.radius())
            .map(|other| (other, base.gap(other)))
            .filter(|(_, gap)| gap.within(reach))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))
    }

    /// How far `point` is from the nearest base.
    pub fn distance_to(&self, point: Point) -> Inches {
        self.least(point, Inches::ENDLESS, |least, group| {
            let bases = self
                .of(group)
                .iter()
                .take_while(|_| are_within(group.centre, point, least + group.radius));
            bases.map(|base| base.distance_to(point)).fold(least, Inches::min)
        })
    }

    /// How near a path comes to the nearest base.
    pub fn closest_to(&self, path: &Path) -> Inches {
        let start = path.points().first().map_or(Inches::ENDLESS, |&start| self.distance_to(start));
        path.segments().fold(start, |closest, line| {
            let reach = closest + Inches::between(line[0], line[1]);
            let gap = |base: &Base| {
                let corners =
                    base.corners().map(|corner| Inches::between(corner, nearest_on(line, corner)));
                if base.is_across(line) {
                    Inches::ZERO
                } else {
                    corners.into_iter().fold(base.distance_to(line[1]), Inches::min)
                }
            };
            self.around(line[1], reach).map(gap).fold(closest, Inches::min)
        })
    }

    /// A quick figure that is never more than [`Self::distance_to`], or than `enough`.
    pub fn at_least(&self, point: Point, enough: Inches) -> Inches {
        self.least(point, enough, |least, it| {
            least.min(Inches::between(it.centre, point) - it.radius)
        })
    }
}

impl<G: IntoIterator<Item = Base>> FromIterator<G> for Crowd {
    fn from_iter<I: IntoIterator<Item = G>>(groups: I) -> Self {
        let groups = groups.into_iter();
        let most = groups.size_hint().1.unwrap_or(A_RUN * 2);
        let mut crowd = Self {
            runs: Vec::new(),
            groups: Vec::with_capacity(most),
            bases: Vec::with_capacity(12 * most),
        };
        for group in groups {
            crowd.add(group);
        }
        crowd
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Footprint;

    fn stand(x: f32) -> Base {
        let size = Footprint { width: Inches(1.0), depth: Inches(1.0) };
        Base { centre: Point::new(x, 0.0), facing: Point::Y, size }
    }

    /// Several runs of groups, 10" apart.
    fn file() -> Crowd {
        (0..30_u8).map(|index| [stand(10.0 * f32::from(index))]).collect()
    }

    #[test]
    fn the_nearest_base_is_found_whichever_run_it_is_in() {
        let distances = [-4.5, 83.5, 300.5].map(|x| file().distance_to(Point::new(x, 0.0)));
        assert_eq!(distances, [Inches(4.0), Inches(3.0), Inches(10.0)]);
    }

    #[test]
    fn a_group_that_is_replaced_is_found_where_it_has_gone_and_not_where_it_was() {
        let mut crowd = file();
        crowd.replace(2, [stand(500.0)]);
        crowd.replace(3, []);
        let found = [20.0, 30.0, 40.0, 500.0].map(|x| crowd.overlaps(&stand(x)));
        assert_eq!(found, [false, false, true, true]);
        assert_eq!(Vec::from_iter(crowd.indices_about(Point::new(500.0, 0.0), Inches(1.0))), [2]);
    }
}
