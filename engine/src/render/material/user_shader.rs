//! A user's shader with its parameters' present values, ready to bind.

use std::sync::Arc;

use glam::Vec4;

use super::textures::{Texels, TextureStore};
use crate::asset::Texture;
use crate::diagnostic::Result;
use crate::gpu::Binding;
use crate::graph::Recorder;
use crate::scene::ShaderInstance;
use crate::scene::schema::Value;
use crate::shader::NameId;
use crate::shader::{Compiler, PARAMETER_BLOCK, PARAMETER_SET, Role, Traits, UserShader};

#[derive(Clone)]
pub struct BoundShader {
    pub shader: Arc<UserShader>,
    pub traits: Traits,
    values: Vec<[u32; 4]>,
    images: Vec<(NameId, Texture)>,
}

/// What every user's shader is told of the frame.
#[derive(Clone, Copy)]
pub struct ShaderGlobals {
    pub time: f32,
    pub resolution: glam::Vec2,
}

impl BoundShader {
    pub fn new(instance: &ShaderInstance, role: Role, compiler: &Compiler) -> Result<Option<Self>> {
        let Some(file) = instance.file.clone() else { return Ok(None) };
        let parameters = instance
            .parameters
            .iter()
            .map(|(property, _)| (property.name, property.glsl_type()))
            .collect();
        let shader = Arc::new(UserShader { file, role, parameters });
        let (mut values, mut images) = (Vec::new(), Vec::new());
        let floats = |floats: Vec4| floats.to_array().map(f32::to_bits);
        let number = |value: Option<&Value>| {
            if let Some(Value::Number(number)) = value { *number as f32 } else { 0.0 }
        };
        for (property, value) in &instance.parameters {
            match value {
                Value::Image(image) => {
                    images.push((NameId::of(property.name), image.clone().into()))
                }
                Value::Bool(flag) => values.push([u32::from(*flag); 4]),
                Value::Color(color) => values.push(floats(color.linear())),
                Value::Vector(vector) => values.push(floats(vector.extend(0.0))),
                Value::Table(table) => values
                    .push(floats([0, 1, 2, 3].map(|index| number(table.list.get(index))).into())),
                single => values.push(floats(Vec4::splat(number(Some(single))))),
            }
        }
        Ok(Some(Self { traits: compiler.traits(&shader)?, shader, values, images }))
    }

    /// Equal for two that can be drawn together.
    pub fn identity(&self) -> (Arc<UserShader>, Vec<[u32; 4]>, Vec<u64>) {
        (
            self.shader.clone(),
            self.values.clone(),
            self.images.iter().map(|image| image.1.image.id).collect(),
        )
    }

    /// A user's images hold colour. Their alpha may mean anything, so it hides nothing.
    pub fn textures(&self) -> impl Iterator<Item = (Texels, &Texture)> {
        self.images.iter().map(|image| (Texels::Color, &image.1))
    }

    pub fn bind(
        &self,
        recorder: &mut Recorder,
        textures: &TextureStore,
        ShaderGlobals { time, resolution }: ShaderGlobals,
    ) -> Result<()> {
        let header = [0.0, time, resolution.x, resolution.y].map(f32::to_bits);
        let block = (
            const { NameId::of(PARAMETER_BLOCK) },
            Binding::Buffer(recorder.frame.stream(&[&[header], &self.values[..]].concat())?),
        );
        let images = self
            .images
            .iter()
            .map(|(name, texture)| (*name, textures.binding(Texels::Color, texture)));
        recorder.bind_set(PARAMETER_SET, &images.chain([block]).collect::<Vec<_>>())
    }
}
