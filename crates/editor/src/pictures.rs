//! Reading and painting the pictures that are traced over.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use adelante_geometry::Point;
use adelante_platform::tasks::{Pool, Task};
use adelante_platform::{Notices, Severity, files, shown_name};
use adelante_table::Viewport;
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{self, Color32, ColorImage, Mesh, TextureHandle, TextureOptions, pos2};
use image::{ImageError, ImageFormat, ImageReader};

use crate::model::{EditorState, Selection, Tool, Underlay};

pub const PICTURE_ENDINGS: &[&str] = &["png", "jpg", "jpeg"];
const MAX_MEGAPIXELS: u64 = 64;
const MAX_MEGABYTES: u64 = 100;
/// Any graphics card can hold a picture this many pixels a side.
const LONGEST_SIDE: u32 = 2048;

/// The pictures that have been read, any of which undo may bring back.
#[derive(Default)]
pub struct Pictures {
    /// Nothing is kept of one that could not be read.
    read: HashMap<PathBuf, Option<TextureHandle>>,
    reading: Option<Task<Result<ColorImage, String>>>,
    /// The file being read, and whether it is to be laid afresh.
    wanted: Option<(PathBuf, bool)>,
}

impl Pictures {
    /// Reads a picture, and lays it on the table when that is done.
    pub fn lay(&mut self, path: PathBuf) {
        self.begin(path, true);
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// A picture's width and height in pixels.
    pub fn shape_of(&self, path: &Path) -> Option<Point> {
        let [width, height] = self.read.get(path)?.as_ref()?.size();
        Some(Point::new(width as f64, height as f64))
    }

    pub fn follow(&mut self, screen: &egui::Context, state: &mut EditorState, notices: &Notices) {
        if let Some(answer) = Task::collect(&mut self.reading)
            && let Some((path, is_new)) = self.wanted.take()
        {
            match answer.unwrap_or_else(|| Err("it is damaged".into())) {
                Ok(image) => {
                    self.read.insert(path.clone(), Some(screen.load_texture("map", image, TextureOptions::LINEAR)));
                    if let Some(shape) = self.shape_of(&path).filter(|_| is_new) {
                        let mut underlay = Underlay { path, at: Point::ZERO, size: shape, degrees: 0.0, opacity: 0.5 };
                        underlay.fit(shape, state.table());
                        state.document.end_step();
                        state.document.work.underlay = Some(underlay);
                        state.selection = Selection::Map;
                        state.select_tool(Tool::Select);
                    }
                }
                Err(why) => {
                    notices.post(Severity::Error, format!("{} cannot be used as a map, as {why}.", shown_name(&path)));
                    self.read.entry(path).or_default();
                }
            }
            screen.request_repaint();
        }
        let laid = state.document.work.underlay.as_ref().map(|underlay| &underlay.path);
        if let Some(path) = laid.filter(|path| !self.is_reading() && !self.read.contains_key(*path)) {
            self.begin(path.clone(), false);
        }
    }

    pub fn paint(&self, painter: &egui::Painter, viewport: &Viewport, underlay: &Underlay) {
        let Some(Some(texture)) = self.read.get(&underlay.path) else { return };
        let color = Color32::WHITE.gamma_multiply(underlay.opacity.clamp(0.0, 1.0) as f32);
        let corners = underlay.footprint().trace().into_iter().zip([(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)]);
        let vertices =
            corners.map(|(at, (u, v))| Vertex { pos: viewport.to_screen(at), uv: pos2(u, v), color }).collect();
        painter.add(Mesh { indices: vec![0, 1, 2, 0, 2, 3], vertices, texture_id: texture.id() });
    }

    fn begin(&mut self, path: PathBuf, is_new: bool) {
        self.wanted = Some((path.clone(), is_new));
        self.reading = Some(Task::start(Pool::Interactive, move || read_picture(&path)));
    }
}

/// The error reads as the end of a sentence that names the file.
fn read_picture(path: &Path) -> Result<ColorImage, String> {
    let unreadable = |error: io::Error| format!("it cannot be read: {error}");
    let size = files::size(path).map_err(unreadable)?;
    if !files::is_file(path) {
        return Err("it is not a file".into());
    }
    if size > MAX_MEGABYTES << 20 {
        return Err(format!("it is larger than {MAX_MEGABYTES} MB"));
    }
    let explain = |error| match error {
        ImageError::Unsupported(_) => "it is not a PNG or a JPEG".to_owned(),
        ImageError::Limits(_) => "it would take too much memory".to_owned(),
        other => format!("it is damaged ({other})"),
    };
    let bytes = files::read(path).map_err(unreadable)?;
    let open = || {
        let mut reader = ImageReader::new(Cursor::new(&bytes));
        // The file's ending counts only if its first bytes say nothing.
        if let Ok(format) = ImageFormat::from_path(path) {
            reader.set_format(format);
        }
        reader.with_guessed_format().map_err(unreadable)
    };
    let (width, height) = open()?.into_dimensions().map_err(explain)?;
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(format!("it is {width} by {height} pixels, and a map may have at most {MAX_MEGAPIXELS} million"));
    }
    let mut decoder = open()?.into_decoder().map_err(explain)?;
    // A photograph is often stored on its side, with a note to turn it.
    let orientation = image::ImageDecoder::orientation(&mut decoder).map_err(explain)?;
    let mut picture = image::DynamicImage::from_decoder(decoder).map_err(explain)?;
    if width.max(height) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    picture.apply_orientation(orientation);
    let pixels = picture.into_rgba8();
    Ok(ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels))
}
