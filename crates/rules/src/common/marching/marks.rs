//! What the views show of the marching rule sets, from the functions that make the rulings.

use bevy_math::Vec2;
use galloper_core::{
    table::{Grid, Inches, Manoeuvre, Outline, Plot, Point, Ranking, Side, compass},
    umpire::Enquiry,
};

use super::Marching;
use crate::common::{Field, Regiment};

/// The directions in which a unit's reach is tried.
const BEARINGS: u8 = 16;

impl<R: Marching> Field<R> {
    /// How far a unit fires, unless it is in a melee that keeps it from firing.
    pub fn free_range(&self, unit: &Regiment<R>) -> Option<Inches> {
        unit.range(self.values()).filter(|_| R::FIRES_IN_MELEE || !self.is_in_contact(unit))
    }

    /// How far a unit could move and be in line, and how far it could then fire. A column spends
    /// half its move on deploying.
    pub fn move_and_shot(&self, unit: &Regiment<R>) -> Option<[Inches; 2]> {
        let [_, range] = R::ranges(unit, self.values()).filter(|_| !self.is_in_contact(unit))?;
        let share = if unit.is_in_file() { 0.5 } else { 1.0 };
        Some([unit.pace(self.values()).country * share, range])
    }

    /// Where a side's generals are, or only the one enquired about.
    pub fn generals(&self, &Enquiry { side, command, .. }: &Enquiry) -> Vec<Point> {
        let asked = self.commanders(side).filter(|&(id, _)| command.is_none_or(|it| it == id));
        asked.map(|(_, at)| at).collect()
    }

    /// Grades each place by how many of some distances it is within, from the nearest general.
    pub fn rings(&self, generals: &[Point], radii: &[Inches]) -> Grid {
        let grid = Grid::over(self.setup.ground.size());
        let pitch = grid.pitch();
        grid.changed(|at, _| {
            let gaps = generals.iter().map(|&general| Inches::between(general, at));
            let gap = gaps.fold(Inches::ENDLESS, Inches::min);
            radii.iter().map(|&radius| Grid::share_inside(pitch, radius - gap)).sum()
        })
    }

    /// The moves that a rider takes to each place from the nearest of some others.
    pub fn ride_times(&self, side: Side, from: &[Point]) -> Grid {
        let (setup, enemy) = (&self.setup, self.crowd(side.enemy()));
        setup.riding.moves_from(&setup.ground, from, &enemy, super::ways::BERTH)
    }

    /// The ground that a unit could touch by moving straight in any direction, if it is free to.
    pub fn reach(&self, unit: &Regiment<R>) -> Option<Outline> {
        let (ground, pace, from) =
            (&self.setup.ground, unit.pace(self.values()), unit.body.pose().at);
        let furthest = |turn: Vec2| {
            let way = turn.rotate(unit.body.pose().facing);
            let moved = Manoeuvre::new(
                ground,
                &unit.body,
                &Plot::to(from + way * (pace.road * 2.0), None),
                pace,
            );
            let end = moved.end();
            let tips = end.blocks().iter().map(|block| block.nearest(from + way * 1e3));
            let tip = tips.most_by(|tip| tip.dot(way)).unwrap_or(from);
            let length = end.pose().at.distance(from) + (tip - end.pose().at).dot(way).min(1.0);
            ground.nearest_inside(from + way * length.max(0.5))
        };
        (!self.is_in_contact(unit)).then(|| Outline(compass(BEARINGS).map(furthest).collect()))
    }
}
