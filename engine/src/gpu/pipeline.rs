//! Graphics and compute pipelines, with layouts taken from their shaders.

use std::sync::Arc;

use ash::vk;
use glam::UVec3;

use super::{Device, Format};
use crate::diagnostic::{Result, ensure};
use crate::shader::{Module, Resource, ResourceKind, Stage};

/// The most that every device offers.
pub(super) const PUSH_CONSTANT_BYTES: u32 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Replace,
    /// `ONE, ONE_MINUS_SRC_ALPHA`: alpha 0 adds and alpha 1 replaces.
    Over,
}

/// Depth is reversed throughout: 1 is near and 0 is far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthTest {
    #[default]
    None,
    /// Keeps the nearest fragment, and its depth.
    WriteNearest,
    InFront,
    /// Passes where the stored surface is nearer than the fragment.
    Behind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cull {
    None,
    Back,
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VertexFormat {
    Float,
    Float2,
    Float3,
    Float4,
    Uint2,
    Unorm8x4,
    Snorm8x4,
}

/// One vertex buffer. Locations count up through the streams' attributes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct VertexStream {
    pub stride: usize,
    pub per_instance: bool,
    pub attributes: &'static [(VertexFormat, usize)],
}

/// A graphics pipeline's fixed state. Viewport and culling are set while drawing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Raster {
    pub streams: &'static [VertexStream],
    pub colors: Vec<Format>,
    pub blend: Blend,
    pub depth: DepthTest,
    pub is_multisampled: bool,
}

pub struct Pipeline {
    pub(super) device: Arc<Device>,
    pub(super) name: String,
    pub(super) raw: vk::Pipeline,
    pub(super) bind_point: vk::PipelineBindPoint,
    pub(super) layout: vk::PipelineLayout,
    pub(super) set_layouts: Vec<vk::DescriptorSetLayout>,
    pub(super) resources: Vec<Resource>,
    /// Zero for a graphics pipeline.
    pub workgroup_size: UVec3,
}

impl Pipeline {
    /// A compute pipeline has no `raster`.
    pub fn new(
        device: &Arc<Device>,
        name: &str,
        modules: &[Module],
        raster: Option<&Raster>,
    ) -> Result<Self> {
        let mut pipeline = Self {
            device: device.clone(),
            name: name.into(),
            raw: vk::Pipeline::null(),
            bind_point: if raster.is_some() {
                vk::PipelineBindPoint::GRAPHICS
            } else {
                vk::PipelineBindPoint::COMPUTE
            },
            layout: vk::PipelineLayout::null(),
            set_layouts: Vec::new(),
            resources: Vec::new(),
            workgroup_size: modules[0].interface.workgroup_size,
        };
        pipeline.make_layout(modules)?;

        let shaders: Vec<Shader> =
            modules.iter().map(|module| Shader::new(device, module)).collect::<Result<_>>()?;
        let stages: Vec<_> = shaders.iter().map(|shader| shader.stage).collect();
        let made = match raster {
            Some(raster) => {
                pipeline.make_graphics(&stages, &modules[0].interface.input_locations, raster)
            }
            None => {
                let info = vk::ComputePipelineCreateInfo::default()
                    .flags(pipeline.flags())
                    .stage(stages[0])
                    .layout(pipeline.layout);
                // SAFETY: the layout was made from this shader's own interface.
                unsafe { device.raw.create_compute_pipelines(device.pipeline_cache, &[info], None) }
            }
        };
        pipeline.raw = made.map_err(|(_, result)| result)?[0];
        device.name(pipeline.raw, name);
        Ok(pipeline)
    }

    fn make_layout(&mut self, modules: &[Module]) -> Result<()> {
        for resource in modules.iter().flat_map(|module| &module.interface.resources) {
            let place = |resource: &Resource| (resource.set, resource.binding);
            match self.resources.iter().find(|known| place(known) == place(resource)) {
                Some(known) => {
                    ensure!(
                        (known.id, known.kind) == (resource.id, resource.kind),
                        "{}: its stages declare '{}' in different ways",
                        self.name,
                        resource.name
                    );
                }
                None => self.resources.push(resource.clone()),
            }
        }
        let flags = match self.device.limits.needs_update_after_bind(&self.name, &self.resources)? {
            true => vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL,
            false => vk::DescriptorSetLayoutCreateFlags::empty(),
        };
        for set in 0..self.resources.iter().map(|resource| resource.set + 1).max().unwrap_or(0) {
            let binding = |resource: &Resource| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(resource.binding)
                    .descriptor_type(descriptor_type(resource.kind))
                    .descriptor_count(1)
                    .stage_flags(self.stages())
            };
            let bindings: Vec<_> =
                self.resources.iter().filter(|resource| resource.set == set).map(binding).collect();
            let info =
                vk::DescriptorSetLayoutCreateInfo::default().flags(flags).bindings(&bindings);
            // SAFETY: the bindings are distinct.
            self.set_layouts
                .push(unsafe { self.device.raw.create_descriptor_set_layout(&info, None) }?);
        }
        let params =
            [vk::PushConstantRange::default().stage_flags(self.stages()).size(PUSH_CONSTANT_BYTES)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&self.set_layouts)
            .push_constant_ranges(&params);
        // SAFETY: the set layouts live as long as this one.
        self.layout = unsafe { self.device.raw.create_pipeline_layout(&info, None) }?;
        Ok(())
    }

    /// How many resources of these kinds its stages bind between them.
    pub fn count_of(&self, kinds: &[ResourceKind]) -> usize {
        self.resources.iter().filter(|resource| kinds.contains(&resource.kind)).count()
    }

    fn flags(&self) -> vk::PipelineCreateFlags {
        match self.device.limits.shader_statistics {
            true => vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR,
            false => vk::PipelineCreateFlags::empty(),
        }
    }

    pub(super) fn stages(&self) -> vk::ShaderStageFlags {
        match self.bind_point {
            vk::PipelineBindPoint::COMPUTE => vk::ShaderStageFlags::COMPUTE,
            _ => vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT,
        }
    }

    fn make_graphics(
        &self,
        stages: &[vk::PipelineShaderStageCreateInfo],
        used_locations: &[u32],
        raster: &Raster,
    ) -> Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)> {
        let (bindings, mut attributes) = vertex_input(raster.streams);
        attributes.retain(|attribute| used_locations.contains(&attribute.location));
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(super::resource::image::sample_count(raster.is_multisampled));
        let has_depth = raster.depth != DepthTest::None;
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(has_depth)
            .depth_write_enable(raster.depth == DepthTest::WriteNearest)
            .depth_compare_op(match raster.depth {
                DepthTest::Behind => vk::CompareOp::LESS,
                _ => vk::CompareOp::GREATER_OR_EQUAL,
            });
        let blend = vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)
            .blend_enable(raster.blend == Blend::Over)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .src_alpha_blend_factor(vk::BlendFactor::ONE)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA);
        let blends = vec![blend; raster.colors.len()];
        let blending = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&[
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::CULL_MODE,
            vk::DynamicState::FRONT_FACE,
        ]);
        let formats: Vec<_> = raster.colors.iter().map(|format| format.raw()).collect();
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&formats)
            .depth_attachment_format(if has_depth {
                Format::Depth.raw()
            } else {
                vk::Format::UNDEFINED
            });
        let info = vk::GraphicsPipelineCreateInfo::default()
            .flags(self.flags())
            .stages(stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blending)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut rendering);
        // SAFETY: all that `info` points to is alive, and the layout matches the shaders.
        unsafe {
            self.device.raw.create_graphics_pipelines(self.device.pipeline_cache, &[info], None)
        }
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        let (raw, layout, set_layouts) =
            (self.raw, self.layout, std::mem::take(&mut self.set_layouts));
        // SAFETY: every frame that could use them has finished. Null handles are ignored.
        self.device.retire(move |device| unsafe {
            device.raw.destroy_pipeline(raw, None);
            device.raw.destroy_pipeline_layout(layout, None);
            for set_layout in set_layouts {
                device.raw.destroy_descriptor_set_layout(set_layout, None);
            }
        });
    }
}

/// A shader module, needed only while its pipeline is made.
struct Shader<'a> {
    device: &'a Device,
    stage: vk::PipelineShaderStageCreateInfo<'static>,
}

impl<'a> Shader<'a> {
    fn new(device: &'a Device, module: &Module) -> Result<Self> {
        let info = vk::ShaderModuleCreateInfo::default().code(&module.spirv);
        // SAFETY: the code is the compiler's own output.
        let raw = unsafe { device.raw.create_shader_module(&info, None) }?;
        let stage = match module.stage {
            Stage::Vertex => vk::ShaderStageFlags::VERTEX,
            Stage::Fragment => vk::ShaderStageFlags::FRAGMENT,
            Stage::Compute => vk::ShaderStageFlags::COMPUTE,
        };
        Ok(Self {
            device,
            stage: vk::PipelineShaderStageCreateInfo::default()
                .stage(stage)
                .module(raw)
                .name(c"main"),
        })
    }
}

impl Drop for Shader<'_> {
    fn drop(&mut self) {
        // SAFETY: a pipeline does not need its modules once it is made.
        unsafe { self.device.raw.destroy_shader_module(self.stage.module, None) };
    }
}

pub(super) fn descriptor_type(kind: ResourceKind) -> vk::DescriptorType {
    match kind {
        ResourceKind::Texture => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
        ResourceKind::UniformBuffer => vk::DescriptorType::UNIFORM_BUFFER,
        ResourceKind::StorageBuffer => vk::DescriptorType::STORAGE_BUFFER,
        ResourceKind::StorageImage => vk::DescriptorType::STORAGE_IMAGE,
        ResourceKind::AccelerationStructure => vk::DescriptorType::ACCELERATION_STRUCTURE_KHR,
        ResourceKind::TexelBuffer => vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
    }
}

fn vertex_input(
    streams: &[VertexStream],
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (binding, stream) in (0..).zip(streams) {
        let input_rate = if stream.per_instance {
            vk::VertexInputRate::INSTANCE
        } else {
            vk::VertexInputRate::VERTEX
        };
        bindings.push(vk::VertexInputBindingDescription {
            binding,
            stride: stream.stride as u32,
            input_rate,
        });
        for &(format, offset) in stream.attributes {
            let format = match format {
                VertexFormat::Float => vk::Format::R32_SFLOAT,
                VertexFormat::Snorm8x4 => vk::Format::R8G8B8A8_SNORM,
                VertexFormat::Float2 => vk::Format::R32G32_SFLOAT,
                VertexFormat::Unorm8x4 => vk::Format::R8G8B8A8_UNORM,
                VertexFormat::Float3 => vk::Format::R32G32B32_SFLOAT,
                VertexFormat::Float4 => vk::Format::R32G32B32A32_SFLOAT,
                VertexFormat::Uint2 => vk::Format::R32G32_UINT,
            };
            let location = attributes.len() as u32;
            attributes.push(vk::VertexInputAttributeDescription {
                location,
                binding,
                format,
                offset: offset as u32,
            });
        }
    }
    (bindings, attributes)
}
