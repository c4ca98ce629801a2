//! Who can sit at the table, and what each is called.

use std::{fmt, str::FromStr};

use galloper_core::table::PerSide;
use serde::{Deserialize, Serialize};

use crate::{Budget, Partner};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Computer {
    Random,
    Colonel,
    Marshal(Budget),
    Partner(Partner),
}

/// Who sits on one side of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Human,
    Computer(Computer),
}

impl Computer {
    /// Those that the screen offers, from the strongest down.
    pub const ALL: [Self; 3] = [Self::Marshal(Budget::USUAL), Self::Colonel, Self::Random];

    /// Its name, whatever its budget.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Colonel => "colonel",
            Self::Marshal(_) => "marshal",
            Self::Partner(partner) => partner.name(),
        }
    }
}

impl Player {
    /// The usual seating: a player against the colonel.
    pub const SOLO: PerSide<Self> = PerSide([Self::Human, Self::Computer(Computer::Colonel)]);

    /// Both sides' players, as they are typed: `human,colonel`.
    pub fn pair(text: &str) -> Result<PerSide<Self>, String> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [one, two] => Ok(PerSide([one.parse()?, two.parse()?])),
            _ => Err("name two players with a comma between, as in colonel,random".to_owned()),
        }
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        [Self::Human].into_iter().chain(Computer::ALL.map(Self::Computer))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(computer) => computer.name(),
        }
    }
}

/// As it would be typed: `colonel`, `marshal` or `marshal:100`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Computer(Computer::Marshal(budget)) if budget != Budget::USUAL => {
                f.pad(&format!("{}:{budget}", self.name()))
            }
            _ => f.pad(self.name()),
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, budget) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let partners = Partner::ALL.map(|it| Self::Computer(Computer::Partner(it)));
        let everyone = || Self::all().chain(partners);
        match (everyone().find(|it| it.name().eq_ignore_ascii_case(name.trim())), budget) {
            (Some(player), None) => Ok(player),
            (Some(Self::Computer(Computer::Marshal(_))), Some(budget)) => {
                Ok(Self::Computer(Computer::Marshal(budget.parse()?)))
            }
            (Some(player), Some(_)) => {
                Err(format!("only marshal has a budget, and {player} has none"))
            }
            (None, _) => {
                let known = Vec::from_iter(everyone().map(Self::name)).join(", ");
                Err(format!("there is no player called \"{name}\": choose from {known}"))
            }
        }
    }
}
