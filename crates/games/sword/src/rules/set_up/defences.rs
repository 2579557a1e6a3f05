//! Building walls and laying mines, and taking them back again.

use adelante_engine::{Audience, LaidPiece, Mark, Tone, Wall, WallKind};
use adelante_geometry::Outline;
use adelante_tabletop::terrain::going::is_in_mountains;
use adelante_tabletop::terrain::going::{Surface, surface_at};

use super::{MINES, SetUp, Stock};
use crate::charts::MineSize;
use crate::keys::Trigger;
use crate::rules::explosives::mines::{LaidMine, Mine, Mines};
use crate::rules::explosives::spawn_token;
use crate::rules::explosives::watch::{Watch, asking_trigger, trigger_in};
use crate::rules::prelude::*;
use crate::rules::sequence::Go;

/// How near a wall or a mine a picked point must be.
const PICK_REACH: Inches = 1.0;
/// How far one wall's end may run into another, so that they can meet at a corner.
const JOINT: Inches = 0.4;

const WALLS: [(Action, WallKind); 3] = [
    (Action::BuildTallWall, WallKind::Tall),
    (Action::BuildWorks, WallKind::Works),
    (Action::BuildShortWall, WallKind::Short),
];
const MINE_SIZES: [(Action, MineSize); 2] =
    [(Action::LayLargeMine, MineSize::Large), (Action::LaySmallMine, MineSize::Small)];

#[derive(Event)]
pub struct BuildWall {
    pub side: SideId,
    pub wall: Wall,
}

#[derive(Event)]
pub struct LayMine {
    pub at: Point,
    pub mine: Mine,
}

#[derive(Event)]
pub enum TakeBack {
    Mine(LaidMine),
    Wall(SideId, Wall),
}

pub enum CannotPlace {
    WallOutsideZone,
    WallOn(FeatureId),
    WallAcrossWall,
    WallOnTroops(UnitId),
    MineOutsideField,
    MineInMountains,
    MineInWater,
    NothingPicked,
}

pub fn plugin(world: &mut World) {
    world.add_observer(build);
    world.add_observer(lay);
    world.add_observer(take_back);
}

/// Where a side may lay mines.
pub(super) fn minefield<'a>(table: &'a Table, side: SideId) -> Option<&'a Outline> {
    let own = table.scenario.side(side);
    own.areas.get(MINES).or(own.zone.as_ref())
}

pub fn offer(table: &Table, mines: &Mines, stock: &Stock, side: SideId) -> Vec<Choice> {
    let own = table.scenario.side(side);
    let guide = |area: Option<&Outline>| Vec::from_iter(area.map(|area| Mark::Area(area.clone(), Tone::Guide)));
    let mut choices = Vec::new();
    for (action, kind) in WALLS {
        if stock.walls.contains(&kind) {
            let choice = action.button(Subject::Side).asking("wall", FieldKind::Placement(own.home.reversed()));
            choices.push(Choice { marks: guide(own.zone.as_ref()), ..choice });
        }
    }
    for (action, size) in MINE_SIZES {
        if stock.mines.contains(&size) {
            let choice = asking_trigger(action.button(Subject::Side).asking("mine", FieldKind::Point), Trigger::Either);
            choices.push(Choice { marks: guide(minefield(table, side)), ..choice });
        }
    }
    if !stock.built.is_empty() || !mines.of(side).is_empty() {
        choices.push(Action::TakeBack.button(Subject::Side).asking("wall-or-mine", FieldKind::Point));
    }
    choices
}

/// The walls that a side has built, each with the action that builds its like.
pub fn laid_pieces(stock: &Stock) -> Vec<LaidPiece> {
    let piece = |wall: &Wall| {
        let (action, _) = WALLS.iter().find(|(_, kind)| *kind == wall.kind)?;
        Some(LaidPiece { line: wall.line, laid_by: action.key() })
    };
    stock.built.iter().filter_map(piece).collect()
}

/// What an order's action places.
fn placed_by<T: Copy>(order: &Order, actions: &[(Action, T)]) -> T {
    let found = actions.iter().find(|(action, _)| action.key() == order.action);
    let (_, thing) = found.expect("a check is given only its own actions");
    *thing
}

fn allow_wall(table: &Table, side: SideId, wall: &Wall) -> Result<(), CannotPlace> {
    use TerrainKind::{Bridge, House, Mountains, Pond, Riverbed, Road, Tower, WeakBridge};

    let line = wall.line;
    let zone = table.scenario.side(side).zone.as_ref().ok_or(CannotPlace::WallOutsideZone)?;
    if !Path::new(line.from, [line.to]).stations(1.0).all(|pose| zone.contains(pose.at)) {
        return Err(CannotPlace::WallOutsideZone);
    }
    for feature in table.ground.features.iter() {
        let is_unbuildable =
            matches!(feature.kind, Road | Bridge | WeakBridge | Riverbed | Pond | Mountains | House | Tower);
        if is_unbuildable && feature.outline.meets(line) {
            return Err(CannotPlace::WallOn(feature.id));
        }
    }
    let middle = Segment::centred(line.middle(), line.heading(), (line.length() - JOINT * 2.0).max(0.0));
    if table.ground.walls.iter().any(|other| other.line.distance_to(middle) < Wall::THICKNESS) {
        return Err(CannotPlace::WallAcrossWall);
    }
    let mut nearby = table.near(Bounds::around(line).grown(Wall::THICKNESS));
    match nearby.find(|unit| unit.bases().any(|base| wall.gap_to(&base) < 0.0)) {
        Some(unit) => Err(CannotPlace::WallOnTroops(unit.id)),
        None => Ok(()),
    }
}

/// The placement is the wall's middle, facing across it.
pub fn check_build(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    go: Res<Go>,
) -> Result<BuildWall, Objection> {
    let pose = order.placement()?;
    let line = Segment::centred(pose.at, pose.facing.left(), charts.defences.wall_length);
    let wall = Wall { kind: placed_by(order, &WALLS), line };
    allow_wall(&table, go.side, &wall)?;
    Ok(BuildWall { side: go.side, wall })
}

fn build(order: On<BuildWall>, mut set_up: ResMut<SetUp>, mut commands: RuleCommands) {
    let BuildWall { side, wall } = *order;
    let stock = set_up.stock_mut(side);
    take_one(&mut stock.walls, wall.kind);
    stock.built.push(wall);
    commands.alter_ground(move |ground| ground.walls.push(wall));
    commands.log_secret(side, &*order);
}

pub(super) fn allow_mine(table: &Table, side: SideId, at: Point) -> Result<(), CannotPlace> {
    if !minefield(table, side).is_some_and(|area| area.contains(at)) {
        Err(CannotPlace::MineOutsideField)
    } else if is_in_mountains(&table.ground, at) {
        Err(CannotPlace::MineInMountains)
    } else if table.ground.find(TerrainKind::Pond, at).is_some() || surface_at(&table.ground, at) == Surface::River {
        Err(CannotPlace::MineInWater)
    } else {
        Ok(())
    }
}

pub fn check_lay(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    go: Res<Go>,
) -> Result<LayMine, Objection> {
    let at = order.point()?;
    allow_mine(&table, go.side, at)?;
    let size = placed_by(order, &MINE_SIZES);
    let watch = Watch { spares_friends: true, ..Watch::over(charts.explosives.mine(size), trigger_in(order)) };
    Ok(LayMine { at, mine: Mine { side: go.side, size, watch, due: None } })
}

fn lay(order: On<LayMine>, mut set_up: ResMut<SetUp>, mut commands: RuleCommands) {
    let LayMine { at, mine } = *order;
    take_one(&mut set_up.stock_mut(mine.side).mines, mine.size);
    spawn_token(&mut commands, Audience::Only(mine.side), at, mine);
    commands.log_secret(mine.side, &*order);
}

pub fn check_take_back(
    InRef(order): InRef<Order>,
    mines: Mines,
    set_up: Res<SetUp>,
    go: Res<Go>,
) -> Result<TakeBack, Objection> {
    let at = order.point()?;
    if let Some(laid) = min_by_score(mines.of(go.side), |laid| laid.at.distance(at))
        && within(laid.at.distance(at), PICK_REACH)
    {
        return Ok(TakeBack::Mine(laid));
    }
    match min_by_score(&set_up.stock(go.side).built, |wall| wall.line.distance_to_point(at)) {
        Some(wall) if within(wall.line.distance_to_point(at), PICK_REACH) => Ok(TakeBack::Wall(go.side, *wall)),
        _ => Err(CannotPlace::NothingPicked.into()),
    }
}

fn take_back(order: On<TakeBack>, mut set_up: ResMut<SetUp>, mut commands: RuleCommands) {
    match *order {
        TakeBack::Mine(laid) => {
            set_up.stock_mut(laid.mine.side).mines.push(laid.mine.size);
            commands.entity(laid.entity).despawn();
        }
        TakeBack::Wall(side, wall) => {
            let stock = set_up.stock_mut(side);
            take_one(&mut stock.built, wall);
            stock.walls.push(wall.kind);
            commands.alter_ground(move |ground| ground.walls.retain(|other| *other != wall));
        }
    }
}

pub(super) fn take_one<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if let Some(place) = items.iter().position(|other| *other == item) {
        items.remove(place);
    }
}
