//! The rolls that `adelante odds mexican-war` works out, by the same sums that a battle uses.

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::words::{counted, percent};
use adelante_engine::{Keyed, Odds, Preview};
use adelante_tabletop::text::odds::key;

use crate::charts::{Charts, Factor};
use crate::keys::{Kind, Nation, Rule};
use crate::rules::combat::factors::{Fighter, Pair, THROWS, chance_of_most};
use crate::rules::fire::{FireDice, Row, Salvo};
use crate::text::combat::explain_score;
use crate::text::fire::explain_dice;

const FIRERS: [(&str, (Nation, Salvo)); 4] = [
    ("us-infantry", (Nation::Us, Salvo::SmallArms)),
    ("mexican-infantry", (Nation::Mexican, Salvo::SmallArms)),
    ("us-guns", (Nation::Us, Salvo::Artillery)),
    ("mexican-guns", (Nation::Mexican, Salvo::Artillery)),
];

/// Each with its nation, its kind and whether it is regular.
const TROOPS: [(&str, (Nation, Kind, bool)); 15] = [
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
    ("mexican-militia-lancers", (Nation::Mexican, Kind::Lancers, false)),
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
        let stand = self.0.fire.dice_a_stand;
        let shot = self.0.fire.shot_dice;
        let canister = self.0.fire.canister_dice;
        vec![
            key("firer", format!("one of {}; cavalry fires as infantry", names(&FIRERS))),
            key("target", format!("one of {}", names(&Row::options()))),
            key("dice", format!("{stand} for each stand, {shot} for a full crew, or {canister} with canister")),
        ]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let (nation, salvo) = query.one_of("firer", &FIRERS)?;
        let row = query.one_of("target", &Row::options())?;
        let dice = FireDice::new(self.0, nation, salvo, row, query.count("dice", None)?);
        let mut preview = Preview::new("Fire");
        explain_dice(dice, &mut preview);
        Ok(Working { dice: dice.count as u32, preview })
    }
}

struct MeleeOdds<'a>(&'a Charts);

fn fighter(query: &Query, troops: &str, with: &str) -> Result<Fighter, String> {
    let (nation, kind, is_regular) = query.one_of(troops, &TROOPS)?;
    let mut situations = query.any_of(with, &situations())?;
    situations.sort();
    situations.dedup();
    if situations.contains(&Factor::Square) {
        let is_barred = [Factor::Village, Factor::Flank].iter().any(|other| situations.contains(other));
        if is_barred || kind != Kind::Infantry {
            return Err(format!("{with}=square is only for infantry, has no flank and cannot be in a village"));
        }
    }
    Ok(Fighter {
        nation,
        kind,
        is_regular,
        plus: 0,
        is_horse: !matches!(kind, Kind::Infantry | Kind::Artillery),
        situations,
    })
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
        let own = fighter(query, "troops", "with")?;
        let enemy = fighter(query, "enemy-troops", "enemy-with")?;
        let count = query.count("pairs", Some(1))?;
        if count == 0 {
            return Err("pairs= must be at least 1".into());
        }
        let casualties = query.count("casualties", Some(0))? as u32;
        let enemy_casualties = query.count("enemy-casualties", Some(0))? as u32;
        let last = Pair::new(self.0, &own, casualties, &enemy, enemy_casualties);

        let mut preview = Preview::new("Close combat");
        explain_score("You", &last.attacker, &mut preview);
        explain_score("The enemy", &last.defender, &mut preview);
        let throws = last.throws();
        preview.line("You win a throw", format!("{} in {THROWS}", throws.wins), Rule::Combat);
        preview.line("It is rolled again", format!("{} in {THROWS}", throws.rolled_again), Rule::Combat);
        preview.line("You lose it", format!("{} in {THROWS}", throws.losses), Rule::Combat);

        let mut pairs: Vec<Pair> = (1..count).map(|_| Pair::new(self.0, &own, 0, &enemy, 0)).collect();
        pairs.push(last);
        let wins = chance_of_most(self.0, &pairs);
        preview.line(format!("You win most of {}", counted(count, "pair")), percent(wins), Rule::Combat);
        preview.odds = Some(Odds::new("You win", wins));
        Ok(Working { dice: count as u32, preview })
    }
}
