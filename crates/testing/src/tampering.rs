//! Editing saves at random.
//!
//! `GALLOPER_EDITS` sets how many edits are tried on each fixture, for a longer search.

use std::{env, fs, ops::Range, panic};

use galloper_play::record::Save;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::fixtures;

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "5", "9", "40", "255", "65535", "-1", "0.01", "NaN"];

/// Where each number and each word that is not a field's name is, from the rule values on.
fn values(text: &str) -> Vec<Range<usize>> {
    let start = text.find("\n values:").unwrap_or(0);
    let words = text[start..].split(|it: char| !(it.is_alphanumeric() || "_.-:".contains(it)));
    let words = words.filter(|word| !word.is_empty() && !word.ends_with(':'));
    let place = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    words.map(|word| place(word)..place(word) + word.len()).collect()
}

/// A value put in place of another, or a bracketed part left out or said twice.
fn edit(text: &str, values: &[Range<usize>], rng: &mut ChaCha8Rng) -> (Range<usize>, String) {
    // The present position matters most, and is the smaller part.
    let past = text.find("\n history:").unwrap_or(text.len());
    let present = values.partition_point(|it| it.start < past);
    let among = if rng.random_ratio(2, 3) { &values[..present] } else { values };
    let place = among.choose(rng).unwrap().clone();
    let is_word = |place: &&Range<usize>| text[place.start..].starts_with(char::is_alphabetic);
    if rng.random_ratio(1, 5)
        && let Some(part) = enclosing(text, place.start)
    {
        let twice = format!("{0}, {0}", &text[part.clone()]);
        let with_comma = part.start..part.end + usize::from(text[part.end..].starts_with(','));
        return if rng.random() { (part, twice) } else { (with_comma, String::new()) };
    }
    let new = if is_word(&&place) {
        let words: Vec<_> = values.iter().filter(is_word).collect();
        &text[(*words.choose(rng).unwrap()).clone()]
    } else {
        NUMBERS.choose(rng).unwrap()
    };
    (place, new.to_owned())
}

/// From the last opening bracket before a place to its partner.
fn enclosing(text: &str, place: usize) -> Option<Range<usize>> {
    let (start, mut depth) = (text[..place].rfind('(')?, 0);
    let length = text[start..].find(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0
    })?;
    Some(start..start + length + 1)
}

/// So many texts, each of which differs from some compact RON by one edit.
pub fn edits_of(text: &str, count: usize) -> Vec<String> {
    let text = text.replace(':', ": ");
    let (values, mut rng) = (values(&text), ChaCha8Rng::seed_from_u64(1));
    let edited = |_| {
        let (place, new) = edit(&text, &values, &mut rng);
        [&text[..place.start], &new, &text[place.end..]].concat()
    };
    (0..count).map(edited).collect()
}

/// Edits every fixture in many ways, and fails if `play` panics on any that is not refused.
pub fn survives_edits(play: fn(Save)) {
    let edits = env::var("GALLOPER_EDITS").map_or(40, |it| it.parse().unwrap());
    let (mut crashes, mut refused, mut played) = (Vec::new(), 0, 0);
    for path in fixtures::saves() {
        let text = fs::read_to_string(&path).unwrap();
        let (values, mut rng) = (values(&text), ChaCha8Rng::seed_from_u64(1));
        for _ in 0..edits {
            let (place, new) = edit(&text, &values, &mut rng);
            let edited = [&text[..place.start], &new, &text[place.end..]].concat();
            match panic::catch_unwind(|| Save::from_text(&edited).map(play).is_ok()) {
                Ok(true) => played += 1,
                Ok(false) => refused += 1,
                Err(_) => {
                    let lead = &text[text.floor_char_boundary(place.start - 50)..place.start];
                    crashes.push(format!(
                        "{:?}: {lead:?} {} → {new}",
                        path.file_name(),
                        &text[place]
                    ));
                }
            }
        }
    }
    assert!(crashes.is_empty(), "{}", crashes.join("\n"));
    assert!(refused > edits && played > edits, "{refused} refused, and {played} played");
}
