//! The human bomb, who appears on the enemy's road through the mountains.

use adelante_engine::chance;

use super::blast::{Blast, Source, toll};
use super::mines::foretell_blast;
use super::watch::Watch;
use crate::sword::prelude::*;
use crate::sword::sequence::Stage;

/// How far from the middle of the road he may appear.
const VERGE: Inches = 1.5;
/// How much road he may use when there are no mountains for it to cross.
const OPEN_APPROACH: Inches = 12.0;

/// A side's human bomb, not yet used.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
#[require(Numbered)]
pub struct HumanBomb {
    pub side: SideId,
    pub watch: Watch,
}

pub fn plugin(world: &mut World) {
    world.add_observer(send);
    world.add_observer(set_watch);
    world.add_observer(keep_watch);
}

fn find(table: &Table, side: SideId) -> Option<(Entity, HumanBomb)> {
    table.bombs.iter().find(|(_, bomb)| bomb.side == side).copied()
}

/// The stretch of the enemy's entry road where he may appear.
fn approach(table: &Table, side: SideId) -> Option<Path> {
    let road = table.field.side(side.enemy()).entry.as_ref()?;
    let is_in_pass = |pose: &Pose| table.ground.find(TerrainKind::Mountains, pose.at).is_some();
    let end = road.stations(0.25).filter(is_in_pass).last();
    Some(road.truncated(end.map_or(OPEN_APPROACH, |end| road.distance_along(end.at))))
}

pub fn offer(table: &Table, side: SideId) -> Vec<Choice> {
    let Some(((_, bomb), road)) = find(table, side).zip(approach(table, side)) else { return Vec::new() };
    let help = "He appears on the enemy's road and blows himself up. This is free, and he is spent either way.";
    let send = Action::SendBomb.button(Subject::Side, "Send the human bomb", help).asking("Where", FieldKind::Point);
    let send = send.showing(Mark::Area(adelante_geometry::Outline::band(&road, VERGE * 2.0), Tone::Guide));
    let help = "After any enemy move that meets these terms, the umpire sends him where he would do most harm.";
    let watch = bomb.watch.asking(Action::WatchBomb.button(Subject::Side, "Bomb's standing order", help));
    (table.stage != Stage::SetUp).then_some(send).into_iter().chain([watch]).map(Choice::secret).collect()
}

pub fn check_send(table: &Table, side: SideId, order: &Order) -> Ruling {
    let (at, chart) = (order.point()?, &table.charts.explosives);
    let is_on = |road: Path| road.legs().any(|leg| within(leg.distance_to_point(at), VERGE));
    if !approach(table, side).is_some_and(is_on) || !table.ground.bounds().contains(at) {
        return Err("He can only appear on the road that the enemy enters by, before it reaches the plain.".into());
    }
    let mut preview = Preview::new("Send the human bomb");
    foretell_blast(table, side, at, chart.small_mine, &mut preview);
    preview.odds = Some(Odds::new("He explodes", f64::from(chart.bomb_explodes.min(6)) / 6.0));
    Ok(Checked::new(preview).then(Sent(side, at)))
}

pub fn check_watch(table: &Table, side: SideId, order: &Order) -> Ruling {
    let ((entity, bomb), watch) = (find(table, side).ok_or("You have no human bomb.")?, Watch::from_order(order)?);
    let preview = Preview::new(format!("The human bomb {}", watch.describe()));
    Ok(Checked::new(preview).then(WatchSet(entity, HumanBomb { watch, ..bomb })))
}

#[derive(Event)]
struct WatchSet(Entity, HumanBomb);

fn set_watch(set: On<WatchSet>, mut hand: Hand) {
    let WatchSet(entity, bomb) = *set;
    hand.commands.entity(entity).insert(bomb);
    hand.tell(Rule::HumanBomb.says(format!("The human bomb now {}.", bomb.watch.describe())).secret_of(bomb.side));
}

/// A side's standing order for its bomb is due to be checked.
#[derive(Event)]
pub struct Watched(pub SideId);

fn keep_watch(watched: On<Watched>, umpire: Umpire, mut commands: Commands) {
    let (table, side) = (umpire.table(), watched.0);
    let Some(((_, bomb), road)) = find(&table, side).zip(approach(&table, side)) else { return };
    let spots = road.stations(0.5).map(|pose| pose.at).filter(|at| bomb.watch.is_met(&table, side, *at));
    let harm =
        |at: &Point| chance::mean(&toll(&table, *at, table.charts.explosives.small_mine, Source::Mine, side.enemy()));
    if let Some(at) = min_by_score(spots, |at| -harm(at)).filter(|at| harm(at) > 0.0) {
        commands.trigger(Sent(side, at));
    }
}

#[derive(Event)]
struct Sent(SideId, Point);

fn send(sent: On<Sent>, umpire: Umpire, mut hand: Hand) {
    let (table, Sent(side, centre)) = (umpire.table(), &*sent);
    let Some((entity, _)) = find(&table, *side) else { return };
    let chart = &table.charts.explosives;
    hand.commands.entity(entity).despawn();
    let roll = hand.roll_up_to("Human bomb", 1, 6, chart.bomb_explodes, "explodes");
    let explodes = roll.successes() > 0;
    let text =
        if explodes { "A man with a bomb ran onto the road." } else { "A man ran onto the road, but his bomb failed." };
    hand.tell(Rule::HumanBomb.says(text).by(*side).rolling([roll]));
    if explodes {
        let text = "The human bomb exploded!".into();
        hand.commands.trigger(Blast { centre: *centre, size: chart.small_mine, source: Source::Mine, text });
    }
}
