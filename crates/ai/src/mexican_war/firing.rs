//! Sharing out fire. A unit tests once a phase however often it is hit, so fire is spread until it is better massed.

use adelante_engine::{Choice, Subject, UnitId, Value};
use adelante_geometry::min_by_score;
use adelante_rules::mexican_war::particulars::Particulars;
use adelante_rules::mexican_war::{Action, Marker};

use super::odds::{Effect, Placed};
use super::table::Table;
use super::troop::Troop;
use crate::appraisal::Appraisal;
use crate::idea::{Because, Idea};
use crate::skill::Skill;
use crate::view::{filled, targets};

/// What stopping a charge is worth, besides the harm to the charger.
const CHARGE_STOPPED: f64 = 0.5;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Volley {
    firer: UnitId,
    target: UnitId,
    why: String,
}

/// One unit's possible shots, and the one that it has been given.
struct Firer<'a> {
    id: UnitId,
    shots: Vec<(&'a Troop<'a>, Effect)>,
    chosen: Option<usize>,
}

/// The next target to name. Units with only one enemy to shoot at are left to fire at will.
pub fn next(field: &Appraisal, numbers: &Particulars, volleys: &mut Vec<Volley>) -> Option<Idea> {
    let choice = |firer: UnitId| field.choice(Subject::Unit(firer), Action::Fire);
    let at_will = field.choice(Subject::Side, Action::FireAtWill);
    let choices = || field.seat.decision.choices.iter().filter(|choice| choice.action == Action::Fire.key());
    if let Some(at_will) = at_will.filter(|_| choices().all(|choice| targets(choice).len() < 2)) {
        volleys.clear();
        return Some(at_will.order(Vec::new()).plainly("fires with every unit that has just one enemy in its sights"));
    }
    volleys.retain(|volley| choice(volley.firer).is_some_and(|choice| targets(choice).contains(&volley.target)));
    if volleys.is_empty() {
        *volleys = share_out(&Table::read(field, numbers), choices());
    }
    let Volley { firer, target, why } = volleys.pop()?;
    Some(filled(choice(firer)?, [Value::Unit(target)]).plainly(why))
}

fn share_out<'a>(table: &'a Table<'a>, choices: impl Iterator<Item = &'a Choice>) -> Vec<Volley> {
    let mut firers: Vec<Firer> = choices.filter_map(|choice| firer(table, choice)).collect();
    // Those with least choice choose first. `hard` then lets each think again, knowing what the rest will do.
    firers.sort_by_key(|firer| firer.shots.len());
    for _ in 0..if table.field.skill == Skill::Hard { 3 } else { 1 } {
        for index in 0..firers.len() {
            firers[index].chosen = None;
            let gain = |(target, effect): (&Troop, Effect)| {
                let before = fire_on(&firers, target);
                harm(table, target, before.and(effect)) - harm(table, target, before)
            };
            let shots = &firers[index].shots;
            firers[index].chosen = min_by_score(0..shots.len(), |shot| -gain(shots[*shot]));
        }
    }
    let volley = |firer: &Firer| {
        let (target, effect) = firer.shots[firer.chosen?];
        let why = match target {
            _ if table.field.skill.is_beginner() => "the nearest enemy".into(),
            _ if target.has(Marker::Charging) => "to stop their charge".into(),
            _ if target.is_near_rout() => "who will rout if they fail one test".into(),
            _ if target.is_shaken => "to wear them down before they rally".into(),
            _ if fire_on(&firers, target).hits > effect.hits + 0.01 => "adding to its neighbours' fire".into(),
            _ if target.bonus == 0.0 => "who have no officer to steady them".into(),
            _ => format!("{:.0}% likely to hit", effect.any_hit * 100.0),
        };
        Some(Volley { firer: firer.id, target: target.id, why: format!("fires at {}, {why}", target.name()) })
    };
    firers.iter().filter_map(volley).collect()
}

/// The umpire's odds for a unit's likeliest targets. A beginner looks only at the nearest.
fn firer<'a>(table: &'a Table<'a>, choice: &Choice) -> Option<Firer<'a>> {
    let Subject::Unit(id) = choice.subject else { return None };
    let (own, skill) = (Placed::now(table.troop(id)?), table.field.skill);
    let promise = |target: &Troop| match skill {
        Skill::Easy => -own.post.gap_to(&target.post),
        _ => table.shot(&own, &Placed::now(target), Some(0.0)).map_or(0.0, |fire| harm(table, target, fire)),
    };
    let mut likely: Vec<_> =
        targets(choice).iter().filter_map(|id| table.troop(*id)).map(|it| (it, promise(it))).collect();
    likely.sort_by(|a, b| b.1.total_cmp(&a.1));
    let shots = likely.into_iter().filter_map(|(target, _)| {
        let (_, preview) = table.field.tried(filled(choice, [Value::Unit(target.id)]))?;
        Some((target, Effect { hits: preview.distribution?.mean(), any_hit: preview.odds?.chance }))
    });
    Some(Firer { id, shots: shots.take(skill.shortlist()).collect(), chosen: None })
}

fn fire_on(firers: &[Firer], target: &Troop) -> Effect {
    let shots = firers.iter().filter_map(|firer| firer.chosen.map(|shot| firer.shots[shot]));
    shots.filter(|(other, _)| other.id == target.id).map(|(_, effect)| effect).fold(Effect::default(), Effect::and)
}

fn harm(table: &Table, target: &Troop, fire: Effect) -> f64 {
    Placed::now(target).harm(fire, table.stake(target) + f64::from(target.has(Marker::Charging)) * CHARGE_STOPPED)
}
