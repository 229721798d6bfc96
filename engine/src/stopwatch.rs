//! Named spans of a frame's time.

use std::time::Instant;

/// Milliseconds by name, in the order in which the names first came.
#[derive(Clone, Debug, Default)]
pub struct Spans(pub Vec<(&'static str, f64)>);

impl Spans {
    pub fn add(&mut self, name: &'static str, milliseconds: f64) {
        match self.0.iter_mut().find(|span| span.0 == name) {
            Some(span) => span.1 += milliseconds,
            None => self.0.push((name, milliseconds)),
        }
    }

    pub fn time<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(name, start.elapsed().as_secs_f64() * 1e3);
        result
    }
}
