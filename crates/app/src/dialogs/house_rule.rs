//! The umpire finds a value in the charts, and changes it from here on.

use adelante_engine::scenario::limits::LONGEST_NAME;
use adelante_engine::{HouseRule, Keyed, Order, Subject, UmpireAct, Value};
use adelante_play::{Game, Lobby};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Key, Label, ScrollArea, Ui};

use crate::navigation::{ActiveScreen, Dialog};

pub fn plugin(app: &mut App) {
    let system = show_house_rules.run_if(in_state(ActiveScreen::Battle));
    app.add_systems(EguiPrimaryContextPass, system.in_set(Pass::Dialogs));
}

const WIDTH: f32 = 640.0;
const LIST_HEIGHT: f32 = 300.0;
const MAX_LISTED: usize = 80;

struct ChartRow {
    path: String,
    name: String,
    value: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Search,
    NewValue,
}

#[derive(Default)]
struct Form {
    rows: Vec<ChartRow>,
    search: String,
    picked: Option<usize>,
    typed: String,
    refusal: Option<String>,
    /// The field that is to be given the keys.
    to_focus: Option<Field>,
}

impl Form {
    fn new(game: &Game, lobby: &Lobby) -> Self {
        let catalogue = game.charts(&lobby.library).unwrap_or_default();
        let mut rows = Vec::new();
        for value in catalogue.chart_values() {
            let (table, name) = catalogue.path_in_words(&value.path);
            rows.push(ChartRow {
                name: format!("{table} · {name}"),
                value: HouseRule::as_typed(value.printed),
                path: value.path,
            });
        }
        Self { rows, to_focus: Some(Field::Search), ..Self::default() }
    }

    fn show_list(&mut self, ui: &mut Ui) {
        let search = self.search.to_lowercase();
        let is_sought = |row: &ChartRow| {
            let text = format!("{} {}", row.path, row.name).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        let found: Vec<usize> = (0..self.rows.len()).filter(|place| is_sought(&self.rows[*place])).collect();
        let list = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink(false);
        list.show(ui, |ui| {
            for &place in found.iter().take(MAX_LISTED) {
                let row = &self.rows[place];
                ui.horizontal(|ui| {
                    if Button::chip(&row.value).lit(self.picked == Some(place)).at_least(60.0).show(ui).clicked() {
                        self.picked = Some(place);
                        self.typed.clear();
                        self.refusal = None;
                        self.to_focus = Some(Field::NewValue);
                    }
                    ui.add(Label::new(theme::plain(&row.name).size(12.0)).truncate()).on_hover_text(&row.path);
                });
            }
            match found.len() {
                0 => _ = ui.label(theme::muted("No value in the charts goes by those words.")),
                count if count > MAX_LISTED => {
                    _ = ui.label(theme::muted(format!("Search to find the other {}.", count - MAX_LISTED)))
                }
                _ => {}
            }
        });
    }

    fn show_field(&mut self, ui: &mut Ui, field: Field) {
        let (name, text) = match field {
            Field::Search => ("Search", &mut self.search),
            Field::NewValue => ("Becomes", &mut self.typed),
        };
        ui.horizontal(|ui| {
            ui.label(theme::small(name));
            let response = widgets::text_field(ui, name, text, LONGEST_NAME);
            if self.to_focus.take_if(|wanted| *wanted == field).is_some() {
                response.request_focus();
            }
        });
    }

    fn order(&self) -> Option<Order> {
        let values = vec![Value::Text(self.rows[self.picked?].path.clone()), Value::Text(self.typed.clone())];
        Some(Order { action: UmpireAct::SetHouseRule.key(), subject: Subject::Side, values })
    }
}

fn show_house_rules(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    mut form: Local<Option<Form>>,
) {
    if *dialog != Dialog::HouseRule {
        *form = None;
        return;
    }
    let form = form.get_or_insert_with(|| Form::new(&game, &lobby));
    let mut is_confirmed = screen.input(|input| input.key_pressed(Key::Enter));
    let mut should_close = false;
    should_close |= modal(&screen, "house rule", WIDTH, |ui| {
        ui.label(theme::title("A house rule from here on", 26.0));
        form.show_field(ui, Field::Search);
        form.show_list(ui);
        let picked = form.picked.map(|place| &form.rows[place]);
        ui.label(theme::strong(
            picked.map_or("Click the value to change.".into(), |row| format!("{}: {}", row.name, row.value)),
        ));
        form.show_field(ui, Field::NewValue);
        ui.label(theme::plain(form.refusal.as_deref().unwrap_or_default()).color(theme::DANGER));
        buttons(ui, |ui| {
            is_confirmed |=
                Button::new("Change it").key("Enter").lit(true).enabled(form.picked.is_some()).show(ui).clicked();
            should_close = Button::new("Cancel").key("Esc").show(ui).clicked();
        });
    });
    if let Some(order) = form.order().filter(|_| is_confirmed) {
        form.refusal = game.give(order).err().map(|refusal| refusal.0);
        form.to_focus = Some(Field::NewValue);
        should_close |= form.refusal.is_none();
    }
    if should_close {
        *dialog = Dialog::None;
    }
}
