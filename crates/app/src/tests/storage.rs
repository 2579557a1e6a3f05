//! Saves, autosaves and exports, and going from one battle to another, with no window.

use std::fs;
use std::path::{Path, PathBuf};

use adelante_art::Style;
use adelante_engine::{Subject, Viewer};
use adelante_platform::read_save;
use adelante_platform::tasks::Job;
use adelante_platform::write_save;
use adelante_platform::{Folders, Notices};
use adelante_play::Commander::{Computer, Human};
use adelante_play::Game;
use adelante_toy::{FONTS, MINE, game, lobby, order, solo};
use adelante_ui::file_form::FilePurpose;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::window::{RequestRedraw, WindowCloseRequested};
use tempfile::TempDir;

use crate::battle::{self, set_out};
use crate::departure;
use crate::navigation::{self, Depart, Departure, Dialog, Quitting};
use crate::storage::{
    self, Autosaver, Export, ExportJob, FileTasks, KEPT_OF_EACH, Resumable, SPARE_BATTLES_KEPT, SaveEntry, SaveForm,
    rotation,
};

/// The program with no window, and a data folder of its own.
struct Program {
    app: App,
    folders: Folders,
}

impl Program {
    fn new(data: &TempDir) -> Self {
        let mut app = App::new();
        let folders = Folders::under(data.path());
        app.insert_resource(lobby()).insert_resource(folders.clone());
        app.add_message::<RequestRedraw>().add_message::<FileDragAndDrop>();
        app.add_plugins((
            StatesPlugin,
            navigation::plugin,
            storage::plugin,
            departure::plugin,
            battle::lifecycle::plugin,
        ));
        Self { app, folders }
    }

    /// Starts a battle, and gives some orders, each of which is autosaved before the next.
    fn play(&mut self, actions: &[&'static str]) {
        self.set_out(solo());
        self.play_on(actions);
    }

    fn set_out(&mut self, game: Game) {
        set_out(&mut self.app.world_mut().commands(), game);
        self.app.world_mut().flush();
    }

    fn play_on(&mut self, actions: &[&'static str]) {
        for action in actions {
            adelante_toy::give(&mut self.app.world_mut().resource_mut::<Game>(), action);
            self.app.update();
            self.app.world().resource::<Autosaver>().flush();
        }
    }

    /// Lets the computer give one order in a battle that no person has a side in.
    fn watch(&mut self) {
        let mut watched =
            game([Computer(adelante_toy::counting_computer()), Computer(adelante_toy::counting_computer())]);
        let thinking = watched.consult().unwrap();
        watched.apply_answer(thinking.think());
        self.set_out(watched);
        self.app.update();
        self.app.world().resource::<Autosaver>().flush();
    }

    fn close(&mut self) {
        self.send(WindowCloseRequested { window: Entity::PLACEHOLDER });
    }

    fn is_quitting(&self) -> bool {
        !self.app.world().resource::<Messages<Quitting>>().is_empty()
    }

    /// The last thing done in each autosaved battle, the newest first.
    fn last_events(&self) -> Vec<String> {
        let last_event = |battle: Vec<PathBuf>| {
            let record = read_save(&battle[0]).unwrap().record;
            record.events(Viewer::Umpire).next_back().unwrap().text.clone()
        };
        self.autosaves().into_iter().map(last_event).collect()
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.app.update();
    }

    fn go(&mut self, to: Departure) {
        self.send(Depart::from(to));
    }

    fn game(&self) -> &Game {
        self.app.world().resource()
    }

    fn last_event(&self) -> &str {
        &self.game().log().last().unwrap().text
    }

    fn notices(&self) -> Vec<String> {
        let notices = self.app.world().resource::<Notices>();
        notices.on_show().into_iter().map(|notice| notice.text).inspect(|text| notices.withdraw(text)).collect()
    }

    fn run_file_task(&mut self, task: impl FnOnce(&mut FileTasks, &Game)) {
        self.app.world_mut().resource_scope(|world, mut file_tasks: Mut<FileTasks>| {
            task(&mut file_tasks, world.resource());
            file_tasks.finish();
        });
    }

    fn autosaves(&self) -> Vec<Vec<PathBuf>> {
        let paths = |battle: Vec<rotation::Autosave>| battle.into_iter().map(|autosave| autosave.path).collect();
        rotation::battles(&self.folders.autosaves).into_iter().map(paths).collect()
    }
}

fn cut_short(path: &Path) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..bytes.len() - 20]).unwrap();
}

#[test]
fn closing_straight_after_an_order_loses_nothing() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    program.play(&[]);
    for action in ["wait", "wait", "peek"] {
        adelante_toy::give(&mut program.app.world_mut().resource_mut::<Game>(), action);
        program.app.update();
    }
    let left = program.game().save();
    drop(program);

    let mut program = Program::new(&data);
    assert_eq!(program.app.world().resource::<Resumable>().0.as_ref().unwrap().title(), "Toy");
    program.go(Departure::Continue);
    assert_eq!((program.game().save(), program.notices()), (left, vec![]));
}

#[test]
fn autosaves_rotate_within_a_battle_and_another_battle_leaves_them_alone() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    program.play(&["wait"; 5]);
    let first = program.autosaves().remove(0);
    let keepsake = program.folders.autosaves.join("2026-12-my-own.adelante");
    fs::copy(&first[0], &keepsake).unwrap();
    program.play(&["peek"; 5]);
    assert_eq!((first.len(), &program.autosaves()[1]), (KEPT_OF_EACH, &first));

    program.go(Departure::Continue);
    adelante_toy::give(&mut program.app.world_mut().resource_mut::<Game>(), "wait");
    program.go(Departure::Again);
    program.go(Departure::Picker);
    assert_eq!(program.autosaves().len(), 2, "a battle taken up again, or only looked at, needs no new place");

    (0..=SPARE_BATTLES_KEPT).for_each(|_| program.play(&["quit"]));
    assert!(program.autosaves().len() == 2 + SPARE_BATTLES_KEPT && first[0].exists() && keepsake.exists());
}

#[test]
fn an_unfinished_battle_that_a_person_played_outlasts_any_number_of_others() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    program.play(&["peek"]);
    for _ in 0..=SPARE_BATTLES_KEPT {
        program.play(&["wait"]);
        program.play(&["quit"]);
        program.watch();
    }
    let actions = program.last_events();
    let count = |action: &str| actions.iter().filter(|other| *other == action).count();
    assert_eq!((count("peek"), count("wait")), (1, SPARE_BATTLES_KEPT + 1));
    assert_eq!(count("quit") + count("pass"), SPARE_BATTLES_KEPT);
}

#[test]
fn a_battle_that_a_person_has_left_to_the_computer_is_still_his() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    program.play(&["peek"]);
    for _ in 0..2 {
        let mut game = program.app.world_mut().resource_mut::<Game>();
        game.appoint(adelante_engine::SideId::First, Computer(adelante_toy::counting_computer()));
        program.go(Departure::Continue);
    }
    (0..=SPARE_BATTLES_KEPT).for_each(|_| program.watch());
    assert_eq!(program.last_events().last().unwrap(), "peek");
}

#[test]
fn two_windows_on_one_battle_each_keep_their_own() {
    let data = TempDir::new().unwrap();
    let mut first = Program::new(&data);
    first.play(&["wait"]);
    let mut second = Program::new(&data);
    let mut third = Program::new(&data);
    second.go(Departure::Continue);
    third.go(Departure::Continue);
    second.play_on(&["peek"; KEPT_OF_EACH]);
    third.play_on(&["wait", "wait", "ask"]);
    first.play_on(&["wait"; KEPT_OF_EACH]);
    assert_eq!(first.last_events(), ["wait", "ask", "peek"]);
}

#[test]
fn a_window_that_only_waited_keeps_its_battle_when_another_has_finished_it() {
    let data = TempDir::new().unwrap();
    let mut first = Program::new(&data);
    first.play(&["wait"]);
    let mut second = Program::new(&data);
    second.go(Departure::Continue);
    second.play_on(&["quit"]);
    first.close();
    assert_eq!(first.last_events(), ["wait", "quit"]);
}

#[test]
fn closing_the_window_asks_first_unless_the_battle_is_kept_somehow() {
    let failing = |data: &TempDir| {
        let mut program = Program::new(data);
        fs::write(&program.folders.autosaves, "a file where the folder should be").unwrap();
        program.play(&["wait"]);
        program.close();
        assert!(!program.is_quitting());
        assert_eq!(program.app.world().resource::<Dialog>(), &Dialog::Leaving(Departure::Quit));
        program
    };
    let data = TempDir::new().unwrap();
    let mut program = failing(&data);
    program.run_file_task(|file_tasks, game| file_tasks.save(game, data.path().join("by hand.adelante")));
    program.play_on(&["peek"]);
    program.close();
    assert!(!program.is_quitting(), "an order has been given since the save");
    program.run_file_task(|file_tasks, game| file_tasks.save(game, data.path().join("by hand.adelante")));
    program.close();
    assert!(program.is_quitting());

    let data = TempDir::new().unwrap();
    let mut program = failing(&data);
    fs::remove_file(&program.folders.autosaves).unwrap();
    program.close();
    assert!(program.is_quitting() && program.last_events() == ["wait"], "it tries the autosave again");
}

#[test]
fn continue_passes_over_a_finished_battle_and_a_damaged_autosave() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    program.play(&["peek", "wait"]);
    cut_short(&program.autosaves()[0][0]);
    program.play(&["wait", "quit"]);
    program.go(Departure::Picker);
    program.go(Departure::Continue);
    let said = program.notices().concat();
    assert!(said.contains("cut off") && said.contains("older one"), "{said}");
    assert_eq!(program.last_event(), "peek");
}

#[test]
fn a_failing_autosave_is_told_once_and_leaving_then_asks() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    fs::write(&program.folders.autosaves, "a file where the folder should be").unwrap();
    program.play(&["wait"]);
    assert!(program.notices().concat().contains("cannot be written"));
    program.play(&["wait", "peek"]);
    assert!(program.notices().is_empty());

    program.go(Departure::Picker);
    assert_eq!((program.last_event(), program.app.world().resource()), ("peek", &Dialog::Leaving(Departure::Picker)));
    program.send(Depart { to: Departure::Picker, is_warned: true });
    assert!(!program.app.world().contains_resource::<Game>());
}

#[test]
fn a_dropped_save_opens_and_a_bad_one_is_refused_with_its_reason() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    let path = program.folders.saves.join("Peña.adelante");
    program.play(&["peek"]);
    program.run_file_task(|file_tasks, game| file_tasks.save(game, path.clone()));
    assert!(program.notices().concat().ends_with("Peña.adelante"));
    program.play(&["wait"]);
    program.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.clone() });
    assert_eq!(program.last_event(), "peek");

    program.play(&["wait"]);
    cut_short(&path);
    let letter = data.path().join("letter.txt");
    fs::write(&letter, "Dear sir").unwrap();
    for (path, reason) in [(path, "cut off"), (letter, "not an Adelante save"), (data.path().into(), "not a file")] {
        program.go(Departure::Open(path));
        assert!(program.notices().concat().contains(reason) && program.last_event() == "wait", "{reason}");
    }
}

#[test]
fn a_save_that_cannot_be_written_says_so() {
    let data = TempDir::new().unwrap();
    let mut program = Program::new(&data);
    program.play(&["wait"]);
    program.run_file_task(|file_tasks, game| file_tasks.save(game, data.path().join("no/such/folder.adelante")));
    let said = program.notices();
    assert!(said.len() == 1 && said[0].contains("not saved") && said[0].contains("folder.adelante"), "{said:?}");
}

#[test]
fn a_typed_name_gets_its_folder_and_ending_and_replacing_asks_first() {
    let data = TempDir::new().unwrap();
    let folders = Folders::under(data.path());
    let game = solo();
    let submit = |purpose, typed: &str| {
        let mut form = SaveForm::new(purpose, &folders, Some(&game)).file;
        form.typed = typed.into();
        (form.submit(), form.replacing)
    };
    assert_eq!(
        SaveForm::new(FilePurpose::Save, &folders, Some(&game)).file.submit(),
        Some(folders.saves.join("toy.adelante"))
    );
    assert_eq!(submit(FilePurpose::Save, " game 1.5 ").0, Some(folders.saves.join("game 1.5.adelante")));
    assert_eq!(submit(FilePurpose::Export, "map.PNG").0, Some(folders.exports.join("map.PNG")));
    assert_eq!(submit(FilePurpose::Export, "story").0, Some(folders.exports.join("story.html")));
    assert_eq!(
        [submit(FilePurpose::Save, " "), submit(FilePurpose::Save, "some/where/")],
        [(None, None), (None, None)]
    );

    let typed = data.path().join("taken");
    let taken = data.path().join("taken.adelante");
    write_save(&game.save(), &taken).unwrap();
    assert_eq!(submit(FilePurpose::Save, typed.to_str().unwrap()), (None, Some(taken.clone())));
    assert_eq!(read_save(&submit(FilePurpose::Open, typed.to_str().unwrap()).0.unwrap()).unwrap(), game.save());
}

#[test]
fn an_export_holds_no_secret_until_the_battle_is_over_whoever_is_looking() {
    let mut game = game([Human, Human]);
    game.hand_over();
    (0..3).for_each(|_| adelante_toy::give(&mut game, "pass"));
    game.ask_for_privacy();
    game.hand_over();
    game.give(order("fuse", Subject::Token(MINE))).unwrap();
    let log = |game: &Game| {
        String::from_utf8(ExportJob::new(Export::Log, game, Style::Plan).run((lobby(), *FONTS)).unwrap().0).unwrap()
    };
    assert!(log(&game).contains("pass") && !log(&game).contains("fuse"));
    adelante_toy::give(&mut game, "quit");
    assert!(log(&game).contains("fuse"));
}

#[test]
fn a_listed_save_calls_its_turn_what_the_log_does() {
    let data = TempDir::new().unwrap();
    let path = data.path().join("toy.adelante");
    write_save(&solo().save(), &path).unwrap();
    let mut entry = SaveEntry::named(data.path()).remove(0);
    assert!(entry.about().starts_with("Setting up"), "{}", entry.about());
    let summary = entry.summary.as_mut().unwrap();
    summary.turn = 1;
    summary.turn_title = "Bound 1".into();
    assert!(entry.about().starts_with("Bound 1 of 1 · human v counter"), "{}", entry.about());
}
