//! House rules at their extremes.

use std::sync::Arc;

use adelante_engine::{Battle, FieldKind, Value};

use super::*;
use crate::table::*;

fn load(path: &str, value: &str) -> Result<Battle, String> {
    let units = [
        unit(WEST, "lancers", (0, 0)).men(4).class(REGULAR),
        unit(WEST_2, "smoothbore", (0, 6)).class(REGULAR),
        foot(EAST, 9, (8, 0)).class(FRENCH).formed("square"),
    ];
    let scenario = plan(units).reserves(0).turns(3).house_rule(path, value).scenario();
    Battle::new(&*RULES, Arc::new(scenario), 1).map_err(|error| error.to_string())
}

#[test]
fn too_many_movement_dice_are_refused() {
    for dice in ["square.dice", "guns.move_and_fire", "guns.move_only", "charge_dice", "road_dice"] {
        assert!(load(&format!("movement.{dice}"), "21").err().unwrap().contains("20"), "{dice}");
    }
}

#[test]
fn a_battle_runs_to_its_end_with_a_score_or_a_count_of_0_or_255() {
    let paths = "movement.square.least_men morale.foot_run_dice morale.horse_run_dice melee.killed melee.most_rerolls \
        weapons.pistol.dice weapons.french-rifle.bands.0.hits.0 troops.smoothbore.piece.gunners classes.french.stand.0 \
        classes.mexican-regular.close.0 classes.mexican-regular.critical.0 classes.french.major";
    for (path, value) in paths.split_whitespace().flat_map(|path| [(path, "0"), (path, "255")]) {
        let Ok(mut battle) = load(path, value) else {
            assert!(value == "255" && ["movement.square.least_men", "weapons.pistol.dice"].contains(&path), "{path}");
            continue;
        };
        while let Some(seat) = battle.seat() {
            let keys = [Action::Charge.key(), Action::Fire.key()];
            let attacks = seat.decision().choices.iter().filter(|choice| keys.contains(&choice.action));
            let mut orders = attacks.filter_map(|choice| {
                let values = choice.fields.iter().map(|field| match &field.kind {
                    FieldKind::Unit(units) => Some(Value::Unit(units[0])),
                    other => other.usual(),
                });
                Some(choice.order(values.collect::<Option<_>>()?))
            });
            let order = orders.find(|order| seat.preview(order).is_ok()).unwrap_or_else(|| seat.pass());
            battle.submit(order).unwrap();
        }
        assert!(battle.outcome().is_some(), "{path} = {value}");
    }
}
