//! The text of the types whose values are words.

/// A word that names no value of the type that it was parsed as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{found}` is not one of: {}", names.join(", "))]
pub struct UnknownName {
    pub(crate) found: String,
    pub(crate) names: &'static [&'static str],
}

impl UnknownName {
    /// The names that the type has.
    pub fn names(&self) -> &[&'static str] {
        self.names
    }
}

/// Gives an enum `Display`, and `FromStr` in any letter case.
macro_rules! named {
    ($type:ident, $($variant:ident $name:literal),*) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),* })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match &*text.trim().to_ascii_lowercase() {
                    $($name => Ok(Self::$variant),)*
                    _ => Err($crate::UnknownName {
                        found: $crate::words::excerpt(text),
                        names: &[$($name),*],
                    }),
                }
            }
        }
    };
}
pub(crate) use named;
