//! Whether a charge is worth more than whatever else a unit could do.

use adelante_engine::{Preview, Value};
use adelante_geometry::{Heading, min_by_score};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use super::odds::{Effect, Placed};
use super::post::middle;
use super::prospect::{OWN_FIRE, Prospect, Prospects, worth};
use super::troop::Troop;
use crate::idea::{Because, Idea};
use crate::skill::Skill;
use crate::view::{filled, targets};

/// A beginner charges whenever the chance of driving the enemy off looks this good, forgetting the fire on the way.
const TEMPTING: f64 = 0.35;

pub fn best(prospects: &Prospects, here: &Prospect, to_beat: f64) -> Option<Idea> {
    let (table, troop) = (prospects.table, prospects.troop);
    let (choice, is_beginner) = (table.field.offered(troop.force, Action::Charge)?, table.field.skill.is_beginner());
    let mut near: Vec<(&Troop, f64)> = (targets(choice).iter().filter_map(|id| table.troop(*id)))
        .map(|target| {
            let (own, other) = (Placed::now(troop), Placed::now(target));
            let promise = own.charge(&other, other.reception(&own), own.wins_against(&other), table.stake(target));
            (target, if is_beginner { -troop.post.gap_to(&target.post) } else { promise })
        })
        .filter(|(_, promise)| is_beginner || *promise > -0.15)
        .collect();
    near.sort_by(|a, b| b.1.total_cmp(&a.1));
    let charges = near.into_iter().take(table.field.skill.shortlist()).filter_map(|(target, _)| {
        let (order, preview) = table.field.tried(filled(choice, [Value::Unit(target.id)]))?;
        let outlook = preview.outlook?;
        let gain = if is_beginner { outlook - TEMPTING } else { value(prospects, here, target, &preview)? - to_beat };
        Some((order, target, outlook, gain))
    });
    let (order, target, outlook, _) = min_by_score(charges.filter(|(.., gain)| *gain > 0.0), |(.., gain)| -gain)?;
    let how = match target {
        _ if target.is_officer() => ", who is within its reach",
        _ if target.is_shaken => " before they can rally",
        _ if Placed::now(target).is_flanked_by(&Placed::now(troop)) => " in the flank",
        _ if target.is_gun() => " to take the gun",
        _ => "",
    };
    Some(order.plainly(format!("charges {}{how}, {:.0}% likely to win once it is in", target.name(), outlook * 100.0)))
}

/// A unit that will not go in stays where it is, and may still fire.
fn value(prospects: &Prospects, here: &Prospect, target: &Troop, preview: &Preview) -> Option<f64> {
    let (table, troop, other) = (prospects.table, prospects.troop, Placed::now(target));
    let at = middle(preview.ghosts().copied(), false)?;
    let facing = Heading::between(at, target.post.at)?;
    let arrived = prospects.placed(table.country.post(at, facing, Formation::Line, troop.stands));
    let wins = (1.0 - (1.0 - preview.outlook?) / other.passes().max(0.01)).clamp(0.0, 1.0);
    let shot =
        |foe: &Troop| table.shot(&Placed::now(foe), &arrived, None).filter(|_| foe.is_steady() && !foe.is_limbered());
    // The target's neighbours may have other chargers to think of, and so may the target.
    let rivals =
        table.comrades(troop.id).filter(|it| it.has(Marker::Charging) && it.post.at.distance(at) < 12.0).count();

    let own_share = if target.has(Marker::Charged) { 0.4 } else { 1.0 };
    let support = table.foes().filter(|foe| foe.id != target.id).filter_map(shot);
    let support = support.map(|fire| fire.part(0.5 / (1.0 + rivals as f64))).fold(Effect::default(), Effect::and);
    let fire = shot(target).map_or(support, |fire| support.and(fire.part(own_share)));
    let clash = arrived.charge(&other, fire, wins, table.stake(target));
    // The reckoning of a charge counts losses in full, whereas an attack must accept some.
    let daring = (1.0 - prospects.aim.caution) * arrived.harm(fire, 0.0) * other.passes();
    let aftermath = (1.0 - other.passes()) * arrived.harm(support, 0.0) * prospects.aim.caution;
    // Only `hard` looks to where the charge will leave it, and to who could then charge it in turn.
    let exposed = (table.field.skill == Skill::Hard).then(|| prospects.at(arrived.post).charger).flatten();
    let exposed = worth(exposed.filter(|(charger, _)| charger.id != target.id)) * prospects.aim.caution;
    let mission = prospects.aim.served_at(&arrived.post) - exposed;
    let goes_in = preview.odds.as_ref()?.chance;
    Some(goes_in * (clash * OWN_FIRE + daring - aftermath + mission) + (1.0 - goes_in) * prospects.value(here))
}
