//! The charts, scenarios and quick battles of the checkout that this was built in, read as they now are.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use adelante_ai::{Doctrine, Judgement};
use adelante_brigade::Brigade;
use adelante_engine::{BuiltIn, Library, Scenario, Viewer};
use adelante_mexican_war::MexicanWar;
use adelante_quick::{QuickBattles, Recipe, Request, Unlevelled};
use adelante_santa_anna::SantaAnna;
use adelante_sword::Sword;
use anyhow::{Context, Error};

pub struct Checkout {
    pub library: Library,
    pub quick_battles: QuickBattles,
}

impl Checkout {
    pub fn read() -> anyhow::Result<Self> {
        let charts = |rules: &str| read(&path(&format!("assets/charts/{rules}.ron")));
        let mut library = Library {
            rule_sets: vec![
                Box::new(Sword::new(&charts(Sword::ID)?)?),
                Box::new(SantaAnna::new(&charts(SantaAnna::ID)?)?),
                Box::new(MexicanWar::new(&charts(MexicanWar::ID)?)?),
                Box::new(Brigade::new(&charts(Brigade::ID)?)?),
            ],
            scenarios: Vec::new(),
        };
        for (id, text) in texts_in("scenarios")? {
            library.scenarios.push(BuiltIn { id, scenario: Arc::new(Scenario::parse(&text)?) });
        }
        let lists = texts_in("assets/quick")?;
        let lists = lists.iter().map(|(rules, text)| (rules.clone(), text.as_str()));
        Ok(Self { library, quick_battles: QuickBattles::new(&read(&path("assets/quick-lands.ron"))?, lists)? })
    }

    /// The ids of these rule sets, or of all if none is named.
    pub fn rule_sets(&self, named: &[String]) -> anyhow::Result<Vec<&'static str>> {
        if named.is_empty() {
            return Ok(self.library.rule_sets.iter().map(|rules| rules.id()).collect());
        }
        named.iter().map(|id| Ok(self.library.rule_set(id).map_err(Error::msg)?.id())).collect()
    }

    pub fn quick_battle(&self, request: &Request) -> anyhow::Result<Scenario> {
        let recipe = self.quick_battles.recipe(&self.library, request).map_err(Error::msg)?;
        self.quick_battles.make(&self.library, &recipe).map_err(Error::msg)
    }

    /// Levelled only by the forecast, which is enough for a battle that is played from both sides.
    pub fn sketch(&self, request: &Request) -> anyhow::Result<(Recipe, Scenario)> {
        let recipe = self.quick_battles.recipe(&self.library, request).map_err(Error::msg)?;
        let scenario = self.quick_battles.sketch(&self.library, &recipe).map_err(Error::msg)?;
        Ok((recipe, scenario))
    }

    pub fn unlevelled(&self, request: &Request, handicap: f64) -> anyhow::Result<(Recipe, Unlevelled)> {
        let recipe = self.quick_battles.recipe(&self.library, request).map_err(Error::msg)?;
        let battle = self.quick_battles.make_with_handicap(&self.library, &recipe, handicap).map_err(Error::msg)?;
        Ok((recipe, battle))
    }

    /// As its file now has it, which may be newer than this program.
    pub fn judgement(&self, rules: &str) -> anyhow::Result<Judgement> {
        let example = self.library.scenarios.iter().find(|built_in| built_in.scenario.rules == rules);
        let battle = self.library.start(example.context("no built-in battle has those rules")?.scenario.clone(), 0)?;
        let built_in = Doctrine::of(battle.world(Viewer::Umpire)).context("those rules have no tactics")?.judgement();
        built_in.read(&read(&judgement_file(rules))?).map_err(Error::msg)
    }
}

pub fn judgement_file(rules: &str) -> PathBuf {
    path(&format!("crates/games/{rules}/judgement.ron"))
}

fn path(within: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(within)
}

fn read(file: &Path) -> anyhow::Result<String> {
    std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

/// Each file of a folder by its name less the ending, in order.
fn texts_in(folder: &str) -> anyhow::Result<Vec<(String, String)>> {
    let mut texts = Vec::new();
    for entry in std::fs::read_dir(path(folder))? {
        let file = entry?.path();
        texts.push((file.file_stem().unwrap_or_default().to_string_lossy().into_owned(), read(&file)?));
    }
    texts.sort();
    Ok(texts)
}
