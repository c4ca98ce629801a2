//! What the wording of every rule set's events starts from.

use std::fmt::Display;

use galloper_core::{
    table::{CommandId, Path, Piece, UnitId},
    umpire::{Rules, Setup, Telling},
};

pub struct Words<'a, R: Rules>(pub &'a Setup<R>);

impl<R: Rules> Words<'_, R> {
    pub fn unit(&self, id: UnitId) -> String {
        self.0.unit_name(id)
    }

    pub fn command(&self, id: CommandId) -> &str {
        &self.0.command(id).name
    }

    /// A telling that begins with a unit's name.
    pub fn of_unit(&self, rule: &'static str, id: UnitId, deed: impl Display) -> Telling {
        let name = self.unit(id);
        Telling::new(rule, format!("{name} {deed}")).fact("unit", name).about(Piece::Unit(id))
    }

    /// A telling that begins with a commander's name.
    pub fn of_command(&self, rule: &'static str, id: CommandId, deed: impl Display) -> Telling {
        let name = self.command(id);
        Telling::new(rule, format!("{name} {deed}")).fact("command", name).about(Piece::Command(id))
    }

    pub fn arrived(&self, rule: &'static str, command: CommandId, is_blocked: bool) -> Telling {
        let (deed, result) = if is_blocked {
            ("waits for room to come on", "waits")
        } else {
            ("arrives", "arrives")
        };
        self.of_command(rule, command, deed).result(result).news()
    }

    pub fn rode(&self, rule: &'static str, rider: Piece, way: &Path) -> Telling {
        let length = way.length();
        Telling::new(
            rule,
            format!("{} rides {:.1}", self.0.name(rider), R::INFO.measure.of(length)),
        )
        .fact("distance", length.on_tape())
        .about(rider)
        .routine()
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
