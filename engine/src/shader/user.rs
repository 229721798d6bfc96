//! Users' shaders: what goes around their code, and what keeps it apart from the engine's.
//!
//! A user's code comes first, and sees only its API and its parameters. The engine's follows, with
//! any name that the user has taken renamed, so no name that the engine adds can break a shader.

use std::path::PathBuf;
use std::sync::Arc;

use super::Stage;
use super::macros::check_expansion;
use super::scan::{Names, tokens, without_comments};
use super::sources::{Texts, USER_PREFIX, shown};
use crate::diagnostic::{Result, ensure, fault};

pub const RENAMED: &str = "engine_";
/// The descriptor set of a user's parameters, and the name of their block.
pub const PARAMETER_SET: u32 = 2;
pub const PARAMETER_BLOCK: &str = "ink_parameters";

/// The names that the APIs declare.
const API_NAMES: [&str; 5] = ["time", "resolution", "Vertex", "Surface", "Light"];
/// GLSL's functions that make likely names for a parameter, which would hide them from the engine.
const BUILT_INS: [&str; 11] =
    ["texture", "distance", "length", "step", "mix", "min", "max", "floor", "sign", "dot", "cross"];
/// A vertex shader has to parse the other hooks, though it never calls them.
const VERTEX_STAND_INS: [(&str, &str); 4] =
    [("discard", ""), ("dFdx", ""), ("dFdy", ""), ("fwidth", "")];

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ShaderFile {
    /// The file's path from the scene's folder.
    pub name: String,
    pub path: PathBuf,
    /// Stands in for the file, for a shader that a Rust program gave.
    pub text: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Effect,
    Material,
}

impl Role {
    /// The files that go before and after the user's.
    pub(super) fn wrappers(self) -> [&'static str; 2] {
        match self {
            Self::Effect => ["user/effect_api.glsl", "user/effect_bridge.glsl"],
            Self::Material => ["user/material_api.glsl", "user/material_bridge.glsl"],
        }
    }

    pub(super) fn signatures(self) -> &'static str {
        match self {
            Self::Effect => "vec4 effect(vec2 uv)",
            Self::Material => {
                "void vertex(inout Vertex v), void surface(inout Surface s) or vec3 light(Surface s, Light l)"
            }
        }
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct UserShader {
    pub file: Arc<ShaderFile>,
    pub role: Role,
    /// Each parameter's name and GLSL type. All but the samplers take 16 bytes, after 16 of the engine's.
    pub parameters: Vec<(&'static str, &'static str)>,
}

/// What a user's shader does, as far as the choice of passes depends on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub vertex: bool,
    pub surface: bool,
    pub light: bool,
    pub changes_coverage: bool,
    pub reads_ids: bool,
}

/// A user's files, read and found fit to compile.
pub(super) struct Study {
    pub texts: Texts,
    pub names: Names,
    pub traits: Traits,
    /// An upper bound on the tokens once the macros are expanded.
    pub token_count: usize,
}

impl Study {
    pub fn new(texts: Texts, file: &ShaderFile, role: Role) -> Result<Self> {
        let token_count = check_expansion(&texts)?;
        let mut names = Names::default();
        for (name, text) in &texts {
            names.add(text);
            for (line, code) in (1..).zip(without_comments(text).lines()) {
                if let Some(problem) = boilerplate(&tokens(code).collect::<Vec<_>>(), role) {
                    return Err(fault!("{}:{line}: {problem}", shown(name)).quoting(text, line));
                }
            }
        }
        let defines = |hook: &str| role == Role::Material && names.functions.contains(hook);
        let traits = Traits {
            vertex: defines("vertex"),
            surface: defines("surface"),
            light: defines("light"),
            changes_coverage: defines("surface")
                && ["opacity", "discard"].iter().any(|&word| names.mentioned.contains(word)),
            reads_ids: names.mentioned.contains("scene_id"),
        };
        let has_hook = traits.vertex
            || traits.surface
            || traits.light
            || role == Role::Effect && names.functions.contains("effect");
        ensure!(has_hook, "{}: it must define {}", file.name, role.signatures());
        Ok(Self { texts, names, traits, token_count })
    }

    /// All that comes before the engine's own code, whose names are `engine`.
    pub fn opening(&self, shader: &UserShader, stage: Stage, engine: &Names) -> String {
        let ([api, bridge], mut text) = (shader.role.wrappers(), String::new());
        let hiding = shader
            .parameters
            .iter()
            .map(|parameter| parameter.0)
            .filter(|name| BUILT_INS.contains(name));
        let stand_ins = VERTEX_STAND_INS
            .iter()
            .filter(|_| stage == Stage::Vertex)
            .map(|(name, with)| (*name, with.to_string()));
        let macros: Vec<(&str, String)> =
            hiding.map(|name| (name, format!("ink_{name}"))).chain(stand_ins).collect();
        text.extend(macros.iter().map(|(name, with)| format!("#define {name} {with}\n")));

        text += &format!("vec2 ink_tile_corner = vec2(0.0);\n#include \"{api}\"\n");
        text += &format!("layout(set = {PARAMETER_SET}, binding = 0) uniform InkParameters {{\n");
        text += &format!("float {PARAMETER_BLOCK}; float time; vec2 resolution;\n");
        let (samplers, values): (Vec<_>, Vec<_>) =
            shader.parameters.iter().copied().partition(|parameter| parameter.1 == "sampler2D");
        text.extend(
            (1..)
                .zip(values)
                .map(|(slot, (name, ty))| format!("layout(offset = {}) {ty} {name};\n", 16 * slot)),
        );
        text += "};\n";
        text.extend((1..).zip(samplers).map(|(slot, (name, _))| {
            format!("layout(set = {PARAMETER_SET}, binding = {slot}) uniform sampler2D {name};\n")
        }));
        text += &format!("#include \"{USER_PREFIX}{}\"\n", shader.file.name);

        let own_macros = self.names.macros.iter().map(String::as_str);
        text.extend(
            macros.iter().map(|one| one.0).chain(own_macros).map(|name| format!("#undef {name}\n")),
        );
        let Traits { vertex, surface, light, .. } = self.traits;
        let hooks = [
            ("VERTEX_HOOK", vertex && stage == Stage::Vertex),
            ("SURFACE_HOOK", surface),
            ("LIGHT_HOOK", light),
        ];
        text.extend(
            hooks.iter().filter(|hook| hook.1).map(|hook| format!("#define INK_{}\n", hook.0)),
        );
        text += &format!("#include \"{bridge}\"\n");

        let parameters = shader
            .parameters
            .iter()
            .map(|parameter| parameter.0)
            .filter(|name| !BUILT_INS.contains(name));
        let taken =
            self.names.declared.iter().map(String::as_str).chain(parameters).chain(API_NAMES);
        let mut clashes: Vec<&str> = taken.filter(|&name| engine.declared.contains(name)).collect();
        clashes.sort_unstable();
        clashes.dedup();
        text.extend(clashes.iter().map(|name| format!("#define {name} {RENAMED}{name}\n")));
        text
    }

    pub fn texts_for(&self, stage: Stage) -> Texts {
        // `gl_FragCoord` and `gl_FrontFacing` cannot be redefined as macros.
        let adapted = |text: &Arc<str>| match stage {
            Stage::Vertex => {
                text.replace("gl_FragCoord", "vec4(0.0)").replace("gl_FrontFacing", "true").into()
            }
            // A pattern in screen space must not start again in each tile.
            _ => {
                text.replace("gl_FragCoord", "(gl_FragCoord + vec4(ink_tile_corner, 0, 0))").into()
            }
        };
        self.texts.iter().map(|(name, text)| (name.clone(), adapted(text))).collect()
    }
}

/// What people carry over from a whole shader.
fn boilerplate(words: &[&str], role: Role) -> Option<String> {
    if words.starts_with(&["#", "version"]) {
        Some("leave out the #version line; the engine supplies it".into())
    } else if words.contains(&"uniform") || words.starts_with(&["layout", "("]) {
        Some("leave out this declaration; give the value in the script, and the engine declares it by that name".into())
    } else if words.starts_with(&["void", "main", "("]) {
        Some(format!("in place of main, define {}", role.signatures()))
    } else {
        None
    }
}
