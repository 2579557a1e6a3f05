//! The page for trying the scenario out: by hand, and by the computer against itself.

use std::sync::Arc;

use adelante_engine::chance::wilson;
use adelante_engine::{SideId, words};
use bevy_egui::egui::{Rect, Sense, Ui, vec2};

use super::fields;
use crate::editor::balance::{Balance, Tally};
use crate::editor::{Editor, Exit};
use crate::launch::HUMAN;
use crate::notices::Tidings;
use crate::widgets::{self, Button};
use crate::{Launch, Opening, Start, theme};

const RUNS: [u64; 4] = [10, 40, 100, 400];

pub struct Trials {
    /// The sides that people play in a play-test.
    humans: [bool; 2],
    /// Each side's computer player, by its place among those on offer; the usual opponent until one is picked.
    computers: Option<[usize; 2]>,
    games: u64,
    balance: Option<Balance>,
}

impl Default for Trials {
    fn default() -> Self {
        Self { humans: [true, false], computers: None, games: RUNS[1], balance: None }
    }
}

impl Trials {
    fn computers(&mut self, launch: &Launch) -> &mut [usize; 2] {
        self.computers.get_or_insert([launch.usual; 2])
    }

    /// The games fought and the games wanted, while a check is running.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.balance
            .as_ref()
            .filter(|balance| balance.is_running())
            .map(|balance| (balance.tally().games, balance.games))
    }
}

impl Editor {
    pub(in crate::editor) fn play_test(&mut self, launch: &Launch) {
        if let Err(why) = self.playable() {
            return self.notices.post(Tidings::Plain, why);
        }
        let (humans, computers) = (self.trials.humans, *self.trials.computers(launch));
        let who =
            |side: usize| launch.computers.get(computers[side]).filter(|_| !humans[side]).map_or(HUMAN, |it| &it.id);
        let opening = Opening::Scenario { scenario: Arc::new(self.bench.scenario().clone()), seed: None };
        self.exit = Some(Exit::PlayTest(Start { opening, commanders: [0, 1].map(|side| launch.commander(who(side))) }));
    }

    fn check_balance(&mut self, launch: &Launch) {
        if let Err(why) = self.playable() {
            return self.notices.post(Tidings::Plain, why);
        }
        let [Some(first), Some(second)] =
            self.trials.computers(launch).map(|place| launch.computers.get(place).cloned())
        else {
            return;
        };
        let scenario = self.bench.scenario().clone();
        self.trials.balance =
            Some(Balance::start(&self.library, scenario, [first, second], self.trials.games, &self.notices));
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, launch: &Launch) {
    fields::head(ui, "Is it fair?", |_| {});
    fields::note(ui, "The computer fights the battle many times over, while you go on working.");
    let (names, trials) =
        (SideId::BOTH.map(|side| editor.bench.scenario().side(side).name.clone()), &mut editor.trials);
    for (name, computer) in names.iter().zip(trials.computers(launch)) {
        widgets::heading(ui, &fields::short(name));
        fields::choice(ui, "Played by", computer, launch.computers.iter().map(|computer| &computer.id).enumerate());
    }
    ui.add_space(4.0);
    fields::choice(ui, "Games", &mut trials.games, RUNS.map(|games| (games, games.to_string())));
    match (trials.progress(), &trials.balance) {
        (Some((done, all)), Some(balance)) => {
            ui.horizontal(|ui| {
                let bar = ui.allocate_space(vec2(170.0, 23.0)).1.shrink2(vec2(0.0, 7.0));
                widgets::paint_gauge(ui, bar, done as u32, all as u32, theme::GOLD);
                if Button::chip("Cancel").show(ui).clicked() {
                    balance.stop();
                }
                ui.label(theme::small(format!("{done} of {all}")));
            });
        }
        _ if Button::new("Fight them").lit(true).show(ui).clicked() => editor.check_balance(launch),
        _ => {}
    }
    if let Some(balance) = &editor.trials.balance {
        show_tally(ui, balance, &balance.tally());
        if *balance.scenario != *editor.bench.scenario() {
            ui.label(theme::small("The scenario has changed since these games began.").color(theme::GOLD));
        }
    }
    widgets::heading(ui, "In a play-test");
    let [first, second] = &names;
    let seats =
        [([true, false], first.as_str()), ([false, true], second), ([true; 2], "Both"), ([false; 2], "Neither")];
    fields::choice(ui, "You play", &mut editor.trials.humans, seats);
}

fn show_tally(ui: &mut Ui, balance: &Balance, tally: &Tally) {
    tally.trouble.iter().for_each(|trouble| _ = ui.label(theme::plain(trouble).color(theme::DANGER)));
    if tally.games == 0 {
        return;
    }
    widgets::heading(ui, &format!("After {}", words::counted(tally.games as usize, "game")));
    for (side, wins) in balance.scenario.sides.iter().zip(tally.wins) {
        let (share, [low, high]) = (wins as f64 / tally.games as f64, wilson(wins, tally.games));
        let [rate, least, most] = [share, low, high].map(words::percent);
        let colour = theme::readable(side.colour.into());
        widgets::row(
            ui,
            theme::strong(&side.name).color(colour),
            theme::plain(format!("won {wins}: {rate} ({least} to {most})")),
        );
        let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
        let span = |from: f64, to: f64| {
            Rect::from_x_y_ranges(
                bar.lerp_inside([from as f32, 0.0]).x..=bar.lerp_inside([to as f32, 0.0]).x,
                bar.y_range(),
            )
        };
        ui.painter().rect_filled(bar.shrink2(vec2(0.0, 3.0)), 2, theme::RULE);
        ui.painter().rect_filled(span(low, high), 4, colour.gamma_multiply(0.45));
        ui.painter().circle_filled(span(share, share).center(), 5.0, colour);
    }
    let draws = tally.games - tally.wins.iter().sum::<u64>();
    widgets::row(ui, theme::muted("Drawn"), theme::plain(draws.to_string()));
    widgets::row(
        ui,
        theme::muted("Mean length"),
        theme::plain(format!("{:.1} turns", tally.turns as f64 / tally.games as f64)),
    );
    fields::note(
        ui,
        "The range is the margin of error: the true rate lies in it 19 times in 20. Four times the games halve it.",
    );
}
