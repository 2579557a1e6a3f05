//! Keeping a side's orders of intent in step with the battle.

use adelante_engine::{Gesture, Order, Refusal, Role, SideId, UnitId};
use adelante_story::Journey;

use super::Game;
use crate::intents::{Intents, LongMarch, is_beyond_reach};

/// A unit's march as it was before a step of the history, for undo to put back.
pub(super) struct EarlierMarch {
    step: usize,
    side: SideId,
    unit: UnitId,
    march: Option<LongMarch>,
}

/// An order of intent that has stopped, and the sentence that says so.
pub struct Halt {
    pub unit: UnitId,
    pub notice: String,
}

impl Game {
    /// Those of the side whose orders may be seen and changed now.
    pub fn intents(&self) -> Option<&Intents> {
        self.answering_side().map(|side| &self.slot(side).intents)
    }

    pub fn change_intents(&mut self, change: impl FnOnce(&mut Intents, &adelante_engine::View)) {
        let Some(side) = self.answering_side() else { return };
        let intents = &mut self.slots[side.index()].intents;
        let before = intents.clone();
        change(intents, &self.view);
        if *intents != before {
            self.edition = crate::revision::fresh();
        }
    }

    /// Sends on every unit that has halted.
    pub fn resume_marches(&mut self) {
        self.change_intents(|intents, view| {
            for (unit, march) in intents.marches.iter_mut().filter(|(_, march)| march.halted_by.is_some()) {
                view.unit(*unit).into_iter().for_each(|unit| march.resume(view, unit));
            }
        });
    }

    /// Called before a player's own order. A move or a charge ends the unit's march, and a long move begins one.
    pub fn redirect(&mut self, order: &Order) {
        let Some((question, unit)) = self.question().zip(order.subject.unit()) else { return };
        let Some(choice) = question.decision.choice_for(order).filter(|_| self.battle.allows(order)) else { return };
        let is_shot = matches!(choice.role, Role::Fire { .. });
        if is_shot || !matches!(choice.gesture, Gesture::Drag | Gesture::Attack) {
            return;
        }
        let from = question.pose_of(order.subject).filter(|_| question.march_choice(order.subject) == Some(choice));
        let is_long = from.is_some_and(|from| is_beyond_reach(order, from.at, &self.reach(order)));
        let march = LongMarch::of_order(order, &self.view).filter(|_| is_long);
        self.keep_for_undo(unit);
        self.change_intents(|intents, _| match march {
            Some(march) => {
                intents.targets.remove(&unit);
                intents.marches.insert(unit, march);
            }
            None => _ = intents.marches.remove(&unit),
        });
    }

    /// Ends the orders that are done with, and halts those that have met something new.
    pub fn review_intents(&mut self) -> Vec<Halt> {
        let mut halts = Vec::new();
        let Some(side) = self.decision().map(|decision| decision.side) else { return halts };
        self.change_intents(|intents, view| {
            let own = |id: &UnitId| view.unit(*id).filter(|unit| unit.side == side && unit.men() > 0);
            intents.marches.retain(|id, march| own(id).is_some_and(|unit| !march.is_over(view, unit)));
            for (unit, march) in intents.marches.iter_mut().filter_map(|(id, march)| Some((own(id)?, march))) {
                if march.halt_for_news(view, unit) {
                    let why = march.halted_by.as_deref().unwrap_or_default();
                    halts.push(Halt { unit: unit.id, notice: format!("{} halted: {why}.", unit.name) });
                }
            }
            intents.targets.retain(|id, target| {
                let Some(unit) = own(id) else { return false };
                let is_there =
                    view.unit(*target).is_some_and(|it| it.side != side && it.pose().is_some() && it.men() > 0);
                if !is_there {
                    halts.push(Halt {
                        unit: unit.id,
                        notice: format!("{} ceased fire: its target is gone.", unit.name),
                    });
                }
                is_there
            });
        });
        halts
    }

    /// Gives the orders that the rules allow, as one for undo. The error is why the first was refused, if all were.
    pub fn give_all(&mut self, orders: Vec<Order>) -> Result<(), Refusal> {
        let mut result = Err(None);
        for order in orders {
            match result {
                Ok(()) if self.offered(&order).is_ok() => _ = self.follow_on(order),
                Ok(()) => {}
                Err(first) => result = self.give(order).map_err(|refusal| first.or(Some(refusal))),
            }
        }
        result.map_err(|refusal| refusal.unwrap_or_else(|| "That cannot be done now.".into()))
    }

    /// Notes that a unit could not march when it was to.
    pub fn note_stall(&mut self, unit: UnitId) {
        self.change_intents(|intents, _| {
            intents.marches.get_mut(&unit).into_iter().for_each(|it| it.note_progress(None))
        });
    }

    /// Follows an order that has just been given by a side.
    pub(super) fn note_progress(&mut self, side: SideId, unit: UnitId) {
        let step = self.steps() - 1;
        let Some(march) = self.slots[side.index()].intents.marches.get_mut(&unit) else { return };
        let mut journeys = self.battle.history()[step].events.iter().filter_map(Journey::of);
        if let Some(journey) = journeys.find(|journey| journey.unit == unit && !journey.is_forced) {
            self.earlier_marches.push(EarlierMarch { step, side, unit, march: Some(march.clone()) });
            march.note_progress(Some(journey.path));
        }
    }

    fn keep_for_undo(&mut self, unit: UnitId) {
        let Some(side) = self.answering_side() else { return };
        let march = self.slot(side).intents.marches.get(&unit).cloned();
        self.earlier_marches.push(EarlierMarch { step: self.steps(), side, unit, march });
    }

    /// Puts the marches back as they were before the steps that have been undone.
    pub(super) fn restore_marches(&mut self) {
        let steps = self.steps();
        while let Some(EarlierMarch { side, unit, march, .. }) = self.earlier_marches.pop_if(|it| it.step >= steps) {
            let marches = &mut self.slots[side.index()].intents.marches;
            match march {
                Some(march) => marches.insert(unit, march),
                None => marches.remove(&unit),
            };
        }
    }
}
