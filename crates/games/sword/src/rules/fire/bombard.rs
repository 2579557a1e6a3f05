//! Shelling walls and houses.

use adelante_engine::{Ground, Wall};
use adelante_tabletop::sight::aim::Aim;
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::terrain::breaches::{breach, walls_within};

use super::Gunnery;
use super::armour::{ArmourShot, Facing};
use crate::charts::WeaponKind;
use crate::keys::Rule;
use crate::rules::casualties::{Harm, Losses, dice_for_lives};
use crate::rules::movement::scatter::Scattered;
use crate::rules::prelude::*;
use crate::rules::troop::reveal;

/// How near a wall or a house a picked point must be.
const PICK_REACH: Inches = 1.0;
/// How far apart the points of a wall are that the umpire tries, to see whether a gun has any to shell.
const WALL_STEP: Inches = 2.0;

#[derive(Clone, Copy, Debug)]
pub enum Structure {
    House(FeatureId),
    /// The middle of the length that would go.
    Wall(Point),
}

#[derive(Event)]
pub struct Bombard {
    pub gun: UnitId,
    pub structure: Structure,
    pub shot: ArmourShot,
    pub line: Segment,
    pub range: Inches,
}

pub struct NothingToShell;

pub struct Bombarded<'a> {
    pub order: &'a Bombard,
    pub roll: Roll,
    pub chance: f64,
}

/// What a hit takes out of a wall.
pub struct Breach {
    pub centre: Point,
    pub radius: Inches,
    pub lengths: Vec<Wall>,
}

/// A shell strikes a house.
#[derive(Event)]
pub struct HouseHit(pub FeatureId);

pub struct HouseDamaged {
    pub house: FeatureId,
    pub hits: u8,
    pub hits_to_level: u8,
}

/// A house falls. Any survivors stand in its rubble.
#[derive(Event)]
pub struct HouseLevelled(pub FeatureId);

impl Structure {
    fn near(ground: &Ground, charts: &Charts, point: Point) -> Option<Self> {
        let features = ground.features.near(Bounds::of([point]).grown(PICK_REACH + BOX_SLACK));
        let houses = features.filter(|feature| feature.is(TerrainKind::House));
        let houses = houses.map(|house| (house.outline.distance_to_point(point), Self::House(house.id)));
        let walls = ground.walls.iter().map(|wall| {
            // Kept in from the ends, so that a hit takes its full length of wall.
            let inner = (wall.line.length() - charts.fire.breach).max(0.0);
            let middle = Segment::centred(wall.line.middle(), wall.line.heading(), inner).nearest(point);
            (wall.line.distance_to_point(point), Self::Wall(middle))
        });
        let (distance, nearest) = min_by_score(houses.chain(walls), |(distance, _)| *distance)?;
        within(distance, PICK_REACH).then_some(nearest)
    }

    fn target(self, ground: &Ground) -> Target {
        match self {
            Self::House(house) => Target::house(ground.feature(house)),
            Self::Wall(point) => Target::spots(point, [point]),
        }
    }
}

impl Breach {
    pub fn new(ground: &Ground, charts: &Charts, centre: Point) -> Self {
        let radius = charts.fire.breach / 2.0;
        Self { centre, radius, lengths: walls_within(ground, centre, radius) }
    }

    /// A unit's men who are right behind it, as seen from the gun.
    pub fn men_behind<'a>(&self, table: &Table, unit: &'a Body, gun: Point) -> Vec<&'a Man> {
        if unit.house.is_some() {
            return Vec::new();
        }
        let is_behind = |base: &Base, wall: &Wall| {
            let along = wall.line.heading().vector();
            let side = |point: Point| along.perp_dot(point - wall.line.from);
            (0.0..=wall.line.length()).contains(&along.dot(base.at() - wall.line.from))
                && side(base.at()) * side(gun) < 0.0
                && within(wall.gap_to(base), table.rules.behind_wall)
        };
        let is_caught = |base: Base| self.lengths.iter().any(|wall| is_behind(&base, wall));
        unit.men.iter().filter(|man| man.base.is_some_and(is_caught)).collect()
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(bombard);
    world.add_observer(hit_house);
    world.add_observer(level_house);
}

pub fn offer(table: &Table, gunnery: &Gunnery, gun: Troop) -> Option<Choice> {
    let weapon = gun.weapon().filter(|weapon| weapon.kind == WeaponKind::Artillery)?;
    let ground = &table.ground;
    let reach = gun.bounds.grown(weapon.range() + PICK_REACH);
    let houses = ground.features.near(reach).filter(|feature| feature.is(TerrainKind::House));
    let walls = ground.walls.iter().filter(|wall| reach.is_crossed_by(wall.line));
    let on_walls = walls.flat_map(points_along).filter(|at| reach.contains(*at));

    let arms = gunnery.arms(gun);
    let points = houses.map(|house| house.outline.centre()).chain(on_walls);
    for structure in points.filter_map(|point| Structure::near(ground, &gunnery.charts, point)) {
        if Aim::new(table, gun.body, &structure.target(ground), arms.clone()).is_possible() {
            return Some(Action::Bombard.button(gun.subject()).asking("wall-or-house", FieldKind::Point));
        }
    }
    None
}

fn points_along(wall: &Wall) -> impl Iterator<Item = Point> {
    let parts = (wall.line.length() / WALL_STEP).ceil().max(2.0);
    (0..=parts as u32).map(move |part| wall.line.at(f64::from(part) / parts))
}

pub fn check(InRef(order): InRef<Order>, table: Table, gunnery: Gunnery) -> Result<Bombard, Objection> {
    let gun = gunnery.profiles.of(table.actor_of(order)?);
    let structure = Structure::near(&table.ground, &gunnery.charts, order.point()?).ok_or(NothingToShell)?;
    let target = structure.target(&table.ground);
    let lines = gunnery.aim(&table, gun, &target).lines()?;
    let shot = ArmourShot { firer_moved: gunnery.moves.contains(gun.entity), ..ArmourShot::at(Facing::Structure) };
    Ok(Bombard { gun: gun.id, structure, shot, line: lines[0].line, range: lines[0].range })
}

fn bombard(order: On<Bombard>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let gun = table.unit(order.gun);
    commands.trigger(GoUsed::by(gun));
    let roll = commands.roll(gun.id, order.shot.throw(&charts.armour));
    let is_hit = roll.succeeded();
    commands.log(&Bombarded { order: &order, roll, chance: order.shot.chance(&charts.armour) });
    reveal(&table, &mut commands, gun);

    match order.structure {
        _ if !is_hit => {}
        Structure::House(house) => commands.trigger(HouseHit(house)),
        Structure::Wall(centre) => {
            let gap = Breach::new(&table.ground, &charts, centre);
            commands.log(&gap);
            commands.alter_ground(move |ground| breach(ground, centre, gap.radius));
            for unit in table.units() {
                commands.trigger(Losses::of(unit, gap.men_behind(&table, unit, gun.centre()), Harm::SHELLING));
            }
        }
    }
}

fn garrison<'a>(table: &'a Table, house: FeatureId) -> Option<&'a Body> {
    table.near(table.ground.feature(house).outline.bounds()).find(|unit| unit.house == Some(house))
}

fn hit_house(hit: On<HouseHit>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let house = hit.0;
    let hits = table.ground.feature(house).hits + 1;
    let hits_to_level = charts.fire.hits_to_level_a_house;
    commands.log(&HouseDamaged { house, hits, hits_to_level });
    commands.set_shell_hits(house, hits);
    if let Some(unit) = garrison(&table, house) {
        dice_for_lives(&mut commands, unit, &[], &unit.men, charts.fire.occupant_dies_from, Harm::SHELLING);
    }
    if hits >= hits_to_level {
        commands.trigger(HouseLevelled(house));
    }
}

fn level_house(levelled: On<HouseLevelled>, table: Table, mut commands: RuleCommands) {
    let house = levelled.0;
    commands.log(&*levelled);
    commands.alter_ground(move |ground| ground.features[house.0].ruined = true);
    if let Some(unit) = garrison(&table, house) {
        commands.trigger(Scattered { unit: unit.id, rule: Rule::Shelling });
    }
}
