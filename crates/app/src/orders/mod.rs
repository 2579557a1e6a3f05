//! From what a player does to the orders that the battle is given.

mod briefing;
mod draft;
mod gestures;
mod prompt;
mod target;
#[cfg(test)]
mod tests;

use adelante_engine::{Order, Preview, Refusal, Subject, Viewer};
use adelante_geometry::{Inches, Point};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use briefing::{Briefing, Duty, mission_marks};
pub use draft::{Draft, Mode, Question, passes_for_side, table_fields};
pub use prompt::prompt;
pub use target::Target;

use crate::frame::{Pass, Screen, table_is_shown};
use crate::game::Game;
use crate::table::news;

pub fn plugin(app: &mut App) {
    let between = (keep_up, consult_umpire).chain().after(Pass::Input).before(Pass::Panels);
    app.add_systems(EguiPrimaryContextPass, between.run_if(table_is_shown));
    app.add_systems(EguiPrimaryContextPass, keep_up.in_set(Pass::End).run_if(resource_exists::<Game>));
}

/// How far the cursor may drift and still be at rest.
const STILL: Inches = 0.25;

/// An order that the player is looking at, and the umpire's word on it.
pub struct Proposal {
    pub order: Order,
    pub verdict: Result<Preview, Refusal>,
}

/// The player's work in hand.
#[derive(Resource, Default)]
pub struct Desk {
    pub draft: Draft,
    /// A mission that is being given.
    pub briefing: Option<Briefing>,
    /// What is under the cursor, if it is on the table.
    pub target: Option<Target>,
    /// The order of the button under the cursor.
    pub hovered: Option<Order>,
    pub proposal: Option<Proposal>,
    /// Why the last order was refused, until the player tries something else.
    pub refusal: Option<Refusal>,
    /// A pass with risks, waiting for a yes.
    pub unconfirmed: Option<(Order, Preview)>,
    /// The entry of the log that is under the cursor, to be drawn on the table again.
    pub recalled: Option<usize>,
    /// Where the cursor was when measurements came in. Until it moves, no preview hides them.
    reading_at: Option<Point>,
    revision: u64,
    viewer: Option<Viewer>,
}

impl Desk {
    /// Gives an order, if there is one, unless it should be confirmed first.
    pub fn give(&mut self, game: &mut Game, order: Option<Order>) {
        let Some(order) = order else { return };
        let choice = game.decision().and_then(|decision| decision.choice_for(&order));
        match choice.is_some_and(passes_for_side).then(|| game.preview(&order)) {
            Some(Ok(preview)) if !preview.risks.is_empty() => self.unconfirmed = Some((order, preview)),
            _ => self.give_at_once(game, order),
        }
    }

    pub fn give_at_once(&mut self, game: &mut Game, order: Order) {
        self.refusal = game.give(order).err();
        self.catch_up(game);
    }

    /// Takes back the last order, and selects its unit so that another can be given.
    pub fn undo(&mut self, game: &mut Game) -> Result<(), Refusal> {
        let subject = game.undo()?;
        self.catch_up(game);
        if subject != Subject::Side && game.question().is_some_and(|question| question.can_act(subject)) {
            self.draft.select(Some(subject));
        }
        Ok(())
    }

    /// The selected unit, or the units of the command that is picked out.
    pub fn picked_units(&self, game: &Game) -> Vec<adelante_engine::UnitId> {
        match (self.draft.selected(), self.draft.command().and_then(|place| game.view().scene.commands.get(place))) {
            (Some(Subject::Unit(unit)), _) => vec![unit],
            (_, command) => command.map(|command| command.units.clone()).unwrap_or_default(),
        }
    }

    /// A click on the table gives the mission in hand, if there is one. It says whether it was taken for that.
    pub fn brief_at(&mut self, game: &mut Game, target: Target) -> bool {
        let Some(briefing) = self.briefing.take().filter(|briefing| briefing.duty.is_some()) else { return false };
        match briefing.mission_at(game.view(), target) {
            Some(mission) => {
                game.assign(&briefing.units, Some(mission));
                self.draft.select(None);
            }
            None => self.briefing = Some(briefing),
        }
        true
    }

    /// Takes back the last thing done.
    pub fn cancel(&mut self) {
        if self.briefing.take().is_none() {
            self.draft.cancel();
        }
    }

    pub fn ask_for_hint(&mut self, game: &mut Game) {
        self.draft.select(None);
        game.ask_for_hint();
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.proposal.as_ref()?.verdict.as_ref().ok()
    }

    /// Whether the table is left to the latest measurements, as the player has done nothing since they came.
    pub fn is_reading(&self) -> bool {
        self.reading_at.is_some()
    }

    /// Goes back to the order in hand, and forgets why the last was refused.
    pub fn resume(&mut self) {
        (self.refusal, self.reading_at) = (None, None);
    }

    /// Drops whatever the battle has outrun, and says whether there was any such change.
    fn catch_up(&mut self, game: &Game) -> bool {
        if self.revision == game.revision() {
            return false;
        }
        // What one side had selected or set may be a secret.
        let is_same_viewer = self.viewer == Some(game.view().viewer);
        let mut draft = if is_same_viewer { std::mem::take(&mut self.draft) } else { Draft::default() };
        match game.question() {
            Some(_) if game.hint().is_some() => draft.select(None),
            Some(question) => draft.settle(question),
            None if draft.command().is_some() => {}
            None => draft.select(draft.selected().filter(|_| game.last_order().len() < game.news().len())),
        }
        let has_tags = game.news().iter().flat_map(news::tags_of).next().is_some();
        let reading_at = self.target.map(|target| target.at).or(self.reading_at).filter(|_| has_tags);
        *self = Self { draft, reading_at, revision: game.revision(), viewer: Some(game.view().viewer), ..default() };
        true
    }
}

fn keep_up(game: Res<Game>, mut desk: ResMut<Desk>, screen: Res<Screen>) {
    if desk.catch_up(&game) {
        screen.request_repaint();
    }
}

fn consult_umpire(game: Res<Game>, mut desk: ResMut<Desk>) {
    let is_still = |at: &Point| desk.target.is_some_and(|target| target.at.distance(*at) < STILL);
    desk.reading_at = desk.reading_at.filter(is_still);
    let pointed_at = || {
        let (question, target) = (game.question()?, desk.target.filter(|_| !desk.is_reading())?);
        desk.draft.order_at(question, target).filter(|_| !desk.draft.is_part_way(question, target))
    };
    let named = || {
        let question = game.question().filter(|question| question.sum().is_some())?;
        let is_looking_round = desk.draft.selected().is_some() || desk.draft.command().is_some();
        desk.draft.order_of(desk.draft.on_enter_key(question).filter(|_| !is_looking_round)?)
    };
    let hinted = || game.hint().filter(|_| desk.draft.selected().is_none()).map(|hint| hint.order.clone());
    let order = pointed_at()
        .filter(|_| desk.briefing.is_none())
        .or_else(|| desk.hovered.clone())
        .or_else(hinted)
        .or_else(named);
    if order.as_ref() != desk.proposal.as_ref().map(|proposal| &proposal.order) {
        desk.proposal = order.map(|order| Proposal { verdict: game.preview(&order), order });
    }
}
