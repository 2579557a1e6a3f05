//! What a house rule may make of these charts.

use adelante_engine::Keyed;
use adelante_engine::scenario::RowKind;
use adelante_tabletop::charts::limits::{ARC, BASE, Faults, GAP, Limits, Span};
use adelante_tabletop::charts::{ChartSet, CommonCharts};
use strum::VariantArray;

use super::{Charts, Factor, MAX_ON_A_STAND};
use crate::keys::{Kind, Nation};

const D10: Span = (1.0, 10.0);
const MEN: Span = (1.0, MAX_ON_A_STAND as f64);
const DICE: Span = (0.0, 20.0);
const MODIFIER: Span = (-20.0, 20.0);
const SHARE_OF_A_MOVE: Span = (0.1, 1.0);

impl ChartSet for Charts {
    const LIMITS: Limits = Limits {
        by_path: &[
            ("*.stays_put_on", D10),
            ("*.unled_stays_put_on", D10),
            ("*.classes", (1.0, 6.0)),
            ("*.bonuses", MODIFIER),
            ("*.factors", MODIFIER),
            ("*.beaten_at_percent", (1.0, 100.0)),
            ("units.*.stands", (1.0, 12.0)),
            ("units.*.men", MEN),
            ("units.gunners", MEN),
            ("units.most_in_a_brigade", (1.0, 255.0)),
            ("troops.*.stands", (1.0, 12.0)),
            ("troops.*.plus", MODIFIER),
            ("combat.militia_lancers", MODIFIER),
            ("bases", BASE),
            ("movement.rough", SHARE_OF_A_MOVE),
            ("movement.formation_change", SHARE_OF_A_MOVE),
            ("movement.keep_off", GAP),
            ("movement.contact", GAP),
            ("fire.dice_a_stand", DICE),
            ("fire.shot_dice", DICE),
            ("fire.canister_dice", DICE),
            ("fire.arc", ARC),
            ("fire.enfilade_arc", ARC),
            ("fire.behind_wall", GAP),
            ("morale.panic_within", (0.0, 600.0)),
            ("morale.worn_at_percent", (1.0, 100.0)),
            ("morale.min_losses_to_be_worn", (1.0, 100.0)),
            ("morale.low_bonus_up_to", (1.0, 5.0)),
            ("combat.each_casualty", MODIFIER),
            ("victory.still_turns", (1.0, 255.0)),
        ],
        whole_numbers: (0.0, 255.0),
    };

    const ROW_TABLES: &'static [(RowKind, &'static str)] = &[
        (RowKind::Troops, "troops"),
        (RowKind::Weapon, "weapons"),
        (RowKind::Class, "us.classes"),
        (RowKind::Class, "mexican.classes"),
    ];

    fn common(&self) -> CommonCharts {
        self.common
    }

    fn check(&self, faults: &mut Faults) {
        for &nation in Nation::VARIANTS {
            let army = self.army(nation);
            let name = nation.name();
            faults.unless_row(&format!("{name}.usual_class"), "class", &army.classes, &army.usual_class);
            let factors =
                Factor::VARIANTS.iter().filter(|factor| factor.is_printed_for(nation)).map(|factor| factor.name());
            faults.unless_rows(&format!("{name}.factors"), &army.factors, factors);
        }
        for (name, troops) in &self.troops {
            let path = format!("troops.{name}");
            let must_be = format!("must be one of: {}", Kind::names().join(", "));
            faults.unless(Kind::names().contains(&troops.fights_as.as_str()), &format!("{path}.fights_as"), &must_be);
            faults.unless_weapon(&path, &self.weapons, troops.weapon.as_ref());
        }
        let usual = &self.usual_weapons;
        for weapon in [&usual.infantry, &usual.cavalry, &usual.mounted_rifles, &usual.artillery] {
            faults.unless_row("usual_weapons", "weapon", &self.weapons, weapon);
        }
    }
}
