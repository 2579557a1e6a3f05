//! The orders that a player is looking at, and the umpire's word on them.

use adelante_art::carried;
use adelante_engine::words::{counted, inches, listed};
use adelante_engine::{Line, Mark, Odds, Order, Preview, Reach, Refusal, Threat, TokenKind, Tone, UnitView, View};
use adelante_geometry::{Base, Path, Pose};

use super::group::goal_of;
use crate::game::Game;
use crate::intents::is_beyond_reach;

pub struct Proposal {
    /// The order, or the first of a group's.
    pub order: Order,
    /// All of a group's orders; none for one unit.
    pub together: Vec<Order>,
    /// How many of those would be carried out.
    pub going: usize,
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
            preview.marks.append(&mut preview.prospects);
        }
        verdict.iter_mut().for_each(|preview| warn_of_lit_mines(game.view(), preview));
        Self { order, together: Vec::new(), going: 0, verdict }
    }

    /// Says so if it is a move that will go on in later turns.
    pub(super) fn note_if_long(&mut self, game: &Game, reaches: &[Reach]) {
        let question = game.question().filter(|question| question.march_choice(self.order.subject).is_some());
        let from = question.and_then(|question| question.pose_of(self.order.subject));
        if let Ok(preview) = &mut self.verdict
            && from.is_some_and(|from| is_beyond_reach(&self.order, from.at, reaches))
        {
            preview.headline += ", and march on in later turns";
        }
    }

    /// One preview for a group, with a line for each unit.
    pub fn of_group(game: &Game, orders: Vec<Order>, shows_threats: bool) -> Option<Self> {
        let view = game.view();
        let unit_of = |order: &Order| view.unit(order.subject.unit()?);
        let mut whole = Preview::new(format!("Move {} together", counted(orders.len(), "unit")));
        let mut threats = Vec::new();
        let mut drawn_on = Vec::new();
        let mut gone = Vec::<&UnitView>::new();
        for order in &orders {
            let (unit, goal) = unit_of(order).zip(goal_of(order))?;
            // The umpire sees the table as it is, before those in front have made room.
            let wanted = carried_to(unit, goal);
            let mut in_front = gone.iter().flat_map(|other| &other.figures);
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
                Ok(mut preview) => {
                    warn_of_lit_mines(view, &mut preview);
                    threats.extend(shows_threats.then(|| game.threats(order, &preview)).into_iter().flatten());
                    let as_the_crow_flies = || inches(unit.pose().map_or(0.0, |pose| pose.at.distance(goal.at)));
                    merge(preview, &unit.name, &mut whole).unwrap_or_else(as_the_crow_flies)
                }
                Err(refusal) => {
                    whole.risks.push(Odds::new(format!("{} cannot go: {refusal}", unit.name), 1.0));
                    whole.marks.push(Mark::Circle { centre: goal.at, radius: 0.8, tone: Tone::Danger });
                    continue;
                }
            };
            drawn_on.extend(ration);
            gone.push(unit);
            whole.lines.push(Line { label: unit.name.clone(), value, rule: None });
        }
        let going = gone.len();
        whole.lines.push(Line {
            label: "Units that go".into(),
            value: format!("{going} of {}", orders.len()),
            rule: None,
        });
        threats.sort_by_key(|threat| threat.unit);
        threats.dedup_by_key(|threat| threat.unit);
        warn_of(view, &threats, &mut whole);
        let verdict = match whole.risks.first().filter(|_| going == 0) {
            Some(first) => Err(first.label.as_str().into()),
            None => Ok(whole),
        };
        Some(Self { order: orders.first()?.clone(), together: orders, going, verdict })
    }
}

/// Adds one unit's route and risks to its group's preview, and returns its measurement.
fn merge(own: Preview, name: &str, whole: &mut Preview) -> Option<String> {
    let tag = own.marks.iter().find_map(|mark| if let Mark::Tag(_, text) = mark { Some(text.clone()) } else { None });
    whole.risks.extend(own.risks.into_iter().map(|risk| Odds::new(format!("{name}: {}", risk.label), risk.chance)));
    whole.marks.extend(own.marks.into_iter().filter(|mark| matches!(mark, Mark::Route(..) | Mark::Ghost(_))));
    tag
}

fn warn_of(view: &View, threats: &[Threat], preview: &mut Preview) {
    let names = listed(threats.iter().filter_map(|threat| view.unit(threat.unit)).map(|unit| &unit.name));
    preview.risks.extend((!threats.is_empty()).then(|| Odds::new(format!("Could be fired on there by {names}"), 1.0)));
    preview.marks.extend(threats.iter().map(|threat| Mark::Shot(threat.line)));
}

/// It goes by the view, so that a shared screen gives no mine away.
fn warn_of_lit_mines(view: &View, preview: &mut Preview) {
    for mine in view.scene.tokens.iter().filter(|token| token.kind == TokenKind::LitMine) {
        if preview.destination.iter().any(|base| base.gap_to_point(mine.at) <= mine.reach) {
            preview
                .risks
                .push(Odds::new(format!("Ends within {} of a lit mine. {}", inches(mine.reach), mine.summary), 1.0));
        }
    }
}

/// A unit's bases, picked up and put down just as they stand.
fn carried_to(unit: &UnitView, to: Pose) -> Vec<Base> {
    let Some(from) = unit.pose() else { return Vec::new() };
    unit.figures.iter().map(|figure| Base::new(carried(figure.base.pose, from, to), figure.base.size)).collect()
}
