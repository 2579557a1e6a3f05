//! Charges and close combat.

use adelante_engine::Roll;
use adelante_tabletop::text::marks::of_charge;

use super::movement::explain_pace;
use super::prelude::*;
use crate::rules::combat::charge::{CannotCharge, Charge, ChargeTested};
use crate::rules::combat::factors::{Fighters, Score};
use crate::rules::combat::{CombatFought, throw_for};
use crate::rules::morale::Morale;

pub fn explain_score(who: &str, score: &Score, preview: &mut Preview) {
    for modifier in score.modifiers() {
        preview.line(format!("{who}: {}", modifier.label), signed(modifier.amount), Rule::Combat);
    }
}

pub fn preview_charge(
    InRef(charge): InRef<Charge>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    profiles: Profiles,
    morale: Morale,
    fighters: Fighters,
) -> Preview {
    let charger = table.unit(charge.moved.unit);
    let target = table.unit(charge.charging.target);
    let charger_name = &names.unit(charger.id).name;
    let target_name = &names.unit(target.id).name;
    let length = charge.route.path.length();
    let mut preview = Preview::new(format!("{charger_name}: charge {target_name}"));
    explain_pace(charge.pace, &charge.route, &mut preview);
    preview.line("To contact", inches(length), Rule::Charges);

    let odds = charge.odds(&table, &charts, &profiles, &morale, &fighters);
    preview.line("It goes in", percent(odds.goes_in), Rule::Charges);
    preview.line(format!("{target_name} stands"), percent(odds.stands), Rule::Tests);

    // Only a unit's last stand can carry casualties, so the last pair shows every modifier.
    if let Some(pair) = odds.pairs.last() {
        explain_score(charger_name, &pair.attacker, &mut preview);
        explain_score(target_name, &pair.defender, &mut preview);
    }
    preview.line(format!("Wins most of {}", counted(odds.pairs.len(), "pair")), percent(odds.wins), Rule::Combat);

    let outlook = odds.drives_off();
    preview.line("Once in, and unless shot, it drives them off", percent(outlook), Rule::Charges);
    preview.odds = Some(Odds::new("The charge goes in", odds.goes_in));
    preview.outlook = Some(outlook);
    preview.marks = of_charge(&charge.route.path, Some(&charge.moved.placing), length, outlook);
    preview
}

impl Loggable for ChargeTested<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Charge { moved, charging, .. } = self.charge;
        let target = names.unit(charging.target);
        let event = if self.roll.succeeded() {
            let flank = if charging.is_in_flank { " in flank or rear" } else { "" };
            names
                .deed("charged", Rule::Charges, moved.unit, format!("charged {target}{flank}"))
                .showing(moved.willingly())
        } else {
            names.deed(
                "failed-to-charge",
                Rule::Charges,
                moved.unit,
                format!("would not charge {target}, and stayed put"),
            )
        };
        let gist = if self.roll.succeeded() { Gist::Charged } else { Gist::Balked };
        event.with_target(target.id).rolling([self.roll.clone()]).meaning(gist)
    }
}

impl Worded for CannotCharge {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::OwnSide => "That is your own side.".into(),
            Self::NobodyThere => "Nobody is there to charge.".into(),
            Self::HorseAtHouse => "Horse cannot charge a house.".into(),
            Self::TooFar { gap, reach } => {
                format!("Too far: it is {} away, and a charge reaches {}.", inches(gap), inches(reach))
            }
            Self::NoWayThrough(target) => format!("There is no way through to {}.", names.unit(target)),
            Self::WayTooLong { length, reach } => {
                format!("Too far: the way is {}, and over that ground it goes {}.", inches(length), inches(reach))
            }
            Self::NoRoom(target) => format!("There is no room to get at {}.", names.unit(target)),
        }
    }
}

impl Loggable for CombatFought {
    fn entry(&self, names: &Names) -> Event {
        let charger = names.unit(self.charger);
        let target = names.unit(self.target);
        let mut rolls = Vec::new();
        for fought in &self.pairs {
            rolls.push(
                stands_roll(&charger.name, &fought.pair.attacker, &fought.attacker_faces, fought.attacker_won)
                    .by(charger.side),
            );
            rolls.push(
                stands_roll(&target.name, &fought.pair.defender, &fought.defender_faces, !fought.attacker_won)
                    .by(target.side),
            );
        }
        let verb = if self.charger_won() { "beat" } else { "threw back" };
        let most = self.pairs_won().max(self.pairs_lost());
        let fewest = self.pairs_won().min(self.pairs_lost());
        let deed = format!("{verb} {}, {} to {fewest}", names.unit(self.loser()), counted(most, "pair"));
        let clash = Happening::Clashed { units: [self.charger, self.target] };
        names.deed("melee", Rule::Combat, self.winner(), deed).rolling(rolls).showing(clash).meaning(Gist::Won)
    }
}

/// All of one stand's dice as one roll, in which only a winner's last counts.
fn stands_roll(name: &str, score: &Score, faces: &[u8], has_won: bool) -> Roll {
    let mut roll = throw_for(name, score).showing(faces).counting(|_| false);
    let again = if faces.len() > 1 { "tied and rolled again, " } else { "" };
    if let Some((face, counts)) = roll.faces.last_mut() {
        *counts = has_won;
        roll.needed = format!("{again}scores {}", score.with_face(*face));
    }
    roll
}
