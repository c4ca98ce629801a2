//! From a file, or from cells that have been pasted, to rows of text.

use std::{collections::BTreeMap, io::Cursor, path::Path};

use calamine::{Data, Reader, Sheets};
use galloper_core::umpire::{TimeOfDay, require};
use galloper_host::disk;
use unicode_normalization::UnicodeNormalization;

use super::{Refusals, columns::Column};
use crate::{decode, raw::reflowed};

const LARGEST_FILE: u64 = 10 * 1024 * 1024;
const MOST_CELLS: usize = 500_000;
/// No name is nearly so long, and a message that quotes a cell must be readable.
const LONGEST_CELL: usize = 200;
/// How a file starts that is a zip, as XLSX and ODS are, or an older Excel workbook.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];
const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    name: String,
    pub(super) tabs: Vec<Tab>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tab {
    /// `None` for text.
    pub name: Option<String>,
    pub is_parted_by_commas: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    /// From 1, as a spreadsheet program shows it.
    pub number: usize,
    /// Those that are not blank, by column from 0.
    pub cells: BTreeMap<usize, Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cell {
    Text(String),
    /// What a workbook holds as a number, and so has no separators.
    Number(f64),
    Date,
    /// A formula's failure, such as `#REF!`.
    Broken(String),
}

impl Cell {
    /// An apostrophe before it only says that it is text. A spreadsheet program curls some
    /// apostrophes and not others, so all are made straight.
    fn text(text: &str) -> Option<Self> {
        let text = &text.replace(['‘', '’'], "'");
        let text = text.trim().strip_prefix('\'').unwrap_or(text).nfc();
        let is_seen = |it: &char| it.is_whitespace() || !it.is_control() && *it != '\u{feff}';
        let text = reflowed(&String::from_iter(text.filter(is_seen).take(LONGEST_CELL)));
        let is_blank = ["", "-", "–", "—", "n/a"].contains(&&*text.to_lowercase());
        (!is_blank).then_some(Self::Text(text))
    }

    fn of(data: Data) -> Option<Self> {
        let time = |hours: f64| TimeOfDay::from_minutes((hours * 60.0).round() as u32).to_string();
        match data {
            Data::Empty => None,
            Data::Int(number) => Some(Self::Number(number as f64)),
            Data::Float(number) => Some(Self::Number(number)),
            Data::DateTime(it) if it.as_f64() < 1.0 => Some(Self::Text(time(it.as_f64() * 24.0))),
            Data::DateTime(_) | Data::DateTimeIso(_) => Some(Self::Date),
            // ODS has 14:30 as `PT14H30M00S`.
            Data::DurationIso(it) => {
                Self::text(&it.trim_start_matches("PT").replace(['H', 'M'], ":").replace('S', ""))
            }
            Data::Error(error) => Some(Self::Broken(error.to_string())),
            Data::String(_) | Data::Bool(_) => Self::text(&data.to_string()),
        }
    }
}

impl Sheet {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn read(path: &Path) -> Result<Self, Refusals> {
        let name = &*path.to_string_lossy();
        match disk::read(path, LARGEST_FILE + 1) {
            Ok(bytes) if bytes.len() as u64 > LARGEST_FILE => Err(too_large(name)),
            Ok(bytes) => Self::decoded(name, &bytes),
            Err(error) => {
                let help = "name a CSV, TSV, XLSX or ODS file";
                Err(Refusals::of(name, format_args!("cannot read it: {error}"), help))
            }
        }
    }

    pub fn decoded(name: &str, bytes: &[u8]) -> Result<Self, Refusals> {
        if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
            return Ok(Self { name: name.to_owned(), tabs: workbook(name, bytes)? });
        }
        let text = decode(bytes).map_err(|fault| {
            let cause = format_args!("line {} is not UTF-8 text", fault.line);
            Refusals::of(name, cause, "save it as CSV UTF-8, XLSX or ODS")
        })?;
        Self::typed(name, &text)
    }

    /// Its cells are parted by whichever separator gives it the best header.
    pub fn typed(name: &str, text: &str) -> Result<Self, Refusals> {
        require(text.len() as u64 <= LARGEST_FILE, || too_large(name))?;
        let header = |tab: &Tab| tab.rows.iter().map(|row| Column::known_in(row).len()).max();
        let readings = SEPARATORS.iter().rev().map(|&separator| parted(text, separator));
        let readings = readings.collect::<Option<Vec<_>>>().ok_or_else(|| too_large(name))?;
        let tab = readings.into_iter().max_by_key(header).unwrap_or_default();
        Ok(Self { name: name.to_owned(), tabs: vec![tab] })
    }
}

fn too_large(name: &str) -> Refusals {
    let cause = format_args!("a spreadsheet may have at most 10 MB and {MOST_CELLS} cells");
    Refusals::of(name, cause, "copy the order of battle to a file of its own")
}

/// `None` if it has too many cells.
fn parted(text: &str, separator: u8) -> Option<Tab> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut rows, mut number, mut count) = (Vec::new(), 0, 0);
    for record in builder.from_reader(text.as_bytes()).records().flatten() {
        // The reader passes over empty lines, which are rows all the same.
        let start = record.position().map_or(0, |it| it.byte() as usize);
        let gap = text.as_bytes()[start..].iter().take_while(|it| b"\r\n".contains(it));
        number += 1 + gap.filter(|&&it| it == b'\n').count();
        let cells = record.iter().enumerate().filter_map(|(at, it)| Some((at, Cell::text(it)?)));
        let cells = BTreeMap::from_iter(cells.take(MOST_CELLS + 1));
        count += cells.len();
        if count > MOST_CELLS {
            return None;
        }
        rows.extend((!cells.is_empty()).then_some(Row { number, cells }));
    }
    Some(Tab { name: None, is_parted_by_commas: separator == b',', rows })
}

fn workbook(name: &str, bytes: &[u8]) -> Result<Vec<Tab>, Refusals> {
    let damaged = |error: calamine::Error| {
        let cause = format_args!("it cannot be read as a workbook: {error}");
        Refusals::of(name, cause, "save it again as XLSX, ODS or CSV, with no password")
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let is_a_tab = |it: &&calamine::Sheet| it.typ == calamine::SheetType::WorkSheet;
    let names =
        Vec::from_iter(book.sheets_metadata().iter().filter(is_a_tab).map(|it| it.name.clone()));
    let (mut tabs, mut room) = (Vec::new(), MOST_CELLS);
    for tab in names {
        let cells = cells_of(&mut book, &tab, room + 1).map_err(damaged)?;
        room = room.checked_sub(cells.len()).ok_or_else(|| too_large(name))?;
        let mut rows: BTreeMap<usize, BTreeMap<usize, Cell>> = BTreeMap::new();
        for ((row, column), cell) in cells {
            rows.entry(row).or_default().insert(column, cell);
        }
        let rows = rows.into_iter().map(|(row, cells)| Row { number: row + 1, cells }).collect();
        tabs.push(Tab { name: Some(reflowed(&tab)), rows, ..Tab::default() });
    }
    Ok(tabs)
}

type Cells = Vec<((usize, usize), Cell)>;

/// At most so many of those that are not blank, each with its row and column from 0.
fn cells_of(
    book: &mut Sheets<Cursor<&[u8]>>,
    tab: &str,
    most: usize,
) -> Result<Cells, calamine::Error> {
    // One stray cell in a far corner would make an XLSX tab's range too large to hold.
    let Sheets::Xlsx(book) = book else {
        let range = book.worksheet_range(tab)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().filter_map(|(row, column, data)| {
            Some(((top as usize + row, left as usize + column), Cell::of(data.clone())?))
        });
        return Ok(cells.take(most).collect());
    };
    let (mut reader, mut cells) = (book.worksheet_cells_reader(tab)?, Vec::new());
    while let Some(cell) = reader.next_cell()?.filter(|_| cells.len() < most) {
        let (row, column) = cell.get_position();
        let value = Cell::of(cell.get_value().clone().into());
        cells.extend(value.map(|value| ((row as usize, column as usize), value)));
    }
    Ok(cells)
}
