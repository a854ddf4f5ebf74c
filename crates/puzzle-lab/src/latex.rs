//! The summaries as a LaTeX table.

use std::fmt::Write;

use crate::{Measure, Results, Summary};

/// Once a document has begun, LaTeX lets `\@nodocument` be `\relax`.
const OPENING: &str = r"% \input this file, or compile it alone.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\puzzlelabend{}
\else
  \documentclass{article}\pagestyle{empty}
  \def\puzzlelabend{\end{document}}
  \begin{document}\noindent
\fi
";

impl Results {
    /// The first line of every [`Results::latex`], by which an older table can be told from a paper.
    pub const LATEX_MARK: &str = "% puzzle-lab table";

    /// [`Results::latex_of`] expansions, and of the necessary ones if some strategy has them, and
    /// of costs if some solution is not proven cheapest.
    pub fn latex(&self) -> String {
        let has = |measure| self.summaries().iter().any(|summary| summary.mean(measure).is_some());
        let measures = [
            Some(Measure::Expanded),
            has(Measure::Necessary).then_some(Measure::Necessary),
            self.has_unproven().then_some(Measure::Cost),
        ];
        self.latex_of(&measures.into_iter().flatten().collect::<Vec<_>>())
    }

    /// A `tabular` with a row for each strategy, and for each heuristic a column of the means of
    /// each of `measures`. The least of each column is bold. If some instances were not solved, a
    /// column counts those that were, and a note says what the means cover.
    ///
    /// It needs no package, and can be `\input` or compiled alone. Names stay text.
    ///
    /// ```
    /// # #[cfg(feature = "pancake")] {
    /// use puzzle_lab::{Algorithm, Experiment, Measure, domains::Pancake};
    ///
    /// let domain = Pancake::new(7)?;
    /// let results = Experiment::new(&domain, domain.seeded(1).take(5))
    ///     .strategies(["astar".parse::<Algorithm>()?, "bfs".parse()?])
    ///     .run()?;
    /// assert!(results.latex_of(&[Measure::Expanded]).contains(r"{astar} & \textbf{"));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn latex_of(&self, measures: &[Measure]) -> String {
        let summaries = self.summaries();
        let name = |summary: &Summary| format!("{}{}", summary.strategy(), summary.entrant.limits);
        let names = distinct(summaries.iter().map(name));
        let heuristics = distinct(summaries.iter().map(Summary::heuristic));
        let counts_solved = measures.is_empty() || self.compared_count() < self.instance_count();
        let span = measures.len() + usize::from(counts_solved);

        let (mut above, mut heading) = (String::new(), "strategy".to_owned());
        let mut lines: Vec<_> = names.iter().map(|name| format!("{{{}}}", escape(name))).collect();
        for &heuristic in &heuristics {
            let _ = write!(
                above,
                r" & \multicolumn{{{span}}}{{c}}{{{}}}",
                escape(heuristic.unwrap_or(""))
            );
            let find = |row: &String| {
                summaries.iter().find(|it| it.heuristic() == heuristic && name(it) == *row)
            };
            let column: Vec<_> = names.iter().map(find).collect();
            let mut append = |title: &str, cells: Vec<String>| {
                let _ = write!(heading, " & {title}");
                lines.iter_mut().zip(cells).for_each(|(line, cell)| line.extend([" & ", &cell]));
            };
            if counts_solved {
                let solved = |it: &Summary| format!("{}/{}", it.solved(), it.instances());
                append(
                    "solved",
                    column.iter().map(|it| it.map(solved).unwrap_or_default()).collect(),
                );
            }
            for &measure in measures {
                append(&measure.to_string().replace('_', " "), means(&column, measure));
            }
        }

        let columns = span * heuristics.len();
        let mut table = format!("{}\n% {}\n{OPENING}", Self::LATEX_MARK, escape(self.domain()));
        let _ = writeln!(table, r"\begin{{tabular}}{{l{}}}", "r".repeat(columns));
        table += "\\hline\n";
        if heuristics != [None] {
            let _ = writeln!(table, r"{above} \\");
        }
        let _ = writeln!(table, "{heading} \\\\\n\\hline\n{} \\\\\n\\hline", lines.join(" \\\\\n"));
        for caveat in self.caveats() {
            let (all, text) = (columns + 1, escape(&caveat));
            let _ =
                writeln!(table, r"\multicolumn{{{all}}}{{p{{7cm}}}}{{\footnotesize {text}}} \\");
        }
        table + "\\end{tabular}%\n\\puzzlelabend\n"
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut all, item| {
        if !all.contains(&item) {
            all.push(item);
        }
        all
    })
}

/// The cells of one column. Those that print as the least does are bold.
fn means(column: &[Option<&Summary>], measure: Measure) -> Vec<String> {
    let print = |mean: f64| grouped(&format!("{mean:.*}", measure.decimals()));
    let best = column.iter().filter_map(|&it| it?.mean(measure)).reduce(f64::min).map(print);
    let cell = |summary: &Summary| match summary.mean(measure).map(print) {
        None => "--".into(),
        Some(text) if Some(&text) == best.as_ref() => format!(r"\textbf{{{text}}}"),
        Some(text) => text,
    };
    column.iter().map(|summary| summary.map(cell).unwrap_or_default()).collect()
}

/// With commas between the thousands.
fn grouped(number: &str) -> String {
    let mut text = number.to_owned();
    for at in (1..=number.find('.').unwrap_or(number.len())).rev().step_by(3).skip(1) {
        text.insert(at, ',');
    }
    text
}

/// From α to ω. Omicron has no command.
const GREEK: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";

/// Text that `pdflatex` prints as it is, in its default fonts. A character that they lack stands as
/// its code point.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        let code = u32::from(letter);
        let _ = match letter {
            '#' | '%' | '&' | '_' => write!(escaped, r"\{letter}"),
            // Only the typewriter font has all of these.
            '"' | '$' | '<' | '>' | '\\' | '^' | '{' | '|' | '}' | '~' => {
                write!(escaped, r"\texttt{{\char{code}}}")
            }
            // These would join the one before in a ligature.
            '-' | '\'' | '`' if escaped.ends_with(['-', '\'', '`', '!', '?']) => {
                write!(escaped, "{{}}{letter}")
            }
            ' '..='~' => write!(escaped, "{letter}"),
            'À'..='ÿ' if !"Ð×Þð÷þ".contains(letter) => write!(escaped, "{letter}"),
            'α'..='ω' => {
                write!(
                    escaped,
                    "${{{}}}$",
                    GREEK.split(' ').nth((code - u32::from('α')) as usize).unwrap_or("")
                )
            }
            _ if letter.is_whitespace() || letter.is_control() => write!(escaped, " "),
            _ => write!(escaped, "[U+{code:04X}]"),
        };
    }
    escaped
}
