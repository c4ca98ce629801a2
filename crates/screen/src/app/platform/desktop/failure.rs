//! Why a window could not be opened, and what to install.

use thiserror::Error;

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
         help: install a driver for Vulkan or OpenGL. Mesa's works even with no graphics card:\n  \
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

pub(super) fn cause_of(panic: &str) -> NoWindow {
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
