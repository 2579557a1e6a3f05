//! Mending a deployment: defenders in the open are put in cover, and attackers with far to go start in column.

use adelante_geometry::{Heading, Inches};
use adelante_rules::mexican_war::Formation;

use super::marching::DEPLOYS_AT;
use super::table::Table;
use super::troop::Troop;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::skill::Skill;

/// How far it looks for cover, and how far that may be from the ground to be held.
const NEARBY: Inches = 10.0;
/// With this much to march before it must deploy, a column that costs nothing to form is the quicker.
const WORTH_A_COLUMN: Inches = 12.0;

pub fn place(table: &Table, troop: &Troop) -> Option<Idea> {
    let (field, from) = (table.field, troop.post.at);
    if field.skill.is_beginner() || troop.role() == Role::Horse {
        return None;
    }
    if field.is_assaulting(troop.force) {
        let march = table.distance_to_foe(from).min(field.goal(troop.force)?.distance(from)) - DEPLOYS_AT;
        let is_due = field.skill == Skill::Normal
            && troop.role() == Role::Foot
            && troop.post.formation == Formation::Line
            && march > WORTH_A_COLUMN;
        let (order, _) =
            table.go(troop, troop.force.unit.pose().filter(|_| is_due)?.at, troop.post.facing, Formation::Column)?;
        return Some(order.because(format!("forms column for the long march {}", field.purpose(troop.force))));
    }
    let source = field.enemy_source();
    if field.is_attacking() || field.is_aide || table.country.is_covered(&troop.post, source) {
        return None;
    }
    let along = Heading::between(from, source)?.left().vector();
    let nears = [0.0, 4.0, -4.0, 8.0, -8.0].map(|aside| from + along * aside);
    let mut spots: Vec<_> = nears.into_iter().flat_map(|near| table.country.shelters(near, NEARBY, source)).collect();
    spots.retain(|at| field.places().any(|(place, _)| place.outline.distance_to_point(*at) < NEARBY));
    spots.sort_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    let posts = spots.into_iter().filter_map(|at| table.go(troop, at, Heading::between(at, source)?, Formation::Line));
    let mut posts = posts.filter(|(_, post)| {
        table.country.is_covered(post, source) && table.comrades(troop.id).all(|it| it.post.gap_to(post) > 0.5)
    });
    Some(posts.next()?.0.because(format!("is posted in cover, {}", field.purpose(troop.force))))
}
