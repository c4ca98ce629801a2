//! Saying where something is.

use super::{BattleTypes, Muster, Setup};
use crate::table::{Inches, Point, Ranking};

/// Nothing is said to be near a place that is further off than this.
const NEAR: Inches = Inches(14.0);

impl<R: BattleTypes> Setup<R> {
    /// The nearest place that has a name.
    pub fn place_near(&self, at: Point) -> Option<String> {
        let features = self.ground.features().iter().filter_map(|it| it.name().zip(it.middle()));
        let objectives = self.victory.objectives.iter().map(|it| (it.name.as_str(), it.at));
        let places = features.chain(objectives).map(|(name, it)| (name, Inches::between(it, at)));
        let (name, _) = places.filter(|it| it.1 <= NEAR).least_by(|it| it.1)?;
        Some(name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}")))
    }

    /// `near junction 4`, `near the farm` or `in the north-west`.
    pub fn whereabouts_of(&self, at: Point) -> String {
        let junction = self.ground.roads().nearest_junction(at);
        match (junction.filter(|_| self.rules.muster == Muster::ByRoad), self.place_near(at)) {
            (Some((junction, _)), _) => format!("near junction {junction}"),
            (None, Some(place)) => format!("near {place}"),
            (None, None) => format!("in the {}", self.part_of_table(at)),
        }
    }

    /// Which ninth of the table a place is in.
    pub fn part_of_table(&self, at: Point) -> &'static str {
        const PARTS: [[&str; 3]; 3] = [
            ["south-west", "south", "south-east"],
            ["west", "centre", "east"],
            ["north-west", "north", "north-east"],
        ];
        let thirds = (3.0 * at / self.ground.size()).as_uvec2().min(bevy_math::UVec2::splat(2));
        PARTS[thirds.y as usize][thirds.x as usize]
    }
}
