//! The camera over the table: where the player has put it, and its visits to combats.

use bevy_egui::egui::Rect;

use crate::{screen::lens::Lens, table::Point};

/// How long the camera takes to move by itself.
const GLIDE: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it is, or is going. Bevy has drawn this frame already, so a change shows in the next.
    pub lens: Lens,
    /// The seconds left of a glide.
    gliding: f32,
    /// Where the player had it before it went to a combat.
    home: Option<Lens>,
    visiting: Option<[Point; 2]>,
}

impl Camera {
    pub fn new(lens: Lens) -> Self {
        Self { lens, gliding: 0.0, home: None, visiting: None }
    }

    pub fn glide_to(&mut self, lens: Lens) {
        (self.lens, self.gliding) = (lens, GLIDE);
    }

    /// Goes to a scene as it begins, to show it in the given part of the frame, and back as it ends.
    pub fn follow(&mut self, scene: Option<([Point; 2], Rect)>) {
        let bounds = scene.map(|(bounds, _)| bounds);
        if std::mem::replace(&mut self.visiting, bounds) == bounds {
            return;
        }
        let home = self.home.take().unwrap_or(self.lens).framed(self.lens.frame());
        self.home = scene.map(|_| home);
        self.glide_to(scene.map_or(home, |(bounds, part)| home.close_on(bounds, part)));
    }

    /// The view so many seconds after `shown`.
    pub fn advance(&mut self, shown: Lens, seconds: f32) -> Lens {
        let share = seconds / self.gliding;
        self.gliding = (self.gliding - seconds).max(0.0);
        if self.gliding > 0.0 { shown.towards(self.lens, share) } else { self.lens }
    }
}
