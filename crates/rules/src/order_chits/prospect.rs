//! What a courier's ride will come to if nobody else moves, and the safest way for him to take.

use galloper_core::{
    chance::Odds,
    table::{CourierId, Inches, Path, Point, RIDER_RADIUS},
};

use super::{
    Courier, Field, Letter,
    ways::{BERTH, Ways},
};

/// A ride is followed for no more turns than this.
const HORIZON: u16 = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    /// The way still to ride.
    pub path: Path,
    /// Where he is at the end of each turn.
    pub turns: Vec<(u16, Point)>,
    /// `None` if he is cut off, or out of time.
    pub arrives: Option<u16>,
    /// His closest approach to the enemy.
    pub closest: Option<Inches>,
    /// The chance that he is hit on no turn.
    pub gets_through: Odds,
}

impl Field {
    /// The prospect of a letter that has yet to be sent.
    pub fn prospect_of(&self, letter: &Letter) -> Prospect {
        self.ways(self.leader(letter.to).side).prospect_of(letter)
    }

    /// The prospect of a courier who is on his way.
    pub fn prospect_for(&self, courier: &Courier) -> Prospect {
        self.ways(courier.side).follow(courier.clone(), Odds::NEVER)
    }
}

impl Ways<'_> {
    pub fn prospect_of(&self, letter: &Letter) -> Prospect {
        self.follow(self.courier_with(letter.clone()), Odds::NEVER)
    }

    fn courier_with(&self, letter: Letter) -> Courier {
        self.field.saddle(CourierId(0), letter, (self.field.turn, 0), self)
    }

    /// He is given up, and does not arrive, once his chance is less than that `to_match`.
    fn follow(&self, mut courier: Courier, to_match: Odds) -> Prospect {
        let field = self.field;
        let path = Path::from(vec![courier.at]);
        let mut prospect = Prospect {
            path,
            turns: Vec::new(),
            arrives: None,
            closest: None,
            gets_through: Odds::CERTAIN,
        };
        for turn in field.turn..=field.setup.victory.turn_limit.min(field.turn + HORIZON) {
            if courier.message.as_ref().is_some_and(|despatch| despatch.rode.0 < turn) {
                prospect.path = prospect.path.then(&field.ride(&mut courier, None, turn, self));
            }
            let Some(despatch) = &courier.message else { break };
            let closest = despatch.rode.1;
            prospect.turns.push((turn, courier.at));
            prospect.closest = prospect.closest.into_iter().chain(closest).reduce(Inches::min);
            prospect.gets_through =
                prospect.gets_through.and(field.values().rider_risk(closest).against());
            if prospect.gets_through.against() > to_match.against() {
                break;
            }
            if despatch.has_arrived {
                prospect.arrives = Some(turn);
                break;
            }
        }
        prospect
    }

    /// The waypoints that give a letter its best chance. Of equally safe ways it takes the sooner.
    ///
    /// It tries the quickest way round each danger band, and the quickest that comes no nearer
    /// the enemy than its ends do.
    pub fn safest_way(&self, letter: &Letter) -> Vec<Point> {
        let Self { field, enemy, .. } = self;
        let ends = field.ends_of_ride(letter.to);

        let at_ends = ends.map(|end| enemy.distance_to(end) - RIDER_RADIUS - BERTH);
        let widest = at_ends[0].min(at_ends[1]);
        let bands = field
            .values()
            .danger
            .iter()
            .flat_map(|band| [band.within + BERTH, band.within + Inches(1.5)]);
        let berths = bands
            .filter(|&berth| berth < widest)
            .chain([widest])
            .filter(|berth| berth.0.is_finite());
        let detours = berths.filter_map(|berth| {
            field.setup.riding.quickest(&field.setup.ground, ends, enemy, berth)
        });
        let ways = detours.flat_map(|detour| {
            let path = detour.path();
            [1, 2, 3, 5, Letter::MOST_WAYPOINTS].map(|count| corners(&path, count))
        });
        let rank = |via: &[Point], prospect: &Prospect| {
            let Prospect { arrives, gets_through, .. } = *prospect;
            (arrives.is_none(), gets_through.against(), arrives, via.len())
        };
        let prospect = |via: &[Point], to_match| {
            self.follow(self.courier_with(Letter { via: via.to_vec(), ..letter.clone() }), to_match)
        };
        let mut tried = vec![Vec::new()];
        let ways = ways.filter(|via| {
            let is_new = !tried.contains(via);
            tried.push(via.clone());
            is_new && field.can_go_by(letter.to, via)
        });
        let mut best = (Vec::new(), prospect(&[], Odds::NEVER));
        for via in ways {
            let next = prospect(&via, best.1.arrives.map_or(Odds::NEVER, |_| best.1.gets_through));
            if rank(&via, &next) < rank(&best.0, &best.1) {
                best = (via, next);
            }
        }
        best.0
    }
}

/// Up to `count` of a path's points, each the furthest from the line through those chosen before.
fn corners(path: &Path, count: usize) -> Vec<Point> {
    let points = path.points();
    let mut kept = vec![0, points.len() - 1];
    for _ in 0..count {
        let outline: Path = kept.iter().map(|&index| points[index]).collect();
        let off = |index: usize| outline.closest(points[index]).1.0;
        let furthest = (0..points.len()).max_by(|&a, &b| off(a).total_cmp(&off(b)));
        kept.extend(furthest.filter(|&index| off(index) > 0.1));
        kept.sort_unstable();
    }
    kept[1..kept.len() - 1].iter().map(|&index| points[index]).collect()
}
