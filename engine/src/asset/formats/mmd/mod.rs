//! Reads MikuMikuDance's models (PMD, PMX), motions (VMD) and poses (VPD).

mod bodies;
pub mod document;
mod materials;
mod meshes;
mod motion;
pub mod names;
mod pmd;
mod pmx;
pub mod reader;
pub mod skeleton;
mod toons;
mod vmd;
mod vpd;

use std::path::Path;

use self::materials::TextureSearch;
use self::reader::Reader;
use crate::asset::progress::Job;
use crate::asset::{Library, Model, ModelNode, ModelScene, Origin};
use crate::diagnostic::{Result, fault};
use crate::watch::Watch;

pub const EXTENSIONS: [&str; 4] = ["pmd", "pmx", "vmd", "vpd"];

pub fn load(path: &Path, name: &str, library: &Library, watch: &Watch, job: &Job) -> Result<Model> {
    let bytes = watch.read(path)?;
    let reader = &mut Reader(&bytes);
    let mut model = Model { name: name.into(), ..Model::default() };
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    if bytes.starts_with(pmx::MARK) || bytes.starts_with(pmd::MARK) {
        let mut file = if bytes.starts_with(pmx::MARK) {
            pmx::read(reader, name)
        } else {
            pmd::read(reader, name)
        }?;
        file.check()?;
        skeleton::build(&mut file, &mut model)?;
        let beside = TextureSearch { name, folder: &path.with_file_name(""), library, watch };
        model.materials = materials::build(&file.materials, &beside, job)?;
        model.nodes.push(ModelNode {
            name: "mesh".into(),
            primitives: meshes::build(&file, &model.materials)?.into(),
            skin: model.skins.first().map(|_| 0),
            ..ModelNode::default()
        });
        let terms = [("title".into(), file.title), ("comment".into(), file.comment)];
        model.licence = terms.into_iter().filter(|term| !term.1.is_empty()).collect();
        (model.format, model.origin) = (file.format, Origin::MmdModel);
    } else if bytes.starts_with(vmd::MARK) {
        vmd::read(reader, name)?.fill(&mut model, "VMD", &title)?;
    } else if let Some(pose) = vpd::read(&bytes) {
        pose?.fill(&mut model, "VPD", &title)?;
    } else {
        return Err(fault!(
            "it does not start as a PMD, PMX, VMD or VPD file does; unpack or download it again"
        ));
    }
    let roots = (0..model.nodes.len()).filter(|&node| model.nodes[node].parent.is_none());
    model.scenes = vec![ModelScene { name: String::new(), roots: roots.collect() }];
    Ok(model)
}
