//! The rule sets and built-in scenarios that the program offers.

use std::sync::Arc;

use crate::battle::BattleWorld;
use crate::scenario::Salvage;
use crate::{
    Battle, Dice, DiceMode, Lookahead, Problem, Record, Replay, RuleSet, SaveError, Scenario, ScenarioError, Seed,
    spelling, words,
};

/// A scenario that ships with the program.
#[derive(Clone, Debug)]
pub struct BuiltIn {
    /// The name that the command line knows it by.
    pub id: String,
    /// The scenario.
    pub scenario: Arc<Scenario>,
}

/// Everything that can be played.
pub struct Library {
    /// The games.
    pub rule_sets: Vec<Box<dyn RuleSet>>,
    /// The battles.
    pub scenarios: Vec<BuiltIn>,
}

impl Library {
    /// The rule set with this id.
    pub fn rule_set(&self, id: &str) -> Result<&dyn RuleSet, String> {
        let ids: Vec<&str> = self.rule_sets.iter().map(|rules| rules.id()).collect();
        let found = spelling::find_name(id, &ids).ok_or_else(|| words::unknown("rule set", id, &ids))?;
        Ok(self.rule_sets[found].as_ref())
    }

    /// The built-in scenario with this id or title, however it is typed.
    pub fn built_in(&self, typed: &str) -> Option<&BuiltIn> {
        let ids: Vec<&str> = self.scenarios.iter().map(|built_in| built_in.id.as_str()).collect();
        let titles: Vec<&str> = self.scenarios.iter().map(|built_in| built_in.scenario.title.as_str()).collect();
        let undated: Vec<&str> = titles.iter().map(|title| title.split(',').next().unwrap_or(title)).collect();
        let found = [ids, titles, undated].iter().find_map(|names| spelling::find_name(typed, names))?;
        Some(&self.scenarios[found])
    }

    /// The scenario in a file's text, or else all its problems with their lines.
    pub fn parse(&self, text: &str) -> Result<Scenario, ScenarioError> {
        let scenario = self.parse_unchecked(text)?;
        let problems = self.problems(&scenario);
        if problems.is_empty() { Ok(scenario) } else { Err(ScenarioError::in_text(text, problems)) }
    }

    /// The scenario in a file's text, in its rule set's own words, whether or not it can be played.
    pub fn parse_unchecked(&self, text: &str) -> Result<Scenario, ScenarioError> {
        let mut scenario = Scenario::parse_unchecked(text)?;
        if let Ok(rules) = self.rule_set(&scenario.rules) {
            scenario.respell_words(|scenario| rules.catalogue(scenario));
        }
        Ok(scenario)
    }

    /// Everything that stops a scenario being played, part by part. It may be any scenario, however half-built.
    pub fn problems(&self, scenario: &Scenario) -> Vec<Problem> {
        if let Err(problems) = scenario.check_size() {
            return problems;
        }
        let (mut problems, ground) = scenario.inspect();
        let Ok(rules) = self.rule_set(&scenario.rules) else {
            let ids = self.rule_sets.iter().map(|rules| rules.id());
            problems.insert(0, Problem::unknown("rule set", &scenario.rules, ids).under("rules"));
            return problems;
        };
        // One problem to a key is enough.
        let mut objections = rules.problems(scenario);
        objections.retain(|new| new.place.key.is_none() || problems.iter().all(|old| old.place != new.place));
        problems.extend(objections.into_iter().map(|problem| self.with_origin(problem, rules)));
        if let Some(ground) = ground {
            problems.extend(misplaced(rules, scenario, &problems));
            problems.extend(rules.out_of_reach(scenario, &ground));
        }
        problems.sort_by(|a, b| a.place.part.cmp(&b.place.part));
        problems
    }

    /// If a name is unknown because it is another rule set's, says whose.
    fn with_origin(&self, mut problem: Problem, rules: &dyn RuleSet) -> Problem {
        let Some((key, name)) = problem.place.key.as_ref().zip(problem.unknown.as_ref()) else { return problem };
        let knowing = self.rule_sets.iter().filter(|other| other.knows(key, name));
        let ids: Vec<&str> = knowing.map(|other| other.id()).collect();
        if !ids.is_empty() && !ids.contains(&rules.id()) {
            problem.text +=
                &format!(": it is from the {} rules, and this battle is under {}", words::listed(ids), rules.id());
        }
        problem
    }

    /// Starts a battle under its scenario's rules.
    pub fn start(&self, scenario: Arc<Scenario>, seed: impl Into<Seed>) -> Result<Battle, ScenarioError> {
        Battle::new(self.rule_set(&scenario.rules)?, scenario, seed)
    }

    /// The same, with people throwing some of its dice.
    pub fn start_with(
        &self,
        scenario: Arc<Scenario>,
        seed: Seed,
        dice: [DiceMode; 2],
    ) -> Result<Battle, ScenarioError> {
        Battle::with_dice_modes(self.rule_set(&scenario.rules)?, scenario, seed, dice)
    }

    /// Takes up a battle where its record ends.
    pub fn resume(&self, record: Record) -> Result<Battle, SaveError> {
        Battle::resume(self.rule_set(&record.scenario.rules).map_err(SaveError::damaged)?, record)
            .map_err(SaveError::damaged)
    }

    /// A table of its own on which to play ahead in a battle.
    pub fn lookahead(&self, record: &Record) -> Result<Lookahead, String> {
        Lookahead::new(self.rule_set(&record.scenario.rules)?, record)
    }

    /// Opens a record to look back over.
    pub fn replay(&self, record: Record) -> Result<Replay, SaveError> {
        self.rule_set(&record.scenario.rules).and_then(|rules| Replay::new(rules, record)).map_err(SaveError::damaged)
    }
}

/// The units that find no room on the table. If there are other problems, the rest is set out without them.
fn misplaced(rules: &dyn RuleSet, scenario: &Scenario, others: &[Problem]) -> Vec<Problem> {
    let set_out = |scenario: &Scenario| {
        BattleWorld::set_out(rules, &Arc::new(scenario.clone()), Dice::seeded(0)).err().unwrap_or_default()
    };
    if others.is_empty() {
        return set_out(scenario);
    }
    let salvage = Salvage::new(scenario, others);
    let is_about_room = |problem: &Problem| problem.place.key.as_deref() == Some("at");
    set_out(&salvage.scenario).into_iter().filter(is_about_room).filter_map(|it| salvage.restored(it)).collect()
}
