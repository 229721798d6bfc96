//! The pace of a tween between two values.

use std::f32::consts::{FRAC_PI_2, TAU};

#[rustfmt::skip]
pub const EASES: [&str; 32] = [
    "linear", "step",
    "sine", "sine_in", "sine_out",
    "quad", "quad_in", "quad_out",
    "cubic", "cubic_in", "cubic_out",
    "quart", "quart_in", "quart_out",
    "quint", "quint_in", "quint_out",
    "expo", "expo_in", "expo_out",
    "circ", "circ_in", "circ_out",
    "back", "back_in", "back_out",
    "elastic", "elastic_in", "elastic_out",
    "bounce", "bounce_in", "bounce_out",
];

#[derive(Clone, Copy)]
pub struct Ease {
    /// The family's slow start, from which its other two members are mirrored.
    start: fn(f32) -> f32,
    ends: Ends,
}

#[derive(Clone, Copy)]
enum Ends {
    In,
    Out,
    Both,
}

impl Ease {
    pub fn named(name: &str) -> Self {
        let (family, ends) = match name.split_once('_') {
            Some((family, "in")) => (family, Ends::In),
            Some((family, _)) => (family, Ends::Out),
            None if name == "step" => (name, Ends::In),
            None => (name, Ends::Both),
        };
        let start: fn(f32) -> f32 = match family {
            "step" => f32::floor,
            "sine" => |t| 1.0 - (t * FRAC_PI_2).cos(),
            "quad" => |t| t * t,
            "cubic" => |t| t * t * t,
            "quart" => |t| t.powi(4),
            "quint" => |t| t.powi(5),
            "expo" => growth,
            "circ" => |t| 1.0 - (1.0 - t * t).max(0.0).sqrt(),
            "back" => |t| t * t * (t + 1.70158 * (t - 1.0)),
            "elastic" => |t| growth(t) * ((t - 1.0) * TAU / 0.3).cos(),
            "bounce" => bounce,
            _ => |t| t,
        };
        Self { start, ends }
    }

    /// Back and elastic go outside 0..1.
    pub fn apply(self, t: f32) -> f32 {
        let Self { start, ends } = self;
        match ends {
            _ if t <= 0.0 || t >= 1.0 => t.clamp(0.0, 1.0),
            Ends::In => start(t),
            Ends::Out => 1.0 - start(1.0 - t),
            Ends::Both if t < 0.5 => start(2.0 * t) / 2.0,
            Ends::Both => 1.0 - start(2.0 - 2.0 * t) / 2.0,
        }
    }
}

/// Doubles ten times on its way from 0 to 1.
fn growth(t: f32) -> f32 {
    ((10.0 * t).exp2() - 1.0) / 1023.0
}

/// Four arcs, each twice as long and four times as high as the last. The last ends at its top.
fn bounce(t: f32) -> f32 {
    let arcs = [(0.5, 0.5), (2.0, 1.0), (5.0, 2.0), (11.0, 4.0)];
    let height = |(top, reach): (f32, f32)| (reach.powi(2) - (11.0 * t - top).powi(2)) / 16.0;
    arcs.map(height).into_iter().fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::{EASES, Ease};

    #[test]
    fn every_ease_runs_from_0_to_1_without_a_jump() {
        for name in EASES.into_iter().filter(|&name| name != "step") {
            let at = |place: i32| Ease::named(name).apply(place as f32 / 10_000.0);
            assert_eq!((at(0), at(10_000)), (0.0, 1.0), "{name}");
            assert!((0..10_000).all(|place| (at(place + 1) - at(place)).abs() < 0.02), "{name}");
            assert!(name == "linear" || (at(3000) - 0.3).abs() > 0.01, "{name}");
        }
    }
}
