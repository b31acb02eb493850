//! Taking turns at a file with other viewers, so that checking it and replacing it are one step.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::write::folder_of;
use super::{Error, Result};

const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// The turn lasts until this is dropped, or the process ends.
pub struct Lock {
    _held: Option<File>,
}

/// Waits for the turn at `path`, which need not exist yet. The turn covers its whole folder, because
/// replacing a file would leave a lock on the old one. On a disk without locks there are no turns.
pub fn lock(path: &Path) -> Result<Lock> {
    let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        match try_lock(folder_of(&real)) {
            Ok(held) => return Ok(Lock { _held: Some(held) }),
            Err(TryLockError::Error(_)) => return Ok(Lock { _held: None }),
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(5));
            }
            Err(TryLockError::WouldBlock) => {
                let error = Error::new("another viewer is still saving in this folder");
                return Err(error.in_file(path.display()).help("try again"));
            }
        }
    }
}

#[cfg(unix)]
fn try_lock(folder: &Path) -> Result<File, TryLockError> {
    let folder = File::open(folder).map_err(TryLockError::Error)?;
    folder.try_lock()?;
    Ok(folder)
}

/// Windows can't lock a folder. It can open a file for us alone, and remove it when we close it.
#[cfg(windows)]
fn try_lock(folder: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".ruminate-lock")).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_has_the_turn_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let turn = lock(&folder.path().join("take.ron")).unwrap();
        assert!(matches!(try_lock(folder.path()), Err(TryLockError::WouldBlock)));
        drop(turn);
        drop(lock(&folder.path().join("take.ron")).unwrap());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
