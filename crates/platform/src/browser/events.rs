//! What the page tells the program between frames.

use std::path::PathBuf;

use bevy::prelude::{Message, error};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

/// `web/src/events.js` has the same list.
#[derive(Message, Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PageEvent {
    /// What followed the `#` of the page's address.
    Link {
        fragment: String,
    },
    /// The tab has been reloaded, and had this battle on the table.
    Reloaded {
        tag: u32,
    },
    Dropped {
        path: PathBuf,
    },
    /// A tablet's keyboard has rubbed out some letters, and then typed others.
    Typed {
        erased: usize,
        text: String,
    },
    /// Its Enter key.
    Entered,
    Pasted {
        text: String,
    },
    /// Two fingers on a trackpad.
    Pinched {
        factor: f32,
    },
    /// The device has no mouse.
    TouchScreen,
    /// Files are being kept only until the tab closes.
    NotStored {
        why: String,
    },
    /// Something to tell the player, as a sentence.
    Trouble {
        text: String,
    },
    UpdateReady,
}

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeEvents)]
    fn take_events_as_json() -> String;
}

pub fn take_events() -> Vec<PageEvent> {
    let events = serde_json::from_str(&take_events_as_json());
    events.inspect_err(|why| error!("cannot read the page's events: {why}")).unwrap_or_default()
}
