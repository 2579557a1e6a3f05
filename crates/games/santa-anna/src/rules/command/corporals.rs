//! Corporals, who take fallen leaders' places.

use adelante_engine::components::Leader;

use crate::charts::Rating;
use crate::rules::prelude::*;

pub struct CorporalTookOver {
    pub unit: UnitId,
    pub rating: Rating,
}

pub struct CorporalRose {
    pub unit: UnitId,
    pub rating: Rating,
}

/// A corporal steps into each empty leader's place, while there are corporals and men to spare.
pub fn raise(
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    leaders: Leaders,
    corporals: PerUnit<Corporals>,
    mut commands: RuleCommands,
) {
    let rating = charts.command.corporal;
    for unit in table.units().filter(|unit| unit.is_present()) {
        let mut candidates: Vec<&Man> = Vec::new();
        for &(company, posts) in &profiles.of(unit).posts {
            let members = unit.men.iter().filter(|man| leaders.company_of(man) == company);
            let filled = members.clone().filter(|man| leaders.officer(man).is_some()).count();
            candidates.extend(members.rev().filter(|man| !man.is_leader).take(posts.saturating_sub(filled)));
        }
        for man in candidates.into_iter().take(corporals.of(unit).0) {
            commands.entity(man.entity).insert((Leader, Officer { name: "Corporal".into(), rating, is_untried: true }));
            commands.change(unit.entity, |corporals: &mut Corporals| corporals.0 -= 1);
            commands.log(&CorporalTookOver { unit: unit.id, rating });
        }
    }
}

/// A six on his first command roll earns a corporal a red die. He is the lowest rated, so the last dice are his.
pub fn try_out(leaders: &Leaders, unit: &Body, command_roll: &Roll, commands: &mut RuleCommands) {
    let untried = leaders.top(unit).into_iter().filter(|leader| leader.officer.is_untried);
    for (corporal, &(_, is_six)) in untried.zip(command_roll.faces.iter().rev()) {
        let mut officer = Officer { is_untried: false, ..corporal.officer.clone() };
        if is_six {
            officer.rating.red += 1;
            commands.log(&CorporalRose { unit: unit.id, rating: officer.rating });
        }
        commands.entity(corporal.man.entity).insert(officer);
    }
}
