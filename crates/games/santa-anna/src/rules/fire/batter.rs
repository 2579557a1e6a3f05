//! Battering a wall with roundshot, until a section of it is a breach.

use adelante_engine::Wall;
use adelante_tabletop::sequence::Activity;
use adelante_tabletop::sight::aim::{Aim, LineOfFire};
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::terrain::breaches::breach;

use super::{CannotFire, Gunnery};
use crate::charts::Multiplier;
use crate::rules::pool::{Pool, Rolled};
use crate::rules::prelude::*;
use crate::rules::sequence::Yielded;

/// How near a wall a picked point must be.
const PICK_REACH: Inches = 1.5;
/// A point at a wall's very end is taken to be this far back, and so in its last section.
const SHORT_OF_END: Inches = 0.01;
/// Two sections whose middles are this near are the same one.
const SAME_SECTION: Inches = 0.1;

#[derive(Event)]
pub struct Batter {
    pub gun: UnitId,
    pub section: Wall,
    pub shot: LineOfFire<()>,
    pub pool: Pool,
    /// The section's fortification points, before this shot.
    pub points_left: usize,
    /// Its [`Battered`] entity, if it has been hit before.
    record: Option<Entity>,
}

pub struct WallBattered<'a> {
    pub order: &'a Batter,
    pub rolled: &'a Rolled,
    pub points_left: usize,
}

pub fn plugin(world: &mut World) {
    world.add_observer(batter);
}

/// Shaken gunners fire only in self-defence, which a wall never calls for.
pub fn offer(table: &Table, gun: &Body, nerve: Nerve) -> Option<Choice> {
    if gun.piece.is_none() || nerve != Nerve::Steady || table.ground.walls.is_empty() {
        return None;
    }
    Some(Action::Batter.button(gun.subject()).asking("wall", FieldKind::Point))
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    gunnery: Gunnery,
    battered: Query<(Entity, &Battered)>,
) -> Result<Batter, Objection> {
    let gun = table.actor_of(order)?;
    let section = section_near(&table, &gunnery.charts, order.point()?).ok_or(CannotFire::NoWall)?;
    let weapon = gunnery.profiles.weapon(gun).ok_or(CannotFire::NoWeapon)?;
    let centre = section.line.middle();
    let target = Target::spots(centre, [centre]);
    let shot = Aim::new(&table, gun, &target, gunnery.arms(&table, gun)).lines()?[0];
    let record = battered.iter().find(|(_, battered)| battered.at.distance(centre) < SAME_SECTION);
    let lost = record.map_or(0, |(_, battered)| battered.lost);
    Ok(Batter {
        gun: gun.id,
        section,
        shot,
        pool: gunnery.pool(&table, gun, weapon, &[shot.range], &[Multiplier::Roundshot]),
        points_left: usize::from(gunnery.charts.wall(section.kind).points).saturating_sub(lost).max(1),
        record: record.map(|(entity, _)| entity),
    })
}

/// The section of wall nearest to a point. Sections are measured off from each wall's first end.
fn section_near(table: &Table, charts: &Charts, point: Point) -> Option<Wall> {
    let wall = min_by_score(&table.ground.walls, |wall| wall.line.distance_to_point(point))?;
    let line = wall.line;
    if !within(line.distance_to_point(point), PICK_REACH) {
        return None;
    }
    let along = line.from.distance(line.nearest(point)).min(line.length() - SHORT_OF_END).max(0.0);
    let start = (along / charts.wall_section).floor() * charts.wall_section;
    let at = |distance: Inches| line.at(distance.min(line.length()) / line.length());
    Some(Wall { line: Segment::new(at(start), at(start + charts.wall_section)), ..*wall })
}

fn batter(order: On<Batter>, table: Table, mut commands: RuleCommands) {
    commands.trigger(Spent::a_point(order.gun));
    commands.trigger(Yielded::Stop);
    let rolled = order.pool.roll(order.gun, &mut commands);
    let hits = rolled.hits;
    let points_left = order.points_left.saturating_sub(hits);
    commands.log(&WallBattered { order: &order, rolled: &rolled, points_left });
    super::discharge(table.unit(order.gun), &mut commands);
    if hits == 0 {
        return;
    }

    let line = order.section.line;
    if points_left == 0 {
        commands.alter_ground(move |ground| breach(ground, line.middle(), line.length() / 2.0));
    } else if let Some(record) = order.record {
        commands.change(record, move |battered: &mut Battered| battered.lost += hits);
    } else {
        commands.spawn(Battered { at: line.middle(), lost: hits });
    }
    commands.trigger(Activity);
}
