//! Samplers, and descriptor sets filled by name from a frame's own pools.

use std::sync::Arc;

use ash::vk;
use smallvec::SmallVec;

use crate::asset::{Filter, Sampler, Wrap};
use crate::diagnostic::{Result, fault};
use crate::gpu::device::lock;
use crate::gpu::pipeline::descriptor_type;
use crate::gpu::{
    AccelerationStructureRef, BufferSlice, Device, Frame, ImageLayout, ImageRef, Pipeline,
};
use crate::shader::{CELL_BYTES, NameId, ResourceKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// Nearest and clamped: the only kind that integer and 32-bit formats allow.
    Texels,
    /// Filters the results of comparing with a shadow map. 1 is lit.
    Shadow,
    Texture(Sampler),
    /// Never anisotropic, for a shader that reasons about the mip level that it gets.
    Isotropic(Sampler),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Image(ImageRef, Sampling),
    Buffer(BufferSlice),
    AccelerationStructure(AccelerationStructureRef),
}

impl Device {
    fn sampler(&self, sampling: Sampling) -> Result<vk::Sampler> {
        let mut samplers = lock(&self.samplers);
        if let Some(&sampler) = samplers.get(&sampling) {
            return Ok(sampler);
        }
        let plain = |filter| Sampler {
            magnify: filter,
            minify: filter,
            mipmaps: None,
            wrap: [Wrap::Clamp; 2],
        };
        let sampler = match sampling {
            Sampling::Texels => plain(Filter::Nearest),
            Sampling::Shadow => plain(Filter::Linear),
            Sampling::Texture(sampler) | Sampling::Isotropic(sampler) => sampler,
        };
        let filter = |filter| {
            if filter == Filter::Linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST }
        };
        let [wrap_u, wrap_v] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        });
        let trilinear = Sampler { wrap: sampler.wrap, ..Sampler::default() };
        let anisotropy =
            if sampling == Sampling::Texture(trilinear) { self.limits.anisotropy } else { 1.0 };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter(sampler.magnify))
            .min_filter(filter(sampler.minify))
            .mipmap_mode(match sampler.mipmaps {
                Some(Filter::Linear) => vk::SamplerMipmapMode::LINEAR,
                _ => vk::SamplerMipmapMode::NEAREST,
            })
            // Just above 0 stays on the first level, and still tells minifying from magnifying.
            .max_lod(if sampler.mipmaps.is_some() { vk::LOD_CLAMP_NONE } else { 0.25 })
            .address_mode_u(wrap_u)
            .address_mode_v(wrap_v)
            .anisotropy_enable(anisotropy > 1.0)
            .max_anisotropy(anisotropy)
            .compare_enable(sampling == Sampling::Shadow)
            .compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        // SAFETY: anisotropy is asked for only where the feature was enabled.
        let raw = unsafe { self.raw.create_sampler(&info, None) }?;
        samplers.insert(sampling, raw);
        Ok(raw)
    }
}

/// Hands out descriptor sets that last for one frame.
pub(in crate::gpu) struct DescriptorPools {
    device: Arc<Device>,
    pools: Vec<vk::DescriptorPool>,
    /// Counted here, because drivers differ in how they report a full pool.
    sets_in_use: usize,
    views: Vec<(BufferSlice, vk::BufferView)>,
}

impl DescriptorPools {
    const SETS_PER_POOL: usize = 256;
    const DESCRIPTORS_PER_SET: usize = 32;

    pub fn new(device: &Arc<Device>) -> Self {
        Self { device: device.clone(), pools: Vec::new(), sets_in_use: 0, views: Vec::new() }
    }

    /// For when the frame that used the sets has finished.
    pub fn reset(&mut self) -> Result<()> {
        self.sets_in_use = 0;
        for (_, view) in self.views.drain(..) {
            // SAFETY: no running frame uses the sets that held it.
            unsafe { self.device.raw.destroy_buffer_view(view, None) };
        }
        for &pool in &self.pools {
            // SAFETY: no running frame uses these sets.
            unsafe {
                self.device.raw.reset_descriptor_pool(pool, vk::DescriptorPoolResetFlags::empty())
            }?;
        }
        Ok(())
    }

    /// A buffer as the cells of a table.
    fn view(&mut self, slice: BufferSlice) -> Result<vk::BufferView> {
        if let Some(&(_, view)) = self.views.iter().find(|known| known.0 == slice) {
            return Ok(view);
        }
        let info = vk::BufferViewCreateInfo::default()
            .buffer(slice.raw)
            .format(vk::Format::R32G32B32A32_UINT)
            .offset(slice.offset)
            .range(slice.size.next_multiple_of(CELL_BYTES as u64));
        // SAFETY: buffers and their slices have room for whole cells, within the device's limit.
        let view = unsafe { self.device.raw.create_buffer_view(&info, None) }?;
        self.views.push((slice, view));
        Ok(view)
    }

    fn allocate(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet> {
        let pool = self.sets_in_use / Self::SETS_PER_POOL;
        if pool == self.pools.len() {
            let descriptor_count = (Self::SETS_PER_POOL * Self::DESCRIPTORS_PER_SET) as u32;
            let kinds = [
                ResourceKind::Texture,
                ResourceKind::StorageImage,
                ResourceKind::UniformBuffer,
                ResourceKind::StorageBuffer,
                ResourceKind::TexelBuffer,
            ];
            let for_rays =
                self.device.limits.ray_queries.then_some(ResourceKind::AccelerationStructure);
            let size =
                |kind| vk::DescriptorPoolSize { ty: descriptor_type(kind), descriptor_count };
            let sizes: Vec<_> = kinds.into_iter().chain(for_rays).map(size).collect();
            // Such a pool serves plain layouts too.
            let flags = match self.device.limits.samplers_after_bind > self.device.limits.samplers {
                true => vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND,
                false => vk::DescriptorPoolCreateFlags::empty(),
            };
            let info = vk::DescriptorPoolCreateInfo::default()
                .flags(flags)
                .max_sets(Self::SETS_PER_POOL as u32)
                .pool_sizes(&sizes);
            // SAFETY: a plain creation, destroyed with `self`.
            self.pools.push(unsafe { self.device.raw.create_descriptor_pool(&info, None) }?);
        }
        self.sets_in_use += 1;
        let layouts = [layout];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(self.pools[pool])
            .set_layouts(&layouts);
        // SAFETY: the pool is ours alone, and the layout belongs to a live pipeline.
        Ok(unsafe { self.device.raw.allocate_descriptor_sets(&info) }?[0])
    }
}

impl Drop for DescriptorPools {
    fn drop(&mut self) {
        for (_, view) in self.views.drain(..) {
            // SAFETY: every frame that could use it has finished.
            self.device.retire(move |device| unsafe { device.raw.destroy_buffer_view(view, None) });
        }
        for pool in self.pools.drain(..) {
            // SAFETY: every frame that could use it has finished.
            self.device
                .retire(move |device| unsafe { device.raw.destroy_descriptor_pool(pool, None) });
        }
    }
}

/// The contents of one descriptor, which its write points to.
enum Descriptor {
    Image([vk::DescriptorImageInfo; 1]),
    Buffer([vk::DescriptorBufferInfo; 1]),
    TexelBuffer([vk::BufferView; 1]),
    AccelerationStructure([vk::AccelerationStructureKHR; 1]),
}

impl Frame<'_> {
    /// None if the binding is not of that kind, or is a placeholder.
    fn descriptor(&mut self, binding: Binding, kind: ResourceKind) -> Result<Option<Descriptor>> {
        Ok(Some(match (binding, kind) {
            (Binding::Buffer(slice), _) if slice.is_placeholder() => return Ok(None),
            (Binding::Image(image, _), ResourceKind::StorageImage) => {
                let info = vk::DescriptorImageInfo::default().image_view(image.view);
                Descriptor::Image([info.image_layout(ImageLayout::Storage.raw(false))])
            }
            (Binding::Image(image, mut sampling), ResourceKind::Texture) => {
                if let Sampling::Texture(sampler) | Sampling::Isotropic(sampler) = &mut sampling
                    && !image.desc.format.can_be_filtered(&self.device.limits)
                {
                    *sampler =
                        Sampler::new(Filter::Nearest, sampler.wrap, sampler.mipmaps.is_some());
                }
                Descriptor::Image([vk::DescriptorImageInfo {
                    sampler: self.device.sampler(sampling)?,
                    image_view: image.view,
                    image_layout: ImageLayout::ReadOnly.raw(image.desc.is_depth()),
                }])
            }
            (Binding::AccelerationStructure(structure), ResourceKind::AccelerationStructure) => {
                Descriptor::AccelerationStructure([structure.0])
            }
            (Binding::Buffer(slice), ResourceKind::TexelBuffer) => {
                Descriptor::TexelBuffer([self.slot.descriptors.view(slice)?])
            }
            (
                Binding::Buffer(BufferSlice { raw, offset, size }),
                ResourceKind::UniformBuffer | ResourceKind::StorageBuffer,
            ) => {
                Descriptor::Buffer([vk::DescriptorBufferInfo { buffer: raw, offset, range: size }])
            }
            _ => return Ok(None),
        }))
    }

    /// Fills one of a pipeline's sets, asking `find` for each resource that its shaders use.
    pub fn bind_set(
        &mut self,
        pipeline: &Pipeline,
        set: u32,
        find: impl Fn(NameId) -> Option<Binding>,
    ) -> Result<()> {
        let resources = || pipeline.resources.iter().filter(|resource| resource.set == set);
        if resources().next().is_none() {
            return Ok(());
        }
        let mut descriptors = SmallVec::<[Descriptor; DescriptorPools::DESCRIPTORS_PER_SET]>::new();
        for resource in resources() {
            let found = find(resource.id).map(|binding| self.descriptor(binding, resource.kind));
            descriptors.push(found.transpose()?.flatten().ok_or_else(|| {
                fault!(
                    "{} reads '{}', which its pass does not supply",
                    pipeline.name,
                    resource.name
                )
            })?);
        }
        let raw = self.slot.descriptors.allocate(pipeline.set_layouts[set as usize])?;
        let mut extension = vk::WriteDescriptorSetAccelerationStructureKHR::default();
        let mut extension = Some(&mut extension);
        let writes = resources().zip(&descriptors).map(|(resource, descriptor)| {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(raw)
                .dst_binding(resource.binding)
                .descriptor_type(descriptor_type(resource.kind));
            match descriptor {
                Descriptor::Image(info) => write.image_info(info),
                Descriptor::Buffer(info) => write.buffer_info(info),
                Descriptor::TexelBuffer(view) => write.texel_buffer_view(view),
                Descriptor::AccelerationStructure(handle) => {
                    let extension = extension.take().expect("a set has one acceleration structure");
                    *extension = extension.acceleration_structures(handle);
                    write.descriptor_count(1).push_next(extension)
                }
            }
        });
        let writes: SmallVec<[_; DescriptorPools::DESCRIPTORS_PER_SET]> = writes.collect();
        // SAFETY: the set is new, the writes cover and match its layout, and the frame is recording.
        unsafe {
            self.device.raw.update_descriptor_sets(&writes, &[]);
            self.device.raw.cmd_bind_descriptor_sets(
                self.slot.commands,
                pipeline.bind_point,
                pipeline.layout,
                set,
                &[raw],
                &[],
            );
        }
        Ok(())
    }
}
