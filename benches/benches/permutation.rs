//! Permutations of ten million points, ranks, and reading a million cells.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use perm_parity::board::BoardReader;
use perm_parity::{Permutation, Reader, inversions};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

fn shuffled(len: u32) -> Permutation {
    let mut images: Vec<u32> = (0..len).collect();
    images.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    Permutation::new(images).unwrap()
}

fn permutations(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("permutation");
    group.sampling_mode(SamplingMode::Flat);
    let (large, small) = (shuffled(10_000_000), shuffled(10_000));
    let rank = small.rank();
    group.bench_function("inversions/10M", |b| b.iter(|| large.inversions()));
    group.bench_function("slice-inversions/10M", |b| b.iter(|| inversions(large.images())));
    group.bench_function("parity/10M", |b| b.iter(|| large.parity()));
    group.bench_function("rank/10k", |b| b.iter(|| small.rank()));
    group.bench_function("unrank/10k", |b| b.iter(|| Permutation::unrank(10_000, rank.clone())));
}

fn readers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    group.sampling_mode(SamplingMode::Flat);
    let tokens = shuffled(1_000_000);
    let rows: Vec<_> = tokens.images().chunks(1000).map(|row| format!("{row:?}\n")).collect();
    let (position, map) = (rows.concat(), format!("{}\n", ".".repeat(1000)).repeat(1000));
    group.bench_function("position/1M", |b| {
        b.iter(|| Reader::new().stream(position.as_bytes()).next())
    });
    group.bench_function("map/1M", |b| b.iter(|| BoardReader::new().read(map.as_bytes())));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    targets = permutations, readers
}
criterion_main!(benches);
