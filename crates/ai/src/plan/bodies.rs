//! Drawing up units that have the same posture as a body: one front, and a place in the line for each.

use std::collections::BTreeMap;

use adelante_engine::{Form, Mission, TerrainKind, UnitId};
use adelante_geometry::{Heading, Inches, Point, Pose, centroid, min_by_score};
use adelante_tabletop::terrain::going::surface_at;

use super::objectives::{Objective, Task};
use super::postures::Chosen;
use super::{Assignment, garrison};
use crate::appraisal::{Appraisal, Force, Role, Station};
use crate::judgement::Posture;

/// A unit joins a body that has a member within so many strides, and no more than so many members.
const JOINS_WITHIN: f64 = 2.5;
const MAX_UNITS: usize = 8;
/// The room between the ends of neighbours' fronts.
const INTERVAL: Inches = 1.0;
/// A body forms up this far outside the enemy's range.
const OUT_OF_REACH: Inches = 4.0;
/// How far inside its edge a place is manned, how far from its post a guard looks for cover, and how far back horse waits.
const INSIDE_THE_EDGE: Inches = 1.8;
const LOOKS_FOR_COVER: Inches = 5.5;
const HORSE_BEHIND: Inches = 5.0;
/// A guard who is in cover this near his place stays there.
const WELL_POSTED: Inches = 12.0;
const EDGE_ROOM: Inches = 2.5;

type Body<'a> = Vec<&'a Chosen<'a>>;

pub fn draw_up(field: &Appraisal, choices: &[Chosen]) -> BTreeMap<UnitId, Assignment> {
    let mut assignments = BTreeMap::new();
    for body in bodies(field, choices) {
        let anchor = centroid(body.iter().map(|member| member.force.at)).unwrap_or_default();
        let Chosen { posture, at, objective, quarry, .. } = *body[0];
        let parts = match (posture, objective) {
            (Posture::Guard, Some((_, objective))) => guard(field, &body, &objective),
            (Posture::Assault | Posture::Flank | Posture::FormUp | Posture::Strike, _) => advance(field, &body, anchor),
            _ => {
                let front = field.front_at(anchor);
                body.iter().map(|member| Part::new(on_its_own(field, member), front)).collect()
            }
        };
        for (member, Part { mission, front, lane }) in body.iter().zip(parts) {
            let station = Station { posture, front, lane };
            assignments.insert(
                member.force.unit.id,
                Assignment { mission, station, objective: at, quarry, objective_index: member.index() },
            );
        }
    }
    assignments
}

fn bodies<'a>(field: &Appraisal, choices: &'a [Chosen<'a>]) -> Vec<Body<'a>> {
    let mut bodies: Vec<Body> = Vec::new();
    for chosen in choices {
        let force = chosen.force;
        let is_beside = |member: &&Chosen| {
            (member.force.role == Role::Horse) == (force.role == Role::Horse)
                && member.force.at.distance(force.at) < field.stride * JOINS_WITHIN
        };
        let would_take = |body: &&mut Body| {
            body[0].is_like(chosen)
                && (chosen.posture == Posture::Guard || body.len() < MAX_UNITS && body.iter().any(is_beside))
        };
        match bodies.iter_mut().find(would_take) {
            Some(body) => body.push(chosen),
            None => bodies.push(vec![chosen]),
        }
    }
    bodies
}

/// One unit's part in its body.
struct Part {
    mission: Mission,
    front: Heading,
    lane: Option<(Point, Heading)>,
}

impl Part {
    fn new(mission: Mission, front: Heading) -> Self {
        Self { mission, front, lane: None }
    }
}

/// They keep the order that they stand in from right to left, so that no two cross.
fn advance(field: &Appraisal, body: &Body, anchor: Point) -> Vec<Part> {
    let Chosen { posture, at, force: leader, .. } = *body[0];
    let front = field.front_at(anchor);
    let way = field.way(leader, anchor, at);
    let axis = Heading::between(anchor, way.ahead(anchor, field.stride * 2.0)).unwrap_or(front);
    let leftwards = |force: &Force| axis.vector().perp_dot(force.at - anchor);
    let room = |force: &Force| force.width() + INTERVAL;
    let in_line = || body.iter().map(|member| member.force).filter(|force| force.role != Role::Guns);
    let whole_width: Inches = in_line().map(room).sum();

    let mut march = field.stride * leader.speed();
    if posture == Posture::FormUp {
        let keeper = field.nearest_enemy(anchor).map_or(at, |enemy| enemy.at);
        march = (anchor.distance(keeper) - field.enemy_reach(keeper) - OUT_OF_REACH).max(0.0);
    }
    let line = Pose::new(way.ahead(anchor, march), axis);
    let part = |force: &Force| {
        let is_to_the_right = |other: &&Force| (leftwards(other), other.unit.id) < (leftwards(force), force.unit.id);
        let left = in_line().filter(is_to_the_right).map(room).sum::<Inches>() + (room(force) - whole_width) / 2.0;
        let place = on_the_table(field, line.offset(0.0, left), line.at);
        let lane = (in_line().count() > 1).then_some((place, axis));
        match posture {
            _ if force.role == Role::Guns => Part::new(Mission::Screen(at), front),
            Posture::FormUp => Part::new(Mission::Hold(place), front),
            Posture::Flank => Part::new(Mission::Flank(at), front),
            _ => Part { mission: Mission::Take(at), front, lane },
        }
    };
    body.iter().map(|member| part(member.force)).collect()
}

/// Any walls that ring the place are manned. Of the rest, those who are in cover near it stay there, the next mans the
/// place itself, and the others make a line to either side of him, in cover where there is any.
fn guard(field: &Appraisal, body: &Body, objective: &Objective) -> Vec<Part> {
    let front = field.front_at(objective.at);
    let line = Pose::new(key_post(objective, front), front);
    let danger = line.offset(field.stride * 3.0, 0.0);
    let is_well_posted = |force: &Force| {
        let is_at_hand = force.is_on_table() && objective.distance_to(force.at) < WELL_POSTED;
        let is_in_action = force.role == Role::Guns && !field.question.is_set_up;
        is_at_hand && (is_in_action || field.exposure(force.at, danger) < 1.0)
    };
    let units: Vec<&Force> = body.iter().map(|member| member.force).collect();
    let wall_posts = objective.place.and_then(|place| garrison::posts_for(field, place, &units)).unwrap_or_default();
    let mut taken: Vec<Point> = units.iter().filter(|force| is_well_posted(force)).map(|force| force.at).collect();
    let mut parts = Vec::new();
    for (index, force) in units.into_iter().enumerate() {
        if let Some(Some(post)) = wall_posts.get(index) {
            taken.push(post.at);
            parts.push(Part::new(Mission::Hold(post.at), post.facing));
            continue;
        }
        let is_first = taken.iter().all(|post| objective.distance_to(*post) > 0.5);
        let is_free = |at: &Point| taken.iter().all(|other| other.distance(*at) > force.width() * 0.9);
        let suits = |at: &Point| is_free(at) && (!is_first || objective.distance_to(*at) < 0.5);

        let post = if is_well_posted(force) {
            force.at
        } else {
            let back = if force.role == Role::Horse && !is_first { HORSE_BEHIND } else { 0.0 };
            let files = (0..=taken.len() as i32).flat_map(|file| [file, -file]);
            let places = files.map(|file| line.offset(-back, f64::from(file) * (force.width() + INTERVAL)));
            let free = places.map(|at| on_the_table(field, at, line.at)).filter(is_free);
            let place = min_by_score(free, |at| at.distance(line.at) * 2.0 + at.distance(force.at)).unwrap_or(line.at);
            let shelters = field.shelters(force, place, LOOKS_FOR_COVER, danger).into_iter().map(|(at, _)| at);
            let shelters = shelters.filter(|at| force.role != Role::Horse && suits(at));
            min_by_score(shelters, |at| at.distance(place)).unwrap_or(place)
        };
        taken.push(post);
        // A guard who is still on his way faces the enemy as his neighbours there do.
        let is_with_the_rest = force.at.distance(objective.at) < field.stride * 2.0;
        parts.push(Part::new(Mission::Hold(post), if is_with_the_rest { front } else { field.front_at(force.at) }));
    }
    parts
}

/// Just inside the edge that the enemy will come to; in a house; or at the near end of a bridge.
fn key_post(objective: &Objective, front: Heading) -> Point {
    let Some(place) = objective.place else { return objective.at };
    let towards = |way: f64| place.outline.nearest_on_edge(objective.at + front.vector() * way);
    let across = place.outline.bounds().min.distance(place.outline.bounds().max);
    match place.kind {
        TerrainKind::House => objective.at,
        TerrainKind::Bridge | TerrainKind::WeakBridge | TerrainKind::Ford | TerrainKind::Tower => {
            towards(-across) - front.vector() * 0.4
        }
        _ if place.form == Form::Area => towards(across / 2.0).move_towards(objective.at, INSIDE_THE_EDGE),
        _ => objective.at,
    }
}

fn on_its_own(field: &Appraisal, chosen: &Chosen) -> Mission {
    match (chosen.posture, chosen.objective.map(|(_, objective)| objective.task)) {
        (_, Some(Task::Escort(charge))) => Mission::Escort(charge),
        (Posture::Errand, _) => Mission::Take(chosen.at),
        (Posture::Withdraw, _) => Mission::Reserve(refuge(field, chosen.force)),
        _ => Mission::Hold(chosen.force.at),
    }
}

/// Out of the enemy's sight or range if that can be had, and not far from its friends.
fn refuge(field: &Appraisal, force: &Force) -> Point {
    let away = field.front_at(force.at).reversed();
    if !force.is_fighter() {
        return on_the_table(field, field.main_body() + away.vector() * field.stride, field.main_body());
    }
    let step = field.stride * force.speed() * 1.4;
    let spots = [0.0, 40.0, -40.0, 80.0, -80.0].map(|turn| force.at + away.turned(turn).vector() * step);
    let spots = spots.map(|at| on_the_table(field, at, force.at));
    let cost = |at: &Point| {
        let room = field.nearest_enemy(*at).map_or(0.0, |enemy| enemy.at.distance(*at));
        field.threat(*at) / force.firepower.max(0.3) + (at.distance(field.main_body()) / 2.0 - room) / step
    };
    min_by_score(spots, cost).unwrap_or(force.at)
}

/// The point itself if troops could stand there, and otherwise one on the way from it to `fallback`.
fn on_the_table(field: &Appraisal, at: Point, fallback: Point) -> Point {
    let inland = at.max(Point::splat(EDGE_ROOM)).min(field.ground.size - EDGE_ROOM);
    let mut spots = [0.0, 0.35, 0.7].into_iter().map(|share| inland.lerp(fallback, share));
    spots.find(|at| !surface_at(field.ground, *at).is_closed()).unwrap_or(fallback)
}
