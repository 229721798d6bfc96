//! `inkpop face-map`.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageBuffer, ImageFormat};

use super::inspect::open;
use crate::app::cli::Allow;
use crate::asset::character::face_guide;
use crate::diagnostic::{Error, ErrorKind, Result, fault};
use crate::files;
use crate::files::ends_in;

pub fn export(path: &Path, output: &Path, guide: Option<&Path>, allow: &Allow) -> Result<()> {
    if let Some(file) = guide.into_iter().chain([output]).find(|file| !ends_in(file, &["png"])) {
        let advice = format!("'{}' is written as a PNG, so end its name with .png", file.display());
        return Err(Error::new(ErrorKind::Usage, advice));
    }
    let model = open(path, allow)?;
    let character = model.character.as_ref().ok_or_else(|| {
        fault!("'{}' has no face map, because it is not a humanoid with a face", path.display())
    })?;
    let map = &character.face_map().image;
    let levels = ImageBuffer::from_raw(map.size.x, map.size.y, map.levels());
    write(output, levels.map(DynamicImage::ImageLuma16))?;
    eprintln!("wrote {0}; use it as ink.model {{ ..., face_map = \"{0}\" }}", output.display());
    if let Some((guide, texels)) = guide.and_then(|guide| Some((guide, face_guide(&model)?))) {
        let texels = texels.into_flattened();
        write(
            guide,
            ImageBuffer::from_raw(map.size.x, map.size.y, texels).map(DynamicImage::ImageRgba8),
        )?;
        eprintln!("wrote {}", guide.display());
    }
    Ok(())
}

/// Never overwrites, because the file there may be the retouched one.
fn write(path: &Path, image: Option<DynamicImage>) -> Result<()> {
    let mut file = Cursor::new(Vec::new());
    let encoded =
        image.expect("it has a texel for each place").write_to(&mut file, ImageFormat::Png);
    encoded.map_err(|error| files::cannot_write(path, error))?;
    files::write_new(path, file.get_ref())
}
