//! The machine's own fonts, for letters that the program's fonts lack.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use adelante_art::Fonts;
use resvg::usvg::fontdb::{Database, FaceInfo, ID, Style, Weight};

/// One face of an installed font.
#[derive(Clone, Copy)]
pub struct SystemFont {
    /// A name that no other face has.
    pub name: &'static str,
    /// Its whole file.
    pub bytes: &'static [u8],
    /// Its place among that file's faces.
    pub index: u32,
}

/// Looked through only once a letter is missing, which in most battles none is.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// Each is read once, and kept for as long as the program runs.
static READ: LazyLock<Mutex<HashMap<ID, SystemFont>>> = LazyLock::new(Mutex::default);

/// The plainest installed font that can draw a letter, if the program's own cannot.
pub fn fallback_font(letter: char, own: &Fonts) -> Option<SystemFont> {
    if letter.is_ascii() || letter.is_whitespace() || can_draw(own.sans, 0, letter) {
        return None;
    }
    let mut faces: Vec<&FaceInfo> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| {
        let is_serif = !face.post_script_name.contains("Sans");
        let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
        (face.style != Style::Normal, boldness, face.monospaced, is_serif, &face.post_script_name)
    });
    let face = faces
        .into_iter()
        .find(|face| INSTALLED.with_face_data(face.id, |bytes, index| can_draw(bytes, index, letter)) == Some(true))?;
    read(face)
}

fn read(face: &'static FaceInfo) -> Option<SystemFont> {
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(font) = read.get(&face.id) {
        return Some(*font);
    }
    let bytes = INSTALLED.with_face_data(face.id, |bytes, _| bytes.to_vec())?.leak();
    let font = SystemFont { name: &face.post_script_name, bytes, index: face.index };
    read.insert(face.id, font);
    Some(font)
}

/// A letter that a font has only as a coloured picture has no outline to draw.
fn can_draw(font: &[u8], index: u32, letter: char) -> bool {
    let Ok(face) = ttf_parser::Face::parse(font, index) else { return false };
    face.glyph_index(letter).is_some_and(|glyph| face.glyph_bounding_box(glyph).is_some())
}
