//! Dividing an army into the groups that are given missions.

use adelante_engine::Mission;
use adelante_geometry::{Inches, Point, centroid};

use crate::appraisal::{Appraisal, Force, Missions, Role};

/// Units that no brigade claims go together if they stand this near, up to this many.
const NEIGHBOURS: Inches = 16.0;
const MAX_UNITS: usize = 2;

/// Units of one arm that act together.
pub struct Command<'a> {
    pub forces: Vec<&'a Force<'a>>,
    pub role: Role,
    /// Their middle.
    pub at: Point,
    brigade: Option<usize>,
}

impl<'a> Command<'a> {
    pub fn weight(&self) -> f64 {
        self.forces.iter().map(|force| force.weight).sum()
    }

    pub fn give(&self, mission: Mission, missions: &mut Missions) {
        missions.extend(self.forces.iter().map(|force| (force.unit.id, mission)));
    }

    fn would_take(&self, force: &Force) -> bool {
        if self.role != force.role || self.brigade != force.brigade {
            return false;
        }
        self.brigade.is_some() || self.forces.len() < MAX_UNITS && self.at.distance(force.at) < NEIGHBOURS
    }

    fn add(&mut self, force: &'a Force<'a>) {
        self.forces.push(force);
        self.at = centroid(self.forces.iter().map(|force| force.at)).unwrap_or_default();
    }
}

/// The scenario's brigades where it has them, each split by arm.
pub fn of<'a>(field: &'a Appraisal<'a>) -> Vec<Command<'a>> {
    let mut commands: Vec<Command> = Vec::new();
    for force in field.army().filter(|force| force.role != Role::Staff) {
        match commands.iter_mut().find(|command| command.would_take(force)) {
            Some(command) => command.add(force),
            None => {
                commands.push(Command { forces: vec![force], role: force.role, at: force.at, brigade: force.brigade });
            }
        }
    }
    commands
}
