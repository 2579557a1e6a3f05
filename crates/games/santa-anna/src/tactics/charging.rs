//! Charging, meeting a charge, and pursuing.

use adelante_geometry::Aspect;

use super::prelude::*;
use crate::charts::D6;
use crate::rules::melee::charge::Charge;
use crate::rules::melee::reply::{FireAtCharger, may_reply};
use crate::rules::melee::sum::odds;

/// What a beaten unit loses: a hit or two, its order and its ground.
const DEFEAT: f64 = 3.5;
/// The furthest that foot and horse at their posts will come out to charge.
const FOOT_SALLY: Inches = 12.0;
const HORSE_SALLY: Inches = 24.0;
/// An enemy this far beyond a unit's reach may still prove to be within it.
const REACH_MARGIN: Inches = 3.0;
/// What each inch to the enemy takes from a beginner's wish to charge him.
const BEGINNERS_RELUCTANCE: f64 = 0.1;
/// The degrees added to an enemy's arc of fire, in asking whether he could fire at a charger.
const REPLY_ARC_MARGIN: f64 = 10.0;
/// Where a charger is when it is fired at: from the enemy's front to its own, and the range.
const CONTACT_GAP: Inches = 2.5;
const POINT_BLANK: Inches = 1.0;
/// How much a hit from that fire counts against a hit made.
const REPLY_SUFFERED: f64 = 0.6;
/// The share of the melees not won that are lost, and not tied.
const LOST_OF_THE_REST: f64 = 0.65;
/// What it is worth to drive off an enemy: from a place being fought for, with so much more under full pressure, and
/// from anywhere else.
const PLACE_CLEARED: f64 = 3.0;
const PLACE_CLEARED_IN_HASTE: f64 = 4.0;
const GROUND_WON: f64 = 1.5;
/// What it costs to leave a post, with a share of the unit's worth at its place.
const POST_LEFT: f64 = 1.0;
const SHARE_OF_PLACE_LEFT: f64 = 0.3;
/// The chance of winning again that makes a pursuit worth while.
const SAFE_PURSUIT: f64 = 0.7;

pub struct ChargeEstimate {
    pub worth: f64,
    /// In points.
    pub cost: usize,
}

impl<'a> Turn<'a> {
    /// Charges if the rules bear out the estimate. Empty muskets fight badly, so it loads first if it can.
    pub fn charge(&self, enemy: &'a Troops<'a>) -> Option<Idea> {
        let troops = self.troops;
        let cost = self.estimate_charge(troops.stance(), troops.points, enemy, None)?.cost;
        let choice = self.choice(Action::Charge)?;
        if !targets(choice).contains(&enemy.unit.id) {
            return None;
        }
        if troops.role == Role::Foot
            && troops.points > cost
            && let Some(reload) = self.press(Action::Reload)
        {
            return Some(reload.because(format!("loads before charging {}", enemy.name)));
        }
        let order = filled(choice, [Value::Unit(enemy.unit.id)]);
        let wins = self.chance_of_winning(&self.field.measure(&order)?);
        if self.estimate_charge(troops.stance(), troops.points, enemy, Some(wins))?.worth <= 0.0 {
            return None;
        }
        Some(order.plainly(format!("charges {} {}", enemy.name, self.reason_to_charge(enemy))))
    }

    fn chance_of_winning(&self, charge: &Charge) -> f64 {
        charge.chance_of_winning(self.field.table, &self.rules.melee, &self.rules.withdrawals)
    }

    fn reason_to_charge(&self, enemy: &Troops) -> &'static str {
        let has_flanks = !enemy.is_indoors() && enemy.formation != Formation::Square;
        if self.estimator.tall_walls_between(self.troops.pose.at, enemy.pose.at) > 0 {
            "by ladder, to clear the wall"
        } else if !enemy.is_steady {
            "before they can rally"
        } else if has_flanks && enemy.pose.aspect_from(self.troops.at) != Aspect::Front {
            "in the flank"
        } else if enemy.is_gun() {
            "to take the gun"
        } else if !enemy.is_loaded {
            "while their muskets are empty"
        } else if enemy.is_in_disorder() {
            "while they are in disorder"
        } else {
            "to drive them from their ground"
        }
    }

    /// A charge from a spot, with so many points. `measured` is the chance of winning, once the rules have given it.
    pub fn estimate_charge(
        &self,
        stance: Stance,
        points: usize,
        enemy: &'a Troops<'a>,
        measured: Option<f64>,
    ) -> Option<ChargeEstimate> {
        let troops = self.troops;
        let gap = enemy.gap_to(stance.pose.at);
        if !self.might_charge(enemy, gap, points) {
            return None;
        }
        let cost = self.estimator.charge_cost(stance, enemy)?;
        if cost > points && measured.is_none() {
            return None;
        }
        let cost = cost.min(points);
        if self.field.is_beginner() {
            let worth = DEFEAT - gap * BEGINNERS_RELUCTANCE;
            return if troops.is_assaulting() && enemy.is_steady { Some(ChargeEstimate { worth, cost }) } else { None };
        }
        let charger = Stance { is_loaded: troops.is_loaded || points > cost, ..stance };
        Some(ChargeEstimate { worth: self.worth_of_charge(charger, enemy, measured), cost })
    }

    fn might_charge(&self, enemy: &Troops, gap: Inches, points: usize) -> bool {
        let troops = self.troops;
        let reach = (troops.pace * points as f64).min(self.cap_left()) + REACH_MARGIN;
        let sally = if troops.role == Role::Horse { HORSE_SALLY } else { FOOT_SALLY };
        troops.can_charge
            && gap <= reach
            && (troops.is_assaulting() || gap < sally)
            && !self.notes.borrow().no_charge_at.contains(&enemy.unit.id)
    }

    fn worth_of_charge(&self, charger: Stance, enemy: &'a Troops<'a>, measured: Option<f64>) -> f64 {
        let troops = self.troops;
        let [attack, defence] = self.estimator.melee(charger, enemy.stance());
        let [wins, _, loses] = match measured {
            Some(wins) => [wins, 0.0, (1.0 - wins) * LOST_OF_THE_REST],
            None => odds(&attack, &defence),
        };
        let margin = ((attack.total().of(1.0) - defence.total().of(1.0)) / f64::from(D6)).max(0.0) + 1.0;
        let prize = enemy.harm(if enemy.is_gun() { enemy.men + 1.0 } else { margin }) + self.worth_of_ground(enemy);

        let is_assaulting = troops.is_assaulting();
        let post_left = if is_assaulting { 0.0 } else { POST_LEFT + self.worth_at_place() * SHARE_OF_PLACE_LEFT };
        let caution = if is_assaulting { self.caution().min(1.0) } else { 1.0 };
        let melee = wins * prize * self.field.weight(weights::MELEE_WON) - loses * (DEFEAT + post_left) * caution;
        let reply = self.hits_in_reply(charger, enemy);
        let arrives = 1.0 - troops.chance_of_wavering(reply);
        arrives * melee - troops.harm(reply) * caution * REPLY_SUFFERED - post_left
    }

    fn worth_of_ground(&self, enemy: &Troops) -> f64 {
        if enemy.is_contesting {
            PLACE_CLEARED + self.field.pressure() * PLACE_CLEARED_IN_HASTE
        } else if enemy.is_steady {
            GROUND_WON
        } else {
            0.0
        }
    }

    fn hits_in_reply(&self, charger: Stance, enemy: &'a Troops<'a>) -> f64 {
        let from = charger.pose.at;
        let arc = self.rules.charts.fire.arc + REPLY_ARC_MARGIN;
        if !enemy.is_loaded || enemy.points == 0 || !enemy.pose.has_in_arc(arc, from, 0.0) {
            return 0.0;
        }
        let aim = if enemy.is_aimed { self.estimator.aim(enemy.stance(), from) } else { 1.0 };
        let pose = Pose::new(enemy.pose.at.move_towards(from, CONTACT_GAP), charger.pose.facing);
        self.estimator.volley(enemy.stance(), Stance { pose, ..charger }, POINT_BLANK) * aim * enemy.first_volley
    }

    pub fn meet_charge(&self) -> Option<Idea> {
        let order = self.choice(Action::FireAtCharger)?.order(Vec::new());
        let FireAtCharger { clash, volley } = self.field.measure(&order)?;
        let charger = self.estimator.troops(clash.charger)?;
        if self.field.is_beginner() || self.is_reply_worth_it(charger, volley.expected_hits()) {
            return Some(order.plainly("fires into the charge"));
        }
        Some(self.press(Action::Decline)?.plainly("holds its fire, to fight with loaded weapons"))
    }

    /// The volley may stop the charge; if it does not, the melee is fought with empty muskets.
    fn is_reply_worth_it(&self, charger: &'a Troops<'a>, hits: f64) -> bool {
        let advantage = |is_loaded: bool| {
            let defender = Stance { is_loaded, ..self.troops.stance() };
            let [attack, defence] = self.estimator.melee(charger.stance().loaded(), defender);
            let [wins, _, loses] = odds(&defence, &attack);
            wins - loses
        };
        let comes_on = 1.0 - charger.chance_of_wavering(hits);
        let advantage_lost = advantage(true) - comes_on * advantage(false);
        charger.harm(hits) > advantage_lost * DEFEAT * self.field.weight(weights::LOADED_IN_MELEE)
    }

    /// Foot follows up only if it is attacking, and is not needed where it stands.
    pub fn pursue(&self) -> Option<Idea> {
        let troops = self.troops;
        let order = self.choice(Action::Pursue)?.order(Vec::new());
        let is_free = troops.role == Role::Horse || troops.is_assaulting() && self.worth_at_place() <= DEFEAT;
        if is_free && self.field.measure(&order).is_some_and(|pursuit| self.is_safe(&pursuit)) {
            return Some(order.plainly("pursues, to finish a beaten enemy"));
        }
        Some(self.press(Action::Decline)?.plainly("lets them go, and keeps its ground"))
    }

    fn is_safe(&self, pursuit: &Charge) -> bool {
        let loser = self.field.table.unit(pursuit.clash.defender);
        self.chance_of_winning(pursuit) > SAFE_PURSUIT
            && !may_reply(&self.rules.gunnery, loser, self.rules.points.of(loser))
    }
}
