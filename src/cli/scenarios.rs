//! `list`, `show` and `check`.

use std::io::Write;

use serde::Serialize;

use super::Failure;
use crate::{
    rules::with_setup,
    scenario::Source,
    umpire::{Rules, Setup},
};

#[derive(Serialize)]
struct Listing {
    name: String,
    title: String,
    rules: &'static str,
    sides: [String; 2],
}

impl Listing {
    fn of(source: &Source) -> Result<Self, Failure> {
        fn list<R: Rules>(name: &str, setup: &Setup<R>) -> Listing {
            let sides = setup.armies.0.each_ref().map(|army| army.name.clone());
            Listing { name: name.to_owned(), title: setup.title.clone(), rules: R::NAME, sides }
        }
        Ok(with_setup!(source.set_up(&[])?, |setup| list(source.name(), &setup)))
    }
}

pub fn list(json: bool, output: &mut dyn Write) -> Result<(), Failure> {
    let listings: Vec<_> = Source::bundled().map(|s| Listing::of(&s)).collect::<Result<_, _>>()?;
    if json {
        return Ok(writeln!(output, "{}", serde_json::json!(listings))?);
    }
    for Listing { name, title, rules, sides: [one, two] } in listings {
        writeln!(output, "{name:<14} {title:<26} {rules:<16} {one} against {two}")?;
    }
    Ok(())
}

pub fn show(scenario: &str, output: &mut dyn Write) -> Result<(), Failure> {
    Ok(output.write_all(Source::open(scenario)?.text().as_bytes())?)
}

/// A sound file's title, and its rule set or else that it is a campaign.
fn checked(file: &str) -> Result<(String, &'static str), Failure> {
    let source = Source::open(file)?;
    if source.is_campaign() {
        return Ok((source.campaign()?.title, "campaign"));
    }
    Listing::of(&source).map(|listing| (listing.title, listing.rules))
}

/// Checks every file, even after one has failed.
pub fn check(files: &[String], output: &mut dyn Write) -> Result<(), Failure> {
    let mut failed = 0;
    for file in files {
        match checked(file) {
            Ok((title, kind)) => writeln!(output, "{file}: ok ({title}, {kind})")?,
            Err(failure) if files.len() == 1 => return Err(failure),
            Err(failure) => {
                eprintln!("{failure}\n");
                failed += 1;
            }
        }
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Check(failed, files.len())) }
}
