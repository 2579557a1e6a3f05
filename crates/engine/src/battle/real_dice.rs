//! Waiting for a person to throw real dice.

use super::Battle;
use crate::history::NextStep;
use crate::{
    Audience, Call, DiceEntry, DiceMode, DiceRequest, Event, Order, Preview, Refusal, SideId, UmpireAct, Viewer,
};

/// The roll or card that a battle is waiting for. The table stands as it did before the order.
pub struct DiceWait {
    /// What is wanted.
    pub request: DiceRequest,
    /// The order's calls so far. This one is the next.
    pub(super) earlier: Vec<Call>,
    /// What the order has come to so far.
    pub(super) events: Vec<Event>,
    /// What the order was meant to do, and who may know that.
    intention: Option<(Preview, Audience)>,
}

impl DiceWait {
    /// What a viewer may know of the order so far.
    pub fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.iter().filter(move |event| viewer.knows(event.audience))
    }

    /// The rolls and cards that have been made since the last of those, such as the other die of a duel.
    pub fn untold_calls(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Call> {
        let untold = self.earlier.iter().filter(|call| call.events_before == self.events.len());
        untold.filter(move |call| call.request.matters() && viewer.knows(call.request.audience()))
    }

    /// What the order is meant to do, until something has come of it.
    pub fn intention(&self, viewer: Viewer) -> Option<&Preview> {
        let (preview, audience) = self.intention.as_ref()?;
        (viewer.knows(*audience) && self.events(viewer).next().is_none()).then_some(preview)
    }
}

impl Battle {
    /// The roll or card that it is waiting for, if it is.
    pub fn dice_wait(&self) -> Option<&DiceWait> {
        self.dice_wait.as_ref()
    }

    /// Says who throws a side's dice, from the roll in hand on.
    pub fn set_dice_mode(&mut self, side: SideId, mode: DiceMode) -> Result<(), Refusal> {
        self.record.dice_modes[side.index()] = mode;
        self.record.awaiting_dice.clone().map_or(Ok(()), |next| self.take_step(next))
    }

    /// Answers the request in hand. A refused answer changes nothing.
    pub fn enter_dice(&mut self, entry: DiceEntry) -> Result<(), Refusal> {
        let (wait, mut next) = self.awaited()?;
        wait.request.check(&entry)?;
        next.dice.by_call.insert(wait.earlier.len(), entry);
        self.take_step(next)
    }

    /// Has the program make this roll and all that are left of the same order.
    pub fn roll_the_rest(&mut self) -> Result<(), Refusal> {
        let (_, mut next) = self.awaited()?;
        next.dice.rolls_the_rest = true;
        self.take_step(next)
    }

    pub(super) fn awaited(&self) -> Result<(&DiceWait, NextStep), Refusal> {
        self.dice_wait.as_ref().zip(self.record.awaiting_dice.clone()).ok_or_else(|| "No dice are wanted now.".into())
    }

    /// Puts the battle back as it was before a step that lacked one of its calls, and asks for that.
    pub(super) fn wait_for_dice(&mut self, next: NextStep, mut calls: Vec<Call>, missing: usize) {
        let Call { request, events_before, .. } = calls[missing].clone();
        calls.truncate(missing);
        let mut events = self.umpire_world.take_events();
        events.truncate(events_before);
        self.roll_back();

        let has_real_dice = |side: &SideId| self.record.dice_modes[side.index()] != DiceMode::Program;
        let either = SideId::BOTH.into_iter().find(has_real_dice).unwrap_or(SideId::First);
        self.waiting_on = Some(request.thrower.side.unwrap_or(either));
        let intention = next.order.as_ref().and_then(|(side, order)| self.intention_of(*side, order));
        self.dice_wait = Some(DiceWait { request, earlier: calls, events, intention });
        self.record.awaiting_dice = Some(next);
    }

    fn intention_of(&self, side: SideId, order: &Order) -> Option<(Preview, Audience)> {
        let table = &self.umpire_world;
        let choices = table.runner.choices(&table.world, order.subject);
        let choice = choices.iter().find(|choice| choice.action == order.action)?;
        if choice.gesture.is_pass() {
            return None;
        }
        let is_secret = choice.is_secret || table.runner.question(&table.world)?.is_private;
        let audience = if is_secret { Audience::Only(side) } else { Audience::Everyone };
        Some((table.runner.preview(&table.world, order).ok()?, audience))
    }

    pub(super) fn stop_waiting_for_dice(&mut self) {
        self.dice_wait = None;
        self.record.awaiting_dice = None;
    }

    /// Asks again for the dice that a save was waiting for. An order that the rules now refuse is dropped.
    pub(super) fn ask_for_saved_dice(&mut self) {
        let Some(next) = self.record.awaiting_dice.take() else { return };
        let is_possible = match &next.order {
            Some((side, _)) if self.waiting_on != Some(*side) => false,
            Some((_, order)) => {
                UmpireAct::of(order).is_some() || self.check_is_on_offer(&self.umpire_world, order).is_ok()
            }
            None => self.outcome().is_none(),
        };
        if is_possible {
            _ = self.take_step(next);
        }
    }
}
