//! The window's size as it opens.

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor, PrimaryWindow, WindowResolution},
};

use crate::app::{settings::LEAST_ROOM, window::warm_up::WARM_UP};

/// In logical pixels.
const USUAL: Vec2 = Vec2::new(1320.0, 740.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit_to_monitor);
}

/// It has no least size until its monitor is known, which may be smaller still.
pub fn window(title: &str) -> Window {
    let resolution = WindowResolution::from(USUAL.as_uvec2());
    Window { title: title.to_owned(), resolution, ..default() }
}

/// The window takes the whole of a small screen, and at least two thirds of a large one.
fn fitted(screen: Vec2) -> Vec2 {
    USUAL.clamp(screen * 2.0 / 3.0, screen)
}

/// The desktop may move a new window to another monitor, so it is watched while it warms up.
fn fit_to_monitor(
    window: Single<(&mut Window, Option<&OnMonitor>), With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    mut frames: Local<u32>,
    mut fitted_to: Local<Option<Vec2>>,
) {
    if *frames >= WARM_UP {
        return;
    }
    *frames += 1;
    let (mut window, on_monitor) = window.into_inner();
    // Bevy asks which monitor a window is on only when the window has changed.
    window.set_changed();
    let Some(monitor) = on_monitor.and_then(|on| monitors.get(on.0).ok()) else { return };
    let screen = monitor.physical_size().as_vec2() / window.scale_factor();
    if fitted_to.replace(screen) != Some(screen) {
        let size = fitted(screen);
        window.resize_constraints.min_width = LEAST_ROOM.x.min(screen.x);
        window.resize_constraints.min_height = LEAST_ROOM.y.min(screen.y);
        window.resolution.set(size.x, size.y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(physical_width: u32, physical_height: u32) -> Monitor {
        Monitor {
            name: None,
            physical_width,
            physical_height,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor: 1.0,
            video_modes: Vec::new(),
        }
    }

    /// The window as it opens on a monitor of some size and scale, with a larger one beside it.
    fn opened_on([width, height]: [u32; 2], scale: f32) -> Window {
        let mut app = App::new();
        app.add_systems(Update, fit_to_monitor);
        app.world_mut().spawn(monitor(5120, 2880));
        let own = app.world_mut().spawn(monitor(width, height)).id();
        let mut window = window("");
        window.resolution.set_scale_factor(scale);
        let window = app.world_mut().spawn((window, PrimaryWindow, OnMonitor(own))).id();
        app.update();
        app.world().get::<Window>(window).unwrap().clone()
    }

    #[test]
    fn the_window_fits_the_monitor_that_it_is_on_and_not_the_largest() {
        assert_eq!(opened_on([1280, 720], 1.0).physical_size(), UVec2::new(1280, 720));
        assert_eq!(opened_on([1920, 1080], 1.0).physical_size(), UVec2::new(1320, 740));
        assert_eq!(opened_on([3840, 2160], 1.0).physical_size(), UVec2::new(2560, 1440));
    }

    #[test]
    fn its_least_size_is_never_more_than_a_scaled_monitor_has() {
        let window = opened_on([1920, 1080], 2.0);
        assert_eq!(window.physical_size(), UVec2::new(1920, 1080));
        let least = window.resize_constraints;
        assert_eq!([least.min_width, least.min_height], [960.0, 540.0]);
    }
}
