//! Whatever Galloper saves, it opens: at any decision, and under any rule values that it accepts.
//!
//! `GALLOPER_ODD_BATTLES` sets how many battles are tried under each rule set, for a longer search.

use std::panic;

use galloper_core::{chance::Seed, table::PerSide};
use galloper_opponent::Computer;
use galloper_play::{
    game::handbooks,
    record::{BattleConfig, Save},
};
use galloper_scenario::{Handbook, Setting, Source};
use galloper_testing::{fixtures::skirmishes, solo};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde_json::Value;

use super::MATCHES;

/// A table or a deck with some of its numbers changed, and some of its entries dropped or doubled.
fn disordered(value: &Value, rng: &mut ChaCha8Rng) -> Value {
    const NUMBERS: [i16; 12] = [-128, -3, 0, 1, 2, 4, 6, 10, 20, 100, 127, 255];
    match value {
        Value::Number(_) if rng.random_ratio(1, 3) => (*NUMBERS.choose(rng).unwrap()).into(),
        Value::Bool(_) => rng.random::<bool>().into(),
        Value::Object(fields) => Value::Object(
            fields.iter().map(|(key, it)| (key.clone(), disordered(it, rng))).collect(),
        ),
        Value::Array(items) => {
            let mut items = Vec::from_iter(items.iter().map(|it| disordered(it, rng)));
            match rng.random_range(0..6) {
                0 => items.truncate(1),
                1 => items.extend(items.clone()),
                _ => {}
            }
            items.into()
        }
        _ => value.clone(),
    }
}

/// Changes to about a third of the values, mostly to their limits, that the rule set accepts.
fn odd_settings(handbook: &'static Handbook, rng: &mut ChaCha8Rng) -> Vec<Setting> {
    let mut settings = Vec::new();
    for (key, usual) in &handbook.published {
        let knob = handbook.knobs.iter().find(|it| it.key == key);
        let preset = handbook.presets.iter().find(|it| it.key == key);
        for _ in 0..if rng.random_ratio(1, 3) { 8 } else { 0 } {
            let value = if let Some(limits) = knob.map(|it| it.limits.clone()) {
                let numbers = [*limits.start(), *limits.end(), rng.random_range(limits)];
                (*numbers.choose(rng).unwrap()).into()
            } else if let Some(preset) = preset {
                preset.versions().choose(rng).unwrap().0.clone().into()
            } else {
                disordered(usual, rng)
            };
            settings.push(Setting { key: key.clone(), value });
            if handbook.accepts(&Setting::by_key(&settings)) {
                break;
            }
            settings.pop();
        }
    }
    settings
}

/// Plays a battle to its end, and opens a save of it from some of its decisions and from its end.
fn reopen_throughout(
    config: &BattleConfig,
    players: PerSide<Computer>,
    rng: &mut ChaCha8Rng,
) -> Result<(), String> {
    let mut save = config.begin().save();
    let mut stop = 0;
    while save.verdict.is_none() {
        stop += rng.random_range(1..=stop + 6);
        save.play_on(players, |game| {
            game.decision().is_some()
                && (game.audit().is_err() || game.clock().decisions_made >= stop)
        });
        let text = save.to_text();
        let opened = Save::from_text(&text).map_err(|cause| cause.to_string())?;
        if opened.to_text() != text {
            return Err("it opens as another battle".to_owned());
        }
    }
    Ok(())
}

/// The skirmishes are quick to play, and every fourth battle is a larger one.
fn try_battle(skirmish: &Source, seed: u64) -> Result<(), String> {
    let (handbook, mut rng) =
        (skirmish.heading(handbooks()).1.unwrap(), ChaCha8Rng::seed_from_u64(seed));
    let source = if seed % 4 == 3 { Source::quick(handbook, Seed(seed)) } else { skirmish.clone() };
    let settings = odd_settings(handbook, &mut rng);
    let named = |fault| {
        format!(
            "{}, seed {seed}: {fault}\n  {:?}",
            handbook.name,
            Value::from(Setting::by_key(&settings)).to_string()
        )
    };
    let config = solo(&source, seed).under(settings.clone()).map_err(|it| named(it.in_short()))?;
    let players = PerSide(MATCHES[3 + seed as usize % 3].0);
    let played = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        reopen_throughout(&config, players, &mut rng)
    }));
    played.unwrap_or_else(|_| Err("it panics".to_owned())).map_err(named)
}

#[test]
fn a_battle_saved_at_any_decision_under_any_rule_values_opens() {
    let battles: u64 = std::env::var("GALLOPER_ODD_BATTLES").map_or(24, |it| it.parse().unwrap());
    let trials = Vec::from_iter(
        skirmishes().flat_map(|it| (0..battles).map(move |seed| (it.clone(), seed))),
    );
    let faults: Vec<String> = trials
        .par_iter()
        .filter_map(|(skirmish, seed)| try_battle(skirmish, *seed).err())
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A random player sends columns back along their own tracks, which strings them out.
#[test]
fn a_battle_in_which_columns_double_back_opens() {
    let config = solo(&Source::open("key-bridge").unwrap(), 37);
    let (players, mut rng) =
        (PerSide([Computer::Colonel, Computer::Random]), ChaCha8Rng::seed_from_u64(1));
    let reopened = reopen_throughout(&config, players, &mut rng);
    assert_eq!(reopened, Ok(()));
}
