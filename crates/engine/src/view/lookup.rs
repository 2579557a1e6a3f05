//! Small questions that the window and the reports both ask of a view.

use adelante_geometry::Pose;

use crate::{Presence, SideId, TokenId, TokenView, UnitId, UnitView, View, Viewer};

impl View {
    /// One token.
    pub fn token(&self, id: TokenId) -> Option<&TokenView> {
        self.scene.tokens.iter().find(|token| token.id == id)
    }

    /// The side that brought a unit to the battle, whoever has it now.
    pub fn original_side(&self, id: UnitId) -> Option<SideId> {
        let listed = self.scenario.units().nth(id.index()).map(|(_, side, _)| side);
        listed.or_else(|| self.unit(id).map(|unit| unit.side))
    }

    /// The viewer's side, or for an onlooker the one whose go it is.
    pub fn own_side(&self) -> Option<SideId> {
        if let Viewer::Side(side) = self.viewer { Some(side) } else { self.waiting_on }
    }

    /// How the battle ended, if it has: "Victory for Chile".
    pub fn result(&self) -> Option<String> {
        let outcome = self.outcome.as_ref()?;
        let for_winner = |side| format!("{} for {}", outcome.grade, self.scenario.side(side).name);
        Some(outcome.winner.map_or_else(|| outcome.grade.clone(), for_winner))
    }
}

impl UnitView {
    /// Where it is, or where it will enter.
    pub fn place(&self) -> Option<Pose> {
        match self.presence {
            Presence::OnTable(pose) | Presence::Waiting(pose) => Some(pose),
            Presence::Left | Presence::Lost => None,
        }
    }

    /// Whether its gun or vehicle is burnt out.
    pub fn is_wrecked(&self) -> bool {
        self.figures.iter().any(|figure| figure.is_wreck)
    }
}
