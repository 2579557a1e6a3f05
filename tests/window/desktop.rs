//! The real program on a desktop of its own, with a window manager, a panel, a mouse, a keyboard and a pair of eyes.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use super::probe::{Battle, Pixel, Seen};

const PATIENCE: Duration = Duration::from_secs(120);
/// The window has found its size by then, and has not yet gone to sleep.
const FIRST_FRAMES: u32 = 10;

/// Software rendering wants the whole machine.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn wait(what: &str, mut is_ready: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_ready() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// One run of the program.
struct Program {
    process: Running,
    probe: PathBuf,
    /// The X window that shows it.
    window: String,
}

pub struct Desktop {
    /// The one in front is last.
    programs: Vec<Program>,
    /// The window manager, the panel and whatever else has been started beside the program.
    helpers: Vec<Running>,
    _server: Running,
    pub display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// A small laptop's.
    pub fn new() -> Self {
        Self::sized(1366, 768)
    }

    pub fn sized(width: u32, height: u32) -> Self {
        let mut desktop = Self::bare(width, height);
        desktop.start_helper("openbox", &[]);
        wait("the window manager", || desktop.work_area().is_some());
        desktop.start_helper("tint2", &[]);
        wait("the panel", || desktop.work_area().is_some_and(|[.., room]| room < height as i32));
        desktop
    }

    /// With no window manager.
    pub fn bare(width: u32, height: u32) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{width}x{height}x24");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen]);
        let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let folder = TempDir::new().unwrap();
        Self { programs: Vec::new(), helpers: Vec::new(), _server: server, display, folder, _turn: turn }
    }

    /// Any program, ready to run here from a folder that holds none of its files.
    fn tool(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.folder).env("DISPLAY", &self.display);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.tool(env!("CARGO_BIN_EXE_adelante"), args);
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn start_helper(&mut self, program: &str, args: &[&str]) {
        let started = self.tool(program, args).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        self.helpers.push(Running(started.unwrap_or_else(|error| panic!("{program} must be installed: {error}"))));
    }

    /// What a program prints.
    pub fn ask(&self, program: &str, args: &[&str]) -> String {
        let output = self.tool(program, args).output();
        String::from_utf8(output.unwrap_or_else(|error| panic!("{program} must be installed: {error}")).stdout).unwrap()
    }

    /// The left, top, width and height of what the panel leaves of the screen.
    pub fn work_area(&self) -> Option<[i32; 4]> {
        let answer = self.ask("xprop", &["-root", "_NET_WORKAREA"]);
        let numbers = answer.split_once('=')?.1.split(',').take(4).map(|number| number.trim().parse().unwrap());
        Vec::from_iter(numbers).try_into().ok()
    }

    /// The same of the window, without its frame.
    pub fn window_area(&self) -> [i32; 4] {
        let answer = self.ask("xwininfo", &["-id", self.window()]);
        ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"]
            .map(|name| answer.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap().trim().parse().unwrap())
    }

    pub fn window(&self) -> &str {
        &self.programs.last().unwrap().window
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

    /// Starts the program, first killing any before as a crash would.
    pub fn open(&mut self, args: &[&str], display_scale: f64) {
        let mut command = self.command(args);
        command.env("WINIT_X11_SCALE_FACTOR", display_scale.to_string());
        self.open_with(command);
    }

    pub fn open_with(&mut self, command: Command) {
        self.programs.clear();
        self.open_another(command);
    }

    /// Starts the program in front of those that are running.
    pub fn open_another(&mut self, mut command: Command) {
        let probe = self.path(&format!("probe-{}.json", self.programs.len()));
        let _ = fs::remove_file(&probe);
        let is_on_wayland = command.get_envs().any(|(name, value)| name == "WAYLAND_DISPLAY" && value.is_some());
        let process = Running(command.env("ADELANTE_PROBE", &probe).spawn().unwrap());
        let id = process.0.id().to_string();
        self.programs.push(Program { process, probe, window: String::new() });
        self.wait_for("the window", |seen| (seen.frame >= FIRST_FRAMES && !seen.buttons.is_empty()).then_some(()));
        let wanted = if is_on_wayland { ["--class", "weston"] } else { ["--pid", &id] };
        let found = self.ask("xdotool", &["search", "--sync", "--onlyvisible", wanted[0], wanted[1]]);
        self.programs.last_mut().unwrap().window = found.lines().next().unwrap().into();
        if is_on_wayland {
            // The keys follow the mouse. Giving Weston's window the focus makes it lose them about one time in ten.
            self.let_frames_pass();
        } else {
            self.take_keyboard();
        }
    }

    /// Brings the hindmost window to the front.
    pub fn switch(&mut self) {
        self.programs.rotate_left(1);
        self.take_keyboard();
    }

    fn take_keyboard(&mut self) {
        let way = if self.work_area().is_some() { "windowactivate" } else { "windowfocus" };
        self.xdotool(&[way, "--sync", self.window()]);
        self.let_frames_pass();
    }

    /// Clicks the window's close button.
    pub fn close(&self) {
        self.ask("wmctrl", &["-i", "-c", self.window()]);
    }

    /// Waits for the program in front to end, and returns its exit code.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        let Program { mut process, .. } = self.programs.pop().unwrap();
        wait("the program to end", || process.0.try_wait().unwrap().is_some());
        process.0.wait().unwrap().code()
    }

    /// Watches the probe until `look` finds what it is after.
    pub fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(Seen) -> Option<T>) -> T {
        let program = self.programs.last_mut().unwrap();
        let began = Instant::now();
        loop {
            let text = fs::read_to_string(&program.probe).ok();
            if let Some(found) = text.as_deref().and_then(|text| look(serde_json::from_str(text).unwrap())) {
                return found;
            }
            let exit = program.process.0.try_wait().unwrap();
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
        self.wait_for_file_dialog();
        self.xdotool(&["type", name]);
        self.xdotool(&["key", "Return"]);
    }

    pub fn wait_for_file_dialog(&mut self) {
        self.wait_for("the file dialog", |seen| seen.button("Browse…"));
        // Its field takes the keyboard a frame later.
        self.let_frames_pass();
    }

    pub fn xdotool(&self, args: &[&str]) {
        assert!(self.tool("xdotool", args).status().expect("xdotool is installed").success());
    }

    /// Stirs the mouse in a corner for a few frames, and returns what is then seen.
    pub fn let_frames_pass(&mut self) -> Seen {
        self.point_at([1, 1]);
        self.point_at([2, 1]);
        self.point_at([3, 1])
    }

    /// Moves the mouse, and waits until the window has seen it there.
    pub fn point_at(&mut self, pixel: Pixel) -> Seen {
        self.xdotool(&["mousemove", "--window", self.window(), &pixel[0].to_string(), &pixel[1].to_string()]);
        self.wait_for("the pointer", |seen| (seen.pointer == Some(pixel)).then_some(seen))
    }

    pub fn click(&mut self, pixel: Pixel) {
        self.point_at(pixel);
        self.xdotool(&["click", "1"]);
    }

    /// Points at a button once it is on screen and has stopped moving.
    pub fn point_at_button(&mut self, label: &str) {
        loop {
            let at = self.wait_for(label, |seen| seen.button(label));
            // From so far off that the click is not the second half of a double one.
            self.point_at([at[0] - 15, at[1]]);
            if self.point_at(at).button(label) == Some(at) {
                return;
            }
        }
    }

    pub fn press(&mut self, label: &str) {
        self.point_at_button(label);
        self.xdotool(&["click", "1"]);
    }

    /// The red, green and blue of a square of the screen.
    pub fn picture(&mut self, [x, y]: Pixel, reach: i32) -> Vec<u8> {
        // The screen runs a frame or two behind the probe.
        self.wait_for("the table to be painted", |seen| (!seen.is_painting).then_some(()));
        self.let_frames_pass();
        let crop = format!("{0}x{0}+{1}+{2}", 2 * reach, (x - reach).max(0), (y - reach).max(0));
        let mut import =
            self.tool("import", &["-silent", "-window", self.window(), "-crop", &crop, "-depth", "8", "rgb:-"]);
        let output = import.output().expect("ImageMagick is installed");
        assert!(output.status.success() && !output.stdout.is_empty());
        output.stdout
    }
}
