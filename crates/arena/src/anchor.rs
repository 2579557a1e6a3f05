//! Another commit's computer, played as a second process, so that no old code need stay in the tree.
//!
//! It is sent the battle as it is set out, and then every order. It fights the same battle on a table of its own, where
//! its player sees only its own side's world. So the two commits must make the same rulings.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Order, Player, Record, SideId};
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Keys that bear on no rule, and that the anchor would refuse as unknown.
const LOOKS: [&str; 4] = ["trousers", "facings", "flag", "built_as"];

/// One line of JSON to the anchor. Every later commit must send these as they are.
#[derive(Serialize, Deserialize)]
enum Request {
    Start {
        record: Box<Record>,
        side: SideId,
        seed: u64,
    },
    /// The orders that have been given since it was last asked, its own among them. It answers with its next.
    Choose(Vec<Order>),
}

pub struct Anchor {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    steps_sent: usize,
}

impl Anchor {
    /// `program` is the other commit's `arena`.
    pub fn launch(program: &Path) -> anyhow::Result<Self> {
        let launched = Command::new(program).arg("anchor").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = launched.with_context(|| format!("cannot run {}", program.display()))?;
        let requests = process.stdin.take().context("the anchor has no input")?;
        let answers = BufReader::new(process.stdout.take().context("the anchor has no output")?);
        Ok(Self { process, requests, answers, steps_sent: 0 })
    }

    pub fn start(&mut self, battle: &Battle, side: SideId, seed: u64) -> anyhow::Result<()> {
        self.steps_sent = battle.history().len();
        self.send(&Request::Start { record: Box::new(battle.record().clone()), side, seed })
    }

    pub fn choose(&mut self, battle: &Battle) -> anyhow::Result<Order> {
        let steps = battle.history()[self.steps_sent..].iter();
        self.send(&Request::Choose(steps.filter_map(|step| step.order.clone()).map(|(_, order)| order).collect()))?;
        self.steps_sent = battle.history().len();
        let mut answer = String::new();
        if self.answers.read_line(&mut answer)? == 0 {
            bail!("the anchor has stopped: do both commits make the same rulings?");
        }
        Ok(serde_json::from_str(&answer)?)
    }

    fn send(&mut self, request: &Request) -> anyhow::Result<()> {
        let mut request = serde_json::to_value(request)?;
        remove_looks(&mut request);
        Ok(writeln!(self.requests, "{}", serde_json::to_string(&request)?)?)
    }
}

fn remove_looks(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !LOOKS.contains(&key.as_str()));
            fields.values_mut().for_each(remove_looks);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_looks),
        _ => {}
    }
}

impl Drop for Anchor {
    fn drop(&mut self) {
        // It may have stopped already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Plays `hard` for whichever process has launched this one.
pub fn serve(library: &Library) -> anyhow::Result<()> {
    let mut game: Option<(Battle, Box<dyn Player>)> = None;
    for line in std::io::stdin().lines() {
        match serde_json::from_str(&line?)? {
            Request::Start { record, side, seed } => {
                let battle = library.resume(*record)?;
                let player = Level::Hard.player(&battle, side, seed);
                game = Some((battle, player));
            }
            Request::Choose(orders) => {
                let (battle, player) = game.as_mut().context("no battle has been started")?;
                for order in orders {
                    battle.submit(order)?;
                }
                let order = player.choose(&battle.seat().context("the battle is over")?);
                println!("{}", serde_json::to_string(&order)?);
            }
        }
    }
    Ok(())
}
