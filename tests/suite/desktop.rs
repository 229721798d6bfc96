//! An X server of a test's own, with a window on it that the test works with mouse and keys.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::harness::{Folder, Outcome, Picture};

/// The inspector's panels have this colour.
pub const PANEL: u32 = 0x23212b;
/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Kills its process, so that a failed test leaves none behind.
pub struct ChildGuard(pub Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    pub folder: Folder,
    window: Option<ChildGuard>,
    pub display: String,
    server: ChildGuard,
}

impl Desktop {
    pub fn new(size: &str) -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{size}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = ChildGuard(command.spawn().expect("the window tests need Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder: Folder::new(), window: None, display: format!(":{number}"), server }
    }

    pub fn open(&mut self, arguments: &str) {
        self.start(self.folder.command(&format!("run --validate {arguments}")));
    }

    /// Runs any command that opens a window.
    pub fn start(&mut self, mut command: Command) {
        let log = std::fs::File::create(self.folder.path("log")).unwrap();
        std::fs::remove_file(self.folder.path("widgets")).ok();
        command.env("INKPOP_TEST_WIDGETS", self.folder.path("widgets"));
        self.window =
            Some(ChildGuard(command.env("DISPLAY", &self.display).stderr(log).spawn().unwrap()));
    }

    /// Runs a window until it exits, with these results injected into the swapchain.
    pub fn run_with_faults(&self, faults: &str) -> Outcome {
        let mut command = self
            .folder
            .command("run scene.lua --validate --size 64x64 --frames 12 --record take.json");
        Outcome::of(command.env("DISPLAY", &self.display).env("INKPOP_TEST_ACQUIRE", faults))
    }

    /// The inspector's widgets, each with its centre and its name.
    pub fn widgets(&self) -> Vec<([i32; 2], String)> {
        let list = std::fs::read_to_string(self.folder.path("widgets")).unwrap_or_default();
        let widget = |line: &str| {
            let [x, y, name] = Vec::from_iter(line.splitn(3, ' ')).try_into().unwrap();
            ([x, y].map(|number| number.parse().unwrap()), name.into())
        };
        list.lines().filter(|line| !line.starts_with("frame")).map(widget).collect()
    }

    /// Whether any widget's name has this text in it.
    pub fn shows(&self, text: &str) -> bool {
        self.widgets().iter().any(|widget| widget.1.contains(text))
    }

    #[track_caller]
    pub fn wait_for_text(&self, text: &str) {
        self.wait_until(text, |desktop| desktop.shows(text));
    }

    /// The centre of the rightmost widget with a name, which is the field's own and not its label.
    #[track_caller]
    pub fn place_of(&self, name: &str) -> [i32; 2] {
        let find = |desktop: &Self| desktop.widgets().into_iter().rfind(|widget| widget.1 == name);
        self.wait_until(name, |desktop| find(desktop).is_some());
        self.settle();
        find(self).unwrap().0
    }

    /// A place in the picture, in pixels from its centre.
    pub fn in_picture(&self, right: i32, down: i32) -> [i32; 2] {
        let [x, y] = self.place_of("Picture");
        [x + right, y + down]
    }

    /// Waits until the inspector has drawn what the input so far has done.
    fn settle(&self) {
        let frame = |desktop: &Self| {
            let list = std::fs::read_to_string(desktop.folder.path("widgets")).ok()?;
            list.lines().next()?.strip_prefix("frame ")?.parse::<u64>().ok()
        };
        let first = frame(self).unwrap_or_default();
        self.wait_until("more frames", |desktop| {
            frame(desktop).is_some_and(|now| now >= first + 3)
        });
    }

    /// Gives xdotool an order, while the inspector is open.
    pub fn act(&self, order: &str) {
        self.xdotool(order);
        self.settle();
    }

    pub fn open_inspector(&self) {
        self.focus();
        self.xdotool("key F1");
        self.place_of("Picture");
    }

    pub fn point_at(&self, [x, y]: [i32; 2]) {
        self.act(&format!("mousemove {x} {y}"));
    }

    pub fn click_at(&self, place: [i32; 2]) {
        self.point_at(place);
        self.act("click 1");
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_at(self.place_of(name));
    }

    pub fn drag(&self, from: [i32; 2], [right, down]: [i32; 2]) {
        self.point_at(from);
        self.act("mousedown 1");
        self.point_at([from[0] + right, from[1] + down]);
        self.act("mouseup 1");
    }

    /// Replaces a field's text.
    #[track_caller]
    pub fn enter(&self, name: &str, text: &str) {
        self.click(name);
        self.act("key ctrl+a");
        self.act(&format!("type -- {text}"));
        self.act("key Return");
    }

    /// Drops a file on the window, as a file manager does by the XDND protocol.
    pub fn drop_file(&self, file: &Path) {
        let found = Outcome::of(
            Command::new("xdotool")
                .args(["search", "--name", "inkpop"])
                .env("DISPLAY", &self.display),
        );
        let target: u32 = found.stdout.trim().parse().unwrap();
        let (server, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let atom =
            |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (source, root) = (server.generate_id().unwrap(), server.setup().roots[screen].root);
        server
            .create_window(
                0,
                source,
                root,
                0,
                0,
                1,
                1,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &Default::default(),
            )
            .unwrap();
        server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        let send = |kind, data: [u32; 5]| {
            let message = ClientMessageEvent::new(32, target, atom(kind), data);
            server
                .send_event(false, target, EventMask::NO_EVENT, message)
                .unwrap()
                .check()
                .unwrap();
        };
        send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
        send("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]);
        let request = std::iter::repeat_with(|| server.wait_for_event().unwrap())
            .find_map(|event| {
                if let Event::SelectionRequest(request) = event { Some(request) } else { None }
            })
            .unwrap();
        let uri = format!("file://{}\r\n", file.display());
        server
            .change_property8(
                PropMode::REPLACE,
                target,
                request.property,
                request.target,
                uri.as_bytes(),
            )
            .unwrap();
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            requestor: target,
            selection: request.selection,
            target: request.target,
            property: request.property,
            ..Default::default()
        };
        server.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
        send("XdndDrop", [source, 0, 0, 0, 0]);
        let is_finished = |event| matches!(event, Event::ClientMessage(message) if message.type_ == atom("XdndFinished"));
        while !is_finished(server.wait_for_event().unwrap()) {}
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path("log")).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) {
        Outcome::of(
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display),
        )
        .expect(0, &[]);
    }

    pub fn focus(&self) {
        self.xdotool("search --sync --onlyvisible --name inkpop windowfocus --sync");
    }

    pub fn screenshot(&self) -> Picture {
        let path = self.folder.path("screen.png");
        Outcome::of(
            Command::new("import").args(["-display", &self.display, "-window", "root"]).arg(&path),
        )
        .expect(0, &[]);
        Picture::open(&path)
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "never saw {what}: {} {:?}",
                self.log(),
                self.widgets()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits until at least `pixels` of the screen have this colour.
    #[track_caller]
    pub fn wait_for(&self, color: u32, pixels: usize) {
        self.wait_until(&format!("#{color:06x}"), |desktop| {
            desktop.screenshot().count_of(color) >= pixels
        });
    }

    pub fn signal(&self, name: &str) {
        let id = self.window.as_ref().unwrap().0.id().to_string();
        Outcome::of(Command::new("sh").args(["-c", "kill -$0 $1", name, &id])).expect(0, &[]);
    }

    pub fn reset_server(&self) {
        let server = self.server.0.id().to_string();
        Outcome::of(Command::new("sh").args(["-c", "kill -HUP $0", &server])).expect(0, &[]);
    }

    pub fn stop_server(&mut self) {
        self.server.0.kill().unwrap();
    }

    pub fn is_open(&mut self) -> bool {
        self.window.as_mut().unwrap().0.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn ended(&mut self) -> ExitStatus {
        let start = Instant::now();
        while self.is_open() {
            assert!(start.elapsed() < TIMEOUT, "the window stayed open: {}", self.log());
            std::thread::sleep(Duration::from_millis(50));
        }
        self.window.take().unwrap().0.wait().unwrap()
    }

    /// Waits for a clean exit, and returns the log.
    #[track_caller]
    pub fn closed(&mut self) -> String {
        assert!(self.ended().success(), "{}", self.log());
        self.log()
    }
}
