//! What the sheets of frames are called.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Single,
    Frames,
    Generations,
}

impl Naming {
    pub fn sheet(self, number: u64) -> String {
        match self {
            Self::Single => "RENDER".into(),
            Self::Frames => format!("Frame {number}"),
            Self::Generations => format!("Gen {number}"),
        }
    }

    /// The command whose sheets these are, to a later run.
    pub fn command(self) -> &'static str {
        match self {
            Self::Single => "render",
            Self::Frames => "export",
            Self::Generations => "life",
        }
    }

    /// How a sheet of this name was named, if it is named as frames are.
    pub fn of_sheet(name: &str) -> Option<Self> {
        let numbered = |prefix| name.strip_prefix(prefix).is_some_and(|rest: &str| rest.parse::<u64>().is_ok());
        [(Self::Single, name == "RENDER"), (Self::Frames, numbered("Frame ")), (Self::Generations, numbered("Gen "))]
            .into_iter()
            .find_map(|(naming, fits)| fits.then_some(naming))
    }
}
