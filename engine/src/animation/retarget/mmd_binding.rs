//! Ties a motion's tracks to an MMD model's bones and morphs, by name.

use std::collections::HashMap;

use encoding_rs::SHIFT_JIS;

use crate::asset::formats::mmd::names::{EXPRESSIONS, folded};
use crate::asset::formats::mmd::reader::shift_jis;
use crate::asset::{AnimatedProperty, Channel, Clip, Model, Track, distinct};
use crate::diagnostic::{Result, ensure, listed, warn_once};

/// How much of a name a key has room for, by its kind.
const FIELD_BYTES: [usize; 2] = [20, 15];

/// A whole name comes before one that is cut, and the first before a namesake.
fn index<'a>(names: impl Iterator<Item = &'a str> + Clone) -> HashMap<String, usize> {
    let cut = |name: &str, bytes: usize| {
        let encoded = SHIFT_JIS.encode(name).0;
        shift_jis(&encoded[..bytes.min(encoded.len())])
    };
    let mut index = HashMap::new();
    let whole = names.clone().map(str::to_owned).enumerate();
    let parts = FIELD_BYTES
        .into_iter()
        .flat_map(|bytes| names.clone().map(move |name| cut(name, bytes)).enumerate());
    for (place, name) in whole.chain(parts) {
        index.entry(folded(&name)).or_insert(place);
    }
    index
}

/// The nodes come from `skeleton`, and the morphs and expressions from `face`.
pub fn bind(clip: &Clip, motion: &Model, skeleton: &Model, face: &Model) -> Result<Clip> {
    let (nodes, morphs) = (index(skeleton.node_names()), index(face.morph_names()));
    let (mut tracks, mut lacking) = (Vec::new(), Vec::new());
    for track in &clip.tracks {
        let with = |channel| Track { channel, ..track.clone() };
        let (name, bound) = match track.channel {
            Channel::Position(node) | Channel::Rotation(node) | Channel::Ik(node) => {
                let name = &motion.nodes[node].name;
                let bind = |&bound: &usize| match track.channel {
                    Channel::Position(_) => {
                        track.shifted(bound, skeleton.nodes[bound].rest.position)
                    }
                    Channel::Rotation(_) => with(Channel::Rotation(bound)),
                    _ => with(Channel::Ik(bound)),
                };
                (name, nodes.get(&folded(name)).map(bind))
            }
            Channel::Morph(morph) => {
                let name = &motion.morphs[morph].name;
                let expression = EXPRESSIONS.iter().find(|one| one.1 == name);
                let expression = expression.and_then(|one| face.expression_named(one.0));
                let morph = morphs.get(&folded(name)).copied().map(Channel::Morph);
                (name, morph.or(expression.map(Channel::Expression)).map(with))
            }
            // Motions switch physics off for many bones that a model need not have.
            Channel::Property(AnimatedProperty::Physics(node)) => {
                let bound = nodes.get(&folded(&motion.nodes[node].name));
                tracks.extend(
                    bound.map(|&bound| with(Channel::Property(AnimatedProperty::Physics(bound)))),
                );
                continue;
            }
            Channel::Property(AnimatedProperty::Visible) => {
                tracks.push(track.clone());
                continue;
            }
            _ => continue,
        };
        match bound {
            // The camera's and the light's nodes have no names.
            _ if name.is_empty() => {}
            Some(track) => tracks.push(track),
            None => lacking.push(&**name),
        }
    }
    let (lacking, file, model) = (distinct(lacking.into_iter()), &motion.name, &face.name);
    ensure!(
        !tracks.is_empty() || lacking.is_empty() || !motion.morphs.is_empty(),
        "'{file}' moves nothing that '{model}' has; name the model's bones as it does: {}",
        listed(&lacking)
    );
    if !lacking.is_empty() {
        let (count, names) = (lacking.len(), listed(&lacking));
        warn_once(format_args!(
            "'{model}' lacks {count} of the bones and morphs that '{file}' moves: {names}"
        ));
    }
    Ok(Clip { name: clip.name.clone(), seconds: clip.seconds, tracks, ..Clip::default() })
}
