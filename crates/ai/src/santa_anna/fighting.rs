//! Volleys and charges, settled with the umpire's exact odds.

use adelante_engine::{Mission, Order, Preview, Value};
use adelante_geometry::{Segment, min_by_score};
use adelante_rules::santa_anna::{Action, Formation};

use super::prospect::DEFEAT;
use super::reckoning::{halved_if, melee_odds};
use super::troops::Troops;
use super::turn::Turn;
use super::weights;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::preview::{hits, risk};
use crate::view::{filled, targets};

/// A shot worth less than this is not worth an empty musket.
const WORTH_POWDER: f64 = 0.25;

/// A shot worth this much is taken at once, whatever else might be done.
pub const TELLING: f64 = 2.5;

/// The chance of winning again that makes a pursuit worth while.
const SAFE_PURSUIT: f64 = 0.7;

pub struct Shot<'a> {
    order: Order,
    target: &'a Troops<'a>,
    hits: f64,
    pub worth: f64,
}

impl<'a> Turn<'a> {
    /// Its targets, best first by eye. A beginner sees only the nearest.
    pub fn targets_by_eye(&self) -> Vec<(&'a Troops<'a>, f64)> {
        let (troops, listed) = (self.troops, self.choice(Action::Fire).map_or(&[][..], targets));
        let judged = self.table.theirs.iter().filter(|it| listed.contains(&it.unit.id)).map(|enemy| {
            let range = enemy.gap_to(troops.pose.at);
            let hits = self.table.volley(troops.stand(), enemy.stand(), range).max(0.02);
            let first = if troops.has_first_volley { 2.0 } else { 1.0 };
            let worth = enemy.harm(hits * first * self.table.aim(troops.stand(), enemy.at)) * self.priority(enemy);
            (enemy, if self.field.skill.is_beginner() { -range } else { worth })
        });
        let mut judged: Vec<_> = judged.collect();
        judged.sort_by(|a, b| b.1.total_cmp(&a.1));
        judged
    }

    /// Roundshot is weighed against canister where friends may be in the spread.
    pub fn best_shot(&self) -> Option<Shot<'a>> {
        let shot = |action, target: &'a Troops<'a>| {
            let (order, preview) = self.field.tried(filled(self.choice(action)?, [Value::Unit(target.unit.id)]))?;
            let worth = target.harm(hits(&preview)) * self.priority(target) - risk(&preview) * 2.0;
            Some((Shot { order, target, hits: hits(&preview), worth }, risk(&preview) > 0.0))
        };
        let judged = self.targets_by_eye();
        // There is no need to choose exactly until the aim has been taken.
        let will_aim = !self.troops.is_aimed && self.troops.points > 1;
        let count = if will_aim { 1 } else { self.field.skill.shortlist() };
        let good_enough = judged.first()?.1 - judged.first()?.1.abs() * if self.is_expert() { 0.7 } else { 0.4 };
        let shots =
            judged.into_iter().take(count).filter(|(_, worth)| *worth >= good_enough).flat_map(|(target, _)| {
                let fire = shot(Action::Fire, target);
                let is_in_doubt = fire.as_ref().is_some_and(|(_, is_risky)| *is_risky);
                fire.into_iter().chain(is_in_doubt.then(|| shot(Action::Roundshot, target)).flatten())
            });
        min_by_score(shots.map(|(shot, _)| shot), |shot| -shot.worth)
    }

    /// Aims or fires; or does neither, to keep its first volley or a point for a charger.
    pub fn shoot(&self, shot: &Shot) -> Option<Idea> {
        let (troops, name, range) = (self.troops, shot.target.name(), shot.target.gap_to(self.troops.pose.at));
        let fire = |why: String| Some(shot.order.clone().plainly(why));
        let aim = || Some(self.press(Action::Aim)?.plainly(format!("takes aim at {name}")));
        if self.field.skill.is_beginner() {
            return aim().filter(|_| troops.points > 2).or_else(|| fire(format!("fires at {name}, the nearest enemy")));
        }
        let aimed = shot.target.harm(shot.hits * self.table.aim(troops.stand(), shot.target.at));
        if !troops.is_aimed && troops.points > 1 {
            return aim();
        }
        if shot.worth.max(if troops.is_aimed { 0.0 } else { aimed }) < WORTH_POWDER {
            return None;
        }
        let is_near = range <= self.table.numbers.short_range;
        // Without three points it cannot fire, load again and still have one for the charge.
        let would_be_caught = troops.points < 3 && self.charger().is_some() && !is_near && troops.is_short_ranged();
        let is_held = would_be_caught || self.saves_first_volley(range);
        if is_held && shot.worth < TELLING * self.field.weight(weights::TOO_GOOD_TO_HOLD) {
            return None;
        }
        if !troops.is_aimed && shot.worth < self.field.weight(weights::UNAIMED_SHOT) && !self.is_last_turn() {
            return aim().filter(|_| self.charger().is_none());
        }
        fire(match () {
            _ if shot.order.action == Action::Roundshot.key() => {
                format!("fires roundshot at {name}, to spare friends its canister")
            }
            _ if shot.target.chance_of_wavering(shot.hits) > 0.4 && shot.target.is_steady => {
                format!("fires at {name}, who may not stand it")
            }
            _ if troops.has_first_volley && is_near => format!("gives {name} its first volley at short range"),
            _ if self.contesting.contains(&shot.target.unit.id) => {
                format!("fires at {name}, to clear the ground being fought for")
            }
            _ => format!("fires at {name}, its best target"),
        })
    }

    /// Charges if the umpire bears out the estimate. Empty muskets halve the dice, so it loads first if it can.
    pub fn charge(&self, enemy: &Troops) -> Option<Idea> {
        let (troops, name) = (self.troops, enemy.name());
        let (_, cost) = self.charge_from(troops.stand(), troops.points, enemy, None)?;
        let choice = self.choice(Action::Charge).filter(|choice| targets(choice).contains(&enemy.unit.id))?;
        if let Some(reload) = self.press(Action::Reload).filter(|_| troops.role == Role::Foot && troops.points > cost) {
            return Some(reload.because(format!("loads before charging {name}")));
        }
        let (order, preview) = self.field.tried(filled(choice, [Value::Unit(enemy.unit.id)]))?;
        let (worth, _) = self.charge_from(troops.stand(), troops.points, enemy, preview.outlook)?;
        let is_flank = !enemy.is_indoors() && !enemy.pose.has_in_arc(45.0, troops.at, 0.0);
        let why = match () {
            _ if self.table.tall_walls_between(troops.pose.at, enemy.pose.at) > 0 => "by ladder, to clear the wall",
            _ if !enemy.is_steady => "before they can rally",
            _ if is_flank && enemy.formation != Formation::Square => "in the flank",
            _ if enemy.is_gun() => "to take the gun",
            _ if !enemy.is_loaded => "while their muskets are empty",
            _ if enemy.is_disordered => "while they are in disorder",
            _ => "to drive them from their ground",
        };
        (worth > 0.0).then(|| order.plainly(format!("charges {name} {why}")))
    }

    /// The volley may stop the charge; if it does not, the melee is fought with empty muskets.
    pub fn meet_charge(&self) -> Option<Idea> {
        let (troops, (order, preview)) =
            (self.troops, self.field.tried(self.choice(Action::FireAtCharger)?.order(Vec::new()))?);
        let touch =
            |it: &&Troops| it.unit.figures.iter().map(|man| troops.gap_to(man.base.at())).fold(f64::INFINITY, f64::min);
        let charger = min_by_score(self.table.theirs.iter().filter(|it| it.can_charge()), touch);
        let is_worth_it = charger.is_none_or(|charger| {
            let [theirs, mine] = self.table.melee(charger.stand(), troops.stand());
            let [loaded, empty] =
                [1.0, halved_if(troops.role == Role::Foot)].map(|part| melee_odds([mine * part, theirs]));
            let comes_on = 1.0 - charger.chance_of_wavering(hits(&preview));
            let cost = (loaded[0] - loaded[1]) - comes_on * (empty[0] - empty[1]);
            charger.harm(hits(&preview)) > cost * DEFEAT * self.field.weight(weights::LOADED_IN_MELEE)
        });
        Some(match is_worth_it || self.field.skill.is_beginner() {
            true => order.plainly("fires into the charge"),
            false => self.press(Action::Decline)?.plainly("holds its fire, to fight with loaded weapons"),
        })
    }

    /// Foot follows up only if it is attacking, and is not needed where it stands.
    pub fn pursue(&self) -> Option<Idea> {
        let pursuit = self.choice(Action::Pursue)?.order(Vec::new());
        let is_needed = self.need_at_place().is_some_and(|(worth, _)| worth > DEFEAT);
        let is_free = self.troops.role == Role::Horse || self.is_assaulting && !is_needed;
        let is_good = |(_, preview): &(Order, Preview)| preview.outlook > Some(SAFE_PURSUIT) && risk(preview) == 0.0;
        Some(match is_free.then(|| self.field.tried(pursuit)).flatten().filter(is_good) {
            Some((order, _)) => order.plainly("pursues, to finish a beaten enemy"),
            None => self.press(Action::Decline)?.plainly("lets them go, and keeps its ground"),
        })
    }

    /// A gun with nothing better to shoot at batters the tall wall between it and its objective.
    pub fn batter(&self) -> Option<Idea> {
        let choice = self.choice(Action::Batter).filter(|_| self.field.is_attacking())?;
        let (Mission::Screen(goal) | Mission::Take(goal)) = self.field.mission(self.troops)? else {
            return None;
        };
        let line = Segment::new(self.troops.pose.at, goal);
        let first = min_by_score(self.table.tall_walls().filter_map(|wall| line.crossing(wall.line)), |part| *part)?;
        let (order, _) = self.field.tried(filled(choice, [Value::Point(line.at(first))]))?;
        let aim = self.press(Action::Aim).filter(|_| self.troops.points > 1);
        Some(aim.map_or_else(
            || order.plainly("batters the wall, to open a breach"),
            |aim| aim.plainly("lays the gun on the wall"),
        ))
    }
}
