//! However a file was saved, it gives the same battle as a clean one.

use std::path::Path;

use adelante_ai::Level;
use adelante_engine::{Scenario, SideId, Step};

use crate::{LIBRARY, ONE_OF_EACH, edited};

/// The scenario in a file, and its first orders under random play, with all that came of them.
fn battle_in(path: &Path, bytes: &[u8]) -> (Scenario, Vec<Step>) {
    std::fs::write(path, bytes).unwrap();
    let scenario = LIBRARY.open(path).unwrap_or_else(|error| panic!("{error}"));
    let mut battle = LIBRARY.start(scenario.clone(), 3).unwrap();
    let mut players = SideId::BOTH.map(|side| Level::Random.player(&scenario, side, 3));
    while let Some(seat) = battle.seat().filter(|_| battle.turn() < 2) {
        let order = players[seat.decision.side.index()].choose(&seat);
        battle.submit(order).unwrap();
    }
    (Scenario::clone(&scenario), battle.history().to_vec())
}

fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |letter| match letter {
        '“' => 0x93,
        '”' => 0x94,
        '–' => 0x96,
        latin => u8::try_from(latin).unwrap(),
    };
    text.chars().map(byte).collect()
}

/// Changes what follows each `key`, up to the next quote.
fn recased(text: &str, key: &str) -> String {
    let shout =
        |part: &str| part.split_once('"').map(|(name, rest)| format!("{key}{}\"{rest}", name.to_uppercase())).unwrap();
    let mut parts = text.split(key);
    parts.next().map(str::to_owned).into_iter().chain(parts.map(shout)).collect()
}

#[test]
fn a_file_gives_the_same_battle_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, odd_folder) = (folder.path().join("battle.ron"), folder.path().join("Mis batallas de Peña"));
    std::fs::create_dir(&odd_folder).unwrap();
    for text in ONE_OF_EACH {
        let briefing = "briefing: \"“¡Adelante!” – a 2½ mile march,\nover two lines.\", turns:";
        let text = edited(text, &[("turns:", briefing), ("units: [\n", "units: [ // Peña\n")])
            .replace("name: \"R", "name: \"Ñ");
        let text = text.replace("[\"R", "[\"Ñ");
        let (crlf, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let (head, tail) = text.split_once("table: (").unwrap();
        let files = [
            ("a byte-order mark", format!("\u{feff}{text}").into_bytes()),
            ("CRLF", crlf.clone().into_bytes()),
            ("CR", text.replace('\n', "\r").into_bytes()),
            ("UTF-16 from Notepad", utf16(&marked, u16::to_le_bytes)),
            ("big-endian UTF-16", utf16(&marked, u16::to_be_bytes)),
            ("UTF-16 with no mark", utf16(&crlf, u16::to_le_bytes)),
            ("Windows-1252", windows_1252(&crlf)),
            ("tabs", text.replace("    ", "\t").replace(": ", ":\t").into_bytes()),
            ("no last newline", text.trim_end().into()),
            ("a comment with no last newline", format!("{text}// The end").into_bytes()),
            (
                "6.0 for 6",
                format!("{head}table: ({}", tail.replacen(',', ".0,", 1).replace("3))", "3.0))")).into_bytes(),
            ),
        ];
        let clean = battle_in(&path, text.as_bytes());
        assert!(clean.0.briefing.contains("½ mile march,\nover") && clean.1.len() > 2);
        for (how, bytes) in files {
            assert_ne!(bytes, text.as_bytes(), "{how}");
            assert!(battle_in(&path, &bytes) == clean, "{how}");
        }
        assert!(battle_in(&odd_folder.join("¡el Álamo 2!.ron"), text.as_bytes()) == clean);
        let keys = ["troops: \"", "weapon: \"", "class: \"", "formation: \"", "traits: [\""];
        let shouted = keys.into_iter().fold(text.clone(), |text, key| recased(&text, key));
        assert!(shouted != text && battle_in(&path, shouted.as_bytes()).1 == clean.1, "another letter case");
    }
}

#[test]
fn a_house_rule_may_be_written_15_or_15_point_0() {
    let folder = tempfile::tempdir().unwrap();
    let history = |text: &str| battle_in(&folder.path().join("ford.ron"), text.as_bytes()).1;
    assert!(history(crate::FORD) == history(&edited(crate::FORD, &[("15}", "15.0}")])));
}
