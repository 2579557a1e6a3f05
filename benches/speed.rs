//! How fast the referee is. `scripts/benchmarks` runs this, and `docs/speed.md` gives the results.

#[path = "../src/embedded.rs"]
#[expect(dead_code, reason = "only the library is needed")]
mod embedded;

use std::cell::RefCell;
use std::sync::LazyLock;

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Order, Save, SavedPlayer, SideId, Snapshot, Viewer};
use adelante_platform::open_scenario;
use adelante_platform::read_save;
use adelante_platform::write_save;
use divan::Bencher;
use divan::counter::ItemsCount;

const AGUA_NADA: &str = "agua-nada";
/// The seeds of the games that a rate is taken over.
const SEEDS: std::ops::Range<u64> = 0..5;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| embedded::library().expect("the built-in files are sound"));

fn main() {
    divan::main();
}

fn scenarios() -> impl Iterator<Item = &'static str> {
    LIBRARY.scenarios.iter().map(|built_in| built_in.id.as_str())
}

fn start(id: &str, seed: u64) -> Battle {
    open_scenario(&LIBRARY, id.as_ref()).and_then(|scenario| LIBRARY.start(scenario, seed)).expect("it is built in")
}

fn fight(id: &str, seed: u64, level: Level) -> Battle {
    let mut battle = start(id, seed);
    let mut players = SideId::BOTH.map(|side| level.player(&battle, side, seed));
    battle.play_out(&mut players).expect("the computer gives legal orders");
    battle
}

fn orders(battle: Battle) -> Vec<Order> {
    battle.history().iter().filter_map(|step| Some(step.order.clone()?.1)).collect()
}

/// A whole Agua Nada, `normal` against `normal`. Each sample has a seed of its own.
#[divan::bench(sample_count = 50, sample_size = 1)]
fn whole_battle(bencher: Bencher) {
    let mut seeds = 0..;
    bencher.with_inputs(|| seeds.next().unwrap_or(0)).bench_local_values(|seed| fight(AGUA_NADA, seed, Level::Normal));
}

/// Orders a second, with setting out, and the time that `random` players take to make orders up and preview them.
#[divan::bench(args = scenarios(), sample_count = 3, sample_size = 1)]
fn random_play(bencher: Bencher, id: &str) {
    let play = || SEEDS.map(|seed| fight(id, seed, Level::Random).history().len() - 1).sum::<usize>();
    bencher.counter(ItemsCount::new(play())).bench_local(play);
}

/// The same orders given again: each is checked, carried out and recorded, and the rules run on to the next decision.
#[divan::bench(args = scenarios(), sample_count = 3, sample_size = 1)]
fn referee_alone(bencher: Bencher, id: &str) {
    let games: Vec<Vec<Order>> = SEEDS.map(|seed| orders(fight(id, seed, Level::Random))).collect();
    bencher
        .counter(ItemsCount::new(games.iter().map(Vec::len).sum::<usize>()))
        .with_inputs(|| SEEDS.map(|seed| start(id, seed)).zip(games.clone()).collect::<Vec<_>>())
        .bench_local_refs(|games| {
            for (battle, orders) in games {
                for order in orders.drain(..) {
                    battle.submit(order).expect("it was legal before");
                }
            }
        });
}

/// Chile's snapshot of the next turn of a run of games, restored onto a table that holds the turn before.
#[divan::bench(sample_count = 500, sample_size = 1)]
fn snapshot_and_restore(bencher: Bencher) {
    let mut turns = Vec::new();
    for seed in SEEDS {
        let battle = fight(AGUA_NADA, seed, Level::Normal);
        let first_steps = (1..=battle.turn()).filter_map(|turn| battle.history().iter().position(|it| it.turn == turn));
        turns.extend(
            first_steps.map(|step| LIBRARY.resume(battle.record().branch(step, seed)).expect("it is a true past")),
        );
    }
    let mut lookahead = LIBRARY.lookahead(turns[0].record()).expect("it is built in");
    let mut turns = turns.iter().cycle();
    bencher.with_inputs(|| turns.next()).bench_local_values(|battle| {
        let battle = battle.expect("the turns go round and round");
        lookahead.restore(&battle.snapshot(Viewer::Side(SideId::First)), 0);
    });
}

/// The orders of `normal` games, given again on a scratch table with no words and no history.
#[divan::bench(args = scenarios(), sample_count = 5, sample_size = 1)]
fn playing_ahead(bencher: Bencher, id: &str) {
    let game = |seed| (start(id, seed).snapshot(Viewer::Umpire), orders(fight(id, seed, Level::Normal)));
    let games: Vec<(Snapshot, Vec<Order>)> = SEEDS.map(game).collect();
    let mut lookahead = LIBRARY.lookahead(start(id, 0).record()).expect("it is built in");
    bencher.counter(ItemsCount::new(games.iter().map(|(_, orders)| orders.len()).sum::<usize>())).bench_local(|| {
        for (opening, orders) in &games {
            lookahead.restore(opening, 0);
            for order in orders {
                lookahead.submit(order).expect("it was legal before");
            }
        }
    });
}

/// Each sample is the preview of the next order in a run of `normal` games of Agua Nada.
#[divan::bench(sample_count = 2000, sample_size = 1)]
fn preview(bencher: Bencher) {
    let battle = RefCell::new(start(AGUA_NADA, 0));
    let mut seeds = 0..;
    let mut to_come = Vec::new().into_iter();
    let mut last = None;
    let next_order = || loop {
        if let Some(order) = last.take() {
            battle.borrow_mut().submit(order).expect("it was legal before");
        }
        last = to_come.next();
        match (&last, seeds.start) {
            (Some(order), _) => return order.clone(),
            (None, seed) => {
                to_come = orders(fight(AGUA_NADA, seed, Level::Normal)).into_iter();
                battle.replace(start(AGUA_NADA, seed));
                seeds.next();
            }
        }
    };
    bencher.with_inputs(next_order).bench_local_refs(|order| battle.borrow().preview(order));
}

fn save_of(battle: &Battle) -> Save {
    let player = || SavedPlayer { who: "human".into(), memory: serde_json::Value::Null };
    Save { players: [player(), player()], record: battle.record().clone() }
}

/// From a finished battle to a file that is safely on the disk.
#[divan::bench(args = scenarios(), sample_count = 10, sample_size = 1)]
fn save(bencher: Bencher, id: &str) {
    let battle = fight(id, 0, Level::Normal);
    let folder = tempfile::tempdir().expect("there is a place for files");
    bencher.bench_local(|| write_save(&save_of(&battle), &folder.path().join("battle")).expect("it can be written"));
}

/// From that file to a battle, audited and ready to go on.
#[divan::bench(args = scenarios(), sample_count = 10, sample_size = 1)]
fn load(bencher: Bencher, id: &str) {
    let folder = tempfile::tempdir().expect("there is a place for files");
    let path = folder.path().join("battle");
    write_save(&save_of(&fight(id, 0, Level::Normal)), &path).expect("it can be written");
    bencher.bench_local(|| read_save(&path).and_then(|save| LIBRARY.resume(save.record)).expect("it is a true save"));
}
