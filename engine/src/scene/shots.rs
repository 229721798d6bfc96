//! A film's list of shots, which chooses the camera by film time.

use std::sync::Arc;

use super::schema::{Field, NoFiles, Parameter, Subject, Type, Value};
use super::{Kind, Object, Scene};
use crate::diagnostic::{Result, ensure, fault, suggest};

/// The tolerance, in seconds, for a frame's time that rounding has left just short of a cut.
const ROUNDING: f64 = 1e-6;

/// A shot's fields, beside its `setup`.
pub const SHOT: [Parameter; 4] = [
    Parameter {
        name: "name",
        ty: Type::Optional(&Type::Text),
        help: "The name on the inspector's timeline, and for `render --shot`.",
    },
    Parameter {
        name: "camera",
        ty: Type::Object(Kind::Camera),
        help: "The camera that is active during the shot.",
    },
    Parameter {
        name: "seconds",
        ty: Type::Number(0.001, 86_400.0),
        help: "The shot's length in film time.",
    },
    Parameter {
        name: "dissolve",
        ty: Type::Optional(&Type::Number(0.0, 86_400.0)),
        help: "The seconds at its start over which the camera of the shot before fades out. Without them it starts with a cut.",
    },
];

#[derive(Clone)]
pub struct FilmShot {
    pub name: Arc<str>,
    pub camera: Object,
    /// In film time.
    pub start: f64,
    pub end: f64,
    pub dissolve: f64,
}

impl FilmShot {
    fn new(number: usize, start: f64, given: &Value) -> Result<Self> {
        let owner = format!("shot {number}");
        ensure!(
            !given.fields().is_empty() && given.items().is_empty(),
            "{owner} must be a table of named fields, such as {{ camera = wide, seconds = 2 }}, not {given}"
        );
        let known = || SHOT.iter().map(|field| field.name).chain(["setup"]);
        if let Some((name, _)) =
            given.fields().iter().find(|field| !known().any(|name| name == &*field.0))
        {
            return Err(fault!("{owner} has no field '{name}'; {}", suggest(name, known())));
        }
        if let Some(setup) =
            given.field("setup").filter(|setup| !matches!(setup, Value::Other("function")))
        {
            return Err(fault!("{owner}'s 'setup' must be a function, not {setup}"));
        }
        let [name, camera, seconds, dissolve] = SHOT.map(|field| {
            field.ty.check(
                given.field(field.name).unwrap_or(&Value::Nil),
                &Subject::new(&owner, field.name),
                &NoFiles,
            )
        });
        let (seconds, dissolve) =
            (f64::from_value(seconds?), Option::from_value(dissolve?).unwrap_or(0.0));
        ensure!(
            dissolve <= seconds,
            "{owner}'s 'dissolve' is longer than its 'seconds'; shorten it"
        );
        ensure!(
            number > 1 || dissolve == 0.0,
            "the first shot has nothing to dissolve from; to fade in, animate the colour of an ink.panel"
        );
        Ok(Self {
            name: Option::from_value(name?).unwrap_or_else(|| number.to_string().into()),
            camera: Object::from_value(camera?),
            start,
            end: start + seconds,
            dissolve,
        })
    }
}

impl Scene {
    pub fn set_shots(&mut self, list: &Value) -> Result<()> {
        ensure!(
            self.shots.is_empty() && self.film_time() == 0.0,
            "call ink.shots once, while the script loads"
        );
        ensure!(
            !list.items().is_empty() && list.fields().is_empty(),
            "ink.shots takes a list of shots, as in ink.shots {{ {{ camera = wide, seconds = 2 }} }}"
        );
        let mut shots = Vec::<FilmShot>::new();
        for (number, given) in (1..).zip(list.items()) {
            let shot = FilmShot::new(number, shots.last().map_or(0.0, |last| last.end), given)?;
            ensure!(
                shots.iter().all(|other| other.name != shot.name),
                "two shots are named '{}'; rename one",
                shot.name
            );
            shots.push(shot);
        }
        self.shots = shots;
        Ok(())
    }

    /// The index of the present shot. The last one goes on after the film's end.
    pub fn shot_index(&self) -> Option<usize> {
        self.shots.partition_point(|shot| shot.start <= self.film_time() + ROUNDING).checked_sub(1)
    }

    /// The row of a shot's camera, unless it has been destroyed.
    pub(super) fn shot_camera(&self, index: usize) -> Option<usize> {
        Some(self.shots[index].camera)
            .filter(|&camera| self.exists(camera))
            .map(|camera| self.part(camera))
    }

    /// During a dissolve, the row of the camera that fades out, and its opacity.
    pub(super) fn fading_camera(&self) -> Option<(usize, f32)> {
        let index = self.shot_index()?;
        let FilmShot { start, dissolve, .. } = self.shots[index];
        let passed = (self.film_time() - start).max(0.0);
        let earlier = self
            .shot_camera(index.checked_sub(1)?)
            .filter(|&earlier| Some(earlier) != self.shot_camera(index))?;
        (passed + ROUNDING < dissolve).then(|| (earlier, (1.0 - passed / dissolve) as f32))
    }
}
