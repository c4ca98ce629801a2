//! A scenario's papers for a real table: a roster for each side, and a quick-reference sheet with
//! the rule values in force.

use maud::{Markup, html};
use serde_json::Value;

use super::{
    page::{page, swatch},
    roster::roster,
};
use crate::{
    table::{Inches, Side},
    umpire::{Losses, ReferenceTable, Reported, RuleValues, Rules, Setup, View, capitalised},
};

/// The rosters are as they stand in the view.
pub fn sheet<R: Reported>(view: &View<R>) -> String {
    let setup = &view.setup;
    let body = html! {
        @for side in Side::BOTH {
            @let army = &setup.armies[side];
            section.leaf {
                h2 { (swatch(army)) (army.name) " " small { (setup.title) } }
                p { (setup.briefing) }
                p { (army.briefing) }
                p.aside { (victory(view, side).join(" ")) }
                (roster(view, side))
                p.aside { "Cross off a box for each loss. " (R::LOSSES) ": ________" }
            }
        }
        section.leaf {
            h2 { (R::TITLE) " " small { "Quick reference for " (setup.title) } }
            div.reference_tables {
                (reference_table(&sequence(setup)))
                @for it in R::reference_tables(&setup.values) { (reference_table(&it)) }
                (reference_table(&going::<R>()))
            }
        }
        section.leaf {
            h2 { "Rule values in force" }
            (values(setup))
            footer { "After " (R::SOURCE) ", with Galloper's rulings and house rules." }
        }
    };
    page(&format!("{}: rosters and quick reference", setup.title), "sheet", body)
}

/// How the battle is won and lost, a sentence at a time.
fn victory<R: Rules>(view: &View<R>, side: Side) -> Vec<String> {
    let (victory, armies) = (&view.setup.victory, &view.setup.armies);
    let goals = victory
        .goals
        .iter()
        .map(|it| format!("The {} must {}.", armies[it.side()].name, it.wording()));
    let seizures = victory.objectives.iter().filter_map(|objective| {
        Some(format!(
            "{} victory: clear {} and hold it.",
            armies[objective.wins_for?].name, objective.name
        ))
    });
    let last = format!("After {} {}", R::TURN_IS, victory.turn_limit);
    let otherwise = victory
        .otherwise
        .map_or("it is a draw".to_owned(), |it| format!("the {} win", armies[it].name));
    let ending = if victory.is_on_points() {
        let worth = victory
            .objectives
            .iter()
            .filter(|it| it.worth > 0)
            .map(|it| format!("{} {}", it.name, it.worth));
        format!(
            "{last} the side with more points wins: {}. If the points are level, {otherwise}.",
            worth.collect::<Vec<_>>().join(", ")
        )
    } else {
        format!("{last} {otherwise}.")
    };
    let losses = Losses::of(side, &view.forces, &view.setup);
    let breaks = victory.break_at.map(|limit| {
        format!(
            "This army breaks with {} of its {} {}.",
            losses.that_breaks(limit),
            losses.out_of,
            R::STRENGTH.lost()
        )
    });
    let taking = victory.is_on_points().then(|| {
        format!("As a {} ends, a place passes to a side with twice the enemy's steady stands in its ring.", R::TURN_IS)
    });
    goals.chain(seizures).chain(taking).chain([ending]).chain(breaks).collect()
}

fn sequence<R: Rules>(setup: &Setup<R>) -> ReferenceTable {
    let rows = setup.phases.turn.iter().zip(1..).map(|(phase, number)| {
        let side = phase.side(setup.first).map_or("", |side| &setup.armies[side].name);
        vec![format!("{number} {}", phase.name), side.to_owned()]
    });
    let headings = vec![capitalised(R::TURN_IS), String::new()];
    ReferenceTable {
        rows: [headings].into_iter().chain(rows).collect(),
        ..ReferenceTable::new("Sequence")
    }
}

fn going<R: Rules>() -> ReferenceTable {
    let across = R::MEASURE.of(Inches(2.0));
    ReferenceTable::new("Terrain")
        .row("Off the road | Speed")
        .row("Woods, town, marsh, rough, stream | Half")
        .row("Uphill | Three-quarters")
        .row(format!("Wall, hedge, earthwork | −{across:.0}"))
        .row("River | By bridge or ford")
}

fn reference_table(ReferenceTable { heading, rows, notes }: &ReferenceTable) -> Markup {
    html! {
        div.reference_table {
            h3 { (heading) }
            @if let Some((headings, rows)) = rows.split_first() {
                table {
                    thead { tr { @for cell in headings { th { (cell) } } } }
                    @for row in rows { tr { @for cell in row { td { (cell) } } } }
                }
            }
            @for note in notes { p { (note) } }
        }
    }
}

/// Those that have a name of their own. The tables are on the quick-reference sheet.
fn values<R: Rules>(setup: &Setup<R>) -> Markup {
    let (in_force, usual) = (setup.values.by_key(), R::Values::published().by_key());
    let presets = R::Values::PRESETS.iter().map(|it| (it.key, it.label, ""));
    let switches = R::Values::SWITCHES.iter().map(|it| (it.key, it.label, ""));
    let knobs = R::Values::KNOBS.iter().map(|it| (it.key, it.label, it.unit));
    let reading = |value: &Value| match value {
        Value::Bool(is_on) => if *is_on { "yes" } else { "no" }.to_owned(),
        Value::String(name) => name.clone(),
        _ => (value.as_f64().unwrap_or_default() as f32).to_string(),
    };
    html! {
        ul.values {
            @for (key, label, unit) in presets.chain(switches).chain(knobs) {
                li {
                    span { (label) @if in_force[key] != usual[key] { " " em { "(usually " (reading(&usual[key])) ")" } } }
                    b { (reading(&in_force[key])) (unit) }
                }
            }
        }
    }
}
