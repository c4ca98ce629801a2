//! What must hold of saves and of the umpire's hand, under every rule set.

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    table::PerSide,
    umpire::{Battle, DynSetup, DynView, Viewer},
};
use galloper_opponent::{Computer, Staff};
use galloper_play::{
    game::handbooks,
    record::{BattleConfig, Position, Save},
};
use galloper_scenario::Source;
use galloper_testing::{COLONELS, any_act, fixtures::skirmishes, solo, with_rules};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Conformant, MATCHES, setups};

/// Saves a battle at every `nth` decision, and each time plays on from the file. Whatever any of
/// the saves had lost would make it end as another battle.
fn check_saves(config: &BattleConfig, players: PerSide<Computer>, nth: u32) {
    let mut save = config.begin().save();
    let mut unbroken = save.clone();
    unbroken.play_on(players, |_| false);
    let mut decision = 0;
    while save.verdict.is_none() {
        save.play_on(players, |it| {
            it.clock().decisions_made == decision && it.decision().is_some()
        });
        save = Save::from_text(&save.to_text()).unwrap();
        decision += nth;
    }
    let (end, unbroken) = (save.to_text(), unbroken.to_text());
    let difference = end.lines().zip(unbroken.lines()).find(|(one, other)| one != other);
    assert!(end == unbroken, "{}, {:?}: {difference:?}", config.setup.title, config.seed);
}

#[test]
fn a_battle_saved_at_any_decision_plays_on_identically() {
    for source in skirmishes() {
        for (players, seed) in MATCHES {
            check_saves(&solo(&source, seed), PerSide(players), 1);
        }
    }
    for source in Source::bundled() {
        check_saves(&solo(&source, 1), COLONELS, 37);
    }
}

/// Plays a battle, with the hand at work before one step in `rarity`. Returns the acts carried out.
fn audit_throughout<R: Conformant>(
    any: &DynSetup,
    (players, seed): ([Computer; 2], u64),
    rarity: Option<u32>,
) -> usize {
    let setup = &any.typed::<R>().unwrap();
    let (mut battle, mut staff) =
        (Battle::new(Arc::clone(setup), Seed(seed)), Staff::new(Seed(seed)));
    let (mut rng, mut acts) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    while battle.verdict().is_none() {
        if rarity.is_some_and(|rarity| rng.random_ratio(1, rarity)) {
            let before = battle.snapshot();
            let act = any_act(&DynView::new(any, battle.view(Viewer::Both)), &mut rng);
            match battle.intervene(&act) {
                Ok(()) if battle.is_fogged() && act.changes_a_piece() => panic!("{act:?} in a fog"),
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
            with_rules!(setup.rules, R => audit_throughout::<R>(&setup, players, None));
        }
    }
}

#[test]
fn whatever_the_hand_does_the_battle_can_be_saved_and_plays_on_to_its_end() {
    let small = skirmishes().map(|source| (source.set_up(handbooks(), &[]).unwrap(), 120));
    for (setup, battles) in small.chain(setups().map(|setup| (setup, 3))) {
        let matches = MATCHES
            .into_iter()
            .rev()
            .cycle()
            .zip(0..battles)
            .map(|((players, _), seed)| (players, seed));
        let acts = matches
            .map(|it| with_rules!(setup.rules, R => audit_throughout::<R>(&setup, it, Some(5))));
        // In a fog it can only drop markers.
        let is_fogged = with_rules!(setup.rules, R => {
            Battle::new(setup.typed::<R>().unwrap(), Seed(0)).is_fogged()
        });
        let least = if is_fogged { 0 } else { 10 };
        assert!(acts.sum::<usize>() > least);
    }
}
