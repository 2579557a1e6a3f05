//! The battle's history for scripts: a line of JSON for each step. `docs/commands.md` lists the fields.

use adelante_engine::{Event, Gist, Happening, LossCause, Replay, Roll, UnitId, UnitView, View, Viewer};
use serde_json::{Value, json};

use crate::Error;

/// A line for each step, less those that the viewer could not tell had been taken, since their number may be a secret.
pub fn json_lines(replay: &mut Replay, viewer: Viewer) -> Result<String, Error> {
    let mut lines = String::new();
    let mut last_units = None;
    for number in 0..replay.record().steps().len() {
        let view = replay.view(number, viewer).map_err(Error::History)?;
        let step = &replay.record().steps()[number];
        let known = step.events.iter().filter(|event| viewer.knows(event.audience));
        let events: Vec<Value> = known.map(|it| event(it, &view)).collect();
        let units: Vec<Value> = view.scene.units.iter().filter_map(|it| unit(it, &view)).collect();
        let gave_it = step.order.as_ref().is_some_and(|(side, _)| viewer == Viewer::Side(*side));
        if viewer == Viewer::Umpire || gave_it || !events.is_empty() || last_units.as_ref() != Some(&units) {
            lines += &format!("{}\n", json!({ "turn": step.turn, "events": events, "units": units }));
        }
        last_units = Some(units);
    }
    Ok(lines)
}

fn event(event: &Event, view: &View) -> Value {
    let name = |unit: Option<UnitId>| Some(&view.unit(unit?)?.name);
    let mut fields = match &event.happening {
        Happening::TurnBegan => json!({ "kind": "turn-began" }),
        Happening::PhaseBegan => json!({ "kind": "phase-began" }),
        Happening::Moved { path, is_forced, .. } => {
            json!({ "kind": "moved", "path": path.points(), "forced": is_forced })
        }
        Happening::Fired { hits, expected, .. } => json!({ "kind": "fired", "hits": hits, "expected": expected }),
        Happening::Lost { figures, cause, at, .. } => {
            json!({ "kind": "lost", "figures": figures, "cause": cause_name(*cause), "at": at })
        }
        Happening::Rejoined { figures, .. } => json!({ "kind": "rejoined", "figures": figures }),
        Happening::Blast { centre, radius } => json!({ "kind": "blast", "centre": centre, "radius": radius }),
        Happening::Clashed { .. } => json!({ "kind": "clashed" }),
        Happening::PlaceTaken { place } => {
            json!({ "kind": "place-taken", "place": view.ground.feature(*place).title() })
        }
        Happening::Scored => json!({ "kind": "scored" }),
        Happening::Ended => json!({ "kind": "ended" }),
        Happening::Other => json!({ "kind": event.kind }),
    };
    fields["side"] = json!(event.side.map(|side| &view.scenario.side(side).id));
    fields["actor"] = json!(name(event.actor));
    fields["target"] = json!(name(event.target));
    fields["rule"] = json!(event.rule);
    fields["rolls"] = event.rolls.iter().map(roll).collect();
    fields["cards"] = event.cards.iter().map(|(card, _)| card.to_string()).collect();
    fields["by_umpire"] = json!(event.gist == Gist::Umpired);
    fields["text"] = json!(event.text);
    fields
}

fn cause_name(cause: LossCause) -> &'static str {
    match cause {
        LossCause::Fire => "fire",
        LossCause::Blast => "blast",
        LossCause::Melee => "melee",
        LossCause::Flight => "flight",
        LossCause::Accident => "accident",
    }
}

fn roll(roll: &Roll) -> Value {
    json!({ "label": roll.label, "sides": roll.sides, "faces": Vec::from_iter(roll.values()) })
}

/// `None` unless it is on the table.
fn unit(unit: &UnitView, view: &View) -> Option<Value> {
    Some(json!({
        "name": unit.name,
        "side": view.scenario.side(unit.side).id,
        "facing": (unit.pose()?.facing.degrees() + 360.0) % 360.0,
        "inside": unit.inside.is_some(),
        "men": unit.strength,
        "markers": Vec::from_iter(unit.markers.iter().map(|marker| &marker.key)),
        "figures": Vec::from_iter(unit.figures.iter().map(|figure| figure.base.at())),
    }))
}
