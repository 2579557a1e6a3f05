//! The buttons for what may be done.

use adelante_engine::{Choice, Gesture, Order, Role, Subject};
use adelante_play::{Draft, Game, Mode, OrderInput, Question};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, show_note};
use bevy_egui::egui::{Align2, Response, Ui};

use super::fields;

/// What a press asks of the battle.
enum Request {
    Order(Order),
    /// The same order for each of several units.
    ForAll(Vec<Order>),
    GoOn,
    SetUp,
    Privacy,
}

/// The button that Enter presses and Next unit, in a row that is always in the same place.
pub fn show_primary(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    let Some(question) = game.question() else { return };
    let primary = primary_choice(question, &order_input.draft);
    let is_for_enter = primary.is_none() || order_input.draft.on_enter_key(question).is_some();
    let work = order_input.work_before_passing(game).map(|work| format!("{work}; then the rest pass."));
    let mut request = None;
    widgets::grid(ui, |ui| {
        let label = primary.map_or("Go on", |choice| if work.is_some() { "Carry on" } else { &choice.label });
        let button = Button::new(label)
            .key(if is_for_enter { "Enter" } else { "H" })
            .lit(primary.is_some())
            .enabled(primary.is_some());
        let response = press(ui, button, work.as_deref().or(primary.map(|choice| choice.help)).unwrap_or_default());
        if let Some(choice) = primary.filter(|_| response.clicked()) {
            request =
                if is_for_enter { Some(Request::GoOn) } else { order_input.draft.order_of(choice).map(Request::Order) };
        } else if response.hovered() && work.is_none() {
            order_input.hovered = primary.and_then(|choice| order_input.draft.order_of(choice));
        }
        let has_next = question.ready_units().any(|unit| Some(Subject::Unit(unit.id)) != order_input.draft.selected());
        let button = Button::new("Next unit").key("Tab").enabled(has_next);
        if press(ui, button, "Select the next unit that can act.").clicked() && has_next {
            order_input.draft.select_next(question);
        }
    });
    grant(request, game, order_input);
}

/// With nothing for Enter, it is the pass of the unit that must answer first. A choice with controls of its own
/// is confirmed beside them.
fn primary_choice<'a>(question: Question<'a>, draft: &Draft) -> Option<&'a Choice> {
    draft.on_enter_key(question).or(draft.on_hold_key(question)).filter(|choice| !question.is_folded(choice))
}

pub fn show(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    let Some(question) = game.question() else { return };
    let mut request = None;
    if let Some(subject) = order_input.draft.selected().filter(|subject| question.can_act(*subject)) {
        show_selected(ui, question, subject, order_input, &mut request);
    }
    // For a bid or other amount, the number goes above the buttons.
    let asks_for_amount = question.amount_choice().is_some();
    if asks_for_amount {
        fields::show(ui, question, Subject::Side, &mut order_input.draft);
    }
    widgets::grid(ui, |ui| {
        show_choices(ui, question, Subject::Side, order_input, &mut request);
        if order_input.draft.selected().is_none() {
            show_for_all(ui, question, &mut request);
        }
        let help = "The computer makes the rest of this side's set-up decisions.";
        if game.can_delegate_set_up() && press(ui, Button::new("Set up for me").coloured(theme::GOLD), help).clicked() {
            request = Some(Request::SetUp);
        }
        let help = "The other player looks away while you see your secrets and give any secret orders.";
        let button = Button::new("Private orders").coloured(theme::SECRET).lit(game.is_due_a_private_look());
        if game.offers_private_orders() && press(ui, button, help).clicked() {
            request = Some(Request::Privacy);
        }
    });
    if !asks_for_amount {
        fields::show(ui, question, Subject::Side, &mut order_input.draft);
    }
    if let Some(choice) = order_input.draft.unfolded(question) {
        widgets::heading(ui, &choice.label);
        fields::show_for(ui, question, choice.subject, [choice], &mut order_input.draft);
        widgets::grid(ui, |ui| {
            if press(ui, Button::new("Confirm").key("Enter").lit(true), choice.help).clicked() {
                request = order_input.draft.order_of(choice).map(Request::Order);
            }
        });
        order_input.hovered = order_input.hovered.take().or(order_input.draft.order_of(choice));
    }
    grant(request, game, order_input);
}

fn grant(request: Option<Request>, game: &mut Game, order_input: &mut OrderInput) {
    match request {
        Some(Request::Order(order)) => order_input.give(game, Some(order)),
        Some(Request::ForAll(orders)) => order_input.refusal = game.give_all(orders).err(),
        Some(Request::GoOn) => order_input.go_on(game),
        Some(Request::SetUp) => game.delegate_set_up(),
        Some(Request::Privacy) => game.ask_for_privacy(),
        None => {}
    }
}

fn show_for_all(ui: &mut Ui, question: Question, request: &mut Option<Request>) {
    let mut shown = Vec::new();
    for choice in &question.decision.choices {
        let Role::ForAll(label) = choice.role else { continue };
        if !shown.contains(&label) && press(ui, Button::new(label), choice.help).clicked() {
            *request = Some(Request::ForAll(question.for_all(choice)));
        }
        shown.push(label);
    }
}

fn show_selected(
    ui: &mut Ui,
    question: Question,
    subject: Subject,
    order_input: &mut OrderInput,
    request: &mut Option<Request>,
) {
    fields::show(ui, question, subject, &mut order_input.draft);
    widgets::grid(ui, |ui| {
        show_choices(ui, question, subject, order_input, request);
        if order_input.draft.can_pivot(question) {
            let button = Button::new("Turn on the spot").key("T").lit(*order_input.draft.mode() == Mode::Pivoting);
            let help = "Then click where it should face, or on the unit itself to keep its facing.";
            if press(ui, button, help).clicked() {
                order_input.draft.toggle_pivot(question);
            }
        }
    });
}

fn show_choices(
    ui: &mut Ui,
    question: Question,
    subject: Subject,
    order_input: &mut OrderInput,
    request: &mut Option<Request>,
) {
    // A unit's drag and attack are made on the table; its prompt says how.
    let primary = primary_choice(question, &order_input.draft);
    let has_button =
        |choice: &&Choice| !matches!(choice.gesture, Gesture::Drag | Gesture::Attack) && Some(*choice) != primary;
    for choice in question.decision.choices_of(subject).filter(has_button) {
        let key = key_for(choice, question, &order_input.draft);
        let is_in_hand = order_input.draft.armed(question).or(order_input.draft.unfolded(question)) == Some(choice);
        let button = Button::new(&choice.label).key(key).lit(is_in_hand);
        let response = press(ui, if choice.is_secret { button.coloured(theme::SECRET) } else { button }, choice.help);
        if response.clicked() && question.is_folded(choice) {
            order_input.draft.toggle_fold(choice);
        } else if response.clicked() {
            *request = order_input.draft.press(choice).map(Request::Order);
        } else if response.hovered() {
            order_input.hovered = order_input.draft.order_of(choice);
        }
    }
}

/// The key that makes a choice, to show on its button.
fn key_for(choice: &Choice, question: Question, draft: &Draft) -> &'static str {
    if question.is_folded(choice) {
        ""
    } else if draft.on_engage_key(question) == Some(choice) {
        "A"
    } else if draft.on_hold_key(question) == Some(choice) {
        "H"
    } else {
        ""
    }
}

/// The help stands beside the panel, where it cannot cover the preview.
pub fn press(ui: &mut Ui, button: Button, help: &str) -> Response {
    let response = button.in_grid(ui).show(ui);
    if response.hovered() && !help.is_empty() {
        let beside = [ui.clip_rect().left() - 20.0, response.rect.top()];
        show_note(ui.ctx(), "help", beside.into(), Align2::RIGHT_TOP, theme::plain(help));
    }
    response
}
