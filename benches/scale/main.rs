//! How time and memory grow with the size of a battle. `scripts/benchmarks` runs this, and `docs/speed.md` gives the results.

#[path = "../../src/embedded.rs"]
#[expect(dead_code, reason = "only the library is needed")]
mod embedded;
mod tiling;

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::SideId;
use divan::{AllocProfiler, Bencher};

/// Long enough for the armies to come to grips, and too short for either to win.
const TURNS: u32 = 5;

#[global_allocator]
static HEAP: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// The first turns of some copies of Agua Nada on one table, `normal` against `normal`. `max alloc` is the heap's peak.
#[divan::bench(args = [1, 10], sample_count = 6, sample_size = 1)]
fn five_turns(bencher: Bencher, copies: u32) {
    let library = embedded::library().expect("the built-in files are sound");
    let scenario = Arc::new(tiling::tiled(&library.open("agua-nada".as_ref()).expect("it is built in"), copies));
    assert_eq!(library.problems(&scenario), []);
    let mut seeds = 0..;
    bencher.with_inputs(|| seeds.next().unwrap_or(0)).bench_local_values(|seed| {
        let mut battle = library.start(scenario.clone(), seed).expect("it has no problems");
        let mut players = SideId::BOTH.map(|side| Level::Normal.player(&scenario, side, seed));
        while battle.turn() <= TURNS {
            let seat = battle.seat().expect("it is too soon for a result");
            let order = players[seat.decision.side.index()].choose(&seat);
            battle.submit(order).expect("the computer gives legal orders");
        }
    });
}
