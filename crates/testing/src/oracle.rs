//! Battles recorded at one commit and fought again at another, to show that a redesign has changed no ruling.
//!
//! A recording is text: the scenario, the seed, and each order followed by all that came of it.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use adelante_engine::{
    Battle, Choice, FieldKind, Order, RuleSet, Scenario, Step, Subject, UnitId, Value, View, Viewer,
};
use adelante_geometry::{Point, Pose};
use serde_json::{Value as Json, json};

const ORDER_PREFIX: &str = "order ";
/// Decisions and views are slow to write out, so only some steps have them.
const STEPS_TO_A_DECISION: usize = 4;
const STEPS_TO_A_VIEW: usize = 9;
const STEPS_TO_A_REACH: usize = 60;
const PROBED_CHOICES: usize = 3;
const MAX_DIFFERENCES_SHOWN: usize = 4;
const SHOWN_ROUND_A_DIFFERENCE: usize = 250;

/// Writes a finished battle into a folder.
pub fn record(rules: &dyn RuleSet, battle: &Battle, name: &str, folder: &Path) {
    let orders: Vec<Order> = battle.history().iter().filter_map(|step| Some(step.order.clone()?.1)).collect();
    let lines = transcript(rules, battle.scenario(), battle.record().seed().open, &orders);
    let folder = folder.join(rules.id());
    std::fs::create_dir_all(&folder).unwrap();
    let file = std::fs::File::create(folder.join(format!("{name}.gz"))).unwrap();
    let mut packer = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
    packer.write_all(lines.join("\n").as_bytes()).unwrap();
    packer.finish().unwrap();
}

/// Fights each recorded battle of a rule set again. `ADELANTE_ORACLE` picks those whose names contain it.
pub fn check(rules: &dyn RuleSet, folder: &Path) {
    let wanted = std::env::var("ADELANTE_ORACLE").unwrap_or_default();
    let files = std::fs::read_dir(folder.join(rules.id())).expect("the battles are recorded first");
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.file_name().unwrap().to_string_lossy().contains(&wanted));
    paths.sort();
    let mut differences = Vec::new();
    for path in &paths {
        if let Err(difference) = check_one(rules, path) {
            differences.push(format!("{}: {difference}", path.display()));
        }
        if differences.len() == MAX_DIFFERENCES_SHOWN {
            break;
        }
    }
    assert!(!paths.is_empty() && differences.is_empty(), "{}", differences.join("\n\n"));
}

fn check_one(rules: &dyn RuleSet, path: &Path) -> Result<(), String> {
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    let text = text.replace("\"hat\":\"Kepi\",", "");
    let recorded: Vec<&str> = text.lines().collect();
    let scenario = Arc::new(serde_json::from_str(recorded[0]).unwrap());
    let orders = recorded.iter().filter_map(|line| line.strip_prefix(ORDER_PREFIX));
    let orders: Vec<Order> = orders.map(|order| serde_json::from_str(order).unwrap()).collect();
    let fought = transcript(rules, &scenario, recorded[1].parse().unwrap(), &orders);
    let mut last_order = "none";
    for number in 1..recorded.len().max(fought.len()) {
        let was = recorded.get(number).copied().unwrap_or_default();
        let is = fought.get(number).map_or("", String::as_str);
        if was != is {
            let shared = was.chars().zip(is.chars()).take_while(|(one, other)| one == other).count();
            let skipped = shared.saturating_sub(SHOWN_ROUND_A_DIFFERENCE);
            let [was, is]: [String; 2] =
                [was, is].map(|line| line.chars().skip(skipped).take(2 * SHOWN_ROUND_A_DIFFERENCE).collect());
            return Err(format!("line {}, after {last_order}\n  was: {was}\n  is:  {is}", number + 1));
        }
        last_order = was.strip_prefix(ORDER_PREFIX).unwrap_or(last_order);
    }
    Ok(())
}

fn transcript(rules: &dyn RuleSet, scenario: &Arc<Scenario>, seed: u64, orders: &[Order]) -> Vec<String> {
    let mut battle = Battle::new(rules, scenario.clone(), seed).unwrap();
    let mut lines = vec![serde_json::to_string(scenario).unwrap(), seed.to_string()];
    write_step(&battle.history()[0], &mut lines);
    for (number, order) in orders.iter().enumerate() {
        if number.is_multiple_of(STEPS_TO_A_VIEW) {
            write_view(battle.view(Viewer::Umpire), &mut lines);
        }
        if number.is_multiple_of(STEPS_TO_A_DECISION) {
            write_decision(&battle, number, &mut lines);
        }
        lines.push(format!("{ORDER_PREFIX}{}", serde_json::to_string(order).unwrap()));
        if number.is_multiple_of(STEPS_TO_A_REACH) {
            lines.push(format!("reach {:?}", battle.reach(order)));
        }
        let preview = battle.preview(order);
        lines.push(format!("preview {preview:?}"));
        let Ok(preview) = preview else { return lines };
        if let Subject::Unit(unit) = order.subject {
            let bases: Vec<_> = preview.ghosts().copied().collect();
            lines.push(format!("threats {:?}", battle.threats(unit, &bases)));
        }
        battle.submit(order.clone()).unwrap();
        write_step(battle.history().last().unwrap(), &mut lines);
    }
    write_view(battle.view(Viewer::Umpire), &mut lines);
    lines
}

fn write_step(step: &Step, lines: &mut Vec<String>) {
    for event in &step.events {
        lines.push(format!("text {:?}", event.to_string()));
        let json = json!(event);
        let facts = ["audience", "side", "rule", "rolls", "cards", "is_reveal"].map(|field| &json[field]);
        lines.push(format!("facts {} {}", json!(facts), drawing(&json)));
    }
    // Entities are numbered for saves alone, so their numbers are left out.
    for change in json!(step)["changes"].as_array().unwrap() {
        let name = change["name"].as_str().unwrap();
        if name.starts_with("last-") && name.ends_with("-number") {
            continue;
        }
        let set = change["set"].as_array().into_iter().flatten();
        let mut values: Vec<String> = set.map(|fact| fact[1].to_string()).collect();
        if name == "member-of" {
            values.iter_mut().for_each(String::clear);
        }
        values.sort();
        let gone = change["gone"].as_array().map_or(0, Vec::len);
        lines.push(format!("state {name}: {} set, {gone} gone: {}", values.len(), values.join(" ")));
    }
}

/// What an event shows on the table, without the fields that only some commits have.
fn drawing(event: &Json) -> Json {
    let mut happening = event["happening"].clone();
    if !event["marks"].is_null() {
        return json!({ "Measured": event["marks"] });
    }
    if happening == "Other" || !happening["PlaceTaken"].is_null() {
        return json!("Told");
    }
    for fields in happening.as_object_mut().into_iter().flat_map(|variant| variant.values_mut()) {
        if let Some(fields) = fields.as_object_mut() {
            fields.remove("is_forced");
            fields.remove("cause");
        }
    }
    happening
}

fn write_view(mut view: View, lines: &mut Vec<String>) {
    for mut unit in std::mem::take(&mut view.scene.units) {
        unit.markers.sort_by(|a, b| a.key.cmp(&b.key));
        // Where figures stand is in the state.
        let figures = std::mem::take(&mut unit.figures);
        let looks: Vec<_> = figures.iter().map(|it| (it.model, it.is_leader, it.is_prone, it.has_bomb)).collect();
        lines.push(format!("unit {unit:?} {looks:?}"));
    }
    lines.push(format!("scene {:?} {:?}", view.scene, view.outcome));
}

fn write_decision(battle: &Battle, number: usize, lines: &mut Vec<String>) {
    let Some(mut decision) = battle.decision().cloned() else { return lines.push("over".into()) };
    let mut choices = std::mem::take(&mut decision.choices);
    choices.sort_by_key(|choice| format!("{:?}", choice.subject));
    lines.push(format!("decision {decision:?}"));
    lines.extend(choices.iter().map(|choice| format!("choice {choice:?}")));
    for probe in 0..PROBED_CHOICES {
        let salt = number * 7 + probe * 13;
        let order = made_up_order(battle.scenario(), &choices[salt % choices.len()], salt);
        lines.push(format!("probe {order:?}"));
        lines.push(format!("answer {:?}", battle.preview(&order)));
    }
}

/// An order that is as likely to be refused as not.
fn made_up_order(scenario: &Scenario, choice: &Choice, salt: usize) -> Order {
    let spot = scenario.table * Point::new((salt * 37 % 101) as f64, (salt * 59 % 103) as f64) / 100.0;
    let value = |kind: &FieldKind| match kind {
        FieldKind::Unit(_) => Value::Unit(UnitId((salt / 3 % scenario.units().count()) as u32)),
        FieldKind::Point => Value::Point(spot),
        FieldKind::Path => Value::Path { waypoints: vec![spot], facing: None },
        FieldKind::Placement(facing) => Value::Placement(Pose::new(spot, *facing)),
        other => other.usual().unwrap(),
    };
    choice.order(choice.fields.iter().map(|field| value(&field.kind)).collect())
}
