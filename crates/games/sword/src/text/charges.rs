//! Charges, and what will follow if one reaches.

use adelante_tabletop::placing::Obstacle;
use adelante_tabletop::text::marks;
use adelante_tabletop::text::movement::{explain_hindrances, hindrances};

use super::fire::explain_armour;
use super::melee::explain_matchup;
use super::moves::{dice_for, hazard_risks, leaderless_risk, move_rolls};
use super::prelude::*;
use crate::rules::melee::Melees;
use crate::rules::melee::prospects::{Fight, Prospects};
use crate::rules::movement::charge::{CannotCharge, Charge, Charged, NoCharge};

pub fn preview(InRef(charge): InRef<Charge>, table: Table, names: Names, melees: Melees) -> Preview {
    let Charge { journey, stop, charging, .. } = charge;
    let troop = melees.profiles.of(table.unit(journey.unit));
    let length = journey.route.path.length();
    let mut preview = Preview::new(format!("{}: charge {}", names.unit(troop.id), names.unit(charging.target)));
    if charging.over_wall.is_some() {
        preview.line("To the foot of the wall", inches(length), Rule::Storming);
    } else {
        preview.line("To contact", inches(length), Rule::Charges);
    }
    preview.line("Dice", dice_for(charge.dice, &journey.route), Rule::Charges);
    if troop.arm == Arm::Foot {
        preview.line("Stragglers", "1D6", Rule::Charges);
    }
    explain_hindrances(&stop.reached(), &names, Rule::Formations, &mut preview);
    explain_outlook(&table, &melees, troop, charge, &mut preview);

    preview.risks = hazard_risks(&table, &names, &melees.charts, troop, journey, stop.distance);
    preview.risks.extend(leaderless_risk(troop));
    preview.odds = Some(Odds::new("Reaches", charge.chance));
    preview.marks = marks::of_charge(&journey.route.path, stop.placing.as_ref(), length, charge.chance);
    preview
}

fn explain_outlook(table: &Table, melees: &Melees, charger: Troop, charge: &Charge, preview: &mut Preview) {
    let Prospects { closes, fight, wins } = melees.prospects(table, charge);
    preview.outlook = Some(wins);
    preview.line("Then it closes", percent(closes), Rule::CloseAndStand);
    match fight {
        Fight::AgainstVehicle(shot) => explain_armour(&melees.charts, shot, preview),
        Fight::Duels { stands, matchup } => {
            preview.line("The target stands", percent(stands), Rule::CloseAndStand);
            explain_matchup(&matchup, preview);
            let target = table.unit(charge.charging.target);
            let label = format!("{} against {}, winning each duel", charger.men.len(), target.men.len());
            preview.line(label, percent(matchup.duel_chance([false; 2])), Rule::Duels);
            preview.line("Wins, once it has reached", percent(wins), Rule::Duels);
        }
    }
}

impl Loggable for Charged<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { charge, trip, .. } = self;
        let target = charge.charging.target;
        let (kind, rule, verb) = match charge.charging.over_wall {
            Some(_) => ("stormed", Rule::Storming, "stormed the wall held by"),
            None => ("charged", Rule::Charges, "charged"),
        };
        let result = self.short_by.map_or("and reached".into(), |short| format!("and fell {} short", inches(short)));
        let is_at_target = self.short_by.is_none() || trip.stop.stopped_by == Some(Obstacle::Enemy(target));
        let hindered =
            if is_at_target { hindrances(&trip.stop.reached(), names) } else { hindrances(&trip.stop, names) };
        let needed = inches(charge.journey.route.path.length());
        let deed = format!("{verb} {}, {needed} off, {result}{hindered}", names.unit(target));

        let mut rolls = move_rolls(&self.roll);
        if let Some(stragglers) = &self.stragglers {
            rolls.push(stragglers.roll.clone().needing(format!("{} will miss the melee", stragglers.count)));
        }
        rolls.extend(trip.rolls.clone());
        let gist = if self.short_by.is_some() { Gist::FellShort } else { Gist::Charged };
        names
            .deed(kind, rule, trip.unit, deed)
            .meaning(gist)
            .with_target(target)
            .rolling(rolls)
            .showing(trip.willingly())
    }
}

impl Worded for CannotCharge {
    fn words(&self, names: &Names) -> String {
        let target = names.unit(self.target);
        match self.reason {
            NoCharge::OwnSide => format!("{target}: that is your own side."),
            NoCharge::NobodyThere => format!("{target}: nobody is there to charge. Move up to it to capture it."),
            NoCharge::CrewAboard => format!("{target}: its crew is aboard the vehicle."),
            NoCharge::Armoured => format!("{target}: men cannot hurt an armoured vehicle."),
            NoCharge::HorseAtHouse => format!("{target}: horse cannot charge a house."),
            NoCharge::TooFar => format!("{target}: too far for any roll to reach."),
            NoCharge::NoWayThrough => format!("There is no way through to {target}."),
            NoCharge::WayTooLong(way) => format!("The way to {target} is {} long: no roll can reach.", inches(way)),
            NoCharge::NoRoom => format!("There is no room to get at {target}."),
        }
    }
}
