//! A mangled save is refused with a reason, or else it can be read, looked back over, exported and played on.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use adelante_ai::Level;
use adelante_ai::chance_of_winning;
use adelante_art::Style;
use adelante_engine::{
    Battle, DiceEntry, DiceMode, FieldKind, Record, Replay, Save, SaveError, SavedPlayer, SideId, UmpireAct, Viewer,
};
use adelante_geometry::{Heading, Point, Pose};
use adelante_report::{Error, Telling, end_of_turn, gif, html, png, svg};
use flate2::{Compression, Crc, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::LIBRARY;
use crate::embedded::FONTS;
use crate::mangled_scenarios::ORIGINALS;
use crate::mangling::{Change, check_changes};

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
        let mut players = SideId::BOTH.map(|side| LEVELS[side.index()].player(&battle, side, 5));
        let mut remembered = Vec::new();
        loop {
            remembered
                .push([0, 1].map(|side| SavedPlayer { who: LEVELS[side].id().into(), memory: players[side].memory() }));
            let Some(seat) = battle.seat() else {
                return Fought { record: battle.record().clone(), players: remembered };
            };
            let order = players[seat.side().index()].choose(&seat);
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
    writeln!(packer, "{}", json!({"adelante_save": 2, "crc32": crc.sum(), "summary": summary})).unwrap();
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
    let mut players = SideId::BOTH.map(|side| LEVELS[side.index()].player(&battle, side, seed));
    players.iter_mut().zip(&saved).for_each(|(player, saved)| drop(player.remember(&saved.memory)));
    _ = (battle.umpires_decision(Viewer::Umpire), battle.recent_rolls());
    for _ in 0..ORDERS_PLAYED_ON {
        _ = battle.roll_the_rest();
        let Some(seat) = battle.seat() else { break };
        let order = players[seat.side().index()].choose(&seat);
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

/// The pointer to one change of a step, so that the rare kinds are not drowned by the figures.
fn one_kind_of_state(body: &Value, step: usize, change: &Change) -> String {
    let changes = format!("/record/steps/{step}/changes");
    match body.pointer(&changes).and_then(Value::as_array).map_or(0, Vec::len) {
        0 => changes,
        count => format!("{changes}/{}", change.with.index(count)),
    }
}

fn change_within(body: &mut Value, within: &str, change: &Change) {
    if let Some(part) = body.pointer_mut(within) {
        let name = part["name"].clone();
        let pointer = change.value(part);
        // Shown only if the test fails.
        println!("{name} {within}{pointer} = {:.200}", part.pointer(&pointer).unwrap().to_string());
    }
}

#[test]
fn with_its_values_changed_and_sealed_again() {
    check_changes(150, &*FOUGHT, 2, |fought, changes, seed| {
        let save = fought.save(seed);
        let last = save.record.steps().len() - 1;
        let mut body = serde_json::to_value(&save).unwrap();
        for change in changes {
            let within = match change.how / 8 % 16 {
                0 => "/players".into(),
                1 => "/record/scenario".into(),
                2 => "/record/charts".into(),
                3 => format!("/record/steps/{}", change.with.index(last + 1)),
                how @ (4 | 5) => format!("/record/steps/{}/changes", [0, last][how % 2]),
                how => one_kind_of_state(&body, [0, 0, last, last.saturating_sub(1)][how % 4], change),
            };
            change_within(&mut body, &within, change);
        }
        let _ = open_and_play_on(&sealed(&serde_json::to_vec(&body).unwrap()), seed);
    });
}

/// Battles in which the umpire has done all that he could, and that now wait for real dice. With each is its first act.
static UMPIRED: LazyLock<Vec<(Save, usize)>> = LazyLock::new(|| {
    let umpired = |fought: &Fought| {
        let Save { players: saved, record } = fought.save(fought.players.len() as u64 / 3);
        let first_act = record.steps().len();
        let mut battle = LIBRARY.resume(record).unwrap();
        make_each_act(&mut battle);
        assert!(battle.record().umpires_acts() > 5);
        SideId::BOTH.into_iter().for_each(|side| battle.set_dice_mode(side, DiceMode::Real).unwrap());
        let mut players = SideId::BOTH.map(|side| LEVELS[side.index()].player(&battle, side, 5));
        while let Some(seat) = battle.seat() {
            let order = players[seat.side().index()].choose(&seat);
            battle.submit(order).unwrap();
            _ = battle.enter_dice(DiceEntry::Rolled);
        }
        (Save { players: saved, record: battle.record().clone() }, first_act)
    };
    FOUGHT.iter().map(umpired).collect()
});

fn make_each_act(battle: &mut Battle) {
    use adelante_engine::Value;
    let mut choices = battle.umpires_decision(Viewer::Umpire).unwrap().choices;
    choices.sort_by_key(|choice| choice.action.clone());
    choices.dedup_by_key(|choice| choice.action.clone());
    for (number, choice) in choices.into_iter().enumerate() {
        let spot = battle.scenario().table * Point::new(0.1 + 0.04 * number as f64, 0.2);
        let mut words = ["common.within_reach", "2"].into_iter();
        let values = choice.fields.iter().map(|field| match &field.kind {
            FieldKind::Point => Value::Point(spot),
            FieldKind::Placement(_) => Value::Placement(Pose::new(spot, Heading::EAST)),
            FieldKind::Number { max, .. } => Value::Number(*max),
            FieldKind::Text => Value::Text(words.next().unwrap().into()),
            other => other.usual().unwrap(),
        });
        let order = choice.order(values.collect());
        if !matches!(UmpireAct::of(&order), Some(UmpireAct::DeclareResult | UmpireAct::RemoveUnit)) {
            _ = battle.submit(order);
        }
    }
}

#[test]
fn with_the_umpires_acts_or_its_real_dice_changed() {
    check_changes(100, &UMPIRED, 2, |(save, first_act), changes, seed| {
        let steps = save.record.steps().len();
        let mut body = serde_json::to_value(save).unwrap();
        for change in changes {
            let step = first_act + change.with.index((steps - first_act).min(UmpireAct::VARIANTS.len()));
            let within = match change.how / 8 % 8 {
                0 | 1 => "/record/awaiting_dice".into(),
                2 => format!("/record/steps/{step}"),
                _ => one_kind_of_state(&body, step, change),
            };
            change_within(&mut body, &within, change);
        }
        let _ = open_and_play_on(&sealed(&serde_json::to_vec(&body).unwrap()), seed);
    });
}

/// Makes what `replay`, `render` and `report` do. Only an earlier moment that is damaged may be refused.
fn check_exports(mut replay: Replay, seed: u64) {
    let viewer = [Viewer::Umpire, Viewer::Public, Viewer::Side(SideId::First)][seed as usize % 3];
    let log = adelante_report::log(replay.record(), viewer);
    assert!(!log.contains(|letter: char| letter.is_control() && letter != '\n'));

    let turn = seed as u32 % (replay.record().turn() + 1);
    let at_last = replay.view(usize::MAX, viewer).unwrap();
    let earlier = end_of_turn(&mut replay, turn, viewer);
    let pages = [
        svg(&at_last, &FONTS, Style::Modelled, 200),
        earlier.and_then(|view| svg(&view, &FONTS, Style::Plan, 800)),
        html(&mut replay, viewer, &FONTS, &Telling::plain(chance_of_winning)),
    ];
    for page in pages {
        match page {
            Ok(text) => {
                // A picture's letters may spell anything.
                let mut markup = text.split('"').filter(|part| !part.starts_with("data:"));
                assert!(text.contains("</svg>") && !markup.any(|part| part.contains("NaN")), "{text}");
            }
            Err(error) => assert!(matches!(error, Error::History(_) | Error::Turn { .. }), "{error}"),
        }
    }
    // Painting is slow.
    if seed.is_multiple_of(4) {
        assert!(png(&at_last, &FONTS, Style::Modelled, 200).unwrap().starts_with(b"\x89PNG"));
        match gif(&mut replay, viewer, &FONTS, &Telling::plain(chance_of_winning), 200) {
            Ok(bytes) => assert!(bytes.starts_with(b"GIF89a")),
            Err(error) => assert!(matches!(error, Error::History(_)), "{error}"),
        }
    }
}

/// Each change with which it still opens is kept, so that one export meets many.
#[test]
fn one_that_opens_can_be_drawn_and_reported() {
    let open = |body: &Value| LIBRARY.replay(Save::from_bytes(&sealed(&serde_json::to_vec(body).unwrap())[..])?.record);
    check_changes(16, &*FOUGHT, 24, |fought, changes, seed| {
        // A finished battle has a result to report.
        let save =
            if seed % 5 < 2 { Save { record: fought.record.clone(), ..fought.save(0) } } else { fought.save(seed) };
        let steps = save.record.steps().len();
        let mut kept = serde_json::to_value(&save).unwrap();
        for change in changes {
            let mut body = kept.clone();
            let step = change.with.index(steps);
            let within = match change.how / 8 % 16 {
                0 => "/record/scenario".into(),
                1 => "/record/outcome".into(),
                2..=4 => format!("/record/steps/{step}"),
                5..=9 => format!("/record/steps/{step}/events"),
                how => one_kind_of_state(&body, [0, step, step][how % 3], change),
            };
            change_within(&mut body, &within, change);
            kept = if open(&body).is_ok() { body } else { kept };
        }
        check_exports(open(&kept).unwrap(), seed);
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
