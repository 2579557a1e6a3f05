//! The two questions that break into a charge: its target's one shot in reply, and the winner's pursuit.

use super::{Clash, Fight};
use crate::rules::fire::volley::{self, Occasion, Volley};
use crate::rules::fire::{CannotFire, Gunnery};
use crate::rules::prelude::*;
use crate::rules::sequence::Interrupt;

/// A charger has come into contact.
#[derive(Event)]
pub struct Reached(pub Clash);

#[derive(Event)]
pub struct FireAtCharger {
    pub clash: Clash,
    pub volley: Volley,
}

#[derive(Event)]
pub enum Declined {
    ToFire(Clash),
    ToPursue,
}

pub fn plugin(world: &mut World) {
    world.add_observer(reach);
    world.add_observer(fire_at_charger);
    world.add_observer(decline);
}

pub fn may_reply(gunnery: &Gunnery, defender: &Body, points: &Points) -> bool {
    points.count > 0 && gunnery.may_fire_at_charger(defender)
}

fn reply(table: &Table, gunnery: &Gunnery, clash: Clash) -> Result<Volley, Objection> {
    volley::measure(table, gunnery, table.unit(clash.defender), table.unit(clash.charger), Occasion::Charged)
}

fn reach(reached: On<Reached>, table: Table, gunnery: Gunnery, points: PerUnit<Points>, mut commands: Commands) {
    let Reached(clash) = *reached;
    let defender = table.unit(clash.defender);
    if may_reply(&gunnery, defender, points.of(defender)) && reply(&table, &gunnery, clash).is_ok() {
        commands.insert_resource(Interrupt::Charged(clash));
    } else {
        commands.trigger(Fight(clash));
    }
}

pub fn offer(interrupt: Interrupt, unit: &Body) -> Vec<Choice> {
    if unit.id != interrupt.asks() {
        return Vec::new();
    }
    let accept = match interrupt {
        Interrupt::Charged(_) => Action::FireAtCharger,
        Interrupt::Pursuit { .. } => Action::Pursue,
    };
    vec![accept.button(unit.subject()).foremost(), Action::Decline.choice(unit.subject(), Gesture::Pass)]
}

pub fn check_fire(
    _: InRef<Order>,
    table: Table,
    gunnery: Gunnery,
    interrupt: Option<Res<Interrupt>>,
) -> Result<FireAtCharger, Objection> {
    let Some(&Interrupt::Charged(clash)) = interrupt.as_deref() else { return Err(CannotFire::NoShot.into()) };
    Ok(FireAtCharger { clash, volley: reply(&table, &gunnery, clash)? })
}

fn fire_at_charger(order: On<FireAtCharger>, mut commands: Commands) {
    commands.trigger(Spent::a_point(order.clash.defender));
    commands.remove_resource::<Interrupt>();
    commands.trigger(order.volley.clone());
    commands.trigger(Fight(order.clash));
}

pub fn check_decline(_: InRef<Order>, interrupt: Option<Res<Interrupt>>) -> Result<Declined, Objection> {
    Ok(match interrupt.as_deref() {
        Some(&Interrupt::Charged(clash)) => Declined::ToFire(clash),
        _ => Declined::ToPursue,
    })
}

fn decline(declined: On<Declined>, mut commands: Commands) {
    commands.remove_resource::<Interrupt>();
    if let Declined::ToFire(clash) = *declined {
        commands.trigger(Fight(clash));
    }
}
