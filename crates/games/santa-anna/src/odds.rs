//! The rolls that `adelante odds santa-anna` works out, by the same sums that a battle uses.

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::words::{counted, percent};
use adelante_engine::{Distribution, Keyed, Odds, Preview, chance};
use adelante_geometry::within;
use adelante_tabletop::catalogue::MAX_FIGURES;
use adelante_tabletop::text::odds::{explain_contest, key};

use crate::charts::{Charts, Edge, Multiplier, Weapon};
use crate::keys::Rule;
use crate::rules::fire::sum as fire;
use crate::rules::melee::sum as melee;
use crate::text::pool::{explain_pool, result, sum};

const GRADES: [Multiplier; 4] = [Multiplier::Superior, Multiplier::Average, Multiplier::Inferior, Multiplier::Unfit];

fn facts(are_grades: bool) -> Vec<(&'static str, Multiplier)> {
    Multiplier::options().into_iter().filter(|(_, fact)| GRADES.contains(fact) == are_grades).collect()
}

pub fn tables(charts: &Charts) -> Vec<Box<dyn OddsTable + '_>> {
    vec![Box::new(FireOdds(charts)), Box::new(MeleeOdds(charts))]
}

struct FireOdds<'a>(&'a Charts);

impl FireOdds<'_> {
    fn weapons(&self) -> Vec<(&str, &Weapon)> {
        self.0.weapons.iter().map(|(name, weapon)| (name.as_str(), weapon)).collect()
    }
}

impl OddsTable for FireOdds<'_> {
    fn name(&self) -> &'static str {
        "fire"
    }

    fn about(&self) -> &'static str {
        "the dice of a volley or a gun, and the chance of at least one hit"
    }

    fn keys(&self) -> Vec<OddsKey> {
        vec![
            key("weapon", format!("one of {}", names(&self.weapons()))),
            key("firers", "men, or guns (one gun if absent)"),
            key("range", "inches; guns fire roundshot beyond canister range"),
            key("marksmen", format!("one of {} (average if absent)", names(&facts(true)))),
            key("with", format!("any of {}", names(&facts(false)))),
            key("full-crew", "the figures that a gun began with, leaders included"),
            key("crew", "how many of them are left (all if absent)"),
            key("ranks", "the formed ranks that roundshot passes through (1 if absent)"),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let chart = &self.0.fire;
        let weapon = query.one_of("weapon", &self.weapons())?;
        let range = query.inches("range")?;
        let firers = query.count("firers", weapon.gun.map(|_| 1))?;
        let mut with = query.any_of("with", &facts(false))?;
        with.push(if query.has("marksmen") { query.one_of("marksmen", &facts(true))? } else { Multiplier::Average });
        if weapon.gun.is_some() && !within(range, chart.canister_range) {
            with.push(Multiplier::Roundshot);
        }
        if with.contains(&Multiplier::Rested) {
            with.push(Multiplier::Aimed);
        }
        let is_roundshot = with.contains(&Multiplier::Roundshot);
        if is_roundshot && weapon.gun.is_none() || query.has("ranks") && !is_roundshot {
            return Err("only a gun fires roundshot, and ranks= goes only with roundshot".into());
        }
        let is_shaken =
            [Multiplier::Disordered, Multiplier::Wavering, Multiplier::Broken].iter().any(|state| with.contains(state));
        let firers = if is_shaken && !within(range, chart.bands[1]) { 0 } else { firers };
        let mut pool = fire::pool(chart, weapon, std::iter::repeat_n(range, firers), &with);
        if query.has("crew") {
            if weapon.gun.is_none() {
                return Err("crew= goes only with a gun".into());
            }
            pool.factors.extend(fire::short_crew(chart, query.count("crew", None)?, query.count("full-crew", None)?));
        }
        let ranks = query.count("ranks", Some(1))?;
        if ranks > MAX_FIGURES as usize {
            return Err(format!("ranks= must be at most {MAX_FIGURES}, as many as a unit can have"));
        }
        let rolls = fire::roundshot_rolls(chart, ranks);
        let chances = pool.chances_over(rolls);

        let mut preview = Preview::new("Fire");
        explain_pool(&pool, &mut preview);
        if rolls > 1 {
            preview.line("For the ranks in its path", counted(rolls, "roll"), Rule::Roundshot);
        }
        preview.line("At least one hit", percent(chance::at_least(&chances, 1)), Rule::Fire);
        preview.odds = Some(Odds::new("At least one hit", 1.0 - chances[0]));
        preview.distribution = Some(Distribution { noun: "hit", chances });
        Ok(Working { dice: (pool.dice() * rolls) as u32, preview })
    }
}

struct MeleeOdds<'a>(&'a Charts);

impl OddsTable for MeleeOdds<'_> {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn about(&self) -> &'static str {
        "both sides' dice, and the chance that yours wins"
    }

    fn keys(&self) -> Vec<OddsKey> {
        vec![
            key("fighters", "the men in your first rank"),
            key("leaders", "your leaders' ratings, added up (0 if absent)"),
            key("with", format!("any of {}", names(&Edge::options()))),
            key("enemy-fighters", "the men in his first rank"),
            key("enemy-leaders", "his leaders' ratings, added up (0 if absent)"),
            key("enemy-with", "as with=, for him"),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let pool = |[fighters, leaders, with]: [&str; 3]| {
            Ok::<_, String>(melee::pool(
                &self.0.melee,
                query.count(fighters, None)?,
                query.count(leaders, Some(0))?,
                &query.any_of(with, &Edge::options())?,
            ))
        };
        let mine = pool(["fighters", "leaders", "with"])?;
        let theirs = pool(["enemy-fighters", "enemy-leaders", "enemy-with"])?;
        let mut preview = Preview::new("Melee");
        for (who, pool) in [("You", &mine), ("The enemy", &theirs)] {
            preview.line(format!("{who}: {}", sum(pool)), result(pool), Rule::Melee);
        }
        explain_contest(melee::odds(&mine, &theirs), Rule::Melee, &mut preview);
        Ok(Working { dice: mine.dice() as u32, preview })
    }
}
