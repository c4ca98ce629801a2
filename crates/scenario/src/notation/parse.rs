//! From text to a tree. A slip whose meaning is plain is noted, and the parsing goes on.

use std::ops::Range;

use super::{Node, Slips, scan::Scanner, tree::Form};

/// These bound the memory and the stack that any file can take.
const MOST_VALUES: usize = 500_000;
const DEEPEST: usize = 32;

pub struct Parsed<'a> {
    /// `None` if the text is past making sense of.
    pub root: Option<Node<'a>>,
    pub slips: Slips,
    pub(super) comments: Vec<Range<usize>>,
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    values: usize,
}

pub fn parse(text: &str) -> Parsed<'_> {
    let scanner = Scanner { text, at: 0, slips: Slips::default(), comments: Vec::new() };
    let mut parser = Parser { scanner, values: 0 };
    let root = parser.whole();
    Parsed { root, slips: parser.scanner.slips, comments: parser.scanner.comments }
}

pub(super) fn closing(bracket: char) -> char {
    match bracket {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

impl<'a> Parser<'a> {
    /// Notes a slip at the next mark.
    fn slip(&mut self, cause: impl ToString, help: impl ToString) {
        let Scanner { text, at, slips, .. } = &mut self.scanner;
        slips.note(*at..text.ceil_char_boundary(*at + 1), cause, help);
    }

    fn give_up<T>(&mut self, cause: impl ToString, help: impl ToString) -> Option<T> {
        // It must be told, however many slips came before it.
        if self.scanner.slips.kept.len() == Slips::MOST {
            self.scanner.slips.kept.pop();
            self.scanner.slips.more += 1;
        }
        self.slip(cause, help);
        None
    }

    fn whole(&mut self) -> Option<Node<'a>> {
        if self.scanner.peek().is_none() {
            return self.give_up(
                "the file is empty",
                "`galloper show simgrad` prints a scenario to start from",
            );
        }
        let root = self.value(0)?;
        self.scanner.takes(',');
        if self.scanner.peek().is_some() {
            return self.give_up(
                "there is more after the file's value has ended",
                "everything goes inside one pair of round brackets: look for one that closes too soon",
            );
        }
        Some(root)
    }

    fn value(&mut self, depth: usize) -> Option<Node<'a>> {
        let (next, start) = (self.scanner.peek(), self.scanner.at);
        self.values += 1;
        if self.values > MOST_VALUES {
            let cause =
                format_args!("the file has more than {MOST_VALUES} values, the most that it may");
            return self.give_up(cause, "use fewer points for the terrain");
        }
        if self.scanner.is_at_a_quote() {
            let form = Form::Text(self.scanner.quoted()?);
            return Some(Node { key: None, span: start..self.scanner.at, form });
        }
        let (word, end) = (self.scanner.word(), self.scanner.at);
        let is_keyword = word.is_some_and(|it| it.starts_with(char::is_alphabetic));
        let (form, end) = match (word, self.scanner.peek()) {
            (None, Some(bracket @ ('(' | '[' | '{'))) => {
                (self.group("", bracket, depth)?, self.scanner.at)
            }
            (Some(tag), Some('(')) if is_keyword => (self.group(tag, '(', depth)?, self.scanner.at),
            (Some(word), _) => (Form::Word(word), end),
            // It is refused when it is read, by whoever knows what should have been there.
            (None, Some(_)) if depth > 0 => (Form::Word(self.scanner.stray()), self.scanner.at),
            (None, _) => {
                let found = next.map_or("the file ends".to_owned(), |it| {
                    format!("this is `{}`", it.escape_debug())
                });
                return self.give_up(
                    format_args!("a value belongs here, and {found}"),
                    "give a number, a keyword, or text in quotes",
                );
            }
        };
        Some(Node { key: None, span: start..end, form })
    }

    fn group(&mut self, tag: &'a str, bracket: char, depth: usize) -> Option<Form<'a>> {
        if depth == DEEPEST {
            let cause = format_args!(
                "brackets are nested more than {DEEPEST} deep, the most that they may be"
            );
            return self.give_up(cause, "look for some that are never closed");
        }
        let (opened, close, mut entries) = (self.scanner.at, closing(bracket), Vec::new());
        self.scanner.at += 1;
        while !self.scanner.takes(close) {
            match self.scanner.peek() {
                None => {
                    self.scanner.at = opened;
                    return self.give_up(
                        format_args!("this `{bracket}` is never closed"),
                        format_args!("add its `{close}`, or see whether the file has been cut off"),
                    );
                }
                Some(wrong @ (')' | ']' | '}')) => {
                    let line = self.scanner.text[..opened].matches('\n').count() + 1;
                    let cause = format_args!(
                        "this `{wrong}` does not close the `{bracket}` on line {line}"
                    );
                    return self.give_up(
                        cause,
                        format_args!("a `{close}` is missing before it, or it is one too many"),
                    );
                }
                Some(',') => {
                    self.slip("there is nothing before this comma", "take it out");
                    self.scanner.at += 1;
                }
                Some(_) => {
                    let entry = self.entry(depth + 1)?;
                    self.comma(entry.span.end);
                    entries.push(entry);
                }
            }
        }
        entries.shrink_to_fit();
        Some(Form::Group { tag, bracket, entries })
    }

    /// A value, with the name of its field if it has one.
    fn entry(&mut self, depth: usize) -> Option<Node<'a>> {
        let start = self.scanner.at;
        let first = match self.scanner.spaced_name() {
            Some(name) => Node { key: None, span: start..self.scanner.at, form: Form::Word(name) },
            None => self.value(depth)?,
        };
        let name = match (&first.form, self.scanner.peek()) {
            (Form::Word(word), Some(':' | '=')) => (*word).into(),
            (Form::Text(text), Some(':' | '=')) => text.clone(),
            _ => return Some(first),
        };
        if self.scanner.peek() == Some('=') {
            self.slip("a field is not given with `=`", "put a colon after its name");
        }
        self.scanner.at += 1;
        // A name is not a value.
        self.values = self.values.saturating_sub(1);
        Some(Node { key: Some((name, first.span.start)), ..self.value(depth)? })
    }

    /// `end` is that of the value that it should follow.
    fn comma(&mut self, end: usize) {
        match self.scanner.peek() {
            Some(',') => self.scanner.at += 1,
            None | Some(')' | ']' | '}') => {}
            Some(';') => {
                self.slip("values are not parted by semicolons", "use a comma");
                self.scanner.at += 1;
            }
            Some(_) => {
                let last = self.scanner.text.floor_char_boundary(end - 1);
                self.scanner.slips.note(
                    last..end,
                    "a comma is missing after this",
                    "put one between each value and the next",
                );
            }
        }
    }
}
