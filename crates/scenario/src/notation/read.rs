//! From a tree to typed values. What cannot be read is noted and left blank, so that one reading
//! finds every fault.
//!
//! Every `f32` in a scenario is a length, and so may have a unit.

use std::{cell::RefCell, fmt::Display, ops::Range};

use galloper_core::table::Measure;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer,
    VariantAccess, Visitor,
    value::{MapDeserializer, SeqDeserializer},
};
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

use super::{
    Node, Quantity, Slips, blank::Blank, is_same_keyword, nearest, tree::Form, words::spelling,
};

type Fields = &'static [&'static str];

pub struct Read<T> {
    pub value: Option<T>,
    pub slips: Slips,
    /// Where the values are that were left blank. Nothing more can be said of them.
    pub blanks: Vec<Range<usize>>,
}

/// Why a reading stopped.
#[derive(Debug, Error)]
pub(super) enum Halt {
    /// Serde tells which fields are needed only by failing for want of one. The struct is named
    /// on the way out.
    #[error("`{0}` is missing")]
    Needs(&'static str, Option<Fields>),
    #[error("{0}")]
    Other(String),
}

impl de::Error for Halt {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Needs(field, None)
    }
}

struct Reading<'r> {
    measure: Measure,
    /// The fields that are known to be needed, each with all of its struct's.
    needed: &'r [(&'static str, Fields)],
    notes: RefCell<(Slips, Vec<Range<usize>>)>,
}

/// Lengths that have no unit are in `measure`.
pub fn read<T: DeserializeOwned>(root: &Node, measure: Measure) -> Read<T> {
    let mut needed = Vec::new();
    loop {
        let reading = Reading { measure, needed: &needed, notes: RefCell::default() };
        let value = T::deserialize(Reader { node: Some(root), reading: &reading });
        let (mut slips, blanks) = reading.notes.into_inner();
        match value {
            Ok(value) => return Read { value: Some(value), slips, blanks },
            Err(Halt::Needs(field, Some(of))) if !needed.contains(&(field, of)) => {
                needed.push((field, of))
            }
            Err(halt) => {
                slips.note(root.span.clone(), halt, "compare it with a bundled scenario");
                return Read { value: None, slips, blanks };
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'r> {
    /// `None` for a value that is missing, and has been noted as that.
    node: Option<&'r Node<'r>>,
    reading: &'r Reading<'r>,
}

impl<'r> Reader<'r> {
    fn of(self, node: &'r Node<'r>) -> Self {
        Self { node: Some(node), ..self }
    }

    fn slip(self, span: Range<usize>, cause: impl ToString, help: impl ToString) {
        self.reading.notes.borrow_mut().0.note(span, cause, help);
    }

    /// Notes a slip that leaves a value unknown.
    fn blank(self, span: Range<usize>, cause: impl ToString, help: impl ToString) {
        self.reading.notes.borrow_mut().1.push(span.clone());
        self.slip(span, cause, help);
    }

    /// What `make` makes of the value. If that is nothing, it is noted as not being `wanted`.
    fn take<T>(
        self,
        wanted: impl Display,
        help: impl ToString,
        make: impl FnOnce(&'r Node<'r>) -> Option<T>,
    ) -> Option<T> {
        let node = self.node?;
        let made = make(node.bare());
        if made.is_none() {
            let subject = node.name().map_or("this".to_owned(), |name| format!("`{name}`"));
            self.blank(node.span.clone(), format_args!("{subject} must be {wanted}"), help);
        }
        made
    }

    fn whole(self, most: u32) -> u32 {
        let is_whole = |it: &f64| it.fract() == 0.0 && (0.0..=most.into()).contains(it);
        let whole = self.take(
            "a whole number",
            format_args!("write one from 0 to {most}, with no unit"),
            |node| Quantity::parse(node.words()?)?.plain().filter(is_whole),
        );
        whole.unwrap_or_default() as u32
    }

    fn group(
        self,
        wanted: impl Display,
        help: impl ToString,
        suits: impl Fn(&[Node]) -> bool,
    ) -> Option<&'r [Node<'r>]> {
        self.take(wanted, help, |node| {
            Some(node.entries()).filter(|&it| matches!(node.form, Form::Group { .. }) && suits(it))
        })
    }

    /// Notes a word before a bracket that is not the name of what the brackets hold.
    fn untagged(self, name: &str) -> Self {
        if let Some(Node { form: Form::Group { tag, .. }, span, .. }) = self.node.map(Node::bare)
            && !tag.is_empty()
            && !is_same_keyword(tag, name)
        {
            let (span, help) = (
                span.start..span.start + tag.len(),
                "take it out, or give it to a field inside the brackets",
            );
            self.slip(span, format_args!("`{tag}` means nothing before this bracket"), help);
        }
        self
    }

    /// The keyword that a word is, or else the one that it was likely meant for.
    fn keyword(
        self,
        (word, span): (&str, Range<usize>),
        kind: &str,
        known: Fields,
    ) -> Option<&'static str> {
        let same = known.iter().copied().find(|it| is_same_keyword(it, word));
        same.or_else(|| {
            let meant = nearest(word, known.iter().copied());
            let help = match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if known.is_empty() => "take it out".to_owned(),
                None => format!("choose from {}", known.join(", ")),
            };
            self.slip(span, format_args!("there is no {kind} called `{word}` here"), help);
            meant
        })
    }

    /// The entries that have names, each under the name that `known` gives it, and each once.
    fn named(
        self,
        entries: &'r [Node<'r>],
        known: impl Fn(&'r str, Range<usize>) -> Option<&'r str>,
    ) -> Vec<(&'r str, Self)> {
        let (mut named, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
        for entry in entries {
            let Some((name, start)) = &entry.key else {
                self.slip(
                    entry.span.clone(),
                    "this value is not given to any field",
                    "put a field's name and a colon before it",
                );
                continue;
            };
            let span = *start..start + name.len();
            match known(name, span.clone()) {
                Some(name) if seen.insert(String::from_iter(spelling(name))) => {
                    named.push((name, self.of(entry)))
                }
                Some(name) => {
                    self.slip(span, format_args!("`{name}` is given twice"), "take one of them out")
                }
                None => {}
            }
        }
        named
    }

    fn tuple<'de, V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Halt> {
        let help = "part them with commas, and write any fraction with a point, as in 12.5";
        let suits = |entries: &[Node]| entries.len() == length && are_unnamed(entries);
        match self.group(format_args!("{length} numbers in round brackets"), help, suits) {
            Some(entries) => self.items(entries, visitor),
            None => Blank.deserialize_tuple(length, visitor),
        }
    }

    fn fields<'de, V: Visitor<'de>>(self, fields: Fields, visitor: V) -> Result<V::Value, Halt> {
        let help = format_args!("write them as ({}: …)", fields.first().unwrap_or(&"name"));
        let Some((entries, node)) = self.group("fields with names", help, has_names).zip(self.node)
        else {
            return Blank.deserialize_struct("", fields, visitor);
        };
        let mut named =
            self.named(entries, |name, span| self.keyword((name, span), "field", fields));
        for &(field, of) in self.reading.needed {
            if of == fields && named.iter().all(|&(name, _)| name != field) {
                let opening = node.span.start..node.span.start + 1;
                self.blank(
                    opening,
                    format_args!("this has no `{field}`"),
                    format_args!("add `{field}: …`"),
                );
                named.push((field, Self { node: None, ..self }));
            }
        }
        visitor.visit_map(MapDeserializer::new(named.into_iter())).map_err(|halt| match halt {
            Halt::Needs(field, None) => Halt::Needs(field, Some(fields)),
            halt => halt,
        })
    }

    fn items<'de, V: Visitor<'de>>(
        self,
        entries: &'r [Node<'r>],
        visitor: V,
    ) -> Result<V::Value, Halt> {
        visitor.visit_seq(SeqDeserializer::new(entries.iter().map(|entry| self.of(entry))))
    }
}

fn are_unnamed(entries: &[Node]) -> bool {
    entries.iter().all(|entry| entry.key.is_none())
}

fn has_names(entries: &[Node]) -> bool {
    entries.is_empty() || !are_unnamed(entries)
}

fn flag(word: &str) -> Option<bool> {
    word.trim().to_lowercase().parse().ok()
}

impl IntoDeserializer<'_, Halt> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident to $most:expr),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
            visitor.visit_u32(self.whole($most.into()))
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Halt;

    whole_numbers! {
        deserialize_u8 to u8::MAX, deserialize_u16 to u16::MAX,
        deserialize_u32 to u32::MAX, deserialize_u64 to u32::MAX
    }

    /// A keyword, or a number with a unit, is left as text for whoever knows what it is for.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let Some(node) = self.node.map(Node::bare) else { return Blank.deserialize_any(visitor) };
        match &node.form {
            Form::Text(text) => visitor.visit_str(text),
            Form::Word(word) => match (Quantity::parse(word).and_then(Quantity::plain), flag(word))
            {
                (Some(it), _) if it.fract() == 0.0 && it.abs() < 1e15 => {
                    visitor.visit_i64(it as i64)
                }
                (Some(number), _) => visitor.visit_f64(number),
                (_, Some(flag)) => visitor.visit_bool(flag),
                _ if is_same_keyword(word, "None") => visitor.visit_none(),
                _ => visitor.visit_str(word),
            },
            Form::Group { entries, .. } if are_unnamed(entries) => {
                self.untagged("").items(entries, visitor)
            }
            Form::Group { .. } => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let flag = self.take("true or false", "write one of those", |node| flag(node.words()?));
        visitor.visit_bool(flag.unwrap_or_default())
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let help = "write a number such as 12 or 12.5, or one with its unit, such as 30cm";
        let length = self.take("a length", help, |node| Quantity::parse(node.words()?));
        visitor
            .visit_f64(length.map_or(0.0, |it| it.length([self.reading.measure, Measure::Inches])))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let help = "write one such as 90 or 22.5, with no unit";
        let number = self.take("a number", help, |node| Quantity::parse(node.words()?)?.plain());
        visitor.visit_f64(number.unwrap_or_default())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let text = self.take("text", "write it in quotes", Node::words);
        if let Some(Node { form: Form::Word(word), span, .. }) = self.node.map(Node::bare) {
            self.slip(span.clone(), "this text has no quotes", format_args!("write \"{word}\""));
        }
        // An accent is the same whether it is part of its letter or comes after it.
        visitor.visit_string(text.unwrap_or_default().trim().nfc().collect())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        match self.node.map(|node| &node.form) {
            None => visitor.visit_none(),
            Some(Form::Word(word)) if is_same_keyword(word, "None") => visitor.visit_none(),
            Some(_) => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let entries =
            self.untagged("").group("a list", "write it in square brackets: […, …]", are_unnamed);
        self.items(entries.unwrap_or_default(), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Halt> {
        self.untagged("").tuple(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Halt> {
        self.untagged(name).tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Halt> {
        let entries = self.untagged("").group(
            "values with names",
            "write them as {\"name\": value, …}",
            has_names,
        );
        let named = self.named(entries.unwrap_or_default(), |name, _| Some(name.trim()));
        visitor.visit_map(MapDeserializer::new(named.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: Fields,
        visitor: V,
    ) -> Result<V::Value, Halt> {
        self.untagged(name).fields(fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: Fields,
        visitor: V,
    ) -> Result<V::Value, Halt> {
        let help = std::fmt::from_fn(|f| write!(f, "choose from {}", variants.join(", ")));
        let word = self.take("a keyword", help, |node| match node.form {
            Form::Group { tag, .. } => {
                (!tag.is_empty()).then_some((tag, node.span.start..node.span.start + tag.len()))
            }
            _ => Some((node.words()?, node.span.clone())),
        });
        let variant = word.and_then(|word| self.keyword(word, "keyword", variants));
        let Some(variant) = variant else {
            self.reading.notes.borrow_mut().1.extend(self.node.map(|node| node.span.clone()));
            return visitor.visit_enum(Blank);
        };
        visitor.visit_enum(Variant(variant, self))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 char str bytes byte_buf unit unit_struct newtype_struct identifier
        ignored_any
    }
}

/// A keyword, and the value that starts with it.
struct Variant<'r>(&'static str, Reader<'r>);

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Halt;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Halt> {
        Ok((seed.deserialize(IntoDeserializer::<Halt>::into_deserializer(self.0))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Halt;

    fn unit_variant(self) -> Result<(), Halt> {
        let Self(keyword, reader) = self;
        reader.take(format_args!("`{keyword}` alone"), "take out what follows it", |node| {
            node.entries().is_empty().then_some(())
        });
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Halt> {
        let Self(keyword, reader) = self;
        let help = format_args!("write it as {keyword}(…)");
        let inner = reader.group(format_args!("`{keyword}` with one value"), help, |it| {
            it.len() == 1 && are_unnamed(it)
        });
        seed.deserialize(Reader { node: inner.and_then(<[_]>::first), ..reader })
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Halt> {
        self.1.tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Fields, visitor: V) -> Result<V::Value, Halt> {
        self.1.fields(fields, visitor)
    }
}
