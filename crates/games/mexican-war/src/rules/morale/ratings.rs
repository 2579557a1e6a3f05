//! Morale ratings: before play, each unit rolls a D6 on the row of its class.

use crate::rules::prelude::*;

/// The rating that each face gives.
pub struct RatingFaces(pub [u8; 6]);

pub struct RatingRolled {
    pub unit: UnitId,
    pub rating: u8,
    pub roll: Roll,
}

pub fn roll_ratings(table: Table, profiles: Profiles, mut commands: RuleCommands) {
    for unit in table.units().filter(|unit| !profiles.is_officer(unit)) {
        let (class_name, class) = &profiles.of(unit).class;
        let throw = Throw::new(format!("Rating of {class_name} troops"), 1, D6).needing(RatingFaces(class.ratings));
        let roll = commands.roll(throw);
        let rating = class.ratings[usize::from(roll.face()) - 1];
        commands.log(&RatingRolled { unit: unit.id, rating, roll });
        commands.entity(unit.entity).insert(Rating(rating));
    }
}
