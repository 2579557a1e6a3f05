//! However a file was saved, it gives the same battle as a clean one.

use std::path::Path;

use adelante_ai::Level;
use adelante_engine::{Scenario, SideId, Step};
use adelante_platform::open_scenario;
use adelante_platform::read_scenario;

use crate::{LIBRARY, ONE_OF_EACH, edited};

/// The scenario in a file, and its first orders under random play, with all that came of them.
fn battle_in(path: &Path, bytes: &[u8]) -> (Scenario, Vec<Step>) {
    std::fs::write(path, bytes).unwrap();
    let scenario = open_scenario(&LIBRARY, path).unwrap_or_else(|error| panic!("{error}"));
    let mut battle = LIBRARY.start(scenario.clone(), 3).unwrap();
    let mut players = SideId::BOTH.map(|side| Level::Random.player(&battle, side, 3));
    while let Some(seat) = battle.seat().filter(|_| battle.turn() < 2) {
        let order = players[seat.side().index()].choose(&seat);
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
    let path = folder.path().join("battle.ron");
    let odd_folder = folder.path().join("Mis batallas de Peña");
    std::fs::create_dir(&odd_folder).unwrap();
    for text in ONE_OF_EACH {
        let briefing = "briefing: \"“¡Adelante!” – a 2½ mile march,\nover two lines.\", turns:";
        let text = edited(text, &[("turns:", briefing), ("units: [\n", "units: [ // Peña\n")])
            .replace("name: \"R", "name: \"Ñ");
        let text = text.replace("[\"R", "[\"Ñ");
        let crlf = text.replace('\n', "\r\n");
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let (head, tail) = text.split_once("table: (").unwrap();
        let files = [
            ("a byte-order mark", format!("\u{feff}{text}").into_bytes()),
            ("CRLF", crlf.clone().into_bytes()),
            ("CR", text.replace('\n', "\r").into_bytes()),
            ("UTF-16 from Notepad", utf16(&marked, u16::to_le_bytes)),
            ("big-endian UTF-16", utf16(&marked, u16::to_be_bytes)),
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

/// As Notepad saves "ANSI" text in each part of the world. A file may have only one word that is not plain ASCII.
#[test]
fn a_windows_code_page_is_read_rightly() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1256};
    let western = [
        "Peña",
        "Cañón",
        "¡Adelante!",
        "El Álamo",
        "Légion étrangère",
        "Jäger",
        "Großbeeren",
        "São João",
        "Château",
        "Taylor’s 2½ miles – “rough”",
        "1º de Línea",
        "Ñuble",
        "Århus",
        "Dybbøl",
        "Città",
        "£5",
        "45°",
        "Crèvecœur",
    ];
    let others = [
        (WINDOWS_1256, "معركة التل الكبير"),
        (WINDOWS_1251, "Бородинское сражение"),
        (WINDOWS_1253, "Η μάχη του Μαραθώνα"),
        (SHIFT_JIS, "関ヶ原の戦い"),
        (GBK, "甲午战争平壤之战"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ford.ron");
    let mut misread = Vec::new();
    for (code_page, title) in western.map(|title| (WINDOWS_1252, title)).into_iter().chain(others) {
        std::fs::write(&path, code_page.encode(&edited(crate::FORD, &[("The ford", title)])).0).unwrap();
        let read = read_scenario(&path).unwrap().title;
        if read != title {
            misread.push(read);
        }
    }
    assert!(misread.is_empty(), "{misread:?}");
}

#[test]
fn utf_16_with_no_mark_is_refused_with_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ford.ron");
    std::fs::write(&path, Vec::from_iter(crate::FORD.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert!(read_scenario(&path).unwrap_err().to_string().contains("save it as plain text in UTF-8"));
}

#[test]
fn a_house_rule_may_be_written_15_or_15_point_0() {
    let folder = tempfile::tempdir().unwrap();
    let history = |text: &str| battle_in(&folder.path().join("ford.ron"), text.as_bytes()).1;
    assert!(history(crate::FORD) == history(&edited(crate::FORD, &[("15}", "15.0}")])));
}
