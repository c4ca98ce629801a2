//! A side's order of battle, with a row of boxes for each unit.

use galloper_core::{
    table::{Side, Whereabouts},
    umpire::{DynView, Track, count},
};
use maud::{Markup, html};

pub fn roster(view: &DynView, side: Side) -> Markup {
    let setup = &view.setup;
    html! {
        table {
            @if view.forces.commander(side).is_some_and(|officer| officer.leads.is_none()) {
                tr.command { th.name colspan="3" { (setup.armies[side].commander) " " small { "commanding" } } }
            }
            @for command in view.forces.of(side) {
                @let (listed, entry) = (setup.command(command.id), view.details.roster_entry(command.id));
                @let rating = if view.clock.decisions_made == 0 { listed.leader.clone() } else { entry.rating };
                @let arrival = (listed.arrives > 1).then(|| format!("from {} {}", view.setup.rules.turn_is, listed.arrives));
                @let superior = listed.superior.map(|id| setup.command(id)).filter(|it| it.superior.is_some());
                @let fate = (!command.whereabouts.in_play()).then(|| entry.status.to_lowercase());
                @let notes = [Some(rating), superior.map(|it| format!("under {}", it.name)), arrival, fate];
                @let notes: Vec<_> = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
                tr.command { th.name colspan="3" { (listed.name) " " small { (notes.join(" · ")) } } }
                @for (unit, &track) in listed.units.iter().zip(&entry.tracks) {
                    tr.gone[track.crossed == track.boxes || command.whereabouts == Whereabouts::Fled] {
                        td.name { span { (unit.name) } " " small { (unit.profile) ", " (count(unit.stands, "stand")) } }
                        td.track { (boxes(track)) }
                        td.figure { @if track.crossed > 0 { (track.boxes - track.crossed) " of " } (track.boxes) }
                    }
                }
            }
        }
    }
}

fn boxes(Track { boxes, crossed, .. }: Track) -> Markup {
    html! { @for index in 0..boxes { i.crossed[index >= boxes - crossed] {} } }
}
