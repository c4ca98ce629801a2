//! What the program says of itself: `completions` and `licence`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Failure, arguments::Arguments};

/// An installed program is one file, so it carries these with it.
const LICENCES: [(&str, &str); 3] = [
    ("Galloper", include_str!("../../LICENSE")),
    ("The font EB Garamond", galloper_assets::GARAMOND_LICENCE),
    ("The font Inter", galloper_assets::INTER_LICENCE),
];

pub fn completions(shell: Shell, output: &mut dyn Write) -> Result<(), Failure> {
    // Given the output itself, the generator would panic if that failed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "galloper", &mut script);
    Ok(output.write_all(&script)?)
}

pub fn licence(output: &mut dyn Write) -> Result<(), Failure> {
    for (work, terms) in LICENCES {
        writeln!(output, "== {work} ==\n\n{}\n", terms.trim())?;
    }
    Ok(())
}
