//! What one unit stands to gain and lose at each spot that it might go to.

use adelante_geometry::{Heading, Inches, Point, Segment, min_by_score};
use adelante_rules::mexican_war::{Formation, Marker};

use super::aim::Aim;
use super::odds::Placed;
use super::post::Post;
use super::table::Table;
use super::troop::Troop;
use super::weights;
use crate::appraisal::Role;
use crate::skill::Skill;

/// What is left of an enemy's fire as a cost, when he would otherwise do as much harm to a comrade.
const SHARED: f64 = 0.35;
/// Harm done counts for a little more than harm suffered, or neither side would ever close.
pub const OWN_FIRE: f64 = 1.2;
/// Lines nearer than this get in each other's way.
const ELBOW_ROOM: Inches = 1.6;

pub struct Prospects<'a> {
    pub table: &'a Table<'a>,
    pub troop: &'a Troop<'a>,
    pub aim: Aim<'a>,
    foes: Vec<Foe<'a>>,
    /// Comrades' lines of fire, and what each is worth.
    lanes: Vec<(Segment, f64)>,
}

struct Foe<'a> {
    placed: Placed<'a>,
    stake: f64,
    /// The harm that he can do already, to somebody else.
    otherwise: f64,
    /// The chance that he moves before this unit can answer.
    initiative: f64,
}

/// The reckoning for one spot.
#[derive(Clone, Copy, Default)]
pub struct Prospect<'a> {
    pub shot: Option<(&'a Troop<'a>, f64)>,
    /// The best charge that it could make from there next turn.
    pub opening: Option<(&'a Troop<'a>, f64)>,
    pub fire_taken: f64,
    /// The enemy likeliest to charge it there, and the cost of all who might.
    pub charger: Option<(&'a Troop<'a>, f64)>,
    pub obstruction: f64,
    pub mission: f64,
}

pub fn worth(part: Option<(&Troop, f64)>) -> f64 {
    part.map_or(0.0, |(_, worth)| worth)
}

fn better<'a>(best: &mut Option<(&'a Troop<'a>, f64)>, troop: &'a Troop<'a>, value: f64) {
    if value > worth(*best) {
        *best = Some((troop, value));
    }
}

impl<'a> Prospects<'a> {
    pub fn new(table: &'a Table<'a>, troop: &'a Troop<'a>) -> Self {
        let is_hard = table.field.skill == Skill::Hard;
        let best_shot = |firer: &Placed, targets: &mut dyn Iterator<Item = &'a Troop<'a>>| {
            let mut near: Vec<&Troop> = targets.collect();
            near.sort_by(|a, b| a.post.at.distance(firer.post.at).total_cmp(&b.post.at.distance(firer.post.at)));
            let near = near.into_iter().take(if is_hard { 6 } else { 3 }).map(Placed::now);
            let shots = near.filter_map(|it| Some((it.post.at, it.harm(table.shot(firer, &it, None)?, 0.0))));
            min_by_score(shots, |(_, harm)| -harm)
        };
        let foe = |foe: &'a Troop<'a>| {
            let placed = Placed::now(foe);
            let is_in_play =
                foe.is_steady() && foe.post.at.distance(troop.post.at) < foe.range() + troop.sheet.pace + 10.0;
            let otherwise = is_in_play.then(|| best_shot(&placed, &mut table.comrades(troop.id))).flatten();
            // Only `hard` counts the cards.
            let initiative = if !is_hard {
                0.5
            } else if foe.sheet.is_to_come {
                0.75
            } else {
                0.3
            };
            let response = if foe.sheet.is_american || foe.bonus > 0.0 { 1.0 } else { 0.6 };
            let otherwise = otherwise.map_or(0.0, |(_, harm)| harm);
            Foe { placed, stake: table.stake(foe), otherwise, initiative: initiative * response }
        };
        let is_near =
            |it: &&Troop| it.is_steady() && it.post.at.distance(troop.post.at) < it.range() + troop.sheet.pace;
        let lanes = table.comrades(troop.id).filter(is_near).filter_map(|friend| {
            let (at, harm) = best_shot(&Placed::now(friend), &mut table.foes())?;
            Some((Segment::new(friend.post.at, at), harm))
        });
        Self { table, troop, aim: Aim::of(table, troop), foes: table.foes().map(foe).collect(), lanes: lanes.collect() }
    }

    pub fn placed(&self, post: Post) -> Placed<'a> {
        Placed { troop: self.troop, post, bonus: self.table.bonus_at(self.troop, &post) }
    }

    /// The unit at a spot, facing the enemy unless it is on the march.
    pub fn post(&self, at: Point, formation: Formation) -> Post {
        let reach = if formation == Formation::Column { 0.0 } else { f64::INFINITY };
        let foe = self.table.nearest_foe(at).filter(|foe| foe.post.at.distance(at) < reach);
        let towards = foe.map(|foe| foe.post.at).or((self.aim.way_to_go(at) > 0.0).then_some(self.aim.goal));
        let facing = towards.and_then(|point| Heading::between(at, point)).unwrap_or(self.troop.post.facing);
        self.table.country.post(at, facing, formation, self.troop.stands)
    }

    pub fn at(&self, post: Post) -> Prospect<'a> {
        let (table, own) = (self.table, self.placed(post));
        let mut prospect = Prospect { mission: self.aim.served_at(&post), ..Prospect::default() };
        let mut charges = 0.0;
        for Foe { placed: foe, stake, otherwise, initiative } in &self.foes {
            if let Some(fire) = table.shot(&own, foe, None) {
                better(&mut prospect.shot, foe.troop, foe.harm(fire, *stake));
            }
            if let Some(gain) = table.charge(&own, foe, *stake) {
                better(&mut prospect.opening, foe.troop, gain);
            }
            if !foe.troop.is_steady() || table.field.skill.is_beginner() {
                continue;
            }
            let cost = |step| table.shot(foe, &own, step).map_or(0.0, |fire| own.harm(fire, 0.0));
            let is_pinned = foe.troop.has(Marker::Charging) || foe.troop.has(Marker::Charged);
            let now = if foe.troop.is_limbered() { 0.0 } else { cost(None) };
            let can_step = !is_pinned && (foe.troop.sheet.moves_and_fires || !foe.troop.is_gun());
            let later =
                if can_step && now == 0.0 { cost(Some(foe.troop.sheet.pace.min(6.0) * 0.7)) * initiative } else { 0.0 };
            // An enemy who need only turn will hardly fail to, and one who comes up to fire can be fired at.
            let turning = if later > 0.0 { cost(Some(0.0)) * (initiative + 0.2) } else { 0.0 };
            let harm = now.max(turning).max(later * table.field.weight(weights::FIRE_ON_THE_WAY));
            prospect.fire_taken += (harm - otherwise).max(0.0) + harm.min(*otherwise) * SHARED;
            let loss = table.charge(foe, &own, 0.0).filter(|_| !is_pinned).unwrap_or(0.0).max(0.0) * (initiative + 0.2);
            better(&mut prospect.charger, foe.troop, loss);
            charges += loss;
        }
        // It can only be driven off once.
        prospect.charger =
            prospect.charger.map(|(charger, worst)| (charger, worst + (charges - worst).min(worst) * 0.5));
        prospect.obstruction = self.obstruction(&post);
        prospect
    }

    /// The cost of masking comrades' fire, and of crowding them.
    fn obstruction(&self, post: &Post) -> f64 {
        let masked = self.lanes.iter().filter(|(lane, _)| lane.distance_to(post.front) < 0.8);
        let near = self.table.comrades(self.troop.id).filter(|it| it.post.at.distance(post.at) < 7.0);
        let crowding: f64 = near.map(|it| (ELBOW_ROOM - it.post.front.distance_to(post.front)).max(0.0)).sum();
        masked.map(|(_, worth)| worth * self.table.field.weight(weights::MASKING)).sum::<f64>() + crowding * 0.04
    }

    /// What the fighting there is worth, mission apart.
    pub fn fighting(&self, prospect: &Prospect) -> f64 {
        let patience = if self.troop.role() == Role::Horse { 0.5 } else { 0.3 };
        let opening = if self.table.turns_left() > 1.0 {
            worth(prospect.opening) * patience * self.table.field.weight(weights::OPENING)
        } else {
            0.0
        };
        let danger = (prospect.fire_taken + worth(prospect.charger)) * self.aim.caution;
        worth(prospect.shot) * self.table.field.weight(weights::SHOT) + opening - danger - prospect.obstruction
    }

    pub fn value(&self, prospect: &Prospect) -> f64 {
        self.fighting(prospect) + prospect.mission
    }
}
