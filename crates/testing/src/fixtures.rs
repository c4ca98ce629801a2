//! The checked-in saves, which every later Galloper must open.
//!
//! They are skirmishes, stopped at each kind of decision and at the end. When there is a new format
//! or a new kind of decision, `cargo test write_the_missing_fixtures -- --ignored` adds its
//! files. It never rewrites one. `killer-beads.delegated.ron` was saved from the window, and has a
//! delegation and a marshal's plans. Those named `begun` hold orders that were being written.

use std::{
    fs,
    path::{Path, PathBuf},
};

use galloper_core::umpire::{DynView, RuleInfo};
use galloper_play::record::FORMAT;
use galloper_scenario::Source;

use crate::with_rules;

pub const OVER: &str = "Over";

/// The names of a rule set's kinds of decision, as a step that asks for one prints them.
pub fn decisions(rules: &RuleInfo) -> &'static [&'static str] {
    match rules.name {
        "written-orders" => &["FirstOrders", "SendOrders", "Stance"],
        "order-chits" => &["FirstOrders", "Mark", "Dispatch"],
        "command-cards" => {
            &["Move", "MoveOrFire", "Fire", "Press", "BuyOff", "Morale", "Replenish"]
        }
        "killer-beads" => &["Move", "Fire", "Waver", "Transfer"],
        "dice-bag" => &["Order", "Guns", "Ambush", "Officers"],
        other => panic!("the decisions of {other} have not been listed"),
    }
}

/// The kind of decision that is pending, or [`OVER`].
pub fn kind(view: &DynView) -> &'static str {
    let rules = view.setup.rules;
    let step = with_rules!(rules, R => view.typed::<R>().next_step().map(|it| format!("{it:?}")));
    let Some(step) = step else { return OVER };
    let is_named =
        |name: &&&str| step.split(|it: char| !it.is_alphabetic()).any(|word| word == **name);
    decisions(rules).iter().find(is_named).unwrap_or_else(|| panic!("{step} has no fixture"))
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

fn files_in(name: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder(name)).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Those of every format.
pub fn saves() -> impl Iterator<Item = PathBuf> {
    (1..=FORMAT).flat_map(|format| files_in(&format!("save-format-{format}")))
}

pub fn skirmishes() -> impl Iterator<Item = Source> {
    files_in("skirmishes").into_iter().map(|path| Source::open(path.to_str().unwrap()).unwrap())
}

pub fn path(rules: &str, kind: &str) -> PathBuf {
    folder(&format!("save-format-{FORMAT}")).join(format!("{rules}.{}.ron", kind.to_lowercase()))
}
