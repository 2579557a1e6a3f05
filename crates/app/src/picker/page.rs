//! The picker's page for one battle: its map, its story, how it is won, and the button that starts it.

use std::sync::Arc;

use adelante_art::Face;
use adelante_editor::Document;
use adelante_engine::{Scenario, SideId, words};
use adelante_platform::IS_BROWSER;
use adelante_play::HUMAN;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::{self, Align, Color32, Key, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::scenario_list::{ScenarioEntry, Source};
use super::{Picker, armies, maps, quick, sharing};
use crate::navigation::{Edit, Invite};

const LARGEST: egui::Vec2 = vec2(1480.0, 1000.0);
const GAP: f32 = 20.0;
const FOOT: f32 = 44.0;
/// The least height left under the map for the story.
const STORY: f32 = 190.0;

pub fn show(ui: &mut Ui, picker: &mut Picker) {
    let Some(entry) = picker.scenario_list.chosen().cloned() else { return };
    picker.book.suggest(entry.scenario.as_ref().ok().map(|scenario| scenario.rules.as_str()));
    let room = ui.max_rect().shrink2(vec2(24.0, 14.0));
    let page = Rect::from_center_size(room.center(), room.size().min(LARGEST));
    let (mut body, foot) = page.split_top_bottom_at_y(page.bottom() - FOOT);
    if entry.source == Source::Quick {
        let options = body.with_max_y(body.top() + quick::HEIGHT);
        quick::show_options(&mut ui.new_child(UiBuilder::new().id_salt("quick").max_rect(options)), picker);
        body = body.with_min_y(options.bottom());
    }
    let mut part = |name, rect| ui.new_child(UiBuilder::new().id_salt((name, entry.title())).max_rect(rect));
    match &entry.scenario {
        Ok(scenario) => {
            let (story, sides) = body.split_left_right_at_x(body.right() - (body.width() * 0.38).clamp(270.0, 460.0));
            show_story(&mut part("story", story.with_max_x(story.right() - GAP)), picker, scenario);
            let halves = sides.with_min_y(sides.top() + 6.0).split_top_bottom_at_fraction(0.5);
            for (side, half) in SideId::BOTH.into_iter().zip([halves.0, halves.1]) {
                let ui = &mut part(["first", "second"][side.index()], half.with_max_y(half.bottom() - 10.0));
                let strengths = picker.maps.strengths(scenario);
                armies::show(ui, scenario, side, strengths, &picker.lobby, &mut picker.players.seated[side.index()]);
            }
        }
        Err(problem) => show_problem(&mut part("problem", body), &entry, problem),
    }
    let row = Layout::right_to_left(Align::Center);
    show_buttons(&mut ui.new_child(UiBuilder::new().id_salt("buttons").max_rect(foot).layout(row)), picker, &entry);
}

/// From the right.
fn show_buttons(ui: &mut Ui, picker: &mut Picker, entry: &ScenarioEntry) {
    let is_quick = entry.source == Source::Quick;
    let is_sketch = is_quick && picker.quick.as_ref().is_some_and(|maker| maker.is_levelling());
    if entry.scenario.is_ok() {
        let start = if is_sketch { Button::new("Evening the odds…") } else { Button::new("Start").key("Enter") };
        let is_pressed = start.lit(!is_sketch).enabled(!is_sketch).at_least(170.0).show(ui).clicked();
        let is_watched = Button::new("Watch the computer fight it").enabled(!is_sketch).show(ui).clicked();
        if is_pressed || is_watched || !is_sketch && picker.takes_key(Key::Enter) {
            picker.start(is_watched);
        }
    }
    if let Some(scenario) = entry.scenario.as_ref().ok().filter(|_| !IS_BROWSER)
        && Button::new("Invite a friend…").enabled(!is_sketch).show(ui).clicked()
    {
        let own = SideId::BOTH.into_iter().find(|side| picker.players.seated[side.index()] == HUMAN);
        picker.invitations.write(Invite::Scenario(scenario.clone(), own.unwrap_or(SideId::First)));
    }
    if Button::new("Edit").enabled(!is_sketch).show(ui).clicked() {
        picker.edits.write(match (&entry.source, &entry.scenario) {
            (Source::BuiltIn(id), _) => Edit::Existing(id.into()),
            (Source::File(path), _) => Edit::Existing(path.clone()),
            (Source::Quick, Ok(scenario)) => Edit::Opened(Box::new(Document::new(Scenario::clone(scenario), None))),
            (Source::Quick, Err(_)) => Edit::New,
        });
    }
    if is_quick && Button::new("Another battle").show(ui).clicked() {
        quick::make_another(picker);
    }
    if IS_BROWSER {
        sharing::show_buttons(ui, picker, entry);
    }
}

fn show_story(ui: &mut Ui, picker: &mut Picker, scenario: &Arc<Scenario>) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add(Label::new(theme::title(&scenario.title, 34.0)).truncate());
    let turn = picker.maps.turn_word(scenario);
    let width = words::inches(scenario.table.x);
    let depth = words::inches(scenario.table.y);
    let length = words::counted(scenario.turns as usize, turn);
    ui.label(theme::muted(format!("{length} · {width} × {depth} table · {} rules", scenario.rules)));
    ui.add_space(6.0);
    let room = ui.available_rect_before_wrap();
    let size = maps::fitted(scenario, room.with_max_y((room.bottom() - STORY).max(room.top() + 100.0))).size();
    let map = ui.allocate_space(size).1;
    let shadow = egui::Shadow { offset: [0, 4], blur: 16, spread: 1, color: Color32::from_black_alpha(150) };
    ui.painter().add(shadow.as_shape(map, 3));
    maps::show(ui, picker, scenario, map);
    ui.add_space(8.0);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        let size = if room.width() > 800.0 { 20.0 } else { 16.5 };
        ui.label(RichText::new(&scenario.briefing).font(theme::font(Face::Serif, size)).color(theme::TEXT));
        widgets::heading(ui, "To win");
        let results = scenario.results_in_words();
        ui.label(theme::plain(if results.is_empty() { victory(scenario, turn) } else { results.join(" ") }));
        scenario.work_in_words().into_iter().for_each(|work| _ = ui.label(theme::muted(work)));
        if widgets::link(ui, "The rules on victory") {
            picker.book.open_at(if results.is_empty() { "victory" } else { "scored-goals" });
        }
        ui.add_space(3.0);
        ui.label(theme::small(&scenario.credit));
    });
}

fn victory(scenario: &Scenario, turn: &str) -> String {
    let deadline = format!("the end of {turn} {}", scenario.turns);
    let goal = scenario.victory.as_ref().and_then(|goal| Some((goal, scenario.side_named(&goal.attacker).ok()?)));
    let Some((goal, attacker)) = goal else { return format!("Drive the enemy from the field by {deadline}.") };
    let [attacker, defender] = [attacker, attacker.enemy()].map(|side| &scenario.side(side).name);
    let quoted = |names: &[String]| words::listed(names.iter().map(|name| format!("“{name}”")));
    let total = match goal.capture.as_slice() {
        [] => String::new(),
        prizes => format!(" Capturing {} makes the victory total.", quoted(prizes)),
    };
    format!("{attacker} must take {} by {deadline}, and {defender} must stop it.{total}", quoted(&goal.hold))
}

fn show_problem(ui: &mut Ui, entry: &ScenarioEntry, problem: &str) {
    ui.add(Label::new(theme::title(entry.title(), 34.0)).truncate());
    ui.label(theme::muted("This file cannot be played as it stands. Mend it, and it will be read again."));
    ui.add_space(8.0);
    theme::card().fill(theme::PANEL).inner_margin(14).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
            ui.add(Label::new(RichText::new(problem).monospace().size(13.0).color(theme::DANGER)).selectable(true));
        });
    });
}
