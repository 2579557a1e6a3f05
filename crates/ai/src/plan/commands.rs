//! Dividing an army into the groups that are given missions.

use adelante_engine::{Mission, UnitId};
use adelante_geometry::{Inches, Point, centroid};

use super::Missions;
use crate::appraisal::{Appraisal, Force, Role};

/// Units that no brigade claims go together if they stand this near, up to this many.
const NEIGHBOURS: Inches = 16.0;
const MAX_UNITS: usize = 2;

/// Units of one arm that act together.
pub struct Command<'a> {
    pub forces: Vec<&'a Force<'a>>,
    brigade: Option<&'a str>,
}

impl Command<'_> {
    pub fn role(&self) -> Role {
        self.forces[0].role
    }

    pub fn at(&self) -> Point {
        centroid(self.forces.iter().map(|force| force.at)).unwrap_or_default()
    }

    pub fn weight(&self) -> f64 {
        self.forces.iter().map(|force| force.weight).sum()
    }

    pub fn give(&self, mission: Mission, missions: &mut Missions) {
        missions.extend(self.forces.iter().map(|force| (force.unit.id, mission)));
    }
}

/// The scenario's brigades where it has them, each split by arm.
pub fn of<'a>(field: &'a Appraisal<'a>) -> Vec<Command<'a>> {
    let brigades = &field.view.scene.commands;
    let brigade_of = |unit: UnitId| brigades.iter().find(|it| it.units.contains(&unit)).map(|it| it.name.as_str());
    let mut commands: Vec<Command> = Vec::new();
    for force in field.friends.iter().chain(&field.coming).filter(|force| force.role != Role::Staff) {
        let brigade = brigade_of(force.unit.id);
        let has_room = |it: &Command| it.forces.len() < MAX_UNITS && it.at().distance(force.at) < NEIGHBOURS;
        let belongs =
            |it: &&mut Command| it.role() == force.role && it.brigade == brigade && (brigade.is_some() || has_room(it));
        match commands.iter_mut().find(belongs) {
            Some(command) => command.forces.push(force),
            None => commands.push(Command { forces: vec![force], brigade }),
        }
    }
    commands
}
