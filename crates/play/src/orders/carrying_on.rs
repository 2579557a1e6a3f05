//! Turning a side's orders of intent into ordinary orders, one at each of its goes.

use adelante_engine::{Gesture, Order, SideId, Subject, UnitId};
use adelante_geometry::{centroid, min_by_score};

use crate::game::Game;
use crate::intents::{Intents, next_step_to_fire};
use crate::question::{Question, passes_for_side};

/// Far more than any phase needs. It is only a guard against an order that brings itself back.
const MAX_ORDERS: usize = 5000;

/// Which intents are carried out.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// All of them, and then the side passes.
    WholeGo,
    Marches,
    Fire,
    FireOf(UnitId),
}

/// It lasts no longer than the phase that it began in.
pub struct CarryingOn {
    pub side: SideId,
    scope: Scope,
    moment: (u32, Option<usize>),
    /// The units that could act when it began. The player has had his say about those.
    seen: Vec<UnitId>,
    marched: Vec<UnitId>,
    given: usize,
    /// The unit that had the last order.
    last: Option<Subject>,
}

pub enum Progress {
    Going,
    Done,
    /// There is nothing left but this pass.
    Pass(Order),
}

impl CarryingOn {
    pub fn new(question: Question, scope: Scope) -> Self {
        Self {
            side: question.decision.side,
            scope,
            moment: (question.view.turn, question.view.scene.phase),
            seen: question.ready_units().map(|unit| unit.id).collect(),
            marched: Vec::new(),
            given: 0,
            last: None,
        }
    }

    /// Gives its next order if it can. Whatever stops on the way adds a notice.
    pub fn go_on(&mut self, game: &mut Game, notices: &mut Vec<String>) -> Progress {
        let view = game.view();
        if game.review().is_some()
            || game.is_over()
            || self.moment != (view.turn, view.scene.phase)
            || self.given > MAX_ORDERS
        {
            return Progress::Done;
        }
        if game.awaits_server() || game.decision().is_none_or(|decision| decision.side != self.side) {
            return Progress::Going;
        }
        let halts = game.review_intents();
        let Some((question, intents)) = game.question().zip(game.intents()) else { return Progress::Done };
        let needs_the_player = halts.iter().any(|halt| question.can_act(Subject::Unit(halt.unit)));
        notices.extend(halts.into_iter().map(|halt| halt.notice));
        // Under some rules a unit holds the go until it is told to stop. So does one that is asked to meet a charge.
        let holder =
            question.ready_units().next().filter(|_| !question.can_act(Subject::Side)).map(|it| Subject::Unit(it.id));
        let is_asked = holder.is_some() && question.decision.choices.iter().any(|choice| choice.answers.is_some());
        if needs_the_player || is_asked {
            return Progress::Done;
        }

        if let Some((unit, order)) = self.next_march(question, intents) {
            self.marched.push(unit);
            if !order.is_some_and(|order| self.give(game, order)) {
                game.note_stall(unit);
            }
            return Progress::Going;
        }
        let stop =
            || question.choice(holder.filter(|_| holder == self.last)?, Gesture::Pass).map(|it| it.order(Vec::new()));
        match self.next_shot(game, question, intents).or_else(stop) {
            Some(order) => {
                if self.give(game, order) {
                    Progress::Going
                } else {
                    Progress::Done
                }
            }
            None => self.finish(question, intents),
        }
    }

    fn give(&mut self, game: &mut Game, order: Order) -> bool {
        let subject = order.subject;
        let is_given = if self.given == 0 { game.give(order) } else { game.follow_on(order) }.is_ok();
        if is_given {
            self.given += 1;
            self.last = Some(subject);
        }
        is_given
    }

    /// Those in front go first, to make room.
    fn next_march(&self, question: Question, intents: &Intents) -> Option<(UnitId, Option<Order>)> {
        let ahead = centroid(intents.marches.values().filter_map(|march| march.waypoints.last().copied()))?;
        let waiting = intents.marchers(question).filter(|unit| !self.marched.contains(unit));
        let waiting = waiting.filter(|_| matches!(self.scope, Scope::WholeGo | Scope::Marches));
        let distance =
            |unit: &UnitId| question.pose_of(Subject::Unit(*unit)).map_or(0.0, |pose| pose.at.distance(ahead));
        let unit = min_by_score(waiting, distance)?;
        Some((unit, intents.marches[&unit].order(question.march_choice(Subject::Unit(unit))?)))
    }

    fn next_shot(&self, game: &Game, question: Question, intents: &Intents) -> Option<Order> {
        let general_fire = intents.general_fire(question).filter(|order| game.allows(order));
        if general_fire.is_some() && self.scope == Scope::WholeGo {
            return general_fire;
        }
        let is_in_scope =
            |unit: &UnitId| matches!(self.scope, Scope::WholeGo | Scope::Fire) || self.scope == Scope::FireOf(*unit);
        intents.firers(question).filter(is_in_scope).find_map(|unit| {
            let step = |target| next_step_to_fire(question, unit, target, |order| game.preview(order).ok());
            let at_its_target = intents.targets.get(&unit).and_then(|target| step(Some(*target)));
            at_its_target.or_else(|| intents.fires_at_will.then(|| step(None))?)
        })
    }

    fn finish(&self, question: Question, intents: &Intents) -> Progress {
        let is_new = |unit: &UnitId| !self.seen.contains(unit) && !self.marched.contains(unit);
        let wants_a_word =
            |unit: UnitId| question.march_choice(Subject::Unit(unit)).is_some() || !intents.fires_at_will;
        let has_news = question.ready_units().map(|unit| unit.id).filter(is_new).any(wants_a_word);
        let pass =
            question.decision.pass().filter(|order| question.decision.choice_for(order).is_some_and(passes_for_side));
        match pass {
            Some(pass) if self.scope == Scope::WholeGo && !has_news => Progress::Pass(pass),
            _ => Progress::Done,
        }
    }
}
