//! The folder in which the program keeps things of its own.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::{Error, Result};

/// The folder for drafts, keys and progress. It may not be there yet.
pub fn state_folder() -> PathBuf {
    let state = etcetera::choose_base_strategy()
        .map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
    state.unwrap_or_else(|_| std::env::temp_dir()).join("ruminate")
}

/// Makes `folder`, and any missing above it, for its owner alone. One that is there is tightened,
/// and so is the state folder if it lies inside that.
pub fn create_private_folder(folder: &Path) -> Result<()> {
    let create = || {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let state = state_folder();
            for own in folder.ancestors().filter(|own| *own == folder || own.starts_with(&state)) {
                if own.metadata()?.permissions().mode() & 0o077 != 0 {
                    std::fs::set_permissions(own, PermissionsExt::from_mode(0o700))?;
                }
            }
        }
        Ok(())
    };
    create().map_err(|error: Error| error.in_file(folder.display()))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_new_folder_and_an_old_one_end_up_private() {
        let top = tempfile::tempdir().unwrap();
        let old = top.path().join("old");
        let new = top.path().join("new/inner");
        std::fs::create_dir(&old).unwrap();
        std::fs::set_permissions(&old, PermissionsExt::from_mode(0o755)).unwrap();
        for folder in [&old, &new] {
            create_private_folder(folder).unwrap();
        }
        for folder in [&old, &new, &top.path().join("new")] {
            assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
        }
    }
}

pub fn first_free(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    let is_free = |number: &u32| name(*number).symlink_metadata().is_err();
    name((1..u32::MAX).find(is_free).unwrap_or(u32::MAX))
}
