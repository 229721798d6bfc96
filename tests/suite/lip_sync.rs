//! Lip sync, on speech from espeak-ng.

use std::process::Command;

use crate::harness::{Folder, Outcome, ROOT};

const VOWELS: [&str; 5] = ["aa", "ih", "ou", "ee", "oh"];

/// The weights of Ember's vowels at each step of four seconds.
fn mouth(folder: &Folder, voice: &str, words: &str) -> Vec<[f32; 5]> {
    let mut speak = Command::new("espeak-ng");
    Outcome::of(
        speak.args(["-v", voice, "-s", "120", "-w"]).arg(folder.path("speech.wav")).arg(words),
    )
    .expect(0, &[]);
    folder.scene(&format!(
        "local ember = ink.model {{ [[{ROOT}/assets/duel/ember.glb]], look = false, visible = false, lip_sync = ink.sound {{ 'speech.wav', delay = 0.2 }} }}
        function ink.update()
          local function weight(name) return ember:morph(name).weight end
          print(weight 'aa', weight 'ih', weight 'ou', weight 'ee', weight 'oh')
        end"
    ));
    let said = folder
        .run("render scene.lua --size 16x16 --aa off --time 6 -o a.png")
        .expect(0, &[])
        .stderr;
    let weights = |line: &str| {
        Vec::from_iter(line.split('\t').map(|one| one.parse().unwrap())).try_into().unwrap()
    };
    said.lines().map(weights).collect()
}

/// The strongest vowel of each stretch in which the mouth is open.
fn vowels_of(mouth: &[[f32; 5]]) -> Vec<&'static str> {
    let strongest = |steps: &[[f32; 5]]| {
        let total = |vowel: usize| steps.iter().map(|weights| weights[vowel]).sum::<f32>();
        VOWELS[(0..5).max_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap()]
    };
    mouth
        .split(|weights| weights.iter().sum::<f32>() < 0.1)
        .filter(|steps| steps.len() > 3)
        .map(strongest)
        .collect()
}

#[test]
fn the_five_vowels_are_told_apart_in_low_and_high_voices() {
    let folder = Folder::new();
    let voices = [
        ("ja", "あ、い、う、え、お"),
        ("ja+f3", "あ、い、う、え、お"),
        ("es", "pa, pi, pu, pe, po"),
        ("es+f2", "ta, ti, tu, te, to"),
        ("it+m3", "pà, pì, pù, pé, pò"),
    ];
    let heard = voices.map(|(voice, words)| {
        let mouth = mouth(&folder, voice, words);
        assert!(mouth.iter().all(|weights| weights.iter().sum::<f32>() <= 1.001));
        assert!(mouth[..11].iter().chain(mouth.last()).all(|weights| *weights == [0.0; 5]));
        (voice, vowels_of(&mouth))
    });
    assert!(heard.iter().all(|one| one.1 == VOWELS), "{heard:?}");
}

#[test]
fn a_model_with_no_vowels_is_refused() {
    let body = format!(
        "ink.model {{ [[{ROOT}/assets/duel/toll.glb]], lip_sync = ink.sound {{ [[{ROOT}/assets/duel/voice.flac]] }} }}"
    );
    Folder::new().refuses(&body, &["has no vowels for 'lip_sync'", "'loudness'"]);
}
