//! Beaten commands. One falls back as a turn ends, and leaves the field as the next does.

use std::{iter, sync::Arc};

use galloper_core::{
    table::{CommandId, Forces, Inches, Ranking, Recoil, Resolve, Whereabouts},
    umpire::{Defeat, Lifted, Setup},
};

use super::{Deployed, Field};

/// For [`Rules::withdraw`](galloper_core::umpire::Rules::withdraw), where the beaten fall back so far.
pub fn withdraw<R: Deployed>(
    setup: &Arc<Setup<R>>,
    turn: u16,
    forces: &mut Forces<R>,
    distance: Inches,
) -> Vec<Defeat> {
    let mut defeats = Vec::new();
    for command in forces.commands.iter_mut().filter(|it| it.whereabouts == Whereabouts::OnTable) {
        let (id, wear) = (command.id, R::wear(command, setup));
        let wear = wear.filter(|it| it.to_spare(setup.victory.defeat.beaten_at) == 0);
        match (command.resolve, wear) {
            _ if command.units.is_empty() => {}
            (Resolve::Firm, Some(wear)) => {
                command.resolve = Resolve::Withdrawing;
                defeats.push(Defeat::Beaten { command: id, lost: wear.share() });
            }
            (Resolve::Withdrawing, _) => {
                command.resolve = Resolve::Withdrawn;
                // Those in rout do not rally now.
                command.units.retain(|unit| R::is_steady(&unit.troops));
                command.place([]);
                defeats.push(Defeat::Withdrew { command: id });
            }
            _ => {}
        }
    }
    if !defeats.is_empty() {
        let was = Field::lift(setup, turn, forces);
        let mut field = was.clone();
        for &defeat in &defeats {
            if let Defeat::Beaten { command, .. } = defeat {
                field.give_way(command, distance);
            }
        }
        R::tidy(&mut field);
        field.put_back(&was, forces);
    }
    defeats
}

impl<R: Deployed> Field<R> {
    /// Its units go towards their own baseline, from the rearmost on, and halt at the table's edge.
    /// Any that cannot go, stays.
    fn give_way(&mut self, id: CommandId, distance: Inches) {
        let back = -self.forward(self.leader(id).side);
        let units = self.of_command(id).least_first(|unit| -unit.body.centre().dot(back));
        for id in Vec::from_iter(units.map(|unit| unit.id)) {
            let unit = &self.regiments[id];
            let shorter = iter::successors(Some(distance), |&it| Some(it - Inches(1.0)));
            let recoil = (shorter.take_while(|&it| it > Inches::ZERO))
                .map(|it| self.recoil(unit, (back, it)))
                .find(|recoil| *recoil != Recoil::Gone);
            if let Some(Recoil::To(body)) = recoil {
                self.regiments[id].body = body;
            }
        }
        let with_them = self.leader(id).at.map(|at| at + back * distance);
        if let Some(at) = with_them.filter(|&at| self.setup.ground.bears_rider(at)) {
            self.leader_mut(id).at = Some(at);
        }
    }
}
