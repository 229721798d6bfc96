//! Named spans of a frame's time.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub name: &'static str,
    pub start: Instant,
    pub length: Duration,
}

/// In the order in which they ran. Those of one name count together.
#[derive(Clone, Debug, Default)]
pub struct Spans(pub Vec<Span>);

pub fn milliseconds(length: Duration) -> f64 {
    length.as_secs_f64() * 1e3
}

/// Each name once, in the order in which they first came.
pub fn names<'a>(spans: impl IntoIterator<Item = &'a Span>) -> Vec<&'static str> {
    let mut names = Vec::new();
    for span in spans {
        if !names.contains(&span.name) {
            names.push(span.name);
        }
    }
    names
}

impl Spans {
    pub fn time<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.push(Span { name, start, length: start.elapsed() });
        result
    }

    /// None if nothing of that name ran.
    pub fn time_in(&self, name: &str) -> Option<Duration> {
        let named = self.0.iter().filter(|span| span.name == name);
        named.map(|span| span.length).reduce(|all, one| all + one)
    }

    pub fn total(&self) -> Duration {
        self.0.iter().map(|span| span.length).sum()
    }
}
