//! What a compiled shader asks for, so that passes bind resources by name.

use spirq::prelude::{DescriptorType, ReflectConfig, Type, Variable};

use super::Layout;
use crate::diagnostic::{Result, ensure, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    Texture,
    UniformBuffer,
    StorageBuffer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    pub name: String,
    pub set: u32,
    pub binding: u32,
    pub kind: ResourceKind,
}

/// Only what the shader really uses.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub resources: Vec<Resource>,
    pub input_locations: Vec<u32>,
}

pub fn reflect(spirv: &[u32], layouts: &[&Layout]) -> Result<Interface> {
    let entry_points =
        ReflectConfig::new().spv(spirv).reflect().map_err(|error| fault!("{error}"))?;
    let mut interface = Interface::default();
    for variable in entry_points.iter().flat_map(|entry_point| &entry_point.vars) {
        match variable {
            Variable::Descriptor { name, desc_bind, desc_ty, ty, .. } => {
                check_layouts(ty, layouts)?;
                // A block has no name of its own, and goes by its one member's.
                let member = ty.as_struct().and_then(|block| block.members.first()?.name.clone());
                let name = member.or(name.clone()).unwrap_or_default();
                let kind = match desc_ty {
                    DescriptorType::CombinedImageSampler() => ResourceKind::Texture,
                    DescriptorType::UniformBuffer() => ResourceKind::UniformBuffer,
                    DescriptorType::StorageBuffer(_) => ResourceKind::StorageBuffer,
                    other => {
                        return Err(fault!("'{name}' is a {other:?}, which passes cannot bind"));
                    }
                };
                interface.resources.push(Resource {
                    name,
                    set: desc_bind.set(),
                    binding: desc_bind.bind(),
                    kind,
                });
            }
            Variable::PushConstant { ty, .. } => check_layouts(ty, layouts)?,
            Variable::Input { location, .. } => interface.input_locations.push(location.loc()),
            _ => {}
        }
    }
    Ok(interface)
}

fn check_layouts(ty: &Type, layouts: &[&Layout]) -> Result<()> {
    let layout_of = |ty: &Type| {
        let name = ty.as_struct()?.name()?;
        layouts.iter().find(|layout| layout.name == name)
    };
    match ty {
        Type::Array(array) => {
            if let Some((layout, stride)) = layout_of(&array.element_ty).zip(array.stride) {
                ensure!(
                    stride == layout.size,
                    "{} takes {} bytes in Rust but {stride} in a GLSL array; pad it",
                    layout.name,
                    layout.size
                );
            }
            check_layouts(&array.element_ty, layouts)
        }
        Type::Struct(block) => {
            let fields = layout_of(ty).into_iter().flat_map(|layout| layout.fields);
            for (field, member) in fields.zip(&block.members) {
                let offset = member.offset.unwrap_or(field.offset);
                ensure!(
                    offset == field.offset,
                    "{}.{} is at byte {} in Rust but {offset} in GLSL; reorder or pad the fields",
                    block.name().unwrap_or_default(),
                    field.name,
                    field.offset
                );
            }
            block.members.iter().try_for_each(|member| check_layouts(&member.ty, layouts))
        }
        _ => Ok(()),
    }
}
