//! Beginning a battle, taking one up from a save, and making one.

use std::sync::Arc;

use adelante_engine::{Record, Save, Seed, SideId, Viewer};

use super::undo::Barrier;
use super::{Chair, Game, Journal};
use crate::curtain::{Curtain, Reason};
use crate::keeping::{Autosave, Lineage};
use crate::{Launch, LaunchError, Opening, Start};

/// Too many to search, and no run of open dice tells anything of the secret ones.
fn fresh_seed() -> Seed {
    Seed { open: rand::random(), secret: rand::random() }
}

impl Game {
    pub fn new(launch: &Launch, Start { opening, commanders: [first, second] }: Start) -> Result<Self, LaunchError> {
        let (battle, [first_saved, second_saved]) = match opening {
            Opening::Scenario { scenario, seed } => {
                (launch.library.start(scenario, seed.unwrap_or_else(fresh_seed))?, [None, None])
            }
            Opening::Save(save) => (launch.library.resume(save.record)?, save.players.map(Some)),
        };
        let is_resumed = first_saved.is_some();
        let chairs = [Chair::new(launch, first, first_saved), Chair::new(launch, second, second_saved)];
        let mut game = Self {
            tag: rand::random(),
            origin: None,
            view: battle.view(Viewer::Public),
            battle: Arc::new(battle),
            is_watched: chairs.iter().all(|chair| !chair.is_human),
            chairs,
            delegated: None,
            errand: None,
            hint: None,
            curtain: Curtain::Open,
            journal: Journal::new(Viewer::Public),
            last_order: 0..0,
            has_passed: false,
            barrier: None,
            may_redo: false,
            unasked: Vec::new(),
            review: None,
            edition: 0,
            revision: 0,
        };
        match game.battle.decision().filter(|_| is_resumed && game.is_hot_seat()) {
            // Whoever opened the file may be either player, or both.
            Some(next) => game.draw_curtain(Curtain::HandingOver(next.side, Reason::File)),
            None => game.draw_curtain(game.curtain_for_next(false)),
        }
        game.call_aide();
        if is_resumed {
            game.bar_undo(Barrier::Loading);
            game.recap();
        }
        Ok(game)
    }

    pub fn record(&self) -> &Record {
        self.battle.record()
    }

    pub fn save(&self) -> Save {
        Save { players: self.chairs.each_ref().map(Chair::saved), record: self.record().clone() }
    }

    pub fn lineage(&self) -> Lineage {
        let was_played = self.chairs.iter().any(|chair| chair.has_held_human)
            || self.origin.as_ref().is_some_and(Autosave::was_played);
        Lineage { tag: self.tag, was_played, origin: self.origin.clone() }
    }

    /// The same scenario and players, with new dice.
    pub fn again(&self) -> Start {
        self.with_same_players(Opening::Scenario { scenario: self.view.scenario.clone(), seed: None })
    }

    /// A new battle from the moment that the replay shows, or why there can be none.
    pub fn branch(&self) -> Result<Start, &'static str> {
        let record = self.record().branch(self.branching_step()?, fresh_seed());
        // The computer's plans were made for what came later.
        let forgetful = |chair: &Chair| Chair { memory: serde_json::Value::Null, ..chair.clone() }.saved();
        let players = self.chairs.each_ref().map(forgetful);
        Ok(self.with_same_players(Opening::Save(Box::new(Save { players, record }))))
    }

    pub fn branching_step(&self) -> Result<usize, &'static str> {
        match &self.review {
            None => Err("Choose a moment in the replay first."),
            Some(_) if self.is_hot_seat() => Err("Not in a battle between two people."),
            Some(_) if self.view.outcome.is_some() => Err("The battle ends here. Go back a step or more."),
            Some(review) => Ok(review.step()),
        }
    }

    fn with_same_players(&self, opening: Opening) -> Start {
        Start { opening, commanders: SideId::BOTH.map(|side| self.chair(side).commander()) }
    }

    /// Makes the news all that has happened since the viewer's last order.
    pub(super) fn recap(&mut self) {
        let Viewer::Side(own) = self.view.viewer else { return };
        let mut steps = self.battle.history().iter();
        let next = steps.rposition(|step| step.order.as_ref().is_some_and(|(side, _)| *side == own));
        let next = next.map_or(0, |last| last + 1);
        self.last_order = next..next;
    }
}
