//! A move, for one low die.

use adelante_engine::Reach;
use adelante_tabletop::deploy::{asking_formation, formation_in};
use adelante_tabletop::movement::UnitMoved;
use adelante_tabletop::movement::journey::{Journey, Stop, plan};
use adelante_tabletop::movement::reach::MoveAllowance;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::ranks::frontage::asking_frontage;
use adelante_tabletop::terrain::doors::door;
use adelante_tabletop::terrain::going::{Stretch, Surface};

use super::dice::{ActionDice, DieSpent, DieUse};
use super::muster::FORMATIONS;
use super::prelude::*;
use super::towns::{halt, town_under};

#[derive(Event)]
pub struct Move {
    pub moved: UnitMoved,
    /// The way that was asked for, which may be longer than a move.
    pub whole_path: Path,
    pub stop: Stop,
    pub enters: Option<FeatureId>,
    pub leaves: Option<FeatureId>,
    pub changes_formation: bool,
}

pub fn plugin(world: &mut World) {
    world.add_observer(make_move);
}

pub fn is_bad_going(surface: Surface) -> bool {
    matches!(surface, Surface::Bad | Surface::Slope | Surface::Riverbed(_))
}

/// How far a whole move goes over one kind of ground.
pub fn pace(charts: &Charts) -> impl Fn(&Stretch) -> Inches + Copy {
    let in_the_open = charts.movement.distance;
    let in_bad_going = in_the_open / charts.movement.bad_going_cost;
    move |stretch| if is_bad_going(stretch.surface) { in_bad_going } else { in_the_open }
}

pub fn offer(table: &Table, dice: &ActionDice, unit: &Body) -> Choice {
    let choice = Action::Move.choice(unit.subject(), Gesture::Drag).asking("to", FieldKind::Path);
    let choice = asking_formation(choice, unit, FORMATIONS);
    Choice { ration: dice.ration(unit, DieUse::Move), ..asking_frontage(choice, table, unit, FORMATIONS) }
}

pub fn check(InRef(order): InRef<Order>, table: Table, charts: Res<Charts>) -> Result<Move, Objection> {
    let unit = table.actor_of(order)?;
    let pace = pace(&charts);
    let (waypoints, facing) = order.path()?;
    let waypoints: Vec<Point> = waypoints.iter().map(|at| outdoors(&table, unit, *at)).collect();
    let journey = plan(&table, unit, &waypoints, facing, formation_in(order, unit), |route| route.turns(pace))?;
    let journey = Journey { frontage: order.frontage(), ..journey };
    let (stop, placing) = halt(&table, &journey, journey.route.walk(pace))?;
    let town = town_under(&table.ground, &placing.bases());
    let changes_town = town != unit.town;
    Ok(Move {
        enters: town.filter(|_| changes_town),
        leaves: unit.town.filter(|_| changes_town),
        changes_formation: placing.formation != unit.formation,
        moved: UnitMoved { unit: unit.id, path: journey.route.path.truncated(stop.distance), placing },
        whole_path: journey.route.path,
        stop,
    })
}

/// Nobody enters a single house, so a click on one means beside it.
fn outdoors(table: &Table, unit: &Body, at: Point) -> Point {
    match table.ground.find(TerrainKind::House, at) {
        Some(house) => door(&table.ground, house, unit.centre()),
        None => at,
    }
}

fn make_move(planned: On<Move>, mut commands: RuleCommands) {
    commands.log(&*planned);
    commands.trigger(DieSpent { unit: planned.moved.unit, die_use: DieUse::Move });
    commands.trigger(planned.moved.clone());
}

pub fn reach(InRef(order): InRef<Order>, table: Table, charts: Res<Charts>) -> Vec<Reach> {
    let Ok(unit) = table.actor_of(order) else { return Vec::new() };
    let pace = pace(&charts);
    let allowance = MoveAllowance {
        terms: MoveAllowance::one_move(),
        longest: charts.movement.distance,
        enters_houses: false,
        turns: &|route: &Route| route.turns(pace),
        goes: &|route: &Route, _| route.walk(pace),
        may_only_retire: false,
    };
    allowance.chart(&table, unit)
}
