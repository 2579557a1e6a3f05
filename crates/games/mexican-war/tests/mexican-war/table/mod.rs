//! The test table under these rules. Any die that a test does not fix shows a one, which moves, misses and passes.

mod plan;
mod play;
mod reading;

use std::sync::LazyLock;

use adelante_mexican_war::MexicanWar;
pub use adelante_mexican_war::{Action, Formation, Marker, Rule};
pub use adelante_testing::*;
// Named as well, to take the place of the shared table's.
pub use plan::unit;
pub use plan::*;
pub use play::*;
pub use reading::*;

pub const US: &str = "US 1";
pub const US_2: &str = "US 2";
pub const MEX: &str = "Mex 1";
pub const MEX_2: &str = "Mex 2";

/// The armies here are so small that Mexico is given the same endurance as the US, or two lost units would end a test.
pub static RULES: LazyLock<MexicanWar> = LazyLock::new(|| {
    let charts = read("assets/charts/mexican-war.ron");
    MexicanWar::new(&charts.replace("beaten_at_percent: 60", "beaten_at_percent: 75")).unwrap()
});
