//! The screens without a display: frames of made-up input, and the words that come out.

mod battle;
mod menu;
mod picker;
mod settings;
mod standing;
mod storage;

use std::path::Path;
use std::sync::Arc;

use adelante_engine::scenario::parse_ron;
use adelante_engine::{BuiltIn, Scenario};
use adelante_platform::{Folders, Notices};
use adelante_play::{Commander, Game, Opening, Start};
use adelante_table::{Playback, ShowAgain};
use adelante_toy::FONTS;
use adelante_ui::frame::{self, Screen};
use adelante_ui::{BundledFonts, preferences, theme};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Modifiers, Pos2, Rect, Shape};

use crate::battle::set_out;
use crate::departure::{self, depart};
use crate::rule_book::{self, Manuals};
use crate::{dialogs, navigation};

const MANUAL: &str =
    "# Toy\n## Play\n### Lead\n**Printed.** Bang.\n### Cover\n- **House rule.** A wall stops a shot.\n";

/// The toy battle under another title, with more keys.
pub fn scenario_text(title: &str, keys: &str) -> String {
    adelante_toy::SCENARIO.replace("title: \"Toy\",", &format!("title: \"{title}\", {keys}"))
}

fn scenario(title: &str, keys: &str) -> Arc<Scenario> {
    Arc::new(parse_ron(&scenario_text(title, keys)).unwrap())
}

pub struct Rig {
    pub app: App,
    screen: Screen,
    /// The window, before any zoom.
    size: egui::Vec2,
    time: f64,
    /// The words of the last frame that were in sight, the topmost last.
    words: Vec<(String, Rect)>,
}

impl Rig {
    /// The picker, with a plain battle and one that teaches.
    pub fn new(data: &Path) -> Self {
        let mut lobby = adelante_toy::lobby();

        let school = scenario("School", r#"lessons: [(when: Start, title: "Hello", text: "")],"#);
        Arc::get_mut(&mut lobby.library).unwrap().scenarios =
            [scenario("Plain", ""), school].map(|scenario| BuiltIn { id: scenario.title.clone(), scenario }).into();
        let screen = Screen(egui::Context::default());
        theme::apply(&screen, &FONTS);
        let mut app = App::new();
        app.insert_resource(BundledFonts(*FONTS)).insert_resource(Manuals(vec![("toy".into(), MANUAL)]));
        app.insert_resource(lobby).insert_resource(Folders::under(data)).insert_resource(screen.clone());
        app.add_message::<bevy::window::RequestRedraw>().add_message::<FileDragAndDrop>();
        app.init_resource::<Playback>().add_message::<ShowAgain>();
        app.add_plugins((StatesPlugin, frame::plugin, preferences::plugin, navigation::plugin, crate::storage::plugin));
        app.add_plugins((
            departure::plugin,
            crate::picker::plugin,
            crate::battle::lifecycle::plugin,
            crate::battle::upkeep::plugin,
        ));
        app.add_plugins((
            crate::battle::hud::plugin,
            crate::battle::side_panel::plugin,
            rule_book::plugin,
            dialogs::plugin,
        ));
        let mut rig = Self { app, screen, size: egui::vec2(1280.0, 720.0), time: 0.0, words: Vec::new() };
        rig.settle();
        rig
    }

    /// A human's first go against the computer, in the toy battle with more keys.
    pub fn at_table(data: &Path, keys: &str) -> Self {
        let mut rig = Self::new(data);
        let commanders = [Commander::Human, Commander::Computer(adelante_toy::counting_computer())];
        let opening = Opening::Scenario { scenario: scenario("Toy", keys), seed: Some(1.into()) };
        let mut game = Game::new(rig.get(), Start::new(opening, commanders)).unwrap();
        adelante_toy::let_computer_finish(&mut game);
        set_out(&mut rig.app.world_mut().commands(), game);
        rig.app.world_mut().flush();
        rig.settle();
        rig
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn game(&mut self) -> Mut<'_, Game> {
        self.app.world_mut().resource_mut()
    }

    pub fn notices(&self) -> Vec<String> {
        self.get::<Notices>().on_show().into_iter().map(|notice| notice.text).collect()
    }

    /// One frame, a second after the last.
    pub fn frame(&mut self, events: Vec<egui::Event>) {
        self.time += 1.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size / self.screen.zoom_factor()));
        let input = egui::RawInput { events, screen_rect, time: Some(self.time), ..default() };
        let mut output = self.screen.run_ui(input, |_| self.app.world_mut().run_schedule(EguiPrimaryContextPass));
        output.textures_delta.clear();
        let seen = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect()))
                .filter(|(_, rect)| clipped.clip_rect.contains(rect.center())),
            _ => None,
        });
        self.words = seen.collect();
        self.app.world_mut().run_system_cached(depart).unwrap();
    }

    pub fn settle(&mut self) {
        (0..4).for_each(|_| self.frame(Vec::new()));
    }

    /// Where exactly these words are.
    pub fn find(&self, words: &str) -> Option<Rect> {
        self.words.iter().rfind(|(text, _)| text == words).map(|(_, rect)| *rect)
    }

    pub fn shows(&self, words: &str) -> bool {
        self.words.iter().any(|(text, _)| text.contains(words))
    }

    pub fn point_at(&mut self, pos: Pos2) {
        self.frame(vec![egui::Event::PointerMoved(pos)]);
        self.frame(Vec::new());
    }

    pub fn click(&mut self, words: &str) {
        let pos = self.find(words).unwrap_or_else(|| panic!("no {words:?} among {:?}", self.words)).center();
        self.point_at(pos);
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            self.frame(vec![egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
        }
        self.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.settle();
    }
}
