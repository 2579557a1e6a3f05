//! Putting terrain on the table, taking it off, and knocking it down.

use std::ops::RangeInclusive;

use adelante_engine::scenario::limits::{MAX_TERRAIN, OVERHANG};
use adelante_engine::scenario::{Band, Block, Patch, Shape, TerrainSpec};
use adelante_engine::{
    Feature, FeatureId, Form, Ground, GroundRestored, Mark, Scenario, Terrain, TerrainKind, Tone, UnitId, Wall,
    WallKind, words,
};
use adelante_geometry::{Bounds, Inches, Point, Segment, min_by_score};

use super::{Act, CannotRule, Ruling, measure};
use crate::placing::Obstacle;
use crate::placing::footing::{faults_in_footing, new_fault};
use crate::table::{Aim, ScenarioFacts, Table};
use crate::terrain::breaches::{breach, walls_within};
use crate::wording::Objection;

/// What can be put down in one piece, each with its name.
pub const PIECES: [(TerrainKind, &str); 9] = [
    (TerrainKind::Wood, "Wood"),
    (TerrainKind::Rough, "Rough"),
    (TerrainKind::Hill, "Hill"),
    (TerrainKind::Dune, "Dune"),
    (TerrainKind::Marsh, "Marsh"),
    (TerrainKind::Crops, "Crops"),
    (TerrainKind::Pond, "Pond"),
    (TerrainKind::House, "House"),
    (TerrainKind::Bridge, "Bridge"),
];
/// A piece's length or width, in inches.
pub const SIZES: RangeInclusive<u32> = 2..=24;

/// What can be drawn from one spot to another.
#[derive(Clone, Copy)]
pub enum Line {
    Wall(WallKind),
    Road,
}

pub const LINES: [Line; 6] = [
    Line::Wall(WallKind::Short),
    Line::Wall(WallKind::Tall),
    Line::Wall(WallKind::Works),
    Line::Wall(WallKind::Barricade),
    Line::Wall(WallKind::Rampart),
    Line::Road,
];

impl Line {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall(kind) => kind.name(),
            Self::Road => "road",
        }
    }
}

const ROAD_WIDTH: Inches = 2.5;
const SHORTEST_LINE: Inches = 1.0;
/// How near a wall a click must be to pick it.
const GRIP: Inches = 1.0;
/// Half the width of the gap that is knocked in a wall.
const BREACH: Inches = 1.5;

pub fn add(act: &mut Act) -> Result<(), Objection> {
    let (kind, _) = *PIECES.get(act.option_number()?).ok_or(CannotRule::NotNow)?;
    let centre = act.order.placement()?;
    let size = Point::new(act.order.number(0)?.into(), act.order.number(1)?.into());
    let shape = Shape::Oval { at: centre.at, radii: size / 2.0, degrees: centre.facing.degrees() };
    let entry = TerrainSpec::patch(kind, Patch { name: None, shape });
    let entry = entry.or(TerrainSpec::block(kind, Block::plain(centre, size))).ok_or(CannotRule::NotNow)?;
    add_entry(act, &entry, centre.at)
}

fn add_entry(act: &mut Act, entry: &TerrainSpec, at: Point) -> Result<(), Objection> {
    let mut ground = Ground::clone(act.world.resource::<Terrain>());
    if ground.features.len() >= MAX_TERRAIN {
        return Err(CannotRule::TooMuchTerrain.into());
    }
    entry.add_to(&mut ground, &[]);
    let Some((new, others)) = ground.features.split_last() else { return Err(CannotRule::NotNow.into()) };
    let reach = ground.bounds().grown(if is_built(new) { 0.0 } else { OVERHANG });
    if !ground.bounds().contains(at) || !new.outline.corners().iter().all(|corner| reach.contains(*corner)) {
        return Err(CannotRule::OffTheTable.into());
    }
    if let Some(other) =
        others.iter().find(|other| cannot_share_ground(new, other) && other.outline.overlaps(&new.outline))
    {
        return Err(CannotRule::InTheWay(other.id).into());
    }
    let marks = vec![Mark::Area(new.outline.clone(), Tone::Plan)];
    replace_ground(act, ground)?;
    act.announce(Ruling::TerrainAdded { kind: entry.kind(), at }, marks);
    Ok(())
}

fn cannot_share_ground(one: &Feature, other: &Feature) -> bool {
    let is_house_in_pond = |house: &Feature, pond: &Feature| {
        matches!(house.kind, TerrainKind::House | TerrainKind::Tower) && pond.kind == TerrainKind::Pond
    };
    is_built(one) && is_built(other) || is_house_in_pond(one, other) || is_house_in_pond(other, one)
}

fn is_built(feature: &Feature) -> bool {
    feature.kind == TerrainKind::Tower
        || matches!(feature.form, Form::Block { .. }) && feature.kind != TerrainKind::Ford
}

pub fn add_line(act: &mut Act) -> Result<(), Objection> {
    let [from, to] = act.order.points().collect::<Vec<_>>()[..] else { return Err(CannotRule::NotNow.into()) };
    let line = Segment::new(from, to);
    let mut ground = Ground::clone(act.world.resource::<Terrain>());
    if !ground.bounds().contains(from) || !ground.bounds().contains(to) {
        return Err(CannotRule::OffTheTable.into());
    }
    if line.length() < SHORTEST_LINE {
        return Err(CannotRule::TooShort.into());
    }
    let Line::Wall(kind) = *LINES.get(act.option_number()?).ok_or(CannotRule::NotNow)? else {
        let road = TerrainSpec::Road(Band { name: None, width: ROAD_WIDTH, through: vec![from, to] });
        return add_entry(act, &road, line.middle());
    };
    if ground.walls.len() >= MAX_TERRAIN {
        return Err(CannotRule::TooMuchTerrain.into());
    }
    ground.walls.push(Wall { kind, line });
    replace_ground(act, ground)?;
    act.announce(Ruling::WallAdded { kind, at: line.middle() }, vec![Mark::Wall(Wall { kind, line })]);
    Ok(())
}

/// Takes away the length of wall at a spot, or else the smallest piece of terrain there.
pub fn clear(act: &mut Act) -> Result<(), Objection> {
    let at = act.order.point()?;
    let mut ground = Ground::clone(act.world.resource::<Terrain>());
    if let Some(wall) = wall_at(&ground, at) {
        let runs = ground.all(TerrainKind::WallLine).filter(|run| run.outline.contains(wall.line.middle()));
        if let Some(run) = runs.map(|run| run.id).find(|run| is_needed(act, *run)) {
            return Err(CannotRule::Needed(run).into());
        }
        ground.walls.retain(|other| *other != wall);
        replace_ground(act, ground)?;
        act.announce(Ruling::Cleared { what: format!("the {}", wall.kind.name()), at }, vec![Mark::Wall(wall)]);
        return Ok(());
    }
    let under = features_at(&ground, at).filter(|feature| feature.kind != TerrainKind::WallLine);
    let feature = min_by_score(under, |feature| feature.outline.area()).ok_or(CannotRule::NoTerrainThere)?.clone();
    if is_needed(act, feature.id) {
        return Err(CannotRule::Needed(feature.id).into());
    }
    ground.features[feature.id.0].clear();
    replace_ground(act, ground)?;
    let what = words::mid_sentence(feature.title());
    act.announce(Ruling::Cleared { what, at }, vec![Mark::Area(feature.outline, Tone::Danger)]);
    Ok(())
}

/// Whether the scenario would be unsound without a feature.
fn is_needed(act: &Act, feature: FeatureId) -> bool {
    let facts = act.world.resource::<ScenarioFacts>();
    let mut goals = facts.scoring.iter().flat_map(|scoring| &scoring.goals);
    let is_to_be_razed = goals.any(|goal| matches!(&goal.aim, Aim::Raze(places) if places.contains(&feature)));
    let Some((_, entry)) = act.scenario.features().nth(feature.0) else { return false };
    let mut without = act.scenario.clone();
    without.terrain.retain(|other| other != entry);
    let faults = |scenario: &Scenario| scenario.check().map_or_else(|faults| faults.len(), |()| 0);
    is_to_be_razed || entry.task().is_some() || faults(&without) > faults(act.scenario)
}

/// Levels a house or drops a bridge, or makes one whole again. In a wall it knocks a gap.
pub fn ruin_or_repair(act: &mut Act) -> Result<(), Objection> {
    let at = act.order.point()?;
    let mut ground = Ground::clone(act.world.resource::<Terrain>());
    if let Some(wall) = wall_at(&ground, at) {
        let centre = wall.line.nearest(at);
        let marks = walls_within(&ground, centre, BREACH).into_iter().map(Mark::Wall).collect();
        breach(&mut ground, centre, BREACH);
        replace_ground(act, ground)?;
        act.announce(Ruling::Breached { kind: wall.kind, at: centre }, marks);
        return Ok(());
    }
    let built = features_at(&ground, at).find(|feature| is_built(feature) && feature.kind != TerrainKind::Tower);
    let Feature { id, outline, ruined, .. } = built.ok_or(CannotRule::NothingBuiltThere)?.clone();
    ground.features[id.0].ruined = !ruined;
    ground.features[id.0].hits = 0;
    replace_ground(act, ground)?;
    let ruling = if ruined { Ruling::Repaired(id) } else { Ruling::Ruined(id) };
    act.announce(ruling, vec![Mark::Area(outline, Tone::Danger)]);
    Ok(())
}

fn features_at(ground: &Ground, at: Point) -> impl Iterator<Item = &Feature> {
    let near = ground.features.near(Bounds::of([at]));
    near.filter(move |feature| feature.kind != TerrainKind::Cleared && feature.outline.contains(at))
}

fn wall_at(ground: &Ground, at: Point) -> Option<Wall> {
    let near = ground.walls.iter().filter(|wall| wall.line.distance_to_point(at) <= GRIP);
    min_by_score(near, |wall| wall.line.distance_to_point(at)).copied()
}

/// Refuses ground that would leave anybody where he could not be.
fn replace_ground(act: &mut Act, ground: Ground) -> Result<(), CannotRule> {
    let faults = |table: &Table| -> Vec<(UnitId, Vec<Obstacle>)> {
        table.units_and_baggage().map(|unit| (unit.id, faults_in_footing(table, unit))).collect()
    };
    let before = measure(act.world, faults);
    act.world.resource_mut::<Terrain>().alter(|old| *old = ground);
    act.world.trigger(GroundRestored);
    for ((unit, before), (_, after)) in before.into_iter().zip(measure(act.world, faults)) {
        if new_fault(&before, after).is_some() {
            return Err(CannotRule::TroopsInTheWay(unit));
        }
    }
    Ok(())
}
