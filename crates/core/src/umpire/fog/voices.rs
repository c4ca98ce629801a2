//! A report in its writer's own words. His temper colours them, and never alters the facts.

use super::{Doing, Note, Occasion, Voice};
use crate::umpire::{BattleTypes, Setup, capitalised};

/// A note names no more of the enemy than this.
const NAMED: usize = 2;
const ARRIVAL: [&str; 3] =
    ["I am on the ground", "I have reached my post", "I believe that this is my post"];

impl Note {
    /// Its sentences, with no stop after the last.
    pub fn words<R: BattleTypes>(&self, setup: &Setup<R>) -> String {
        let sentences = [self.answer(), self.news(setup), self.enemy(setup), self.losses()];
        let sentences = sentences.into_iter().flatten().map(|it| capitalised(&it));
        Vec::from_iter(sentences).join(". ")
    }

    /// The rash man's words, the plain man's or the cautious man's.
    fn in_voice<T>(&self, [rash, plain, cautious]: [T; 3]) -> T {
        match self.voice {
            Voice::Rash => rash,
            Voice::Plain => plain,
            Voice::Cautious => cautious,
        }
    }

    fn answer(&self) -> Option<String> {
        let words =
            ["I have your order", "your order is received", "I am honoured with your order"];
        self.answers.then(|| self.in_voice(words).to_owned())
    }

    fn deed(&self) -> &'static str {
        self.in_voice(match self.doing {
            Doing::Waiting => {
                ["chafing to come on", "waiting to come on", "not yet able to come on"]
            }
            Doing::Marching => ["pushing on", "on the march", "feeling my way forward"],
            Doing::Holding => ["kicking my heels", "holding", "making my ground secure"],
            Doing::Attacking => ["going straight at them", "attacking", "attacking as best I can"],
            Doing::Withdrawing => {
                ["giving ground against my will", "withdrawing", "bringing my men off"]
            }
            Doing::Reforming => {
                ["getting the men in hand", "re-forming", "trying to collect my men"]
            }
        })
    }

    fn news<R: BattleTypes>(&self, setup: &Setup<R>) -> Option<String> {
        let (place, deed) = (setup.whereabouts_of(self.at), self.deed());
        let opening = self.in_voice(match self.occasion {
            Occasion::NotFound => {
                return Some(format!("your galloper found nothing left of them {place}"));
            }
            Occasion::Left => return Some(format!("I have marched off the field {place}")),
            Occasion::Asked | Occasion::Ordered | Occasion::MetEnemy | Occasion::Fighting => {
                return Some(format!("I am {place}, {deed}"));
            }
            Occasion::Beaten => {
                return Some(self.in_voice([
                    format!("the men would not stand {place}, and I cannot hold them"),
                    format!("we are beaten {place}, and are leaving the field"),
                    format!("all is lost {place}, as I feared"),
                ]));
            }
            Occasion::CameOn => ["here at last", "I have come up", "I beg to report my arrival"],
            Occasion::Arrived if self.doing == Doing::Marching => {
                return Some(format!("{} {place}", self.in_voice(ARRIVAL)));
            }
            Occasion::Arrived => ARRIVAL,
            Occasion::FightOver => [
                "they have left off, just as I was warming to it",
                "the fight is over",
                "the firing has stopped, for now",
            ],
            Occasion::Trouble => [
                "hot work here",
                "I am hard pressed",
                "I cannot answer for this ground without help",
            ],
            Occasion::Repulsed => {
                ["a check, and no more", "I have been driven back", "I have been overwhelmed"]
            }
        });
        Some(format!("{opening}. I am {place}, {deed}"))
    }

    fn enemy<R: BattleTypes>(&self, setup: &Setup<R>) -> Option<String> {
        let names = self.enemies.iter().take(NAMED).map(|&id| setup.command(id).name.as_str());
        let mut names = Vec::from_iter(names).join(" and ");
        match self.enemies.len() {
            0 if self.occasion == Occasion::Asked => {
                return Some("no enemy is in sight".to_owned());
            }
            0 => return None,
            1..=NAMED => {}
            more => {
                names = format!("{}, with {} more,", names.replace(" and ", ", "), more - NAMED)
            }
        }
        let is_chastened = matches!(self.occasion, Occasion::Beaten | Occasion::Repulsed);
        let boast = if is_chastened { "in my way" } else { "and wish for nothing better" };
        Some(self.in_voice([
            format!("I see only {names} {boast}"),
            format!("I have {names} in sight"),
            format!("I have {names} before me in force, and there may be others"),
        ]))
    }

    fn losses(&self) -> Option<String> {
        let lost = Some(self.lost).filter(|it| it.0 > 0 && self.occasion != Occasion::NotFound)?;
        Some(self.in_voice([
            format!("a mere {lost} lost"),
            format!("I have lost {lost}"),
            format!("I have already lost {lost}"),
        ]))
    }
}
