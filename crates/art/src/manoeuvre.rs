//! A unit on its way along a path: it wheels onto the path, follows its bends, and wheels off it at the end.

use adelante_engine::{FigureView, UnitView};
use adelante_geometry::{Heading, Inches, Path, Point, Pose, min_by_score};

use crate::shapes::{eased, local};

/// A shorter move is a shuffle, with no wheeling onto its path.
const SHORTEST_MARCH: Inches = 2.5;
/// The share of a march that each of its two wheels takes.
const WHEEL: f64 = 0.35;
/// How far to either side of a bend a unit is turning.
const BEND: Inches = 1.5;

/// One unit's move, figure by figure.
#[derive(Clone, Debug)]
pub struct Manoeuvre {
    path: Path,
    /// Where its formation is reckoned from as it sets out and as it arrives.
    ends: [Pose; 2],
    /// Each figure as it set out, and where it stops.
    figures: Vec<(FigureView, Pose)>,
}

impl Manoeuvre {
    /// From one formation to another. Those who are not in the second go to the places where they will fall.
    pub fn new(path: Path, was: &UnitView, is: &UnitView, fallen: &[Point]) -> Self {
        let ends = ends(&path, was, is);
        let [start, end] = ends;
        let in_step = |figure: &FigureView| end.at + local(start, figure.base.at()).rotate(end.facing.vector());
        let mut waiting = was.figures.clone();
        let mut fallen = fallen.to_vec();
        let mut figures = Vec::new();
        // Each survivor is taken to be whoever of its kind would have come nearest by keeping its place in the ranks.
        for arrived in &is.figures {
            let miss = |figure: &FigureView| {
                let is_alike = kind(figure) == kind(arrived);
                in_step(figure).distance(arrived.base.at()) + if is_alike { 0.0 } else { 1e3 }
            };
            let set_out = match min_by_score(0..waiting.len(), |index| miss(&waiting[*index])) {
                Some(index) => waiting.swap_remove(index),
                None if was.figures.is_empty() => posed(arrived, carried(arrived.base.pose, end, start)),
                None => continue,
            };
            figures.push((set_out, arrived.base.pose));
        }
        for figure in waiting {
            let kept = carried(figure.base.pose, start, end);
            let spot = min_by_score(0..fallen.len(), |index| fallen[*index].distance(kept.at));
            figures.push((figure, Pose { at: spot.map_or(kept.at, |index| fallen.swap_remove(index)), ..kept }));
        }
        Self { path, ends, figures }
    }

    /// The way that it goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The furthest that any figure's edge goes, by turning or as the crow flies.
    pub fn reach(&self) -> Inches {
        let edge = |pose: Pose| pose.offset(0.5, 0.0);
        self.figures.iter().map(|(it, end)| edge(it.base.pose).distance(edge(*end))).fold(0.0, f64::max)
    }

    /// Where the unit is, this share of the way along.
    pub fn pose(&self, share: f64) -> Pose {
        let (length, [start, end]) = (self.path.length(), self.ends);
        let at = self.path.pose_at(length * share).at;
        if length < SHORTEST_MARCH {
            return Pose::new(at, start.facing.turned(turn(start.facing, end.facing) * share));
        }
        let [onto, off] = wheels(share).map(|done| 1.0 - done);
        let askew =
            turn(course(&self.path, 0.0), start.facing) * onto + turn(course(&self.path, length), end.facing) * off;
        Pose::new(at, course(&self.path, length * share).turned(askew))
    }

    /// Its figures, this share of the way along.
    pub fn figures(&self, share: f64) -> Vec<FigureView> {
        let (frame, [start, end], length) = (self.pose(share), self.ends, self.path.length());
        let [onto, off] = if length < SHORTEST_MARCH { [0.0; 2] } else { wheels(share) };
        let place = |(figure, stop): &(FigureView, Pose)| {
            let Point { x: ahead, y: left } = local(start, figure.base.at()).lerp(local(end, stop.at), eased(share));
            // The rear of a column keeps to the path, and does not swing out behind its head.
            let on_path = |along: Inches| Pose::new(self.path.pose_at(along).at, course(&self.path, along));
            let head = on_path(length * share);
            let own = on_path(length * share + ahead);
            let snaking = (own.offset(0.0, left) - head.offset(ahead, left)) * onto * off;
            let set_out = turn(start.facing, figure.base.pose.facing);
            let change = turn(end.facing.turned(set_out), stop.facing) * eased(share * 3.0);
            let facing = frame.facing.turned(set_out + change + turn(head.facing, own.facing) * onto * off);
            posed(figure, Pose::new(frame.offset(ahead, left) + snaking, facing))
        };
        self.figures.iter().map(place).collect()
    }
}

/// A unit that goes backwards keeps its ranks as they are, and its men turn about where they stand.
fn ends(path: &Path, was: &UnitView, is: &UnitView) -> [Pose; 2] {
    let first = course(path, 0.0);
    let last = course(path, path.length());
    let [from, to] = [was, is].map(|unit| unit.pose().map(|pose| pose.facing));
    let (from, to) = if path.length() < SHORTEST_MARCH {
        let from = from.or(to).unwrap_or(first);
        (from, to.unwrap_or(from).or_reversed_towards(from))
    } else {
        (from.unwrap_or(first).or_reversed_towards(first), to.unwrap_or(last).or_reversed_towards(last))
    };
    [Pose::new(path.start(), from), Pose::new(path.end(), to)]
}

/// How much is done of the wheel onto the path, and how much is not yet begun of the wheel off it.
fn wheels(share: f64) -> [f64; 2] {
    [share, 1.0 - share].map(|part| eased(part / WHEEL))
}

/// The way that a path runs so far along, with its corners rounded.
fn course(path: &Path, along: Inches) -> Heading {
    Heading::between(path.pose_at(along - BEND).at, path.pose_at(along + BEND).at).unwrap_or(path.pose_at(along).facing)
}

/// The shorter turn from one heading to another, in degrees anticlockwise.
fn turn(from: Heading, to: Heading) -> f64 {
    (to.degrees() - from.degrees() + 180.0).rem_euclid(360.0) - 180.0
}

/// A pose that has kept its place in a formation which has moved.
pub fn carried(pose: Pose, from: Pose, to: Pose) -> Pose {
    Pose::new(to.at + local(from, pose.at).rotate(to.facing.vector()), pose.facing.turned(turn(from.facing, to.facing)))
}

fn posed(figure: &FigureView, pose: Pose) -> FigureView {
    let mut figure = *figure;
    figure.base.pose = pose;
    figure
}

/// A stand is of the same kind however many men it has lost.
fn kind(figure: &FigureView) -> impl PartialEq {
    (figure.model.stand().map_or(figure.model, |(man, _)| man), figure.is_leader)
}
