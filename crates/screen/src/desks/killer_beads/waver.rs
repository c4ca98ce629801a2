//! The choice for units that have failed their morale tests: to retire, or to pay to hold.

use std::collections::BTreeSet;

use bevy_egui::egui::{ScrollArea, Ui, WidgetType};
use galloper_core::{
    table::{Inches, Recoil, UnitId},
    umpire::{Line, Mark, count},
};
use galloper_rules::killer_beads::{Field, Question, Regiment};

use super::{Choice, Sheet};
use crate::{
    desks::marching::panel,
    table_view::viewport::Viewport,
    widgets::{
        self, announce, chip,
        theme::{self, ALARM, CREAM, DIM},
        words,
    },
};

fn recoil(field: &Field, unit: &Regiment) -> Recoil {
    field.recoil(unit, (field.way_back(unit), field.values().retire))
}

/// Those for which retiring would be a disaster, and so are set to hold at first.
pub fn cornered(field: &Field, units: &[UnitId]) -> BTreeSet<UnitId> {
    let units = units.iter().filter_map(|&id| field.regiment(id));
    units.filter(|unit| !matches!(recoil(field, unit), Recoil::To(_))).map(|unit| unit.id).collect()
}

/// Where each unit that is to retire would end.
pub fn marks(sheet: &Sheet) -> Vec<Mark> {
    let (Some(Question::Waver(units)), Some(Choice::Hold(holding))) =
        (sheet.question(), &sheet.choice)
    else {
        return Vec::new();
    };
    let retiring =
        units.iter().filter(|id| !holding.contains(id)).filter_map(|&id| sheet.field.regiment(id));
    let marks = retiring.filter_map(|unit| {
        let Recoil::To(body) = recoil(&sheet.field, unit) else { return None };
        let (side, command, path) =
            (unit.side, Some(unit.command), vec![unit.body.centre(), body.centre()].into());
        Some([
            Mark::Route { side, line: Line::March, path, command },
            Mark::Ghost { side, stands: body.stands().collect(), command },
        ])
    });
    marks.flatten().collect()
}

pub fn show(
    ui: &Ui,
    viewport: Viewport,
    field: &Field,
    units: &[UnitId],
    holding: &mut BTreeSet<UnitId>,
) {
    panel::float(ui, viewport, |ui| {
        widgets::heading(ui, "Retire, or hold?");
        widgets::note(
            ui,
            "The losses are those that its beads would bring, if its general took none.",
        );
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
            for unit in units.iter().filter_map(|&id| field.regiment(id)) {
                panel::slip(ui, false, |ui| row(ui, field, unit, holding));
            }
        });
    });
}

fn row(ui: &mut Ui, field: &Field, unit: &Regiment, holding: &mut BTreeSet<UnitId>) {
    let (values, beads) = (field.values(), unit.troops.beads);
    panel::title(ui, field, unit, |ui| _ = widgets::caption(ui, &count(beads, "bead")));
    let expected = |beads| values.loss(beads, unit.stands()).expected();
    let (now, risk) = (expected(beads), values.hold_risk.odds().fraction());
    let held = now + risk * (expected(beads.saturating_add(1)) - now);
    let (retire, is_dire) = match recoil(field, unit) {
        Recoil::To(body) => {
            let distance = Inches::between(unit.body.centre(), body.centre());
            (format!("Falls back {distance:.0}. Expect to lose {now:.2} stands"), false)
        }
        Recoil::Gone => ("It would leave the table, and be lost".to_owned(), true),
        Recoil::Trapped => ("It is trapped, and would lose a stand at once".to_owned(), true),
    };
    let hold = format!("{} for another bead. Expect to lose {held:.2}", values.hold_risk);
    for (holds, label, odds) in [(false, "Retire", retire), (true, "Hold", hold)] {
        let is_chosen = holding.contains(&unit.id) == holds;
        ui.horizontal(|ui| {
            let choice = ui.allocate_ui([62.0, 26.0].into(), |ui| {
                ui.set_width(62.0);
                chip(ui, label, is_chosen)
            });
            announce(
                &choice.inner,
                WidgetType::Button,
                &format!("{label}: {}", field.unit_name(unit.id)),
            );
            if choice.inner.clicked() {
                _ = if holds { holding.insert(unit.id) } else { holding.remove(&unit.id) };
            }
            let ink = if is_chosen { CREAM } else { DIM };
            words(ui, odds, theme::sans(11.5), if is_dire && !holds { ALARM } else { ink });
        });
    }
}
