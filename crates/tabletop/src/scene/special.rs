//! What the special rules add to any game's scene.

use adelante_engine::{
    Amendments, Audience, Badge, Mark, MarkerView, Model, Note, PinnedNote, Presence, Scene, SideId, TokenId,
    TokenKind, TokenView, Tone, UnitView,
};
use adelante_geometry::{Inches, Pose};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::{SceneParts, figure, score};
use crate::components::{Approach, Due, Hiding, MovementClass, Waiting, Working};
use crate::goals::{AbandonedGun, GUN_RADIUS};
use crate::sight::spotting::HidingPlace;
use crate::special::SpecialMarker;
use crate::special::hidden::Suspects;
use crate::special::opening::Opening;
use crate::special::work::WorkDone;
use crate::table::{Body, Table};
use crate::text::special::sheets::{arrival_in_words, due_in_words};
use crate::umpire::offers::note_id;

/// Dummy markers are numbered from here, far beyond any game's own tokens.
const FIRST_DUMMY: u32 = 1 << 20;
const FIRST_ABANDONED_GUN: u32 = 1 << 21;
const DUMMY_RADIUS: Inches = 0.75;
const PIN_RADIUS: Inches = 0.4;

#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    table: Table<'w, 's>,
    parts: SceneParts<'w, 's>,
    opening: Option<Res<'w, Opening>>,
    suspects: Option<Res<'w, Suspects>>,
    work_done: Option<Res<'w, WorkDone>>,
    amendments: Option<Res<'w, Amendments>>,
    units: Query<'w, 's, (Option<&'static Due>, Option<&'static Hiding>, Has<Waiting>, Has<Working>)>,
}

pub fn add(InMut(scene): InMut<Scene>, shown: Shown) {
    let table = &shown.table;
    if !table.scenario.baggage.is_empty() {
        scene.units.extend(table.baggage().map(|baggage| shown.baggage(baggage)));
        scene.units.sort_by_key(|unit| unit.id);
    }
    for view in &mut scene.units {
        shown.complete(table.unit(view.id), view);
    }
    for side in SideId::BOTH {
        scene.hides_things[side.index()] |= table.scenario.side(side).has_hidden_troops;
        scene.keeps_secrets[side.index()] |= scene.hides_things[side.index()];
        scene.notes.extend(shown.notes_of_arrivals(side));
    }
    if shown.opening.is_some() {
        scene.phase = None;
    }
    scene.tokens.extend(shown.dummies());
    scene.tokens.extend(shown.parts.goals.abandoned_guns().map(|gun| shown.abandoned_gun(gun)));
    scene.tokens.extend(shown.amendments.iter().flat_map(|it| it.notes.iter().enumerate()).map(pinned_note));
    scene.score = score::view(table, &shown.parts.goals, shown.work_done.as_deref());
}

fn pinned_note((place, note): (usize, &PinnedNote)) -> TokenView {
    TokenView {
        id: note_id(place),
        kind: TokenKind::Note,
        at: note.at,
        radius: PIN_RADIUS,
        reach: PIN_RADIUS,
        name: "The umpire's note".into(),
        summary: note.text.clone(),
        marks: Vec::new(),
    }
}

impl Shown<'_, '_> {
    fn baggage(&self, unit: &Body) -> UnitView {
        let mut view = self.parts.unit(&self.table, unit);
        let terms = self.table.scenario.terms(unit.id);
        view.model = unit.men.first().map_or(Model::Wagon, |load| load.model);
        view.full_strength = terms.map_or(view.strength, |terms| terms.loads);
        view.why_idle = unit.is_present().then(|| "Baggage moves once a turn, before the troops.".into());
        if unit.movement_class == MovementClass::RoadBound {
            view.markers.push(MarkerView::new(SpecialMarker::RoadBound, Badge::Quiet, "It cannot leave the roads."));
        }
        if terms.is_some_and(|terms| terms.side != unit.side) {
            view.markers.push(MarkerView::new(SpecialMarker::Taken, Badge::Plain, "It has changed hands."));
        }
        view
    }

    fn complete(&self, unit: &Body, view: &mut UnitView) {
        let (due, hiding, is_waiting, is_working) = self.units.get(unit.entity).unwrap_or_default();
        let mut idle = None;
        if self.opening.as_ref().is_some_and(|opening| opening.asks() == Some(unit.side))
            && unit.is_present()
            && !unit.is_baggage
        {
            idle = Some("It has its orders once the turn begins.");
        }
        if let Some(hiding) = hiding {
            self.show_in_hiding(&unit.in_hiding(hiding), view);
            idle = Some("It is hidden, and moves only before a turn begins.");
        }
        if is_waiting && view.pose().is_some() {
            let meaning = "It takes no orders until its wait is over, or it is attacked.";
            view.markers.push(MarkerView::new(SpecialMarker::Waiting, Badge::Plain, meaning));
            idle = Some(meaning);
        }
        if is_working {
            let meaning = "It takes no other orders while it works.";
            view.markers.push(MarkerView::new(SpecialMarker::Working, Badge::Plain, meaning));
            idle = Some(meaning);
        }
        if let Some(due) = due {
            view.presence = self.where_expected(unit, due).map_or(view.presence, Presence::Waiting);
            idle = Some("It has yet to arrive.");
        }
        if view.presence == Presence::Left {
            idle = idle.or(view.why_idle.is_some().then_some("It has left the table."));
        }
        if let Some(bounds) = self.table.bounds_of(unit).filter(|_| unit.is_present()) {
            let meaning = "It may not leave its ground, unless it is driven out.";
            view.markers.push(MarkerView::new(SpecialMarker::Confined, Badge::Quiet, meaning));
            view.marks.push(Mark::Area(bounds.clone(), Tone::Guide));
        }
        if let Some(idle) = idle {
            view.why_idle = Some(idle.into());
        }
    }

    fn show_in_hiding(&self, unit: &Body, view: &mut UnitView) {
        view.presence = unit.pose.map_or(view.presence, Presence::OnTable);
        view.figures = unit.piece.iter().chain(&unit.men).filter_map(|man| figure(unit, man)).collect();
        view.inside = unit.house;
        let meaning = "The enemy does not see it until he spots it, or it breaks cover.";
        view.markers.insert(0, MarkerView::new(SpecialMarker::Hidden, Badge::Plain, meaning));
        let own_size = (unit.bounds.max - unit.bounds.min).min_element() / 2.0;
        let radius = HidingPlace::of(&self.table, unit).spotted_within + own_size;
        view.marks = vec![Mark::Circle { centre: unit.centre(), radius, tone: Tone::Danger }];
    }

    /// The first of the places that a unit may come on at. `None` for one that joins its side's column.
    fn where_expected(&self, unit: &Body, due: &Due) -> Option<Pose> {
        let terms = self.table.scenario.terms(unit.id).filter(|_| due.approach != Approach::InColumn)?;
        let by_gateway = terms.arrival.as_ref()?.gateways.first().map(|way| Pose::new(way.line.middle(), way.inwards));
        due.at.or(by_gateway).or(terms.spots.first().map(|at| Pose::new(*at, terms.facing)))
    }

    /// A line to each time and way of coming.
    fn notes_of_arrivals(&self, side: SideId) -> Vec<Note> {
        let names = &self.parts.names;
        let mut parties: Vec<((u32, Audience, String), Vec<&str>)> = Vec::new();
        for unit in self.table.units_and_baggage().filter(|unit| unit.side == side && unit.pose.is_none()) {
            let Ok((Some(due), ..)) = self.units.get(unit.entity) else { continue };
            let terms = (due.turn.max(self.table.turn() + 1), due.audience, arrival_in_words(&self.table, unit, due));
            let name = names.unit(unit.id).name.as_str();
            match parties.iter_mut().find(|(other, _)| *other == terms) {
                Some((_, units)) => units.push(name),
                None => parties.push((terms, vec![name])),
            }
        }
        parties.sort_by_key(|((turn, ..), _)| *turn);
        let note = |((_, audience, when), units): ((u32, Audience, String), Vec<&str>)| Note {
            audience,
            text: due_in_words(names.side(side), &when, &units),
        };
        parties.into_iter().map(note).collect()
    }

    fn abandoned_gun(&self, AbandonedGun { gun, at }: AbandonedGun) -> TokenView {
        let radius = GUN_RADIUS + self.table.rules.common.within_reach;
        TokenView {
            id: TokenId { audience: Audience::Everyone, number: FIRST_ABANDONED_GUN + gun.index() as u32 },
            kind: TokenKind::AbandonedGun,
            at,
            radius: GUN_RADIUS,
            reach: GUN_RADIUS,
            name: format!("The gun of {}", self.parts.names.unit(gun).name),
            summary: "It has lost its crew. Steady enemy troops who reach it capture it.".into(),
            marks: vec![Mark::Circle { centre: at, radius, tone: Tone::Guide }],
        }
    }

    /// One to a place, however many units may be there.
    fn dummies(&self) -> Vec<TokenView> {
        let mut views: Vec<TokenView> = Vec::new();
        for suspect in self.suspects.iter().flat_map(|suspects| &suspects.0).filter(|suspect| suspect.has_marker) {
            if views.iter().any(|other| other.at == suspect.at) {
                continue;
            }
            let radius = HidingPlace::at(&self.table, suspect.at).spotted_within;
            views.push(TokenView {
                id: TokenId { audience: Audience::Everyone, number: FIRST_DUMMY + views.len() as u32 },
                kind: TokenKind::Dummy(suspect.side),
                at: suspect.at,
                radius: DUMMY_RADIUS,
                reach: DUMMY_RADIUS,
                name: "Hidden troops?".into(),
                summary: format!(
                    "{} may have troops here. An enemy who comes near will find out.",
                    self.parts.names.side(suspect.side)
                ),
                marks: vec![Mark::Circle { centre: suspect.at, radius, tone: Tone::Guide }],
            });
        }
        views
    }
}
