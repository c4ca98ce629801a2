//! Drill: plotting several units' moves so that they arrive in order, and not on top of each other.

use std::cell::OnceCell;

use bevy_math::Vec2;
use galloper_core::table::{Body, Crowd, Footfall, Inches, Plot, Point, Side, UnitId};
use galloper_rules::order_chits::{Chits, Field, Marking, Regiment};

use crate::claims::Claims;

/// A column that has no further than this to go does not look for a road.
const ACROSS_COUNTRY: Inches = Inches(8.0);
/// A column goes this wide of the enemy, if there is a way that does.
const BERTH: Inches = Inches(3.0);
/// The steps to one side that a line tries when its place is taken.
const SIDESTEPS: [f32; 5] = [0.0, 1.0, -1.0, 2.5, -2.5];

/// The ground that a side's units will be standing on when the turn's moves are over.
pub struct Drill<'a> {
    field: &'a Field,
    side: Side,
    enemy: OnceCell<Crowd>,
    taken: Claims<Body>,
}

impl<'a> Drill<'a> {
    /// Units with no chit are taken to be about to move, unless they are in rout.
    pub fn new(field: &'a Field, side: Side, chits: &Chits) -> Self {
        let settled =
            field.of_side(side).filter(|unit| unit.is_routed() || chits.contains_key(&unit.id));
        let end =
            |unit: &Regiment| chits.get(&unit.id).and_then(|marking| field.end_of(unit, marking));
        let mut drill = Self { field, side, enemy: OnceCell::new(), taken: Claims::default() };
        for unit in settled {
            drill.take(unit, end(unit).unwrap_or_else(|| unit.body.clone()));
        }
        drill
    }

    fn take(&mut self, unit: &Regiment, place: Body) {
        self.taken.insert(unit, place.bounds(Inches::ZERO), place);
    }

    /// Keeps clear of where other leaders' units will be too, as far as the field has them.
    pub fn after(mut self, others: &[(UnitId, Body)]) -> Self {
        for (id, place) in others {
            if let Some(unit) = self.field.regiment(*id) {
                self.take(unit, place.clone());
            }
        }
        self
    }

    /// Where each unit that it has placed will be.
    pub fn into_places(self) -> impl Iterator<Item = (UnitId, Body)> {
        self.taken.into_all()
    }

    /// A line goes straight. A column with far to go takes the quickest way, if `by_road`, and
    /// always if there is a river to cross.
    fn plot(&self, unit: &Regiment, at: Point, facing: Option<Vec2>, by_road: bool) -> Plot {
        let (setup, from) = (&self.field.setup, unit.body.pose().at);
        let to = setup.ground.nearest_inside(at);
        let is_far = by_road && Inches::between(from, to) > ACROSS_COUNTRY;
        let looks =
            unit.is_in_file() && (is_far || setup.ground.cost_across_country(from, to).is_none());
        let ride = |enemy| setup.riding.quickest(&setup.ground, [from, to], enemy, BERTH);
        let nobody = Crowd::default();
        let route = looks.then(|| {
            ride(self.enemy.get_or_init(|| self.field.crowd(self.side.enemy())))
                .or_else(|| ride(&nobody))
        });
        match route.flatten() {
            Some(ride) => {
                let way = ride
                    .path()
                    .points()
                    .iter()
                    .skip(1)
                    .take(Plot::MOST_POINTS)
                    .map(|&point| setup.ground.nearest_inside(point))
                    .collect();
                Plot { way, ..Plot::default() }
            }
            None => Plot::to(to, facing),
        }
    }

    /// Sends a unit towards a place. It goes as far as its Hold line, its friends and the
    /// enemy allow, and stops where `is_prudent` last holds.
    pub fn march(
        &mut self,
        unit: &Regiment,
        (at, facing): (Point, Option<Vec2>),
        by_road: bool,
        is_prudent: impl Fn(&Body) -> bool,
    ) -> Marking {
        let is_free = |body: &Body| {
            !self
                .taken
                .within(body.bounds(Inches::ZERO))
                .any(|(id, other)| *id != unit.id && other.overlaps(body))
        };
        let right = -facing.unwrap_or(unit.body.pose().facing).perp();
        let mut best: Option<(f32, Plot, Body)> = None;
        for aside in SIDESTEPS.into_iter().take(if unit.is_in_file() { 1 } else { SIDESTEPS.len() })
        {
            let plot =
                self.field.curbed(unit, self.plot(unit, at + right * aside, facing, by_road));
            let moved = self.field.follow(unit, &plot);
            let meets_enemy = |step: &&Footfall| {
                let mut near = self.field.about(unit.side.enemy(), step.at, moved.span());
                near.any(|enemy| enemy.body.overlaps(&moved.body(step)))
            };
            let steps = moved.steps();
            let open = steps.iter().skip(1).take_while(|step| !meets_enemy(step)).count();
            let will_do = |body: Body| is_prudent(&body) && is_free(&body);
            let last =
                steps[..=open].iter().rposition(|step| will_do(moved.body(step))).unwrap_or(0);
            let (is_whole, end, spent) =
                (last + 1 == steps.len(), moved.body(&steps[last]), steps[last].spent);
            let short = end.pose().at.distance(at) + aside.abs() * 0.2;
            if best.as_ref().is_none_or(|(least, ..)| short < *least) {
                best = Some((
                    short,
                    if is_whole { plot } else { Plot { spend: Some(spent), ..plot } },
                    end,
                ));
            }
            if is_whole {
                break;
            }
        }
        let (_, plot, end) = best.expect("the place itself is always tried");
        self.take(unit, end);
        Marking::Move(plot)
    }
}
