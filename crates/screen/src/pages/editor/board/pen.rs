//! Drawing something new: by a click at each point, or by one drag.

use bevy_egui::egui::{
    Align, Button, CursorIcon, Key, Layout, Painter, PointerButton, Response, Stroke, Ui,
};
use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{Outline, Path, Point, Side},
};
use galloper_scenario::draft::{Form, Part, Sort};

use super::{
    grip::{course, snapped},
    marks::trace,
};
use crate::{
    pages::editor::state::EditorState,
    widgets::{
        self, pressed,
        theme::{self, CREAM, GOLD, INK},
        words,
    },
};

/// In points on the screen: how near a click must be to an end to finish there, and how far apart
/// the points of a line are that is drawn freehand.
const AGAIN: f32 = 9.0;
const PACE: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Terrain(Sort),
    Junction,
    Objective,
    Zone(Side),
}

pub struct Pen {
    pub tool: Tool,
    points: Vec<Point>,
    /// The way that a drag has come, if one is drawing the whole shape. It is never empty.
    stroke: Option<Vec<Point>>,
}

impl Tool {
    fn sort(self) -> Option<Sort> {
        if let Self::Terrain(sort) = self { Some(sort) } else { None }
    }

    fn form(self) -> Form {
        match self {
            Self::Terrain(sort) => sort.form(),
            Self::Junction | Self::Objective => Form::Spot,
            Self::Zone(_) => Form::Area,
        }
    }
}

impl Pen {
    pub fn new(tool: Tool) -> Self {
        Self { tool, points: Vec::new(), stroke: None }
    }

    /// Says whether it has finished.
    pub fn follow(
        &mut self,
        ui: &Ui,
        table: &Response,
        painter: &Painter,
        state: &mut EditorState,
    ) -> bool {
        let (viewport, form) = (state.scene.viewport, self.tool.form());
        let is_a_road = self.tool.sort() == Some(Sort::Road);
        let snap = |at, joins| snapped(viewport.to_table(at), &state.draft, &state.scene, joins);
        let pointer = table.hover_pos().or(table.interact_pointer_pos());
        let at = pointer.map(|it| snap(it, is_a_road));
        if table.drag_started_by(PointerButton::Primary)
            && self.points.is_empty()
            && form != Form::Spot
        {
            self.stroke =
                ui.input(|input| input.pointer.press_origin()).map(|it| vec![snap(it, is_a_road)]);
        }
        let apart = |one: Point, other: Point| one.distance(other) * viewport.scale();
        let is_let_go = table.drag_stopped_by(PointerButton::Primary);
        let mut is_finished = pressed(ui, Key::Enter);
        match (&mut self.stroke, at.zip(pointer)) {
            (Some(stroke), Some((at, pointer))) => {
                let gone = apart(stroke[stroke.len() - 1], at);
                let is_short = gone < PACE / 2.0 && stroke.len() > 1;
                self.points = [&stroke[..stroke.len() - usize::from(is_short)], &[at]].concat();
                if gone > PACE {
                    stroke.push(snap(pointer, false));
                }
                if form == Form::Area {
                    self.close(state.draft.terrain.len(), |one, other| {
                        apart(one, other) < PACE / 2.0
                    });
                }
                is_finished |= is_let_go;
            }
            (None, Some((at, _))) if table.clicked() || is_let_go => {
                let first = self.points.first().filter(|_| form == Form::Area);
                let is_again =
                    first.into_iter().chain(self.points.last()).any(|&end| apart(end, at) <= AGAIN);
                if !is_again {
                    self.points.push(at);
                }
                is_finished |= is_again || form == Form::Spot;
            }
            _ => {}
        }
        if (table.secondary_clicked() || pressed(ui, Key::Backspace)) && self.points.pop().is_none()
        {
            return true;
        }
        self.paint(painter, state, at.filter(|_| self.stroke.is_none()));
        if table.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        is_finished && self.finish(state)
    }

    /// Makes an area of a drag: the loop that it has drawn or, if it has gone fairly straight, the
    /// box between its ends. `number` is the feature's, so that no two have the same shape.
    fn close(&mut self, number: usize, are_near: impl Fn(Point, Point) -> bool) {
        const WINDING: f32 = 1.6;
        let [from, to] = [self.points[0], self.points[self.points.len() - 1]];
        if Path::from(self.points.clone()).length().0 > WINDING * from.distance(to) {
            self.points.pop_if(|_| are_near(from, to));
        } else {
            let mut dice = Dice::new(Seed(0), Stream::Decoration(number as u32));
            self.points = self.tool.sort().unwrap_or(Sort::Field).filling([from, to], &mut dice);
        }
    }

    fn paint(&self, painter: &Painter, state: &EditorState, next: Option<Point>) {
        let (viewport, points) =
            (state.scene.viewport, Vec::from_iter(self.points.iter().copied().chain(next)));
        trace(painter, viewport, &course(points.clone(), self.tool.form(), self.tool.sort()), GOLD);
        for at in points {
            _ = painter.circle(viewport.to_screen(at), 4.0, GOLD, Stroke::new(1.2, INK));
        }
    }

    /// A drag that has come to nothing is forgotten.
    fn finish(&mut self, state: &mut EditorState) -> bool {
        self.points.dedup();
        let is_flat = self.tool.form() == Form::Area && Outline(self.points.clone()).area() < 0.25;
        if self.points.len() < self.tool.form().fewest_points() || is_flat && self.stroke.is_some()
        {
            if self.stroke.take().is_some() {
                self.points.clear();
            }
            return false;
        }
        let (points, draft) = (std::mem::take(&mut self.points), &mut state.draft);
        let made = match self.tool {
            Tool::Terrain(sort) => Some(draft.add_feature(sort, points)),
            Tool::Junction => draft.add_junction(points[0]).map(Part::Junction),
            Tool::Objective => Some(draft.add_objective(points[0])),
            Tool::Zone(side) => {
                draft.army_mut(side).zone = Some(Outline(points));
                Some(Part::Zone(side))
            }
        };
        made.map(|part| state.selected = Some(part)).is_some()
    }

    /// Says whether it has finished, or been given up.
    pub fn prompt(&mut self, ui: &mut Ui, state: &mut EditorState) -> bool {
        let (form, is_begun) = (self.tool.form(), !self.points.is_empty());
        let hint = match (self.tool, form) {
            (Tool::Junction, _) => "Click a road.",
            (_, Form::Spot) => "Click where it is to be.",
            _ if is_begun => "Click the last point again to finish. A right click takes it back.",
            (_, Form::Line) => "Drag along its course, or click each of its points.",
            (_, Form::Area) => {
                "Drag round it, or across a box for it to fill. Or click each of its corners."
            }
        };
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let gives_up = widgets::button(ui, "Cancel").clicked();
            let finish = Button::new("Finish").min_size([0.0, 34.0].into());
            let finishes = form != Form::Spot
                && ui.add_enabled(self.points.len() >= form.fewest_points(), finish).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                words(ui, hint, theme::sans(13.0), CREAM)
            });
            gives_up || finishes && self.finish(state)
        });
        row.inner
    }
}
