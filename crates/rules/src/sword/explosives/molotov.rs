//! Molotovs: thrown at a vehicle, which burns, or at a road, which is closed.

use adelante_engine::components::{Members, Position, Token, Unit};
use adelante_engine::{Audience, Sightlines, UnitId};
use adelante_geometry::Bounds;

use crate::sword::casualties::Wreck;
use crate::sword::movement::Scattered;
use crate::sword::movement::towing::{Unlimber, deployed};
use crate::sword::muster::{profile, spawn_unit};
use crate::sword::prelude::*;
use crate::tabletop::figures::Origin;
use crate::tabletop::going::surface_at;
use crate::tabletop::quarry::Quarry;
use crate::tabletop::sight::sees;

/// The troop type of a crew that has left its vehicle.
const ON_FOOT: &str = "foot";

/// Burning ground, which nobody crosses.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Blaze {
    pub radius: Inches,
    pub last_turn: u32,
}

pub fn plugin(world: &mut World) {
    world.add_observer(throw);
    world.add_observer(bail_out);
}

/// A carrier who is in range of a target and can see it. From a house, he throws through its walls.
fn thrower<'a>(table: &Table, troop: &'a Troop, target: Base) -> Result<(&'a Man, Segment, Inches), Refusal> {
    let house = troop.house.map(|house| &table.ground.feature(house).outline);
    let range_of = |base: &Base| house.map_or(base.gap_to(&target), |house| house.gap_to(&target));
    let carriers = troop.men.iter().filter(|man| troop.is_carrier(man)).filter_map(|man| Some((man, man.base?)));
    let (man, base) = min_by_score(carriers, |(_, base)| range_of(base)).ok_or("Nobody in it has a Molotov.")?;
    let (range, reach) = (range_of(&base), table.charts.explosives.molotov_range);
    if !within(range, reach) {
        return Err(
            format!("Too far: it is {} from the thrower, who can manage {}.", inches(range), inches(reach)).into()
        );
    }
    let line = Segment::new(base.at(), target.at());
    let is_seen = match house {
        Some(_) => sees(table, troop, &Quarry::spots(target.at(), [target.at()]), reach + target.size.reach() + 2.0),
        None => Sightlines::new(&table.ground, Bounds::around(line)).blocker(line.from, line.to).is_none(),
    };
    if is_seen { Ok((man, line, range)) } else { Err("The thrower cannot see it.".into()) }
}

fn hull(troop: &Troop) -> Option<Base> {
    troop.piece.filter(|_| troop.arm() == Arm::Vehicle && troop.is_present())?.base
}

pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let mut choices = Vec::new();
    if !troop.has_molotov() {
        return choices;
    }
    let in_reach = |enemy: &&Troop| hull(enemy).is_some_and(|hull| thrower(table, troop, hull).is_ok());
    let targets: Vec<UnitId> = table.enemies_of(troop.side).filter(in_reach).map(|enemy| enemy.id).collect();
    if !targets.is_empty() {
        let choice = Action::ThrowAtVehicle.button(
            troop.subject(),
            "Molotov at a vehicle",
            "It always hits. The rest may still fire.",
        );
        choices.push(choice.asking("Vehicle", FieldKind::Unit(targets)));
    }
    let reach = table.charts.explosives.molotov_range;
    if table
        .ground
        .all(TerrainKind::Road)
        .any(|road| within(road.outline.distance_to_point(troop.centre()), reach + 2.0))
    {
        let help = "It closes the road for D6 turns. The rest may still fire.";
        let choice =
            Action::ThrowAtRoad.button(troop.subject(), "Molotov on a road", help).asking("Spot", FieldKind::Point);
        let carriers = troop.men.iter().filter(|man| troop.is_carrier(man)).filter_map(|man| man.base);
        let circle =
            |base: Base| Mark::Circle { centre: base.at(), radius: reach + base.size.radius(), tone: Tone::Guide };
        choices.push(carriers.map(circle).fold(choice, Choice::showing));
    }
    choices
}

pub fn check_throw_at_vehicle(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let target = table.named_in(order)?;
    let hull =
        hull(target).filter(|_| target.side != troop.side).ok_or("A Molotov is only good against an enemy vehicle.")?;
    let (man, line, range) = thrower(table, troop, hull)?;
    let delays = table.charts.explosives.molotov_delay;
    let chance_of = |delay: u8| delays.iter().filter(|face| **face == delay).count() as f64 / 6.0;
    let mut preview = Preview::new(format!("Throw a Molotov at {}", target.name));
    preview.line("Range", inches(range), Rule::Measuring.key());
    for delay in (1..=delays.into_iter().max().unwrap_or(0)).filter(|delay| chance_of(*delay) > 0.0) {
        preview.line(
            format!("Burns out at the end of turn {}", table.turn + u32::from(delay)),
            percent(chance_of(delay)),
            Rule::Molotovs.key(),
        );
    }
    preview.odds = Some(Odds::new("Destroyed at once", chance_of(0)));
    preview.marks.push(Mark::Shot(line));
    Ok(Checked::new(preview).then(Throw { unit: troop.id, man: man.entity, line, vehicle: Some(target.id) }))
}

pub fn check_throw_at_road(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let (at, radius) = (order.point()?, table.charts.explosives.fire_radius);
    if !surface_at(&table.ground, at).is_road() || !table.ground.bounds().contains(at) {
        return Err("Pick a spot on a road.".into());
    }
    let (man, line, range) = thrower(table, troop, Base::spot(at))?;
    if let Some(other) = table.troops.iter().find(|other| other.gap_to_point(at) < radius) {
        return Err(format!("It can only close an empty stretch of road, clear of {}.", other.name).into());
    }
    let mut preview = Preview::new("Throw a Molotov on the road");
    preview.line("Range", inches(range), Rule::Measuring.key());
    preview.line("Burns for", "1D6 turns", Rule::Molotovs.key());
    preview.marks = vec![Mark::Shot(line), Mark::Circle { centre: at, radius, tone: Tone::Danger }];
    Ok(Checked::new(preview).then(Throw { unit: troop.id, man: man.entity, line, vehicle: None }))
}

#[derive(Event)]
struct Throw {
    unit: UnitId,
    man: Entity,
    line: Segment,
    vehicle: Option<UnitId>,
}

fn throw(throw: On<Throw>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (troop, chart, face) = (table.troop(throw.unit), &table.charts.explosives, hand.dice.roll(6));
    hand.commands.entity(throw.man).remove::<Molotov>();
    mark_until::<Revealed>(&mut hand.commands, troop.entity, table.turn + 1);
    let (what, result) = match throw.vehicle.map(|vehicle| table.troop(vehicle)) {
        None => {
            let blaze = Blaze { radius: chart.fire_radius, last_turn: table.turn + u32::from(face) };
            super::spawn_token(&mut hand.commands, Audience::Everyone, throw.line.to, blaze);
            ("the road", format!("it burns to the end of turn {}", blaze.last_turn))
        }
        Some(vehicle) => match table.turn + u32::from(chart.molotov_delay[usize::from(face) - 1]) {
            due if due == table.turn => {
                hand.commands.trigger(Wreck(vehicle.id, Rule::Molotovs));
                (vehicle.name.as_str(), "it goes up at once".into())
            }
            due => {
                let due = vehicle.burns_out.map_or(due, |earlier| earlier.min(due));
                hand.commands.entity(vehicle.entity).insert(Burning(due));
                (vehicle.name.as_str(), format!("it burns out at the end of turn {due}"))
            }
        },
    };
    let roll = Roll::new("Molotov", 6, &[face], |_| true).needing(result.clone());
    let thrown = Happening::Fired { unit: troop.id, lines: vec![throw.line], hits: 1, expected: 1.0 };
    let deed = format!("threw a Molotov at {what}: {result}");
    hand.tell(Rule::Molotovs.deed(troop, deed).rolling([roll]).showing(thrown));
}

pub fn burn_out(umpire: Umpire, blazes: Query<(Entity, &Blaze), With<Token>>, mut hand: Hand) {
    let table = umpire.table();
    for (entity, _) in blazes.iter().filter(|(_, blaze)| blaze.last_turn <= table.turn) {
        hand.commands.entity(entity).despawn();
        hand.tell(Rule::Molotovs.says("A fire on the road burnt out."));
    }
    for vehicle in table.troops.iter().filter(|troop| troop.burns_out.is_some_and(|due| due <= table.turn)) {
        hand.commands.trigger(Wreck(vehicle.id, Rule::Molotovs));
    }
}

pub fn offer_bail_out(troop: &Troop) -> Option<Choice> {
    let help = "The crew takes to its feet with pistols, and any gun in tow is unlimbered.";
    troop.burns_out.map(|_| Action::BailOut.button(troop.subject(), "Bail out", help))
}

pub fn check_bail_out(table: &Table, troop: &Troop) -> Ruling {
    let chart = &table.charts;
    let crew = profile(chart, troop.side, ON_FOOT, Some(&troop.profile.class.0), Some(&chart.fire.leader_weapon))?;
    let mut checked = Checked::new(Preview::new(format!("{}: bail out", troop.name)));
    if let Some((gun, Ok(placing))) = table.tow_of(troop).map(|gun| (gun, deployed(table, gun))) {
        checked = checked.then(Unlimber { gun: gun.id, placing });
    }
    Ok(checked.then(BailOut(troop.id, Profile { full_strength: troop.men.len(), ..crew })).then(GoUsed::by(troop)))
}

#[derive(Event)]
struct BailOut(UnitId, Profile);

fn bail_out(order: On<BailOut>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let vehicle = table.troop(order.0);
    let Some(pose) = vehicle.pose else { return };
    let id = UnitId(table.troops.len() as u32);
    let unit = Unit { id, side: vehicle.side, name: format!("{} crew", vehicle.name), dress: vehicle.dress };
    let crew =
        spawn_unit(&mut hand.commands, &table.charts, unit, order.1.clone(), Formation::Skirmish, vehicle.has_leader());
    hand.commands.entity(crew).insert((Acted, Position(pose)));
    let origins: Vec<UnitId> = vehicle.men.iter().map(|man| vehicle.origin_of(man)).collect();
    hand.commands.queue(move |world: &mut World| {
        let figures = world.get::<Members>(crew).map_or(Vec::new(), |members| members.iter().collect());
        for (figure, origin) in figures.into_iter().zip(origins) {
            world.entity_mut(figure).insert(Origin(origin));
        }
    });
    vehicle.despawn_men(&mut hand.commands);
    hand.tell(Rule::Molotovs.says(format!("The crew of {} bailed out.", vehicle.name)).by(vehicle.side));
    hand.commands.trigger(Scattered(id));
}
