//! Guns stay and fire, unless another site will repay the turns of fire that it costs to get there.

use std::collections::BTreeMap;

use adelante_engine::{Mission, UnitId};
use adelante_geometry::{Heading, Inches, Point, min_by_score};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use super::post::Post;
use super::prospect::{OWN_FIRE, Prospect, Prospects, worth};
use super::table::Table;
use super::troop::Troop;
use super::weights;
use crate::idea::{Because, Idea};
use crate::luck::Luck;

/// A site is judged over this many turns, after which the battle will have moved on.
const HORIZON: f64 = 6.0;
/// A new site must be better by this much.
const UPHEAVAL: f64 = 0.1;
/// A gun this near its site is there.
const THERE: Inches = 1.5;

pub fn serve(table: &Table, gun: &Troop, sites: &mut BTreeMap<UnitId, Point>, luck: &mut Luck) -> Option<Idea> {
    if table.field.offered(gun.force, Action::Move).is_none() {
        return Some(table.field.press(gun.force, Action::Unlimber)?.plainly("unlimbers, having reached its ground"));
    }
    let prospects = Prospects::new(table, gun);
    if gun.is_limbered() {
        // It keeps to its site while that has a shot, for a gun that chases each new target never fires.
        let is_good = |site: &Point| {
            let there = prospects.at(prospects.post(*site, Formation::Line));
            gun.has(Marker::Moved) || there.shot.is_some() && is_clear(table, gun, *site) && !table.field.is_aide
        };
        let site = sites.remove(&gun.id).filter(is_good).unwrap_or_else(|| best_site(&prospects, luck).0);
        sites.insert(gun.id, site);
        return drive(&prospects, site);
    }
    let here = prospects.at(gun.post);
    let by_hand = manhandle(&prospects, &here);
    let (site, gain) = best_site(&prospects, luck);
    if site.distance(gun.post.at) > THERE * 2.0
        && gain > by_hand.as_ref().map_or(0.0, |(_, gain)| *gain)
        && let Some(order) = table.field.press(gun.force, Action::Limber)
    {
        sites.insert(gun.id, site);
        return Some(order.because(format!("limbers up {}", errand(&prospects, site))));
    }
    by_hand.map(|(idea, _)| idea)
}

/// Whether a gun and its team have room at a site.
fn is_clear(table: &Table, gun: &Troop, site: Point) -> bool {
    let mut others = table.friends.iter().chain(&table.enemies).filter(|it| it.id != gun.id && !it.is_officer());
    others.all(|it| it.post.front.distance_to_point(site) > 2.6)
}

fn horizon(table: &Table) -> f64 {
    table.turns_left().clamp(1.0, HORIZON)
}

fn errand(prospects: &Prospects, site: Point) -> String {
    match prospects.at(prospects.post(site, Formation::Line)).shot {
        Some((foe, _)) if foe.post.front.distance_to_point(site) <= prospects.troop.sheet.canister + 1.0 => {
            format!("to bring {} within canister range", foe.name())
        }
        Some((foe, _)) => format!("to get a clear shot at {}", foe.name()),
        None => prospects.aim.purpose.clone(),
    }
}

fn drive(prospects: &Prospects, site: Point) -> Option<Idea> {
    let (table, gun, post) = (prospects.table, prospects.troop, prospects.post(site, Formation::Line));
    let is_laid = gun.post.facing.is_within(30.0, post.facing);
    let is_there = site.distance(gun.post.at) < THERE;
    let to = if is_there { gun.force.unit.pose()?.at } else { site };
    // Friends may stand where this move would end, so it tries to either side of them too.
    let aside = Heading::between(gun.post.at, site).unwrap_or(post.facing).left().vector();
    let mut drives =
        [0.0, 3.0, -3.0].into_iter().filter_map(|left| table.go(gun, to + aside * left, post.facing, Formation::Line));
    match drives
        .find(|(_, end)| if is_there { !is_laid } else { end.at.distance(site) < gun.post.at.distance(site) - 0.5 })
    {
        Some((order, _)) => Some(order.because(format!("drives on {}", errand(prospects, site)))),
        None => Some(
            table.field.press(gun.force, Action::Unlimber)?.plainly("unlimbers, as there is no better ground in reach"),
        ),
    }
}

/// The best place to come into action, and how much better that is than staying.
fn best_site(prospects: &Prospects, luck: &mut Luck) -> (Point, f64) {
    let (table, gun, from) = (prospects.table, prospects.troop, prospects.troop.post.at);
    let (field, here) = (table.field, prospects.at(prospects.post(from, Formation::Line)));
    let goal = field.goal(gun.force);
    let heading_for = match field.mission(gun.force) {
        Some(Mission::Screen(at) | Mission::Take(at) | Mission::Flank(at)) => at,
        _ => return goal.map_or((from, 0.0), |goal| (goal, 1.0)),
    };
    if field.skill.is_beginner() && here.shot.is_some() {
        return (from, 0.0);
    }
    let (pace, horizon) = (if gun.is_limbered() { gun.sheet.pace } else { table.numbers.limbered }, horizon(table));
    let ahead = Heading::between(from, heading_for).unwrap_or(gun.post.facing).turned((luck.fraction() - 0.5) * 10.0);
    let fan = [0.0, 30.0, -30.0, 65.0, -65.0]
        .into_iter()
        .flat_map(|turn| [0.45, 0.9].map(|part| from + ahead.turned(turn).vector() * pace * part));
    let near =
        table.foes().filter(|foe| foe.is_steady() && foe.post.at.distance(from) < pace * 2.0 + gun.sheet.canister);
    let canister = near.map(|foe| foe.post.front.nearest(from).move_towards(from, gun.sheet.canister));
    let staying = prospects.fighting(&here);
    let gain = |at: Point| {
        let moves = table.country.effort(from, at) / pace + if gun.is_limbered() { 0.5 } else { 1.0 };
        let (silent, silent_here) = (
            moves.ceil() - f64::from(gun.sheet.moves_and_fires),
            f64::from(gun.is_limbered() && !gun.sheet.moves_and_fires),
        );
        let there = prospects.at(prospects.post(at, Formation::Line));
        // With nothing to shoot at, any ground gained is to the good.
        let progress =
            if here.shot.is_none() { (from.distance(heading_for) - at.distance(heading_for)) * 0.03 } else { 0.0 };

        let share = if here.shot.is_some() { field.weight(weights::STILL_THERE) } else { 1.0 };
        (prospects.fighting(&there) - staying) * share * (horizon - silent).max(0.0)
            - worth(here.shot) * (silent - silent_here)
            + progress
            - UPHEAVAL
    };
    let sites = fan
        .chain(canister)
        .filter(|at| field.view.ground.bounds().grown(-2.5).contains(*at) && is_clear(table, gun, *at));
    min_by_score(sites.map(|at| (at, gain(at))).chain([(from, 0.0)]), |(_, gain)| -gain).unwrap_or((from, 0.0))
}

/// Turning the gun, or running it a little way by hand. That costs some guns their shot.
fn manhandle(prospects: &Prospects, here: &Prospect) -> Option<(Idea, f64)> {
    let (table, gun, from) = (prospects.table, prospects.troop, prospects.troop.post.at);
    let ahead = prospects.post(from, Formation::Line).facing;
    let steps = [0.0, 45.0, -45.0, 90.0, -90.0, 180.0].map(|turn| from + ahead.turned(turn).vector() * gun.sheet.pace);
    let turns =
        table.foes().filter(|foe| foe.post.at.distance(from) < gun.range() && !gun.post.faces(foe.post.at, 40.0));
    let turns = turns
        .filter_map(|foe| Some(table.country.post(from, Heading::between(from, foe.post.at)?, Formation::Line, 1)));
    let lasts = horizon(table).min(3.0);
    let closing = |post: &Post| match table.field.mission(gun.force) {
        // A gun that fires as it goes can creep up to canister range for nothing.
        Some(Mission::Screen(_)) if gun.sheet.moves_and_fires => {
            -(table.distance_to_foe(post.at) - gun.sheet.canister).max(0.0) * 0.015
        }
        Some(Mission::Screen(_)) => 0.0,
        _ => prospects.aim.served_at(post),
    };
    let gain = |post: &Post| {
        let there = prospects.at(*post);
        let lost_shot = if gun.sheet.moves_and_fires { 0.0 } else { worth(there.shot) * OWN_FIRE };
        let better = prospects.fighting(&there) + closing(post) - prospects.fighting(here) - closing(&gun.post);
        (better * lasts - lost_shot - 0.05, there.shot)
    };
    let posts = steps.into_iter().map(|at| prospects.post(at, Formation::Line)).chain(turns.take(4));
    let (post, _) = min_by_score(posts.map(|post| (post, gain(&post).0)).filter(|it| it.1 > 0.0), |(_, gain)| -gain)?;
    let pivot = gun.force.unit.pose()?.at;
    let (order, end) = table.go(gun, pivot + (post.at - from), post.facing, Formation::Line)?;
    let (gain, shot) = gain(&end);
    let why = match shot {
        Some((foe, _)) if post.at == from => format!("turns to bear on {}", foe.name()),
        Some((foe, _)) if table.distance_to_foe(end.at) < table.distance_to_foe(from) => {
            format!("is run up by hand, towards {}", foe.name())
        }
        _ => "is run by hand to better ground".into(),
    };
    (gain > 0.0).then(|| (order.plainly(why), gain))
}
