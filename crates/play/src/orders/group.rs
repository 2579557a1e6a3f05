//! Several units picked out at once, and the orders that move them as one body.

use adelante_engine::{Choice, FieldKind, Gesture, Order, SideId, Subject, UnitId, Value, View};
use adelante_geometry::{Bounds, Heading, Inches, Point, Pose, centroid, rounded};

use super::draft::{Draft, Mode};
use crate::question::Question;
use crate::target::Target;

/// How far inside the table's edge a unit is sent, if its place in the body lies beyond.
const EDGE_ROOM: Inches = 0.5;

/// Those of a group that can be dragged now.
pub struct MovingGroup<'a> {
    pub members: Vec<(&'a Choice, Pose)>,
    /// Its middle, and the way that it faces on the whole.
    pub pose: Pose,
}

impl Draft {
    /// The units of the command that is picked out, or else those selected together.
    pub fn group<'a>(&'a self, view: &'a View) -> &'a [UnitId] {
        self.command.and_then(|place| view.scene.commands.get(place)).map_or(&self.group, |command| &command.units)
    }

    /// Adds a unit to the selection, or takes it out. One of the other side begins a new selection.
    pub fn toggle_member(&mut self, view: &View, unit: UnitId) {
        let side_of = |id: UnitId| view.unit(id).map(|unit| unit.side);
        let mut units = self.group(view).to_vec();
        units.extend(self.selected.and_then(Subject::unit));
        let was_in = units.contains(&unit);
        units.retain(|other| *other != unit && side_of(*other) == side_of(unit));
        self.select_all(units.into_iter().chain((!was_in).then_some(unit)).collect());
    }

    /// Selects those of a side's units that have a figure in a box.
    pub fn select_within(&mut self, view: &View, side: SideId, bounds: Bounds) {
        let own = view.scene.units.iter().filter(|unit| unit.side == side && unit.strength > 0);
        let boxed = own.filter(|unit| unit.figures.iter().any(|figure| bounds.contains(figure.base.at())));
        self.select_all(boxed.map(|unit| unit.id).collect());
    }

    fn select_all(&mut self, units: Vec<UnitId>) {
        self.select(if let [only] = units[..] { Some(Subject::Unit(only)) } else { None });
        if units.len() > 1 {
            self.group = units;
        }
    }

    /// Starts to drag a command by its bar. Its middle follows the cursor.
    pub fn grab_command(&mut self, place: usize) {
        self.select(None);
        self.command = Some(place);
        self.mode = Mode::Dragging { offset: Point::ZERO };
    }

    pub fn moving_group<'a>(&self, question: Question<'a>) -> Option<MovingGroup<'a>> {
        let member = |unit: &UnitId| {
            let subject = Subject::Unit(*unit);
            question.choice(subject, Gesture::Drag).zip(question.pose_of(subject))
        };
        let members: Vec<_> = self.group(question.view).iter().filter_map(member).collect();
        let at = centroid(members.iter().map(|(_, pose)| pose.at))?;
        let facing = Heading::along(members.iter().map(|(_, pose)| pose.facing.vector()).sum());
        Some(MovingGroup { members, pose: Pose::new(at, facing.unwrap_or(Heading::EAST)) })
    }

    /// An order for each of the party, to take its middle to the cursor. Those in front come first, to make room.
    pub fn orders_at(&self, question: Question, target: Target) -> Option<Vec<Order>> {
        let is_aimed = matches!(self.mode, Mode::Dragging { .. }) || target.subject().is_none();
        let MovingGroup { mut members, pose: from } = self.moving_group(question).filter(|_| is_aimed)?;
        let to = self.spot(target);
        let wheel = self.facing.map_or(0.0, |facing| facing.degrees() - from.facing.degrees());
        members.sort_by(|(_, a), (_, b)| (to - from.at).dot(b.at).total_cmp(&(to - from.at).dot(a.at)));
        let on_table = |at: Point| rounded(at.min(question.view.ground.size - EDGE_ROOM).max(Point::splat(EDGE_ROOM)));
        let order = |(choice, pose): (&Choice, Pose)| {
            let offset = pose.at - from.at;
            let end = on_table(to + offset.rotate(Heading::from_degrees(wheel).vector()));
            let facing = pose.facing.turned(wheel);
            let values = choice.fields.iter().map(|field| match field.kind {
                FieldKind::Path => {
                    let waypoints = self.waypoints.iter().map(|at| on_table(*at + offset)).chain([end]).collect();
                    Some(Value::Path { waypoints, facing: Some(facing) })
                }
                FieldKind::Placement(_) => Some(Value::Placement(Pose::new(end, facing))),
                _ => field.kind.usual(),
            });
            Some(choice.order(values.collect::<Option<_>>()?))
        };
        members.into_iter().map(order).collect()
    }
}

/// Where an order to move or to place is aimed.
pub fn goal_of(order: &Order) -> Option<Pose> {
    let of_path = || order.path().ok().and_then(|(waypoints, facing)| Some(Pose::new(*waypoints.last()?, facing?)));
    order.placement().ok().or_else(of_path)
}
