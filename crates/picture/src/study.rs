//! The views. Each answers one question about the table, for one side.

use std::{cmp::Reverse, str::FromStr, sync::Arc};

use galloper_core::{
    table::{CommandId, Piece, Point, Ranking, Side},
    umpire::{DynView, Enquiry, Line, Mark, Survey, Tone, Word},
};
use galloper_play::record::Trace;

use crate::paint::{Ramp, Shading};

/// A key names no more commands, or fights, than this.
const NAMED: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    #[default]
    Table,
    Danger,
    Command,
    Orders,
}

/// A view, worked out.
#[derive(Debug)]
pub struct Study {
    pub aspect: Aspect,
    pub side: Side,
    /// For the head of its key.
    pub title: String,
    /// The name of each band, from the lowest level up.
    pub bands: Vec<String>,
    pub shading: Option<Arc<Shading>>,
    pub marks: Vec<Mark>,
    pub words: Vec<Word>,
    /// Sentences for the foot of its key.
    pub notes: Vec<String>,
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Table, Self::Danger, Self::Command, Self::Orders];

    pub fn name(self) -> &'static str {
        ["Table", "Danger", "Command", "Orders"][self as usize]
    }

    pub fn question(self) -> &'static str {
        match self {
            Self::Table => "The troops and the ground, and what the last turn left",
            Self::Danger => "What could my unit suffer here next turn?",
            Self::Command => "How long does my word take to get there, and will it?",
            Self::Orders => "What is everyone trying to do?",
        }
    }

    pub fn ramp(self) -> Ramp {
        match self {
            Self::Danger => Ramp::Danger,
            Self::Command => Ramp::Command,
            Self::Table | Self::Orders => Ramp::Quiet,
        }
    }
}

impl FromStr for Aspect {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        named.ok_or("the views are table, danger, command and orders")
    }
}

impl Study {
    /// The plain table, which asks nothing.
    pub fn plain(side: Side) -> Self {
        let (title, bands, marks, words, notes) = Default::default();
        Self { aspect: Aspect::Table, side, title, bands, shading: None, marks, words, notes }
    }

    pub fn new(view: &DynView, aspect: Aspect, enquiry: &Enquiry) -> Self {
        let mut study = Self::in_the_clear(view, aspect, enquiry);
        if let Some(knowledge) = &view.knowledge {
            study.befog(view, knowledge, enquiry);
        }
        study
    }

    fn in_the_clear(view: &DynView, aspect: Aspect, enquiry: &Enquiry) -> Self {
        let (side, table) = (enquiry.side, view.setup.ground.size());
        let plain = Self { aspect, ..Self::plain(side) };
        let graded = |Survey { title, levels, bands, marks, notes }| Self {
            shading: Some(Arc::new(Shading::new(table, aspect.ramp(), &levels, bands.len()))),
            title,
            bands,
            marks,
            notes,
            aspect,
            ..Self::plain(side)
        };
        match aspect {
            Aspect::Table => plain,
            Aspect::Danger => graded(view.details.danger(enquiry)),
            Aspect::Command => {
                let mut study = graded(view.details.command(enquiry));
                study.words = view.details.words(enquiry);
                study.marks.extend(study.words.iter().filter_map(|word| {
                    let (path, command) = (word.way.clone()?, Some(word.to));
                    Some(Mark::Route { side, line: Line::Command, path, command })
                }));
                study.notes.splice(..0, study.name_the_hardest(view));
                study
            }
            Aspect::Orders => {
                let marks = view.details.intentions(side);
                Self {
                    title: "Orders: what everyone is trying to do".to_owned(),
                    shading: Some(Arc::new(Shading::quiet(table))),
                    notes: Vec::from_iter(name_the_fights(view, side, &marks)),
                    marks,
                    ..plain
                }
            }
        }
    }

    pub fn word_to(&self, command: CommandId) -> Option<&Word> {
        self.words.iter().find(|word| word.to == command)
    }

    /// All those that read the same as the hardest, unless that is every one.
    pub fn hardest_to_reach(&self) -> Vec<&Word> {
        let hardest =
            self.words.iter().filter(|word| word.effort > 0.0).most_by(|word| word.effort);
        let tied = self.words.iter().filter(|word| hardest.is_some_and(|it| it.text == word.text));
        Some(Vec::from_iter(tied)).filter(|tied| tied.len() < self.words.len()).unwrap_or_default()
    }

    fn name_the_hardest(&self, view: &DynView) -> Option<String> {
        let hardest = self.hardest_to_reach();
        let text = &hardest.first()?.text;
        let names = hardest.iter().map(|word| view.details.name(Piece::Command(word.to)));
        let mut names = Vec::from_iter(names.take(NAMED)).join(", ");
        if hardest.len() > NAMED {
            names += &format!(" and {} more", hardest.len() - NAMED);
        }
        Some(format!("Hardest to reach: {names} ({text})."))
    }
}

/// The pairs of commands between which there are most lines of fire and melees, ours first.
fn name_the_fights(view: &DynView, ours: Side, marks: &[Mark]) -> Option<String> {
    // A general whose only troops are a battery may be far from it.
    let fights = |id| view.setup.command(id).fights();
    let nearest = |side: Side, at: Point| {
        let stands = view
            .forces
            .of(side)
            .filter(|it| fights(it.id))
            .flat_map(|it| it.bases().map(|base| (it.id, base)));
        Some(stands.least_by(|(_, base)| base.centre.distance_squared(at))?.0)
    };
    let pair = |mark: &Mark| match *mark {
        Mark::Route { side, line: Line::Fire, ref path, command } => {
            let (firer, target) =
                (command.filter(|&id| fights(id))?, nearest(side.enemy(), path.end()?)?);
            Some(if side == ours { [firer, target] } else { [target, firer] })
        }
        Mark::Melee { at } => Some([nearest(ours, at)?, nearest(ours.enemy(), at)?]),
        _ => None,
    };
    let mut pairs = Vec::from_iter(marks.iter().filter_map(pair));
    pairs.sort();
    let mut fights = Vec::from_iter(pairs.chunk_by(PartialEq::eq));
    fights.sort_by_key(|fight| Reverse(fight.len()));
    let name = |id| view.details.name(Piece::Command(id));
    let named = Vec::from_iter(fights.iter().take(NAMED).map(|it| it[0].map(name).join(" with ")));
    (!named.is_empty()).then(|| format!("Hottest fights: {}.", named.join("; ")))
}

/// What a turn has left on the cloth, as it is drawn. `losses` is what the rules call them.
pub fn mark_of(trace: &Trace, losses: &str) -> Mark {
    let route = |side, line, path| Mark::Route { side, line, path, command: None };
    let badge = |at, text, meaning| Mark::Badge { at, text, tone: Tone::Warning, meaning };
    match trace.clone() {
        Trace::Move(side, path) => route(side, Line::Trodden, path),
        Trace::Ride(side, path) => route(side, Line::Ridden, path),
        Trace::Fire(side, line) => route(side, Line::Fired, line.to_vec().into()),
        Trace::Melee(at) => Mark::Melee { at },
        Trace::Loss(_, at) => badge(at, "gone".to_owned(), "A unit was lost here".to_owned()),
        Trace::Toll(at, lost) => {
            badge(at, format!("−{lost}"), format!("{losses} just now: {lost}"))
        }
        Trace::Setback(at, words) => {
            badge(at, words.to_owned(), "A setback in the last turn".to_owned())
        }
    }
}
