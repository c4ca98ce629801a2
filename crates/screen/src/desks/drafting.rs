//! What the desks of the free-moving rule sets share: the selection, notices, and how a click or a
//! key sends units somewhere.

use bevy_egui::egui::{Key, Ui};
use bevy_math::{Rect, Vec2};
use galloper_core::table::{CommandId, Inches, Piece, Point, Pose, UnitId};
use galloper_rules::common::{Deployed, Regiment, places_in_line};

use super::objection::Objection;
use crate::widgets::{
    pressed_at,
    theme::{self, GOLD},
    words,
};

/// What is said when delegates have written their part of a draft.
pub const ENTRUSTED: &str =
    "Your delegates' orders are drafted. Anything that you change is for this once";
/// A line that is sent less far than this keeps its facing.
pub const SHORT_MOVE: Inches = Inches(9.0);
/// What W, A, S and D shift by.
const NUDGE: Inches = Inches(0.5);
/// What Q and E turn by, in radians.
pub const NOTCH: f32 = std::f32::consts::PI / 12.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// What was clicked.
    pub piece: Option<Piece>,
    /// The command that it is, or is part of.
    pub command: Option<CommandId>,
    /// The units among it that the player is giving orders to.
    pub units: Vec<UnitId>,
}

impl Selection {
    /// Those of some units that have a stand in a box.
    pub fn within<'a, R: Deployed>(
        area: Rect,
        units: impl Iterator<Item = &'a Regiment<R>>,
    ) -> Self {
        let is_inside =
            |unit: &&Regiment<R>| unit.body.stands().any(|stand| area.contains(stand.centre));
        let (units, commands): (Vec<_>, Vec<_>) =
            units.filter(is_inside).map(|unit| (unit.id, unit.command)).unzip();
        let command = commands.first().filter(|first| commands.iter().all(|other| other == *first));
        Self { piece: None, command: command.copied(), units }
    }
}

/// Why the last gesture did nothing, or a word from the marshal.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// With the distance that it is about, if it is about one.
    Refusal(Objection, Option<[Point; 2]>),
    Remark(&'static str),
}

impl Notice {
    pub fn tape(&self) -> Option<[Point; 2]> {
        if let Self::Refusal(_, tape) = self { *tape } else { None }
    }

    pub fn show(&self, ui: &mut Ui) {
        match self {
            Self::Refusal(objection, _) => objection.show(ui),
            Self::Remark(remark) => _ = words(ui, format!("{remark}."), theme::sans(12.5), GOLD),
        }
    }
}

/// Some units' places in a line on a spot. It faces as they do now, unless they are columns or have
/// far to go to one side.
pub fn line_on<'a, R: Deployed>(
    units: impl Iterator<Item = &'a Regiment<R>> + Clone,
    at: Point,
) -> impl Iterator<Item = (UnitId, Pose)> {
    let now = Pose::mean(units.clone().map(|unit| unit.body.pose()));
    let (heading, is_far) =
        ((at - now.at).normalize_or(now.facing), Inches::between(now.at, at) > SHORT_MOVE);
    let turns = units.clone().all(Regiment::is_in_file) || is_far && heading.dot(now.facing) < 0.8;
    let places =
        places_in_line(units, Pose { at, facing: if turns { heading } else { now.facing } });
    places.into_iter().map(|(unit, place)| (unit.id, place))
}

/// The turn and the shift for each key that has just been pressed.
pub fn adjustments(ui: &Ui) -> Vec<(Vec2, Vec2)> {
    let nudges = [(Key::W, Vec2::Y), (Key::A, -Vec2::X), (Key::S, -Vec2::Y), (Key::D, Vec2::X)];
    let nudges = nudges.map(|(key, way)| (key, (Vec2::X, way * NUDGE)));
    let turns = [(Key::Q, NOTCH), (Key::E, -NOTCH)]
        .map(|(key, angle)| (key, (Vec2::from_angle(angle), Vec2::ZERO)));
    nudges
        .into_iter()
        .chain(turns)
        .filter(|&(key, _)| pressed_at(ui, key))
        .map(|(_, change)| change)
        .collect()
}
