//! When two words are the same word, and what a number with a unit comes to.

use galloper_core::table::Measure;
use unicode_normalization::UnicodeNormalization;

/// Keywords match in any letter case, and with or without the marks between their words.
pub(super) fn spelling(keyword: &str) -> impl Iterator<Item = char> {
    let letters = keyword.chars().filter(|it| !matches!(it, '_' | '-') && !it.is_whitespace());
    letters.flat_map(char::to_lowercase)
}

pub fn is_same_keyword(one: &str, other: &str) -> bool {
    spelling(one).eq(spelling(other))
}

/// Names match in any letter case, however their accents are spelt, and whatever the spaces round
/// and between their words.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let letters = name.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        letters.nfd().flat_map(char::to_uppercase)
    }
    letters(one).eq(letters(other))
}

/// The known name that a misspelt one most resembles, if any does.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 200;
    let name = name[..name.floor_char_boundary(LONGEST)].trim().to_lowercase();
    let likeness = |known: &'a str| (strsim::jaro_winkler(&name, &known.to_lowercase()), known);
    let alike = known.into_iter().filter(|it| it.len() <= LONGEST).map(likeness);
    alike.filter(|it| it.0 > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}

/// Each way of writing a unit, with how many of it make an inch.
pub(super) const UNITS: [(&str, f64); 7] = [
    ("cm", 2.54),
    ("mm", 25.4),
    ("inches", 1.0),
    ("inch", 1.0),
    ("in", 1.0),
    ("\"", 1.0),
    ("”", 1.0),
];

/// A number as it was written: `12`, `30cm` or `0.75 in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    number: f64,
    to_the_inch: Option<f64>,
}

impl Quantity {
    /// Neither NaN nor infinity is a quantity.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let unit = UNITS.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
        let figure = unit.map_or(&*text, |(figure, _)| figure.trim_end());
        let in_ron = || ron::from_str::<i64>(figure).map(|whole| whole as f64);
        let number = figure.replace('_', "").parse().or_else(|_| in_ron()).ok()?;
        let to_the_inch = unit.map(|(_, size)| size);
        (number as f32).is_finite().then_some(Self { number, to_the_inch })
    }

    /// The number, if it has no unit.
    pub fn plain(self) -> Option<f64> {
        self.to_the_inch.is_none().then_some(self.number)
    }

    /// The length in `wanted`, if it is in `usual` unless it says otherwise. A converted length is
    /// rounded, so that 30.48 cm is exactly 12".
    pub fn length(self, [usual, wanted]: [Measure; 2]) -> f64 {
        let (from, to) = (self.to_the_inch.unwrap_or(usual.to_the_inch()), wanted.to_the_inch());
        if from == to { self.number } else { (self.number / from * to * 1e4).round() / 1e4 }
    }
}
