//! The camera over the table: where the player has put it, and its visits to combats.

use bevy_egui::egui::{Event, Key, MouseWheelUnit, PointerButton, Rect, Response, Ui, Vec2};
use bevy_math::ops::exp;
use galloper_core::table::Point;

use crate::{
    table_view::viewport::Viewport,
    widgets::{chip, is_free, pressed, pressed_at},
};

/// How long the camera takes to move by itself.
const GLIDE: f32 = 0.4;
/// Points a second, while an arrow key is held: to look about, and to aim the cross-hair.
const PAN_SPEED: f32 = 700.0;
const AIMING_SPEED: f32 = 220.0;
const ZOOM_STEP: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it is, or is going. Bevy has drawn this frame already, so a change shows in the next.
    pub viewport: Viewport,
    /// The seconds left of a glide.
    gliding: f32,
    /// Where the player had it before it went to a combat.
    home: Option<Viewport>,
    visiting: Option<[Point; 2]>,
    /// Whether the last scroll was a wheel's, which zooms. egui spreads one over several frames.
    is_wheeled: bool,
}

impl Camera {
    pub fn new(viewport: Viewport) -> Self {
        Self { viewport, gliding: 0.0, home: None, visiting: None, is_wheeled: false }
    }

    pub fn glide_to(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.gliding = GLIDE;
    }

    /// Goes to a scene as it begins, to show it in the given part of the frame, and back as it ends.
    pub fn follow(&mut self, scene: Option<([Point; 2], Rect)>) {
        let bounds = scene.map(|(bounds, _)| bounds);
        if std::mem::replace(&mut self.visiting, bounds) == bounds {
            return;
        }
        let home = self.home.take().unwrap_or(self.viewport).framed(self.viewport.frame());
        self.home = scene.map(|_| home);
        self.glide_to(scene.map_or(home, |(bounds, part)| home.close_on(bounds, part)));
    }

    /// The view so many seconds after `shown`.
    pub fn advance(&mut self, shown: Viewport, seconds: f32) -> Viewport {
        let share = seconds / self.gliding;
        self.gliding = (self.gliding - seconds).max(0.0);
        if self.gliding > 0.0 { shown.towards(self.viewport, share) } else { self.viewport }
    }

    /// Pans and zooms as the pointer and the arrow keys say.
    pub fn move_about(&mut self, ui: &Ui, table: &Response, hand_is_full: bool) {
        if table.dragged() && !(hand_is_full && table.dragged_by(PointerButton::Primary)) {
            self.viewport = self.viewport.panned(table.drag_delta());
        }
        let swipe = self.swipe(ui);
        if let Some(pointer) = table.hover_pos() {
            if swipe != Vec2::ZERO {
                self.viewport = self.viewport.panned(swipe);
            }
            let turned =
                if self.is_wheeled { ui.input(|it| it.smooth_scroll_delta.y) } else { 0.0 };
            let zoom = ui.input(|input| input.zoom_delta()) * exp(turned / 280.0);
            if zoom != 1.0 {
                self.viewport = self.viewport.zoomed(zoom, pointer);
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
            if held && (table.has_focus() || is_free(ui, key)) {
                let speed = if table.has_focus() { AIMING_SPEED } else { PAN_SPEED };
                self.viewport = self.viewport.panned(way * speed * seconds.min(0.1));
            }
        }
    }

    /// How far two fingers have moved on a trackpad. With Ctrl held they zoom instead.
    fn swipe(&mut self, ui: &Ui) -> Vec2 {
        let mut swipe = Vec2::ZERO;
        ui.input(|input| {
            for event in &input.events {
                let &Event::MouseWheel { unit, delta, modifiers, .. } = event else { continue };
                self.is_wheeled = unit != MouseWheelUnit::Point;
                if !self.is_wheeled && !modifiers.ctrl && !modifiers.command {
                    swipe += delta;
                }
            }
        });
        swipe
    }

    /// The buttons that zoom, from right to left.
    pub fn buttons(&mut self, ui: &mut Ui) {
        let zooms =
            [("+", [Key::Plus, Key::Equals], ZOOM_STEP), ("−", [Key::Minus; 2], 1.0 / ZOOM_STEP)];
        for (sign, keys, by) in zooms {
            if chip(ui, sign, false).clicked()
                || keys.iter().any(|&key| pressed(ui, key) || pressed_at(ui, key))
            {
                self.viewport = self.viewport.zoomed(by, self.viewport.frame().center());
            }
        }
        if chip(ui, "Fit", false).on_hover_text("Show the whole table (F)").clicked()
            || pressed(ui, Key::F)
        {
            self.glide_to(self.viewport.fitted());
        }
    }
}
