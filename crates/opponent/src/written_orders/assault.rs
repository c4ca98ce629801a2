//! Attacking together: brigades that are too few for what bars their way wait short of it, until
//! enough have gathered or there is no more time.

use galloper_core::table::{Arm, Inches, Junction, Ranking};
use galloper_rules::written_orders::{Posture, pace_of};

use super::{
    Command, Objective,
    chart::{AT_ITS_POST, Chart, legs, strength},
    objectives::Resolute,
};

/// The odds that are wanted for an attack: by a side that is winning or has many turns to lose, by
/// one that is not winning, and by one that is not and has no more than a few.
const WHEN_AHEAD: f32 = 1.5;
const WHEN_BEHIND: f32 = 0.8;
const WHEN_PRESSED: f32 = 0.5;
const PRESSED: f32 = 3.0;
const AT_LEISURE: f32 = 9.0;

/// A brigade's way to a place, as far as the first enemy.
struct Approach<'a> {
    brigade: &'a Command,
    /// The last junction that is clear of him. `None` if the brigade is at its place already.
    shelter: Option<Junction>,
    enemies: Vec<&'a Command>,
    /// The turns until it would be fighting, and the turns that it could lose and still arrive.
    turns: f32,
    slack: f32,
}

impl<'a> Approach<'a> {
    /// `None` if nobody is in its way.
    fn of(brigade: &'a Command, place: Junction, chart: &Chart<'a>) -> Option<Self> {
        let (setup, roads) = (&chart.view.setup, chart.roads);
        let line = chart.lines_to(brigade, &Resolute, |it| it == place).to(place);
        let (from, to) = legs(&line).find(|&(from, to)| !chart.met(from, to).is_empty())?;
        let enemies = chart.met(from, to).to_vec();
        let mut starts = chart.starts(brigade).into_iter().map(|(start, _)| start);
        let clear = starts.find(|&start| chart.met(None, start).is_empty());
        let way_to = |end| chart.way_to(brigade, end);
        let setting_out = from.map_or(brigade.state.head(roads), |it| roads.place_of(it))?;
        let heads = enemies.iter().filter_map(|it| it.state.head(roads));
        let gap = heads.map(|head| Inches::between(setting_out, head)).least_by(|&it| it)?;
        let to_contact = from.and_then(way_to).unwrap_or_default() + gap - setup.values.threat;
        let pace = pace_of(brigade, setup);
        let needed = chart.turns_for(brigade, way_to(place)?) + chart.courier_delay(brigade);
        Some(Self {
            brigade,
            shelter: from.or(clear).filter(|_| way_to(place).is_some_and(|it| it > AT_ITS_POST)),
            enemies,
            turns: chart.wait_of(brigade) + (to_contact / pace).ceil().max(1.0),
            slack: chart.turns_left() - needed,
        })
    }

    fn opposition(&self, chart: &Chart) -> f32 {
        let readiness = |it: &Command| {
            if it.state.posture == Posture::Holding { 1.0 } else { chart.style.unready }
        };
        self.enemies.iter().map(|it| strength(it) * readiness(it)).sum()
    }

    /// With all that would reach the same enemy in the same turn. Guns alone cannot close.
    fn force(&self, all: &[Self]) -> f32 {
        let shares_an_enemy = |other: &Self| {
            other.enemies.iter().any(|it| self.enemies.iter().any(|own| own.id == it.id))
        };
        let together =
            all.iter().filter(|other| other.turns == self.turns && shares_an_enemy(other));
        let can_close =
            together.clone().flat_map(|it| &it.brigade.units).any(|it| it.arm != Arm::Guns);
        if can_close { together.map(|it| strength(it.brigade)).sum() } else { 0.0 }
    }
}

/// What each of some brigades is to do for now about the place that it is to take. `must_win` says
/// whether the side loses unless it takes more.
pub fn plan<'a>(
    tasks: &[(&'a Command, Junction)],
    must_win: bool,
    chart: &Chart<'a>,
) -> Vec<Objective> {
    let approaches =
        Vec::from_iter(tasks.iter().filter_map(|&(it, place)| Approach::of(it, place, chart)));
    let objective = |&(brigade, place): &(&Command, Junction)| {
        let Some(own) = approaches.iter().find(|it| it.brigade.id == brigade.id) else {
            return Objective::Take(place);
        };
        let odds = match must_win {
            false => WHEN_AHEAD,
            true if own.slack < PRESSED => WHEN_PRESSED,
            true if own.slack > AT_LEISURE => WHEN_AHEAD,
            true => WHEN_BEHIND,
        };
        match own.shelter.filter(|_| own.force(&approaches) < odds * own.opposition(chart)) {
            Some(at) => Objective::Gather { at, to_take: place },
            None => Objective::Take(place),
        }
    };
    tasks.iter().map(objective).collect()
}
