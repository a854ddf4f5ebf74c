//! `puzzle gray`.

use std::io::{self, Write};

use anyhow::{Context, bail};
use gray_nary::{Change, Code, Kind, Word};
use num_bigint::BigUint;
use serde_json::json;

use crate::output::{Output, Status, integer};

/// List a Gray code's words, or find one word's place in the list: its rank, from 0
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// reflected, modular or nested
    kind: Kind,
    /// How many values every digit takes: 2 for binary
    #[arg(long, value_name = "R", requires = "digits", required_unless_present = "radices")]
    radix: Option<u32>,
    /// The number of digits
    #[arg(long, value_name = "N", requires = "radix")]
    digits: Option<usize>,
    /// One radix for each digit, the most significant first, such as 4,3,2
    #[arg(long, value_name = "LIST", conflicts_with_all = ["radix", "digits"])]
    radices: Option<String>,
    /// Start at this rank [default: 0, or the last with --reverse]
    #[arg(long, value_name = "RANK", value_parser = natural, allow_negative_numbers = true)]
    from: Option<BigUint>,
    /// Print at most this many lines
    #[arg(long, value_name = "N", value_parser = natural, allow_negative_numbers = true)]
    count: Option<BigUint>,
    /// Walk towards rank 0
    #[arg(long)]
    reverse: bool,
    /// Print each step instead of each word: the digit (0 is the last), its old value, its new one
    #[arg(long)]
    changes: bool,
    /// Print this word's rank
    #[arg(long, value_name = "WORD", conflicts_with_all = ["from", "count", "reverse", "changes"])]
    rank: Option<String>,
}

const AFTER_HELP: &str = "\
Examples:
  puzzle gray reflected --radix 3 --digits 2
  puzzle gray modular --radices 4,3,2 --from 5 --count 10 --changes
  puzzle gray nested --radix 5 --digits 4 --rank 2223";

fn natural(text: &str) -> anyhow::Result<BigUint> {
    text.trim().parse().context("expected a whole number, 0 or more")
}

impl Args {
    fn code(&self) -> anyhow::Result<Code> {
        Ok(match (&self.radices, self.radix.zip(self.digits)) {
            (Some(radices), _) => format!("{} {radices}", self.kind).parse()?,
            (None, Some((radix, digits))) => Code::uniform(self.kind, radix, digits)?,
            (None, None) => bail!("give --radix with --digits, or --radices"),
        })
    }
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let code = args.code()?;
    match &args.rank {
        Some(word) => rank(&code, word, out)?,
        None => list(&code, args, out)?,
    }
    Ok(Status::Yes)
}

fn rank(code: &Code, text: &str, out: &mut Output) -> anyhow::Result<()> {
    let word = code.parse_word(text)?;
    let rank: BigUint = code.rank(&word)?;
    if out.is_json() {
        out.object(&json!({ "rank": integer(rank), "word": word.to_string() }))?;
    } else {
        writeln!(out, "{rank}")?;
    }
    Ok(())
}

fn list(code: &Code, args: &Args, out: &mut Output) -> anyhow::Result<()> {
    let last = code.length::<BigUint>()? - 1_u8;
    let from = match &args.from {
        Some(from) if *from > last => bail!("--from {from} is past the code's last rank, {last}"),
        Some(from) => from.clone(),
        None if args.reverse => last,
        None => BigUint::ZERO,
    };
    let count = args.count.as_ref().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
    out.begin_listing();
    if args.reverse {
        let words = code.words_in(..=from.clone())?;
        if args.changes {
            print_changes(words.changes().rev().map(Change::inverse).take(count), out)?;
        } else {
            print_words(words.rev().take(count), |line| &from - line, out)?;
        }
    } else {
        let words = code.words_in(from.clone()..)?;
        if args.changes {
            print_changes(words.changes().take(count), out)?;
        } else {
            print_words(words.take(count), |line| &from + line, out)?;
        }
    }
    Ok(())
}

fn print_words(
    words: impl Iterator<Item = Word>,
    rank_of_line: impl Fn(usize) -> BigUint,
    out: &mut Output,
) -> io::Result<()> {
    words.enumerate().try_for_each(|(line, word)| {
        if out.is_json() {
            out.object(&json!({ "rank": integer(rank_of_line(line)), "word": word.to_string() }))
        } else {
            writeln!(out, "{word}")
        }
    })
}

fn print_changes(mut changes: impl Iterator<Item = Change>, out: &mut Output) -> io::Result<()> {
    changes.try_for_each(|Change { digit, from, to }| {
        if out.is_json() {
            out.object(&json!({ "digit": digit, "from": from, "to": to }))
        } else {
            writeln!(out, "{digit} {from} {to}")
        }
    })
}
