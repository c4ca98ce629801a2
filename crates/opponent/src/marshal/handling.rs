//! How each unit is to be handled in this turn. One trial tries a manner for every unit at once,
//! and each unit's is judged by what happens near it. So the trials that it takes do not grow with
//! the army.

use galloper_core::{
    chance::Dice,
    table::{Inches, Piece, Point, Side, UnitId},
    umpire::Objective,
};

use super::{
    Problem, Thought,
    judgement::{claim, mustered},
    plan::Plan,
    trial::{Horizon, Trial},
};
use crate::{
    Doctrine,
    manner::{Choice, Manner, Manners},
};

/// So many trials have the same guess and the same dice. It is as many manners as a unit begins
/// with, and they are halved and then thinned to two, so each is tried equally often in every batch.
pub const BATCH: usize = 6;
const SURVIVORS: [usize; 3] = [3, 2, 1];

/// What happens this near a unit is all its concern, and less so out to twice as far.
const NEIGHBOURHOOD: Inches = Inches(7.0);

/// The share that it has in whatever happens further off.
const AT_LARGE: f32 = 0.1;

/// In stands a trial: how much better than the usual another manner must do.
const HABIT: f32 = 0.03;

/// How much more a blow counts on a unit that is nearly spent.
const FRAILTY: f32 = 1.0;

/// As shares of an army: what all the objectives are worth as time runs out, and the verdict then.
const GROUND: f32 = 0.15;
const VERDICT: f32 = 0.1;

/// The manners that are still in the running for one unit.
struct Contest {
    unit: UnitId,
    at: Point,
    /// Each with the stands that have been gained near the unit in its trials.
    manners: Vec<(Option<Manner>, f32)>,
}

/// Something that a trial won or lost, in stands, and where it came from and fell.
struct Gain {
    places: [Point; 2],
    stands: f32,
}

impl Contest {
    fn new(Choice { unit, at, manners }: Choice) -> Self {
        let all = [None].into_iter().chain(manners.into_iter().map(Some)).cycle();
        Self { unit, at, manners: all.take(BATCH).map(|manner| (manner, 0.0)).collect() }
    }

    fn share_of(&self, Gain { places, stands }: &Gain) -> f32 {
        let distance = Inches(places[0].distance(self.at).min(places[1].distance(self.at)));
        stands * (2.0 - distance / NEIGHBOURHOOD).clamp(AT_LARGE, 1.0)
    }

    /// Keeps the best, after so many trials of each.
    fn thin(&mut self, to: usize, trials: usize, doubt: f32) {
        let handicap = HABIT * trials as f32 + doubt;
        let merit =
            |&(manner, gain): &(Option<Manner>, f32)| gain - manner.map_or(0.0, |_| handicap);
        self.manners.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        self.manners.truncate(to);
    }
}

impl<R: Doctrine> Problem<R> {
    /// The manners that do best under a plan, in so many batches of trials.
    pub(super) async fn handling(
        &self,
        plan: &Plan,
        choices: Vec<Choice>,
        mut batches: usize,
        thought: &mut Thought<'_, R>,
    ) -> Manners {
        let mut contests = Vec::from_iter(choices.into_iter().map(Contest::new));
        let (mut running, mut trials) = (BATCH, 0);
        for (round, survivors) in SURVIVORS.into_iter().enumerate() {
            let now = batches.div_ceil(SURVIVORS.len() - round);
            for _ in 0..now {
                self.batch(plan, &mut contests, thought).await;
            }
            batches -= now;
            trials += now * BATCH / running;
            running = survivors;
            for contest in &mut contests {
                contest.thin(survivors, trials, R::DOUBT);
            }
        }
        contests.iter().filter_map(|it| Some((it.unit, it.manners[0].0?))).collect()
    }

    async fn batch(&self, plan: &Plan, contests: &mut [Contest], thought: &mut Thought<'_, R>) {
        let guess = self.guess(thought.dice.seed());
        let turns = Vec::from_iter(contests.iter().map(|it| in_turn(it, &mut thought.dice)));
        for index in 0..BATCH {
            let tried =
                contests.iter().zip(&turns).map(|(it, turn)| (it.unit, it.manners[turn[index]].0));
            let manners = tried.filter_map(|(unit, manner)| Some((unit, manner?))).collect();
            let plan = plan.clone().handled(manners, &self.view);
            let gains = self.gains(
                &thought.trial(self, &plan, &guess, Horizon::Moves(R::TACTICAL_HORIZON)).await,
            );
            for (contest, turn) in contests.iter_mut().zip(&turns) {
                let gain: f32 = gains.iter().map(|gain| contest.share_of(gain)).sum();
                contest.manners[turn[index]].1 += gain;
            }
        }
    }

    /// The harm that could be expected of every blow, whatever the dice did, and the ground.
    fn gains(&self, Trial { end, events, in_prospect }: &Trial<R>) -> Vec<Gain> {
        let (view, setup) = (&self.view, &self.view.setup);
        let sign = |side: Side| if side == self.side { 1.0 } else { -1.0 };
        let place = |id| {
            view.forces.place_of(Piece::Unit(id)).or_else(|| end.forces.place_of(Piece::Unit(id)))
        };
        let hurts = events.iter().filter_map(|it| it.ruling()).flat_map(|it| R::hurts(it, setup));
        let mut gains =
            Vec::from_iter(hurts.chain(in_prospect.iter().copied()).filter_map(|hurt| {
                let (command, listed) = setup.unit(hurt.on);
                let command =
                    view.forces.command(command.id).filter(|it| !it.resolve.is_beaten())?;
                let unit = command.units.iter().find(|it| it.id == hurt.on)?;
                let frailty = 1.0 + FRAILTY * (1.0 - R::vigour(unit, listed, &setup.values));
                let stands = -sign(command.side) * hurt.stands * frailty;
                Some(Gain { places: [place(hurt.by)?, place(hurt.on)?], stands })
            }));

        let (objectives, army) = (&setup.victory.objectives, mustered(self.side, setup));
        let lateness = setup.victory.lateness(end.clock.turn.min(setup.victory.turn_limit));
        let worth = army * GROUND * lateness * lateness
            / objectives.iter().map(Objective::weight).sum::<f32>().max(1.0);
        gains.extend(end.holders.of(objectives).map(|held @ (objective, _)| Gain {
            places: [objective.at; 2],
            stands: worth * objective.weight() * claim(end, self.side, held, setup),
        }));
        let winner = end.verdict.filter(|it| !it.reason.is_a_rout()).and_then(|it| it.winner);
        gains.extend(winner.map(|winner| Gain {
            places: [Point::INFINITY; 2],
            stands: sign(winner) * army * VERDICT / AT_LARGE,
        }));
        gains
    }
}

/// The index of the manner that a unit has in each trial of a batch.
fn in_turn(contest: &Contest, dice: &mut Dice) -> [usize; BATCH] {
    let mut indices = std::array::from_fn(|index| index % contest.manners.len());
    dice.shuffle(&mut indices);
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contest() -> Contest {
        let manners = vec![Manner::Stand, Manner::Close];
        Contest::new(Choice { unit: UnitId(0), at: Point::ZERO, manners })
    }

    #[test]
    fn a_unit_answers_wholly_for_what_happens_near_it_and_a_little_for_the_rest() {
        let share =
            |x| contest().share_of(&Gain { places: [Point::new(x, 0.0), Point::MAX], stands: 1.0 });
        assert_eq!([3.0, 10.5, 50.0].map(share), [1.0, 0.5, AT_LARGE]);
    }

    #[test]
    fn a_manner_must_do_clearly_better_than_the_usual() {
        let winner = |lead| {
            let mut contest = contest();
            contest.manners[2].1 = lead;
            contest.thin(1, 10, 1.0);
            contest.manners[0].0
        };
        assert_eq!([0.5, 5.0].map(winner), [None, Some(Manner::Close)]);
    }
}
