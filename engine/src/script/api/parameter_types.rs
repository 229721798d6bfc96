//! The functions that give a shader's parameter a type which its value alone would not.

use mlua::{Lua, MultiValue};

use super::{Arguments, Function, give};
use crate::diagnostic::Result;
use crate::scene::schema::TypedAs;
use crate::script::convert::{from_lua, to_lua};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "int",
        parameters: &[("value", "integer|integer[]")],
        returns: Some("ink.typed"),
        help: "Makes a shader's parameter an `int`. A list of 2 to 4 makes it an `ivec2` to `ivec4`, and a longer one an array.",
        call: Some(|lua, given| mark(lua, &given, TypedAs::Int)),
    },
    Function {
        name: "matrix",
        parameters: &[("columns", "ink.vector[]")],
        returns: Some("ink.typed"),
        help: "Makes a shader's parameter a `mat2`, `mat3` or `mat4`, from a list of its columns.",
        call: Some(|lua, given| mark(lua, &given, TypedAs::Matrix)),
    },
    Function {
        name: "array",
        parameters: &[("items", "any[]")],
        returns: Some("ink.typed"),
        help: "Makes a shader's parameter an array, even where the list is short enough to be a vector.",
        call: Some(|lua, given| mark(lua, &given, TypedAs::Array)),
    },
];

fn mark(lua: &Lua, given: &Arguments, ty: TypedAs) -> Result<MultiValue> {
    let marked = ty.mark(&from_lua(given.raw(0))?);
    give(
        lua,
        to_lua(lua, marked.map_err(|error| error.within(format_args!("ink.{}", given.function)))?)?,
    )
}
