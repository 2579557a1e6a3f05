//! Shots, and the fire chart.

use adelante_engine::Distribution;
use adelante_tabletop::text::fire::hits_scored;
use adelante_tabletop::text::marks::shot_tag;

use super::prelude::*;
use crate::charts::D6;
use crate::rules::fire::at_will::FireAtWill;
use crate::rules::fire::declare::{FireHeld, TargetNamed};
use crate::rules::fire::{CannotFire, FireDice, Gunnery, Load, Shelter, Shot, ShotFired, Silenced};
use crate::rules::morale::{Morale, Wear};

/// "canister at 3rd Infantry".
fn aim(shot: &Shot, names: &Names) -> String {
    let load = match shot.load {
        Load::SmallArms => "",
        Load::Canister => "canister ",
        Load::RoundShot => "shot ",
        Load::Shell => "shell ",
    };
    format!("{load}at {}", names.unit(shot.target))
}

/// Adds the dice and their odds to a preview.
pub fn explain_dice(dice: FireDice, preview: &mut Preview) {
    preview.line(dice.row.label(), format!("{}D6, hitting on {}", dice.count, span(dice.hits_on, D6)), Rule::Fire);
    preview.line("At least one hit", percent(dice.chance_of_any_hit()), Rule::Fire);
    preview.odds = Some(Odds::new("At least one hit", dice.chance_of_any_hit()));
    preview.distribution = Some(Distribution { noun: "hit", chances: dice.chances() });
}

pub fn preview_shot(
    InRef(TargetNamed(shot)): InRef<TargetNamed>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    gunnery: Gunnery,
    morale: Morale,
    wear: Wear,
) -> Preview {
    let firer = table.unit(shot.firer);
    let target = table.unit(shot.target);
    let mut preview = Preview::new(format!("Fire {}", aim(shot, &names)));
    preview.line("Range", inches(shot.range), Rule::Ranges);
    let full_crew = u32::from(charts.units.gunners);
    if shot.load == Load::SmallArms {
        preview.line("Stands with a clear shot", format!("{} of {}", shot.lines.len(), firer.men.len()), Rule::Fire);
    } else if gunnery.crew(firer) < full_crew {
        preview.line("A short crew", format!("{} of {full_crew} gunners", gunnery.crew(firer)), Rule::Fire);
    }
    match shot.shelter {
        Some(Shelter::Ground(cover)) => preview.line("Cover", cover.name(), Rule::Cover),
        Some(Shelter::Village) => preview.line("Cover", "in a village", Rule::Cover),
        None => {}
    }

    let hits_to_wear = wear.losses_until_worn(target) as usize;
    let fate = if hits_to_wear <= 1 { "routs" } else { "fails its test" };
    preview.line(
        format!("If hit, it {fate}"),
        percent(1.0 - morale.test_to_stand(&table, target).chance()),
        Rule::Tests,
    );
    if (2..=shot.dice.count).contains(&hits_to_wear) {
        preview.line("Failing would rout it after", counted(hits_to_wear, "hit"), Rule::FallingBack);
    }
    explain_dice(shot.dice, &mut preview);
    preview.marks.extend(shot.lines.iter().copied().map(Mark::Shot));
    preview.marks.extend(shot.lines.first().map(|line| shot_tag(*line, shot.range, shot.dice.chance_of_any_hit())));
    preview
}

pub fn preview_hold(InRef(held): InRef<FireHeld>, names: Names) -> Preview {
    Preview::new(format!("{}: hold fire", names.unit(held.0)))
}

pub fn preview_fire_at_will(InRef(order): InRef<FireAtWill>, names: Names) -> Preview {
    let mut preview = Preview::new("Fire at will");
    for shot in &order.shots {
        let label = format!("{} {}", names.unit(shot.firer), aim(shot, &names));
        preview.line(label, percent(shot.dice.chance_of_any_hit()), Rule::Fire);
        preview.marks.extend(shot.lines.iter().copied().map(Mark::Shot));
    }
    preview
}

impl Loggable for ShotFired {
    fn entry(&self, names: &Names) -> Event {
        let Self { shot, roll, hits } = self;
        let firer = names.unit(shot.firer);
        let deed = format!("{firer} fired {}", aim(shot, names));
        let result = hits_scored(*hits as usize);
        let expected = shot.dice.mean_hits();
        Event::new("fired", Rule::Fire, format!("{deed} ({}): {result}.", inches(shot.range)))
            .briefly(format!("{deed}: {result}."))
            .by(firer.side)
            .with_target(shot.target)
            .rolling([roll.clone()])
            .showing(Happening::Fired { unit: firer.id, lines: shot.lines.clone(), hits: *hits, expected })
    }
}

impl Worded for CannotFire {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::OwnSide => "That is your own side.",
            Self::AtOfficer => "Officers fall only in close combat.",
            Self::NobodyThere => "Nobody is there to shoot.",
            Self::OutOfPhase => "That cannot be done now.",
        };
        reason.into()
    }
}

pub fn why_silent(reason: Silenced) -> &'static str {
    match reason {
        Silenced::OutOfBattle => "It is out of the battle.",
        Silenced::Unarmed => "It never shoots.",
        Silenced::FallingBack => "It is falling back.",
        Silenced::HasCharged => "It charged this turn.",
        Silenced::Limbered => "It must unlimber to fire.",
        Silenced::HasMoved => "Its army's guns move or fire, and it has moved.",
    }
}
