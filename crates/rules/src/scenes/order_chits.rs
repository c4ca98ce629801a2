//! A bare table 80" square to set tests on. The Union faces north and the Confederates south.
//! Their commanders, Grant and Lee, stay at (40, 2) and (40, 78). Unless a test says otherwise,
//! leaders have no benefit and never fall, and riders go 18" a turn, or 24" by road.

use std::{collections::BTreeMap, sync::Arc};

use galloper_core::{
    chance::Seed,
    table::{CommandId, Inches, PerSide, Plot, Point, Side, UnitId},
    umpire::{self, Battle, Refused, Rules, Setup, Snapshot, Viewer},
};
use galloper_rules::order_chits::{Personality::Methodical, *};
use galloper_scenario::Source;

use super::log::Log;

pub const UNION: Side = Side::One;
pub const CONFEDERATE: Side = Side::Two;

pub fn at(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

pub fn go(x: f32, y: f32) -> Marking {
    Marking::Move(Plot::to(at(x, y), None))
}

/// A brigade of one regiment, to begin with. Hale's regiments are "Hale 1", "Hale 2" and so on.
#[derive(Clone)]
pub struct Brigade {
    name: &'static str,
    order: Order,
    place: String,
    personality: Personality,
    benefit: u8,
    arrives: u16,
    units: Vec<&'static str>,
    brigades: Vec<Self>,
}

impl Brigade {
    pub const FOOT: &str = "arm: Foot, stands: 4";
    pub const GUNS: &str = "arm: Guns, stands: 2";
    pub const HORSE: &str = "arm: Horse, stands: 4";

    pub fn new(name: &'static str, order: Order, x: f32, y: f32) -> Self {
        let (place, units) = (format!("at: ({x}, {y})"), vec![Self::FOOT]);
        Self {
            name,
            order,
            place,
            personality: Methodical,
            benefit: 0,
            arrives: 1,
            units,
            brigades: Vec::new(),
        }
    }

    pub fn of(self, units: &[&'static str]) -> Self {
        Self { units: units.to_vec(), ..self }
    }

    pub fn of_two(self) -> Self {
        self.of(&[Self::FOOT; 2])
    }

    pub fn led(self, personality: Personality, benefit: u8) -> Self {
        Self { personality, benefit, ..self }
    }

    pub fn placed(self, how: &str) -> Self {
        Self { place: format!("{}, {how}", self.place), ..self }
    }

    pub fn in_column(self) -> Self {
        self.placed("formed: Column")
    }

    pub fn arriving(self, arrives: u16) -> Self {
        Self { arrives, ..self }
    }

    /// Makes it a division, with no units of its own.
    pub fn over(self, brigades: &[Self]) -> Self {
        Self { brigades: brigades.to_vec(), units: Vec::new(), ..self }
    }

    fn ron(&self, orders: &mut BTreeMap<&'static str, Order>) -> String {
        let Self { name, place, personality, benefit, arrives, .. } = self;
        orders.insert(name, self.order);
        let units: String = (1..)
            .zip(&self.units)
            .map(|(number, unit)| format!("(name: \"{name} {number}\", {unit}),"))
            .collect();
        let brigades: String = self.brigades.iter().map(|brigade| brigade.ron(orders)).collect();
        let leader = format!("(personality: {personality:?}, benefit: {benefit})");
        format!(
            "(name: {name:?}, leader: {leader}, arrives: {arrives}, place: ({place}), units: \
                [{units}], commands: [{brigades}]),"
        )
    }
}

pub struct Scene {
    commands: PerSide<Vec<Brigade>>,
    grant: String,
    terrain: String,
    values: BTreeMap<&'static str, &'static str>,
    victory: &'static str,
}

impl Scene {
    /// The Confederates have one brigade far away, until they are given others.
    pub fn new(union: &[Brigade]) -> Self {
        Self {
            commands: PerSide([union.to_vec(), vec![Brigade::new("Far", Order::Hold, 70.0, 76.0)]]),
            grant: "at: (40, 2), leader: (benefit: 0)".to_owned(),
            terrain: String::new(),
            values: [("falls_on", "7"), ("rider_move", "18"), ("rider_road", "24")].into(),
            victory: "turns: 30",
        }
    }

    /// Hale under Attack and Bragg under Hold, with a regiment each, face to face and so far apart.
    pub fn face_to_face(gap: f32) -> Self {
        Self::new(&[Brigade::new("Hale", Order::Attack, 40.0, 30.0)]).against(&[Self::bragg(gap)])
    }

    /// A brigade whose front is so far north of that of a line at y = 30.
    pub fn bragg(gap: f32) -> Brigade {
        Brigade::new("Bragg", Order::Hold, 40.0, 30.75 + gap)
    }

    pub fn against(mut self, confederates: &[Brigade]) -> Self {
        self.commands[CONFEDERATE] = confederates.to_vec();
        self
    }

    pub fn grant(self, fields: &str) -> Self {
        Self { grant: fields.to_owned(), ..self }
    }

    pub fn terrain(self, feature: &str) -> Self {
        Self { terrain: format!("{}{feature},", self.terrain), ..self }
    }

    pub fn value(mut self, key: &'static str, value: &'static str) -> Self {
        self.values.insert(key, value);
        self
    }

    pub fn victory(self, victory: &'static str) -> Self {
        Self { victory, ..self }
    }

    /// The battle, before anything has been rolled.
    pub fn unopened(&self) -> Game {
        let mut orders = BTreeMap::new();
        let [union, confederate] = self
            .commands
            .0
            .each_ref()
            .map(|side| side.iter().map(|c| c.ron(&mut orders)).collect::<String>());
        let values: String =
            self.values.iter().map(|(key, value)| format!("{key:?}: {value},")).collect();
        let Self { grant, terrain, victory, .. } = self;
        let text = format!(
            r#"(format: 1, rules: "order-chits", title: "Test", table: (80, 80), values: {{{values}}},
            first: "Union", victory: ({victory}, otherwise: Draw), terrain: [{terrain}], sides: [
                (name: "Union", colour: (0, 0, 255), baseline: South,
                    commander: (name: "Grant", {grant}), commands: [{union}]),
                (name: "Confederate", colour: (99, 99, 99), baseline: North,
                    commander: (name: "Lee", at: (40, 78), leader: (benefit: 0)), commands: [{confederate}]),
            ])"#
        );
        let setup = Source::new("test", text).set_up_under(&[]).unwrap_or_else(|f| panic!("{f}"));
        let (chits, staff, events) = Default::default();
        Game { battle: Battle::new(Arc::new(setup), Seed(1)), orders, chits, staff, events }
    }

    /// The battle with first orders face down, and the first reactions next.
    pub fn face_down(&self) -> Game {
        let mut game = self.unopened();
        game.until(Stage::Reaction);
        game
    }

    /// The battle with every first order in force, and the Union to mark.
    pub fn begin(&self) -> Game {
        let mut game = self.face_down();
        game.change(|snapshot| {
            for state in snapshot.forces.commands.iter_mut().map(|command| &mut command.state) {
                let first = state.pending.take().and_then(|pending| pending.order);
                state.order = first.unwrap_or(Order::Hold);
                state.started = true;
                if first.is_none() {
                    state.station = Station::At(state.stood);
                }
            }
        });
        game.step();
        game
    }
}

pub struct Game {
    pub battle: Battle<OrderChits>,
    orders: BTreeMap<&'static str, Order>,
    /// What is to be marked next, on either side. Other regiments hold.
    chits: Chits,
    /// What the Union's staff is to do next.
    pub staff: Staffwork,
    pub events: Vec<umpire::Event<OrderChits>>,
}

impl Game {
    pub fn field(&mut self) -> Field {
        Field::seen_in(&self.battle.view(Viewer::Side(UNION)))
    }

    pub fn id(&self, name: &str) -> CommandId {
        self.battle.setup().commands.iter().find(|command| command.name == name).unwrap().id
    }

    pub fn unit_id(&self, name: &str) -> UnitId {
        self.battle
            .setup()
            .commands
            .iter()
            .flat_map(|c| &c.units)
            .find(|unit| unit.name == name)
            .unwrap()
            .id
    }

    pub fn leader(&mut self, name: &str) -> Leader {
        self.field().leader(self.id(name)).clone()
    }

    pub fn order(&mut self, name: &str) -> Order {
        self.leader(name).state.order
    }

    pub fn unit(&mut self, name: &str) -> Regiment {
        self.field().regiment(self.unit_id(name)).expect("it is on the table").clone()
    }

    /// Where a unit is, to a hundredth of an inch.
    pub fn place(&mut self, name: &str) -> (f64, f64) {
        let place = self.unit(name).body.pose().at;
        (Inches(place.x).on_tape(), Inches(place.y).on_tape())
    }

    pub fn gap(&mut self, one: &str, other: &str) -> f64 {
        self.unit(one).body.gap(&self.unit(other).body).on_tape()
    }

    pub fn mark(&mut self, name: &str, marking: Marking) -> &mut Self {
        self.chits.insert(self.unit_id(name), marking);
        self
    }

    pub fn charge(&mut self, name: &str, target: &str) -> &mut Self {
        self.mark(name, Marking::Charge(self.unit_id(target)))
    }

    pub fn send(&mut self, name: &str, order: Order) -> &mut Self {
        self.staff.letters.push(Letter::new(self.id(name), order));
        self
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Snapshot<OrderChits>)) -> &mut Self {
        let mut snapshot = self.battle.snapshot();
        change(&mut snapshot);
        self.battle.restore(snapshot).unwrap();
        self
    }

    pub fn set(&mut self, name: &str, change: impl FnOnce(&mut Troops)) -> &mut Self {
        let id = self.unit_id(name);
        self.change(|snapshot| {
            let mut units =
                snapshot.forces.commands.iter_mut().flat_map(|command| &mut command.units);
            change(&mut units.find(|unit| unit.id == id).unwrap().troops);
        })
    }

    pub fn morale(&mut self, name: &str, morale: Morale) -> &mut Self {
        self.set(name, |troops| {
            troops.morale = morale;
            troops.shows = if morale == Morale::Routed { Shows::Nothing } else { troops.shows };
        })
    }

    pub fn next(&mut self) -> Step {
        *self.battle.snapshot().next_step().expect("the battle is not over")
    }

    /// The pending answer, as the test has written it. A brigade of which it says nothing does
    /// the least that its order requires.
    fn answer(&mut self) -> Option<Answer> {
        let view = self.battle.question()?;
        let (Step { stage, side }, field) = (*view.next_step()?, Field::seen_in(&view));
        let staff = if side == UNION { self.staff.clone() } else { Staffwork::NONE };
        let mut chits = Chits::new();
        for leader in field.leaders_of(side) {
            let units = field.in_hand(leader.id);
            chits.extend(
                units.clone().map(|unit| {
                    (unit.id, self.chits.get(&unit.id).cloned().unwrap_or(Marking::HOLD))
                }),
            );
            if !units.into_iter().any(|unit| self.chits.contains_key(&unit.id)) {
                field.amend(leader.id, &mut chits);
            }
        }
        let first = |id| (id, self.orders[view.setup.command(id).name.as_str()]);
        Some(match stage {
            Stage::FirstOrders => Answer::FirstOrders(
                field.awaiting_first_orders(side).map(first).collect(),
                Default::default(),
            ),
            Stage::Mark => Answer::Mark { chits, staff },
            _ => Answer::Dispatch(staff),
        })
    }

    /// Why the pending answer would be refused, or nothing. It is then forgotten.
    pub fn refusal(&mut self) -> String {
        let (answer, view) = (self.answer().unwrap(), self.battle.question().unwrap());
        (self.chits, self.staff) = Default::default();
        OrderChits::check(&view, &answer)
            .err()
            .map(|refusal| refusal.to_string())
            .unwrap_or_default()
    }

    pub fn step(&mut self) -> &mut Self {
        let step = self.next();
        match self.answer().map(|answer| self.battle.answer(answer)) {
            Some(Err(Refused::Illegal(refusal))) => panic!("{refusal}"),
            Some(_) if step.side == UNION => self.staff = Staffwork::NONE,
            Some(_) => self.chits.clear(),
            None => assert!(self.battle.step()),
        }
        self.events.extend(self.battle.collect_events());
        self
    }

    /// Plays until a stage is next.
    pub fn until(&mut self, stage: Stage) -> &mut Self {
        while self.next().stage != stage {
            self.step();
        }
        self
    }

    /// Plays on to a stage, and does it with these dice.
    pub fn roll(&mut self, stage: Stage, dice: &[u8]) -> &mut Self {
        self.until(stage).battle.load_dice(dice);
        self.step().battle.load_dice(&[]);
        self
    }
}

impl Log for Game {
    type Rules = OrderChits;

    fn log(&self) -> (&[umpire::Event<OrderChits>], &Setup<OrderChits>) {
        (&self.events, self.battle.setup())
    }
}
