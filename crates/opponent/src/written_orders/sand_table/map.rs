//! The roads as the sand table has them: junctions, with a straight leg from each to the next.

use galloper_core::table::{Inches, Junction, Point, Ranking, Roads};

/// A junction's place among them all.
pub type Node = usize;

pub struct Map {
    sites: Vec<(Junction, Point)>,
    legs: Vec<Vec<(Node, Inches)>>,
    /// From each node to each: how far it is by road, and the next node on the way.
    ways: Vec<(Inches, Node)>,
}

/// A place on a leg, and the way that one faces there. At a node, both ends are that node.
#[derive(Clone, Copy)]
pub struct Spot {
    pub from: Node,
    pub to: Node,
    pub gone: Inches,
    pub left: Inches,
}

impl Spot {
    pub fn at(node: Node) -> Self {
        Self { from: node, to: node, gone: Inches::ZERO, left: Inches::ZERO }
    }

    pub fn turned_about(self) -> Self {
        Self { from: self.to, to: self.from, gone: self.left, left: self.gone }
    }

    pub fn is_at(self, node: Node) -> bool {
        self.to == node && self.left == Inches::ZERO
    }

    /// So much further on, but no further than the end of the leg.
    pub fn on_by(self, length: Inches) -> Self {
        let length = length.min(self.left);
        Self { gone: self.gone + length, left: self.left - length, ..self }
    }
}

impl Map {
    pub fn new(roads: &Roads) -> Self {
        let sites = Vec::from_iter(roads.junctions().iter().map(|site| (site.number, site.at)));
        let mut map = Self { sites, legs: Vec::new(), ways: Vec::new() };
        let legs_from = |&(junction, _): &(Junction, Point)| {
            roads.neighbours(junction).iter().map(|&(to, length)| (map.node(to), length)).collect()
        };
        map.legs = map.sites.iter().map(legs_from).collect();
        let distance = |from: Node, to: Node| {
            roads.distance(map.junction(from), map.junction(to)).unwrap_or(Inches::ENDLESS)
        };
        let way = |from: Node, to: Node| {
            let first =
                map.legs[from].iter().least_by(|&&(next, length)| length + distance(next, to));
            (distance(from, to), first.filter(|_| from != to).map_or(from, |&(next, _)| next))
        };
        let ways = map.nodes().flat_map(|from| map.nodes().map(move |to| (from, to)));
        map.ways = ways.map(|(from, to)| way(from, to)).collect();
        map
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.sites.len()
    }

    pub fn node(&self, junction: Junction) -> Node {
        self.sites.partition_point(|&(other, _)| other < junction)
    }

    pub fn junction(&self, node: Node) -> Junction {
        self.sites[node].0
    }

    pub fn site(&self, node: Node) -> Point {
        self.sites[node].1
    }

    pub fn nearest(&self, to: Point) -> Option<Node> {
        self.nodes().least_by(|&node| self.site(node).distance_squared(to))
    }

    pub fn legs(&self, node: Node) -> &[(Node, Inches)] {
        &self.legs[node]
    }

    pub fn distance(&self, from: Node, to: Node) -> Inches {
        self.ways[from * self.sites.len() + to].0
    }

    /// The nodes after `from` on the shortest road. There are none if there is no road.
    pub fn road(&self, from: Node, to: Node) -> impl Iterator<Item = Node> {
        let next =
            move |&node: &Node| (node != to).then(|| self.ways[node * self.sites.len() + to].1);
        let count = if self.distance(from, to).0.is_finite() { self.sites.len() } else { 0 };
        std::iter::successors(Some(from), next).skip(1).take(count)
    }

    pub fn place(&self, spot: Spot) -> Point {
        let share = spot.gone / (spot.gone + spot.left).max(Inches::HAIR);
        self.site(spot.from).lerp(self.site(spot.to), share)
    }

    /// The spot at the start of the leg from one node to the next.
    pub fn setting_out(&self, from: Node, to: Node) -> Spot {
        let leg = self.legs[from].iter().find(|&&(next, _)| next == to);
        Spot { from, to, gone: Inches::ZERO, left: leg.map_or(Inches::ZERO, |&(_, length)| length) }
    }

    /// The same spot, facing the way that is shorter to a node.
    pub fn facing(&self, spot: Spot, node: Node) -> Spot {
        let by = |spot: Spot| spot.left + self.distance(spot.to, node);
        if by(spot.turned_about()) < by(spot) { spot.turned_about() } else { spot }
    }

    pub fn way(&self, spot: Spot, node: Node) -> Inches {
        let spot = self.facing(spot, node);
        spot.left + self.distance(spot.to, node)
    }
}
