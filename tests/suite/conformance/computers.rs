//! What must hold of the marshal and of delegates, under every rule set.

use std::{
    collections::BTreeSet,
    pin::pin,
    sync::Arc,
    task::{Context, Waker},
};

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{CommandId, Inches, PerSide, Piece, Point, Side},
    umpire::{Battle, DynSetup, Setup, Viewer},
};
use galloper_opponent::{
    Budget, Computer, Delegations, Intentions, Partner, Progress, Staff, Task,
};
use galloper_rules::{KillerBeads, WrittenOrders};
use galloper_scenario::Source;
use galloper_testing::bundled;
use ron::extensions::Extensions;

use super::{Conformant, setups, with_other_secrets};

const COLONELS: PerSide<Computer> = PerSide([Computer::Colonel; 2]);

/// A small battle under each rule set, with every secret that it can have.
fn one_of_each() -> impl Iterator<Item = DynSetup> {
    let battles: [(&str, &[&str]); 5] = [
        ("valmar", &[]),
        ("crossroads", &[]),
        ("key-bridge", &["hidden_hands=true"]),
        ("zlett", &[]),
        ("roundway-down", &[]),
    ];
    battles.into_iter().map(|(name, settings)| bundled(name, settings).setup)
}

/// Enough for a few trials of a few plans.
fn modest() -> Budget {
    "60".parse().unwrap()
}

/// Plays colonels to each side's first decision for plans, and to its first from the fourth turn
/// on.
fn at_some_plans<R: Conformant>(
    setup: &Arc<Setup<R>>,
    mut check: impl FnMut(&mut Battle<R>, Side),
) {
    let (mut battle, mut staff) = (Battle::new(Arc::clone(setup), Seed(1)), Staff::new(Seed(1)));
    let mut seen = BTreeSet::new();
    while seen.len() < 4 {
        let side = battle.play_on().expect("it lasts that long").side;
        if R::is_for_plans(&battle.question().unwrap())
            && seen.insert((side, battle.clock().turn >= 4))
        {
            check(&mut battle, side);
        }
        staff.take_step(&mut battle, COLONELS);
    }
}

#[test]
fn the_marshal_thinks_alike_whatever_the_enemys_secrets_and_the_dice_to_come() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let (mut twin, mut dice) =
            (Battle::new(Arc::clone(setup), Seed(0)), Dice::new(Seed(0), Stream::Rules));
        at_some_plans(setup, |battle, side| {
            twin.restore(with_other_secrets(battle, side.enemy(), &mut dice)).unwrap();
            let [first, second] = [battle, &mut twin].map(|battle| {
                let (mut staff, view) = (Staff::new(Seed(1)), battle.question().unwrap());
                let answer = staff.answer(Computer::Marshal(modest()), &view).unwrap();
                let counsel = staff.intentions()[side].counsel.clone().unwrap();
                assert!(counsel.evidence(&view, side).is_some(), "he has tried nothing out");
                (answer, counsel)
            });
            assert_eq!(first, second);
        });
    }
    for any in one_of_each() {
        with_setup!(any, |setup| check(setup));
    }
}

#[test]
fn his_guesses_are_battles_that_look_as_his_own_does_and_have_other_dice() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut scratch = Battle::new(Arc::clone(setup), Seed(0));
        at_some_plans(setup, |battle, side| {
            let view = battle.question().unwrap();
            let problem = Staff::new(Seed(1)).problem(&view, modest()).unwrap();
            let [guess, other] = [2, 3].map(|seed| problem.guess(Seed(seed)).battle);
            assert!(guess.dice != other.dice && guess.dice != battle.snapshot().dice);
            assert_eq!(R::census(&guess), R::census(&battle.snapshot()));
            scratch.restore(guess).unwrap();
            let seen = scratch.view(Viewer::Side(side));
            assert_eq!((&seen.forces.commands, &seen.state), (&view.forces.commands, &view.state));
        });
    }
    for any in one_of_each() {
        with_setup!(any, |setup| check(setup));
    }
}

#[test]
fn different_seeds_give_the_marshal_different_first_moves() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut battle = Battle::new(Arc::clone(setup), Seed(1));
        let opening = |seed| {
            // The dice are the same each time, so only his own whims can differ.
            battle.restart(Seed(1));
            let mut staff = Staff::new(Seed(seed));
            while battle.clock().turn < 4 && battle.verdict().is_none() {
                staff.take_step(&mut battle, PerSide([Computer::Marshal(modest()); 2]));
            }
            format!("{:?}", battle.snapshot().forces)
        };
        let openings: BTreeSet<String> = (1..=4).map(opening).collect();
        assert!(openings.len() >= 3, "{}: only {} openings", R::INFO.name, openings.len());
    }
    for any in one_of_each() {
        with_setup!(any, |setup| check(setup));
    }
}

#[test]
fn the_marshal_pauses_long_before_he_has_thought_a_problem_out() {
    let setup = Source::open("zlett").unwrap().set_up_under::<KillerBeads>(&[]);
    let mut battle = Battle::new(Arc::new(setup.unwrap()), Seed(1));
    battle.play_on().unwrap();
    let (view, progress) = (battle.question().unwrap(), Progress::default());
    let thought = pin!(Staff::new(Seed(1)).problem(&view, Budget::DEEP).unwrap().solve(&progress));
    assert!(thought.poll(&mut Context::from_waker(Waker::noop())).is_pending());
    assert_eq!(progress.share(), 0.0);
}

#[test]
fn plans_that_name_a_junction_or_a_command_that_is_not_his_are_unsound() {
    let setup =
        Arc::new(Source::open("simgrad").unwrap().set_up_under::<WrittenOrders>(&[]).unwrap());
    let are_sound = |command: u32, junction: u8| {
        let plan = format!(
            "(temper: Steady, tasks: {{}}, whim: 1,
              handling: Some((turn: 1, manners: {{}}, routes: {{{command}: [{junction}]}})))"
        );
        let text = format!(
            "(counsel: Some((plan: {plan}, made: (turn: 1, phase: 0, decisions_made: 0,
              couriers_sent: 0), plans: 1, trials: 0, horizon: 3, victories: 0, losses: (0, 0))))"
        );
        let reader = ron::Options::default().with_default_extension(Extensions::UNWRAP_NEWTYPES);
        reader.from_str::<Intentions>(&text).unwrap().are_sound(Side::One, &setup)
    };
    let theirs = setup.commands.last().unwrap().id.0;
    assert_eq!([are_sound(0, 1), are_sound(0, 99), are_sound(theirs, 1)], [true, false, false]);
}

#[test]
fn each_sparring_partner_plays_legally_to_the_end_and_not_as_the_colonel_does() {
    fn battles<R: Conformant>(setup: &Arc<Setup<R>>, player: Computer) -> [String; 2] {
        [[player, Computer::Colonel], [Computer::Colonel, player]].map(|players| {
            let mut battle = Battle::new(Arc::clone(setup), Seed(1));
            let mut staff = Staff::new(Seed(1));
            while battle.verdict().is_none() {
                staff.take_step(&mut battle, PerSide(players));
            }
            format!("{:?}", battle.snapshot().forces)
        })
    }
    let all = |player| {
        Vec::from_iter(one_of_each().map(|any| with_setup!(any, |setup| battles(setup, player))))
    };
    let usual = all(Computer::Colonel);
    for partner in Partner::ALL {
        let played = all(Computer::Partner(partner));
        let unusual = played.iter().zip(&usual).filter(|(his, usual)| his != usual).count();
        assert!(unusual >= 3, "{partner:?} has played his trick under {unusual} rule sets");
    }
}

/// Does the next step, with the delegates answering whatever is theirs alone.
fn step_with_delegates<R: Conformant>(battle: &mut Battle<R>, staff: &mut Staff<R>) {
    let view = battle.question().zip(battle.decision());
    match view.filter(|(view, decision)| staff.is_for_delegates_alone(view, decision.side)) {
        Some((view, _)) => {
            let answer = staff.delegates_answer(&view).unwrap();
            assert!(!R::reason(&view, &answer).is_empty());
            battle.answer(answer).unwrap();
        }
        None => staff.take_step(battle, COLONELS),
    }
}

#[test]
fn delegates_give_legal_answers_wherever_they_are_pointed() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let (mut battle, mut staff) =
            (Battle::new(Arc::clone(setup), Seed(1)), Staff::new(Seed(1)));
        let mut dice = Dice::new(Seed(1), Stream::Rules);
        let ids = |side| {
            Vec::from_iter(setup.commands.iter().filter(|it| it.side == side).map(|it| it.id))
        };
        while battle.verdict().is_none() {
            if let Some(side) =
                battle.play_on().map(|it| it.side).filter(|_| battle.clock().decisions_made % 7 < 2)
            {
                let mut task = |id| {
                    let anywhere = setup.ground.size()
                        * Point::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0));
                    let enemy = *dice.pick(&ids(side.enemy())).unwrap();
                    let tasks = [
                        None,
                        Some(Task::Ground(anywhere).settled(setup)),
                        Some(Task::Engage(enemy)),
                    ];
                    (id, tasks[dice.below(tasks.len())])
                };
                staff.delegate(side, ids(side).into_iter().map(&mut task).collect());
                assert!(staff.intentions()[side].are_sound(side, setup));
            }
            step_with_delegates(&mut battle, &mut staff);
        }
    }
    for any in setups() {
        with_setup!(any, |setup| check(setup));
    }
}

#[test]
fn a_delegated_command_goes_where_it_is_pointed() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>, name: &str, to: Point) {
        let listed = setup.commands.iter().find(|it| it.name == name).unwrap();
        let (mut battle, mut staff) =
            (Battle::new(Arc::clone(setup), Seed(2)), Staff::new(Seed(2)));
        let task = |id: CommandId| (id, (id == listed.id).then_some(Task::Ground(to)));
        let own = setup.commands.iter().filter(|it| it.side == listed.side);
        staff.delegate(listed.side, Delegations::from_iter(own.map(|it| task(it.id))));
        let to_go = |battle: &mut Battle<R>| {
            let place = battle.snapshot().forces.place_of(Piece::Command(listed.id));
            place.map_or(Inches::ENDLESS, |at| Inches::between(at, to))
        };
        assert!(to_go(&mut battle) > Inches(10.0));
        while to_go(&mut battle) > Inches(4.0) {
            assert!(
                battle.clock().turn <= 7 && battle.verdict().is_none(),
                "{name} has not got there"
            );
            step_with_delegates(&mut battle, &mut staff);
        }
    }
    let errands = [
        ("Leith", (84.0, 10.0)),
        ("Hale", (19.0, 14.0)),
        ("Dole", (28.0, 32.0)),
        ("Ritter Plonk", (22.0, 2.0)),
        ("Wilmot", (30.0, 32.0)),
    ];
    for (any, (name, to)) in one_of_each().zip(errands) {
        with_setup!(any, |setup| check(setup, name, to.into()));
    }
}
