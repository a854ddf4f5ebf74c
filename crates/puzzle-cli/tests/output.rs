//! What the command does to files, and when nobody reads its output.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use common::puzzle;

const WRITERS: [&[&str]; 5] = [
    &["crown", "draw", "cross-crown", "--svg"],
    &["crown", "export", "cross-crown", "--burrtools"],
    &["slide", "draw", "--board", "3x3", "--svg"],
    &["hourglass", "4", "7", "--target", "9", "--svg"],
    &["bench", "pancake", "--size", "5", "--svg"],
];

fn write_to(writer: &[&str], path: &Path) -> common::Run {
    puzzle(&[writer, &[path.to_str().unwrap()]].concat())
}

#[test]
fn an_output_replaces_only_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    for writer in WRITERS {
        for precious in ["3 1 2\n", "<html><svg/></html>", "<!-- <svg --><svgs/>", "see <puzzle>"] {
            fs::write(&path, precious).unwrap();
            let run = write_to(writer, &path);
            assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{writer:?}");
            assert!(run.stderr.contains("is not replaced"), "{}", run.stderr);
            assert_eq!(fs::read_to_string(&path).unwrap(), precious);
        }
        fs::write(&path, "").unwrap();
        assert_eq!([(); 2].map(|()| write_to(writer, &path).code), [0, 0], "{writer:?}");
        for unwritable in [folder.path(), &folder.path().join("missing/file")] {
            let run = write_to(writer, unwritable);
            assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{writer:?}");
        }
    }
    fs::write(&path, "\u{feff}<?xml version='1.0'?>\n<!-- a > b -->\n<svg\n/>").unwrap();
    assert_eq!(write_to(WRITERS[0], &path).code, 0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no draft is left");
}

#[test]
fn rows_and_plots_need_a_file_each() {
    let folder = tempfile::tempdir().unwrap();
    let rows = folder.path().join("r");
    let writer = ["bench", "pancake", "--size", "5", "--rows", rows.to_str().unwrap(), "--svg"];
    assert_eq!(write_to(&writer, &folder.path().join("./r")).code, 2);
    assert!(!rows.exists());
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    fs::write(&path, "<svg/>").unwrap();
    let limited = r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#;
    let mut command = Command::new("sh");
    command.args(["-c", limited, env!("CARGO_BIN_EXE_puzzle")]).args(WRITERS[0]).arg(&path);
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&path).unwrap(), "<svg/>");
}

/// The exit code, with a standard output whose reader has left.
fn unread(args: &[&str]) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.args(args).stdin(Stdio::null()).stdout(writer).status().unwrap().code().unwrap()
}

#[test]
fn a_closed_pipe_changes_no_answer_and_no_file() {
    for verb in ["check", "solve"] {
        assert_eq!(unread(&["slide", verb, "2 1/3 0"]), 1);
        assert_eq!(unread(&["slide", verb, "1 2/0 3"]), 0);
    }
    assert_eq!(unread(&["hourglass", "4", "6", "--target", "9"]), 1);
    assert_eq!(unread(&["slide", "scramble", "--board", "3x3", "--count", "4000000000"]), 0);

    let folder = tempfile::tempdir().unwrap();
    let (plot, batch) = (folder.path().join("plot.svg"), folder.path().join("batch.txt"));
    fs::write(&plot, "<svg/>").unwrap();
    assert_eq!(unread(&[WRITERS[4], &[plot.to_str().unwrap()]].concat()), 0);
    assert!(fs::read_to_string(&plot).unwrap().contains("pancake"));

    fs::write(&batch, "1 2/0 3\n".repeat(5000) + "2 1/3 0\n").unwrap();
    for verb in ["check", "solve"] {
        assert_eq!(unread(&["slide", verb, batch.to_str().unwrap()]), 3, "the no was not reached");
    }
}
