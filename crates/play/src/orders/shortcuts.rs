//! Which choice each of the keys H, Enter and A stands for.

use adelante_engine::{Choice, Field, Gesture, Refusal, Subject};

use super::draft::Draft;
use crate::question::{Question, asks_for_amount, table_fields};

impl Draft {
    /// What H gives: the selected unit's pass, or else the side's.
    pub fn on_hold_key<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let mut subjects = self.selected.into_iter().chain([Subject::Side]);
        let is_naming = question.amount_choice().or(self.unfolded(question)).is_some_and(asks_for_amount);
        let naming_nothing = || question.choice(Subject::Side, Gesture::PassAll).filter(|_| is_naming);
        subjects.find_map(|subject| question.choice(subject, Gesture::Pass)).or_else(naming_nothing)
    }

    /// What Enter gives: the side's pass, unless that would throw away what has been set in the panel.
    pub fn on_enter_key<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let is_changed = |field: &Field| self.setting(Subject::Side, field) != field.kind.usual();
        let is_waiting = |choice: &&Choice| {
            !question.is_folded(choice) && table_fields(choice).next().is_none() && choice.fields.iter().any(is_changed)
        };
        let pass_all = || question.decision.choices.iter().find(|choice| choice.gesture == Gesture::PassAll);
        let in_hand = self.unfolded(question).or_else(|| question.decision.choices_of(Subject::Side).find(is_waiting));
        in_hand.or(question.amount_choice()).or_else(pass_all).or_else(|| question.choice(Subject::Side, Gesture::Pass))
    }

    /// What to do when Enter gives nothing.
    pub fn instead_of_enter(&self, question: Question) -> Refusal {
        let waiting = question.ready_units().next().filter(|_| !self.selected.is_some_and(|it| question.can_act(it)));
        Refusal(match (self.on_hold_key(question), waiting) {
            _ if question.decision.is_umpires() => "Press U to lower the umpire's hand, and play on.".into(),
            (Some(pass), _) => format!("Give an order first, or press H for “{}”.", pass.label),
            (None, Some(unit)) => format!("Give {} an order first. Tab selects it.", unit.name),
            (None, None) => "Give an order first. The top bar says what is wanted.".into(),
        })
    }

    /// What A gives: the usual way to engage.
    pub fn on_engage_key<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        question.decision.choices.iter().find(|choice| choice.is_foremost)
    }
}
