//! Many bases at once, for asking quickly what is near.

use std::ops::Range;

use crate::table::{Base, Inches, Path, Point, are_within, mean, nearest_on};

/// Bases in groups, each inside a circle so that a distant group costs one comparison.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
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

impl Crowd {
    /// Adds bases that lie close together, such as one brigade's.
    pub fn add(&mut self, bases: impl IntoIterator<Item = Base>) {
        let first = self.bases.len();
        for base in bases {
            self.bases.push(base);
        }
        let bases = &self.bases[first..];
        let Some(centre) = mean(bases.iter().map(|base| base.centre)) else { return };
        let most = |of: fn(&Base, Point) -> f32| {
            Inches(bases.iter().map(|it| of(it, centre)).fold(0.0, f32::max).sqrt())
        };
        let widest = most(|base, _| base.half().length_squared());
        let radius = most(|base, centre| base.centre.distance_squared(centre)) + widest;
        self.groups.push(Group { centre, radius, widest, bases: first..self.bases.len() });
    }

    /// Those of its groups that may come within `reach` of a point.
    pub fn about(&self, point: Point, reach: Inches) -> Self {
        let mut near = Self::default();
        for group in self.groups.iter().filter(|it| are_within(it.centre, point, it.radius + reach))
        {
            let first = near.bases.len();
            near.bases.extend_from_slice(self.of(group));
            near.groups.push(Group { bases: first..near.bases.len(), ..*group });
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
        self.groups.iter().filter(move |group| near(group.centre, group.radius)).flat_map(
            move |group| self.of(group).iter().filter(move |base| near(base.centre, group.widest)),
        )
    }

    /// A quick test that holds if any base is within `reach` of `point`.
    #[inline]
    pub fn is_about(&self, point: Point, reach: Inches) -> bool {
        self.groups.iter().any(|it| are_within(it.centre, point, it.radius + reach + Inches::HAIR))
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
        self.groups.iter().fold(Inches::ENDLESS, |least, group| {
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

    /// A quick figure that is never more than [`Self::distance_to`].
    pub fn at_least(&self, point: Point) -> Inches {
        let rims = self.groups.iter().map(|g| Inches::between(g.centre, point) - g.radius);
        rims.fold(Inches::ENDLESS, Inches::min)
    }
}

impl<G: IntoIterator<Item = Base>> FromIterator<G> for Crowd {
    fn from_iter<I: IntoIterator<Item = G>>(groups: I) -> Self {
        let groups = groups.into_iter();
        let most = groups.size_hint().1.unwrap_or(0);
        let mut crowd =
            Self { groups: Vec::with_capacity(most), bases: Vec::with_capacity(12 * most) };
        for group in groups {
            crowd.add(group);
        }
        crowd
    }
}
