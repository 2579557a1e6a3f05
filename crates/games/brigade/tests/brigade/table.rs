//! The test table under these rules. Any die that a test does not fix shows a one: a move, a passed test, a lucky assessment.

use std::sync::LazyLock;

use adelante_brigade::Brigade;
pub use adelante_brigade::{Action, Marker, Rule};
use adelante_engine::{CommandView, Event, Modifier, Viewer};
pub use adelante_testing::*;
use easy_ext::ext;

pub const WEST_GUNS: &str = "West guns";
pub const EAST_GUNS: &str = "East guns";
/// From the table's middle to each edge.
pub const EDGE: f64 = 100.0;
/// Between the centres of two lines of foot that touch face to face.
pub const TOUCHING: f64 = 0.75;

/// Action dice.
pub const LOW: u8 = 1;
pub const HIGH: u8 = 10;
/// Shots at a chance of 50 or 30.
pub const TWO_DS: u8 = 10;
pub const GRAZE: u8 = 70;

const USUAL_LEVEL: u32 = 40;

pub static RULES: LazyLock<Brigade> = LazyLock::new(|| Brigade::new(&read("assets/charts/brigade.ron")).unwrap());

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 2e-3, "{found} is not {expected}");
}

/// A unit is in the brigade that is named after its side.
fn regiment(name: &str, troops: &str, at: impl Spot) -> TestUnit {
    unit(name, troops, at).with("command", if side_of(name) == SideId::First { "West" } else { "East" })
}

pub fn foot(name: &str, at: impl Spot) -> TestUnit {
    regiment(name, "infantry", at)
}

pub fn horse(name: &str, at: impl Spot) -> TestUnit {
    regiment(name, "cavalry", at)
}

pub fn guns(name: &str, at: impl Spot) -> TestUnit {
    regiment(name, "battery", at)
}

pub fn test(unit: &'static str, points: u32) -> TestOrder {
    order(unit, Action::Test).number(points)
}

pub fn bid(points: u32) -> TestOrder {
    if points == 0 { done() } else { side_order(Action::Bid).number(points) }
}

pub fn top_up(points: u32) -> TestOrder {
    side_order(Action::TopUp).number(points)
}

pub fn done() -> TestOrder {
    side_order(Action::Done)
}

pub fn plan(units: impl IntoIterator<Item = TestUnit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

/// Each side has a second brigade in a far corner, whose low dice keep its action phase open until a test ends it.
pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = TestUnit>) -> Plan {
    let customs = Customs {
        rules: &*RULES,
        table_size: EDGE * 2.0,
        spare_face: 1,
        spare_dice: SpareDice::CarriedOver,
        spare_card: None,
        bring_go_to: |_, _, _| {},
    };
    let mut plan = Plan::new(customs, frame, units);
    for (name, corner) in [("West reserve", -95), ("East reserve", 95)] {
        plan.reserves.push(foot(name, (corner, -corner)).with("command", name));
    }
    plan.levels(USUAL_LEVEL, USUAL_LEVEL)
}

/// Two regiments face to face, so far apart.
pub fn duel(range: f64) -> Plan {
    plan([foot(WEST, (0, 0)), foot(EAST, (range + TOUCHING, 0))])
}

#[ext(BrigadePlan)]
pub impl Plan {
    /// The efficiency levels of the west and east brigades.
    fn levels(mut self, west: u32, east: u32) -> Self {
        for (side, name, level) in [(SideId::First, "West", west), (SideId::Second, "East", east)] {
            let reserve = if self.reserves.is_empty() { String::new() } else { format!(r#"(name: "{name} reserve")"#) };
            self = self.side_key(side, "commands", format!("[(name: {name:?}, rating: {level}), {reserve}]"));
        }
        self
    }

    fn without_reserves(mut self) -> Self {
        self.reserves.clear();
        self.levels(USUAL_LEVEL, USUAL_LEVEL)
    }

    /// The town that the west side must take: 8″ deep from this edge, and 14″ wide.
    fn town(self, west_edge: f64) -> Self {
        let shape = self.frame.rectangle((west_edge, -7), (west_edge + 8.0, 7));
        self.terrain("Village", &format!(r#"name: "Town", shape: {shape}"#)).objectives(&["Town"], &[])
    }

    /// A wall from south to north, 60″ long.
    fn wall_at(self, kind: &str, x: f64) -> Self {
        self.wall(kind, &[(x, -30), (x, 30)])
    }

    /// The battle in the west side's first action phase, with these as the first of its brigade's dice.
    fn start(&self, dice: &[u8]) -> Table {
        self.opening_with(dice)
    }
}

#[ext(BrigadeTable)]
pub impl Table {
    /// Passes until a side is offered something.
    #[track_caller]
    fn until(&mut self, side: SideId, action: Action) -> &mut Self {
        while !self.asks(side, action) {
            self.give(done());
        }
        self
    }

    /// Passes until the next action phase, or the end.
    fn next_half_bound(&mut self) -> &mut Self {
        self.give(done());
        while self.battle.waiting_on().is_some() && !self.is_asked(Action::Move) {
            self.give(done());
        }
        self
    }

    fn asks(&self, side: SideId, action: Action) -> bool {
        self.battle.waiting_on().expect("the battle is over") == side && self.is_asked(action)
    }

    fn phase(&self) -> &'static str {
        let scene = self.view().scene;
        scene.phases[scene.phase.unwrap()]
    }

    fn brigade(&self, name: &str) -> CommandView {
        self.view().scene.commands.into_iter().find(|command| command.name == name).unwrap()
    }

    fn level(&self, brigade: &str) -> u32 {
        self.brigade(brigade).gauge.unwrap().left
    }

    fn morale(&self, brigade: &str) -> u32 {
        row(&self.brigade(brigade), "Morale")
    }

    /// A brigade's big Ds and little ds.
    fn losses(&self, brigade: &str) -> [u32; 2] {
        ["Big Ds", "Little ds"].map(|label| row(&self.brigade(brigade), label))
    }

    /// A side's efficiency, morale and combat points.
    fn pools(&self, side: SideId) -> [u32; 3] {
        let commands = self.view().scene.commands;
        let division = commands.iter().find(|command| command.side == side && command.units.is_empty()).unwrap();
        ["Efficiency points", "Morale points", "Combat points"].map(|label| row(division, label))
    }

    fn holder(&self) -> Option<SideId> {
        self.view().scene.objectives[0].holder
    }

    /// Every event so far under one rule.
    fn history_under(&self, rule: Rule) -> Vec<&Event> {
        self.battle.events(Viewer::Umpire).filter(|event| event.rule == rule.key()).collect()
    }

    /// Who won the last melee, and the attacker's and the defender's scores.
    #[track_caller]
    fn melee(&self) -> (String, [i32; 2]) {
        let melee = self.history_of("melee").pop().expect("there was no melee");
        let scores =
            [0, 1].map(|side| Modifier::total(&melee.rolls[side].modifiers) + i32::from(melee.rolls[side].face()));
        (self.view().unit(melee.actor.unwrap()).unwrap().name.clone(), scores)
    }

    #[track_caller]
    fn assert_melee(&self, winner: &str, scores: [i32; 2]) {
        assert_eq!(self.melee(), (winner.into(), scores));
    }

    /// For the few tests of the log's own wording.
    #[track_caller]
    fn assert_told(&self, words: &str) {
        let log: String = self.battle.events(Viewer::Umpire).map(|event| format!("\n{event}")).collect();
        assert!(log.contains(words), "\"{words}\" is not in:{log}");
    }
}

#[track_caller]
fn row(command: &CommandView, label: &str) -> u32 {
    command.sheet.iter().find(|line| line.label == label).unwrap().value.parse().unwrap()
}
