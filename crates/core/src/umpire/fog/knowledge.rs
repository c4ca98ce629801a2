//! What a view says of its own fog: what is in sight, how old the rest is, and what is awaited.

use super::{Eyesight, Quarter, Sight, SightValues};
use crate::{
    table::{CommandId, Grid, Ground, Point},
    umpire::{BattleTypes, Setup, count},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Knowledge {
    pub values: SightValues,
    pub turn: u16,
    /// The places that the viewer looks from, his commander's first.
    pub eyes: Vec<Point>,
    /// For each command, at the index of its id. `None` if it is in sight.
    pub(super) last_known: Vec<Option<LastKnown>>,
    pub awaited: Vec<Awaited>,
    /// That of this turn and the last.
    pub gunfire: Vec<Quarter>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastKnown {
    pub turn: u16,
    pub reported_by: Option<CommandId>,
    /// Where it was, if it was on the table.
    pub at: Option<Point>,
    /// Whether that place has since been seen to be empty.
    pub has_moved_on: bool,
}

/// An order, or a request for news, that has had no answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Awaited {
    pub from: CommandId,
    /// What was ordered, unless it is only news that is wanted.
    pub order: Option<String>,
    pub sent: u16,
    /// The turn in which the rider should get there, and the last that should begin with no answer.
    pub due: u16,
    pub answer_by: u16,
}

impl Knowledge {
    pub fn is_from_the_saddle(&self) -> bool {
        self.values.sight == Sight::Saddle
    }

    /// `None` if it is in sight.
    pub fn last_known(&self, id: CommandId) -> Option<LastKnown> {
        self.last_known[id.index()]
    }

    /// In turns. `None` if it is in sight.
    pub fn age_of(&self, id: CommandId) -> Option<u16> {
        Some(self.turn.saturating_sub(self.last_known(id)?.turn))
    }

    pub fn is_overdue(&self, awaited: &Awaited) -> bool {
        self.turn > awaited.answer_by
    }

    /// The request for a command's news that is still expected to be answered.
    pub fn request_to(&self, id: CommandId) -> Option<&Awaited> {
        self.requests().find(|it| it.from == id)
    }

    fn requests(&self) -> impl Iterator<Item = &Awaited> {
        self.awaited.iter().filter(|it| it.order.is_none() && !self.is_overdue(it))
    }

    pub fn gallopers_at_hand(&self) -> usize {
        usize::from(self.values.gallopers).saturating_sub(self.requests().count())
    }

    /// The ground that is in sight, or that would be if the commander rode somewhere.
    pub fn field_of_view(&self, ground: &Ground, ride: Option<Point>) -> Grid {
        let mut eyes = self.eyes.clone();
        if let (Some(eye), Some(to)) = (eyes.first_mut(), ride) {
            *eye = to;
        }
        Eyesight { ground, values: self.values }.field_of_view(&eyes)
    }

    /// `turn 4`, or `the start`.
    pub fn date_of<R: BattleTypes>(&self, id: CommandId, setup: &Setup<R>) -> Option<String> {
        Some(match self.last_known(id)?.turn {
            0 => "the start".to_owned(),
            turn => format!("{} {turn}", setup.rules.turn_is),
        })
    }

    /// `Reported by Picton on turn 4, 2 turns ago`. `None` if it is in sight.
    pub fn provenance<R: BattleTypes>(&self, id: CommandId, setup: &Setup<R>) -> Option<String> {
        let LastKnown { turn, reported_by, has_moved_on, .. } = self.last_known(id)?;
        let source = match reported_by {
            _ if turn == 0 => "No news since the start".to_owned(),
            None => format!("Last seen on turn {turn}"),
            Some(writer) if writer == id => format!("By his report of turn {turn}"),
            Some(writer) => format!("By {}'s report of turn {turn}", setup.command(writer).name),
        };
        let ago = match self.age_of(id)? {
            age @ 1.. if turn > 0 => format!(", {} ago", count(age, "turn")),
            _ => String::new(),
        };
        let since = if has_moved_on { ". He has moved since" } else { "" };
        Some(format!("{source}{ago}{since}"))
    }

    /// What a forecast or a view rests on, unless all of that is in sight.
    pub fn caveat(&self) -> Option<String> {
        let placed = self.last_known.iter().flatten().filter(|it| it.at.is_some());
        let ages = placed.map(|it| self.turn.saturating_sub(it.turn));
        let age = match (ages.clone().min()?, ages.max()?) {
            (_, 0) => "from earlier in this turn".to_owned(),
            (least, most) if least == most => format!("{} old", count(most, "turn")),
            (_, most) => format!("up to {} old", count(most, "turn")),
        };
        Some(format!("This rests on what you believe. What is out of sight is news {age}."))
    }
}
