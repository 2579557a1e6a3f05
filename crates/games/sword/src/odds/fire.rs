//! `adelante odds sword fire`.

use adelante_engine::Preview;
use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::words::{inches, percent};
use adelante_geometry::within;
use adelante_tabletop::charts::look_up;
use adelante_tabletop::text::odds::key;

use crate::charts::Charts;
use crate::keys::Rule;
use crate::rules::fire::volley::{Pool, PoolName};
use crate::text::fire::explain_pools;

/// The printed rows, each as a weapon of the charts and one of its bands.
const ROWS: [(&str, (&str, usize)); 8] = [
    ("french-rifle", ("french-rifle", 0)),
    ("french-carbine", ("french-carbine", 0)),
    ("mexican-rifle", ("mexican-rifle", 0)),
    ("mexican-carbine", ("mexican-carbine", 0)),
    ("gun-canister", ("gun", 0)),
    ("gun-shell", ("gun", 1)),
    ("mountain-canister", ("mountain-gun", 0)),
    ("mountain-shell", ("mountain-gun", 1)),
];

const CLASSES: [(&str, usize); 4] = [("1", 0), ("2", 1), ("3", 2), ("4", 3)];
const TARGETS: [&str; 4] = [
    "close order in the open",
    "open order or gunners in the open",
    "prone, or in woods or rough ground",
    "behind a wall or in a house",
];

pub struct FireOdds<'a>(pub &'a Charts);

impl OddsTable for FireOdds<'_> {
    fn name(&self) -> &'static str {
        "fire"
    }

    fn about(&self) -> &'static str {
        "a volley's dice, and the chance of at least one hit"
    }

    fn keys(&self) -> Vec<OddsKey> {
        let classes = CLASSES.map(|(number, column)| format!("{number} {}", TARGETS[column]));
        vec![
            key("weapon", format!("one of {}; a smoothbore is a mountain gun", names(&ROWS))),
            key("firers", "the figures or gunners who fire"),
            key("range", "in inches"),
            key("class", format!("the target: {}", classes.join("; "))),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let (name, band) = query.one_of("weapon", &ROWS)?;
        let firers = query.count("firers", None)?;
        let range = query.inches("range")?;
        let column = query.one_of("class", &CLASSES)?;
        let (_, weapon) = look_up("weapon", &self.0.weapons, name)?;
        let row = weapon.bands.get(band).and_then(|band| Some((band, band.hits?)));
        let (band, hits) = row.ok_or_else(|| format!("the charts have no such row for \"{name}\""))?;

        let mut preview = Preview::new("Fire");
        let is_in_range = within(range, band.range);
        let verdict = if is_in_range { "within" } else { "out of range at over" };
        preview.line("Range", format!("{}, {verdict} {}", inches(range), inches(band.range)), Rule::Weapons);
        preview.line(format!("Target {}", TARGETS[column]), format!("class {}", column + 1), Rule::Cover);
        let name = PoolName { weapon: &weapon.name, band: band.name.as_deref(), class: None };
        let dice = if is_in_range { firers * usize::from(weapon.dice) } else { 0 };
        let pool = Pool { label: name.to_string(), dice, printed: hits[column], needed: hits[column] };
        let any_hit = explain_pools(&[pool], &mut preview);
        preview.line("At least one hit", percent(any_hit), Rule::Fire);
        Ok(Working { dice: dice as u32, preview })
    }
}
