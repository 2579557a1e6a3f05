//! Real dice: who throws them, and taking their faces.

use adelante_engine::{Battle, DiceEntry, DiceMode, DiceWait, Refusal, SideId, Thrower};

use super::Game;
use super::undo::Barrier;
use crate::privacy_screen::PrivacyScreen;

impl Game {
    pub fn dice_mode(&self, side: SideId) -> DiceMode {
        self.record().dice_modes()[side.index()]
    }

    pub fn set_dice_mode(&mut self, side: SideId, mode: DiceMode) -> Result<(), Refusal> {
        self.follow_dice(|battle| battle.set_dice_mode(side, mode))
    }

    /// The roll or card that someone at the window may make now.
    pub fn dice_wait(&self) -> Option<&DiceWait> {
        let is_hidden = matches!(self.privacy_screen, PrivacyScreen::HandingOver(..)) || self.awaits_file().is_some();
        self.battle.dice_wait().filter(|_| self.review.is_none() && !is_hidden)
    }

    /// The unit, the command or the side that a roll is for. `None` if it is both sides'.
    pub fn name_of(&self, thrower: Thrower) -> Option<&str> {
        let mut commands = self.view.scenario.sides.iter().flat_map(|side| &side.commands);
        let unit = thrower.unit.and_then(|unit| self.view.unit(unit)).map(|unit| unit.name.as_str());
        let command = thrower.command.and_then(|place| commands.nth(place)).map(|command| command.name.as_str());
        unit.or(command).or(thrower.side.map(|side| self.side_name(side)))
    }

    pub fn enter_dice(&mut self, entry: DiceEntry) -> Result<(), Refusal> {
        self.check_dice_are_wanted()?;
        self.follow_dice(|battle| battle.enter_dice(entry))
    }

    pub fn roll_the_rest(&mut self) -> Result<(), Refusal> {
        self.check_dice_are_wanted()?;
        self.follow_dice(Battle::roll_the_rest)
    }

    fn check_dice_are_wanted(&self) -> Result<(), Refusal> {
        self.dice_wait().map(|_| ()).ok_or_else(|| "No dice are wanted now.".into())
    }

    /// Changes the dice of the order in hand, and sees to all that was put off until it had been carried out.
    pub(super) fn follow_dice(
        &mut self,
        change: impl FnOnce(&mut Battle) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let step = self.steps();
        change(self.battle_mut()?)?;
        if self.steps() > step {
            let order = self.battle.history()[step].order.as_ref();
            if let Some((side, unit)) = order.and_then(|(side, order)| Some((*side, order.subject.unit()?))) {
                self.note_progress(side, unit);
            }
            if !self.is_awaited_order_own {
                self.bar_undo(Barrier::Computer);
            } else if self.last_order.end == step {
                self.last_order.end = self.steps();
            }
        }
        self.move_on(false);
        Ok(())
    }
}
