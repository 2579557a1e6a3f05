//! `adelante render`, as a user runs it.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

const AGUA_NADA: &str = include_str!("../scenarios/agua-nada.ron");

struct Rendered {
    code: Option<i32>,
    errors: String,
    picture: Option<Vec<u8>>,
}

impl Rendered {
    #[track_caller]
    fn bytes(self) -> Vec<u8> {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        self.picture.unwrap()
    }

    #[track_caller]
    fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    fn assert_refused(self, code: i32, words: &str) {
        assert_eq!(self.code, Some(code), "{}", self.errors);
        assert!(self.errors.contains(words), "{}", self.errors);
        assert!(self.picture.is_none());
    }
}

/// Renders in an empty folder, in which `mine.ron` holds Agua Nada with these changes.
fn render(scenario: &str, changes: &[(&str, &str)], out: &str, options: &[&str]) -> Rendered {
    let folder = TempDir::new().unwrap();
    let text = changes.iter().fold(AGUA_NADA.to_owned(), |text, (from, to)| text.replace(from, to));
    fs::write(folder.path().join("mine.ron"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_adelante"));
    let output = command.current_dir(&folder).args(["render", scenario, "--out", out]).args(options).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    Rendered { code: output.status.code(), errors, picture: fs::read(folder.path().join(out)).ok() }
}

#[test]
fn an_svg_names_the_battle_its_places_and_its_troops() {
    let svg = render("agua-nada", &[], "table.svg", &[]).text();
    for words in ["Agua Nada, 1891", ">New bridge<", ">Exit road<", ">Brass truck", "Waiting to enter: Cazadores (10)"]
    {
        assert!(svg.contains(words), "{words} is missing");
    }
    assert!(svg.contains("Sets up inside") && svg.contains("sans-serif"));
    assert!(svg == render("agua-nada", &[], "table.svg", &[]).text(), "the same table drew differently");
}

#[test]
fn a_set_up_map_has_a_scale_and_a_key_to_what_is_on_its_table() {
    let svg = render("agua-nada", &[], "table.svg", &[]).text();
    for words in ["Scale: 12″", ">Weak bridge<", ">Dune<", ">Set-up: Germany<", ">Entry<", "Enters by Foothill road"]
    {
        assert!(svg.contains(words), "{words} is missing");
    }
    assert!(!svg.contains(">Wood<"), "Agua Nada has no trees");
    // Its first turn begins with no order given, and the map must still be of the set-up.
    assert!(render("san-jacinto", &[], "table.svg", &[]).text().contains(">Set-up · "));
}

#[test]
fn a_plan_has_the_same_words_and_only_its_key_is_made_of_pixels() {
    let [modelled, plan] = [&[][..], &["--plan"]].map(|options| render("agua-nada", &[], "table.svg", options).text());
    for words in [">New bridge<", ">Brass truck", ">Set-up: Germany<", "Scale: 12″"] {
        assert!(plan.contains(words), "{words} is missing");
    }
    let has_picture_of_table = |svg: &str| svg.contains(r#"" width="72.0"#);
    assert!(has_picture_of_table(&modelled) && !has_picture_of_table(&plan));
}

#[test]
fn a_flag_with_too_few_colours_is_refused() {
    let changes = [(r##"Halves("#f1ede0", "#c8352b", "#24408e")"##, r##"Halves("#f1ede0")"##)];
    render("mine.ron", &changes, "table.svg", &[]).assert_refused(1, "Halves");
}

#[test]
fn a_png_is_as_wide_as_asked() {
    let png = render("agua-nada", &[], "TABLE.PNG", &["--width", "640"]).bytes();
    assert_eq!((&png[..4], &png[16..20]), (&b"\x89PNG"[..], &640u32.to_be_bytes()[..]));
}

#[test]
fn a_sides_picture_says_whose_it_is() {
    assert!(render("agua-nada", &[], "table.svg", &["--as", "germany"]).text().contains("as Germany sees it"));
}

#[test]
fn names_that_look_like_markup_stay_text() {
    let changes = [("Agua Nada, 1891", r"Salt & <b>Peña</b>\u{ffff}"), ("Water tower", "</text><g>")];
    let svg = render("mine.ron", &changes, "table.svg", &[]).text();
    assert!(svg.contains(">Salt &amp; &lt;b&gt;Peña&lt;/b&gt;<") && svg.contains(">&lt;/text&gt;&lt;g&gt;<"));
    // A PNG is painted from the SVG, so this proves that it parses.
    assert!(render("mine.ron", &changes, "table.png", &["--width", "200"]).bytes().starts_with(b"\x89PNG"));
}

#[test]
fn bad_usage_exits_with_2() {
    render("agua-nada", &[], "table.jpg", &[]).assert_refused(2, ".svg or .png");
    render("agua-nada", &[], "table", &[]).assert_refused(2, ".svg or .png");
    render("agua-nada", &[], "table.svg", &["--as", "peru"]).assert_refused(2, "peru");
    render("agua-nada", &[], "table.png", &["--width", "0"]).assert_refused(2, "200");
    render("agua-nada", &[], "table.png", &["--width", "100000"]).assert_refused(2, "8000");
}

#[test]
fn a_bad_file_exits_with_1() {
    render("missing.ron", &[], "table.svg", &[]).assert_refused(1, "missing.ron");
    render("mine.ron", &[("turns:", "truns:")], "table.svg", &[]).assert_refused(1, "truns");
    render("mine.ron", &[("1891", r"\u{1b}[2J")], "table.svg", &[]).assert_refused(1, "control code U+001B");
    render("agua-nada", &[], "nowhere/table.svg", &[]).assert_refused(1, "cannot write");
}
