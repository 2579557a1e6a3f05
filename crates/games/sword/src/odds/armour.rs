//! `adelante odds sword armour`.

use std::cmp::Ordering;

use adelante_engine::odds::{OddsKey, OddsTable, Query, Working, names};
use adelante_engine::{Distribution, Preview};
use adelante_tabletop::text::odds::key;

use crate::charts::Charts;
use crate::rules::fire::armour::{ArmourShot, Facing};
use crate::text::fire::explain_armour;

const TARGETS: [(&str, Facing); 5] = [
    ("unarmoured", Facing::Unarmoured),
    ("front", Facing::Front),
    ("side", Facing::Side),
    ("rear", Facing::Rear),
    ("artillery", Facing::Artillery),
];

#[derive(Clone, Copy, PartialEq)]
enum With {
    Cover,
    FirerMoved,
    TargetMoved,
    Heavier,
    Lighter,
    FlankedGun,
}

const WITH: [(&str, With); 6] = [
    ("cover", With::Cover),
    ("firer-moved", With::FirerMoved),
    ("target-moved", With::TargetMoved),
    ("heavier", With::Heavier),
    ("lighter", With::Lighter),
    ("flanked-gun", With::FlankedGun),
];

pub struct ArmourOdds<'a>(pub &'a Charts);

impl OddsTable for ArmourOdds<'_> {
    fn name(&self) -> &'static str {
        "armour"
    }

    fn about(&self) -> &'static str {
        "the chance that a gun hits a vehicle or another gun"
    }

    fn keys(&self) -> Vec<OddsKey> {
        vec![key("target", format!("one of {}", names(&TARGETS))), key("with", format!("any of {}", names(&WITH)))]
    }

    fn work_out(&self, query: &Query) -> Result<Working, String> {
        let target = query.one_of("target", &TARGETS)?;
        let with = query.any_of("with", &WITH)?;
        let weight = match (with.contains(&With::Heavier), with.contains(&With::Lighter)) {
            (true, true) => return Err("an attacker cannot be both heavier and lighter".into()),
            (true, false) => Ordering::Greater,
            (false, true) => Ordering::Less,
            (false, false) => Ordering::Equal,
        };
        if with.contains(&With::FlankedGun) && target != Facing::Artillery {
            return Err("flanked-gun goes only with target=artillery; for a vehicle use target=side or rear".into());
        }
        let shot = ArmourShot {
            target,
            in_cover: with.contains(&With::Cover),
            firer_moved: with.contains(&With::FirerMoved),
            target_moved: with.contains(&With::TargetMoved),
            weight,
            is_flanked_gun: with.contains(&With::FlankedGun),
        };
        let mut preview = Preview::new("Guns against armour");
        explain_armour(self.0, shot, &mut preview);
        let chance = shot.chance(&self.0.armour);
        preview.distribution = Some(Distribution { noun: "hit", chances: vec![1.0 - chance, chance] });
        Ok(Working { dice: 1, preview })
    }
}
