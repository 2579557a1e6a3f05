//! A battle as one viewer may see it. Everything that is drawn, and all the computer knows, comes from here.

mod lookup;
mod marker;
mod score;
mod strength;
mod unit;

use std::sync::Arc;

use adelante_geometry::{Inches, Point};
pub use marker::{Badge, MarkerKind, MarkerView, UnitState};
pub use score::{ExitView, GoalStanding, GoalView, ScoreView};
pub use strength::Contingent;
pub use unit::{FigureView, Presence, UnitView};

use crate::{
    Audience, Card, Decision, FeatureId, Ground, Line, Mark, Outcome, Scenario, SideId, TokenId, UnitId, Viewer, words,
};

/// A battle at one moment, with the secrets that its viewer may not know removed.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Whose eyes.
    pub viewer: Viewer,
    /// The scenario: title, briefings, sides and their colours.
    pub scenario: Arc<Scenario>,
    /// The table.
    pub ground: Arc<Ground>,
    /// The turn, from 1; 0 during set-up.
    pub turn: u32,
    /// The troops and everything else that the rule set shows.
    pub scene: Scene,
    /// The figures that have fallen.
    pub fallen: Vec<Fallen>,
    /// The side that the battle is waiting on; `None` once it is over.
    pub waiting_on: Option<SideId>,
    /// What that side may do, if the viewer may know: less its secret choices, for the public.
    pub decision: Option<Decision>,
    /// The result, once there is one.
    pub outcome: Option<Outcome>,
}

impl View {
    /// One unit.
    pub fn unit(&self, id: UnitId) -> Option<&UnitView> {
        self.scene.units.iter().find(|unit| unit.id == id)
    }

    /// How far the battle has got: "Set-up", or "Turn 3 of 8".
    pub fn clock(&self) -> String {
        match self.turn {
            0 => "Set-up".into(),
            turn => format!("{} {turn} of {}", words::capitalised(self.scene.turn_word.0), self.scenario.turns),
        }
    }
}

/// A figure that has fallen on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fallen {
    /// Whose it was.
    pub side: SideId,
    /// The unit that lost it.
    pub unit: UnitId,
    /// Where it lies.
    pub at: Point,
}

/// What a rule set calls a turn, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnWord(pub &'static str);

impl Default for TurnWord {
    fn default() -> Self {
        Self("turn")
    }
}

/// What a rule set shows of a battle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// What it calls a turn.
    pub turn_word: TurnWord,
    /// The phases of a turn, in order.
    pub phases: Vec<&'static str>,
    /// Which of them it is; `None` during set-up and after the end.
    pub phase: Option<usize>,
    /// The card that gave the waiting side its go.
    pub card: Option<Card>,
    /// Every unit in id order, those lost or off the table too, but not the enemy's hidden ones.
    pub units: Vec<UnitView>,
    /// The brigades or other commands that units belong to.
    pub commands: Vec<CommandView>,
    /// Mines, fires, craters and dummy markers.
    pub tokens: Vec<TokenView>,
    /// Dice that lie on the table beside their units.
    pub trays: Vec<DiceTray>,
    /// What is being fought for.
    pub objectives: Vec<ObjectiveView>,
    /// The goals and the points, in a battle that is scored.
    pub score: Option<ScoreView>,
    /// Things to keep in mind, such as what is left to place.
    pub notes: Vec<Note>,
    /// Which sides can have secrets in this scenario, whether or not they have any now.
    pub keeps_secrets: [bool; 2],
    /// The same, of secrets that have a place on the table.
    pub hides_things: [bool; 2],
}

impl Scene {
    pub(crate) fn seen_by(mut self, viewer: Viewer) -> Self {
        let is_unknown = |unit: &mut UnitView| unit.is_hidden && !viewer.knows(Audience::Only(unit.side));
        let unknown: Vec<UnitId> = self.units.extract_if(.., is_unknown).map(|unit| unit.id).collect();
        for command in &mut self.commands {
            command.units.retain(|unit| !unknown.contains(unit));
        }
        self.trays.retain(|tray| !unknown.contains(&tray.unit));
        self.objectives.retain(|objective| objective.prize.is_none_or(|prize| !unknown.contains(&prize)));
        self.tokens.retain(|token| viewer.knows(token.id.audience));
        self.notes.retain(|note| viewer.knows(note.audience));
        self
    }
}

/// A brigade or a whole army, with whatever its rule set keeps on a sheet for it.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandView {
    /// Whose it is.
    pub side: SideId,
    /// Its name.
    pub name: String,
    /// Its units; none for a sheet that belongs to the whole army.
    pub units: Vec<UnitId>,
    /// Its strength, where losses fall on it and not on its units.
    pub gauge: Option<Gauge>,
    /// Its values, a row each.
    pub sheet: Vec<Line>,
    /// The dice that it has rolled and not yet given out.
    pub dice: Vec<DieView>,
    /// Whether it is the one being asked to act.
    pub is_acting: bool,
}

/// A command's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    /// What it has now.
    pub left: u32,
    /// What it began with.
    pub full: u32,
}

/// Dice that lie beside a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceTray {
    /// Whose they are.
    pub unit: UnitId,
    /// The dice, in the order that they are laid out.
    pub dice: Vec<DieView>,
}

/// One die on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieView {
    /// The kind of die.
    pub sides: u8,
    /// The face that it shows; `None` if it has yet to be rolled.
    pub face: Option<u8>,
    /// Red, or else white.
    pub is_red: bool,
}

/// What a token looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A buried charge.
    Mine,
    /// One whose fuse is burning.
    LitMine,
    /// Burning ground.
    Fire,
    /// The hole that a blast left.
    Crater,
    /// A marker where a side may have hidden troops.
    Dummy(SideId),
    /// A gun that has lost its crew, under rules that take such a unit off the table.
    AbandonedGun,
    /// A note of the umpire's. Its summary is what it says.
    Note,
}

/// One token.
#[derive(Clone, Debug, PartialEq)]
pub struct TokenView {
    /// Its id.
    pub id: TokenId,
    /// What it looks like.
    pub kind: TokenKind,
    /// Where it lies.
    pub at: Point,
    /// The ground that it covers or would destroy.
    pub radius: Inches,
    /// How far its danger reaches.
    pub reach: Inches,
    /// Its name: "Large mine".
    pub name: String,
    /// Its state, in a line.
    pub summary: String,
    /// What to draw when it is selected.
    pub marks: Vec<Mark>,
}

/// One thing being fought for.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectiveView {
    /// Its name.
    pub name: String,
    /// The terrain, if it is a place.
    pub place: Option<FeatureId>,
    /// The unit, if it is a prize to capture.
    pub prize: Option<UnitId>,
    /// Who has it; `None` if nobody does.
    pub holder: Option<SideId>,
}

/// A line for the side panel.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// Who may read it.
    pub audience: Audience,
    /// The line.
    pub text: String,
}
