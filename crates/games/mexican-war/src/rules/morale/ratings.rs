//! Morale ratings: before play, each unit rolls a D6 on the row of its class.

use adelante_tabletop::special::Roused;

use crate::rules::prelude::*;

/// The rating that each face gives.
pub struct RatingFaces(pub [u8; 6]);

pub struct RatingRolled {
    pub unit: UnitId,
    pub rating: u8,
    pub roll: Roll,
}

pub fn plugin(world: &mut World) {
    world.add_observer(roll_on_showing);
}

/// Hidden troops roll when they are first seen, or their dice would give them away.
pub fn roll_ratings(table: Table, profiles: Profiles, mut commands: RuleCommands) {
    for unit in table.units().filter(|unit| !profiles.is_officer(unit) && !unit.is_concealed) {
        roll_rating(unit, profiles.of(unit), &mut commands);
    }
}

fn roll_on_showing(
    roused: On<Roused>,
    table: Table,
    unrated: Query<&Profile, Without<Rating>>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(roused.0);
    if let Ok(profile) = unrated.get(unit.entity)
        && !profile.is_officer()
    {
        roll_rating(unit, profile, &mut commands);
    }
}

fn roll_rating(unit: &Body, profile: &Profile, commands: &mut RuleCommands) {
    if let Some(rating) = profile.set_rating {
        commands.entity(unit.entity).insert(Rating(rating));
        return;
    }
    let (class_name, class) = &profile.class;
    let throw = Throw::new(format!("Rating of {class_name} troops"), 1, D6)
        .staking(Purpose::Morale, Hope::High)
        .needing(RatingFaces(class.ratings));
    let roll = commands.roll(unit.id, throw);
    let rating = class.ratings[usize::from(roll.face()) - 1];
    commands.log(&RatingRolled { unit: unit.id, rating, roll });
    commands.entity(unit.entity).insert(Rating(rating));
}
