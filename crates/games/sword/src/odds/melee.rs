//! `adelante odds sword melee`.

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::words::percent;
use adelante_engine::{Odds, Preview};
use adelante_tabletop::text::odds::key;

use crate::charts::{Charts, MeleeRow};
use crate::keys::Rule;
use crate::rules::melee::bonuses::{Bonuses, Factor, Matchup};
use crate::rules::melee::outlook::{Party, chance_of_winning};
use crate::text::melee::explain_matchup;

/// As many as a unit can have.
const MAX_FIGHTERS: usize = adelante_tabletop::catalogue::MAX_FIGURES as usize;

#[derive(Clone, Copy, PartialEq)]
enum With {
    Factor(Factor),
    Leader,
    Stragglers,
}

const EITHER: [(&str, With); 4] = [
    ("atop-wall", With::Factor(Factor::AtopWall)),
    ("horse", With::Factor(Factor::Horse)),
    ("lancers", With::Factor(Factor::Lancers)),
    ("leader", With::Leader),
];
const CHARGER: [(&str, With); 2] =
    [("close-order", With::Factor(Factor::ChargingInMass)), ("stragglers", With::Stragglers)];
const TARGET: [(&str, With); 4] = [
    ("close-order", With::Factor(Factor::CloseOrder)),
    ("square", With::Factor(Factor::Square)),
    ("building", With::Factor(Factor::Stronghold("in a building"))),
    ("fort", With::Factor(Factor::Stronghold("defending a fort"))),
];

pub struct MeleeOdds<'a>(pub &'a Charts);

/// One side of the question.
struct Fighters {
    count: usize,
    with: Vec<With>,
    bonuses: Bonuses,
}

impl Fighters {
    fn party(&self) -> Party {
        Party::new(self.count, self.with.contains(&With::Leader))
    }
}

impl MeleeOdds<'_> {
    fn rows(&self) -> Vec<(&str, &MeleeRow)> {
        let classes = self.0.classes.iter().map(|(name, class)| (name.as_str(), &class.melee));
        classes.chain([("gunners", &self.0.melee.gunners)]).collect()
    }

    fn read(
        &self,
        query: &Query,
        [fighters, troops, with]: [&str; 3],
        own: &[(&str, With)],
    ) -> Result<Fighters, String> {
        let count = query.count(fighters, None)?;
        if !(1..=MAX_FIGHTERS).contains(&count) {
            return Err(format!("{fighters}= must be from 1 to {MAX_FIGHTERS}"));
        }
        let row = query.one_of(troops, &self.rows())?;
        let given = query.any_of(with, &[own, &EITHER].concat())?;
        let factors: Vec<Factor> = given
            .iter()
            .filter_map(|with| if let With::Factor(factor) = with { Some(*factor) } else { None })
            .collect();
        let is_mounted = factors.iter().any(|factor| matches!(factor, Factor::Horse | Factor::Lancers));
        if is_mounted && (given.contains(&With::Stragglers) || factors.contains(&Factor::Square)) {
            return Err(format!("{with}=: only foot forms square or sheds stragglers"));
        }
        Ok(Fighters { count, with: given, bonuses: Bonuses::new(&self.0.melee, row, &factors) })
    }
}

impl OddsTable for MeleeOdds<'_> {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn about(&self) -> &'static str {
        "the chance that a charge which has closed wins the duels against a target that has stood"
    }

    fn keys(&self) -> Vec<OddsKey> {
        vec![
            key("fighters", "the charging figures, any leader among them"),
            key("troops", format!("one of {}", names(&self.rows()))),
            key("with", format!("any of {}, {}; stragglers takes off a D6", names(&EITHER), names(&CHARGER))),
            key("enemy-fighters", "the target's figures, any leader among them"),
            key("enemy-troops", "as troops=, for the target"),
            key("enemy-with", format!("any of {}, {}", names(&EITHER), names(&TARGET))),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let mine = self.read(query, ["fighters", "troops", "with"], &CHARGER)?;
        let theirs = self.read(query, ["enemy-fighters", "enemy-troops", "enemy-with"], &TARGET)?;
        let parties = [mine.party(), theirs.party()];
        let sheds = mine.with.contains(&With::Stragglers);
        let matchup = Matchup { charger: mine.bonuses, defender: theirs.bonuses };
        let wins = chance_of_winning(&matchup, parties[0], parties[1], sheds);

        let mut preview = Preview::new(format!("Melee, {} against {}", mine.count, theirs.count));
        explain_matchup(&matchup, &mut preview);
        preview.line("The charger wins each duel", percent(matchup.duel_chance([false; 2])), Rule::Duels);
        preview.line("The charger wins the melee", percent(wins), Rule::Duels);
        preview.odds = Some(Odds::new("The charger wins", wins));
        Ok(Working { dice: mine.count.min(theirs.count) as u32, preview })
    }
}
