//! Any legal answer.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy_math::Vec2;
use galloper_core::{
    chance::Dice,
    table::{CommandId, Plot, Point, Side},
};
use galloper_rules::order_chits::{
    Answer, Chit, Chits, Field, Formation, Letter, Marking, Order, Regiment, Staffwork, Stage,
    Station, View,
};

pub fn answer(view: &View, side: Side, dice: &mut Dice) -> Answer {
    let field = Field::seen_in(view);
    let mut whim =
        Whim { field: &field, side, is_from_the_saddle: view.is_from_the_saddle(), dice };
    match view.next_step().map(|step| step.stage) {
        Some(Stage::FirstOrders) => {
            let orders = whim.first_orders();
            let aims = orders.keys().filter_map(|&id| Some((id, whim.aim()?))).collect();
            Answer::FirstOrders(orders, aims)
        }
        Some(Stage::Mark) => {
            Answer::Mark { chits: whim.chits(), staff: whim.staffwork(view.clock.phase, true) }
        }
        _ => Answer::Dispatch(whim.staffwork(view.clock.phase, false)),
    }
}

struct Whim<'a> {
    field: &'a Field,
    side: Side,
    is_from_the_saddle: bool,
    dice: &'a mut Dice,
}

impl Whim<'_> {
    fn any<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<T> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.dice.below(choices.len())))
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.dice.below(times) == 0
    }

    fn heading(&mut self) -> Vec2 {
        Vec2::from_angle(self.dice.between(0.0, TAU))
    }

    fn spot_near(&mut self, at: Point) -> Point {
        self.field.setup.ground.nearest_inside(at + self.heading() * self.dice.between(0.0, 14.0))
    }

    fn aim(&mut self) -> Option<Point> {
        let mut share = || self.dice.between(0.0, 1.0);
        self.is_from_the_saddle
            .then(|| Point::new(share(), share()) * self.field.setup.ground.size())
    }

    fn first_orders(&mut self) -> BTreeMap<CommandId, Order> {
        let (field, mut orders) = (self.field, BTreeMap::new());
        for id in field.awaiting_first_orders(self.side) {
            let division = field.division_of(id);
            let order = match division.map(|division| (division.id, orders[&division.id])) {
                Some((division, order))
                    if field.subordinates(division).next().is_some_and(|first| first.id == id) =>
                {
                    Some(order)
                }
                Some((_, above)) => self.any(
                    Order::ALL.into_iter().filter(|&order| field.values().permits(above, order)),
                ),
                None => self.any(Order::ALL),
            };
            orders.insert(id, order.unwrap_or(Order::Hold));
        }
        orders
    }

    fn marking(&mut self, unit: &Regiment) -> Option<Marking> {
        let (field, enemies) = (self.field, self.field.of_side(self.side.enemy()));
        let may_gamble = self.one_in(4);
        Some(
            match self.any(
                Chit::TRAY
                    .into_iter()
                    .filter(|&chit| may_gamble || !field.is_forbidden(unit, chit)),
            )? {
                Chit::Charge => Marking::Charge(
                    self.any(enemies.filter(|enemy| field.can_charge(unit, enemy)))?.id,
                ),
                Chit::Move => {
                    let (to, facing) = (
                        self.spot_near(unit.body.centre() + field.forward(self.side) * 4.0),
                        self.heading(),
                    );
                    Marking::Move(Plot::to(to, self.one_in(2).then_some(facing)))
                }
                Chit::Form => {
                    let others = Formation::of(unit.arm)
                        .iter()
                        .filter(|&&formation| formation != unit.troops.formation);
                    Marking::Form {
                        into: *self.any(others)?,
                        facing: self.one_in(3).then(|| self.heading()),
                    }
                }
                Chit::Fire => Marking::Fire(self.any(enemies).map(|enemy| enemy.id)),
                Chit::Disengage => Marking::Disengage,
                Chit::Hold | Chit::ConditionalHold => Marking::HOLD,
            },
        )
    }

    fn chits(&mut self) -> Chits {
        let (field, mut chits) = (self.field, Chits::new());
        for leader in field.leaders_of(self.side) {
            chits.extend(
                field.in_hand(leader.id).filter_map(|unit| Some((unit.id, self.marking(unit)?))),
            );
            field.amend(leader.id, &mut chits);
        }
        chits
    }

    fn staffwork(&mut self, phase: usize, is_marking: bool) -> Staffwork {
        let (field, mut staff) = (self.field, Staffwork::default());
        if is_marking {
            for leader in field.leaders_of(self.side) {
                staff.letters.extend(self.any(field.conforming_letters(leader.id)));
            }
        }
        for leader in field.leaders_of(self.side) {
            let mut more = staff.clone();
            match self.dice.below(12) {
                0 | 1 => {
                    let via =
                        Vec::from_iter(self.one_in(3).then(|| self.spot_near(leader.place())));
                    let aim = self.aim();
                    more.letters.extend(self.any(Order::ALL).map(|order| Letter {
                        to: leader.id,
                        aim,
                        order,
                        via,
                    }));
                }
                2 => {
                    _ = more.stations.insert(leader.id, Station::At(self.spot_near(leader.place())))
                }
                3 => more.stations.extend(
                    self.any(field.under(leader.id))
                        .map(|unit| (leader.id, Station::With(unit.id))),
                ),
                4 => more.withholding.push(leader.id),
                _ => continue,
            }
            let may = !self.is_from_the_saddle || more.is_the_commanders_own(field);
            if may && more.check(field, self.side, is_marking).is_ok() {
                staff = more;
            }
        }
        staff.stop_after = self.any(Staffwork::stops_after(phase)).filter(|_| self.one_in(5));
        staff
    }
}
