//! The dialog for a scenario's or a picture's file. It walks folders itself, since a desktop may have no dialog.

use std::path::{Path, PathBuf};

use adelante_platform::{IS_BROWSER, ends_in, files, home_folder};
use adelante_ui::file_form::{FileAnswer, FileForm, FilePurpose, ask_to_replace, show_foot};
use adelante_ui::theme;
use adelante_ui::widgets::Button;
use bevy_egui::egui::{ScrollArea, Ui};

use crate::fields::entry;
use crate::pictures::PICTURE_ENDINGS;

const MAX_LISTED: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChooserPurpose {
    Open,
    Save,
    Picture,
}

pub struct Chooser {
    pub purpose: ChooserPurpose,
    form: FileForm,
    /// What is in the form's folder: whether each is a file, and its name. Folders come first.
    listed: Vec<(bool, String)>,
}

impl Chooser {
    pub fn new(purpose: ChooserPurpose, folder: PathBuf, typed: String) -> Box<Self> {
        let file_purpose = if purpose == ChooserPurpose::Save { FilePurpose::Save } else { FilePurpose::Open };
        let endings = if purpose == ChooserPurpose::Picture { PICTURE_ENDINGS } else { &["ron"] };
        let mut chooser =
            Self { purpose, form: FileForm::new(file_purpose, folder.clone(), endings, typed), listed: Vec::new() };
        chooser.enter(folder);
        Box::new(chooser)
    }

    fn enter(&mut self, folder: PathBuf) {
        let paths = files::paths_in(&folder);
        let wanted =
            paths.filter(|path| files::is_folder(path) || self.form.endings.iter().any(|ending| ends_in(path, ending)));
        let named = wanted.filter_map(|path| Some((!files::is_folder(&path), path.file_name()?.to_str()?.to_owned())));
        self.listed = named.filter(|(_, name)| !name.starts_with('.')).take(MAX_LISTED).collect();
        self.listed.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        self.form.folder = folder;
    }

    /// Esc goes back from the question of replacing a file, if that is being asked. Says whether it was.
    pub fn step_back(&mut self) -> bool {
        self.form.replacing.take().is_some()
    }

    /// `own` is the folder that the picker lists.
    pub fn show(&mut self, ui: &mut Ui, own: &Path) -> Option<FileAnswer> {
        if let Some(path) = self.form.browsed() {
            return Some(FileAnswer::Chosen(path));
        }
        if let Some(path) = self.form.replacing.clone() {
            return ask_to_replace(ui, &mut self.form, path, None).map(FileAnswer::Chosen);
        }
        let (title, action) = match self.purpose {
            ChooserPurpose::Open => ("Open a scenario", "Open it"),
            ChooserPurpose::Save => ("Save the scenario", "Save it"),
            ChooserPurpose::Picture => ("Choose a map", "Use it"),
        };
        ui.label(theme::title(title, 26.0));
        let is_picked = self.show_folder(ui, own);
        show_foot(ui, &mut self.form, action, is_picked)
    }

    /// Says whether a file was picked to be opened.
    fn show_folder(&mut self, ui: &mut Ui, own: &Path) -> bool {
        let mut next = None;
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            if IS_BROWSER {
                ui.label(theme::small("Kept in this browser"));
                return;
            }
            let home = home_folder();
            let above = self.form.folder.ancestors().skip(1).find(|folder| files::is_folder(folder)).map(PathBuf::from);
            for (label, folder) in [("Up", above), ("Home", home), ("My scenarios", Some(own.to_owned()))] {
                let button = Button::chip(label).lit(folder.as_ref() == Some(&self.form.folder));
                if button.enabled(folder.is_some()).show(ui).clicked() {
                    next = folder;
                }
            }
            if self.purpose == ChooserPurpose::Save {
                ui.label(theme::small(" The picker lists what is saved in “My scenarios”."));
            }
        });
        let room = (ui.ctx().viewport_rect().height() - 420.0).clamp(80.0, 260.0);
        let list = ScrollArea::vertical().id_salt(&self.form.folder).auto_shrink(false);
        list.max_height(room).min_scrolled_height(room).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if self.listed.is_empty() {
                ui.label(theme::muted("There is nothing of that kind here."));
            }
            for (is_file, name) in &self.listed {
                if entry(ui, name, if *is_file { "" } else { "folder" }, theme::TEXT) {
                    *(if *is_file { &mut picked } else { &mut next }) = Some(self.form.folder.join(name));
                }
            }
        });
        next.into_iter().for_each(|folder| self.enter(folder));
        let name = picked.as_ref().and_then(|path| path.file_name()?.to_str());
        name.map(|name| self.form.typed = name.into()).is_some() && self.purpose != ChooserPurpose::Save
    }
}
