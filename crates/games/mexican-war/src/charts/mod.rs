//! The shape of `assets/charts/mexican-war.ron`, whose comments explain the values.

mod factor;
mod limits;

use std::collections::BTreeMap;

use adelante_engine::Keyed;
use adelante_geometry::{BaseSize, Inches};
use adelante_tabletop::chart_tables;
use adelante_tabletop::charts::CommonCharts;
use bevy_ecs::prelude::Resource;
pub use factor::Factor;

use crate::keys::{Kind, Nation};

/// The sides of the die for command response.
pub const D10: u8 = 10;
/// The sides of every other die.
pub const D6: u8 = 6;
/// The most men that fit on a stand or round a gun.
pub const MAX_ON_A_STAND: u8 = 8;

chart_tables! {
    #[derive(Resource)]
    pub struct Charts {
        pub us: Army,
        pub mexican: Army,
        pub weapons: BTreeMap<String, Weapon>,
        pub usual_weapons: UsualWeapons,
        #[serde(default = "usual_troops")] pub troops: BTreeMap<String, TroopType>,
        pub units: Units,
        pub bases: Bases,
        pub officers_reach: Inches,
        pub movement: Movement,
        pub fire: Fire,
        pub morale: Morale,
        pub combat: Combat,
        pub victory: Victory,
        #[serde(default)] pub common: CommonCharts,
    }

    pub struct Army {
        pub stays_put_on: ByRank<Vec<u8>>,
        pub unled_stays_put_on: Vec<u8>,
        pub usual_class: String,
        pub classes: BTreeMap<String, Class>,
        pub bonuses: ByRank<[u8; 2]>,
        pub small_arms_hit_on: ByTarget,
        pub guns_hit_on: ByTarget,
        pub guns_move_and_fire: bool,
        pub factors: BTreeMap<String, FactorRow>,
        pub beaten_at_percent: u8,
    }

    pub struct ByRank<T> { pub commanding_general: T, pub division_general: T, pub brigadier: T }

    pub struct ByTarget { pub troops_open: u8, pub troops_cover: u8, pub guns_open: u8, pub guns_cover: u8 }

    #[derive(Copy)]
    pub struct Class { pub ratings: [u8; 6], pub is_regular: bool }

    #[derive(Copy, Default)]
    pub struct FactorRow { pub plus: i8, #[serde(default)] pub wins_ties: bool }

    #[derive(Copy)]
    pub struct Weapon { pub range: Inches, #[serde(default)] pub gun: Option<Gun> }

    #[derive(Copy)]
    pub struct Gun {
        pub canister: Inches,
        pub limbered: Inches,
        #[serde(default)] pub most_in_an_army: Option<u8>,
        #[serde(default)] pub lobs_shells: bool,
    }

    pub struct TroopType {
        pub fights_as: String,
        #[serde(default)] pub weapon: Option<String>,
        #[serde(default)] pub stands: Option<u8>,
        #[serde(default)] pub plus: i8,
    }

    pub struct UsualWeapons { pub infantry: String, pub cavalry: String, pub mounted_rifles: String, pub artillery: String }

    pub struct Units { pub foot: Stands, pub horse: Stands, pub gunners: u8, pub most_in_a_brigade: u8 }

    #[derive(Copy)]
    pub struct Stands { pub stands: u8, pub men: u8 }

    pub struct Bases {
        pub foot: BaseSize,
        pub horse: BaseSize,
        pub officer: BaseSize,
        pub gunner: BaseSize,
        pub gun: BaseSize,
        pub limber: BaseSize,
    }

    pub struct Movement {
        pub line: Inches,
        pub column: Inches,
        pub square: Inches,
        pub horse: Inches,
        pub manhandled: Inches,
        pub rough: f64,
        pub formation_change: f64,
        pub keep_off: Inches,
        pub contact: Inches,
    }

    pub struct Fire {
        pub dice_a_stand: u8,
        pub shot_dice: u8,
        pub canister_dice: u8,
        pub arc: f64,
        pub enfilade_arc: f64,
        pub stands_a_face: u8,
        pub behind_wall: Inches,
        pub rough_is_cover: bool,
    }

    pub struct Morale {
        pub always_fails: u8,
        pub falling_back_costs: u8,
        pub failed_rally_costs: u8,
        #[serde(default)]
        pub cover_bonus: u8,
        #[serde(default)]
        pub panic_within: Inches,
        #[serde(default = "usual_worn_at_percent")]
        pub worn_at_percent: [u8; 4],
        #[serde(default = "usual_danger_within")]
        pub danger_within: Inches,
        #[serde(default = "usual_clear_rally_bonus")]
        pub clear_rally_bonus: u8,
        #[serde(default = "usual_min_losses_to_be_worn")]
        pub min_losses_to_be_worn: u8,
        #[serde(default = "usual_low_bonus_up_to")]
        pub low_bonus_up_to: u8,
    }

    pub struct Combat {
        pub each_casualty: i8,
        #[serde(default = "usual_militia_lancers")] pub militia_lancers: i8,
        pub most_rerolls: u8,
    }

    pub struct Victory { pub contested_within: Inches, pub still_turns: u8 }
}

// These fill in the charts of a save that has no such values.

fn usual_worn_at_percent() -> [u8; 4] {
    [33, 50, 66, 75]
}

fn usual_troops() -> BTreeMap<String, TroopType> {
    let plain = |name: &str| TroopType { fights_as: name.into(), weapon: None, stands: None, plus: 0 };
    Kind::names().into_iter().map(|name| (name.into(), plain(name))).collect()
}

fn usual_militia_lancers() -> i8 {
    -1
}

fn usual_min_losses_to_be_worn() -> u8 {
    2
}

fn usual_low_bonus_up_to() -> u8 {
    3
}

fn usual_danger_within() -> Inches {
    12.0
}

fn usual_clear_rally_bonus() -> u8 {
    2
}

impl<T> ByRank<T> {
    pub fn of(&self, rank: Kind) -> &T {
        match rank {
            Kind::CommandingGeneral => &self.commanding_general,
            Kind::DivisionGeneral => &self.division_general,
            _ => &self.brigadier,
        }
    }
}

impl Army {
    /// A line that is not printed for it adds nothing.
    pub fn factor(&self, factor: Factor) -> FactorRow {
        self.factors.get(factor.name()).copied().unwrap_or_default()
    }
}

impl Charts {
    pub fn army(&self, nation: Nation) -> &Army {
        match nation {
            Nation::Us => &self.us,
            Nation::Mexican => &self.mexican,
        }
    }
}
