//! From what a player does to the orders that the battle is given.

mod briefing;
mod carrying_on;
mod cursor;
mod draft;
mod frontage;
mod gestures;
mod group;
mod intending;
mod laying;
mod march;
mod outlook;
mod pointer;
mod prompt;
mod proposal;
mod shortcuts;
mod snapping;
mod typed_dice;

use adelante_engine::{Mark, Order, Preview, Refusal, Subject, UnitId, Viewer};
use adelante_geometry::{Bounds, Point};
use bevy_ecs::resource::Resource;

use crate::events::tags_of;
use crate::game::Game;
use crate::measuring::Measuring;
use crate::question::passes_for_side;
use crate::target::Target;
pub use briefing::{Briefing, MissionKind, mission_marks};
use carrying_on::CarryingOn;
pub use draft::{Draft, Mode};
pub use group::goal_of;
pub use intending::Picking;
pub use march::{March, Next};
use outlook::Outlook;
pub use prompt::prompt;
pub use proposal::Proposal;
pub use typed_dice::TypedDice;

/// The player's work in hand.
#[derive(Resource, Default)]
pub struct OrderInput {
    pub draft: Draft,
    /// A mission that is being given.
    pub briefing: Option<Briefing>,
    pub picking: Option<Picking>,
    /// At most one for each side.
    carrying_on: Vec<CarryingOn>,
    /// The subject of an order from the table that a server has yet to confirm.
    unconfirmed_marcher: Option<Subject>,
    /// What is under the cursor, if it is on the table.
    pub target: Option<Target>,
    /// The order of the button under the cursor.
    pub hovered: Option<Order>,
    pub proposal: Option<Proposal>,
    pub outlook: Outlook,
    /// Whether the next answer is to stand for good.
    pub is_for_good: bool,
    /// Groups with units still to move; at most one for each side.
    pub marches: Vec<March>,
    /// The box that is being drawn round some units.
    pub lasso: Option<Bounds>,
    pub measuring: Measuring,
    pub typed_dice: TypedDice,
    /// Why the last order was refused, until the player tries something else.
    pub refusal: Option<Refusal>,
    /// A pass with risks, waiting for a yes.
    pub unconfirmed: Option<(Order, Preview)>,
    /// The entry of the log that is under the cursor, to be drawn on the table again.
    pub recalled: Option<usize>,
    /// Where the cursor was when the battle last changed, until it moves.
    resting_at: Option<Point>,
    /// Whether measurements came in with that change. No preview under a resting cursor hides them.
    has_tags: bool,
    interruptions: u32,
    revision: u64,
    viewer: Option<Viewer>,
}

impl OrderInput {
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
        self.refusal = if self.is_for_good { game.give_for_good(order) } else { game.give(order) }.err();
        self.catch_up(game);
    }

    /// A click on the table, in a go of the player's.
    pub fn click(&mut self, game: &mut Game, target: Target) {
        if !self.pick(game, target) && !self.begin_march(game, target) {
            let order = game.question().and_then(|question| self.draft.click(question, target));
            self.give_from_table(game, order);
        }
    }

    fn give_from_table(&mut self, game: &mut Game, order: Option<Order>) {
        let Some(order) = order else { return };
        let subject = order.subject;
        // It is about to be refused, and must leave the unit's march as it is.
        if game.awaits_server() {
            return self.give_at_once(game, order);
        }
        game.redirect(&order);
        self.give(game, Some(order));
        self.end_long_marchers_go(game, subject);
    }

    /// The start of a drag. It says whether that took hold of anything.
    pub fn grab(&mut self, game: &mut Game, target: Target) -> bool {
        self.picking.is_none()
            && (game.question().is_some_and(|question| self.draft.grab(question, target))
                || self.begin_laying(game, target))
    }

    /// The end of a drag, perhaps away from the table.
    pub fn release(&mut self, game: &mut Game, target: Option<Target>) {
        if self.draft.laying.is_some() {
            return self.end_laying(game, target);
        }
        let is_dragging = matches!(self.draft.mode(), Mode::Dragging { .. });
        if !is_dragging || target.is_some_and(|target| self.begin_march(game, target)) {
            return;
        }
        match game.question().filter(|_| self.draft.selected().is_some()) {
            Some(question) => {
                let order = self.draft.release(question, target);
                self.give_from_table(game, order);
            }
            None => self.draft.cancel(),
        }
    }

    fn begin_march(&mut self, game: &mut Game, target: Target) -> bool {
        let Some(question) = game.question() else { return false };
        let Some(orders) = self.draft.orders_at(question, target) else { return false };
        self.marches.retain(|march| march.side != question.decision.side);
        self.marches.push(March::new(question, self.draft.group(question.view), orders.clone()));
        orders.iter().for_each(|order| game.redirect(order));
        self.draft.select(None);
        true
    }

    /// Gives each march its next order if it can have one, and reports on those that end with units left behind.
    pub fn march_on(&mut self, game: &mut Game) -> Vec<String> {
        self.marches.extract_if(.., |march| !march.go_on(game)).filter_map(|march| march.report()).collect()
    }

    /// With two at one screen, a march may be the other player's.
    pub fn can_halt_marches(&self, game: &Game) -> bool {
        !self.marches.is_empty() && !game.is_hot_seat()
    }

    /// Takes back the last order, and selects its unit so that another can be given.
    pub fn undo(&mut self, game: &mut Game) -> Result<(), Refusal> {
        let subject = game.undo()?;
        self.marches.clear();
        self.stop_carrying_on();
        self.catch_up(game);
        if subject != Subject::Side && game.question().is_some_and(|question| question.can_act(subject)) {
            self.draft.select(Some(subject));
        }
        Ok(())
    }

    /// The selected unit, or the units of the group that is picked out.
    pub fn picked_units(&self, game: &Game) -> Vec<UnitId> {
        match self.draft.selected() {
            Some(Subject::Unit(unit)) => vec![unit],
            _ => self.draft.group(game.view()).to_vec(),
        }
    }

    /// A click on the table gives the mission in hand, if there is one. It says whether it was taken for that.
    pub fn brief_at(&mut self, game: &mut Game, target: Target) -> bool {
        let Some(briefing) = self.briefing.take().filter(|briefing| briefing.mission_kind.is_some()) else {
            return false;
        };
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
        if self.measuring.tool.is_some() {
            self.measuring = Measuring::default();
        } else if self.briefing.take().is_none() && self.picking.take().is_none() {
            self.draft.cancel();
        }
    }

    /// Enter. If nothing answers to it because a unit must finish first, it says which key does that.
    pub fn go_on(&mut self, game: &mut Game) {
        let Some(question) = game.question().filter(|_| !self.carry_on(game)) else { return };
        match self.draft.on_enter_key(question) {
            Some(choice) => self.give(game, self.draft.order_of(choice)),
            None => self.refusal = Some(self.draft.instead_of_enter(question)),
        }
    }

    /// Raises the umpire's hand or lowers it, and drops whatever was under way.
    pub fn toggle_hand(&mut self, game: &mut Game) -> Result<(), Refusal> {
        if game.is_hand_raised() {
            game.lower_hand();
        } else {
            game.raise_hand()?;
        }
        *self = Self::default();
        self.catch_up(game);
        Ok(())
    }

    pub fn ask_for_hint(&mut self, game: &mut Game) {
        self.draft.select(None);
        game.ask_for_hint();
    }

    /// Where a piece would have been laid, if that is refused.
    pub fn refused_pieces(&self, game: &Game) -> Vec<Mark> {
        let Some(Proposal { order, together, verdict: Err(_), .. }) = &self.proposal else { return Vec::new() };
        let Some(choice) = game.decision().and_then(|decision| decision.choice_for(order)) else { return Vec::new() };
        together.iter().chain([order]).filter_map(|order| laying::refused_piece(choice, order)).collect()
    }

    /// Whether the cursor is on an enemy that the selected unit could attack.
    pub fn is_on_a_target(&self) -> bool {
        let pointed_at = self.target.and_then(|target| target.unit);
        self.outlook.chances.iter().any(|(unit, _)| Some(*unit) == pointed_at)
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.proposal.as_ref()?.verdict.as_ref().ok()
    }

    /// Whether the table is left to the latest measurements, as the player has done nothing since they came.
    pub fn is_reading(&self) -> bool {
        self.has_tags && self.resting_at.is_some()
    }

    /// Goes back to the order in hand, and forgets why the last was refused.
    pub fn resume(&mut self) {
        self.refusal = None;
        self.resting_at = None;
    }

    /// Drops whatever the battle has outrun, and says whether there was any such change.
    pub fn catch_up(&mut self, game: &Game) -> bool {
        if std::mem::replace(&mut self.interruptions, game.interruptions()) != game.interruptions() {
            self.marches.clear();
            self.stop_carrying_on();
        }
        if self.revision == game.revision() {
            return false;
        }
        // What one side had selected or set may be a secret.
        let is_same_viewer = self.viewer == Some(game.view().viewer);
        let mut draft = if is_same_viewer { std::mem::take(&mut self.draft) } else { Draft::default() };
        match game.question() {
            Some(_) if game.hint().is_some() => draft.select(None),
            Some(question) => draft.settle(question),
            None if !draft.group(game.view()).is_empty() => {}
            None => draft.select(draft.selected().filter(|_| game.last_order().len() < game.news().len())),
        }
        let has_tags = game.news().iter().flat_map(tags_of).next().is_some();
        let resting_at = self.target.map(|target| target.at).or(self.resting_at);
        let marches = std::mem::take(&mut self.marches);
        let measuring = self.measuring;
        *self = Self {
            draft,
            marches,
            carrying_on: std::mem::take(&mut self.carrying_on),
            unconfirmed_marcher: self.unconfirmed_marcher,
            measuring,
            resting_at,
            has_tags,
            interruptions: self.interruptions,
            revision: game.revision(),
            viewer: Some(game.view().viewer),
            ..Self::default()
        };
        true
    }
}
