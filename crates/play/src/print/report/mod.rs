//! A battle's report: one page with the story, each turn's map, the orders, the dice and the armies.

mod dice;
mod losses;
mod orders;
mod overview;
mod story;
mod turn;

use galloper_core::{
    table::Side,
    umpire::{DynView, Honours, LogEntry, OrderRecord, Viewer},
};
use maud::{Markup, html};

use super::{
    page::{page, swatch},
    plan::{self, Insignia, Plan},
    roster::roster,
};
use crate::record::Save;

/// A save as its reader may know it.
struct Account {
    /// As each turn began, and as the battle now stands.
    moments: Vec<DynView>,
    /// The same as each commander believed it to be, once a battle in a fog is over.
    beliefs: Vec<(Side, Vec<DynView>)>,
    events: Vec<LogEntry>,
    orders: Vec<OrderRecord>,
}

pub fn report(save: &Save) -> String {
    let (setup, reader) = (&save.config.setup, save.reader());
    let moments =
        |viewer| (0..=save.present()).map(|moment| save.view_at(moment, viewer)).collect();
    let sides = Side::BOTH.into_iter().filter(|_| reader == Viewer::Umpire && save.is_fogged());
    let account = Account {
        moments: moments(reader),
        beliefs: sides.map(|side| (side, moments(Viewer::Side(side)))).collect(),
        events: save.log(reader),
        orders: save.orders(reader),
    };
    let parts = [
        ("story", "The story of the battle", account.overview()),
        ("turns", "As it happened", account.story()),
        ("losses", "Losses", account.losses()),
        ("orders", "What became of the orders", account.orders()),
        ("dice", "The dice", account.dice()),
        ("armies", "Orders of battle", account.armies(save)),
    ];
    let body = html! {
        svg.defs aria-hidden="true" {
            defs {
                (plan::patterns()) (Insignia::of(setup).pattern())
                g #ground { (plan::terrain(Plan { table: setup.ground.size() }, &setup.ground)) }
            }
        }
        header {
            p.aside { "A battle of " (setup.rules.title) ", seed " (save.config.seed.0) }
            h1 { (setup.title) }
            p { (setup.briefing) }
            p.verdict { (save.reached()) }
            p { (outcome(save, reader)) }
            nav { @for (id, heading, _) in &parts { a href={ "#" (id) } { (heading) } } }
        }
        @for (id, heading, part) in &parts {
            section id=(id) { h2 { (heading) } (part) }
        }
        footer { "Umpired by Galloper, after " (setup.rules.source) "." }
    };
    page(&format!("{}: {}", setup.title, save.reached()), "report", body)
}

fn outcome(save: &Save, reader: Viewer) -> String {
    match (save.verdict, reader) {
        (Some(verdict), _) => {
            let setup = &save.config.setup;
            let honours = verdict.winner.zip(verdict.honours).map(|(side, honours)| {
                format!(
                    " {} honours: {}. {}",
                    setup.armies[side].name,
                    honours.of(side),
                    Honours::RULE
                )
            });
            format!("{}.{}", verdict.tell(setup).working, honours.unwrap_or_default())
        }
        (None, Viewer::Side(side)) if save.is_fogged() => {
            let commander = &save.config.setup.armies[side].commander;
            format!("The battle is not over, so this is only what {commander} believes.")
        }
        (None, Viewer::Side(side)) => {
            let enemy = &save.config.setup.armies[side.enemy()].name;
            format!("The battle is not over, so the {enemy} secrets are left out.")
        }
        (None, _) => "The battle is not over, so both sides' secrets are left out.".to_owned(),
    }
}

impl Account {
    fn now(&self) -> &DynView {
        self.moments.last().expect("a battle has a present")
    }

    fn armies(&self, save: &Save) -> Markup {
        html! {
            div.sides {
                @for side in Side::BOTH {
                    @let army = &save.config.setup.armies[side];
                    div {
                        h3 { (swatch(army)) (army.name) " " small { "played by " (save.config.players[side]) } }
                        (roster(self.now(), side))
                    }
                }
            }
            p.aside { "The dark boxes are losses, and the figures are what is left." }
        }
    }
}
