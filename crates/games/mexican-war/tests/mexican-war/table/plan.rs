//! These rules' troops and armies. A unit's name gives its side: the US is in the west, and Mexico in the east.

use std::sync::Arc;

use adelante_engine::{Battle, Script};
use adelante_testing::{Customs, Frame, Plan, SideId, SpareDice, Spot, Table, TestUnit};
use easy_ext::ext;

use super::RULES;
use super::play::{bring_go_to, cards, is_officer};

/// From the table's middle to each edge.
pub const EDGE: f64 = 100.0;
/// From the middle of a stand of foot to its front edge.
pub const FOOT: f64 = 0.375;
/// The same for a stand of horse, or an officer.
pub const HORSE: f64 = 0.75;
/// The same for a gun.
pub const GUN: f64 = 1.0;

/// It gives a rating of 4 to US troops, and 3 to the Mexican line.
const USUAL_RATING_DIE: u8 = 6;
/// Where a unit keeps any other die for its rating. It is taken out before the scenario is written.
const RATING_DIE_KEY: &str = "rating_die";
/// More than are rolled before a test's first order.
const SPARE_DICE: usize = 1000;

pub fn unit(name: &str, troops: &str, at: impl Spot) -> TestUnit {
    let unit = adelante_testing::unit(name, troops, at);
    if name.starts_with("US") { TestUnit { side: SideId::First, facing: 0.0, ..unit } } else { unit }
}

pub fn foot(name: &str, at: impl Spot) -> TestUnit {
    unit(name, "infantry", at)
}

/// One stand of foot, exactly on the spot.
pub fn stand(name: &str, at: impl Spot) -> TestUnit {
    foot(name, at).men(3)
}

pub fn gun(name: &str, at: impl Spot) -> TestUnit {
    unit(name, "artillery", at)
}

#[ext(MexicanWarUnit)]
pub impl TestUnit {
    fn rolling(self, rating_die: u8) -> Self {
        self.with_ron(RATING_DIE_KEY, rating_die)
    }

    /// Joins its side's one brigade, which a plan has if it starts with any such unit.
    fn brigaded(self) -> Self {
        self.with("command", "Brigade")
    }

    fn limbered(self) -> Self {
        self.with_ron("traits", r#"["limbered"]"#)
    }

    fn dismounted(self) -> Self {
        self.with_ron("traits", r#"["dismounted"]"#)
    }
}

pub fn plan(units: impl IntoIterator<Item = TestUnit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

/// Each side has two reserves in a far corner, so that it outlasts the loss of one unit.
pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = TestUnit>) -> Plan {
    let customs = Customs {
        rules: &*RULES,
        table_size: EDGE * 2.0,
        spare_face: 1,
        spare_dice: SpareDice::CarriedOver,
        spare_card: None,
        bring_go_to,
    };
    let mut plan = Plan::new(customs, frame, units).turns(12);
    for (side, name, nation, corner) in [(SideId::First, "US", "us", -95), (SideId::Second, "Mex", "mexican", 95)] {
        plan = plan.side_key(side, "special", format!("[{nation:?}]"));
        if plan.units.iter().any(|unit| unit.side == side && unit.keys.contains_key("command")) {
            plan = plan.side_key(side, "commands", r#"[(name: "Brigade")]"#);
        }
        plan.reserves.push(stand(&format!("{name} rearguard"), (corner, 90)));
        plan.reserves.push(stand(&format!("{name} reserve"), (corner, 95)));
    }
    plan
}

#[ext(MexicanWarPlan)]
pub impl Plan {
    /// A wall from south to north, 60″ long.
    fn wall_at(self, kind: &str, x: f64) -> Self {
        self.wall(kind, &[(x, -30), (x, 30)])
    }

    fn start(&self) -> Table {
        self.start_rolling(&[])
    }

    /// The battle at its first decision, with these dice after those for the ratings.
    fn start_rolling(&self, faces: &[u8]) -> Table {
        let mut plan = self.clone();
        let mut opening = Vec::new();
        for side in SideId::BOTH {
            for unit in plan.units.iter_mut().chain(&mut plan.reserves).filter(|unit| unit.side == side) {
                let die = unit.keys.remove(RATING_DIE_KEY).map_or(USUAL_RATING_DIE, |die| die.parse().unwrap());
                if !is_officer(&unit.keys["troops"]) {
                    opening.push(die);
                }
            }
        }
        opening.extend(faces);
        opening.extend([plan.customs.spare_face; SPARE_DICE]);

        // The shared table cannot fix the cards that are drawn before the first decision, so its battle is begun again.
        let mut table = plan.seeded(0);
        let scenario = Arc::new(plan.scenario());
        let script = Script { faces: opening.into(), cards: cards(&scenario).into() };
        table.battle = Battle::scripted(&*RULES, scenario, 0, script).unwrap();
        table.events = table.battle.history()[0].events.clone();
        table
    }
}
