//! The page's one WebSocket, which connects again whenever it is lost.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// It takes the place of any other.
    #[wasm_bindgen(js_name = openSocket)]
    pub fn open(url: &str);

    #[wasm_bindgen(js_name = closeSocket)]
    pub fn close();

    #[wasm_bindgen(js_name = sendOnSocket)]
    pub fn send(message: &str);

    /// As a list in JSON.
    #[wasm_bindgen(js_name = takeSocketEvents)]
    pub fn take_events() -> String;
}
