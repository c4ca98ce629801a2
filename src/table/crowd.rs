//! Many bases at once, for asking quickly what is near.

use super::{Base, Inches, Path, Point, nearest_on};

/// Bases in groups, each inside a circle so that a distant group costs one comparison.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    groups: Vec<Group>,
}

#[derive(Clone, Debug)]
struct Group {
    centre: Point,
    radius: Inches,
    /// The radius of the largest base.
    widest: Inches,
    bases: Vec<Base>,
}

impl Crowd {
    /// Adds bases that lie close together, such as one brigade's.
    pub fn add(&mut self, bases: impl IntoIterator<Item = Base>) {
        let bases: Vec<Base> = bases.into_iter().collect();
        if bases.is_empty() {
            return;
        }
        let centre = bases.iter().map(|base| base.centre).sum::<Point>() / bases.len() as f32;
        let widest = bases.iter().map(Base::radius).fold(Inches::ZERO, Inches::max);
        let spread = bases.iter().map(|base| Inches::between(centre, base.centre));
        let radius = spread.fold(Inches::ZERO, Inches::max) + widest;
        self.groups.push(Group { centre, radius, widest, bases });
    }

    /// Every base that comes within `reach` of `point`, and perhaps a few that just fail to.
    fn around(&self, point: Point, reach: Inches) -> impl Iterator<Item = &Base> {
        let near = move |centre: Point, radius: Inches| {
            let limit = (reach + radius).0 + 0.01;
            centre.distance_squared(point) <= limit * limit
        };
        self.groups.iter().filter(move |group| near(group.centre, group.radius)).flat_map(
            move |group| group.bases.iter().filter(move |base| near(base.centre, group.widest)),
        )
    }

    pub fn overlaps(&self, base: &Base) -> bool {
        self.around(base.centre, base.radius()).any(|other| other.overlaps(base))
    }

    /// Whether any base is within `reach` of `point`.
    pub fn reaches(&self, point: Point, reach: Inches) -> bool {
        self.around(point, reach).any(|base| base.distance_to(point).within(reach))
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
        let bases = self.groups.iter().flat_map(|group| &group.bases);
        bases.map(|base| base.distance_to(point)).fold(Inches::ENDLESS, Inches::min)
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
        let mut crowd = Self::default();
        groups.into_iter().for_each(|group| crowd.add(group));
        crowd
    }
}
