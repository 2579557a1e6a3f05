//! A mangled save is refused with a reason, or else it can be read, looked back over and played on.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use adelante_ai::Level;
use adelante_engine::{Record, Save, SaveError, SavedPlayer, SideId, Viewer};
use flate2::{Compression, Crc, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};

use crate::LIBRARY;
use crate::mangled_scenarios::ORIGINALS;
use crate::mangling::check_changes;

/// Enough to come to the next turn.
const ORDERS_PLAYED_ON: usize = 30;

/// The usual opponent against the random player: the whole battle, and what each remembered after every step.
struct Fought {
    record: Record,
    players: Vec<[SavedPlayer; 2]>,
}

const LEVELS: [Level; 2] = [Level::Normal, Level::Random];

static FOUGHT: LazyLock<[Fought; 6]> = LazyLock::new(|| {
    ORIGINALS.clone().map(|scenario| {
        let mut battle = LIBRARY.start(Arc::new(scenario), 5).unwrap();
        let mut players = SideId::BOTH.map(|side| LEVELS[side.index()].player(battle.scenario(), side, 5));
        let mut remembered = Vec::new();
        loop {
            remembered
                .push([0, 1].map(|side| SavedPlayer { who: LEVELS[side].id().into(), memory: players[side].memory() }));
            let Some(seat) = battle.seat() else {
                return Fought { record: battle.record().clone(), players: remembered };
            };
            let order = players[seat.decision.side.index()].choose(&seat);
            battle.submit(order).unwrap();
        }
    })
});

impl Fought {
    fn save(&self, seed: u64) -> Save {
        let step = seed as usize % self.players.len();
        Save { players: self.players[step].clone(), record: self.record.branch(step, seed) }
    }
}

/// Packs a body under a heading with the right checksum, as someone who had edited a save would.
fn sealed(body: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(body);
    let summary = json!({"title": "", "turn": 0, "turns": 1, "is_over": false, "players": ["", ""]});
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    writeln!(packer, "{}", json!({"adelante_save": 1, "crc32": crc.sum(), "summary": summary})).unwrap();
    packer.write_all(body).unwrap();
    packer.finish().unwrap()
}

fn open_and_play_on(bytes: &[u8], seed: u64) -> Result<(), SaveError> {
    let Save { players: saved, record } = Save::from_bytes(bytes)?;
    assert!(!adelante_report::log(&record, Viewer::Umpire).is_empty());
    let mut battle = LIBRARY.resume(record.clone())?;
    let mut replay = LIBRARY.replay(record)?;
    // An earlier moment may be refused on its own.
    let _ = replay.view(seed as usize % battle.history().len(), Viewer::Umpire);
    if battle.undo().is_ok() {
        let _ = battle.redo();
    }
    let mut players = SideId::BOTH.map(|side| LEVELS[side.index()].player(battle.scenario(), side, seed));
    players.iter_mut().zip(&saved).for_each(|(player, saved)| drop(player.remember(&saved.memory)));
    for _ in 0..ORDERS_PLAYED_ON {
        let Some(seat) = battle.seat() else { break };
        let order = players[seat.decision.side.index()].choose(&seat);
        battle.submit(order).unwrap();
    }
    assert!(battle.view(Viewer::Public).scene.units.len() >= 2);
    Ok(())
}

#[test]
fn every_moment_of_a_true_battle_passes_the_audit() {
    for Fought { record, .. } in &*FOUGHT {
        let mut replay = LIBRARY.replay(record.clone()).unwrap();
        (0..record.steps().len()).for_each(|step| drop(replay.view(step, Viewer::Umpire).unwrap()));
    }
    open_and_play_on(&sealed(&serde_json::to_vec(&FOUGHT[0].save(9)).unwrap()), 9).unwrap();
}

#[test]
fn with_its_bytes_changed_outside_or_inside_the_gzip() {
    check_changes(150, &*FOUGHT, 2, |fought, changes, seed| {
        let save = fought.save(seed % 12);
        let mut bytes = save.to_bytes().unwrap();
        if seed.is_multiple_of(3) {
            changes.iter().for_each(|change| change.bytes(&mut bytes));
            // Gzip's own heading has bytes that mean nothing.
            return assert!(Save::from_bytes(&bytes[..]).ok().is_none_or(|read| read == save));
        }
        let mut text = Vec::new();
        GzDecoder::new(&bytes[..]).read_to_end(&mut text).unwrap();
        let mut body = text.split_off(text.iter().position(|byte| *byte == b'\n').unwrap() + 1);
        changes.iter().for_each(|change| change.bytes(&mut body));
        let _ = open_and_play_on(&sealed(&body), seed);
    });
}

#[test]
fn with_its_values_changed_and_sealed_again() {
    check_changes(150, &*FOUGHT, 2, |fought, changes, seed| {
        let save = fought.save(seed);
        let (last, mut body) = (save.record.steps().len() - 1, serde_json::to_value(&save).unwrap());
        for change in changes {
            let step = |step: usize| format!("/record/steps/{step}");
            let within = match change.how / 8 % 16 {
                0 => "/players".into(),
                1 => "/record/scenario".into(),
                2 => "/record/charts".into(),
                3 => step(change.with.index(last + 1)),
                // One kind of state, so that the rare kinds are not drowned by the figures.
                how => {
                    let changes = step([0, 0, last, last.saturating_sub(1)][how % 4]) + "/changes";
                    let count = body.pointer(&changes).and_then(Value::as_array).map_or(0, Vec::len);
                    if count == 0 || how < 6 { changes } else { format!("{changes}/{}", change.with.index(count)) }
                }
            };
            if let Some(part) = body.pointer_mut(&within) {
                let (name, pointer) = (part["name"].clone(), change.value(part));
                // Shown only if the test fails.
                println!(
                    "{} {name} {within}{pointer} = {:.200}",
                    save.record.scenario().title,
                    part.pointer(&pointer).unwrap().to_string()
                );
            }
        }
        let _ = open_and_play_on(&sealed(&serde_json::to_vec(&body).unwrap()), seed);
    });
}

#[test]
fn a_save_is_held_to_the_limits_of_a_scenario_and_its_house_rules() {
    let refusal = |fought: &Fought, pointer: &str, value: Value| {
        let mut body = serde_json::to_value(fought.save(0)).unwrap();
        *body.pointer_mut(pointer).unwrap() = value;
        open_and_play_on(&sealed(&serde_json::to_vec(&body).unwrap()), 0).unwrap_err().to_string()
    };
    for fought in &*FOUGHT {
        assert!(refusal(fought, "/record/scenario/turns", json!(501)).contains("from 1 to 500"));
        assert!(refusal(fought, "/record/scenario/table/0", json!(1e9)).contains("12 to 600"));
        assert!(refusal(fought, "/record/charts/movement/keep_off", json!(0)).contains("keep_off must be from 0.1"));
    }
}
