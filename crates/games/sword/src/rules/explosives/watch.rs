//! Standing orders, which spare a side from being asked about its mines: the question would give them away.

use adelante_engine::Refusal;

use super::bomb::{BombWatched, Bombs};
use super::mines::{MineWatched, Mines};
use crate::charts::BlastSize;
use crate::keys::Trigger;
use crate::rules::prelude::*;
use crate::rules::troop::units_round_point;

const USUAL_FIGURES: u32 = 5;
const MAX_FIGURES: u32 = 40;
const MAX_RADIUS: u32 = 24;

/// "Set it off when a vehicle, or so many figures, come within so many inches."
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub trigger: Trigger,
    pub figures: u32,
    pub radius: u32,
    /// Whether it holds while any of its owner's men is as near. A mine does so until it is given terms of its own.
    #[serde(default)]
    pub spares_friends: bool,
}

impl Watch {
    /// Watches the ground that a blast would reach.
    pub fn over(size: BlastSize, trigger: Trigger) -> Self {
        Self {
            trigger,
            figures: USUAL_FIGURES,
            radius: (size.reach() as u32).clamp(1, MAX_RADIUS),
            spares_friends: false,
        }
    }

    /// Reads the answers to [`Watch::asking`].
    pub fn from_order(order: &Order) -> Result<Self, Refusal> {
        Ok(Self {
            trigger: trigger_in(order),
            figures: order.number(0)?,
            radius: order.number(1)?,
            spares_friends: false,
        })
    }

    /// Adds the fields that set a standing order, starting from this one.
    pub fn asking(self, choice: Choice) -> Choice {
        asking_trigger(choice, self.trigger)
            .asking("figures", FieldKind::Number { min: 1, max: MAX_FIGURES, usual: self.figures })
            .asking("within-inches", FieldKind::Number { min: 1, max: MAX_RADIUS, usual: self.radius })
    }

    pub fn is_met(self, table: &Table, owner: SideId, at: Point) -> bool {
        let radius = Inches::from(self.radius);
        if self.spares_friends && !men_near(table, owner, at, radius).is_empty() {
            return false;
        }
        let is_near = |base: Base| within(base.gap_to_point(at), radius);
        let mut men = 0;
        let mut has_vehicle = false;
        for enemy in units_round_point(table, at, radius).filter(|unit| unit.side != owner && unit.is_present()) {
            men += enemy.men.iter().filter(|man| man.base.is_some_and(is_near)).count();
            has_vehicle |= enemy.arm == Arm::Vehicle && enemy.bases().any(is_near);
        }

        let has_crowd = men >= self.figures as usize;
        match self.trigger {
            Trigger::Never => false,
            Trigger::Either => has_crowd || has_vehicle,
            Trigger::Figures => has_crowd,
            Trigger::Vehicle => has_vehicle,
        }
    }
}

/// The bases of a side's men within some distance of a spot.
pub fn men_near(table: &Table, side: SideId, at: Point, radius: Inches) -> Vec<Base> {
    let units = units_round_point(table, at, radius).filter(|unit| unit.side == side && unit.is_present());
    units.flat_map(Body::bases).filter(|base| within(base.gap_to_point(at), radius)).collect()
}

/// A side's enemy has moved, so its standing orders are checked.
#[derive(Event)]
pub struct KeepWatch(pub SideId);

pub fn plugin(world: &mut World) {
    world.add_observer(keep_watch);
}

/// Each is checked in its turn, since one blast may leave nobody for the next.
fn keep_watch(watch: On<KeepWatch>, mines: Mines, bombs: Bombs, mut commands: Commands) {
    let side = watch.0;
    for laid in mines.of(side).iter().filter(|laid| laid.mine.due.is_none()) {
        commands.trigger(MineWatched(*laid));
    }
    if let Some((_, bomb)) = bombs.of(side)
        && bomb.watch.trigger != Trigger::Never
    {
        commands.trigger(BombWatched(*bomb));
    }
}

/// Adds the field for what sets a standing order off.
pub fn asking_trigger(choice: Choice, usual: Trigger) -> Choice {
    let options = Trigger::options().into_iter().map(|(_, trigger)| (trigger.key(), String::new())).collect();
    choice.asking("set-off-by", FieldKind::Option { options, usual: usual.key() })
}

pub fn trigger_in(order: &Order) -> Trigger {
    order.option().and_then(Trigger::from_key).unwrap_or(Trigger::Never)
}
