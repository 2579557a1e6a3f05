//! Leaders' posts, corporals and the command roll.

use std::fmt;

use adelante_engine::Distribution;
use adelante_tabletop::components::Post;

use super::prelude::*;
use crate::charts::Rating;
use crate::components::Dismayed;
use crate::rules::command::TakePost;
use crate::rules::command::corporals::{CorporalRose, CorporalTookOver};
use crate::rules::command::leaders::Leaders;
use crate::rules::command::points::{CommandRolled, CommandTerms, Doubled, Quartered, Terms};

/// "2 white, 1 red".
pub fn dice_in_words(dice: Rating) -> String {
    format!("{} white, {} red", dice.white, dice.red)
}

fn place(post: Post) -> &'static str {
    match post {
        Post::Front => "the front",
        Post::Ranks => "the ranks",
        Post::Rear => "behind",
    }
}

/// "× 2 in a building", "× ¼ colours lost".
fn scalings(terms: &Terms) -> impl Iterator<Item = &'static str> {
    let doubled = terms.doubled.map(|reason| match reason {
        Doubled::InABuilding => "× 2 in a building",
        Doubled::InASecureFort => "× 2 in a secure fort",
        Doubled::ColoursInFront => "× 2 colours in front",
    });
    let quartered = terms.quartered.map(|reason| match reason {
        Quartered::Dismayed(Dismayed::ColoursLost) => "× ¼ colours lost",
        Quartered::Dismayed(Dismayed::RunningFromHorse) => "× ¼ running from horse",
        Quartered::BuildingOnFire => "× ¼ building on fire",
    });
    doubled.into_iter().chain(quartered)
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("sixes count")?;
        scalings(self).try_for_each(|scaling| write!(f, ", {scaling}"))
    }
}

pub fn preview_post(
    InRef(order): InRef<TakePost>,
    table: Table,
    names: Names,
    leaders: Leaders,
    terms: CommandTerms,
) -> Preview {
    let unit = table.unit(order.unit);
    let dice = leaders.command_dice(unit, order.post);
    let terms = terms.of(&table, unit, order.post);
    let mut preview = Preview::new(format!("{}: lead from {}", names.unit(unit.id), place(order.post)));
    preview.line("Dice", dice_in_words(dice), Rule::CommandDice);
    for bonus in &terms.bonuses {
        preview.line(bonus.to_string(), "", Rule::CommandDice);
    }
    for scaling in scalings(&terms) {
        preview.line(scaling, "", Rule::CommandDice);
    }
    preview.distribution = Some(Distribution { noun: "point", chances: terms.chances(dice) });
    preview
}

impl Loggable for TakePost {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("{}: now led from {}.", names.unit(self.unit), place(self.post));
        about(names, "leaders-posted", Rule::Leaders, self.unit, text)
    }
}

impl Loggable for CommandRolled<'_> {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("{}: {}.", names.unit(self.unit), points(self.points));
        about(names, "command-rolled", Rule::CommandDice, self.unit, text).rolling([self.roll.clone()])
    }
}

impl Loggable for CorporalTookOver {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("A corporal of {} took over, as {}.", names.unit(self.unit), self.rating);
        about(names, "corporal-took-over", Rule::Leaders, self.unit, text)
    }
}

impl Loggable for CorporalRose {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("The corporal of {} rose to {}.", names.unit(self.unit), self.rating);
        about(names, "corporal-rose", Rule::Leaders, self.unit, text)
    }
}
