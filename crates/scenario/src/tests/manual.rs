//! The examples in the format's reference are true.

use galloper_rules::DiceBag;

use super::{handbooks, meaning};
use crate::{Kind, Source, army_list::Choice};

const REFERENCE: &str = include_str!("../../../../docs/scenarios.md");
const VALUES: &str = include_str!("../../../../docs/rule-values.md");

fn blocks(page: &'static str, language: &str) -> Vec<&'static str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn every_example_is_a_sound_file() {
    let examples = [blocks(REFERENCE, "ron"), blocks(VALUES, "ron")].concat();
    let kinds = examples.iter().map(|&text| {
        let source = Source::new("example.ron", text);
        match source.kind() {
            Kind::Scenario => _ = meaning(&source),
            Kind::Campaign => {
                _ = source
                    .campaign::<DiceBag>(handbooks())
                    .unwrap_or_else(|faults| panic!("{faults}"))
            }
            Kind::HouseRules => {
                _ = source.house_rules(handbooks()).unwrap_or_else(|faults| panic!("{faults}"))
            }
        }
        source.kind()
    });
    let [scenario, campaign, house_rules] = [Kind::Scenario, Kind::Campaign, Kind::HouseRules];
    assert_eq!(Vec::from_iter(kinds), [scenario, scenario, scenario, campaign, house_rules]);
}

#[test]
fn the_example_of_a_report_is_what_check_prints() {
    let text = blocks(REFERENCE, "ron")[0]
        .replace("turns:", "truns:")
        .replace("first: \"Union\"", "first: \"Onion\"");
    let report = Source::new("mine.ron", text).set_up(handbooks(), &[]).unwrap_err();
    assert_eq!(report.to_string(), blocks(REFERENCE, "text")[0].trim_end());
}

#[test]
fn every_rule_value_and_every_trait_is_in_the_manual() {
    for handbook in handbooks() {
        for key in handbook.published.keys() {
            assert!(VALUES.contains(&format!("`{key}`")), "{key}");
        }
        for known in handbook.army_list.leader.iter().chain(&handbook.army_list.troops) {
            let words = if let Choice::Words(words) = &known.choice { &words[..] } else { &[] };
            for word in words.iter().chain([&known.key]) {
                assert!(REFERENCE.contains(word), "{word}");
            }
        }
    }
}
