//! Where each figure of a unit would like to stand, and fitting those places to the ground.

use std::sync::LazyLock;

use crate::{Base, BaseSize, Heading, Inches, Path, Point, Pose, rounded};

/// The sliver of table left between bases in close order.
pub const ELBOW_ROOM: Inches = 0.05;

/// One figure's place in a formation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The base that stands there.
    pub base: Base,
    /// Its rank; the front is 0.
    pub rank: u8,
}

/// The shape of a body of like figures.
#[derive(Clone, Copy, Debug)]
pub struct Ranks {
    /// How many figures.
    pub figures: usize,
    /// How many stand abreast.
    pub files: usize,
    /// Their bases.
    pub size: BaseSize,
    /// The space between neighbouring bases.
    pub spacing: Inches,
}

impl Ranks {
    /// From the centre of one file to the next.
    pub fn file_step(&self) -> Inches {
        self.size.width + self.spacing
    }

    /// From the centre of one rank to the next.
    pub fn rank_step(&self) -> Inches {
        self.size.depth + self.spacing
    }

    /// From the centre of the front rank to the centre of the last.
    pub fn depth(&self) -> Inches {
        self.figures.div_ceil(self.files.max(1)).saturating_sub(1) as f64 * self.rank_step()
    }

    /// Slots from the front rank back, and in each rank from the middle out.
    /// `place` turns "so far back and so far to the left" into a pose.
    pub fn arranged(&self, place: impl Fn(Inches, Inches) -> Pose) -> Vec<Slot> {
        let files = self.files.clamp(1, self.figures.max(1));
        let slot = |index: usize| {
            let rank = index / files;
            let file = index % files;
            let side = if file.is_multiple_of(2) { 1.0 } else { -1.0 };
            let out = if files.is_multiple_of(2) { (file / 2) as f64 + 0.5 } else { file.div_ceil(2) as f64 };
            let pose = place(rank as f64 * self.rank_step(), side * out * self.file_step());
            Slot { base: Base::new(pose, self.size), rank: u8::try_from(rank).unwrap_or(u8::MAX) }
        };
        (0..self.figures).map(slot).collect()
    }

    /// Straight ranks, with the middle of the front one at `front`.
    pub fn block(&self, front: Pose) -> Vec<Slot> {
        self.arranged(|back, left| front.shifted(-back, left))
    }

    /// A solid square, outer ring first, each figure facing out through his own face. A ring is a rank.
    pub fn square(&self, front: Pose) -> Vec<Slot> {
        let side = self.files as f64 * self.file_step();
        let centre = front.shifted((self.file_step() - side) / 2.0, 0.0);
        let mut slots = fill_room(centre, side - self.spacing, side - self.spacing, self.figures, self.size);
        for slot in &mut slots {
            let from_face = side / 2.0 - (slot.base.at() - centre.at).dot(slot.base.pose.facing.vector());
            slot.rank = (from_face / self.file_step()) as u8;
        }
        slots
    }

    /// A column whose head is at the end of `trail` and whose ranks follow it round every bend.
    pub fn along_trail(&self, trail: &Path) -> Vec<Slot> {
        let length = trail.length();
        self.arranged(|back, left| eased_pose(trail, length - back).shifted(0.0, left))
    }

    /// Ranks that follow a curved `line`, centred nearest to `front` and facing its side of the line.
    pub fn across(&self, line: &Path, front: Pose) -> Vec<Slot> {
        let middle = line.distance_along(front.at);
        let faces_left = line.pose_at(middle).facing.left().vector().dot(front.facing.vector()) >= 0.0;
        self.arranged(|back, aside| {
            let on_line = eased_pose(line, middle + aside);
            let facing = if faces_left { on_line.facing.left() } else { on_line.facing.right() };
            Pose::new(on_line.at, facing).shifted(self.depth() / 2.0 - back, 0.0)
        })
    }
}

/// A pose on a line whose direction turns gradually through the line's corners.
fn eased_pose(line: &Path, distance: Inches) -> Pose {
    let here = line.pose_at(distance);
    let facing = Heading::between(line.pose_at(distance - 0.8).at, line.pose_at(distance + 0.8).at);
    Pose::new(here.at, facing.unwrap_or(here.facing))
}

/// Steps away from a slot, nearest first, as (ahead, left). Giving ground is tried before gaining it.
static SIDESTEPS: LazyLock<Vec<Point>> = LazyLock::new(|| {
    let ring = |(radius, count): (f64, u32)| {
        let turn =
            move |index: u32| f64::from(index.div_ceil(2)) * if index.is_multiple_of(2) { 360.0 } else { -360.0 };
        (0..count).map(move |index| Heading::WEST.turned(turn(index) / f64::from(count)).vector() * radius)
    };
    [(0.15, 8), (0.4, 8), (0.8, 12), (1.2, 12)].into_iter().flat_map(ring).collect()
});

/// Moves each slot as little as it must, and at most `leeway`, to a place that `can_stand` allows
/// and no other slot has taken. The error is the first slot that finds no room.
pub fn fit(slots: &[Slot], leeway: Inches, can_stand: impl Fn(&Base) -> bool) -> Result<Vec<Slot>, Slot> {
    let mut taken: Vec<Base> = Vec::with_capacity(slots.len());
    let mut take = |slot: &Slot, step: Point| {
        let mut base = slot.base;
        base.pose.at = rounded(base.pose.offset(step.x, step.y));
        // The latest to be placed are the likeliest to be in the way.
        if !can_stand(&base) || taken.iter().rev().any(|other| other.overlaps(&base)) {
            return None;
        }
        taken.push(base);
        Some(Slot { base, ..*slot })
    };
    // Those who can keep their places do so first, or one displaced figure would displace them all.
    let kept: Vec<Option<Slot>> = slots.iter().map(|slot| take(slot, Point::ZERO)).collect();
    let steps = &SIDESTEPS[..SIDESTEPS.partition_point(|step| crate::within(step.length(), leeway))];
    let mut fitted = Vec::with_capacity(slots.len());
    for (slot, kept) in slots.iter().zip(kept) {
        fitted.push(kept.or_else(|| steps.iter().find_map(|step| take(slot, *step))).ok_or(*slot)?);
    }
    Ok(fitted)
}

/// Fills a room of `length` by `width`, outer places first, each figure facing its nearest wall.
/// If the room is too small the bases crowd together.
pub fn fill_room(centre: Pose, length: Inches, width: Inches, figures: usize, size: BaseSize) -> Vec<Slot> {
    let step = size.reach() * 2.0;
    let mut along = (length / step).floor().max(1.0);
    let mut across = (width / step).floor().max(1.0);
    while along * across < figures as f64 {
        if length / along > width / across { along += 1.0 } else { across += 1.0 }
    }
    let offset = |index: usize, count: f64, span: Inches| {
        if count > 1.0 { (index as f64 / (count - 1.0) - 0.5) * (span - step).max(0.0) } else { 0.0 }
    };
    let mut places: Vec<(Inches, usize, Pose)> = Vec::new();
    for (row, file) in (0..along as usize).flat_map(|row| (0..across as usize).map(move |file| (row, file))) {
        let ahead = offset(row, along, length);
        let left = offset(file, across, width);
        let to_end = length / 2.0 - ahead.abs();
        let to_side = width / 2.0 - left.abs();
        let (wall, side) = if to_end < to_side { (centre.facing, ahead) } else { (centre.facing.left(), left) };
        let facing = if side < 0.0 { wall.reversed() } else { wall };
        let depth = (to_end.min(to_side) * 100.0).round();
        places.push((depth, (row + file) % 2, Pose::new(rounded(centre.offset(ahead, left)), facing)));
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    places.into_iter().take(figures).map(|(.., pose)| Slot { base: Base::new(pose, size), rank: 0 }).collect()
}
