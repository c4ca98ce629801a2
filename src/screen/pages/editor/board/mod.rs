//! The table as the editor handles it: selecting, dragging and drawing.

mod clipboard;
mod grip;
mod marks;
mod pen;

use bevy_egui::egui::{CursorIcon, Key, PointerButton, Response, Sense, Ui, WidgetType};

pub use self::pen::Tool;
use self::{
    grip::{Grab, Grip},
    pen::Pen,
};
use super::state::Bench;
use crate::{
    scenario::draft::{Form, Part},
    screen::{
        table_view::surface::{scale_bar, switches},
        widgets::{
            announce, pressed,
            theme::{self, CREAM},
            words,
        },
    },
    table::Side,
};

#[derive(Default)]
pub struct Board {
    pen: Option<Pen>,
    grab: Option<Grab>,
}

impl Board {
    pub fn tool(&self) -> Option<Tool> {
        self.pen.as_ref().map(|pen| pen.tool)
    }

    /// Takes a tool up, or puts it down if it is in hand.
    pub fn toggle(&mut self, tool: Tool) {
        self.pen = (self.tool() != Some(tool)).then(|| Pen::new(tool));
    }

    /// While a side is `deploying`, only its troops who start on the table can be handled.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Bench, deploying: Option<Side>) {
        let frame = ui.available_rect_before_wrap();
        bench.camera.lens = bench.camera.lens.framed(frame);
        let table = ui.interact(frame, ui.id().with("table"), Sense::click_and_drag());
        announce(&table, WidgetType::Other, "The table");
        let painter = ui.painter_at(frame);
        // A drag takes hold of whatever was under the pointer when the button went down.
        let pressed_at =
            ui.input(|input| input.pointer.press_origin()).filter(|_| table.drag_started());
        let pointer = pressed_at.or(table.hover_pos()).or(table.interact_pointer_pos());
        let under = marks::show(ui, &painter, bench, pointer.filter(|_| self.pen.is_none()));
        let under =
            under.filter(|grip| deploying.is_none_or(|side| grip.is_deployed_by(side, bench)));
        match &mut self.pen {
            Some(pen) => {
                if pen.follow(ui, &table, &painter, bench) {
                    self.put_the_pen_down(ui);
                }
            }
            None => self.handle(ui, &table, under, bench),
        }
        if pressed(ui, Key::Escape) && self.pen.take().is_none() {
            bench.selected = None;
        }
        scale_bar(&painter, bench.tableau.lens, bench.draft.lengths);
        bench.camera.move_about(ui, &table, self.pen.is_some() || self.grab.is_some());
        let [mut left, mut right] = switches(ui, frame);
        bench.camera.buttons(&mut right);
        if deploying.is_none() && self.grab.is_none() && self.pen.is_none() {
            clipboard::buttons(&mut left, bench);
        }
    }

    /// With Shift held it is kept, to draw another.
    fn put_the_pen_down(&mut self, ui: &Ui) {
        self.pen = self.tool().filter(|_| ui.input(|input| input.modifiers.shift)).map(Pen::new);
    }

    fn handle(&mut self, ui: &Ui, table: &Response, under: Option<Grip>, bench: &mut Bench) {
        let (lens, can_drag) =
            (bench.tableau.lens, under.as_ref().is_some_and(|it| it.can_be_dragged(bench)));
        match (&self.grab, &under) {
            (Some(_), _) => ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
            _ if can_drag => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            (_, Some(_)) => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
            _ => {}
        }
        if table.clicked() {
            bench.selected = under.as_ref().map(|grip| grip.part.clone());
        }
        if let Some(grip) = under.as_ref().filter(|_| table.secondary_clicked()) {
            grip.take_out(&mut bench.draft);
        }
        let (origin, pointer, is_fine) = ui.input(|input| {
            (input.pointer.press_origin(), input.pointer.latest_pos(), input.modifiers.alt)
        });
        if let Some((grip, origin)) =
            under.zip(origin).filter(|_| can_drag && table.drag_started_by(PointerButton::Primary))
        {
            bench.selected = Some(grip.part.clone());
            self.grab =
                Some(Grab { grip, from: lens.to_table(origin), before: bench.draft.clone() });
        }
        if let Some((grab, pointer)) = self.grab.as_ref().zip(pointer) {
            bench.draft = grab.dragged(lens.to_table(pointer), is_fine, &bench.tableau);
        }
        if let Some(grab) = self.grab.take_if(|_| !table.dragged()) {
            bench.draft.set_down(&grab.grip.part);
        }
    }

    /// The bar under the table, which says what the mouse will do.
    pub fn prompt(&mut self, ui: &mut Ui, bench: &mut Bench) {
        if let Some(pen) = &mut self.pen {
            if pen.prompt(ui, bench) {
                self.put_the_pen_down(ui);
            }
            return;
        }
        let hint = match bench.selected.as_ref().map(|part| (part, bench.draft.form_of(part))) {
            Some((_, Some(Form::Line | Form::Area))) => {
                "Drag it, or one of its gold points. A white point pulls out a new one, and a right click takes one out."
            }
            Some((_, Some(Form::Spot))) => "Drag it to move it.",
            Some((Part::Command(_) | Part::Unit(..), _)) if !bench.draft.is_by_road() => {
                "Drag a unit or an officer, or a name for the whole command. The gold knob turns it."
            }
            _ => {
                "Click anything on the table to change it. Drag the cloth to move about, and scroll to zoom."
            }
        };
        words(ui, hint, theme::sans(13.0), CREAM);
    }
}
