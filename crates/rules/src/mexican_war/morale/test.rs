//! The morale test: a D6 against a unit's rating and the bonus of the best officer near it.

use adelante_engine::Modifier;

use super::is_clear_of_enemy;
use crate::mexican_war::prelude::*;
use crate::tabletop::hand::span;

/// An officer who must roll has the lower bonus up to this face.
const LOW_BONUS_UP_TO: u8 = 3;

/// The lower and the higher bonus that an officer may have. They are the same once it is known.
pub fn bonuses(table: &Table, officer: &Troop) -> [u8; 2] {
    officer.bonus.map_or(*table.charts_of(officer).bonuses.of(officer.profile.kind), |bonus| [bonus; 2])
}

/// "+2", or "+1 or +2".
pub fn bonus_text([low, high]: [u8; 2]) -> String {
    if low == high { format!("+{low}") } else { format!("+{low} or +{high}") }
}

pub struct Test<'a> {
    troop: &'a Troop,
    /// The officer whose bonus counts, and what it may be.
    pub officer: Option<(&'a Troop, [u8; 2])>,
    /// What a unit adds for rallying clear of the enemy.
    clear_bonus: u8,
    always_fails: u8,
}

impl<'a> Test<'a> {
    /// Bonuses do not add together. One that has yet to be rolled is judged by its mean.
    pub fn of(table: &'a Table, troop: &'a Troop) -> Self {
        let officers = table.officers_near(troop).map(|officer| (officer, bonuses(table, officer)));
        let officer = min_by_score(officers, |(_, [low, high])| -f64::from(*low) - f64::from(*high));
        Self { troop, officer, clear_bonus: 0, always_fails: table.charts.morale.always_fails }
    }

    pub fn to_rally(table: &'a Table, troop: &'a Troop) -> Self {
        let mut test = Self::of(table, troop);
        if is_clear_of_enemy(table, troop) {
            test.clear_bonus = table.charts.morale.clear_rally_bonus;
        }
        test
    }

    fn passes_up_to(&self, bonus: u8) -> u8 {
        let total = self.troop.rating.saturating_add(bonus).saturating_add(self.clear_bonus);
        total.min(self.always_fails.saturating_sub(1)).min(6)
    }

    pub fn chance(&self) -> f64 {
        let bonuses = self.officer.map_or([0; 2], |(_, bonuses)| bonuses);
        bonuses.map(|bonus| f64::from(self.passes_up_to(bonus)) / 12.0).iter().sum()
    }

    /// Rolls it, after the officer's bonus if this is the first time that he has tried.
    pub fn roll(&self, hand: &mut Hand) -> Roll {
        let bonus = self.officer.map(|(officer, bonuses)| (officer, settle(officer, bonuses, hand)));
        let highest = self.passes_up_to(bonus.map_or(0, |(_, bonus)| bonus));
        let mut modifiers = Vec::new();
        if let Some((officer, bonus)) = bonus {
            modifiers.push(Modifier::new(&officer.name, bonus.into()).under(Rule::Officers));
        }
        if self.clear_bonus > 0 {
            modifiers.push(Modifier::new("clear of the enemy", self.clear_bonus.into()).under(Rule::Rallying));
        }
        let label = format!("Morale, rating {}", self.troop.rating);
        hand.roll_up_to(label, 1, 6, highest, "passes").modified(modifiers)
    }
}

fn settle(officer: &Troop, [low, high]: [u8; 2], hand: &mut Hand) -> u8 {
    if low == high {
        return low;
    }
    let face = hand.dice.roll(6);
    let bonus = if face <= LOW_BONUS_UP_TO { low } else { high };
    let needed = format!("+{low} on {}, +{high} on {}", span(1, LOW_BONUS_UP_TO), span(LOW_BONUS_UP_TO + 1, 6));
    let roll = Roll::new("Bonus", 6, &[face], |face| face > LOW_BONUS_UP_TO).needing(needed);
    let deed = format!("was put to the proof: his bonus is +{bonus}");
    hand.tell(Rule::Officers.deed(officer, deed).rolling([roll]));
    hand.commands.entity(officer.entity).insert(Bonus(bonus));
    bonus
}
