//! Where the colonel's reserve officers go.

use galloper_core::table::{CommandId, Ranking, Side};
use galloper_rules::command_cards::{Field, Leader};

/// Every officer who can be sent is, for Status brings Command Points. The lowest Status is served
/// first, and of equals the brigade that is nearest the enemy.
pub fn postings(field: &Field, side: Side) -> Vec<CommandId> {
    let (mut sent, enemy) = (Vec::new(), field.crowd(side.enemy()));
    loop {
        let need = |brigade: &&Leader| {
            let coming = field.officers_riding_to(brigade.id)
                + sent.iter().filter(|&&id| id == brigade.id).count();
            (
                brigade.state.status.map_or(0, usize::from) + coming,
                brigade.at.map(|at| enemy.distance_to(at)),
            )
        };
        let Some(brigade) = field.vacancies(side, &sent).least_by(need).map(|brigade| brigade.id)
        else {
            return sent;
        };
        sent.push(brigade);
    }
}
