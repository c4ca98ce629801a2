//! The vocabulary in which a rule set describes itself on paper.

use crate::{
    table::Side,
    umpire::{CommandSetup, Describe, Event, Setup, UnitSetup},
};

pub trait Reported: Describe {
    /// Every order among some events, in the order given.
    fn orders(events: &[&Event<Self>], setup: &Setup<Self>) -> Vec<OrderRecord>;

    /// What a unit is, in a few words.
    fn troops(unit: &UnitSetup<Self>) -> String;

    /// A leader's line on a roster, with a blank for anything that is yet to be diced for.
    fn leader(command: &CommandSetup<Self>, values: &Self::Values) -> String;

    /// The quick-reference sheet.
    fn reference_tables(values: &Self::Values) -> Vec<ReferenceTable>;
}

/// One order, from when it was given to what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderRecord {
    pub side: Side,
    pub to: String,
    pub order: String,
    /// The turns on which it was sent and delivered.
    pub sent: u16,
    pub delivered: Option<u16>,
    pub fate: OrderFate,
    pub remark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderFate {
    Obeyed,
    Changed,
    /// A later order took its place before it was acted on.
    Overtaken,
    Lost,
    /// It has not been delivered, or not acted on.
    Outstanding,
}

impl OrderRecord {
    pub fn new(side: Side, sent: u16, to: impl ToString, order: impl ToString) -> Self {
        let (to, order, remark) = (to.to_string(), order.to_string(), String::new());
        Self { side, to, order, sent, delivered: None, fate: OrderFate::Outstanding, remark }
    }

    /// The same order, handed over as it is given.
    pub fn in_person(self) -> Self {
        Self { delivered: Some(self.sent), ..self }
    }

    pub fn settle(&mut self, fate: OrderFate, remark: impl ToString) {
        self.fate = fate;
        self.remark = remark.to_string();
    }
}

impl OrderFate {
    pub const ALL: [Self; 5] =
        [Self::Obeyed, Self::Changed, Self::Overtaken, Self::Lost, Self::Outstanding];

    pub fn name(self) -> &'static str {
        match self {
            Self::Obeyed => "Obeyed",
            Self::Changed => "Changed",
            Self::Overtaken => "Overtaken",
            Self::Lost => "Lost",
            Self::Outstanding => "Outstanding",
        }
    }
}

/// One box of a quick-reference sheet: a table, whose first row is its headings, and notes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReferenceTable {
    pub heading: &'static str,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl ReferenceTable {
    pub fn new(heading: &'static str) -> Self {
        Self { heading, ..Self::default() }
    }

    /// Adds a row, whose cells have `|` between them.
    pub fn row(mut self, cells: impl AsRef<str>) -> Self {
        self.rows.push(cells.as_ref().split('|').map(|cell| cell.trim().to_owned()).collect());
        self
    }

    pub fn rows(self, rows: impl IntoIterator<Item = String>) -> Self {
        rows.into_iter().fold(self, Self::row)
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn note_if(self, applies: bool, note: impl Into<String>) -> Self {
        if applies { self.note(note) } else { self }
    }
}
