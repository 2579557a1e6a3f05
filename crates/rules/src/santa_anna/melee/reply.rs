//! The two questions that break into a charge: its target's one shot in reply, and the winner's pursuit.

use super::{Clash, Joined, charge};
use crate::santa_anna::fire::volley::{self, Occasion};
use crate::santa_anna::fire::why_silent;
use crate::santa_anna::prelude::*;
use crate::santa_anna::sequence::{Interrupt, Yielded};

#[derive(Event)]
pub struct Reached(pub Clash);

pub fn plugin(world: &mut World) {
    world.add_observer(reach);
}

pub fn may_reply(table: &Table, defender: &Troop) -> bool {
    defender.points.count > 0 && why_silent(table, defender, true).is_none()
}

fn reach(reached: On<Reached>, umpire: Umpire, mut commands: Commands) {
    let (table, clash) = (umpire.table(), reached.0);
    let (charger, defender) = (table.troop(clash.charger), table.troop(clash.defender));
    if may_reply(&table, defender) && volley::measure(&table, defender, charger, Occasion::Charged).is_ok() {
        commands.insert_resource(Interrupt::Charged(clash));
    } else {
        commands.trigger(Joined(clash));
    }
}

pub fn offer_reply(table: &Table, clash: Clash) -> (SideId, String, Vec<Choice>) {
    let (charger, defender) = (table.troop(clash.charger), table.troop(clash.defender));
    let choices = [
        Action::FireAtCharger
            .button(
                defender.subject(),
                "Fire at the charge",
                "One point. If the charger stands it, you fight unloaded.",
            )
            .foremost(),
        Action::Decline.choice(defender.subject(), Gesture::Pass, "Hold fire", "Meet the charge with loaded weapons."),
    ];
    (
        defender.side,
        format!("is charged: will {} fire at {}?", defender.name, charger.name),
        choices.map(|choice| choice.answering("When charged")).into(),
    )
}

pub fn offer_pursuit(winner: &Troop, loser: &Troop) -> (SideId, String, Vec<Choice>) {
    let choices = [
        Action::Pursue.button(winner.subject(), "Pursue", "It pays for the moves, and fights again.").foremost(),
        Action::Decline.choice(winner.subject(), Gesture::Pass, "Let them go", "It keeps its points."),
    ];
    (
        winner.side,
        format!("has won a melee: will {} pursue {}?", winner.name, loser.name),
        choices.map(|choice| choice.answering("After winning a melee")).into(),
    )
}

pub fn check(table: &Table, accepts: bool) -> Ruling {
    match (table.interrupt.ok_or("Nothing is being asked.")?, accepts) {
        (Interrupt::Charged(clash), true) => {
            let (preview, volley) =
                volley::measure(table, table.troop(clash.defender), table.troop(clash.charger), Occasion::Charged)?;
            Ok(Checked::new(preview)
                .then(Spent(clash.defender, 1))
                .then(Yielded::Answer)
                .then(volley)
                .then(Joined(clash)))
        }
        (Interrupt::Charged(clash), false) => {
            Ok(Checked::new(Preview::new("Hold fire, and fight")).then(Yielded::Answer).then(Joined(clash)))
        }
        (Interrupt::Pursuit { winner, loser }, true) => charge::check(table, table.troop(winner), table.troop(loser)),
        (Interrupt::Pursuit { .. }, false) => Ok(Checked::new(Preview::new("Let them go")).then(Yielded::Answer)),
    }
}
