//! Save format 1 left some outcomes out of its events. They are filled in here by the rules of that
//! time, which must stay as they are whatever becomes of today's.

use super::{Event, Personality, Values, clash::Strength, event::Risk};

pub(super) fn complete(event: &mut Event, values: &Values) {
    match event {
        Event::Reacted(reaction) => {
            let number = match reaction.personality {
                Personality::Rash => values.rash,
                Personality::Aggressive => values.aggressive,
                Personality::Methodical => values.methodical,
                Personality::Cautious => values.cautious,
            };
            reaction.needs = reaction.roll.map(|_| number + u8::from(!values.literal_reaction));
        }
        Event::Tested { test, needs, .. } => {
            let benefit = test.helper.map_or(0, |helper| helper.benefit);
            let to_beat = i16::from(test.bmp) + i16::from(values.morale_margin);
            *needs = to_beat + 1 + test.penalties(values).iter().sum::<i16>() - i16::from(benefit);
        }
        Event::Clashed { clash, dice, totals, .. } => {
            *totals =
                [total(&clash.attack, dice[0], values), total(&clash.defence, dice[1], values)];
        }
        Event::CourierAtRisk { risk, .. } => complete_risk(risk, values),
        Event::LeaderAtRisk { risk, wound, falls, .. } => {
            complete_risk(risk, values);
            *falls = wound.is_some_and(|roll| roll >= values.falls_on);
        }
        _ => {}
    }
}

fn total(side: &Strength, dice: [u8; 2], values: &Values) -> i16 {
    let benefit = side.helper.map_or(0, |helper| helper.benefit);
    let plain = [dice[0], dice[1], side.stands, benefit].map(i16::from).iter().sum();
    let factors = side.factors.iter().map(|factor| i16::from(factor.worth(values)));
    factors.fold(plain, i16::saturating_add)
}

fn complete_risk(risk: &mut Risk, values: &Values) {
    let Some(closest) = risk.closest else { return };
    let band = values.danger.iter().find(|band| closest.within(band.within));
    risk.hit_on = band.map(|band| band.hit_on);
}
