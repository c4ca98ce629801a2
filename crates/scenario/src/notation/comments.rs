//! Carries the comments of a file over to the text that is to replace it.

use std::collections::BTreeMap;

use super::{Node, parse};

/// Comments, under the address of the value that each is about.
#[derive(Debug, Default)]
pub(super) struct Comments<'a>(BTreeMap<String, Vec<&'a str>>);

/// An item of a list goes by its name or its number, so that it is found again when others come and
/// go. One that has neither goes by its place.
pub(super) fn address(outer: &str, index: usize, node: &Node) -> String {
    let own = || ["name", "number"].into_iter().find_map(|field| node.field(field)?.words());
    match node.name().or_else(own) {
        Some(name) => format!("{outer}/{}", name.trim().to_lowercase()),
        None => format!("{outer}/#{index}"),
    }
}

impl<'a> Comments<'a> {
    /// A comment is about what is on its line or, if it has the line to itself, about what follows.
    pub fn of(text: &'a str) -> Self {
        let (parsed, mut comments) = (parse(text), Self::default());
        let Some(root) = parsed.root else { return comments };
        for span in parsed.comments {
            let line = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
            let about = first_from(&root, String::new(), line).unwrap_or("~".to_owned());
            comments.0.entry(about).or_default().push(text[span].trim_end());
        }
        comments
    }

    pub fn take(&mut self, address: &str) -> Vec<&'a str> {
        self.0.remove(address).unwrap_or_default()
    }

    pub fn are_within(&self, address: &str) -> bool {
        let inner = format!("{address}/");
        self.0.range(inner.clone()..).next().is_some_and(|(next, _)| next.starts_with(&inner))
    }

    /// Those whose values have gone.
    pub fn rest(self) -> impl Iterator<Item = &'a str> {
        self.0.into_values().flatten()
    }
}

/// The address of the first value that starts at or after an offset.
fn first_from(node: &Node, own: String, offset: usize) -> Option<String> {
    if node.start() >= offset {
        return Some(own);
    }
    let entries = node.entries();
    let mut later =
        entries.iter().enumerate().skip(entries.partition_point(|it| it.span.end <= offset));
    later.find_map(|(index, entry)| first_from(entry, address(&own, index, entry), offset))
}
