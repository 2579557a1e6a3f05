//! Morale: a unit that a fire phase has cost more than one little d tests at the end of it.

use super::pools::Pools;
use super::prelude::*;
use super::retreat::FallBack;

/// The points that a player is first offered to put into a test.
const USUAL_HELP: u32 = 10;

/// A unit takes its test, with so many of the division commander's points.
#[derive(Event)]
pub struct MoraleTest {
    pub unit: UnitId,
    pub points: u32,
}

pub struct MoraleTested<'a> {
    pub test: &'a MoraleTest,
    /// There is none if the unit could not fail.
    pub roll: Option<Roll>,
    /// The brigade that paid for a failure, and what.
    pub failure: Option<(BrigadeId, Losses)>,
}

/// Answers who must test.
#[derive(SystemParam)]
pub struct Morale<'w, 's> {
    charts: Res<'w, Charts>,
    under_fire: Query<'w, 's, &'static UnderFire>,
}

impl Morale<'_, '_> {
    /// What this fire phase has cost a unit so far.
    pub fn losses_of(&self, unit: &Body) -> Losses {
        self.under_fire.get(unit.entity).map_or(Losses::NONE, UnderFire::total)
    }

    pub fn must_test(&self, unit: &Body) -> bool {
        unit.is_present() && self.losses_of(unit).exceeds(self.charts.morale.shrugs_off)
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(test);
}

/// What a brigade's morale level is made of.
pub fn modifiers(charts: &Charts, sheet: Sheet, points: u32) -> Vec<Modifier> {
    let efficiency = sheet.level as i32;
    let mut modifiers = if charts.earlier.morale {
        let times = charts.morale.earlier_multiple;
        vec![Modifier::new(format!("efficiency × {times}"), efficiency * i32::from(times))]
    } else {
        vec![Modifier::new("base", charts.morale.base.into()), Modifier::new("efficiency", efficiency)]
    };
    if sheet.for_class != 0 {
        modifiers.push(Modifier::new("its class", sheet.for_class));
    }
    if points > 0 {
        modifiers.push(Modifier::new("morale points", points as i32));
    }
    modifiers
}

/// The highest percentile roll that passes.
pub fn level(charts: &Charts, sheet: Sheet, points: u32) -> u8 {
    Modifier::total(&modifiers(charts, sheet, points)).clamp(0, PERCENTILE.into()) as u8
}

/// Points are offered only as far as they can help.
pub fn offer(morale: &Morale, brigades: &Brigades, pools: &Pools, unit: &Body) -> Option<Choice> {
    if !morale.must_test(unit) {
        return None;
    }
    let short_by = PERCENTILE - level(&morale.charts, brigades.of(unit), 0);
    let max = pools.of(unit.side).morale.min(short_by.into());
    let points = FieldKind::Number { min: 0, max, usual: max.min(USUAL_HELP) };
    (max > 0).then(|| Action::Test.button(unit.subject()).asking("morale-points", points))
}

pub fn check(InRef(order): InRef<Order>) -> Result<MoraleTest, Objection> {
    Ok(MoraleTest { unit: order.actor()?, points: order.number(0)? })
}

pub fn test_the_rest(table: Table, morale: Morale, mut commands: Commands) {
    for unit in table.units().filter(|unit| morale.must_test(unit)) {
        commands.trigger(MoraleTest { unit: unit.id, points: 0 });
    }
}

fn test(
    test: On<MoraleTest>,
    table: Table,
    charts: Res<Charts>,
    brigades: Brigades,
    units: Query<(&UnderFire, Has<Charging>)>,
    mut pools: ResMut<Pools>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(test.unit);
    let Ok((under_fire, has_charged)) = units.get(unit.entity) else { return };
    commands.entity(unit.entity).remove::<UnderFire>();
    pools.of_mut(unit.side).morale -= test.points;

    let sheet = brigades.of(unit);
    let level = level(&charts, sheet, test.points);
    if level == PERCENTILE {
        return commands.log(&MoraleTested { test: &test, roll: None, failure: None });
    }
    let throw = Throw::new("Morale", 1, PERCENTILE).at_most(level, "passes").hoped_for(Purpose::Morale);
    let roll = commands.roll(unit.id, throw.modified(modifiers(&charts, sheet, test.points)));
    if roll.succeeded() {
        return commands.log(&MoraleTested { test: &test, roll: Some(roll), failure: None });
    }

    let losses = charts.morale.failure;
    commands.log(&MoraleTested { test: &test, roll: Some(roll), failure: Some((sheet.id, losses)) });
    commands.trigger(Suffered { brigade: sheet.id, losses });
    let away = if has_charged {
        unit.pose.map(|pose| pose.facing.reversed())
    } else {
        worst_firer(&table, unit, under_fire).and_then(|firer| Heading::between(firer.centre(), unit.centre()))
    };
    commands.trigger(FallBack { unit: unit.id, away });
}

/// Whoever did a unit most harm in this phase; then the nearest, then the first.
fn worst_firer<'a>(table: &'a Table, unit: &Body, UnderFire(shots): &UnderFire) -> Option<&'a Body> {
    // Any big D outweighs any number of little ds.
    let harm = |losses: &Losses| (losses.big, losses.little);
    let worst = shots.iter().map(|(_, losses)| harm(losses)).max()?;
    let mut firers = Vec::new();
    for (firer, losses) in shots {
        if harm(losses) == worst {
            firers.push(table.unit(*firer));
        }
    }
    firers.sort_by_key(|firer| firer.id);
    min_by_score(firers, |firer| firer.gap_to(unit))
}
