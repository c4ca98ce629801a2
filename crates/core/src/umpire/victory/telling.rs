//! A verdict in words.

use super::{Reason, Verdict};
use crate::{
    table::Side,
    umpire::{BattleTypes, Setup, Telling, capitalised},
};

impl Verdict {
    pub fn tell<R: BattleTypes>(&self, setup: &Setup<R>) -> Telling {
        let winner = self.winner.map(|side| setup.armies[side].name.as_str());
        let headline = match (winner, self.degree()) {
            (Some(name), Some(degree)) => capitalised(&format!("{} {name} victory", degree.name())),
            (Some(name), None) => format!("{name} victory"),
            (None, _) => "A draw".to_owned(),
        };
        let victor = self.winner.unwrap_or(Side::One);
        let (turn, last) = (setup.rules.turn_is, setup.victory.turn_limit);
        let reason = match (self.reason, &setup.victory.goals[..]) {
            (Reason::Goal(index), goals) => {
                format!("They had to {}, and did", goals[index].wording())
            }
            (Reason::OutOfReach, [goal]) => {
                let name = &setup.armies[goal.side()].name;
                format!("The {name} have too few troops left to {}", goal.wording())
            }
            (Reason::OutOfReach, _) => "Too few troops are left to reach any goal".to_owned(),
            (Reason::Seized(index), _) => {
                format!("They have cleared {}, and hold it", setup.victory.objectives[index].name)
            }
            (Reason::Objectives(points), _) => format!(
                "After {turn} {last} they hold objectives worth {}, against {}",
                points[victor],
                points[victor.enemy()]
            ),
            (Reason::Broken(lost), _) if self.winner.is_none() => format!(
                "Both armies have broken, with {} of their {}",
                lost[victor],
                setup.rules.strength.lost()
            ),
            (Reason::Broken(lost), _) => format!(
                "The {} army has broken, with {} of its {}, against {}",
                setup.armies[victor.enemy()].name,
                lost[victor.enemy()],
                setup.rules.strength.lost(),
                lost[victor]
            ),
            (Reason::GaveUp(_), _) if self.winner.is_none() => {
                "Both armies have given up the field".to_owned()
            }
            (Reason::GaveUp(out), _)
                if setup.victory.break_at.is_some_and(|it| out[victor] >= it) =>
            {
                format!(
                    "Both armies are spent, and the {} army gives up the field, with {} of its {}s \
                     lost or beaten, against {}",
                    setup.armies[victor.enemy()].name,
                    out[victor.enemy()],
                    setup.rules.strength.noun(),
                    out[victor]
                )
            }
            (Reason::GaveUp(out), _) => format!(
                "The {} army gives up the field, with {} of its {}s lost or beaten, against {}",
                setup.armies[victor.enemy()].name,
                out[victor.enemy()],
                setup.rules.strength.noun(),
                out[victor]
            ),
            (Reason::Leaderless, _) if self.winner.is_none() => {
                "Both armies have broken".to_owned()
            }
            (Reason::Leaderless, _) => {
                format!("The {} army has no commander left", setup.armies[victor.enemy()].name)
            }
            (Reason::NoTroops, _) if self.winner.is_none() => {
                "Neither army has any troops left".to_owned()
            }
            (Reason::NoTroops, _) => {
                format!("The {} army has no troops left", setup.armies[victor.enemy()].name)
            }
            (Reason::BothWon, _) => {
                "Both sides have done what they had to, at the same moment".to_owned()
            }
            (Reason::TurnLimit, _) => format!("Time ran out after {turn} {last}"),
        };
        let telling = Telling::new("table.victory", headline).because(reason);
        let degree = self.degree().into_iter();
        degree
            .fold(telling, |it, degree| it.fact("degree", degree.name()))
            .result(winner.unwrap_or("draw"))
    }
}
