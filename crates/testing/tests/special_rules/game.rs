//! The four games, and the same small armies under each. Places are inches from the table's south-west corner.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use adelante_brigade::Brigade;
use adelante_engine::Library;
use adelante_mexican_war::MexicanWar;
use adelante_santa_anna::SantaAnna;
use adelante_sword::Sword;
use adelante_testing::*;

pub const WEST_SIDE: SideId = SideId::First;
pub const EAST_SIDE: SideId = SideId::Second;
pub const WEST_WAGON: &str = "West wagon";
pub const EAST_WAGON: &str = "East wagon";
pub const TABLE_SIDE: f64 = 48.0;
/// Out of everybody's way.
pub const FAR_CORNER: (i32, i32) = (44, 43);

const FIGURES: u32 = 8;
const TURNS: u32 = 9;

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library {
    rule_sets: vec![
        Box::new(Sword::new(&read("assets/charts/sword.ron")).unwrap()),
        Box::new(SantaAnna::new(&read("assets/charts/santa-anna.ron")).unwrap()),
        Box::new(MexicanWar::new(&read("assets/charts/mexican-war.ron")).unwrap()),
        Box::new(Brigade::new(&read("assets/charts/brigade.ron")).unwrap()),
    ],
    scenarios: Vec::new(),
});

/// In the library's order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    Sword,
    SantaAnna,
    MexicanWar,
    Brigade,
}

/// Runs a test under each game, and names all those that fail it.
#[track_caller]
pub fn in_every_game(test: impl Fn(Game)) {
    let mut failed = Vec::new();
    for game in [Game::Sword, Game::SantaAnna, Game::MexicanWar, Game::Brigade] {
        if catch_unwind(AssertUnwindSafe(|| test(game))).is_err() {
            println!("That was under {game:?}.");
            failed.push(game);
        }
    }
    assert!(failed.is_empty(), "it fails under {failed:?}");
}

impl Game {
    pub fn foot_type(self) -> &'static str {
        match self {
            Self::Sword | Self::SantaAnna => "foot",
            Self::MexicanWar | Self::Brigade => "infantry",
        }
    }

    pub fn foot(self, name: &str, at: impl Spot) -> TestUnit {
        TestUnit { at: Some(at.point()), ..self.unplaced_foot(name) }
    }

    /// It is in the command that is named after its side.
    pub fn unplaced_foot(self, name: &str) -> TestUnit {
        let foot = unplaced(name, self.foot_type()).with("command", command_of(name));
        if matches!(self, Self::Sword | Self::SantaAnna) { foot.men(FIGURES) } else { foot }
    }

    pub fn gun(self, name: &str, at: impl Spot) -> TestUnit {
        let troops = match self {
            Self::Sword | Self::MexicanWar => "artillery",
            Self::SantaAnna => "gun",
            Self::Brigade => "battery",
        };
        unit(name, troops, at).with("command", command_of(name))
    }

    pub fn plan(self, units: impl IntoIterator<Item = TestUnit>) -> Plan {
        let customs = Customs {
            rules: LIBRARY.rule_sets[self as usize].as_ref(),
            table_size: TABLE_SIDE,
            spare_face: 1,
            spare_dice: SpareDice::Allowed,
            spare_card: None,
            bring_go_to: |_, _, _| {},
        };
        let from_the_corner = Frame { origin: Point::splat(-TABLE_SIDE / 2.0), ..Frame::PLAIN };
        let mut plan = Plan::new(customs, from_the_corner, units).turns(TURNS);
        for (side, name, nation) in [(WEST_SIDE, "West", "us"), (EAST_SIDE, "East", "mexican")] {
            plan = plan.side_key(side, "commands", format!(r#"[(name: "{name} brigade")]"#));
            if self == Self::MexicanWar {
                plan = plan.side_key(side, "special", format!("[{nation:?}]"));
            }
        }
        if self == Self::MexicanWar {
            // An army of two or three would otherwise be beaten by its first loss.
            plan = plan.house_rule("mexican.beaten_at_percent", "75");
        }
        plan
    }

    /// One unit of West's, and one of East's that is far from it.
    pub fn lone(self, at: impl Spot) -> Plan {
        self.plan([self.foot(WEST, at), self.foot(EAST, FAR_CORNER)])
    }
}

fn command_of(unit: &str) -> &'static str {
    if side_of(unit) == WEST_SIDE { "West brigade" } else { "East brigade" }
}

pub fn wagon(name: &str, at: impl Spot) -> TestUnit {
    unit(name, "baggage", at)
}

pub trait SpecialPlan {
    /// West's only goal.
    fn goal(self, deed: &str) -> Self;
    /// "Road", from west to east through the middle.
    fn pike(self) -> Self;
    /// "River", 3″ wide, from south to north through the middle.
    fn river(self) -> Self;
    /// "Bridge", in the middle.
    fn bridge(self, task: &str) -> Self;
}

impl SpecialPlan for Plan {
    fn goal(self, deed: &str) -> Self {
        self.key("victory", format!(r#"(goals: [(side: "West", to: {deed})])"#))
    }

    fn pike(self) -> Self {
        self.band("Road", 3.0, &[(0, 24), (48, 24)])
    }

    fn river(self) -> Self {
        self.band("River", 3.0, &[(24, 0), (24, 48)])
    }

    fn bridge(self, task: &str) -> Self {
        self.terrain("Bridge", &format!("at: (24, 24), size: (6, 4), task: {task}"))
    }
}
