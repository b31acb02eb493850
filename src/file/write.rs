//! Atomic writing: the file is the old one or the whole new one, never a part.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    Never,
    IfThere,
}

pub fn write(path: &Path, replace: Replace, bytes: &[u8]) -> Result<()> {
    write_with(path, replace, |out| Ok(out.write_all(bytes)?))
}

pub fn write_with(
    path: &Path,
    replace: Replace,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    replace_whole(path, replace, permissions_of(path), fill)
}

/// Writes a file that only its owner can read, from its first byte.
pub fn write_private(path: &Path, replace: Replace, bytes: &[u8]) -> Result<()> {
    #[cfg(unix)]
    let private = Some(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    // Windows keeps a user's own folders private.
    #[cfg(not(unix))]
    let private = None;
    replace_whole(path, replace, private, |out| Ok(out.write_all(bytes)?))
}

/// Copies `original` to `path`, which is never open to anyone that the original isn't.
pub fn write_copy(original: &Path, path: &Path, replace: Replace) -> Result<()> {
    let mut source = super::open(original).map_err(|error| error.in_file(original.display()))?;
    replace_whole(path, replace, Some(source.metadata()?.permissions()), |out| {
        std::io::copy(&mut source, out)?;
        Ok(())
    })
}

/// The temporary files that are being filled.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every half-written file, and lets no other start before `exit` has ended the program.
pub fn abandon_writes(exit: impl FnOnce()) {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        let _ = fs::remove_file(path);
    }
    exit();
}

/// Whether `path` is `-`, which as an output never names a file.
pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses early what [`write_with`] would refuse after long work.
pub fn check_writable(path: &Path, replace: Replace) -> Result<()> {
    let refusal = match fs::metadata(path) {
        _ if is_standard_output(path) => {
            Error::new("this can't go to standard output, since a file's name tells its format")
                .help("name a file; ./- is a file called -")
        }
        Ok(there) if !there.is_file() => {
            Error::new("this is there already, and is not a regular file")
        }
        Ok(_) if replace == Replace::Never => {
            Error::new("this file exists already").help("pass --force to replace it")
        }
        Ok(there) if there.permissions().readonly() => Error::new("this file is read-only"),
        Err(_) if !folder_of(path).is_dir() => {
            Error::new(format!("there is no folder {}", folder_of(path).display()))
        }
        _ => return Ok(()),
    };
    Err(refusal.in_file(path.display()))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn permissions_of(path: &Path) -> Option<Permissions> {
    fs::metadata(path).ok().map(|metadata| metadata.permissions())
}

fn replace_whole(
    path: &Path,
    replace: Replace,
    permissions: Option<Permissions>,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    check_writable(path, replace)?;
    // Through a symbolic link, so that the link stays one.
    let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || {
        let (temporary, _listed) = create_temporary(folder_of(&real), permissions)?;
        let mut out = BufWriter::new(temporary.as_file());
        fill(&mut out)?;
        out.flush()?;
        drop(out);
        temporary.as_file().sync_all()?;
        match replace {
            Replace::Never => temporary.persist_noclobber(&real),
            Replace::IfThere => temporary.persist(&real),
        }
        .map_err(|failure| failure.error)?;
        Ok(())
    };
    write().map_err(|error: Error| error.in_file(path.display()))
}

/// An entry in [`UNFINISHED`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        // Removed here, so that it is never on the disk and off the list.
        let mut unfinished = unfinished();
        let _ = fs::remove_file(&self.0);
        unfinished.retain(|path| *path != self.0);
    }
}

fn create_temporary(
    folder: &Path,
    permissions: Option<Permissions>,
) -> Result<(tempfile::NamedTempFile, Listed)> {
    // The file is opened here, because tempfile's own files are always private to their owner.
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if let Some(permissions) = &permissions {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let mut unfinished = unfinished();
    let temporary =
        tempfile::Builder::new().prefix(".ruminate-").make_in(folder, |path| options.open(path))?;
    // Again, for what the umask took away.
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    unfinished.push(temporary.path().to_owned());
    let listed = Listed(temporary.path().to_owned());
    Ok((temporary, listed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("take.ron");
        write(&path, Replace::Never, b"old").unwrap();
        let full_disk = write_with(&path, Replace::IfThere, |out| {
            out.write_all(b"half")?;
            Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into())
        });
        assert!(full_disk.unwrap_err().summary().ends_with("take.ron: no storage space"));
        assert!(write(&path, Replace::Never, b"new").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_the_mode_is_kept() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let real = folder.path().join("real");
        let link = folder.path().join("link");
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write(&link, Replace::IfThere, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn a_private_file_and_its_copy_are_private() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("draft");
        let copy = folder.path().join("copy");
        write(&path, Replace::Never, b"open").unwrap();
        write_private(&path, Replace::IfThere, b"secret").unwrap();
        write_copy(&path, &copy, Replace::Never).unwrap();
        for path in [path, copy] {
            assert_eq!(fs::read(&path).unwrap(), b"secret");
            assert_eq!(permissions_of(&path).unwrap().mode() & 0o777, 0o600);
        }
    }
}
