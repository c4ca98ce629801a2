//! Laying the sand table out from a view.

use std::sync::Arc;

use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Junction, PerSide, Ranking, Side, Whereabouts, mean},
    umpire::{Goal, Snapshot},
};
use galloper_rules::written_orders::{Posture, View, letter_to, pace_of};

use super::{
    SandTable, Subordinate, Terms,
    combat::Metal,
    counter::{Counter, Route, State},
    map::{Map, Spot},
    search::A_ROUND,
};
use crate::{
    Budget,
    written_orders::{Brief, Command, Notes, chart::Chart, colonel, guess},
};

const GUESSES: usize = 6;

/// What it takes out of his budget to play one counter through one turn, and how many counters on the
/// table double that.
const COST_PER_COUNTER_TURN: f32 = 0.00021;
const A_THRONG: f32 = 100.0;

/// Few games last longer, unless they are for objectives.
const USUAL_TURNS: u16 = 12;

fn cost_of_a_game(view: &View) -> f32 {
    let victory = &view.setup.victory;
    let left = victory.turns_left(view.clock.turn);
    let turns = if victory.objectives.is_empty() { left.min(USUAL_TURNS) } else { left };
    let counters = view.forces.commands.iter().filter(|it| it.whereabouts.in_play()).count() as f32;
    let nodes = view.setup.ground.roads().junctions().len() as f32;
    COST_PER_COUNTER_TURN
        * (counters + nodes / 4.0)
        * (1.0 + counters / A_THRONG)
        * f32::from(turns)
}

impl SandTable {
    /// `None` if there is nobody for him to order, or the budget does not pay for a search. Those who
    /// are `delegated` go their own way.
    pub fn new(
        view: &View,
        brief: Brief,
        notes: &Notes,
        (delegated, budget): (&[CommandId], Budget),
        dice: &mut Dice,
    ) -> Option<Self> {
        let games = Some(budget.trials(cost_of_a_game(view))).filter(|&games| games >= A_ROUND)?;
        let (terms, side, turn) = (Terms::of(view), brief.side, view.clock.turn);
        let (chart, mut notes) = (Chart::new(view, brief), notes.clone());
        colonel::set_objectives(&chart, brief, &mut notes, dice);
        let guesses = Vec::from_iter((0..GUESSES).map(|_| {
            let mut guess = Snapshot::clone(view);
            guess::orders(&mut guess, view, side.enemy(), dice);
            let in_play = guess.forces.commands.iter().filter(|it| it.whereabouts.in_play());
            Vec::from_iter(in_play.filter_map(|brigade| terms.counter(brigade, view)))
        }));

        let (mut subordinates, mut in_hand) = (Vec::new(), Vec::new());
        let own = guesses[0]
            .iter()
            .enumerate()
            .filter(|(_, it)| it.side == side && !delegated.contains(&it.id));
        for (index, counter) in own {
            let (brigade, listed) =
                (view.forces.command(counter.id)?, view.setup.command(counter.id));
            let has_orders = brigade.state.orders.is_some();
            let in_force = has_orders.then(|| terms.route(chart.expected_line(brigade)));
            let order = notes
                .objectives
                .get(&counter.id)
                .and_then(|it| colonel::order_for(brigade, it, &chart));
            let order = order.map(|it| terms.route(&it.line)).or(in_force.clone());
            let usual = order.unwrap_or_else(|| terms.route(&listed.entries[..1]));
            in_hand.push(usual.clone());
            // A courier to one that has yet to come on cannot change its entry.
            let entries = if has_orders {
                vec![counter.spot.to]
            } else {
                terms.route(&listed.entries).to_vec()
            };
            let delay = if turn == 0 { 0 } else { chart.courier_delay(brigade) as u16 };
            subordinates.push(Subordinate {
                index,
                id: counter.id,
                delay,
                entries,
                in_force,
                usual,
            });
        }
        let next = if turn == 0 { (view.setup.first, 1) } else { (side, turn) };
        let holders = view.holders.0.clone();
        (!subordinates.is_empty()).then_some(Self {
            terms,
            side,
            next,
            holders,
            guesses,
            subordinates,
            in_hand,
            games,
            played: 0,
        })
    }
}

impl Terms {
    pub(super) fn of(view: &View) -> Self {
        let (setup, map) = (Arc::clone(&view.setup), Map::new(view.setup.ground.roads()));
        let goals = |side: Side| setup.victory.goals.iter().filter(move |goal| goal.side() == side);
        let exits = PerSide::from_fn(|side| {
            Vec::from_iter(goals(side).flat_map(|Goal::Exit { by, .. }| by).map(|&it| map.node(it)))
        });
        let outwards = PerSide::from_fn(|side| {
            let to_go = |&node: &usize| {
                exits[side].iter().map(|&exit| map.distance(node, exit).0).fold(f32::MAX, f32::min)
            };
            map.nodes().least_first(to_go).collect()
        });
        let to_get_out = PerSide::from_fn(|side| {
            let progress = goals(side).map(|goal| goal.progress(&view.whereabouts()));
            progress.map(|(done, needed)| needed.saturating_sub(done)).min()
        });
        let entries = PerSide::from_fn(|side| {
            setup.armies[side].entries.iter().map(|&it| map.node(it)).collect()
        });
        let prizes = setup.victory.objectives.iter().filter_map(|it| map.nearest(it.at)).collect();
        let mustered = PerSide::from_fn(|side| crate::marshal::mustered(side, &setup));
        Self { setup, map, entries, exits, outwards, to_get_out, prizes, mustered }
    }

    fn route(&self, line: &[Junction]) -> Route {
        line.iter().map(|&junction| self.map.node(junction)).collect()
    }

    /// The same spot, facing as a brigade's column does.
    fn heading(&self, brigade: &Command, spot: Spot) -> Spot {
        let middle = mean(brigade.bases().map(|base| base.centre));
        let leg = self.map.site(spot.to) - self.map.site(spot.from);
        let is_reversed = middle.is_some_and(|it| (self.map.place(spot) - it).dot(leg) < 0.0);
        if is_reversed { spot.turned_about() } else { spot }
    }

    pub(super) fn counter(&self, brigade: &Command, view: &View) -> Option<Counter> {
        let (setup, roads, listed) =
            (&self.setup, self.setup.ground.roads(), self.setup.command(brigade.id));
        let ends = match brigade.state.head(roads) {
            Some(head) => roads.either_way(head),
            None => vec![(*listed.entries.first()?, Inches::ZERO)],
        };
        let spot = match ends[..] {
            [(from, gone), (to, left)] if gone.min(left) > Inches::HAIR => {
                Spot { from: self.map.node(from), to: self.map.node(to), gone, left }
            }
            _ => Spot::at(self.map.node(ends.iter().least_by(|end| end.1)?.0)),
        };
        let route = self.route(brigade.state.ahead());
        let sizes =
            brigade.units.iter().map(|unit| (setup.basing.of(unit.arm), unit.stands.len() as f32));
        let lines = brigade.units.len().div_ceil(3).clamp(1, 3) as f32;
        let letter = letter_to(&view.forces, brigade.id)
            .map(|it| (view.clock.turn + 1, self.route(&it.order.line)));
        let mut counter = Counter {
            id: brigade.id,
            side: brigade.side,
            state: match (brigade.whereabouts, brigade.state.posture) {
                (Whereabouts::Awaited, _) => State::Awaited,
                (_, Posture::Holding) => State::Holding,
                (_, Posture::Reforming) => State::Reforming,
                (_, Posture::Marching | Posture::Halted { .. }) => State::Marching,
            },
            arrives: listed.arrives,
            precedence: brigade.state.orders.as_ref().map(|it| it.precedence),
            pace: pace_of(brigade, setup),
            length: sizes.clone().map(|(size, stands)| size.depth * stands).sum(),
            frontage: sizes.map(|(size, stands)| size.width * (stands / lines)).sum(),
            metal: Metal::of(brigade, &setup.values),
            spot: self.heading(brigade, spot),
            extent: Default::default(),
            route,
            letter,
            committed_until: view.clock.turn + 2,
            times_attacked: 0,
        };
        counter.dress(self);
        (!brigade.units.is_empty()).then_some(counter)
    }
}
