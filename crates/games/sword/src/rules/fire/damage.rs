//! The thirteen damage cards.

use adelante_engine::{Card, Deck, LossCause, Stream};
use adelante_tabletop::placing::{Placing, Relocated, Stance, stand};

use crate::charts::Damage;
use crate::rules::casualties::{CrewKilled, Destroyed, Harm};
use crate::rules::explosives::blast::Exploded;
use crate::rules::prelude::*;

/// How far a vehicle may slide to find room for a swing.
const SKIDS: [Inches; 5] = [0.0, -0.5, 0.5, -1.0, 1.0];
/// How far one card swings it, in degrees.
const SWING: f64 = 90.0;

/// A vehicle draws damage cards.
#[derive(Event)]
pub struct Damaged {
    pub unit: UnitId,
    pub cards: u8,
    pub cause: LossCause,
}

pub struct DamageDrawn<'a> {
    pub unit: UnitId,
    pub is_armed: bool,
    pub cards: &'a [(Card, Damage)],
    /// For how long it is stunned.
    pub rolls: Vec<Roll>,
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct DamageDeck(Deck);

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<DamageDeck>("damage-deck");
    world.init_resource::<DamageDeck>();
    world.add_observer(draw_damage);
}

/// Every card takes effect, so a vehicle that one card destroys still explodes to another.
fn draw_damage(
    damaged: On<Damaged>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    immobile: Marked<Immobile>,
    mut deck: ResMut<DamageDeck>,
    mut commands: RuleCommands,
) {
    let troop = profiles.of(table.unit(damaged.unit));
    if troop.is_wrecked {
        return;
    }
    let mut cards = Vec::new();
    for _ in 0..damaged.cards {
        let card = commands.draw(troop.id, "Damage card", &mut deck.0, Stream::Open);
        cards.extend(charts.armour.damage.get(&card.rank).map(|damage| (card, *damage)));
    }
    let rolls = cards.iter().filter_map(|(_, damage)| mark(&mut commands, table.turn(), troop, *damage)).collect();
    commands.log(&DamageDrawn { unit: troop.id, is_armed: troop.weapon().is_some(), cards: &cards, rolls });

    let drew = |sought: Damage| cards.iter().filter(|(_, damage)| *damage == sought).count();
    let swings = drew(Damage::SwingsLeft) as f64 - drew(Damage::SwingsRight) as f64;
    if swings != 0.0
        && !immobile.contains(troop.entity)
        && let Some(placing) = swung(&table, troop.body, swings * SWING)
    {
        commands.trigger(Relocated(placing));
    }

    let harm = Harm { rule: Rule::Damage, cause: damaged.cause };
    if drew(Damage::Destroyed) + drew(Damage::Explodes) > 0 {
        commands.trigger(Destroyed { unit: troop.id, harm });
    } else if drew(Damage::CrewKilled) + drew(Damage::BreechBursts) > 0 {
        commands.trigger(CrewKilled { vehicle: troop.id, harm });
    }
    if drew(Damage::Explodes) > 0 {
        commands.trigger(Exploded(troop.id));
    }
}

/// Lays the marker that a card leaves, and returns the roll for how long it lasts if there is one.
fn mark(commands: &mut RuleCommands, turn: u32, troop: Troop, damage: Damage) -> Option<Roll> {
    let unit = troop.entity;
    match damage {
        Damage::GunJammed | Damage::Disarmed | Damage::BreechBursts if troop.weapon().is_none() => {}
        Damage::GunJammed => mark_until::<GunJammed>(commands, unit, turn + 1),
        Damage::Stalled | Damage::SwingsRight | Damage::SwingsLeft => mark_until::<Stalled>(commands, unit, turn + 1),
        Damage::Reverses => mark_until::<Reversing>(commands, unit, turn + 2),
        Damage::Disarmed | Damage::BreechBursts => _ = commands.entity(unit).insert(Disarmed),
        Damage::Immobile => _ = commands.entity(unit).insert(Immobile),
        Damage::ForwardOnly => _ = commands.entity(unit).insert(ForwardOnly),
        Damage::Stunned => {
            let turns = commands.roll(troop.id, Throw::new("Stunned", 1, D6).staking(Purpose::Survival, Hope::Low));
            mark_until::<Stunned>(commands, unit, turn + turns.total());
            return Some(turns);
        }
        Damage::Destroyed | Damage::Explodes | Damage::CrewKilled => {}
    }
    None
}

/// The vehicle turned on the spot, or as near to it as there is room.
fn swung(table: &Table, vehicle: &Body, degrees: f64) -> Option<Placing> {
    let pose = vehicle.pose?;
    for at in SKIDS.into_iter().flat_map(|ahead| SKIDS.map(|left| pose.offset(ahead, left))) {
        let is_walled = table.ground.walls.iter().any(|wall| wall.line.crossing(Segment::new(pose.at, at)).is_some());
        let stance = Stance::desperate(Pose::new(at, pose.facing.turned(degrees)), Formation::Crew);
        if !is_walled && let Ok(placing) = stand(table, vehicle, &stance) {
            return Some(placing);
        }
    }
    None
}
