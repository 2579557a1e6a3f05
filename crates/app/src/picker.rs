//! The first screen: which battle, and who commands each side.

use adelante_art::Face;
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Scenario, SideId, words};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Frame, RichText, ScrollArea, Ui};

use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::keeping::{Depart, Departure, Purpose, Resumable};
use crate::launch::HUMAN;
use crate::panels::Dialog;
use crate::widgets::{self, Button};
use crate::{Commander, Launch, Opening, Start, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_picker.in_set(Pass::Begin).run_if(not(resource_exists::<Game>)));
}

const PAGE_WIDTH: f32 = 940.0;

struct Picks {
    scenario: usize,
    /// Who commands each side, as a save names them.
    players: [String; 2],
    problem: Option<String>,
}

impl FromWorld for Picks {
    fn from_world(world: &mut World) -> Self {
        Self { scenario: 0, players: [HUMAN.into(), usual_opponent(world.resource()).into()], problem: None }
    }
}

fn usual_opponent(launch: &Launch) -> &str {
    launch.computers.first().map_or(HUMAN, |computer| &computer.id)
}

fn show_picker(
    mut commands: Commands,
    (screen, launch, resumable): (Res<Screen>, Res<Launch>, Res<Resumable>),
    mut dialog: ResMut<Dialog>,
    mut departures: MessageWriter<Depart>,
    mut picks: Local<Picks>,
) {
    let mut root = screen.backdrop("picker");
    let shelf = Frame::new().fill(theme::PANEL).inner_margin(22);
    egui::Panel::left("battles").exact_size(270.0).resizable(false).frame(shelf).show(&mut root, |ui| {
        ui.label(theme::title("¡Adelante!", 42.0).color(theme::GOLD));
        ui.label(theme::muted("Table, armies, opponent and umpire for miniature wargames."));
        ui.add_space(12.0);
        offer_saves(ui, &resumable, &mut dialog, &mut departures);
        ui.add_space(8.0);
        list_battles(ui, &launch, &mut picks);
    });
    let margin = ((root.available_width() - PAGE_WIDTH) / 2.0).max(24.0);
    let page = root.available_rect_before_wrap();
    let Some(built_in) = launch.library.scenarios.get(picks.scenario) else { return };
    let top = ((page.height() - 720.0) / 3.0).max(0.0) + 20.0;
    let mut ui = root.new_child(egui::UiBuilder::new().max_rect(page.shrink2(egui::vec2(margin, top))));
    let room = ui.available_height() - 48.0;
    ScrollArea::vertical()
        .max_height(room)
        .show(&mut ui, |ui| describe_battle(ui, &built_in.scenario, &launch, &mut picks));
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let is_pressed = Button::new("Start").key("Enter").lit(true).at_least(180.0).show(ui).clicked();
        let is_enter = *dialog == Dialog::None && ui.input_mut(|input| input.consume_key(default(), egui::Key::Enter));
        let is_watched = Button::new("Watch the computer fight it").show(ui).clicked();
        if is_pressed || is_enter || is_watched {
            let seat =
                |who: &String| launch.commander(if is_watched && who == HUMAN { usual_opponent(&launch) } else { who });
            let opening = Opening::Scenario { scenario: built_in.scenario.clone(), seed: None };
            let game = Game::new(&launch, Start { opening, commanders: picks.players.each_ref().map(seat) });
            picks.problem = game.map(|game| crate::set_out(&mut commands, game)).err().map(|error| error.to_string());
        }
        if let Some(problem) = &picks.problem {
            ui.label(theme::plain(problem).color(theme::DANGER));
        }
    });
}

fn offer_saves(ui: &mut Ui, resumable: &Resumable, dialog: &mut Dialog, departures: &mut MessageWriter<Depart>) {
    if let Some(entry) = &resumable.0 {
        if Button::new("Continue").coloured(theme::BRIGHT_GOLD).at_least(ui.available_width()).show(ui).clicked() {
            departures.write(Departure::Continue.into());
        }
        ui.label(theme::small(format!("{}\n{}", entry.title(), entry.about())));
        ui.add_space(2.0);
    }
    if Button::new("Open a saved battle…").at_least(ui.available_width()).show(ui).clicked() {
        *dialog = Dialog::File(Purpose::Open);
    }
}

/// A chip for a human and for each computer player. Returns whoever was picked in place of `now`.
pub fn choose_commander(ui: &mut Ui, launch: &Launch, now: &str) -> Option<Commander> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        if Button::chip("Human").lit(now == HUMAN).show(ui).clicked() {
            picked = Some(Commander::Human);
        }
        ui.label(theme::small(" or computer:"));
        for offer in &launch.computers {
            if Button::chip(&offer.id).lit(now == offer.id).show(ui).on_hover_text(&offer.label).clicked() {
                picked = Some(Commander::Computer(offer.clone()));
            }
        }
    });
    picked.filter(|commander| commander.who() != now)
}

fn list_battles(ui: &mut Ui, launch: &Launch, picks: &mut Picks) {
    widgets::heading(ui, "New battle");
    ScrollArea::vertical().show(ui, |ui| {
        for (place, built_in) in launch.library.scenarios.iter().enumerate() {
            let button = Button::new(&built_in.scenario.title).lit(place == picks.scenario);
            if button.at_least(ui.available_width()).show(ui).clicked() {
                (picks.scenario, picks.problem) = (place, None);
            }
        }
    });
}

fn describe_battle(ui: &mut Ui, scenario: &Scenario, launch: &Launch, picks: &mut Picks) {
    ui.label(theme::title(&scenario.title, 34.0));
    let (width, depth) = (words::inches(scenario.table.x), words::inches(scenario.table.y));
    let length = words::counted(scenario.turns as usize, "turn");
    ui.label(theme::small(
        format!("{width} × {depth} table · {length} · {}", scenario.credit).trim_end_matches([' ', '·']),
    ));
    ui.add_space(4.0);
    ui.label(RichText::new(&scenario.briefing).font(theme::font(Face::Serif, 18.0)).color(theme::TEXT));
    ui.add_space(8.0);
    ui.spacing_mut().item_spacing.x = 14.0;
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(SideId::BOTH) {
            theme::card().fill(theme::PANEL).inner_margin(14).show(ui, |ui| {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    describe_side(ui, scenario, side, launch, &mut picks.players[side.index()]);
                });
            });
        }
    });
}

fn describe_side(ui: &mut Ui, scenario: &Scenario, side: SideId, launch: &Launch, player: &mut String) {
    let side = scenario.side(side);
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.label(theme::title(&side.name, 24.0).color(theme::readable(side.colour.into())));
    if let Some(commander) = choose_commander(ui, launch, player) {
        *player = commander.who().into();
    }
    ui.add_space(4.0);
    ui.label(theme::plain(&side.briefing));
    widgets::heading(ui, "Forces");
    for unit in &side.units {
        widgets::row(ui, theme::plain(&unit.name), theme::muted(describe_unit(unit)));
    }
}

fn describe_unit(unit: &UnitSpec) -> String {
    let troops = unit.class.iter().chain([&unit.troops]).cloned().collect::<Vec<_>>().join(" ");
    let figures = unit.figures.unwrap_or(0) + unit.companies.iter().map(|company| company.figures).sum::<u32>();
    let size = (figures > 0).then(|| words::counted(figures as usize, "figure"));
    [Some(troops), unit.weapon.clone(), size].into_iter().flatten().collect::<Vec<_>>().join(" · ").replace('-', " ")
}
