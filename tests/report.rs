//! The exports of a saved battle, as a user asks for them: `report`, `render` and `replay`.

use std::fs;
use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{
    Battle, Card, Happening, Keyed, Rank, Save, SavedPlayer, Scenario, SideId, Subject, Suit, Value, Viewer,
};
use adelante_geometry::Point;
use adelante_platform::write_save;
use adelante_sword::{Action, Sword, Trigger};
use adelante_tabletop::actions::ActionKey;
use assert_cmd::Command;
use serde_json::json;
use tempfile::TempDir;

const AGUA_NADA: &str = include_str!("../scenarios/agua-nada.ron");

/// Two lines of foot within range of each other, on a bare table.
const SKIRMISH: &str = r##"Scenario(
    format: 1, title: "Skirmish", rules: "sword", turns: 3, table: (30, 20),
    briefing: "A quarrel at a well.", credit: "By nobody in particular.",
    sides: [
        (id: "west", name: "Westerners", colour: "#2f5f9f", home: West,
            units: [(name: "Blues", troops: "foot", figures: 12, at: (5, 10))]),
        (id: "east", name: "Easterners", colour: "#b03f30", home: East,
            units: [(name: "Reds", troops: "foot", figures: 10, at: (25, 10))]),
    ],
)"##;

fn start(scenario: &str) -> Battle {
    let rules = Sword::new(include_str!("../assets/charts/sword.ron")).unwrap();
    Battle::new(&rules, Arc::new(Scenario::parse(scenario).unwrap()), 5).unwrap()
}

/// Lets the computer give orders until the battle ends or has gone far enough.
fn fight(mut battle: Battle, is_enough: impl Fn(&Battle) -> bool) -> Battle {
    let mut players = SideId::BOTH.map(|side| Level::Rush.player(&battle, side, 1));
    while let Some(side) = battle.decision().map(|decision| decision.side).filter(|_| !is_enough(&battle)) {
        let order = players[side.index()].choose(&battle.seat().unwrap());
        battle.submit(order).unwrap();
    }
    battle
}

/// An empty folder but for one save.
struct Folder(TempDir);

impl Folder {
    fn with(battle: &Battle) -> Self {
        let players = [(); 2].map(|()| SavedPlayer { who: "human".into(), memory: serde_json::Value::Null });
        let folder = TempDir::new().unwrap();
        write_save(&Save { players, record: battle.record().clone() }, &folder.path().join("b.adelante")).unwrap();
        Self(folder)
    }

    fn run(&self, line: &str) -> std::process::Output {
        Command::new(env!("CARGO_BIN_EXE_adelante")).current_dir(&self.0).args(line.split(' ')).output().unwrap()
    }

    /// The file that a command writes with `--out`, or else what it prints.
    #[track_caller]
    fn bytes(&self, line: &str) -> Vec<u8> {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        let out = line.split(' ').skip_while(|word| *word != "--out").nth(1);
        out.map_or(output.stdout, |out| fs::read(self.0.path().join(out)).unwrap())
    }

    #[track_caller]
    fn text(&self, line: &str) -> String {
        String::from_utf8(self.bytes(line)).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, code: i32, words: &str) {
        let before = fs::read_dir(&self.0).unwrap().count();
        let output = self.run(line);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(code) && errors.contains(words), "{line}: {errors}");
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), before, "{line} left a file");
    }
}

const HTML: &str = "report b.adelante --out b.html";
const GIF: &str = "report b.adelante --out b.gif --width 300";
const SVG: &str = "render b.adelante --out b.svg";
const PNG: &str = "render b.adelante --out b.png --width 300";
const LOG: &str = "replay b.adelante";
const JSON: &str = "replay b.adelante --json";

#[test]
fn a_report_has_every_part_and_its_figures_are_the_battles() {
    let battle = fight(start(SKIRMISH), |_| false);
    let html = Folder::with(&battle).text(HTML);
    let outcome = battle.outcome().unwrap();
    for words in ["A quarrel at a well.", "By nobody in particular.", &outcome.grade, "<polyline", "seed 5"] {
        assert!(html.contains(words), "{words} is missing");
    }
    // Each of three turns is a turning point, and the whole table is shown at the start and the end.
    assert_eq!((battle.turn(), html.matches("<article").count()), (3, 3));
    assert_eq!(html.matches("<figure class=\"map\">").count(), 3 + 2);
    for (side, began) in SideId::BOTH.into_iter().zip([12, 10]) {
        let mut hits = 0;
        let mut expected = 0.0;
        let mut lost = 0;
        for event in battle.events(Viewer::Umpire).filter(|event| event.side == Some(side)) {
            match event.happening {
                Happening::Fired { hits: made, expected: par, .. } => (hits, expected) = (hits + made, expected + par),
                Happening::Lost { figures, .. } => lost += figures,
                _ => {}
            }
        }
        assert!(expected > 0.0 && lost > 0, "both sides should fire and suffer");
        let row = [began, lost, began - lost, hits].map(|figure| format!("<td class=\"n\">{figure}</td>")).concat();
        assert!(html.contains(&row), "no row {row}");
        assert!(html.contains(&format!("where {expected:.0} would be usual")));
        assert!(html.contains(&format!("from {began} to {}", began - lost)));
    }
}

#[test]
fn a_report_asks_for_nothing_outside_itself_and_draws_the_terrain_once() {
    let [short, long] = [1, 4].map(|turn| Folder::with(&fight(start(AGUA_NADA), |it| it.turn() >= turn)).text(HTML));
    for outside in ["<script", "src=", "@import", "://"] {
        assert!(!long.contains(outside), "it has {outside}");
    }
    assert!(long.split("href=\"").skip(1).all(|link| link.starts_with('#') || link.starts_with("data:")));
    assert!(long.split("url(").skip(1).all(|link| link.starts_with('#')));
    assert_eq!(long.matches("<image ").count(), 1);
    assert!(long.len() < 3 * short.len(), "five maps take {} bytes and two take {}", long.len(), short.len());
    assert!(long.contains("Unfinished, in turn 4 of 18") && !long.contains("seed"));
}

#[test]
fn a_report_has_the_players_own_title_and_notes_as_text() {
    let folder = Folder::with(&fight(start(SKIRMISH), |_| false));
    fs::write(folder.0.path().join("notes.txt"), "We <b>nearly</b> won.\r\n\r\nNext Friday.").unwrap();
    let html = folder.text(&format!("{HTML} --title Ambush --notes notes.txt"));
    assert!(html.contains("<h1>Ambush</h1>") && html.contains("<p>Next Friday.</p>"));
    assert!(html.contains("We &lt;b&gt;nearly&lt;/b&gt; won."));
    folder.refuses("report b.adelante --out b.gif --notes notes.txt", 2, "--notes is for a .html");
}

/// At Camerone the fallen come back, and may fall again.
#[test]
fn an_account_never_has_a_unit_lose_more_men_than_it_had() {
    let folder = Folder(TempDir::new().unwrap());
    folder.text("simulate camerone --games 1 --seed 2 --save-dir .");
    let html = folder.text("report camerone-2.adelante --out b.html");
    let account = html.split("<h2>The battle</h2>").nth(1).unwrap().split("<h2>").next().unwrap();
    let words: Vec<&str> = account.split([' ', '.', '<']).collect();
    let shares = words.windows(3).filter(|three| three[1] == "of");
    let shares: Vec<(u32, u32)> = shares.filter_map(|three| three[0].parse().ok().zip(three[2].parse().ok())).collect();
    assert!(!shares.is_empty() && shares.iter().all(|(lost, had)| lost <= had), "{shares:?}");
}

#[test]
fn a_gif_is_as_wide_as_asked_and_moves() {
    let gif = Folder::with(&fight(start(SKIRMISH), |_| false)).bytes(GIF);
    assert_eq!((&gif[..6], &gif[6..8], gif.last()), (&b"GIF89a"[..], &300u16.to_le_bytes()[..], Some(&b';')));
    // Each frame begins with a control block that keeps the last frame and has a clear colour.
    assert!(gif.windows(4).filter(|block| *block == [0x21, 0xf9, 4, 0b101]).count() > 10);
}

/// Agua Nada with each German unit drawing one of these cards, and these mines laid.
fn set_up(cards: [(Rank, Suit); 4], mines: &[(Action, Point)]) -> Battle {
    let mut battle = start(AGUA_NADA);
    battle.script().faces.extend([1; 4]);
    battle.script().cards.extend(cards.map(|(rank, suit)| Card { rank, suit }));
    for _ in cards {
        battle.submit(battle.seat().unwrap().pass()).unwrap();
    }
    for (action, at) in mines {
        let values = vec![Value::Point(*at), Value::Option(Trigger::Never.key())];
        battle.submit(action.order(Subject::Side, values)).unwrap();
    }
    battle.submit(Action::Ready.order(Subject::Side, Vec::new())).unwrap();
    fight(battle, |battle| battle.turn() >= 2)
}

#[test]
fn battles_that_differ_only_in_a_secret_export_the_same_bytes() {
    use {Rank::*, Suit::*};
    let bare = set_up([(Two, Clubs), (Three, Clubs), (Four, Clubs), (Five, Clubs)], &[]);
    let mines = [(Action::LayLargeMine, Point::new(39.0, 33.0)), (Action::LaySmallMine, Point::new(60.0, 5.0))];
    let mined = set_up([(King, Clubs), (Queen, Clubs), (Six, Clubs), (Five, Clubs)], &mines);
    assert_ne!(bare.history().len(), mined.history().len());

    let bare = Folder::with(&bare);
    let mined = Folder::with(&mined);
    for line in [
        HTML,
        GIF,
        SVG,
        LOG,
        JSON,
        &format!("{JSON} --as chile"),
        &format!("{SVG} --turn 0"),
        &format!("{HTML} --as chile"),
    ] {
        assert!(bare.bytes(line) == mined.bytes(line), "{line} gives the mines away");
    }
    for line in [HTML, GIF, SVG, LOG, JSON].map(|line| format!("{line} --as germany")) {
        assert!(bare.bytes(&line) != mined.bytes(&line), "{line} hides Germany's own mines");
    }
}

#[test]
fn names_stay_text_in_every_export() {
    let renamed = SKIRMISH
        .replace("Skirmish", r#"</title><script>\""#)
        .replace("Westerners", r#"A & B\" onload=\"x"#)
        .replace("Easterners", "=1+1")
        .replace("Blues", r"<script>")
        .replace("Reds", r"¡Peña\n⅙ ♠♥!")
        .replace("A quarrel", "<img src=x>")
        .replace("By nobody", "</footer><b>");
    let folder = Folder::with(&fight(start(&renamed), |_| false));
    let [html, svg, log] = [HTML, SVG, LOG].map(|line| folder.text(line));
    for markup in [&html, &svg] {
        assert!(["<script", "<img", "\" onload", "</footer><b>"].iter().all(|tag| !markup.contains(tag)));
        assert!(["&lt;script&gt;", "A &amp; B&quot;", "=1+1", "¡Peña ⅙ ♠♥!"].iter().all(|it| markup.contains(it)));
    }
    assert!(log.contains("<script> fired at ¡Peña ⅙ ♠♥!"));
    for text in [&html, &svg, &log] {
        assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
    }
    assert!(folder.bytes(PNG).starts_with(b"\x89PNG") && folder.bytes(GIF).starts_with(b"GIF"));
}

#[test]
fn what_units_are_called_changes_nothing_in_a_report_but_their_names() {
    let account = |blues: &str, reds: &str| {
        let html =
            Folder::with(&fight(start(&SKIRMISH.replace("Blues", blues).replace("Reds", reds)), |_| false)).text(HTML);
        let turns = html.split("</figure>").filter_map(|rest| Some(rest.split_once("</article>")?.0));
        let text = turns.collect::<String>();
        [r#"<b class="first">"#, r#"<b class="second">"#, "</b>"].iter().fold(text, |text, tag| text.replace(tag, ""))
    };
    let named = account("Blues", "Reds");
    assert!(named.contains("Blues") && named.contains("Reds"));
    assert_eq!(account("1st", "2nd"), named.replace("Blues", "1st").replace("Reds", "2nd"));
}

#[test]
fn json_gives_each_step_with_its_events_and_the_table_after_it() {
    let battle = fight(start(SKIRMISH), |_| false);
    let text = Folder::with(&battle).text(JSON);
    let steps: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(steps.len(), battle.history().len());

    let blues = &steps[0]["units"][0];
    assert_eq!((&blues["name"], &blues["side"], &blues["inside"]), (&json!("Blues"), &json!("west"), &json!(false)));
    assert_eq!((blues["facing"].as_f64(), steps[0]["units"][1]["facing"].as_f64()), (Some(0.0), Some(180.0)));
    assert_eq!((blues["figures"].as_array().unwrap().len(), &blues["markers"]), (12, &json!([])));

    let events: Vec<_> = steps.iter().flat_map(|step| step["events"].as_array().unwrap()).collect();
    assert!(events.iter().map(|it| it["text"].as_str().unwrap()).eq(battle.events(Viewer::Umpire).map(|it| &it.text)));
    let of_kind = |kind: &'static str| events.iter().filter(move |event| event["kind"] == kind);
    let march = of_kind("moved").find(|event| event["actor"] == "Blues").unwrap();
    assert_eq!((&march["path"][0], &march["forced"]), (&json!([5.0, 10.0]), &json!(false)));
    assert!(of_kind("fired").all(|shot| shot["target"] == if shot["actor"] == "Blues" { "Reds" } else { "Blues" }));
    let hits: u64 = of_kind("fired").map(|shot| shot["hits"].as_u64().unwrap()).sum();
    let shot_down =
        of_kind("lost").filter(|loss| loss["cause"] == "fire").map(|loss| loss["figures"].as_u64().unwrap());
    assert!((1..=hits).contains(&shot_down.sum()));
    assert_eq!(steps.last().unwrap()["turn"], battle.turn());
}

#[test]
fn a_turn_is_drawn_as_it_ended_whatever_came_after() {
    let [then, later] = [2, 9].map(|turn| Folder::with(&fight(start(SKIRMISH), |battle| battle.turn() >= turn)));
    let first = later.text(&format!("{SVG} --turn 1"));
    assert!(first.contains("Turn 1 of 3") && first == then.text(&format!("{SVG} --turn 1")));
    assert!(then.text(SVG).contains("Turn 2 of 3"));
    let set_up = later.text(&format!("{SVG} --turn 0"));
    assert!(set_up.contains("Set-up") && set_up.contains("Blues (12)") && set_up.contains("Reds (10)"));
}

#[test]
fn every_built_in_battle_can_be_written_up_and_animated() {
    let folder = Folder(TempDir::new().unwrap());
    let list: Vec<serde_json::Value> = serde_json::from_slice(&folder.bytes("list --json")).unwrap();
    // One battle for each rule set.
    let by_rules: std::collections::BTreeMap<_, _> = list.iter().map(|it| (it["rules"].as_str(), it)).collect();
    for scenario in by_rules.values() {
        let id = scenario["id"].as_str().unwrap();
        let players =
            scenario["sides"].as_array().unwrap().iter().map(|it| format!("--player {}=rush", it.as_str().unwrap()));
        folder
            .bytes(&format!("simulate {id} --games 1 --seed 1 --save-dir {id} {}", Vec::from_iter(players).join(" ")));
        let save = fs::read_dir(folder.0.path().join(id)).unwrap().next().unwrap().unwrap().file_name();
        let save = format!("{id}/{}", save.to_str().unwrap());
        let html = folder.text(&format!("report {save} --out b.html"));
        // A picture's letters may spell anything.
        let mut markup = html.split('"').filter(|part| !part.starts_with("data:"));
        assert!(html.contains("<h2>The result</h2>") && !markup.any(|part| part.contains("NaN")), "{id}");
        assert!(folder.bytes(&format!("report {save} --out b.gif --width 200")).starts_with(b"GIF"));
    }
}

#[test]
fn bad_usage_exits_with_2_and_a_bad_file_with_1() {
    let folder = Folder::with(&fight(start(SKIRMISH), |battle| battle.turn() >= 2));
    folder.refuses("report b.adelante --out b.pdf", 2, ".html or .gif");
    folder.refuses(&format!("{HTML} --as north"), 2, "west, east");
    folder.refuses(&format!("{HTML} --width 500"), 2, "--width is for a .gif");
    folder.refuses("report b.adelante --out b.gif --width 2001", 2, "2000");
    folder.refuses(&format!("{SVG} --turn 3"), 2, "from 0, the set-up, to 2");
    folder.refuses("render agua-nada --out b.svg --turn 1", 2, "needs a saved battle");

    let whole = fs::read(folder.0.path().join("b.adelante")).unwrap();
    fs::write(folder.0.path().join("cut.adelante"), &whole[..whole.len() / 2]).unwrap();
    folder.refuses("report cut.adelante --out b.html", 1, "cut off");
    folder.refuses("render cut.adelante --out b.svg", 1, "cut off");
    folder.refuses("report missing.adelante --out b.html", 1, "missing.adelante");
    folder.refuses("report b.adelante --out nowhere/b.html", 1, "cannot write");
}
