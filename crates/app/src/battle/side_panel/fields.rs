//! The controls for fields that are not picked on the table: options, numbers, words and orders of units.

use std::collections::HashSet;

use adelante_engine::scenario::limits::LONGEST_NAME;
use adelante_engine::{Choice, Field, FieldKind, Gesture, Subject, UnitId, Value, View};
use adelante_play::{Draft, Question, table_fields};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::{Align, CursorIcon, Id, Layout, Sense, Ui};

const MAX_NUMBER_BUTTONS: u32 = 7;

/// Shows the controls of a subject's choices. Those of a choice to be armed wait until it is.
pub fn show(ui: &mut Ui, question: Question, subject: Subject, draft: &mut Draft) {
    let armed = draft.armed(question).filter(|choice| choice.subject == subject);
    let is_direct = |choice: &&Choice| {
        choice.gesture != Gesture::Button || (table_fields(choice).next().is_none() && !question.is_folded(choice))
    };
    let choices = armed.into_iter().chain(question.decision.choices_of(subject).filter(is_direct));
    show_for(ui, question, subject, choices, draft);
}

/// Shows one control for each name among some choices.
pub fn show_for<'a>(
    ui: &mut Ui,
    question: Question,
    subject: Subject,
    choices: impl IntoIterator<Item = &'a Choice>,
    draft: &mut Draft,
) {
    let mut names = HashSet::new();
    for choice in choices {
        for field in choice.fields.iter().filter(|field| names.insert(field.name)) {
            let changed = match field.kind {
                FieldKind::Frontage(_) => show_frontage(ui, choice, draft),
                FieldKind::Text => show_text(ui, choice, field, draft),
                _ => draft.setting(subject, field).and_then(|now| show_control(ui, question.view, field, now)),
            };
            if let Some(value) = changed {
                draft.set(subject, field, value);
                ui.request_repaint();
            }
        }
    }
}

/// The new front, if the player changed it.
fn show_frontage(ui: &mut Ui, choice: &Choice, draft: &Draft) -> Option<Value> {
    let abreast = draft.abreast(choice)?;
    let mut files = None;
    labelled(ui, abreast.field, |ui| files = pick_number(ui, abreast.limits.min, abreast.limits.max, abreast.files));
    Some(Value::Frontage(Some(files?)))
}

/// The new words, if the player changed them. The field takes the keys as it appears, unless Q and E are needed.
fn show_text(ui: &mut Ui, choice: &Choice, field: &Field, draft: &Draft) -> Option<Value> {
    let Value::Text(mut text) = draft.setting(choice.subject, field)? else { return None };
    let row = ui.horizontal(|ui| {
        ui.label(theme::small(field.label()));
        widgets::text_field(ui, &field.label(), &mut text, LONGEST_NAME)
    });
    let pass = ui.ctx().cumulative_pass_nr();
    let last_shown =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<u64>(Id::new(field.name)), pass));
    let is_turned = choice.fields.iter().any(|field| matches!(field.kind, FieldKind::Placement(_)));
    if last_shown + 1 < pass && !is_turned {
        row.inner.request_focus();
    }
    row.inner.changed().then_some(Value::Text(text))
}

/// The new value, if the player changed it.
fn show_control(ui: &mut Ui, view: &View, field: &Field, now: Value) -> Option<Value> {
    let mut changed = None;
    match (&field.kind, &now) {
        (FieldKind::Option { options, .. }, Value::Option(current)) => labelled(ui, field, |ui| {
            for (key, label) in options {
                if Button::option(label).lit(key == current).show(ui).clicked() {
                    changed = Some(Value::Option(key.clone()));
                }
            }
        }),
        (FieldKind::Number { min, max, .. }, Value::Number(number)) => labelled(ui, field, |ui| {
            changed = pick_number(ui, *min, *max, *number).map(Value::Number);
        }),
        (FieldKind::UnitOrder(_), Value::Units(units)) => changed = reorder(ui, view, field, units).map(Value::Units),
        _ => {}
    }
    changed
}

/// A button for each of a few numbers, or a slider between many.
fn pick_number(ui: &mut Ui, min: u32, max: u32, now: u32) -> Option<u32> {
    let mut next = now;
    if max.saturating_sub(min) < MAX_NUMBER_BUTTONS {
        for number in min..=max {
            if Button::chip(&number.to_string()).lit(number == now).show(ui).clicked() {
                next = number;
            }
        }
    } else {
        ui.label(theme::strong(now.to_string()).color(theme::GOLD));
        ui.label(theme::small(format!("of {max}")));
        ui.end_row();
        next = next.saturating_sub(Button::chip("−").show(ui).clicked().into());
        let span = f64::from(max - min);
        let (_, dragged) =
            widgets::slider(ui, "number", ui.max_rect().width() - 64.0, f64::from(now.saturating_sub(min)) / span);
        next = dragged.map_or(next, |share| min + (share * span).round() as u32);
        next = next.saturating_add(Button::chip("+").show(ui).clicked().into());
    }
    Some(next.min(max).max(min)).filter(|next| *next != now)
}

fn labelled(ui: &mut Ui, field: &Field, add_controls: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 23.0;
        ui.spacing_mut().item_spacing = [3.0, 4.0].into();
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::small(field.label()));
            add_controls(ui);
        });
    });
}

/// A list whose rows move by their arrows, or by dragging their names.
fn reorder(ui: &mut Ui, view: &View, field: &Field, units: &[UnitId]) -> Option<Vec<UnitId>> {
    widgets::heading(ui, &field.label());
    let mut swap = None;
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 23.0;
        ui.spacing_mut().item_spacing = [4.0, 2.0].into();
        for (place, unit) in units.iter().enumerate().filter_map(|(place, id)| Some((place, view.unit(*id)?))) {
            let row = ui.horizontal(|ui| {
                ui.label(theme::muted(format!("{}.", place + 1)));
                ui.label(theme::plain(&unit.name));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    [Button::chip("↓").show(ui).clicked(), Button::chip("↑").show(ui).clicked()]
                })
                .inner
            });
            let name = row.response.rect.with_max_x(row.response.rect.right() - 70.0);
            let grip = ui.interact(name, Id::new((field.name, unit.id)), Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
            let held_at = grip.interact_pointer_pos().filter(|_| grip.dragged());
            if row.inner[0] || held_at.is_some_and(|pos| pos.y > name.bottom() + 4.0) {
                swap = Some((place, place + 1)).filter(|_| place + 1 < units.len());
            } else if row.inner[1] || held_at.is_some_and(|pos| pos.y < name.top() - 4.0) {
                swap = place.checked_sub(1).map(|above| (place, above));
            }
        }
    });
    let (from, to) = swap?;
    let mut reordered = units.to_vec();
    reordered.swap(from, to);
    Some(reordered)
}
