//! The right-hand panel: who has the initiative, and the beads of each division.

use bevy_egui::egui::{Align2, Sense, Ui, WidgetType, vec2};
use galloper_core::{table::Side, umpire::count};
use galloper_rules::killer_beads::{CommandRule, Field, Leader, View};

use super::transfer::paint_bead;
use crate::{
    app::settings::coats,
    widgets::{
        self, announce,
        theme::{self, ALARM, CREAM, DIM},
    },
};

pub fn show(ui: &mut Ui, view: &View, field: &Field) {
    let values = field.values();
    let outside = |fate: &str| format!("Beyond {} of its general, a unit {fate}.", values.radius);
    let rule = match values.command {
        CommandRule::Distance => {
            "Each inch to its general takes 1 from a unit's morale.".to_owned()
        }
        CommandRule::RadiusHalt => outside("cannot move"),
        CommandRule::RadiusHalf => outside("moves at half speed"),
        CommandRule::RadiusChance => {
            outside(&format!("has a {} chance of moving", values.radius_chance))
        }
        CommandRule::RadiusRetire => outside("may only retire"),
    };
    let first = (view.clock.phase > 0)
        .then(|| format!(" The {} army moves first.", view.setup.armies[view.state.0].name));
    widgets::note(ui, rule + &first.unwrap_or_default());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::words(ui, "BEADS ON THEIR UNITS", theme::bold(10.5), theme::FAINT);
        let leaders = Side::BOTH.into_iter().flat_map(|side| field.leaders_of(side));
        for it in leaders.filter(|it| field.of_command(it.id).next().is_some()) {
            division(ui, field, it);
        }
    });
}

fn division(ui: &mut Ui, field: &Field, leader: &Leader) {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let (name, painter) = (&field.setup.command(leader.id).name, ui.painter());
    painter.rect_filled(
        row.with_max_x(row.left() + 4.0).shrink2(vec2(0.0, 1.0)),
        1,
        coats(ui.ctx(), &field.setup.armies)[leader.side],
    );
    painter.with_clip_rect(row.with_max_x(row.right() - 90.0)).text(
        row.left_center() + vec2(9.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::sans(12.0),
        CREAM,
    );
    let on_units: u16 = field.of_command(leader.id).map(|unit| u16::from(unit.troops.beads)).sum();
    let (state, ink) = match leader.state.beads() {
        _ if leader.at.is_none() => ("no general".to_owned(), ALARM),
        0 if leader.state.is_new => ("new man".to_owned(), ALARM),
        0 => (String::new(), DIM),
        beads => (format!("{} risk", field.values().bead_risk.times(beads)), ALARM),
    };
    painter.text(
        row.right_center() - vec2(34.0, 0.0),
        Align2::RIGHT_CENTER,
        &state,
        theme::sans(11.0),
        ink,
    );
    if on_units > 0 {
        paint_bead(painter, row.right_center() - vec2(6.0, 0.0), true);
        painter.text(
            row.right_center() - vec2(14.0, 0.0),
            Align2::RIGHT_CENTER,
            on_units,
            theme::bold(11.5),
            CREAM,
        );
    } else {
        painter.text(row.right_center(), Align2::RIGHT_CENTER, "none", theme::sans(11.0), DIM);
    }
    let label = format!("{name}'s units have {}. {state}", count(on_units, "bead"));
    announce(&response.on_hover_text(&label), WidgetType::Label, &label);
}
