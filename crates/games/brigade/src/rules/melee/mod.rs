//! Melees, one at a time: both division commanders bid in secret, and the higher score wins.

mod score;

use adelante_engine::{Audience, Dice, Mark, Stream, Tone, Viewer};
use adelante_tabletop::goals::GunOverrun;
use adelante_tabletop::movement::UnitMoved;
pub use score::{Factor, Score};

use super::charge::{Contacts, defender};
use super::pools::Pools;
use super::prelude::*;
use super::retreat::FallBack;
use super::towns::{garrison, way_in};

/// The points that a player is first offered to bid.
const USUAL_BID: u32 = 10;
/// How far outside a unit the ring is drawn that shows who is fighting.
const RING_MARGIN: Inches = 0.4;

/// The melee in hand. The bids stay in the pools until it is fought, so that the pools give nothing away.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub attacker: UnitId,
    pub defender: UnitId,
    charging: Charging,
    /// Each side's, once it has made it.
    pub bids: [Option<u32>; 2],
}

pub struct Fighter<'a> {
    pub unit: &'a Body,
    pub score: Score,
}

#[derive(Event, Clone, Copy)]
pub struct Bid {
    pub side: SideId,
    pub points: u32,
}

/// A charger finds a town empty, or has emptied it.
#[derive(Event)]
struct TownCarried {
    unit: UnitId,
    town: FeatureId,
}

pub struct TownEntered<'a> {
    pub moved: &'a UnitMoved,
    pub town: FeatureId,
}

pub struct MeleeFought {
    pub attacker: Share,
    pub defender: Share,
}

/// One side's part in a melee.
pub struct Share {
    pub unit: UnitId,
    pub brigade: BrigadeId,
    pub roll: Roll,
    pub total: i32,
    pub losses: Losses,
}

impl Fight {
    /// The attacker and the defender, each with its score before bids.
    pub fn fighters<'a>(&self, table: &'a Table, charts: &Charts, brigades: &Brigades) -> [Fighter<'a>; 2] {
        let attacker = table.unit(self.attacker);
        let defender = table.unit(self.defender);
        [
            Fighter { unit: attacker, score: Score::of_attacker(charts, brigades, attacker, self.charging) },
            Fighter { unit: defender, score: Score::of_defender(charts, brigades, defender) },
        ]
    }

    fn seen_by(&self, viewer: Viewer) -> Option<Self> {
        let bids = SideId::BOTH.map(|side| self.bids[side.index()].filter(|_| viewer.knows(Audience::Only(side))));
        Some(Self { bids, ..*self })
    }
}

impl MeleeFought {
    /// A tie goes to the defender.
    pub fn attacker_won(&self) -> bool {
        self.attacker.total > self.defender.total
    }
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<Fight>("fight").seen_by(Fight::seen_by);
    world.add_observer(bid);
    world.add_observer(enter_town);
}

/// Chargers fight in the order of the scenario. One that finds nobody left in its town walks in.
pub fn pick_next(table: Table, contacts: Contacts, active: Res<Active>, mut commands: RuleCommands) {
    let Some(&(attacker, charging)) = contacts.chargers().first() else { return commands.trigger(Answered) };
    let charger = table.unit(attacker);
    let Some(enemy) = defender(&table, charger, charging) else {
        commands.entity(charger.entity).remove::<Charging>();
        if let Charging::Town(town) = charging {
            commands.trigger(TownCarried { unit: attacker, town });
        }
        return;
    };
    let fight = Fight { attacker, defender: enemy.id, charging, bids: [None; 2] };
    commands.log(&fight);
    commands.insert_resource(fight);
    commands.insert_resource(Stage::Bidding(active.0));
}

pub fn offer_bid(table: &Table, fight: &Fight, pools: &Pools, side: SideId) -> Option<Choice> {
    let max = pools.of(side).combat;
    if max == 0 {
        return None;
    }
    let points = FieldKind::Number { min: 1, max, usual: max.min(USUAL_BID) };
    let mut choice = Action::Bid.button(Subject::Side).asking("combat-points", points);
    for unit in [fight.attacker, fight.defender] {
        choice.marks.extend(table.unit(unit).footprint(RING_MARGIN).map(|ring| Mark::Area(ring, Tone::Danger)));
    }
    Some(choice)
}

pub fn check_bid(InRef(order): InRef<Order>, stage: Res<Stage>, active: Res<Active>) -> Result<Bid, Objection> {
    Ok(Bid { side: stage.asks(active.0).unwrap_or(active.0), points: order.number(0)? })
}

fn bid(bid: On<Bid>, mut fight: ResMut<Fight>, mut commands: RuleCommands) {
    fight.bids[bid.side.index()] = Some(bid.points);
    commands.log_secret(bid.side, &*bid);
    commands.trigger(Answered);
}

/// A bid that has been made, and is not known, may have been anything that its side could afford.
pub fn guess_bid(world: &mut World, owner: SideId) {
    let has_bid = world.resource::<Active>().0 == owner && *world.resource::<Stage>() == Stage::Bidding(owner.enemy());
    if has_bid {
        let pool = world.resource::<Pools>().of(owner).combat;
        let points = world.resource_mut::<Dice>().index(Stream::Secret, pool as usize + 1);
        world.resource_mut::<Fight>().bids[owner.index()] = Some(points as u32);
    }
}

pub fn fight(
    fight: Res<Fight>,
    table: Table,
    charts: Res<Charts>,
    brigades: Brigades,
    mut pools: ResMut<Pools>,
    mut commands: RuleCommands,
) {
    let [attacker, defender] = fight.fighters(&table, &charts, &brigades).map(|Fighter { unit, score }| {
        let bid = fight.bids[unit.side.index()].unwrap_or(0);
        pools.of_mut(unit.side).combat -= bid;
        let score = score.with_bid(bid);
        let roll = commands.roll(
            unit.id,
            Throw::new("Melee", 1, PERCENTILE).staking(Purpose::Melee, Hope::High).modified(score.0.clone()),
        );
        let total = score.total() + i32::from(roll.face());
        Share { unit: unit.id, brigade: brigades.of(unit).id, roll, total, losses: charts.melee.tie }
    });
    let mut melee = MeleeFought { attacker, defender };
    if melee.attacker_won() {
        melee.attacker.losses = charts.melee.winner;
        melee.defender.losses = charts.melee.loser;
    } else if melee.defender.total > melee.attacker.total {
        melee.attacker.losses = charts.melee.loser;
        melee.defender.losses = charts.melee.winner;
    }
    commands.log(&melee);
    for share in [&melee.attacker, &melee.defender] {
        commands.trigger(Suffered { brigade: share.brigade, losses: share.losses });
    }
    if melee.attacker_won() && table.unit(fight.defender).arm == Arm::Gun {
        commands.trigger(GunOverrun(fight.defender));
    }
    commands.remove_resource::<Fight>();
    drive_back_loser(&table, &fight, &melee, &mut commands);
}

/// The loser goes back along the line of the charge.
fn drive_back_loser(table: &Table, fight: &Fight, melee: &MeleeFought, commands: &mut Commands) {
    let attacker = table.unit(fight.attacker);
    commands.entity(attacker.entity).remove::<Charging>();
    let onward = attacker.pose.map(|pose| pose.facing);
    match fight.charging {
        _ if !melee.attacker_won() => {
            commands.trigger(FallBack { unit: attacker.id, away: onward.map(Heading::reversed) })
        }
        Charging::Unit { .. } => commands.trigger(FallBack { unit: fight.defender, away: onward }),
        // A town's battery goes with its regiment.
        Charging::Town(town) => {
            for unit in garrison(table, town) {
                commands.trigger(FallBack { unit: unit.id, away: onward });
            }
            commands.trigger(TownCarried { unit: attacker.id, town });
        }
    }
}

fn enter_town(carried: On<TownCarried>, table: Table, mut commands: RuleCommands) {
    let unit = table.unit(carried.unit);
    let Some((placing, pose)) = way_in(&table, unit, carried.town).zip(unit.pose) else { return };
    let moved = UnitMoved { unit: unit.id, path: Path::new(pose.at, [placing.pose.at]), placing };
    commands.log(&TownEntered { moved: &moved, town: carried.town });
    commands.trigger(moved);
}
