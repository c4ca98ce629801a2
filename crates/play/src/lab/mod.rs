//! Many battles at once, played by the computer without a window, and what they show.

mod comparison;
mod event_log;
mod outcome;
mod series;
mod sites;
mod spreadsheet;
mod statistics;
mod tally;
#[cfg(test)]
mod tests;

pub use self::{
    comparison::{Comparison, Difference},
    outcome::{Measure, Outcome},
    series::{Detail, InOrder, Played, Series},
    sites::Sites,
    spreadsheet::Spreadsheet,
    statistics::Estimate,
    tally::Tally,
};
