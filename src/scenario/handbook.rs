//! What the editor and the reader of files know of each rule set, whichever it is.

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use serde::Serialize;
use serde_json::Value;

use super::{
    Named, Setting,
    army_list::ArmyList,
    draft::{Draft, Unit},
    fault::Checker,
    is_same_keyword,
    raw::RawScenario,
    reader::Reader,
    values,
};
use crate::{
    chance::Percent,
    rules::AnySetup,
    table::{self, Body, Measure, Stand, StandId, UnitId},
    umpire::{
        Colours, Describe, FigureKind, Knob, Muster, Preset, RuleValues, Setup, Switch, Table,
        UnitSetup,
    },
};

static HANDBOOKS: LazyLock<[Handbook; 5]> = LazyLock::new(|| {
    [
        Handbook::of(
            AnySetup::WrittenOrders,
            include_str!("../../assets/armies/written-orders.ron"),
        ),
        Handbook::of(AnySetup::OrderChits, include_str!("../../assets/armies/order-chits.ron")),
        Handbook::of(AnySetup::CommandCards, include_str!("../../assets/armies/command-cards.ron")),
        Handbook::of(AnySetup::KillerBeads, include_str!("../../assets/armies/killer-beads.ron")),
        Handbook::of(AnySetup::DiceBag, include_str!("../../assets/armies/dice-bag.ron")),
    ]
});

/// Most of it is a rule set's constants, under the same names.
pub struct Handbook {
    pub name: &'static str,
    pub title: &'static str,
    pub idea: &'static str,
    pub muster: Muster,
    pub tiers: usize,
    pub dices_for_entries: bool,
    pub turn_is: &'static str,
    pub command_is: &'static str,
    pub measure: Measure,
    pub break_at: Option<Percent>,
    pub colours: [Colours; 2],
    pub knobs: &'static [Knob],
    pub switches: &'static [Switch],
    pub presets: &'static [Preset],
    pub tables: &'static [Table],
    pub published: Named,
    pub army_list: ArmyList,
    pub(super) typed: Box<dyn Typed>,
}

/// What takes the rule set's own types to do.
pub(super) trait Typed: Send + Sync {
    fn set_up(&self, reader: &mut Reader, settings: &[Setting]) -> Option<AnySetup>;

    fn draft(&self, reader: &mut Reader) -> Option<Draft>;

    fn check_values(&self, values: &Named, checker: &mut Checker);

    fn figure_kinds(&self, unit: &Unit, body: &Body) -> Vec<FigureKind>;
}

struct Under<R: Describe> {
    variant: fn(Arc<Setup<R>>) -> AnySetup,
    published: R::Values,
}

impl Handbook {
    fn of<R: Describe>(variant: fn(Arc<Setup<R>>) -> AnySetup, army_list: &str) -> Self {
        let published = R::Values::published();
        Self {
            name: R::NAME,
            title: R::TITLE,
            idea: R::IDEA,
            muster: R::MUSTER,
            tiers: R::TIERS,
            dices_for_entries: R::DICES_FOR_ENTRIES,
            turn_is: R::TURN_IS,
            command_is: R::COMMAND_IS,
            measure: R::MEASURE,
            break_at: R::BREAK_AT,
            colours: R::COLOURS,
            knobs: R::Values::KNOBS,
            switches: R::Values::SWITCHES,
            presets: R::Values::PRESETS,
            tables: R::Values::TABLES,
            published: published.by_key(),
            army_list: ron::from_str(army_list).expect("the army lists are well formed"),
            typed: Box::new(Under { variant, published }),
        }
    }

    pub fn all() -> &'static [Self] {
        &*HANDBOOKS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|it| is_same_keyword(it.name, name))
    }

    pub fn for_setup(setup: &AnySetup) -> &'static Self {
        fn name<R: Describe>(_: &Setup<R>) -> &'static str {
            R::NAME
        }
        Self::named(crate::rules::with_setup!(setup, |setup| name(setup))).expect("each has one")
    }

    /// Values with their keys, keywords and lengths as the rule set has them. One that it does not
    /// know is left as it is.
    pub(super) fn conformed(&self, values: &Named) -> Named {
        values::conformed_all(values, &self.published, self.measure)
    }

    /// The figures on each of a unit's stands.
    pub fn figure_kinds(&self, unit: &Unit, body: &Body) -> Vec<FigureKind> {
        self.typed.figure_kinds(unit, body)
    }
}

impl PartialEq for Handbook {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Handbook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl<R: Describe> Typed for Under<R> {
    fn set_up(&self, reader: &mut Reader, settings: &[Setting]) -> Option<AnySetup> {
        reader.set_up(settings).map(Arc::new).map(self.variant)
    }

    fn draft(&self, reader: &mut Reader) -> Option<Draft> {
        let raw: RawScenario<R> = reader.read()?;
        super::armies::sides(&raw, &mut reader.checker)?;
        let mut draft: Draft = serde_json::from_value(plain(&raw)).expect("it has the same shape");
        let (leader, troops) = (plain(&R::Leader::default()), plain(&R::Profile::default()));
        let unusual =
            |traits: &mut Named, usual: &Value| traits.retain(|key, it| usual[key] != *it);
        draft.each_command(|command| {
            unusual(command.leader, &leader);
            command.units.iter_mut().for_each(|unit| unusual(&mut unit.troops, &troops));
        });
        Some(draft)
    }

    fn check_values(&self, values: &Named, checker: &mut Checker) {
        values::resolve::<R>(values, &[], checker);
    }

    fn figure_kinds(&self, unit: &Unit, body: &Body) -> Vec<FigureKind> {
        let (id, arm, start) = (UnitId(0), unit.arm, Some(body.clone()));
        let profile = serde_json::from_value(unit.troops.clone().into()).unwrap_or_default();
        let listed = UnitSetup {
            id,
            name: String::new(),
            has_namesake: false,
            arm,
            stands: body.count() as u8,
            profile,
            start,
        };
        let stands = body.stands().map(|base| Stand { id: StandId(0), base: Some(base) }).collect();
        let unit =
            table::Unit { id, arm, troops: R::first_troops(&listed, &self.published), stands };
        (0..body.count()).map(|place| R::figure_kind(&unit, &listed.profile, place)).collect()
    }
}

fn plain(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("it is plain data")
}
