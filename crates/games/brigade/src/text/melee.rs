//! Charges, bids and melees.

use adelante_engine::Roll;
use adelante_tabletop::text::battle::phase_heading;
use adelante_tabletop::text::marks;

use super::prelude::*;
use super::{dice, movement};
use crate::components::Charging;
use crate::rules::charge::{CannotCharge, Charge};
use crate::rules::dice::{ActionDice, DieUse};
use crate::rules::melee::{Bid, Fight, MeleeFought, Score, Share, TownEntered};
use crate::rules::sequence::MELEE;

pub fn explain_score(who: &str, score: &Score, preview: &mut Preview) {
    for modifier in &score.0 {
        preview.line(format!("{who}: {}", modifier.label), signed(modifier.amount), Rule::Melee);
    }
}

/// The unit or the town that is charged.
fn charged(names: &Names, charging: Charging) -> String {
    match charging {
        Charging::Unit { target, .. } => names.unit(target).to_string(),
        Charging::Town(town) => names.feature(town),
    }
}

pub fn preview_charge(
    InRef(charge): InRef<Charge>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    brigades: Brigades,
    action_dice: ActionDice,
) -> Preview {
    let charger = table.unit(charge.moved.unit);
    let attack = Score::of_attacker(&charts, &brigades, charger, charge.charging);
    let defence = Score::of_defender(&charts, &brigades, table.unit(charge.defender));
    let wins = attack.chance_to_beat(&defence);

    let mut preview = Preview::new(format!("{}: charge {}", names.unit(charger.id), charged(&names, charge.charging)));
    movement::explain_route(&charts, &charge.route, &mut preview);
    dice::explain(&action_dice, charger, DieUse::Move, &mut preview);
    explain_score(&names.unit(charger.id).name, &attack, &mut preview);
    explain_score(&names.unit(charge.defender).name, &defence, &mut preview);
    preview.line("Wins the melee, bids aside", percent(wins), Rule::Melee);
    preview.odds = Some(Odds::new("Wins the melee, bids aside", wins));
    preview.outlook = Some(wins);
    preview.marks = marks::of_charge(&charge.moved.path, Some(&charge.moved.placing), charge.route.path.length(), wins);
    preview
}

impl Loggable for Charge {
    fn entry(&self, names: &Names) -> Event {
        let flank =
            if matches!(self.charging, Charging::Unit { is_in_flank: true, .. }) { " in the flank" } else { "" };
        let deed =
            format!("charged {}{flank}, from {}", charged(names, self.charging), inches(self.route.path.length()));
        names
            .deed("charged", Rule::Charges, self.moved.unit, deed)
            .with_target(self.defender)
            .meaning(Gist::Charged)
            .showing(self.moved.willingly())
    }
}

impl Worded for CannotCharge {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::OwnSide => "That is your own side.".into(),
            Self::HasLeftTheField => "It has left the field.".into(),
            Self::NoWayThrough(target) => format!("There is no way through to {}.", names.unit(target)),
            Self::TooFar { counts_as, reach } => {
                format!("Too far: the way counts as {}, and a move is {}.", inches(counts_as), inches(reach))
            }
            Self::NoRoom(target) => format!("There is no room to get at {}.", names.unit(target)),
        }
    }
}

/// "1st Ohio against 4th Texas".
pub fn title(fight: &Fight, names: &Names) -> String {
    format!("{} against {}", names.unit(fight.attacker), names.unit(fight.defender))
}

impl Loggable for Fight {
    fn entry(&self, names: &Names) -> Event {
        Event { rule: Rule::Melee.key(), ..phase_heading(MELEE.place, format!("Melee: {}", title(self, names))) }
    }
}

fn amount(bid: &Bid) -> String {
    if bid.points == 0 { "nothing".into() } else { counted(bid.points as usize, "combat point") }
}

pub fn preview_bid(
    InRef(bid): InRef<Bid>,
    fight: Res<Fight>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    brigades: Brigades,
    pools: Res<Pools>,
) -> Preview {
    explain_bid(bid, &fight, &table, &names, &charts, &brigades, &pools)
}

/// Nothing here reads the other side's bid.
pub fn explain_bid(
    bid: &Bid,
    fight: &Fight,
    table: &Table,
    names: &Names,
    charts: &Charts,
    brigades: &Brigades,
    pools: &Pools,
) -> Preview {
    let mut fighters = fight.fighters(table, charts, brigades);
    fighters.sort_by_key(|fighter| fighter.unit.side != bid.side);
    let [own, enemy] = fighters;
    let own_score = own.score.with_bid(bid.points);
    let mut preview = Preview::new(format!("Bid {}", amount(bid)));
    explain_score(&names.unit(own.unit.id).name, &own_score, &mut preview);
    explain_score(&names.unit(enemy.unit.id).name, &enemy.score, &mut preview);

    let wins = own_score.chance_to_beat(&enemy.score);
    let enemy_pool = pools.of(bid.side.enemy()).combat;
    if enemy_pool > 0 {
        let at_worst = own_score.chance_to_beat(&enemy.score.with_bid(enemy_pool));
        preview.line(format!("Wins if he bids all {enemy_pool}"), percent(at_worst), Rule::Bids);
    }
    let label = if enemy_pool > 0 { "Wins if he bids nothing" } else { "Wins" };
    preview.line(label, percent(wins), Rule::Melee);
    preview.odds = Some(Odds::new(label, wins));
    preview
}

impl Loggable for Bid {
    fn entry(&self, names: &Names) -> Event {
        Event::new("bid", Rule::Bids, format!("{} bid {}.", names.side(self.side), amount(self)))
    }
}

impl Loggable for MeleeFought {
    fn entry(&self, names: &Names) -> Event {
        let Self { attacker, defender } = self;
        let (winner, loser) = if self.attacker_won() { (attacker, defender) } else { (defender, attacker) };
        let result = if winner.total == loser.total {
            format!("held off {}, {} all", names.unit(loser.unit), winner.total)
        } else {
            format!("beat {}, {} to {}", names.unit(loser.unit), winner.total, loser.total)
        };
        let cost = |share: &Share| format!("{} on {}", share.losses, brigade_name(names, share.brigade));
        let roll = |share: &Share| {
            Roll { label: names.unit(share.unit).to_string(), ..share.roll.clone() }
                .needing(format!("scores {}", share.total))
                .by(names.unit(share.unit).side)
        };
        names
            .deed("melee", Rule::Melee, winner.unit, format!("{result}: {}, and {}", cost(loser), cost(winner)))
            .meaning(Gist::Won)
            .rolling([roll(attacker), roll(defender)])
            .revealing()
            .showing(Happening::Clashed { units: [attacker.unit, defender.unit] })
    }
}

impl Loggable for TownEntered<'_> {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("entered {}", names.feature(self.town));
        names.deed("entered-town", Rule::Towns, self.moved.unit, deed).showing(self.moved.willingly())
    }
}
