//! Blasts: a core that destroys everything, and a ring in which each man dices for his life.

use adelante_engine::{Audience, UnitId, chance};

use crate::sword::casualties::{Wreck, dice_for_lives};
use crate::sword::charts::BlastSize;
use crate::sword::fire::bombard::{HouseHit, HouseLevelled};
use crate::sword::fire::damage::Damaged;
use crate::sword::movement::BridgeFell;
use crate::sword::prelude::*;
use crate::tabletop::hand::chance_from;
use crate::tabletop::walls::{breach, walls_within};

/// What blew up. A mine levels a house that it lies under; a shell is one hit on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Mine,
    Shell,
}

#[derive(Event)]
pub struct Blast {
    pub centre: Point,
    pub size: BlastSize,
    pub source: Source,
    pub text: String,
}

/// A vehicle that has just been wrecked blows up.
#[derive(Event)]
pub struct Exploded(pub UnitId);

/// The mark that a blast leaves. It has no effect on play.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Crater(pub Inches);

pub fn plugin(world: &mut World) {
    world.add_observer(burst);
    world.add_observer(explode_vehicle);
}

fn is_in_core(man: &Man, centre: Point, size: BlastSize) -> bool {
    man.base.is_some_and(|base| within(base.gap_to_point(centre), size.core))
}

/// A unit's men in the core and in the ring. Walls do not protect them; a vehicle does, and a house from a shell.
fn caught(troop: &Troop, centre: Point, size: BlastSize, source: Source) -> (Vec<Man>, Vec<Man>) {
    let is_exposed = !(source == Source::Shell && troop.house.is_some());
    let is_reached =
        |man: &&Man| is_exposed && man.base.is_some_and(|base| within(base.gap_to_point(centre), size.reach()));
    troop.men.iter().filter(is_reached).partition(|man| is_in_core(man, centre, size))
}

fn is_piece_destroyed(troop: &Troop, centre: Point, size: BlastSize, source: Source) -> bool {
    !(source == Source::Shell && troop.house.is_some())
        && troop.piece.is_some_and(|piece| is_in_core(&piece, centre, size))
}

fn shell_strikes(house: &adelante_engine::Feature, centre: Point, size: BlastSize) -> bool {
    within(house.outline.distance_to_point(centre), size.core)
}

/// The chances of each number of one side's men dying in a blast.
pub fn toll(table: &Table, centre: Point, size: BlastSize, source: Source, side: SideId) -> Vec<f64> {
    let risks = table.army(side).flat_map(|troop| {
        let carrier = troop.towed_by.map_or(troop, |vehicle| table.troop(vehicle));
        let house = troop.house.map(|house| table.ground.feature(house));
        let (core, ring) = caught(troop, centre, size, source);
        match house {
            _ if carrier.arm() != Arm::Gun && is_piece_destroyed(carrier, centre, size, source) => {
                vec![1.0; troop.men.len()]
            }
            Some(house) if source == Source::Shell && shell_strikes(house, centre, size) => {
                vec![chance_from(table.charts.fire.occupant_dies_from); troop.men.len()]
            }
            _ => {
                [vec![1.0; core.len()], vec![chance_from(table.charts.explosives.ring_kills_from); ring.len()]].concat()
            }
        }
    });
    chance::successes(risks)
}

fn burst(blast: On<Blast>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Blast { centre, size, source, .. } = *blast;
    hand.tell(Rule::Blasts.says(&blast.text).showing(Happening::Blast { centre, radius: size.reach() }));
    super::spawn_token(&mut hand.commands, Audience::Everyone, centre, Crater(size.core));
    for troop in table.troops.iter() {
        let (core, ring) = caught(troop, centre, size, source);
        dice_for_lives(&mut hand, troop, &core, &ring, table.charts.explosives.ring_kills_from, Rule::Blasts);
    }
    for troop in table.troops.iter().filter(|troop| is_piece_destroyed(troop, centre, size, source)) {
        hand.commands.trigger(Wreck(troop.id, Rule::Blasts));
    }
    let walls = walls_within(&table.ground, centre, size.core);
    if !walls.is_empty() {
        let length: Inches = walls.iter().map(|wall| wall.line.length()).sum();
        hand.tell(Rule::Blasts.says(format!("{} of wall came down.", inches(length))));
        hand.alter_ground(move |ground| breach(ground, centre, size.core));
    }
    let is_under = |feature: &adelante_engine::Feature| within(feature.outline.centre().distance(centre), size.core);
    for house in table.ground.all(TerrainKind::House) {
        match source {
            Source::Shell if shell_strikes(house, centre, size) => hand.commands.trigger(HouseHit(house.id)),
            Source::Mine if is_under(house) => hand.commands.trigger(HouseLevelled(house.id)),
            _ => {}
        }
    }
    for bridge in table.ground.features.iter().filter(|feature| feature.is_bridge() && is_under(feature)) {
        hand.commands.trigger(BridgeFell(bridge.id));
    }
}

/// Men nearby dice for their lives, and other vehicles draw a card. A wreck draws none, so none explodes twice.
fn explode_vehicle(exploded: On<Exploded>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (vehicle, reach) = (table.troop(exploded.0), table.charts.armour.explosion_reach);
    let Some(hull) = vehicle.piece.and_then(|piece| piece.base) else { return };
    let blast = Happening::Blast { centre: hull.at(), radius: reach + hull.size.radius() };
    hand.tell(Rule::Damage.deed(vehicle, "blew up").showing(blast));
    let is_near = |man: &&Man| man.base.is_some_and(|base| within(base.gap_to(&hull), reach));
    for troop in table.troops.iter() {
        let near: Vec<Man> = troop.men.iter().filter(is_near).copied().collect();
        dice_for_lives(&mut hand, troop, &[], &near, table.charts.explosives.ring_kills_from, Rule::Damage);
    }
    for other in
        table.troops.iter().filter(|other| other.arm() == Arm::Vehicle && other.piece.iter().any(|p| is_near(&p)))
    {
        hand.commands.trigger(Damaged { unit: other.id, cards: 1 });
    }
}
