//! Action dice and defensive dice: a brigade rolls them, and the player gives them to its units.

use std::ops::RangeInclusive;

use adelante_engine::Ration;

use super::fire::Gunnery;
use super::prelude::*;
use crate::charts::D10;

/// What a die lets a unit do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DieUse {
    Move,
    Fire,
}

impl DieUse {
    pub fn of(charts: &Charts, face: u8) -> Self {
        if face <= charts.dice.moves_up_to { Self::Move } else { Self::Fire }
    }

    pub fn faces(self, charts: &Charts) -> RangeInclusive<u8> {
        let highest_move = charts.dice.moves_up_to.min(D10);
        if self == Self::Move { 1..=highest_move } else { highest_move + 1..=D10 }
    }
}

/// Why a unit cannot move or fire in this phase.
pub enum CannotAct {
    TakesNoOrders,
    HasMoved,
    /// Moves come before fire.
    HasFiredFirst,
    HasFired,
    TooManyMovedAndFired {
        allowed: u8,
    },
    NoDie {
        brigade: BrigadeId,
        faces: RangeInclusive<u8>,
    },
}

/// Answers what the brigades' dice allow.
#[derive(SystemParam)]
pub struct ActionDice<'w, 's> {
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    brigades: Brigades<'w, 's>,
    units: Query<'w, 's, (Has<Moved>, Has<Fired>)>,
    moved_and_fired: Query<'w, 's, (&'static Brigaded, &'static Arm), (With<Moved>, With<Fired>)>,
}

impl ActionDice<'_, '_> {
    /// In the author's first version, batteries need no dice. Nobody does for exhaustion fire.
    pub fn are_needed_by(&self, arm: Arm) -> bool {
        let is_free_gun = arm == Arm::Gun && self.charts.earlier.free_guns;
        !is_free_gun && self.stage.fire_phase() != Some(Phase::Exhaustion)
    }

    /// How many dice for one use a unit's brigade has left.
    pub fn left(&self, unit: &Body, die_use: DieUse) -> usize {
        self.brigades.of(unit).dice.iter().filter(|face| DieUse::of(&self.charts, **face) == die_use).count()
    }

    pub fn faces(&self, die_use: DieUse) -> RangeInclusive<u8> {
        die_use.faces(&self.charts)
    }

    /// The dice that a unit must share with the rest of its brigade.
    pub fn ration(&self, unit: &Body, die_use: DieUse) -> Option<Ration> {
        if !self.are_needed_by(unit.arm) {
            return None;
        }
        Some(Ration { left: self.left(unit, die_use), shortage: String::new() })
    }

    pub fn allow_move(&self, unit: &Body) -> Result<(), CannotAct> {
        let (has_moved, has_fired) = self.units.get(unit.entity).unwrap_or_default();
        if unit.takes_no_orders {
            return Err(CannotAct::TakesNoOrders);
        }
        if has_moved {
            return Err(CannotAct::HasMoved);
        }
        if has_fired {
            return Err(CannotAct::HasFiredFirst);
        }
        self.have_die(unit, DieUse::Move)
    }

    pub fn allow_fire(&self, unit: &Body) -> Result<(), CannotAct> {
        let (has_moved, has_fired) = self.units.get(unit.entity).unwrap_or_default();
        if unit.takes_no_orders {
            return Err(CannotAct::TakesNoOrders);
        }
        if has_fired {
            return Err(CannotAct::HasFired);
        }
        let allowed = self.charts.dice.movers_that_fire;
        if has_moved && self.are_needed_by(unit.arm) && self.movers_that_fired(unit) >= allowed.into() {
            return Err(CannotAct::TooManyMovedAndFired { allowed });
        }
        self.have_die(unit, DieUse::Fire)
    }

    fn movers_that_fired(&self, unit: &Body) -> usize {
        let brigade = self.brigades.of(unit).id;
        self.moved_and_fired.iter().filter(|(of, arm)| of.0 == brigade && self.are_needed_by(**arm)).count()
    }

    fn have_die(&self, unit: &Body, die_use: DieUse) -> Result<(), CannotAct> {
        if self.are_needed_by(unit.arm) && self.left(unit, die_use) == 0 {
            return Err(CannotAct::NoDie { brigade: self.brigades.of(unit).id, faces: self.faces(die_use) });
        }
        Ok(())
    }
}

/// A unit does something in this phase, and its brigade gives up the die that it needs.
#[derive(Event)]
pub struct DieSpent {
    pub unit: UnitId,
    pub die_use: DieUse,
}

pub struct FirePhaseBegan {
    pub side: SideId,
    pub phase: Phase,
}

pub struct DiceRolled<'a> {
    pub sheet: Sheet<'a>,
    pub phase: Phase,
    pub roll: &'a Roll,
    pub shots: usize,
}

/// What each face of an action die allows.
pub struct ActionFaces {
    pub moves: RangeInclusive<u8>,
    pub fires: RangeInclusive<u8>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(spend);
}

/// Opens a fire phase. After the first, a brigade that has nothing to fire at does not trouble to roll.
pub fn roll(table: Table, dice: ActionDice, gunnery: Gunnery, active: Res<Active>, mut commands: RuleCommands) {
    let Some(phase) = dice.stage.fire_phase() else { return };
    let side = phase.firer(active.0);
    let units_of = |sheet: &Sheet| {
        dice.brigades.units_of(sheet.id).into_iter().map(|id| table.unit(id)).filter(|unit| unit.is_present())
    };
    let has_target = |unit: &Body| !unit.takes_no_orders && gunnery.targets(&table, unit, phase).next().is_some();
    let mut sheets: Vec<Sheet> = dice.brigades.in_the_field(side).collect();
    sheets.retain(|sheet| units_of(sheet).any(|unit| phase == Phase::Action || has_target(unit)));
    if !sheets.is_empty() {
        commands.log(&FirePhaseBegan { side, phase });
    }
    for sheet in sheets {
        let units = units_of(&sheet).filter(|unit| dice.are_needed_by(unit.arm)).count();
        let Some(throw) = throw_for(&dice.charts, phase, units) else { continue };
        let mut roll = commands.roll(sheet.thrower(), throw);
        roll.faces.sort();
        let fires = dice.faces(DieUse::Fire);
        let shots = roll.values().filter(|face| fires.contains(face)).count();
        commands.log(&DiceRolled { sheet, phase, roll: &roll, shots });
        let usable = roll.values().filter(|face| phase == Phase::Action || fires.contains(face));
        commands.entity(sheet.entity).insert(DiceInHand(usable.collect()));
    }
}

/// The dice of a brigade with so many units that need them.
fn throw_for(charts: &Charts, phase: Phase, units: usize) -> Option<Throw> {
    let faces = ActionFaces { moves: DieUse::Move.faces(charts), fires: DieUse::Fire.faces(charts) };
    match phase {
        Phase::Action => Some(Throw::new("Action dice", units + usize::from(charts.dice.spare), D10).needing(faces)),
        Phase::Defensive => Some(
            Throw::new("Defensive dice", charts.dice.defensive.into(), D10)
                .at_least(*faces.fires.start(), "fires")
                .hoped_for(Purpose::Command),
        ),
        Phase::Exhaustion => None,
    }
}

fn spend(spent: On<DieSpent>, table: Table, dice: ActionDice, mut commands: Commands) {
    let unit = table.unit(spent.unit);
    match spent.die_use {
        DieUse::Move => commands.entity(unit.entity).insert(Moved),
        DieUse::Fire => commands.entity(unit.entity).insert(Fired),
    };
    let sheet = dice.brigades.of(unit);
    let faces = dice.faces(spent.die_use);
    if dice.are_needed_by(unit.arm)
        && let Some(die) = sheet.dice.iter().position(|face| faces.contains(face))
    {
        let mut left = sheet.dice.to_vec();
        left.remove(die);
        commands.entity(sheet.entity).insert(DiceInHand(left));
    }
}
