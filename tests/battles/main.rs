//! Whole battles: what must hold in every scenario, under any rule set.

mod accounts;
mod answers;
mod catalogues;
mod common_sense;
mod computer;
mod conceding;
mod crowded_tables;
#[expect(dead_code, reason = "the program's own list of rule sets, with its fonts")]
#[path = "../../src/embedded.rs"]
mod embedded;
mod events;
mod excerpts;
mod format_1;
mod format_2;
mod general;
mod intents;
mod labels;
mod lessons;
mod manuals;
mod many_battles;
mod mexico;
mod missions;
mod parking;
mod puzzles;
mod quick_battles;
mod random_play;
mod reach;
mod real_dice;
mod saves;
mod secrets;
mod snapshots;
mod transcript;
mod umpire;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use adelante_ai::Level;
use adelante_brigade::Brigade;
use adelante_engine::{Battle, BuiltIn, Library, Player, SideId};
use adelante_mexican_war::MexicanWar;
use adelante_platform::open_scenario;
use adelante_platform::read_scenario;
use adelante_santa_anna::SantaAnna;
use adelante_sword::Sword;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every scenario that ships, and those kept for tests. A new file in either folder joins the suite.
fn library() -> Library {
    let folders = ["scenarios", "tests/scenarios"].map(|folder| std::fs::read_dir(in_repository(folder)).unwrap());
    let mut files: Vec<PathBuf> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let built_in = |file: &PathBuf| BuiltIn {
        id: file.file_stem().unwrap().to_string_lossy().into_owned(),
        scenario: Arc::new(read_scenario(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))),
    };
    let sword = Sword::new(include_str!("../../assets/charts/sword.ron")).unwrap();
    let santa_anna = SantaAnna::new(include_str!("../../assets/charts/santa-anna.ron")).unwrap();
    let mexican_war = MexicanWar::new(include_str!("../../assets/charts/mexican-war.ron")).unwrap();
    let brigade = Brigade::new(include_str!("../../assets/charts/brigade.ron")).unwrap();
    Library {
        rule_sets: vec![Box::new(sword), Box::new(santa_anna), Box::new(mexican_war), Box::new(brigade)],
        scenarios: files.iter().map(built_in).collect(),
    }
}

fn start(library: &Library, id: &str, seed: u64) -> Battle {
    library.start(open_scenario(library, Path::new(id)).unwrap(), seed).unwrap()
}

fn players(battle: &Battle, levels: [Level; 2], seed: u64) -> [Box<dyn Player>; 2] {
    SideId::BOTH.map(|side| levels[side.index()].player(battle, side, seed))
}
