//! Battles that nobody has tried: quick ones, and files that have been changed at random.
//!
//! `GALLOPER_MUTATIONS` sets how many files are tried, for a longer search.

use std::{collections::BTreeSet, sync::Arc};

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::PerSide,
    umpire::{Battle, Setup},
};
use galloper_opponent::{Computer, Doctrine, Staff};
use galloper_play::game::handbooks;
use galloper_scenario::Source;
use galloper_testing::{fixtures::skirmishes, meaning};
use rayon::prelude::*;

/// Far more than the longest battle takes.
const MOST_STEPS: usize = 200_000;

fn play_out<R: Doctrine>(setup: Arc<Setup<R>>, players: [Computer; 2], seed: Seed) {
    let (mut battle, mut staff) = (Battle::new(setup, seed), Staff::new(seed));
    for _ in 0..MOST_STEPS {
        if battle.verdict().is_some() {
            return;
        }
        staff.take_step(&mut battle, PerSide(players));
    }
    panic!("the battle of seed {seed:?} does not end");
}

#[test]
fn a_hundred_quick_battles_of_each_rule_set_are_sound_and_are_fought_to_the_end() {
    for handbook in handbooks() {
        let battles = (1..=100).into_par_iter().map(|seed| {
            let source = Source::quick(handbook, Seed(seed));
            let setup = source.set_up(handbooks(), &[]).unwrap_or_else(|faults| panic!("{faults}"));
            with_setup!(setup, |setup| {
                play_out(Arc::clone(setup), [Computer::Colonel; 2], Seed(seed));
                let lists = PerSide::from_fn(|side| {
                    let units =
                        setup.commands.iter().filter(|it| it.side == side).flat_map(|it| &it.units);
                    Vec::from_iter(units.map(|it| (it.arm, it.stands, it.profile)))
                });
                assert_eq!(lists.0[0], lists.0[1]);
                format!("{:?}", setup.ground.features())
            })
        });
        assert_eq!(battles.collect::<BTreeSet<_>>().len(), 100);
        assert_eq!(Source::quick(handbook, Seed(7)), Source::quick(handbook, Seed(7)));
    }
}

/// One word or number is replaced, dropped or doubled, or one line is.
fn mutated(text: &str, dice: &mut Dice) -> String {
    const STRANGE: [&str; 16] = [
        "0", "1", "-1", "0.01", "3", "7", "24", "255", "600", "1e30", "NaN", "", "None", "[]",
        "“x”", "(",
    ];
    let by_line = dice.d6() == 1;
    let is_a_break = |it: char| {
        if by_line { it == '\n' } else { !it.is_alphanumeric() && it != '.' && it != '_' }
    };
    let mut pieces = Vec::from_iter(text.split_inclusive(is_a_break).map(str::to_owned));
    let word = |piece: &String| piece.trim_end_matches(is_a_break).to_owned();
    let is_a_number = |piece: &String| piece.starts_with(|it: char| it.is_ascii_digit());
    // A change to a number is the likeliest to leave a battle to be played.
    let wants_a_number = !by_line && dice.d6() > 2;
    let open = Vec::from_iter((0..pieces.len()).filter(|&it| {
        !word(&pieces[it]).is_empty() && (!wants_a_number || is_a_number(&pieces[it]))
    }));
    let [index, other] = [(); 2].map(|()| open[dice.below(open.len())]);
    let new = match dice.d6() {
        1..=3 => word(&pieces[other]),
        4 => word(&pieces[index]).repeat(2),
        _ if by_line => String::new(),
        _ => STRANGE[dice.below(STRANGE.len())].to_owned(),
    };
    pieces[index] = pieces[index].replacen(&word(&pieces[index]), &new, 1);
    pieces.concat()
}

#[test]
fn a_scenario_changed_at_random_is_refused_with_a_message_or_plays_to_its_end() {
    let with_values = |source: Source| {
        let mut draft = source.draft(handbooks()).unwrap();
        draft.values = draft.handbook().published.clone();
        [draft.to_text(""), source.draft(handbooks()).unwrap().to_text("")]
    };
    let quick = handbooks().iter().map(|it| Source::quick(it, Seed(1)).text().to_owned());
    let texts = Vec::from_iter(skirmishes().flat_map(with_values).chain(quick));
    let tries = std::env::var("GALLOPER_MUTATIONS").map_or(900, |it| it.parse().unwrap());
    let played = (0..tries).into_par_iter().filter(|&seed| {
        let mut dice = Dice::new(Seed(seed), Stream::Rules);
        let text = (0..=seed % 2)
            .fold(texts[seed as usize % texts.len()].clone(), |text, _| mutated(&text, &mut dice));
        let source = Source::new(format!("seed-{seed}.ron"), text);
        // Whatever the editor opens, it must be able to show and to write.
        let draft = source.draft(handbooks()).inspect(|draft| _ = draft.postings(&draft.ground()));
        match source.set_up(handbooks(), &[]) {
            Ok(setup) => {
                assert_eq!(
                    meaning(&Source::new("saved.ron", draft.unwrap().to_text(""))),
                    meaning(&source)
                );
                with_setup!(setup, |setup| play_out(
                    Arc::clone(setup),
                    [Computer::Colonel, Computer::Random],
                    Seed(seed)
                ));
                true
            }
            Err(faults) => {
                assert!(
                    faults.count() > 0 && faults.to_string().contains("help: "),
                    "{}",
                    source.text()
                );
                false
            }
        }
    });
    let played = played.count() as u64;
    assert!((tries / 5..tries * 4 / 5).contains(&played), "{played} of {tries} were played");
}
