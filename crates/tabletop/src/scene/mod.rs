//! What a view shows of units and objectives under any rules. Each game adds its own to this.

mod score;
pub(crate) mod special;

use adelante_engine::{FigureView, Markers, Model, ObjectiveView, Presence, UnitView};
use bevy_ecs::system::SystemParam;

use crate::components::{Arm, Gone};
use crate::goals::Goals;
use crate::manning::manned_walls;
use crate::table::{Body, Man, Table};
use crate::wording::Names;

#[derive(SystemParam)]
pub struct SceneParts<'w, 's> {
    names: Names<'w>,
    goals: Goals<'w>,
    markers: Markers<'w, 's>,
}

impl SceneParts<'_, '_> {
    /// A unit with its figures, and the markers that its components were registered with.
    pub fn unit(&self, table: &Table, body: &Body) -> UnitView {
        let unit = self.names.unit(body.id);
        let men = if body.arm == Arm::Horse { Model::Rider } else { Model::Foot };
        UnitView {
            id: body.id,
            side: body.side,
            name: unit.name.clone(),
            dress: unit.dress,
            model: body.piece.map_or(men, |piece| piece.model),
            presence: presence(table, body),
            is_hidden: body.is_concealed,
            strength: body.men.len() as u32,
            full_strength: body.men.len() as u32,
            figures: body.piece.iter().chain(&body.men).filter_map(|man| figure(body, man)).collect(),
            inside: body.house,
            blocks_sight: body.blocks_sight(),
            manned_walls: manned_walls(table, body),
            summary: String::new(),
            sheet: Vec::new(),
            markers: self.markers.on(body.entity),
            marks: Vec::new(),
            why_idle: None,
        }
    }

    pub fn objectives(&self, table: &Table) -> Vec<ObjectiveView> {
        let mut views = Vec::new();
        for (place, holder) in self.goals.holders(table) {
            let name = table.ground.feature(place).title().into();
            views.push(ObjectiveView { name, place: Some(place), prize: None, holder });
        }
        for prize in table.scenario.prizes() {
            let name = self.names.unit(prize).name.clone();
            let holder = self.goals.holder_of(table.unit(prize));
            views.push(ObjectiveView { name, place: None, prize: Some(prize), holder });
        }
        views
    }
}

/// Gives a flag to the first soldier or stand of a unit of foot or horse. It is only for show.
pub fn show_flag(unit: &mut UnitView) {
    const MIN_MEN: u32 = 8;
    let is_soldier = |figure: &FigureView| matches!(figure.model, Model::Foot | Model::Rider | Model::Lancer);
    let is_large = unit.full_strength >= MIN_MEN;
    let can_carry = |figure: &&mut FigureView| {
        figure.model.stand().is_some() || is_large && is_soldier(figure) && !figure.is_leader && !figure.has_bomb
    };
    if let Some(bearer) = unit.figures.iter_mut().find(can_carry) {
        bearer.has_flag = true;
    }
}

fn presence(table: &Table, body: &Body) -> Presence {
    match (body.pose, body.gone, &table.scenario.side(body.side).entry) {
        (Some(pose), ..) => Presence::OnTable(pose),
        (None, Some(Gone::Left(_) | Gone::Exited), _) => Presence::Left,
        (None, None, Some(road)) => Presence::Waiting(road.pose_at(0.0)),
        (None, Some(Gone::Lost), _) | (None, None, None) => Presence::Lost,
    }
}

fn figure(body: &Body, man: &Man) -> Option<FigureView> {
    Some(FigureView {
        base: man.base?,
        model: man.model,
        is_leader: man.is_leader,
        has_flag: false,
        is_prone: body.is_prone,
        has_bomb: false,
        is_wreck: body.is_wrecked,
    })
}
