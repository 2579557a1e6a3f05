//! The sheets of units, brigades and armies.

use adelante_engine::UnitView;
use adelante_tabletop::components::Arm;
use bevy_ecs::prelude::With;
use bevy_ecs::system::SystemParam;

use super::casualties::men;
use super::command::led_by;
use super::prelude::*;
use crate::components::{FallingBack, Hitched, Strength};
use crate::rules::brigades::{Brigade, Brigades};
use crate::rules::command::{Leadership, Undrawn};
use crate::rules::morale::{Morale, Wear};
use crate::rules::movement::pace::Paces;
use crate::rules::officers::Officers;
use crate::rules::sequence::Stage;
use crate::rules::victory::Losses;

/// All that a unit's sheet shows.
#[derive(SystemParam)]
pub struct UnitSheets<'w, 's> {
    table: Table<'w, 's>,
    names: Names<'w>,
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    brigades: Brigades<'w, 's>,
    officers: Officers<'w, 's>,
    paces: Paces<'w, 's>,
    morale: Morale<'w, 's>,
    wear: Wear<'w, 's>,
    strengths: Query<'w, 's, &'static Strength>,
    hitched: Query<'w, 's, (), With<Hitched>>,
    falling_back: Query<'w, 's, (), With<FallingBack>>,
}

pub fn describe(InMut(views): InMut<[UnitView]>, sheets: UnitSheets) {
    for view in views {
        let unit = sheets.table.unit(view.id);
        view.summary = capitalised(&sheets.summary(unit));
        if unit.is_present() {
            view.sheet = sheets.rows(unit);
        }
    }
}

impl UnitSheets<'_, '_> {
    /// "regular infantry · line · muskets, 8″ · morale 3".
    fn summary(&self, unit: &Body) -> String {
        let profile = self.profiles.of(unit);
        let kind = profile.own_type.as_deref().unwrap_or(profile.kind.name()).replace('-', " ");
        if profile.is_officer() {
            return format!("{kind} · morale bonus {}", self.officers.bonus(unit));
        }
        let stance = match unit.arm {
            _ if unit.house.is_some() => "in a house",
            Arm::Gun if self.hitched.contains(unit.entity) => "limbered",
            Arm::Gun => "in action",
            _ => unit.formation.phrase(),
        };
        let weapon = match &profile.weapon {
            Some((name, weapon)) => format!(" · {}s, {}", name.replace('-', " "), inches(weapon.range)),
            None => String::new(),
        };
        let (class, _) = &profile.class;
        format!("{class} {kind} · {stance}{weapon} · morale {}", self.morale.rating(unit))
    }

    fn rows(&self, unit: &Body) -> Vec<Line> {
        let mut rows = Vec::new();
        if let Some(brigade) = self.brigades.of(unit) {
            rows.push(Line::new(&brigade.name, brigade.card.to_string(), Rule::Units));
        }
        rows.push(Line::new("A move", inches(self.paces.of(unit).full), Rule::Movement));
        if self.profiles.is_officer(unit) {
            rows.push(Line::new("Leads units within", inches(self.charts.officers_reach), Rule::Officers));
            return rows;
        }
        let leadership = Leadership::of(&self.table, &self.charts, &self.profiles, &self.officers, unit);
        let label = format!("Moves, {}", led_by(leadership.officer, &self.names));
        rows.push(Line::new(label, percent(leadership.stays_put_on.chance_to_move()), Rule::Response));
        self.add_morale(unit, &mut rows);
        self.add_strength(unit, &mut rows);
        if let Some(gun) = self.profiles.of(unit).gun() {
            rows.push(Line::new("Canister", inches(gun.canister), Rule::Ranges));
        }
        rows
    }

    fn add_morale(&self, unit: &Body, rows: &mut Vec<Line>) {
        let test = self.morale.test(&self.table, unit);
        let mut label = format!("Passes, at {}", test.rating);
        if let Some(officer) = test.officer {
            label += &format!(", {} {}", self.names.unit(officer.id), test.bonus);
        }
        rows.push(Line::new(label, percent(test.chance()), Rule::Tests));
        let stands = self.morale.test_to_stand(&self.table, unit).chance();
        if stands > test.chance() {
            rows.push(Line::new("Stands, in its cover", percent(stands), Rule::Tests));
        }
        if self.falling_back.contains(unit.entity) {
            let rallies = self.morale.test_to_rally(&self.table, unit).chance();
            rows.push(Line::new("Rallies", percent(rallies), Rule::Rallying));
        }
    }

    fn add_strength(&self, unit: &Body, rows: &mut Vec<Line>) {
        let Ok(&Strength(strength)) = self.strengths.get(unit.entity) else { return };
        let losses_to_come = self.wear.losses_until_worn(unit);
        if (1..strength).contains(&losses_to_come) {
            rows.push(Line::new("Worn after losing", men(losses_to_come), Rule::FallingBack));
        }
        let casualties = self.profiles.of(unit).casualties_by_stand(strength);
        let mut stands = casualties.len().to_string();
        if let Some(carried @ 1..) = casualties.last() {
            stands += &format!(", the last {carried} down");
        }
        rows.push(Line::new("Stands", stands, Rule::Casualties));
    }
}

pub fn of_brigade(brigade: &Brigade, stage: Stage, undrawn: &Undrawn) -> Vec<Line> {
    let state = match stage.moving_brigade() {
        Some(moving) if moving == brigade.id => ", moving now",
        Some(_) if undrawn.0.contains(&brigade.id) => ", still to come",
        _ => "",
    };
    vec![Line::new("Card", format!("{}{state}", brigade.card), Rule::Sequence)]
}

pub fn of_army(Losses { lost, units, beaten_at }: Losses) -> Vec<Line> {
    vec![Line::new("Units lost", format!("{lost} of {units}; beaten at {beaten_at}"), Rule::Victory)]
}
