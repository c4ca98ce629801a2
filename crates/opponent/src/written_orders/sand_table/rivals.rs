//! The other orders that the marshal thinks of.

use galloper_core::{
    chance::Dice,
    table::{Inches, Ranking},
};

use super::{
    Orders, SandTable, Subordinate,
    counter::{Counter, Route, State},
    map::Node,
};

/// No route is thought of that is longer than the shortest by more than this.
const LONGEST_DETOUR: Inches = Inches(60.0);

impl SandTable {
    /// The orders in hand, with one brigade or several of the nearest to it sent somewhere else.
    pub(super) fn varied(&self, dice: &mut Dice) -> Orders {
        let (terms, map, mut orders) = (&self.terms, &self.terms.map, self.in_hand.clone());
        let counter = |index: usize| &self.guesses[0][self.subordinates[index].index];
        let one = dice.below(orders.len());
        let (by, exits) = (dice.below(map.nodes().len()), &terms.exits[self.side]);
        let near = |dice: &mut Dice| {
            let nodes = map.nodes().least_first(|&node| map.way(counter(one).spot, node).0);
            nodes.take(1 + dice.below(8)).last()
        };
        let places = match dice.d6() {
            1 => [None, near(dice)],
            2 => [None, dice.pick(&orders).and_then(|route| route.last().copied())],
            _ if !exits.is_empty() => [Some(by), dice.pick(exits).copied()],
            3 | 4 if !terms.prizes.is_empty() => {
                [Some(by).filter(|_| dice.d6() > 4), dice.pick(&terms.prizes).copied()]
            }
            3 => [None, near(dice)],
            _ => [None, Some(by)],
        };
        let count = if dice.d6() > 3 { 1 } else { 1 + dice.below(orders.len().min(6)) };
        let apart = |&other: &usize| {
            map.place(counter(other).spot).distance(map.place(counter(one).spot))
                + f32::from(other != one)
        };
        for index in (0..orders.len()).least_first(apart).take(count) {
            if let Some(route) = self.route(&self.subordinates[index], counter(index), places, dice)
            {
                orders[index] = route;
            }
        }
        orders
    }

    /// Every node on the way to a place, by another if that is not far out of the way.
    fn route(
        &self,
        subordinate: &Subordinate,
        counter: &Counter,
        [by, to]: [Option<Node>; 2],
        dice: &mut Dice,
    ) -> Option<Route> {
        let (map, to) = (&self.terms.map, to?);
        let by = by.unwrap_or(to);
        let start = match (counter.state, dice.d6()) {
            (State::Awaited, 1) => *dice.pick(&subordinate.entries)?,
            (State::Awaited, _) => {
                subordinate.entries.iter().copied().least_by(|&entry| map.distance(entry, by))?
            }
            _ => map.facing(counter.spot, by).to,
        };
        let route: Route =
            [start].into_iter().chain(map.road(start, by)).chain(map.road(by, to)).collect();
        let doubles_back = (0..route.len()).any(|index| route[..index].contains(&route[index]));
        let detour = map.distance(start, by) + map.distance(by, to) - map.distance(start, to);
        (!doubles_back && detour < LONGEST_DETOUR).then_some(route)
    }
}
