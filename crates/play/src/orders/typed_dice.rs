//! The faces of real dice, as they are being typed or clicked.

use adelante_engine::{DiceEntry, Refusal, Wanted};

use crate::game::Game;

/// Room for the faces of far more dice than any roll has.
const MAX_LETTERS: usize = 2000;
/// Those of ranks, suits and "h". The rest of the alphabet keeps its usual work.
const LETTERS: &str = "ajqktshdc";

/// It is cleared whenever the battle changes.
#[derive(Default)]
pub struct TypedDice {
    pub text: String,
    pub refusal: Option<Refusal>,
}

impl TypedDice {
    pub fn push(&mut self, typed: &str) {
        let is_wanted = |letter: &char| letter.is_ascii_digit() || " ,".contains(*letter) || LETTERS.contains(*letter);
        let room = MAX_LETTERS.saturating_sub(self.text.len());
        self.text.extend(typed.to_lowercase().chars().filter(is_wanted).take(room));
        self.refusal = None;
    }

    pub fn rub_out(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.text.pop();
        self.refusal = None;
    }

    /// A click on a face. The last that is needed enters them all.
    pub fn click_face(&mut self, game: &mut Game, face: u8) {
        self.text = format!("{} {face}", self.text.trim()).trim_start().into();
        self.refusal = None;
        let Some(request) = game.dice_wait().map(|wait| &wait.request) else { return };
        if let (Wanted::Dice(throw), Ok(DiceEntry::Faces(faces))) = (&request.wanted, request.read(&self.text))
            && faces.len() >= throw.count()
        {
            self.enter(game);
        }
    }

    /// Enters what has been typed, if anything has.
    pub fn enter(&mut self, game: &mut Game) {
        let Some(wait) = game.dice_wait().filter(|_| !self.text.trim().is_empty()) else { return };
        match wait.request.read(&self.text) {
            Ok(entry) => self.give(game, entry),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    pub fn give(&mut self, game: &mut Game, entry: DiceEntry) {
        self.refusal = game.enter_dice(entry).err();
        if self.refusal.is_none() {
            self.text.clear();
        }
    }
}
