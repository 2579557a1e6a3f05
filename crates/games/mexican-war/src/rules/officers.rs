//! Officers: how far they reach, and the bonus that each gives to morale.

use adelante_tabletop::table::BOX_SLACK;

use super::prelude::*;

/// The lower and the higher bonus that an officer may have. They are the same once it is known.
#[derive(Clone, Copy, Default)]
pub struct BonusRange {
    pub low: u8,
    pub high: u8,
    /// The highest face that gives the lower one.
    pub low_up_to: u8,
}

/// Which faces give which bonus.
pub struct BonusFaces(pub BonusRange);

pub struct BonusRolled {
    pub officer: UnitId,
    pub bonus: u8,
    pub roll: Roll,
}

/// Answers which officers are near a unit, and what they are worth.
#[derive(SystemParam)]
pub struct Officers<'w, 's> {
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    rolled: Query<'w, 's, &'static Bonus>,
}

impl Officers<'_, '_> {
    /// The officers of a unit's side who are near enough to command it.
    pub fn near<'a>(&'a self, table: &'a Table, unit: &'a Body) -> impl Iterator<Item = &'a Body> {
        let reach = self.charts.officers_reach;
        table.near(unit.bounds.grown(reach + BOX_SLACK)).filter(move |other| {
            other.side == unit.side
                && other.is_present()
                && self.profiles.is_officer(other)
                && other.is_within(reach, unit)
        })
    }

    pub fn bonus(&self, officer: &Body) -> BonusRange {
        let low_up_to = self.charts.morale.low_bonus_up_to;
        if let Ok(&Bonus(bonus)) = self.rolled.get(officer.entity) {
            return BonusRange { low: bonus, high: bonus, low_up_to };
        }
        let profile = self.profiles.of(officer);
        let [low, high] = *self.charts.army(profile.nation).bonuses.of(profile.kind);
        BonusRange { low, high, low_up_to }
    }
}

impl BonusRange {
    pub fn mean(self) -> f64 {
        self.average_of(f64::from)
    }

    /// What something that depends on the bonus comes to, over every roll for it.
    pub fn average_of(self, with_bonus: impl Fn(u8) -> f64) -> f64 {
        let chance_of_low = f64::from(self.low_up_to) / f64::from(D6);
        with_bonus(self.low) * chance_of_low + with_bonus(self.high) * (1.0 - chance_of_low)
    }

    /// An officer's bonus, which he rolls for the first time that it is needed.
    pub fn settle(self, officer: &Body, commands: &mut RuleCommands) -> u8 {
        if self.low == self.high {
            return self.low;
        }
        let throw = Throw::new("Bonus", 1, D6)
            .counting(self.low_up_to + 1..=D6)
            .hoped_for(Purpose::Command)
            .needing(BonusFaces(self));
        let roll = commands.roll(officer.id, throw);
        let bonus = if roll.succeeded() { self.high } else { self.low };
        commands.log(&BonusRolled { officer: officer.id, bonus, roll });
        commands.entity(officer.entity).insert(Bonus(bonus));
        bonus
    }
}
