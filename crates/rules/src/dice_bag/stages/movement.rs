//! The moves of a Run or an Advance, each of which goes as far as the first ambush.

use galloper_core::table::{Body, Inches, Plot, Shape, UnitId};

use crate::{
    common::marching::{Halt, Leg, Marched, Move, Moved, Traffic},
    dice_bag::{DiceBag, Event, LiveField, Question, Regiment, Step, Umpire},
};

pub fn march(mut field: LiveField, mut umpire: Umpire) {
    let Step::March { moves, mut let_by, mut origin } = umpire.step().clone() else { return };
    let mut traffic = Traffic::new(field.clone());
    for (index, order) in moves.iter().enumerate() {
        let (field, mut let_by, origin) =
            (&traffic.field, std::mem::take(&mut let_by), origin.take());
        let unit = field.regiment(order.unit);
        let Some(unit) = unit.filter(|unit| unit.troops.under_way.is_some()).cloned() else {
            continue;
        };
        let mut whole = traffic.trial(&unit, order);
        let origin = origin.unwrap_or_else(|| unit.body.stands().collect());
        let Some((chance, spent)) = field.first_ambush(&whole, &let_by) else {
            let start = Body::new(Shape::File, origin);
            let attacks =
                field.opponents(&whole.unit).map(|enemy| field.attack_from(&start, enemy));
            whole.unit.troops.posture.attacks = attacks.collect();
            traffic.finish(&unit, whole, &mut umpire);
            continue;
        };
        let (so_far, rest) = traffic.split(&unit, order, spent);
        umpire.announce(unit.side, Event::Moved(Moved::new(&unit, &so_far)));
        traffic.make(&so_far);
        let_by.push(chance);
        let ambush = Question::Ambush { unit: chance.unit, victim: unit.id };
        let moves = [rest].into_iter().chain(moves[index + 1..].iter().cloned()).collect();
        let rest = Step::March { moves, let_by, origin: Some(origin) };
        umpire.next([traffic.field.put(unit.side.enemy(), ambush), rest]);
        break;
    }
    field.replace(traffic.field);
    field.tidy_up(&mut umpire);
}

impl Traffic<DiceBag> {
    /// Makes a move that has been tried. A unit that is attacked is no longer in ambush.
    pub(crate) fn finish(
        &mut self,
        was: &Regiment,
        mut marched: Marched<DiceBag>,
        umpire: &mut Umpire,
    ) {
        marched.unit.troops.under_way = None;
        marched.unit.troops.has_charged |= matches!(marched.halt, Some(Halt::Contact(_)));
        umpire.announce(was.side, Event::Moved(Moved::new(was, &marched)));
        self.make(&marched);
        let attacked: Vec<UnitId> =
            self.field.opponents(&marched.unit).map(|enemy| enemy.id).collect();
        self.field.regiments.change(&attacked, |enemy| {
            enemy.troops.is_in_ambush = false;
            enemy.troops.under_way = None;
        });
    }

    /// A move as far as having `spent` so much, and the rest of it with what is left to spend.
    fn split(&self, unit: &Regiment, order: &Move, spent: Inches) -> (Marched<DiceBag>, Move) {
        let allowance = order.allowance(unit.pace(self.field.values()));
        let (before, after) =
            (order.change.filter(|it| it.is_first), order.change.filter(|it| !it.is_first));
        let first = Move {
            plot: Plot { spend: Some(spent), ..order.plot.clone() },
            change: before,
            ..*order
        };
        let leg = Leg { marched: self.trial(unit, &first), order: first };
        let plot = Plot {
            way: leg.onward().points().iter().skip(1).copied().collect(),
            facing: order.plot.facing,
            spend: Some((allowance - leg.marched.spent).max(Inches::ZERO)),
        };
        (leg.marched, Move { plot, change: after, ..*order })
    }
}
