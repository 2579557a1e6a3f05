//! Loading, aiming and firing with no word from the player.

use adelante_engine::{Choice, FieldKind, Order, Preview, Role, Subject, UnitId, Value};
use adelante_geometry::min_by_score;

use crate::question::Question;

pub fn can_work_on_a_shot(question: Question, unit: UnitId) -> bool {
    let mut choices = question.decision.choices_of(Subject::Unit(unit));
    choices.any(|choice| matches!(choice.role, Role::Fire { .. } | Role::Prepare))
}

/// What a unit does next towards a shot at a target, or with none at whoever it would hurt most.
pub fn next_step_to_fire(
    question: Question,
    unit: UnitId,
    target: Option<UnitId>,
    preview: impl Fn(&Order) -> Option<Preview>,
) -> Option<Order> {
    let choices = || question.decision.choices_of(Subject::Unit(unit));
    let mut preparations = choices().filter(|choice| choice.role == Role::Prepare).map(|it| it.order(Vec::new()));
    if let Some(preparation) = preparations.find(|order| preview(order).is_some()) {
        return Some(preparation);
    }
    let (choice, min_chance) = choices().find_map(|choice| match choice.role {
        Role::Fire { min_chance } => Some((choice, min_chance)),
        _ => None,
    })?;
    let FieldKind::Unit(in_reach) = &choice.fields.first()?.kind else { return None };
    let mut shots = Vec::new();
    for enemy in in_reach.iter().filter(|enemy| target.is_none_or(|target| target == **enemy)) {
        let order = shot_at(choice, *enemy)?;
        let Some(preview) = preview(&order) else { continue };
        let chance = preview.odds.as_ref().map_or(1.0, |odds| odds.chance);
        // A risk is to its own side, and only the player may take one.
        if preview.risks.is_empty() && chance > 0.0 && (target.is_some() || chance >= min_chance) {
            shots.push((order, preview.distribution.map_or(chance, |hits| hits.mean())));
        }
    }
    min_by_score(shots, |(_, hits)| -hits).map(|(order, _)| order)
}

fn shot_at(choice: &Choice, enemy: UnitId) -> Option<Order> {
    let rest = choice.fields.iter().skip(1).map(|field| field.kind.usual());
    Some(choice.order([Some(Value::Unit(enemy))].into_iter().chain(rest).collect::<Option<_>>()?))
}
