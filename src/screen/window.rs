//! Opening the window, and letting it sleep while nothing happens.

use std::{env, panic, time::Duration};

use bevy::{
    app::PanicHandlerPlugin,
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{InstanceFlags, MemoryHints, WgpuSettings},
    },
    window::{Monitor, PrimaryWindow, RequestRedraw, WindowResolution},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, egui};
use thiserror::Error;

use super::{settings::LEAST_ROOM, theme};

const SIZE: UVec2 = UVec2::new(1320, 740);
/// Shaders are compiled over the first frames, which must not wait for the mouse to move.
const WARM_UP: u32 = 24;
/// The frames that the window takes to settle on its size.
const SETTLING: u32 = 8;

#[derive(Debug, Error)]
pub enum NoWindow {
    #[error(
        "there is no display to open a window on: the DISPLAY variable is not set\n\
         help: run Galloper from a desktop. Under Wayland, install XWayland (`xwayland` on Debian)\n\
         help: `galloper simulate`, `compare`, `check`, `report`, `map` and `sheet` need no window"
    )]
    NoDisplay,
    #[error(
        "cannot open a window: the display server did not answer\n\
         help: check that DISPLAY names a running X server. Under Wayland, install XWayland"
    )]
    NoAnswer,
    #[error(
        "cannot open a window: no graphics driver was found\n\
         help: install a Vulkan driver. Mesa's works even with no graphics card:\n  \
         Debian, Ubuntu  apt install mesa-vulkan-drivers libvulkan1\n  \
         Fedora          dnf install mesa-vulkan-drivers vulkan-loader\n  \
         Arch            pacman -S vulkan-swrast vulkan-icd-loader"
    )]
    NoDriver,
    #[error(
        "cannot open a window: {0}\n\
         help: install the X11 libraries that it needs:\n  \
         Debian, Ubuntu  apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1\n  \
         Fedora          dnf install libxkbcommon-x11 libXcursor libXi libX11-xcb\n  \
         Arch            pacman -S libxkbcommon-x11 libxcursor libxi"
    )]
    NoLibrary(String),
    #[error("cannot open a window: {0}")]
    Other(String),
    #[error("the window closed because of a fault in the graphics driver")]
    Crashed,
}

pub fn run(game: impl FnOnce(&mut App)) -> Result<(), NoWindow> {
    let needs_x = cfg!(all(unix, not(target_os = "macos")));
    if needs_x && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(NoWindow::NoDisplay);
    }
    let mut app = start()?;
    game(&mut app);
    if app.run().is_success() { Ok(()) } else { Err(NoWindow::Crashed) }
}

/// Bevy panics when it finds no display server or no graphics driver, and offers no way to ask
/// first. Neither is a bug, so the panic is caught and told plainly.
fn start() -> Result<App, NoWindow> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(|| {
        let mut app = App::new();
        app.add_plugins(plugin);
        app
    });
    panic::set_hook(usual_hook);
    app.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        cause_of(text)
    })
}

fn cause_of(panic: &str) -> NoWindow {
    let library = panic
        .split([' ', '"', '(', ':', '/'])
        .find(|word| word.starts_with("libx") || word.starts_with("libX"));
    match library {
        _ if panic.contains("GPU") => NoWindow::NoDriver,
        _ if panic.contains("XOpenDisplayFailed") => NoWindow::NoAnswer,
        Some(library) => NoWindow::NoLibrary(format!("{library} is missing")),
        None if panic.contains("LibraryOpenError") => {
            NoWindow::NoLibrary("a system library is missing".to_owned())
        }
        None => NoWindow::Other(panic.lines().next().unwrap_or("the cause is unknown").to_owned()),
    }
}

fn plugin(app: &mut App) {
    let window = Window {
        title: "Galloper".to_owned(),
        resolution: WindowResolution::new(SIZE.x, SIZE.y),
        resize_constraints: WindowResizeConstraints {
            min_width: LEAST_ROOM.x,
            min_height: LEAST_ROOM.y,
            ..default()
        },
        ..default()
    };
    let frugal = WgpuSettings {
        memory_hints: MemoryHints::MemoryUsage,
        instance_flags: InstanceFlags::empty(),
        ..default()
    };
    let plugins = (DefaultPlugins.build())
        .set(RenderPlugin { render_creation: frugal.into(), ..default() })
        // The editor may have something to ask before the window closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<PanicHandlerPlugin>()
        // Rendering a frame late would leave a sleeping window showing the one before last.
        .disable::<PipelinedRenderingPlugin>();
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(600));
    let [r, g, b, _] = theme::ROOM.to_array();
    app.add_plugins((plugins, EguiPlugin::default()))
        .insert_resource(ClearColor(Color::srgb_u8(r, g, b)))
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        // Or letters that egui has not drawn before would reach the graphics card a frame late.
        .configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput))
        .add_systems(Update, (fit_to_monitor, warm_up))
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

/// The window takes the whole of a small screen, and at least two thirds of a large one.
fn fit_to_monitor(
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut done: Local<bool>,
) {
    let largest =
        monitors.iter().map(Monitor::physical_size).max_by_key(|size| size.element_product());
    if let Some(screen) = largest.filter(|_| !*done) {
        *done = true;
        let size = window.physical_size().clamp(screen * 2 / 3, screen);
        window.resolution.set_physical_resolution(size.x, size.y);
    }
}

/// Nothing is drawn until the window has its size, which saves making its buffers twice.
fn warm_up(
    mut frames: Local<u32>,
    mut cameras: Query<&mut Camera>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if *frames < WARM_UP {
        *frames += 1;
        cameras.iter_mut().for_each(|mut camera| camera.is_active = *frames > SETTLING);
        redraws.write(RequestRedraw);
    }
}

/// `bevy_egui` reports the modifier keys every frame, and egui answers any input with another
/// frame, so the window would never sleep.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
            _ => true,
        });
    }
}
