//! The buttons for what may be done.

use adelante_engine::{Choice, FieldKind, Gesture, Keyed, Order, Role, Subject, UmpireAct};
use adelante_play::{Draft, Game, Mode, OrderInput, Question};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, show_note};
use bevy_egui::egui::{Align2, Key, Modifiers, Response, Ui};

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

/// The widths of Next unit and Hint. The primary button has the rest of their row.
const NEXT_WIDTH: f32 = 100.0;
const HINT_WIDTH: f32 = 58.0;

/// The buttons that are always in the same place, whatever is selected.
pub fn show_fixed(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    if game.question().is_none() {
        return;
    }
    let mut request = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let has_hints = game.aided_side().is_some();
        let others = NEXT_WIDTH + 4.0 + if has_hints { HINT_WIDTH + 4.0 } else { 0.0 };
        request = show_primary(ui, game, order_input, ui.available_width() - others);
        show_next_unit(ui, game, order_input);
        let hint = Button::new("Hint").key("I").enabled(game.can_ask_for_hint()).at_least(HINT_WIDTH);
        let help = "The computer shows what it would do now, and why. It sees only what you see.";
        if has_hints && with_help(hint.show(ui), ui, help).clicked() {
            order_input.ask_for_hint(game);
        }
    });
    let set_up = Button::new("Set up for me").coloured(theme::GOLD).at_least(ui.available_width());
    let help = "The computer makes the rest of this side's set-up decisions.";
    if game.can_delegate_set_up() && with_help(set_up.show(ui), ui, help).clicked() {
        request = Some(Request::SetUp);
    }
    grant(request, game, order_input);
}

/// The button that Enter presses.
fn show_primary(ui: &mut Ui, game: &Game, order_input: &mut OrderInput, width: f32) -> Option<Request> {
    let question = game.question()?;
    let Some(choice) = primary_choice(question, &order_input.draft) else {
        Button::new("Go on").key("Enter").enabled(false).at_least(width).show(ui);
        return None;
    };
    let is_for_enter = order_input.draft.on_enter_key(question).is_some();
    let key = if is_for_enter { "Enter" } else { "H" };
    let mut show = |label, help| with_help(Button::new(label).key(key).lit(true).exactly(width).show(ui), ui, help);
    if let Some(work) = order_input.work_before_passing(game) {
        return show("Carry on", &format!("{work}; then the rest pass.")).clicked().then_some(Request::GoOn);
    }
    let response = show(&choice.label, choice.help);
    let order = order_input.draft.order_of(choice);
    if response.clicked() {
        return if is_for_enter { Some(Request::GoOn) } else { order.map(Request::Order) };
    }
    if response.hovered() {
        order_input.hovered = order;
    }
    None
}

fn show_next_unit(ui: &mut Ui, game: &Game, order_input: &mut OrderInput) {
    let Some(question) = game.question() else { return };
    let has_next = question.ready_units().any(|unit| Some(Subject::Unit(unit.id)) != order_input.draft.selected());
    let button = Button::new("Next unit").key("Tab").enabled(has_next).at_least(NEXT_WIDTH);
    if with_help(button.show(ui), ui, "Select the next unit that can act.").clicked() {
        order_input.draft.select_next(question);
    }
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
        // The umpire has too many buttons for a unit's and the table's to be shown together.
        if order_input.draft.selected().is_none() || !question.decision.is_umpires() {
            show_choices(ui, question, Subject::Side, order_input, &mut request);
        }
        if order_input.draft.selected().is_none() {
            show_for_all(ui, question, &mut request);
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
        // While words are being typed, the table does not hear Enter.
        let has_words = choice.fields.iter().any(|field| field.kind == FieldKind::Text);
        let is_entered = has_words && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        widgets::grid(ui, |ui| {
            if press(ui, Button::new("Confirm").key("Enter").lit(true), choice.help).clicked() || is_entered {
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
    let primary = primary_choice(question, &order_input.draft);
    // A unit's drag and attack are made on the table; its prompt says how.
    let has_button = |choice: &&Choice| {
        !matches!(choice.gesture, Gesture::Drag | Gesture::Attack)
            && Some(*choice) != primary
            && !has_own_dialog(choice)
    };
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

/// A chart's value is picked from a long list.
pub fn has_own_dialog(choice: &Choice) -> bool {
    choice.action == UmpireAct::SetHouseRule.key()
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

/// Shows a button in a grid, with its help.
pub fn press(ui: &mut Ui, button: Button, help: &str) -> Response {
    with_help(button.in_grid(ui).show(ui), ui, help)
}

/// The help stands beside the panel, where it cannot cover the preview.
fn with_help(response: Response, ui: &Ui, help: &str) -> Response {
    if response.hovered() && !help.is_empty() {
        let beside = [ui.clip_rect().left() - 20.0, response.rect.top()];
        show_note(ui.ctx(), "help", beside.into(), Align2::RIGHT_TOP, theme::plain(help));
    }
    response
}
