//! The window's screenshots.

use std::path::{Path, PathBuf};

use crate::app::export::image_files::Layout;
use crate::app::export::offscreen_renderer::draw_to_completion;
use crate::app::live::Live;
use crate::diagnostic::{Result, fault};
use crate::files;
use crate::gpu::{Buffer, Gpu, Memory};
use crate::render::{Antialiasing, Shot};

/// Saves the picture under an unused name, without the overlay and at the quality of `inkpop
/// render`.
pub fn save_screenshot(gpu: &mut Gpu, live: &mut Live, shot: &Shot) -> Result<PathBuf> {
    let playback = live.playback.as_mut().ok_or_else(|| fault!("there is no picture to save"))?;
    let (bytes, shot) =
        (shot.encoding.bytes(shot.size), Shot { antialiasing: Antialiasing::Samples(8), ..*shot });
    let readback = Buffer::new(&gpu.device, "screenshot", bytes as u64, Memory::Readback)?;
    let scene = &playback.script.world().scene;
    let drawn = draw_to_completion(gpu, &mut live.renderer, scene, &shot, &readback, |_| Ok(()));
    live.renderer.start_again();
    gpu.drain().and(drawn)?;
    let path = files::unused_name(Path::new("inkpop.png"));
    let layout = Layout { size: shot.size, encoding: shot.encoding, keeps_alpha: false };
    layout.write(&path, readback.mapped()[..bytes].to_vec(), None).map(|()| path)
}
