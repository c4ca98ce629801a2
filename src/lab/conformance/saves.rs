//! What must hold of saves and of the umpire's hand, under every rule set.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Conformant, MATCHES, setups};
use crate::{
    chance::Seed,
    opponent::{Computer, Player, Staff},
    record::{
        AnySave, BattleConfig, Position, Save,
        tests::{
            COLONELS, any_act,
            fixtures::{kind, skirmishes},
        },
        with_save,
    },
    rules::with_setup,
    scenario::Source,
    table::PerSide,
    umpire::{Battle, Setup, Viewer},
};

fn config(source: Source, seed: u64) -> BattleConfig {
    let setup = source.set_up(&[]).unwrap();
    BattleConfig::new(source, setup, Player::SOLO, Seed(seed))
}

/// Saves a battle at every `nth` decision, and plays each save to the end.
fn check_saves<R: Conformant>(
    setup: &Arc<Setup<R>>,
    config: &BattleConfig,
    players: PerSide<Computer>,
    nth: u32,
) {
    let mut save = Save::begin(Arc::clone(setup), config.clone());
    let mut unbroken = save.clone();
    unbroken.play_on(players, |_| false);
    let unbroken = unbroken.to_text();
    for decision in (0..).map(|number| number * nth) {
        save.play_on(players, |it| {
            it.clock().decisions_made == decision && it.decision().is_some()
        });
        let (kind, seed) = (kind(&save.now.snapshot), config.seed);
        let end = with_save!(&mut AnySave::from_text(&save.to_text()).unwrap(), |opened| {
            opened.play_on(players, |_| false);
            opened.to_text()
        });
        assert!(
            end == unbroken,
            "{}, {seed:?}: it differs after {kind}, decision {decision}",
            setup.title
        );
        if save.now.snapshot.verdict.is_some() {
            return;
        }
    }
}

#[test]
fn a_battle_saved_at_any_decision_plays_on_identically() {
    for source in skirmishes() {
        for (players, seed) in MATCHES {
            let config = config(source.clone(), seed);
            with_setup!(&config.setup, |setup| check_saves(setup, &config, PerSide(players), 1));
        }
    }
    for config in Source::bundled().map(|source| config(source, 1)) {
        with_setup!(&config.setup, |setup| check_saves(setup, &config, COLONELS, 37));
    }
}

/// Plays a battle, with the hand at work before one step in `rarity`. Returns the acts carried out.
fn audit_throughout<R: Conformant>(
    setup: &Arc<Setup<R>>,
    (players, seed): ([Computer; 2], u64),
    rarity: Option<u32>,
) -> usize {
    let (mut battle, mut staff) =
        (Battle::new(Arc::clone(setup), Seed(seed)), Staff::new(Seed(seed)));
    let (mut rng, mut acts) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    while battle.verdict().is_none() {
        if rarity.is_some_and(|rarity| rng.random_ratio(1, rarity)) {
            let (before, act) = (battle.snapshot(), any_act(&battle.view(Viewer::Both), &mut rng));
            match battle.intervene(&act) {
                Ok(()) => acts.push(act),
                Err(_) => assert_eq!(battle.snapshot(), before),
            }
            assert_eq!(R::census(&battle.snapshot()), R::census(&before));
        } else {
            staff.take_step(&mut battle, PerSide(players));
        }
        let position = Position::of(&mut battle, &staff, PerSide::default());
        let audit = battle.collect_events().iter().try_for_each(|event| event.audit(setup));
        let (clock, act) = (battle.clock(), acts.last());
        assert_eq!(
            audit.and(position.audit(setup)),
            Ok(()),
            "{}, seed {seed}, {clock:?}, {act:?}",
            setup.title
        );
    }
    acts.len()
}

#[test]
fn no_position_or_event_that_play_brings_about_is_refused() {
    for setup in setups() {
        for players in MATCHES {
            with_setup!(&setup, |setup| audit_throughout(setup, players, None));
        }
    }
}

#[test]
fn whatever_the_hand_does_the_battle_can_be_saved_and_plays_on_to_its_end() {
    let small = skirmishes().map(|source| (source.set_up(&[]).unwrap(), 120));
    for (setup, battles) in small.chain(setups().map(|setup| (setup, 3))) {
        let matches = MATCHES
            .into_iter()
            .rev()
            .cycle()
            .zip(0..battles)
            .map(|((players, _), seed)| (players, seed));
        let acts =
            matches.map(|it| with_setup!(&setup, |setup| audit_throughout(setup, it, Some(5))));
        assert!(acts.sum::<usize>() > 10);
    }
}
