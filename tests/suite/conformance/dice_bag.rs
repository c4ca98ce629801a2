//! Dice Bag, as the suite needs to know it.

use galloper_core::{
    table::Side,
    umpire::{OpenQuestion, Snapshot},
};
use galloper_rules::dice_bag::{
    Answer, Deed, DiceBag, Die, Face, Field, Order, Question, Regiment, Step, View,
};

use super::Conformant;

impl Conformant for DiceBag {
    const RANDOM_BATTLES: u32 = 100;

    /// An army's die is in the bag, in the hand, passed, on the command table, or kept out with a
    /// commander who is not on the field.
    fn census(snapshot: &Snapshot<Self>) -> Vec<String> {
        let (draw, bag) = (&snapshot.state, &snapshot.state.bag);
        let army = |side: Side| {
            let is_held = |step: &&Step| match step {
                Step::Settle(OpenQuestion { side: its, question: Question::Order, .. }) => {
                    *its == side
                }
                _ => false,
            };
            let with_commanders =
                snapshot.forces.of(side).map(|command| &command.state).map(|state| {
                    if state.is_in_bag { state.slots.len() } else { state.dice.into() }
                });
            bag.left(Die::Army(side))
                + snapshot.agenda.iter().filter(is_held).count()
                + usize::from(draw.passed[side])
                + with_commanders.sum::<usize>()
        };
        let others = [Die::Red, Die::Black]
            .map(|die| bag.inside().iter().chain(bag.drawn()).filter(|&&it| it == die).count());
        vec![format!("{:?} {others:?}", Side::BOTH.map(army))]
    }

    /// Passing, and for one unit each face that the screen would not dim.
    fn offered(view: &View) -> Vec<Answer> {
        let ((side, &question), field) = (view.asked().unwrap(), Field::seen_in(view));
        let mut answers = vec![Answer::Pass];
        match question {
            Question::Order => {
                answers.push(Answer::PassTheRest);
                let mut idle = field.of_side(side).filter(|unit| field.check_idle(unit).is_ok());
                let Some((unit, commander)) =
                    idle.find_map(|unit| Some((unit, field.commander_for(side, &[unit]).ok()?)))
                else {
                    return answers;
                };
                let attacks = field
                    .nearest_enemy(side, &unit.body)
                    .into_iter()
                    .flat_map(|(enemy, _)| [Deed::Run(enemy.id), Deed::Fire(enemy.id)]);
                let deeds = attacks
                    .chain([Deed::Down, Deed::Ambush, Deed::Rally])
                    .filter(|&deed| field.check_deed(unit, deed).is_ok());
                answers.extend(deeds.map(|deed| {
                    Answer::Order(Order { commander, units: vec![unit.id], deed, ride: None })
                }));
            }
            Question::Guns => {
                let last = |gun: &Regiment| {
                    field.targets(gun).last().map(|(target, _)| (gun.id, target.id))
                };
                answers.push(Answer::Targets(field.guns(side).filter_map(last).collect()));
            }
            Question::Ambush { unit, victim } => {
                let faces = Face::ALL
                    .into_iter()
                    .filter(|&face| field.check_spring([unit, victim], face).is_ok());
                answers.extend(faces.map(Answer::Spring));
                assert!(answers.len() > 1, "asked about an ambush that cannot be sprung");
            }
            Question::Officers => {
                let rides = field.commanders(side).filter(|&(id, _)| field.check_rider(id).is_ok());
                answers.push(Answer::Rides(rides.collect()));
            }
        }
        answers
    }

    fn nonsense() -> Answer {
        Answer::Spring(Face::Down)
    }
}
