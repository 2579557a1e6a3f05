//! The program as a page runs it. `scripts/web` builds it, and `web/src/` calls it.

#[expect(dead_code, reason = "the commands use the rest")]
#[path = "../embedded.rs"]
mod embedded;
#[expect(dead_code, reason = "the commands use the rest")]
#[path = "../window.rs"]
mod window;

use adelante_ai::Level;
use adelante_app::{Launch, Worker};
use adelante_engine::SideId;
use wasm_bindgen::prelude::wasm_bindgen;

/// It runs as the program is loaded, when it is not yet known whether that is in the page or in a worker.
fn main() {}

/// Opens the window on the page's canvas.
#[wasm_bindgen(js_name = openWindow)]
pub fn open_window() -> Result<(), String> {
    adelante_app::run(launch()?).map_err(|error| error.to_string())
}

/// What a worker runs jobs with.
#[wasm_bindgen]
pub struct JobRunner(Worker);

#[wasm_bindgen]
impl JobRunner {
    /// It reads the charts and the scenarios, so a worker makes only one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, String> {
        Ok(Self(Worker::new(launch()?)))
    }

    /// Runs one job to its end.
    pub fn answer(&self, name: &str, request: &[u8]) -> Result<Vec<u8>, String> {
        self.0.answer(name, request)
    }
}

/// Has one level fight both sides of a built-in battle, and returns the record as JSON. Tests compare it with a desktop's.
#[wasm_bindgen(js_name = fightOut)]
pub fn fight_out(scenario: &str, level: &str, seed: u32) -> Result<Vec<u8>, String> {
    let library = embedded::library().map_err(|error| error.to_string())?;
    let scenario = library.built_in(scenario).ok_or("there is no such battle")?.scenario.clone();
    let level = Level::ALL.into_iter().find(|known| known.id() == level).ok_or("there is no such level")?;
    let mut battle = library.start(scenario, u64::from(seed)).map_err(|error| error.to_string())?;
    let mut players = SideId::BOTH.map(|side| level.player(&battle, side, battle.record().seed().for_computer()));
    battle.play_out(&mut players).map_err(|refusal| refusal.0)?;
    serde_json::to_vec(battle.record()).map_err(|error| error.to_string())
}

fn launch() -> Result<Launch, String> {
    let library = embedded::library().map_err(|error| error.to_string())?;
    window::launch(library, None).map_err(|error| error.to_string())
}
