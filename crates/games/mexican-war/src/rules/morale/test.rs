//! The morale test: a D6 against a unit's rating and the bonus of the best officer near it.

use adelante_tabletop::sight::target::Target;
use adelante_tabletop::table::BOX_SLACK;
use adelante_tabletop::wording::Names;

use crate::keys::Rule;
use crate::rules::fire::shelter;
use crate::rules::officers::{BonusRange, Officers};
use crate::rules::prelude::*;

/// A unit takes heart from whatever would cover it against fire from this far straight ahead.
const TO_ITS_FRONT: Inches = 8.0;

/// What one unit needs to pass.
pub struct Test<'a> {
    pub rating: u8,
    /// The officer whose bonus counts.
    pub officer: Option<&'a Body>,
    pub bonus: BonusRange,
    unit: UnitId,
    /// What a unit adds for rallying clear of the enemy, and for standing in cover.
    clear_bonus: u8,
    cover_bonus: u8,
    highest_pass: u8,
}

/// Answers what a unit would need to pass a test where it stands.
#[derive(SystemParam)]
pub struct Morale<'w, 's> {
    charts: Res<'w, Charts>,
    officers: Officers<'w, 's>,
    ratings: Query<'w, 's, &'static Rating>,
}

impl Morale<'_, '_> {
    /// 0 for an officer.
    pub fn rating(&self, unit: &Body) -> u8 {
        self.ratings.get(unit.entity).map_or(0, |rating| rating.0)
    }

    /// Bonuses do not add together. One that has yet to be rolled is judged by its mean.
    pub fn test<'a>(&'a self, table: &'a Table, unit: &'a Body) -> Test<'a> {
        let officer = min_by_score(self.officers.near(table, unit), |officer| -self.officers.bonus(officer).mean());
        Test {
            unit: unit.id,
            rating: self.rating(unit),
            officer,
            bonus: officer.map(|officer| self.officers.bonus(officer)).unwrap_or_default(),
            clear_bonus: 0,
            cover_bonus: 0,
            highest_pass: highest_pass(&self.charts),
        }
    }

    /// For casualties, or for being charged.
    pub fn test_to_stand<'a>(&'a self, table: &'a Table, unit: &'a Body) -> Test<'a> {
        let mut test = self.test(table, unit);
        if let Some((target, pose)) = Target::standing(table, unit).zip(unit.pose)
            && shelter(table, &self.charts, &target, pose.offset(TO_ITS_FRONT, 0.0), false).is_some()
        {
            test.cover_bonus = self.charts.morale.cover_bonus;
        }
        test
    }

    pub fn test_to_rally<'a>(&'a self, table: &'a Table, unit: &'a Body) -> Test<'a> {
        let mut test = self.test(table, unit);
        if self.is_clear_of_enemy(table, unit) {
            test.clear_bonus = self.charts.morale.clear_rally_bonus;
        }
        test
    }

    pub fn is_clear_of_enemy(&self, table: &Table, unit: &Body) -> bool {
        let danger_within = self.charts.morale.danger_within;
        let mut enemies = table.enemies_near(unit.side, unit.bounds.grown(danger_within + BOX_SLACK));
        !enemies.any(|enemy| enemy.is_steady() && enemy.is_within(danger_within, unit))
    }
}

impl Test<'_> {
    /// The officer's two bonuses are equally likely.
    pub fn chance(&self) -> f64 {
        let chance_with = |bonus| share_of_faces(self.passes_up_to(bonus).into());
        self.bonus.average_of(chance_with)
    }

    /// Rolls it, after the officer's bonus if this is the first time that he has tried.
    pub fn roll(&self, names: &Names, commands: &mut RuleCommands) -> Roll {
        let mut bonus = 0;
        let mut modifiers = Vec::new();
        if let Some(officer) = self.officer {
            bonus = self.bonus.settle(officer, commands);
            modifiers.push(Modifier::new(&names.unit(officer.id).name, bonus.into()).under(Rule::Officers));
        }
        if self.clear_bonus > 0 {
            modifiers.push(Modifier::new("clear of the enemy", self.clear_bonus.into()).under(Rule::Rallying));
        }
        if self.cover_bonus > 0 {
            modifiers.push(Modifier::new("in cover", self.cover_bonus.into()).under(Rule::Tests));
        }
        let throw = Throw::new(format!("Morale, rating {}", self.rating), 1, D6);
        commands.roll(
            self.unit,
            throw.at_most(self.passes_up_to(bonus), "passes").hoped_for(Purpose::Morale).modified(modifiers),
        )
    }

    fn passes_up_to(&self, bonus: u8) -> u8 {
        let total = self.rating.saturating_add(bonus).saturating_add(self.clear_bonus).saturating_add(self.cover_bonus);
        total.min(self.highest_pass)
    }
}

/// The chance of passing with a rating and bonuses that come to `total`, which may be an average.
pub fn chance_to_pass(charts: &Charts, total: f64) -> f64 {
    share_of_faces(total.min(highest_pass(charts).into()))
}

fn highest_pass(charts: &Charts) -> u8 {
    charts.morale.always_fails.saturating_sub(1).min(D6)
}

fn share_of_faces(faces: f64) -> f64 {
    faces / f64::from(D6)
}
