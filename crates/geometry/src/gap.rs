//! Whether something is ringed in, and by how narrow a gap.

use crate::{Base, Heading, Inches, Point, Segment};

/// Something that cannot be passed: a line with a thickness to either side.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// Its centre line.
    pub line: Segment,
    /// From that line to its edge.
    pub radius: Inches,
    /// Whether it is terrain. A gap with terrain on both hands is a way out if a man can pass it at all.
    pub is_terrain: bool,
}

/// No man passes a narrower gap.
const MANS_WIDTH: Inches = 0.75;

impl From<Base> for Barrier {
    fn from(base: Base) -> Self {
        Self { line: base.spine(), radius: base.size.radius(), is_terrain: false }
    }
}

/// The gap, from edge to edge, that the best way out from `centre` must squeeze through.
/// `None` if the barriers do not go all the way round, however wide the gaps between them.
///
/// Barriers are joined narrowest gap first. The join that first closes a ring about the centre is
/// the widest gap of the tightest ring, and every way out must cross that ring.
pub fn widest_way_out(centre: Point, barriers: &[Barrier]) -> Option<Segment> {
    let sweep =
        |from: Point, to: Point| libm::atan2((from - centre).perp_dot(to - centre), (from - centre).dot(to - centre));
    let pairs = (0..barriers.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut joins: Vec<(Inches, usize, usize, Segment)> = pairs
        .map(|(a, b)| (a, b, barriers[a].line.link_to(barriers[b].line)))
        .map(|(a, b, link)| ((link.length() - barriers[a].radius - barriers[b].radius).max(0.0), a, b, link))
        .filter(|&(width, a, b, _)| width < MANS_WIDTH || !(barriers[a].is_terrain && barriers[b].is_terrain))
        .collect();
    joins.sort_by(|x, y| x.0.total_cmp(&y.0));

    // Each barrier's group, and the angle swept about the centre in walking to it from its group's first.
    let mut groups: Vec<(usize, f64)> = (0..barriers.len()).map(|index| (index, 0.0)).collect();
    for (width, a, b, link) in joins {
        let swept =
            sweep(barriers[a].line.from, link.from) + sweep(link.from, link.to) + sweep(link.to, barriers[b].line.from);
        let joined = groups[b].0;
        let slack = groups[a].1 + swept - groups[b].1;
        if groups[a].0 != joined {
            let group = groups[a].0;
            groups
                .iter_mut()
                .filter(|member| member.0 == joined)
                .for_each(|member| *member = (group, member.1 + slack));
        } else if slack.abs() > std::f64::consts::PI {
            let along = Heading::between(link.from, link.to).map_or(Point::ZERO, Heading::vector);
            let edge = link.from + along * barriers[a].radius.min(link.length());
            return Some(Segment::new(edge, edge + along * width));
        }
    }
    None
}
