//! As a side's Move phase begins, its reinforcements come on.

use galloper_core::{table::Point, umpire::CommandSetup};

use crate::command_cards::{CommandCards, Event, Field, LiveField, Question, Step, Umpire};

pub fn arrive(mut field: LiveField, mut umpire: Umpire) {
    let &Step::Arrive(side) = umpire.step() else { return };
    let setup = umpire.setup();
    for command in setup.commands.iter().filter(|command| command.side == side) {
        if !field.is_due(command) {
            continue;
        }
        let Some(entry) = field.entry(command, &mut umpire) else { continue };
        let is_blocked = !field.enter(command, entry);
        if !command.units.is_empty() {
            umpire.announce(side, Event::Arrived { command: command.id, is_blocked });
        }
    }
    field.tidy_up(&mut umpire);
    umpire.next([Step::Raise(side, Question::Move)]);
}

impl Field {
    /// A point on the bank that a command enters on, and where its officer would like to be. An
    /// entry is diced for once, for all who share it.
    fn entry(
        &mut self,
        command: &CommandSetup<CommandCards>,
        umpire: &mut Umpire,
    ) -> Option<[Point; 2]> {
        let (post, setup) = (command.post?, umpire.setup());
        let Some((above, entry)) = setup.dices_for(command.id) else { return Some([post; 2]) };
        let placed = above.post?;
        let gate = *self.leader_mut(above.id).state.gate.get_or_insert_with(|| {
            let roll = umpire.dice.roll(entry.die);
            umpire.announce(command.side, Event::Diced { command: above.id, entry, roll });
            entry.gate(&setup.ground, placed, roll)
        });
        Some([gate, setup.ground.nearest_inside(post + gate - placed)])
    }
}
