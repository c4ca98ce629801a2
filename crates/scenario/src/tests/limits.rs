//! A battle far larger than any real one is read, and a file past the limits is refused.

use super::{changed, handbooks};
use crate::Source;

/// Two armies of so many commands, of ten units each, on the largest table.
fn host(commands: usize) -> Source {
    let side = |name: &str, edge: &str, north: usize| {
        let units =
            String::from_iter((0..10).map(|it| format!("(name: \"{it}\", arm: Foot, stands: 2),")));
        let command = |it: usize| {
            let at = (15 + 28 * (it % 20), north + 4 * (it / 20));
            format!("(name: \"{name} {it}\", place: (at: {at:?}), units: [{units}]),\n")
        };
        let commands = String::from_iter((0..commands).map(command));
        format!(
            "(name: \"{name}\", colour: (0, 0, 0), baseline: {edge}, commander: (name: \"{name}'s\", at: (1, {north})), commands: [{commands}]),"
        )
    };
    let sides = side("A", "South", 200) + &side("B", "North", 320);
    Source::new(
        "host.ron",
        format!(
            "(format: 1, rules: \"killer-beads\", title: \"T\", table: (600, 600), first: \"A\", victory: (turns: 1, otherwise: Draw), sides: [{sides}])"
        ),
    )
}

fn refusal(source: &Source) -> String {
    source.set_up(handbooks(), &[]).unwrap_err().to_string()
}

#[test]
fn five_thousand_units_fit_on_the_largest_table() {
    let setup = host(250).set_up(handbooks(), &[]).unwrap();
    let units: usize = setup.commands.iter().map(|it| it.units.len()).sum();
    assert_eq!(units, 5000);
    assert!(refusal(&host(251)).contains("a side has at most 2500 units, and this has 2510"));
}

#[test]
fn a_file_may_be_ten_megabytes_and_no_more() {
    let (folder, text) = (tempfile::tempdir().unwrap(), changed("zlett", &[]).text().to_owned());
    let open = |size: usize| {
        let path = folder.path().join("large.ron");
        std::fs::write(&path, format!("{text}//{}", "x".repeat(size - text.len() - 2))).unwrap();
        Source::read(&path)
    };
    assert!(open(10 << 20).unwrap().set_up(handbooks(), &[]).is_ok());
    assert!(open((10 << 20) + 1).unwrap_err().to_string().contains("larger than 10 MB"));
}

#[test]
fn too_much_of_anything_is_refused_in_a_few_words() {
    let hedge = "Hedge(course: [(0, 0), (48, 32), (0, 1), (48, 31)]),";
    for (addition, cause) in [
        ("[".repeat(100_000), "nested more than 32 deep"),
        ("1,".repeat(600_000), "more than 500000 values"),
        ("Ford(at: (1, 1)),".repeat(2001), "from 0 to 2000 features"),
        (format!("Wall(course: [{}]),", "(1, 1),".repeat(201)), "from 2 to 200 points"),
        (hedge.repeat(100), "inches of roads, rivers and walls"),
        (
            format!("Landmark(name: \"{}\", at: (1, 1)),", "x".repeat(100_000)),
            "longer than 100 letters",
        ),
        ("Wod,".repeat(1000), "more faults"),
    ] {
        let report =
            refusal(&changed("zlett", &[("terrain: [", &format!("terrain: [{addition}"))]));
        assert!(report.contains(cause) && report.len() < 50_000, "{cause}: {:.2000}", report);
    }
}
