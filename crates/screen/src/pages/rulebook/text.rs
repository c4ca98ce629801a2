//! Reads a rule set's page of the manual into sections.
//!
//! Under a heading, one comment names the rules that the section covers, and another that starts
//! with `values:` the values that they use.

use galloper_core::umpire::Authority;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub heading: String,
    pub rules: Vec<String>,
    pub values: Vec<String>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Subheading(String),
    Paragraph(Vec<Run>),
    /// An item of a list, which is a rule if it is marked with its authority.
    Item(Option<Authority>, Vec<Run>),
    /// Its first row is its headings.
    Table(Vec<Vec<String>>),
}

/// Words in one weight of type.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub words: String,
    pub is_strong: bool,
}

pub fn sections(markdown: &str) -> Vec<Section> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let (mut runs, mut row, mut rows) = (Vec::<Run>::new(), Vec::new(), Vec::new());
    let mut is_strong = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) => add(&mut runs, &words, is_strong),
            Event::Code(words) => add(&mut runs, &words, true),
            Event::SoftBreak => add(&mut runs, " ", false),
            Event::Html(comment) => section.note(&comment),
            Event::Start(Tag::Strong | Tag::CodeBlock(_)) => is_strong = true,
            Event::End(TagEnd::Strong) => is_strong = false,
            Event::End(TagEnd::Image) => runs.clear(),
            Event::End(TagEnd::Heading(HeadingLevel::H1 | HeadingLevel::H2)) => {
                let next = Section { heading: plain(&mut runs), ..Section::default() };
                sections.push(std::mem::replace(&mut section, next));
            }
            Event::End(TagEnd::Heading(_)) => {
                section.blocks.push(Block::Subheading(plain(&mut runs)))
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) if !runs.is_empty() => {
                is_strong = false;
                section.blocks.push(Block::Paragraph(std::mem::take(&mut runs)));
            }
            Event::End(TagEnd::Item) => section.blocks.push(item(std::mem::take(&mut runs))),
            Event::End(TagEnd::TableCell) => row.push(plain(&mut runs)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => rows.push(std::mem::take(&mut row)),
            Event::End(TagEnd::Table) => {
                section.blocks.push(Block::Table(std::mem::take(&mut rows)))
            }
            _ => {}
        }
    }
    sections.into_iter().skip(1).chain([section]).collect()
}

impl Section {
    fn note(&mut self, comment: &str) {
        let names = comment.trim().trim_start_matches("<!--").trim_end_matches("-->").trim();
        let (list, names) = match names.strip_prefix("values:") {
            Some(keys) => (&mut self.values, keys),
            None => (&mut self.rules, names),
        };
        list.extend(names.split_whitespace().map(str::to_owned));
    }
}

fn add(runs: &mut Vec<Run>, words: &str, is_strong: bool) {
    match runs.last_mut().filter(|last| last.is_strong == is_strong) {
        Some(last) => last.words.push_str(words),
        None => runs.push(Run { words: words.to_owned(), is_strong }),
    }
}

fn plain(runs: &mut Vec<Run>) -> String {
    runs.drain(..).map(|run| run.words).collect()
}

fn item(mut runs: Vec<Run>) -> Block {
    let authority = runs.first().and_then(|mark| match mark.words.as_str() {
        "Article:" => Some(Authority::Article),
        "Ruling:" => Some(Authority::Ruling),
        "House:" => Some(Authority::House),
        _ => None,
    });
    runs.drain(..usize::from(authority.is_some()));
    for run in runs.iter_mut().take(1) {
        run.words = run.words.trim_start().to_owned();
    }
    Block::Item(authority, runs)
}

/// A paragraph of Markdown.
pub fn runs(markdown: &str) -> Vec<Run> {
    let blocks = sections(markdown).into_iter().flat_map(|section| section.blocks);
    blocks.flat_map(|it| if let Block::Paragraph(runs) = it { runs } else { Vec::new() }).collect()
}
