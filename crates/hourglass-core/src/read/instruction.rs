//! One instruction of a plan as people write it: `4 7`, or `at 8, the 4 runs out: turn the 7`.

use std::fmt;

use crate::fault::{PlanFault, excerpt};
use crate::glasses::ORDINALS;
use crate::{Duration, Glasses};

/// Words that make a sentence of an instruction, and add nothing to it.
#[rustfmt::skip]
const FILLERS: [&str; 14] = [
    "the", "and", "measuring", "over", "out", "again", "sand", "egg", "minute", "minutes",
    "min", "+", "&", "-",
];
#[rustfmt::skip]
const NOUNS: [&str; 8] = [
    "glass", "glasses", "hourglass", "hourglasses", "sandglass", "sandglasses", "timer", "timers",
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Name {
    /// `7`, or with its place among the glasses of that capacity, from 0: `the second 7`.
    Size(Duration, Option<usize>),
    /// `A` for the glass with index 0.
    Letter(usize),
}

impl Name {
    pub(super) fn is_exact(self) -> bool {
        !matches!(self, Self::Size(_, None))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size(size, None) => write!(f, "the {size}"),
            Self::Size(size, Some(place)) => write!(f, "the {} {size}", ORDINALS[place]),
            Self::Letter(index) => write!(f, "{}", char::from(b'A' + index as u8)),
        }
    }
}

#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a word that may be said")]
pub(super) struct Instruction {
    /// When to follow it, if that is not simply the next time that a glass runs out.
    pub(super) time: Option<Duration>,
    pub(super) ran_out: Vec<Name>,
    pub(super) turned: Vec<Name>,
    pub(super) pronoun: Option<Pronoun>,
    /// Whether it says "turn".
    has_verb: bool,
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
    /// `None` for a text without words.
    pub(super) fn read(text: &str) -> Result<Option<Self>, PlanFault> {
        let words = words(text);
        let (mut this, mut role, mut ordinal) = (Self::default(), Role::Glass, None);
        // Whether a "then" has ended the turn, and where the names after a "when" begin.
        let (mut is_closed, mut cue) = (false, None);
        for (at, word) in words.iter().enumerate() {
            let turned = (this.turned.len(), this.pronoun);
            match word.as_str() {
                "at" | "t" | "time" if this.time.is_none() => role = Role::Time,
                "turn" | "flip" => {
                    if let Some(name) = this.turned.first().filter(|_| !this.has_verb) {
                        let name = name.to_string();
                        return Err(PlanFault::LooseNumber(name.trim_start_matches("the ").into()));
                    }
                    (this.has_verb, role) = (true, Role::Glass);
                }
                "when" => cue = Some(this.turned.len()),
                "until" if role == Role::Wait && !this.turns() => {
                    (this.waits, role, cue) = (false, Role::Glass, Some(0));
                }
                "runs" | "run"
                    if cue.unwrap_or(0) < turned.0 && (cue.is_some() || !this.has_verb) =>
                {
                    this.ran_out.extend(this.turned.drain(cue.take().unwrap_or(0)..));
                }
                "it" | "them" => this.pronoun = Some(Pronoun::Them),
                "both" => this.pronoun = Some(Pronoun::Both),
                "all" => this.pronoun = Some(Pronoun::All),
                "start" => (this.starts, role) = (true, Role::Nothing),
                "stop" => (this.stops, role) = (true, Role::Nothing),
                "wait" => (this.waits, role) = (true, Role::Wait),
                "then" => is_closed = this.turns(),
                word if FILLERS.contains(&word) || NOUNS.contains(&word) => {}
                word if ORDINALS.contains(&word) => {
                    ordinal = ORDINALS.iter().position(|&known| known == word);
                }
                "a" if words.get(at + 1).is_some_and(|next| follows_article(next)) => {
                    return Err(PlanFault::UnknownWord(word.clone()));
                }
                word => role = this.take_name(word, role, ordinal.take())?,
            }
            let turns_more = this.turned.len() > turned.0 || this.pronoun != turned.1;
            if this.waits && role == Role::Glass
                || (is_closed || this.waits) && turns_more
                || this.turned.len() + this.ran_out.len() > 2 * Glasses::MAX
            {
                return Err(PlanFault::RunTogether);
            }
        }
        if role == Role::Time || ordinal.is_some() {
            return Err(PlanFault::MissingNumber);
        }
        if cue.is_some() {
            return Err(PlanFault::UnfinishedCue);
        }
        if this.stops && this.is_step() {
            return Err(PlanFault::PastTheStop);
        }
        let is_empty = !(this.is_step() || this.starts || this.stops || this.has_cue());
        if is_empty && words.iter().any(|word| word != "-") || this.has_verb && !this.turns() {
            return Err(PlanFault::NoGlass);
        }
        Ok((!is_empty).then_some(this))
    }

    pub(super) fn turns(&self) -> bool {
        self.pronoun.is_some() || !self.turned.is_empty()
    }

    /// Whether a step follows from it.
    pub(super) fn is_step(&self) -> bool {
        self.waits || self.turns()
    }

    /// Whether it says nothing but to wait.
    pub(super) fn is_lone_wait(&self) -> bool {
        self.waits && !(self.turns() || self.starts || self.has_cue())
    }

    /// Whether it does not even say for how long.
    pub(super) fn is_bare_wait(&self) -> bool {
        self.is_lone_wait() && self.wait.is_none()
    }

    /// Whether it is a mere list of glasses, as a title may be.
    pub(super) fn is_only_names(&self) -> bool {
        !(self.has_verb || self.waits || self.starts || self.stops || self.has_cue())
    }

    fn has_cue(&self) -> bool {
        self.time.is_some() || !self.ran_out.is_empty()
    }

    /// Takes a number or a glass's letter, and gives the role of the next.
    fn take_name(
        &mut self,
        word: &str,
        role: Role,
        ordinal: Option<usize>,
    ) -> Result<Role, PlanFault> {
        if let (&[letter @ b'a'..=b'p'], Role::Glass, None) = (word.as_bytes(), role, ordinal) {
            self.turned.push(Name::Letter((letter - b'a').into()));
            return Ok(role);
        }
        let number = number(word).ok_or_else(|| PlanFault::UnknownWord(excerpt(word)))?;
        match role {
            Role::Glass => self.turned.push(Name::Size(number, ordinal)),
            Role::Time => self.time = Some(number),
            Role::Wait => self.wait = Some(number),
            Role::Nothing => return Err(PlanFault::LooseNumber(number.to_string())),
        }
        Ok(if role == Role::Wait { Role::Nothing } else { Role::Glass })
    }
}

/// Reads `7`, or the `7-minute` of a glass.
fn number(word: &str) -> Option<Duration> {
    let bare = ["minutes", "minute", "min"].iter().find_map(|unit| word.strip_suffix(unit));
    bare.map_or(word, |bare| bare.trim_end_matches('-')).parse().ok()
}

/// Whether an `a` before this word may be the article, and not the first glass.
fn follows_article(word: &str) -> bool {
    number(word).is_some() || NOUNS.contains(&word) || ORDINALS.contains(&word) || word == "sand"
}

/// In lower case, without punctuation, remarks in brackets, or the number of an item in a list.
fn words(text: &str) -> Vec<String> {
    let mut pieces = text.split('(');
    let first = pieces.next();
    let after_remarks = pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, rest)| rest));
    let is_separator = |c: char| c.is_whitespace() || ",:=\"\u{feff}".contains(c);
    let words = first.into_iter().chain(after_remarks).flat_map(|piece| piece.split(is_separator));
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if let [first, _, ..] = words[..]
        && first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
    {
        words.remove(0);
    } else if let [step, number, _, ..] = words[..]
        && step.eq_ignore_ascii_case("step")
        && number.trim_end_matches(['.', ')']).parse::<u32>().is_ok()
    {
        words.drain(..2);
    }
    words.iter().map(|word| word.trim_end_matches('.').to_lowercase()).collect()
}
