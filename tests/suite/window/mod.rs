//! The real window, played with real clicks. It needs a display and `xdotool`:
//!
//!     xvfb-run -s "-screen 0 1280x720x24" cargo test --test suite -- --ignored --test-threads 1

mod battles;
mod input;
mod opening;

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
/// A hand rests on a button for long enough that the window goes to sleep, and then holds it down
/// for a moment. These are seconds.
const REST: f32 = 1.5;
const HOLD: f32 = 0.12;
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

fn start(folder: &Path, variables: &[(&str, &str)]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
    command.current_dir(folder).env("GALLOPER_PROBE", PROBE).env("XDG_DATA_HOME", folder);
    command.envs(variables.iter().copied()).spawn().unwrap()
}

impl Window {
    fn open() -> Self {
        Self::open_with(&[])
    }

    fn open_with(variables: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { program: start(folder.path(), variables), folder }
    }

    fn kill_and_open_again(&mut self) -> &mut Self {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
        fs::remove_file(self.folder.path().join(PROBE)).unwrap();
        self.program = start(self.folder.path(), &[]);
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
        self.click_where(&labels.join(" or "), |label| labels.contains(&label))
    }

    fn click_where(&mut self, what: &str, wanted: impl Fn(&str) -> bool) -> String {
        let Widget { label, x, y, .. } = self.find(what, wanted);
        xdotool(&format!("search --name ^Galloper$ mousemove --window %1 {x} {y}"));
        xdotool(&format!("sleep {REST} mousedown 1 sleep {HOLD} mouseup 1 sleep 0.6"));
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

    /// Opens a battle with seed 7, and its side panels. Its first frame has the table before it has been fitted between
    /// the panels, and the next can be slow, so this waits until the pointer has been noticed.
    fn begin(&mut self, title: &str) -> &mut Self {
        self.click(&format!("Choose {title}"))
            .type_into("Seed to play", "7")
            .click("Begin the battle");
        if !self.expect("View: Table").shows("Dispatches") {
            self.click("Armies").click("Log").expect("Dispatches");
        }
        self.click("Game").expect("Seed 7").click("Game")
    }

    fn type_into(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(field).keys("key --delay 0 ctrl+a").keys(&format!("type --delay 0 {text}"))
    }

    /// Gives the window the keyboard, and then runs one of `xdotool`'s commands for keys.
    fn keys(&mut self, command: &str) -> &mut Self {
        xdotool("search --name ^Galloper$ windowfocus --sync");
        xdotool(command);
        self
    }

    /// Waits until the window has slept for three seconds together. It counts wakings and not the
    /// time taken, which would depend on the machine.
    fn let_sleep(&mut self) -> &mut Self {
        let status = format!("/proc/{}/status", self.program.id());
        let wakings = || {
            let status = fs::read_to_string(&status).unwrap();
            let line = status.lines().find(|line| line.starts_with("voluntary_ctxt_switches"));
            line.unwrap().to_owned()
        };
        let (start, mut before) = (Instant::now(), String::new());
        while std::mem::replace(&mut before, wakings()) != before {
            assert!(start.elapsed() < PATIENCE, "it has never slept for three seconds together");
            sleep(Duration::from_secs(3));
        }
        self
    }

    fn shows(&self, text: &str) -> bool {
        self.widgets().iter().any(|widget| widget.label.contains(text))
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
