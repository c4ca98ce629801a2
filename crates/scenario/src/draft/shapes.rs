//! Adding, moving and reshaping whatever in a draft is made of points.

use bevy_math::Vec2;
use galloper_core::table::{Feature, Ground, Outline, Point, Waypoint};

use super::{Draft, Form, Objective, Part, Sort, fresh_name, tidy};

impl Draft {
    pub fn add_feature(&mut self, sort: Sort, points: Vec<Point>) -> Part {
        let mut feature = sort.feature(points);
        if let Feature::Town { name, .. } = &mut feature {
            let is_new = |name: &&String| self.terrain.iter().all(|it| it.name() != Some(name));
            if let Some(it) = self.handbook().army_list.towns.iter().find(is_new) {
                name.clone_from(it);
            }
        }
        self.terrain.push(feature);
        let part = Part::Feature(self.terrain.len() - 1);
        self.set_down(&part);
        part
    }

    /// It is named for whatever it is in, if that has a name.
    pub fn add_objective(&mut self, at: Point) -> Part {
        let mut under =
            self.terrain.iter().rev().filter(|it| it.outline().is_some_and(|it| it.contains(at)));
        let name = fresh_name(under.find_map(Feature::name).unwrap_or("Objective 1"), |it| {
            self.has_name(it)
        });
        let objective =
            Objective { name, at, radius: None, worth: None, held_by: None, wins_for: None };
        self.victory.objectives.push(objective);
        Part::Objective(self.victory.objectives.len() - 1)
    }

    /// Does what follows from a part's having been drawn or moved.
    pub fn set_down(&mut self, part: &Part) {
        if self.sort_of(part) == Some(Sort::Road) || matches!(part, Part::Junction(_)) {
            self.join_roads();
        }
    }

    pub fn sort_of(&self, part: &Part) -> Option<Sort> {
        let &Part::Feature(index) = part else { return None };
        self.terrain.get(index).map(Sort::of)
    }

    /// `None` for troops, and for what is not on the table.
    pub fn form_of(&self, part: &Part) -> Option<Form> {
        match part {
            Part::Zone(_) => Some(Form::Area),
            Part::Junction(_) | Part::Objective(_) => Some(Form::Spot),
            _ => self.sort_of(part).map(Sort::form),
        }
    }

    pub fn points(&self, part: &Part) -> Vec<Point> {
        let points = match *part {
            Part::Feature(index) => self.terrain.get(index).map(|feature| match feature {
                Feature::Road { through } => self.course(through),
                &Feature::Ford { at } | &Feature::Landmark { at, .. } => vec![at],
                _ => feature
                    .course()
                    .or(feature.outline().map(|it| &it.0[..]))
                    .unwrap_or_default()
                    .to_vec(),
            }),
            Part::Zone(side) => self.army(side).zone.clone().map(|zone| zone.0),
            Part::Junction(number) => self.site(number).map(|at| vec![at]),
            Part::Objective(index) => self.victory.objectives.get(index).map(|it| vec![it.at]),
            _ => None,
        };
        points.unwrap_or_default()
    }

    /// A road's junction goes with it, and takes its other roads along.
    pub fn move_point(&mut self, part: &Part, point: usize, to: Point) -> Option<()> {
        // A point on the far edge must be on it exactly, wherever that is.
        let to = Vec2::select(
            to.cmpge(self.table),
            self.table,
            tidy(to).clamp(Point::ZERO, self.table.max(Point::ZERO)),
        );
        let at = match *part {
            Part::Feature(index) => match self.terrain.get_mut(index)? {
                Feature::Road { through } => match *through.get(point)? {
                    Waypoint::At(number) if self.junctions.iter().any(|it| it.number == number) => {
                        return self.move_point(&Part::Junction(number), 0, to);
                    }
                    _ => {
                        through[point] = Waypoint::Via(to.x, to.y);
                        return Some(());
                    }
                },
                feature => feature.points_mut().get_mut(point)?,
            },
            Part::Zone(side) => self.army_mut(side).zone.as_mut()?.0.get_mut(point)?,
            Part::Junction(number) => {
                &mut self.junctions.iter_mut().find(|it| it.number == number)?.at
            }
            Part::Objective(index) => &mut self.victory.objectives.get_mut(index)?.at,
            _ => return None,
        };
        *at = to;
        Some(())
    }

    fn chain_mut(&mut self, part: &Part) -> Option<&mut Vec<Point>> {
        match *part {
            Part::Feature(index) => self.terrain.get_mut(index)?.chain_mut(),
            Part::Zone(side) => Some(&mut self.army_mut(side).zone.as_mut()?.0),
            _ => None,
        }
    }

    fn road_mut(&mut self, part: &Part) -> Option<&mut Vec<Waypoint>> {
        let &Part::Feature(index) = part else { return None };
        if let Feature::Road { through } = self.terrain.get_mut(index)? {
            Some(through)
        } else {
            None
        }
    }

    pub fn insert_point(&mut self, part: &Part, point: usize, at: Point) -> Option<()> {
        match self.road_mut(part) {
            Some(through) => through.insert(point, Waypoint::Via(at.x, at.y)),
            None => self.chain_mut(part)?.insert(point, at),
        }
        self.move_point(part, point, at)
    }

    /// It is kept if the shape could not do without it.
    pub fn remove_point(&mut self, part: &Part, point: usize) -> Option<()> {
        let count = self.points(part).len();
        (point < count && count > self.form_of(part)?.fewest_points()).then_some(())?;
        match self.road_mut(part) {
            Some(through) => _ = through.remove(point),
            None => _ = self.chain_mut(part)?.remove(point),
        }
        self.set_down(part);
        Some(())
    }

    /// Moves all of a part. A shape goes no further than keeps it on the table.
    pub fn shift(&mut self, part: &Part, by: Vec2, ground: &Ground) {
        if self.form_of(part).is_none() {
            return self.march(part, by, ground);
        }
        let outline = Outline(self.points(part));
        let [low, high] = outline.bounds();
        let by = by.min(self.table - high).max(-low);
        for (point, at) in outline.0.into_iter().enumerate() {
            self.move_point(part, point, at + by);
        }
    }
}
