//! What a courier's ride will come to if nobody else moves, and the safest way for him to take.

use galloper_core::{
    chance::Odds,
    table::{CourierId, Crowd, Inches, Path, Point, RIDER_RADIUS},
};

use super::{Courier, Field, Letter, stages::couriers::BERTH};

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
        let enemy = self.crowd(self.leader(letter.to).side.enemy());
        let courier = self.saddle(CourierId(0), letter.clone(), (self.turn, 0), &enemy);
        self.follow_courier(courier, &enemy)
    }

    /// The prospect of a courier who is on his way.
    pub fn prospect_for(&self, courier: &Courier) -> Prospect {
        self.follow_courier(courier.clone(), &self.crowd(courier.side.enemy()))
    }

    fn follow_courier(&self, mut courier: Courier, enemy: &Crowd) -> Prospect {
        let path = Path::from(vec![courier.at]);
        let mut prospect = Prospect {
            path,
            turns: Vec::new(),
            arrives: None,
            closest: None,
            gets_through: Odds::CERTAIN,
        };
        for turn in self.turn..=self.setup.victory.turn_limit.min(self.turn + HORIZON) {
            if courier.message.as_ref().is_some_and(|despatch| despatch.rode.0 < turn) {
                prospect.path = prospect.path.then(&self.ride(&mut courier, None, turn, enemy));
            }
            let Some(despatch) = &courier.message else { break };
            let closest = despatch.rode.1;
            prospect.turns.push((turn, courier.at));
            prospect.closest = prospect.closest.into_iter().chain(closest).reduce(Inches::min);
            prospect.gets_through =
                prospect.gets_through.and(self.values().rider_risk(closest).against());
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
        let (recipient, ground) = (self.leader(letter.to), &self.setup.ground);
        let ends = self.ends_of_ride(letter.to);
        let enemy = self.crowd(recipient.side.enemy());
        let at_ends = ends.map(|end| enemy.distance_to(end) - RIDER_RADIUS - BERTH);
        let widest = at_ends[0].min(at_ends[1]);
        let bands = self
            .values()
            .danger
            .iter()
            .flat_map(|band| [band.within + BERTH, band.within + Inches(1.5)]);
        let berths = bands
            .filter(|&berth| berth < widest)
            .chain([widest])
            .filter(|berth| berth.0.is_finite());
        let detours =
            berths.filter_map(|berth| self.setup.riding.quickest(ground, ends, &enemy, berth));
        let ways = detours.flat_map(|detour| {
            let path = detour.path();
            [1, 2, 3, 5, Letter::MOST_WAYPOINTS].map(|count| corners(&path, count))
        });
        let rank = |via: &Vec<Point>| {
            let prospect = self.prospect_of(&Letter { via: via.clone(), ..letter.clone() });
            (
                prospect.arrives.is_none(),
                prospect.gets_through.against(),
                prospect.arrives,
                via.len(),
            )
        };
        let mut tried = vec![Vec::new()];
        let ways = ways.filter(|via| {
            let is_new = !tried.contains(via);
            tried.push(via.clone());
            is_new && self.can_go_by(letter.to, via)
        });
        let quickest = (rank(&Vec::new()), Vec::new());
        ways.map(|via| (rank(&via), via))
            .fold(quickest, |best, next| if next.0 < best.0 { next } else { best })
            .1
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
