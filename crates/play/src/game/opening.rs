//! Beginning a battle, taking one up from a save, and making one.

use std::sync::Arc;

use adelante_engine::{Battle, Record, Save, Scenario, Seed, SideId, Viewer};

use super::Game;
use super::journal::Journal;
use super::player_slot::PlayerSlot;
use super::undo::Barrier;
use crate::lobby::Lobby;
use crate::privacy_screen::{PrivacyReason, PrivacyScreen};
use crate::start::{Opening, Start, StartError, StartOptions};

impl Game {
    pub fn new(
        lobby: &Lobby,
        Start { opening, commanders: [first, second], options }: Start,
    ) -> Result<Self, StartError> {
        let (battle, [first_saved, second_saved]) = match opening {
            Opening::Scenario { scenario, seed } => {
                let seed = seed.unwrap_or_else(Seed::fresh);
                (lobby.library.start_with(scenario, seed, options.dice_modes.unwrap_or_default())?, [None, None])
            }
            Opening::Save(save) => {
                let mut battle = lobby.library.resume(save.record)?;
                for (side, mode) in SideId::BOTH.into_iter().zip(options.dice_modes.into_iter().flatten()) {
                    battle.set_dice_mode(side, mode)?;
                }
                (battle, save.players.map(Some))
            }
        };
        let is_resumed = first_saved.is_some();
        let slots = [PlayerSlot::new(lobby, first, first_saved), PlayerSlot::new(lobby, second, second_saved)];
        let mut game = Self::on(battle, slots);
        match game.battle.pending_decision().filter(|_| is_resumed && game.is_hot_seat()) {
            // Whoever opened the file may be either player, or both.
            Some(next) => game.set_privacy_screen(PrivacyScreen::HandingOver(next.side, PrivacyReason::File)),
            None => game.set_privacy_screen(game.privacy_for_next(false)),
        }
        game.call_aide();
        if is_resumed {
            game.bar_undo(Barrier::Loading);
            game.recap();
        }
        if options.raises_hand {
            game.hand = Some(Default::default());
            game.call_aide();
            game.set_privacy_screen(game.privacy_for_next(false));
        }
        Ok(game)
    }

    /// Its view and its log have yet to be refreshed.
    pub(super) fn on(battle: Battle, slots: [PlayerSlot; 2]) -> Self {
        Self {
            tag: rand::random(),

            view: battle.view_without_choices(Viewer::Public),
            battle: Arc::new(battle),
            is_watched: slots.iter().all(|slot| !slot.has_held_human),
            slots,
            remote: None,
            delegated: None,
            aide_request: None,
            hint: None,
            resignation: Default::default(),
            privacy_screen: PrivacyScreen::Open,
            journal: Journal::new(Viewer::Public),
            last_order: 0..0,
            has_passed: false,
            barrier: None,
            may_redo: false,
            unasked: Vec::new(),
            earlier_marches: Vec::new(),
            last_private: [0; 2],
            review: None,
            hand: None,
            rewinds: 0,
            is_awaited_order_own: false,
            edition: 0,
            revision: 0,
        }
    }

    /// It has the seeds and every secret, so the screens are never given it.
    pub(super) fn record(&self) -> &Record {
        self.battle.record()
    }

    /// It tells of the dice to come, so there is none until the battle is over.
    pub fn seed(&self) -> Option<Seed> {
        (self.is_over() && !self.record().is_excerpt()).then(|| self.record().seed())
    }

    pub fn may_save(&self) -> Result<(), &'static str> {
        match self.record().is_excerpt() {
            true => Err("The server keeps this battle. It can be saved once it is over."),
            false => Ok(()),
        }
    }

    pub fn save(&self) -> Save {
        Save { players: self.slots.each_ref().map(PlayerSlot::saved), record: self.record().clone() }
    }

    /// As its file has it, hiding places and all, so it is for passing on and not for showing.
    pub fn scenario_for_link(&self) -> Arc<Scenario> {
        self.battle.scenario().clone()
    }

    /// The same scenario and players, with new dice.
    pub fn again(&self) -> Start {
        self.with_same_players(Opening::Scenario { scenario: self.battle.scenario().clone(), seed: None })
    }

    /// A new battle from the moment that the replay shows, or why there can be none.
    pub fn branch(&self) -> Result<Start, &'static str> {
        let record = self.record().branch(self.branching_step()?, Seed::fresh());
        // The computer's plans were made for what came later.
        let forgetful = |slot: &PlayerSlot| PlayerSlot { memory: serde_json::Value::Null, ..slot.clone() }.saved();
        let players = self.slots.each_ref().map(forgetful);
        Ok(self.with_same_players(Opening::Save(Box::new(Save { players, record }))))
    }

    pub fn branching_step(&self) -> Result<usize, &'static str> {
        match &self.review {
            None => Err("Choose a moment in the replay first."),
            Some(_) if self.is_hot_seat() || self.is_remote() => Err("Not in a battle between two people."),
            Some(_) if self.view.outcome.is_some() => Err("The battle ends here. Go back a step or more."),
            Some(review) => Ok(review.step()),
        }
    }

    fn with_same_players(&self, opening: Opening) -> Start {
        let options = StartOptions { dice_modes: Some(self.record().dice_modes()), raises_hand: false };
        Start { opening, commanders: SideId::BOTH.map(|side| self.slot(side).commander()), options }
    }

    /// Makes the news all that has happened since the viewer's last order.
    pub(super) fn recap(&mut self) {
        let Viewer::Side(own) = self.view.viewer else { return };
        let mut steps = self.battle.history().iter();
        let next = steps.rposition(|step| step.is_by(own));
        let next = next.map_or(0, |last| last + 1);
        self.last_order = next..next;
    }
}
