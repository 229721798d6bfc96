//! Named spans of a frame's time.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub name: &'static str,
    pub start: Instant,
    pub length: Duration,
}

/// Spans in the order in which they ran. Spans with the same name are summed.
#[derive(Clone, Debug, Default)]
pub struct Spans(pub Vec<Span>);

/// What a span of the GPU's time was spent on. Everything is known by its row in the scene.
#[derive(Clone, Debug, Default)]
pub struct Attribution {
    pub light: Option<usize>,
    /// The light's map: what kind it is, and which of those, from 1.
    pub shadow_map: Option<(&'static str, usize)>,
    /// The node and the material of each copy that was drawn. A hull has no material.
    pub surfaces: Vec<(u32, Option<u32>)>,
}

pub fn milliseconds(length: Duration) -> f64 {
    length.as_secs_f64() * 1e3
}

/// The distinct names of the spans, in order of first appearance.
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

    /// The total time of the spans with this name, or `None` if there are none.
    pub fn time_in(&self, name: &str) -> Option<Duration> {
        let named = self.0.iter().filter(|span| span.name == name);
        named.map(|span| span.length).reduce(|all, one| all + one)
    }

    pub fn total(&self) -> Duration {
        self.0.iter().map(|span| span.length).sum()
    }
}
