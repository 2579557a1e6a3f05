//! A unit's rows from the charts.

use std::sync::Arc;

use adelante_engine::scenario::NO_WEAPON;
use adelante_tabletop::charts::look_up;
use adelante_tabletop::prelude::*;
use adelante_tabletop::umpire::amended_row;

use crate::charts::{Charts, Class, TroopType, Weapon};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Profile {
    /// Each row goes with its key in the charts.
    kind: Arc<(String, TroopType)>,
    class: Arc<(String, Class)>,
    pub weapon: Option<Arc<Weapon>>,
    /// The men that it began with.
    pub full_strength: usize,
    /// The side that it began on.
    pub owner: SideId,
    /// Whether it may be moved during set-up.
    pub is_deployable: bool,
    /// The end of the road by which it may leave the table.
    pub escape: Option<Point>,
}

impl Profile {
    /// At its type's usual strength.
    pub fn new(
        charts: &Charts,
        owner: SideId,
        troops: &str,
        class: Option<&str>,
        weapon: Option<&str>,
    ) -> Result<Self, String> {
        let (kind_key, kind) = look_up("troop type", &charts.troops, troops)?;
        let (mut class_key, mut class) = look_up("class", &charts.classes, class.unwrap_or(&charts.usual_class))?;
        if kind.arm == Arm::Gun
            && let Some(gunners) = &class.gunner_class
        {
            (class_key, class) = look_up("class", &charts.classes, gunners)?;
        }

        let mut armed_with = None;
        if let Some(key) = weapon.or(kind.weapon.as_deref()).filter(|key| !key.eq_ignore_ascii_case(NO_WEAPON)) {
            let (key, _) = look_up("weapon", &charts.weapons, key)?;
            let (key, pattern) = look_up("weapon", &charts.weapons, class.arms.get(key).map_or(key, String::as_str))?;
            if !kind.can_use(pattern) {
                return Err(format!("\"{kind_key}\" cannot be armed with \"{key}\""));
            }
            armed_with = Some(Arc::new(pattern.clone()));
        }

        Ok(Self {
            kind: Arc::new((kind_key.to_owned(), kind.clone())),
            class: Arc::new((class_key.to_owned(), class.clone())),
            weapon: armed_with,
            full_strength: kind.figures.into(),
            owner,
            is_deployable: false,
            escape: None,
        })
    }

    pub fn kind_key(&self) -> &str {
        &self.kind.0
    }

    pub fn kind(&self) -> &TroopType {
        &self.kind.1
    }

    pub fn class_key(&self) -> &str {
        &self.class.0
    }

    pub fn class(&self) -> &Class {
        &self.class.1
    }

    pub fn with_class(&self, key: &str, class: &Class) -> Self {
        Self { class: Arc::new((key.to_owned(), class.clone())), ..self.clone() }
    }

    /// With the rows that it has in other charts. Its weapon's goes by its name.
    pub fn under(&self, charts: &Charts) -> Self {
        let kind = charts.troops.get(self.kind_key()).unwrap_or(self.kind());
        let class = charts.classes.get(self.class_key()).unwrap_or(self.class());
        let row_for = |weapon: &Arc<Weapon>| {
            let namesakes = charts.weapons.values().filter(|row| row.name == weapon.name);
            Arc::new(amended_row(weapon.as_ref(), namesakes).clone())
        };
        Self {
            kind: Arc::new((self.kind_key().to_owned(), kind.clone())),
            weapon: self.weapon.as_ref().map(row_for),
            ..self.with_class(self.class_key(), class)
        }
    }

    pub fn with_full_strength(mut self, men: usize) -> Self {
        self.full_strength = men;
        self
    }
}
