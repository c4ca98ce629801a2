//! Finds a value in RON text. The parser gives places only for faults of syntax, and a wrong
//! reference needs one too.

use std::ops::Range;

use super::fault::Key;

/// Where the value at `path` is in well-formed `text`, or else the nearest value that holds it.
/// Only its first line is given.
pub(super) fn locate(text: &str, path: &[Key]) -> Range<usize> {
    let mut scanner = Scanner { text, at: 0 };
    scanner.skip_space();
    while scanner.rest().starts_with("#!") {
        scanner.at += scanner.rest().find(']').map_or(2, |end| end + 1);
        scanner.skip_space();
    }
    for key in path {
        let outer = scanner.at;
        if scanner.enter(key).is_none() {
            scanner.at = outer;
            break;
        }
    }
    let start = scanner.at;
    scanner.skip_value();
    let line = text[start..scanner.at].lines().next().unwrap_or_default();
    start..start + line.trim_end().len()
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        loop {
            self.at = self.text.len() - self.rest().trim_start().len();
            let close = match self.rest().get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => return,
            };
            self.at += self.rest().find(close).map_or(self.rest().len(), |end| end + close.len());
        }
    }

    /// Takes a string, a word or number, or a single mark.
    fn token(&mut self) -> Option<&'a str> {
        self.skip_space();
        let rest = self.rest();
        let in_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
        let length = match rest.chars().next()? {
            '"' => {
                let mut escaped = true;
                let closes = |c| {
                    let closes = c == '"' && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                rest.find(closes)? + 1
            }
            first if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            mark => mark.len_utf8(),
        };
        self.at += length;
        Some(&rest[..length])
    }

    /// Stops just after a value's last token.
    fn skip_value(&mut self) {
        let mut depth = 0;
        loop {
            let before = self.at;
            match self.token() {
                Some("(" | "[" | "{") => depth += 1,
                Some(")" | "]" | "}") if depth > 0 => depth -= 1,
                Some(",") if depth > 0 => {}
                Some(")" | "]" | "}" | ",") | None => break self.at = before,
                Some(_) => {}
            }
        }
    }

    /// Moves from the start of a value to the start of one of its fields or items.
    fn enter(&mut self, key: &Key) -> Option<()> {
        if !matches!(self.token()?, "(" | "[" | "{") && self.token()? != "(" {
            return None;
        }
        for index in 0.. {
            self.skip_space();
            let start = self.at;
            let found = match key {
                Key::Item(wanted) => index == *wanted,
                Key::Field(name) => self.token()?.trim_matches('"') == name && self.token()? == ":",
            };
            if found {
                break;
            }
            self.at = start;
            self.skip_value();
            self.token().filter(|&mark| mark == ",")?;
        }
        self.skip_space();
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::fault::Place;

    const TEXT: &str = r#"( // a comment, with (marks
        title: "a \"quoted\", (title",
        roads: [Road(through: [At(1), /* , */ At(22)]), Road(through: [])],
        values: {"threat": -8.5},
    )"#;

    fn found(place: Place) -> &'static str {
        &TEXT[locate(TEXT, &place.0)]
    }

    #[test]
    fn values_are_found_past_strings_and_comments() {
        assert_eq!(found(Place::of("roads").item(0).field("through").item(1)), "At(22)");
        assert_eq!(found(Place::of("values").field("threat")), "-8.5");
    }

    #[test]
    fn a_value_that_is_not_there_gives_the_one_that_would_hold_it() {
        assert_eq!(found(Place::of("roads").item(1).field("width")), "Road(through: [])");
    }
}
