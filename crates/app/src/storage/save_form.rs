//! Choosing a file for a battle: a save from the lists, or a kind of export.

use std::path::Path;

use adelante_engine::save::EXTENSION;
use adelante_platform::{Folders, slug};
use adelante_play::Game;
use adelante_ui::file_form::{FileForm, FilePurpose};

use super::export::Export;
use super::listing::SaveEntry;

/// A place in one of the lists.
#[derive(Clone, Copy)]
pub enum Deleting {
    Autosaves(usize),
    /// Offered only in a browser, which has no file manager.
    Named(usize),
}

pub struct SaveForm {
    pub file: FileForm,
    pub named: Vec<SaveEntry>,
    pub autosaved: Vec<SaveEntry>,
    /// What is to be deleted, waiting for a yes.
    pub deleting: Option<Deleting>,
    /// The player's own words, for a report.
    pub title: String,
    pub notes: String,
}

impl SaveForm {
    pub fn new(purpose: FilePurpose, folders: &Folders, game: Option<&Game>) -> Self {
        let typed = game.filter(|_| purpose != FilePurpose::Open).map(suggested_name).unwrap_or_default();
        if purpose == FilePurpose::Export {
            // The umpire has a button for a scenario, which belongs with the player's others.
            let is_umpires = game.is_some_and(Game::is_hand_raised);
            let (kind, folder) =
                if is_umpires { (Export::Scenario, &folders.scenarios) } else { (Export::Report, &folders.exports) };
            let mut file = FileForm::new(purpose, folder.clone(), &[kind.ending()], typed);
            file.other_endings = Export::ALL.map(Export::ending).into();
            return Self {
                file,
                named: Vec::new(),
                autosaved: Vec::new(),
                deleting: None,
                title: String::new(),
                notes: String::new(),
            };
        }
        Self {
            file: FileForm::new(purpose, folders.saves.clone(), &[EXTENSION], typed),
            named: SaveEntry::named(&folders.saves),
            autosaved: if purpose == FilePurpose::Open { SaveEntry::autosaved(&folders.autosaves) } else { Vec::new() },
            deleting: None,
            title: String::new(),
            notes: String::new(),
        }
    }

    /// The kind of export: the one that a typed ending names, or else the one picked.
    pub fn kind(&self) -> Export {
        Export::ALL.into_iter().find(|export| export.ending() == self.file.ending()).unwrap_or(Export::Report)
    }

    pub fn pick_kind(&mut self, export: Export) {
        if let Some(stem) = self.file.typed.strip_suffix(&format!(".{}", self.file.ending())) {
            self.file.typed = stem.into();
        }
        self.file.endings = vec![export.ending()];
    }

    /// What is in a save that is listed.
    pub fn describe(&self, path: &Path) -> Option<String> {
        let entry = self.named.iter().find(|entry| entry.path == path && entry.summary.is_ok())?;
        Some(format!("{} · {}", entry.title(), entry.about()))
    }
}

pub fn suggested_name(game: &Game) -> String {
    let view = game.view();
    let title = slug(&view.scenario.title);
    if view.turn == 0 || view.outcome.is_some() {
        title
    } else {
        format!("{title}-{}-{}", view.scene.turn_word.0, view.turn)
    }
}
