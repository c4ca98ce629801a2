mod colonel;
mod marshal;

use galloper_core::{chance::Seed, table::Side};
use galloper_rules::command_cards::Answer;

use crate::{Computer, Staff, scenes::command_cards::Game};

impl Game {
    fn advice(&mut self, from: Computer) -> Answer {
        let view = self.battle.question().unwrap();
        Staff::new(Seed(0)).answer(from, &view).unwrap()
    }

    /// A computer plays these sides until a bound begins. Any other stands still.
    fn play_as(
        &mut self,
        (computer, sides): (Computer, &[Side]),
        bound: u16,
        mut watch: impl FnMut(&mut Self),
    ) {
        let mut staff = Staff::new(Seed(0));
        while let Some((side, _)) = self.asked().filter(|_| self.battle.clock().turn < bound) {
            let view = self.battle.question().unwrap();
            self.answer(if sides.contains(&side) {
                staff.answer(computer, &view).unwrap()
            } else {
                Answer::Pass
            });
            watch(self);
        }
    }
}
