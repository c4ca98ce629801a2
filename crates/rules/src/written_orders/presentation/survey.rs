//! The three views under Written Orders.

use galloper_core::{
    table::{Crowd, Grid, Inches, Point, Post, Ranking, Side, UnitId},
    umpire::{Enquiry, Hazards, Line, Mark, Reach, Survey, Surveyed, Threat, Tone, Word, count},
};
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::marks::marks;
use crate::{
    common::list,
    written_orders::{
        Command, Forecast, Setup, View, WrittenOrders, pace_of, threat::parted_by_river,
    },
};

/// The next march of a brigade is followed along the road at this interval of posts.
const EVERY: usize = 2;

/// The zones round the enemy's brigades.
struct Zones<'a>(&'a View);

impl Hazards for Zones<'_> {
    fn danger(self, enquiry: &Enquiry) -> Survey {
        let Self(view) = self;
        let (setup, threat) = (&view.setup, view.setup.values.threat);
        let [mut now, mut later] = [(); 2].map(|()| Grid::over(setup.ground.size()));
        let pitch = now.pitch();
        for brigade in view.forces.of(enquiry.side.enemy()) {
            let Some(head) = brigade.bases().next().map(|it| it.centre) else { continue };
            let crowd = Crowd::from_iter([brigade.bases()]);
            let length = brigade.bases().map(|it| Inches::between(it.centre, head));
            let reach = length.fold(Inches::ZERO, Inches::max) + threat + pitch * 2.0;
            now.change_about(head, reach, |at, zones| match crowd.is_about(at, threat + pitch) {
                true => zones + Grid::share_inside(pitch, threat - crowd.distance_to(at)),
                false => zones,
            });
            for post in within_a_march(brigade, head, setup) {
                later.change_about(post, threat + pitch, |at, share| {
                    share.max(Grid::share_inside(pitch, threat - Inches::between(post, at)))
                });
            }
        }
        let title = format!("Danger: enemy brigades within {threat}, where a march halts to fight");
        let levels = now.changed(|at, zones| zones + later.at(at).max(zones.min(1.0)));
        Survey::new(title, levels, ["", "after a move", "1", "2", "3 or more"])
            .noting("The palest band is in danger only if the enemy marches first.")
            .noting("Across a river, only a brigade that is near a bridge is halted.")
    }

    fn exposure(self, enquiry: &Enquiry, at: Option<Point>) -> Vec<Mark> {
        let Self(view) = self;
        let brigade = enquiry.unit.and_then(|id| view.forces.command(view.setup.unit(id).0.id));
        let standing =
            Vec::from_iter(brigade.filter(|_| at.is_none()).into_iter().flat_map(Command::bases));
        let Some(at) = at.or_else(|| Some(brigade?.bases().next()?.centre)) else {
            return Vec::new();
        };
        let (side, threat) = (enquiry.side.enemy(), view.setup.values.threat);
        let near = view.forces.of(side).filter_map(|enemy| {
            let tapes = enemy.bases().flat_map(|theirs| {
                let ours =
                    standing.iter().filter(move |it| !parted_by_river(&view.setup, it, &theirs));
                let to_the_place = standing.is_empty().then(|| [theirs.nearest(at), at]);
                ours.map(move |ours| theirs.tape_to(ours)).chain(to_the_place)
            });
            let [from, to] = tapes.least_by(|&[from, to]| from.distance(to))?;
            let path = Inches::between(from, to).within(threat).then(|| vec![from, to].into())?;
            let line = Mark::Route { side, line: Line::Threat, path, command: None };
            Some((line, &view.setup.command(enemy.id).name))
        });
        let (mut marks, names): (Vec<_>, Vec<_>) = near.unzip();
        if !names.is_empty() {
            let text = format!("Within {threat} of {}", list(names));
            marks.push(Mark::Note { at, text, tone: Tone::Plain, command: None });
        }
        marks
    }

    fn arc_and_reach(self, unit: UnitId) -> Vec<Mark> {
        let Self(view) = self;
        let zone = |brigade: &Command| Mark::Zone {
            side: brigade.side,
            threat: Threat::Close,
            reach: Reach::Around(brigade.bases().collect(), view.setup.values.threat),
        };
        Vec::from_iter(view.forces.command(view.setup.unit(unit).0.id).map(zone))
    }
}

impl Surveyed for WrittenOrders {
    fn hazards(view: &View) -> impl Hazards {
        Zones(view)
    }

    fn command(view: &View, &Enquiry { side, .. }: &Enquiry) -> Survey {
        let (setup, start) = (&view.setup, Vec::from_iter(headquarters(view, side)));
        let (enemy, berth) = (view.forces.crowd(side.enemy()), setup.values.courier_berth);
        let from = &setup.armies[side].commander;
        let moves = setup.riding.moves_from(&setup.ground, &start, &enemy, berth);
        Survey::of_rides(format!("Command: turns for a courier to ride here from {from}"), moves)
    }

    fn words(view: &View, side: Side) -> Vec<Word> {
        let (setup, enemy) = (&view.setup, view.forces.crowd(side.enemy()));
        let word = |brigade: &Command| {
            brigade.bases().next()?;
            let ends = [headquarters(view, side)?, brigade.state.head(setup.ground.roads())?];
            let ride =
                setup.riding.quickest(&setup.ground, ends, &enemy, setup.values.courier_berth);
            let (text, effort) =
                ride.as_ref().map_or(("cut off".to_owned(), f32::INFINITY), |it| {
                    (count(it.whole_moves().max(1), "turn"), it.moves())
                });
            Some(Word { to: brigade.id, text, effort, way: ride.map(|it| it.path()) })
        };
        view.forces.of(side).filter_map(word).collect()
    }

    fn intentions(view: &View, side: Side) -> Vec<Mark> {
        let has_plans = view.viewer.knows_secrets_of(side);
        let is_on = view.clock.turn > 0 && view.verdict.is_none();
        marks(view, (has_plans && is_on).then(|| Forecast::new(view, side, None)).as_ref())
    }
}

fn headquarters(view: &View, side: Side) -> Option<Point> {
    Some(view.forces.commander(side)?.rider?.at)
}

/// Places on every road that a brigade's head could reach in one march, whatever its orders.
fn within_a_march(brigade: &Command, head: Point, setup: &Setup) -> Vec<Point> {
    let roads = setup.ground.roads();
    let Some(([start, _], _)) = roads.nearest(head) else { return Vec::new() };
    let hundredths = |length: Inches| (length.0 * 100.0) as u32;
    let onward = |&post: &Post| {
        let to =
            move |&next: &Post| (next, hundredths(Inches::between(roads.at(post), roads.at(next))));
        roads.next_to(post).iter().map(to)
    };
    let most = hundredths(pace_of(brigade, setup));
    let reached = dijkstra_reach(&start, onward).take_while(|step| step.total_cost <= most);
    reached.filter(|step| step.node.index() % EVERY == 0).map(|it| roads.at(it.node)).collect()
}
