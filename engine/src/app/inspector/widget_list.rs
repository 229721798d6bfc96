//! For tests of the window, which click on widgets by name: a file that says where each widget is.

use std::fs;
use std::path::PathBuf;

use egui::accesskit::TreeUpdate;

pub struct WidgetList {
    path: PathBuf,
    frames: u64,
}

impl WidgetList {
    pub fn if_wanted() -> Option<Self> {
        Some(Self { path: std::env::var_os("INKPOP_TEST_WIDGETS")?.into(), frames: 0 })
    }

    /// The frame's number, and then a line for each widget that has a name: its centre in pixels, and the name.
    pub fn write(&mut self, tree: &TreeUpdate, pixels_per_point: f32) {
        let line = |(_, node): &(_, egui::accesskit::Node)| {
            let (bounds, name) = (node.bounds()?, node.label().or(node.value())?);
            let [x, y] = [bounds.x0 + bounds.x1, bounds.y0 + bounds.y1]
                .map(|sum| sum / 2.0 * f64::from(pixels_per_point));
            Some(((x as i32, y as i32), name.replace('\n', " ")))
        };
        let mut widgets = Vec::from_iter(tree.nodes.iter().filter_map(line));
        widgets.sort();
        let text =
            String::from_iter(widgets.iter().map(|((x, y), name)| format!("{x} {y} {name}\n")));
        self.frames += 1;
        let draft = self.path.with_added_extension("new");
        fs::write(&draft, format!("frame {}\n{text}", self.frames))
            .and_then(|()| fs::rename(draft, &self.path))
            .ok();
    }
}
