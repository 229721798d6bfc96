//! Fields that change by themselves. A tween is a function of time alone, so any moment is exact.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use super::schema::{Assets, Parameter, Property, Subject, Table, Type, Value};
use super::{Kind, Object, Scene};
use crate::diagnostic::{Result, ensure, fault};
use crate::handle::table;

/// The options of `:animate`, beside the fields that it moves.
pub const TIMING: [Parameter; 4] = [
    Parameter {
        name: "seconds",
        ty: Type::Number(0.0, 1e9),
        help: "How long one run takes; 1 by default.",
    },
    Parameter {
        name: "delay",
        ty: Type::Number(-1e9, 1e9),
        help: "Seconds before it starts. Below 0 it starts part-way.",
    },
    Parameter {
        name: "ease",
        ty: Type::Choice(&EASES),
        help: "The pace between two values; linear by default. A bare name eases at both ends.",
    },
    Parameter {
        name: "loop",
        ty: Type::Either(&[Type::Bool, Type::Choice(&["repeat", "pingpong"])]),
        help: "Start over, or go back and forth. True is \"repeat\".",
    },
];

#[rustfmt::skip]
const EASES: [&str; 11] = [
    "linear", "step",
    "sine", "sine_in", "sine_out",
    "quad", "quad_in", "quad_out",
    "cubic", "cubic_in", "cubic_out",
];

#[derive(Clone, Copy)]
struct Ease {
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
    fn named(name: &str) -> Self {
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
            _ => |t| t,
        };
        Self { start, ends }
    }

    fn apply(self, t: f32) -> f32 {
        let Self { start, ends } = self;
        match ends {
            Ends::In => start(t),
            Ends::Out => 1.0 - start(1.0 - t),
            Ends::Both if t < 0.5 => start(2.0 * t) / 2.0,
            Ends::Both => 1.0 - start(2.0 - 2.0 * t) / 2.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    Over,
    PingPong,
}

#[derive(Clone, Copy)]
pub struct Timing {
    start: f64,
    seconds: f64,
    ease: Ease,
    repeat: Repeat,
}

impl Timing {
    fn new(start: f64) -> Self {
        Self { start, seconds: 1.0, ease: Ease::named("linear"), repeat: Repeat::Once }
    }

    fn set(&mut self, option: &str, checked: Value) {
        match (option, checked) {
            ("seconds", Value::Number(seconds)) => self.seconds = seconds,
            ("delay", Value::Number(delay)) => self.start += delay,
            ("ease", Value::Text(name)) => self.ease = Ease::named(&name),
            ("loop", Value::Text(name)) if &*name == "pingpong" => self.repeat = Repeat::PingPong,
            ("loop", Value::Text(_) | Value::Bool(true)) => self.repeat = Repeat::Over,
            _ => {}
        }
    }

    /// How far through its values a tween is, 0..1, and whether it is over.
    fn progress(&self, time: f64) -> (f32, bool) {
        let runs = if time < self.start { 0.0 } else { (time - self.start) / self.seconds };
        match self.repeat {
            Repeat::Over if runs.is_finite() => (runs.fract() as f32, false),
            Repeat::PingPong if runs.is_finite() => (1.0 - (runs % 2.0 - 1.0).abs() as f32, false),
            _ if runs < 1.0 => (runs as f32, false),
            _ => (1.0, true),
        }
    }
}

table! {
    Tweens by TweenId {
        target: Option<(Object, &'static Property)> = None,
        /// A list of two or more, evenly spaced in time.
        values: Value = Value::Nil,
        timing: Timing = Timing::new(0.0),
    }
}

#[derive(Default)]
pub struct Running {
    table: Tweens,
    /// A field has one tween at most.
    by_field: HashMap<(Object, &'static str), TweenId>,
}

impl Running {
    pub fn stop(&mut self, object: Object, property: &Property) {
        if let Some(row) =
            self.by_field.remove(&(object, property.name)).and_then(|id| self.table.find(id))
        {
            self.table.remove(row);
        }
    }
}

impl Scene {
    /// Starts a tween for each of `object`'s fields that `request` names.
    pub fn animate(&mut self, object: Object, request: &Table, assets: &dyn Assets) -> Result<()> {
        let (mut timing, mut tracks) = (Timing::new(self.time), Vec::new());
        for (name, value) in &request.fields {
            if let Some(option) = TIMING.iter().find(|option| option.name == &**name) {
                timing.set(
                    option.name,
                    option.ty.check(value, &Subject::new("animate", option.name), assets)?,
                );
            } else {
                let property = self.property_or(object, name, &TIMING.map(|option| option.name))?;
                tracks.push((property, self.tween_values(object, property, value, assets)?));
            }
        }
        ensure!(
            !tracks.is_empty() && request.list.is_empty(),
            "animate takes fields and their values, as in :animate {{ scale = {{1, 2}}, seconds = 0.5 }}"
        );
        for (property, values) in tracks {
            self.tweens.stop(object, property);
            let id = self.tweens.table.insert();
            let tweens = &mut self.tweens.table;
            (tweens.target[id.row()], tweens.values[id.row()], tweens.timing[id.row()]) =
                (Some((object, property)), values, timing);
            self.tweens.by_field.insert((object, property.name), id);
            self.show_tween(id.row())?;
        }
        Ok(())
    }

    fn tween_values(
        &mut self,
        object: Object,
        property: &'static Property,
        given: &Value,
        assets: &dyn Assets,
    ) -> Result<Value> {
        let (kind, name) = (object.kind.name(), property.name);
        let ty = property.ty.continuous().filter(|_| property.is_writable());
        let ty = ty.ok_or_else(|| {
            fault!("{kind}'s '{name}' cannot be animated; only numbers, vectors and colours can")
        })?;
        let is_one_vector = !matches!(ty, Type::Number(..) | Type::Size | Type::Scale)
            && matches!(given.items(), [Value::Number(_), ..]);
        ensure!(
            !given.items().is_empty() && !is_one_vector,
            "animate needs a list of values for '{name}', as in {name} = {{from, to}}, where each is {}",
            ty.expected()
        );
        let check = |value| ty.check(value, &Subject::new(kind, name), assets);
        let mut values: Vec<Value> = given.items().iter().map(check).collect::<Result<_>>()?;
        if let [only] = &values[..] {
            let now = Some(self.get(object, property)?)
                .filter(|now| !matches!(now, Value::Nil | Value::Bool(_)));
            values.insert(0, now.unwrap_or_else(|| only.clone()));
        }
        Value::list(values)
    }

    /// Sets the clock, and every animated field to its value then.
    pub fn set_time(&mut self, time: f64) -> Result<()> {
        self.time = time;
        (0..self.tweens.table.target.len()).try_for_each(|row| self.show_tween(row))
    }

    fn show_tween(&mut self, row: usize) -> Result<()> {
        let Some((object, property)) = self.tweens.table.target[row] else { return Ok(()) };
        let (timing, values) =
            (self.tweens.table.timing[row], self.tweens.table.values[row].items());
        let (progress, over) = timing.progress(self.time);
        let place = progress * (values.len() - 1) as f32;
        let from = (place as usize).min(values.len() - 2);
        let value = values[from].blend(&values[from + 1], timing.ease.apply(place - from as f32));
        if over || !self.exists(object) {
            self.tweens.stop(object, property);
        }
        if self.exists(object) {
            self.store(object, property, value);
            if object.kind != Kind::Camera {
                self.settle(object)?;
            }
        }
        Ok(())
    }
}
