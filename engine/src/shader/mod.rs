//! GLSL to SPIR-V, with includes, reflection and a disk cache.

mod layout;
mod reflect;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
pub(crate) use layout::shared_struct;
pub use layout::{FieldLayout, GlslType, Layout, Shared};
pub use reflect::{Interface, Resource, ResourceKind};

use crate::cache;
use crate::diagnostic::{Result, fault};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

pub struct Module {
    pub stage: Stage,
    pub spirv: Vec<u32>,
    pub interface: Interface,
}

/// The stages of one pipeline, and the variant of them that is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    /// Under `shaders/`. The extension gives the stage.
    pub files: Vec<&'static str>,
    pub defines: Vec<&'static str>,
    /// The push constants, which the shaders see as `params`.
    pub params: Option<&'static Layout>,
}

/// The declarations that every shader starts with.
#[derive(Default)]
pub struct Prelude {
    pub structs: Vec<&'static Layout>,
    pub constants: Vec<(String, u32)>,
}

pub struct Compiler {
    prelude: Prelude,
    /// Made on the first miss of the cache, because that takes a tenth of a second.
    shaderc: OnceLock<Result<shaderc::Compiler>>,
}

impl Compiler {
    pub fn new(prelude: Prelude) -> Self {
        Self { prelude, shaderc: OnceLock::new() }
    }

    pub fn compile(&self, program: &Program) -> Result<Vec<Module>> {
        program.files.iter().map(|file| self.compile_stage(file, program)).collect()
    }

    fn compile_stage(&self, file: &str, program: &Program) -> Result<Module> {
        let stage = match file.rsplit('.').next() {
            Some("vert") => Stage::Vertex,
            Some("comp") => Stage::Compute,
            _ => Stage::Fragment,
        };
        let root = self.root_source(file, program);
        let sources = included_sources(&root);
        let key = format!("{}.spv", blake3::hash(format!("{root}{sources:?}").as_bytes()));
        let spirv = match cache::load(&key) {
            Some(bytes) => bytemuck::pod_collect_to_vec(&bytes),
            None => {
                let spirv = self.run_shaderc(stage, &root, &sources)?;
                cache::store(&key, bytemuck::cast_slice(&spirv));
                spirv
            }
        };
        let layouts: Vec<&Layout> =
            self.prelude.structs.iter().copied().chain(program.params).collect();
        let interface = reflect::reflect(&spirv, &layouts).map_err(|error| error.within(file))?;
        Ok(Module { stage, spirv, interface })
    }

    /// The file is included rather than pasted, so that errors carry its own name and lines.
    fn root_source(&self, file: &str, program: &Program) -> String {
        let mut source = String::from("#version 450\n");
        source.extend(program.defines.iter().map(|name| format!("#define {name} 1\n")));
        let constants = self.prelude.constants.iter();
        source.extend(constants.map(|(name, value)| format!("const uint {name} = {value}u;\n")));
        source.extend(self.prelude.structs.iter().map(|layout| layout.to_glsl()));
        if let Some(params) = program.params {
            source += &params.to_glsl();
            source +=
                &format!("layout(push_constant) uniform Push {{ {} params; }};\n", params.name);
        }
        source + &format!("#include \"{file}\"\n")
    }

    fn run_shaderc(
        &self,
        stage: Stage,
        root: &str,
        sources: &BTreeMap<&str, &str>,
    ) -> Result<Vec<u32>> {
        let unavailable = |error| fault!("cannot start the shader compiler: {error}");
        let compiler = self.shaderc.get_or_init(|| shaderc::Compiler::new().map_err(unavailable));
        let mut options = shaderc::CompileOptions::new().map_err(unavailable)?;
        // Not 1.3, where `discard` compiles to an instruction that needs a device feature.
        options.set_target_env(shaderc::TargetEnv::Vulkan, shaderc::EnvVersion::Vulkan1_2 as u32);
        options.set_include_callback(|name, _, _, _| {
            let content = sources.get(name).ok_or("there is no such file")?;
            Ok(shaderc::ResolvedInclude {
                resolved_name: name.into(),
                content: content.to_string(),
            })
        });
        let kind = match stage {
            Stage::Vertex => shaderc::ShaderKind::Vertex,
            Stage::Fragment => shaderc::ShaderKind::Fragment,
            Stage::Compute => shaderc::ShaderKind::Compute,
        };
        let compiler = compiler.as_ref().map_err(Clone::clone)?;
        match compiler.compile_into_spirv(root, kind, "prelude", "main", Some(&options)) {
            Ok(artifact) => Ok(artifact.as_binary().to_vec()),
            Err(shaderc::Error::CompilationError(_, log)) => Err(fault!("{}", log.trim())),
            Err(error) => Err(fault!("{error}")),
        }
    }
}

/// Every file that `root` may include, directly or not. These are all that its SPIR-V depends on.
fn included_sources(root: &str) -> BTreeMap<&str, &str> {
    let (mut sources, mut pending) = (BTreeMap::new(), vec![root]);
    while let Some(source) = pending.pop() {
        for line in source.lines().filter(|line| line.trim_start().starts_with("#include")) {
            let name = line.split('"').nth(1).unwrap_or_default();
            if let Some(text) = EMBEDDED.get_file(name).and_then(|file| file.contents_utf8())
                && sources.insert(name, text).is_none()
            {
                pending.push(text);
            }
        }
    }
    sources
}
