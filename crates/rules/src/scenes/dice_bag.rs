//! Small scenes under Dice Bag.

use galloper_core::{
    chance::Bag,
    table::{Cm, Point},
};
use galloper_rules::dice_bag::*;

pub use super::game::{BLUE, RED, Scene};
use super::{game, log::Log};

pub type Game = game::Game<DiceBag>;

pub fn cm(length: f32) -> f32 {
    Cm(length).inches().0
}

pub fn foot(name: &str, x: f32, y: f32) -> String {
    game::unit(name, "arm: Foot, stands: 4", (x, y))
}

pub fn horse(name: &str, x: f32, y: f32) -> String {
    game::unit(name, "arm: Horse, stands: 3", (x, y))
}

pub fn gun(name: &str, x: f32, y: f32) -> String {
    game::unit(name, "arm: Guns, stands: 1", (x, y))
}

/// Waller's units, which should be near (40, 40), and Hopton's. Both commanders keep well back.
pub fn armies(blue: &[String], red: &[String]) -> Scene {
    Scene::default().command(BLUE, "Waller", (40.0, 25.0), blue).command(
        RED,
        "Hopton",
        (40.0, 70.0),
        red,
    )
}

/// Foot regiments A and X, face to face and so many centimetres apart.
pub fn face_to_face(gap: f32) -> Scene {
    armies(&[foot("A", 40.0, 40.0)], &[foot("X", 40.0, 40.75 + cm(gap))])
}

pub fn advance(x: f32, y: f32) -> Deed {
    Deed::Advance(Destination { to: Point::new(x, y), facing: None, formation: None })
}

impl Scene {
    /// The first turn, with the bag filled and nothing drawn.
    pub fn filled(&self) -> Game {
        let mut game = self.game();
        game.battle.step();
        game.events = game.battle.collect_events();
        game
    }

    /// The same, with a die of Blue's to use.
    pub fn begin(&self) -> Game {
        let mut game = self.filled();
        game.draw(Die::Army(BLUE), &[]);
        game
    }
}

impl Game {
    /// Loads these dice, and after them nothing but ones.
    pub fn rolling(&mut self, rolls: &[u8]) -> &mut Self {
        self.dice(&[rolls, &[1; 200]].concat())
    }

    /// Drops whatever is asked, and draws this die next. A roll of one then draws a die of Blue's.
    pub fn draw(&mut self, die: Die, rolls: &[u8]) -> &mut Self {
        let dice = [[Die::Army(BLUE); 9], [die; 9], [Die::Black; 9]].concat();
        self.change(|snapshot| {
            snapshot.clock.phase = 1;
            snapshot.agenda = vec![Step::Draw];
            snapshot.state.bag = Bag::new(dice);
        });
        self.rolling(&[&[10], rolls].concat()).play_on()
    }

    /// Ends the draw, so that the melee is fought with these dice.
    pub fn fight(&mut self, rolls: &[u8]) -> &mut Self {
        self.change(|snapshot| (snapshot.clock.phase, snapshot.agenda) = (2, vec![Step::Melee]));
        self.rolling(rolls).play_on()
    }

    pub fn ordering(&self, commander: &str, units: &[&str], deed: Deed) -> Order {
        let units = units.iter().map(|name| self.id(name)).collect();
        Order { commander: self.command(commander), units, deed, ride: None }
    }

    pub fn order(&mut self, commander: &str, units: &[&str], deed: Deed) -> &mut Self {
        self.answer(Answer::Order(self.ordering(commander, units, deed)))
    }

    pub fn objection(&mut self, commander: &str, units: &[&str], deed: Deed) -> String {
        self.refusal(Answer::Order(self.ordering(commander, units, deed))).to_string()
    }

    pub fn with_cohesion(&mut self, name: &str, cohesion: u8) -> &mut Self {
        self.change_troops(name, |troops| troops.cohesion = cohesion)
    }

    /// Lets a unit take another order, as in a new turn.
    pub fn afresh(&mut self, name: &str) -> &mut Self {
        self.change_troops(name, |troops| troops.order = None).rolling(&[])
    }

    pub fn slots(&mut self, commander: &str) -> Vec<Face> {
        let field = self.field();
        field.leader(self.command(commander)).state.slots.iter().map(|slot| slot.face).collect()
    }

    /// How many dice each throw under a rule has had.
    pub fn dice_thrown(&self, rule: &str) -> Vec<usize> {
        self.told(rule).iter().map(|telling| telling.dice.len()).collect()
    }
}
