//! The search for better orders. It starts from those that the rules of thumb would give. In each
//! round, rivals are played with the same dice, and the worse half drop out until one is left. That
//! must then beat the orders in hand in games of its own.

use galloper_core::chance::Dice;
use galloper_host::work::pause;

use super::{Orders, SandTable};
use crate::Progress;

const RIVALS: usize = 16;

/// The games for each in the first heat. Each later heat has half the rivals and twice the games.
const FIRST_HEAT: usize = 4;

/// The winner then meets the orders in hand in up to so many sets of so many games.
const SETS: usize = 4;
const A_SET: usize = 24;

/// It must do better by this much of a victory for each order that it changes, and by so many
/// standard errors besides. Most changes are for the worse, and each costs a courier's ride.
const HANDICAP: f32 = 0.005;
const SURENESS: f32 = 2.0;

/// About how many games a round takes.
pub const A_ROUND: usize = RIVALS * FIRST_HEAT * RIVALS.ilog2() as usize + 2 * A_SET;

/// How many sets of orders he has tried, and what came of the last games of those in hand.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub plans: usize,
    pub games: u32,
    pub victories: u32,
}

impl SandTable {
    /// The first rival is to send no new orders at all.
    pub async fn search(&mut self, dice: &mut Dice, progress: &Progress) -> Record {
        let orders = self.subordinates.iter().zip(&self.in_hand);
        let standing = orders.map(|(it, route)| it.in_force.as_ref().unwrap_or(route).clone());
        let mut record = Record { plans: 2, ..self.challenge(standing.collect(), dice).await };
        while self.played + A_ROUND / 2 < self.games {
            let rivals = self.rivals(dice);
            let plans = record.plans + rivals.len();
            let Some(best) = self.best_of(rivals, dice).await else { break };
            record = Record { plans, ..self.challenge(best, dice).await };
            progress.set(self.played as f32 / self.games as f32);
        }
        record
    }

    fn rivals(&self, dice: &mut Dice) -> Vec<Orders> {
        const ATTEMPTS: usize = 4;
        let mut rivals = Vec::new();
        for orders in (0..RIVALS * ATTEMPTS).map(|_| self.varied(dice)) {
            if rivals.len() < RIVALS && orders != self.in_hand && !rivals.contains(&orders) {
                rivals.push(orders);
            }
        }
        rivals
    }

    async fn best_of(&mut self, rivals: Vec<Orders>, dice: &mut Dice) -> Option<Orders> {
        let mut rivals = Vec::from_iter(rivals.into_iter().map(|orders| (orders, 0.0_f32)));
        let mut games = FIRST_HEAT;
        while rivals.len() > 1 {
            for _ in 0..games {
                let seed = dice.seed();
                for (orders, score) in &mut rivals {
                    *score += self.play(orders, seed).score;
                }
                self.played += rivals.len();
                pause().await;
            }
            rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
            rivals.truncate(rivals.len().div_ceil(2));
            games *= 2;
        }
        rivals.pop().map(|(orders, _)| orders)
    }

    /// The rival takes the place of the orders in hand if it is clearly better. The record is of
    /// whichever is then in hand.
    async fn challenge(&mut self, rival: Orders, dice: &mut Dice) -> Record {
        /// A lead of so many standard errors is worth another set.
        const OPEN: std::ops::Range<f32> = -0.5..2.5;
        let changes = rival.iter().zip(&self.in_hand).filter(|(new, old)| new != old).count();
        let (mut leads, mut victories) = (Vec::new(), [0; 2]);
        while leads.is_empty()
            || changes > 0
                && leads.len() < SETS * A_SET
                && OPEN.contains(&in_standard_errors(&leads))
        {
            for _ in 0..A_SET {
                let seed = dice.seed();
                let old = self.play(&self.in_hand, seed);
                let new = if changes == 0 { old } else { self.play(&rival, seed) };
                leads.push(new.score - old.score - HANDICAP * changes as f32);
                victories[0] += u32::from(old.is_won);
                victories[1] += u32::from(new.is_won);
                self.played += 2;
                pause().await;
            }
        }
        let is_better = in_standard_errors(&leads) > SURENESS;
        if is_better {
            self.in_hand = rival;
        }
        Record { plans: 0, games: leads.len() as u32, victories: victories[usize::from(is_better)] }
    }
}

/// How far the mean of some numbers is above nought.
fn in_standard_errors(numbers: &[f32]) -> f32 {
    let (count, mean) = (numbers.len() as f32, numbers.iter().sum::<f32>() / numbers.len() as f32);
    let variance = numbers.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / count;
    mean / (variance / count).sqrt().max(1e-4)
}
