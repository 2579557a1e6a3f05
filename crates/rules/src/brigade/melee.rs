//! Melees, one at a time: both division commanders bid in secret, and the higher score wins.

use std::cmp::Ordering;

use adelante_engine::FeatureId;

use super::charge::defender;
use super::prelude::*;
use super::retreat::Retreated;
use super::score::{self, Score};
use super::towns::{garrison, way_in};
use crate::tabletop::went::Went;

/// The points that a player is first offered to bid.
const USUAL_BID: u32 = 10;

/// The melee in hand. The bids stay in the pools until it is fought, so that the pools give nothing away.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fight {
    pub attacker: UnitId,
    pub defender: UnitId,
    charging: Charging,
    /// Each side's, once it has made it.
    pub bids: [Option<u32>; 2],
}

#[derive(Event)]
struct Bid(SideId, u32);

/// A charger finds a town empty, or has emptied it.
#[derive(Event)]
struct Carried(UnitId, FeatureId);

pub fn plugin(world: &mut World) {
    world.add_observer(|bid: On<Bid>, mut fight: ResMut<Fight>| fight.bids[bid.0.index()] = Some(bid.1));
    world.add_observer(enter);
}

/// Chargers fight in the order of the scenario. One that finds nobody left in its town walks in.
pub fn pick_next(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Some((troop, charging)) = table.troops.iter().find_map(|troop| Some((troop, troop.charging?))) else {
        return hand.commands.trigger(Answered);
    };
    let Some(enemy) = defender(&table, troop.side, charging) else {
        hand.commands.entity(troop.entity).remove::<Charging>();
        if let Charging::Town(town) = charging {
            hand.commands.trigger(Carried(troop.id, town));
        }
        return;
    };
    let heading = format!("Melee: {} against {}", troop.name, enemy.name);
    hand.tell(Rule::Melee.says(heading).showing(Happening::PhaseBegan));
    hand.commands.insert_resource(Fight { attacker: troop.id, defender: enemy.id, charging, bids: [None; 2] });
    hand.commands.insert_resource(Stage::Bidding(table.active));
}

/// "1st Ohio against 4th Texas".
pub fn title(table: &Table) -> Option<String> {
    table
        .fight
        .map(|fight| format!("{} against {}", table.troop(fight.attacker).name, table.troop(fight.defender).name))
}

/// The attacker and the defender, each with its score before bids.
fn fighters(table: &Table, fight: Fight) -> [(&Troop, Score); 2] {
    let (attacker, defender) = (table.troop(fight.attacker), table.troop(fight.defender));
    let [attack, defence] = Score::of_melee(table, attacker, defender, fight.charging);
    [(attacker, attack), (defender, defence)]
}

pub fn offer(table: &Table, side: SideId) -> Option<Choice> {
    let (fight, max) = (table.fight?, table.pool(side).combat);
    let help = "The points are added to your score, and are spent whoever wins.";
    let points = FieldKind::Number { min: 1, max, usual: max.min(USUAL_BID) };
    let rings = [fight.attacker, fight.defender].map(|unit| table.troop(unit).footprint(0.4));
    let choice = Action::Bid.button(Subject::Side, "Bid", help).asking("Combat points", points);
    (max > 0)
        .then(|| rings.into_iter().flatten().map(|ring| Mark::Area(ring, Tone::Danger)).fold(choice, Choice::showing))
}

/// Nothing here reads the other side's bid.
pub fn check_bid(table: &Table, side: SideId, points: u32) -> Ruling {
    let mut fighters = fighters(table, table.fight.ok_or("There is no melee.")?);
    fighters.sort_by_key(|(troop, _)| troop.side != side);
    let [(troop, mine), (enemy, theirs)] = fighters;
    let (mine, his_pool) = (mine.with_bid(points), table.pool(side.enemy()).combat);
    let bid = if points == 0 { "nothing".into() } else { counted(points as usize, "combat point") };
    let mut preview = Preview::new(format!("Bid {bid}"));
    mine.explain(&troop.name, &mut preview);
    theirs.explain(&enemy.name, &mut preview);
    let [wins, ..] = score::odds(&mine, &theirs);
    if his_pool > 0 {
        let [at_worst, ..] = score::odds(&mine, &theirs.with_bid(his_pool));
        preview.line(format!("Wins if he bids all {his_pool}"), percent(at_worst), Rule::Bids.key());
    }
    let label = if his_pool > 0 { "Wins if he bids nothing" } else { "Wins" };
    preview.line(label, percent(wins), Rule::Melee.key());
    preview.odds = Some(Odds::new(label, wins));
    let told = Told(Rule::Bids.says(format!("{} bid {bid}.", table.side_name(side))).secret_of(side));
    Ok(Checked::new(preview).then(Bid(side, points)).then(told).then(Answered))
}

pub fn fight(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Some(fight) = table.fight else { return };
    hand.commands.remove_resource::<Fight>();
    let [(attacker, attack, first_roll), (defender, defence, second_roll)] =
        fighters(&table, fight).map(|(troop, score)| {
            let combat = fight.bids[troop.side.index()].unwrap_or(0);
            hand.commands.trigger(Drawn(troop.side, Points::Combat(combat)));
            let (score, face) = (score.with_bid(combat), hand.dice.roll(PERCENTILE));
            let total = score.total() + i32::from(face);
            let roll = Roll::new(&troop.name, PERCENTILE, &[face], |_| true).needing(format!("scores {total}"));
            (troop, total, roll.modified(score.0))
        });
    let (chart, (high, low)) = (&table.charts.melee, (attack.max(defence), attack.min(defence)));
    let (winner, loser) = if attack > defence { (attacker, defender) } else { (defender, attacker) };
    let (result, won, lost) = match attack.cmp(&defence) {
        Ordering::Equal => (format!("held off {}, {high} all", loser.name), chart.tie, chart.tie),
        _ => (format!("beat {}, {high} to {low}", loser.name), chart.winner, chart.loser),
    };
    let [winners, losers] = [winner, loser].map(|troop| &table.sheet_of(troop).name);
    let deed = format!("{result}: {lost} on {losers}, and {won} on {winners}");
    let clash = Happening::Clashed { units: [attacker.id, defender.id] };
    hand.tell(Rule::Melee.deed(winner, deed).rolling([first_roll, second_roll]).revealing().showing(clash));
    hand.commands.trigger(Suffered(winner.brigade, won));
    hand.commands.trigger(Suffered(loser.brigade, lost));
    hand.commands.entity(attacker.entity).remove::<Charging>();

    // The loser goes back along the line of the charge.
    let away = attacker.pose.map(|pose| if attack > defence { pose.facing } else { pose.facing.reversed() });
    let retreat = |troop: &Troop| Retreated { unit: troop.id, away };
    match fight.charging {
        // A town's battery goes with its regiment.
        Charging::Town(town) if attack > defence => {
            garrison(&table, town).for_each(|troop| hand.commands.trigger(retreat(troop)));
            hand.commands.trigger(Carried(attacker.id, town));
        }
        _ => hand.commands.trigger(retreat(loser)),
    }
}

fn enter(carried: On<Carried>, umpire: Umpire, mut commands: Commands) {
    let (table, Carried(unit, town)) = (umpire.table(), &*carried);
    let troop = table.troop(*unit);
    if let Some((placing, pose)) = way_in(&table, troop, *town).zip(troop.pose) {
        let account = Rule::Towns.deed(troop, format!("entered {}", table.ground.feature(*town).title()));
        commands.trigger(Went { unit: troop.id, path: Path::new(pose.at, [placing.pose.at]), placing, account });
    }
}
