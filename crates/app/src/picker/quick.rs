//! Quick battles in the picker: what is asked for, and the buttons that make another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use adelante_engine::{Keyed, Library, Scenario, words};
use adelante_platform::Severity;
use adelante_platform::tasks::{Pool, Task};
use adelante_quick::{QuickBattles, Recipe, Request};
use adelante_ui::theme;
use adelante_ui::widgets::Button;
use bevy::prelude::Resource;
use bevy_egui::egui::Ui;

use super::Picker;
use super::levelling_job::{LevellingJob, LevellingTools};
use super::scenario_list::Source;

/// The room that [`show_options`] needs.
pub const HEIGHT: f32 = 58.0;

#[derive(Resource)]
pub struct QuickBattleMaker {
    battles: Arc<QuickBattles>,
    request: Request,
    /// The battle on show is only a sketch until this ends.
    levelling: Option<Task<Result<Scenario, String>>>,
    is_stopped: Arc<AtomicBool>,
    /// That of the battle on show.
    pub(super) recipe: Option<Recipe>,
    /// What a link has asked for, until the picker shows it.
    pub linked: Option<LinkedQuickBattle>,
}

pub struct LinkedQuickBattle {
    pub request: Request,
    pub players: [String; 2],
}

impl QuickBattleMaker {
    pub fn new(battles: QuickBattles) -> Self {
        Self {
            battles: Arc::new(battles),
            request: Request::default(),
            levelling: None,
            is_stopped: Arc::default(),
            recipe: None,
            linked: None,
        }
    }

    pub(super) fn is_levelling(&self) -> bool {
        self.levelling.is_some()
    }

    fn begin(&mut self, library: &Arc<Library>) -> Result<Scenario, String> {
        let recipe = self.battles.recipe(library, &self.request)?;
        let sketch = self.battles.sketch(library, &recipe)?;

        std::mem::take(&mut self.is_stopped).store(true, Ordering::Relaxed);
        let is_stopped = self.is_stopped.clone();
        let tools = LevellingTools { library: library.clone(), battles: self.battles.clone(), is_stopped };
        self.levelling = Some(Task::start_job(Pool::Interactive, LevellingJob(recipe.clone()), tools));
        self.recipe = Some(recipe);
        Ok(sketch)
    }
}

impl Drop for QuickBattleMaker {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}

/// Sketches a fresh one, and turns to its page.
pub fn make_another(picker: &mut Picker) {
    let Some(maker) = &mut picker.quick else { return };
    maker.request.seed = adelante_quick::fresh_seed();
    make(picker);
}

pub fn make_linked(picker: &mut Picker) {
    let Some(maker) = &mut picker.quick else { return };
    let Some(LinkedQuickBattle { request, players }) = maker.linked.take() else { return };
    maker.request = request;
    picker.players.seated = players;
    make(picker);
}

fn make(picker: &mut Picker) {
    let Some(maker) = &mut picker.quick else { return };
    match maker.begin(&picker.lobby.library) {
        Ok(sketch) => {
            picker.scenario_list.set_quick_battle(Arc::new(sketch));
            picker.scenario_list.choose(Source::Quick);
        }
        Err(trouble) => picker.notices.post(Severity::Error, words::capitalised(&trouble)),
    }
}

/// Puts a battle that has been levelled in the place of its sketch.
pub fn collect(picker: &mut Picker) {
    let Some(maker) = &mut picker.quick else { return };
    if let Some(Some(Ok(scenario))) = Task::collect(&mut maker.levelling) {
        picker.scenario_list.set_quick_battle(Arc::new(scenario));
    }
}

/// A change to any of them makes another battle.
pub fn show_options(ui: &mut Ui, picker: &mut Picker) {
    let Some(maker) = &mut picker.quick else { return };
    let before = maker.request.clone();
    let request = &mut maker.request;
    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
    ui.horizontal(|ui| {
        let rules = picker.lobby.library.rule_sets.iter().map(|rules| (rules.id().to_owned(), rules.id().into()));
        choose(ui, "rules", &mut request.rules, rules);
        ui.add_space(10.0);
        choose(ui, "size", &mut request.size, named());
    });
    ui.horizontal(|ui| choose(ui, "kind", &mut request.kind, named()));
    if *request != before {
        make_another(picker);
    }
}

fn named<T: Keyed>() -> impl Iterator<Item = (T, String)> {
    T::VARIANTS.iter().map(|option| (*option, words::capitalised(&option.name().replace('-', " "))))
}

fn choose<T: PartialEq>(ui: &mut Ui, what: &str, chosen: &mut Option<T>, options: impl Iterator<Item = (T, String)>) {
    let options = options.map(|(option, label)| (Some(option), label));
    for (option, label) in [(None, format!("Any {what}"))].into_iter().chain(options) {
        let button = Button::chip(&label).lit(option == *chosen);
        let button = if option.is_none() && chosen.is_some() { button.coloured(theme::MUTED) } else { button };
        if button.show(ui).clicked() {
            *chosen = option;
        }
    }
}
