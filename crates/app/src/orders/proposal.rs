//! The orders that a player is looking at, and the umpire's word on them.

use adelante_engine::words::{counted, inches, listed};
use adelante_engine::{Line, Mark, Odds, Order, Preview, Refusal, Subject, Threat, Tone, UnitView, View};
use adelante_geometry::{Base, Heading, Path, Pose};

use super::group::goal_of;
use crate::game::Game;

pub struct Proposal {
    /// The order, or the first of a group's.
    pub order: Order,
    /// All of a group's orders; none for one unit.
    pub together: Vec<Order>,
    pub verdict: Result<Preview, Refusal>,
}

impl Proposal {
    pub fn of(game: &Game, order: Order, shows_threats: bool) -> Self {
        let mut verdict = game.preview(&order);
        if let Some(preview) = verdict.as_mut().ok().filter(|_| shows_threats) {
            let threats = game.threats(&order, preview);
            let there = threats.first().map(|threat| threat.line.to);
            let tag = there.map(|at| Mark::Tag(at, format!("{} can fire on it here", counted(threats.len(), "unit"))));
            warn_of(game.view(), &threats, preview);
            preview.marks.extend(tag);
        }
        Self { order, together: Vec::new(), verdict }
    }

    /// One preview for a group, with a line for each unit.
    pub fn of_group(game: &Game, orders: Vec<Order>, shows_threats: bool) -> Option<Self> {
        let view = game.view();
        let unit_of = |order: &Order| view.scene.units.iter().find(|unit| Subject::Unit(unit.id) == order.subject);
        let mut whole = Preview::new(format!("Move {} together", counted(orders.len(), "unit")));
        let (mut threats, mut drawn_on) = (Vec::new(), Vec::new());
        for (place, order) in orders.iter().enumerate() {
            let (unit, goal) = unit_of(order).zip(goal_of(order))?;
            // The umpire sees the table as it is, before those in front have made room.
            let wanted = carried_to(unit, goal);
            let mut in_front = orders[..place].iter().filter_map(unit_of).flat_map(|other| &other.figures);
            let follows = in_front.any(|figure| wanted.iter().any(|base| base.overlaps(&figure.base)));
            let ration = game.decision()?.choice_for(order)?.ration.as_ref();
            let shortage = ration.filter(|it| drawn_on.iter().filter(|other| *other == it).count() >= it.left);
            let verdict = shortage.map_or_else(|| game.preview(order), |it| Err(it.shortage.as_str().into()));
            let value = match verdict {
                _ if follows && shortage.is_none() => {
                    let route = unit.pose().map(|pose| Mark::Route(Path::new(pose.at, [goal.at]), Tone::Beyond));
                    whole.marks.extend(route.into_iter().chain([Mark::Ghost(wanted)]));
                    "follows the one in front".into()
                }
                Ok(preview) => {
                    threats.extend(shows_threats.then(|| game.threats(order, &preview)).into_iter().flatten());
                    let tag = preview.marks.iter().find_map(|mark| match mark {
                        Mark::Tag(_, text) => Some(text.clone()),
                        _ => None,
                    });
                    let named = |risk: Odds| Odds::new(format!("{}: {}", unit.name, risk.label), risk.chance);
                    whole.risks.extend(preview.risks.into_iter().map(named));
                    let is_drawn = |mark: &Mark| matches!(mark, Mark::Route(..) | Mark::Ghost(_));
                    whole.marks.extend(preview.marks.into_iter().filter(is_drawn));
                    tag.unwrap_or_else(|| inches(unit.pose().map_or(0.0, |pose| pose.at.distance(goal.at))))
                }
                Err(refusal) => {
                    whole.risks.push(Odds::new(format!("{} cannot go: {refusal}", unit.name), 1.0));
                    whole.marks.push(Mark::Circle { centre: goal.at, radius: 0.8, tone: Tone::Danger });
                    continue;
                }
            };
            drawn_on.extend(ration);
            whole.lines.push(Line { label: unit.name.clone(), value, rule: None });
        }
        let going = format!("{} of {}", whole.lines.len(), orders.len());
        whole.lines.push(Line { label: "Units that go".into(), value: going, rule: None });
        threats.sort_by_key(|threat| threat.unit);
        threats.dedup_by_key(|threat| threat.unit);
        warn_of(view, &threats, &mut whole);
        Some(Self { order: orders.first()?.clone(), together: orders, verdict: Ok(whole) })
    }
}

fn warn_of(view: &View, threats: &[Threat], preview: &mut Preview) {
    let names = listed(threats.iter().filter_map(|threat| view.unit(threat.unit)).map(|unit| &unit.name));
    preview.risks.extend((!threats.is_empty()).then(|| Odds::new(format!("Could be fired on there by {names}"), 1.0)));
    preview.marks.extend(threats.iter().map(|threat| Mark::Shot(threat.line)));
}

/// A unit's bases, picked up and put down just as they stand.
fn carried_to(unit: &UnitView, to: Pose) -> Vec<Base> {
    let Some(from) = unit.pose() else { return Vec::new() };
    let degrees = to.facing.degrees() - from.facing.degrees();
    let carried = |base: Base| {
        let at = to.at + (base.at() - from.at).rotate(Heading::from_degrees(degrees).vector());
        Base::new(Pose::new(at, base.pose.facing.turned(degrees)), base.size)
    };
    unit.figures.iter().map(|figure| carried(figure.base)).collect()
}
