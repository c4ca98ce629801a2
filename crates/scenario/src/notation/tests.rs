//! What is written is tidy, and keeps the comments that were there.

use galloper_core::table::Measure;
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Brigade {
    name: String,
    at: (f32, f32),
    units: Vec<Self>,
}

fn brigade(name: &str, units: Vec<Brigade>) -> Brigade {
    Brigade { name: name.to_owned(), at: (1.0, 2.5), units }
}

#[test]
fn a_value_is_on_one_line_if_it_fits() {
    let text = write(&brigade("Hale", vec![brigade("5th Ohio", Vec::new())]), "");
    assert_eq!(
        text,
        "(\n    name: \"Hale\",\n    at: (1, 2.5),\n\n    units: [(name: \"5th Ohio\", at: (1, 2.5), units: [])],\n)\n"
    );
}

#[test]
fn any_name_is_read_back_as_it_was_written() {
    for name in ["\"Old\" Jack\\", "“Old” Jack”,", "a\"b", "// none", "r#\"", "武田\t信玄", "6\""]
    {
        let (value, text) = (brigade(name, Vec::new()), write(&brigade(name, Vec::new()), ""));
        let parsed = parse(&text);
        assert_eq!(parsed.slips.kept, []);
        assert_eq!(read(&parsed.root.unwrap(), Measure::Inches).value, Some(value));
    }
}

#[test]
fn a_comment_stays_with_its_value_and_outlasts_it() {
    let earlier =
        "// Top\n(name: \"Hale\", units: [\n(name: \"A\"), // Of A\n// Of B\n(name: \"B\"),\n])";
    let text =
        write(&brigade("Hale", vec![brigade("C", Vec::new()), brigade("B", Vec::new())]), earlier);
    assert!(text.starts_with("// Top\n(") && text.ends_with(")\n// Of A\n"), "{text}");
    assert!(text.contains("// Of B\n        (name: \"B\""), "{text}");
}
