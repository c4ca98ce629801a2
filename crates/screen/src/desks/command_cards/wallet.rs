//! The Command Points that a player is putting down, and the reserve officers that he is sending.

use std::collections::BTreeMap;

use galloper_core::table::{CommandId, Side, UnitId};
use galloper_rules::command_cards::{Cp, Decks, Field, Payment, Question, Spending, cheapest, due};

/// A unit that a corps can spend on: one of its own or, in a melee, an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub corps: CommandId,
    pub unit: UnitId,
    /// Rows of one group share their `most`. Only the enemies in one melee are a group.
    group: usize,
    /// How many Casualty Cards can be cancelled or added.
    most: usize,
    /// How many are.
    pub bought: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wallet {
    pub side: Side,
    pub question: Question,
    pub rows: Vec<Row>,
    /// The cards put down, by corps and place in the hand, each with the test that it helps if it
    /// does.
    pub down: BTreeMap<(CommandId, usize), Option<UnitId>>,
    pub officers: Vec<CommandId>,
    /// How long an officer would take to reach each brigade that has room for one.
    pub rides: BTreeMap<CommandId, String>,
    /// The unit that the next card goes to.
    pub focus: Option<UnitId>,
}

fn hand(field: &Field, corps: CommandId) -> &[Cp] {
    field.corps(corps).map_or(&[], |corps| &corps.hand)
}

impl Wallet {
    /// A corps that cannot afford anything has no rows.
    pub fn new(side: Side, question: &Question, field: &Field, decks: &Decks) -> Self {
        let concerned = field
            .concerned(side, question, decks)
            .into_iter()
            .filter(|unit| field.can_afford(unit, question));
        let mut rows: Vec<Row> = Vec::new();
        for (index, unit) in concerned.enumerate() {
            let row = Row {
                corps: field.paymaster(unit),
                unit: unit.id,
                group: index,
                most: 1,
                bought: 0,
            };
            let Question::Press(melees) = question else {
                rows.push(Row { most: decks.beside(unit.id).count(), ..row });
                continue;
            };
            let group =
                melees.iter().position(|melee| melee.units.contains(&unit.id)).unwrap_or(index);
            let enemies = field.opponents(unit).map(|enemy| Row { unit: enemy.id, group, ..row });
            let new: Vec<Row> = enemies.filter(|row| !rows.contains(row)).collect();
            rows.extend(new);
        }
        rows.sort_by_key(|row| (row.corps, row.group));
        let focus = rows.first().map(|row| row.unit);
        let vacancies =
            field.vacancies(side, &[]).filter(|_| matches!(question, Question::Replenish(_)));
        let rides =
            vacancies.map(|brigade| (brigade.id, due(field.ride_to(brigade).as_ref()))).collect();
        Self {
            side,
            question: question.clone(),
            rows,
            down: BTreeMap::new(),
            officers: Vec::new(),
            rides,
            focus,
        }
    }

    pub fn is_for_tests(&self) -> bool {
        matches!(self.question, Question::Morale(_) | Question::Replenish(_))
    }

    pub fn is_empty(&self) -> bool {
        self.down.is_empty() && self.officers.is_empty()
    }

    pub fn clear(&mut self) {
        self.down.clear();
        self.officers.clear();
        for row in &mut self.rows {
            row.bought = 0;
        }
    }

    /// Makes a unit the one that the next card goes to, if it is one that can be spent on.
    pub fn turn_to(&mut self, unit: UnitId) -> bool {
        let is_listed = self.rows.iter().any(|row| row.unit == unit);
        self.focus = is_listed.then_some(unit).or(self.focus);
        is_listed
    }

    pub fn bought_on(&self, unit: UnitId) -> usize {
        self.rows.iter().filter(|row| row.unit == unit).map(|row| row.bought).sum()
    }

    fn bought_by(&self, corps: CommandId) -> usize {
        self.rows.iter().filter(|row| row.corps == corps).map(|row| row.bought).sum()
    }

    fn has_room(&self, row: Row) -> bool {
        self.rows
            .iter()
            .filter(|other| other.group == row.group)
            .map(|other| other.bought)
            .sum::<usize>()
            < row.most
    }

    /// The cards that a corps has put down for a test or, given `None`, for Casualty Cards.
    pub fn cards(&self, field: &Field, corps: CommandId, test: Option<UnitId>) -> Vec<Cp> {
        let down = self.down.iter().filter(|&(&(of, _), &on)| (of, on) == (corps, test));
        down.map(|(&(_, place), _)| hand(field, corps)[place]).collect()
    }

    /// The places in a hand of the cards that have not been put down.
    pub fn free(&self, field: &Field, corps: CommandId) -> impl DoubleEndedIterator<Item = usize> {
        (0..hand(field, corps).len()).filter(move |&place| !self.down.contains_key(&(corps, place)))
    }

    fn put_down(&mut self, field: &Field, corps: CommandId, cards: &[Cp], test: Option<UnitId>) {
        for card in cards {
            let place = self.free(field, corps).find(|&place| hand(field, corps)[place] == *card);
            self.down.extend(place.map(|place| ((corps, place), test)));
        }
    }

    pub fn can_buy(&self, field: &Field, index: usize) -> bool {
        let (row, price) = (self.rows[index], self.question.price(field.values()));
        self.has_room(row)
            && hand(field, row.corps).iter().sum::<Cp>() >= price * (self.bought_by(row.corps) + 1)
    }

    /// Buys one more card on a row, or one fewer, and pays with whichever cards waste least.
    pub fn buy(&mut self, field: &Field, index: usize, is_more: bool) {
        let Row { corps, unit, bought, .. } = self.rows[index];
        self.rows[index].bought = if is_more { bought + 1 } else { bought.saturating_sub(1) };
        self.focus = Some(unit);
        self.down.retain(|&(of, _), _| of != corps);
        let price = self.question.price(field.values()) * self.bought_by(corps);
        self.put_down(field, corps, &cheapest(hand(field, corps), price).unwrap_or_default(), None);
    }

    /// Cancels one more of a unit's Casualty Cards if the hand stretches to it, or one fewer.
    pub fn cancel(&mut self, field: &Field, unit: UnitId, is_more: bool) {
        let row = self.rows.iter().position(|row| row.unit == unit);
        if let Some(index) = row.filter(|&index| !is_more || self.can_buy(field, index)) {
            self.buy(field, index, is_more);
        }
    }

    /// Puts a card down or picks it up. What is bought follows what is paid, the focus first.
    pub fn toggle(&mut self, field: &Field, corps: CommandId, place: usize) {
        let mut own: Vec<usize> =
            (0..self.rows.len()).filter(|&index| self.rows[index].corps == corps).collect();
        own.sort_by_key(|&index| Some(self.rows[index].unit) != self.focus);
        let Some(&first) = own.first() else { return };
        if self.down.remove(&(corps, place)).is_none() {
            self.down.insert((corps, place), self.is_for_tests().then_some(self.rows[first].unit));
        }
        let paid_for = usize::from(
            self.cards(field, corps, None).iter().sum::<Cp>().0
                / self.question.price(field.values()).0,
        );
        while self.bought_by(corps) < paid_for
            && let Some(&index) = own.iter().find(|&&index| self.has_room(self.rows[index]))
        {
            self.rows[index].bought += 1;
        }
        while self.bought_by(corps) > paid_for
            && let Some(&index) = own.iter().rfind(|&&index| self.rows[index].bought > 0)
        {
            self.rows[index].bought -= 1;
        }
    }

    /// Whether every payment is on rows that have room for it.
    pub fn could_spend(&self, spending: &Spending) -> bool {
        spending.payments.iter().all(|Payment { corps, on, .. }| {
            on.iter().all(|unit| {
                let bought = on.iter().filter(|other| *other == unit).count();
                let has_room = |row: &Row| self.is_for_tests() || bought <= row.most;
                self.rows
                    .iter()
                    .any(|row| (row.corps, row.unit) == (*corps, *unit) && has_room(row))
            })
        })
    }

    /// Starts again from somebody else's answer.
    pub fn copy(&mut self, spending: &Spending, field: &Field) {
        self.clear();
        self.officers.clone_from(&spending.officers);
        for Payment { corps, cards, on } in &spending.payments {
            let is_for_tests = self.is_for_tests();
            self.put_down(field, *corps, cards, on.first().copied().filter(|_| is_for_tests));
            for row in self.rows.iter_mut().filter(|row| row.corps == *corps && !is_for_tests) {
                row.bought += on.iter().filter(|&&unit| unit == row.unit).count();
            }
        }
    }

    pub fn spending(&self, field: &Field) -> Spending {
        let mut purposes: Vec<_> =
            self.down.iter().map(|(&(corps, _), &test)| (corps, test)).collect();
        purposes.sort();
        purposes.dedup();
        let payments = purposes.into_iter().map(|(corps, test)| {
            let rows = self.rows.iter().filter(|row| row.corps == corps);
            let bought = rows.flat_map(|row| std::iter::repeat_n(row.unit, row.bought));
            Payment {
                corps,
                cards: self.cards(field, corps, test),
                on: test.into_iter().chain(bought).collect(),
            }
        });
        Spending { payments: payments.collect(), officers: self.officers.clone() }
    }
}
