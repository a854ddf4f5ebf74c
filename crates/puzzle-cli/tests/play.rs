//! The games as processes, on a pseudo-terminal. Their rules are tested beside their code.
#![cfg(unix)]

mod common;

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

use common::puzzle;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

struct Terminal {
    keyboard: File,
    device: File,
    child: Child,
    shown: Vec<u8>,
}

impl Terminal {
    fn start(args: &[&str]) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let name = pty::ptsname(&keyboard, []).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&device, size).unwrap();

        let end = || device.try_clone().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
        let child = command.args(args).stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let mut terminal = Self { keyboard, device, child, shown: Vec::new() };
        terminal.wait_for("quit");
        assert!(terminal.is_raw());
        terminal
    }

    fn wait_for(&mut self, text: &str) {
        while !self.shown.ends_with(text.as_bytes()) {
            let mut byte = [0];
            self.keyboard.read_exact(&mut byte).unwrap();
            self.shown.extend(byte);
            assert!(!self.shown.ends_with(b"error:"), "the game failed");
        }
    }

    fn is_raw(&self) -> bool {
        let modes = termios::tcgetattr(&self.device).unwrap().local_modes;
        !modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// Waits for the mouse to be released, the screen and the cursor to return, and the exit.
    fn wait_until_restored(&mut self) -> ExitStatus {
        for sequence in ["\x1b[?1000l", "\x1b[?1049l", "\x1b[?25h"] {
            self.wait_for(sequence);
        }
        let status = self.child.wait().unwrap();
        assert!(!self.is_raw());
        status
    }
}

#[test]
fn leaving_restores_the_terminal_and_reports() {
    let mut slide = Terminal::start(&["slide", "play", "1 2 3/4 5 6/0 7 8", "--json"]);
    slide.keyboard.write_all(b"\x1b[Dnq").unwrap();
    assert!(slide.wait_until_restored().success());
    slide.wait_for("}");
    assert!(slide.shown.ends_with(br#"{"solved":true,"moves":2}"#));

    let mut crown = Terminal::start(&["crown", "play", "cross-crown"]);
    crown.keyboard.write_all(b"nnu\x03").unwrap();
    assert!(crown.wait_until_restored().success());
    crown.wait_for(".");
    assert!(crown.shown.ends_with(b"Left unsolved after 1 move."));
}

#[test]
fn a_signal_restores_the_terminal_and_still_ends_the_process() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut game = Terminal::start(&["slide", "play", "--board", "manda", "--picture"]);
        kill_process(Pid::from_child(&game.child), signal).unwrap();
        assert_eq!(game.wait_until_restored().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn without_a_terminal_there_is_a_plain_error() {
    for args in [&["slide", "play"][..], &["crown", "play", "kugellager"]] {
        let run = puzzle(args);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains("needs a terminal"), "{}", run.stderr);
    }
}

#[test]
fn an_unsolvable_start_is_a_no() {
    let run = puzzle(&["slide", "play", "2 1 3/4 5 6/7 8 0", "--json"]);
    assert_eq!((run.code, &run.object()["solvable"]), (1, &false.into()));
}
