//! Scenario files, sound and unsound.

mod faults;
mod limits;
mod manual;
mod typing;

use super::Source;

/// A bundled scenario, with the first of each of some texts replaced.
pub fn changed(name: &str, changes: &[(&str, &str)]) -> Source {
    let text =
        changes.iter().fold(Source::open(name).unwrap().text().to_owned(), |text, (from, to)| {
            assert!(text.contains(from), "{name} has no {from}");
            text.replacen(from, to, 1)
        });
    Source::new("mine.ron", text)
}

/// All that a sound scenario comes to.
pub fn meaning(source: &Source) -> String {
    crate::rules::with_setup!(
        source.set_up(&[]).unwrap_or_else(|faults| panic!("{faults}")),
        |it| {
            let ground = (it.ground.size(), it.ground.features(), it.ground.roads().junctions());
            let forces = (it.basing, &it.armies, &it.commands, it.first);
            format!("{:#?}", (&it.title, &it.briefing, ground, forces, &it.victory, &it.values))
        }
    )
}

/// Fails at the first line of their meanings that differs.
pub fn assert_alike(one: &Source, other: &Source) {
    let [one, other] = [one, other].map(meaning);
    assert_eq!(one.lines().zip(other.lines()).find(|(one, other)| one != other), None);
    assert_eq!(one.len(), other.len());
}
