//! Telling of a fault so that it can be looked into.

use std::path::Path;

use adelante_engine::{Battle, Save, SavedPlayer};

use super::Fault;

/// A fault with its battle, order and log. The scenario and a save are written out for `adelante render`.
pub fn account(name: &str, battle: &Battle, fault: &Fault) -> String {
    let seed = battle.record().seed();
    let number = battle.history().len() - 1;
    let step = &battle.history()[number];
    let rules = &battle.scenario().rules;
    let mut lines = vec![format!("{name} under {rules}, seed {seed}, order {number}: {}", fault.text)];
    if let Some((_, order)) = &step.order {
        lines.push(format!("    {order:?}"));
    }
    for event in &step.events {
        lines.push(format!("    [{}] {}", event.rule, event.text));
    }

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("common-sense");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(format!("{name}-{seed}.ron")), battle.scenario().to_ron()).unwrap();
    let human = SavedPlayer { who: "human".into(), memory: serde_json::Value::Null };
    let save = Save { players: [human.clone(), human], record: battle.record().clone() };
    let file = folder.join(format!("{name}-{seed}-{number}.adelante"));
    std::fs::write(&file, save.to_bytes().unwrap()).unwrap();
    lines.push(format!("    adelante render {} --out fault.png", file.display()));
    lines.join("\n")
}
