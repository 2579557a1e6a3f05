//! The shape of each formation, and how it changes to man a wall or a riverbed.

use adelante_engine::{Ground, TerrainKind, Wall};
use adelante_geometry::formation::{ELBOW_ROOM, Ranks, Slot};
use adelante_geometry::{Base, BaseSize, Heading, Inches, Point, Pose, within};

use super::frontage::allowed_files;
use crate::components::{Arm, Formation, Frontage, Post};
use crate::table::{Body, TableRules};
use crate::terrain::going::{Surface, surface_at};

/// How near a wall a line must end to man it.
const MANNING_REACH: Inches = 1.6;

/// Men who line a wall stand no further than this from a comrade, as at a corner.
const MAX_GAP_AT_WALL: Inches = 0.9;

/// The space between the men of a mob.
const MOB_SPACING: Inches = 0.3;

/// How many of a unit's men stand in its ranks. The rest are leaders, posted before or behind it.
fn in_ranks(unit: &Body, formation: Formation) -> usize {
    let men = unit.men.iter().filter(|man| !man.is_leader).count();
    let has_posts = unit.post != Post::Ranks && men > 0 && !matches!(formation, Formation::Square | Formation::Mob);
    if has_posts { men } else { unit.men.len() }
}

/// The fewest files that a unit narrows to in order to fit.
pub fn narrowest_front(unit: &Body) -> usize {
    if unit.is_on_stands || unit.arm == Arm::Horse { 2 } else { 3 }
}

/// The ranks and files of foot or horse, on the front that it has been told to keep.
pub fn ranks(rules: &TableRules, unit: &Body, formation: Formation) -> Ranks {
    ranks_with(rules, unit, formation, unit.frontage_in(formation))
}

/// The same, on some front or else on the formation's usual one.
pub fn ranks_with(rules: &TableRules, unit: &Body, formation: Formation, frontage: Option<Frontage>) -> Ranks {
    let figures = in_ranks(unit, formation);
    let size = unit.men.first().map_or(BaseSize::POINT, |man| man.size);
    let two_deep = |one_rank_up_to: usize| if figures <= one_rank_up_to { figures } else { figures.div_ceil(2) };
    let (files, spacing) = match formation {
        Formation::Line if unit.is_on_stands => (figures, ELBOW_ROOM),
        Formation::Column if unit.is_on_stands => (1, ELBOW_ROOM),
        Formation::Line => (two_deep(5), ELBOW_ROOM),
        Formation::Open => (two_deep(6), rules.open_order_spacing),
        Formation::Skirmish => (two_deep(6), rules.skirmish_spacing),
        Formation::Square => (figures.saturating_sub(1).isqrt() + 1, ELBOW_ROOM),
        Formation::Mob => (figures.isqrt().max(1), MOB_SPACING),
        Formation::Column if unit.arm == Arm::Horse => (2, ELBOW_ROOM),
        // A great column is broader, or it would stretch across the table.
        Formation::Column | Formation::Crew => (figures.div_ceil(7).max(3), ELBOW_ROOM),
    };
    let usual = Ranks { figures, files, size, spacing };
    let Some(Frontage(wanted)) = frontage else { return usual };
    let allowed = allowed_files(unit, formation, usual);
    Ranks { files: (wanted as usize).clamp(*allowed.start(), *allowed.end()), ..usual }
}

/// Adds the places of leaders who stand before or behind the ranks.
pub fn with_leaders(unit: &Body, ranks: Ranks, mut slots: Vec<Slot>) -> Vec<Slot> {
    let leaders =
        Ranks { figures: unit.men.len() - ranks.figures, files: ranks.files.max(2), spacing: ELBOW_ROOM, ..ranks };
    let last_rank = slots.iter().map(|slot| slot.rank).max();
    let (beside, step) = match unit.post {
        Post::Front => (slots.first(), leaders.rank_step() + leaders.depth()),
        _ => (slots.iter().find(|slot| Some(slot.rank) == last_rank), -leaders.rank_step()),
    };
    if let Some(beside) = beside.copied() {
        let posts = leaders.block(beside.base.pose.shifted(step, 0.0));
        slots.extend(posts.into_iter().map(|slot| Slot { rank: beside.rank, ..slot }));
    }
    slots
}

/// Where a unit's bases would stand on an empty table: its piece first, then any men who are not aboard.
pub fn open_ground_slots(rules: &TableRules, unit: &Body, formation: Formation, front: Pose) -> Vec<Slot> {
    block_slots(unit, formation, ranks(rules, unit, formation), front)
}

/// The same, in given ranks.
pub fn block_slots(unit: &Body, formation: Formation, ranks: Ranks, front: Pose) -> Vec<Slot> {
    let Some(piece) = unit.piece else {
        if formation == Formation::Square {
            return if unit.is_on_stands { hollow_square(ranks, front) } else { ranks.square(front) };
        }
        // Loose troops stand opposite the gaps in the rank ahead.
        let stagger = |back: Inches| match formation.is_close_order() {
            false if (back / ranks.rank_step()).round() % 2.0 == 1.0 => ranks.file_step() / 2.0,
            _ => 0.0,
        };
        return with_leaders(unit, ranks, ranks.arranged(|back, left| front.shifted(-back, left + stagger(back))));
    };
    let crew = unit.men.iter().filter(|_| unit.arm != Arm::Vehicle);
    let slots = crew.enumerate().map(|(index, man)| {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let back = 0.25 + (index / 2) as f64 * (man.size.depth + ELBOW_ROOM * 2.0);
        Base::new(front.shifted(-back, side * ((piece.size.width + man.size.width) / 2.0 + ELBOW_ROOM)), man.size)
    });
    std::iter::once(Base::new(front, piece.size)).chain(slots).map(|base| Slot { base, rank: 0 }).collect()
}

/// Stands go to the front, the two sides and the rear in turn, each facing out.
fn hollow_square(ranks: Ranks, front: Pose) -> Vec<Slot> {
    let half_side = ranks.figures.div_ceil(4) as f64 * ranks.file_step() / 2.0 + ranks.size.depth / 4.0;
    let centre = front.offset(-half_side, 0.0);
    let faces = [front.facing, front.facing.left(), front.facing.right(), front.facing.reversed()];
    let face = |(place, facing): (usize, Heading)| {
        let figures = (ranks.figures + 3 - place) / 4;
        Ranks { figures, files: figures, ..ranks }.block(Pose::new(centre, facing).shifted(half_side, 0.0))
    };
    faces.into_iter().enumerate().flat_map(face).collect()
}

/// The slots of foot in line or skirmish order that has stopped at a wall or in a riverbed, facing across it.
pub fn manning_slots(
    ground: &Ground,
    unit: &Body,
    formation: Formation,
    ranks: Ranks,
    front: Pose,
    can_stand: impl Fn(&Base) -> bool,
) -> Option<Vec<Slot>> {
    if unit.arm != Arm::Foot || !matches!(formation, Formation::Line | Formation::Open | Formation::Skirmish) {
        return None;
    }
    // There is no room for leaders in front of a wall, so they stand with the men.
    let ranks = Ranks { figures: unit.men.len(), ..ranks };
    behind_walls(ground, ranks, front, can_stand).or_else(|| {
        let bed = ground.find(TerrainKind::Riverbed, front.at)?.line()?;
        let is_across = !bed.nearest(front.at).facing.or_reversed_towards(front.facing).is_within(30.0, front.facing);
        (is_across && matches!(surface_at(ground, front.at), Surface::Riverbed(_))).then(|| ranks.across(bed, front))
    })
}

/// The direction across a wall from `point`'s side of it.
fn outwards(wall: &Wall, point: Point) -> Option<Heading> {
    let across = wall.line.heading().left();
    Some(across.or_reversed_towards(Heading::between(point, wall.line.nearest(point))?))
}

fn behind_walls(ground: &Ground, ranks: Ranks, front: Pose, can_stand: impl Fn(&Base) -> bool) -> Option<Vec<Slot>> {
    let ranks = Ranks { spacing: ELBOW_ROOM, ..ranks };
    let faced = ground.walls.iter().filter_map(|wall| {
        outwards(wall, front.at).filter(|out| out.is_within(75.0, front.facing)).map(|out| (wall, out))
    });
    let faced: Vec<(&Wall, Heading)> = faced.collect();
    if !faced.iter().any(|(wall, _)| within(wall.line.distance_to_point(front.at), MANNING_REACH)) {
        return None;
    }
    let spread = (ranks.files as f64 * ranks.file_step() / 2.0 + 2.5).max(3.0);
    let mut places: Vec<(f64, Slot)> = Vec::new();
    for (wall, out) in faced {
        let files = (wall.line.length() / ranks.file_step() + 0.2).floor() as usize;
        let firing_step = Pose::new(wall.line.middle(), out).shifted(-(Wall::THICKNESS + ranks.rank_step()) / 2.0, 0.0);
        for slot in (Ranks { figures: files * 3, files, ..ranks }).block(firing_step) {
            let distance = slot.base.at().distance(front.at);
            // Men spread well along the wall before they stand behind one another, and the third rank is last.
            let order = distance + [0.0, 2.0, 9.0][usize::from(slot.rank)];
            if distance <= spread && can_stand(&slot.base) {
                places.push((order, slot));
            }
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Each man stands beside one who is there already, so the line stops at a gun, a house or other troops.
    let mut taken: Vec<Slot> = Vec::new();
    while taken.len() < ranks.figures {
        let adjoins = |slot: &Slot| taken.iter().any(|other| other.base.crowds(&slot.base, MAX_GAP_AT_WALL));
        let next = places.iter().position(|(_, slot)| taken.is_empty() || adjoins(slot))?;
        let (_, slot) = places.remove(next);
        places.retain(|(_, other)| !other.base.overlaps(&slot.base));
        taken.push(slot);
    }
    taken.sort_by_key(|slot| slot.rank);
    // A unit whose own place is taken does not line some other part of the wall.
    within(taken.first()?.base.at().distance(front.at), MANNING_REACH + ranks.file_step()).then_some(taken)
}
