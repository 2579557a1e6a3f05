//! What a unit could do from a spot with the points that it would have left.

use adelante_geometry::{Pose, min_by_score};
use adelante_rules::santa_anna::Action;

use super::reckoning::{Stand, halved_if, melee_odds};
use super::troops::Troops;
use super::turn::Turn;
use super::weights;
use crate::appraisal::Role;
use crate::view::targets;

/// What a beaten unit loses: a hit or two, its order and its ground.
pub const DEFEAT: f64 = 3.5;

/// The furthest that troops at their post will come out to charge.
const SALLY: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    pub worth: f64,
    pub target: Option<&'a Troops<'a>>,
    pub is_charge: bool,
}

impl<'a> Turn<'a> {
    /// Enemies who hold the ground being fought for matter most.
    pub fn priority(&self, enemy: &Troops) -> f64 {
        let is_in_the_way = self.contesting.contains(&enemy.unit.id);
        let ground = if is_in_the_way {
            (1.2 + self.field.pressure() * 0.6) * self.field.weight(weights::HIT_AT_OBJECTIVE)
        } else {
            1.0
        };
        // An expert strikes at those who have yet to spend their points, and their first volley.
        let sting = enemy.points.min(4) as f64 * 0.1 + if enemy.has_first_volley { 0.15 } else { 0.0 };
        ground * if self.is_expert() { 0.8 + sting * self.field.weight(weights::STING) } else { 1.0 }
    }

    /// Muskets keep their first volley for short range, while there is time for the two sides to close. A veteran
    /// who is defending spends it sooner, as he may be struck first.
    pub fn saves_first_volley(&self, range: f64) -> bool {
        let is_early = self.field.view.turn * 3 <= self.field.view.scenario.turns * 2;
        let troops = self.troops;
        troops.has_first_volley
            && troops.is_short_ranged()
            && range > self.table.numbers.short_range + 1.0
            && is_early
            && (self.field.is_attacking() || !self.is_expert())
            && !self.field.skill.is_beginner()
    }

    pub fn prospect(&self, stand: Stand, points: usize, has_moved: bool) -> Prospect<'a> {
        let fire = self.fire_from(stand, points, has_moved);
        let charges = self.table.theirs.iter().filter_map(|enemy| {
            let (worth, cost) = self.charge_from(stand, points, enemy, None)?;
            // It is still loaded afterwards, and can fire with what points are left.
            let after = fire.worth * 0.5 * (points - cost) as f64 / points as f64;
            Some(Prospect { worth: worth + after, target: Some(enemy), is_charge: true })
        });
        // A charge ends where the enemy stood, under the eyes of his friends.
        let landed = |charge: Prospect<'a>| {
            let pose = Pose::new(charge.target?.pose.at.move_towards(stand.pose.at, 1.0), stand.pose.facing);
            let peril = self.dread(Stand { pose, ..stand }, charge.target) - self.dread(stand, charge.target);
            Some(Prospect { worth: charge.worth - peril * 0.7, ..charge })
        };
        let charges = charges.filter(|charge| charge.worth > fire.worth).filter_map(landed);
        min_by_score(std::iter::once(fire).chain(charges), |it| -it.worth).unwrap_or(fire)
    }

    fn fire_from(&self, stand: Stand, points: usize, has_moved: bool) -> Prospect<'a> {
        let (table, troops, at) = (self.table, self.troops, stand.pose.at);
        let shots_left = self.table.numbers.shots_a_turn.saturating_sub(self.notes.borrow().shots);
        let is_ready = troops.is_loaded && shots_left > 0 && self.choice(Action::Unlimber).is_none();
        let listed = self.choice(Action::Fire).map_or(&[][..], targets);
        let volleys = table.theirs.iter().filter_map(|enemy| {
            let bears = match has_moved {
                false if is_ready => listed.contains(&enemy.unit.id),
                false => troops.is_indoors() || stand.pose.has_in_arc(50.0, enemy.at, 2.0),
                true => true,
            };
            let hits = if bears { table.volley(stand, enemy.stand(), enemy.gap_to(at)) } else { 0.0 };
            let masking = || if table.is_masked(troops, at, enemy) { 0.3 } else { 1.0 };
            (hits > 0.0).then(|| (enemy, hits * masking()))
        });
        let Some((enemy, plain)) =
            min_by_score(volleys, |(enemy, hits)| -enemy.harm(hits * 2.0) * self.priority(enemy))
        else {
            return Prospect { worth: 0.0, target: None, is_charge: false };
        };
        let aimed = plain * table.aim(stand, enemy.at);
        let (mut is_loaded, mut is_aimed, mut first) =
            (troops.is_loaded, troops.is_aimed && !has_moved, if troops.has_first_volley { 2.0 } else { 1.0 });
        let (mut hits, mut shots) = (0.0, if self.saves_first_volley(enemy.gap_to(at)) { 0 } else { shots_left });
        for left in (1..=points).rev() {
            match () {
                _ if !is_loaded => is_loaded = true,
                _ if shots == 0 || !is_aimed && left > 1 => is_aimed = true,
                _ => {
                    hits += first * if is_aimed { aimed } else { plain };
                    (is_loaded, is_aimed, first, shots) = (false, false, 1.0, shots - 1);
                }
            }
        }
        // The spot is good for next turn too, the more so if the men are ready.
        let readiness = 0.3 + 0.2 * (f64::from(is_loaded) + f64::from(is_aimed));
        let later = if self.is_last_turn() {
            0.0
        } else {
            enemy.harm(aimed) * readiness * self.field.weight(weights::NEXT_TURN)
        };
        Prospect { worth: (enemy.harm(hits) + later) * self.priority(enemy), target: Some(enemy), is_charge: false }
    }

    /// What a charge is worth, and its cost in points. `exact` is the umpire's chance of winning it.
    pub fn charge_from(&self, stand: Stand, points: usize, enemy: &Troops, exact: Option<f64>) -> Option<(f64, usize)> {
        let (table, troops, gap) = (self.table, self.troops, enemy.gap_to(stand.pose.at));
        let reach = (troops.pace * points as f64).min(troops.cap - self.notes.borrow().marched) + 3.0;
        let may_go = self.is_assaulting || gap < SALLY * if troops.role == Role::Horse { 2.0 } else { 1.0 };
        if !troops.can_charge() || gap > reach || !may_go || self.notes.borrow().no_charge_at.contains(&enemy.unit.id) {
            return None;
        }
        let cost = table.charge_cost(stand, enemy).filter(|cost| *cost <= points || exact.is_some())?.min(points);
        if self.field.skill.is_beginner() {
            return (self.is_assaulting && enemy.is_steady).then_some((DEFEAT - gap * 0.1, cost));
        }
        let reply = match enemy.is_loaded && enemy.points > 0 && enemy.pose.has_in_arc(55.0, stand.pose.at, 0.0) {
            true => {
                let aim = if enemy.is_aimed { table.aim(enemy.stand(), stand.pose.at) } else { 1.0 };
                let contact = Pose::new(enemy.pose.at.move_towards(stand.pose.at, 2.5), stand.pose.facing);
                let plain = table.volley(enemy.stand(), Stand { pose: contact, ..stand }, 1.0);
                plain * aim * if enemy.has_first_volley { 2.0 } else { 1.0 } * if enemy.is_steady { 1.0 } else { 0.2 }
            }
            false => 0.0,
        };
        let [mine, theirs] = table.melee(stand, enemy.stand());
        let is_empty = !troops.is_loaded && troops.role == Role::Foot && points == cost;
        let pools = [mine * halved_if(is_empty), theirs * halved_if(!enemy.is_loaded && enemy.role == Role::Foot)];
        let [wins, loses] = exact.map_or_else(|| melee_odds(pools), |wins| [wins, (1.0 - wins) * 0.65]);
        let margin = ((pools[0] - pools[1]) / 6.0).max(0.0) + 1.0;
        let ground = match self.contesting.contains(&enemy.unit.id) {
            true => 3.0 + self.field.pressure() * 4.0,
            false => f64::from(enemy.is_steady) * 1.5,
        };
        let prize = enemy.harm(if enemy.is_gun() { enemy.men + 1.0 } else { margin }) + ground;
        let own_ground =
            if self.is_assaulting { 0.0 } else { 1.0 + self.need_at_place().map_or(0.0, |need| need.0) * 0.3 };
        let nerve = if self.is_assaulting { self.caution().min(1.0) } else { 1.0 };
        let arrives = 1.0 - troops.chance_of_wavering(reply);
        let worth = arrives
            * (wins * prize * self.field.weight(weights::MELEE_WON) - loses * (DEFEAT + own_ground) * nerve)
            - troops.harm(reply) * nerve * 0.6;
        Some((worth - own_ground, cost))
    }
}
