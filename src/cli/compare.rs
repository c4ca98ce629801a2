//! `compare`.

use std::io::{self, Write};

use galloper_play::lab::{Comparison, Detail, Difference};
use galloper_scenario::plainly;
use serde::Serialize;
use serde_json::Value;

use super::{
    Failure,
    arguments::Compare,
    figures::{Results, SeriesHeading, print_table},
    progress::Progress,
};

#[derive(Serialize)]
struct Findings<'a> {
    #[serde(flatten)]
    about: SeriesHeading<'a>,
    key: &'a str,
    versions: Vec<Version<'a>>,
}

#[derive(Serialize)]
struct Version<'a> {
    value: &'a Value,
    #[serde(flatten)]
    results: Results<'a>,
    /// From the first version, which has none. There is one for each measure.
    differences: Vec<Option<Difference>>,
}

pub fn compare(Compare { trial, vary }: &Compare, output: &mut dyn Write) -> Result<(), Failure> {
    let usual = trial.battle.open()?;
    let under =
        |setting| usual.under([&usual.settings[..], std::slice::from_ref(setting)].concat());
    let configs = vary.0.iter().map(under).collect::<Result<Vec<_>, _>>()?;
    let series = trial.series();
    let mut comparison = Comparison::new(usual.setup.rules, configs.len());
    let progress = Progress::begin(series.games);
    series.play(&configs, Detail::Nothing, |played| {
        comparison.add(&played.outcomes);
        progress.step()
    })?;
    let ending = progress.end();

    let differences = [Vec::new()].into_iter().chain(comparison.differences());
    let versions = vary.0.iter().zip(&comparison.tallies).zip(differences).map(
        |((setting, tally), differences)| Version {
            value: &setting.value,
            results: Results::of(tally),
            differences,
        },
    );
    let about = SeriesHeading::new(&usual.setup, &series, comparison.games());
    let findings = Findings { about, key: &vary.0[0].key, versions: versions.collect() };
    if trial.json {
        writeln!(output, "{}", serde_json::json!(findings))?;
    } else {
        findings.print(output)?;
        writeln!(output, "{}", comparison.finding(&plainly(&vary.0[0].value)))?;
    }
    ending
}

impl Findings<'_> {
    fn print(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "{}, under each value of {}", self.about.heading(), self.key)?;
        let headings = self.versions.iter().map(|it| format!("{}  ", plainly(it.value)));
        let mut rows = vec![[String::new()].into_iter().chain(headings).collect()];
        for (index, figure) in self.versions[0].results.measures.iter().enumerate() {
            let cells = self.versions.iter().map(|version| {
                let differs = version
                    .differences
                    .get(index)
                    .copied()
                    .flatten()
                    .is_some_and(|it| it.beyond_chance);
                format!(
                    "{} {}",
                    version.results.measures[index].value(),
                    if differs { '*' } else { ' ' }
                )
            });
            rows.push([self.about.name_of(figure.measure)].into_iter().chain(cells).collect());
        }
        print_table(&rows, output)
    }
}
