//! `inkpop shaders`: what the driver makes of a scene's shaders.

use std::fmt::Write;
use std::path::Path;

use crate::app::cli::{Common, Shaders};
use crate::app::playback::{Playback, STEPS_PER_SECOND};
use crate::app::{print, print_json};
use crate::diagnostic::Result;
use crate::files;
use crate::gpu::{Device, Format, GpuOptions, ShaderStatistics};
use crate::render::{self, Antialiasing, PipelineReport, Shot, WarmUp};
use crate::script::Script;

pub fn list(options: &Shaders, gpu: &GpuOptions) -> Result<()> {
    let reports = reports(&options.common, options.time, options.transparent, gpu)?;
    if let Some(folder) = &options.spirv {
        write_spirv(folder, &reports)?;
    }
    if !have_statistics(&reports) {
        eprintln!("this driver reports no registers, instructions or spills");
    }
    if options.json { print_json(&reports) } else { print(&table(&reports)) }
}

pub fn reports(
    common: &Common,
    time: f64,
    transparent: bool,
    gpu: &GpuOptions,
) -> Result<Vec<PipelineReport>> {
    let mut playback = Playback::new(Script::load(&common.script_options(None))?, STEPS_PER_SECOND);
    playback.show_at(time)?;
    let scene = &mut playback.script.world().scene;
    scene.update_transforms();
    let compiler = render::compiler(common.shader_folder().as_deref(), common.watch())?;
    let shot = Shot { transparent, ..common.shot(scene.viewpoint(), Antialiasing::Fast) };
    let warm_up = WarmUp::with_tools(scene, &shot, Format::Rgba8, &compiler)?;
    let device = Device::open(&GpuOptions { shader_statistics: true, ..gpu.clone() }, None)?;
    warm_up.report(&device, compiler)
}

fn have_statistics(reports: &[PipelineReport]) -> bool {
    reports.iter().any(|report| !report.statistics.is_empty())
}

/// Each file is named after its pipeline's number and its stage's source, as in `12-mesh.vert.spv`.
fn write_spirv(folder: &Path, reports: &[PipelineReport]) -> Result<()> {
    for (number, report) in reports.iter().enumerate() {
        for (shader, code) in report.shaders.iter().zip(&report.spirv) {
            let name = shader.rsplit('/').next().unwrap_or(shader);
            files::write_whole(
                &folder.join(format!("{number}-{name}.spv")),
                bytemuck::cast_slice(code),
            )?;
        }
    }
    Ok(())
}

/// A row for each pipeline. Where the driver reports on its stages, their numbers are side by side.
pub fn table(reports: &[PipelineReport]) -> String {
    let mut text = String::new();
    let mut row = |[number, pass, textures, registers, instructions, spills, shader]: [&str; 7]| {
        writeln!(text, "{number:>4}  {pass:<20}{textures:>8}{registers:>12}{instructions:>14}{spills:>8}  {shader}").ok();
    };
    row(["", "pass", "textures", "registers", "instructions", "spills", "shader"]);
    for (number, report) in reports.iter().enumerate() {
        let column = |value: fn(&ShaderStatistics) -> Option<f64>| {
            let values = report.statistics.iter().filter_map(value).map(|value| value.to_string());
            Some(Vec::from_iter(values).join("/"))
                .filter(|all| !all.is_empty())
                .unwrap_or("-".into())
        };
        let names = report.shaders.last().copied().into_iter().chain(report.user_shader.as_deref());
        row([
            &number.to_string(),
            report.pass,
            &report.textures.to_string(),
            &column(ShaderStatistics::registers),
            &column(ShaderStatistics::instructions),
            &column(ShaderStatistics::spills),
            &Vec::from_iter(names).join(" with "),
        ]);
    }
    text
}
