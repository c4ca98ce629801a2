//! The colonel's map: the junctions, the legs of road between them, and where the enemy bars them.

use galloper_core::table::{
    CommandId, Inches, Junction, Point, Roads, Side, are_within, mean, nearest_on,
};
use galloper_rules::written_orders::{Posture, View, letter_to, pace_of};
use pathfinding::directed::dijkstra::dijkstra_reach;
use smallvec::SmallVec;

use super::{Brief, Command, style::Style};

/// The strength of an ordinary fresh brigade: three units of four stands.
const ORDINARY: f32 = 12.0;
/// A brigade that is holding no further than this from a junction is at it.
pub const AT_ITS_POST: Inches = Inches(3.0);

/// A brigade's fighting strength, as a share of an ordinary fresh one's.
pub fn strength(brigade: &Command) -> f32 {
    let units = brigade.units.iter().map(|unit| {
        let fresh = f32::from(unit.troops.left()) / f32::from(unit.troops.boxes);
        unit.stands.len() as f32 * fresh
    });
    units.sum::<f32>() / ORDINARY
}

/// Each leg of a line. The first starts from wherever the brigade is.
pub fn legs(line: &[Junction]) -> impl Iterator<Item = (Option<Junction>, Junction)> {
    [None].into_iter().chain(line.iter().copied().map(Some)).zip(line.iter().copied())
}

pub struct Chart<'a> {
    pub view: &'a View,
    pub roads: &'a Roads,
    pub side: Side,
    pub style: Style,
    /// The enemies whose threat zones a brigade enters by marching each leg.
    /// They are under the index of the junction that it starts from, with the one that it leads to.
    barred: Vec<Vec<(Junction, Vec<&'a Command>)>>,
    /// The enemies whose threat zones each junction is in.
    watched: Vec<Vec<&'a Command>>,
}

/// The cheapest line from a brigade to every junction, in inches of marching.
pub struct Lines<'a> {
    chart: &'a Chart<'a>,
    /// For each junction that is reached, the one before it and the cost.
    reached: Vec<Option<(Option<Junction>, Inches)>>,
}

/// What a leg costs beyond its length, and what an enemy in the way costs.
pub trait Tolls {
    fn leg(&self, _: [Junction; 2]) -> Inches {
        Inches::ZERO
    }

    fn enemy(&self, enemy: &Command) -> Inches;
}

impl<'a> Chart<'a> {
    pub fn new(view: &'a View, Brief { side, style, .. }: Brief) -> Self {
        let roads = view.setup.ground.roads();
        let count = roads.junctions().len();
        let mut chart = Self {
            view,
            roads,
            side,
            style,
            barred: vec![Vec::new(); count],
            watched: vec![Vec::new(); count],
        };
        for enemy in view.forces.of(side.enemy()) {
            chart.mark(enemy);
        }
        chart
    }

    fn mark(&mut self, enemy: &'a Command) {
        // Its middle and its ends give a brigade's zone nearly enough.
        let outline: Vec<Point> = (enemy.units.iter())
            .flat_map(|unit| [unit.stands.first(), unit.stands.last()])
            .filter_map(|stand| Some(stand?.base?.centre))
            .collect();
        let reach = self.view.setup.values.threat.0;
        let Some(middle) = mean(outline.iter().copied()) else { return };
        let spread = outline.iter().map(|at| at.distance(middle)).fold(0.0, f32::max);
        let passes = |leg, at: Point, reach| are_within(nearest_on(leg, at), at, Inches(reach));
        let covers = |leg| {
            passes(leg, middle, reach + spread) && outline.iter().any(|&at| passes(leg, at, reach))
        };
        for (index, site) in self.roads.junctions().iter().enumerate() {
            if covers([site.at; 2]) {
                self.watched[index].push(enemy);
                continue;
            }
            for &(next, _) in self.roads.neighbours(site.number) {
                if self.roads.place_of(next).is_some_and(|at| covers([site.at, at])) {
                    match self.barred[index].iter_mut().find(|(to, _)| *to == next) {
                        Some((_, enemies)) => enemies.push(enemy),
                        None => self.barred[index].push((next, vec![enemy])),
                    }
                }
            }
        }
    }

    /// The junctions from which a brigade could start a new line, and how far off each is.
    pub fn starts(&self, brigade: &Command) -> Vec<(Junction, Inches)> {
        let entries = &self.view.setup.command(brigade.id).entries;
        match brigade.state.head(self.roads) {
            Some(head) => self.roads.either_way(head),
            None => entries.iter().map(|&entry| (entry, Inches::ZERO)).collect(),
        }
    }

    /// How far a brigade is from a junction, by the shortest road.
    pub fn way_to(&self, brigade: &Command, end: Junction) -> Option<Inches> {
        let by = |(start, near): (Junction, Inches)| Some(near + self.roads.distance(start, end)?);
        self.starts(brigade).into_iter().filter_map(by).reduce(Inches::min)
    }

    /// The enemies met in marching to `to`, from `from` or else from where a brigade stands.
    pub fn met(&self, from: Option<Junction>, to: Junction) -> &[&'a Command] {
        let Some(from) = from else { return &self.watched[self.index(to)] };
        let leg = self.barred[self.index(from)].iter().find(|(end, _)| *end == to);
        leg.map_or(&[], |(_, enemies)| enemies)
    }

    /// A junction's place among them all.
    pub fn index(&self, junction: Junction) -> usize {
        self.roads.post_of(junction).expect("it is on the table").index()
    }

    fn toll(&self, from: Option<Junction>, to: Junction, tolls: &impl Tolls) -> Inches {
        let fights: Inches = self.met(from, to).iter().map(|enemy| tolls.enemy(enemy)).sum();
        fights + tolls.leg([from.unwrap_or(to), to])
    }

    pub fn lines(&self, brigade: &Command, tolls: &impl Tolls) -> Lines<'_> {
        self.lines_to(brigade, tolls, |_| false)
    }

    /// The same, but none that costs more than the cheapest to a junction that `will_do`.
    pub fn lines_to(
        &self,
        brigade: &Command,
        tolls: &impl Tolls,
        will_do: impl Fn(Junction) -> bool,
    ) -> Lines<'_> {
        let starts = self.starts(brigade);
        let mut is_settled = vec![false; self.roads.junctions().len()];
        let onward = |&from: &Option<Junction>| {
            if let Some(from) = from {
                is_settled[self.index(from)] = true;
            }
            let legs = from.map_or(&starts[..], |from| self.roads.neighbours(from));
            let legs: SmallVec<[_; 6]> =
                legs.iter().filter(|&&(to, _)| !is_settled[self.index(to)]).collect();
            legs.into_iter().map(move |&(to, length)| {
                (Some(to), ((length + self.toll(from, to, tolls)).0 * 100.0) as u32)
            })
        };
        let mut is_found = false;
        let reached = dijkstra_reach(&None, onward)
            .take_while(|it| !std::mem::replace(&mut is_found, it.node.is_some_and(&will_do)));
        let inches = |hundredths: u32| Inches(hundredths as f32 / 100.0);
        let mut lines = Lines { chart: self, reached: vec![None; self.roads.junctions().len()] };
        for (to, from, cost) in reached.filter_map(|it| Some((it.node?, it.parent?, it.total_cost)))
        {
            lines.reached[self.index(to)] = Some((from, inches(cost)));
        }
        lines
    }

    /// What it would cost a brigade to follow a given line.
    pub fn cost(&self, brigade: &Command, line: &[Junction], tolls: &impl Tolls) -> Option<Inches> {
        let first = *line.first()?;
        let approach = self.way_to(brigade, first)?;
        let legs = line.windows(2).map(|leg| {
            Some(self.roads.distance(leg[0], leg[1])? + self.toll(Some(leg[0]), leg[1], tolls))
        });
        Some(approach + self.toll(None, first, tolls) + legs.sum::<Option<Inches>>()?)
    }

    /// The line that a brigade will be following once every courier sent to it has arrived.
    pub fn expected_line(&self, brigade: &'a Command) -> &'a [Junction] {
        let latest = letter_to(&self.view.forces, brigade.id);
        latest.map_or(brigade.state.ahead(), |letter| &letter.order.line)
    }

    /// Where that line ends, or the junction nearest to a brigade that has nowhere to go.
    pub fn expected_post(&self, brigade: &'a Command) -> Option<Junction> {
        let nearest = || Some(self.roads.nearest_junction(brigade.state.head(self.roads)?)?.0);
        self.expected_line(brigade).last().copied().or_else(nearest)
    }

    /// Whether a brigade is on its way to a junction, or is there. One that has been driven off is
    /// not, though no other is nearer.
    pub fn is_bound_for(&self, brigade: &'a Command, post: Junction) -> bool {
        let places = brigade.state.head(self.roads).zip(self.roads.place_of(post));
        let is_there = places.is_some_and(|(head, post)| are_within(head, post, AT_ITS_POST));
        self.expected_line(brigade).last().map_or(is_there, |&end| end == post)
    }

    /// With this one.
    pub fn turns_left(&self) -> f32 {
        self.view.setup.victory.turns_left(self.view.clock.turn).into()
    }

    /// The turns that pass before a brigade may come on.
    pub fn wait_of(&self, brigade: &Command) -> f32 {
        let arrives = self.view.setup.command(brigade.id).arrives;
        f32::from(arrives.saturating_sub(self.view.clock.turn.max(1)))
    }

    /// The turns that a march takes it, with any that pass before it may come on.
    pub fn turns_for(&self, brigade: &Command, way: Inches) -> f32 {
        self.wait_of(brigade) + way / pace_of(brigade, &self.view.setup)
    }

    pub fn awaits_courier(&self, brigade: CommandId) -> bool {
        letter_to(&self.view.forces, brigade).is_some()
    }

    /// About how many turns pass before a brigade can act on an order sent now.
    pub fn courier_delay(&self, brigade: &Command) -> f32 {
        let commander = self.view.forces.commander(self.side).and_then(|officer| officer.rider);
        let Some((commander, head)) = commander.zip(brigade.state.head(self.roads)) else {
            return 0.0;
        };
        let values = &self.view.setup.values;
        let by_winding_road = (values.courier_road * 0.8).max(values.courier_country);
        let riding = (Inches::between(commander.at, head) / by_winding_road).floor();
        riding.max(if brigade.state.posture == Posture::Reforming { 1.0 } else { 0.0 })
    }
}

impl Lines<'_> {
    pub fn cost(&self, to: Junction) -> Option<Inches> {
        Some(self.reached[self.chart.index(to)]?.1)
    }

    pub fn to(&self, end: Junction) -> Vec<Junction> {
        let mut line: Vec<_> =
            std::iter::successors(Some(end), |&at| self.reached[self.chart.index(at)]?.0).collect();
        line.reverse();
        line
    }
}
