//! The one line that says whose turn it is and what to do.

use adelante_engine::{DiceRequest, FieldKind, Gesture, Role, Subject, Wanted, words};
use adelante_net::Connection;

use super::draft::Mode;
use super::{OrderInput, Picking};
use crate::game::Game;
use crate::privacy_screen::PrivacyScreen;
use crate::question::{Question, table_fields};

pub fn prompt(game: &Game, order_input: &OrderInput) -> String {
    let view = game.view();
    if let Some(review) = game.review() {
        return format!("Replay: step {} of {}.", review.place(), review.last_place());
    }
    if let Some(prompt) = remote_prompt(game) {
        return prompt;
    }
    if let Some(wait) = game.dice_wait() {
        return dice_prompt(game, &wait.request);
    }
    match (game.question(), view.waiting_on, &view.outcome) {
        (Some(question), ..) if game.is_hand_raised() => match advice(question, order_input) {
            Some(advice) => format!("Umpire: {advice}."),
            None => question.decision.prompt.clone(),
        },
        _ if game.proposed_act().is_some() => "Umpire: do both players agree?".into(),
        (Some(question), ..) => match advice(question, order_input) {
            Some(advice) => format!("{}: {advice}.", game.side_name(question.decision.side)),
            None => question.decision.prompt.clone(),
        },
        (None, Some(side), _) => match game.privacy_screen() {
            PrivacyScreen::HandingOver(..) => format!("Hand over to {}.", game.side_name(side)),
            _ if game.awaits_file().is_some() => {
                format!("It is {}’s go. Save the battle, and pass the file on.", game.side_name(side))
            }
            _ if game.is_remote() => format!("The computer is setting up for {}.", game.side_name(side)),
            _ if !game.has_human() => {
                format!("The computer is playing both sides. It is {}’s go.", game.side_name(side))
            }
            _ if game.aided_side() == Some(side) && view.turn > 0 => "The computer is acting for you.".into(),
            _ if view.turn == 0 => format!("The computer is setting up for {}.", game.side_name(side)),
            _ => format!("The computer is playing {}. Click or press Space to hurry it.", game.side_name(side)),
        },
        (None, None, outcome) => match outcome.as_ref().and_then(|outcome| outcome.winner) {
            Some(winner) => format!("The battle is over: {} wins.", game.side_name(winner)),
            None => "The battle is over: a draw.".into(),
        },
    }
}

/// Over a link, unless the player has something to do.
fn remote_prompt(game: &Game) -> Option<String> {
    let client = game.client().filter(|_| !game.is_over())?;
    match client.connection() {
        Connection::Ended(_) => return Some("The connection has ended. Open the link again to go on.".into()),
        Connection::Trying(_) => return Some("The connection is lost, but the battle is safe. Trying again…".into()),
        Connection::Open => {}
    }
    if let Some(proposal) = game.proposal() {
        return Some(match client.side() == Some(proposal.by.enemy()) {
            true => format!("{} is waiting for your answer.", game.side_name(proposal.by)),
            false => format!("Waiting for {} to answer.", game.side_name(proposal.by.enemy())),
        });
    }
    let side = game.view().waiting_on.filter(|side| client.side() != Some(*side) && !game.is_hand_raised())?;
    let name = game.side_name(side);
    Some(match client.side() {
        None => format!("You are watching. It is {name}’s go."),
        Some(_) if !client.waiting_news().is_empty() => format!("{name} is playing. Click or press Space to catch up."),
        Some(_) if client.present().sides[side.index()] => format!("Waiting for {name}."),
        Some(_) => format!("Waiting for {name}, who is away. You can leave and come back."),
    })
}

fn dice_prompt(game: &Game, request: &DiceRequest) -> String {
    let what = match &request.wanted {
        Wanted::Dice(throw) => format!("throw {}D{}", throw.count(), throw.sides()),
        Wanted::Card { .. } => "draw a card".into(),
    };
    let Some(side) = request.thrower.side.map(|side| game.side_name(side)) else {
        return format!("{}.", words::capitalised(&what));
    };
    match game.name_of(request.thrower).filter(|name| *name != side) {
        Some(name) => format!("{side}: {what} for {name}."),
        None => format!("{side}: {what}."),
    }
}

/// What to do next with what is selected or armed, if that says more than the decision does.
fn advice(question: Question, order_input: &OrderInput) -> Option<String> {
    let draft = &order_input.draft;
    let is_refused = order_input.proposal.as_ref().is_some_and(|proposal| proposal.verdict.is_err());
    match order_input.picking {
        _ if order_input.is_carrying_on() => return Some("carrying on; Esc stops".into()),
        Some(Picking::ColumnsGoal) => return Some("click where the column should march to".into()),
        Some(Picking::TargetFor(_)) => return Some("click the enemy to keep firing at".into()),
        None => {}
    }
    if let Some(choice) = draft.armed(question) {
        let field = draft.field_of(choice)?;
        let label = &choice.label;
        let how = match field.kind {
            FieldKind::Unit(_) => "click a unit in brackets",
            _ if matches!(choice.role, Role::Lay(_)) => "drag a line of them, or click to place one",
            FieldKind::Placement(_) => "click to place it; the wheel or Q and E turn it",
            _ if table_fields(choice).count() > 1 && draft.picked().is_empty() => "click the first spot",
            _ if table_fields(choice).count() > 1 => "click the second spot",
            _ => "click the spot on the table",
        };
        return Some(format!("{label} — {how}"));
    }
    if let Some(moving_group) = draft.moving_group(question) {
        let units = words::counted(moving_group.members.len(), "unit");
        let going = order_input.proposal.as_ref().filter(|it| it.going < it.together.len()).map(|it| it.going);
        return Some(match (draft.mode(), going) {
            (Mode::Dragging { .. }, Some(0)) => "none of them can go there; drag them somewhere else".into(),
            (Mode::Dragging { .. }, Some(going)) => {
                format!("let go to move only {going} of {units}; the panel says why")
            }
            (Mode::Dragging { .. }, None) => format!("let go to move {units} together; Q and E wheel them"),
            _ => format!("move {units} together (drag one, or click the ground)"),
        });
    }
    let id = match draft.selected()? {
        Subject::Unit(id) => id,
        token @ Subject::Token(_) => return question.can_act(token).then(|| "use its buttons in the panel".into()),
        Subject::Side => return None,
    };
    let unit = question.view.unit(id)?;
    let verb = |gesture| question.choice(Subject::Unit(id), gesture).map(|choice| choice.label.to_lowercase());
    let name = &unit.name;
    Some(match (draft.mode(), verb(Gesture::Drag), verb(Gesture::Attack)) {
        (Mode::Dragging { .. }, ..) if is_refused => format!("{name} cannot go there; drag it somewhere else"),
        (Mode::Dragging { .. }, Some(drag), _) => format!("let go to {drag} {name}"),
        (Mode::Pivoting, ..) => format!("click where {name} should face"),
        (_, Some(_), _) if unit.pose().is_none() => format!("click the ground to march {name} on"),
        (_, Some(drag), Some(attack)) => {
            format!("{drag} {name} (drag, or click the ground), or click an enemy to {attack}")
        }
        (_, Some(drag), None) => format!("{drag} {name} (drag, or click the ground)"),
        (_, None, Some(attack)) => format!("{attack} with {name} (click a target in brackets)"),
        (_, None, None) => return None,
    })
}
