//! The table as the player handles it: panning, zooming, pointing and measuring.
//!
//! The table is one egui widget, so a click or a scroll on a panel never reaches it.

mod camera;
mod labels;
mod marks;
mod tape;

use bevy_egui::egui::{
    Align, Align2, CursorIcon, Key, Layout, Painter, PointerButton, Pos2, Rect, Response, Sense,
    Stroke, Ui, UiBuilder, Vec2, vec2,
};
use bevy_math::ops::exp;

pub use self::camera::Camera;
use self::{labels::Labels, tape::Tape};
use super::{
    desk::{Intent, Target},
    lens::Lens,
    preferences::Preferences,
    tableau::{Figure, Look, Tableau},
    theme::{self, CREAM, DIM},
    widgets::{chip, pressed, words},
};
use crate::{
    table::{Inches, Junction, Piece},
    umpire::{Describe, Mark, Overlay, View},
};

/// How near, in points, the pointer must come to a piece.
const REACH: f32 = 5.0;
/// Points a second, while an arrow key is held.
const PAN_SPEED: f32 = 700.0;
const ZOOM_STEP: f32 = 1.5;
const OVERLAYS: [(Overlay, &str, Key); 3] = [
    (Overlay::CourierRoutes, "Courier routes", Key::C),
    (Overlay::ThreatZones, "Threat zones", Key::Z),
    (Overlay::LinesOfMarch, "Lines of march", Key::L),
];

/// Everything that is drawn over the table.
pub struct Over<'a, R: Describe> {
    pub view: &'a View<R>,
    pub tableau: &'a Tableau,
    pub marks: &'a [(Overlay, Mark)],
    pub selected: Option<Piece>,
    /// Pieces that a panel is pointing at.
    pub pointed_at: &'a [Piece],
    pub lit_junctions: &'a [Junction],
}

pub struct Surface {
    pub camera: Camera,
    tape: Tape,
}

impl Surface {
    pub fn new(lens: Lens) -> Self {
        Self { camera: Camera::new(lens), tape: Tape::default() }
    }

    pub fn show<R: Describe>(
        &mut self,
        ui: &mut Ui,
        over: &Over<R>,
        preferences: &mut Preferences,
        intents: &mut Vec<Intent<R>>,
    ) {
        let frame = ui.available_rect_before_wrap();
        self.camera.lens = self.camera.lens.framed(frame);
        let table = ui.interact(frame, ui.id().with("table"), Sense::click_and_drag());
        let (painter, lens) = (ui.painter_at(frame), over.tableau.lens);
        let pointer = table.hover_pos().or(table.interact_pointer_pos());

        let shown =
            over.marks.iter().filter(|(overlay, _)| !preferences.hidden_overlays.contains(overlay));
        let shown: Vec<&Mark> = shown.map(|(_, mark)| mark).collect();
        marks::routes(&painter, over, &shown);
        marks::haloes(&painter, over);
        let mut labels = Labels::new(&painter, over);
        marks::warnings(&mut labels, over, &shown);
        let junction = labels.junctions(ui, pointer);
        let named = labels.names(pointer);
        labels.places();
        marks::notes(&mut labels, over, &shown);
        scale_bar(&painter, lens);

        let figure = pointer.and_then(|pointer| figure_at(over.tableau, pointer));
        let piece = named.or(figure.map(|figure| figure.piece));
        let measuring = self.tape.show(ui, &table, over.tableau);
        if !measuring {
            let spot = pointer.map(|pointer| lens.to_table(pointer));
            intents.extend(table.clicked().then_some(Intent::Point(Target {
                piece,
                junction,
                spot,
            })));
            intents.extend(table.secondary_clicked().then_some(Intent::TakeBack));
            if junction.is_some() || piece.is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
            if let Some(piece) = piece.filter(|_| junction.is_none()) {
                table.clone().on_hover_ui_at_pointer(|ui| particulars(ui, over.view, piece));
            }
        }
        intents.extend(pressed(ui, Key::Escape).then_some(Intent::Deselect));
        self.move_about(ui, &table, measuring);
        self.tools(ui, frame, preferences);
    }

    fn move_about(&mut self, ui: &Ui, table: &Response, measuring: bool) {
        if table.dragged() && !(measuring && table.dragged_by(PointerButton::Primary)) {
            self.camera.lens = self.camera.lens.panned(table.drag_delta());
        }
        if let Some(pointer) = table.hover_pos() {
            let zoom =
                ui.input(|input| input.zoom_delta() * exp(input.smooth_scroll_delta.y / 280.0));
            if zoom != 1.0 {
                self.camera.lens = self.camera.lens.zoomed(zoom, pointer);
            }
        }
        let arrows = [
            (Key::ArrowLeft, Vec2::RIGHT),
            (Key::ArrowRight, Vec2::LEFT),
            (Key::ArrowUp, Vec2::DOWN),
            (Key::ArrowDown, Vec2::UP),
        ];
        for (key, way) in arrows {
            let (held, seconds) =
                ui.input(|input| (input.key_down(key) || input.key_pressed(key), input.stable_dt));
            if held && !ui.ctx().egui_wants_keyboard_input() {
                self.camera.lens = self.camera.lens.panned(way * PAN_SPEED * seconds.min(0.1));
            }
        }
    }

    /// The row of switches along the top of the table.
    fn tools(&mut self, ui: &mut Ui, frame: Rect, preferences: &mut Preferences) {
        let row =
            Rect::from_min_size(frame.min, vec2(frame.width(), 42.0)).shrink2(vec2(10.0, 0.0));
        let mut left = ui
            .new_child(UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Center)));
        left.spacing_mut().item_spacing.x = 5.0;
        for (overlay, name, key) in OVERLAYS {
            let hidden = &mut preferences.hidden_overlays;
            let was_on = !hidden.contains(&overlay);
            if chip(&mut left, name, was_on)
                .on_hover_text(format!("Show or hide ({})", key.name()))
                .clicked()
                || pressed(ui, key)
            {
                hidden.retain(|&other| other != overlay);
                hidden.extend(was_on.then_some(overlay));
            }
        }
        let mut right = ui
            .new_child(UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
        right.spacing_mut().item_spacing.x = 5.0;
        let zooms =
            [("+", [Key::Plus, Key::Equals], ZOOM_STEP), ("−", [Key::Minus; 2], 1.0 / ZOOM_STEP)];
        for (sign, keys, by) in zooms {
            if chip(&mut right, sign, false).clicked() || keys.iter().any(|&key| pressed(ui, key)) {
                self.camera.lens = self.camera.lens.zoomed(by, frame.center());
            }
        }
        if chip(&mut right, "Fit", false).on_hover_text("Show the whole table (F)").clicked()
            || pressed(ui, Key::F)
        {
            self.camera.glide_to(self.camera.lens.fitted());
        }
        let tape =
            chip(&mut right, "Tape", self.tape.in_hand).on_hover_text("Drag to measure, or hold T");
        self.tape.in_hand ^= tape.clicked();
    }
}

/// The figure under the pointer, or the nearest within reach of it.
fn figure_at(tableau: &Tableau, pointer: Pos2) -> Option<&Figure> {
    let lens = tableau.lens;
    let figures = tableau.figures.iter().filter(|figure| !matches!(figure.look, Look::Flag(_)));
    let distances =
        figures.map(|figure| (figure, figure.distance_to(lens.to_table(pointer), lens).0));
    let near = distances.filter(|(_, inches)| inches * lens.scale() <= REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(figure, _)| figure)
}

/// The tooltip for a piece.
pub fn particulars<R: Describe>(ui: &mut Ui, view: &View<R>, piece: Piece) {
    ui.set_max_width(290.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    words(ui, view.setup.name(piece), theme::bold(13.5), CREAM);
    for line in R::particulars(view, piece) {
        words(ui, line, theme::sans(12.0), DIM);
    }
}

fn scale_bar(painter: &Painter, lens: Lens) {
    let lengths = [48.0, 24.0, 12.0, 6.0, 3.0];
    let inches = lengths.into_iter().find(|inches| inches * lens.scale() < 170.0).unwrap_or(1.0);
    let right = lens.frame().right_bottom() - vec2(18.0, 12.0);
    let left = right - vec2(inches * lens.scale(), 0.0);
    let bar = vec![left - vec2(0.0, 5.0), left, right, right - vec2(0.0, 5.0)];
    painter.line(bar, Stroke::new(1.5, CREAM));
    painter.text(
        left.lerp(right, 0.5) - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        Inches(inches),
        theme::sans(11.5),
        CREAM,
    );
}
