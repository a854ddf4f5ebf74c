use crate::Reason;

/// An array, or a refusal where the system has less memory than the limit allows.
pub(crate) fn filled<T>(len: u64, item: impl FnMut() -> T) -> Result<Vec<T>, Reason> {
    let len = usize::try_from(len).map_err(|_| Reason::MaxMemory)?;
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Reason::MaxMemory)?;
    items.resize_with(len, item);
    Ok(items)
}
