//! What a compiled shader asks for, so that passes bind resources by name.

use std::collections::{HashMap, HashSet};

use glam::UVec3;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Decoration, Dim, ExecutionMode, Op, StorageClass, Word};

use super::{Layout, NameId};
use crate::diagnostic::{Result, ensure, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    Texture,
    UniformBuffer,
    StorageBuffer,
    TexelBuffer,
    StorageImage,
    AccelerationStructure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    pub name: String,
    pub id: NameId,
    /// The SPIR-V variable, in the stage that it was found in.
    pub(super) variable: Word,
    pub set: u32,
    pub binding: u32,
    pub kind: ResourceKind,
}

#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// Only those that the shader uses.
    pub resources: Vec<Resource>,
    pub input_locations: Vec<u32>,
    /// Zero outside compute shaders.
    pub workgroup_size: UVec3,
}

pub fn reflect(spirv: &[u32], layouts: &[&Layout]) -> Result<Interface> {
    let module = rspirv::dr::load_words(spirv).map_err(|error| fault!("{error}"))?;
    let index = Index::new(&module);
    index.check_layouts(layouts)?;
    // The compiler has left out the functions that are never called.
    let code = module.functions.iter().flat_map(|function| function.all_inst_iter());
    let used: HashSet<Word> =
        code.flat_map(|step| &step.operands).filter_map(Operand::id_ref_any).collect();

    let mut interface = Interface::default();
    for (&id, variable) in
        index.globals.iter().filter(|global| global.1.class.opcode == Op::Variable)
    {
        let kind = match variable.operands[0].unwrap_storage_class() {
            StorageClass::UniformConstant => index.opaque_kind(variable),
            StorageClass::Uniform => ResourceKind::UniformBuffer,
            StorageClass::StorageBuffer => ResourceKind::StorageBuffer,
            StorageClass::Input => {
                interface.input_locations.extend(index.number(id, None, Decoration::Location));
                continue;
            }
            _ => continue,
        };
        if used.contains(&id) {
            // A block has no name of its own, and goes by its one member's.
            let block = variable
                .result_type
                .map(|pointer| index.globals[&pointer].operands[1].unwrap_id_ref());
            let name = block
                .and_then(|block| index.names.get(&(block, Some(0))))
                .or(index.names.get(&(id, None)));
            let name = name.copied().unwrap_or_default();
            interface.resources.push(Resource {
                name: name.into(),
                id: NameId::of(name),
                variable: id,
                set: index.number(id, None, Decoration::DescriptorSet).unwrap_or(0),
                binding: 0,
                kind,
            });
        }
    }
    interface.resources.sort_by_key(|resource| resource.variable);
    for mode in &module.execution_modes {
        if let [_, Operand::ExecutionMode(ExecutionMode::LocalSize), x, y, z] = &mode.operands[..] {
            interface.workgroup_size = [x, y, z].map(Operand::unwrap_literal_bit32).into();
        }
    }
    Ok(interface)
}

/// An id, or one member of it.
type Target = (Word, Option<u32>);

struct Index<'a> {
    globals: HashMap<Word, &'a Instruction>,
    names: HashMap<Target, &'a str>,
    numbers: HashMap<(Target, Decoration), u32>,
}

impl<'a> Index<'a> {
    fn new(module: &'a Module) -> Self {
        let globals = module
            .types_global_values
            .iter()
            .filter_map(|global| Some((global.result_id?, global)));
        let mut index =
            Self { globals: globals.collect(), names: HashMap::new(), numbers: HashMap::new() };
        for note in module.debug_names.iter().chain(&module.annotations) {
            let (target, rest) = match &note.operands[..] {
                [Operand::IdRef(id), Operand::LiteralBit32(member), rest @ ..] => {
                    ((*id, Some(*member)), rest)
                }
                [Operand::IdRef(id), rest @ ..] => ((*id, None), rest),
                _ => continue,
            };
            if let [Operand::LiteralString(name)] = rest {
                index.names.insert(target, name);
            } else if let [Operand::Decoration(which), Operand::LiteralBit32(number)] = rest {
                index.numbers.insert((target, *which), *number);
            }
        }
        index
    }

    fn number(&self, id: Word, member: Option<u32>, which: Decoration) -> Option<u32> {
        self.numbers.get(&((id, member), which)).copied()
    }

    fn opaque_kind(&self, variable: &Instruction) -> ResourceKind {
        let inner = |id: &Word| self.globals[id].operands.iter().find_map(Operand::id_ref_any);
        let types =
            || std::iter::successors(variable.result_type, inner).map(|id| self.globals[&id]);
        if types().any(|ty| ty.operands.contains(&Operand::Dim(Dim::DimBuffer))) {
            ResourceKind::TexelBuffer
        } else if types().any(|ty| ty.class.opcode == Op::TypeSampledImage) {
            ResourceKind::Texture
        } else if types().any(|ty| ty.class.opcode == Op::TypeAccelerationStructureKHR) {
            ResourceKind::AccelerationStructure
        } else {
            ResourceKind::StorageImage
        }
    }

    fn check_layouts(&self, layouts: &[&Layout]) -> Result<()> {
        let layout_of = |id: Word| {
            let name = self.names.get(&(id, None))?;
            layouts.iter().find(|layout| layout.name == *name)
        };
        for (&(id, member), which, &number) in
            self.numbers.iter().map(|((target, which), number)| (target, *which, number))
        {
            let element = || self.globals.get(&id)?.operands.first()?.id_ref_any();
            if let (Decoration::Offset, Some(layout), Some(member)) = (which, layout_of(id), member)
            {
                let (owner, field) = (layout.name, &layout.fields[member as usize]);
                ensure!(
                    number as usize == field.offset,
                    "{owner}.{} is at byte {} in Rust but {number} in GLSL; reorder or pad the fields",
                    field.name,
                    field.offset
                );
            } else if let (Decoration::ArrayStride, Some(layout)) =
                (which, element().and_then(layout_of))
            {
                let (name, size) = (layout.name, layout.size);
                ensure!(
                    number as usize == size,
                    "{name} takes {size} bytes in Rust but {number} in a GLSL array; pad it"
                );
            }
        }
        Ok(())
    }
}
