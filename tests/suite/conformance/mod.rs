//! What must hold in every bundled scenario, whatever the players do.

/// Works something out from a set-up in its own rule set's types.
macro_rules! with_setup {
    ($any:expr, |$setup:ident| $body:expr) => {{
        let any: &galloper_core::umpire::DynSetup = &$any;
        galloper_testing::with_rules!(any.rules, R => {
            let $setup = &any.typed::<R>().unwrap();
            $body
        })
    }};
}

mod command_cards;
mod computers;
mod crowded_roads;
mod dice_bag;
mod fixtures;
mod fog;
mod killer_beads;
mod odd_values;
mod order_chits;
mod own_battles;
mod rivers;
mod saves;
mod written_orders;

use std::{collections::BTreeSet, ops::ControlFlow, sync::Arc};

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{Base, PerSide, Side},
    umpire::{Battle, DynSetup, Refused, Setup, Snapshot, Viewer},
};
use galloper_opponent::{Computer, Staff};
use galloper_play::{
    game::Runnable,
    lab::{Detail, Played, Series, Tally},
    record::BattleConfig,
};
use galloper_scenario::Source;
use galloper_testing::{bundled, solo, with_rules};

/// What the suite needs to know of a rule set.
pub trait Conformant: Runnable {
    /// How many battles between random players must all end.
    const RANDOM_BATTLES: u32 = 1000;

    /// Every card and die, wherever it lies, in sorted order.
    fn census(snapshot: &Snapshot<Self>) -> Vec<String>;

    /// Changes everything of the rule set's own that `side` keeps from its enemy, and the order
    /// of the undrawn cards.
    fn change_secrets(_: &mut Snapshot<Self>, _: Side, _: &Self::Values, _: &mut Dice) {}

    /// Every choice that the screen offers ready-made for the pending decision.
    fn offered(view: &galloper_core::umpire::View<Self>) -> Vec<Self::Answer>;

    /// An answer that is never legal.
    fn nonsense() -> Self::Answer;
}

/// Random players wander, and colonels fight, so the suite plays both.
const MATCHES: [([Computer; 2], u64); 6] = {
    use Computer::{Colonel, Random};
    [
        ([Random, Random], 1),
        ([Random, Random], 2),
        ([Random, Random], 3),
        ([Colonel, Random], 4),
        ([Random, Colonel], 5),
        ([Colonel, Colonel], 6),
    ]
};

/// The other versions of the rules that bundled scenarios are played under.
const VERSIONS: [(&str, &[&str]); 8] = [
    ("valmar", &["sight=troops"]),
    ("crossroads", &["sight=troops"]),
    ("key-bridge", &["draft=early"]),
    ("key-bridge", &["hidden_hands=true", "cover_saves=true"]),
    ("zlett", &["command=radius-halt"]),
    ("zlett", &["command=radius-half"]),
    ("zlett", &["command=radius-chance"]),
    ("zlett", &["command=radius-retire"]),
];

/// Every bundled scenario as it stands, and then under each other version of its rules.
fn configs() -> impl Iterator<Item = BattleConfig> {
    let usual = Source::bundled().map(|source| solo(&source, 1));
    usual.chain(VERSIONS.into_iter().map(|(name, settings)| bundled(name, settings)))
}

fn setups() -> impl Iterator<Item = DynSetup> {
    configs().map(|config| config.setup)
}

/// Runs a generic check on every one of those.
macro_rules! in_every_scenario {
    ($check:ident) => {
        for setup in setups() {
            with_setup!(setup, |setup| $check(setup));
        }
    };
}

/// Plays the matches, stopping at each decision with the answer that is about to be given.
fn at_each_decision<R: Conformant>(
    setup: &Arc<Setup<R>>,
    mut check: impl FnMut(&mut Battle<R>, &R::Answer),
) {
    for (players, seed) in MATCHES {
        let mut battle = Battle::new(Arc::clone(setup), Seed(seed));
        let mut staff = Staff::new(Seed(seed));
        while let Some(decision) = battle.play_on() {
            let view = battle.question().unwrap();
            let answer = staff.answer(PerSide(players)[decision.side], &view).unwrap();
            battle.collect_events();
            let made = battle.clock().decisions_made;
            check(&mut battle, &answer);
            if battle.clock().decisions_made == made {
                battle.answer(answer).expect("an unfinished battle has a legal answer");
            }
        }
        assert!(battle.verdict().is_some(), "seed {seed} ended without a verdict");
    }
}

/// A battle as it would be with other dice to come, other cards on top, and other secrets for a
/// side.
fn with_other_secrets<R: Conformant>(
    battle: &mut Battle<R>,
    side: Side,
    dice: &mut Dice,
) -> Snapshot<R> {
    let mut changed = battle.snapshot();
    R::change_secrets(&mut changed, side, &battle.setup().values, dice);
    changed.dice = Some(dice.mark());
    let officers = changed.forces.officers.iter_mut().filter(|o| o.side == side);
    for r in officers.filter_map(|o| o.rider.as_mut()) {
        r.bound_for = Some(r.at);
    }
    assert_ne!(changed, battle.snapshot());
    changed
}

#[test]
fn every_offered_choice_is_accepted_and_a_refusal_changes_nothing() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut twin = Battle::new(Arc::clone(setup), Seed(0));
        at_each_decision(setup, |battle, _| {
            let before = battle.snapshot();
            for choice in R::offered(&battle.question().unwrap()) {
                twin.restore(before.clone()).unwrap();
                assert_eq!(twin.answer(choice), Ok(()));
            }
            assert!(matches!(battle.answer(R::nonsense()), Err(Refused::Illegal(_))));
            assert_eq!((battle.snapshot(), battle.collect_events()), (before, Vec::new()));
        });
    }
    in_every_scenario!(check);
}

#[test]
fn a_twin_restored_from_saved_text_in_any_spawn_order_plays_the_same() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut twin = Battle::new(Arc::clone(setup), Seed(0));
        let mut dice = Dice::new(Seed(0), Stream::Rules);
        at_each_decision(setup, |battle, answer| {
            let mut saved: Snapshot<R> =
                ron::from_str(&ron::to_string(&battle.snapshot()).unwrap()).unwrap();
            dice.shuffle(&mut saved.forces.commands);
            dice.shuffle(&mut saved.forces.officers);
            dice.shuffle(&mut saved.forces.couriers);
            for command in &mut saved.forces.commands {
                dice.shuffle(&mut command.units);
                for unit in &mut command.units {
                    dice.shuffle(&mut unit.stands);
                }
            }
            twin.restore(saved).unwrap();
            for battle in [&mut *battle, &mut twin] {
                battle.answer(answer.clone()).unwrap();
                battle.play_on();
            }
            assert_eq!(battle.collect_events(), twin.collect_events());
            assert_eq!(battle.snapshot(), twin.snapshot());
        });
    }
    in_every_scenario!(check);
}

#[test]
fn one_sides_secrets_change_nothing_that_the_other_sees_or_does() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut twin = Battle::new(Arc::clone(setup), Seed(0));
        let mut dice = Dice::new(Seed(0), Stream::Rules);
        at_each_decision(setup, |battle, _| {
            for side in Side::BOTH {
                twin.restore(with_other_secrets(battle, side, &mut dice)).unwrap();
                for viewer in [Viewer::Side(side.enemy()), Viewer::Both] {
                    assert_eq!(*battle.view(viewer), *twin.view(viewer));
                }
                if battle.decision().is_some_and(|decision| decision.side != side) {
                    let answer = |battle: &mut Battle<R>| {
                        Staff::new(Seed(1)).answer(Computer::Colonel, &battle.question().unwrap())
                    };
                    assert_eq!(answer(battle), answer(&mut twin));
                }
            }
        });
    }
    in_every_scenario!(check);
}

#[test]
fn the_log_tells_the_enemy_the_same_whatever_first_orders_are_given() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let [one, other] = [Computer::Colonel, Computer::Random].map(|player| {
            let mut battle = Battle::new(Arc::clone(setup), Seed(1));
            let enemy = Viewer::Side(battle.play_on().unwrap().side.enemy());
            let answer = Staff::new(Seed(1)).answer(player, &battle.question().unwrap()).unwrap();
            battle.answer(answer).unwrap();
            battle.play_on();
            let mut events = battle.collect_events();
            events.retain(|event| event.is_known_to(enemy));
            (battle.snapshot(), events)
        });
        assert_ne!(one.0, other.0);
        assert_eq!(one.1, other.1);
    }
    for name in ["simgrad", "valmar", "crossroads", "champion-hill"] {
        with_setup!(bundled(name, &[]).setup, |setup| check(setup));
    }
}

#[test]
fn after_every_step_cards_are_conserved_and_bases_stand_apart_on_dry_table() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut battle = Battle::new(Arc::clone(setup), Seed(0));
        let census = R::census(&battle.snapshot());
        for (seed, (players, _)) in (100..136).zip(MATCHES.into_iter().cycle()) {
            battle.restart(Seed(seed));
            let mut staff = Staff::new(Seed(seed));
            while battle.verdict().is_none() {
                staff.take_step(&mut battle, PerSide(players));
                let snapshot = battle.snapshot();
                assert!(battle.has_true_field(), "seed {seed}, {:?}", snapshot.clock);
                assert_eq!(R::census(&snapshot), census);
                let bases: Vec<Base> =
                    snapshot.forces.commands.iter().flat_map(|c| c.bases()).collect();
                for (index, base) in bases.iter().enumerate() {
                    let when = format_args!("seed {seed}, {:?}: {base:?}", snapshot.clock);
                    assert!(setup.ground.bears(base), "off the table or wet at {when}");
                    assert!(
                        !bases[..index].iter().any(|b| b.is_on_top_of(base)),
                        "overlap at {when}"
                    );
                }
                let commands = |side| snapshot.forces.commander(side);
                let officers = Side::BOTH.into_iter().filter_map(commands);
                let riders = officers.filter_map(|officer| Some(officer.rider?.at));
                for at in riders.chain(snapshot.forces.couriers.iter().map(|courier| courier.at)) {
                    assert!(setup.ground.contains(at), "seed {seed}: a rider is at {at}");
                }
            }
        }
    }
    in_every_scenario!(check);
}

#[test]
fn every_event_can_be_told_and_has_its_place_in_the_rulebook() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut battle = Battle::new(Arc::clone(setup), Seed(0));
        let mut rules = BTreeSet::new();
        for (players, seed) in MATCHES {
            battle.restart(Seed(seed));
            let mut staff = Staff::new(Seed(seed));
            while battle.verdict().is_none() {
                staff.take_step(&mut battle, PerSide(players));
            }
            rules.extend(battle.collect_events().iter().map(|event| event.tell(setup).rule));
        }
        let listed: Vec<&str> =
            R::INFO.rulebook.lines().filter(|line| line.starts_with("<!--")).collect();
        for rule in rules {
            let names_it = |line: &&str| line.split_whitespace().any(|word| word == rule);
            assert!(listed.iter().any(names_it), "no section of the rulebook covers {rule}");
        }
    }
    in_every_scenario!(check);
}

#[test]
fn random_battles_all_end() {
    for config in configs() {
        let (rules, turn_limit) = (config.setup.rules, config.setup.victory.turn_limit);
        let games = with_rules!(rules, R => R::RANDOM_BATTLES);
        let (players, jobs) = (PerSide([Computer::Random; 2]), galloper_host::work::cores());
        let mut tally = Tally::new(rules);
        let count = |played: Played| {
            tally.add(&played.outcomes[0]);
            ControlFlow::Continue(())
        };
        Series { players, games, seed: Seed(1), jobs }
            .play(&[config], Detail::Nothing, count)
            .unwrap();
        assert_eq!(tally.wins.0.iter().sum::<u32>() + tally.draws, games);
        assert!(tally.mean_turns() <= f64::from(turn_limit));
    }
}

#[test]
fn an_unsound_snapshot_is_refused_and_leaves_the_battle_as_it_was() {
    fn check<R: Conformant>(setup: &Arc<Setup<R>>) {
        let mut battle = Battle::new(Arc::clone(setup), Seed(1));
        let sound = battle.snapshot();
        let damage: [fn(&mut Snapshot<R>); 5] = [
            |snapshot| snapshot.dice = None,
            |snapshot| snapshot.clock.phase = 99,
            |snapshot| snapshot.agenda.clear(),
            |snapshot| drop(snapshot.forces.commands.pop()),
            |snapshot| snapshot.forces.commands.last_mut().unwrap().units[0].stands[0].id.0 += 1000,
        ];
        for damage in damage {
            let mut snapshot = sound.clone();
            damage(&mut snapshot);
            assert!(battle.restore(snapshot).is_err());
            assert_eq!(battle.snapshot(), sound);
        }
    }
    in_every_scenario!(check);
}
