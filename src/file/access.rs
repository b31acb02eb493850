//! What the person at the keyboard may do with this machine's files.

use std::path::{Path, PathBuf};

use super::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Access {
    Full,
    /// A visitor writes nothing, and reads only below this folder, if there is one.
    ReadOnly(Option<PathBuf>),
}

impl Access {
    pub fn read_only_in(folder: &Path) -> Result<Self> {
        let folder =
            folder.canonicalize().map_err(|error| Error::from(error).in_file(folder.display()))?;
        Ok(Self::ReadOnly(Some(folder)))
    }

    pub fn may_write(&self) -> bool {
        *self == Self::Full
    }

    /// Links are followed first. A missing file gets the same answer as a forbidden one, so that a
    /// visitor learns nothing about the rest of the disk.
    pub fn check_read(&self, path: &Path) -> Result<()> {
        match self {
            Self::Full => Ok(()),
            Self::ReadOnly(Some(root))
                if path.canonicalize().is_ok_and(|real| real.starts_with(root)) =>
            {
                Ok(())
            }
            Self::ReadOnly(_) => Err(Error::new("no such file in the read-only folder")),
        }
    }
}
