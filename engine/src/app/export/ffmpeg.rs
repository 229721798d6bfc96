//! Runs ffmpeg as a child process.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::app::interrupt::Interrupt;
use crate::diagnostic::{Error, Result, fault};
use crate::files::DISK_IS_FULL;

/// How many lines of ffmpeg's stderr are kept. The first name the cause, and later ones are
/// consequences.
const MAX_LINES: usize = 6;
const NO_SPACE: &str = "No space left";
const POLL: Duration = Duration::from_millis(5);

/// What ffmpeg does with a damaged part of its input.
#[derive(Clone, Copy, PartialEq)]
pub enum OnDamage {
    Fail,
    Skip,
}

/// A running ffmpeg process, which is killed when this is dropped.
pub struct Ffmpeg {
    process: Child,
    on_damage: OnDamage,
    stderr_reader: Option<JoinHandle<Vec<String>>>,
}

impl Ffmpeg {
    /// `arguments` is split at spaces, so it may name only our own files in `folder`.
    /// `input_arguments` come first and are passed unchanged.
    pub fn start(
        folder: &Path,
        input_arguments: &[OsString],
        arguments: &str,
        on_damage: OnDamage,
    ) -> Result<Self> {
        let mut process = Command::new("ffmpeg")
            .args(["-nostdin", "-loglevel", "error"])
            .args((on_damage == OnDamage::Fail).then_some("-xerror"))
            .args(input_arguments)
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => fault!(
                    "films need ffmpeg, which is not on the PATH; install it \
                     (on Debian: apt install ffmpeg), or write a sequence such as 'out/%04d.png'"
                ),
                _ => fault!("cannot start ffmpeg: {error}"),
            })?;
        let stderr = BufReader::new(process.stderr.take().expect("it is piped"));
        let stderr_reader = std::thread::spawn(|| {
            let mut lines = stderr.split(b'\n').map_while(Result::ok);
            let text = |line: Vec<u8>| String::from_utf8_lossy(&line).trim().to_owned();
            let first = lines.by_ref().take(MAX_LINES).map(text).collect();
            // The rest of stderr is drained, because ffmpeg would block on a full pipe.
            lines.for_each(drop);
            first
        });
        Ok(Self { process, on_damage, stderr_reader: Some(stderr_reader) })
    }

    pub fn feed(&mut self, bytes: &[u8], interrupt: &Interrupt) -> Result<()> {
        match self.process.stdin.as_mut().map(|input| input.write_all(bytes)) {
            Some(Ok(())) => Ok(()),
            _ => self.finish(interrupt).and(Err(fault!("ffmpeg ended before the last frame"))),
        }
    }

    /// Closes ffmpeg's input and waits for it to exit.
    pub fn finish(&mut self, interrupt: &Interrupt) -> Result<()> {
        self.process.stdin = None;
        let status = loop {
            interrupt.check()?;
            match self.process.try_wait().map_err(|error| fault!("lost ffmpeg: {error}"))? {
                Some(status) => break status,
                None => std::thread::sleep(POLL),
            }
        };
        let lines =
            self.stderr_reader.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        // Some versions exit with 0 when the disk fills as they close the file.
        let fatal = if self.on_damage == OnDamage::Fail { "Error " } else { NO_SPACE };
        match status.success() && !lines.iter().any(|line| line.contains(fatal)) {
            true => Ok(()),
            false => Err(failure(&lines, status)),
        }
    }
}

fn failure(lines: &[String], status: std::process::ExitStatus) -> Error {
    let says = |words: &str| lines.iter().any(|line| line.contains(words));
    if says(NO_SPACE) {
        return fault!("{DISK_IS_FULL}");
    }
    if says("matches no streams") {
        return fault!("it holds no sound; choose another file");
    }
    let cause = match says("Unknown encoder") || says("Unrecognized option") {
        true => {
            "this ffmpeg lacks the encoder; install a full build, or write another kind of film"
                .into()
        }
        false => format!("ffmpeg failed ({status})"),
    };
    fault!("{}", lines.iter().fold(cause, |text, line| text + "\n  " + line))
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
