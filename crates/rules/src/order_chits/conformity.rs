//! What a division's order requires of its brigades: the article's Table B.

use std::collections::BTreeMap;

use galloper_core::table::{CommandId, Point};

use super::{Field, Leader, Letter, Order, Refusal, Values, answer::require};

/// How many new orders it would take to make these brigades' orders conform, at most.
fn misfits(division: Order, brigades: &[Order], values: &Values) -> usize {
    let lacks_its_own = !brigades.is_empty() && !brigades.contains(&division);
    brigades.iter().filter(|&&order| !values.permits(division, order)).count()
        + usize::from(lacks_its_own)
}

impl Field {
    /// Whether a command is one of two or more divisions on its side.
    pub fn is_bound_by_table_b(&self, id: CommandId) -> bool {
        let is_division = |id| self.is_higher_command(id);
        let corps = self.setup.command(id).superior.filter(|_| is_division(id));
        corps.is_some_and(|corps| {
            self.setup.subordinates(corps).any(|other| other.id != id && is_division(other.id))
        })
    }

    /// The commander whose order a leader's must conform to, if there is one.
    pub fn division_of(&self, id: CommandId) -> Option<&Leader> {
        self.superior(id).filter(|above| self.is_bound_by_table_b(above.id))
    }

    /// The latest order that is on its way to a leader or has reached him, as it was written.
    pub fn intended_for(&self, id: CommandId) -> Option<Order> {
        let orders = self.despatches_to(id).map(|despatch| (despatch.letter.order, despatch.date));
        let latest = orders.chain(self.leader(id).state.given).max_by_key(|&(_, date)| date);
        latest.map(|(order, _)| order)
    }

    /// The place that goes with that order.
    pub fn aim_intended_for(&self, id: CommandId) -> Option<Point> {
        let state = &self.leader(id).state;
        let riding =
            self.despatches_to(id).filter(|it| state.given.is_none_or(|(_, last)| last <= it.date));
        let riding =
            riding.max_by_key(|despatch| despatch.date).map(|despatch| despatch.letter.aim);
        riding.or(state.pending.map(|pending| pending.aim)).unwrap_or(state.aim)
    }

    /// Those that Table B counts. A beaten brigade heeds no order.
    fn brigades_in_hand(&self, division: CommandId) -> impl Iterator<Item = &Leader> {
        self.subordinates(division).filter(|brigade| !brigade.resolve.is_beaten())
    }

    fn misfits_after(&self, division: CommandId, letters: &[Letter]) -> usize {
        let orders = self.brigades_in_hand(division).filter_map(|brigade| {
            let written = letters.iter().find(|letter| letter.to == brigade.id);
            written.map(|letter| letter.order).or_else(|| self.intended_for(brigade.id))
        });
        misfits(self.leader(division).state.order, &orders.collect::<Vec<_>>(), self.values())
    }

    /// The orders of which a division commander must send one this turn, if he must.
    pub fn conforming_letters(&self, division: CommandId) -> Vec<Letter> {
        if !self.is_bound_by_table_b(division) || !self.leader(division).is_in_command() {
            return Vec::new();
        }
        let (order, before) =
            (self.leader(division).state.order, self.misfits_after(division, &[]));
        let orders = Order::ALL.into_iter().filter(|&new| self.values().permits(order, new));
        let letters = orders
            .flat_map(|new| self.brigades_in_hand(division).map(move |to| Letter::new(to.id, new)));
        letters
            .filter(|letter| self.misfits_after(division, std::slice::from_ref(letter)) < before)
            .collect()
    }

    pub fn check_conformity(
        &self,
        division: CommandId,
        letters: &[Letter],
        is_marking: bool,
    ) -> Result<(), Refusal> {
        if !self.is_bound_by_table_b(division) || !self.leader(division).is_in_command() {
            return Ok(());
        }
        let (order, name) = (self.leader(division).state.order, || self.name(division));
        for letter in
            letters.iter().filter(|letter| self.setup.command(letter.to).superior == Some(division))
        {
            require(self.values().permits(order, letter.order), || {
                Refusal::Forbidden(name(), order, letter.order)
            })?;
        }
        let (before, after) =
            (self.misfits_after(division, &[]), self.misfits_after(division, letters));
        require(after <= before, || Refusal::Required(name(), order))?;
        require(!is_marking || before == 0 || after < before, || {
            Refusal::MustConform(name(), order)
        })
    }

    pub(super) fn check_first_conformity(
        &self,
        division: CommandId,
        orders: &BTreeMap<CommandId, Order>,
    ) -> Result<(), Refusal> {
        if !self.is_bound_by_table_b(division) {
            return Ok(());
        }
        let (order, name) = (orders[&division], || self.name(division));
        let brigades: Vec<Order> =
            self.subordinates(division).map(|brigade| orders[&brigade.id]).collect();
        for &brigade in &brigades {
            require(self.values().permits(order, brigade), || {
                Refusal::Forbidden(name(), order, brigade)
            })?;
        }
        require(misfits(order, &brigades, self.values()) == 0, || Refusal::Required(name(), order))
    }
}
