//! A text's values, each with where it is.

use std::{borrow::Cow, ops::Range};

use super::is_same_keyword;

#[derive(Debug)]
pub struct Node<'a> {
    /// The field that it is the value of, with where that name starts.
    pub(super) key: Option<(Cow<'a, str>, usize)>,
    pub span: Range<usize>,
    pub(super) form: Form<'a>,
}

#[derive(Debug)]
pub(super) enum Form<'a> {
    /// What was between quotes.
    Text(Cow<'a, str>),
    /// A keyword, or a number with any unit.
    Word(&'a str),
    /// Values between brackets, after a keyword such as `Road` or after nothing.
    Group { tag: &'a str, bracket: char, entries: Vec<Node<'a>> },
}

/// The way to a value, such as `sides`, item 0, `name`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(pub Vec<Key>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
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

impl<'a> Node<'a> {
    pub(super) fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|(name, _)| &**name)
    }

    /// Where it starts, with its field's name.
    pub(super) fn start(&self) -> usize {
        self.key.as_ref().map_or(self.span.start, |&(_, start)| start)
    }

    pub(super) fn entries(&self) -> &[Self] {
        match &self.form {
            Form::Group { entries, .. } => entries,
            _ => &[],
        }
    }

    /// Itself, or what it holds if it is a `Some(…)`.
    pub(super) fn bare(&self) -> &Self {
        match (&self.form, self.entries()) {
            (Form::Group { tag, .. }, [inner]) if is_same_keyword(tag, "Some") => inner.bare(),
            _ => self,
        }
    }

    /// Its text or its word, unless it is a group.
    pub fn words(&self) -> Option<&str> {
        match &self.bare().form {
            Form::Text(text) => Some(text),
            Form::Word(word) => Some(word),
            Form::Group { .. } => None,
        }
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        let mut entries = self.bare().entries().iter();
        entries.find(|entry| entry.name().is_some_and(|it| is_same_keyword(it, name)))
    }

    /// The value at a place, or else the nearest that would hold it.
    pub fn at(&self, place: &Place) -> &Self {
        let inner = place.0.iter().try_fold(self, |node, key| match key {
            Key::Field(name) => node.field(name).ok_or(node),
            &Key::Item(index) => node.bare().entries().get(index).ok_or(node),
        });
        inner.unwrap_or_else(|outer| outer)
    }

    /// The place of the innermost value that has a byte of the text in it.
    pub fn place_of(&self, offset: usize) -> Place {
        let (mut node, mut place) = (self, Place::default());
        let has_it = |entry: &Self| (entry.start()..entry.span.end).contains(&offset);
        while let Some(index) = node.entries().iter().position(has_it) {
            node = &node.entries()[index];
            place.0.push(node.name().map_or(Key::Item(index), |name| Key::Field(name.to_owned())));
        }
        place
    }
}
