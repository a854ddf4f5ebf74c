//! Searches through closures, beside `pathfinding` on the same closures.

use criterion::{Criterion, criterion_group, criterion_main};

fn closures(criterion: &mut Criterion) {
    let strategies = puzzle_benches::strategies::contests();
    for contest in puzzle_benches::closures::contests().into_iter().chain(strategies) {
        contest.bench(criterion);
    }
}

criterion_group!(benches, closures);
criterion_main!(benches);
