//! Tests of the built program. They share one binary, because each would link Bevy again.

mod command_line;
mod golden;
mod lab;
mod names;
mod outputs;
mod saves;
mod scenario;
mod verdicts;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
