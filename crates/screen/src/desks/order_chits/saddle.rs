//! From the saddle a player marks no chits. He names a place in each order, and chooses where to ride.

use galloper_core::{
    table::{CommandId, Piece, Point},
    umpire::{Line, Mark, Sight, Tone},
};
use galloper_rules::order_chits::{Letter, Order, Stage, Station, answers_to_the_chief};

use super::{Sheet, draft::Draft};

pub const WRITING: &str = "Your leaders mark their own chits. Click one, pick his order on the \
    right, and click the cloth for where. Or click your general, and where he is to ride.";
pub const AIMING: &str = "Click the cloth for where he is to carry the order out, and pick the \
    order on the right.";
pub const RIDING: &str = "Click where he is to ride, and the table shows what he would see from \
    there. From a hill he sees further.";

impl Sheet {
    /// The draft, if it is being written from the saddle.
    pub(super) fn in_the_saddle(&self) -> Option<&Draft> {
        self.draft.as_ref().filter(|_| self.field.values().sight == Sight::Saddle)
    }

    /// Whether the player writes to a leader himself, once the battle has begun.
    pub(super) fn writes_to(&self, id: CommandId) -> bool {
        match self.in_the_saddle() {
            Some(_) => answers_to_the_chief(id, &self.field.setup),
            None => self.field.superior(id).is_some(),
        }
    }

    /// A click on the cloth, or on the enemy, names a place. Says whether it was used.
    pub(super) fn name_a_place(&mut self, piece: Option<Piece>, spot: Point) -> bool {
        let Some(draft) = self.in_the_saddle() else { return false };
        let (side, stage, setup) = (draft.side, draft.stage, &self.field.setup);
        let is_ours = |id: CommandId| setup.command(id).side == side;
        let clicked = piece.and_then(|piece| match piece {
            Piece::Unit(id) => Some(setup.unit(id).0.id),
            _ => setup.command_of(piece),
        });
        let Some(id) =
            self.selection.command.filter(|&id| is_ours(id) && !clicked.is_some_and(is_ours))
        else {
            return false;
        };
        let at = setup.ground.nearest_inside(spot);
        match (stage, setup.is_chiefs(id)) {
            (Stage::FirstOrders, true) => return false,
            (Stage::FirstOrders, false) => {
                self.edit(|draft, _| _ = draft.aims.insert(id, at));
                self.turn_to_the_next_leader(id);
            }
            (_, true) if setup.ground.bears_rider(at) => {
                self.edit(|draft, _| _ = draft.staff.stations.insert(id, Station::At(at)));
            }
            (_, true) => self.remark("He cannot ride there"),
            (_, false) if self.writes_to(id) => self.send_to(id, at),
            (_, false) => return false,
        }
        true
    }

    /// With no order picked yet, one who is attacking is to go on with it, and any other is to march.
    fn send_to(&mut self, id: CommandId, at: Point) {
        let Some(draft) = &self.draft else { return };
        let is_attacking = self.field.intended_for(id) == Some(Order::Attack);
        let usual = Letter::new(id, if is_attacking { Order::Attack } else { Order::Move });
        let letter = Letter { aim: Some(at), ..draft.letter_to(id).cloned().unwrap_or(usual) };
        match self.with_letter(draft, letter) {
            Ok(staff) => self.edit(|draft, _| draft.staff = staff),
            Err(refusal) => self.refuse(refusal, None),
        }
    }

    /// Goes on to the next who needs a first order, unless this one's is not finished.
    pub(super) fn turn_to_the_next_leader(&mut self, id: CommandId) {
        let Some(draft) = &self.draft else { return };
        let Some(&order) = draft.first_orders.get(&id) else { return };
        let needs_a_place = matches!(order, Order::Attack | Order::Move)
            && self.in_the_saddle().is_some()
            && !self.field.setup.chain(id).any(|it| draft.aims.contains_key(&it));
        if !needs_a_place {
            let next = draft.unordered(&self.field).next();
            self.select(next.map(Piece::Command));
        }
    }

    /// A line from each of the viewer's leaders to the place that he is sent to.
    pub(super) fn aim_marks(&self) -> Vec<Mark> {
        let field = &self.field;
        let own = field
            .leaders
            .iter()
            .filter(|it| self.viewer.knows_secrets_of(it.side) && it.whereabouts.in_play());
        let marks = own.filter_map(|leader| {
            let (id, side, command) = (leader.id, leader.side, Some(leader.id));
            let draft = self.draft.as_ref();
            let drafted =
                draft.and_then(|it| it.aims.get(&id).copied().or_else(|| it.letter_to(id)?.aim));
            let at = drafted.or_else(|| field.aim_intended_for(id))?;
            let line = if drafted.is_some() { Line::Intended } else { Line::Onward };
            let route = Mark::Route { side, line, path: vec![leader.place(), at].into(), command };
            let is_named = drafted.is_some() || self.selection.command == command;
            let name = || Mark::Note {
                at,
                text: format!("for {}", field.name(id)),
                tone: Tone::Plain,
                command,
            };
            Some([route].into_iter().chain(is_named.then(name)))
        });
        marks.flatten().collect()
    }
}
