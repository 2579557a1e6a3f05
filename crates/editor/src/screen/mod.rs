//! The editor's screen: its panels, its table, its keys and its dialogs.

mod inspector;
mod keys;
mod marks;
mod panels;
mod prompts;

use adelante_art::Naming;
use adelante_geometry::Point;
use adelante_play::Lobby;
use adelante_table::{ShownTable, Viewport};
use adelante_ui::frame::Screen;
use adelante_ui::probe;
use serde_json::{Value, json};

use crate::editor::{Editor, Exit};
#[cfg(test)]
pub use marks::paint_marks;
#[cfg(test)]
pub use panels::sentence;
pub use prompts::offer_abandoned_work;

impl Editor {
    /// One frame, but for the labels and the marks, which wait until the table has its view.
    pub fn show(&mut self, screen: &Screen, lobby: &Lobby) -> Option<Exit> {
        let before = (self.state.selection.clone(), self.state.points.len());
        let is_covered = self.prompt.is_some() || screen.has_dialog();
        if screen.input(|input| input.pointer.any_pressed()) {
            self.state.document.end_step();
        }
        if !is_covered {
            // A field gives up the keyboard before it is known which key made it.
            let was_typing = screen.data(|data| data.get_temp("typing".into())).unwrap_or(false);
            keys::follow_keys(screen, self, was_typing || screen.any_popup_open());
        }
        self.pictures.follow(screen, &mut self.state, &self.notices);
        self.state.settle(&self.library);
        let mut root = screen.root_ui("editor");
        panels::show(&mut root, self, lobby);
        self.state.settle(&self.library);
        if self.framed != self.state.table() {
            self.framed = self.state.table();
            self.viewport = Viewport::new(self.framed);
        }
        self.viewport.set_area(root.available_rect_before_wrap());
        self.pointer.follow(screen, &mut self.state, &mut self.viewport, &self.sketch, &self.labels);
        prompts::ask(screen, self);
        if self.commit_changes(screen) || before != (self.state.selection.clone(), self.state.points.len()) {
            screen.request_repaint();
        }
        let painter = root.painter().with_clip_rect(self.viewport.area());
        self.state
            .document
            .work
            .underlay
            .iter()
            .for_each(|underlay| self.pictures.paint(&painter, &self.viewport, underlay));
        marks::paint_areas(&painter, self);
        self.exit.take()
    }

    /// Records this frame's changes for undo, and updates all that depends on them. Says whether the table changed.
    fn commit_changes(&mut self, screen: &Screen) -> bool {
        let (is_held, was_clicked) = screen.input(|input| (input.pointer.primary_down(), input.pointer.any_released()));
        let is_typing = screen.text_edit_focused();
        screen.data_mut(|data| _ = data.insert_temp("typing".into(), is_typing));
        self.state.settle(&self.library);
        let document = &mut self.state.document;
        // A drag is one step, and so is all that is typed into one field.
        if is_held || is_typing && !was_clicked {
            document.note();
        } else {
            document.end_step();
        }
        self.assessor.follow(document, is_held, &self.library);
        if !is_held && !matches!(self.exit, Some(Exit::Picker | Exit::Quit)) {
            self.recovery.store(document, &self.notices);
        }
        self.sketch.follow(&self.state, &self.assessor, is_held, &self.library)
    }

    /// One frame, behind a dialog of the window's. Any prompt waits, so that one thing is asked at a time.
    pub fn show_without_prompt(&mut self, screen: &Screen, lobby: &Lobby) -> Option<Exit> {
        let waiting = self.prompt.take();
        let exit = self.show(screen, lobby);
        self.prompt = self.prompt.take().or(waiting);
        exit
    }

    /// The rest of a frame, once the table has its view.
    pub fn show_labels_and_marks(&mut self, screen: &Screen, shown: &ShownTable) {
        self.labels.letter(screen, &self.viewport, shown, &[], Naming::Names, &[]);
        marks::paint_marks(screen, self);
    }

    /// What the probe says of the editor.
    pub fn describe(&self, scale: f32) -> Value {
        let document = &self.state.document;
        let scenario = self.state.scenario();
        json!({
            "title": scenario.title,
            "revision": document.revision(),
            "is_saved": !document.has_unsaved_work(),
            "selection": format!("{:?}", self.state.selection),
            "terrain": scenario.terrain.len(),
            "units": scenario.units().map(|(.., unit)| json!({"name": unit.name, "inches": unit.at})).collect::<Value>(),
            "problems": self.assessor.is_up_to_date(document).then(|| {
                self.assessor.latest.problems.iter().map(ToString::to_string).collect::<Value>()
            }),
            "origin": probe::pixel(self.viewport.to_screen(Point::ZERO), scale),
            "pixels_per_inch": self.viewport.points_per_inch() * f64::from(scale),
        })
    }
}
