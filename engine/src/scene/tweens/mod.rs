//! Fields that change by themselves. A tween is a function of time alone, so any moment is exact.

mod ease;

use std::collections::HashMap;

use self::ease::{EASES, Ease};
use glam::Vec3;

use super::hierarchy::nodes::Nodes;
use super::schema::{Assets, Parameter, Property, Subject, Table, Type, Value};
use super::{Kind, Object, Scene};
use crate::color::Color;
use crate::diagnostic::{Result, ensure, fault};
use crate::handle::table;
use crate::spline::hermite;

const HUGE: Vec3 = Vec3::splat(1e9);

/// The options of `:animate`, beside the fields that it moves.
pub const TIMING: [Parameter; 6] = [
    Parameter {
        name: "seconds",
        ty: Type::Number(0.0, 1e9),
        help: "How long one run takes: by default the last of `times`, or else 1.",
    },
    Parameter {
        name: "times",
        ty: Type::List(&Type::Number(0.0, 1e9)),
        help: "When each value is reached, in seconds from the start. Without them the values are evenly spaced.",
    },
    Parameter {
        name: "delay",
        ty: Type::Number(-1e9, 1e9),
        help: "The number of seconds before the tween starts. Below 0, it starts part of the way through.",
    },
    Parameter {
        name: "ease",
        ty: Type::Choice(&EASES),
        help: "The easing between two values, which is linear by default. A name without `_in` or `_out` eases at both ends.",
    },
    Parameter {
        name: "spline",
        ty: Type::Bool,
        help: "True takes vectors along a smooth curve through their values, such as a camera's path. `ease` then applies to the whole run.",
    },
    Parameter {
        name: "loop",
        ty: Type::Either(&[Type::Bool, Type::Choice(&["repeat", "pingpong"])]),
        help: "Whether the tween starts over (\"repeat\") or goes back and forth (\"pingpong\"). True means \"repeat\".",
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Once,
    Over,
    PingPong,
}

#[derive(Clone)]
pub struct Timing {
    start: f64,
    seconds: Option<f64>,
    /// A checked list of numbers, if the values are not evenly spaced.
    times: Option<Value>,
    ease: Ease,
    repeat: Repeat,
    is_spline: bool,
}

impl Timing {
    fn new(start: f64) -> Self {
        Self {
            start,
            seconds: None,
            times: None,
            ease: Ease::named("linear"),
            repeat: Repeat::Once,
            is_spline: false,
        }
    }

    fn set(&mut self, option: &str, checked: Value) {
        match (option, checked) {
            ("seconds", Value::Number(seconds)) => self.seconds = Some(seconds),
            ("times", times) => self.times = Some(times),
            ("delay", Value::Number(delay)) => self.start += delay,
            ("spline", Value::Bool(is_spline)) => self.is_spline = is_spline,
            ("ease", Value::Text(name)) => self.ease = Ease::named(&name),
            ("loop", Value::Text(name)) if &*name == "pingpong" => self.repeat = Repeat::PingPong,
            ("loop", Value::Text(_) | Value::Bool(true)) => self.repeat = Repeat::Over,
            _ => {}
        }
    }

    fn check_times(&self, field: &str, values: usize) -> Result<()> {
        let Some(times) = &self.times else { return Ok(()) };
        ensure!(
            times.items().len() == values,
            "animate has {} times and {values} values for '{field}'; give one time for each value",
            times.items().len()
        );
        ensure!(
            times.items().iter().map(number).is_sorted(),
            "animate's 'times' must be in rising order, not {times}"
        );
        Ok(())
    }

    fn last_time(&self) -> Option<f64> {
        self.times.as_ref()?.items().last().map(number)
    }

    /// The value that `progress` has last passed, and how far it is towards the next.
    fn between(&self, progress: f32, values: usize) -> (usize, f32) {
        let (Some(times), Some(last)) = (&self.times, self.last_time()) else {
            let place = progress * (values - 1) as f32;
            let from = (place as usize).min(values - 2);
            return (from, place - from as f32);
        };
        // In single precision, as `progress` is, so that a key is reached at its very time.
        let share = |time: &Value| (number(time) / last.max(f64::MIN_POSITIVE)) as f32;
        let times = times.items();
        let from = times.partition_point(|time| share(time) <= progress).clamp(1, values - 1) - 1;
        let (start, end) = (share(&times[from]), share(&times[from + 1]));
        (from, if progress >= end { 1.0 } else { ((progress - start) / (end - start)).max(0.0) })
    }

    /// How far through its values a tween is, 0..1, and whether it is over.
    fn progress(&self, time: f64) -> (f32, bool) {
        let seconds = self.seconds.or(self.last_time()).unwrap_or(1.0);
        let runs = if time < self.start { 0.0 } else { (time - self.start) / seconds };
        match self.repeat {
            Repeat::Over if runs.is_finite() => (runs.fract() as f32, false),
            Repeat::PingPong if runs.is_finite() => (1.0 - (runs % 2.0 - 1.0).abs() as f32, false),
            _ if runs < 1.0 => (runs as f32, false),
            _ => (1.0, true),
        }
    }
}

fn number(checked: &Value) -> f64 {
    checked.as_number().unwrap_or(0.0)
}

/// A point between vector `from` and the next. A list that ends where it starts is a closed curve.
fn catmull_rom(values: &[Value], from: usize, t: f32) -> Vec3 {
    let (point, last) =
        (|index: usize| values[index].as_vector().unwrap_or_default(), values.len() - 1);
    let tangent = |index: usize| match index {
        _ if index.is_multiple_of(last) && point(0) == point(last) => {
            (point(1) - point(last - 1)) / 2.0
        }
        0 => point(1) - point(0),
        _ if index == last => point(last) - point(last - 1),
        _ => (point(index + 1) - point(index - 1)) / 2.0,
    };
    hermite([point(from), point(from + 1)], [tangent(from), tangent(from + 1)], t).0
}

impl Type {
    /// The type of a tween's values, if a field of this type can be animated.
    pub fn animated(&self) -> Option<Self> {
        if let Self::Integer(..) = self { Some(*self) } else { self.continuous() }
    }

    /// Part of the way between two values or past them, but never outside what the type allows.
    fn mix(&self, from: &Value, to: &Value, amount: f32) -> Value {
        let mixed =
            if amount > 1.0 { to.blend(from, 1.0 - amount) } else { from.blend(to, amount) };
        match (*self, mixed) {
            (Self::Number(min, max), Value::Number(number)) => {
                Value::Number(number.clamp(min, max))
            }
            (Self::Integer(min, max), Value::Number(number)) => {
                Value::Number(number.round().clamp(min.into(), max.into()))
            }
            (Self::Size, Value::Vector(size)) => Value::Vector(size.clamp(Vec3::ZERO, HUGE)),
            (Self::Direction, Value::Vector(direction)) if direction.try_normalize().is_none() => {
                to.clone()
            }
            (_, Value::Vector(vector)) => Value::Vector(vector.clamp(-HUGE, HUGE)),
            (_, Value::Color(color)) => {
                Value::Color(Color(color.0.map(|channel| channel.clamp(0.0, 1.0))))
            }
            (_, other) => other,
        }
    }
}

/// A copy of the commonest tween's values, kept in line: a free node's transform, between two.
/// A field of these would otherwise spend its time in the schema and waiting for memory.
#[derive(Clone, Copy)]
pub struct TransformTween {
    store: fn(&mut Nodes, usize, Vec3),
    ends: [Vec3; 2],
}

impl TransformTween {
    fn of(scene: &Scene, object: Object, field: &str, values: &Value) -> Option<Self> {
        let &[Value::Vector(from), Value::Vector(to)] = values.items() else { return None };
        let is_free = object.kind.is_placed()
            && object.kind != Kind::Camera
            && scene.models.find(scene.nodes.owner[object.key.row()]).is_none();
        let store: fn(&mut Nodes, usize, Vec3) = match field {
            "position" => |nodes, node, position| nodes.position[node] = position,
            "rotation" => Nodes::set_angles,
            "scale" => |nodes, node, scale| nodes.scale[node] = scale,
            _ => return None,
        };
        is_free.then_some(Self { store, ends: [from, to] })
    }
}

table! {
    Tweens by TweenId {
        target: Option<(Object, &'static Property)> = None,
        /// A list of two or more.
        values: Value = Value::Nil,
        timing: Timing = Timing::new(0.0),
        transform_tween: Option<TransformTween> = None,
    }
}

#[derive(Default)]
pub struct Running {
    table: Tweens,
    /// A field has one tween at most.
    by_field: HashMap<(Object, &'static str), TweenId>,
}

pub struct Tween {
    values: Value,
    timing: Timing,
}

impl Running {
    /// A copy of a field's tween.
    pub fn of(&self, object: Object, property: &Property) -> Option<Tween> {
        let row = self.table.find(*self.by_field.get(&(object, property.name))?)?;
        Some(Tween {
            values: self.table.values[row].clone(),
            timing: self.table.timing[row].clone(),
        })
    }

    pub fn targets(&self) -> impl Iterator<Item = Object> {
        self.table.target.iter().flatten().map(|target| target.0)
    }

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
        for (property, values) in &tracks {
            timing.check_times(property.name, values.items().len())?;
        }
        for (property, values) in tracks {
            self.start_tween(object, property, Tween { values, timing: timing.clone() })?;
        }
        Ok(())
    }

    pub(super) fn start_tween(
        &mut self,
        object: Object,
        property: &'static Property,
        Tween { values, timing }: Tween,
    ) -> Result<()> {
        self.tweens.stop(object, property);
        let id = self.tweens.table.insert();
        self.tweens.table.transform_tween[id.row()] =
            TransformTween::of(self, object, property.name, &values);
        let tweens = &mut self.tweens.table;
        (tweens.target[id.row()], tweens.values[id.row()], tweens.timing[id.row()]) =
            (Some((object, property)), values, timing);
        self.tweens.by_field.insert((object, property.name), id);
        self.show_tween(id.row())
    }

    fn tween_values(
        &mut self,
        object: Object,
        property: &'static Property,
        given: &Value,
        assets: &dyn Assets,
    ) -> Result<Value> {
        let (kind, name) = (object.kind.name(), property.name);
        let ty = property.ty.animated().filter(|_| property.is_writable());
        let ty = ty.ok_or_else(|| {
            fault!("{kind}'s '{name}' cannot be animated; only numbers, vectors and colours can")
        })?;
        let is_one_vector =
            !matches!(ty, Type::Number(..) | Type::Integer(..) | Type::Size | Type::Scale)
                && matches!(given.items(), [Value::Number(_), ..]);
        ensure!(
            !given.items().is_empty() && !is_one_vector,
            "animate needs a list of values for '{name}', as in {name} = {{from, to}}, where each is {}",
            ty.expected()
        );
        let check = |value| ty.check(value, &Subject::new(kind, name), assets);
        let mut values: Vec<Value> = given.items().iter().map(check).collect::<Result<_>>()?;
        if let [only] = &values[..] {
            let now = Some(self.get_current(object, property)?)
                .filter(|now| !matches!(now, Value::Nil | Value::Bool(_)));
            values.insert(0, now.unwrap_or_else(|| only.clone()));
        }
        Value::list(values)
    }

    /// Sets the player's clock, and every animated field to its value then.
    pub fn set_time(&mut self, time: f64) -> Result<()> {
        self.clock.real = time;
        self.time = self.clock.scene_time();
        self.mark_playing_unposed();
        (0..self.tweens.table.target.len()).try_for_each(|row| self.show_tween(row))
    }

    fn show_tween(&mut self, row: usize) -> Result<()> {
        let Some((object, property)) = self.tweens.table.target[row] else { return Ok(()) };
        let timing = &self.tweens.table.timing[row];
        let (progress, over) = timing.progress(self.time);
        if let Some(TransformTween { store, ends: [from, to] }) =
            self.tweens.table.transform_tween[row]
            && !over
            && self.nodes.slots.holds(object.key)
        {
            let amount = timing.ease.apply(timing.between(progress, 2).1);
            store(&mut self.nodes, object.key.row(), from.lerp(to, amount).clamp(-HUGE, HUGE));
            self.mark_moved(object.key.row());
            return Ok(());
        }
        let values = self.tweens.table.values[row].items();
        let ty = property.ty.animated().unwrap_or(property.ty);
        let value = match values[0] {
            Value::Vector(_) if timing.is_spline && values.len() > 2 => {
                let (from, amount) =
                    timing.between(timing.ease.apply(progress).clamp(0.0, 1.0), values.len());
                let point = Value::Vector(catmull_rom(values, from, amount));
                ty.mix(&point, &values[from + 1], 0.0)
            }
            _ => {
                let (from, amount) = timing.between(progress, values.len());
                ty.mix(&values[from], &values[from + 1], timing.ease.apply(amount))
            }
        };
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
