//! The rolls that `adelante odds brigade` works out, by the same sums that a battle uses.

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::words::percent;
use adelante_engine::{Keyed, Preview};
use adelante_tabletop::text::odds::{explain_contest, key};

use crate::charts::{Charts, Losses};
use crate::keys::Rule;
use crate::rules::fire::HitTable;
use crate::rules::melee::{Factor, Score};
use crate::text::fire::explain_hit_table;
use crate::text::melee::explain_score;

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
        let open = i32::from(self.0.fire.hit_chance);
        let cover = i32::from(self.0.fire.cover);
        vec![key(
            "poh",
            format!("the probability of hit, in percent: {open} in the open, {} against cover", open + cover),
        )]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let hit_table = HitTable::new(self.0, query.count("poh", None)? as i32, 0);
        let mut preview = Preview::new("Fire");
        explain_hit_table(self.0, &hit_table, Losses::NONE, &mut preview);
        if let Some(odds) = preview.odds.clone() {
            preview.line(odds.label, percent(odds.chance), Rule::Fire);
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
            key("with", format!("any of {}", names(&Factor::options()))),
            key("enemy-el", "his brigade's efficiency level"),
            key("enemy-points", "the combat points that he bids (0 if absent)"),
            key("enemy-with", "as with=, for him"),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let score = |[level, points, with]: [&str; 3]| {
            let score = Score::new(self.0, query.count(level, None)? as u32, &query.any_of(with, &Factor::options())?);
            Ok::<_, String>(score.with_bid(query.count(points, Some(0))? as u32))
        };
        let mine = score(["el", "points", "with"])?;
        let theirs = score(["enemy-el", "enemy-points", "enemy-with"])?;
        let mut preview = Preview::new("Melee");
        explain_score("You", &mine, &mut preview);
        explain_score("The enemy", &theirs, &mut preview);
        explain_contest(mine.odds_against(&theirs), Rule::Melee, &mut preview);
        Ok(Working { dice: 1, preview })
    }
}
