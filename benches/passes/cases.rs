//! The scenes of the benchmark, and what is timed in each.

use inkpop::app::bench::Subject;
use inkpop::diagnostic::Result;

pub struct Case {
    pub name: &'static str,
    /// The arguments for `inkpop bench`, separated by spaces, with paths from the project's root.
    pub words: &'static str,
    pub passes: &'static str,
    pub stages: &'static str,
}

pub const CASES: [Case; 21] = [
    Case {
        name: "duel",
        words: "benches/scenes/duel.lua --aa off",
        passes: "gbuffer classify lighting output",
        stages: "",
    },
    Case {
        name: "lights-64",
        words: "benches/scenes/lights.lua --aa off",
        passes: "gbuffer light_bins lighting",
        stages: "",
    },
    Case {
        name: "lights-1024",
        words: "benches/scenes/lights.lua --aa off --set lights=1024",
        passes: "light_bins lighting",
        stages: "lights",
    },
    Case {
        name: "crowd",
        words: "benches/scenes/crowd.lua --aa off",
        passes: "skin shadows gbuffer",
        stages: "transforms upload record",
    },
    Case {
        name: "field",
        words: "benches/scenes/field.lua --aa off",
        passes: "edges trace ink",
        stages: "tweens transforms cull",
    },
    Case {
        name: "demo",
        words: "",
        passes: "upload occlusion pop forward_bins forward smooth show_through sprites bloom duel/health.frag text",
        stages: "script physics materials sprites submit",
    },
    Case {
        name: "extras",
        words: "benches/scenes/extras.lua",
        passes: "atlas hull_mask hull_coverage transparent selection overlay",
        stages: "",
    },
    Case {
        name: "ghosts",
        words: "benches/scenes/ghosts.lua",
        passes: "translucent_shadows fade translucent_ink peel",
        stages: "",
    },
    Case {
        name: "sketchbook",
        words: "scripts/sketchbook.lua",
        passes: "sky forward chains strokes ribbons paper",
        stages: "",
    },
    Case {
        name: "portrait",
        words: "assets/duel/ember.glb --look anime --framing bust",
        passes: "fringe_shadow forward lighting shadows",
        stages: "",
    },
    Case {
        name: "page",
        words: "benches/scenes/page.lua",
        passes: "canny grade palette",
        stages: "",
    },
    Case { name: "highlights", words: "scripts/highlights.lua", passes: "forward", stages: "" },
    Case {
        name: "cornell",
        words: "scripts/cornell.lua",
        passes: "glass_shadows probe mirror glass",
        stages: "cull record",
    },
    Case {
        name: "grass",
        words: "scripts/examples/grass.lua",
        passes: "grass/plant.comp gbuffer",
        stages: "cull record",
    },
    Case {
        name: "flock",
        words: "scripts/examples/flock.lua",
        passes: "buffers flock/count.comp flock/steer.comp",
        stages: "",
    },
    Case { name: "panels", words: "scripts/examples/panels.lua", passes: "viewport", stages: "" },
    Case {
        name: "monitor",
        words: "benches/scenes/monitor.lua",
        passes: "camera motion lit",
        stages: "",
    },
    Case {
        name: "traced",
        words: "scripts/cornell.lua --raytrace",
        passes: "bounce bounce_blur rays ray_ink",
        stages: "",
    },
    Case {
        name: "film",
        words: "benches/scenes/duel.lua --aa 2",
        passes: "accumulate readback",
        stages: "",
    },
    Case {
        name: "film",
        words: "benches/scenes/film.lua --aa off",
        passes: "holdouts motion_blur depth_of_field dissolve light_shafts diffusion impact",
        stages: "",
    },
    Case {
        name: "poster",
        words: "benches/scenes/duel.lua --aa off --size 8192x2064",
        passes: "assemble",
        stages: "",
    },
];

impl Case {
    /// Loads the case and warms it up. `more` holds further flags.
    pub fn load(&self, more: &[&str]) -> Result<Subject> {
        let words: Vec<&str> = self.words.split_whitespace().chain(more.iter().copied()).collect();
        let mut subject = Subject::from_args(&words)?;
        subject.is_transparent = self.passes.contains("holdouts");
        if self.passes.contains("readback") {
            subject.read_back()?;
        }
        if self.passes.contains("overlay") {
            let (context, overlay) = (egui::Context::default(), &mut subject.renderer.overlay);
            let output = context.run_ui(Default::default(), |ui| {
                (0..30).for_each(|_| _ = ui.button("A row of an inspector"))
            });
            overlay.update_textures(output.textures_delta);
            (overlay.primitives, overlay.pixels_per_point) =
                (context.tessellate(output.shapes, 1.0), 1.0);
            (overlay.places_picture, overlay.selected_draws) = (true, vec![0, 1]);
        }
        Ok(subject)
    }
}
