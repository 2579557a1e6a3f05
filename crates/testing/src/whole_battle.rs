//! A whole battle in which both sides take every shot and charge that is on offer.

use adelante_engine::{Battle, Choice, FieldKind, Order, Value};

const DICE_SUPPLY: usize = 20_000;

/// Fights to the end with dice that repeat `faces`, and checks that the log shows as many dice as were rolled.
pub fn fight_and_count_dice(battle: &mut Battle, faces: &[u8]) {
    let first_step = battle.history().len();
    battle.script().faces = faces.iter().copied().cycle().take(DICE_SUPPLY).collect();
    while let Some(seat) = battle.seat() {
        let mut orders = seat.decision().choices.iter().filter_map(usual_order);
        let order = orders.find(|order| seat.preview(order).is_ok()).unwrap();
        battle.submit(order).unwrap();
    }
    let rolled = DICE_SUPPLY - battle.script().faces.len();
    let mut logged = 0;
    for event in battle.history()[first_step..].iter().flat_map(|step| &step.events) {
        logged += event.rolls.iter().map(|roll| roll.faces.len()).sum::<usize>();
    }
    assert!(rolled > 0 && rolled < DICE_SUPPLY);
    assert_eq!(logged, rolled);
}

/// The first target, and the usual value of every other field. A move has no usual value.
fn usual_order(choice: &Choice) -> Option<Order> {
    let mut values = Vec::new();
    for field in &choice.fields {
        values.push(match &field.kind {
            FieldKind::Unit(units) => Value::Unit(units[0]),
            other => other.usual()?,
        });
    }
    Some(choice.order(values))
}
