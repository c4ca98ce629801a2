//! Choosing ground: a place from which to fire, to garrison an objective, or to wait. Units dress
//! on their neighbours where they can, so that the army fights in lines.

use bevy_math::Vec2;
use galloper_core::{
    table::{
        Body, Bounds, Footprint, INTERVAL, Inches, Point, Pose, Ranking, Shape, Side, compass,
        mean, nearest_spot,
    },
    umpire::Objective,
};
use galloper_rules::command_cards::{Field, Formation, Regiment, Shot};

use super::{plan::bridgeheads, style::Style};
use crate::claims::Claims;

/// The turns, in radians, from the straight way to an enemy at which a unit looks for a place.
const BEARINGS: [f32; 9] = [0.0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9, 1.3, -1.3];
/// The shares of its range at which it looks.
const RANGES: [f32; 3] = [0.85, 0.6, 0.35];
/// The angles at which it may stand to the neighbour that it dresses on, wheeled inwards.
const SLANTS: [f32; 3] = [0.0, 0.3, 0.6];
/// It goes this much further again to stand beside one of its own brigade.
const COMRADESHIP: f32 = 3.0;
/// From one line to the line that supports it.
const SUPPORT: f32 = 4.5;
/// The room that a line wants before and behind it.
const AIR: Inches = Inches(1.2);
/// A column this near a bridge is taken to be waiting for it.
const QUEUE: Inches = Inches(16.0);
/// What it is worth to a garrison to have a shot, cover and a view.
const VANTAGE: f32 = 6.0;
const POINTS_OF_THE_COMPASS: u8 = 16;

/// The ground that a side's units have been given so far in one move.
pub struct Sites<'a> {
    field: &'a Field,
    style: Style,
    /// The same, with the units that have been given a place standing on it.
    planned: Field,
    claimed: Claims<()>,
    /// The shots that they and the rest have, which nobody should stand in the way of.
    shots: Claims<Shot>,
    /// The roads off the bridges that friends have yet to cross, which must be left clear.
    exits: Vec<[Point; 2]>,
}

/// A unit as it would be in line on a pose.
fn deployed(unit: &Regiment, pose: Pose) -> Regiment {
    let mut troops = unit.troops.clone();
    troops.formation = Formation::Line;
    Regiment { body: unit.body.reformed(Shape::Row, pose), troops, ..*unit }
}

/// The places on either hand of a friend.
fn beside(friend: &Body, frontage: Inches) -> impl Iterator<Item = Pose> {
    let front = friend.front();
    [1.0, -1.0].into_iter().flat_map(move |hand: f32| {
        let end = front.centre + front.right() * hand * (front.size.width * 0.5 + INTERVAL).0;
        SLANTS.map(|slant| {
            let facing = Vec2::from_angle(slant * hand).rotate(front.facing);
            Pose { at: end - facing.perp() * hand * frontage.0 / 2.0, facing }
        })
    })
}

impl<'a> Sites<'a> {
    pub fn new(
        field: &'a Field,
        side: Side,
        style: Style,
        shots: impl Iterator<Item = Shot>,
    ) -> Self {
        let is_waiting = |at: Point, [far, near]: [Pose; 2]| {
            at.distance(near.at) < QUEUE.0 && field.setup.ground.river_between(at, far.at)
        };
        let ways =
            bridgeheads(field).into_iter().flat_map(|[one, other]| [[one, other], [other, one]]);
        let busy = ways.filter(|&way| {
            field.of_side(side).any(|unit| unit.is_in_file() && is_waiting(unit.body.centre(), way))
        });
        let exits =
            busy.map(|[far, _]| [far.at + far.facing, far.at - far.facing * SUPPORT]).collect();
        let (planned, claimed) = (field.clone(), Claims::default());
        let mut sites = Self { field, style, planned, claimed, shots: Claims::default(), exits };
        for shot in shots {
            sites.keep_clear(shot);
        }
        sites
    }

    fn keep_clear(&mut self, shot: Shot) {
        self.shots.insert(&self.field.regiments[shot.firer], Bounds::of_line(shot.line), shot);
    }

    /// How many units fire on an enemy, or have been sent to.
    pub fn firing_on(&self, enemy: &Regiment) -> usize {
        let near = self.shots.within(enemy.body.bounds(Inches::ZERO));
        near.filter(|(_, shot)| shot.target == enemy.id).count()
    }

    /// A unit's friends about a place who are in line and have a shot, each where it has been sent or
    /// else where it is.
    fn firing_line(
        &self,
        unit: &Regiment,
        at: Point,
        reach: Inches,
    ) -> impl Iterator<Item = &Regiment> {
        let near = self.planned.about(unit.side, at, reach);
        near.filter(|friend| friend.id != unit.id && !friend.is_in_file() && self.shots.has(friend))
    }

    fn is_free(&self, site: &Regiment) -> bool {
        let (body, front) = (&site.body, site.body.front());
        let size = Footprint {
            depth: front.size.depth + AIR * 2.0,
            width: front.size.width - INTERVAL * 3.0,
        };
        let airy = Body::formed(
            Shape::Row,
            body.pose(),
            Footprint { width: size.width.max(INTERVAL), ..size },
            1,
        );
        let is_hit = |friend: &Regiment| {
            friend.id != site.id
                && !friend.is_in_file()
                && (friend.body.overlaps(&airy) || friend.body.overlaps(body))
        };
        let mut shots = self.shots.within(body.bounds(Inches::ZERO));
        !self.planned.near(site.side, body, AIR).any(is_hit)
            && !shots.any(|(firer, shot)| *firer != site.id && body.is_across(shot.line))
            && self.field.within(site.side.enemy(), body, AIR).next().is_none()
            && !self.exits.iter().any(|&exit| body.is_across(exit))
            && body.has_footing(&self.field.setup.ground)
    }

    fn claim(&mut self, site: Regiment) -> Pose {
        let (id, pose) = (site.id, site.body.pose());
        self.shots.remove(&site);
        self.claimed.insert(&site, Bounds::NOWHERE, ());
        self.planned.regiments[id] = site;
        self.planned.regiments.bound();
        pose
    }

    /// The handiest place on a unit's own bank from which it could fire on one of these enemies.
    pub fn for_firing_on(&mut self, unit: &Regiment, enemies: &[&Regiment]) -> Option<Pose> {
        let (ground, from, range) =
            (&self.field.setup.ground, unit.body.centre(), self.field.values().range(unit.arm));
        // Nobody fires into a melee.
        let enemies =
            Vec::from_iter(enemies.iter().filter(|enemy| !self.field.is_in_contact(enemy)));
        let middle = mean(enemies.iter().map(|enemy| enemy.body.centre()))?;
        let spread = enemies
            .iter()
            .map(|it| Inches::between(middle, it.body.centre()) + it.body.radius())
            .fold(Inches::ZERO, Inches::max);
        let reach = spread + range + unit.body.frontage_in_line() + AIR;
        let (bearings, style) = (BEARINGS.map(Vec2::from_angle), self.style);
        let alone = enemies.iter().flat_map(|enemy| {
            let (target, front) = (enemy.body.centre(), enemy.body.pose().facing);
            let back = (from - target).normalize_or(front);
            let places = RANGES.into_iter().flat_map(move |share| {
                bearings.map(|bearing| target + bearing.rotate(back) * range * share)
            });
            places.chain([from]).map(move |at| {
                let facing = (target - at).normalize_or(-front);
                let is_opposite = !enemy.is_in_file() && facing.dot(-front) > 0.85;
                let merit = style.outflanking * f32::from(facing.dot(front) > -0.05)
                    + style.aloofness * (Inches::between(at, target) / range).min(1.0);
                (Pose { at, facing: if is_opposite { -front } else { facing } }, merit.0)
            })
        });
        let dressed = self.firing_line(unit, middle, reach).flat_map(|friend| {
            let company =
                style.company.0 + if friend.command == unit.command { COMRADESHIP } else { 0.0 };
            beside(&friend.body, unit.body.frontage_in_line()).map(move |pose| (pose, company))
        });
        let places = dressed.chain(alone).filter(|(pose, _)| ground.contains(pose.at));
        let places = places.map(|(pose, company)| (pose.at.distance(from) - company, pose));
        let (site, shot) = places.least_first(|&(trouble, _)| trouble).find_map(|(_, pose)| {
            let site = deployed(unit, pose);
            let in_arc = enemies.iter().filter(|enemy| site.body.might_bear_on(&enemy.body, range));
            let is_open = in_arc.clone().next().is_some()
                && self.is_free(&site)
                && !ground.river_between(from, pose.at);
            let is_clear =
                |shot: &Shot| !self.planned.across(shot.line).any(|other| self.claimed.has(other));
            let mut shots = in_arc.filter_map(|enemy| self.field.shot_at(&site, Some(enemy.id)));
            let shot = is_open.then(|| shots.find(is_clear))??;
            Some((site, shot))
        })?;
        let pose = self.claim(site);
        self.keep_clear(shot);
        Some(pose)
    }

    /// The nearest place in a second or third line, behind a friend who is firing near `front`.
    pub fn in_support(&mut self, unit: &Regiment, front: Point, reach: Inches) -> Option<Pose> {
        let from = unit.body.centre();
        let friends = self
            .firing_line(unit, front, reach)
            .map(|friend| friend.body.pose())
            .filter(|pose| pose.at.distance(front) < reach.0);
        let places = friends.flat_map(|pose| {
            [1.0, 2.0]
                .map(|line| (line, Pose { at: pose.at - pose.facing * SUPPORT * line, ..pose }))
        });
        let sites = places
            .map(|(line, pose)| (pose.at.distance(from) + line * SUPPORT, deployed(unit, pose)));
        let open = sites.filter(|(_, site)| {
            self.is_free(site) && !self.field.setup.ground.river_between(from, site.body.centre())
        });
        open.least_by(|(trouble, _)| *trouble).map(|(_, site)| self.claim(site))
    }

    /// The best place in an objective from which to meet an enemy coming from `threat`.
    pub fn for_garrison(
        &mut self,
        unit: &Regiment,
        objective: &Objective,
        threat: Point,
    ) -> Option<Pose> {
        let (ground, now) = (&self.field.setup.ground, unit.body.pose());
        let towards = (threat - objective.at).normalize_or(now.facing);
        let places = compass(POINTS_OF_THE_COMPASS).flat_map(|facing| {
            [1.0, 1.6, 2.4, 5.5].map(|inside| Pose {
                at: objective.at + facing * (objective.radius.0 - inside).max(0.0),
                facing,
            })
        });
        let is_there = !unit.is_in_file() && objective.has(&unit.body);
        let places =
            places.filter(|pose| pose.facing.dot(towards) > -0.3).chain(is_there.then_some(now));
        let promise = |pose: &Pose| {
            let distance = pose.at.distance(now.at);
            2.0 * pose.facing.dot(towards) - 0.08 * distance
                + if distance < 0.01 { 1.5 } else { 0.0 }
        };
        let vantage = |site: &Regiment| {
            let pose = site.body.pose();
            let lookout = ground
                .nearest_inside(pose.at + pose.facing * self.field.values().rifle_range * 0.5);
            let merits = [
                (self.field.shots(site).next().is_some(), 0.5),
                (ground.shelters(&site.body, lookout), 0.25),
                (ground.is_clear([pose.at + pose.facing * 0.4, lookout]), 0.25),
            ];
            VANTAGE
                * merits
                    .into_iter()
                    .filter(|(is_so, _)| *is_so)
                    .map(|(_, share)| share)
                    .sum::<f32>()
        };
        let best = places.best_within(promise, VANTAGE, |&pose| {
            let site = deployed(unit, pose);
            (pose == now || self.is_free(&site)).then(|| vantage(&site))
        });
        let site = deployed(unit, best?);
        let shot = self.field.shot_at(&site, None);
        let pose = self.claim(site);
        if let Some(shot) = shot {
            self.keep_clear(shot);
        }
        Some(pose)
    }

    /// The nearest free place to one that is wanted, on the same bank, and abreast of it if it can
    /// be.
    pub fn near(&mut self, unit: &Regiment, wanted: Pose) -> Pose {
        let ground = &self.field.setup.ground;
        let site = |at| deployed(unit, Pose { at, ..wanted });
        let suits = |at| self.is_free(&site(at)) && !ground.river_between(wanted.at, at);
        let pitch = wanted.facing.perp() * (unit.body.frontage_in_line() + INTERVAL);
        let own_hand = (unit.body.centre() - wanted.at).dot(pitch).signum();
        let mut abreast = [0.0, 1.0, -1.0, 2.0, -2.0]
            .map(|place| wanted.at + pitch * place * own_hand)
            .into_iter();
        let at = abreast
            .find(|&at| suits(at))
            .or_else(|| nearest_spot(wanted.at, -wanted.facing, suits));
        self.claim(site(at.unwrap_or(wanted.at)))
    }
}
