//! `compare`.

use std::io::{self, Write};

use galloper_play::{
    lab::{Comparison, Detail, Difference},
    record::BattleConfig,
};
use galloper_scenario::{Handbook, Setting, plainly};
use serde::Serialize;
use serde_json::Value;

use super::{
    Failure,
    arguments::{Compare, Variation},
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

/// A battle under one of the values that are compared.
type Variant = (Setting, BattleConfig);

fn variants(Compare { trial, vary }: &Compare) -> Result<Vec<Variant>, Failure> {
    match vary {
        Variation::Values(settings) => {
            let usual = trial.battle.open()?;
            let under = |setting: &Setting| {
                let settings = [&usual.settings[..], std::slice::from_ref(setting)].concat();
                Ok((setting.clone(), usual.under(settings)?))
            };
            settings.iter().map(under).collect()
        }
        Variation::Rules(_) if trial.battle.rules.is_some() => Err(Failure::RulesTwice),
        Variation::Rules(rule_sets) => {
            let under = |&rules: &&'static Handbook| {
                let setting = Setting { key: "rules".to_owned(), value: rules.name.into() };
                Ok((setting, trial.battle.open_under(Some(rules))?))
            };
            rule_sets.iter().map(under).collect()
        }
    }
}

pub fn compare(arguments: &Compare, output: &mut dyn Write) -> Result<(), Failure> {
    let (settings, configs): (Vec<_>, Vec<_>) = variants(arguments)?.into_iter().unzip();
    let series = arguments.trial.series();
    let mut comparison = Comparison::new(&Vec::from_iter(configs.iter().map(|it| it.setup.rules)));
    let progress = Progress::begin(series.games);
    series.play(&configs, Detail::Nothing, |played| {
        comparison.add(&played.outcomes);
        progress.step()
    })?;
    let ending = progress.end();

    let differences = [Vec::new()].into_iter().chain(comparison.differences());
    let versions = settings.iter().zip(&comparison.tallies).zip(differences).map(
        |((setting, tally), differences)| Version {
            value: &setting.value,
            results: Results::of(tally),
            differences,
        },
    );
    let about = SeriesHeading::new(&configs[0].setup, &series, comparison.games());
    let findings = Findings { about, key: &settings[0].key, versions: versions.collect() };
    if arguments.trial.json {
        writeln!(output, "{}", serde_json::json!(findings))?;
    } else {
        findings.print(output)?;
        writeln!(output, "{}", comparison.finding(&plainly(&settings[0].value)))?;
    }
    ending
}

impl Findings<'_> {
    fn print(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "{}, under each value of {}", self.about.heading(), self.key)?;
        let headings = self.versions.iter().map(|it| format!("{}  ", plainly(it.value)));
        let mut rows = vec![[String::new()].into_iter().chain(headings).collect()];
        for (index, figure) in self.versions[0].results.measures.iter().enumerate() {
            if self.versions.iter().all(|it| it.results.measures[index].estimate.is_none()) {
                continue;
            }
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
