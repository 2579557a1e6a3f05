//! `--player SIDE=WHO`: who commands each side.

use std::str::FromStr;

use adelante_ai::Level;
use adelante_engine::{Scenario, words};

use crate::Usage;

const HUMAN: &str = "human";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Human,
    Computer(Level),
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
        let controller = match Level::ALL.into_iter().find(|level| level.id() == who) {
            Some(level) => Controller::Computer(level),
            None if who == HUMAN => Controller::Human,
            None => return Err(words::unknown("player", who, [HUMAN].into_iter().chain(Level::ALL.map(Level::id)))),
        };
        Ok(Self { side: side.to_owned(), controller })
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
