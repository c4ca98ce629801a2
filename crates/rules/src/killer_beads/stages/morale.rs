//! Morale. A unit that has taken beads tests, and if it fails must retire or pay to hold.

use bevy_ecs::system::Res;
use galloper_core::{
    chance::Percent,
    table::{PerSide, Point, UnitId, is_usual},
};
use serde::{Deserialize, Serialize};

use crate::{
    common::Retreat,
    killer_beads::{
        Answer, Event, Field, Initiative, LiveField, Question, Regiment, Umpire, Values,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub level: u8,
    pub casualties: u8,
    /// For the distance to its general.
    pub penalty: u16,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub has_no_general: bool,
}

impl Test {
    /// The highest d100 that passes.
    pub fn needs(self, values: &Values) -> Percent {
        let lost = u16::from(values.per_casualty) * u16::from(self.casualties) + self.penalty;
        Percent(u16::from(self.level).saturating_sub(lost).min(100) as u8)
    }

    /// As `80 − 10 for beads − 25 for distance`.
    pub fn working(self, values: &Values) -> String {
        let beads = u16::from(values.per_casualty) * u16::from(self.casualties);
        let doubt = if self.has_no_general { "no general" } else { "distance" };
        let terms = [(beads, "beads"), (self.penalty, doubt)].into_iter().filter(|&(by, _)| by > 0);
        terms.fold(self.level.to_string(), |sum, (by, cause)| format!("{sum} − {by} for {cause}"))
    }
}

impl Field {
    /// A unit's test, with its general at a place.
    pub fn test_of(&self, unit: &Regiment, general: Option<Point>) -> Test {
        Test {
            level: unit.profile.morale.unwrap_or(self.values().morale),
            casualties: unit.troops.beads,
            penalty: self.doubt(unit, general),
            has_no_general: general.is_none(),
        }
    }
}

pub fn test(mut field: LiveField, mut umpire: Umpire, initiative: Res<Initiative>) {
    let mut wavering: PerSide<Vec<UnitId>> = PerSide::default();
    for id in field.regiments.ids() {
        if !field.regiments[id].troops.is_hit {
            continue;
        }
        field.regiments[id].troops.is_hit = false;
        let unit = &field.regiments[id];
        let (test, roll) = (field.test_of(unit, field.leader(unit.command).at), umpire.dice.d100());
        let needs = test.needs(field.values());
        let passes = needs.covers(roll);
        umpire.announce(unit.side, Event::Tested { unit: unit.id, test, roll, needs, passes });
        if !passes {
            wavering[unit.side].push(unit.id);
            field.regiments[id].troops.add_beads(1);
        }
    }
    let sides = initiative.order().into_iter().filter(|&side| !wavering[side].is_empty());
    umpire.next(sides.map(|side| field.put(side, Question::Waver(wavering[side].clone()))));
}

/// Neither retiring nor the bead for holding causes a new test.
pub fn waver(mut field: LiveField, mut umpire: Umpire) {
    let (side, Question::Waver(units)) = umpire.question() else { return };
    let holding = match umpire.take_answer() {
        Some(Answer::Hold(holding)) => holding,
        _ => Default::default(),
    };
    let Values { hold_risk, retire, .. } = *field.values();
    for unit in units {
        if holding.contains(&unit)
            && let Some(holder) = field.regiment_mut(unit)
        {
            let roll = umpire.dice.d100();
            let takes_a_bead = hold_risk.covers(roll);
            holder.troops.add_beads(takes_a_bead.into());
            umpire.announce(side, Event::Held { unit, roll, takes_a_bead });
        } else if let Some(retreat) = field.retreat(unit, retire) {
            if retreat == Retreat::Trapped {
                field.remove_stand(unit);
            }
            umpire.announce(side, Event::Retired { unit, retreat });
        }
    }
    field.tidy_up(&mut umpire);
}
