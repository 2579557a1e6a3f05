//! Charges, pursuits and melees.

use adelante_tabletop::text::marks;
use adelante_tabletop::text::movement::{explain_hindrances, hindrances};

use super::pool::{labelled, result, sum};
use super::prelude::*;
use crate::rules::fire::Gunnery;
use crate::rules::melee::charge::{CannotCharge, Charge};
use crate::rules::melee::reply::{Declined, may_reply};
use crate::rules::melee::sum::{MeleeDice, odds};
use crate::rules::melee::ties::RodeThrough;
use crate::rules::melee::{ChargeStopped, Fighter, MeleeFought};
use crate::rules::morale::withdrawal::Withdrawals;

pub fn preview_charge(
    InRef(charge): InRef<Charge>,
    table: Table,
    names: Names,
    dice: MeleeDice,
    withdrawals: Withdrawals,
    gunnery: Gunnery,
    held: PerUnit<Points>,
) -> Preview {
    let clash = charge.clash;
    let defender = table.unit(clash.defender);
    let length = charge.whole_path.length();
    let means = if clash.is_by_ladder { " by ladder" } else { "" };
    let mut preview =
        Preview::new(format!("{}: charge {}{means}", names.unit(clash.charger), names.unit(clash.defender)));
    preview.line("To contact", format!("{}, {}", inches(length), points(charge.cost)), Rule::Charges);
    explain_hindrances(&charge.stop, &names, Rule::Formations, &mut preview);

    if withdrawals.gives_up(defender) {
        preview.line("Routed, with no leader", "surrenders on contact", Rule::Surrender);
    } else {
        explain_melee(charge, &table, &names, &dice, &mut preview);
    }
    let wins = charge.chance_of_winning(&table, &dice, &withdrawals);
    preview.odds = Some(Odds::new("Wins the melee", wins));
    preview.outlook = Some(wins);
    if may_reply(&gunnery, defender, held.of(defender)) {
        preview.risks.push(Odds::new("The target is loaded, and may fire first", 1.0));
    }
    preview.marks = marks::of_charge(&charge.whole_path, Some(&charge.moved.placing), length, wins);
    preview
}

/// Adds each side's dice to a preview.
fn explain_melee(charge: &Charge, table: &Table, names: &Names, dice: &MeleeDice, preview: &mut Preview) {
    let clash = charge.clash;
    let [attack, defence] = charge.pools(table, dice);
    for (unit, pool) in [(clash.charger, &attack), (clash.defender, &defence)] {
        preview.line(format!("{}: {}", names.unit(unit), sum(pool)), result(pool), Rule::Melee);
    }
    preview.line("Wins / ties / loses", odds(&attack, &defence).map(percent).join(" / "), Rule::Melee);
}

pub fn preview_decline(InRef(declined): InRef<Declined>) -> Preview {
    Preview::new(match declined {
        Declined::ToFire(_) => "Hold fire, and fight",
        Declined::ToPursue => "Let them go",
    })
}

impl Loggable for Charge {
    fn entry(&self, names: &Names) -> Event {
        let verb = if self.is_pursuit { "pursued" } else { "charged" };
        let way = inches(self.whole_path.length()) + &hindrances(&self.stop, names);
        let deed = format!("{verb} {}: {way}, for {}", names.unit(self.clash.defender), points(self.cost));
        names
            .deed(verb, Rule::Charges, self.clash.charger, deed)
            .with_target(self.clash.defender)
            .meaning(Gist::Charged)
            .showing(self.moved.willingly())
    }
}

impl Loggable for ChargeStopped {
    fn entry(&self, names: &Names) -> Event {
        let Self(clash) = self;
        let text = format!("The charge of {} was stopped.", names.unit(clash.charger));
        about(names, "charge-stopped", Rule::Charges, clash.charger, text)
            .with_target(clash.defender)
            .meaning(Gist::Balked)
    }
}

impl Loggable for MeleeFought<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { charger, defender } = *self;
        let name = |fighter: &Fighter| names.unit(fighter.unit.id);
        let [winner, loser] =
            if charger.rolled.hits > defender.rolled.hits { [charger, defender] } else { [defender, charger] };
        let score = winner.rolled.hits;
        let event = if score == loser.rolled.hits {
            let text = format!("{} and {} tied, {score} all.", name(charger), name(defender));
            about(names, "melee-tied", Rule::Melee, winner.unit.id, text)
        } else {
            names
                .deed(
                    "melee",
                    Rule::Melee,
                    winner.unit.id,
                    format!("beat {}, {score} to {}", name(loser), loser.rolled.hits),
                )
                .meaning(Gist::Won)
        };
        let roll = |fighter: &Fighter| {
            labelled(format!("{}: {}", name(fighter), sum(&fighter.pool)), &fighter.rolled).by(fighter.unit.side)
        };
        event
            .rolling([roll(charger), roll(defender)])
            .showing(Happening::Clashed { units: [charger.unit.id, defender.unit.id] })
    }
}

impl Loggable for RodeThrough {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("rode {} on, through the enemy", inches(self.distance));
        names
            .deed("rode-through", Rule::Melee, self.moved.unit, deed)
            .with_target(self.enemy)
            .showing(self.moved.forced())
    }
}

impl Worded for CannotCharge {
    fn words(&self, names: &Names) -> String {
        let too_far = |target, length| format!("Too far to charge: {} is {} away", names.unit(target), inches(length));
        match *self {
            Self::OwnSide => "That is your own side.".into(),
            Self::NobodyThere => "Nobody is there to charge. Move up to a gun to capture it.".into(),
            Self::HorseAtHouse => "Horse cannot charge a house.".into(),
            Self::FoughtEnough => "These two have fought as often as they may this turn.".into(),
            Self::OutOfReach { reach } => format!("Too far: its points take it only {}.", inches(reach)),
            Self::NoWayThrough(target) => format!("There is no way through to {}.", names.unit(target)),
            Self::PastCap { target, length, cap_left } => {
                format!("{}, and it may go only {} more this turn.", too_far(target, length), inches(cap_left))
            }
            Self::TooFewPoints { target, length, cost, points: held } => {
                format!("{}, which needs {}, and it has {held}.", too_far(target, length), points(cost))
            }
            Self::NoRoom(target) => format!("There is no room to get at {}.", names.unit(target)),
        }
    }
}
