//! The real window, played with real clicks. It needs a display and `xdotool`:
//!
//!     xvfb-run -s "-screen 0 1280x720x24" cargo test --test suite -- --ignored

use std::{
    fs,
    path::Path,
    process::{Child, Command},
    thread::sleep,
    time::{Duration, Instant},
};

use serde::Deserialize;
use tempfile::TempDir;

/// Long enough for a slow machine that is drawing in software.
const PATIENCE: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_millis(150);
const PROBE: &str = "widgets.json";

#[derive(Clone, Debug, Deserialize, PartialEq)]
struct Widget {
    label: String,
    enabled: bool,
    x: i32,
    y: i32,
}

struct Window {
    program: Child,

    /// It holds the probe's file, and the program's data.
    folder: TempDir,
}

fn xdotool(command: &str) {
    let status = Command::new("xdotool").args(command.split(' ')).status();
    assert!(status.expect("xdotool is installed").success(), "xdotool {command}");
}

fn start(folder: &Path) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
    command.current_dir(folder).env("GALLOPER_PROBE", PROBE).env("XDG_DATA_HOME", folder);
    command.spawn().unwrap()
}

impl Window {
    fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { program: start(folder.path()), folder }
    }

    fn kill_and_open_again(&mut self) -> &mut Self {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
        fs::remove_file(self.folder.path().join(PROBE)).unwrap();
        self.program = start(self.folder.path());
        self
    }

    fn widgets(&self) -> Vec<Widget> {
        fs::read(self.folder.path().join(PROBE))
            .map(|json| serde_json::from_slice(&json).unwrap())
            .unwrap_or_default()
    }

    /// Waits for an enabled widget that `wanted` accepts to appear and keep still.
    fn find(&mut self, what: &str, wanted: impl Fn(&str) -> bool) -> Widget {
        let (start, mut last) = (Instant::now(), None);
        loop {
            let found =
                self.widgets().into_iter().find(|widget| widget.enabled && wanted(&widget.label));
            match found {
                Some(widget) if last.as_ref() == Some(&widget) => return widget,
                _ => last = found,
            }
            assert_eq!(self.program.try_wait().unwrap(), None, "the window closed");
            assert!(start.elapsed() < PATIENCE, "no {what} among {:#?}", self.widgets());
            sleep(GLANCE);
        }
    }

    fn expect(&mut self, text: &str) -> &mut Self {
        self.find(text, |label| label.contains(text));
        self
    }

    /// Clicks whichever of the labels is first to be offered, and says which it was.
    fn click_any(&mut self, labels: &[&str]) -> String {
        let Widget { label, x, y, .. } =
            self.find(&labels.join(" or "), |label| labels.contains(&label));
        xdotool(&format!(
            "search --name ^Galloper$ mousemove --window %1 {x} {y} sleep 0.4 click 1 sleep 0.6"
        ));
        label
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.click_any(&[label]);
        self
    }

    fn drag(&mut self, label: &str, onto: &str) -> &mut Self {
        let [from, to] = [label, onto].map(|wanted| self.find(wanted, |label| label == wanted));
        let place = |x: i32, y: i32| format!("mousemove --window %1 {x} {y} sleep 0.5");
        let (start, middle) =
            (place(from.x, from.y), place(from.x.midpoint(to.x), from.y.midpoint(to.y)));
        xdotool(&format!(
            "search --name ^Galloper$ {start} mousedown 1 sleep 0.5 {middle} {} mouseup 1 sleep 0.6",
            place(to.x, to.y)
        ));
        self
    }

    /// Opens a battle with seed 7. Its first frame has the table before it has been fitted between
    /// the panels, and the next can be slow, so this waits until the pointer has been noticed.
    fn begin(&mut self, title: &str) -> &mut Self {
        self.click(&format!("Choose {title}"))
            .type_into("Seed to play", "7")
            .click("Begin the battle");
        self.click("Game").expect("Seed 7").click("Game")
    }

    fn type_into(&mut self, field: &str, text: &str) -> &mut Self {
        xdotool("search --name ^Galloper$ windowfocus --sync");
        self.click(field);
        xdotool("keydown ctrl sleep 0.5 key a sleep 0.5 keyup ctrl sleep 0.5");
        xdotool(&format!("type --delay 60 {text}"));
        self
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_lesson_is_begun_from_the_title_screen_and_followed_with_real_clicks() {
    let mut window = Window::open();
    window.click("Begin with the first");
    for cue in ["to send Morel", "Press Next brigade", "for Duval", "Press Seal the orders"] {
        window.expect(cue).click("Where the guide is pointing");
    }
    window.expect("Learnt: Write it down");
}

/// It counts wakings and not the time taken, which would depend on the machine.
#[test]
#[ignore = "needs a display and xdotool"]
fn the_window_sleeps_while_it_waits_for_the_player() {
    let mut window = Window::open();
    window.click("Begin with the first").expect("Where the guide is pointing");
    let status = format!("/proc/{}/status", window.program.id());
    let wakings = || {
        let status = fs::read_to_string(&status).unwrap();
        status.lines().find(|line| line.starts_with("voluntary_ctxt_switches")).unwrap().to_owned()
    };
    let (start, mut before) = (Instant::now(), String::new());
    while std::mem::replace(&mut before, wakings()) != before {
        assert!(start.elapsed() < PATIENCE, "it has never slept for three seconds together");
        sleep(Duration::from_secs(3));
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn real_clicks_go_from_the_title_screen_through_orders_and_a_courier_to_a_combat() {
    let mut window = Window::open();
    window.begin("The Road to Simgrad");

    window.click("Junction 3").expect("3, hold").click("Junction 4").expect("3 › 4, hold");
    window
        .click("Next brigade")
        .expect("To Vasseur")
        .type_into("Order", "1,31,exit")
        .expect("30 › 31, exit");
    window.click("Advice").click("Seal the orders");

    window
        .expect("Turn 1 of 16")
        .click("No orders")
        .expect("Turn 2 of 16")
        .expect("any new orders?");
    window
        .click("Select Plotsky")
        .expect("To Plotsky")
        .click("Junction 32")
        .expect("to ride, arrives turn");
    window.click("Send the courier").expect("Plotsky is sent an order");

    let onward = ["March on until something happens", "Press on", "Draw a card"];
    while window.click_any(&onward) != "Draw a card" {}
    window
        .expect("Combat inset")
        .expect(" draw ")
        .click("Resolve this combat")
        .expect("win the combat");
    window.click("Continue").expect("retires");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn real_drags_march_a_brigade_and_route_a_courier_under_order_chits() {
    let mut window = Window::open();
    window.begin("The Crossroads");
    window.click("Give Attack").expect("Give Hale").click("Give Hold").expect("Give Pruitt");
    window.click("Give Hold").click("Seal the orders").expect("mark your chits");

    window.click("Select Burke").expect("To do: one regiment must close");
    window
        .drag("Burke on the table", "Objective: The crossroads")
        .expect("Done: one regiment must close");
    window.click("Select Hale").click("Send Attack").expect("Arrives turn 1");
    window.drag("New waypoint", "Objective: Stone Ridge").expect("Arrives turn 3");
    window.click("Lay the chits").expect("Turn 2 of 12").expect("Riding: Attack to Hale");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn real_clicks_march_a_brigade_over_the_river_and_spend_a_card_under_command_cards() {
    let mut window = Window::open();
    window.begin("Key Bridge");
    window.drag("Dole on the table", "Objective: the camp").expect("2 moving");
    let onward = ["Move", "Move and fire", "Fire", "Stand fast", "Fight", "Roll", "Carry on"];
    let is_card = |label: &str| label.starts_with("Cancel a card on");
    loop {
        let next = window.find("a question", |label| is_card(label) || onward.contains(&label));
        if is_card(&window.click_any(&[&next.label])) {
            break;
        }
    }
    let spend =
        window.find("a payment", |label| label.starts_with("Spend ") && label.ends_with(" CP"));
    window.click(&spend.label).expect("General Ames cancels 1 Casualty Card");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn real_drags_move_a_general_under_killer_beads_and_real_clicks_give_a_group_order_under_dice_bag()
{
    let mut window = Window::open();
    window.begin("The Town of Zlett");
    window
        .expect("Bavarian: move")
        .drag("General Weeb on the table", "Objective: The market cross")
        .click("Move");
    window.click("Game").click("Leave this battle");

    window.begin("Cheriton");
    while window.find("a die", |label| ["Fire the guns", "Pass"].contains(&label)).label != "Pass" {
        window.click("Fire the guns");
    }
    window
        .expect("your die")
        .click("Select Balfour")
        .click("Order: Advance")
        .expect("Balfour: Advance with 6 units");
    window.click("Give the order").expect("Balfour: Advance for ");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn real_clicks_point_a_delegate_at_an_objective_and_get_advice_for_the_rest() {
    let mut window = Window::open();
    window.begin("The Town of Zlett").expect("Bavarian: move");
    window.click("Select Baron Stumpf").click("Baron Stumpf: Objective…");
    window.click("Objective: The market cross").expect("Delegated, for the market cross");
    window.expect("2 moving").click("Advice").expect("It is the best of ");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_killed_battle_is_continued_and_saved_through_the_dialog() {
    let mut window = Window::open();
    window.begin("The Road to Simgrad").click("Advice").click("Seal the orders");
    window
        .expect("Turn 1 of 16")
        .click("No orders")
        .expect("Turn 2 of 16")
        .expect("any new orders?");
    window.click("Game").click("The umpire's hand");
    window
        .drag("Marshal Aubert on the table", "Junction 14")
        .expect("The umpire moves")
        .click("Play on");

    window
        .kill_and_open_again()
        .click("Continue")
        .expect("Turn 2 of 16")
        .expect("The umpire moves");
    window.click("Game").click("Save…");
    let save = window.find("the dialog's button", |label| label.ends_with(" Save"));
    window.click(&save.label).expect("Written to");
    assert!(window.folder.path().join("the-road-to-simgrad-turn-2.ron").exists());
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_battle_is_drawn_on_an_empty_table_saved_and_played() {
    let mut window = Window::open();
    window.click("New scenario").click("New scenario: Killer Beads").expect("2 problems");
    window.click("Terrain").click("Draw: Road");
    window
        .drag("Marshal Aubigny on the table", "Count Alarcón on the table")
        .expect("Drag it, or one");
    window.click("Armies").click("Add a division").click("Army: Imperial").click("Add a division");
    window.expect("No problems").click("Save");
    let save = window.find("the dialog's button", |label| label.ends_with(" Save"));
    window.click(&save.label).expect("Saved as untitled-battle.ron");
    let file = window.folder.path().join("galloper/scenarios/untitled-battle.ron");
    assert!(fs::read_to_string(file).unwrap().contains("Road(through:"));
    window.click("Play now").expect("French: move");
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
