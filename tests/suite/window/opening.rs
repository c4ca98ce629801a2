//! What is first drawn, and what is said when no window can be opened.

use std::{fs, process::Command, thread, time::Instant};

use super::{GLANCE, PATIENCE, Window};

/// Whether a fifth of the screen or more is green.
fn shows_cloth() -> bool {
    let flags = "-window root -resize 32x18! -depth 8 rgb:-".split(' ');
    let picture = Command::new("import").args(flags).output().expect("ImageMagick is installed");
    let (pixels, _) = picture.stdout.as_chunks::<3>();
    let green = pixels.iter().filter(|&&[red, green, blue]| green > 80 && green > red.max(blue));
    5 * green.count() > pixels.len()
}

fn wait_for_cloth() {
    let start = Instant::now();
    while !shows_cloth() {
        assert!(start.elapsed() < PATIENCE, "the table is not drawn");
        thread::sleep(GLANCE);
    }
}

#[test]
#[ignore = "needs a display and ImageMagick"]
fn the_first_table_is_drawn_without_any_input() {
    let _window = Window::open();
    wait_for_cloth();
}

#[test]
#[ignore = "needs a display, ImageMagick and OpenGL"]
fn with_no_vulkan_the_table_is_drawn_by_opengl() {
    let _window = Window::open_with(&[("VK_ICD_FILENAMES", "/nonexistent")]);
    wait_for_cloth();
}

#[test]
#[ignore = "needs a display"]
fn with_no_graphics_driver_it_says_what_to_install() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
    let run = command
        .env("VK_ICD_FILENAMES", "/nonexistent")
        .env("WGPU_BACKEND", "vulkan")
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&run.stderr);
    assert_eq!(run.status.code(), Some(1), "{errors}");
    assert!(errors.contains("no graphics driver") && !errors.contains("panicked"), "{errors}");
}

#[test]
#[ignore = "needs a display"]
fn with_an_x11_library_missing_it_says_what_to_install() {
    // The loader gives up at an empty file, as it does when it finds none.
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("libxkbcommon-x11.so.0"), "").unwrap();
    fs::write(folder.path().join("libxkbcommon-x11.so"), "").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
    let run = command.env("LD_LIBRARY_PATH", folder.path()).output().unwrap();
    let errors = String::from_utf8_lossy(&run.stderr);
    assert_eq!(run.status.code(), Some(1), "{errors}");
    assert!(
        errors.contains("libxkbcommon-x11.so is missing") && errors.contains("apt install"),
        "{errors}"
    );
}
