//! The riders who bear reports, or go to ask for one. They ride as couriers do, at the same risk.

use serde::{Deserialize, Serialize};

use super::{
    Occasion, ReportFate, Tidings, Watch,
    errands::follow,
    reports::{Evening, Report},
};
use crate::{
    chance::Dice,
    table::{
        CommandId, CourierId, Crowd, Forces, Inches, PerSide, Point, RIDER_RADIUS, Side, Stint,
        nearest_spot,
    },
    umpire::{BattleTypes, Rules},
};

/// A rider pushed this much further than he must be can set off in any direction.
const ELBOW_ROOM: Inches = Inches(0.3);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Galloper<R: BattleTypes> {
    pub id: CourierId,
    pub side: Side,
    pub at: Point,
    /// The place that he has been told to make for, until he has been there.
    pub lead: Option<Point>,
    pub mission: Mission<R>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) enum Mission<R: BattleTypes> {
    Asking(CommandId),
    Bearing(Report<R>),
}

impl<R: Rules> Watch<'_, R> {
    /// Those who have been standing by set out.
    pub(super) fn send_for_news(&mut self, forces: &Forces<R>) {
        for side in Side::BOTH {
            let errands = self.fog.beliefs[side].errands.iter();
            let asked = errands.filter(|it| it.order.is_none() && it.sent == self.date.0);
            for to in Vec::from_iter(asked.map(|it| it.to)) {
                let (id, belief) = (self.fog.unnumbered_rider(), &self.fog.beliefs[side]);
                let (command, officer) = belief.command(to, forces, self.setup);
                let (at, lead) = (belief.eye, self.rules.post(command, officer, self.setup));
                self.fog.gallopers.push(Galloper {
                    id,
                    side,
                    at,
                    lead,
                    mission: Mission::Asking(to),
                });
                self.log(side, true, Tidings::SentForNews(to));
            }
        }
    }

    /// Each rides one move. One who has come to ask is given his answer, and starts back next turn.
    pub(super) fn gallop(&mut self, evening: &Evening<R>, dice: &mut Dice) {
        let crowds = PerSide::from_fn(|side| evening.forces.crowd(side));
        for mut galloper in std::mem::take(&mut self.fog.gallopers) {
            let (side, enemy) = (galloper.side, &crowds[galloper.side.enemy()]);
            let stint = self.ride(&mut galloper, enemy);
            let closest = enemy.closest_to(&stint.path) - RIDER_RADIUS;
            let hit_on = self.rules.rider_hit_on(&self.setup.values, closest.max(Inches::ZERO));
            let roll = hit_on.map(|_| dice.two_d6());
            let is_hit = roll.zip(hit_on).is_some_and(|([one, other], least)| one + other >= least);
            match galloper.mission {
                Mission::Bearing(Report { note, .. }) if is_hit => {
                    self.log(side, false, Tidings::Report { note, fate: ReportFate::Lost, roll });
                }
                Mission::Asking(to) if is_hit => self.log(side, false, Tidings::GalloperLost(to)),
                Mission::Bearing(report) if stint.arrives => {
                    let (note, fate) = (report.note.clone(), ReportFate::Delivered);
                    self.log(side, true, Tidings::Report { note, fate, roll: None });
                    self.read(side, report);
                }
                Mission::Asking(to) if stint.arrives => self.answer(to, evening),
                _ => self.fog.gallopers.push(galloper),
            }
        }
    }

    fn answer(&mut self, id: CommandId, evening: &Evening<R>) {
        let errands = &self.fog.beliefs[self.setup.command(id).side].errands;
        let came_from =
            errands.iter().find(|it| it.to == id && it.order.is_none()).map(|it| it.from);
        let diary = &mut self.fog.diaries[id.index()];
        diary.headquarters = came_from.unwrap_or(diary.headquarters);
        let is_there = evening.forces.commands[id.index()].whereabouts.in_play();
        let occasion = if is_there { Occasion::Asked } else { Occasion::NotFound };
        let report = self.write(id, occasion, false, evening);
        self.send(report);
    }

    /// One move. He has not arrived if he has only come to where his man was thought to be.
    fn ride(&self, galloper: &mut Galloper<R>, enemy: &Crowd) -> Stint {
        let (ground, berth) = (&self.setup.ground, self.rules.berth(&self.setup.values));
        let home = -self.setup.armies[galloper.side].baseline.inward();
        let is_clear =
            |at| !enemy.reaches(at, berth + RIDER_RADIUS + ELBOW_ROOM) && ground.bears_rider(at);
        let at = nearest_spot(galloper.at, home, is_clear).unwrap_or(galloper.at);
        let recipient = match galloper.mission {
            Mission::Asking(id) => self.fog.diaries[id.index()].post,
            Mission::Bearing(_) => self.fog.beliefs[galloper.side].eye,
        };
        let lead = follow(galloper.lead, at, Some(recipient), self.eyesight());
        let goal = lead.unwrap_or(recipient);
        let goal = nearest_spot(goal, home, is_clear).unwrap_or(goal);
        let known = self.values.known_to_rider(enemy, at);
        let stint =
            self.setup.riding.quickest(ground, [at, goal], &known, berth).map(|it| it.one_move());
        galloper.lead = lead.filter(|_| stint.as_ref().is_some_and(|it| !it.arrives));
        let stint = stint.unwrap_or(Stint::resting(at));
        galloper.at = stint.end();
        Stint { arrives: stint.arrives && lead.is_none(), ..stint }
    }
}
