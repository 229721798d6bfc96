//! `cargo bench --bench rays`: camera rays a second, each with its hit shaded, as the triangles grow.

use inkpop::app::bench::Subject;
use inkpop::diagnostic::Result;

const RAYS: f64 = 1280.0 * 720.0;
const FRAMES: usize = 7;

fn main() -> Result<()> {
    println!("| Triangles | ms | Million rays a second |\n|---|---|---|");
    for segments in [10, 32, 100, 316, 900] {
        let words =
            format!("benches/scenes/ball.lua --aa off --raytrace=camera --set segments={segments}");
        let mut subject = Subject::from_args(&Vec::from_iter(words.split(' ')))?;
        let mut times = Vec::new();
        for _ in 0..FRAMES {
            times.extend(subject.frame()?.passes.time_in("rays"));
        }
        times.sort();
        let (triangles, seconds) = (segments * (segments - 2), times[FRAMES / 2].as_secs_f64());
        println!("| {triangles} | {:.0} | {:.1} |", seconds * 1e3, RAYS / seconds / 1e6);
    }
    Ok(())
}
