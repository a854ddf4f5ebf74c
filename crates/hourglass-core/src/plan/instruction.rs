//! One instruction of a plan as people write it: `4 7`, or `at 8, the 4 runs out: turn the 7`.

use crate::glasses::ORDINALS;
use crate::{Duration, Glasses};

/// Words that make a sentence of an instruction, and add nothing to it.
const FILLERS: [&str; 12] =
    ["the", "and", "then", "when", "glass", "glasses", "measuring", "over", "out", "+", "&", "-"];

/// A glass, as `7` or `the second 7`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    pub(super) capacity: Duration,
    /// Its place among the glasses of that capacity, from 0.
    pub(super) ordinal: Option<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Instruction {
    /// When to follow it, if that is not simply the next time that a glass runs out.
    pub(super) time: Option<Duration>,
    pub(super) ran_out: Vec<Name>,
    pub(super) turned: Vec<Name>,
    pub(super) pronoun: Option<Pronoun>,
    pub(super) starts: bool,
    pub(super) stops: bool,
    /// Whether it says to wait, and then perhaps for how long.
    pub(super) waits: bool,
    pub(super) wait: Option<Duration>,
}

/// Glasses to turn that go unnamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pronoun {
    /// Those that ran out.
    Them,
    Both,
    All,
}

/// What a number stands for, after the words so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Glass,
    Time,
    Wait,
    Nothing,
}

impl Instruction {
    /// `None` for a text without words. An error is a phrase that says what is wrong.
    pub(super) fn read(text: &str) -> Result<Option<Self>, String> {
        let words = words(text);
        let (mut this, mut role, mut ordinal) = (Self::default(), Role::Glass, None);
        for word in &words {
            match word.as_str() {
                "at" if this.time.is_none() => role = Role::Time,
                "turn" | "flip" => role = Role::Glass,
                "runs" | "run" if !this.turned.is_empty() => this.ran_out.append(&mut this.turned),
                "it" | "them" => this.pronoun = Some(Pronoun::Them),
                "both" => this.pronoun = Some(Pronoun::Both),
                "all" => this.pronoun = Some(Pronoun::All),
                "start" => (this.starts, role) = (true, Role::Nothing),
                "stop" => (this.stops, role) = (true, Role::Nothing),
                "wait" => (this.waits, role) = (true, Role::Wait),
                word if FILLERS.contains(&word) => {}
                word if ORDINALS.contains(&word) => {
                    ordinal = ORDINALS.iter().position(|&known| known == word);
                }
                word => role = this.take_number(word, role, ordinal.take())?,
            }
            if this.waits && role == Role::Glass {
                return Err("begin a new line, or put \";\", after a wait".into());
            }
        }
        if role == Role::Time || ordinal.is_some() {
            return Err("a number is missing at the end".into());
        }
        if this.stops && this.is_step() {
            return Err("nothing can be turned, or waited for, at the stop".into());
        }
        let is_empty = !(this.is_step() || this.starts || this.stops || this.has_cue());
        if is_empty && words.iter().any(|word| word != "-") {
            return Err("it names no glass to turn".into());
        }
        Ok((!is_empty).then_some(this))
    }

    /// Whether a step follows from it.
    pub(super) fn is_step(&self) -> bool {
        self.waits || self.pronoun.is_some() || !self.turned.is_empty()
    }

    /// The time to wait, if that is all that it says.
    pub(super) fn lone_wait(&self) -> Option<Duration> {
        let turns = self.pronoun.is_some() || !self.turned.is_empty();
        self.wait.filter(|_| !(turns || self.starts || self.has_cue()))
    }

    fn has_cue(&self) -> bool {
        self.time.is_some() || !self.ran_out.is_empty()
    }

    /// Gives the role of the next number.
    fn take_number(
        &mut self,
        word: &str,
        role: Role,
        ordinal: Option<usize>,
    ) -> Result<Role, String> {
        let number = word.parse().map_err(|_| {
            format!(
                "{:?} is not a glass's capacity, nor a word such as turn, wait, start, stop or at",
                excerpt(word)
            )
        })?;
        match role {
            Role::Glass if self.turned.len() + self.ran_out.len() > 2 * Glasses::MAX => {
                return Err("it names too many glasses: put \";\" between steps".into());
            }
            Role::Glass => self.turned.push(Name { capacity: number, ordinal }),
            Role::Time => self.time = Some(number),
            Role::Wait => self.wait = Some(number),
            Role::Nothing => return Err(format!("to turn that glass, write \"turn {number}\"")),
        }
        Ok(if role == Role::Wait { Role::Nothing } else { Role::Glass })
    }
}

/// In lower case, without punctuation, remarks in brackets, or the number of an item in a list.
fn words(text: &str) -> Vec<String> {
    let mut pieces = text.split('(');
    let first = pieces.next();
    let after_remarks = pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, rest)| rest));
    let is_separator = |c: char| c.is_whitespace() || ",:\"\u{feff}".contains(c);
    let words = first.into_iter().chain(after_remarks).flat_map(|piece| piece.split(is_separator));
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if let [first, _, ..] = words[..]
        && first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
    {
        words.remove(0);
    }
    words.iter().map(|word| word.trim_end_matches('.').to_lowercase()).collect()
}

/// As much of a user's text as a message needs.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}
