//! What the computer does from the saddle under any rules: where it rides, and whom it asks for news.

use galloper_core::{
    table::{CommandId, Feature, Inches, Piece, Point, Ranking, Side, mean},
    umpire::{Eyesight, Rules, View},
};

/// He sends for news of a command when his last is this many turns old.
const STALE: u16 = 3;
/// He keeps this far from any enemy that he knows of.
const PRUDENCE: Inches = Inches(12.0);
/// On the flat, he sits this far behind the middle of his troops.
const IN_REAR: Inches = Inches(10.0);
/// What it is worth to see one of the enemy's commands, where one of his own is worth 1.
const AN_ENEMY: f32 = 0.5;
/// A new place must be better by this much for each move of the ride.
const RESTLESSNESS: f32 = 0.5;

/// The commands that he would send gallopers to, the longest silent first.
pub fn news_wanted<R: Rules>(view: &View<R>, side: Side) -> Vec<CommandId> {
    let Some(knowledge) = view.knowledge.as_ref().filter(|it| it.is_from_the_saddle()) else {
        return Vec::new();
    };
    let own = view.forces.of(side).filter(|it| {
        let listed = view.setup.command(it.id);
        it.whereabouts.in_play() && listed.fights() && listed.arrives < view.clock.turn
    });
    let silent = own.filter(|it| {
        knowledge.awaited.iter().all(|sent| sent.from != it.id || knowledge.is_overdue(sent))
    });
    let mut stale = Vec::from_iter(silent.filter_map(|it| Some((knowledge.age_of(it.id)?, it.id))));
    stale.retain(|&(age, _)| age >= STALE);
    stale.sort_by_key(|&(age, _)| std::cmp::Reverse(age));
    stale.into_iter().take(knowledge.gallopers_at_hand()).map(|(_, id)| id).collect()
}

/// A hill, or a place behind his troops, from which he would see more and be nearer to them than he
/// is. `None` if he is as well where he is.
pub fn vantage<R: Rules>(view: &View<R>, side: Side) -> Option<Point> {
    let (setup, knowledge) = (&view.setup, view.knowledge.as_ref()?);
    let (here, ground) = (*knowledge.eyes.first()?, &setup.ground);
    let places = |side| {
        let commands = view.forces.of(side).filter(|it| it.bases().next().is_some());
        Vec::from_iter(commands.filter_map(|it| view.forces.place_of(Piece::Command(it.id))))
    };
    let (ours, theirs, enemy) =
        (places(side), places(side.enemy()), view.forces.crowd(side.enemy()));
    let (eyesight, a_move) =
        (Eyesight { ground, values: knowledge.values }, R::pace(&setup.values).road);
    let merit = |&spot: &Point| {
        let seen = |places: &[Point]| {
            places.iter().filter(|&&at| eyesight.sees_place(spot, at)).count() as f32
        };
        let riding: f32 = ours.iter().map(|&at| Inches::between(spot, at) / a_move).sum();
        seen(&ours) + AN_ENEMY * seen(&theirs)
            - riding
            - RESTLESSNESS * (Inches::between(here, spot) / a_move)
    };
    let hills = ground.features().iter().filter(|it| matches!(it, Feature::Hill { .. }));
    let rear = mean(ours.iter().copied())? - setup.armies[side].baseline.inward() * IN_REAR;
    let spots = hills.filter_map(Feature::middle).chain([ground.nearest_inside(rear), here]);
    let safe = spots.filter(|&at| ground.bears_rider(at) && !enemy.reaches(at, PRUDENCE));
    safe.most_by(merit).or(Some(setup.armies[side].headquarters)).filter(|&best| best != here)
}
