//! The frame of a page that needs no other file, and no script.

use galloper_core::umpire::Army;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub fn page(title: &str, kind: &str, body: Markup) -> String {
    finish(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(galloper_assets::PAGE_STYLE)) }
            }
            body class=(kind) { (body) }
        }
    })
}

/// A name may hold characters that no escaping makes legal in XML.
pub fn finish(markup: Markup) -> String {
    let is_illegal =
        |it: char| it.is_control() && it != '\n' || matches!(it, '\u{fffe}' | '\u{ffff}');
    markup.into_string().replace(is_illegal, " ") + "\n"
}

pub fn coat(army: &Army) -> String {
    let [r, g, b] = army.colour;
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// A patch of an army's colour.
pub fn swatch(army: &Army) -> Markup {
    html! { i.swatch style={ "background:" (coat(army)) } {} }
}

/// A turn's name in a table: that before the first has none.
pub fn turn_or_start(turn: u16) -> String {
    if turn == 0 { "start".to_owned() } else { turn.to_string() }
}
