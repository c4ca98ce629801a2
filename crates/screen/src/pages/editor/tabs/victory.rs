//! How the battle is won.

use bevy_egui::egui::Ui;
use galloper_core::{
    chance::Percent,
    table::{Junction, Side},
    umpire::capitalised,
};
use galloper_scenario::draft::{Draft, Goal, MOST_TURNS, Otherwise, Part};

use super::tool;
use crate::{
    pages::editor::{
        board::{Board, Tool},
        particulars::gates,
        state::EditorState,
    },
    widgets::{
        self,
        fields::{self, row},
        named_button,
    },
};

pub fn show(ui: &mut Ui, state: &mut EditorState, board: &mut Board) {
    let (handbook, draft) = (state.draft.handbook(), &mut state.draft);
    let label = format!("{}s", capitalised(handbook.turn_is));
    row(ui, &label, |ui| fields::dial(ui, &label, &mut draft.victory.turns, 1..=MOST_TURNS, ""));
    let (mut share, usual) =
        (draft.victory.break_at.map(|it| it.0), handbook.break_at.map(|it| it.0));
    let unset = usual.map_or("Never".to_owned(), |share| format!("The usual {share}%"));
    fields::perhaps(ui, ["Breaks at", &unset], &mut share, usual.unwrap_or(50), 1..=100);
    draft.victory.break_at = share.map(Percent);
    widgets::note(ui, "An army that has lost this percentage of its strength has lost the battle.");
    let wins =
        draft.sides.iter().map(|army| (army.name.clone(), Otherwise::Wins(army.name.clone())));
    fields::choose(
        ui,
        "Otherwise",
        &mut draft.victory.otherwise,
        wins.chain([("Draw".to_owned(), Otherwise::Draw)]),
    );
    widgets::note(ui, "Who wins if nothing else decides it.");

    if draft.is_by_road() {
        widgets::heading(ui, "Marching off");
        goals(ui, draft);
    }
    widgets::heading(ui, "Objectives");
    widgets::note(ui, "When time runs out, the side whose objectives are worth more wins.");
    for part in (0..state.draft.victory.objectives.len()).map(Part::Objective) {
        let name = state.draft.name_of(&part).unwrap_or_default();
        if ui.selectable_label(state.selected.as_ref() == Some(&part), name).clicked() {
            state.go_to(part);
        }
    }
    tool(ui, board, Tool::Objective, ["New objective", "Then click where it is to be"]);
}

/// Says whether it is to be kept.
fn goal(
    ui: &mut Ui,
    Goal::Exit { side, commands, by }: &mut Goal,
    noun: &str,
    ways_off: &[Junction],
) -> bool {
    ui.set_width(ui.available_width());
    ui.horizontal(|ui| {
        fields::dial(ui, &format!("{side} must march off"), commands, 1..=99, "");
        widgets::note(ui, format!("{side} {noun}s must leave"));
    });
    gates(ui, "Exits", by, ways_off);
    !named_button(ui, "Drop this goal", &format!("Drop the goal of {side}")).clicked()
}

fn goals(ui: &mut Ui, draft: &mut Draft) {
    let (ways_off, noun) = (draft.gates(), draft.handbook().command_is);
    draft
        .victory
        .goals
        .retain_mut(|it| widgets::slip().show(ui, |ui| goal(ui, it, noun, &ways_off)).inner);
    for side in Side::BOTH {
        let name = draft.army(side).name.clone();
        let has_one = draft.victory.goals.iter().any(|Goal::Exit { side, .. }| *side == name);
        if !has_one && ui.button(format!("Give {name} a way off")).clicked() {
            let by = draft.army(side.enemy()).entries.clone();
            draft.victory.goals.push(Goal::Exit { side: name, commands: 1, by });
        }
    }
}
