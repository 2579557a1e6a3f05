//! The editor's dialogs.

use std::collections::BTreeMap;
use std::path::Path;

use adelante_engine::Scenario;
use bevy_egui::egui::{Align, Layout, ScrollArea, Ui};

use super::chooser::Errand;
use super::{Loss, Next, Question, Recovery, Remains};
use crate::editor::inspector::entry;
use crate::editor::{Document, Editor};
use crate::frame::Screen;
use crate::panels::{Answer, buttons, modal};
use crate::theme;
use crate::widgets::{self, Button};

const WIDTH: f32 = 480.0;
const WIDE: f32 = 700.0;

/// Shows the question in hand, and acts on its answer.
pub fn ask(screen: &Screen, editor: &mut Editor) {
    let Some(question) = editor.question.take() else { return };
    let (id, width) = match question {
        Question::New => ("new scenario", WIDE),
        Question::Unsaved(_) => ("unsaved", WIDTH),
        Question::Overwrite(..) => ("overwrite", WIDTH),
        Question::File(_) => ("scenario file", 560.0),
        Question::Unreadable(_) => ("unreadable", WIDE),
    };
    let mut unanswered = None;
    let mut is_dismissed = modal(screen, id, width, |ui| unanswered = show(ui, editor, question));
    if is_dismissed && let Some(Question::File(chooser)) = &mut unanswered {
        is_dismissed = !chooser.step_back();
    }
    if unanswered.is_none() || is_dismissed {
        screen.request_repaint();
    }
    editor.question = editor.question.take().or(unanswered.filter(|_| !is_dismissed));
    if editor.question.is_none() {
        editor.after_saving = None;
    }
}

/// Returns the question if it is still to be answered.
fn show(ui: &mut Ui, editor: &mut Editor, question: Question) -> Option<Question> {
    match question {
        Question::New => (!choose_beginning(ui, editor)).then_some(question),
        Question::Unsaved(next) => {
            ui.label(theme::title("Save your changes?", 26.0));
            ui.label(theme::plain(format!("“{}” has changes that are not saved.", editor.bench.scenario().title)));
            match choose(ui, ["Save them", "Discard them", "Keep editing"]) {
                None => return Some(Question::Unsaved(next)),
                Some(Reply::Safe) => {
                    editor.after_saving = Some(next);
                    editor.save();
                }
                Some(Reply::Lose) => editor.leave_for(next),
                Some(Reply::Back) => {}
            }
            None
        }
        Question::Overwrite(path, loss) => {
            describe_loss(ui, &path, loss);
            let consent = if loss == Loss::Comments { "Save over it, and lose them" } else { "Save over it" };
            match choose(ui, ["Save a copy…", consent, "Cancel"]) {
                None => return Some(Question::Overwrite(path, loss)),
                Some(Reply::Safe) => editor.ask_where_to_save(true),
                Some(Reply::Lose) => editor.save_over(path, loss),
                Some(Reply::Back) => {}
            }
            None
        }
        Question::File(mut chooser) => {
            match (chooser.show(ui, &editor.folders.scenarios, &editor.notices), chooser.errand) {
                (None, _) => return Some(Question::File(chooser)),
                (Some(Answer::Chosen(path)), Errand::Save) => editor.save_as(path),
                (Some(Answer::Chosen(path)), Errand::Open) => editor.take_file(&path),
                (Some(Answer::Chosen(path)), Errand::Picture) => editor.pictures.lay(path, &editor.notices),
                (Some(Answer::Cancelled), _) => {}
            }
            None
        }
        Question::Unreadable(report) => {
            ui.label(theme::title("The file cannot be opened", 26.0));
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.label(theme::plain(&report).monospace()));
            let mut is_read = false;
            buttons(ui, |ui| is_read = Button::new("Close").key("Esc").lit(true).show(ui).clicked());
            (!is_read).then_some(Question::Unreadable(report))
        }
    }
}

/// The three answers to a question about losing something.
#[derive(Clone, Copy)]
enum Reply {
    Safe,
    Lose,
    Back,
}

fn choose(ui: &mut Ui, [safe, lose, back]: [&str; 3]) -> Option<Reply> {
    let mut reply = None;
    buttons(ui, |ui| {
        let offers = [
            (Reply::Safe, Button::new(safe).lit(true)),
            (Reply::Lose, Button::new(lose).coloured(theme::DANGER)),
            (Reply::Back, Button::new(back).key("Esc")),
        ];
        for (meaning, button) in offers {
            reply = button.show(ui).clicked().then_some(meaning).or(reply);
        }
    });
    reply
}

fn describe_loss(ui: &mut Ui, path: &Path, loss: Loss) {
    let (title, why) = match loss {
        Loss::Comments => ("Keep the comments?", "has comments in it, and the editor cannot write them back."),
        Loss::OtherChanges => ("The file has changed", "has been written by another program since the editor read it."),
    };
    ui.label(theme::title(title, 26.0));
    ui.label(theme::plain(format!("{} {why}", path.display())));
}

/// Says whether it is answered.
fn choose_beginning(ui: &mut Ui, editor: &mut Editor) -> bool {
    let (mut chosen, mut is_cancelled) = (None, false);
    ui.label(theme::title("A new scenario", 26.0));
    ui.spacing_mut().item_spacing.x = 24.0;
    ui.columns(2, |columns| {
        columns[0].with_layout(Layout::top_down(Align::Min), |ui| {
            widgets::heading(ui, "A bare table, under these rules");
            for catalogue in editor.library.rule_sets.iter().map(|rules| rules.catalogue(&BTreeMap::new())) {
                if Button::new(&catalogue.title).at_least(ui.available_width()).show(ui).clicked() {
                    chosen = Some(catalogue.blank());
                }
                ui.label(theme::small(&catalogue.about));
                ui.add_space(4.0);
            }
        });
        widgets::heading(&mut columns[1], "Or a copy of a battle");
        ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).show(&mut columns[1], |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for scenario in editor.library.scenarios.iter().map(|built_in| &built_in.scenario) {
                if entry(ui, &scenario.title, &scenario.rules, theme::TEXT) {
                    chosen = Some(Scenario::clone(scenario));
                }
            }
        });
    });
    buttons(ui, |ui| is_cancelled = Button::new("Cancel").key("Esc").show(ui).clicked());
    chosen.map(|scenario| editor.go(Next::Other(Box::new(Document::new(scenario, None))))).is_some() || is_cancelled
}

/// Asks about the newest work that was left unsaved, and returns it if it is wanted. The rest can wait for another day.
pub fn offer_remains(screen: &Screen, unclaimed: &mut Vec<Remains>) -> Option<(Document, Recovery)> {
    let (document, mut reply) = (&unclaimed.last()?.document, None);
    let is_dismissed = modal(screen, "recovery", WIDTH, |ui| {
        ui.label(theme::title("Take up unsaved work?", 26.0));
        let title = &document.work.scenario.title;
        ui.label(theme::plain(format!("The editor was stopped with changes to “{title}” that were not saved.")));
        document.home.iter().for_each(|home| _ = ui.label(theme::small(home.path.display().to_string())));
        reply = choose(ui, ["Take it up", "Discard it", "Not now"]);
    });
    let reply = reply.or(is_dismissed.then_some(Reply::Back))?;
    let Remains { document, mut recovery } = unclaimed.pop()?;
    screen.request_repaint();
    match reply {
        Reply::Safe => {
            unclaimed.clear();
            return Some((document, recovery));
        }
        Reply::Lose => recovery.discard(),
        Reply::Back => {}
    }
    None
}
