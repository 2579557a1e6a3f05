//! The computer as a lone player's aide: it runs the units that are handed to it, and gives hints.

use adelante_engine::{Choice, Decision, Mission, Order, SideId, Subject, UnitId};
use serde::{Deserialize, Serialize};

use super::Game;
use super::player_slot::Thought;

/// What the aide has been asked to think about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AideRequest {
    Missions,
    Hint,
}

/// What the computer would do in the player's place.
pub struct Hint {
    pub order: Order,
    pub reason: Option<String>,
    /// What the aide remembers if the hint is followed.
    pub memory: serde_json::Value,
}

impl Game {
    /// The side of a player who is alone against the computer, while the battle lasts.
    pub fn aided_side(&self) -> Option<SideId> {
        let is_alone = !self.is_hot_seat() && !self.is_remote();
        let is_playing = is_alone && !self.is_over() && self.review.is_none() && !self.is_hand_raised();
        SideId::BOTH
            .into_iter()
            .find(|side| is_playing && self.slot(*side).is_human && self.slot(*side).computer.is_some())
    }

    pub fn mission_of(&self, unit: UnitId) -> Option<Mission> {
        self.slot(self.aided_side()?).missions.get(&unit).copied()
    }

    /// Hands the player's own units to the computer with a mission, or with none takes them back.
    pub fn assign(&mut self, units: &[UnitId], mission: Option<Mission>) {
        let Some(side) = self.aided_side() else { return };
        let missions = &mut self.slots[side.index()].missions;
        for unit in units.iter().filter(|unit| self.view.unit(**unit).is_some_and(|unit| unit.side == side)) {
            match mission {
                Some(mission) => missions.insert(*unit, mission),
                None => missions.remove(unit),
            };
        }
        let intents = &mut self.slots[side.index()].intents;
        intents.marches.retain(|unit, _| mission.is_none() || !units.contains(unit));
        self.move_on(false);
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref().filter(|_| self.review.is_none())
    }

    /// The hint's order, to be given now. The aide remembers it, or it could suggest the same again for ever.
    pub fn follow_hint(&mut self) -> Option<Order> {
        let side = self.aided_side()?;
        let hint = self.hint.as_ref()?;
        self.slots[side.index()].memory = hint.memory.clone();
        Some(hint.order.clone())
    }

    pub fn can_ask_for_hint(&self) -> bool {
        self.aided_side().is_some() && self.decision().is_some()
    }

    pub fn ask_for_hint(&mut self) {
        if self.can_ask_for_hint() {
            self.aide_request = Some(AideRequest::Hint);
        }
    }

    /// Units that have been handed over act before the player is asked anything.
    pub(super) fn call_aide(&mut self) {
        let is_aided =
            self.battle.pending_decision().is_some_and(|it| !it.is_set_up && Some(it.side) == self.aided_side());
        let has_work = is_aided
            && self.battle.decision().is_some_and(|it| it.choices.iter().any(|choice| self.is_handed_over(choice)));
        self.aide_request = has_work.then_some(AideRequest::Missions);
        self.hint = None;
    }

    /// The thought to act on, if the request came to one. Otherwise the decision is the player's again.
    pub(super) fn apply_aide_answer(&mut self, aide_request: AideRequest, thought: Option<Thought>) -> Option<Thought> {
        let pass = || {
            let decision = self.battle.decision().filter(|it| !self.leaves_a_choice(it))?;
            Some(Thought {
                order: decision.pass()?,
                reason: None,
                memory: self.slot(decision.side).memory.clone(),
                offers_to_resign: false,
            })
        };
        match (aide_request, thought) {
            (AideRequest::Hint, Some(Thought { order, reason, memory, .. })) => {
                self.hint = Some(Hint { order, reason: reason.map(|it| it.text), memory })
            }
            (AideRequest::Hint, None) => {}
            (AideRequest::Missions, thought) => {
                let thought = thought.filter(|it| self.battle.preview(&it.order).is_ok()).or_else(pass);
                if thought.is_some() {
                    return thought;
                }
            }
        }
        self.aide_request = None;
        self.refresh();
        None
    }

    fn is_handed_over(&self, choice: &Choice) -> bool {
        matches!(choice.subject, Subject::Unit(unit) if self.mission_of(unit).is_some())
    }

    /// Whether the player has anything of his own to decide. The army's buttons only act for its units, unless they ask something.
    fn leaves_a_choice(&self, decision: &Decision) -> bool {
        let is_routine = |choice: &Choice| choice.subject == Subject::Side && choice.fields.is_empty();
        decision.choices.iter().any(|choice| !self.is_handed_over(choice) && !is_routine(choice))
    }
}
