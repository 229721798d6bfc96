//! Files that hold a picture in parts: a multi-layer EXR, a PSD, and the matte of a named object.

mod exr_file;
mod mattes;
mod psd_file;
mod stack;

use glam::Vec4;
use half::f16;

use self::mattes::Coverage;
pub use self::mattes::check_matte_name;
use self::stack::Stack;
use super::fingerprint::Fingerprint;
use super::offscreen_renderer::{OffscreenRenderer, PictureId};
use crate::app::interrupt::Interrupt;
use crate::diagnostic::Result;
use crate::render::{DebugView, Encoding, Shot};
use crate::script::World;

/// Draws views of one picture, and waits for each.
pub struct LayerRenderer<'a> {
    pub offscreen: &'a mut OffscreenRenderer,
    pub world: &'a World,
    pub shot: Shot,
    pub interrupt: &'a Interrupt,
}

impl LayerRenderer<'_> {
    fn bytes(&mut self, shot: &Shot) -> Result<Vec<u8>> {
        self.interrupt.check()?;
        self.offscreen.draw(&self.world.scene, shot, PictureId::default(), |_| Ok(()))?;
        Ok(self.offscreen.finish()?.map(|picture| picture.pixels).unwrap_or_default())
    }

    fn floats(&mut self, shot: Shot) -> Result<Vec<Vec4>> {
        Ok(bytemuck::pod_collect_to_vec(&self.bytes(&Shot { encoding: Encoding::Floats, ..shot })?))
    }

    /// Linear and premultiplied.
    fn view(&mut self, debug_view: DebugView) -> Result<Vec<Vec4>> {
        self.floats(Shot { debug_view, ..self.shot })
    }

    pub fn exr(&mut self, fingerprint: Fingerprint) -> Result<Vec<u8>> {
        let stack = Stack::draw(self)?;
        let data = exr_file::Data {
            picture: self.view(DebugView::Final)?,
            motion: self.view(DebugView::Motion)?,
            depth: self.view(DebugView::Depth)?,
            coverage: Coverage::draw(self)?,
        };
        exr_file::encode(self.shot.size, &stack, &data, self.world, fingerprint)
    }

    pub fn psd(&mut self) -> Result<Vec<u8>> {
        let (stack, shot) = (Stack::draw(self)?, self.shot);
        let picture = self.bytes(&Shot { encoding: Encoding::Srgb8, ..shot })?;
        Ok(psd_file::encode(shot.size, &stack, picture, shot.transparent))
    }

    /// Pixels in the shot's encoding, whose values are the share of each that the object covers.
    pub fn matte(&mut self, name: &str) -> Result<Vec<u8>> {
        let (shares, shot) = (Coverage::draw(self)?.matte(self.world, name), self.shot);
        let mut pixels = Vec::new();
        for share in shares {
            let pixel = if shot.transparent {
                Vec4::ONE.with_w(share)
            } else {
                Vec4::splat(share).with_w(1.0)
            };
            match shot.encoding {
                Encoding::Srgb8 => {
                    pixels.extend(pixel.to_array().map(|one| (one * 255.0).round() as u8))
                }
                Encoding::Srgb16 => pixels.extend(
                    pixel
                        .to_array()
                        .iter()
                        .flat_map(|one| ((one * 65_535.0).round() as u16).to_ne_bytes()),
                ),
                _ => pixels.extend(
                    [share, share, share, pixel.w]
                        .iter()
                        .flat_map(|&one| f16::from_f32(one).to_ne_bytes()),
                ),
            }
        }
        Ok(pixels)
    }
}
