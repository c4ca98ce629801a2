//! Takes the smallest parts from a text: spaces, comments, words and quoted text.

use std::{borrow::Cow, ops::Range};

use super::{Slips, words::UNITS};

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    pub slips: Slips,
    pub comments: Vec<Range<usize>>,
}

/// With the marks that word processors and old editors leave behind.
fn is_space(it: char) -> bool {
    it.is_whitespace() || matches!(it, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_in_a_word(it: char) -> bool {
    it.is_alphanumeric() || "_.+-−–%°'’".contains(it)
}

/// Whether a value could end just before this.
fn may_follow_a_value(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t']).chars().next().is_none_or(|it| ",;:)]}/\n".contains(it))
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next mark, after any spaces and comments.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_space).len();
            let (rest, start) = (self.rest(), self.at);
            let line = || rest.find('\n').unwrap_or(rest.len());
            if rest.starts_with("#![") {
                // The extensions that such a line turns on are always on here.
                self.at += rest.find(']').map_or(rest.len(), |end| end + 1);
                continue;
            } else if rest.starts_with('#') {
                self.at += line();
                self.slips.note(
                    start..start + 1,
                    "a comment cannot start with #",
                    "start it with //",
                );
                continue;
            } else if rest.starts_with("//") {
                self.at += line();
            } else if rest.starts_with("/*") {
                self.block_comment();
            } else {
                return rest.chars().next();
            }
            self.comments.push(start..self.at);
        }
    }

    /// One may hold another.
    fn block_comment(&mut self) {
        let (start, mut depth) = (self.at, 0);
        while let Some(pair) = self.text.as_bytes().get(self.at..self.at + 2) {
            let step = i32::from(pair == b"/*") - i32::from(pair == b"*/");
            depth += step;
            self.at += if step == 0 { 1 } else { 2 };
            if depth == 0 {
                return;
            }
        }
        self.at = self.text.len();
        self.slips.note(start..start + 2, "this comment never ends", "end it with */");
    }

    /// Takes the next mark if it is this one.
    pub fn takes(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += if is_next { mark.len_utf8() } else { 0 };
        is_next
    }

    pub fn is_at_a_quote(&self) -> bool {
        let rest = self.rest();
        let is_raw =
            rest.strip_prefix('r').is_some_and(|it| it.trim_start_matches('#').starts_with('"'));
        is_raw || rest.starts_with(DOUBLE_QUOTES) || rest.starts_with(SINGLE_QUOTES)
    }

    /// A keyword, a number with any unit, or several words that should have had quotes.
    pub fn word(&mut self) -> Option<&'a str> {
        let length = |text: &str| text.find(|it| !is_in_a_word(it)).unwrap_or(text.len());
        let (rest, mut end) = (self.rest(), length(self.rest()));
        let is_number = rest[..end].ends_with(|it: char| it.is_ascii_digit() || it == '.')
            && !rest.starts_with(char::is_alphabetic);
        while end > 0 {
            let next = rest[end..].trim_start_matches([' ', '\t']);
            let (word, after) = next.split_at(length(next));
            let is_unit = UNITS.iter().any(|(unit, _)| unit.eq_ignore_ascii_case(word));
            let is_prose = !is_number || word.starts_with(char::is_alphabetic);
            if is_number && rest[end..].starts_with(['"', '”']) {
                end = rest.ceil_char_boundary(end + 1);
            } else if !word.is_empty() && (is_unit || is_prose) && !after.starts_with([':', '(']) {
                end = rest.len() - after.len();
                continue;
            }
            break;
        }
        self.at += end;
        (end > 0).then(|| &rest[..end])
    }

    /// The name of a field, if it has been written as several words.
    pub fn spaced_name(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let (name, after) =
            rest.split_at(rest.find(|it: char| !it.is_ascii_alphabetic() && it != ' ')?);
        let name =
            Some(name.trim_end()).filter(|name| name.contains(' ') && after.starts_with(':'))?;
        self.at += name.len();
        Some(name)
    }

    /// Whatever is where a value should be, as far as a value could go. It may be nothing.
    pub fn stray(&mut self) -> &'a str {
        let rest = self.rest();
        let stray = rest.split([',', ')', ']', '}', '\n']).next().unwrap_or_default();
        self.at += stray.len();
        stray
    }

    /// `None` if it is never closed, which leaves nothing more to be made of the file.
    pub fn quoted(&mut self) -> Option<Cow<'a, str>> {
        let (rest, start) = (self.rest(), self.at);
        let opening = rest.chars().next()?;
        let Some((inside, length)) = extent(rest, opening) else {
            let span = start..start + opening.len_utf8();
            self.slips.note(
                span,
                "this text has no closing quote",
                "end it with \", and write any quote within it as \\\"",
            );
            return None;
        };
        self.at += length;
        let (whole, inside) = (&rest[..length], &rest[inside]);
        if opening != 'r' && !(opening == '"' && whole.ends_with('"')) {
            let kind = if opening == '\'' { "single" } else { "curly" };
            let cause = format_args!("this text is in {kind} quotes");
            self.slips.note(start..self.at, cause, "put it in straight double ones: \"…\"");
        } else if opening == '"' && inside.contains('\\') {
            match ron::from_str(whole) {
                Ok(text) => return Some(Cow::Owned(text)),
                Err(_) => self.slips.note(
                    start..self.at,
                    "a backslash in this text starts no escape",
                    "write it twice: \\\\",
                ),
            }
        }
        Some(inside.into())
    }
}

/// Where the words of a quotation are, and its whole length.
fn extent(text: &str, opening: char) -> Option<(Range<usize>, usize)> {
    if opening == 'r' {
        let start = text.find('"')? + 1;
        let closing = format!("\"{}", &text[1..start - 1]);
        let end = start + text[start..].find(&closing)?;
        return Some((start..end, end + closing.len()));
    }
    let quotes: &[char] =
        if DOUBLE_QUOTES.contains(&opening) { &DOUBLE_QUOTES } else { &SINGLE_QUOTES };
    let (start, mut is_escaped, mut curly) = (opening.len_utf8(), false, None);
    for (at, mark) in text.char_indices().skip(1) {
        let found = (start..at, at + mark.len_utf8());
        if !is_escaped && quotes.contains(&mark) {
            let after = &text[found.1..];
            if opening == '"' && mark == '"' {
                // A quote that has a word hard after it opens the next text, and closes none.
                return if after.starts_with(char::is_alphanumeric) { curly } else { Some(found) };
            } else if may_follow_a_value(after) && opening != '"' {
                return Some(found);
            } else if may_follow_a_value(after) {
                curly = curly.or(Some(found));
            }
        }
        is_escaped = mark == '\\' && !is_escaped;
    }
    curly
}
