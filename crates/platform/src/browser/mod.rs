//! The page that the program runs in, when it is built for a browser. The other half of each call is in `web/src/`.

#[cfg(feature = "window")]
pub(crate) mod calls;
#[cfg(feature = "window")]
mod events;
pub mod socket;
pub(crate) mod storage;

#[cfg(feature = "window")]
pub use events::{PageEvent, take_events};
use wasm_bindgen::prelude::wasm_bindgen;

/// Nothing else in this module may be called unless it is true.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Takes the loading page away.
    #[wasm_bindgen(js_name = showProgram)]
    pub fn show_program();

    /// Covers the program with a message, for when it cannot go on.
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(text: &str);

    /// Copies the site's address, with this after its `#`.
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(fragment: &str);

    /// Less anything after its `#`.
    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;

    /// Puts this after the `#` of the page's address, or with none clears that.
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: Option<String>);

    /// Notes which battle this tab is to take up if it is reloaded.
    #[wasm_bindgen(js_name = noteBattle)]
    pub fn note_battle(tag: Option<u32>);

    /// Raises or lowers a tablet's keyboard.
    #[wasm_bindgen(js_name = showKeyboard)]
    pub fn show_keyboard(is_wanted: bool);

    /// Reloads the page as the version that is waiting, once all is stored.
    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update();

    #[wasm_bindgen(js_name = isApple)]
    pub fn is_apple() -> bool;

    pub fn cores() -> usize;

    /// Whether a test wants to be told where things are.
    #[wasm_bindgen(js_name = hasProbe)]
    pub fn has_probe() -> bool;

    #[wasm_bindgen(js_name = tellProbe)]
    pub fn tell_probe(json: &str);
}
