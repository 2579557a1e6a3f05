//! Writing the scenario to its file.

use std::path::{Path, PathBuf};

use adelante_engine::scenario::TracedMap;
use adelante_engine::{SaveError, Scenario, words};
use adelante_platform::read_text_file;
use adelante_platform::{IS_BROWSER, Severity, files, saved_as, slug};

use super::Editor;
use super::files::{Loss, Prompt};
use crate::chooser::{Chooser, ChooserPurpose};
use crate::model::{DocumentFile, first_free};

impl Editor {
    pub(crate) fn save(&mut self) {
        // A browser cannot write back to a file that came from outside it.
        let is_writable = |home: &DocumentFile| !IS_BROWSER || home.path.starts_with(&self.folders.scenarios);
        match &self.state.document.home {
            Some(home) if is_writable(home) => self.save_as(home.path.clone()),
            _ => self.ask_where_to_save(false),
        }
    }

    /// For a copy, it suggests a name that no file has.
    pub(crate) fn ask_where_to_save(&mut self, is_copy: bool) {
        let folder = self.usual_folder();
        let home = self.state.document.home.as_ref();
        let own = home.and_then(|home| home.path.file_stem()).map(|stem| stem.to_string_lossy().into_owned());
        let mut name = own.unwrap_or_else(|| slug(&self.state.scenario().title));
        if is_copy {
            let numbered = |number| if number == 1 { format!("{name}-copy") } else { format!("{name}-copy-{number}") };
            name = first_free(numbered, |name| files::exists(&folder.join(name).with_added_extension("ron")));
        }
        self.prompt = Some(Prompt::File(Chooser::new(ChooserPurpose::Save, folder, name)));
    }

    /// It goes by what is in the file now, and asks before any of that is lost.
    pub(crate) fn save_as(&mut self, path: PathBuf) {
        match self.loss_in(&path) {
            Some(loss) => self.prompt = Some(Prompt::Overwrite(path, loss)),
            None => self.write(path),
        }
    }

    /// The file may have changed while the question was open, and then he has agreed to the wrong thing.
    pub(crate) fn save_over(&mut self, path: PathBuf, agreed: Loss) {
        match self.loss_in(&path) {
            Some(Loss::OtherChanges) if agreed != Loss::OtherChanges => {
                self.prompt = Some(Prompt::Overwrite(path, Loss::OtherChanges));
            }
            _ => self.write(path),
        }
    }

    fn loss_in(&self, path: &Path) -> Option<Loss> {
        if !files::is_file(path) {
            return None;
        }
        let there = read_text_file(path).ok();
        if let Some(home) = &self.state.document.home
            && home.path == path
            && (there.is_none() || there != home.text)
        {
            return Some(Loss::OtherChanges);
        }
        has_comments(&there?).then_some(Loss::Comments)
    }

    fn write(&mut self, path: PathBuf) {
        let next = self.after_saving.take();
        let is_own_folder = path.parent() == Some(&self.folders.scenarios);
        let made = if is_own_folder { files::create_folder(&self.folders.scenarios) } else { Ok(()) };
        let traced_map = self.keep_map_beside(&path);
        let text = Scenario { traced_map, ..self.state.scenario().clone() }.to_ron();
        if let Err(why) = made.and_then(|()| files::write(&path, text.as_bytes())) {
            let trouble =
                format!("The scenario is not saved as {}, as {}.", path.display(), SaveError::Unwritable(why));
            return self.notices.post(Severity::Error, trouble);
        }
        self.announce(&path);
        // A download is only a copy, so the scenario keeps its own file.
        if !files::is_download(&path) {
            self.state.document.mark_saved(DocumentFile { path, text: Some(text) });
        }
        next.into_iter().for_each(|next| self.leave_for(next));
    }

    /// Copies the traced picture to the scenario's folder, unless it is there. No other file is replaced.
    fn keep_map_beside(&self, path: &Path) -> Option<TracedMap> {
        let underlay = self.state.document.work.underlay.as_ref()?;
        if underlay.path.parent() == path.parent() {
            return Some(underlay.as_saved());
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let ending = underlay.path.extension().unwrap_or_default().to_string_lossy();
        let copied = files::read(&underlay.path).and_then(|picture| {
            let numbered = |number| {
                if number == 1 { format!("{stem}-map.{ending}") } else { format!("{stem}-map-{number}.{ending}") }
            };
            let is_another = |name: &str| {
                let there = path.with_file_name(name);
                files::exists(&there) && !(files::is_file(&there) && files::read(&there).is_ok_and(|it| it == picture))
            };
            let file = first_free(numbered, is_another);
            files::write(&path.with_file_name(&file), &picture).map(|()| file)
        });
        if let Err(why) = &copied {
            self.notices
                .post(Severity::Error, format!("The traced map could not be copied beside the scenario: {why}."));
        }
        Some(copied.map_or_else(|_| underlay.as_saved(), |file| TracedMap { file, ..underlay.as_saved() }))
    }

    fn announce(&self, path: &Path) {
        let caveat = match self.library.problems(self.state.scenario()).len() {
            0 => String::new(),
            count => format!("\nIt has {} to mend before it can be played.", words::counted(count, "problem")),
        };
        self.notices.post(Severity::Info, format!("The scenario is {}{caveat}", saved_as(path)));
    }
}

/// Outside a string, a slash can only begin a comment.
fn has_comments(text: &str) -> bool {
    let mut rest = text;
    while let Some(found) = rest.find(['/', '"']) {
        let before = &rest[..found];
        let after = &rest[found + 1..];
        if rest[found..].starts_with('/') {
            return true;
        }
        let hashes = &before[before.trim_end_matches('#').len()..];
        rest = if before.trim_end_matches('#').ends_with('r') {
            after.split_once(&format!("\"{hashes}")).map_or("", |(_, rest)| rest)
        } else {
            past_string(after)
        };
    }
    false
}

/// What follows the closing quote.
fn past_string(text: &str) -> &str {
    let mut letters = text.chars();
    while let Some(letter) = letters.next().filter(|letter| *letter != '"') {
        if letter == '\\' {
            letters.next();
        }
    }
    letters.as_str()
}

#[cfg(test)]
mod tests {
    use super::has_comments;

    #[test]
    fn a_slash_in_a_string_is_no_comment() {
        for text in [r#"(a: "http://x", b: "\"//")"#, r##"(a: r#"say "//" so"#)"##, r#"(a: r"\", b: "/*")"#] {
            assert!(!has_comments(text), "{text}");
            assert!(has_comments(&format!("{text} // why")) && has_comments(&format!("/* why */ {text}")), "{text}");
        }
    }
}
