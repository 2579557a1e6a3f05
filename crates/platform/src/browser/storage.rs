//! The browser's storage, as files.
//!
//! The page holds every file in memory, so these calls neither wait nor fail. It stores each frame's changes together
//! afterwards, and sends an event if it cannot.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use wasm_bindgen::prelude::wasm_bindgen;

/// A file that is written here is handed to the player, and not kept.
pub const DOWNLOADS: &str = "downloads";

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(path: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = writeFile)]
    fn write_file(path: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = removeFile)]
    fn remove_file(path: &str);

    #[wasm_bindgen(js_name = renameFile)]
    fn rename_file(from: &str, to: &str);

    #[wasm_bindgen(js_name = filesIn)]
    fn files_in(folder: &str) -> Vec<String>;

    /// In milliseconds since 1970.
    #[wasm_bindgen(js_name = modifiedAt)]
    fn modified_at(path: &str) -> Option<f64>;

    fn download(name: &str, bytes: &[u8]);

    /// Whether some files will be lost when the tab closes.
    #[wasm_bindgen(js_name = isStorageFailing)]
    pub fn is_failing() -> bool;

    /// It is false if another tab has the lock.
    #[wasm_bindgen(js_name = takeLock)]
    pub fn take_lock(name: &str) -> bool;

    #[wasm_bindgen(js_name = releaseLock)]
    pub fn release_lock(name: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_now() -> f64;
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_file(&path.to_string_lossy()).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
}

pub fn write(path: &Path, bytes: &[u8]) {
    match path.strip_prefix(DOWNLOADS) {
        Ok(name) => download(&name.to_string_lossy(), bytes),
        Err(_) => write_file(&path.to_string_lossy(), bytes),
    }
}

pub fn remove(path: &Path) {
    remove_file(&path.to_string_lossy());
}

pub fn rename(from: &Path, to: &Path) {
    rename_file(&from.to_string_lossy(), &to.to_string_lossy());
}

pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    files_in(&folder.to_string_lossy()).into_iter().map(PathBuf::from).collect()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    modified_at(&path.to_string_lossy()).map(time_of)
}

pub fn now() -> SystemTime {
    time_of(milliseconds_now())
}

fn time_of(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds as u64)
}
