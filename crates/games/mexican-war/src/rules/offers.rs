//! Who is asked and what they may do, gathered from the rules; and the choice to do nothing.

use adelante_tabletop::deploy;
use adelante_tabletop::runner::PendingDecision;

use super::brigades::{Brigade, Brigades};
use super::combat::charge;
use super::command::Undrawn;
use super::fire::declare::{self, Declarations};
use super::movement::pace::Paces;
use super::movement::{Movers, advance, march};
use super::prelude::*;
use super::sequence::Finished;

/// All that is read to find who has a choice.
#[derive(SystemParam)]
pub struct Offers<'w, 's> {
    table: Table<'w, 's>,
    stage: Res<'w, Stage>,
    undrawn: Res<'w, Undrawn>,
    profiles: Profiles<'w, 's>,
    brigades: Brigades<'w, 's>,
    movers: Movers<'w, 's>,
    declarations: Declarations<'w, 's>,
}

impl Offers<'_, '_> {
    /// The side that this stage asks, if it asks one.
    fn side(&self) -> Option<SideId> {
        match *self.stage {
            Stage::SetUp(side) | Stage::Declare(_, side) => Some(side),
            Stage::Movement(brigade) => Some(self.brigades.get(brigade).side),
            _ => None,
        }
    }

    /// Whether it can do anything but pass.
    fn has_any(&self, side: SideId) -> bool {
        let table = &self.table;
        match *self.stage {
            Stage::SetUp(_) => table.army(side).any(|unit| self.deployment(unit).is_some()),
            Stage::Movement(brigade) => {
                let is_free_general = |unit| self.movers.can_act(unit) && self.brigades.is_unattached(table, unit);
                self.brigade_can_act(self.brigades.get(brigade))
                    || self.is_last_card(side) && table.army(side).any(is_free_general)
            }
            Stage::Declare(salvo, _) => self.declarations.undeclared(table, salvo, side).next().is_some(),
            _ => false,
        }
    }

    fn deployment(&self, unit: &Body) -> Option<Choice> {
        let profile = self.profiles.of(unit);
        if !profile.is_deployable {
            return None;
        }
        deploy::offer(&self.table, unit, Action::Deploy, profile.formations())
    }

    fn brigade_can_act(&self, brigade: &Brigade) -> bool {
        let mut members = brigade.present(&self.table);
        members.any(|unit| self.movers.can_act(unit) && !self.brigades.is_unattached(&self.table, unit))
    }

    fn is_last_card(&self, side: SideId) -> bool {
        self.undrawn.0.iter().all(|brigade| self.brigades.get(*brigade).side != side)
    }

    /// Generals go along with any card, but hold the game up only on their side's last.
    fn moves_on_card(&self, unit: &Body, brigade: &Brigade) -> bool {
        if self.brigades.is_unattached(&self.table, unit) {
            return self.is_last_card(brigade.side) || self.brigade_can_act(brigade);
        }
        brigade.members.contains(&unit.id)
    }
}

pub fn question(offers: Offers) -> Option<PendingDecision> {
    let side = offers.side().filter(|side| offers.has_any(*side))?;
    Some(PendingDecision { side, is_set_up: matches!(*offers.stage, Stage::SetUp(_)), is_private: false })
}

/// A side with nothing left to place, move or fire is not asked.
pub fn skip_idle_question(offers: Offers, mut commands: Commands) {
    if offers.side().is_some_and(|side| !offers.has_any(side)) {
        commands.trigger(Finished);
    }
}

pub fn unit_choices(In(unit): In<UnitId>, offers: Offers, paces: Paces) -> Vec<Choice> {
    let Offers { table, movers, .. } = &offers;
    let unit = table.unit(unit);
    let mut choices = Vec::new();
    match *offers.stage {
        Stage::SetUp(_) => choices.extend(offers.deployment(unit)),
        Stage::Movement(brigade) if offers.moves_on_card(unit, offers.brigades.get(brigade)) => {
            if let Some(orders) = movers.marching_orders(unit) {
                let profile = offers.profiles.of(unit);
                choices.push(march::offer(table, unit, profile));
                choices.extend(charge::offer(table, &paces, unit, profile, orders));
            }
            choices.extend(movers.drill(unit).map(|drill| drill.action().button(unit.subject())));
        }
        Stage::Declare(salvo, _) => choices.extend(declare::offer(table, &offers.declarations, unit, salvo)),
        _ => {}
    }
    choices
}

pub fn side_choices(
    _: In<SideId>,
    table: Table,
    stage: Res<Stage>,
    brigades: Brigades,
    profiles: Profiles,
    movers: Movers,
) -> Vec<Choice> {
    let mut choices = Vec::new();
    match *stage {
        Stage::Movement(brigade) => choices.extend(advance::offer(&table, &profiles, &movers, brigades.get(brigade))),
        Stage::Declare(..) => choices.push(Action::FireAtWill.button(Subject::Side).foremost()),
        _ => {}
    }
    choices.push(Action::Done.choice(Subject::Side, Gesture::PassAll));
    choices
}

pub fn check_pass(_: InRef<Order>) -> Result<Finished, Objection> {
    Ok(Finished)
}
