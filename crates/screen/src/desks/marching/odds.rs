//! The odds of a shot or an attack, as they are written on the table.

use galloper_core::{
    table::UnitId,
    umpire::{Mark, Tone},
};
use galloper_rules::common::Blow;

/// An attacker's throw and his enemy's, and what each should score.
pub fn exchange([ours, theirs]: [Option<Blow>; 2], attacker: UnitId) -> String {
    let words = |blow: Blow| format!("{} ({:.1})", blow.throw.brief(), blow.throw.expected());
    let reply = theirs.filter(|blow| blow.on == attacker).map_or("nothing".to_owned(), words);
    format!("{} against {reply}", ours.map(words).unwrap_or_default())
}

/// `hit` is what the rule set calls a hit.
pub fn odds_of_shot(shot: &Blow, hit: &str) -> Option<Mark> {
    let ([from, to], throw) = (shot.line?, &shot.throw);
    let text = format!("{}: {} for a {hit}", throw.brief(), throw.odds_of_at_least(1));
    Some(Mark::Note { at: from.midpoint(to), text, tone: Tone::Plain, command: None })
}
