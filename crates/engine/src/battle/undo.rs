//! Taking an order back, so long as its giver has learnt nothing from it.

use crate::{Audience, Battle, Dice, Event, Happening, Order, Refusal, SideId, Step, UmpireAct, Viewer};

/// Refuses if a viewer has learnt anything from some events, other than how the dice fell.
fn check_nothing_is_revealed(events: &[Event], viewer: Viewer) -> Result<(), Refusal> {
    let seen = || events.iter().filter(|event| viewer.knows(event.audience));
    if seen().any(|event| event.is_reveal || matches!(event.happening, Happening::Blast { .. } | Happening::Ended)) {
        Err("Something has been revealed.".into())
    } else if seen().any(|event| event.is_scouting) {
        Err("The enemy has hidden troops, and that move has looked for them.".into())
    } else {
        Ok(())
    }
}

impl Battle {
    /// Whose order would be undone, or why none can be. It depends only on what that side may know.
    pub fn undoable(&self) -> Result<SideId, Refusal> {
        if self.dice_wait.is_some() {
            return self.awaited_order_undoable();
        }
        match self.history().last() {
            Some(Step { order: Some((side, _)), .. }) if self.has_just_taken_back() => Ok(*side),
            _ => self.step_undoable(self.history().len() - 1),
        }
    }

    /// The same of any step, whatever has come after it.
    pub fn step_undoable(&self, step: usize) -> Result<SideId, Refusal> {
        let Some(Step { order: Some((side, order)), events, .. }) = self.history().get(step) else {
            return Err("No order has been given yet.".into());
        };
        let viewer = Viewer::Side(*side);
        let seen = || events.iter().filter(|event| viewer.knows(event.audience));
        if UmpireAct::of(order) == Some(UmpireAct::TakeBack) {
            Err("The umpire has taken the battle back since.".into())
        } else if seen().any(|event| !event.rolls.is_empty()) {
            Err("Dice have been rolled.".into())
        } else if seen().any(|event| !event.cards.is_empty()) || self.has_used_open_dice(step) {
            Err("A card has been turned.".into())
        } else {
            check_nothing_is_revealed(events, viewer).map(|()| *side)
        }
    }

    /// The order that is waiting for dice, or else the last that was carried out.
    pub fn last_order(&self) -> Option<&Order> {
        let last = self.record.awaiting_dice.as_ref().map_or(&self.history().last()?.order, |next| &next.order);
        last.as_ref().map(|(_, order)| order)
    }

    /// An order that waits for its first die can still be called off. So can the overruling of a roll.
    fn awaited_order_undoable(&self) -> Result<SideId, Refusal> {
        let (wait, next) = self.awaited()?;
        let (side, _) = next.order.ok_or("No order has been given yet.")?;
        let viewer = Viewer::Side(side);
        if next.dice.overruled == Some(wait.earlier.len()) && self.has_just_taken_back() {
            return Ok(side);
        }
        let mut made = wait.earlier.iter().map(|call| &call.request);
        if next.dice.overruled.is_some() || made.any(|request| request.matters() && viewer.knows(request.audience())) {
            return Err("Dice have been rolled.".into());
        }
        check_nothing_is_revealed(&wait.events, viewer).map(|()| side)
    }

    /// Whether the last real dice of the order in hand can be entered afresh, as after a slip of the finger.
    pub fn can_correct_dice(&self) -> bool {
        self.correctable_call().is_some()
    }

    fn correctable_call(&self) -> Option<usize> {
        let wait = self.dice_wait.as_ref()?;
        let (&number, _) = self.record.awaiting_dice.as_ref()?.dice.given().next_back()?;
        let call = wait.earlier.get(number)?;
        let audience = call.request.audience();
        let is_in_sight = audience == Audience::Everyone || audience == wait.request.audience();
        let since = &wait.events[call.events_before..];
        (is_in_sight && check_nothing_is_revealed(since, Viewer::Public).is_ok()).then_some(number)
    }

    /// Asks for those again.
    pub fn correct_dice(&mut self) -> Result<(), Refusal> {
        let number = self.correctable_call().ok_or("There are no dice to correct.")?;
        let (_, mut next) = self.awaited()?;
        next.dice.by_call.remove(&number);
        self.take_step(next)
    }

    pub(super) fn has_used_open_dice(&self, step: usize) -> bool {
        let Some((last, earlier)) = self.history()[..=step].split_last() else { return false };
        if !last.changes_dice() {
            return last.has_used_dice;
        }
        let dice_after = |step: &Step| crate::state::Facts::after(&step.changes).resource::<Dice>(Dice::SAVED_AS);
        let before = earlier.iter().rfind(|step| step.changes_dice()).and_then(dice_after);
        dice_after(last).zip(before).is_some_and(|(after, before)| !after.is_level_with(&before))
    }

    /// Takes back the last order, and everything that came of it.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.undoable()?;
        match &self.record.awaiting_dice {
            Some(next) if next.dice.overruled.is_some() => self.undo_taking_back(),
            Some(_) => {
                self.catch_up_with_history();
                Ok(())
            }
            None if self.has_just_taken_back() => self.undo_taking_back(),
            None => self.undo_from(self.history().len() - 1),
        }
    }

    /// Takes back a step and all that came after it. Whether that is fair is for the caller to say.
    pub fn undo_from(&mut self, kept: usize) -> Result<(), Refusal> {
        self.assert_has_history();
        let waiting_on = match self.umpire_world.restore(&self.record, kept) {
            Ok(()) => {
                let waiting_on = self.umpire_world.runner.waiting_on(&self.umpire_world.world);
                waiting_on.ok_or_else(|| "That order was given under an earlier version of the rules.".to_owned())
            }
            Err(how) => Err(format!("The save is damaged there: {how}.")),
        };
        if waiting_on.is_err() {
            self.umpire_world.restore(&self.record, self.record.steps.len())?;
        }
        if waiting_on.is_ok() {
            self.umpire_world.keyframes.truncate(kept);
            self.undone.extend(self.record.steps.drain(kept..).rev().filter_map(|step| step.order));
        }
        self.catch_up_with_history();
        waiting_on.map(|_| ()).map_err(Refusal)
    }

    /// Whose order would be given again, if one has been undone and none given since.
    pub fn redoable(&self) -> Option<SideId> {
        self.undone.last().map(|(side, _)| *side)
    }

    /// Gives the order that was last undone again.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        let mut earlier = self.undone.clone();
        let (side, order) = earlier.pop().ok_or("No order has been undone.")?;
        self.submit_from(side, order, None)?;
        self.undone = earlier;
        Ok(())
    }
}
