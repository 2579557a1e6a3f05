//! What the window's probe reports. Positions are in pixels from the window's own corner.

use serde::Deserialize;

pub type Pixel = [i32; 2];

#[derive(Debug, Deserialize)]
pub struct Seen {
    pub frame: u32,
    pub is_painting: bool,
    pub pointer: Option<Pixel>,
    pub buttons: Vec<Button>,
    pub notices: Vec<String>,
    pub battle: Option<Battle>,
    pub editor: Option<Editor>,
}

#[derive(Debug, Deserialize)]
pub struct Editor {
    pub title: String,
    pub is_saved: bool,
    pub terrain: usize,
    pub units: Vec<serde_json::Value>,
    /// Absent while they are being looked for.
    pub problems: Option<Vec<String>>,
    origin: Pixel,
    pixels_per_inch: f64,
}

impl Editor {
    pub fn pixel(&self, inches: [f64; 2]) -> Pixel {
        pixel_of(inches, self.origin, self.pixels_per_inch)
    }
}

fn pixel_of([east, north]: [f64; 2], origin: Pixel, pixels_per_inch: f64) -> Pixel {
    let pixels = |inches: f64| (inches * pixels_per_inch).round() as i32;
    [origin[0] + pixels(east), origin[1] - pixels(north)]
}

#[derive(Debug, Deserialize)]
pub struct Button {
    pub label: String,
    pub at: Pixel,
}

#[derive(Debug, Deserialize)]
pub struct Battle {
    pub revision: u64,
    pub viewer: String,
    pub turn: u32,
    pub deciding: Option<String>,
    pub is_over: bool,
    /// The place on the timeline, and the last.
    pub replay: Option<[usize; 2]>,
    pub log: usize,
    pub last_order: Vec<String>,
    pub preview: Option<String>,
    pub refusal: Option<String>,
    pub dice: Option<Wanted>,
    pub origin: Pixel,
    pub pixels_per_inch: f64,
    pub units: Vec<Unit>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Wanted {
    Dice { count: usize },
    Card { cards: Vec<String> },
}

#[derive(Clone, Debug, Deserialize)]
pub struct Unit {
    pub name: String,
    pub at: Option<Pixel>,
    pub inches: Option<[f64; 2]>,
    pub is_selected: bool,
    pub is_under_cursor: bool,
    pub can_drag: bool,
    pub targets: Vec<String>,
}

impl Seen {
    /// Of two with one label, the one on top.
    pub fn button(&self, label: &str) -> Option<Pixel> {
        self.buttons.iter().rfind(|button| button.label == label).map(|button| button.at)
    }
}

impl Battle {
    pub fn unit(&self, name: &str) -> &Unit {
        self.units.iter().find(|unit| unit.name == name).unwrap()
    }

    pub fn pixel(&self, inches: [f64; 2]) -> Pixel {
        pixel_of(inches, self.origin, self.pixels_per_inch)
    }
}
