//! Enums that parse from and display as keywords.

/// Defines such an enum, with `ALL`, `parse` and `Display`.
macro_rules! choices {
    ($(#[$about:meta])* $name:ident { $($variant:ident = $word:literal),+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[(Self, &str)] = &[$((Self::$variant, $word)),+];
            pub const WORDS: &[&str] = &[$($word),+];

            pub fn parse(text: &str) -> Result<Self, String> {
                let found = Self::ALL.iter().find(|(_, word)| word.eq_ignore_ascii_case(text.trim()));
                let wrong = || format!("{} is not one of {}", $crate::problem::quoted(text), Self::WORDS.join(", "));
                found.map(|&(value, _)| value).ok_or_else(wrong)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(Self::ALL[*self as usize].1)
            }
        }
    };
}
pub(crate) use choices;
