//! A picture of the table as a file. It has the patches that the window paints, and whatever egui
//! would write over them.

mod daubs;
mod raster;
mod shapes;

use egui::{Color32, Context, Pos2, RawInput, Rect, Shape, Vec2, vec2};
use galloper_core::{
    table::{Point, Side},
    umpire::{DynView, Enquiry, Viewer},
};
use galloper_play::{
    print::finish,
    record::{Save, traces},
};
use maud::html;

pub use self::raster::png;
use crate::{
    annotate::Over,
    figures::figures,
    scene::TableScene,
    showing::Showing,
    study::{Aspect, Study, mark_of},
    theme::{self, BAR, GOLD, ROOM},
};

/// In points: the length of the table's longer side, the strip for the caption, and that for a key.
const LONGER_SIDE: f32 = 1280.0;
const CAPTION: f32 = 34.0;
const KEY: f32 = 340.0;

/// The whole table as a battle stands, in one view. It uses only what the side may know.
pub fn of_battle(save: &Save, aspect: Aspect, side: Side) -> String {
    let (view, viewer) = (save.view(Viewer::Side(side)), Viewer::Side(side));
    let study = Study::new(&view, aspect, &Enquiry::of(side));
    let mut marks = study.marks.clone();
    let last_turn = save.present().checked_sub(1).map(|moment| save.view_at(moment, viewer));
    if let Some(before) = last_turn.filter(|_| matches!(aspect, Aspect::Table | Aspect::Orders)) {
        let log = save.log(viewer);
        let left = traces([&before, &view], log.iter().filter(|it| it.turn >= before.clock.turn));
        marks.splice(..0, left.iter().map(|trace| mark_of(trace, view.setup.rules.losses)));
    }
    let mut scene = whole_table(&view, aspect);
    scene.shading.clone_from(&study.shading);
    scene.show_zones(&marks);
    let over = Over { marks: &marks, ..Over::new(&view, &scene, &study) };
    svg(&over, Showing::default(), &save.reached())
}

/// A key has a margin to itself, where it hides nothing.
fn whole_table(view: &DynView, aspect: Aspect) -> TableScene {
    let (mut scene, table) = (TableScene::bare(&view.setup), view.setup.ground.size());
    let scale = LONGER_SIDE / table.max_element();
    let margin = if aspect == Aspect::Table && view.knowledge.is_none() { 0.0 } else { KEY };
    let size = (vec2(table.x, table.y) * scale + Vec2::splat(3.0 * scale)).max(Vec2::splat(KEY));
    let frame = Rect::from_min_size(Pos2::ZERO, (size + vec2(margin, 0.0)).round());
    scene.viewport =
        scene.viewport.framed(frame).focused(table / 2.0 - Point::X * margin / scale / 2.0, scale);
    scene.figures = figures(view);
    scene
}

/// As much of the table as is in the scene's frame. `moment` says when it is.
pub fn svg(over: &Over, showing: Showing, moment: &str) -> String {
    let (frame, title) = (over.scene.viewport.frame(), &over.view.setup.title);
    let whole = frame.with_min_y(frame.top() - CAPTION);
    let Rect { min, .. } = whole;
    finish(html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(whole.width()) height=(whole.height())
            viewBox={ (min.x) " " (min.y) " " (whole.width()) " " (whole.height()) } {
            title { (title) }
            clipPath #table { rect x=(frame.min.x) y=(frame.min.y) width=(frame.width()) height=(frame.height()) {} }
            rect x=(min.x) y=(min.y) width=(whole.width()) height=(whole.height()) fill=(paint(ROOM)) {}
            g clip-path="url(#table)" {
                (daubs::scene(over.scene))
                @for shape in writing(over, showing) { (shapes::shape(&shape)) }
            }
            rect x=(min.x) y=(min.y) width=(whole.width()) height=(CAPTION) fill=(paint(BAR)) {}
            text x=(min.x + 12.0) y=(min.y + 24.0) font-family=(shapes::SERIF) font-size="22" fill=(paint(GOLD)) {
                (title) ". " (moment)
            }
        }
    })
}

/// What egui writes over the table, with no window to show it in.
fn writing(over: &Over, showing: Showing) -> Vec<Shape> {
    let context = Context::default();
    theme::install(&context);
    showing.apply(&context);
    let screen = Rect::from_min_max(Pos2::ZERO, over.scene.viewport.frame().max);
    let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
    let mut output = context.run_ui(input, |ui| _ = over.show(ui, None));
    output.textures_delta.clear();
    std::mem::take(&mut output.shapes).into_iter().map(|clipped| clipped.shape).collect()
}

/// A colour as SVG has it.
fn paint(colour: Color32) -> String {
    match colour.to_srgba_unmultiplied() {
        [.., 0] => "none".to_owned(),
        [r, g, b, u8::MAX] => format!("#{r:02x}{g:02x}{b:02x}"),
        [r, g, b, a] => format!("rgba({r},{g},{b},{:.2})", f32::from(a) / 255.0),
    }
}

/// The `d` of a path through some points.
fn through(points: impl IntoIterator<Item = [f32; 2]>, is_closed: bool) -> String {
    let points = Vec::from_iter(points.into_iter().map(|[x, y]| format!("{x:.2} {y:.2}")));
    format!("M{}{}", points.join(" "), if is_closed { "Z" } else { "" })
}
