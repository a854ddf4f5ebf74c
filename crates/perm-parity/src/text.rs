//! What all the readers share.

/// As much of a user's text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown: String = text.trim().chars().take(LONGEST).collect();
    if shown.len() < text.trim().len() {
        shown.push('…');
    }
    shown
}

/// The rows and columns in `4x3`.
pub(crate) fn dimensions(text: &str) -> Option<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×'])?;
    Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?))
}
