//! `cargo bench --bench passes`: every GPU pass and CPU stage, as SCENE/gpu/PASS, SCENE/cpu/STAGE
//! and SCENE/frame. Each is timed within whole frames, so the caches are as a real frame leaves them.

mod cases;

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use inkpop::app::bench::Sample;

fn passes(criterion: &mut Criterion) {
    for case in cases::CASES {
        // A scene that the filter leaves out is never loaded.
        let mut subject = LazyCell::new(|| case.load(&[]).expect("a shipped scene loads"));
        let mut group = criterion.benchmark_group(case.name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(1)).measurement_time(Duration::from_secs(2));
        let mut measure = |id: String, part: &dyn Fn(Sample) -> Option<Duration>| {
            group.bench_function(id, |bencher| {
                let subject = &mut *subject;
                let mut frame =
                    |_| part(subject.frame().expect("it draws")).expect("the frame has it");
                bencher.iter_custom(|frames| (0..frames).map(&mut frame).sum());
            });
        };
        measure("frame".into(), &|sample| Some(sample.whole.length));
        for pass in case.passes.split_whitespace() {
            measure(format!("gpu/{pass}"), &|sample| sample.passes.time_in(pass));
        }
        for stage in case.stages.split_whitespace() {
            measure(format!("cpu/{stage}"), &|sample| sample.cpu.time_in(stage));
        }
    }
}

criterion_group!(benches, passes);
criterion_main!(benches);
