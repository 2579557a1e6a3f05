//! One `adelante serve` with many battles, each given an order a second: `scripts/benchmarks server`. It needs Linux.
//!
//! The orders are worked out beforehand, so the clients take little of the machine. `ADELANTE_BATTLES` sets how many.
//! With `ADELANTE_DISTINCT` set, no two have the same scenario, and so none can share a world.

#[expect(dead_code, reason = "the program's own list of rule sets, with its fonts")]
#[path = "../../src/embedded.rs"]
mod embedded;
mod harness;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use adelante_ai::Level;
use adelante_engine::{BuiltIn, Library, Order, SideId};
use adelante_net::{Action, ToServer};
use adelante_server::{BattleFolder, Heading, Role};
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use rayon::prelude::*;
use tokio::time::{Instant, sleep_until};

use harness::{Seat, ServerProcess};

const BATTLES: usize = 500;
const BATTLES_JOINED_AT_ONCE: usize = 4;
const SECONDS: usize = 60;

/// A battle on the server, and the orders that it is to have.
struct Script {
    heading: Heading,
    orders: Vec<(SideId, Order)>,
}

/// So many copies of one game, taken up at moments that are spread evenly over it.
fn scripts_for(library: &Library, built_in: &BuiltIn, copies: usize, folder: &BattleFolder) -> Vec<Script> {
    let start = |seed: u64| library.start(built_in.scenario.clone(), seed).unwrap();
    let fight = |seed| {
        let mut battle = start(seed);
        let mut players = SideId::BOTH.map(|side| Level::Normal.player(&battle, side, seed));
        battle.play_out(&mut players).unwrap();
        (seed, Vec::from_iter(battle.history().iter().filter_map(|step| step.order.clone())))
    };
    let (seed, orders) = (1..).map(fight).find(|(_, orders)| orders.len() >= SECONDS).unwrap();
    let mut battle = start(seed);
    let mut given = 0;
    let mut scripts = Vec::new();
    for copy in 1..=copies {
        while given < (orders.len() - SECONDS) * copy / copies {
            battle.submit(orders[given].1.clone()).unwrap();
            given += 1;
        }
        let mut record = serde_json::to_string(battle.record()).unwrap();
        if std::env::var_os("ADELANTE_DISTINCT").is_some() {
            record = record.replacen(r#""title":""#, &format!(r#""title":"{copy}. "#), 1);
        }
        let record = serde_json::from_str(&record).unwrap();
        scripts.push(Script { heading: folder.add(&record).unwrap(), orders: orders[given..][..SECONDS].to_vec() });
    }
    scripts
}

/// How long each order took to be confirmed. It counts from when the order was due, so a late one hides nothing.
async fn play(mut seats: [Seat; 2], orders: Vec<(SideId, Order)>, mut due: Instant) -> (Vec<Duration>, [Seat; 2]) {
    let mut waits = Vec::new();
    for (side, order) in orders {
        sleep_until(due).await;
        let seat = &mut seats[side.index()];
        seat.send(&ToServer::Act { edition: seat.edition, action: Action::Order(order) }).await;
        seat.confirmation().await;
        waits.push(due.elapsed());
        seats[side.enemy().index()].catch_up().await;
        due += Duration::from_secs(1);
    }
    (waits, seats)
}

fn describe(mut waits: Vec<Duration>) -> String {
    waits.sort();
    let at = |share: f64| waits[((waits.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0;
    format!("median {:.1} ms, 99% within {:.1} ms, slowest {:.1} ms", at(0.5), at(0.99), at(1.0))
}

/// What the disk alone takes to add a line of an order's usual size.
fn disk_waits(folder: &Path) -> Vec<Duration> {
    let mut file = File::create(folder.join("trial")).unwrap();
    let append = |_| {
        let began = Instant::now();
        file.write_all(&[b'x'; 2000]).and_then(|()| file.sync_data()).unwrap();
        began.elapsed()
    };
    (0..500).map(append).collect()
}

fn peak_megabytes(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let count = std::env::var("ADELANTE_BATTLES").map_or(BATTLES, |count| count.parse().unwrap());
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    // Under the target folder, as the system's temporary one may be in memory.
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = BattleFolder::open(directory.path()).unwrap();
    let library = embedded::library().unwrap();
    let kinds = library.scenarios.len();
    let for_each = |(place, built_in)| scripts_for(&library, built_in, (count + place) / kinds, &folder);
    let scripts: Vec<Script> = library.scenarios.par_iter().enumerate().flat_map(for_each).collect();
    println!("The disk alone: {}", describe(disk_waits(directory.path())));

    let server = ServerProcess::start(Command::new(env!("CARGO_BIN_EXE_adelante")).arg("serve"), &folder);

    let sit_down = async |script: &Script| {
        let [first, second] = SideId::BOTH.map(|side| Seat::join(script.heading.link(&server.url, Role::Player(side))));
        <[Seat; 2]>::from(tokio::join!(first, second))
    };
    let tables: Vec<[Seat; 2]> = stream::iter(&scripts).map(sit_down).buffered(BATTLES_JOINED_AT_ONCE).collect().await;

    let start = Instant::now() + Duration::from_secs(1);
    let playing = tables
        .into_iter()
        .zip(scripts)
        .map(|(seats, script)| play(seats, script.orders, start + Duration::from_secs(1).mul_f64(rand::random())));
    let played = join_all(playing.map(tokio::spawn)).await;
    let waits: Vec<Duration> = played.iter().flat_map(|played| played.as_ref().unwrap().0.clone()).collect();
    println!("{count} battles, {} orders confirmed: {}", waits.len(), describe(waits));
    println!("The server's peak resident memory: {:.0} MB", peak_megabytes(server.process.id()));
}
