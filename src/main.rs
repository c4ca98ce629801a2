//! The `galloper` program.

use std::{env, io, process::ExitCode};

fn main() -> ExitCode {
    galloper::run(env::args_os(), &mut io::stdout())
}
