//! A charge: a move into contact, for one low die. The melee waits until the fire phases are over.

use adelante_geometry::Aspect;

use super::contact::{Contact, close, gap};
use super::dice::{self, Deed, Spent};
use super::movement::{self};
use super::prelude::*;
use super::score::{self, Score};
use super::towns::garrison;
use crate::tabletop::marks;
use crate::tabletop::went::Went;

#[derive(Event)]
struct Closed(Entity, Charging);

pub fn plugin(world: &mut World) {
    world.add_observer(|closed: On<Closed>, mut commands: Commands| _ = commands.entity(closed.0).insert(closed.1));
}

fn is_charging(charger: &Troop, other: &Troop) -> bool {
    match charger.charging {
        Some(Charging::Unit { target, .. }) => target == other.id,
        Some(Charging::Town(town)) => other.town == Some(town) && other.side != charger.side,
        None => false,
    }
}

/// The enemy units that one is in contact with.
pub fn opponents<'a>(table: &'a Table, troop: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    table.enemies_of(troop.side).filter(move |other| is_charging(troop, other) || is_charging(other, troop))
}

/// Who meets a charge. In a town it is the regiment, or the battery if that is alone.
pub fn defender(table: &Table, side: SideId, charging: Charging) -> Option<&Troop> {
    match charging {
        Charging::Unit { target, .. } => Some(table.troop(target)),
        Charging::Town(town) => garrison(table, town).find(|troop| troop.side != side),
    }
}

pub fn offer(table: &Table, troop: &Troop, gesture: Gesture) -> Option<Choice> {
    let reach = table.charts.movement.distance;
    let targets = table.enemies_of(troop.side).filter(|it| !troop.is_battery() && within(gap(table, troop, it), reach));
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    let help = "It takes a low die to move into contact, and fights if it stands the defensive fire.";
    let choice = Action::Charge.choice(troop.subject(), gesture, "Charge", help);
    (!targets.is_empty()).then(|| choice.asking("Target", FieldKind::Unit(targets)))
}

pub fn check(table: &Table, troop: &Troop, target: &Troop) -> Ruling {
    if target.side == troop.side {
        return Err("That is your own side.".into());
    }
    let pose = target.pose.ok_or("It has left the field.")?;
    let Contact { route, path, placing } = close(table, troop, target)?;
    let (charging, name) = match target.town {
        Some(town) => (Charging::Town(town), table.ground.feature(town).title()),
        None => {
            let is_in_flank = pose.aspect_from(troop.centre()) != Aspect::Front;
            (Charging::Unit { target: target.id, is_in_flank }, target.name.as_str())
        }
    };
    let defender = defender(table, troop.side, charging).unwrap_or(target);
    let [mine, theirs] = Score::of_melee(table, troop, defender, charging);
    let [wins, ..] = score::odds(&mine, &theirs);

    let mut preview = Preview::new(format!("{}: charge {name}", troop.name));
    movement::explain(&table.charts, &route, &mut preview);
    dice::explain(table, troop, Deed::Move, &mut preview);
    mine.explain(&troop.name, &mut preview);
    theirs.explain(&defender.name, &mut preview);
    preview.line("Wins the melee, bids aside", percent(wins), Rule::Melee.key());
    (preview.odds, preview.outlook) = (Some(Odds::new("Wins the melee, bids aside", wins)), Some(wins));
    let length = route.path.length();
    preview.marks = marks::of_charge(&path, Some(&placing), length, wins);

    let flank = if matches!(charging, Charging::Unit { is_in_flank: true, .. }) { " in the flank" } else { "" };
    let account = Rule::Charges.deed(troop, format!("charged {name}{flank}, from {}", inches(length)));
    let went = Went { unit: troop.id, path, placing, account };
    Ok(Checked::new(preview).then(Spent(troop.id, Deed::Move)).then(went).then(Closed(troop.entity, charging)))
}
