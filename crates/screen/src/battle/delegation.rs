//! Handing commands to the computer, pointing them at objectives, and taking them back.

use galloper_core::{
    table::{CommandId, Piece, Side},
    umpire::{Line, Mark, Tone},
};
use galloper_opponent::Task;

use super::{BattlePage, Wait};
use crate::desks::{DelegationChange, Target};

impl BattlePage {
    /// The side that may delegate now, and see what it has: a lone player's, or the one being
    /// asked.
    pub(super) fn delegating_side(&self) -> Option<Side> {
        match (&self.config.humans()[..], &self.wait) {
            (_, Wait::Over) => None,
            // From the saddle they are all delegates already, and only a courier can point them.
            _ if self.view.is_from_the_saddle() => None,
            (&[side], _) => Some(side),
            // Both players watch a combat, and must not see where brigades have been sent.
            (_, &Wait::Answer(side)) if !self.desk.is_fighting(&self.view) => Some(side),
            _ => None,
        }
    }

    /// A command and those under it. The side's commander stands only for his own units.
    fn with_subordinates(&self, id: CommandId) -> Vec<CommandId> {
        let setup = &self.view.setup;
        let is_under =
            |other| setup.command(id).superior.is_some() && setup.chain(other).any(|it| it == id);
        setup
            .commands
            .iter()
            .map(|it| it.id)
            .filter(|&other| other == id || is_under(other))
            .collect()
    }

    pub(super) fn change_delegations(&mut self, change: DelegationChange) {
        let Some(side) = self.delegating_side() else { return };
        let mut held = self.game.intentions(side).delegations.clone();
        let all = Vec::from_iter(self.view.forces.of(side).map(|command| command.id));
        match change {
            DelegationChange::Aim(id) => return self.aiming = Some(id),
            DelegationChange::Delegate(id, task) => {
                held.extend(self.with_subordinates(id).into_iter().map(|id| (id, task)))
            }
            DelegationChange::TakeBack(id) => {
                for id in self.with_subordinates(id) {
                    held.remove(&id);
                }
            }
            DelegationChange::DelegateAll => {
                for id in all {
                    held.entry(id).or_default();
                }
            }
            DelegationChange::TakeAllBack => held.clear(),
        }
        let before = self.game.delegate(side, held.clone());
        let changed = before.keys().chain(held.keys()).filter(|id| before.get(id) != held.get(id));
        self.aiming = None;
        self.advice = None;
        self.note_play();
        self.thinking.take_if(|thinking| thinking.side == side);
        self.entrust(&Vec::from_iter(changed.copied()));
        // It is ready for his orders at once.
        if let DelegationChange::TakeBack(id) = change {
            self.desk.select(Some(Piece::Command(id)));
        }
    }

    /// Takes a click as the objective of the command that is being pointed.
    pub(super) fn aim_at(&mut self, id: CommandId, Target { piece, spot, .. }: Target) {
        let setup = &self.view.setup;
        let clicked = piece.and_then(|piece| match piece {
            Piece::Unit(unit) => Some(setup.unit(unit).0.id),
            piece => setup.command_of(piece),
        });
        let enemy = clicked.filter(|&it| setup.command(it).side != setup.command(id).side);
        let engage = enemy.map(Task::Engage).filter(|task| task.place(&self.view).is_some());
        if let Some(task) = engage.or(spot.map(|at| Task::Ground(at).settled(setup))) {
            self.change_delegations(DelegationChange::Delegate(id, Some(task)));
        }
    }

    /// Rubs out what is drafted for some commands, and has the delegates fill in their part.
    pub(super) fn entrust(&mut self, afresh: &[CommandId]) {
        if afresh.is_empty() || !matches!(self.wait, Wait::Answer(_)) {
            return;
        }
        // That they would do nothing is an answer only if nobody else could do anything.
        let answer = self.game.delegates_answer();
        let answer =
            answer.filter(|it| *it != self.desk.decline() || self.game.is_for_delegates_alone());
        self.desk.entrust(afresh, answer.as_ref(), &self.view);
    }

    /// A tag on each place that commands have been pointed at, and a line to it from any selected.
    pub(super) fn aims(&self) -> Vec<Mark> {
        let Some(side) = self.delegating_side() else { return Vec::new() };
        let (view, delegations) = (&self.view, &self.game.intentions(side).delegations);
        let aim = |(&id, &task): (&CommandId, &Option<Task>)| {
            let (listed, command) = (view.setup.command(id), Some(id));
            let is_own = listed.superior.is_none_or(|above| {
                view.setup.command(above).superior.is_none()
                    || delegations.get(&above) != Some(&task)
            });
            view.forces.command(id).filter(|it| is_own && it.whereabouts.in_play())?;
            let (at, text) = (task?.place(view)?, format!("for {}", listed.name));
            let from = view
                .forces
                .place_of(Piece::Command(id))
                .filter(|_| self.desk.selected() == Some(Piece::Command(id)));
            let line = from.map(|from| Mark::Route {
                side,
                line: Line::Onward,
                path: vec![from, at].into(),
                command,
            });
            Some(line.into_iter().chain([Mark::Note { at, text, tone: Tone::Plain, command }]))
        };
        delegations.iter().filter_map(aim).flatten().collect()
    }
}
