//! Asking for real dice and cards.

use adelante_engine::{Card, DiceEntry, DiceRequest, DiceWait, Fell, Stream, Suit, Throw, Wanted, words};
use adelante_play::{Game, OrderInput};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::{Label, Ui, vec2};

use super::choices::press;
use super::log;

/// A die with more sides than this is typed, and a pool with more dice has its count typed.
const MAX_FACE_BUTTONS: u8 = 20;
const MAX_COUNT_BUTTONS: usize = 20;
/// How much of the order so far is shown.
const EVENTS_SHOWN: usize = 3;
const CALLS_SHOWN: usize = 2;
/// The dice that a wargamer has to hand. A lot among a unit's men can have any number of sides.
const COMMON_DICE: [u8; 4] = [6, 10, 20, 100];
const CARD_WIDTH: f32 = 22.0;

enum Answer {
    Face(u8),
    Entry(DiceEntry),
    Typed,
    RollTheRest,
}

pub fn show(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    let Some(wait) = game.dice_wait() else { return };
    let typed = &mut order_input.typed_dice;
    let mut answer = None;
    show_heading(ui, game, &wait.request);
    theme::card().inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(match typed.text.as_str() {
            "" => theme::muted(how_to_type(&wait.request)),
            text => theme::strong(format!("{}_", text.to_uppercase())).color(theme::BRIGHT_GOLD),
        });
    });
    widgets::grid(ui, |ui| {
        let enter = Button::new("Take these").key("Enter").lit(true).enabled(!typed.text.trim().is_empty());
        if press(ui, enter, "Use what you have typed or clicked.").clicked() {
            answer = Some(Answer::Typed);
        }
        if press(ui, Button::new("Roll it for me").key("N"), "The program makes this one roll or draw.").clicked() {
            answer = Some(Answer::Entry(DiceEntry::Rolled));
        }
        let help = "The program makes this and every other roll that comes of the same order.";
        if press(ui, Button::new("Roll the rest").key("Shift+N"), help).clicked() {
            answer = Some(Answer::RollTheRest);
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 23.0;
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        match &wait.request.wanted {
            Wanted::Dice(throw) => show_faces(ui, &wait.request, throw, &mut answer),
            Wanted::Card { left, .. } => show_cards(ui, left, &mut answer),
        }
    });
    if let Some(refusal) = &typed.refusal {
        ui.label(theme::plain(&refusal.0).color(theme::DANGER));
    }
    show_order_so_far(ui, game, wait);
    match answer {
        Some(Answer::Face(face)) => typed.click_face(game, face),
        Some(Answer::Entry(entry)) => typed.give(game, entry),
        Some(Answer::Typed) => typed.enter(game),
        Some(Answer::RollTheRest) => typed.refusal = game.roll_the_rest().err(),
        None => {}
    }
}

fn show_heading(ui: &mut Ui, game: &Game, request: &DiceRequest) {
    let colour = request.thrower.side.map_or(theme::GOLD, |side| theme::side_colour(game.view(), side));
    let name = game.name_of(request.thrower).unwrap_or("Either player");
    let (what, terms) = match &request.wanted {
        Wanted::Dice(throw) => {
            let dice = format!("{}D{}", throw.count(), throw.sides());
            let what = if throw.label() == name { dice } else { format!("{}: {dice}", throw.label()) };
            (what, words::capitalised(&throw.terms().join(" · ")))
        }
        Wanted::Card { purpose, left } if left.len() == Card::all().count() => {
            ((*purpose).into(), "From a full, shuffled deck".into())
        }
        Wanted::Card { purpose, left } => ((*purpose).into(), format!("From the {} that are left", left.len())),
    };
    // Each is one line, so that the buttons below keep their place.
    ui.add(Label::new(theme::strong(name).color(colour)).truncate());
    let ink = if request.stream == Stream::Secret { theme::SECRET } else { theme::TEXT };
    ui.add(Label::new(theme::title(what, 22.0).color(ink)).truncate());
    ui.vertical(|ui| {
        ui.set_min_height(32.0);
        ui.label(theme::plain(terms).size(12.0));
    });
}

fn how_to_type(request: &DiceRequest) -> String {
    let Wanted::Dice(throw) = &request.wanted else { return "Click it, or type it: qh, 10s".into() };
    match COMMON_DICE.into_iter().find(|sides| *sides >= throw.sides()) {
        Some(sides) if sides > throw.sides() => format!("Use a D{sides}; throw again above {}", throw.sides()),
        _ if request.takes_a_count() => "Type each face, or how many counted: 3h".into(),
        _ if throw.count() > 1 => "Type or click each face".into(),
        _ => "Type or click the face".into(),
    }
}

fn show_faces(ui: &mut Ui, request: &DiceRequest, throw: &Throw, answer: &mut Option<Answer>) {
    if throw.sides() <= MAX_FACE_BUTTONS {
        ui.horizontal_wrapped(|ui| {
            for face in 1..=throw.sides() {
                if Button::chip(&face.to_string()).at_least(28.0).show(ui).clicked() {
                    *answer = Some(Answer::Face(face));
                }
            }
        });
    } else {
        show_tens_and_units(ui, throw.sides(), answer);
    }
    if request.takes_a_count() {
        widgets::heading(ui, "Or how many counted");
        ui.horizontal_wrapped(|ui| {
            for count in 0..=throw.count().min(MAX_COUNT_BUTTONS) {
                if Button::chip(&format!("{count}h")).show(ui).clicked() {
                    *answer = Some(Answer::Entry(DiceEntry::Count(count)));
                }
            }
        });
    }
}

/// A large die is clicked as a pair of D10s is read: the tens, and then the face.
fn show_tens_and_units(ui: &mut Ui, sides: u8, answer: &mut Option<Answer>) {
    let id = ui.id().with("tens");
    let mut tens: u8 = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(sides / 10);
    ui.horizontal_wrapped(|ui| {
        for offer in 0..=sides / 10 {
            if Button::chip(&format!("{offer}_")).lit(offer == tens).show(ui).clicked() {
                tens = offer;
            }
        }
    });
    ui.data_mut(|data| _ = data.insert_temp(id, tens));
    ui.horizontal_wrapped(|ui| {
        for face in (tens * 10).max(1)..=(tens * 10).saturating_add(9).min(sides) {
            if Button::chip(&face.to_string()).at_least(28.0).show(ui).clicked() {
                *answer = Some(Answer::Face(face));
            }
        }
    });
}

/// A row for each suit. A card that is not in the deck leaves a gap.
fn show_cards(ui: &mut Ui, left: &[Card], answer: &mut Option<Answer>) {
    for suit in [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs] {
        if left.iter().all(|card| card.suit != suit) {
            continue;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for card in Card::all().filter(|card| card.suit == suit) {
                if widgets::card_button(ui, left.contains(&card).then_some(card), vec2(CARD_WIDTH, 26.0)) {
                    *answer = Some(Answer::Entry(DiceEntry::Card(card)));
                }
            }
        });
    }
}

fn show_order_so_far(ui: &mut Ui, game: &Game, wait: &DiceWait) {
    let viewer = game.view().viewer;
    let events: Vec<_> = wait.events(viewer).filter(|event| !event.text.is_empty()).collect();
    let calls: Vec<_> = wait.untold_calls(viewer).collect();
    if let Some(intention) = wait.intention(viewer) {
        widgets::heading(ui, "The order");
        ui.label(theme::plain(&intention.headline).size(12.0));
    } else if !events.is_empty() {
        widgets::heading(ui, "So far");
    }
    for event in &events[events.len().saturating_sub(EVENTS_SHOWN)..] {
        log::show_event(ui, game.view(), event);
    }
    for call in &calls[calls.len().saturating_sub(CALLS_SHOWN)..] {
        ui.label(theme::small(match &call.fell {
            Fell::Dice(roll) => roll.to_string(),
            Fell::Card(card) => card.to_string(),
        }));
    }
}
