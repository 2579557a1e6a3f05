//! Hidden mines and their fuses. Nothing about one is public until it explodes.

use adelante_engine::components::Token;
use adelante_engine::{Audience, Stream, TokenId};

use super::blast::{Blast, Source};
use super::watch::Watch;
use crate::charts::MineSize;
use crate::rules::prelude::*;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Mine {
    pub side: SideId,
    pub size: MineSize,
    pub watch: Watch,
    /// The turn at whose end it explodes, once it has been called.
    pub due: Option<u32>,
}

/// A mine in the ground.
#[derive(Clone, Copy)]
pub struct LaidMine {
    pub entity: Entity,
    pub id: TokenId,
    pub at: Point,
    pub mine: Mine,
}

impl LaidMine {
    pub fn blast(self, charts: &Charts) -> Blast {
        Blast::new(charts, Source::Mine(self.mine.size), self.at)
    }
}

/// Finds mines.
#[derive(SystemParam)]
pub struct Mines<'w, 's> {
    mines: Query<'w, 's, (Entity, &'static Token, &'static Mine)>,
}

impl Mines<'_, '_> {
    /// One side's, in the order that they were laid.
    pub fn of(&self, side: SideId) -> Vec<LaidMine> {
        let mut mines: Vec<LaidMine> = self.unsorted().filter(|laid| laid.mine.side == side).collect();
        mines.sort_by_key(|laid| laid.id);
        mines
    }

    pub fn all(&self) -> Vec<LaidMine> {
        SideId::BOTH.map(|side| self.of(side)).concat()
    }

    fn get(&self, subject: Subject) -> Option<LaidMine> {
        self.unsorted().find(|laid| Subject::Token(laid.id) == subject)
    }

    fn unsorted(&self) -> impl Iterator<Item = LaidMine> {
        self.mines.iter().map(|(entity, token, mine)| LaidMine { entity, id: token.id, at: token.at, mine: *mine })
    }
}

pub struct NoSuchMine;

#[derive(Event)]
pub struct MineCalled(pub LaidMine);

pub struct FuseRolled {
    pub size: MineSize,
    pub fuse: Fuse,
    pub roll: Roll,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fuse {
    Dud,
    AtOnce,
    EndOfTurn(u32),
}

/// The mine as it is with its new standing order.
#[derive(Event)]
pub struct MineWatchSet(pub LaidMine);

/// A mine's standing order is due to be checked.
#[derive(Event)]
pub struct MineWatched(pub LaidMine);

pub fn plugin(world: &mut World) {
    world.register_saved::<Mine>("mine").audience(|mine| Audience::Only(mine.side));
    world.add_observer(call);
    world.add_observer(set_watch);
    world.add_observer(keep_watch);
}

pub fn offer(mines: &Mines, id: TokenId, stage: Stage) -> Vec<Choice> {
    let subject = Subject::Token(id);
    let Some(laid) = mines.get(subject).filter(|laid| laid.mine.due.is_none()) else { return Vec::new() };
    let mut choices = Vec::new();
    if stage != Stage::SetUp {
        choices.push(Action::CallMine.button(subject).secret());
    }
    choices.push(laid.mine.watch.asking(Action::WatchMine.button(subject)).secret());
    choices
}

pub fn check_call(InRef(order): InRef<Order>, mines: Mines) -> Result<MineCalled, Objection> {
    Ok(MineCalled(mines.get(order.subject).ok_or(NoSuchMine)?))
}

pub fn check_watch(InRef(order): InRef<Order>, mines: Mines) -> Result<MineWatchSet, Objection> {
    let mut laid = mines.get(order.subject).ok_or(NoSuchMine)?;
    laid.mine.watch = Watch::from_order(order)?;
    Ok(MineWatchSet(laid))
}

fn set_watch(set: On<MineWatchSet>, mut commands: RuleCommands) {
    let LaidMine { entity, mine, .. } = set.0;
    commands.entity(entity).insert(mine);
    commands.log_secret(mine.side, &*set);
}

fn keep_watch(watched: On<MineWatched>, table: Table, mut commands: Commands) {
    let laid = watched.0;
    if laid.mine.watch.is_met(&table, laid.mine.side, laid.at) {
        commands.trigger(MineCalled(laid));
    }
}

fn call(called: On<MineCalled>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let laid = called.0;
    let roll = commands.roll(laid.mine.side, Throw::new("Fuse", 1, D6).from(Stream::Secret));
    let fuse = match charts.explosives.fuse[usize::from(roll.face()) - 1] {
        None => Fuse::Dud,
        Some(0) => Fuse::AtOnce,
        Some(turns) => Fuse::EndOfTurn(table.turn() + u32::from(turns)),
    };
    let roll = roll.counting(|_| fuse != Fuse::Dud);
    commands.log_secret(laid.mine.side, &FuseRolled { size: laid.mine.size, fuse, roll });

    match fuse {
        Fuse::Dud => commands.entity(laid.entity).despawn(),
        Fuse::AtOnce => detonate(&charts, &mut commands, laid),
        Fuse::EndOfTurn(turn) => _ = commands.entity(laid.entity).insert(Mine { due: Some(turn), ..laid.mine }),
    }
}

pub fn fire_due_fuses(table: Table, charts: Res<Charts>, mines: Mines, mut commands: Commands) {
    for laid in mines.all() {
        if laid.mine.due.is_some_and(|due| due <= table.turn()) {
            detonate(&charts, &mut commands, laid);
        }
    }
}

fn detonate(charts: &Charts, commands: &mut Commands, laid: LaidMine) {
    commands.entity(laid.entity).despawn();
    commands.trigger(laid.blast(charts));
}
