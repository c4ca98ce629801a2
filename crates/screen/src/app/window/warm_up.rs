//! The window's first frames.

use bevy::{prelude::*, window::RequestRedraw};

/// Shaders are compiled over the first frames, which must not wait for the mouse to move.
pub const WARM_UP: u32 = 24;
/// The frames that the window takes to settle on its size.
const SETTLING: u32 = 8;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, hold_cameras_back).add_systems(Last, warm_up);
}

/// Nothing is drawn until the window has its size, which saves making its buffers twice. A camera
/// must start before Bevy works out what it sees, or it never draws what was there first.
fn hold_cameras_back(mut frames: Local<u32>, mut cameras: Query<&mut Camera>) {
    if *frames <= SETTLING {
        *frames += 1;
        for mut camera in &mut cameras {
            camera.is_active = *frames > SETTLING;
        }
    }
}

fn warm_up(mut frames: Local<u32>, mut redraws: MessageWriter<RequestRedraw>) {
    if *frames < WARM_UP {
        *frames += 1;
        redraws.write(RequestRedraw);
    }
}
