//! What the colonel spends Command Points on. Everything is weighed in stands, and a point is
//! dearer the fewer cards he holds: a full hand is wasted at the next Replenish.

use galloper_core::{
    table::{Arm, CommandId, Ranking, Side, UnitId},
    umpire::{Losses, MOST_STANDS},
};
use galloper_rules::command_cards::{
    Casualty, Corps, Cp, Decks, Field, Outcome, Payment, Question, Regiment, Test, cheapest,
};

use super::style::Style;

/// What a regiment of so many stands is worth. The last are dearest, since they keep it on the
/// table.
const WORTH: [f32; MOST_STANDS as usize + 1] =
    [0.0, 3.2, 5.0, 6.3, 7.3, 8.1, 8.9, 9.7, 11.5, 12.3, 13.1, 13.9, 14.7];

pub struct Purse<'a> {
    pub field: &'a Field,
    pub decks: &'a Decks,
    pub side: Side,
    pub losses: [Losses; 2],
    pub style: Style,
}

impl Purse<'_> {
    pub fn payments(&self, question: &Question) -> Vec<Payment> {
        let concerned = self.field.concerned(self.side, question, self.decks);
        let mut pressed = Vec::new();
        let payments = self.field.corps_of(self.side).flat_map(|(leader, corps)| {
            let own: Vec<&Regiment> = concerned
                .iter()
                .copied()
                .filter(|unit| self.field.paymaster(unit) == leader.id)
                .collect();
            let price = question.price(self.field.values());
            match question {
                Question::BuyOff => {
                    let cards = own.iter().flat_map(|unit| {
                        let pile = self.decks.beside(unit.id).count();
                        (0..pile).map(move |cancelled| (self.harm(unit, pile - cancelled), unit.id))
                    });
                    Vec::from_iter(self.buy(leader.id, corps, price, cards.collect()))
                }
                Question::Press(melees) => {
                    let open = melees
                        .iter()
                        .filter(|melee| !melee.units.iter().any(|id| pressed.contains(id)));
                    let cards = open.filter_map(|melee| {
                        let enemies = own
                            .iter()
                            .filter(|unit| melee.units.contains(&unit.id))
                            .flat_map(|unit| self.field.opponents(unit));
                        enemies
                            .map(|enemy| {
                                (
                                    self.harm(
                                        enemy,
                                        usize::from(self.field.blows(enemy).cards()) + 1,
                                    ),
                                    enemy.id,
                                )
                            })
                            .most_by(|&(harm, _)| harm)
                    });
                    let payment = self.buy(leader.id, corps, price, cards.collect());
                    pressed.extend(payment.iter().flat_map(|payment| payment.on.iter().copied()));
                    Vec::from_iter(payment)
                }
                _ => self.steady(leader.id, corps, &own),
            }
        });
        payments.collect()
    }

    /// What is wanted for a card that is spent from a hand of so many.
    fn price_of(&self, card: Cp, held: usize) -> f32 {
        let Style { dear, cheap, .. } = self.style;
        f32::from(card.0) * (cheap + (dear - cheap) / held as f32)
    }

    fn worth(&self, unit: &Regiment, stands: u8) -> f32 {
        let losses = self.losses[unit.side as usize];
        let limit =
            self.field.setup.victory.break_at.map_or(usize::MAX, |limit| losses.that_breaks(limit));
        // The nearer that its army is to breaking, the more it matters that it survives at all.
        let toll = self.style.stakes.map_or(1.0, |it| it.toll(self.field, unit));
        let survival = toll * self.style.survival / limit.saturating_sub(losses.lost).max(1) as f32;
        let survives = stands > 0 && unit.arm != Arm::Guns;
        WORTH[usize::from(stands.min(unit.mustered))] + if survives { survival } else { 0.0 }
    }

    fn ground(&self, unit: &Regiment) -> f32 {
        let mut objectives = self.field.setup.victory.objectives.iter();
        let is_vital = objectives.any(|objective| objective.has(&unit.body));
        if is_vital { self.style.vital_ground } else { self.style.ground }
    }

    /// What a unit can expect to gain by a test.
    fn prospects(&self, unit: &Regiment, test: Test) -> f32 {
        let (values, ground) = (self.field.values(), self.ground(unit));
        let change = |outcome| match outcome {
            Outcome::Flees => self.worth(unit, 0),
            Outcome::FallsBack => self.worth(unit, test.stands - 1) - ground,
            Outcome::Holds => self.worth(unit, test.stands),
            Outcome::RegainsOne => self.worth(unit, test.stands + 1),
            Outcome::RegainsTwo => self.worth(unit, test.stands + 2),
        };
        let expected =
            Outcome::ALL.map(|outcome| test.odds(outcome, values).fraction() * change(outcome));
        expected.iter().sum::<f32>() - self.worth(unit, test.stands)
    }

    /// What the top card of a unit's pile can be expected to cost it.
    fn harm(&self, unit: &Regiment, pile: usize) -> f32 {
        let unseen: Vec<Casualty> = self.decks.unseen().collect();
        let pool = if unseen.is_empty() { self.decks.casualty.cards() } else { unseen };
        let share =
            |kind| pool.iter().filter(|&&card| card == kind).count() as f32 / pool.len() as f32;
        // The cards under it may take stands first.
        let weakened = f32::from(unit.stands()) - (pile - 1) as f32 * share(Casualty::LoseStand);
        let test =
            Test { stands: (weakened.round() as u8).max(1), ..self.field.test_of(unit, Cp(0)) };
        let a_stand = self.worth(unit, test.stands) - self.worth(unit, test.stands - 1);
        let cost = |kind| match kind {
            Casualty::FallBack => self.ground(unit),
            Casualty::LoseStand => a_stand,
            Casualty::LoseStatus if test.status == 0 => a_stand,
            Casualty::LoseStatus => {
                self.style.a_status_level * (1.0 + 1.0 / f32::from(test.status))
            }
            Casualty::TestMorale => -self.prospects(unit, test),
        };
        Casualty::ALL.into_iter().map(|kind| share(kind) * cost(kind)).sum::<f32>()
            * self.style.aftermath
    }

    /// One payment for as many of these Casualty Cards as pay best, if any pay at all.
    fn buy(
        &self,
        id: CommandId,
        corps: &Corps,
        price: Cp,
        mut cards: Vec<(f32, UnitId)>,
    ) -> Option<Payment> {
        cards.sort_by(|a, b| b.0.total_cmp(&a.0));
        let bargains = (1..=cards.len()).map_while(|count| {
            let paid = cheapest(&corps.hand, price * count)?;
            let cost: f32 = paid
                .iter()
                .enumerate()
                .map(|(spent, &card)| self.price_of(card, corps.hand.len() - spent))
                .sum();
            let gain: f32 = cards[..count].iter().map(|&(harm, _)| harm).sum();
            Some((gain - cost, count, paid))
        });
        let (_, count, paid) =
            bargains.filter(|&(profit, ..)| profit > 0.0).most_by(|&(profit, ..)| profit)?;
        let mut on: Vec<UnitId> = cards[..count].iter().map(|&(_, unit)| unit).collect();
        on.sort();
        Some(Payment { corps: id, cards: paid, on })
    }

    /// Gives cards to tests one at a time, each where it pays best, for as long as any pays.
    fn steady(&self, id: CommandId, corps: &Corps, units: &[&Regiment]) -> Vec<Payment> {
        let mut hand = corps.hand.clone();
        let mut payments: Vec<Payment> = units
            .iter()
            .map(|unit| Payment { corps: id, cards: Vec::new(), on: vec![unit.id] })
            .collect();
        loop {
            let kinds = (0..hand.len()).filter(|&card| card == 0 || hand[card] != hand[card - 1]);
            let pairs = kinds.flat_map(|card| (0..units.len()).map(move |unit| (card, unit)));
            let profits = pairs.map(|(card, index)| {
                let with = |cp| self.prospects(units[index], self.field.test_of(units[index], cp));
                let paid = payments[index].points();
                let gain = with([paid, hand[card]].iter().sum()) - with(paid);
                (gain / self.price_of(hand[card], hand.len()), card, index)
            });
            let Some((_, card, index)) =
                profits.filter(|&(ratio, ..)| ratio > 1.0).most_by(|&(ratio, ..)| ratio)
            else {
                break;
            };
            payments[index].cards.push(hand.remove(card));
        }
        payments.retain(|payment| !payment.cards.is_empty());
        payments
    }
}
