//! The books of whole battles: every die is in the log, and every loss is counted against the unit that bore it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use adelante_ai::Level;
use adelante_brigade::Brigade;
use adelante_engine::{Battle, Library, Order, Save, SavedPlayer, Scenario, SideId, Subject, UnitId, Value};
use adelante_mexican_war::MexicanWar;
use adelante_platform::read_save;
use adelante_platform::read_scenario;
use adelante_platform::write_save;
use adelante_santa_anna::{Action, SantaAnna};
use adelante_sword::Sword;
use adelante_tabletop::actions::ActionKey;
use assert_cmd::Command;
use tempfile::TempDir;

/// More than any one order rolls.
const DICE_IN_HAND: usize = 2000;

/// A colonel beside a gun of four gunners and their lieutenant, under the muzzles of some marksmen.
const COLONEL_AND_GUN: &str = r##"Scenario(
    format: 1, title: "Battery", rules: "santa-anna", turns: 2, table: (40, 20),
    sides: [
        (id: "west", name: "Westerners", colour: "#2f5f9f", home: West, units: [
            (name: "Gun", troops: "gun", at: (10, 10)),
            (name: "Colonel", troops: "leader", at: (10, 12), leaders: [("Colonel", "CD0(+9)")]),
        ]),
        (id: "east", name: "Easterners", colour: "#b03f30", home: East, units: [
            (name: "Rifles", troops: "foot", figures: 10, weapon: "rifle", traits: ["superior-marksmen"], at: (30, 10)),
        ]),
    ],
)"##;

/// A battalion that begins as a mass, and so has companies that the scenario does not list as units.
const BATTALION: &str = r##"Scenario(
    format: 1, title: "Battalion", rules: "santa-anna", turns: 8, table: (30, 20),
    sides: [
        (id: "west", name: "Westerners", colour: "#2f5f9f", home: West, units: [
            (name: "Battalion", troops: "foot", class: "desperate", at: (10, 10),
                companies: [(name: "First", figures: 4), (name: "Second", figures: 4), (name: "Third", figures: 4)]),
        ]),
        (id: "east", name: "Easterners", colour: "#b03f30", home: East, units: [
            (name: "Rifles", troops: "foot", figures: 20, weapon: "rifle", traits: ["superior-marksmen"], at: (24, 10)),
        ]),
    ],
)"##;

fn library() -> Library {
    let sword = Sword::new(include_str!("../assets/charts/sword.ron")).unwrap();
    let santa_anna = SantaAnna::new(include_str!("../assets/charts/santa-anna.ron")).unwrap();
    let mexican_war = MexicanWar::new(include_str!("../assets/charts/mexican-war.ron")).unwrap();
    let brigade = Brigade::new(include_str!("../assets/charts/brigade.ron")).unwrap();
    Library {
        rule_sets: vec![Box::new(sword), Box::new(santa_anna), Box::new(mexican_war), Box::new(brigade)],
        scenarios: Vec::new(),
    }
}

fn shipped_scenarios() -> Vec<PathBuf> {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let mut files: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// What a command prints, run in a folder.
#[track_caller]
fn run(folder: &TempDir, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adelante"));
    let output = command.current_dir(folder).args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Faces of a D6 in no short pattern, so that ties and sixes both come up.
fn faces(from: usize) -> impl Iterator<Item = u8> {
    (from..from + DICE_IN_HAND).map(|place| (place * place % 1009 % 6) as u8 + 1)
}

#[test]
fn every_die_that_is_rolled_is_in_the_log() {
    let library = library();
    let mut faults = Vec::new();
    for file in shipped_scenarios() {
        let mut battle = library.start(Arc::new(read_scenario(&file).unwrap()), 1).unwrap();
        let mut players = SideId::BOTH.map(|side| Level::Rush.player(&battle, side, 1));
        while let Some(seat) = battle.seat() {
            let order = players[seat.side().index()].choose(&seat);
            let steps = battle.history().len();
            battle.script().faces = faces(steps * 7).collect();
            battle.submit(order).unwrap();
            let rolled = DICE_IN_HAND - battle.script().faces.len();
            let events = battle.history()[steps..].iter().flat_map(|step| &step.events);
            let logged: usize = events.flat_map(|event| &event.rolls).map(|roll| roll.faces.len()).sum();
            if logged < rolled {
                faults.push(format!("{}, step {steps}: {rolled} rolled and {logged} logged", file.display()));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Passes until the order is on offer, and gives it with these dice. Any others show a one.
fn give(battle: &mut Battle, order: Order, dice: &[u8]) {
    while battle.decision().unwrap().choice_for(&order).is_none() {
        battle.script().faces = [1; DICE_IN_HAND].into();
        let pass = battle.seat().unwrap().pass();
        battle.submit(pass).unwrap();
    }
    battle.script().faces = dice.iter().copied().chain([1; DICE_IN_HAND]).collect();
    battle.submit(order).unwrap();
}

#[test]
fn a_leader_shot_with_a_gun_is_his_own_loss_and_has_not_left_the_table() {
    let [gun, colonel, rifles] = [0, 1, 2].map(UnitId);
    let mut battle = library().start(Arc::new(Scenario::parse(COLONEL_AND_GUN).unwrap()), 1).unwrap();
    give(&mut battle, Action::Join.order(Subject::Unit(colonel), vec![Value::Unit(gun)]), &[]);
    give(&mut battle, Action::Fire.order(Subject::Unit(rifles), vec![Value::Unit(gun)]), &[6; 6]);

    let folder = TempDir::new().unwrap();
    let players = [(); 2].map(|()| SavedPlayer { who: "human".into(), memory: serde_json::Value::Null });
    write_save(&Save { players, record: battle.record().clone() }, &folder.path().join("b.adelante")).unwrap();
    run(&folder, "report b.adelante --out b.html");
    let html = std::fs::read_to_string(folder.path().join("b.html")).unwrap();
    let (_, losses) = html.split_once(r#"<table class="losses">"#).unwrap();
    for (name, began_lost_left) in [("Gun", [5, 5, 0]), ("Colonel", [1, 1, 0])] {
        let row = losses.split("<tr><td>").find(|row| row.starts_with(name)).unwrap();
        let cells = began_lost_left.map(|figure| format!(r#"<td class="n">{figure}</td>"#)).concat();
        assert!(row.contains(&cells) && row.contains("gone"), "{row}");
    }
    run(&folder, "render b.adelante --out b.svg");
    assert!(!std::fs::read_to_string(folder.path().join("b.svg")).unwrap().contains("Left the table"));
}

#[test]
fn a_simulation_counts_a_detached_companys_losses_against_its_battalion() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("b.ron"), BATTALION).unwrap();
    let mut has_detached = false;
    for seed in 0..12 {
        let line = format!("simulate b.ron --games 1 --seed {seed} --player west=random --save-dir . --json");
        let totals: serde_json::Value = serde_json::from_str(&run(&folder, &line)).unwrap();
        let record = read_save(&folder.path().join(format!("b-{seed}.adelante"))).unwrap().record;
        let end = library().replay(record).unwrap().view(usize::MAX, adelante_engine::Viewer::Umpire).unwrap();
        has_detached |= end.scene.units.len() > 2;
        let battalion = &totals["losses"][0];
        let left = battalion["strength"].as_f64().unwrap() - battalion["mean_lost"].as_f64().unwrap();
        assert_eq!(left, f64::from(end.strength(SideId::First)), "seed {seed}");
        assert_eq!(battalion["destroyed"], u32::from(left == 0.0), "seed {seed}");
    }
    assert!(has_detached);
}
