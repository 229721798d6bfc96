//! The shorthand for a curve set of even tones.

use mlua::{Lua, MultiValue};

use super::{Arguments, Function, as_number, give};
use crate::diagnostic::{Result, ensure};
use crate::scene::Kind;
use crate::scene::schema::Value;
use crate::script::objects::{arguments, construct};

/// Where the built-in curve passes from shade to light.
const TERMINATOR: f64 = 0.53;

/// Equal steps of light would look larger among the dark tones.
const EVENNESS: f64 = 1.5;

pub const FUNCTION: Function = Function {
    name: "tones",
    parameters: &[("count", "integer"), ("options", "{ extra_shadow: boolean? }?")],
    returns: Some("ink.curves"),
    help: "Returns a curve set with `count` even tones from `shade` to `color`. Cast shadows take the darkest tone, or with `extra_shadow` a still darker one of their own.",
    call: Some(tones),
};

fn tones(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let count = given.get(0, "a whole number from 1 to 64", |value| {
        as_number(value).filter(|count| count.fract() == 0.0 && (1.0..=64.0).contains(count))
    })?;
    let options = arguments("tones", given.raw(1))?;
    let extra = options.field("extra_shadow");
    ensure!(
        options.list.is_empty()
            && options.fields.len() == usize::from(matches!(extra, Some(Value::Bool(_)))),
        "the one option of ink.tones is {{ extra_shadow = true }}, not {}",
        Value::Table(options.clone())
    );
    let extra = f64::from(matches!(extra, Some(Value::Bool(true))));
    let fields = lua.create_table()?;
    if count + extra == 1.0 {
        // Only a ramp keeps a cast shadow from showing the shade.
        let key = lua.create_sequence_from([lua.pack(0)?, lua.pack("#fff")?])?;
        fields.set("ramp", [key])?;
    } else {
        let edge = |tone: f64| TERMINATOR + (1.0 - TERMINATOR) * (tone - 1.0) / (count - 1.0);
        let key = |tone: f64| {
            [
                if tone > 0.0 { edge(tone) } else { 0.0 },
                ((tone + extra) / (count - 1.0 + extra)).powf(EVENNESS),
            ]
        };
        fields.set("cel", Vec::from_iter((0..count as u32).map(f64::from).map(key)))?;
        fields.set("ramp", false)?;
    }
    give(lua, construct(lua, Kind::Curves, &mlua::Value::Table(fields))?)
}
