//! The rolls that `adelante odds mexican-war` works out, by the same sums that a battle uses.

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::words::signed;

use super::charts::Charts;
use super::combat::factors::{Factor, Fighter, Pair, chance_of_most};
use super::fire::Salvo;
use super::fire::chart::{Row, Throw};
use super::prelude::*;
use crate::tabletop::odds::key;

const FIRERS: [(&str, (Nation, Salvo)); 4] = [
    ("us-infantry", (Nation::Us, Salvo::SmallArms)),
    ("mexican-infantry", (Nation::Mexican, Salvo::SmallArms)),
    ("us-guns", (Nation::Us, Salvo::Artillery)),
    ("mexican-guns", (Nation::Mexican, Salvo::Artillery)),
];

/// Each with its nation, its kind and whether it is regular.
const TROOPS: [(&str, (Nation, Kind, bool)); 14] = [
    ("us-regular-infantry", (Nation::Us, Kind::Infantry, true)),
    ("us-volunteer-infantry", (Nation::Us, Kind::Infantry, false)),
    ("us-regular-cavalry", (Nation::Us, Kind::Cavalry, true)),
    ("us-volunteer-cavalry", (Nation::Us, Kind::Cavalry, false)),
    ("us-guns", (Nation::Us, Kind::Artillery, true)),
    ("us-staff", (Nation::Us, Kind::Brigadier, true)),
    ("mexican-regular-infantry", (Nation::Mexican, Kind::Infantry, true)),
    ("mexican-militia-infantry", (Nation::Mexican, Kind::Infantry, false)),
    ("mexican-regular-cavalry", (Nation::Mexican, Kind::Cavalry, true)),
    ("mexican-militia-cavalry", (Nation::Mexican, Kind::Cavalry, false)),
    ("mexican-lancers", (Nation::Mexican, Kind::Lancers, true)),
    ("mexican-cuirassiers", (Nation::Mexican, Kind::Cuirassiers, true)),
    ("mexican-guns", (Nation::Mexican, Kind::Artillery, true)),
    ("mexican-staff", (Nation::Mexican, Kind::Brigadier, true)),
];

fn situations() -> [(&'static str, Factor); 4] {
    [Factor::Village, Factor::Square, Factor::Flank, Factor::FallingBack].map(|factor| (factor.name(), factor))
}

pub fn tables(charts: &Charts) -> Vec<Box<dyn OddsTable + '_>> {
    vec![Box::new(FireOdds(charts)), Box::new(MeleeOdds(charts))]
}

struct FireOdds<'a>(&'a Charts);

impl OddsTable for FireOdds<'_> {
    fn name(&self) -> &'static str {
        "fire"
    }

    fn about(&self) -> &'static str {
        "the faces that hit, and the chance of at least one hit"
    }

    fn keys(&self) -> Vec<OddsKey> {
        let chart = &self.0.fire;
        let (stand, shot, canister) = (chart.dice_a_stand, chart.shot_dice, chart.canister_dice);
        vec![
            key("firer", format!("one of {}; cavalry fires as infantry", names(&FIRERS))),
            key("target", format!("one of {}", names(&Row::options()))),
            key("dice", format!("{stand} for each stand, {shot} for a full crew, or {canister} with canister")),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let (firer, row) = (query.one_of("firer", &FIRERS)?, query.one_of("target", &Row::options())?);
        let (throw, mut preview) = (Throw::new(self.0, firer, row, query.count("dice", None)?), Preview::new("Fire"));
        throw.explain(&mut preview);
        Ok(Working { dice: throw.dice as u32, preview })
    }
}

struct MeleeOdds<'a>(&'a Charts);

fn fighter(query: &Query, troops: &str, with: &str) -> Result<Fighter, String> {
    let ((nation, kind, is_regular), mut situations) =
        (query.one_of(troops, &TROOPS)?, query.any_of(with, &situations())?);
    situations.sort();
    situations.dedup();
    if situations.contains(&Factor::Square) {
        let is_barred = [Factor::Village, Factor::Flank].iter().any(|other| situations.contains(other));
        if is_barred || kind != Kind::Infantry {
            return Err(format!("{with}=square is only for infantry, has no flank and cannot be in a village"));
        }
    }
    Ok(Fighter { nation, kind, is_regular, is_horse: !matches!(kind, Kind::Infantry | Kind::Artillery), situations })
}

impl OddsTable for MeleeOdds<'_> {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn about(&self) -> &'static str {
        "both sides' factors, and the chance that you win more pairs than you lose"
    }

    fn keys(&self) -> Vec<OddsKey> {
        vec![
            key("troops", format!("yours, one of {}", names(&TROOPS))),
            key("with", format!("any of {}; flank is for the side that is struck there", names(&situations()))),
            key("casualties", "on your stand in the last pair (0 if absent)"),
            key("enemy-troops", "as troops=, for him"),
            key("enemy-with", "as with=, for him"),
            key("enemy-casualties", "as casualties=, for him"),
            key("pairs", "the stands of the smaller unit (1 if absent)"),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let (own, enemy) = (fighter(query, "troops", "with")?, fighter(query, "enemy-troops", "enemy-with")?);
        let pair = |[mine, theirs]: [usize; 2]| {
            Pair([own.score(self.0, &enemy, mine as u32), enemy.score(self.0, &own, theirs as u32)])
        };
        let count = query.count("pairs", Some(1))?;
        let mut pairs: Vec<Pair> =
            (0..count.checked_sub(1).ok_or("pairs= must be at least 1")?).map(|_| pair([0; 2])).collect();
        let last = pair([query.count("casualties", Some(0))?, query.count("enemy-casualties", Some(0))?]);

        let mut preview = Preview::new("Close combat");
        for (score, who) in last.0.iter().zip(["You", "The enemy"]) {
            for modifier in &score.modifiers {
                preview.line(format!("{who}: {}", modifier.label), signed(modifier.amount), Rule::Combat.key());
            }
        }
        for (result, throws) in ["You win a throw", "It is rolled again", "You lose it"].into_iter().zip(last.throws())
        {
            preview.line(result, format!("{throws} in 36"), Rule::Combat.key());
        }
        pairs.push(last);
        let wins = chance_of_most(self.0, &pairs);
        preview.line(format!("You win most of {}", counted(count, "pair")), percent(wins), Rule::Combat.key());
        preview.odds = Some(Odds::new("You win", wins));
        Ok(Working { dice: count as u32, preview })
    }
}
