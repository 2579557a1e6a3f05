//! Morale: every test's die and score, and the morale phase.

use adelante_engine::{UnitId, chance};

use super::casualties::Disbanded;
use super::movement::Flees;
use super::prelude::*;
use crate::tabletop::hand::span;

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

impl Test {
    pub fn name(self) -> &'static str {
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

    /// How many D6 are rolled, and the highest total that passes.
    pub fn terms(self, troop: &Troop) -> (usize, u8) {
        let (class, column) = (troop.class(), usize::from(!troop.has_leader()));
        match self {
            Self::Rally => (1, class.rally[column]),
            Self::Close => (1, class.close[column]),
            Self::Stand => (1, class.stand[column]),
            Self::Pinned | Self::Critical => (2, class.critical[column]),
            Self::Major => (2, class.major),
            Self::LeaderlessMove => (1, class.leaderless_move),
        }
    }

    pub fn chance(self, troop: &Troop) -> f64 {
        let (dice, highest) = self.terms(troop);
        1.0 - chance::at_least(&chance::total(dice, 6), usize::from(highest) + 1)
    }

    /// Rolls the test, and says whether it passed.
    pub fn take(self, hand: &mut Hand, troop: &Troop) -> (bool, Roll) {
        let (dice, highest) = self.terms(troop);
        let faces = hand.dice.roll_many(dice, 6);
        let passed = faces.iter().sum::<u8>() <= highest;
        let leader = if troop.has_leader() || matches!(self, Self::Major | Self::LeaderlessMove) {
            ""
        } else {
            " with no leader"
        };
        let needed = format!("{} troops{leader} pass on {}", troop.class_name(), span(dice as u8, highest));
        (passed, Roll::new(self.name(), 6, &faces, |_| passed).needing(needed))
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
struct Tested(UnitId, Test);

pub fn plugin(world: &mut World) {
    world.add_observer(take_test);
    world.add_observer(rout);
}

/// The morale phase's tests, in order.
pub fn test_all() -> impl IntoScheduleConfigs<bevy_ecs::system::ScheduleSystem, ()> {
    (
        call_for(Test::Rally, |_, troop| troop.routed.is_some()),
        leave_by_the_edge,
        call_for(Test::Pinned, |_, troop| troop.is.pinned),
        call_for(Test::Critical, owes_critical_test),
        call_for(Test::Major, owes_major_test),
    )
        .chain()
}

fn owes_critical_test(_: &Table, troop: &Troop) -> bool {
    troop.routed.is_none() && troop.is_remnant() && !troop.is.critical_morale_tested
}

fn owes_major_test(table: &Table, troop: &Troop) -> bool {
    let can_test = troop.routed.is_none() && !troop.is.rallied;
    can_test && !troop.is.major_morale_tested && has_lost_half(table, troop.side)
}

/// Whether one more break would end a unit's battle.
pub fn is_on_last_legs(table: &Table, troop: &Troop) -> bool {
    let is_spent_remnant = troop.is_remnant() && troop.times_broken > 0;
    is_spent_remnant || troop.times_broken.saturating_add(1) >= table.charts.morale.max_breaks
}

/// Men shut up in a vehicle have nowhere to run, and take no tests.
fn call_for(test: Test, is_due: fn(&Table, &Troop) -> bool) -> impl FnMut(Umpire, Commands) {
    move |umpire, mut commands| {
        let table = umpire.table();
        let on_foot = table
            .troops
            .iter()
            .filter(|troop| troop.is_present() && troop.arm() != Arm::Vehicle && troop.towed_by.is_none());
        for troop in on_foot.filter(|troop| is_due(&table, troop)) {
            commands.trigger(Tested(troop.id, test));
        }
    }
}

/// Reinforcements and replacements are part of the army from the start.
fn has_lost_half(table: &Table, side: SideId) -> bool {
    let left: usize = table.army(side).map(|troop| troop.men.len()).sum();
    let pool = table.replacements.of(side);
    (left + pool.left) * 2 <= table.set_up.mustered[side.index()] + pool.at_first
}

fn take_test(tested: On<Tested>, umpire: Umpire, mut hand: Hand) {
    let (table, Tested(unit, test)) = (umpire.table(), &*tested);
    let troop = table.troop(*unit);
    let (passed, roll) = test.take(&mut hand, troop);
    let result = match (test, passed) {
        (Test::Rally, true) => " rallied",
        (Test::Rally, false) => " did not rally",
        (Test::Pinned, true) => " got up again",
        (Test::Pinned, false) => " stayed pinned",
        (Test::Major, true) => ", with half the army lost, held firm",
        (Test::Major, false) => ", with half the army lost, broke",
        (_, true) => ", under half strength, held firm",
        (_, false) => ", under half strength, broke",
    };
    hand.tell(Rule::Morale.says(format!("{}{result}.", troop.name)).by(troop.side).rolling([roll]));
    let mut entity = hand.commands.entity(troop.entity);
    match test {
        Test::Major => _ = entity.insert(MajorMoraleTested),
        Test::Critical => _ = entity.insert(CriticalMoraleTested),
        // Men who rally have faced up to their losses so far.
        Test::Rally if passed => _ = entity.insert((CriticalMoraleTested, Rallied(table.turn))),
        _ => {}
    }
    match (test, passed) {
        (Test::Rally, true) => _ = entity.remove::<Routed>().insert_if(Formation::Skirmish, || troop.is_body_of_men()),
        (Test::Pinned, true) => _ = entity.remove::<Pinned>(),
        (Test::Critical | Test::Major, false) => hand.commands.trigger(Routs { unit: troop.id, at_once: None }),
        _ => {}
    }
}

/// A gun cannot run, so its crew abandons it.
fn rout(mut routs: On<Routs>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(routs.unit);
    if !troop.is_present() {
        return;
    }
    if troop.arm() == Arm::Gun {
        return hand.commands.trigger(Disbanded(troop.id, Rule::Running));
    }
    if is_on_last_legs(&table, troop) {
        return give_up(&table, &mut hand, troop);
    }
    let mut unit = hand.commands.entity(troop.entity);
    unit.insert(Breaks(troop.times_broken + 1));
    unit.insert_if_new(Routed::default()).remove::<(Pinned, Charging)>();
    if let Some(flight) = routs.at_once.take() {
        hand.commands.trigger(flight);
    }
}

/// A unit that has broken once too often leaves the field, or surrenders if its side has nowhere to go.
fn give_up(table: &Table, hand: &mut Hand, troop: &Troop) {
    let why = match troop.times_broken {
        1.. if troop.is_remnant() => "a remnant that gave way again".to_owned(),
        earlier => format!("it has given way {}", counted(usize::from(earlier) + 1, "time")),
    };
    hand.tell(Rule::Morale.deed(troop, format!("had no fight left ({why})")));
    let rule = if table.makes_last_stand(troop.side) { Rule::Surrender } else { Rule::Running };
    hand.commands.trigger(Disbanded(troop.id, rule));
}

fn leave_by_the_edge(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let has_lingered =
        |troop: &&Troop| troop.routed.and_then(|routed| routed.at_edge_since).is_some_and(|turn| turn < table.turn);
    for troop in table.troops.iter().filter(has_lingered) {
        commands.trigger(Disbanded(troop.id, Rule::Running));
    }
}
