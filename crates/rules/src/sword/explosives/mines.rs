//! Hidden mines and their fuses. Nothing about one is public until it explodes.

use adelante_engine::components::Token;
use adelante_engine::{Distribution, Stream, TokenId, chance};

use super::blast::{Blast, Source, toll};
use super::watch::Watch;
use crate::sword::charts::{BlastSize, MineSize};
use crate::sword::prelude::*;
use crate::sword::sequence::Stage;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Mine {
    pub side: SideId,
    pub size: MineSize,
    pub watch: Watch,
    /// The turn at whose end it explodes, once it has been called.
    pub due: Option<u32>,
}

impl Mine {
    pub fn name(self) -> &'static str {
        match self.size {
            MineSize::Large => "Large mine",
            MineSize::Small => "Small mine",
        }
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(call);
    world.add_observer(set_watch);
    world.add_observer(keep_watch);
    world.add_observer(detonate);
}

/// The core and the ring, to draw.
pub fn blast_marks(centre: Point, size: BlastSize) -> Vec<Mark> {
    vec![
        Mark::Circle { centre, radius: size.core, tone: Tone::Danger },
        Mark::Circle { centre, radius: size.reach(), tone: Tone::Beyond },
    ]
}

pub fn offer(table: &Table, side: SideId) -> Vec<Choice> {
    let unlit = table.mines.iter().filter(|(.., mine)| mine.side == side && mine.due.is_none());
    let choices = unlit.flat_map(|(_, token, mine)| {
        let of = Subject::Token(token.id);
        let call =
            Action::CallMine.button(of, "Set it off", "Roll for its fuse. This is free, and cannot be taken back.");
        let help = "The umpire calls it for you after any enemy move that meets these terms.";
        let watch = mine.watch.asking(Action::WatchMine.button(of, "Give standing order", help));
        (table.stage != Stage::SetUp).then_some(call).into_iter().chain([watch])
    });
    choices.map(Choice::secret).collect()
}

fn find(table: &Table, id: TokenId) -> Option<(Entity, Token, Mine)> {
    table.mines.iter().find(|(_, token, _)| token.id == id).copied()
}

/// Adds what a blast would do to the troops as they now stand.
pub fn foretell_blast(table: &Table, side: SideId, centre: Point, size: BlastSize, preview: &mut Preview) {
    let [theirs, ours] = [side.enemy(), side].map(|side| toll(table, centre, size, Source::Mine, side));
    preview.line(
        "It would kill, as things stand",
        format!("{:.1} on average", chance::mean(&theirs)),
        Rule::Blasts.key(),
    );
    preview
        .risks
        .extend((ours.len() > 1).then(|| Odds::new("The blast kills your own men", chance::at_least(&ours, 1))));
    preview.distribution = Some(Distribution { noun: "kill", chances: theirs });
    preview.marks.extend(blast_marks(centre, size));
}

pub fn check_call(table: &Table, id: TokenId) -> Ruling {
    let (_, token, mine) = find(table, id).ok_or("There is no such mine.")?;
    let chart = &table.charts.explosives;
    let chance_of = |delay: Option<u8>| chart.fuse.iter().filter(|face| **face == delay).count() as f64 / 6.0;
    let mut preview = Preview::new(format!("Set off the {}", mine.name().to_lowercase()));
    let mut delays: Vec<u8> = chart.fuse.iter().flatten().copied().filter(|delay| *delay > 0).collect();
    delays.sort_unstable();
    delays.dedup();
    for delay in delays {
        preview.line(
            format!("Explodes at the end of turn {}", table.turn + u32::from(delay)),
            percent(chance_of(Some(delay))),
            Rule::Mines.key(),
        );
    }
    preview.odds = Some(Odds::new("Explodes now", chance_of(Some(0))));
    preview.risks.push(Odds::new("A dud", chance_of(None)));
    foretell_blast(table, mine.side, token.at, chart.mine(mine.size), &mut preview);
    Ok(Checked::new(preview).then(Called(id)))
}

pub fn check_watch(table: &Table, id: TokenId, order: &Order) -> Ruling {
    let ((entity, token, mine), watch) = (find(table, id).ok_or("There is no such mine.")?, Watch::from_order(order)?);
    let mut preview = Preview::new(format!("{}: {}", mine.name(), watch.describe()));
    preview.marks = blast_marks(token.at, table.charts.explosives.mine(mine.size));
    preview.marks.push(Mark::Circle { centre: token.at, radius: watch.radius.into(), tone: Tone::Plan });
    Ok(Checked::new(preview).then(WatchSet(entity, Mine { watch, ..mine })))
}

#[derive(Event)]
struct WatchSet(Entity, Mine);

fn set_watch(set: On<WatchSet>, mut hand: Hand) {
    let WatchSet(entity, mine) = *set;
    hand.commands.entity(entity).insert(mine);
    hand.tell(
        Rule::Mines
            .says(format!("A {} now {}.", mine.name().to_lowercase(), mine.watch.describe()))
            .secret_of(mine.side),
    );
}

/// A mine's standing order is due to be checked.
#[derive(Event)]
pub struct Watched(pub TokenId);

fn keep_watch(watched: On<Watched>, umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    if find(&table, watched.0)
        .is_some_and(|(_, token, mine)| mine.due.is_none() && mine.watch.is_met(&table, mine.side, token.at))
    {
        commands.trigger(Called(watched.0));
    }
}

#[derive(Event)]
struct Called(TokenId);

fn call(called: On<Called>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Some((entity, _, mine)) = find(&table, called.0) else { return };
    let face = hand.dice.roll_from(Stream::Secret, 6);
    let delay = table.charts.explosives.fuse[usize::from(face) - 1];
    let result = match delay {
        None => "it is a dud".into(),
        Some(0) => "it goes off at once".into(),
        Some(turns) => format!("it will go off at the end of turn {}", table.turn + u32::from(turns)),
    };
    let roll = Roll::new("Fuse", 6, &[face], |_| delay.is_some()).needing(result.clone());
    hand.tell(
        Rule::Mines
            .says(format!("A {} was called: {result}.", mine.name().to_lowercase()))
            .secret_of(mine.side)
            .rolling([roll]),
    );
    match delay {
        None => hand.commands.entity(entity).despawn(),
        Some(0) => hand.commands.trigger(Detonated(called.0)),
        Some(turns) => {
            _ = hand.commands.entity(entity).insert(Mine { due: Some(table.turn + u32::from(turns)), ..mine })
        }
    }
}

pub fn fire_due_fuses(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for (_, token, _) in table.mines.iter().filter(|(.., mine)| mine.due.is_some_and(|due| due <= table.turn)) {
        commands.trigger(Detonated(token.id));
    }
}

#[derive(Event)]
struct Detonated(TokenId);

fn detonate(detonated: On<Detonated>, umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let Some((entity, token, mine)) = find(&table, detonated.0) else { return };
    commands.entity(entity).despawn();
    let (size, text) = (table.charts.explosives.mine(mine.size), format!("A {} exploded!", mine.name().to_lowercase()));
    commands.trigger(Blast { centre: token.at, size, source: Source::Mine, text });
}
