//! A set-up under any rules.

use std::{any::Any, fmt, ops::Deref, sync::Arc};

use serde_json::{Map, Value};

use crate::{
    table::AnyRules,
    umpire::{
        BattleTypes, CommandSetup, Decision, ReferenceTable, Reported, RuleValues, Rules, Setup,
        Step, UnitSetup,
    },
};

/// It reads as a plain [`Setup`], and its own rule set can have the typed one back.
#[derive(Clone)]
pub struct DynSetup {
    pub(super) plain: Arc<Setup>,
    typed: Arc<dyn Typed>,
}

trait Typed: Any + fmt::Debug + Send + Sync {}

impl<R: Rules> Typed for Setup<R> {}

/// Rule values as they are shown.
#[derive(Debug)]
pub struct ShownValues {
    pub by_key: Map<String, Value>,
    pub reference: Vec<ReferenceTable>,
}

/// A leader and a unit's troops are each a few words, as a roster has them.
impl BattleTypes for AnyRules {
    type Values = ShownValues;
    type Leader = String;
    type Profile = String;
    type State = ();
    type Step = Option<Decision>;
    type Field = crate::table::Forces;
}

impl Step for Option<Decision> {
    fn decision(&self) -> Option<Decision> {
        *self
    }
}

impl DynSetup {
    pub fn new<R: Reported>(setup: Setup<R>) -> Self {
        let values = &setup.values;
        let plain = Setup {
            rules: setup.rules,
            title: setup.title.clone(),
            briefing: setup.briefing.clone(),
            ground: Arc::clone(&setup.ground),
            riding: Arc::clone(&setup.riding),
            marching: setup.marching.clone(),
            basing: setup.basing,
            day: setup.day,
            armies: setup.armies.clone(),
            commands: setup.commands.iter().map(|it| plain_command(it, values)).collect(),
            first: setup.first,
            phases: setup.phases.clone(),
            victory: setup.victory.clone(),
            values: ShownValues { by_key: values.by_key(), reference: R::reference_tables(values) },
        };
        Self { plain: Arc::new(plain), typed: Arc::new(setup) }
    }

    /// `None` if it is under other rules.
    pub fn typed<R: Rules>(&self) -> Option<Arc<Setup<R>>> {
        let typed: Arc<dyn Any + Send + Sync> = self.typed.clone();
        typed.downcast().ok()
    }
}

impl fmt::Debug for DynSetup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.typed.fmt(f)
    }
}

impl Deref for DynSetup {
    type Target = Setup;

    fn deref(&self) -> &Setup {
        &self.plain
    }
}

fn plain_command<R: Reported>(command: &CommandSetup<R>, values: &R::Values) -> CommandSetup {
    let CommandSetup { id, side, officer, superior, post, arrives, diced_entry, .. } = *command;
    let (name, title, within) =
        (command.name.clone(), command.title.clone(), command.within.clone());
    let entries = command.entries.clone();
    let leader = R::leader(command, values);
    let units = command.units.iter().map(plain_unit).collect();
    CommandSetup {
        id,
        side,
        name,
        title,
        within,
        officer,
        leader,
        superior,
        post,
        arrives,
        entries,
        diced_entry,
        units,
    }
}

fn plain_unit<R: Reported>(unit: &UnitSetup<R>) -> UnitSetup {
    let UnitSetup { id, has_namesake, arm, stands, headcount, livery, .. } = *unit;
    let (name, within, start) = (unit.name.clone(), unit.within.clone(), unit.start.clone());
    UnitSetup {
        id,
        name,
        has_namesake,
        within,
        arm,
        stands,
        headcount,
        livery,
        profile: R::troops(unit),
        start,
    }
}
