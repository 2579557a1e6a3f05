//! An incident in a few words.

use adelante_engine::Happening;

use crate::incident::{Deed, Explosive, Fate, Incident, MeleeResult, Toll};
use crate::names::Names;
use crate::stretch::Stretch;

pub fn of(stretch: &Stretch, incident: &Incident) -> String {
    let names = Names::new(stretch.after);
    let worst = incident.worst_toll();
    let victim = |words: &str| worst.map(|toll| format!(" {words} {}", names.unit(toll.unit))).unwrap_or_default();
    match &incident.deed {
        Deed::Blast(Explosive::Mine) => format!("a mine{}", victim("under")),
        Deed::Blast(Explosive::Bomb) => "the human bomb".into(),
        Deed::Blast(Explosive::Shell(None)) => format!("an explosion{}", victim("among")),
        Deed::Blast(Explosive::Shell(_)) => format!("a shell{}", victim("among")),
        Deed::Blast(Explosive::Vehicle(unit)) => format!("the end of {}", names.unit(*unit)),
        Deed::Fire(_) | Deed::Mishap => worst.map_or("a lull".into(), |toll| suffering(&names, toll)),
        Deed::Melee { attacker, defender, result } => match result {
            MeleeResult::WonBy(winner) if winner == defender => format!("the stand of {}", names.unit(*defender)),
            MeleeResult::WonBy(_) | MeleeResult::GaveWay => format!("the charge of {}", names.unit(*attacker)),
            _ => format!("{} against {}", names.unit(*attacker), names.unit(*defender)),
        },
        Deed::Captured { prize, .. } => format!("the capture of {}", names.unit(*prize)),
        Deed::PlaceTaken { side, place, .. } => format!("{} takes {}", names.side(*side), names.place(*place)),
        Deed::Arrived(units) => format!("the coming of {}", names.units(units)),
        Deed::Revealed(units) => format!("{} out of hiding", names.units(units)),
        Deed::Rallied(units) => format!("a rally by {}", names.units(units)),
        Deed::Left { unit, is_prize: true } => format!("the dash of {}", names.unit(*unit)),
        Deed::Left { unit, .. } => format!("{} off the table", names.unit(*unit)),
        Deed::Advance { side, .. } => format!("{} advances", names.side(*side)),
        Deed::WornDown { command, .. } => {
            format!("{} worn down", names.with_article(&stretch.after.scene.commands[*command].name))
        }
        Deed::Quoted(_)
            if let (Happening::Scored, Some(side)) = (&stretch.events[incident.at].happening, incident.gainer) =>
        {
            format!("points for {}", names.side(side))
        }
        Deed::Quoted(_) => {
            let event = &stretch.events[incident.at];
            let sentence = names.in_prose(event.in_brief(), event.units());
            sentence.split(", w").next().unwrap_or(&sentence).trim_end_matches('.').into()
        }
    }
}

/// For an incident whose first headline has been used already.
pub fn another(stretch: &Stretch, incident: &Incident) -> String {
    let names = Names::new(stretch.after);
    match &incident.deed {
        Deed::Melee { attacker, defender, .. } => {
            format!("{} against {}", names.unit(*attacker), names.unit(*defender))
        }
        _ => format!("{} again", of(stretch, incident)),
    }
}

fn suffering(names: &Names, toll: &Toll) -> String {
    let unit = names.unit(toll.unit);
    match toll.fate {
        Some(Fate::WipedOut | Fate::Wrecked) => format!("the end of {unit}"),
        Some(Fate::Surrendered) => format!("the surrender of {unit}"),
        Some(Fate::Fled) => format!("the flight of {unit}"),
        Some(Fate::Broke) => format!("the rout of {unit}"),
        Some(Fate::FellBack) => format!("{unit} driven back"),
        _ if toll.share() >= 0.25 => format!("{unit} badly mauled"),
        _ => format!("{unit} under fire"),
    }
}
