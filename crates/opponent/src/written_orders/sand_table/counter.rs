//! A brigade, as the sand table has it.

use galloper_core::table::{CommandId, Inches, Point, Side, nearest_on};
use smallvec::SmallVec;

use super::{
    Terms,
    combat::Metal,
    map::{Node, Spot},
};

/// The nodes to pass. A counter leaves the table at the last if that is one of its side's exits.
pub type Route = SmallVec<[Node; 8]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Awaited,
    Marching,
    Halted { by: usize },
    Holding,
    Reforming,
    Exited,
    Gone,
}

#[derive(Clone)]
pub struct Counter {
    pub id: CommandId,
    pub side: Side,
    pub state: State,
    pub arrives: u16,
    /// Its place in the queue for its entry, unless its first orders have still to be written.
    pub precedence: Option<usize>,
    pub pace: Inches,
    /// The road that it takes up in column, and its front in line.
    pub length: Inches,
    pub frontage: Inches,
    pub metal: Metal,
    pub spot: Spot,
    /// The ground that it covers. In column, its head is first.
    pub extent: [Point; 2],
    pub route: Route,
    /// An order that is on its way, with the turn on which it will come.
    pub letter: Option<(u16, Route)>,
    /// It is given no other order before this turn.
    pub committed_until: u16,
    pub times_attacked: u16,
}

impl Counter {
    pub fn is_on_table(&self) -> bool {
        !matches!(self.state, State::Awaited | State::Exited | State::Gone)
    }

    pub fn is_in_play(&self) -> bool {
        !matches!(self.state, State::Exited | State::Gone)
    }

    pub fn distance_to(&self, point: Point) -> Inches {
        Inches::between(nearest_on(self.extent, point), point)
    }

    /// Where it is making for, or else the node that it is nearest to.
    pub fn post(&self) -> Node {
        let nearest = if self.spot.gone < self.spot.left { self.spot.from } else { self.spot.to };
        self.route.last().copied().unwrap_or(nearest)
    }

    /// Puts it on its spot, in line if it is holding.
    pub fn dress(&mut self, terms: &Terms) {
        let head = terms.map.place(self.spot);
        self.extent = if self.state == State::Holding {
            let half = terms.setup.armies[self.side].baseline.inward().perp() * self.frontage * 0.5;
            [head - half, head + half]
        } else {
            let back = terms.map.site(self.spot.from) - terms.map.site(self.spot.to);
            [head, head + back.normalize_or_zero() * self.length]
        };
    }

    pub fn take_order(&mut self, route: Route) {
        if let (State::Awaited, Some(&entry)) = (self.state, route.first()) {
            self.spot = Spot::at(entry);
        }
        // One that is on the line already goes on from where it is.
        let is_here = |leg: &[Node]| leg.contains(&self.spot.from) && leg.contains(&self.spot.to);
        let passed = route.windows(2).position(is_here).map_or(0, |leg| leg + 1);
        self.route = route[passed..].into();
    }
}
