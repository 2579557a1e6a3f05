//! What goes on at the desk in each frame: orders that need no word from the player, and the umpire's previews.

use adelante_geometry::{Inches, Point};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{Desk, Proposal, Target};
use crate::frame::{Pass, Screen, table_is_shown};
use crate::game::Game;
use crate::notices::{Notices, Tidings};
use crate::preferences::Preferences;

pub fn plugin(app: &mut App) {
    let between = (act_unasked, keep_up, consult_umpire).chain().after(Pass::Input).before(Pass::Panels);
    app.add_systems(EguiPrimaryContextPass, between.run_if(table_is_shown));
    app.add_systems(EguiPrimaryContextPass, keep_up.in_set(Pass::End).run_if(resource_exists::<Game>));
}

/// How far the cursor may drift and still be at rest.
const STILL: Inches = 0.25;
/// The most questions that are answered for the player in one frame.
const MAX_AT_ONCE: usize = 40;

fn act_unasked(
    mut game: ResMut<Game>,
    mut desk: ResMut<Desk>,
    preferences: Res<Preferences>,
    notices: Res<Notices>,
    screen: Res<Screen>,
    mut looked_at: Local<Option<(u64, bool)>>,
) {
    let now = (game.revision(), preferences.skips_forced);
    // A whole run is answered at once, so that no question shows for a frame and takes a key meant for the next.
    let is_new = looked_at.replace(now) != Some(now);
    let answered = (0..MAX_AT_ONCE).take_while(|_| is_new && game.answer_unasked(preferences.skips_forced)).count();
    if answered == 0 {
        desk.march_on(&mut game).into_iter().for_each(|report| notices.post(Tidings::Plain, report));
    }
    if game.revision() != now.0 {
        screen.request_repaint();
    }
}

fn keep_up(game: Res<Game>, mut desk: ResMut<Desk>, screen: Res<Screen>) {
    if desk.catch_up(&game) {
        screen.request_repaint();
    }
}

fn consult_umpire(game: Res<Game>, mut desk: ResMut<Desk>, preferences: Res<Preferences>) {
    desk.consult(&game, preferences.shows_reach);
}

impl Desk {
    /// Notes what is under the cursor in this frame.
    pub fn point_at(&mut self, target: Option<Target>) {
        let is_still = |at: &Point| target.is_some_and(|target| target.at.distance(*at) < STILL);
        (self.target, self.resting_at) = (target, self.resting_at.filter(is_still));
    }

    /// Brings the outlook and the proposal up to date with the selection and the cursor.
    pub(super) fn consult(&mut self, game: &Game, shows_reach: bool) {
        let draft = &self.draft;
        self.outlook.follow(game, draft, shows_reach);
        let aim = game.question().zip(self.target).filter(|_| !self.is_reading() && self.briefing.is_none());
        if let Some(orders) = aim.and_then(|(question, target)| draft.orders_at(question, target)) {
            if self.proposal.as_ref().is_none_or(|proposal| proposal.together != orders) {
                self.proposal = Proposal::of_group(game, orders, shows_reach);
            }
            return;
        }
        let whole = aim.filter(|(question, target)| !draft.is_part_way(*question, *target));
        let named = || {
            let question = game.question().filter(|question| question.sum().is_some())?;
            let is_looking_round = draft.selected().is_some() || !draft.group(question.view).is_empty();
            draft.order_of(draft.on_enter_key(question).filter(|_| !is_looking_round)?)
        };
        let hinted = || game.hint().filter(|_| draft.selected().is_none()).map(|hint| hint.order.clone());
        let pointed_at = whole.and_then(|(question, target)| draft.order_at(question, target));
        let order = pointed_at.or_else(|| self.hovered.clone()).or_else(hinted).or_else(named);
        if order.as_ref() != self.proposal.as_ref().map(|proposal| &proposal.order) {
            self.proposal = order.map(|order| Proposal::of(game, order, shows_reach));
        }
        // A cursor that was merely left there has asked for nothing, and is not to be told off.
        self.proposal.take_if(|proposal| self.resting_at.is_some() && proposal.verdict.is_err());
    }
}
