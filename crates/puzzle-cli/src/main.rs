//! The `puzzle` command: arguments, files, JSON, pictures and games over the libraries.

mod advice;
mod bench;
mod crown;
mod game;
mod gray;
mod hourglass;
mod limits;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod output;
mod output_file;
mod perm;
mod report;
mod slide;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::{Output, Status};

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);

/// Exact answers for hourglasses, Gray codes, Cross & Crown, permutations and sliding puzzles.
#[derive(Debug, Parser)]
#[command(name = "puzzle", version, after_help = AFTER_HELP)]
struct Cli {
    /// Print one JSON object a line, one for each question
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  puzzle hourglass 4 7 --target 9

Exit codes: 0 yes or done, 1 proven no, 2 bad input, 3 gave up at a limit.";

#[derive(Debug, Subcommand)]
enum Command {
    Hourglass(hourglass::Args),
    Gray(gray::Args),
    Crown(crown::Args),
    Perm(perm::Args),
    Slide(slide::Args),
    Bench(Box<bench::Args>),
    Report(report::Args),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  puzzle completions bash > puzzle.bash")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, out: &mut Output) -> anyhow::Result<Status> {
    match command {
        Command::Hourglass(args) => hourglass::run(&args, out),
        Command::Gray(args) => gray::run(&args, out),
        Command::Crown(args) => crown::run(&args, out),
        Command::Perm(args) => perm::run(&args, out),
        Command::Slide(args) => slide::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
        Command::Report(args) => report::run(&args, out),
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "puzzle", &mut script);
            out.write_all(&script)?;
            Ok(Status::Yes)
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut out = Output::new(cli.json);
    let result = run(cli.command, &mut out);
    let flushed = out.flush();
    match result.and_then(|status| Ok(flushed.map(|()| status)?)) {
        Ok(status) => status,
        Err(_) if out.ended_listing() => Status::Yes,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            Status::BadInput
        }
    }
    .into()
}
