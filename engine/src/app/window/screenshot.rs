//! The window's screenshots.

use std::path::{Path, PathBuf};

use crate::app::export::image_files::Layout;
use crate::app::live::Live;
use crate::diagnostic::Result;
use crate::files;
use crate::gpu::Gpu;
use crate::render::{Antialiasing, Shot};

/// Saves the picture under an unused name, without the overlay and at the quality of `inkpop
/// render`.
pub fn save_screenshot(gpu: &mut Gpu, live: &mut Live, shot: &Shot) -> Result<PathBuf> {
    let pixels = live.capture(gpu, &Shot { antialiasing: Antialiasing::Samples(8), ..*shot })?;
    let path = files::unused_name(Path::new("inkpop.png"));
    let layout = Layout { size: shot.size, encoding: shot.encoding, keeps_alpha: false };
    layout.write(&path, pixels, None).map(|()| path)
}
