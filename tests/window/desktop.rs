//! The real program on a display of its own, with a mouse, a keyboard and a pair of eyes.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde::Deserialize;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

/// Software rendering wants the whole machine.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub type Pixel = [i32; 2];

/// What the window's probe reports.
#[derive(Debug, Deserialize)]
pub struct Seen {
    pub pointer: Option<Pixel>,
    pub buttons: Vec<Button>,
    pub notices: Vec<String>,
    pub battle: Option<Battle>,
    pub editor: Option<Editor>,
}

#[derive(Debug, Deserialize)]
pub struct Editor {
    pub is_saved: bool,
    pub terrain: usize,
    pub units: Vec<serde_json::Value>,
    /// Absent while they are being looked for.
    pub problems: Option<Vec<String>>,
    origin: Pixel,
    pixels_per_inch: f64,
}

impl Editor {
    pub fn pixel(&self, inches: [f64; 2]) -> Pixel {
        pixel_of(inches, self.origin, self.pixels_per_inch)
    }
}

fn pixel_of([east, north]: [f64; 2], origin: Pixel, pixels_per_inch: f64) -> Pixel {
    let pixels = |inches: f64| (inches * pixels_per_inch).round() as i32;
    [origin[0] + pixels(east), origin[1] - pixels(north)]
}

#[derive(Debug, Deserialize)]
pub struct Button {
    pub label: String,
    pub at: Pixel,
}

#[derive(Debug, Deserialize)]
pub struct Battle {
    pub revision: u64,
    pub viewer: String,
    pub turn: u32,
    pub deciding: Option<String>,
    pub is_over: bool,
    /// The place on the timeline, and the last.
    pub replay: Option<[usize; 2]>,
    pub log: usize,
    pub last_order: Vec<String>,
    pub preview: Option<String>,
    pub origin: Pixel,
    pub pixels_per_inch: f64,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Unit {
    pub name: String,
    pub at: Option<Pixel>,
    pub inches: Option<[f64; 2]>,
    pub is_selected: bool,
    pub is_under_cursor: bool,
    pub can_drag: bool,
    pub targets: Vec<String>,
}

impl Seen {
    pub fn button(&self, label: &str) -> Option<Pixel> {
        self.buttons.iter().find(|button| button.label == label).map(|button| button.at)
    }
}

impl Battle {
    pub fn unit(&self, name: &str) -> &Unit {
        self.units.iter().find(|unit| unit.name == name).unwrap()
    }

    pub fn pixel(&self, inches: [f64; 2]) -> Pixel {
        pixel_of(inches, self.origin, self.pixels_per_inch)
    }
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    program: Option<Running>,
    _server: Running,
    pub display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new(width: u32, height: u32) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{width}x{height}x24");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen]);
        let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        Self { program: None, _server: server, display, folder: TempDir::new().unwrap(), _turn: turn }
    }

    /// The program, ready to run here from a folder that holds none of its files.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_adelante"));
        command.args(args).current_dir(&self.folder).env("DISPLAY", &self.display);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    /// A file in the folder that the program runs from.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Sets the preferences that the program will start with.
    pub fn prefer(&self, json: &str) {
        fs::create_dir_all(self.path("config/adelante")).unwrap();
        fs::write(self.path("config/adelante/settings.json"), json).unwrap();
    }

    /// Starts the program, first killing the one before as a crash would.
    pub fn open(&mut self, args: &[&str], display_scale: f64) {
        self.program = None;
        let _ = fs::remove_file(self.path("probe.json"));
        let mut command = self.command(args);
        command.env("ADELANTE_PROBE", self.path("probe.json"));
        command.env("WINIT_X11_SCALE_FACTOR", display_scale.to_string());
        self.program = Some(Running(command.spawn().unwrap()));
        self.wait_for("the window", |seen| seen.buttons.first().map(|_| ()));
        // With no window manager, nothing else gives it the keyboard.
        self.xdotool(&["search", "--sync", "--onlyvisible", "--name", "Adelante", "windowfocus", "--sync"]);
    }

    /// Watches the probe until `look` finds what it is after.
    pub fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(Seen) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            let text = fs::read_to_string(self.path("probe.json")).ok();
            if let Some(found) = text.as_deref().and_then(|text| look(serde_json::from_str(text).unwrap())) {
                return found;
            }
            let exit = self.program.as_mut().and_then(|program| program.0.try_wait().unwrap());
            assert!(exit.is_none(), "the program ended ({exit:?}) before {what}");
            assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}; last saw {text:?}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Battle) -> bool) -> Battle {
        self.wait_for(what, |seen| seen.battle.filter(&holds))
    }

    pub fn wait_for_notice(&mut self, words: &str) {
        self.wait_for(words, |seen| seen.notices.iter().any(|notice| notice.contains(words)).then_some(()));
    }

    /// Types a name into the file dialog once it is open, and presses Enter.
    pub fn name_file(&mut self, name: &str) {
        let at = self.wait_for("the file dialog", |seen| seen.button("Browse…"));
        // Its field takes the keyboard a frame later.
        self.point_at([at[0] + 1, at[1]]);
        self.point_at(at);
        self.xdotool(&["type", name]);
        self.xdotool(&["key", "Return"]);
    }

    pub fn xdotool(&self, args: &[&str]) {
        let status = Command::new("xdotool").args(args).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    /// Moves the mouse, and waits until the window has seen it there.
    pub fn point_at(&mut self, pixel: Pixel) -> Seen {
        self.xdotool(&["mousemove", &pixel[0].to_string(), &pixel[1].to_string()]);
        self.wait_for("the pointer", |seen| (seen.pointer == Some(pixel)).then_some(seen))
    }

    pub fn click(&mut self, pixel: Pixel) {
        self.point_at(pixel);
        self.xdotool(&["click", "1"]);
    }

    /// Clicks a button once it is on screen and has stopped moving.
    pub fn press(&mut self, label: &str) {
        loop {
            let at = self.wait_for(label, |seen| seen.button(label));
            self.point_at([at[0] + 1, at[1]]);
            if self.point_at(at).button(label) == Some(at) {
                return self.xdotool(&["click", "1"]);
            }
        }
    }

    /// The red, green and blue of a square of the screen.
    pub fn picture(&mut self, [x, y]: Pixel, reach: i32) -> Vec<u8> {
        // The screen runs a frame or two behind the probe.
        for step in 1..=3 {
            self.point_at([step, 1]);
        }
        let crop = format!("{0}x{0}+{1}+{2}", 2 * reach, (x - reach).max(0), (y - reach).max(0));
        let mut import = Command::new("import");
        import
            .args(["-silent", "-window", "root", "-crop", &crop, "-depth", "8", "rgb:-"])
            .env("DISPLAY", &self.display);
        let output = import.output().expect("ImageMagick is installed");
        assert!(output.status.success() && !output.stdout.is_empty());
        output.stdout
    }
}
