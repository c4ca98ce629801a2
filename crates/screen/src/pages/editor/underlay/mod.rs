//! A picture of a map to trace from. Only the editor shows it.

mod picture;
mod ruler;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    Align, Color32, ColorImage, CursorIcon, Key, Layout, Painter, PointerButton, Rect, Response,
    Slider, TextureHandle, TextureOptions, Ui, pos2,
};
use bevy_math::Vec2;
use galloper_core::table::Body;
use galloper_host::{disk, work::Job};
use galloper_play::record::Library;
use galloper_scenario::draft::{Draft, Form, Part, Tracing};

use self::{picture::Unshowable, ruler::Ruler};
use super::{
    board::{Board, course, trace},
    state::EditorState,
};
use crate::widgets::{
    self, chip, fields, name_field, pressed,
    theme::{self, ALARM, CREAM},
    words,
};

pub struct Underlay {
    /// The scenario's, in which its picture is looked for first.
    folder: Option<PathBuf>,
    library: Library,
    loading: Option<Job<Loaded>>,
    /// The name that was last looked for, and the picture if it was found.
    shown: Option<(String, Option<Picture>)>,
    fault: Option<String>,
    /// From 0 for none of it to 1 for nothing else.
    strength: f32,
    in_hand: Option<Task>,
}

struct Picture {
    /// Its size in pixels.
    shape: Vec2,
    /// Until it is first painted, and becomes a texture.
    pixels: Option<ColorImage>,
    texture: Option<TextureHandle>,
}

struct Loaded {
    name: String,
    /// Whether the player has just chosen it, and it is not the one that the scenario names.
    is_chosen: bool,
    pixels: Result<ColorImage, Unshowable>,
}

enum Task {
    Moving,
    Scaling(Ruler),
}

impl Underlay {
    pub fn new(folder: Option<PathBuf>, library: Library) -> Self {
        Self {
            folder,
            library,
            loading: None,
            shown: None,
            fault: None,
            strength: 0.7,
            in_hand: None,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn is_in_hand(&self) -> bool {
        self.in_hand.is_some()
    }

    pub fn put_down(&mut self) {
        self.in_hand = None;
    }

    fn shape(&self) -> Option<Vec2> {
        Some(self.shown.as_ref()?.1.as_ref()?.shape)
    }

    pub fn choose(&mut self, file: &Path) {
        let (file, library) = (file.to_owned(), self.library.clone());
        self.loading = Some(Job::begin(async move {
            let mut name = file.file_name().unwrap_or_default().display().to_string();
            let pixels = picture::read(&file).and_then(|bytes| {
                let pixels = picture::decode(&bytes)?;
                // With no copy it can still be traced now, and be chosen again another day.
                name = library.keep_picture(&name, &bytes).unwrap_or(name.clone());
                Ok(pixels)
            });
            Loaded { name, is_chosen: true, pixels }
        }));
    }

    /// A scenario may be anyone's, so a folder in the name is not followed.
    fn look_for(&mut self, name: String) {
        let file = Path::new(&name).file_name().unwrap_or_default();
        let places = [self.folder.as_ref().map(|it| it.join(file)), self.library.picture(file)];
        self.loading = Some(Job::begin(async move {
            let file = places.into_iter().flatten().find(|it| disk::is_file(it));
            let bytes = file.ok_or(Unshowable::Missing).and_then(|file| picture::read(&file));
            Loaded { name, is_chosen: false, pixels: bytes.and_then(|it| picture::decode(&it)) }
        }));
    }

    /// Keeps to the picture that the draft names, which Undo may change.
    pub fn attend(&mut self, draft: &mut Draft) {
        if let Some(loading) = self.loading.take_if(|it| it.is_finished()) {
            self.take_in(loading.outcome(), draft);
        }
        let wanted = draft.tracing.as_ref().map(|it| &it.picture);
        if !self.is_loading() && wanted != self.shown.as_ref().map(|(name, _)| name) {
            (self.shown, self.fault, self.in_hand) = (None, None, None);
            if let Some(name) = wanted {
                self.look_for(name.clone());
            }
        }
    }

    fn take_in(&mut self, Loaded { name, is_chosen, pixels }: Loaded, draft: &mut Draft) {
        self.fault = pixels.as_ref().err().map(|why| format!("{name} cannot be shown: {why}."));
        let picture = pixels.ok().map(|pixels| Picture {
            shape: Vec2::from(pixels.size.map(|it| it as f32)),
            pixels: Some(pixels),
            texture: None,
        });
        let was_missing = self.shape().is_none();
        match (&picture, &mut draft.tracing) {
            _ if !is_chosen => {}
            (None, _) => return,
            (_, Some(tracing)) if was_missing || tracing.picture == name => {
                tracing.picture.clone_from(&name)
            }
            (Some(it), tracing) => {
                *tracing = Some(Tracing::fitted(name.clone(), it.shape, draft.table))
            }
        }
        self.shown = Some((name, picture));
    }

    /// Its part of the Terrain tab. Says whether the player wants to choose a picture.
    pub fn controls(&mut self, ui: &mut Ui, draft: &mut Draft, board: &mut Board) -> bool {
        widgets::heading(ui, "A map to trace");
        let about = draft.tracing.as_ref().map(|it| it.picture.clone());
        widgets::note(
            ui,
            about.unwrap_or("A PNG or JPEG, as a guide. It is no part of play.".to_owned()),
        );
        if let Some(fault) = &self.fault {
            words(ui, fault, theme::sans(12.0), ALARM);
        }
        let choose = ui.horizontal(|ui| {
            let choose = ui.button("Choose a picture…");
            draft.tracing.take_if(|_| ui.button("Take it away").clicked());
            choose.clicked()
        });
        let Some(shape) = self.shape() else { return choose.inner };
        ui.horizontal_wrapped(|ui| {
            let was_in_hand = self.is_in_hand();
            if chip(ui, "Set its scale", matches!(self.in_hand, Some(Task::Scaling(_)))).clicked() {
                self.in_hand = Some(Task::Scaling(Ruler::new()));
            }
            if chip(ui, "Move it", matches!(self.in_hand, Some(Task::Moving))).clicked() {
                self.in_hand = Some(Task::Moving);
            }
            if self.is_in_hand() && !was_in_hand {
                board.put_down();
            }
            if chip(ui, "Fit the table to it", false).clicked() {
                draft.fit_table_to_tracing(shape);
            }
        });
        let slider = Slider::new(&mut self.strength, 0.0..=1.0).show_value(false);
        name_field(&fields::row(ui, "Strength", |ui| ui.add(slider)), "Strength of the picture");
        choose.inner
    }

    /// The picture veils the cloth, so the terrain and the troops are outlined on it.
    pub fn paint(&mut self, painter: &Painter, state: &EditorState) {
        let EditorState { draft, scene, postings, .. } = state;
        let (Some(tracing), Some((_, Some(picture)))) = (&draft.tracing, &mut self.shown) else {
            return;
        };
        if let Some(pixels) = picture.pixels.take() {
            picture.texture =
                Some(painter.ctx().load_texture("map", pixels, TextureOptions::LINEAR));
        }
        let Some(texture) = picture.texture.as_ref().filter(|_| self.strength > 0.0) else {
            return;
        };
        let on_screen = |low, high| {
            Rect::from_two_pos(scene.viewport.to_screen(low), scene.viewport.to_screen(high))
        };
        let half = tracing.size(picture.shape) / 2.0;
        let (place, table) =
            (on_screen(tracing.at - half, tracing.at + half), on_screen(Vec2::ZERO, draft.table));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let veil = |strength| Color32::WHITE.gamma_multiply(strength);
        // What overhangs the table is fainter, so that the edge can be seen.
        painter.image(texture.id(), place, whole, veil(self.strength * 0.2));
        painter.with_clip_rect(table).image(texture.id(), place, whole, veil(self.strength));
        for part in (0..draft.terrain.len()).map(Part::Feature) {
            if let Some(form) = draft.form_of(&part).filter(|&it| it != Form::Spot) {
                let line = course(draft.points(&part), form, draft.sort_of(&part));
                trace(painter, scene.viewport, &line, CREAM);
            }
        }
        for posting in postings {
            for block in posting.bodies.iter().flat_map(Body::blocks) {
                let line = course(block.corners().to_vec(), Form::Area, None);
                trace(painter, scene.viewport, &line, scene.coats()[posting.path.side]);
            }
        }
    }

    pub fn handle(
        &mut self,
        ui: &Ui,
        table: &Response,
        painter: &Painter,
        state: &mut EditorState,
    ) {
        let viewport = state.scene.viewport;
        match (&mut self.in_hand, &mut state.draft.tracing) {
            (Some(Task::Scaling(ruler)), _) => ruler.follow(table, painter, viewport),
            (Some(Task::Moving), Some(tracing)) if table.dragged_by(PointerButton::Primary) => {
                tracing.at = viewport.to_table(viewport.to_screen(tracing.at) + table.drag_delta());
            }
            _ => {}
        }
        if table.hovered() {
            let is_moving = matches!(self.in_hand, Some(Task::Moving));
            ui.ctx().set_cursor_icon(if is_moving {
                CursorIcon::Move
            } else {
                CursorIcon::Crosshair
            });
        }
        self.in_hand.take_if(|_| pressed(ui, Key::Escape));
    }

    /// The bar under the table, while the picture is in hand.
    pub fn prompt(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let Some(task) = &mut self.in_hand else { return };
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let stops =
                widgets::button(ui, if matches!(task, Task::Moving) { "Done" } else { "Cancel" });
            let rest = ui.with_layout(Layout::left_to_right(Align::Center), |ui| match task {
                Task::Scaling(ruler) => ruler.prompt(ui, draft),
                Task::Moving => {
                    words(ui, "Drag the picture to where it should lie.", theme::sans(13.0), CREAM);
                    false
                }
            });
            stops.clicked() || rest.inner
        });
        self.in_hand.take_if(|_| row.inner);
    }
}
