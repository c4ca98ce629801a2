//! A bare table 80" square to set tests on. The Union faces north and the Confederates south.
//! Their commanders, Grant and Lee, start at (70, 2) and (70, 78), with empty hands. A brigade that
//! is given one regiment has a second far in the rear.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    chance::{Dice, Seed, Stream},
    rules::{
        command_cards::{
            Action, Answer, Casualty, CommandCards, Corps, Cp, Field, Move, Orders, Payment,
            Question, Refusal, Regiment, Setup, Spending,
        },
        log::Log,
    },
    scenario::Source,
    table::{CommandId, Inches, PerSide, Plot, Point, Side, UnitId},
    umpire::{Battle, Event, Refused, Snapshot, Viewer},
};

pub const UNION: Side = Side::One;
pub const CONFEDERATE: Side = Side::Two;
/// A river from north to south at x = 40, with a bridge at y = 30.
const RIVER: &str =
    "River(width: 3, course: [(40, 0), (40, 80)]), Road(through: [Via(0, 30), Via(80, 30)])";

#[derive(Clone)]
pub struct Unit {
    fields: String,
    place: String,
}

pub fn foot(name: &str, x: f32, y: f32) -> Unit {
    Unit {
        fields: format!("name: {name:?}, arm: Foot, stands: 5"),
        place: format!("at: ({x}, {y})"),
    }
}

pub fn guns(name: &str, x: f32, y: f32) -> Unit {
    Unit { fields: format!("name: {name:?}, arm: Guns, stands: 2"), ..foot(name, x, y) }
}

impl Unit {
    pub fn facing(self, degrees: u16) -> Self {
        Self { place: format!("{}, facing: {degrees}", self.place), ..self }
    }

    pub fn in_column(self) -> Self {
        Self { place: format!("{}, formed: Column", self.place), ..self }
    }

    pub fn mounted(self) -> Self {
        Self { fields: self.fields.replace("Foot", "Horse"), ..self }
    }
}

#[derive(Clone)]
pub struct Scene {
    commands: PerSide<Vec<String>>,
    terrain: String,
    values: BTreeMap<&'static str, &'static str>,
    victory: &'static str,
}

impl Scene {
    pub fn new() -> Self {
        Self {
            commands: PerSide::default(),
            terrain: String::new(),
            values: BTreeMap::new(),
            victory: "turns: 30",
        }
    }

    /// Hale's regiment A and Bragg's regiment X, face to face and so far apart.
    pub fn face_to_face(gap: f32) -> Self {
        Self::new().brigade(UNION, "Hale", &[foot("A", 40.0, 30.0)]).brigade(
            CONFEDERATE,
            "Bragg",
            &[foot("X", 40.0, 30.75 + gap)],
        )
    }

    /// A command as a scenario has it, with `fields` added.
    pub fn command(&self, side: Side, name: &str, fields: &str, units: &[Unit]) -> String {
        let (x, y) =
            (4.0 + 6.0 * self.commands[side].len() as f32, if side == UNION { 3.0 } else { 77.0 });
        let is_short = units.iter().filter(|unit| !unit.fields.contains("Guns")).count() == 1;
        let spare = is_short.then(|| foot(&format!("{name}'s second"), x, y));
        let units = units
            .iter()
            .chain(&spare)
            .map(|Unit { fields, place }| format!("({fields}, place: ({place})),"));
        format!(
            "(name: {name:?}, place: (at: ({x}, {y})), units: [{}], {fields}),",
            units.collect::<String>()
        )
    }

    pub fn with(mut self, side: Side, name: &str, fields: &str, units: &[Unit]) -> Self {
        let command = self.command(side, name, fields, units);
        self.commands[side].push(command);
        self
    }

    pub fn brigade(self, side: Side, name: &str, units: &[Unit]) -> Self {
        self.with(side, name, "", units)
    }

    pub fn terrain(self, feature: &str) -> Self {
        Self { terrain: format!("{}{feature},", self.terrain), ..self }
    }

    pub fn with_river(self) -> Self {
        self.terrain(RIVER)
    }

    pub fn value(mut self, key: &'static str, value: &'static str) -> Self {
        self.values.insert(key, value);
        self
    }

    pub fn victory(self, victory: &'static str) -> Self {
        Self { victory, ..self }
    }

    /// A side that has been given no troops has one brigade far away.
    fn setup(&self) -> Setup {
        let [union, confederate] = Side::BOTH.map(|side| match &self.commands[side][..] {
            [] => self.command(
                side,
                "Far",
                "",
                &[foot("Z", 12.0, if side == UNION { 3.0 } else { 77.0 })],
            ),
            commands => commands.concat(),
        });
        let values: String =
            self.values.iter().map(|(key, value)| format!("{key:?}: {value},")).collect();
        let Self { terrain, victory, .. } = self;
        let text = format!(
            r#"(format: 1, rules: "command-cards", title: "Test", table: (80, 80), values: {{{values}}},
            first: "Union", victory: ({victory}, otherwise: Draw), terrain: [{terrain}], sides: [
                (name: "Union", colour: (0, 0, 255), baseline: South,
                    commander: (name: "Grant", at: (70, 2)), commands: [{union}]),
                (name: "Confederate", colour: (99, 99, 99), baseline: North,
                    commander: (name: "Lee", at: (70, 78)), commands: [{confederate}]),
            ])"#
        );
        Source::new("test", text).set_up_under(&[]).unwrap_or_else(|faults| panic!("{faults}"))
    }

    /// The battle, before anything has been shuffled.
    pub fn unopened(&self) -> Game {
        Game::of(self.setup(), 1)
    }

    /// The battle with the Union to make its first move.
    pub fn begin(&self) -> Game {
        let mut game = self.unopened();
        game.play_on().hand("Grant", &[]).hand("Lee", &[]);
        game.events.clear();
        game
    }
}

pub struct Game {
    pub battle: Battle<CommandCards>,
    pub events: Vec<Event<CommandCards>>,
}

impl Log for Game {
    type Rules = CommandCards;

    fn log(&self) -> (&[Event<CommandCards>], &Setup) {
        (&self.events, self.battle.setup())
    }
}

impl Game {
    pub fn of(setup: Setup, seed: u64) -> Self {
        Self { battle: Battle::new(Arc::new(setup), Seed(seed)), events: Vec::new() }
    }

    pub fn field(&mut self) -> Field {
        Field::seen_in(&self.battle.view(Viewer::Side(UNION)))
    }

    pub fn id(&self, name: &str) -> UnitId {
        let mut units = self.battle.setup().commands.iter().flat_map(|command| &command.units);
        units.find(|unit| unit.name == name).unwrap().id
    }

    pub fn command(&self, name: &str) -> CommandId {
        self.battle.setup().commands.iter().find(|command| command.name == name).unwrap().id
    }

    pub fn find(&mut self, name: &str) -> Option<Regiment> {
        self.field().regiment(self.id(name)).cloned()
    }

    pub fn unit(&mut self, name: &str) -> Regiment {
        self.find(name).unwrap()
    }

    /// The centre of a line or the head of a column, as the tape reads it.
    pub fn place(&mut self, name: &str) -> (f64, f64) {
        let place = self.unit(name).body.pose().at;
        (Inches(place.x).on_tape(), Inches(place.y).on_tape())
    }

    pub fn status(&mut self, brigade: &str) -> Option<u8> {
        self.field().leader(self.command(brigade)).standing.status
    }

    pub fn corps(&mut self, name: &str) -> Corps {
        self.battle
            .snapshot()
            .forces
            .command(self.command(name))
            .unwrap()
            .standing
            .corps
            .clone()
            .unwrap()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Snapshot<CommandCards>)) -> &mut Self {
        let mut snapshot = self.battle.snapshot();
        change(&mut snapshot);
        self.battle.restore(snapshot).unwrap();
        self
    }

    pub fn change_corps(&mut self, name: &str, change: impl FnOnce(&mut Corps)) -> &mut Self {
        let id = self.command(name).0 as usize;
        self.change(|snapshot| {
            change(snapshot.forces.commands[id].standing.corps.as_mut().unwrap())
        })
    }

    /// Gives a corps these cards and no others, with `next` on top of its deck.
    pub fn hand_and_deck(&mut self, name: &str, hand: &[u16], next: &[u16]) -> &mut Self {
        self.change_corps(name, |corps| {
            corps.hand.drain(..).for_each(|card| corps.deck.discard(card));
            corps.deck.stack(&hand.iter().chain(next).copied().map(Cp).collect::<Vec<_>>());
            let mut dice = Dice::new(Seed(0), Stream::Rules);
            corps.hand.extend(hand.iter().filter_map(|_| corps.deck.take(&mut dice)));
        })
    }

    pub fn hand(&mut self, name: &str, cards: &[u16]) -> &mut Self {
        self.hand_and_deck(name, cards, &[])
    }

    pub fn set_status(&mut self, brigade: &str, status: u8) -> &mut Self {
        let id = self.command(brigade).0 as usize;
        self.change(|snapshot| snapshot.forces.commands[id].standing.status = Some(status))
    }

    pub fn reduce(&mut self, name: &str, stands: usize) -> &mut Self {
        let id = self.id(name);
        self.change(|snapshot| {
            let mut units =
                snapshot.forces.commands.iter_mut().flat_map(|command| &mut command.units);
            units.find(|unit| unit.id == id).unwrap().stands.truncate(stands);
        })
    }

    /// Stacks the Action deck with these cards and then a Halt.
    pub fn actions(&mut self, cards: &[Action]) -> &mut Self {
        self.change(|snapshot| snapshot.state.action.stack(&[cards, &[Action::Halt]].concat()))
    }

    pub fn casualties(&mut self, cards: &[Casualty]) -> &mut Self {
        self.change(|snapshot| snapshot.state.casualty.stack(cards))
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

    pub fn asked(&mut self) -> Option<(Side, Question)> {
        let view = self.battle.question()?;
        Question::in_view(&view).map(|(side, question)| (side, question.clone()))
    }

    pub fn answer(&mut self, answer: Answer) -> &mut Self {
        self.battle.answer(answer).unwrap();
        self.play_on()
    }

    pub fn refusal(&mut self, answer: Answer) -> Refusal {
        match self.battle.answer(answer) {
            Err(Refused::Illegal(refusal)) => refusal,
            other => panic!("not refused: {other:?}"),
        }
    }

    pub fn pass(&mut self) -> &mut Self {
        self.answer(Answer::Pass)
    }

    /// A move through some points, into contact if the enemy is in the way.
    pub fn step(&self, name: &str, way: &[(f32, f32)]) -> Move {
        let plot = Plot { way: way.iter().copied().map(Point::from).collect(), ..Plot::default() };
        Move { unit: self.id(name), plot, change: None, keep_off: Inches::ZERO }
    }

    pub fn make(&mut self, moves: Vec<Move>) -> &mut Self {
        self.answer(Answer::Orders(Orders { moves, ..Orders::default() }))
    }

    /// Moves some units, each straight towards a point.
    pub fn march(&mut self, moves: &[(&str, f32, f32)]) -> &mut Self {
        self.make(moves.iter().map(|&(name, x, y)| self.step(name, &[(x, y)])).collect())
    }

    pub fn payment(&self, corps: &str, cards: &[u16], on: &[&str]) -> Answer {
        let (cards, on) = (
            cards.iter().copied().map(Cp).collect(),
            on.iter().map(|name| self.id(name)).collect(),
        );
        Answer::Spending(Spending {
            payments: vec![Payment { corps: self.command(corps), cards, on }],
            officers: Vec::new(),
        })
    }

    pub fn pay(&mut self, corps: &str, cards: &[u16], on: &[&str]) -> &mut Self {
        self.answer(self.payment(corps, cards, on))
    }

    /// The values of one fact in every telling of a rule, with commas between.
    pub fn facts(&self, rule: &str, fact: &str) -> String {
        let facts = self
            .told(rule)
            .into_iter()
            .map(|telling| telling.facts[fact].to_string().replace('"', ""));
        facts.collect::<Vec<_>>().join(", ")
    }
}
