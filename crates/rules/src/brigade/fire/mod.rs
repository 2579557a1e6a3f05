//! A shot: one percentile roll against the chance to hit, which always does some harm.

mod aim;
pub mod at_will;
mod hit_table;

pub use aim::{field_of_fire, range, targets, threats};
pub use hit_table::HitChance;

use super::dice::{self, Deed, Spent};
use super::prelude::*;

#[derive(Event)]
struct Shot {
    firer: UnitId,
    target: UnitId,
    chance: HitChance,
    range: Inches,
    /// Shortest first.
    lines: Vec<Segment>,
    phase: Phase,
}

pub fn plugin(world: &mut World) {
    world.add_observer(shoot);
}

pub fn offer(table: &Table, firer: &Troop, phase: Phase) -> Option<Choice> {
    if dice::why_not_fire(table, firer).is_some() {
        return None;
    }
    let targets: Vec<UnitId> = targets(table, firer, phase).map(|target| target.id).collect();
    let help = match phase {
        Phase::Exhaustion => "It needs no die, but the shot tires its own brigade.",
        _ => "It takes one of its brigade's high dice.",
    };
    let choice = Action::Fire.choice(firer.subject(), Gesture::Attack, "Fire", help);
    (!targets.is_empty()).then(|| choice.asking("Target", FieldKind::Unit(targets)))
}

fn measure(table: &Table, firer: &Troop, target: &Troop, phase: Phase) -> Result<Shot, Refusal> {
    let (chart, mut lines) = (&table.charts.fire, aim::lines(table, firer, target, phase)?);
    lines.sort_by(|a, b| a.range.total_cmp(&b.range));
    let nearest = *lines.first().ok_or("It has no shot.")?;
    let cover = aim::cover(table, target, nearest.line.from)
        .map(|cover| Modifier::new(cover, chart.cover.into()).under(Rule::Cover));
    let chance = HitChance { usual: chart.hit_chance.into(), modifiers: Vec::from_iter(cover) };
    let lines = lines.iter().map(|shot| shot.line).collect();
    Ok(Shot { firer: firer.id, target: target.id, chance, range: nearest.range, lines, phase })
}

pub fn check(table: &Table, firer: &Troop, target: &Troop, phase: Phase) -> Ruling {
    let (charts, shot) = (&table.charts, measure(table, firer, target, phase)?);
    let mut preview = Preview::new(format!("Fire at {}", target.name));
    let reach = range(charts, firer, phase);
    preview.line("Range", format!("{} of {}", inches(shot.range), inches(reach)), Rule::Measuring.key());
    dice::explain(table, firer, Deed::Fire, &mut preview);
    shot.chance.explain(charts, target.stung(), &mut preview);
    if phase == Phase::Exhaustion {
        let cost = format!("Costs {} {}", table.sheet_of(firer).name, charts.fire.exhaustion_cost);
        preview.risks.push(Odds::new(cost, 1.0));
    }
    let tag = format!("{} · {}%", inches(shot.range), shot.chance.total());
    preview.marks.extend(shot.lines.iter().copied().map(Mark::Shot));
    preview.marks.extend(shot.lines.first().map(|nearest| Mark::Tag(nearest.middle(), tag)));
    Ok(Checked::new(preview).then(Spent(firer.id, Deed::Fire)).then(shot))
}

fn shoot(shot: On<Shot>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (charts, firer, target) = (&table.charts, table.troop(shot.firer), table.troop(shot.target));
    let face = hand.dice.roll(PERCENTILE);
    let losses = shot.chance.losses(charts, face);
    let (range, brigade) = (inches(shot.range), &table.sheet_of(target).name);
    let text = format!("{} fired at {} ({range}): {losses} on {brigade}", firer.name, target.name);
    let event = if shot.phase == Phase::Exhaustion {
        let cost = charts.fire.exhaustion_cost;
        hand.commands.trigger(Suffered(firer.brigade, cost));
        Rule::ExhaustionFire.says(format!("{text}, and {cost} on its own."))
    } else {
        Rule::Fire.says(format!("{text}."))
    };
    let expected = shot.chance.big_ds(charts).mean();
    let fired = Happening::Fired { unit: firer.id, lines: shot.lines.clone(), hits: losses.big, expected };
    hand.tell(event.by(firer.side).rolling([shot.chance.roll(charts, face)]).showing(fired));
    hand.commands.trigger(Suffered(target.brigade, losses));
    let shots = target.under_fire.iter().copied().chain([(firer.id, losses)]).collect();
    hand.commands.entity(target.entity).insert(UnderFire(shots));
}
