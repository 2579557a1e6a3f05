//! Giving orders of intent, and setting them going.

use adelante_engine::{Choice, Gesture, Mark, Order, Role, Subject, Tone, UnitId};
use adelante_geometry::Path;

use super::OrderInput;
use super::carrying_on::{CarryingOn, Progress, Scope};
use crate::game::Game;
use crate::intents::{LongMarch, can_work_on_a_shot, column, places_for_column};
use crate::question::{Question, passes_for_side};
use crate::target::Target;

/// An order of intent that waits for a click on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picking {
    /// Where the column is to march to.
    ColumnsGoal,
    /// Whom a unit is to keep firing at.
    TargetFor(UnitId),
}

impl Question<'_> {
    /// Whether there are several units that wait to march on by one way.
    pub fn has_column(self) -> bool {
        column(self).is_some_and(|(units, _)| units.len() > 1)
    }

    /// Whether the side could leave its fire to its units. Some rules have an order of their own for that.
    pub fn can_fire_at_will(self) -> bool {
        self.ready_units().any(|unit| self.can_keep_firing(unit.id))
    }

    pub fn can_keep_firing(self, unit: UnitId) -> bool {
        can_work_on_a_shot(self, unit) && self.view.unit(unit).is_some_and(|unit| !unit.is_hidden)
    }

    /// The orders that do for every unit what a choice does for one.
    pub fn for_all(self, choice: &Choice) -> Vec<Order> {
        let alike = self.decision.choices.iter().filter(|other| other.action == choice.action);
        alike.filter(|other| matches!(other.role, Role::ForAll(_))).map(|other| other.order(Vec::new())).collect()
    }
}

impl OrderInput {
    pub fn is_carrying_on(&self) -> bool {
        !self.carrying_on.is_empty()
    }

    pub fn stop_carrying_on(&mut self) {
        self.carrying_on.clear();
    }

    fn begin_carrying_on(&mut self, game: &Game, scope: Scope) {
        let Some(question) = game.question() else { return };
        self.carrying_on.retain(|other| other.side != question.decision.side);
        self.carrying_on.push(CarryingOn::new(question, scope));
        self.draft.select(None);
    }

    /// What Enter would do before it passes, if anything.
    pub fn work_before_passing(&self, game: &Game) -> Option<String> {
        let question = game.question()?;
        self.draft.on_enter_key(question).filter(|choice| passes_for_side(choice))?;
        game.intents()?.work_in_words(question)
    }

    /// Carries out the side's intents and then passes, and says whether it has any to carry out.
    pub(super) fn carry_on(&mut self, game: &Game) -> bool {
        let has_work = self.work_before_passing(game).is_some();
        if has_work {
            self.begin_carrying_on(game, Scope::WholeGo);
        }
        has_work
    }

    /// Under some rules a unit holds the go until it is told to stop. One that is sent far off has had its orders.
    pub(super) fn end_long_marchers_go(&mut self, game: &mut Game, marcher: Subject) {
        if game.awaits_server() {
            self.unconfirmed_marcher = Some(marcher);
            return;
        }
        let Some((question, intents)) = game.question().zip(game.intents()) else { return };
        let is_on_the_march = marcher.unit().is_some_and(|unit| intents.marches.contains_key(&unit));
        let holds_go =
            question.decision.choices.iter().all(|choice| choice.subject == marcher && choice.answers.is_none());
        if self.refusal.is_none()
            && is_on_the_march
            && holds_go
            && let Some(stop) = question.choice(marcher, Gesture::Pass)
        {
            self.refusal = game.follow_on(stop.order(Vec::new())).err();
            self.catch_up(game);
        }
    }

    /// It stands until it is withdrawn.
    pub fn fire_at_will(&mut self, game: &mut Game) {
        if game.question().is_some_and(Question::can_fire_at_will) {
            game.change_intents(|intents, _| intents.fires_at_will = true);
            self.begin_carrying_on(game, Scope::Fire);
        }
    }

    /// K: the next click picks the selected unit's target.
    pub fn toggle_picking_target(&mut self, game: &Game) {
        let unit = self.draft.selected().and_then(Subject::unit);
        if let Some(unit) = unit.filter(|unit| game.question().is_some_and(|question| question.can_keep_firing(*unit)))
        {
            self.picking = self.picking.xor(Some(Picking::TargetFor(unit)));
        }
    }

    /// A click on the table completes the order of intent in hand, if there is one. It says whether it was taken for that.
    pub(super) fn pick(&mut self, game: &mut Game, target: Target) -> bool {
        let Some((picking, question)) = self.picking.zip(game.question()) else { return false };
        match picking {
            Picking::ColumnsGoal => {
                let Some((units, entry)) = column(question) else { return false };
                let places = places_for_column(question.view, entry, target.at, units.len());
                game.change_intents(|intents, view| {
                    for (unit, place) in units.iter().filter_map(|unit| view.unit(*unit)).zip(places) {
                        intents.marches.insert(unit.id, LongMarch::to(place, view, unit));
                    }
                });
                self.begin_carrying_on(game, Scope::Marches);
            }
            Picking::TargetFor(unit) => {
                let is_enemy =
                    |id: &UnitId| question.view.unit(*id).is_some_and(|it| it.side != question.decision.side);
                let Some(enemy) = target.unit.filter(is_enemy) else {
                    self.refusal = Some("Click an enemy.".into());
                    return true;
                };
                game.change_intents(|intents, _| {
                    intents.marches.remove(&unit);
                    intents.targets.insert(unit, enemy);
                });
                self.begin_carrying_on(game, Scope::FireOf(unit));
            }
        }
        self.picking = None;
        true
    }

    /// Gives the next order that follows from an intent, and returns word of any that have stopped.
    pub fn follow_intents(&mut self, game: &mut Game) -> Vec<String> {
        if let Some(marcher) = self.unconfirmed_marcher.take() {
            self.end_long_marchers_go(game, marcher);
        }
        let mut notices = Vec::new();
        for mut carrying_on in std::mem::take(&mut self.carrying_on) {
            match carrying_on.go_on(game, &mut notices) {
                Progress::Going => self.carrying_on.push(carrying_on),
                Progress::Done => {}
                // Troops that fire at will keep back only what is not worth spending.
                Progress::Pass(pass) if game.intents().is_some_and(|it| it.fires_at_will) => {
                    self.give_at_once(game, pass)
                }
                Progress::Pass(pass) => self.give(game, Some(pass)),
            }
        }
        if !self.is_carrying_on() {
            notices.extend(game.review_intents().into_iter().map(|halt| halt.notice));
        }
        notices
    }

    /// An arrow for each march: those of the selected unit and of the column in hand, or else all.
    pub fn intent_marks(&self, game: &Game) -> Vec<Mark> {
        let Some((question, intents)) = game.question().zip(game.intents()) else { return Vec::new() };
        if self.picking == Some(Picking::ColumnsGoal) {
            let Some(((units, entry), target)) = column(question).zip(self.target) else { return Vec::new() };
            let places = places_for_column(question.view, entry, target.at, units.len());
            return places.into_iter().map(|centre| Mark::Circle { centre, radius: 1.2, tone: Tone::Plan }).collect();
        }
        let is_shown = |unit: UnitId| match self.draft.selected() {
            Some(selected) => selected == Subject::Unit(unit) && self.proposal.is_none(),
            None => question.march_choice(Subject::Unit(unit)).is_some(),
        };
        let place = |unit: UnitId| Some(question.pose_of(Subject::Unit(unit))?.at);
        let mut marks = Vec::new();
        for (unit, march) in intents.marches.iter().filter(|(unit, _)| is_shown(**unit)) {
            let tone = if march.halted_by.is_some() { Tone::Danger } else { Tone::Beyond };
            marks.extend(place(*unit).map(|from| Mark::Route(Path::new(from, march.waypoints.iter().copied()), tone)));
        }
        let target = self.draft.selected().and_then(|unit| intents.targets.get(&unit.unit()?));
        marks.extend(target.and_then(|target| place(*target)).map(|at| Mark::Tag(at, "Its target".into())));
        marks
    }
}
