//! The tape measure. Between units it reads the nearest edges, just as a ruling does.

use bevy_egui::egui::{
    Color32, CursorIcon, Key, Painter, PointerButton, Rect, Response, Sense, Stroke, StrokeKind,
    Ui, WidgetType, vec2,
};
use galloper_core::table::{Base, Inches, Measure, Point, RIDER_RADIUS, Ranking};

use super::figure_at;
use crate::{
    app::settings::{Showing, worded},
    table_view::{scene::TableScene, viewport::Viewport},
    widgets::{
        announce, is_free,
        theme::{self, INK},
    },
};

const TAPE: Color32 = Color32::from_rgb(250, 226, 120);

#[derive(Default)]
pub struct Tape {
    /// Whether a drag measures, where it would otherwise pan.
    pub in_hand: bool,
    /// The two places measured between. They stay until the tape is put down.
    ends: Option<[Point; 2]>,
    unrolling: bool,
}

impl Tape {
    /// Says whether the pointer is being used to measure.
    pub fn show(
        &mut self,
        ui: &Ui,
        table: &Response,
        scene: &TableScene,
        measure: Measure,
    ) -> bool {
        let viewport = scene.viewport;
        let key_held = is_free(ui, Key::T) && ui.input(|input| input.key_down(Key::T));
        let dragging = self.in_hand && table.dragged_by(PointerButton::Primary);
        let (pressed_at, pointer) =
            ui.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
        match pointer.filter(|_| dragging || key_held && (self.unrolling || table.hovered())) {
            Some(pointer) => {
                let start = viewport.to_table(pressed_at.filter(|_| dragging).unwrap_or(pointer));
                let start = self.ends.filter(|_| self.unrolling).map_or(start, |[start, _]| start);
                self.ends = Some([start, viewport.to_table(pointer)]);
                self.unrolling = true;
            }
            None => {
                self.ends = self.ends.filter(|_| self.in_hand);
                self.unrolling = false;
            }
        }
        if let Some(ends) = self.ends {
            let ends = between_nearest_edges(ends, scene);
            let length = measure.of(Inches::between(ends[0], ends[1]));
            let reading = worded(ui.ctx(), format!("{length:.2}"));
            let shown = Showing::of(ui.ctx()).lengths.unwrap_or(measure);
            let tag = draw(&ui.painter_at(viewport.frame()), viewport, ends, (&reading, shown));
            let tag = ui.interact(tag, ui.id().with("tape"), Sense::hover());
            announce(&tag, WidgetType::Label, &format!("Tape: {reading}"));
        }
        let measuring = self.in_hand || self.unrolling;
        if measuring && table.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        measuring
    }
}

/// An end of the tape that is on a unit or a rider moves to his nearest edge.
fn between_nearest_edges([from, to]: [Point; 2], scene: &TableScene) -> [Point; 2] {
    let riders = [from, to].map(|end| {
        let figure = figure_at(scene, scene.viewport.to_screen(end));
        figure.filter(|figure| figure.base().is_none()).map(|rider| rider.at)
    });
    let [from, to] = [riders[0].unwrap_or(from), riders[1].unwrap_or(to)];
    let [ours, theirs] = [from, to].map(|end| -> Vec<Base> {
        let unit = figure_at(scene, scene.viewport.to_screen(end)).map(|figure| figure.piece);
        scene
            .figures
            .iter()
            .filter(|figure| Some(figure.piece) == unit)
            .filter_map(|f| f.base())
            .collect()
    });
    let tapes: Vec<[Point; 2]> = match (&ours[..], &theirs[..]) {
        _ if ours == theirs => Vec::new(),
        ([], bases) => bases.iter().map(|base| [from, base.nearest(from)]).collect(),
        (bases, []) => bases.iter().map(|base| [base.nearest(to), to]).collect(),
        _ => {
            ours.iter().flat_map(|ours| theirs.iter().map(|theirs| ours.tape_to(theirs))).collect()
        }
    };
    let shortest = tapes.into_iter().least_by(|[from, to]| from.distance(*to));
    let [from, to] = shortest.unwrap_or([from, to]);
    let off_rim = |end: Point, other: Point, is_rider: bool| {
        if is_rider { end.move_towards(other, RIDER_RADIUS.0) } else { end }
    };
    [off_rim(from, to, riders[0].is_some()), off_rim(to, from, riders[1].is_some())]
}

/// A length of tape with its inches or centimetres marked. Returns where its reading is.
fn draw(
    painter: &Painter,
    viewport: Viewport,
    [from, to]: [Point; 2],
    (reading, measure): (&str, Measure),
) -> Rect {
    let (length, ends) = (Inches::between(from, to), [from, to].map(|end| viewport.to_screen(end)));
    let across = (ends[1] - ends[0]).normalized().rot90();
    painter.line_segment(ends, Stroke::new(6.0, INK));
    painter.line_segment(ends, Stroke::new(4.0, TAPE));
    let marks = length / measure.unit();
    for mark in 1..=marks as u32 {
        let mark = ends[0].lerp(ends[1], mark as f32 / marks);
        painter.line_segment([mark, mark + across * 2.5], Stroke::new(1.0, INK));
    }
    let text = painter.layout_no_wrap(reading.to_owned(), theme::bold(11.5), INK);
    let tag = Rect::from_center_size(
        ends[0].lerp(ends[1], 0.5) + across * vec2(28.0, 15.0),
        text.size() + vec2(10.0, 4.0),
    );
    painter.rect(tag, 4, TAPE, Stroke::new(1.0, INK), StrokeKind::Outside);
    painter.galley(tag.center() - text.size() / 2.0, text, INK);
    tag
}
