//! Every measured frame's spans, in the Chrome trace format.

use std::path::Path;

use serde_json::json;

use super::subject::Subject;
use crate::diagnostic::Result;
use crate::files;

const TRACKS: [&str; 4] = ["Frames", "CPU", "GPU", "Script zones"];

/// Each variant is a process, with a thread for each track.
pub fn write(path: &Path, subjects: &[Subject]) -> Result<()> {
    let (origin, mut events) = (subjects[0].samples[0].whole.start, Vec::new());
    for ((process, subject), title) in (1..).zip(subjects).zip(["inkpop", "inkpop --vs"]) {
        let name = |what: &str, thread: u32, name: &str| json!({ "ph": "M", "name": what, "pid": process, "tid": thread, "args": { "name": name } });
        events.push(name("process_name", 0, title));
        events.extend((1..).zip(TRACKS).map(|(thread, track)| name("thread_name", thread, track)));
        for sample in &subject.samples {
            let tracks = [&[sample.whole][..], &sample.cpu.0, &sample.passes.0, &sample.zones.0];
            for ((thread, track), spans) in (1..).zip(TRACKS).zip(tracks) {
                events.extend(spans.iter().map(|span| {
                    let [start, length] = [span.start - origin, span.length].map(|time| time.as_nanos() as f64 / 1e3);
                    json!({ "ph": "X", "name": span.name, "cat": track, "pid": process, "tid": thread, "ts": start, "dur": length })
                }));
            }
        }
    }
    let trace = json!({ "displayTimeUnit": "ms", "traceEvents": events });
    files::write_whole(path, trace.to_string().as_bytes())
}
