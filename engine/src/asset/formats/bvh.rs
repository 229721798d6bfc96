//! Reads Biovision (BVH) motion capture: a skeleton, and a row of numbers for each frame.

use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use crate::asset::{Channel, Clip, KeyInterpolation, Model, ModelNode, ModelScene, Track};
use crate::budget::Reservation;
use crate::diagnostic::{Error, Result, ensure, fault};
use crate::files::decode_text_lossy;
use crate::watch::Watch;

const CHANNELS: [&str; 6] =
    ["Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation", "Zrotation"];

/// The words of a text, each with its line.
struct Words<'a> {
    all: Peekable<Box<dyn Iterator<Item = (usize, &'a str)> + 'a>>,
    line: usize,
}

impl<'a> Words<'a> {
    fn new(text: &'a str) -> Self {
        let words = (1_usize..)
            .zip(text.lines())
            .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
        Self { all: (Box::new(words) as Box<dyn Iterator<Item = _>>).peekable(), line: 1 }
    }

    fn read<T>(&mut self, expected: &str, parse: impl Fn(&'a str) -> Option<T>) -> Result<T> {
        let word = self.all.next().inspect(|word| self.line = word.0).map(|word| word.1);
        word.and_then(parse).ok_or_else(|| {
            let found = word.map_or("the end of the file".into(), |word| {
                format!("'{:.40}'", word.escape_debug().to_string())
            });
            self.fault(&format!("expected {expected}, and found {found}"))
        })
    }

    fn fault(&self, problem: &str) -> Error {
        fault!("line {}: {problem}; export it again", self.line)
    }

    fn choice(&mut self, names: &[&str]) -> Result<usize> {
        let is = |word: &str, name: &str| word.trim_end_matches(':').eq_ignore_ascii_case(name);
        self.read(&names.join(" or "), |word| names.iter().position(|name| is(word, name)))
    }

    fn number(&mut self) -> Result<f32> {
        self.read("a number", |word| word.parse().ok().filter(|number: &f32| number.abs() < 1e9))
    }

    /// A name may hold spaces, so it runs to the brace.
    fn name(&mut self) -> Result<String> {
        let words =
            std::iter::from_fn(|| self.all.next_if(|word| word.1 != "{" && word.0 == self.line));
        let name = Vec::from_iter(words.map(|word| word.1)).join(" ");
        self.choice(&["{"]).map(|_| name)
    }
}

/// The nodes, and for each its channels as indices into [`CHANNELS`].
fn skeleton(words: &mut Words) -> Result<(Vec<ModelNode>, Vec<Vec<usize>>)> {
    words.choice(&["HIERARCHY"])?;
    let (mut nodes, mut channels, mut open) = (Vec::<ModelNode>::new(), Vec::new(), None::<usize>);
    loop {
        let choices: &[&str] = if open.is_some() {
            &["JOINT", "End", "OFFSET", "CHANNELS", "}"]
        } else {
            &["ROOT", "MOTION"]
        };
        match (choices[words.choice(choices)?], open) {
            ("MOTION", _) => return Ok((nodes, channels)),
            ("}", Some(node)) => open = nodes[node].parent,
            ("OFFSET", Some(node)) => {
                nodes[node].rest.position =
                    Vec3::new(words.number()?, words.number()?, words.number()?)
            }
            ("CHANNELS", Some(node)) => {
                let count = words.read("a count of channels", |word| {
                    word.parse().ok().filter(|&count: &u8| count <= 6)
                })?;
                channels[node] =
                    (0..count).map(|_| words.choice(&CHANNELS)).collect::<Result<_>>()?;
            }
            (keyword, parent) => {
                let name = words.name()?;
                open = Some(nodes.len());
                nodes.push(ModelNode {
                    name: if keyword == "End" { String::new() } else { name },
                    parent,
                    ..ModelNode::default()
                });
                channels.push(Vec::new());
            }
        }
    }
}

fn motion(words: &mut Words, nodes: &[ModelNode], channels: &[Vec<usize>]) -> Result<Clip> {
    words.choice(&["Frames"])?;
    let frames: usize =
        words.read("a count of frames", |word| word.parse().ok().filter(|&count| count > 0))?;
    words.choice(&["Frame"]).and_then(|_| words.choice(&["Time"]))?;
    let interval: f32 = words.read("the seconds of a frame", |word| {
        word.parse().ok().filter(|seconds| (1e-5..1e3).contains(seconds))
    })?;
    let moved = Vec::from_iter((0..nodes.len()).filter(|&node| !channels[node].is_empty()));
    ensure!(!moved.is_empty(), "its joints have no channels; export it again");
    let reservation =
        Reservation::new(frames.saturating_mul(moved.len() * size_of::<[Vec4; 2]>()))?;
    let mut keys = vec![(Vec::new(), Vec::new()); moved.len()];
    for _ in 0..frames {
        for (&node, (positions, rotations)) in moved.iter().zip(&mut keys) {
            let (mut position, mut rotation) = (nodes[node].rest.position, Quat::IDENTITY);
            for &channel in &channels[node] {
                match (channel, words.number()?) {
                    (0..3, value) => position[channel] = value,
                    (_, degrees) => {
                        rotation *=
                            Quat::from_axis_angle(Vec3::AXES[channel - 3], degrees.to_radians())
                    }
                }
            }
            positions.extend(
                channels[node].iter().any(|&channel| channel < 3).then_some(position.extend(0.0)),
            );
            rotations.push(Vec4::from(rotation));
        }
    }
    let times: Arc<[f32]> = (0..frames).map(|frame| frame as f32 * interval).collect();
    let lists = moved.iter().zip(keys).flat_map(|(&node, keys)| {
        [(Channel::Position(node), keys.0), (Channel::Rotation(node), keys.1)]
    });
    let track = |(channel, values): (_, Vec<Vec4>)| Track {
        channel,
        interpolation: KeyInterpolation::Linear,
        times: times.clone(),
        values: values.into(),
    };
    let tracks = lists.filter(|list| !list.1.is_empty()).map(track).collect();
    Ok(Clip {
        name: String::new(),
        seconds: times[frames - 1],
        tracks,
        root_path: None,
        reservation,
    })
}

pub fn load(path: &Path, name: &str, watch: &Watch) -> Result<Model> {
    let text = decode_text_lossy(&watch.read(path)?);
    let words = &mut Words::new(&text);
    let (nodes, channels) = skeleton(words)?;
    let clip = Clip {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        ..motion(words, &nodes, &channels)?
    };
    let roots = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    let scenes = vec![ModelScene { name: String::new(), roots }];
    Ok(Model {
        name: name.into(),
        format: "BVH".into(),
        nodes,
        scenes,
        clips: vec![clip.into()],
        ..Model::default()
    })
}
