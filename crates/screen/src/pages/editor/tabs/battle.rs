//! The battle as a whole: its title, its rules, its table and its basing.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Popup, Ui};
use bevy_math::Vec2;
use galloper_core::table::{Inches, Measure, PerSide, Side, is_usual};
use galloper_opponent::{Computer, Player};
use galloper_scenario::draft::{Draft, STAND, TABLE};

use crate::widgets::{
    self, caption,
    fields::{self, row},
    name_field,
};

pub fn show(ui: &mut Ui, draft: &mut Draft, players: &mut PerSide<Player>) {
    fields::name(ui, "Title", &mut draft.title);
    let button = row(ui, "Rule set", |ui| ui.button(draft.handbook().title));
    name_field(&button, "Rule set");
    let menu = Popup::menu(
        &button.on_hover_text("Another keeps whatever it has a use for. Undo brings back the rest"),
    );
    let rules = menu.show(|ui| fields::rule_sets(ui, "Change to")).and_then(|menu| menu.inner);
    if let Some(rules) = rules {
        draft.change_rules(rules);
    }
    fields::prose(ui, "Briefing", &mut draft.briefing);
    let names = Side::BOTH.map(|side| draft.army(side).name.clone());
    let first = fields::choice(
        ui,
        "First",
        &draft.side_named(&draft.first),
        names.iter().zip(Side::BOTH.map(Some)),
    );
    if let Some(side) = first.flatten() {
        draft.first.clone_from(&names[side as usize]);
    }

    widgets::heading(ui, "The table");
    let mut size = draft.table.to_array().map(Inches);
    if pair(ui, ("Size", "Table"), size.each_mut(), (TABLE, draft.lengths)) {
        draft.resize(Vec2::from_array(size.map(|it| it.0)));
    }
    fields::choose(
        ui,
        "Lengths",
        &mut draft.lengths,
        [("Inches", Measure::Inches), ("Centimetres", Measure::Centimetres)],
    );

    widgets::heading(ui, "Basing");
    let (mut basing, mut is_changed) = (draft.basing.unwrap_or_default(), false);
    for (arm, size) in
        [("Foot", &mut basing.foot), ("Horse", &mut basing.horse), ("Guns", &mut basing.guns)]
    {
        is_changed |=
            pair(ui, (arm, arm), [&mut size.width, &mut size.depth], (STAND, draft.lengths));
    }
    if is_changed {
        draft.basing = Some(basing).filter(|it| !is_usual(it));
    }

    ui.separator();
    let [human, colonel] = [Player::Human, Player::Computer(Computer::Colonel)];
    let seats = [
        (&*names[0], [human, colonel]),
        (&names[1], [colonel, human]),
        ("Both", [human; 2]),
        ("Neither", [colonel; 2]),
    ];
    fields::choose(ui, "Play now as", &mut players.0, seats);
}

/// A width and a depth. Says whether either has been changed.
fn pair(
    ui: &mut Ui,
    (label, of): (&str, &str),
    [width, depth]: [&mut Inches; 2],
    (limits, measure): (RangeInclusive<f32>, Measure),
) -> bool {
    row(ui, label, |ui| {
        let is_changed = fields::length(ui, &format!("{of} width"), width, limits.clone(), measure);
        caption(ui, "wide by");
        is_changed | fields::length(ui, &format!("{of} depth"), depth, limits, measure)
    })
}
