//! Prints each contest's times, ratio and peak memory. Every run has a process of its own, the two
//! sides take turns, and the turn with the median ratio counts.
//!
//! ```text
//! cargo bench -p puzzle-benches --bench ratios -- [FILTER] [--seed N] [--large] [--chart FILE]
//! ```
//!
//! `--seed` gives A* and IDA* other fifteen puzzles.
//! `--large` adds the census of 3x4, for which the rival takes minutes and 10 GiB.
//! Cargo runs this in its package's folder, so give `FILE` as an absolute path.

use std::error::Error;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use puzzle_benches::fifteen::Tiles;
use puzzle_benches::{Contest, chart, closures, outside, reuse, sliding, strategies};

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    result: u64,
    peak_kib: u64,
}

fn main() -> Fallible<()> {
    let mut args: Vec<_> = env::args().skip(1).collect();
    // Choosing the positions takes seconds, so they are handed on to each run.
    if value(&args, "--starts").is_none() {
        let seed = value(&args, "--seed").map_or(Ok(1), str::parse)?;
        let letters =
            sliding::easy_starts(seed).concat().into_iter().map(|tile| char::from(b'a' + tile));
        args.extend(["--starts".into(), letters.collect()]);
    }
    let contests = contests(&args);
    if let Some((index, side)) = value(&args, "--run").and_then(|run| run.split_once(':')) {
        let contest = &contests[index.parse::<usize>()?];
        let began = Instant::now();
        let result = if side == "ours" { (contest.ours)() } else { (contest.rival)() };
        println!("{} {result} {}", began.elapsed().as_secs_f64(), peak_kib().unwrap_or(0));
        return Ok(());
    }
    let filter = args.first().filter(|arg| !arg.starts_with("--")).map_or("", String::as_str);
    println!(
        "| work | rival | its time | ours | times as fast | its memory | ours |\n|---|---|--:|--:|--:|--:|--:|"
    );
    let mut bars = Vec::new();
    for (index, contest) in
        contests.iter().enumerate().filter(|(_, contest)| contest.name.contains(filter))
    {
        let [ours, rival] = median_turn(index, &args)?;
        if ours.result != rival.result {
            return Err(
                format!("{}: {} against {}", contest.name, ours.result, rival.result).into()
            );
        }
        let (ratio, Contest { name, rival_name, .. }) = (rival.seconds / ours.seconds, contest);
        let (times, peaks) = (
            [rival, ours].map(|run| run.seconds * 1e3),
            [rival, ours].map(|run| run.peak_kib >> 10),
        );
        println!(
            "| {name} | {rival_name} | {:.1} ms | {:.1} ms | {ratio:.2} | {} MiB | {} MiB |",
            times[0], times[1], peaks[0], peaks[1]
        );
        bars.push((format!("{name} / {rival_name}"), ratio));
    }
    Ok(value(&args, "--chart").map_or(Ok(()), |path| fs::write(path, chart::ratios(&bars)))?)
}

fn value<'a>(args: &'a [String], flag: &str) -> Option<&'a str> {
    Some(args.get(args.iter().position(|arg| arg == flag)? + 1)?)
}

fn contests(args: &[String]) -> Vec<Contest> {
    let letters = value(args, "--starts").unwrap_or_default().as_bytes().as_chunks().0;
    let easy: Vec<Tiles> = letters.iter().map(|start| start.map(|letter| letter - b'a')).collect();
    let easy = &*easy.leak();
    let large = args.iter().any(|arg| arg == "--large");
    let mut contests = sliding::contests(easy);
    contests.extend(large.then(|| sliding::census(3, 4, 2)));
    contests.extend(closures::contests());
    contests.extend(reuse::contests());
    contests.extend(strategies::contests());
    contests.extend(outside::contests(easy));
    contests
}

/// From 5 to 31 turns, as many as begin in twelve seconds. A shared host slows down for seconds at
/// a time, and so mostly slows both sides of one turn alike.
fn median_turn(index: usize, args: &[String]) -> Fallible<[Run; 2]> {
    let (mut runs, began) = ([Vec::new(), Vec::new()], Instant::now());
    while runs[0].len() < 31 && (runs[0].len() < 5 || began.elapsed().as_secs() < 12) {
        for (side, runs) in ["ours", "rival"].iter().zip(&mut runs) {
            let output = Command::new(env::current_exe()?)
                .args(args)
                .args(["--run", &format!("{index}:{side}")])
                .output()?;
            let text = String::from_utf8(output.stdout)?;
            let [seconds, result, peak] = text.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(String::from_utf8_lossy(&output.stderr).into());
            };
            runs.push(Run {
                seconds: seconds.parse()?,
                result: result.parse()?,
                peak_kib: peak.parse()?,
            });
        }
    }
    let mut turns: Vec<_> =
        runs[0].iter().zip(&runs[1]).map(|(&ours, &rival)| [ours, rival]).collect();
    let ratio = |[ours, rival]: &[Run; 2]| rival.seconds / ours.seconds;
    turns.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    Ok(turns[(turns.len() - 1) / 2])
}

/// Only Linux tells.
fn peak_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
