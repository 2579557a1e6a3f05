//! The umpire takes the battle back to an earlier decision, or has a roll made again.

use super::{Battle, BattleWorld};
use crate::dice::DiceEntries;
use crate::history::NextStep;
use crate::{
    Audience, Call, Dice, Fell, Keyed, Log, Order, RealDice, Refusal, Seed, SideId, Step, Subject, UmpireAct, Viewer,
    Wanted,
};

/// How many of the latest orders with dice can have one overruled. The computer may have rolled since the player did.
const ORDERS_TO_OVERRULE: usize = 3;

/// The steps that were taken back, and how many were kept.
pub(super) struct CutOff {
    kept: usize,
    steps: Vec<Step>,
}

/// A roll or a card that the umpire may overrule.
#[derive(Clone, Debug)]
pub struct PastRoll {
    step: usize,
    /// Its place among that step's calls.
    number: usize,
    /// What it was, and how it fell.
    pub call: Call,
}

impl PastRoll {
    /// The step of the history that it was made in.
    pub fn step(&self) -> usize {
        self.step
    }

    /// As the log would give it.
    pub fn in_words(&self) -> String {
        match (&self.call.fell, &self.call.request.wanted) {
            (Fell::Dice(roll), _) => roll.to_string(),
            (Fell::Card(card), Wanted::Card { purpose, .. }) => format!("{purpose}: {card}"),
            (Fell::Card(card), Wanted::Dice(_)) => card.to_string(),
        }
    }
}

impl Battle {
    /// Makes the battle what it was after a step. It goes on with fresh dice, since the old ones have been seen.
    pub fn take_back(&mut self, step: usize, seed: Seed) -> Result<(), Refusal> {
        self.check_is_at_a_decision()?;
        if step >= self.history().len() - 1 {
            return Err("That is how the battle stands now.".into());
        }
        let word = self.view_without_choices(Viewer::Public).scene.turn_word.0;
        let ruling = match self.turn() {
            0 => "the battle is taken back to here from later in the set-up".into(),
            turn => format!("the battle is taken back to here from {word} {turn}"),
        };
        self.cut_history(step + 1, &ruling, seed)?;
        if self.waiting_on.is_none() {
            self.run_without_order();
        }
        Ok(())
    }

    /// The open rolls and cards of the latest orders that had dice, and of any since. The latest is first.
    pub fn recent_rolls(&self) -> Vec<PastRoll> {
        let mut table = self.rerun_table();
        let mut rolls = Vec::new();
        let mut orders_with_dice = 0;
        for (step, taken) in self.history().iter().enumerate().skip(1).rev() {
            let open = || taken.events.iter().filter(|event| event.audience == Audience::Everyone);
            let has_dice = open().any(|event| !event.rolls.is_empty());
            let has_latest_card = rolls.is_empty() && open().any(|event| !event.cards.is_empty());
            if !has_dice && !has_latest_card {
                continue;
            }
            let Ok(calls) = self.calls_of(step, &mut table) else { break };
            for (number, call) in calls.into_iter().enumerate().rev() {
                if call.request.matters() && call.request.audience() == Audience::Everyone {
                    rolls.push(PastRoll { step, number, call });
                }
            }
            orders_with_dice += usize::from(has_dice);
            if orders_with_dice == ORDERS_TO_OVERRULE {
                break;
            }
        }
        rolls
    }

    /// Takes the battle back to one of those, and asks for it again. Whatever was rolled before it stands.
    pub fn overrule(&mut self, roll: &PastRoll, seed: Seed) -> Result<(), Refusal> {
        self.check_is_at_a_decision()?;
        let calls = self.calls_in(roll.step)?;
        let by_call = calls.iter().take(roll.number).map(Call::as_entry).enumerate().collect();
        let dice = DiceEntries { by_call, overruled: Some(roll.number), rolls_the_rest: false };
        let Step { order, reason, .. } = self.history()[roll.step].clone();
        self.cut_history(
            roll.step,
            &format!("this is overruled, with all that came of it: {}", roll.in_words()),
            seed,
        )?;
        self.take_step(NextStep { order, reason, dice })
    }

    /// Every roll and card of a step, in the order that the rules called for them.
    pub fn calls_in(&self, step: usize) -> Result<Vec<Call>, Refusal> {
        self.calls_of(step, &mut self.rerun_table())
    }

    fn rerun_table(&self) -> BattleWorld {
        self.assert_has_history();
        let mut table = self.umpire_world.empty_copy(&self.record, Viewer::Umpire);
        table.world.init_resource::<Log>();
        table
    }

    /// The history keeps what a step's dice came to, and not the calls for them. So the step is taken again, elsewhere.
    fn calls_of(&self, step: usize, table: &mut BattleWorld) -> Result<Vec<Call>, Refusal> {
        const OUTDATED: &str = "That order was given under an earlier version of the rules.";
        let taken = self.history().get(step).ok_or("That roll has been taken back.")?;
        table.restore(&self.record, step)?;
        if let Some((_, order)) = taken.order.as_ref().filter(|(_, order)| UmpireAct::of(order).is_none()) {
            table.check_is_on_offer(&table.runner.choices(&table.world, order.subject), order).map_err(|_| OUTDATED)?;
        }
        table.world.insert_resource(RealDice::new(Default::default(), taken.dice.clone()));
        let is_the_same = table.play(taken.order.as_ref()).is_ok() && table.take_events() == taken.events;
        let real_dice = table.world.remove_resource::<RealDice>();
        table.roll_back(&self.record, step)?;
        Ok(real_dice.filter(|_| is_the_same).ok_or(OUTDATED)?.calls)
    }

    /// Keeps so many steps, and adds one that says so and changes the dice.
    fn cut_history(&mut self, kept: usize, ruling: &str, seed: Seed) -> Result<(), Refusal> {
        self.assert_has_history();
        if let Err(how) = self.umpire_world.restore(&self.record, kept) {
            self.umpire_world.restore(&self.record, self.record.steps.len())?;
            return Err(format!("The save is damaged there: {how}.").into());
        }
        self.umpire_world.keyframes.truncate(kept);
        self.cut_off = Some(CutOff { kept, steps: self.record.steps.split_off(kept) });
        self.undone.clear();
        self.catch_up_with_history();

        self.umpire_world.world.insert_resource(Dice::seeded(seed));
        self.umpire_world.world.resource_mut::<Log>().push(UmpireAct::TakeBack.entry(ruling));
        let order = Order { action: UmpireAct::TakeBack.key(), subject: Subject::Side, values: Vec::new() };
        let side = self.waiting_on.unwrap_or(SideId::First);
        self.record_step(NextStep { order: Some((side, order)), ..NextStep::default() });
        Ok(())
    }

    /// Whether the last step is one that took others back, and they are still to hand.
    pub fn has_just_taken_back(&self) -> bool {
        self.cut_off.as_ref().is_some_and(|cut_off| cut_off.kept + 1 == self.record.steps.len())
    }

    /// Puts back the steps that were taken back.
    pub(super) fn undo_taking_back(&mut self) -> Result<(), Refusal> {
        let CutOff { kept, steps } = self.cut_off.take().ok_or("Nothing has been taken back.")?;
        self.record.steps.splice(kept.., steps);
        self.umpire_world.keyframes.truncate(kept);
        self.umpire_world.restore(&self.record, self.record.steps.len())?;
        self.undone.clear();
        self.catch_up_with_history();
        Ok(())
    }
}
