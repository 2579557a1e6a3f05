//! A group's move under way: ordinary orders, given one after another as the rules allow.

use adelante_engine::words::{counted, listed};
use adelante_engine::{Gesture, Order, Refusal, SideId, Subject, UnitId, View};

use crate::game::Game;
use crate::question::Question;

pub struct March {
    pub side: SideId,
    pub pending: Vec<Order>,
    /// The turn and the phase. It does not outlast them.
    moment: (u32, Option<usize>),
    moved: usize,
    /// The unit that went last, and the step of the history that its order is.
    last: Option<(Subject, usize)>,
    /// Why each unit that shares a ration may find it gone.
    shortages: Vec<(Subject, String)>,
    /// Each reason, with the names of those that it kept back.
    left_behind: Vec<(String, Vec<String>)>,
}

#[derive(Debug, PartialEq)]
pub enum Next {
    Give(Order),
    /// The player has a question to answer first.
    Wait,
    End,
}

impl March {
    /// Those of `group` that have no order are left behind from the start.
    pub fn new(question: Question, group: &[UnitId], orders: Vec<Order>) -> Self {
        let view = question.view;
        let side = question.decision.side;
        let moment = (view.turn, view.scene.phase);
        let shortage =
            |order: &Order| Some((order.subject, question.decision.choice_for(order)?.ration.clone()?.shortage));
        let shortages = orders.iter().filter_map(shortage).collect();
        let mut march =
            Self { side, pending: orders, moment, moved: 0, last: None, shortages, left_behind: Vec::new() };
        for unit in group.iter().filter_map(|id| view.unit(*id)).filter(|unit| unit.pose().is_some()) {
            if march.pending.iter().all(|order| order.subject != Subject::Unit(unit.id)) {
                march.leave(view, Subject::Unit(unit.id), None);
            }
        }
        march
    }

    /// Gives its next order if it can, and says whether it has more to give.
    pub fn go_on(&mut self, game: &mut Game) -> bool {
        if game.awaits_server() {
            return true;
        }
        let view = game.view();
        if game.review().is_none() && (game.is_over() || self.moment != (view.turn, view.scene.phase)) {
            self.leave_all(view, Some("The phase ended first."));
            return false;
        }
        let Some(question) = game.question().filter(|question| question.decision.side == self.side) else {
            return true;
        };
        let just_moved = self.last.filter(|(_, step)| step + 1 == game.steps()).map(|(subject, _)| subject);
        if let Next::Give(order) = self.next(question, just_moved, |order| game.preview(order).err()) {
            let subject = order.subject;
            let step = game.steps();
            let is_move = !order.values.is_empty();
            let given = if self.last.is_some() { game.follow_on(order.clone()) } else { game.give(order.clone()) };
            // The order has passed its preview, so only a battle that is still shared with a thinker refuses it.
            if given.is_ok() {
                self.pending.retain(|other| *other != order);
                self.moved += usize::from(is_move);
                self.last = Some((subject, step));
            }
        }
        !self.pending.is_empty()
    }

    pub fn next(
        &mut self,
        question: Question,
        just_moved: Option<Subject>,
        refusal: impl Fn(&Order) -> Option<Refusal>,
    ) -> Next {
        let Question { view, decision } = question;
        let mut refused = Vec::new();
        for order in self.pending.iter().filter(|order| decision.choice_for(order).is_some()) {
            match refusal(order) {
                // One that is refused now may have room once the others have gone.
                Some(refusal) => refused.push((order.subject, refusal.0)),
                None => return Next::Give(order.clone()),
            }
        }
        for (subject, reason) in refused {
            self.leave(view, subject, Some(&reason));
        }
        if !self.pending.is_empty() && decision.choices.iter().any(|choice| choice.answers.is_some()) {
            return Next::Wait;
        }
        // Under some rules a unit holds the go until it is told to stop.
        let holds_go = |unit: &Subject| question.ready_units().all(|ready| Subject::Unit(ready.id) == *unit);
        let stop = just_moved.filter(holds_go).and_then(|unit| question.choice(unit, Gesture::Pass));
        if let Some(stop) = stop.filter(|_| !self.pending.is_empty()) {
            return Next::Give(stop.order(Vec::new()));
        }
        self.leave_all(view, None);
        Next::End
    }

    /// What could not go and why, if there was any such.
    pub fn report(&self) -> Option<String> {
        let reasons = self.left_behind.iter().map(|(reason, names)| format!(" {} stayed: {reason}", listed(names)));
        let went = if self.moved == 0 { "Nobody".into() } else { counted(self.moved, "unit") };
        (!self.left_behind.is_empty()).then(|| format!("{went} moved.{}", reasons.collect::<String>()))
    }

    fn leave_all(&mut self, view: &View, reason: Option<&str>) {
        for order in std::mem::take(&mut self.pending) {
            self.leave(view, order.subject, reason);
        }
    }

    fn leave(&mut self, view: &View, subject: Subject, reason: Option<&str>) {
        self.pending.retain(|order| order.subject != subject);
        let Some(unit) = subject.unit().and_then(|id| view.unit(id)) else { return };
        let shortage = self.shortages.iter().find(|(other, _)| *other == subject).map(|(_, words)| words.as_str());
        let reason = reason.or(shortage).or(unit.why_idle.as_deref()).unwrap_or("It cannot move now.");
        match self.left_behind.iter_mut().find(|(other, _)| other == reason) {
            Some((_, names)) => names.push(unit.name.clone()),
            None => self.left_behind.push((reason.into(), vec![unit.name.clone()])),
        }
    }
}
