//! The particulars of a command and of a unit.

use bevy_egui::egui::Ui;
use galloper_core::table::{Array, Bearing, Deployment, DicedEntry, Edge, Ranking};
use galloper_scenario::{
    Named,
    army_list::{Choice, Trait},
    draft::{Command, CommandPath, Draft, Part},
};
use serde_json::Value;

use crate::{
    pages::editor::state::EditorState,
    widgets::{
        fields::{self, row},
        named_button, note,
    },
};

const ARRAYS: [(&str, Array); 3] =
    [("Line", Array::Line), ("Column", Array::Column), ("Mass", Array::Mass)];

pub fn command(ui: &mut Ui, state: &mut EditorState, path: &CommandPath) {
    let (draft, part) = (&mut state.draft, Part::Command(path.clone()));
    let (handbook, has_traits) = (draft.handbook(), draft.may_have_units(path));
    let Some(command) = draft.command_mut(path) else { return };
    fields::name(ui, "Name", command.name);
    if has_traits {
        for it in handbook.army_list.leader.iter() {
            one_trait(ui, it, command.leader);
        }
    }
    arrival(ui, draft, path);
    place(ui, state, &part);
    if !path.is_top() {
        order(ui, state, &part);
    }
}

fn arrival(ui: &mut Ui, draft: &mut Draft, path: &CommandPath) -> Option<()> {
    let (handbook, turns, table) = (draft.handbook(), draft.victory.turns.max(1), draft.table);
    let is_unplaced = !draft.is_by_road() && draft.listed(path)?.place.is_none();
    let Command { arrives, diced_entry, under, place, .. } = draft.listed_mut(path)?;
    let unset = if path.depth() > 1 { "With his superior" } else { "At the start" };
    fields::perhaps(ui, ["Arrives", unset], arrives, 2.min(turns), 1..=turns);
    if handbook.dices_for_entries {
        let nearest = place.and_then(|place| {
            Edge::ALL.into_iter().least_by(|edge| edge.measure(table, place.at).1)
        })?;
        let die = nearest.measure(table, table).0.0.min(100.0) as u8;
        let choices = [("Here", false), ("Diced for", true)];
        if let Some(is_diced_for) = fields::choice(ui, "Enters", &diced_entry.is_some(), choices) {
            *diced_entry = is_diced_for.then_some(DicedEntry { edge: nearest, die });
        }
    }
    if let Some(DicedEntry { edge, die }) = diced_entry {
        fields::choose(ui, "Along", edge, Edge::ALL.map(|edge| (format!("{edge:?}"), edge)));
        row(ui, "On a die of", |ui| {
            fields::dial(ui, "Faces of the die", die, 2..=u8::MAX, " faces")
        });
    }
    under.take_if(|name| ui.button(format!("He is not under {name}")).clicked());
    if is_unplaced && ui.button("Put him on the table").clicked() {
        *place = Some(Deployment::at(table / 2.0));
    }
    Some(())
}

pub fn unit(ui: &mut Ui, state: &mut EditorState, path: &CommandPath, index: usize) {
    let (army_list, part) = (&state.draft.handbook().army_list, Part::Unit(path.clone(), index));
    let Some(unit) = state.draft.command_mut(path).and_then(|it| it.units.get_mut(index)) else {
        return;
    };
    fields::name(ui, "Name", &mut unit.name);
    let kind = army_list.kind_of(unit);
    let kinds = army_list.kinds.iter().map(|it| (&it.name, Some(&it.name)));
    let picked = fields::choice(ui, "Kind", &kind.map(|it| &it.name), kinds).flatten();
    for kind in army_list.kinds.iter().filter(|it| Some(&it.name) == picked) {
        army_list.convert(unit, kind);
    }
    let sizes =
        kind.into_iter().flat_map(|kind| kind.sizes()).map(|stands| (stands.to_string(), stands));
    fields::choose(ui, "Stands", &mut unit.stands, sizes);
    for it in army_list.troops.iter().filter(|it| it.is_for(unit.arm)) {
        one_trait(ui, it, &mut unit.troops);
    }
    place(ui, state, &part);
    order(ui, state, &part);
}

/// What goes without saying is left unsaid.
fn one_trait(ui: &mut Ui, Trait { key, label, unset, choice, .. }: &Trait, traits: &mut Named) {
    let given = traits.get(key).cloned();
    let value = match choice {
        Choice::Words(words) => {
            let blank = Some(unset).filter(|it| !words.contains(it));
            let choices = words
                .iter()
                .chain(blank)
                .map(|it| (it, (it != unset).then(|| Value::from(it.as_str()))));
            fields::choice(ui, label, &given, choices).unwrap_or(given.clone())
        }
        &Choice::Number { least, most, first } => {
            let mut number = given.as_ref().and_then(Value::as_u64);
            fields::perhaps(
                ui,
                [label, unset],
                &mut number,
                first.into(),
                least.into()..=most.into(),
            );
            number.map(Value::from)
        }
        Choice::Flag => {
            let mut is_so = given.is_some();
            ui.checkbox(&mut is_so, label);
            is_so.then_some(true.into())
        }
    };
    match value {
        Some(value) => traits.insert(key.clone(), value),
        None => traits.remove(key),
    };
}

/// How a unit or a command is formed, and which way it faces.
pub fn place(ui: &mut Ui, state: &mut EditorState, part: &Part) -> Option<()> {
    let (ground, path, draft) = (state.ground(), part.path()?, &mut state.draft);
    let command = draft.command(&path).filter(|_| !draft.is_by_road())?;
    let (own, has_units) = (command.place?, !command.units.is_empty());
    let together = command.units.iter().all(|unit| unit.place.is_none()).then_some(own.formed);
    if matches!(part, Part::Unit(..)) {
        let formed = draft.place(part).unwrap_or(own).formed;
        let shown = if formed == Array::Line { formed } else { Array::Column };
        if let Some(formed) = fields::choice(ui, "Formed in", &shown, ARRAYS.into_iter().take(2)) {
            draft.break_ranks(&path, &ground);
            draft.set_place(part, Deployment { formed, ..draft.place(part)? });
        }
    } else if has_units {
        // The side's commander has only a point in a file, so his own units can be only in line.
        let arrays = ARRAYS.into_iter().take(if path.is_top() { 1 } else { ARRAYS.len() });
        let picked =
            fields::choice(ui, "Drawn up in", &together, arrays.map(|(name, it)| (name, Some(it))));
        picked.flatten().and_then(|formed| draft.draw_up(&path, formed));
    }
    let mut degrees = Bearing::of(draft.pose_of(part, &ground)?.facing).0 as u16;
    if row(ui, "Facing", |ui| fields::dial(ui, "Facing", &mut degrees, 0..=359, "°")).changed() {
        draft.face(part, Bearing(degrees.into()), &ground);
    }
    Some(())
}

fn order(ui: &mut Ui, state: &mut EditorState, part: &Part) {
    row(ui, "In the list", |ui| {
        for (label, by) in [("Up", -1), ("Down", 1)] {
            if named_button(ui, label, &format!("Move {label}")).clicked() {
                state.selected = state.draft.reorder(part, by).or(Some(part.clone()));
            }
        }
    });
    if state.draft.is_by_road() && matches!(part, Part::Command(_)) {
        note(ui, "It comes on by whichever of its side's entries its first orders name.");
    }
}
