//! A file that is being read: its values, and all that has been found wrong with it so far.

use std::ops::Range;

use galloper_core::table::Measure;
use serde::de::DeserializeOwned;

use crate::{
    FORMAT, Source,
    fault::{Checker, Fault, Faults, SHOWN},
    notation::{self, Node, Parsed, Place, Quantity, Slips},
};

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scenario,
    Campaign,
    HouseRules,
}

pub(super) struct Reader<'a> {
    source: &'a Source,
    root: Option<Node<'a>>,
    slips: Slips,
    /// Where the values are that could not be read.
    blanks: Vec<Range<usize>>,
    pub checker: Checker,
}

impl Kind {
    /// The field that marks it, what it is, and what opens it.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Scenario => ["rules", "a scenario", "`galloper play` opens it"],
            Self::Campaign => ["campaign", "a campaign", "`galloper campaign` opens it"],
            Self::HouseRules => {
                ["house_rules", "a set of house rules", "`--house-rules` lays it over a scenario"]
            }
        }
    }
}

impl<'a> Reader<'a> {
    pub fn of(source: &'a Source) -> Self {
        let Parsed { root, slips, .. } = notation::parse(source.text());
        Self { source, root, slips, blanks: Vec::new(), checker: Checker::default() }
    }

    /// One of the file's own fields, unchecked.
    pub fn word(&self, field: &str) -> Option<&str> {
        self.root.as_ref()?.field(field)?.words()
    }

    pub fn kind(&self) -> Option<Kind> {
        let kinds = [Kind::Campaign, Kind::HouseRules, Kind::Scenario];
        kinds.into_iter().find(|kind| self.word(kind.words()[0]).is_some())
    }

    /// Whether it is worth reading as a file of this kind. If it is not, that is noted.
    pub fn could_be(&mut self, wanted: Kind) -> bool {
        let format = self.word("format").and_then(Quantity::parse).and_then(Quantity::plain);
        if let Some(format) = format.filter(|&format| format != f64::from(FORMAT)) {
            let cause =
                format_args!("the file is in format {format}, and this Galloper reads {FORMAT}");
            let help = format_args!(
                "use the Galloper that wrote it or, if you typed it, write `format: {FORMAT}`"
            );
            self.checker.fault(Place::of("format"), cause, help);
            return false;
        }
        let Some([field, what, help]) = self.kind().filter(|&it| it != wanted).map(Kind::words)
        else {
            return true;
        };
        self.checker.fault(
            Place::of(field),
            format_args!("this is {what}, and not {}", wanted.words()[1]),
            help,
        );
        false
    }

    /// Whatever cannot be read is noted, and left blank.
    pub fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        let root = self.root.as_ref()?;
        let measure =
            root.field("lengths").and_then(|it| notation::read(it, Measure::Inches).value);
        let mut read = notation::read(root, measure.unwrap_or_default());
        self.slips.kept.append(&mut read.slips.kept);
        self.slips.more += read.slips.more;
        self.blanks = read.blanks;
        read.value
    }

    /// Each path that the text at a place might mean. A backslash parts folders as it does on
    /// Windows, whether or not it has been written twice.
    pub fn paths_at(&mut self, place: &Place) -> Vec<String> {
        let Some(node) = self.root.as_ref().map(|root| root.at(place)) else { return Vec::new() };
        let quoted = &self.source.text()[node.span.clone()];
        let typed = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if typed.is_some() {
            self.slips.kept.retain(|slip| slip.span != node.span);
        }
        let read = node.words().map(str::trim);
        let portable = read.into_iter().chain(typed).map(|path| path.trim().replace('\\', "/"));
        read.map(str::to_owned).into_iter().chain(portable).collect()
    }

    pub fn is_clean(&self) -> bool {
        self.slips.kept.is_empty() && self.checker.count() == 0
    }

    /// What has been made of the file, unless anything is wrong with it.
    pub fn verdict<T>(self, made: Option<T>) -> Result<T, Faults> {
        if self.is_clean()
            && let Some(made) = made
        {
            return Ok(made);
        }
        let Self { source, root, slips, blanks, checker } = self;
        let uncounted = slips.more + checker.count() - checker.faults.len();
        let slips = slips.kept.into_iter().map(|slip| {
            let place = root.as_ref().map(|root| root.place_of(slip.span.start));
            (Fault::new(place, slip.cause, slip.help), Some(slip.span))
        });
        let faults = checker.faults.into_iter().map(|fault| {
            let span = root
                .as_ref()
                .zip(fault.place.as_ref())
                .map(|(root, place)| root.at(place).span.clone());
            (fault, span)
        });
        // What is wrong with a blank is that it is one, which has been said.
        let has_a_blank = |span: &Range<usize>| {
            blanks.iter().any(|it| it == span || it.start < span.end && span.start < it.end)
        };
        let mut faults = Vec::from_iter(
            slips.chain(faults.filter(|(_, span)| !span.as_ref().is_some_and(has_a_blank))),
        );
        faults.sort_by_key(|(_, span)| span.as_ref().map(|span| span.start));
        let not_shown = uncounted + faults.split_off(faults.len().min(SHOWN)).len();
        Err(Faults { source: source.clone(), faults, not_shown })
    }
}
