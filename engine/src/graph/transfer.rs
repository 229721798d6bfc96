//! The passes that copy or fill resources, and have no shaders.

use glam::UVec2;

use super::compile::{Origin, Shape};
use super::{Buffer, Graph, Image};
use crate::gpu::{Access, BufferSlice, Format, ImageDesc};
use crate::shader::NameId;

impl Graph<'_> {
    /// The zeroing is timed with the passes called `pass`.
    pub fn zeroed_buffer(&mut self, pass: &'static str, name: &'static str, bytes: u64) -> Buffer {
        let mut buffer = self.buffer(name, bytes);
        self.pass(pass).copy_to_buffer("zeroed", &mut buffer).record(|recorder| {
            let zeroed = recorder.buffer(NameId::of("zeroed"));
            recorder.frame.zero_buffer(zeroed);
            Ok(())
        });
        buffer
    }

    /// An image for compute shaders to write, which is zeroed without becoming a colour target.
    pub fn zeroed_image(
        &mut self,
        pass: &'static str,
        name: &'static str,
        format: Format,
        size: UVec2,
    ) -> Image {
        let mut image = self.image(name, format, size);
        self.pass(pass).copy_to("zeroed", &mut image).record(|recorder| {
            let zeroed = recorder.image("zeroed");
            recorder.frame.zero_image(zeroed);
            Ok(())
        });
        image
    }

    /// Copies an image to a buffer that the host can read once the frame has finished.
    pub fn read_back(&mut self, image: &Image, to: BufferSlice) {
        let mut readback = self.import_buffer("readback", to, Access::HOST_READ);
        self.pass("readback").copy_from("image", image).copy_to_buffer("to", &mut readback).record(
            move |recorder| {
                let image = recorder.image("image");
                recorder.frame.read_image(image, to);
                Ok(())
            },
        );
    }

    /// Gives the first `bytes` of a buffer to `receive`, once the frame has finished.
    pub fn read_on_host(
        &mut self,
        pass: &'static str,
        buffer: &Buffer,
        bytes: u64,
        receive: impl FnOnce(&[u8]) + Send + 'static,
    ) {
        if !self.skips_host_reads {
            self.pass(pass).with_side_effects().copy_from_buffer("from", buffer).record(
                move |recorder| {
                    let from = recorder.buffer(NameId::of("from"));
                    recorder.frame.read_on_host(from.part(0, bytes), receive)
                },
            );
        }
    }

    /// Copies `size` pixels from a corner of one image to a corner of another.
    pub fn copy(
        &mut self,
        pass: &'static str,
        (from, from_corner): (&Image, UVec2),
        (to, to_corner): (&mut Image, UVec2),
        size: UVec2,
    ) {
        self.pass(pass).copy_from("from", from).copy_into("to", to).record(move |recorder| {
            let (from, to) = (recorder.image("from"), recorder.image("to"));
            recorder.frame.copy_image((from, from_corner), (to, to_corner), size);
            Ok(())
        });
    }

    /// A new image with the same contents.
    pub fn duplicate(&mut self, pass: &'static str, name: &'static str, image: &Image) -> Image {
        let mut copy = self.image(name, image.desc.format, image.desc.size);
        self.copy(pass, (image, UVec2::ZERO), (&mut copy, UVec2::ZERO), image.desc.size);
        copy
    }

    /// Copies the first `bytes` of one buffer to another.
    pub fn copy_buffer(&mut self, pass: &'static str, from: &Buffer, to: &mut Buffer, bytes: u64) {
        self.pass(pass).copy_from_buffer("from", from).copy_to_buffer("to", to).record(
            move |recorder| {
                let [from, to] = ["from", "to"].map(|name| recorder.buffer(NameId::of(name)));
                recorder.frame.copy_buffer(from.part(0, bytes), to);
                Ok(())
            },
        );
    }

    /// A new image with the contents of `source` stretched over it, and any mipmaps generated.
    pub fn blit(&mut self, pass: &'static str, source: &Image, desc: ImageDesc) -> Image {
        let name = self.resources[source.resource].name;
        let mut copy = Image {
            resource: self.declare(name, Shape::Image(desc), Origin::Transient, None),
            desc,
        };
        self.pass(pass).copy_from("from", source).copy_to("to", &mut copy).record(
            move |recorder| {
                let (from, to) = (recorder.image("from"), recorder.image("to"));
                recorder.frame.blit((from, 0), (to, 0));
                if desc.levels > 1 {
                    recorder.frame.generate_levels(to, 1, Access::COPY_TO);
                }
                Ok(())
            },
        );
        copy
    }
}
