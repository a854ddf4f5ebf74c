//! A text that holds one position.

use std::borrow::Cow;

use super::notation;
use super::rows::{self, Row};
use super::written::Written;
use crate::position::misnumbered;
use crate::read::readings::agree;
use crate::read::{Choice, Error, ErrorKind, Item};
use crate::words::{excerpt, words};
use crate::{BLANK, Board, Token};

/// Reads all of `text` as one position. `fit` rules readings out, and `tokens` shows those left.
pub(super) fn read<T: PartialEq>(
    text: &str,
    board: Option<&Board>,
    fit: impl FnMut(Written) -> Result<T, Error>,
    tokens: impl Fn(&T) -> &[Token],
) -> Result<T, Error> {
    const MOST_TITLE_ROWS: usize = 100;
    let text = without_holes(text, board);
    rows::check_closed(&text)?;
    let rows = rows::of_text(&text);
    let title: usize =
        rows::lines(&rows).take_while(|line| rows::is_prose(line)).map(<[_]>::len).sum();
    let body = if title < rows.len() { &rows[title..] } else { &rows };
    // Only a full grid has a size line. On other boards a lone number is a short first row.
    let size =
        rows::declared_size(body).filter(|_| board.is_none_or(|b| b.full_grid_size().is_some()));
    let mut readings = notation::readings(&body[usize::from(size.is_some())..]);
    if let Some(size) = size {
        readings = readings.into_iter().map(|written| written?.sized(size, body[0].line)).collect();
    }
    if body.len() > 2 && rows::is_column_numbers(body[0].text) {
        let below = notation::readings(&body[1..]).into_iter().flatten();
        readings.extend(
            below.filter(|one| board.is_some() || one.has_blank() && one.is_numbered()).map(Ok),
        );
    }
    // Rows of letters look like prose, but no title has each letter once.
    let mut lettered =
        (0..title.min(MOST_TITLE_ROWS)).filter_map(|skipped| notation::letters(&rows[skipped..]));
    if let Some(written) = lettered.find(Written::is_numbered) {
        readings = vec![Ok(written)];
    }
    settle(readings, fit, tokens).map_err(|error| {
        count_positions(body).map_or(error, |n| ErrorKind::SeveralPositions(n).into())
    })
}

/// The one value that the readings which fit give.
pub(super) fn settle<T: PartialEq>(
    readings: Vec<Result<Written, Error>>,
    mut fit: impl FnMut(Written) -> Result<T, Error>,
    tokens: impl Fn(&T) -> &[Token],
) -> Result<T, Error> {
    let describe = |value: &T| {
        let cells: Vec<_> = tokens(value).iter().take(30).map(Token::to_string).collect();
        (format!("`{}`", excerpt(&cells.join(" "))), Choice::Respell)
    };
    agree(readings.into_iter().map(|written| fit(written?)), T::eq, describe)
        .ok_or(Item::Position)?
}

/// Where the text draws the whole of the board's grid, its `#` are holes and begin no comment.
pub(super) fn without_holes<'a>(text: &'a str, board: Option<&Board>) -> Cow<'a, str> {
    let draws_holes = |board: &Board| {
        let (rows, cols) = board.grid_size().unwrap_or_default();
        let is_hole = |square| board.cell_at(square / cols, square % cols).is_none();
        let marks = text.split('/').flat_map(words).map(|word| word == "#");
        rows * cols > board.cell_count() && marks.eq((0..rows * cols).map(is_hole))
    };
    if board.is_some_and(draws_holes) { text.replace('#', " ").into() } else { text.into() }
}

/// How many positions stand one below another, perhaps each under a title or a size line.
fn count_positions(rows: &[Row]) -> Option<usize> {
    let width = rows.last()?.words().count();
    let is_row = |row: &Row| row.words().count() == width && !rows::is_prose(&[*row]);
    let rows: Vec<Row> = rows.iter().copied().filter(is_row).collect();
    let tokens = notation::readings(&rows).pop()?.ok()?.tokens;
    let count = tokens.iter().filter(|&&token| token == 1).count();
    let is_position =
        |part: &[_]| part.contains(&BLANK) && part.len() > 3 && misnumbered(part).is_none();
    (count > 1
        && rows.len().is_multiple_of(count)
        && tokens.chunks(tokens.len() / count).all(is_position))
    .then_some(count)
}
