//! A battle's report: one page with the armies, the story in maps, the orders and the dice.

mod dice;
mod losses;
mod orders;
mod story;
mod turn;

use maud::{Markup, html};

use super::{
    page::{page, swatch},
    plan::{self, Insignia, Plan},
    roster::roster,
};
use crate::{
    record::{Recorded, Save},
    table::Side,
    umpire::{Event, Telling, View, Viewer},
};

/// A save as its reader may know it.
struct Account<'a, R: Recorded> {
    /// As each turn began, and as the battle now stands.
    moments: Vec<View<R>>,
    events: Vec<(&'a Event<R>, Telling)>,
}

pub fn report<R: Recorded>(save: &Save<R>) -> String {
    let (setup, reader) = (&save.setup, save.reader());
    let events = save.history.events.iter().filter(|event| event.is_known_to(reader));
    let account = Account {
        moments: save.moments().into_iter().map(|moment| save.view(moment, reader)).collect(),
        events: events.map(|event| (&**event, event.tell(setup))).collect(),
    };
    let parts = [
        ("armies", "Orders of battle", account.armies(save)),
        ("losses", "Losses", account.losses()),
        ("story", "The story of the battle", account.story()),
        ("orders", "What became of the orders", account.orders()),
        ("dice", "The dice", account.dice()),
    ];
    let body = html! {
        svg.defs aria-hidden="true" {
            defs {
                (plan::patterns()) (Insignia::of(setup).pattern())
                g #ground { (plan::terrain(Plan { table: setup.ground.size() }, &setup.ground)) }
            }
        }
        header {
            p.aside { "A battle of " (R::TITLE) ", seed " (save.config.seed.0) }
            h1 { (setup.title) }
            p { (setup.briefing) }
            p.verdict { (save.reached()) }
            p { (outcome(save, reader)) }
            nav { @for (id, heading, _) in &parts { a href={ "#" (id) } { (heading) } } }
        }
        @for (id, heading, part) in &parts {
            section id=(id) { h2 { (heading) } (part) }
        }
        footer { "Umpired by Galloper, after " (R::SOURCE) "." }
    };
    page(&format!("{}: {}", setup.title, save.reached()), "report", body)
}

fn outcome<R: Recorded>(save: &Save<R>, reader: Viewer) -> String {
    match (save.now.snapshot.verdict, reader) {
        (Some(verdict), _) => format!("{}.", verdict.tell(&save.setup).working),
        (None, Viewer::Side(side)) => {
            let enemy = &save.setup.armies[side.enemy()].name;
            format!("The battle is not over, so the {enemy} secrets are left out.")
        }
        (None, _) => "The battle is not over, so both sides' secrets are left out.".to_owned(),
    }
}

impl<R: Recorded> Account<'_, R> {
    fn now(&self) -> &View<R> {
        self.moments.last().expect("a battle has a present")
    }

    fn armies(&self, save: &Save<R>) -> Markup {
        html! {
            div.sides {
                @for side in Side::BOTH {
                    @let army = &save.setup.armies[side];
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
