//! Changing a rule value that is a deck or a table. Its usual value gives the shape.

use bevy_egui::egui::{CollapsingHeader, ComboBox, DragValue, Grid, RichText, Ui, vec2};
use galloper_core::umpire::{Table, capitalised};
use serde_json::Value;

use crate::widgets::{
    self, caption, name_field,
    theme::{CREAM, GOLD},
};

/// Returns the whole value, if the player has just changed any of it.
pub fn show(ui: &mut Ui, table: &Table, given: Option<&Value>, usual: &Value) -> Option<Value> {
    let before = given.filter(|given| is_shaped_like(given, usual)).unwrap_or(usual);
    let (mut value, ink) = (before.clone(), if given.is_some() { GOLD } else { CREAM });
    let mut is_put_back = false;
    CollapsingHeader::new(RichText::new(table.label).color(ink)).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
        ui.spacing_mut().interact_size.x = 30.0;
        ui.spacing_mut().button_padding = vec2(5.0, 3.0);
        match (&mut value, usual) {
            (Value::Array(items), Value::Array(usual)) if table.heads.is_empty() => {
                deck(ui, table, items, usual)
            }
            (Value::Array(items), Value::Array(usual)) => {
                _ = Grid::new(table.key).show(ui, |ui| {
                    for (head, item) in table.heads.iter().zip(items) {
                        caption(ui, head);
                        cell(ui, &format!("{}: {head}", table.label), item, usual);
                        ui.end_row();
                    }
                })
            }
            (Value::Object(rows), _) => {
                _ = Grid::new(table.key).min_col_width(0.0).show(ui, |ui| {
                    heads(
                        ui,
                        [""].iter().chain(table.heads).copied().filter(|_| !table.heads.is_empty()),
                    );
                    for (name, it) in rows.iter_mut() {
                        row(ui, table, name, it);
                    }
                })
            }
            _ => {}
        }
        is_put_back = given.is_some() && ui.button("Put it back").clicked();
    });
    if is_put_back { Some(usual.clone()) } else { (value != *before).then_some(value) }
}

/// A file may have given it anything at all.
fn is_shaped_like(value: &Value, usual: &Value) -> bool {
    match (value, usual) {
        (Value::Array(items), Value::Array(usual)) => {
            items.iter().all(|it| is_shaped_like(it, &usual[0]))
        }
        (Value::Object(fields), Value::Object(usual)) => {
            fields.len() == usual.len()
                && usual
                    .iter()
                    .all(|(key, usual)| fields.get(key).is_some_and(|it| is_shaped_like(it, usual)))
        }
        _ => std::mem::discriminant(value) == std::mem::discriminant(usual),
    }
}

fn in_words(key: &str) -> String {
    capitalised(&key.replace('_', " "))
}

fn heads<'a>(ui: &mut Ui, heads: impl Iterator<Item = &'a str>) {
    if heads.map(|head| caption(ui, &in_words(head))).count() > 0 {
        ui.end_row();
    }
}

fn row(ui: &mut Ui, table: &Table, name: &str, value: &mut Value) {
    caption(ui, &in_words(name));
    match value {
        Value::Array(items) => {
            for (head, it) in table.heads.iter().zip(items) {
                cell(ui, &format!("{name} against {head}"), it, &[]);
            }
        }
        _ => cell(ui, &format!("{}: {name}", table.label), value, &[]),
    }
    ui.end_row();
}

/// A list that cards or bands can be added to and taken from.
fn deck(ui: &mut Ui, table: &Table, items: &mut Vec<Value>, usual: &[Value]) {
    let name = |index: usize| format!("{}: {}", table.label, index + 1);
    match &usual[0] {
        Value::Object(columns) => {
            _ = Grid::new(table.key).show(ui, |ui| {
                heads(ui, columns.keys().map(String::as_str));
                for (index, item) in items.iter_mut().enumerate() {
                    for (key, usual) in columns {
                        cell(
                            ui,
                            &format!("{} {key}", name(index)),
                            &mut item[key],
                            std::slice::from_ref(usual),
                        );
                    }
                    ui.end_row();
                }
            })
        }
        _ => {
            _ = ui.horizontal_wrapped(|ui| {
                for (index, item) in items.iter_mut().enumerate() {
                    cell(ui, &name(index), item, usual);
                }
            })
        }
    }
    ui.horizontal(|ui| {
        if widgets::named_button(ui, "Add one", &format!("Add to {}", table.label)).clicked() {
            items.push(items.last().unwrap_or(&usual[0]).clone());
        }
        if widgets::named_button(ui, "Take the last out", &format!("Take from {}", table.label))
            .clicked()
        {
            items.pop();
        }
    });
}

/// `usual` is some values of its kind. Its words are those that it may be.
fn cell(ui: &mut Ui, name: &str, value: &mut Value, usual: &[Value]) {
    if let Value::String(word) = value {
        let mut words = Vec::from_iter(usual.iter().filter_map(Value::as_str));
        words.dedup();
        let menu = ComboBox::from_id_salt(name).selected_text(word.as_str()).show_ui(ui, |ui| {
            for it in words {
                ui.selectable_value(word, it.to_owned(), it);
            }
        });
        return name_field(&menu.response, name);
    }
    let is_length = usual.first().unwrap_or(value).is_f64();
    let mut number = value.as_f64().unwrap_or_default();
    let dial =
        DragValue::new(&mut number).speed(0.05).range(-99..=999).clamp_existing_to_range(false);
    let dial = ui.add(
        dial.min_decimals(0)
            .max_decimals(usize::from(is_length))
            .custom_formatter(|it, _| (it as f32).to_string()),
    );
    name_field(&dial, name);
    if dial.changed() {
        *value = if is_length {
            ((number * 10.0).round() / 10.0).into()
        } else {
            (number.round() as i64).into()
        };
    }
}
