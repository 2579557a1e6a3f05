//! Placing units in a side's zone, and the order in which a column marches on.

use adelante_engine::{UnitId, words};

use super::{Restocked, Step, StepDone, Stock, cards, defences};
use crate::sword::explosives;
use crate::sword::muster::formations;
use crate::sword::prelude::*;
use crate::tabletop::deploy::offer_place;

#[derive(Event)]
struct MarchOrdered(Vec<Entity>);

pub fn plugin(world: &mut World) {
    world.add_observer(order_march);
}

fn order_march(order: On<MarchOrdered>, mut commands: Commands) {
    for (place, unit) in order.0.iter().enumerate() {
        commands.entity(*unit).insert(Queued(place));
    }
}

pub fn offer(table: &Table, side: SideId) -> (String, Vec<Choice>) {
    let movable = table.army(side).filter(|troop| troop.profile.is_deployable && troop.towed_by.is_none());
    let mut choices: Vec<Choice> =
        movable.filter_map(|troop| offer_place(table, troop, Action::Deploy.key(), formations(table, troop))).collect();
    choices.extend(defences::offer(table, side));
    choices.extend(cards::offer_gifts(table, side));
    choices.extend(explosives::offer_free_actions(table, side));
    choices.push(Action::Ready.choice(Subject::Side, Gesture::PassAll, "Ready", "Finish setting up."));
    let task = match table.stock(side).contents().is_empty() {
        true => "drag your units into place, then press Ready.",
        false => "place your defences and drag your units into place, then press Ready.",
    };
    (task.into(), choices)
}

pub fn check_ready(table: &Table, side: SideId) -> Ruling {
    if table.set_up.steps.front() == Some(&Step::OrderOfMarch(side)) {
        return Ok(march_in(table, &column(table, side)));
    }
    let mut preview = Preview::new("Finish setting up");
    let mut stock = table.stock(side).clone();
    // Promotions that nobody can take are lost in any case, so they need no warning.
    if cards::offer_gifts(table, side).iter().all(|choice| choice.action != Action::Promote.key()) {
        stock.promotions.clear();
    }
    if !stock.contents().is_empty() {
        preview.risks.push(Odds::new(format!("Not placed, and so lost: {}", words::listed(stock.contents())), 1.0));
    }
    let mut checked = Checked::new(preview).then(Restocked(side, Stock::default()));
    let unused = table.stock(side).contents();
    if !unused.is_empty() {
        let text = format!("Not placed, and so lost: {}.", words::listed(unused));
        checked = checked.then(Told(Rule::SettingUp.says(text).secret_of(side)));
    }
    let told = Rule::SettingUp.says(format!("{} set up.", table.side_name(side))).by(side);
    Ok(checked.then(Told(told)).then(StepDone))
}

/// A side's waiting units, first to enter first.
fn column(table: &Table, side: SideId) -> Vec<UnitId> {
    let mut waiting: Vec<_> = table.army(side).filter_map(|troop| Some((troop.queued?, troop.id))).collect();
    waiting.sort();
    waiting.into_iter().map(|(_, unit)| unit).collect()
}

pub fn offer_order_of_march(table: &Table, side: SideId) -> (String, Vec<Choice>) {
    let reorder = Action::OrderOfMarch.button(
        Subject::Side,
        "March in this order",
        "Units enter one by one, as your cards come up.",
    );
    let choices = vec![
        reorder.asking("Order of march", FieldKind::UnitOrder(column(table, side))),
        Action::Ready.choice(
            Subject::Side,
            Gesture::PassAll,
            "Keep the usual order",
            "March in the scenario's own order.",
        ),
    ];
    ("choose the order in which your units will march on.".into(), choices)
}

pub fn check_order_of_march(table: &Table, order: &Order) -> Ruling {
    Ok(march_in(table, order.units()?))
}

fn march_in(table: &Table, units: &[UnitId]) -> Checked {
    let troops = || units.iter().map(|unit| table.troop(*unit));
    let names = words::listed(troops().map(|troop| &troop.name));
    let told = Told(Rule::Entering.says(format!("The order of march: {names}.")));
    let checked =
        Checked::new(Preview::new("Begin the march")).then(MarchOrdered(troops().map(|troop| troop.entity).collect()));
    checked.then(told).then(StepDone)
}
