//! Shelling walls and houses.

use adelante_engine::{FeatureId, Ground, UnitId, Wall};

use adelante_geometry::Bounds;

use super::aim::aim;
use super::armour::{ArmourShot, Facing};
use crate::sword::casualties::{Losses, dice_for_lives};
use crate::sword::charts::WeaponKind;
use crate::sword::movement::Scattered;
use crate::sword::prelude::*;
use crate::tabletop::body::BOX_SLACK;
use crate::tabletop::hand::span;
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;
use crate::tabletop::walls::{breach, walls_within};

/// How near a wall or a house a picked point must be.
const PICK_REACH: Inches = 1.0;
/// How far apart the points of a wall are that the umpire tries, to see whether a gun has any to shell.
const WALL_STEP: Inches = 2.0;

pub fn plugin(world: &mut World) {
    world.add_observer(bombard);
    world.add_observer(hit_house);
    world.add_observer(level_house);
}

#[derive(Clone, Copy, Debug)]
enum Structure {
    House(FeatureId),
    /// The middle of the length that would go.
    Wall(Point),
}

impl Structure {
    fn near(table: &Table, point: Point) -> Option<Self> {
        let ground = &table.ground;
        let houses = ground
            .features
            .near(Bounds::of([point]).grown(PICK_REACH + BOX_SLACK))
            .filter(|it| it.is(TerrainKind::House));
        let houses = houses.map(|house| (house.outline.distance_to_point(point), Self::House(house.id)));
        let walls = ground.walls.iter().map(|wall| {
            // Kept in from the ends, so that a hit takes its full length of wall.
            let inner = (wall.line.length() - table.charts.fire.breach).max(0.0);
            let middle = Segment::centred(wall.line.middle(), wall.line.heading(), inner).nearest(point);
            (wall.line.distance_to_point(point), Self::Wall(middle))
        });
        min_by_score(houses.chain(walls), |found| found.0)
            .filter(|found| within(found.0, PICK_REACH))
            .map(|found| found.1)
    }

    fn quarry(self, ground: &Ground) -> Quarry {
        match self {
            Self::House(house) => Quarry::house(ground.feature(house)),
            Self::Wall(point) => Quarry::spots(point, [point]),
        }
    }

    fn title(self, ground: &Ground) -> &str {
        match self {
            Self::House(house) => ground.feature(house).title(),
            Self::Wall(_) => "a wall",
        }
    }
}

pub fn offer(table: &Table, gun: &Troop) -> Option<Choice> {
    let weapon = gun.weapon().filter(|weapon| weapon.kind == WeaponKind::Artillery)?;
    let reach = gun.bounds.grown(weapon.range() + PICK_REACH);
    let walls = table.ground.walls.iter().filter(|wall| reach.is_crossed_by(wall.line)).flat_map(|wall| {
        let parts = (wall.line.length() / WALL_STEP).ceil().max(2.0);
        (0..=parts as u32).map(move |part| wall.line.at(f64::from(part) / parts)).filter(|at| reach.contains(*at))
    });
    let houses = table.ground.features.near(reach).filter(|feature| feature.is(TerrainKind::House));
    let points = houses.map(|house| house.outline.centre()).chain(walls);
    let mut structures = points.filter_map(|point| Structure::near(table, point));
    let help = "One D10. A hit takes out a length of wall, or counts towards levelling a house.";
    structures.any(|structure| aim(table, gun, &structure.quarry(&table.ground)).is_possible()).then(|| {
        Action::Bombard.button(gun.subject(), "Shell a wall or house", help).asking("Wall or house", FieldKind::Point)
    })
}

pub fn check(table: &Table, gun: &Troop, order: &Order) -> Ruling {
    let (ground, chart) = (&table.ground, &table.charts.fire);
    let structure = Structure::near(table, order.point()?).ok_or("Pick a standing wall or house.")?;
    let quarry = structure.quarry(ground);
    let line = aim(table, gun, &quarry).lines()?[0];
    let shot = ArmourShot { firer_moved: gun.moved.is_some(), ..ArmourShot::at(Facing::Structure) };

    let mut preview = Preview::new(format!("Shell {}", structure.title(ground)));
    preview.line("Range", inches(line.range), Rule::Measuring.key());
    match structure {
        Structure::House(house) => {
            let house = ground.feature(house);
            preview.line(
                "Hits so far",
                format!("{} of {}", house.hits, chart.hits_to_level_a_house),
                Rule::Shelling.key(),
            );
            preview.line("A hit kills each man inside on", span(chart.occupant_dies_from, 6), Rule::Shelling.key());
            preview.marks.push(Mark::Area(house.outline.clone(), Tone::Danger));
        }
        Structure::Wall(centre) => {
            let lost = walls_within(ground, centre, chart.breach / 2.0);
            let caught: usize =
                table.troops.iter().map(|troop| men_behind(table, troop, &lost, gun.centre()).len()).sum();
            preview.line(
                format!("A hit takes out {}, killing", inches(chart.breach)),
                counted(caught, "figure"),
                Rule::Shelling.key(),
            );
            preview.marks.push(Mark::Circle { centre, radius: chart.breach / 2.0, tone: Tone::Danger });
        }
    }
    shot.explain(&table.charts.armour, &mut preview);
    preview.marks.extend([Mark::Shot(line.line), shot_tag(line.line, line.range, shot.chance(&table.charts.armour))]);
    Ok(Checked::new(preview).then(Bombard { gun: gun.id, structure, shot, line: line.line }).then(GoUsed::by(gun)))
}

/// The men right behind some lengths of wall, as seen from the gun.
fn men_behind<'a>(table: &Table, troop: &'a Troop, lengths: &[Wall], gun: Point) -> Vec<&'a Man> {
    let is_behind = |base: &Base, wall: &Wall| {
        let along = wall.line.heading().vector();
        let side = |point: Point| along.perp_dot(point - wall.line.from);
        (0.0..=wall.line.length()).contains(&along.dot(base.at() - wall.line.from))
            && side(base.at()) * side(gun) < 0.0
            && within(wall.gap_to(base), table.charts.fire.behind_wall)
    };
    let exposed = troop.men.iter().filter(|_| troop.house.is_none());
    exposed.filter(|man| man.base.is_some_and(|base| lengths.iter().any(|wall| is_behind(&base, wall)))).collect()
}

#[derive(Event)]
struct Bombard {
    gun: UnitId,
    structure: Structure,
    shot: ArmourShot,
    line: Segment,
}

fn bombard(order: On<Bombard>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let gun = table.troop(order.gun);
    let roll = order.shot.roll(&table.charts.armour, &mut hand);
    let hits = roll.successes() as u32;
    let deed =
        format!("shelled {}: {}", order.structure.title(&table.ground), if hits > 0 { "a hit" } else { "a miss" });
    hand.tell(Rule::Shelling.deed(gun, deed).rolling([roll]).showing(Happening::Fired {
        unit: gun.id,
        lines: vec![order.line],
        hits,
        expected: order.shot.chance(&table.charts.armour),
    }));
    super::reveal(&table, &mut hand, gun);
    match order.structure {
        _ if hits == 0 => {}
        Structure::House(house) => hand.commands.trigger(HouseHit(house)),
        Structure::Wall(centre) => {
            let radius = table.charts.fire.breach / 2.0;
            let lost = walls_within(&table.ground, centre, radius);
            let length = inches(lost.iter().map(|wall| wall.line.length()).sum());
            hand.tell(
                Rule::Shelling
                    .says(format!("{length} of wall came down."))
                    .showing(Happening::Blast { centre, radius }),
            );
            hand.alter_ground(move |ground| breach(ground, centre, radius));
            for troop in table.troops.iter() {
                hand.commands.trigger(Losses::of(
                    troop,
                    men_behind(&table, troop, &lost, gun.centre()),
                    Rule::Shelling,
                ));
            }
        }
    }
}

/// A shell strikes a house.
#[derive(Event)]
pub struct HouseHit(pub FeatureId);

fn hit_house(hit: On<HouseHit>, umpire: Umpire, mut hand: Hand) {
    let (table, id) = (umpire.table(), hit.0);
    let (house, chart) = (table.ground.feature(id), &table.charts.fire);
    let hits = house.hits + 1;
    hand.tell(Rule::Shelling.says(format!("Hit {hits} of {} on {}.", chart.hits_to_level_a_house, house.title())));
    hand.scar(id, hits);
    for garrison in table.troops.iter().filter(|troop| troop.house == Some(id)) {
        dice_for_lives(&mut hand, garrison, &[], &garrison.men, chart.occupant_dies_from, Rule::Shelling);
    }
    if hits >= chart.hits_to_level_a_house {
        hand.commands.trigger(HouseLevelled(id));
    }
}

/// A house falls. Any survivors stand in its rubble.
#[derive(Event)]
pub struct HouseLevelled(pub FeatureId);

fn level_house(levelled: On<HouseLevelled>, umpire: Umpire, mut hand: Hand) {
    let (table, id) = (umpire.table(), levelled.0);
    hand.tell(Rule::Shelling.says(format!("Only rubble is left of {}.", table.ground.feature(id).title())));
    hand.alter_ground(move |ground| ground.features[id.0].ruined = true);
    for garrison in table.troops.iter().filter(|troop| troop.house == Some(id)) {
        hand.commands.trigger(Scattered(garrison.id));
    }
}
