//! The files of this folder, built into the program. A package can embed only its own files, so
//! the folder is one.

/// A rule set's files, in RON.
pub struct RuleSetFiles {
    /// Its rule values, as published.
    pub values: &'static str,
    pub army_list: &'static str,
    /// The scenario of its guided first battle, and what the guide says.
    pub lesson: [&'static str; 2],
}

macro_rules! lesson {
    ($name:literal) => {
        [
            include_str!(concat!("lessons/", $name, "/battle.ron")),
            include_str!(concat!("lessons/", $name, "/guide.ron")),
        ]
    };
}

macro_rules! files_of {
    ($rules:literal) => {
        RuleSetFiles {
            values: include_str!(concat!("rules/", $rules, ".ron")),
            army_list: include_str!(concat!("armies/", $rules, ".ron")),
            lesson: lesson!($rules),
        }
    };
}

pub const COMMAND_CARDS: RuleSetFiles = files_of!("command-cards");
pub const DICE_BAG: RuleSetFiles = files_of!("dice-bag");
pub const KILLER_BEADS: RuleSetFiles = files_of!("killer-beads");
pub const ORDER_CHITS: RuleSetFiles = files_of!("order-chits");
pub const WRITTEN_ORDERS: RuleSetFiles = files_of!("written-orders");

pub const ORDER_CHITS_FROM_THE_SADDLE: [&str; 2] = lesson!("order-chits-saddle");
pub const WRITTEN_ORDERS_FROM_THE_SADDLE: [&str; 2] = lesson!("written-orders-saddle");

pub const COMMAND_CARDS_DRAFTS: &str = include_str!("rules/command-cards-drafts.ron");

/// The style of reports and sheets.
pub const PAGE_STYLE: &str = include_str!("page.css");

pub static INTER: &[u8] = include_bytes!("fonts/Inter-Regular.otf");
pub static INTER_SEMI_BOLD: &[u8] = include_bytes!("fonts/Inter-SemiBold.otf");
pub const INTER_LICENCE: &str = include_str!("fonts/Inter-OFL.txt");
pub static GARAMOND: &[u8] = include_bytes!("fonts/EBGaramond12-Regular.otf");
pub const GARAMOND_LICENCE: &str = include_str!("fonts/EBGaramond-OFL.txt");
