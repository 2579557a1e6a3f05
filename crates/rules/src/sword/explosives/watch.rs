//! Standing orders, which spare a side from being asked about its mines: the question would give them away.

use adelante_engine::Key;

use crate::sword::Trigger;
use crate::sword::charts::BlastSize;
use crate::sword::prelude::*;

const USUAL_FIGURES: u32 = 5;
const MAX_FIGURES: u32 = 40;
const WIDEST: u32 = 24;

/// "Set it off when a vehicle, or so many figures, come within so many inches."
#[derive(Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
pub struct Watch {
    pub trigger: Trigger,
    pub figures: u32,
    pub radius: u32,
}

impl Watch {
    /// Watches the ground that a blast would reach.
    pub fn over(size: BlastSize, trigger: Trigger) -> Self {
        Self { trigger, figures: USUAL_FIGURES, radius: (size.reach() as u32).clamp(1, WIDEST) }
    }

    /// Reads the answers to [`Watch::asking`].
    pub fn from_order(order: &Order) -> Result<Self, Refusal> {
        Ok(Self { trigger: trigger_in(order), figures: order.number(0)?, radius: order.number(1)? })
    }

    /// Adds the fields that set a standing order, starting from this one.
    pub fn asking(self, choice: Choice) -> Choice {
        asking_trigger(choice, self.trigger)
            .asking("Figures", FieldKind::Number { min: 1, max: MAX_FIGURES, usual: self.figures })
            .asking("Within inches", FieldKind::Number { min: 1, max: WIDEST, usual: self.radius })
    }

    pub fn is_met(self, table: &Table, owner: SideId, at: Point) -> bool {
        let is_near = |base: &Base| within(base.gap_to_point(at), self.radius.into());
        let men = || table.enemies_of(owner).flat_map(|troop| &troop.men).filter_map(|man| man.base).filter(is_near);
        let has_crowd = || men().count() >= self.figures as usize;
        let has_vehicle =
            || table.enemies_of(owner).any(|troop| troop.arm() == Arm::Vehicle && troop.bases().any(|b| is_near(&b)));
        match self.trigger {
            Trigger::Never => false,
            Trigger::Either => has_crowd() || has_vehicle(),
            Trigger::Figures => has_crowd(),
            Trigger::Vehicle => has_vehicle(),
        }
    }

    pub fn describe(self) -> String {
        let (men, near) = (counted(self.figures as usize, "figure"), inches(self.radius.into()));
        match self.trigger {
            Trigger::Never => "waits for your word".into(),
            Trigger::Either => format!("waits for a vehicle or {men} within {near}"),
            Trigger::Figures => format!("waits for {men} within {near}"),
            Trigger::Vehicle => format!("waits for a vehicle within {near}"),
        }
    }
}

/// Adds the field for what sets a standing order off.
pub fn asking_trigger(choice: Choice, usual: Trigger) -> Choice {
    let label = |trigger: &Trigger| match trigger {
        Trigger::Never => "Only my word",
        Trigger::Either => "Men or a vehicle",
        Trigger::Figures => "Men",
        Trigger::Vehicle => "A vehicle",
    };
    let options: Vec<(Key, String)> =
        Trigger::ALL.iter().map(|trigger| (trigger.key(), label(trigger).into())).collect();
    choice.asking("Set off by", FieldKind::Option { options, usual: usual.key() })
}

pub fn trigger_in(order: &Order) -> Trigger {
    order.option().and_then(Trigger::from_key).unwrap_or(Trigger::Never)
}
