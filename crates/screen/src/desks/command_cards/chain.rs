//! A command's entry in the order of battle: its officers, its stands, and any danger it is in.

use bevy_egui::egui::{Sense, Stroke, Ui, vec2};
use galloper_core::umpire::{RosterEntry, count};
use galloper_rules::command_cards::{BEST_STATUS, Field, Leader, View};

use super::Sheet;
use crate::{
    app::settings::coats,
    battle::panels::roster,
    widgets::{
        one_line,
        theme::{self, ALARM, CREAM, DIM, FAINT, GOLD},
        words,
    },
};

const PITCH: f32 = 12.0;

/// A disc for each of a brigade's officers, a gold ring for each who is `coming`, and a faint one
/// for each place left.
pub fn officers(ui: &mut Ui, field: &Field, brigade: &Leader, coming: usize) {
    let (status, coat) =
        (brigade.state.status.unwrap_or(0), coats(ui.ctx(), &field.setup.armies)[brigade.side]);
    let (row, _) =
        ui.allocate_exact_size(vec2(PITCH * f32::from(BEST_STATUS), 14.0), Sense::hover());
    for place in 0..BEST_STATUS {
        let centre = row.left_center() + vec2(PITCH * (f32::from(place) + 0.5), 0.0);
        match usize::from(place).checked_sub(status.into()) {
            None => ui.painter().circle(centre, 4.0, coat, Stroke::new(1.5, CREAM)),
            Some(beyond) if beyond < coming => {
                ui.painter().circle_stroke(centre, 4.0, Stroke::new(1.5, GOLD))
            }
            Some(_) => ui.painter().circle_stroke(centre, 3.0, Stroke::new(1.0, FAINT)),
        };
    }
}

impl Sheet {
    pub(super) fn entry(&self, ui: &mut Ui, view: &View, entry: &RosterEntry) {
        let leader = self.field.leader(entry.command);
        let is_said_above = self.field.superior(leader.id).is_some_and(|above| {
            above.whereabouts == leader.whereabouts
                && view.setup.command(above.id).arrives == view.setup.command(leader.id).arrives
        });
        if !entry.status.is_empty() && !is_said_above {
            words(ui, &entry.status, theme::sans(11.5), theme::of_tone(entry.tone));
        }
        if let Some(corps) = self.field.corps(leader.id).filter(|corps| !corps.is_captured) {
            let status = self.field.total_status(leader.id);
            one_line(
                ui,
                format!("{} · Status {status}", count(corps.reserve, "reserve officer")),
                theme::sans(11.5),
                DIM,
            );
        }
        let perils = self.preview.iter().flat_map(|preview| &preview.outlook);
        for &(_, peril) in perils.filter(|(corps, ..)| *corps == leader.id) {
            words(
                ui,
                self.field.warning(peril),
                theme::sans(11.5),
                if peril.is_imminent { ALARM } else { GOLD },
            );
        }
        let coming = self.field.officers_riding_to(leader.id);
        if coming > 0 && leader.state.status.is_some() {
            one_line(
                ui,
                format!("{} on the way", count(coming, "officer")),
                theme::sans(11.5),
                GOLD,
            );
        }
        if !entry.tracks.is_empty() {
            roster::tracks(ui, &view.setup, &entry.tracks);
        }
    }
}
