//! Brigades, on whose sheets all losses go.

use adelante_engine::components::Unit;

use super::prelude::*;
use super::profiles::Profiles;

/// One brigade's data sheet.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub entity: Entity,
    pub id: BrigadeId,
    pub side: SideId,
    pub starting_level: u32,
    /// Its efficiency level; 0 once it has left the field.
    pub level: u32,
    /// What the class of the unit that was asked about adds to that, for morale and melee.
    pub for_class: i32,
    pub unassessed: Losses,
    pub dice: &'a [u8],
}

impl Sheet<'_> {
    /// Its dice go by the name of its brigade.
    pub fn thrower(&self) -> Thrower {
        Thrower { side: Some(self.side), unit: None, command: Some(self.id.0 as usize) }
    }
}

/// Finds brigades' sheets and their units.
#[derive(SystemParam)]
pub struct Brigades<'w, 's> {
    sheets: Query<'w, 's, (Entity, &'static Brigadier, &'static Efficiency, &'static Unassessed, &'static DiceInHand)>,
    members: Query<'w, 's, (&'static Unit, &'static Brigaded)>,
    profiles: Profiles<'w, 's>,
}

impl Brigades<'_, '_> {
    pub fn get(&self, id: BrigadeId) -> Sheet<'_> {
        self.unsorted().find(|sheet| sheet.id == id).expect("the rules name only brigades that exist")
    }

    /// The brigade that a unit is in.
    pub fn of(&self, unit: &Body) -> Sheet<'_> {
        Sheet { for_class: self.profiles.class(unit).efficiency.into(), ..self.get(self.id_of(unit)) }
    }

    pub fn id_of(&self, unit: &Body) -> BrigadeId {
        let (_, brigaded) = self.members.get(unit.entity).expect("every unit is in a brigade");
        brigaded.0
    }

    /// Every brigade, in order.
    pub fn all(&self) -> Vec<Sheet<'_>> {
        let mut sheets: Vec<Sheet> = self.unsorted().collect();
        sheets.sort_by_key(|sheet| sheet.id);
        sheets
    }

    /// A side's brigades that are still in the field.
    pub fn in_the_field(&self, side: SideId) -> impl Iterator<Item = Sheet<'_>> {
        self.all().into_iter().filter(move |sheet| sheet.side == side && sheet.level > 0)
    }

    /// A brigade's units, in order.
    pub fn units_of(&self, brigade: BrigadeId) -> Vec<UnitId> {
        let members = self.members.iter().filter(|(_, brigaded)| brigaded.0 == brigade);
        let mut units: Vec<UnitId> = members.map(|(unit, _)| unit.id).collect();
        units.sort();
        units
    }

    fn unsorted(&self) -> impl Iterator<Item = Sheet<'_>> {
        self.sheets.iter().map(|(entity, brigadier, level, unassessed, dice)| Sheet {
            entity,
            id: brigadier.id,
            side: brigadier.side,
            starting_level: brigadier.starting_level,
            level: level.0,
            for_class: 0,
            unassessed: unassessed.0,
            dice: &dice.0,
        })
    }
}

/// A brigade records a loss.
#[derive(Event)]
pub struct Suffered {
    pub brigade: BrigadeId,
    pub losses: Losses,
}

pub fn plugin(world: &mut World) {
    world.add_observer(record_loss);
}

fn record_loss(suffered: On<Suffered>, brigades: Brigades, mut commands: Commands) {
    let sheet = brigades.get(suffered.brigade);
    commands.entity(sheet.entity).insert(Unassessed(sheet.unassessed + suffered.losses));
}
