//! How far a render has come: a bar on a terminal, and a line for each tenth in a log.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(250);

pub struct Progress {
    bar: ProgressBar,
    total: u64,
    done: AtomicU64,
    skipped: AtomicU64,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let template = match total {
            1 => "{spinner} rendering, {elapsed}",
            _ => "{wide_bar} {pos}/{len} pictures, {eta} left",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style);
        Self { bar, total, done: 0.into(), skipped: 0.into() }
    }

    /// For a picture that was whole already. It says nothing of the time that the rest will take.
    pub fn skip(&self) {
        self.skipped.fetch_add(1, SeqCst);
        self.done.fetch_add(1, SeqCst);
        self.bar.inc(1);
        self.bar.reset_eta();
    }

    /// Not before the script has loaded, so that what it prints has the terminal to itself.
    pub fn show(&self) {
        self.bar.enable_steady_tick(REDRAW);
    }

    pub fn advance(&self) {
        let (done, total) = (self.done.fetch_add(1, SeqCst) + 1, self.total);
        self.bar.inc(1);
        if self.bar.is_hidden() && done < total && 10 * done / total > 10 * (done - 1) / total {
            eprintln!("{done}/{total} pictures, {} left", HumanDuration(self.bar.eta()));
        }
    }

    pub fn done(&self) -> u64 {
        self.done.load(SeqCst)
    }

    pub fn skipped(&self) -> u64 {
        self.skipped.load(SeqCst)
    }

    pub fn hide(&self) {
        self.bar.finish_and_clear();
    }
}
