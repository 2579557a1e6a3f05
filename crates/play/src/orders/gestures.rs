//! What each thing that a player does makes of the draft.

use adelante_engine::{Choice, FieldKind, Gesture, Order, Subject, UnitView, Value};
use adelante_geometry::Heading;

use super::draft::{Draft, Mode};
use crate::question::{Question, table_fields};
use crate::target::Target;

impl Draft {
    pub fn select(&mut self, subject: Option<Subject>) {
        if self.selected != subject {
            self.settings.retain(|(owner, _), _| *owner == Subject::Side);
        }
        self.selected = subject;
        self.is_deliberate = true;
        self.command = None;
        self.group = Vec::new();
        self.begin(Mode::Pointing);
    }

    /// Picks out a command's units, or stops doing so.
    pub fn toggle_command(&mut self, place: usize) {
        let picked = Some(place).filter(|_| self.command != Some(place));
        self.select(None);
        self.command = picked;
    }

    /// Selects the next unit that can act, or the one before.
    pub fn select_next(&mut self, question: Question) {
        self.select_after_selected(question.ready_units());
    }

    pub fn select_previous(&mut self, question: Question) {
        self.select_after_selected(question.ready_units().rev());
    }

    fn select_after_selected<'a>(&mut self, units: impl Iterator<Item = &'a UnitView>) {
        let ready: Vec<Subject> = units.map(|unit| Subject::Unit(unit.id)).collect();
        let after = ready.iter().skip_while(|subject| Some(**subject) != self.selected).nth(1);
        if let Some(next) = after.or(ready.first()) {
            self.select(Some(*next));
        }
    }

    /// A click on the table: the order that it completes, if it does.
    pub fn click(&mut self, question: Question, target: Target) -> Option<Order> {
        let Some(choice) = self.choice_at(question, target) else {
            // A mine matters most when an enemy is standing on it.
            let subjects = [target.unit.map(Subject::Unit), target.token.map(Subject::Token)];
            let ready = subjects.into_iter().flatten().find(|subject| question.can_act(*subject));
            self.select(ready.or(target.subject()));
            return None;
        };
        if !self.is_part_way(question, target) {
            return self.order_at(question, target);
        }
        let value = self.value_at(question, choice, &self.field_of(choice)?.kind, target)?;
        let picked = [self.picked(), &[value]].concat();
        self.begin(Mode::Armed { subject: choice.subject, action: choice.action.clone(), picked });
        None
    }

    /// Starts to drag what is under the cursor, if it can be dragged.
    pub fn grab(&mut self, question: Question, target: Target) -> bool {
        let is_in_group = target.unit.is_some_and(|unit| self.group(question.view).contains(&unit));
        if let Some(moving_group) = self.moving_group(question).filter(|_| is_in_group) {
            self.begin(Mode::Dragging { offset: moving_group.pose.at - target.at });
            return true;
        }
        let draggable = target.subject().filter(|subject| question.choice(*subject, Gesture::Drag).is_some());
        let Some(pose) =
            draggable.filter(|_| self.mode == Mode::Pointing).and_then(|subject| question.pose_of(subject))
        else {
            return false;
        };
        self.select(draggable);
        self.begin(Mode::Dragging { offset: pose.at - target.at });
        true
    }

    /// Ends a drag: its order, unless it ended away from the table.
    pub fn release(&mut self, question: Question, target: Option<Target>) -> Option<Order> {
        if !matches!(self.mode, Mode::Dragging { .. }) {
            return None;
        }
        let order = target.and_then(|target| self.click(question, target));
        if matches!(self.mode, Mode::Dragging { .. }) {
            self.begin(Mode::Pointing);
        }
        order
    }

    /// A choice's button: its order, or else it is armed (or disarmed) to be picked on the table.
    pub fn press(&mut self, choice: &Choice) -> Option<Order> {
        if table_fields(choice).next().is_none() {
            return self.order_of(choice);
        }
        let was_armed = matches!(&self.mode, Mode::Armed { subject, action, .. } if (subject, action) == (&choice.subject, &choice.action));
        if choice.subject == Subject::Side {
            self.select(None);
        }
        let armed = Mode::Armed { subject: choice.subject, action: choice.action.clone(), picked: Vec::new() };
        self.begin(if was_armed { Mode::Pointing } else { armed });
        None
    }

    pub fn toggle_fold(&mut self, choice: &Choice) {
        let unfolded = Some((choice.subject, choice.action.clone())).filter(|own| self.unfolded.as_ref() != Some(own));
        self.select(Some(choice.subject).filter(|subject| *subject != Subject::Side));
        // Another choice may have had controls with the same labels.
        self.settings.clear();
        self.unfolded = unfolded;
    }

    pub fn can_pivot(&self, question: Question) -> bool {
        self.selected.is_some_and(|subject| {
            let is_on_table = subject.unit().and_then(|id| question.view.unit(id)?.pose()).is_some();
            is_on_table && question.choice(subject, Gesture::Drag).is_some()
        })
    }

    pub fn toggle_pivot(&mut self, question: Question) {
        if self.can_pivot(question) {
            self.begin(if self.mode == Mode::Pivoting { Mode::Pointing } else { Mode::Pivoting });
        }
    }

    /// Adds a waypoint at the cursor, if a path is being aimed.
    pub fn add_waypoint(&mut self, question: Question, target: Target) -> bool {
        let is_marching = self.moving_group(question).is_some() && !question.decision.is_set_up;
        let is_path = is_marching || matches!(self.aimed(question, target), Some((_, FieldKind::Path)));
        if is_path {
            self.waypoints.push(self.spot(target));
        }
        is_path
    }

    /// Turns the facing anticlockwise, if one is being aimed.
    pub fn turn(&mut self, question: Question, target: Target, degrees: f64) -> bool {
        let usual = match self.aimed(question, target) {
            Some((_, FieldKind::Placement(usual))) => *usual,
            Some((choice, FieldKind::Path)) => {
                let pose = question.pose_of(choice.subject);
                let from = self.waypoints.last().copied().or(pose.map(|pose| pose.at));
                let travel = from.and_then(|from| Heading::between(from, self.spot(target)));
                travel.or(pose.map(|pose| pose.facing)).unwrap_or(Heading::EAST)
            }
            _ => match self.moving_group(question) {
                Some(moving_group) => moving_group.pose.facing,
                None => return false,
            },
        };
        self.facing = Some(self.facing.unwrap_or(usual).turned(degrees));
        true
    }

    /// Whether the player has committed to aiming something, as against merely having it selected.
    pub fn is_under_way(&self) -> bool {
        self.mode != Mode::Pointing || !self.waypoints.is_empty() || self.facing.is_some()
    }

    /// Takes back the last thing done.
    pub fn cancel(&mut self) {
        match &mut self.mode {
            Mode::Dragging { .. } => self.begin(Mode::Pointing),
            _ if !self.waypoints.is_empty() => self.waypoints.truncate(self.waypoints.len() - 1),
            Mode::Armed { picked, .. } if !picked.is_empty() => picked.clear(),
            Mode::Pointing if self.facing.is_none() && self.unfolded.is_none() => self.select(None),
            _ => self.begin(Mode::Pointing),
        }
    }

    /// Makes ready for a new decision.
    pub fn settle(&mut self, question: Question) {
        let is_set_up = question.decision.is_set_up;
        if let Some(choice) = self.armed(question).filter(|_| is_set_up) {
            // The facing stays too: the next wall most likely runs the same way.
            self.mode = Mode::Armed { subject: choice.subject, action: choice.action.clone(), picked: Vec::new() };
            self.waypoints.clear();
            return;
        }
        self.settings.retain(|(owner, _), value| {
            *owner != Subject::Side && !matches!(value, Value::Number(_) | Value::Frontage(_))
        });
        let mut ready = question.ready_units().map(|unit| Subject::Unit(unit.id));
        let only = ready.next().filter(|_| ready.next().is_none());
        // A unit just placed can be placed again, and must not follow the next stray click.
        let kept = self.selected.filter(|subject| !is_set_up && question.can_act(*subject));
        self.select(kept.or(only).filter(|_| !question.decision.is_umpires()));
        self.is_deliberate = false;
    }

    fn aimed<'a>(&self, question: Question<'a>, target: Target) -> Option<(&'a Choice, &'a FieldKind)> {
        let ground = Target { unit: None, token: None, ..target };
        let choice = self.choice_at(question, ground).filter(|_| self.mode != Mode::Pivoting)?;
        Some((choice, &self.field_of(choice)?.kind))
    }

    fn begin(&mut self, mode: Mode) {
        self.mode = mode;
        self.laying = None;
        self.facing = None;
        self.unfolded = None;
        self.waypoints.clear();
    }
}
