//! Whether the server's timing shows when a secret order is given: `scripts/benchmarks timing`. It needs Linux.
//!
//! Germany lays a mine in a random half of many short windows, while an altered client on the other side keeps asking
//! for something. The server has one core to itself, so that an order and an answer must share it.
//! `ADELANTE_WINDOWS` sets how many windows there are.

#[expect(dead_code, reason = "the program's own list of rule sets, with its fonts")]
#[path = "../../src/embedded.rs"]
mod embedded;
mod harness;

use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::thread;

use adelante_ai::Level;
use adelante_engine::{Battle, Keyed, Seed, SideId, Subject, Value};
use adelante_geometry::Point;
use adelante_net::{Action, Invitation, Request, ServerUrl, ToServer};
use adelante_server::{BattleFolder, Heading, Role};
use adelante_sword::{Action as SwordAction, Trigger};
use adelante_tabletop::actions::ActionKey;
use strum::IntoEnumIterator;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{Duration, Instant, sleep, sleep_until};

use harness::{Seat, ServerProcess};

/// It should be the one that takes the disk's interrupts. If not, the control is well above chance.
const SERVER_CORE: &str = "1";
const CLIENT_CORE: &str = "0";
const WINDOWS: usize = 1_000;
/// Long enough for an order to be read, carried out and confirmed.
const WINDOW: Duration = Duration::from_millis(50);
/// These two keep a connection just within its allowance of messages.
const REST_AFTER_UNDO: Duration = Duration::from_millis(50);
const PING_EVERY: Duration = Duration::from_millis(10);
const LARGE_FILE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumIter)]
enum Probe {
    Pings,
    /// Pings padded to nearly the largest message, which keep the server busy.
    LargeMessages,
    Requests,
    /// More than one address may make.
    FloodOfRequests,
    RequestsSentAhead,
    Downloads,
    Handshakes,
    /// Handshakes that never reach the server. It shows what the two cores give away by themselves.
    Control,
}

/// Something that the altered client has read.
struct Answer {
    at: Instant,
    wait: Duration,
    bytes: usize,
}

impl Answer {
    fn now(asked_at: Instant, bytes: usize) -> Self {
        Self { at: Instant::now(), wait: asked_at.elapsed(), bytes }
    }
}

struct Window {
    start: Instant,
    has_order: bool,
}

fn battle_with_a_mine_to_lay() -> Battle {
    let library = embedded::library().unwrap();
    let offers = |battle: &Battle, action: SwordAction| {
        battle.decision().unwrap().choices.iter().any(|choice| choice.action == action.key())
    };
    let set_up = |secret| {
        let scenario = library.built_in("agua-nada").unwrap().scenario.clone();
        let mut battle = library.start(scenario, Seed { open: 5, secret }).unwrap();
        while !offers(&battle, SwordAction::Ready) {
            let seat = battle.seat().unwrap();
            let order = Level::Idle.player(&battle, seat.side(), 1).choose(&seat);
            battle.submit(order).unwrap();
        }
        battle
    };
    (0..).map(set_up).find(|battle| offers(battle, SwordAction::LayLargeMine)).unwrap()
}

async fn keep_pinging(mut seat: Seat, padding: usize, answers: Sender<Answer>) {
    let ping = serde_json::to_string(&ToServer::Ping).unwrap() + &" ".repeat(padding);
    loop {
        let asked_at = Instant::now();
        seat.send_text(&ping).await;
        seat.pong().await;
        _ = answers.send(Answer::now(asked_at, 1));
        sleep_until(asked_at + PING_EVERY).await;
    }
}

/// Each read counts as an answer. The last request closes the connection.
async fn keep_fetching(url: ServerUrl, path: &str, at_once: usize, answers: Sender<Answer>) {
    let request = format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n");
    let requests = format!("{request}\r\n").repeat(at_once - 1) + &request + "Connection: close\r\n\r\n";
    let mut buffer = vec![0; 256 << 10];
    loop {
        let mut stream = TcpStream::connect(url.authority()).await.unwrap();
        stream.set_zero_linger().unwrap();
        let mut asked_at = Instant::now();
        stream.write_all(requests.as_bytes()).await.unwrap();
        while let Ok(bytes @ 1..) = stream.read(&mut buffer).await {
            _ = answers.send(Answer::now(asked_at, bytes));
            asked_at = Instant::now();
        }
    }
}

/// The system answers these, and not the server.
async fn keep_connecting(url: ServerUrl, answers: Sender<Answer>) {
    loop {
        let asked_at = Instant::now();
        TcpStream::connect(url.authority()).await.unwrap().set_zero_linger().unwrap();
        _ = answers.send(Answer::now(asked_at, 1));
        sleep(Duration::from_millis(1)).await;
    }
}

/// They run until the set is dropped.
async fn start_probes(probe: Probe, heading: &Heading, url: &ServerUrl, answers: &Sender<Answer>) -> JoinSet<()> {
    let mut probes = JoinSet::new();
    let mut fetch = |connections, path, at_once| {
        for _ in 0..connections {
            probes.spawn(keep_fetching(url.clone(), path, at_once, answers.clone()));
        }
    };
    match probe {
        Probe::Requests => fetch(60, "/battles", 1),
        Probe::FloodOfRequests => fetch(500, "/battles", 1),
        Probe::RequestsSentAhead => fetch(4, "/battles", 1_000),
        Probe::Downloads => fetch(60, "/large", 1),
        Probe::Handshakes => _ = probes.spawn(keep_connecting(url.clone(), answers.clone())),
        Probe::Control => {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            probes.spawn(keep_connecting(listener.local_addr().unwrap().into(), answers.clone()));
            probes.spawn(async move { while listener.accept().await.is_ok() {} });
        }
        Probe::Pings | Probe::LargeMessages => {
            let padding = if probe == Probe::Pings { 0 } else { 60 << 10 };
            for role in [&[Role::Player(SideId::First); 4][..], &[Role::Onlooker; 50]].concat() {
                probes.spawn(keep_pinging(Seat::join(heading.link(url, role)).await, padding, answers.clone()));
            }
        }
    }
    probes
}

/// It has a runtime of its own, which sleeps through each window, so that its confirmations do not wake the probes'.
#[tokio::main(flavor = "current_thread")]
async fn lay_mines_at_random(link: Invitation, count: usize) -> Vec<Window> {
    let mut germany = Seat::join(link).await;
    let values = vec![Value::Point(Point::new(60.0, 5.0)), Value::Option(Trigger::Either.key())];
    let lay = Action::Order(SwordAction::LayLargeMine.order(Subject::Side, values));
    // Germany shares the altered client's core. In the other windows it writes to this, and so is as busy in both.
    let sink = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut dummy = TcpStream::connect(sink.local_addr().unwrap()).await.unwrap();
    dummy.set_nodelay(true).unwrap();
    let mut windows = Vec::new();
    for _ in 0..count {
        thread::sleep(WINDOW.mul_f64(rand::random_range(0.2..0.4)));
        let message = ToServer::Act { edition: germany.edition, action: lay.clone() };
        let window = Window { start: Instant::now(), has_order: rand::random() };
        if window.has_order {
            germany.send(&message).await;
        } else {
            dummy.write_all(&serde_json::to_vec(&message).unwrap()).await.unwrap();
        }
        thread::sleep(WINDOW);
        if window.has_order {
            germany.confirmation().await;
            germany.send(&ToServer::Act { edition: germany.edition, action: Action::Propose(Request::Undo(1)) }).await;
            germany.confirmation().await;
            sleep(REST_AFTER_UNDO).await;
        }
        windows.push(window);
    }
    windows
}

/// How often a window with an order has more of a sign than one without. A half is chance.
fn score(windows: &[Window], answers: &[Answer], sign: fn(&[Answer]) -> f64) -> f64 {
    let before = |time| answers.partition_point(|answer| answer.at < time);
    let signs = |has_order| -> Vec<f64> {
        let chosen = windows.iter().filter(|window| window.has_order == has_order);
        chosen.map(|window| sign(&answers[before(window.start)..before(window.start + WINDOW)])).collect()
    };
    let with_order = signs(true);
    let without = signs(false);
    let mut wins = 0.0;
    for sign in &with_order {
        wins += without.iter().filter(|other| sign > other).count() as f64;
        wins += without.iter().filter(|other| sign == *other).count() as f64 / 2.0;
    }
    wins / (with_order.len() * without.len()) as f64
}

fn longest_wait(answers: &[Answer]) -> f64 {
    answers.iter().map(|answer| answer.wait).max().unwrap_or_default().as_secs_f64()
}

fn longest_silence(answers: &[Answer]) -> f64 {
    answers.windows(2).map(|pair| pair[1].at - pair[0].at).max().unwrap_or_default().as_secs_f64()
}

fn fewest_bytes(answers: &[Answer]) -> f64 {
    -answers.iter().map(|answer| answer.bytes as f64).sum::<f64>()
}

async fn measure(probe: Probe, battle: &Battle, count: usize, directory: &Path) {
    let folder = BattleFolder::open(&directory.join(format!("{probe:?}"))).unwrap();
    let heading = folder.add(battle.record()).unwrap();
    let mut serve = Command::new("taskset");
    serve.args(["--cpu-list", SERVER_CORE, env!("CARGO_BIN_EXE_adelante")]);
    serve.args(["serve", "--web"]).arg(directory.join("site"));
    let server = ServerProcess::start(&mut serve, &folder);
    let (sender, answers) = mpsc::channel();
    let mut probes = start_probes(probe, &heading, &server.url, &sender).await;
    let germany = heading.link(&server.url, Role::Player(SideId::Second));
    let windows = spawn_blocking(move || lay_mines_at_random(germany, count)).await.unwrap();
    assert!(probes.try_join_next().is_none(), "a probe has stopped");
    probes.shutdown().await;

    let answers: Vec<Answer> = answers.try_iter().collect();
    let [wait, silence, bytes] =
        [longest_wait, longest_silence, fewest_bytes].map(|sign| 100.0 * score(&windows, &answers, sign));
    println!("{probe:?}: longest wait {wait:.1}%, longest silence {silence:.1}%, fewest bytes {bytes:.1}%");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let count = std::env::var("ADELANTE_WINDOWS").map_or(WINDOWS, |count| count.parse().unwrap());
    let own_id = std::process::id().to_string();
    let pinning = Command::new("taskset").args(["--cpu-list", "--pid", CLIENT_CORE, &own_id]).output().unwrap();
    assert!(pinning.status.success(), "this needs two cores");
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let site = directory.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "").unwrap();
    std::fs::write(site.join("large"), vec![0; LARGE_FILE_BYTES]).unwrap();

    let battle = battle_with_a_mine_to_lay();
    let margin = 200.0 / (3.0 * count as f64).sqrt();
    println!("{count} windows. Chance is 50%, give or take {margin:.1} (two standard errors).");
    for probe in Probe::iter() {
        measure(probe, &battle, count, directory.path()).await;
    }
}
