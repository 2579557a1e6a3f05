//! The first screen: which battle, and who commands each side.

mod armies;
mod levelling_job;
mod list_panel;
mod map_job;
mod maps;
mod page;
mod quick;
mod scenario_list;
mod sharing;

use adelante_platform::{Folders, Notices, Severity};
use adelante_play::{HUMAN, Lobby, Opening, Start};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Preferences;
use adelante_ui::{BundledFonts, theme};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Frame, Key, Margin};

use crate::battle::begin;
use crate::navigation::{ActiveScreen, Depart, Dialog, Edit, Invite};
use crate::rule_book::RuleBook;
use crate::storage::{Resumable, SavedLinks};
pub use levelling_job::{LevellingJob, LevellingTools};
pub use map_job::MapJob;
pub use maps::Maps;
pub use quick::{LinkedQuickBattle, QuickBattleMaker};
pub use scenario_list::ScenarioList;

/// It needs the [`Preferences`].
pub fn plugin(app: &mut App) {
    app.init_resource::<ScenarioList>().init_resource::<Maps>().init_resource::<Players>();
    app.add_systems(EguiPrimaryContextPass, show_picker.in_set(Pass::Begin).run_if(in_state(ActiveScreen::Picker)));
}

#[derive(Resource, Default)]
struct Players {
    /// Who commands each side, as a save names them.
    seated: [String; 2],
    /// The preferred opponent when they were seated.
    opponent: String,
}

impl Players {
    /// Seats the preferred opponent afresh whenever that changes.
    fn follow(&mut self, lobby: &Lobby, preferences: &Preferences) {
        let opponent = lobby.opponent(preferences.opponent.as_deref()).who().to_owned();
        if self.opponent != opponent {
            *self = Self { seated: [HUMAN.into(), opponent.clone()], opponent };
        }
    }
}

#[derive(SystemParam)]
struct Picker<'w, 's> {
    commands: Commands<'w, 's>,
    screen: Res<'w, Screen>,
    lobby: Res<'w, Lobby>,
    fonts: Res<'w, BundledFonts>,
    resumable: Res<'w, Resumable>,
    notices: Res<'w, Notices>,
    scenario_list: ResMut<'w, ScenarioList>,
    maps: ResMut<'w, Maps>,
    quick: Option<ResMut<'w, QuickBattleMaker>>,
    players: ResMut<'w, Players>,
    preferences: ResMut<'w, Preferences>,
    dialog: ResMut<'w, Dialog>,
    book: ResMut<'w, RuleBook>,
    departures: MessageWriter<'w, Depart>,
    edits: MessageWriter<'w, Edit>,
    invitations: MessageWriter<'w, Invite>,
    saved_links: Res<'w, SavedLinks>,
}

fn show_picker(screen: Res<Screen>, folders: Res<Folders>, mut picker: Picker) {
    if picker.scenario_list.refresh(&picker.lobby.library, &folders.scenarios) {
        screen.request_repaint();
    }
    picker.players.follow(&picker.lobby, &picker.preferences);
    quick::make_linked(&mut picker);
    quick::collect(&mut picker);
    sharing::confirm_deleting(&screen, &folders, &mut picker);
    picker.maps.collect(&screen);
    let mut root = screen.root_ui("picker");
    let width = if root.available_width() < 1200.0 { 250.0 } else { 300.0 };
    let page = root.max_rect().with_min_x(width);
    // The page comes first, so that its map is painted before the small ones.
    page::show(&mut root.new_child(egui::UiBuilder::new().id_salt("page").max_rect(page)), &mut picker);
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 16, right: 12, top: 12, bottom: 8 });
    let panel = egui::Panel::left("battles").exact_size(width).resizable(false).frame(frame);
    panel.show(&mut root, |ui| list_panel::show(ui, &mut picker));
}

impl Picker<'_, '_> {
    /// Whether a key was pressed, with nothing open over the picker.
    fn takes_key(&self, key: Key) -> bool {
        let is_in_front = *self.dialog == Dialog::None && !self.book.is_open() && self.scenario_list.deleting.is_none();
        is_in_front && !self.screen.has_dialog() && self.screen.input_mut(|input| input.consume_key(default(), key))
    }

    /// Sets out the chosen battle. If it is only to be watched, the usual opponent takes any human's place.
    fn start(&mut self, is_watched: bool) {
        let Some(scenario) = self.scenario_list.chosen().and_then(|entry| entry.scenario.clone().ok()) else { return };
        let seat = |who: &String| {
            if is_watched && who == HUMAN { self.lobby.usual_opponent() } else { self.lobby.commander(who) }
        };
        let commanders = self.players.seated.each_ref().map(seat);
        let title = scenario.title.clone();
        let start = Start::new(Opening::Scenario { scenario, seed: None }, commanders);
        if let Err(trouble) = begin(&mut self.commands, &self.lobby, start) {
            return self.notices.post(Severity::Error, trouble);
        }
        self.preferences.last_battle = Some(title);
        if let Some(own) = self.players.seated.iter().position(|who| who == HUMAN) {
            self.preferences.opponent = Some(self.players.seated[1 - own].clone());
        }
    }
}
