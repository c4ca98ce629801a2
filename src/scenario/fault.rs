//! Faults in a scenario, each shown with the line that it is on.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use ron::error::{Position, SpannedError};

use super::{Source, locate::locate};

/// The most faults that are shown for one file.
const SHOWN: usize = 40;

/// The way to a value in a file, such as `sides`, item 0, `name`.
#[derive(Clone, Debug, Default)]
pub(super) struct Place(pub Vec<Key>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Field(String),
    Item(usize),
}

impl Place {
    pub fn of(field: &str) -> Self {
        Self::default().field(field)
    }

    pub fn field(&self, field: &str) -> Self {
        Self([&self.0[..], &[Key::Field(field.to_owned())]].concat())
    }

    pub fn item(&self, index: usize) -> Self {
        Self([&self.0[..], &[Key::Item(index)]].concat())
    }
}

#[derive(Clone, Debug)]
struct Fault {
    cause: String,
    /// `None` for a fault that is not in the file, such as a bad `--set`.
    span: Option<Range<usize>>,
    help: Option<String>,
}

/// Everything that is wrong with one scenario.
#[derive(Clone, Debug)]
pub struct Faults {
    source: Source,
    faults: Vec<Fault>,
    not_shown: usize,
}

/// Gathers faults, so that a file's author hears of them all at once.
pub(super) struct Checker(Faults);

impl Checker {
    pub fn new(source: &Source) -> Self {
        Self(Faults { source: source.clone(), faults: Vec::new(), not_shown: 0 })
    }

    pub fn fault(&mut self, place: impl Into<Option<Place>>, cause: impl Into<String>) {
        self.add(place.into(), cause.into(), None);
    }

    /// Notes a fault unless something holds, and says whether it does.
    pub fn require(&mut self, holds: bool, place: &Place, cause: impl fmt::Display) -> bool {
        if !holds {
            self.fault(place.clone(), cause.to_string());
        }
        holds
    }

    /// Notes a name that is not one of those known, and suggests the nearest.
    pub fn unknown<'a>(
        &mut self,
        place: impl Into<Option<Place>>,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) {
        let help = match nearest(name, known.clone()) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => format!("choose from {}", known.into_iter().collect::<Vec<_>>().join(", ")),
        };
        self.add(place.into(), format!("there is no {kind} called \"{name}\""), Some(help));
    }

    fn add(&mut self, place: Option<Place>, cause: String, help: Option<String>) {
        if self.0.faults.len() == SHOWN {
            self.0.not_shown += 1;
            return;
        }
        let span = place.map(|place| locate(self.0.source.text(), &place.0));
        self.0.faults.push(Fault { cause, span, help });
    }

    pub fn count(&self) -> usize {
        self.0.faults.len() + self.0.not_shown
    }

    pub fn is_clean(&self) -> bool {
        self.count() == 0
    }

    pub fn into_faults(self) -> Faults {
        self.0
    }
}

/// The known name that a misspelt one most resembles, if any does.
pub(super) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
    let alike = known.into_iter().filter(|known| likeness(known) > 0.8);
    alike.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

impl Faults {
    pub(super) fn of_syntax(source: &Source, error: &SpannedError) -> Self {
        let text = source.text();
        let offset = |Position { line, col }: Position| {
            let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            text[start..].char_indices().nth(col - 1).map_or(text.len(), |(at, _)| start + at)
        };
        let (start, end) = (offset(error.span.start), offset(error.span.end));
        let start = (end - text[start.min(end)..end].trim_start().len()).min(end);
        let help = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. }
            | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                nearest(found, expected.iter().copied())
                    .map(|meant| format!("did you mean `{meant}`?"))
            }
            _ if text.trim().is_empty() => Some("the file is empty".to_owned()),
            _ => None,
        };
        let fault = Fault { cause: error.code.to_string(), span: Some(start..end), help };
        Self { source: source.clone(), faults: vec![fault], not_shown: 0 }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut reports = Vec::new();
        for Fault { cause, span, help } in &self.faults {
            let snippet = span.clone().map(|span| {
                let snippet = Snippet::source(self.source.text()).path(self.source.name());
                snippet.annotation(AnnotationKind::Primary.span(span))
            });
            let report = Group::with_title(Level::ERROR.primary_title(cause))
                .elements(snippet)
                .elements(help.as_ref().map(|help| Level::HELP.message(help)));
            reports.push(Renderer::plain().render(&[report]));
        }
        if self.not_shown > 0 {
            reports.push(format!("{} has {} more faults", self.source.name(), self.not_shown));
        }
        f.write_str(&reports.join("\n\n"))
    }
}

impl std::error::Error for Faults {}
