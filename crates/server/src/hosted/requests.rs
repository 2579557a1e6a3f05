//! What needs both players' consent: undo, conceding and the umpire's hand.
//!
//! The battle stands still while a request is open, so it means the same when it is granted as when it was made.
//! Whether one is refused rests only on what its asker knows, and its words only on what both know.

use std::io;

use adelante_engine::{Audience, Order, PastRoll, Refusal, Seed, SideId, Step, UmpireAct, Viewer};
use adelante_net::{ListedRoll, Request};

use super::news::Change;
use super::play::Play;
use super::{Failure, refuse};
use crate::journal::OpenRequest;
use crate::seats::Role;

/// A request that has been checked, in the steps of the whole history.
enum Plan {
    UndoFrom(usize),
    Concede,
    UmpiresAct(Order),
    /// To the moment after this step.
    TakeBack(usize),
    Reroll(Box<PastRoll>),
}

impl Play<'_> {
    pub(super) fn propose(&mut self, side: SideId, request: Request) -> Result<(), Failure> {
        self.recall_history()?;
        let plan = self.plan(side, &request)?;
        // To ask would tell the enemy that there was an order to take back.
        if let Plan::UndoFrom(first) = plan
            && self.is_secret_from(side.enemy(), first)
        {
            self.battle.undo_from(first)?;
            return Ok(self.publish(Change::for_those_who_notice(first))?);
        }
        self.progress.request = Some(OpenRequest { by: side, request, words: self.words_for(side, &plan)? });
        Ok(self.publish(Change::for_all(self.progress.stored_steps, None))?)
    }

    pub(super) fn grant(&mut self, open: OpenRequest) -> Result<(), Failure> {
        self.recall_history()?;
        let plan = self.plan(open.by, &open.request)?;
        let steps_kept = match &plan {
            Plan::UndoFrom(first) => *first,
            Plan::TakeBack(last) => last + 1,
            Plan::Reroll(roll) => roll.step(),
            Plan::Concede | Plan::UmpiresAct(_) => self.progress.stored_steps,
        };
        let is_undo = matches!(plan, Plan::UndoFrom(_));
        // An undo puts the dice back, so he would know his next secret roll. To the asker it looks like any other no.
        if is_undo && has_secret_dice(&self.battle.history()[steps_kept..], open.by.enemy()) {
            return refuse("Secret dice of yours have been rolled since, so it cannot be undone. Answer no.");
        }
        let remark = match self.carry_out(open.by, plan) {
            Ok(()) => is_undo.then(|| format!("{}’s order has been undone.", self.name_of(open.by))),
            Err(refusal) => Some(format!("It was agreed, but cannot be done. {refusal}")),
        };
        self.progress.request = None;
        Ok(self.publish(Change::for_all(steps_kept, remark))?)
    }

    pub(super) fn drop_request(&mut self, side: SideId, open: &OpenRequest) -> Result<(), Failure> {
        let how = if side == open.by { "has withdrawn the request" } else { "does not agree" };
        self.progress.request = None;
        Ok(self.publish(Change::for_all(self.progress.stored_steps, Some(format!("{} {how}.", self.name_of(side)))))?)
    }

    pub(super) fn listed_rolls(&mut self) -> io::Result<Vec<ListedRoll>> {
        self.recall_history()?;
        Ok(self.battle.recent_rolls().iter().map(ListedRoll::from).collect())
    }

    fn plan(&self, side: SideId, request: &Request) -> Result<Plan, Refusal> {
        let known_steps = self.progress.excerpters[side.index()].places();
        match request {
            Request::Undo(count) => {
                let first = known_steps.len().checked_sub(*count).filter(|_| *count > 0);
                let steps = &known_steps[first.ok_or("There are not so many orders to undo.")?..];
                for step in steps {
                    if !self.battle.history()[*step].is_by(side) {
                        return Err("The last order is not yours.".into());
                    }
                    self.battle.step_undoable(*step)?;
                }
                Ok(Plan::UndoFrom(steps[0]))
            }
            Request::Concede => Ok(Plan::Concede),
            Request::UmpiresAct(order) if UmpireAct::of(order).is_none() => {
                Err("That is no act of the umpire's.".into())
            }
            Request::UmpiresAct(order) => self.check_is_sane(order).map(|()| Plan::UmpiresAct(order.clone())),
            Request::TakeBack(step) => {
                // Any secret orders that came before the next step that he knows of are kept.
                let next = known_steps.get(step.saturating_add(1)).ok_or("That is how the battle stands now.")?;
                Ok(Plan::TakeBack(next - 1))
            }
            Request::Reroll(place) => {
                let roll = self.battle.recent_rolls().into_iter().nth(*place).ok_or("There is no such roll.")?;
                Ok(Plan::Reroll(Box::new(roll)))
            }
        }
    }

    /// Whether a side neither gave nor noticed any step from one on.
    fn is_secret_from(&self, side: SideId, first: usize) -> bool {
        self.progress.excerpters[side.index()].places().last().is_none_or(|last| *last < first)
    }

    fn words_for(&self, side: SideId, plan: &Plan) -> Result<String, Refusal> {
        let history = self.battle.history();
        Ok(match plan {
            Plan::UndoFrom(first) => match open_texts(&history[*first..]).next() {
                Some(text) => format!("This is undone: {text}"),
                None => format!("{}’s last order is undone.", self.name_of(side)),
            },
            Plan::Concede => format!("{} wins at once, and every secret is shown.", self.name_of(side.enemy())),
            // Both see the umpire at work, so he may touch only what both know of.
            Plan::UmpiresAct(order) => {
                let eyes = self.progress.excerpters[Role::Onlooker.index()].viewer();
                format!("{}.", self.battle.preview_act(eyes, order)?.headline)
            }
            Plan::TakeBack(last) => {
                let when = match history[*last].turn {
                    0 => "the set-up".into(),
                    turn => format!("{} {turn}", self.battle.view_without_choices(Viewer::Public).scene.turn_word.0),
                };
                match open_texts(&history[last + 1..]).next() {
                    Some(text) => format!("The battle is taken back to {when}, just before this: {text}"),
                    None => format!("The battle is taken back to {when}."),
                }
            }
            Plan::Reroll(roll) => {
                format!("This is made again, and all that came of it is undone: {}.", roll.in_words())
            }
        })
    }

    fn carry_out(&mut self, side: SideId, plan: Plan) -> Result<(), Refusal> {
        match plan {
            Plan::UndoFrom(first) => self.battle.undo_from(first),
            Plan::Concede => self.battle.submit_out_of_turn(side, Order::CONCESSION),
            Plan::UmpiresAct(order) => self.battle.submit_out_of_turn(side, order),
            Plan::TakeBack(last) => self.battle.take_back(last, Seed::fresh()),
            Plan::Reroll(roll) => {
                self.battle.overrule(&roll, Seed::fresh())?;
                self.battle.roll_the_rest()
            }
        }
    }

    fn name_of(&self, side: SideId) -> &str {
        &self.battle.scenario().side(side).name
    }
}

fn has_secret_dice(steps: &[Step], side: SideId) -> bool {
    let mut secrets = steps.iter().flat_map(|step| &step.events).filter(|event| event.audience == Audience::Only(side));
    secrets.any(|event| !event.rolls.is_empty() || !event.cards.is_empty())
}

fn open_texts(steps: &[Step]) -> impl Iterator<Item = &str> {
    let open = steps.iter().flat_map(|step| &step.events).filter(|event| event.audience == Audience::Everyone);
    open.map(|event| event.text.as_str()).filter(|text| !text.is_empty())
}
