//! The thirteen damage cards.

use adelante_engine::{Deck, Stream, UnitId};

use crate::sword::casualties::{CrewKilled, Wreck};
use crate::sword::charts::Damage;
use crate::sword::explosives::Exploded;
use crate::sword::prelude::*;
use crate::tabletop::placing::{Relocated, Stance, stand};

/// How far a vehicle may slide to find room for a swing.
const SKIDS: [Inches; 5] = [0.0, -0.5, 0.5, -1.0, 1.0];

/// A vehicle draws damage cards.
#[derive(Event)]
pub struct Damaged {
    pub unit: UnitId,
    pub cards: u8,
}

#[derive(Resource, Default, Serialize, Deserialize, PartialEq, Clone)]
struct DamageDeck(Deck);

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<DamageDeck>("damage-deck");
    world.init_resource::<DamageDeck>();
    world.add_observer(draw_damage);
}

fn meaning(damage: Damage) -> &'static str {
    match damage {
        Damage::Destroyed => "destroyed",
        Damage::GunJammed => "no fire for a turn",
        Damage::Stalled => "no move for a turn",
        Damage::Disarmed => "never fires again",
        Damage::Immobile => "never moves again",
        Damage::SwingsRight => "swings right and halts",
        Damage::SwingsLeft => "swings left and halts",
        Damage::ForwardOnly => "cannot turn",
        Damage::Reverses => "reverses for two turns",
        Damage::CrewKilled => "crew killed",
        Damage::Explodes => "explodes",
        Damage::Stunned => "stunned",
        Damage::BreechBursts => "breech bursts",
    }
}

/// Every card takes effect, so a vehicle that one card destroys still explodes to another.
fn draw_damage(damaged: On<Damaged>, umpire: Umpire, mut deck: ResMut<DamageDeck>, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(damaged.unit);
    if troop.is_wrecked {
        return;
    }
    let cards: Vec<_> = (0..damaged.cards).map(|_| deck.0.draw(&mut hand.dice, Stream::Open)).collect();
    let cards: Vec<_> =
        cards.into_iter().filter_map(|card| Some((card, *table.charts.armour.damage.get(&card.rank)?))).collect();
    let drew = |sought: Damage| cards.iter().filter(|(_, damage)| *damage == sought).count();

    let rolls: Vec<Roll> = cards.iter().filter_map(|(_, damage)| mark(&table, &mut hand, troop, *damage)).collect();
    let told = cards.iter().map(|(card, damage)| match damage {
        Damage::GunJammed | Damage::Disarmed if troop.weapon().is_none() => (*card, "no gun to harm".to_owned()),
        Damage::BreechBursts if troop.weapon().is_none() => (*card, meaning(Damage::CrewKilled).to_owned()),
        _ => (*card, meaning(*damage).to_owned()),
    });
    let deed = format!("drew {}", counted(cards.len(), "damage card"));
    hand.tell(Rule::Damage.deed(troop, deed).drawing(told).rolling(rolls));

    let quarter_turns = drew(Damage::SwingsLeft) as f64 - drew(Damage::SwingsRight) as f64;
    if quarter_turns != 0.0
        && !troop.is.immobile
        && let Some(swing) = swung(&table, troop, quarter_turns * 90.0)
    {
        hand.commands.trigger(swing);
    }
    if drew(Damage::Destroyed) + drew(Damage::Explodes) > 0 {
        hand.commands.trigger(Wreck(troop.id, Rule::Damage));
    } else if drew(Damage::CrewKilled) + drew(Damage::BreechBursts) > 0 {
        hand.commands.trigger(CrewKilled(troop.id, Rule::Damage));
    }
    if drew(Damage::Explodes) > 0 {
        hand.commands.trigger(Exploded(troop.id));
    }
}

/// Lays the marker that a card leaves, and returns the roll for how long it lasts if there is one.
fn mark(table: &Table, hand: &mut Hand, troop: &Troop, damage: Damage) -> Option<Roll> {
    let (unit, next_turn) = (troop.entity, table.turn + 1);
    match damage {
        Damage::GunJammed | Damage::Disarmed | Damage::BreechBursts if troop.weapon().is_none() => {}
        Damage::GunJammed => mark_until::<GunJammed>(&mut hand.commands, unit, next_turn),
        Damage::Stalled | Damage::SwingsRight | Damage::SwingsLeft => {
            mark_until::<Stalled>(&mut hand.commands, unit, next_turn)
        }
        Damage::Reverses => mark_until::<Reversing>(&mut hand.commands, unit, next_turn + 1),
        Damage::Disarmed | Damage::BreechBursts => _ = hand.commands.entity(unit).insert(Disarmed),
        Damage::Immobile => _ = hand.commands.entity(unit).insert(Immobile),
        Damage::ForwardOnly => _ = hand.commands.entity(unit).insert(ForwardOnly),
        Damage::Stunned => {
            let turns = hand.dice.roll(6);
            mark_until::<Stunned>(&mut hand.commands, unit, table.turn + u32::from(turns));
            return Some(Roll::new("Stunned", 6, &[turns], |_| true).needing(counted(turns.into(), "turn")));
        }
        Damage::Destroyed | Damage::Explodes | Damage::CrewKilled => {}
    }
    None
}

/// The vehicle turned on the spot, or as near to it as there is room.
fn swung(table: &Table, troop: &Troop, degrees: f64) -> Option<Relocated> {
    let pose = troop.pose?;
    let spots = SKIDS.into_iter().flat_map(|ahead| SKIDS.map(|left| pose.offset(ahead, left)));
    let stance = |at| Stance::desperate(Pose::new(at, pose.facing.turned(degrees)), Formation::Crew);
    let is_walled =
        |at: &Point| table.ground.walls.iter().any(|wall| wall.line.crossing(Segment::new(pose.at, *at)).is_some());
    spots.filter(|at| !is_walled(at)).find_map(|at| stand(table, troop, &stance(at)).ok()).map(Relocated)
}
