//! One order for a whole brigade: every unit that may move goes a full move straight ahead.

use adelante_tabletop::movement::ON_THE_SPOT;

use super::march::{self, Destination, March};
use super::pace::Paces;
use super::{CannotMove, Movers};
use crate::rules::brigades::{Brigade, BrigadeId, Brigades};
use crate::rules::prelude::*;

/// How far inside the table's edge an advance is aimed.
const EDGE_ROOM: Inches = 0.5;

#[derive(Event)]
pub struct Advance {
    pub brigade: BrigadeId,
    /// In the order that the units go.
    pub steps: Vec<Step>,
}

/// One unit's part in an advance.
pub struct Step {
    pub unit: UnitId,
    /// There is none if it is blocked.
    pub march: Option<March>,
}

struct Marcher<'a> {
    unit: &'a Body,
    pose: Pose,
    orders: Orders,
}

pub fn plugin(world: &mut World) {
    world.add_observer(advance);
}

/// Squares, garrisons and guns in action stay as they are.
fn marchers<'a>(table: &'a Table, movers: &Movers, brigade: &'a Brigade) -> Vec<Marcher<'a>> {
    let mut marchers = Vec::new();
    for unit in brigade.present(table) {
        let is_hitched = movers.under_orders.get(unit.entity).is_ok_and(|(.., is_hitched)| is_hitched);
        if unit.formation == Formation::Square || unit.house.is_some() || unit.arm == Arm::Gun && !is_hitched {
            continue;
        }
        if let Some((pose, orders)) = unit.pose.zip(movers.marching_orders(unit)) {
            marchers.push(Marcher { unit, pose, orders });
        }
    }
    marchers
}

pub fn offer(table: &Table, profiles: &Profiles, movers: &Movers, brigade: &Brigade) -> Option<Choice> {
    let marchers = marchers(table, movers, brigade);
    let is_useful = marchers.len() > 1 && marchers.iter().any(|marcher| !profiles.is_officer(marcher.unit));
    is_useful.then(|| Action::Advance.button(Subject::Side))
}

/// Those in front go first, and each is measured on the table as the last left it.
pub fn check(
    _: InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    stage: Res<Stage>,
    brigades: Brigades,
    movers: Movers,
    paces: Paces,
) -> Result<Advance, Objection> {
    let brigade = stage.moving_brigade().ok_or(CannotMove::NoOrders)?;
    let mut marchers = marchers(&table, &movers, brigades.get(brigade));
    let ahead: Point = marchers.iter().map(|marcher| marcher.pose.facing.vector()).sum();
    marchers.sort_by(|a, b| ahead.dot(b.pose.at).total_cmp(&ahead.dot(a.pose.at)));
    let distance = marchers.iter().map(|marcher| paces.of(marcher.unit).full).fold(f64::INFINITY, f64::min);

    let mut gone_ahead: Vec<Body> = Vec::new();
    let mut steps = Vec::new();
    for Marcher { unit, pose, orders } in marchers {
        let goal = pose.offset(distance, 0.0).clamp(Point::splat(EDGE_ROOM), table.ground.size - EDGE_ROOM);
        let to =
            Destination { waypoints: &[goal], facing: Some(pose.facing), formation: unit.formation, frontage: None };
        let measured =
            table.supposing(gone_ahead.clone(), || march::measure(&table, &charts, &paces, unit, orders, to));
        let march = measured.ok().filter(|march| march.moved.path.length() >= ON_THE_SPOT);
        if let Some(march) = &march {
            let mut arrived = unit.clone();
            march.moved.placing.apply_to(&mut arrived);
            gone_ahead.push(arrived);
        }
        steps.push(Step { unit: unit.id, march });
    }
    if gone_ahead.is_empty() {
        return Err(CannotMove::NobodyCanAdvance.into());
    }
    Ok(Advance { brigade, steps })
}

fn advance(advance: On<Advance>, mut commands: Commands) {
    for march in advance.steps.iter().filter_map(|step| step.march.clone()) {
        commands.trigger(march);
    }
}
