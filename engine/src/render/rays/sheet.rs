//! The textures that rays see, packed into one image, since a hit may be on any material.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{ImageBuffer, Rgba, RgbaImage, imageops};

use crate::asset::{self, Filter, Map, Wrap};
use crate::diagnostic::Result;
use crate::gpu::{Access, BufferSlice, Format, Frame, Image, ImageDesc, ImageRef};
use crate::render::materials::Materials;
use crate::render::shared::SheetPlace;
use crate::render::table::Table;

/// In the order of `include/hit.glsl`.
const MAPS: [Map; 3] = [Map::Base, Map::Shade, Map::Emission];
/// All are halved until they fit.
const SIDE: u32 = 4096;

#[derive(Default)]
pub struct Sheet {
    /// Each image's corner and size, by its id.
    places: HashMap<u64, [UVec2; 2]>,
    image: Option<Image>,
    table: Table,
}

/// In shelves, from the tallest to the lowest. Also gives the size that they take.
fn pack(images: &[&Arc<asset::Image>], halvings: u32) -> (HashMap<u64, [UVec2; 2]>, UVec2) {
    let (mut places, mut cursor, mut used) = (HashMap::new(), UVec2::ZERO, UVec2::ONE);
    for image in images {
        let size = (image.size >> halvings).max(UVec2::ONE);
        if cursor.x + size.x > SIDE {
            cursor = UVec2::new(0, used.y);
        }
        places.insert(image.id, [cursor, size]);
        used = used.max(cursor + size);
        cursor.x += size.x;
    }
    (places, used)
}

impl Sheet {
    /// The image, and a table with a row for each map of each material.
    pub fn upload(
        &mut self,
        frame: &mut Frame,
        materials: &Materials,
    ) -> Result<(ImageRef, BufferSlice)> {
        let textures =
            materials.styles.iter().flat_map(|style| MAPS.map(|map| &style.maps[map as usize]));
        let mut images: Vec<_> = textures.flatten().map(|texture| &texture.image).collect();
        images.sort_by_key(|image| (std::cmp::Reverse(image.size.y), image.id));
        images.dedup_by_key(|image| image.id);
        let image = match self
            .image
            .take()
            .filter(|_| images.iter().all(|one| self.places.contains_key(&one.id)))
        {
            Some(image) => image,
            None => self.draw(frame, &images)?,
        };
        let rows = materials.routes.iter().flat_map(|route| {
            let style = &materials.styles[route.style as usize];
            let placements = style.placements();
            MAPS.map(|map| {
                let Some(texture) = &style.maps[map as usize] else { return SheetPlace::default() };
                let ([corner, size], placement) =
                    (self.places[&texture.image.id], placements[map as usize]);
                let period = |wrap| match wrap {
                    Wrap::Clamp => 0.0,
                    Wrap::Repeat => 1.0,
                    Wrap::Mirror => 2.0,
                };
                SheetPlace {
                    to_u: placement.u,
                    to_v: placement.v,
                    offset: placement.offset,
                    periods: texture.sampler.wrap.map(period).into(),
                    corner: corner.as_vec2(),
                    size: size.as_vec2(),
                    is_blocky: (texture.sampler.magnify == Filter::Nearest).into(),
                    pad: 0.0,
                    pad_end: Vec2::ZERO,
                }
            })
        });
        let table = self.table.write(frame, "textures for rays", &Vec::from_iter(rows))?;
        Ok((self.image.insert(image).reference(), table))
    }

    fn draw(&mut self, frame: &mut Frame, images: &[&Arc<asset::Image>]) -> Result<Image> {
        let packings = (0..u32::BITS).map(|halvings| pack(images, halvings));
        let (places, size) =
            packings.into_iter().find(|one| one.1.max_element() <= SIDE).unwrap_or_default();
        let mut sheet = RgbaImage::new(size.x, size.y);
        for image in images {
            let [corner, size] = places[&image.id];
            let whole =
                ImageBuffer::<Rgba<u8>, _>::from_raw(image.size.x, image.size.y, &image.texels[..]);
            let shrunk = whole
                .filter(|_| size != image.size)
                .map(|whole| imageops::thumbnail(&whole, size.x, size.y));
            let rows = shrunk.as_deref().unwrap_or(&image.texels).chunks(4 * size.x as usize);
            let stride = 4 * sheet.width() as usize;
            for (row, to) in rows.zip(sheet.chunks_mut(stride).skip(corner.y as usize)) {
                to[4 * corner.x as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let usage = Access::SHADER_READ | Access::COPY_TO | Access::COPY_FROM;
        let image = Image::new(
            frame.device,
            "ray textures",
            ImageDesc::new(Format::Rgba8Srgb, size),
            usage,
        )?;
        frame.upload_texture(image.reference(), &sheet)?;
        self.places = places;
        Ok(image)
    }
}
