//! What is said when no window can be opened.

use std::{fs, process::Command};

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
