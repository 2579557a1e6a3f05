//! The rolls that `adelante odds brigade` works out, by the same sums that a battle uses.

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};

use super::fire::HitChance;
use super::prelude::*;
use super::score::{self, Edge, Score};
use crate::tabletop::odds::{explain_contest, key};

pub fn tables(charts: &Charts) -> Vec<Box<dyn OddsTable + '_>> {
    vec![Box::new(FireOdds(charts)), Box::new(MeleeOdds(charts))]
}

struct FireOdds<'a>(&'a Charts);

impl OddsTable for FireOdds<'_> {
    fn name(&self) -> &'static str {
        "fire"
    }

    fn about(&self) -> &'static str {
        "the hit table for one shot, and the chance of at least one big D"
    }

    fn keys(&self) -> Vec<OddsKey> {
        let (open, cover) = (i32::from(self.0.fire.hit_chance), i32::from(self.0.fire.cover));
        vec![key(
            "poh",
            format!("the probability of hit, in percent: {open} in the open, {} against cover", open + cover),
        )]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let chance = HitChance { usual: query.count("poh", None)? as i32, modifiers: Vec::new() };
        let mut preview = Preview::new("Fire");
        chance.explain(self.0, Losses::NONE, &mut preview);
        if let Some(odds) = preview.odds.clone() {
            preview.line(odds.label, percent(odds.chance), Rule::Fire.key());
        }
        Ok(Working { dice: 1, preview })
    }
}

struct MeleeOdds<'a>(&'a Charts);

impl OddsTable for MeleeOdds<'_> {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn about(&self) -> &'static str {
        "both sides' scores, and the chance that yours is higher"
    }

    fn keys(&self) -> Vec<OddsKey> {
        vec![
            key("el", "your brigade's efficiency level"),
            key("points", "the combat points that you bid (0 if absent)"),
            key("with", format!("any of {}", names(&Edge::options()))),
            key("enemy-el", "his brigade's efficiency level"),
            key("enemy-points", "the combat points that he bids (0 if absent)"),
            key("enemy-with", "as with=, for him"),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let score = |[level, points, with]: [&str; 3]| {
            let score = Score::new(self.0, query.count(level, None)? as u32, &query.any_of(with, &Edge::options())?);
            Ok::<_, String>(score.with_bid(query.count(points, Some(0))? as u32))
        };
        let (mine, theirs) = (score(["el", "points", "with"])?, score(["enemy-el", "enemy-points", "enemy-with"])?);
        let mut preview = Preview::new("Melee");
        mine.explain("You", &mut preview);
        theirs.explain("The enemy", &mut preview);
        explain_contest(score::odds(&mine, &theirs), Rule::Melee.key(), &mut preview);
        Ok(Working { dice: 1, preview })
    }
}
