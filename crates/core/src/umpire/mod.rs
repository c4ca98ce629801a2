//! The umpire: runs any rule set's turn sequence, asks for decisions and tells what happened.

mod agenda;
mod audit;
mod battle;
mod day;
mod event;
mod fog;
mod hand;
mod live_field;
mod places;
mod presentation;
mod question;
mod rule_info;
mod rules;
mod score;
mod sequence;
mod setup;
mod snapshot;
mod systems;
mod values;
mod victory;

pub use self::{
    agenda::{Clock, Decision, Phase, Phases, Secrecy, Sided, SidedStage, Step, Whose},
    audit::{Audited, Unsound, are_d6, check_references},
    battle::{Battle, Refused},
    day::{Day, NotATime, TimeOfDay},
    event::{Event, Happening, Motion, Roll, Sign, Telling, Viewer, capitalised, count},
    fog::{
        Awaited, Doing, Eyesight, Fog, Fogged, Horizons, Knowledge, LastKnown, Matter, NewsRefusal,
        Note, Occasion, Quarter, ReportFate, Sight, SightValues, Tidings, Voice,
    },
    hand::{Act, Dial, DialFace, HandRefusal, Handled, Marker, Scale, Shift},
    live_field::{Lifted, LiveField},
    presentation::{
        describe::{
            CardFace, Colours, Condition, DeckPiece, Describe, FigureKind, Retinue, RosterEntry,
            Track,
        },
        dyn_setup::DynSetup,
        dyn_view::DynView,
        gauge::{Gauge, Incident, Measured, Reading, SideRecord},
        log_entry::LogEntry,
        marks::{Line, Mark, Overlay, Reach, Threat, Tone},
        report::{OrderFate, OrderRecord, ReferenceTable, Reported},
        survey::{Enquiry, Hazards, Survey, Surveyed, Word},
    },
    question::{Asking, OpenQuestion},
    rule_info::{Levels, MOST_STANDS, Muster, RuleInfo},
    rules::{BattleTypes, Cited, Plain, Rules, require},
    score::{Holders, Losses, Objective, Strength},
    sequence::Sequence,
    setup::{Army, CommandSetup, Formation, Headcount, Livery, Setup, UnitSetup},
    snapshot::{Snapshot, View},
    systems::Umpire,
    values::{Authority, Knob, Preset, RuleValues, Switch, Table},
    victory::{Defeat, DefeatRules, Degree, Goal, Honours, Reason, Standing, Verdict, Victory},
};
