//! The one path for orders. A rule's `check` measures an order into a plan, which is a typed event.
//! A preview words that plan, and giving the order triggers it, so both come from one measurement.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use adelante_engine::{Key, Order, Preview, Refusal};
use bevy_ecs::prelude::*;
use bevy_ecs::system::ReadOnlySystem;

use super::ReadOnly;
use crate::wording::{Names, Objection};

/// About as many orders as a player weighs for one unit.
const PLANS_KEPT: usize = 8;

type Plan = Box<dyn Any + Send>;

/// The rule for each of a game's actions.
pub struct OrderRules {
    rules: BTreeMap<Key, Box<dyn OrderRule>>,
    word_objection: ReadOnly<In<Objection>, Refusal>,
    /// The last orders that were previewed. Giving one of them need not measure it again.
    previewed: Mutex<VecDeque<(Order, Plan)>>,
}

impl OrderRules {
    pub fn new(world: &mut World) -> Self {
        let word = |In(objection): In<Objection>, names: Names| Refusal(objection.words(&names));
        Self { rules: BTreeMap::new(), word_objection: ReadOnly::new(world, word), previewed: Mutex::default() }
    }

    /// `check` is given only orders that fill in a choice on offer. Its plan needs an observer to carry it out.
    pub fn add<P: for<'a> Event<Trigger<'a>: Default>, CheckMarker, PreviewMarker>(
        &mut self,
        world: &mut World,
        action: impl Into<Key>,
        check: impl IntoSystem<InRef<'static, Order>, Result<P, Objection>, CheckMarker, System: ReadOnlySystem>,
        preview: impl IntoSystem<InRef<'static, P>, Preview, PreviewMarker, System: ReadOnlySystem>,
    ) {
        let rule = TypedRule { check: ReadOnly::new(world, check), preview: ReadOnly::new(world, preview) };
        self.rules.insert(action.into(), Box::new(rule));
    }

    pub(super) fn preview(&self, world: &World, order: &Order) -> Result<Preview, Refusal> {
        let plan = self.check(world, order)?;
        let preview = self.rule_for(order)?.preview(world, &plan);
        let mut previewed = self.previewed();
        previewed.truncate(PLANS_KEPT - 1);
        previewed.push_front((order.clone(), plan));
        Ok(preview)
    }

    pub(super) fn carry_out(&self, world: &mut World, order: &Order) -> Result<(), Refusal> {
        let previewed = self.previewed().drain(..).find(|(earlier, _)| earlier == order);
        let plan = match previewed {
            Some((_, plan)) => plan,
            None => self.check(world, order)?,
        };
        self.rule_for(order)?.trigger(world, plan);
        world.flush();
        Ok(())
    }

    pub(super) fn forget_previews(&self) {
        self.previewed().clear();
    }

    fn check(&self, world: &World, order: &Order) -> Result<Plan, Refusal> {
        self.rule_for(order)?.check(world, order).map_err(|objection| self.word_objection.run(world, objection))
    }

    fn rule_for(&self, order: &Order) -> Result<&dyn OrderRule, Refusal> {
        self.rules.get(&order.action).map(Box::as_ref).ok_or_else(|| "That cannot be done now.".into())
    }

    fn previewed(&self) -> MutexGuard<'_, VecDeque<(Order, Plan)>> {
        self.previewed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A rule, with the type of its plan hidden.
trait OrderRule: Send + Sync {
    fn check(&self, world: &World, order: &Order) -> Result<Plan, Objection>;
    fn preview(&self, world: &World, plan: &Plan) -> Preview;
    fn trigger(&self, world: &mut World, plan: Plan);
}

struct TypedRule<P: 'static> {
    check: ReadOnly<InRef<'static, Order>, Result<P, Objection>>,
    preview: ReadOnly<InRef<'static, P>, Preview>,
}

impl<P: for<'a> Event<Trigger<'a>: Default>> OrderRule for TypedRule<P> {
    fn check(&self, world: &World, order: &Order) -> Result<Plan, Objection> {
        Ok(Box::new(self.check.run(world, order)?))
    }

    fn preview(&self, world: &World, plan: &Plan) -> Preview {
        self.preview.run(world, plan.downcast_ref().expect("a rule is given its own plan"))
    }

    fn trigger(&self, world: &mut World, plan: Plan) {
        world.trigger(*plan.downcast::<P>().expect("a rule is given its own plan"));
    }
}
