//! The crew of a burning vehicle takes to its feet, as a new unit.

use adelante_engine::Refusal;
use adelante_engine::components::{Leader, Position};
use adelante_tabletop::components::Origin;

use crate::keys::Rule;
use crate::rules::movement::scatter::Scattered;
use crate::rules::movement::towing::{Unlimbered, deployed};
use crate::rules::muster::spawn_unit;
use crate::rules::prelude::*;

/// The troop type of a crew that has left its vehicle.
const ON_FOOT: &str = "foot";

#[derive(Event, Clone)]
pub struct BailOut {
    pub vehicle: UnitId,
    crew: Profile,
}

/// This follows the unlimbering of any gun in tow.
#[derive(Event)]
struct CrewLeft(BailOut);

pub fn plugin(world: &mut World) {
    world.add_observer(bail_out);
    world.add_observer(form_crew);
}

pub fn offer(burning: &Marked<Burning>, unit: &Body) -> Option<Choice> {
    burning.contains(unit.entity).then(|| Action::BailOut.button(unit.subject()))
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
) -> Result<BailOut, Objection> {
    let vehicle = profiles.of(table.actor_of(order)?);
    let class = Some(vehicle.profile.class_key());
    let crew =
        Profile::new(&charts, vehicle.side, ON_FOOT, class, Some(&charts.fire.leader_weapon)).map_err(Refusal)?;
    Ok(BailOut { vehicle: vehicle.id, crew: crew.with_full_strength(vehicle.men.len()) })
}

fn bail_out(order: On<BailOut>, table: Table, mut commands: Commands) {
    let vehicle = table.unit(order.vehicle);
    commands.trigger(GoUsed::by(vehicle));
    if let Some(gun) = table.tow_of(vehicle)
        && let Ok(placing) = deployed(&table, gun)
    {
        commands.trigger(Unlimbered { gun: gun.id, placing });
    }
    commands.trigger(CrewLeft(order.event().clone()));
}

fn form_crew(left: On<CrewLeft>, table: Table, charts: Res<Charts>, units: Query<&Unit>, mut commands: RuleCommands) {
    let CrewLeft(order) = &*left;
    let vehicle = table.unit(order.vehicle);
    let Some(pose) = vehicle.pose else { return };
    let Ok(old) = units.get(vehicle.entity) else { return };

    let id = UnitId(table.unit_count() as u32);
    let unit = Unit { id, name: format!("{} crew", old.name), ..old.clone() };
    let crew = spawn_unit(&mut commands, &charts, unit, &order.crew, Formation::Skirmish);
    commands.entity(crew.unit).insert((Acted, Position(pose)));
    for (figure, man) in crew.men.iter().zip(&vehicle.men) {
        commands.entity(*figure).insert(Origin(vehicle.origin_of(man)));
    }
    if vehicle.has_leader()
        && let Some(last) = crew.men.last()
    {
        commands.entity(*last).insert(Leader);
    }

    vehicle.despawn_men(&mut commands);
    commands.log(order);
    commands.trigger(Scattered { unit: id, rule: Rule::Molotovs });
}
