//! What a file is, judged by what is in it, so that an output replaces only one of its own kind.

use std::{fmt, path::Path};

use galloper_host::disk;
use galloper_scenario::{Kind, Source};

use super::{
    Heading, Involvement, campaign_copy,
    heading::{head, starts_a_save},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Scenario,
    Campaign,
    HouseRules,
    CampaignProgress,
    /// A battle that a person has saved.
    Save,
    /// One that `simulate` has.
    Simulation,
    Report,
    Map,
    Sheet,
    Spreadsheet,
    EventLog,
    OrderOfBattle,
    /// Nothing that Galloper reads or writes.
    Unknown,
}

impl FileKind {
    /// `None` if there is nothing there to lose: no file, or an empty one.
    pub fn of(path: &Path) -> Option<Self> {
        disk::facts(path).filter(|file| file.size > 0)?;
        let known = head(path).and_then(|head| Self::of_output(&head));
        Some(known.or_else(|| Self::of_input(path)).unwrap_or(Self::Unknown))
    }

    fn of_output(head: &str) -> Option<Self> {
        let is_page = |class: &str| {
            head.starts_with("<!DOCTYPE html><html lang=\"en\"><head>")
                && head.contains(&format!("</style></head><body class=\"{class}\">"))
        };
        let is_simulation = || Heading::of(head).involvement() == Involvement::Simulated;
        let signs = [
            (starts_a_save(head) && is_simulation(), Self::Simulation),
            (starts_a_save(head), Self::Save),
            (campaign_copy::is_start_of_one(head), Self::CampaignProgress),
            (is_page("report"), Self::Report),
            (is_page("sheet"), Self::Sheet),
            (head.starts_with("<svg ") && head.contains("<clipPath id=\"table\">"), Self::Map),
            (head.contains("PNG\r\n") && head.contains("tEXtSoftware\0Galloper"), Self::Map),
            (head.starts_with("game,title,first,second,winner,"), Self::Spreadsheet),
            (head.starts_with("Side,") && head.contains(",Leader,Unit,Arm,"), Self::OrderOfBattle),
            (head.starts_with("{\"game\":") && head.contains(",\"stage\":"), Self::EventLog),
        ];
        signs.into_iter().find(|&(is_one, _)| is_one).map(|(_, kind)| kind)
    }

    fn of_input(path: &Path) -> Option<Self> {
        Some(match Source::read(path).ok()?.stated_kind()? {
            Kind::Scenario => Self::Scenario,
            Kind::Campaign => Self::Campaign,
            Kind::HouseRules => Self::HouseRules,
        })
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Scenario => "a scenario",
            Self::Campaign => "a campaign",
            Self::HouseRules => "a set of house rules",
            Self::CampaignProgress => "a campaign's progress",
            Self::Save => "a saved battle of a player's own",
            Self::Simulation => "a saved battle from `simulate`",
            Self::Report => "a battle report",
            Self::Map => "a map",
            Self::Sheet => "a sheet of rosters",
            Self::Spreadsheet => "a spreadsheet of battles",
            Self::EventLog => "an event log",
            Self::OrderOfBattle => "an order of battle",
            Self::Unknown => "a file that Galloper does not know",
        })
    }
}
