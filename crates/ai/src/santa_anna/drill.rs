//! Leaders' posts, rallying, squares, lying down, limbers, and finding a lone leader some men.

use adelante_engine::{Mission, Value};
use adelante_geometry::{Heading, Inches, Pose, min_by_score};
use adelante_rules::santa_anna::{Action, Formation, Marker};

use super::reckoning::{Stand, melee_odds};
use super::troops::Troops;
use super::turn::Turn;
use super::weights;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::view::{filled, targets};

/// Horse this near can charge home before foot has another chance to form.
const HORSE_REACH: Inches = 40.0;

/// With foot this near, a square is in more danger from muskets than a line is from sabres.
const FOOT_AT_HAND: Inches = 16.0;

/// Fire this hot is worth lying down for.
const HOT: f64 = 1.2;

/// Fire this hot is too much for leaders to stand in front of.
const MURDEROUS: f64 = 6.0;

impl<'a> Turn<'a> {
    /// Leaders in front double the dice, which is worth their risk anywhere but under heavy fire.
    pub fn post_leaders(&self) -> Option<Idea> {
        if std::mem::replace(&mut self.notes.borrow_mut().is_posted, true) || self.field.skill.is_beginner() {
            return None;
        }
        let troops = self.troops;
        let is_shaken = troops.is_wavering || !troops.is_steady;
        let limit = MURDEROUS * (1.0 + self.field.temper.boldness * 0.5);
        Some(match self.danger(troops.stand()) < limit || self.is_last_turn() {
            _ if is_shaken => self.press(Action::LeadFromFront)?.plainly("is led from the front, to steady the men"),
            true => self.press(Action::LeadFromFront)?.plainly("is led from the front, for twice the dice"),
            false => self.press(Action::LeadFromRanks)?.plainly("takes its leaders into the ranks, out of heavy fire"),
        })
    }

    /// A rally order costs the turn, so it is for units that would have spent it on their markers anyway.
    pub fn order_rally(&self) -> Option<Idea> {
        let troops = self.troops;
        let prices = [(Marker::Routed, 2.0), (Marker::Broken, 2.0), (Marker::Wavering, 1.0), (Marker::Disordered, 1.0)];
        let price: f64 = prices.into_iter().filter(|(marker, _)| troops.has(*marker)).map(|(_, price)| price).sum();
        let dice =
            self.field.view.scene.trays.iter().filter(|tray| tray.unit == troops.unit.id).flat_map(|tray| &tray.dice);
        let sixes: f64 = dice.map(|die| if die.is_red { 1.0 } else { 1.0 / 6.0 }).sum();
        let is_due = price > 1.0
            && price + self.field.weight(weights::READINESS_TO_RALLY)
                > sixes + f64::from(troops.formation.is_close_order());
        let is_due = is_due && !troops.has(Marker::RallyOrder) && !(self.field.skill.is_beginner() && troops.is_steady);
        is_due
            .then(|| self.press(Action::RallyOrder))?
            .map(|order| order.plainly("is ordered to rally, as it is too shaken to fight"))
    }

    pub fn steady(&self) -> Option<Idea> {
        let why = if self.troops.is_steady { "steadies its ranks" } else { "rallies" };
        Some(self.press(Action::Steady)?.plainly(why))
    }

    /// Horse that would ride it down in line, and has no nearer victim.
    pub fn horse_at_hand(&self) -> Option<&'a Troops<'a>> {
        let troops = self.troops;
        let is_foot_near = self.steady_enemies().any(|it| it.role == Role::Foot && it.gap_to(troops.at) < FOOT_AT_HAND);
        let line = Stand { formation: Formation::Line, ..troops.stand() };
        self.steady_enemies().filter(|it| it.role == Role::Horse && !is_foot_near).find(|horse| {
            let gap = troops.gap_to(horse.at);
            gap < HORSE_REACH
                && horse.can_charge()
                && self.others().all(|it| it.role != Role::Foot || it.gap_to(horse.at) > gap * 0.7)
                && self.table.charge_cost(horse.stand(), troops).is_some()
                && melee_odds(self.table.melee(horse.stand(), line))[0] > self.field.weight(weights::HORSE_TO_FEAR)
        })
    }

    pub fn form_square(&self) -> Option<Idea> {
        let troops = self.troops;
        let can_form = troops.role == Role::Foot && troops.formation != Formation::Square && troops.is_steady;
        let has_chosen_line = self.notes.borrow().moves > 0 && self.charger().is_none_or(|it| it.role != Role::Horse);
        let is_in_cover = self.table.cover(troops.stand(), troops.pose.offset(10.0, 0.0)) < 1.0;
        let is_free = can_form && !has_chosen_line && !is_in_cover && !self.field.skill.is_beginner();
        let horse = is_free.then(|| self.horse_at_hand())??;
        let facing = Heading::between(troops.pose.at, horse.at)?;
        let (order, _) = self.move_to(Pose::new(troops.pose.at, facing), Formation::Square)?;
        self.notes.borrow_mut().has_formed_square = true;
        Some(order.plainly(format!("forms square against {}", horse.name())))
    }

    /// Whether it has only to wait, under a fire that it cannot usefully answer.
    fn should_keep_down(&self) -> bool {
        let troops = self.troops;
        let is_enemy_near = self.steady_enemies().any(|it| it.can_charge() && it.gap_to(troops.at) < it.pace * 5.0);
        troops.role == Role::Foot
            && troops.is_loaded
            && !is_enemy_near
            && self.goal().is_none()
            && !self.field.skill.is_beginner()
    }

    pub fn lie_down(&self) -> Option<Idea> {
        let is_due = self.should_keep_down() && self.danger(self.troops.stand()) > HOT;
        is_due
            .then(|| self.press(Action::LieDown))?
            .map(|order| order.plainly("lies down, to wait out the enemy's fire"))
    }

    pub fn stand_up(&self) -> Option<Idea> {
        let is_due = self.troops.is_prone && !(self.should_keep_down() && self.danger(self.troops.stand()) > HOT / 3.0);
        is_due.then(|| self.press(Action::StandUp))?.map(|order| order.plainly("gets up, to load and to move"))
    }

    /// A gun comes into action once it has a target within canister range, and limbers for a long way without one.
    pub fn work_limber(&self) -> Option<Idea> {
        let (troops, at) = (self.troops, self.troops.pose.at);
        if !troops.is_gun() {
            return None;
        }
        let is_target =
            |it: &&Troops| it.gap_to(at) <= self.table.numbers.canister_range && self.field.has_sight(at, it.pose.at);
        let (target, goal) = (self.steady_enemies().find(is_target), self.goal());
        let is_besieging = goal.is_some_and(|goal| {
            self.table.tall_walls_between(at, goal) > 0 && goal.distance(at) < self.table.numbers.canister_range
        });
        let is_holding = matches!(self.field.mission(troops), Some(Mission::Hold(_) | Mission::Reserve(_)));
        match (target, goal) {
            (Some(enemy), _) if !(is_holding && goal.is_some()) => Some(
                self.press(Action::Unlimber)?.plainly(format!("unlimbers within canister range of {}", enemy.name())),
            ),
            (_, Some(goal)) if !is_besieging => {
                let way = goal.distance(at) - if is_holding { 0.0 } else { self.table.numbers.canister_range - 12.0 };
                let order = self.press(Action::Limber).filter(|_| way > troops.pace * 4.0)?;
                Some(order.because(format!("limbers up, {}", self.field.purpose(troops))))
            }
            _ => Some(self.press(Action::Unlimber)?.plainly("unlimbers, having come far enough")),
        }
    }

    /// A leader with no men is worth most to a large unit near by that has poor leaders, or colours.
    pub fn men_to_lead(&self) -> Option<&'a Troops<'a>> {
        let leader = self.troops;
        let is_wanting = |it: &&Troops| it.role != Role::Staff && self.table.tall_walls_between(leader.at, it.at) == 0;
        min_by_score(self.others().filter(is_wanting), |it| {
            let colours = if it.has(Marker::Colours) { 8.0 } else { 0.0 };
            it.gap_to(leader.at) * 2.0 + it.rating as f64 * 3.0 - it.men - colours
        })
    }

    pub fn seek_command(&self) -> Option<Idea> {
        let (leader, unit) = (self.troops, self.men_to_lead()?);
        if let Some(join) = self.choice(Action::Join).filter(|join| targets(join).contains(&unit.unit.id)) {
            let (order, _) = self.field.tried(filled(join, [Value::Unit(unit.unit.id)]))?;
            return Some(order.plainly(format!("joins {}, to lend them his dice", unit.name())));
        }
        let nearest = min_by_score(&unit.unit.figures, |it| it.base.at().distance(leader.at))?.base.at();
        let (order, path) =
            self.move_to(Pose::new(nearest, Heading::between(leader.at, nearest)?), leader.formation)?;
        (path.length() > 0.2).then(|| order.because(format!("goes to lead {}", unit.name())))
    }
}
