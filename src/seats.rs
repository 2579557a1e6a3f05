//! `--player SIDE=WHO`: who commands each side.

use std::str::FromStr;

use adelante_ai::Level;
use adelante_engine::{Scenario, spelling, words};

use crate::failure::Usage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Human,
    Computer(Level),
}

impl Controller {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Human].into_iter().chain(Level::ALL.map(Self::Computer))
    }

    /// Its name on the command line and in a save.
    pub fn id(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.id(),
        }
    }
}

impl FromStr for Controller {
    type Err = String;

    fn from_str(who: &str) -> Result<Self, String> {
        let ids: Vec<&str> = Self::all().map(Self::id).collect();
        let found = spelling::find_name(who, &ids).and_then(|place| Self::all().nth(place));
        found.ok_or_else(|| words::unknown("player", who, ids))
    }
}

/// One `--player` option. Its side is checked once the scenario is known.
#[derive(Clone, Debug)]
pub struct Assignment {
    side: String,
    controller: Controller,
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (side, who) = text.rsplit_once('=').ok_or("write it as SIDE=WHO, such as chile=normal")?;
        Ok(Self { side: side.to_owned(), controller: who.parse()? })
    }
}

/// Each side's controller: the one assigned to it, or else its default.
pub fn assign(
    assignments: &[Assignment],
    scenario: &Scenario,
    defaults: [Controller; 2],
) -> Result<[Controller; 2], Usage> {
    let mut given = [None; 2];
    for Assignment { side, controller } in assignments {
        if given[scenario.side_named(side).map_err(Usage)?.index()].replace(*controller).is_some() {
            return Err(Usage(format!("--player is given twice for \"{side}\"")));
        }
    }
    Ok([0, 1].map(|side| given[side].unwrap_or(defaults[side])))
}
