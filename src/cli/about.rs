//! What the program says of itself: `completions` and `licence`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Failure, arguments::Arguments};

/// An installed program is one file, so it carries these with it.
const LICENCES: [(&str, &str); 3] = [
    ("Galloper", include_str!("../../LICENSE")),
    ("The font EB Garamond", include_str!("../../assets/fonts/EBGaramond-OFL.txt")),
    ("The font Inter", include_str!("../../assets/fonts/Inter-OFL.txt")),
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
