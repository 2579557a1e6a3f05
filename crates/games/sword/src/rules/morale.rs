//! Morale: every test's dice and score, and the morale phase.

use adelante_engine::chance;
use bevy_ecs::system::ScheduleSystem;

use super::casualties::Disbanded;
use super::movement::flight::Flees;
use super::prelude::*;
use super::reserves::Replacements;
use super::set_up::SetUp;
use super::victory::makes_last_stand;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    Rally,
    Close,
    Stand,
    Pinned,
    Critical,
    Major,
    LeaderlessMove,
}

/// What one unit must roll to pass one test.
pub struct PassMark<'a> {
    pub dice: u8,
    /// The highest total that passes.
    pub highest: u8,
    pub class_name: &'a str,
    /// Whether it is the score for troops who have no leader.
    pub is_unled: bool,
    pub has_commander: bool,
}

impl Test {
    fn name(self) -> &'static str {
        match self {
            Self::Rally => "Rally",
            Self::Close => "Close",
            Self::Stand => "Stand",
            Self::Pinned => "Pinned test",
            Self::Critical => "Critical morale",
            Self::Major => "Major morale",
            Self::LeaderlessMove => "Move without a leader",
        }
    }

    pub fn pass_mark(self, troop: Troop<'_>) -> PassMark<'_> {
        let class = troop.class();
        // These two tests have one score, with a leader or without.
        let is_unled = !troop.is_led() && !matches!(self, Self::Major | Self::LeaderlessMove);
        // The charts give the others as pairs: with a leader, and without.
        let column = usize::from(is_unled);
        let (dice, highest) = match self {
            Self::Rally => (1, class.rally[column]),
            Self::Close => (1, class.close[column]),
            Self::Stand => (1, class.stand[column]),
            Self::Pinned | Self::Critical => (2, class.critical[column]),
            Self::Major => (2, class.major),
            Self::LeaderlessMove => (1, class.leaderless_move),
        };
        let bonus = troop.commanded.map_or(0, |commanded| commanded.morale_bonus);
        let highest = highest.saturating_add(bonus).min(dice * D6);
        PassMark { dice, highest, class_name: troop.class_name(), is_unled, has_commander: bonus > 0 }
    }

    pub fn chance(self, troop: Troop) -> f64 {
        let PassMark { dice, highest, .. } = self.pass_mark(troop);
        1.0 - chance::at_least(&chance::total(dice.into(), D6), usize::from(highest) + 1)
    }

    /// Rolls the test. The roll has succeeded if the test is passed.
    pub fn take(self, commands: &mut RuleCommands, troop: Troop) -> Roll {
        let mark = self.pass_mark(troop);
        let roll = commands.roll(
            troop.id,
            Throw::new(self.name(), mark.dice.into(), D6).staking(Purpose::Morale, Hope::Low).needing(&mark),
        );
        let has_passed = roll.total() <= u32::from(mark.highest);
        roll.counting(|_| has_passed)
    }
}

/// A unit's nerve goes.
#[derive(Event)]
pub struct Routs {
    pub unit: UnitId,
    /// A unit that breaks in the face of a charge runs at once. Others run when the next turn begins.
    pub at_once: Option<Flees>,
}

#[derive(Event)]
struct TestDue {
    unit: UnitId,
    test: Test,
}

pub struct TestTaken {
    pub unit: UnitId,
    pub test: Test,
    pub roll: Roll,
}

/// A unit has broken once too often.
pub struct GaveUp {
    pub unit: UnitId,
    pub earlier_breaks: u8,
    pub is_remnant: bool,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_test);
    world.add_observer(rout);
}

/// The morale phase's tests, in order.
pub fn test_all() -> impl IntoScheduleConfigs<ScheduleSystem, ()> {
    (call_for_rallies, leave_by_the_edge, call_for_pinned_tests, call_for_critical_tests, call_for_major_tests).chain()
}

/// Men shut up in a vehicle have nowhere to run, and take no tests.
fn call_for(test: Test, table: &Table, commands: &mut Commands, is_due: impl Fn(&Body) -> bool) {
    for unit in table.units() {
        if unit.is_present() && unit.arm != Arm::Vehicle && unit.towed_by.is_none() && is_due(unit) {
            commands.trigger(TestDue { unit: unit.id, test });
        }
    }
}

fn call_for_rallies(table: Table, mut commands: Commands) {
    call_for(Test::Rally, &table, &mut commands, |unit| unit.is_running);
}

fn call_for_pinned_tests(table: Table, pinned: Marked<Pinned>, mut commands: Commands) {
    call_for(Test::Pinned, &table, &mut commands, |unit| pinned.contains(unit.entity));
}

fn call_for_critical_tests(
    table: Table,
    profiles: Profiles,
    tested: Marked<CriticalMoraleTested>,
    mut commands: Commands,
) {
    let is_due = |unit: &Body| !unit.is_running && profiles.of(unit).is_remnant() && !tested.contains(unit.entity);
    call_for(Test::Critical, &table, &mut commands, is_due);
}

fn call_for_major_tests(
    table: Table,
    set_up: Res<SetUp>,
    replacements: Res<Replacements>,
    excused: Query<(), Or<(With<Rallied>, With<MajorMoraleTested>)>>,
    mut commands: Commands,
) {
    // Reinforcements and replacements are part of the army from the start.
    let has_lost_half = SideId::BOTH.map(|side| {
        let pool = replacements.of(side);
        let men_in_units: usize = table.army(side).map(|unit| unit.men.len()).sum();
        let men_now = men_in_units + pool.left;
        let men_at_first = set_up.mustered[side.index()] + pool.at_first;
        men_now * 2 <= men_at_first
    });
    let is_due = |unit: &Body| has_lost_half[unit.side.index()] && !unit.is_running && !excused.contains(unit.entity);
    call_for(Test::Major, &table, &mut commands, is_due);
}

fn take_test(due: On<TestDue>, table: Table, profiles: Profiles, mut commands: RuleCommands) {
    let troop = profiles.of(table.unit(due.unit));
    let roll = due.test.take(&mut commands, troop);
    let has_passed = roll.succeeded();
    commands.log(&TestTaken { unit: troop.id, test: due.test, roll });

    let mut unit = commands.entity(troop.entity);
    match due.test {
        Test::Major => _ = unit.insert(MajorMoraleTested),
        Test::Critical => _ = unit.insert(CriticalMoraleTested),
        Test::Pinned if has_passed => _ = unit.remove::<Pinned>(),
        Test::Rally if has_passed => {
            // Men who rally have faced up to their losses so far.
            unit.insert((CriticalMoraleTested, Rallied(table.turn()))).remove::<Routed>();
            unit.insert_if(Formation::Skirmish, || troop.is_body_of_men());
        }
        _ => {}
    }
    if !has_passed && matches!(due.test, Test::Critical | Test::Major) {
        commands.trigger(Routs { unit: troop.id, at_once: None });
    }
}

/// Whether one more break would end a unit's battle.
pub fn is_on_last_legs(charts: &Charts, troop: Troop, times_broken: u8) -> bool {
    let is_spent_remnant = troop.is_remnant() && times_broken > 0;
    is_spent_remnant || times_broken.saturating_add(1) >= charts.morale.max_breaks
}

fn rout(
    routs: On<Routs>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    breaks: Query<&Breaks>,
    mut commands: RuleCommands,
) {
    let troop = profiles.of(table.unit(routs.unit));
    if !troop.is_present() {
        return;
    }
    // A gun cannot run, so its crew abandons it.
    if troop.arm == Arm::Gun {
        return commands.trigger(Disbanded { unit: troop.id, rule: Rule::Running });
    }

    let earlier_breaks = breaks.get(troop.entity).map_or(0, |breaks| breaks.0);
    if is_on_last_legs(&charts, troop, earlier_breaks) {
        commands.log(&GaveUp { unit: troop.id, earlier_breaks, is_remnant: troop.is_remnant() });
        let rule = if makes_last_stand(&table, troop.side) { Rule::Surrender } else { Rule::Running };
        return commands.trigger(Disbanded { unit: troop.id, rule });
    }

    let mut unit = commands.entity(troop.entity);
    unit.insert(Breaks(earlier_breaks + 1));
    unit.insert_if_new(Routed { at_edge_since: None }).remove::<(Pinned, Charging)>();
    if let Some(flight) = routs.at_once {
        commands.trigger(flight);
    }
}

fn leave_by_the_edge(table: Table, routed: Query<&Routed>, mut commands: Commands) {
    for unit in table.units() {
        if let Ok(&Routed { at_edge_since: Some(turn) }) = routed.get(unit.entity)
            && turn < table.turn()
        {
            commands.trigger(Disbanded { unit: unit.id, rule: Rule::Running });
        }
    }
}
