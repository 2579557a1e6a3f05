//! The human bomb, who appears on the enemy's road through the mountains.

use adelante_engine::{Audience, Mark, Tone, chance};
use adelante_geometry::Outline;
use adelante_tabletop::terrain::going::is_in_mountains;

use super::blast::{Blast, Source};
use super::watch::Watch;
use crate::keys::Trigger;
use crate::rules::prelude::*;
use crate::rules::sequence::Go;

/// How far from the middle of the road he may appear.
const VERGE: Inches = 1.5;
/// How much road he may use when there are no mountains for it to cross.
const OPEN_APPROACH: Inches = 12.0;
/// How finely the road is searched for the end of the pass, and for the best place to send him.
const PASS_STEP: Inches = 0.25;
const SPOT_STEP: Inches = 0.5;

/// A side's human bomb, not yet used.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(Numbered)]
pub struct HumanBomb {
    pub side: SideId,
    pub watch: Watch,
}

impl HumanBomb {
    pub fn new(charts: &Charts, side: SideId) -> Self {
        Self { side, watch: Watch::over(charts.explosives.small_mine, Trigger::Never) }
    }
}

#[derive(SystemParam)]
pub struct Bombs<'w, 's> {
    bombs: Query<'w, 's, (Entity, &'static HumanBomb)>,
}

impl Bombs<'_, '_> {
    /// The one that is used next: one that has a standing order comes first.
    pub fn of(&self, side: SideId) -> Option<(Entity, &HumanBomb)> {
        self.all_of(side).next()
    }

    pub fn all_of(&self, side: SideId) -> impl Iterator<Item = (Entity, &HumanBomb)> {
        let mut bombs: Vec<_> = self.bombs.iter().filter(|(_, bomb)| bomb.side == side).collect();
        // Bombs differ only in their standing orders, and a query's order is not the same in every world.
        bombs.sort_by_key(|(_, HumanBomb { watch, .. })| {
            (watch.trigger == Trigger::Never, watch.trigger.name(), watch.figures, watch.radius)
        });
        bombs.into_iter()
    }
}

#[derive(Event)]
pub struct BombSent {
    pub side: SideId,
    pub at: Point,
}

pub struct BombRolled {
    pub side: SideId,
    pub roll: Roll,
}

#[derive(Event)]
pub struct BombWatchSet {
    entity: Entity,
    pub bomb: HumanBomb,
}

/// A bomb's standing order is due to be checked.
#[derive(Event)]
pub struct BombWatched(pub HumanBomb);

pub enum CannotBomb {
    NoBomb,
    OffTheRoad,
}

pub fn plugin(world: &mut World) {
    world.register_saved::<HumanBomb>("human-bomb").audience(|bomb| Audience::Only(bomb.side));
    world.add_observer(send);
    world.add_observer(set_watch);
    world.add_observer(keep_watch);
}

/// The stretch of the enemy's entry road where he may appear.
fn approach(table: &Table, side: SideId) -> Option<Path> {
    let road = table.scenario.side(side.enemy()).entry.as_ref()?;
    let is_in_pass = |pose: &Pose| is_in_mountains(&table.ground, pose.at);
    let end = road.stations(PASS_STEP).filter(is_in_pass).last();
    Some(road.truncated(end.map_or(OPEN_APPROACH, |end| road.distance_along(end.at))))
}

/// That road with its verges.
pub fn area(table: &Table, side: SideId) -> Option<Outline> {
    Some(Outline::band(&approach(table, side)?, VERGE * 2.0))
}

pub fn is_on_approach(table: &Table, side: SideId, at: Point) -> bool {
    approach(table, side).is_some_and(|road| road.legs().any(|leg| within(leg.distance_to_point(at), VERGE)))
}

pub fn offer(table: &Table, bombs: &Bombs, side: SideId, stage: Stage) -> Vec<Choice> {
    let Some((_, bomb)) = bombs.of(side) else { return Vec::new() };
    let Some(area) = area(table, side) else { return Vec::new() };
    let mut choices = Vec::new();
    if stage != Stage::SetUp {
        let send = Action::SendBomb.button(Subject::Side).asking("where", FieldKind::Point);
        choices.push(send.showing(Mark::Area(area, Tone::Guide)).secret());
    }
    choices.push(bomb.watch.asking(Action::WatchBomb.button(Subject::Side)).secret());
    choices
}

pub fn check_send(InRef(order): InRef<Order>, table: Table, go: Res<Go>) -> Result<BombSent, Objection> {
    let at = order.point()?;
    if !is_on_approach(&table, go.side, at) || !table.ground.bounds().contains(at) {
        return Err(CannotBomb::OffTheRoad.into());
    }
    Ok(BombSent { side: go.side, at })
}

pub fn check_watch(InRef(order): InRef<Order>, bombs: Bombs, go: Res<Go>) -> Result<BombWatchSet, Objection> {
    let (entity, bomb) = bombs.of(go.side).ok_or(CannotBomb::NoBomb)?;
    Ok(BombWatchSet { entity, bomb: HumanBomb { watch: Watch::from_order(order)?, ..*bomb } })
}

fn set_watch(set: On<BombWatchSet>, mut commands: RuleCommands) {
    commands.entity(set.entity).insert(set.bomb);
    commands.log_secret(set.bomb.side, &*set);
}

/// He is sent where he would do most harm.
fn keep_watch(watched: On<BombWatched>, table: Table, charts: Res<Charts>, mut commands: Commands) {
    let HumanBomb { side, watch } = watched.0;
    let Some(road) = approach(&table, side) else { return };
    let spots = road.stations(SPOT_STEP).map(|pose| pose.at).filter(|at| watch.is_met(&table, side, *at));
    let harm = |at| chance::mean(&Blast::new(&charts, Source::HumanBomb, at).toll(&table, &charts, side.enemy()));
    if let Some(at) = min_by_score(spots, |at| -harm(*at))
        && harm(at) > 0.0
    {
        commands.trigger(BombSent { side, at });
    }
}

fn send(sent: On<BombSent>, charts: Res<Charts>, bombs: Bombs, mut commands: RuleCommands) {
    let Some((entity, _)) = bombs.of(sent.side) else { return };
    commands.entity(entity).despawn();
    let roll = commands.roll(
        sent.side,
        Throw::new("Human bomb", 1, D6).at_most(charts.explosives.bomb_explodes, "explodes").hoped_for(Purpose::Fire),
    );
    if roll.succeeded() {
        commands.trigger(Blast::new(&charts, Source::HumanBomb, sent.at));
    }
    commands.log(&BombRolled { side: sent.side, roll });
}
