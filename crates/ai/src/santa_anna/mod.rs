//! The computer's tactics for the `santa-anna` rule set. It reads objectives and terrain, never a scenario's name.
//!
//! A unit's points are its whole turn, so each place that it might go to is judged by what it could still do there.

mod danger;
mod drill;
mod fighting;
mod marching;
mod places;
mod prospect;
mod reckoning;
mod set_up;
mod troops;
mod turn;
mod way;
mod weights;

use std::collections::BTreeMap;

use adelante_engine::{Subject, UnitId};
use adelante_rules::santa_anna::Action;
use adelante_rules::santa_anna::particulars::Particulars;
use fighting::TELLING;
use reckoning::Table;
use turn::{Notes, Turn};

use crate::appraisal::{Appraisal, Force, Role};
use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::plan::Bent;

/// The places of two phases in the turn.
const COMMAND_PHASE: usize = 0;
const ACTION_PHASE: usize = 1;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {
    turn: u32,
    notes: BTreeMap<UnitId, Notes>,
}

impl Tactics for Tactician {
    type Particulars = Particulars;

    const STRIDE: f64 = 16.0;
    const BENTS: [Bent; 2] = weights::BENTS;

    fn size_up<'a>(force: Force<'a>, numbers: &Particulars) -> Force<'a> {
        let [short, medium] = troops::dice(&force, numbers);
        match force.role {
            Role::Guns => Force { range: numbers.canister_range, firepower: medium / 6.0, ..force },
            _ if troops::rank_and_file(force.unit) < 1.0 => {
                Force { role: Role::Staff, range: 0.0, firepower: 0.0, ..force }
            }
            _ => {
                Force { range: if medium < short { numbers.short_range * 1.5 } else { numbers.medium_range }, ..force }
            }
        }
    }

    fn choose(&mut self, field: &Appraisal, numbers: &Particulars, _: &mut Luck) -> Option<Idea> {
        if self.turn != field.view.turn {
            *self = Self { turn: field.view.turn, notes: BTreeMap::new() };
        }
        let (table, decision) = (Table::read(field, numbers), field.seat.decision);
        let waiting = table.ours.iter().filter(|it| decision.choices_of(Subject::Unit(it.unit.id)).next().is_some());
        let turns = waiting.map(|it| Turn::new(&table, it, self.notes.get(&it.unit.id).cloned().unwrap_or_default()));
        let mut turns: Vec<(f64, Turn)> = turns.map(|turn| (turn.precedence(), turn)).collect();
        turns.sort_by(|a, b| b.0.total_cmp(&a.0));
        let idea = turns.iter().find_map(|(_, turn)| {
            let idea = turn.decide();
            self.notes.insert(turn.troops.unit.id, turn.notes.take());
            idea
        });
        // Waiting, unlike ending the turn, lets units answer whatever the enemy does with his points.
        let has_answers = table.theirs.iter().any(|it| it.points > 0) && !field.skill.is_beginner();
        let wait = || field.choice(Subject::Side, Action::Pass).filter(|_| has_answers);
        idea.or_else(|| Some(wait()?.order(Vec::new()).because("waits for the enemy to show his hand")))
    }
}

impl Turn<'_> {
    /// Telling blows come first. After them those furthest from the enemy go, so that he has to spend his points before
    /// our nearest commit themselves.
    fn precedence(&self) -> f64 {
        let gap = self.field.urgency(self.troops.unit);
        if self.field.skill.is_beginner() {
            return -gap;
        }
        if self.field.view.scene.phase != Some(ACTION_PHASE) {
            return if self.troops.role == Role::Staff { -1.0 } else { 0.0 };
        }
        let shot = match self.targets_by_eye().first() {
            _ if self.is_expert() => self.best_blow() * 0.6,
            Some((_, worth)) if !self.saves_first_volley(gap - 3.0) => *worth,
            _ => 0.0,
        };
        match () {
            // A leader who cannot join his men now goes after them, so as to start the next turn beside them.
            _ if self.troops.role == Role::Staff && self.troops.points < 2 && self.choice(Action::Join).is_none() => {
                -1.0
            }
            _ if self.troops.role == Role::Staff => 100.0,
            _ if shot > TELLING || self.troops.is_gun() && shot > 0.0 => 20.0 + shot,
            _ if self.charger().is_some() && (!self.troops.is_loaded || self.troops.is_disordered) => 15.0,
            _ if gap < self.table.numbers.short_range + 3.0 => 10.0 - gap * 0.1,
            _ => gap * 0.01,
        }
    }

    fn decide(&self) -> Option<Idea> {
        match self.field.view.scene.phase {
            None => self.deploy(),
            Some(COMMAND_PHASE) => self.post_leaders().or_else(|| self.order_rally()),
            _ => self.meet_charge().or_else(|| self.pursue()).or_else(|| self.act_unless_idle()),
        }
    }

    fn act_unless_idle(&self) -> Option<Idea> {
        let now = Some(self.circumstances());
        let is_worth_a_thought = self.notes.borrow().idle_while != now;
        let idea = is_worth_a_thought.then(|| self.act()).flatten();
        let mut notes = self.notes.borrow_mut();
        notes.idle_while = now.filter(|_| idea.is_none());
        let is_shot = |idea: &&Idea| {
            [Action::Fire, Action::Roundshot, Action::Batter].iter().any(|it| idea.order.action == it.key())
        };
        notes.shots += idea.iter().filter(is_shot).count();
        idea.or_else(|| {
            let done = self.choice(Action::Done)?.order(Vec::new());
            Some(match self.charger().filter(|_| self.troops.is_loaded) {
                Some(enemy) => done.because(format!("keeps a point, in case {} should charge", enemy.name())),
                None => done.because("has nothing better to do than stay where it is"),
            })
        })
    }

    fn act(&self) -> Option<Idea> {
        let troops = self.troops;
        if troops.role == Role::Staff && self.field.mission(troops).is_none() {
            return self.steady().or_else(|| self.seek_command()).or_else(|| self.manoeuvre());
        }
        let drill =
            self.steady().or_else(|| self.stand_up()).or_else(|| self.form_square()).or_else(|| self.work_limber());
        if drill.is_some() {
            return drill;
        }
        // Moving spoils an aim, and a gun with a good target has no better place to be.
        let shot = self.best_shot();
        let is_wanted_elsewhere = self.need_at_place().is_some_and(|(worth, _)| worth > 9.0);
        let is_laid = |worth: f64| {
            !is_wanted_elsewhere && if troops.is_gun() { worth > 0.5 } else { troops.is_aimed && worth > 1.0 }
        };
        let shoot = || self.shoot(shot.as_ref()?);
        let at_once = shot.as_ref().is_some_and(|shot| is_laid(shot.worth)).then(shoot).flatten();
        let load = || Some(self.press(Action::Reload)?.plainly("reloads, to be ready for the next shot"));
        at_once
            .or_else(|| shot.is_none().then(|| self.batter().filter(|_| self.is_in_battering_range())).flatten())
            .or_else(|| (troops.is_gun() && !is_wanted_elsewhere).then(load).flatten())
            .or_else(|| self.manoeuvre())
            .or_else(shoot)
            .or_else(load)
            .or_else(|| self.batter())
            .or_else(|| self.level_muskets())
            .or_else(|| self.lie_down())
    }

    fn is_in_battering_range(&self) -> bool {
        self.table
            .tall_walls()
            .any(|wall| wall.line.distance_to_point(self.troops.at) < self.table.numbers.canister_range)
    }

    /// An aim keeps from turn to turn, so a spare point goes on it.
    fn level_muskets(&self) -> Option<Idea> {
        let is_spare = self.troops.points > 1 || self.charger().is_none();
        let is_due = is_spare
            && !self.field.skill.is_beginner()
            && self.field.urgency(self.troops.unit) < self.table.numbers.medium_range * 1.5;
        is_due
            .then(|| self.press(Action::Aim))?
            .map(|order| order.plainly("takes aim, to be ready when the enemy comes"))
    }
}
