//! What may be asked for.

use adelante_engine::Keyed;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// What a battle is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// Equal forces race for the same ground.
    Meeting,
    /// A stronger force attacks a position.
    Attack,
    /// The same, over a river that has few crossings.
    RiverCrossing,
    /// Wagons must get through an ambush.
    Convoy,
    /// A few hold up a pursuit.
    Rearguard,
    /// Raiders burn what they can, and get away.
    Raid,
    /// A fort must be stormed before its relief comes.
    Siege,
}

impl Keyed for Kind {}

/// How large the table and the armies are.
#[expect(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Keyed for Size {}

/// A quick battle as it is asked for. What is absent is drawn by lot.
#[expect(missing_docs, reason = "see `Recipe`")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub rules: Option<String>,
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    pub seed: u64,
}

/// All that decides a quick battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The id of its rule set.
    pub rules: String,
    /// What it is about.
    pub kind: Kind,
    /// How large it is.
    pub size: Size,
    /// Everything else follows from this.
    pub seed: u64,
}

impl Recipe {
    /// The options of `adelante new` that make it again.
    pub fn options(&self) -> String {
        let Self { rules, kind, size, seed } = self;
        format!("--random --rules {rules} --kind {} --size {} --seed {seed}", kind.name(), size.name())
    }
}
