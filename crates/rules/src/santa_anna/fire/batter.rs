//! Battering a wall with roundshot, until a section of it is a breach.

use adelante_engine::{Distribution, Wall, chance};

use super::multipliers::{crew_factor, firers_facts};
use super::shot::arms;
use super::sum::{With, pool};
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::*;
use crate::santa_anna::sequence::Yielded;
use crate::tabletop::aim::Aim;
use crate::tabletop::objectives::Stirred;
use crate::tabletop::quarry::Quarry;
use crate::tabletop::walls::breach;

/// How near a wall a picked point must be.
const PICK_REACH: Inches = 1.5;

pub fn plugin(world: &mut World) {
    world.add_observer(batter);
}

/// Shaken gunners fire only in self-defence, which a wall never calls for.
pub fn offer(table: &Table, gun: &Troop) -> Option<Choice> {
    let help = "Roundshot. Each six takes a fortification point from one section, and at none it is a breach.";
    let choice = || Action::Batter.button(gun.subject(), "Batter a wall", help).asking("Wall", FieldKind::Point);
    (gun.piece.is_some() && gun.nerve() == Nerve::Steady && !table.ground.walls.is_empty()).then(choice)
}

/// The section of wall nearest to a point. Sections are measured off from each wall's first end.
fn section_near(table: &Table, point: Point) -> Option<Wall> {
    let wall = min_by_score(&table.ground.walls, |wall| wall.line.distance_to_point(point))?;
    let (line, step) = (wall.line, table.charts.wall_section);
    let start = (line.from.distance(line.nearest(point)).min(line.length() - 0.01).max(0.0) / step).floor() * step;
    let at = |distance: Inches| line.at(distance.min(line.length()) / line.length());
    within(line.distance_to_point(point), PICK_REACH)
        .then(|| Wall { line: Segment::new(at(start), at(start + step)), ..*wall })
}

fn record(table: &Table, section: &Wall) -> Option<(Entity, Battered)> {
    table.battered.iter().find(|(_, battered)| battered.at.distance(section.line.middle()) < 0.1).copied()
}

fn points_left(table: &Table, section: &Wall) -> usize {
    usize::from(table.charts.wall(section.kind).points)
        .saturating_sub(record(table, section).map_or(0, |(_, battered)| battered.lost))
        .max(1)
}

pub fn check(table: &Table, gun: &Troop, order: &Order) -> Ruling {
    let section = section_near(table, order.point()?).ok_or("Pick a standing wall.")?;
    let (weapon, centre) = (gun.weapon().ok_or("It has nothing to fire.")?, section.line.middle());
    let quarry = Quarry::spots(centre, [centre]);
    let shot = Aim::new(table, gun, &quarry, arms(table, gun)).lines()?[0];
    let facts = [firers_facts(table, gun), vec![With::Roundshot]].concat();
    let mut pool = pool(&table.charts.fire, weapon, [shot.range], &facts);
    pool.factors.extend(crew_factor(table, gun));
    let left = points_left(table, &section);

    let mut preview = Preview::new(format!("Batter the {}", section.kind.name()));
    preview.line("Range", inches(shot.range), Rule::Weapons.key());
    preview.line(
        "Fortification points left",
        format!("{left} of {}", table.charts.wall(section.kind).points),
        Rule::Fortifications.key(),
    );
    pool.explain(&mut preview, Rule::Multipliers);
    preview.odds = Some(Odds::new("A breach", chance::at_least(&pool.chances(), left)));
    preview.distribution = Some(Distribution { noun: "point", chances: pool.chances() });
    let ring = Mark::Circle { centre, radius: section.line.length() / 2.0, tone: Tone::Danger };
    preview.marks = vec![
        ring,
        Mark::Shot(shot.line),
        Mark::Tag(shot.line.middle(), format!("{} · {} left", inches(shot.range), counted(left, "point"))),
    ];
    Ok(Checked::new(preview)
        .then(Spent(gun.id, 1))
        .then(Battering { gun: gun.id, section, pool, line: shot.line })
        .then(Yielded::Stop))
}

#[derive(Event)]
struct Battering {
    gun: UnitId,
    section: Wall,
    pool: Pool,
    line: Segment,
}

fn batter(order: On<Battering>, umpire: Umpire, mut hand: Hand) {
    let (table, section) = (umpire.table(), &order.section);
    let (gun, (hits, roll)) = (table.troop(order.gun), order.pool.roll(&mut hand));
    let (left, at, radius) =
        (points_left(&table, section).saturating_sub(hits), section.line.middle(), section.line.length() / 2.0);
    let result = if left == 0 { "a breach".into() } else { format!("{} left", counted(left, "point")) };
    let fired = Happening::Fired {
        unit: gun.id,
        lines: vec![order.line],
        hits: hits as u32,
        expected: chance::mean(&order.pool.chances()),
    };
    hand.tell(
        Rule::Fortifications
            .deed(gun, format!("battered the {}: {result}", section.kind.name()))
            .rolling([roll])
            .showing(fired),
    );
    super::discharge(&mut hand, gun);
    match record(&table, section) {
        _ if hits == 0 => return,
        _ if left == 0 => hand.alter_ground(move |ground| breach(ground, at, radius)),
        Some((entity, _)) => hand.change(entity, move |battered: &mut Battered| battered.lost += hits),
        None => _ = hand.commands.spawn(Battered { at, lost: hits }),
    }
    hand.commands.trigger(Stirred);
}
