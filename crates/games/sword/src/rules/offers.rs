//! Who is asked and what they may do, gathered from the rules; and the choice to do nothing.

use adelante_engine::TokenId;
use adelante_tabletop::runner::PendingDecision;

use super::explosives::bomb::{self, Bombs};
use super::explosives::mines::{self, Mines};
use super::fire::{self, Gunnery};
use super::movement::MoveOffers;
use super::movement::allowance::Rolled;
use super::prelude::*;
use super::readiness::Readiness;
use super::sequence::Go;
use super::set_up::{self, SetUp, Step};
use super::victory;

/// A unit uses its go to do nothing.
#[derive(Event)]
pub struct Hold {
    pub unit: UnitId,
    pub stage: Stage,
}

/// So do all of a side's units.
#[derive(Event)]
pub struct HoldAll {
    pub side: SideId,
    pub stage: Stage,
}

/// Answers what a unit may do with a movement card or a fire card.
#[derive(SystemParam)]
pub struct Offers<'w, 's> {
    stage: Res<'w, Stage>,
    readiness: Readiness<'w, 's>,
    moves: MoveOffers<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    rolled: Query<'w, 's, &'static Unit, With<Rolled>>,
}

impl Offers<'_, '_> {
    /// Whether a unit has anything to do in this phase. It stops at the first thing that it finds.
    pub fn can_act(&self, table: &Table, unit: &Body) -> bool {
        let troop = self.gunnery.profiles.of(unit);
        match *self.stage {
            stage if self.readiness.why_idle(troop, stage).is_some() => false,
            Stage::Move => self.moves.has_any(table, troop),
            _ => fire::has_offer(table, &self.gunnery, troop),
        }
    }

    /// The unit that has rolled its dice first, and must move before any other.
    pub fn must_move_first(&self, table: &Table, side: SideId) -> Option<UnitId> {
        let rolled = self.rolled.iter().filter(|unit| unit.side == side).map(|unit| unit.id);
        rolled.filter(|unit| self.can_act(table, table.unit(*unit))).min()
    }

    fn for_unit(&self, table: &Table, troop: Troop) -> Vec<Choice> {
        let must_wait = self.must_move_first(table, troop.side).is_some_and(|first| first != troop.id);
        let mut choices = match *self.stage {
            stage if must_wait || self.readiness.why_idle(troop, stage).is_some() => Vec::new(),
            Stage::Move => self.moves.for_unit(table, troop),
            _ => fire::offer(table, &self.gunnery, troop),
        };
        if !choices.is_empty() {
            choices.push(Action::Hold.choice(troop.subject(), Gesture::Pass));
        }
        choices
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(hold);
    world.add_observer(hold_all);
}

/// The sequence of play gives the go only to a side that has something to do with it.
pub fn question(table: Table, stage: Res<Stage>, go: Option<Res<Go>>, set_up: Res<SetUp>) -> Option<PendingDecision> {
    let side = go?.side;
    if *stage != Stage::SetUp {
        return Some(PendingDecision { side, is_set_up: false, is_private: false });
    }
    let step = set_up.step()?;
    let is_private = set_up::draws_defence_cards(&table, step.side()) && !matches!(step, Step::OrderOfMarch(_));
    Some(PendingDecision { side: step.side(), is_set_up: true, is_private })
}

pub fn unit_choices(In(unit): In<UnitId>, table: Table, offers: Offers, set_up: Res<SetUp>) -> Vec<Choice> {
    let troop = offers.gunnery.profiles.of(table.unit(unit));
    match *offers.stage {
        Stage::SetUp => set_up::offer_to_unit(&table, &offers.gunnery.charts, &set_up, troop),
        Stage::Claim => Vec::new(),
        _ => offers.for_unit(&table, troop),
    }
}

pub fn side_choices(
    In(side): In<SideId>,
    table: Table,
    offers: Offers,
    set_up: Res<SetUp>,
    mines: Mines,
    bombs: Bombs,
) -> Vec<Choice> {
    let Gunnery { profiles, carriers, .. } = &offers.gunnery;
    let mut choices = match *offers.stage {
        Stage::SetUp => return set_up::offer_to_side(&table, &set_up, profiles, carriers, &mines, &bombs),
        Stage::Claim => victory::offer(),
        _ if offers.must_move_first(&table, side).is_some() => Vec::new(),
        _ => vec![Action::HoldAll.choice(Subject::Side, Gesture::PassAll)],
    };
    choices.extend(bomb::offer(&table, &bombs, side, *offers.stage));
    choices
}

/// A side may see to its mines at any of its own decisions once it is deploying, without using its go.
pub fn token_choices(In(token): In<TokenId>, stage: Res<Stage>, set_up: Res<SetUp>, mines: Mines) -> Vec<Choice> {
    if *stage == Stage::SetUp && !matches!(set_up.step(), Some(Step::Deploy(_))) {
        return Vec::new();
    }
    mines::offer(&mines, token, *stage)
}

pub fn check_hold(InRef(order): InRef<Order>, stage: Res<Stage>) -> Result<Hold, Objection> {
    Ok(Hold { unit: order.actor()?, stage: *stage })
}

pub fn check_hold_all(_: InRef<Order>, go: Res<Go>, stage: Res<Stage>) -> Result<HoldAll, Objection> {
    Ok(HoldAll { side: go.side, stage: *stage })
}

fn hold(hold: On<Hold>, table: Table, mut commands: RuleCommands) {
    commands.log(&*hold);
    commands.trigger(GoUsed::by(table.unit(hold.unit)));
}

fn hold_all(hold: On<HoldAll>, table: Table, mut commands: RuleCommands) {
    commands.log(&*hold);
    commands.trigger(GoUsed(table.army(hold.side).map(|unit| unit.entity).collect()));
}
