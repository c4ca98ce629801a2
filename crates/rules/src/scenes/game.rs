//! A test battle under a marching rule set, with its pieces known by name.

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    table::{CommandId, Inches, PerSide, Plot, Point, Side, UnitId},
    umpire::{Asking, Battle, Event, Refused, Setup, Snapshot, Viewer},
};
use galloper_rules::common::{
    Field, Regiment,
    marching::{Marching, Move},
};
use galloper_scenario::Source;

use super::log::Log;

pub struct Game<R: Marching> {
    pub battle: Battle<R>,
    pub events: Vec<Event<R>>,
}

impl<R: Marching> Log for Game<R> {
    type Rules = R;

    fn log(&self) -> (&[Event<R>], &Setup<R>) {
        (&self.events, self.battle.setup())
    }
}

impl<R: Marching + Asking> Game<R> {
    pub fn of(setup: Setup<R>, seed: u64) -> Self {
        Self { battle: Battle::new(Arc::new(setup), Seed(seed)), events: Vec::new() }
    }

    pub fn field(&mut self) -> Field<R> {
        Field::seen_in(&self.battle.view(Viewer::Side(Side::One)))
    }

    pub fn id(&self, name: &str) -> UnitId {
        let mut units = self.battle.setup().commands.iter().flat_map(|command| &command.units);
        units.find(|unit| unit.name == name).unwrap().id
    }

    pub fn command(&self, name: &str) -> CommandId {
        self.battle.setup().commands.iter().find(|command| command.name == name).unwrap().id
    }

    pub fn find(&mut self, name: &str) -> Option<Regiment<R>> {
        self.field().regiment(self.id(name)).cloned()
    }

    pub fn unit(&mut self, name: &str) -> Regiment<R> {
        self.find(name).unwrap()
    }

    /// The centre of a line or the head of a column, as the tape reads it.
    pub fn place(&mut self, name: &str) -> (f64, f64) {
        let place = self.unit(name).body.pose().at;
        (Inches(place.x).on_tape(), Inches(place.y).on_tape())
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Snapshot<R>)) -> &mut Self {
        let mut snapshot = self.battle.snapshot();
        change(&mut snapshot);
        self.battle.restore(snapshot).unwrap();
        self
    }

    /// Loads the dice. Any `change` unloads them, so this comes last.
    pub fn dice(&mut self, rolls: &[u8]) -> &mut Self {
        self.battle.load_dice(rolls);
        self
    }

    pub fn play_on(&mut self) -> &mut Self {
        self.battle.play_on();
        self.events.extend(self.battle.collect_events());
        self
    }

    pub fn asked(&mut self) -> Option<(Side, R::Question)> {
        let view = self.battle.question()?;
        view.asked().map(|(side, question)| (side, question.clone()))
    }

    pub fn answer(&mut self, answer: R::Answer) -> &mut Self {
        self.battle.answer(answer).unwrap();
        self.play_on()
    }

    pub fn refusal(&mut self, answer: R::Answer) -> R::Refusal {
        match self.battle.answer(answer) {
            Err(Refused::Illegal(refusal)) => refusal,
            other => panic!("not refused: {other:?}"),
        }
    }

    /// The values of one fact in every telling of a rule, with commas between.
    pub fn facts(&self, rule: &str, fact: &str) -> String {
        let facts = self
            .told(rule)
            .into_iter()
            .map(|telling| telling.facts[fact].to_string().replace('"', ""));
        facts.collect::<Vec<_>>().join(", ")
    }

    /// A move through some points, into contact if the enemy is in the way.
    pub fn step(&self, name: &str, way: &[(f32, f32)]) -> Move {
        let plot = Plot { way: way.iter().copied().map(Point::from).collect(), ..Plot::default() };
        Move { unit: self.id(name), plot, change: None, keep_off: Inches::ZERO }
    }

    pub fn change_troops(&mut self, name: &str, change: impl FnOnce(&mut R::Troops)) -> &mut Self {
        let id = self.id(name);
        self.change(|snapshot| {
            let mut units = snapshot.forces.commands.iter_mut().flat_map(|it| &mut it.units);
            change(&mut units.find(|unit| unit.id == id).unwrap().troops);
        })
    }

    pub fn officer(&mut self, name: &str) -> Option<Point> {
        self.field().leader(self.command(name)).at
    }
}

/// A bare table 80" square. Blue faces north and Red south. Each side's first command is its
/// commander's own, and each has a last command, far away in a corner.
#[derive(Clone, Default)]
pub struct Scene {
    commands: PerSide<Vec<(String, Point, String)>>,
    terrain: String,
    values: String,
    victory: String,
}

pub const BLUE: Side = Side::One;
pub const RED: Side = Side::Two;

/// A unit as a scenario has it. `fields` must give its `arm` and its `stands`.
pub fn unit(name: &str, fields: &str, (x, y): (f32, f32)) -> String {
    format!("(name: {name:?}, {fields}, place: (at: ({x}, {y}))),")
}

/// The same unit, facing so many degrees from north.
pub fn facing(degrees: u16, unit: String) -> String {
    unit.replace("))),", &format!("), facing: {degrees})),"))
}

impl Scene {
    pub fn command(self, side: Side, name: &str, at: (f32, f32), units: &[String]) -> Self {
        self.command_with(side, name, at, "", units)
    }

    pub fn command_with(
        mut self,
        side: Side,
        name: &str,
        at: (f32, f32),
        fields: &str,
        units: &[String],
    ) -> Self {
        self.commands[side].push((
            name.to_owned(),
            at.into(),
            format!("units: [{}], {fields}", units.concat()),
        ));
        self
    }

    pub fn terrain(self, feature: &str) -> Self {
        Self { terrain: format!("{}{feature},", self.terrain), ..self }
    }

    pub fn value(self, key: &str, value: &str) -> Self {
        Self { values: format!("{}{key:?}: {value},", self.values), ..self }
    }

    pub fn victory(self, fields: &str) -> Self {
        Self { victory: fields.to_owned(), ..self }
    }

    pub fn source(&self, rules: &str) -> Source {
        let [blue, red] =
            [(BLUE, "Far Blue", 3.0), (RED, "Far Red", 77.0)].map(|(side, name, y)| {
                let far = unit(&format!("{name}'s foot"), "arm: Foot, stands: 4", (4.0, y));
                let commands =
                    self.clone().command(side, name, (9.0, y), &[far]).commands[side].clone();
                let ((name, Point { x, y }, fields), others) = commands.split_first().unwrap();
                let others = others.iter().map(|(name, Point { x, y }, fields)| {
                    format!("(name: {name:?}, place: (at: ({x}, {y})), {fields}),")
                });
                format!(
                    "commander: (name: {name:?}, at: ({x}, {y}), {fields}), commands: [{}]",
                    others.collect::<String>()
                )
            });
        let Self { terrain, values, victory, .. } = self;
        let text = format!(
            r#"(format: 1, rules: {rules:?}, title: "Test", table: (80, 80), values: {{{values}}},
                first: "Blue", victory: (turns: 30, otherwise: Draw, {victory}), terrain: [{terrain}],
                sides: [
                    (name: "Blue", colour: (0, 0, 255), baseline: South, {blue}),
                    (name: "Red", colour: (255, 0, 0), baseline: North, {red}),
                ])"#
        );
        Source::new("test", text)
    }

    /// The battle, before its first step.
    pub fn game<R: Marching + Asking>(&self) -> Game<R> {
        Game::of(self.source(R::INFO.name).set_up_under(&[]).unwrap_or_else(|it| panic!("{it}")), 1)
    }
}
