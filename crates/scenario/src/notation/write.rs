//! Lays values out as a person would: each on one line if it fits, and nothing that goes without
//! saying.

use ron::{Options, extensions::Extensions};
use serde::Serialize;

use super::{
    Node,
    comments::{Comments, address},
    parse,
    parse::closing,
    tree::Form,
};

const WIDTH: usize = 132;
const PROSE: usize = 100;
const INDENT: &str = "    ";

/// `earlier` is the text that this is to replace, whose comments are kept.
pub fn write(value: &impl Serialize, earlier: &str) -> String {
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let plain = options.to_string(value).expect("it is plain data");
    // What is too large to parse is written as it is, and refused with the reason when it is read.
    let Some(root) = parse(&plain).root else { return plain.clone() };
    let mut page = Page { text: String::new(), comments: Comments::of(earlier) };
    page.entry(&root, "", Setting { depth: 0, is_quoted: true, is_in_a_map: false });
    let Page { mut text, comments } = page;
    text.push('\n');
    text.extend(comments.rest().flat_map(|comment| [comment, "\n"]));
    text
}

struct Page<'a> {
    text: String,
    comments: Comments<'a>,
}

#[derive(Clone, Copy)]
struct Setting {
    depth: usize,
    /// Whether its words need quotes. Those in a leader's or a unit's traits are keywords.
    is_quoted: bool,
    /// Whether its name needs them.
    is_in_a_map: bool,
}

impl Setting {
    /// The setting of a group's entries, and its brackets. Only `values` is written as a map: the
    /// other maps stand for structs.
    fn inside(self, node: &Node, bracket: char) -> (Self, [char; 2]) {
        let is_in_a_map = bracket == '{' && self.depth == 1 && node.name() == Some("values");
        let is_quoted = self.is_quoted && (bracket != '{' || is_in_a_map);
        let bracket = if bracket == '{' && !is_in_a_map { '(' } else { bracket };
        (Self { depth: self.depth + 1, is_quoted, is_in_a_map }, [bracket, closing(bracket)])
    }

    fn label(self, node: &Node) -> String {
        node.name().map_or(String::new(), |name| format!("{}: ", word(name, self.is_in_a_map)))
    }
}

fn word(text: &str, is_quoted: bool) -> String {
    let is_keyword = text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if is_keyword && !is_quoted {
        return text.to_owned();
    }
    let escaped = |it: char| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if it.is_control() => it.escape_default().to_string(),
        _ => it.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

fn on_one_line(node: &Node, setting: Setting) -> String {
    let value = match &node.form {
        Form::Text(text) => word(text, setting.is_quoted),
        Form::Word(word) => word.strip_suffix(".0").unwrap_or(word).to_owned(),
        Form::Group { tag, bracket, entries } => {
            let (inside, [open, close]) = setting.inside(node, *bracket);
            let entries = Vec::from_iter(entries.iter().map(|entry| on_one_line(entry, inside)));
            format!("{tag}{open}{}{close}", entries.join(", "))
        }
    };
    setting.label(node) + &value
}

impl Page<'_> {
    fn column(&self) -> usize {
        self.text.rsplit('\n').next().unwrap_or_default().chars().count()
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.text.push_str(&INDENT.repeat(depth));
    }

    /// Adds pieces with a space between, as many to a line as will fit.
    fn fill(&mut self, pieces: impl Iterator<Item = String>, depth: usize) {
        for (index, piece) in pieces.enumerate() {
            if index > 0 && self.column() + 1 + piece.chars().count() > PROSE {
                self.new_line(depth);
            } else if index > 0 {
                self.text.push(' ');
            }
            self.text.push_str(&piece);
        }
    }

    fn entry(&mut self, node: &Node, own: &str, setting: Setting) {
        for comment in self.comments.take(own) {
            self.text.push_str(comment);
            self.new_line(setting.depth);
        }
        let line = on_one_line(node, setting);
        let fits = self.column() + line.chars().count() < WIDTH && setting.depth > 0;
        match &node.form {
            Form::Group { tag, bracket, .. } if !fits || self.comments.are_within(own) => {
                let (inside, [open, close]) = setting.inside(node, *bracket);
                self.text.push_str(&format!("{}{tag}{open}", setting.label(node)));
                self.entries(node.entries(), own, inside);
                self.new_line(setting.depth);
                self.text.push(close);
            }
            Form::Text(_) if node.name() == Some("briefing") => {
                self.fill(line.split(' ').map(str::to_owned), setting.depth + 1);
            }
            _ => self.text.push_str(&line),
        }
    }

    fn entries(&mut self, entries: &[Node], outer: &str, setting: Setting) {
        let is_small = |node: &Node| {
            let is_figure = |it: &Node| it.key.is_none() && it.entries().is_empty();
            node.key.is_none() && node.entries().iter().all(is_figure)
        };
        if entries.iter().all(is_small) && !self.comments.are_within(outer) {
            self.new_line(setting.depth);
            return self
                .fill(entries.iter().map(|it| on_one_line(it, setting) + ","), setting.depth);
        }
        for (index, entry) in entries.iter().enumerate() {
            let is_a_chapter = setting.depth == 1 && entry.entries().iter().any(|it| !is_small(it));
            if is_a_chapter && index > 0 {
                self.text.push('\n');
            }
            self.new_line(setting.depth);
            self.entry(entry, &address(outer, index, entry), setting);
            self.text.push(',');
        }
    }
}
