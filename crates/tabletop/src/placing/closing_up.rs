//! After losses, men step into the places of the fallen, so that their unit stays one body.

use adelante_engine::components::{FigurePosition, Position};
use adelante_geometry::{Base, Inches, Pose, Segment, min_by_score};
use bevy_ecs::prelude::*;

use super::MAX_EXTRA_GAP;
use crate::components::Trail;
use crate::ranks::slots::ranks;
use crate::table::{Body, Man, Table};

/// A unit with nobody this near to the point that it is measured from has lost its head.
const HEAD_REACH: Inches = 1.5;

/// A place that one of the unit held before its losses.
struct Place {
    base: Base,
    rank: u8,
    /// Who is in it now.
    man: Option<Entity>,
}

/// Moves as few survivors as will leave no gap in the unit.
pub fn close_up(table: &Table, unit: &Body, survivors: &[&Man], commands: &mut Commands) {
    let Some(pose) = unit.pose.filter(|_| unit.is_body_of_men() && unit.house.is_none()) else { return };
    let mut places = Vec::new();
    for man in &unit.men {
        let survives = survivors.iter().any(|survivor| survivor.entity == man.entity);
        places.extend(man.base.map(|base| Place { base, rank: man.rank, man: survives.then_some(man.entity) }));
    }
    let max_gap = ranks(&table.rules, unit, unit.formation).spacing + MAX_EXTRA_GAP;
    let adjoin = |one: &Base, other: &Base| {
        one.crowds(other, max_gap) && table.ground.tall_wall_across(Segment::new(one.at(), other.at())).is_none()
    };
    while let Some(Step { from, to }) = next_step(&places, adjoin) {
        let Some(man) = places[from].man.take() else { break };
        places[to].man = Some(man);
        let base = Base { size: places[from].base.size, ..places[to].base };
        places[to].base = base;
        commands.entity(man).insert(FigurePosition { base, rank: places[to].rank });
    }

    let mut held = places.iter().filter(|place| place.man.is_some()).map(|place| place.base).peekable();
    if let Some(&front) = held.peek()
        && held.all(|base| base.gap_to_point(pose.at) > HEAD_REACH)
    {
        commands.entity(unit.entity).insert(Position(Pose::new(front.at(), pose.facing))).remove::<Trail>();
    }
}

/// One man's move from a place to another.
struct Step {
    from: usize,
    to: usize,
}

/// The shortest step that takes a man who is cut off to an empty place beside the main body.
fn next_step(places: &[Place], adjoin: impl Fn(&Base, &Base) -> bool) -> Option<Step> {
    let mut pieces = pieces(places, &adjoin);
    let largest = min_by_score(0..pieces.len(), |piece| -(pieces[*piece].len() as f64))?;
    let main_body = pieces.remove(largest);
    let mut steps = Vec::new();
    for from in pieces.into_iter().flatten() {
        let size = places[from].base.size;
        for (to, empty) in places.iter().enumerate().filter(|(_, place)| place.man.is_none()) {
            let fits = size.reach() <= empty.base.size.reach();
            let moved = Base { size, ..empty.base };
            if fits && main_body.iter().any(|comrade| adjoin(&places[*comrade].base, &moved)) {
                steps.push(Step { from, to });
            }
        }
    }
    min_by_score(steps, |step| places[step.from].base.at().distance(places[step.to].base.at()))
}

/// The places that are held, in groups that hang together.
fn pieces(places: &[Place], adjoin: impl Fn(&Base, &Base) -> bool) -> Vec<Vec<usize>> {
    let mut loose: Vec<usize> = (0..places.len()).filter(|place| places[*place].man.is_some()).collect();
    let mut pieces = Vec::new();
    while !loose.is_empty() {
        let mut piece = vec![loose.remove(0)];
        let mut followed = 0;
        while let Some(&joined) = piece.get(followed) {
            piece.extend(loose.extract_if(.., |other| adjoin(&places[joined].base, &places[*other].base)));
            followed += 1;
        }
        pieces.push(piece);
    }
    pieces
}
