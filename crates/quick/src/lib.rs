//! Quick battles: a table, two armies and a briefing, made up from a seed.
//!
//! This crate is internal to Adelante and has no stable API. It knows no game: each rule set's armies and
//! distances come from its file in `assets/quick`. `map/` lays out the ground, `forces.rs` raises the troops,
//! and `kinds/` has a file for each kind of battle, which puts the two together.

#![warn(clippy::disallowed_methods)]

mod draft;
mod forces;
mod frame;
mod kinds;
mod levelling;
mod lists;
mod lots;
mod map;
mod request;

use std::collections::BTreeMap;

use adelante_engine::scenario::parse_ron;
use adelante_engine::{Keyed, Library, Scenario, ScenarioError};
use draft::Draft;
pub use levelling::Unlevelled;
use lists::{Land, RuleSetLists, Terms};
use lots::Lots;
pub use request::{Kind, Recipe, Request, Size};
use strum::VariantArray;

/// A table on which the troops find no room is thrown away, and so many are tried.
const MAX_TRIES: u32 = 30;

/// A seed that is short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}

/// The lists that quick battles are made from.
pub struct QuickBattles {
    by_rules: BTreeMap<String, RuleSetLists>,
    lands: BTreeMap<String, Land>,
}

impl QuickBattles {
    /// From the text of the place names, and each rule set's id with the text of its lists.
    pub fn new<'a>(lands: &str, lists: impl IntoIterator<Item = (String, &'a str)>) -> Result<Self, ScenarioError> {
        let mut by_rules = BTreeMap::new();
        for (rules, text) in lists {
            by_rules.insert(rules.clone(), parse_ron(text).map_err(|error| error.in_file(rules))?);
        }
        Ok(Self { by_rules, lands: parse_ron(lands)? })
    }

    /// Settles by lot whatever a request leaves open.
    pub fn recipe(&self, library: &Library, request: &Request) -> Result<Recipe, String> {
        let mut lots = Lots::seeded(request.seed);
        let any_rules = lots.pick(&library.rule_sets).id();
        let any_kind = *lots.pick(Kind::VARIANTS);
        let any_size = *lots.pick(Size::VARIANTS);
        Ok(Recipe {
            rules: library.rule_set(request.rules.as_deref().unwrap_or(any_rules))?.id().into(),
            kind: request.kind.unwrap_or(any_kind),
            size: request.size.unwrap_or(any_size),
            seed: request.seed,
        })
    }

    /// The battle of a recipe, which is always the same one and has no problems. Levelling its forces takes a few seconds.
    pub fn make(&self, library: &Library, recipe: &Recipe) -> Result<Scenario, String> {
        self.make_while(library, recipe, &|| true)
    }

    /// The same, but it stops levelling once the battle is not wanted.
    pub fn make_while(
        &self,
        library: &Library,
        recipe: &Recipe,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Scenario, String> {
        let draft = |handicap| self.make_with_handicap(library, recipe, handicap);
        let first = levelling::by_forecast(library, self.lists_for(recipe)?.1.even_at, draft)?;
        Ok(levelling::by_play(library, first, draft, is_wanted))
    }

    /// The same at once, with its forces levelled only by the forecast.
    pub fn sketch(&self, library: &Library, recipe: &Recipe) -> Result<Scenario, String> {
        let draft = |handicap| self.make_with_handicap(library, recipe, handicap);
        Ok(levelling::by_forecast(library, self.lists_for(recipe)?.1.even_at, draft)?.battle.scenario)
    }

    fn lists_for(&self, recipe: &Recipe) -> Result<(&RuleSetLists, Terms), String> {
        let Recipe { rules, kind, .. } = recipe;
        let lists = self.by_rules.get(rules).ok_or(format!("the {rules} rules have no quick battles"))?;
        let terms = lists.kinds.get(kind.name()).ok_or(format!("the {rules} rules have no {} battles", kind.name()))?;
        Ok((lists, *terms))
    }

    /// A battle before it is levelled, with the usual odds of the side that makes the running multiplied by `handicap`.
    pub fn make_with_handicap(&self, library: &Library, recipe: &Recipe, handicap: f64) -> Result<Unlevelled, String> {
        let (lists, mut terms) = self.lists_for(recipe)?;
        terms.odds *= handicap;
        let blank = library.rule_set(&recipe.rules)?.catalogue(None).blank();
        let mut lots = Lots::for_recipe(recipe);
        let mut last_problem = String::new();
        for _ in 0..MAX_TRIES {
            let war = lots.pick(&lists.wars);
            let land = self.lands.get(&war.land).ok_or(format!("there is no land called {}", war.land))?;
            let draft = Draft::new(recipe, lists, terms, war, land, lots.fork());
            let runner = draft.near_side();
            let Some(scenario) = kinds::write(draft, blank.clone()) else { continue };
            match library.problems(&scenario).first() {
                Some(problem) => last_problem = problem.to_string(),
                None => return Ok(Unlevelled { scenario, runner }),
            }
        }
        Err(format!("seed {} gives no sound {} battle; try another. {last_problem}", recipe.seed, recipe.kind.name()))
    }
}
