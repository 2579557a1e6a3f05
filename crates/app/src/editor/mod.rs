//! The scenario editor: tools on the left, the painted table in the middle and an inspector on the right.
//!
//! All that it offers comes from a rule set's catalogue. Only `window` knows of Bevy's world, so the rest
//! is tested with no display.

mod armies;
mod assessment;
mod balance;
mod bench;
mod document;
mod footprint;
mod inspector;

mod keeping;
mod panels;
mod references;
mod selection;
mod table;
mod terrain;
#[cfg(test)]
mod tests;
mod tool;
mod underlay;
mod window;

use std::sync::Arc;

use adelante_engine::scenario::Compass;
use adelante_engine::{Library, words};
use adelante_geometry::Point;
use assessment::Assessor;
use bench::Bench;
use bevy::prelude::Resource;
pub use document::Document;
use inspector::Trials;
use keeping::{Next, Question, Recovery};
use table::{Pointer, Sketch};
use underlay::Pictures;
pub use window::{Edit, describe, is_in_front, plugin};

use crate::frame::Screen;
use crate::keeping::Folders;
use crate::notices::Notices;
use crate::table::{Labels, Lens};
use crate::{Launch, Start};

const COMPASS: [(Compass, &str); 4] =
    [(Compass::North, "North"), (Compass::East, "East"), (Compass::South, "South"), (Compass::West, "West")];
/// The points between those. A facing or a bank may be one, and a home edge may not.
const DIAGONALS: [(Compass, &str); 4] = [
    (Compass::NorthEast, "North-east"),
    (Compass::SouthEast, "South-east"),
    (Compass::SouthWest, "South-west"),
    (Compass::NorthWest, "North-west"),
];

#[derive(Resource)]
pub struct Editor {
    bench: Bench,
    assessor: Assessor,
    sketch: Sketch,
    pointer: Pointer,
    lens: Lens,
    /// The size of table that the lens was made for.
    framed: Point,
    labels: Labels,
    pictures: Pictures,
    trials: Trials,
    recovery: Recovery,
    question: Option<Question>,
    /// Where the user was going when asked to save first.
    after_saving: Option<Next>,
    exit: Option<Exit>,
    library: Arc<Library>,
    folders: Folders,
    notices: Notices,
}

/// A way out of the editor.
enum Exit {
    /// It stays as it is until the battle is left.
    PlayTest(Start),
    /// It stays open behind the book.
    RuleBook,
    Picker,
    Quit,
}

impl Editor {
    fn new(document: Document, library: &Arc<Library>, folders: &Folders, notices: &Notices) -> Self {
        let bench = Bench::new(document, library);
        Self {
            assessor: Assessor::default(),
            sketch: Sketch::new(&bench),
            pointer: Pointer::default(),
            lens: Lens::new(bench.table()),
            framed: bench.table(),
            labels: Labels::default(),
            pictures: Pictures::default(),
            trials: Trials::default(),
            recovery: Recovery::new(folders),
            question: None,
            after_saving: None,
            exit: None,
            library: library.clone(),
            folders: folders.clone(),
            notices: notices.clone(),
            bench,
        }
    }

    /// One frame, but for the labels and the marks, which wait until the table has its view.
    fn show(&mut self, screen: &Screen, launch: &Launch) -> Option<Exit> {
        let before = (self.bench.selection.clone(), self.bench.points.len());
        let is_covered = self.question.is_some() || screen.has_dialog();
        if screen.input(|input| input.pointer.any_pressed()) {
            self.bench.document.end_step();
        }
        if !is_covered {
            // A field gives up the keyboard before it is known which key made it.
            let was_typing = screen.data(|data| data.get_temp("typing".into())).unwrap_or(false);
            table::follow_keys(screen, self, was_typing || screen.any_popup_open());
        }
        self.pictures.follow(screen, &mut self.bench, &self.notices);
        self.bench.settle(&self.library);
        let mut root = screen.backdrop("editor");
        panels::show(&mut root, self, launch);
        self.bench.settle(&self.library);
        if self.framed != self.bench.table() {
            (self.lens, self.framed) = (Lens::new(self.bench.table()), self.bench.table());
        }
        self.lens.set_area(root.available_rect_before_wrap());
        self.pointer.follow(screen, &mut self.bench, &mut self.lens, &self.sketch, &self.labels);
        keeping::ask(screen, self);
        if self.take_stock(screen) || before != (self.bench.selection.clone(), self.bench.points.len()) {
            screen.request_repaint();
        }
        let painter = root.painter().with_clip_rect(self.lens.area());
        self.bench
            .document
            .work
            .underlay
            .iter()
            .for_each(|underlay| self.pictures.paint(&painter, &self.lens, underlay));
        table::paint_areas(&painter, self);
        self.exit.take()
    }

    /// Makes history of this frame's changes, and brings all that hangs on them up to date. Says whether the table changed.
    fn take_stock(&mut self, screen: &Screen) -> bool {
        let (is_held, was_clicked) = screen.input(|input| (input.pointer.primary_down(), input.pointer.any_released()));
        let is_typing = screen.text_edit_focused();
        screen.data_mut(|data| _ = data.insert_temp("typing".into(), is_typing));
        self.bench.settle(&self.library);
        let document = &mut self.bench.document;
        // A drag is one step, and so is all that is typed into one field.
        if is_held || is_typing && !was_clicked {
            document.note();
        } else {
            document.end_step();
        }
        self.assessor.follow(document, is_held, &self.library, &self.notices);
        if !is_held && !matches!(self.exit, Some(Exit::Picker | Exit::Quit)) {
            self.recovery.keep(document, &self.notices);
        }
        self.sketch.follow(&self.bench, &self.assessor, is_held, &self.library)
    }

    /// Why the scenario cannot be played, if it cannot. It waits for no assessment.
    fn playable(&self) -> Result<(), String> {
        match self.library.problems(self.bench.scenario()).len() {
            0 => Ok(()),
            count => Err(format!("The scenario has {} to mend first.", words::counted(count, "problem"))),
        }
    }
}

/// A file's word as a player would say it: "Mounted rifles" for `mounted-rifles`.
fn spoken(word: &str) -> String {
    words::capitalised(&word.replace(['-', '_'], " "))
}
