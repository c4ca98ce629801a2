//! The mouse and the keys as hands use them, on a window that sleeps between times.

use std::{fs, process::Command, thread::sleep, time::Instant};

use galloper_play::record::Save;
use galloper_testing::zlett;

use super::{GLANCE, PATIENCE, Window};

/// A keyboard layout, for as long as this is kept.
struct Layout;

impl Layout {
    fn of(country: &str) -> Self {
        assert!(Command::new("setxkbmap").arg(country).status().unwrap().success());
        Self
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        let _ = Command::new("setxkbmap").arg("us").status();
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn the_window_sleeps_while_it_waits_and_every_click_that_wakes_it_lands() {
    let mut window = Window::open();
    window.click("Begin with the first").expect("Where the guide is pointing").let_sleep();
    for _ in 0..4 {
        window.click("Rules").expect("Quick reference").click("Close").let_sleep();
        assert!(!window.shows("Quick reference"));
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_quick_ctrl_s_saves_and_a_held_enter_does_not_agree_to_overwrite() {
    let mut window = Window::open();
    window.begin("The Town of Zlett").let_sleep();
    let file = window.folder.path().join("the-town-of-zlett-bound-1.ron");
    let earlier = zlett(2);
    fs::write(&file, &earlier).unwrap();
    window.keys("key --delay 0 ctrl+s").expect("Save the battle").let_sleep();
    window.keys("keydown Return sleep 2.5 keyup Return").expect("Overwrite").let_sleep();
    assert_eq!(fs::read_to_string(&file).unwrap(), earlier);

    window.keys("key Return").expect("Written to").let_sleep();
    assert_eq!(Save::open(&file).unwrap().reached(), "Bound 1 of 10");
}

#[test]
#[ignore = "needs a display, xdotool and setxkbmap"]
fn the_digits_give_orders_on_an_azerty_keyboard_however_fast_they_are_typed() {
    let mut window = Window::open();
    window.expect("Choose The Crossroads");
    let _azerty = Layout::of("fr");
    window.begin("The Crossroads").expect("Give Burke");
    // These are what the keys for 4 and 3 give without Shift.
    window.keys("key --delay 0 apostrophe apostrophe quotedbl").click("Seal the orders");
    window.expect("mark your chits");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn ctrl_c_closes_a_sleeping_window_with_its_orders_kept() {
    let mut window = Window::open();
    window.begin("The Road to Simgrad").click("Junction 3").expect("3, hold").let_sleep();
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", window.program.id())])
        .status()
        .unwrap();
    let start = Instant::now();
    while window.program.try_wait().unwrap().is_none() {
        assert!(start.elapsed() < PATIENCE, "it is still open");
        sleep(GLANCE);
    }
    assert_eq!(window.program.wait().unwrap().code(), Some(130));
    window.kill_and_open_again().click("Continue").expect("3, hold");
}
