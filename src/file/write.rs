//! Atomic writing: the file is the old one or the whole new one, never a part.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Error, Result};

/// A temporary file's name is this, and then [`RANDOM_CHARS`] letters and digits.
const TEMPORARY_PREFIX: &str = ".ruminate-";
const RANDOM_CHARS: usize = 6;
/// A temporary file that is younger than this may be about to be locked.
const STALE_AGE: Duration = Duration::from_secs(2);
/// A file that another program holds is tried again after each of these waits: 1.3 s in all.
const RETRY_MILLISECONDS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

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
        remove_stale_temporaries(folder_of(&real));
        let (temporary, _listed) = create_temporary(folder_of(&real), permissions)?;
        let mut out = BufWriter::new(temporary.as_file());
        fill(&mut out)?;
        out.flush()?;
        drop(out);
        temporary.as_file().sync_all()?;
        let persist = |temporary: NamedTempFile| {
            match replace {
                Replace::Never => temporary.persist_noclobber(&real),
                Replace::IfThere => temporary.persist(&real),
            }
            .map(drop)
            .map_err(|failure| (failure.file, failure.error))
        };
        Ok(with_patience(temporary, persist, is_held_by_another)?)
    };
    write().map_err(|error: Error| error.in_file(path.display()))
}

/// Tries again for a moment while `attempt` fails in a way that `may_pass`. A failed attempt hands
/// its `subject` back.
fn with_patience<T>(
    mut subject: T,
    mut attempt: impl FnMut(T) -> Result<(), (T, io::Error)>,
    may_pass: impl Fn(&io::Error) -> bool,
) -> io::Result<()> {
    let mut waits = RETRY_MILLISECONDS.into_iter();
    while let Err((back, error)) = attempt(subject) {
        let wait = waits.next().filter(|_| may_pass(&error)).ok_or(error)?;
        std::thread::sleep(Duration::from_millis(wait));
        subject = back;
    }
    Ok(())
}

/// On Windows, a file can't be replaced while a virus scanner or an indexer has it open.
fn is_held_by_another(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let code = error.raw_os_error();
    cfg!(windows) && matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Removes the half-written files of programs that were killed. One that is still being written is
/// locked, and where the disk has no locks, none is removed.
fn remove_stale_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_stale_temporary(&entry) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale_temporary(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name();
    let random = name.to_str().and_then(|name| name.strip_prefix(TEMPORARY_PREFIX));
    let is_random =
        |it: &str| it.len() == RANDOM_CHARS && it.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_old_file = |metadata: fs::Metadata| {
        let age = metadata.modified().ok().and_then(|modified| modified.elapsed().ok());
        metadata.is_file() && age.is_some_and(|age| age > STALE_AGE)
    };
    random.is_some_and(is_random)
        && entry.metadata().is_ok_and(is_old_file)
        && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
}

/// An entry in [`UNFINISHED`].
struct UnfinishedFile(PathBuf);

impl Drop for UnfinishedFile {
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
) -> Result<(NamedTempFile, UnfinishedFile)> {
    // The file is opened here, because tempfile's own files are always private to their owner.
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if let Some(permissions) = &permissions {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let mut unfinished = unfinished();
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .rand_bytes(RANDOM_CHARS)
        .make_in(folder, |path| options.open(path))?;
    // The lock tells other programs that the file isn't stale. A disk may have no locks.
    let _ = temporary.as_file().try_lock();
    // Again, for what the umask took away.
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    unfinished.push(temporary.path().to_owned());
    let listed = UnfinishedFile(temporary.path().to_owned());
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

    #[test]
    fn a_write_clears_what_a_killed_one_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let make_old = |path: &Path| {
            let file = File::options().append(true).create(true).open(path).unwrap();
            file.set_modified(std::time::SystemTime::now() - 10 * STALE_AGE).unwrap();
        };
        let [stale, users, young] = [".ruminate-aB3xyz", ".ruminate-notes.txt", ".ruminate-young1"]
            .map(|name| folder.path().join(name));
        make_old(&stale);
        make_old(&users);
        let slow = folder.path().join("slow.gif");
        write_with(&slow, Replace::Never, |out| {
            out.get_ref().set_modified(std::time::SystemTime::now() - 10 * STALE_AGE)?;
            fs::write(&young, "")?;
            write(&folder.path().join("shot.ron"), Replace::Never, b"new")
        })
        .unwrap();
        assert_eq!(
            [stale, users, young, slow].map(|path| path.exists()),
            [false, true, true, true]
        );
    }

    #[test]
    fn a_refusal_that_may_pass_is_tried_again_and_any_other_is_not() {
        let refuse_twice = |times: u32| match times {
            0 | 1 => Err((times + 1, io::Error::from(io::ErrorKind::PermissionDenied))),
            _ => Ok(()),
        };
        assert!(with_patience(0, refuse_twice, |_| true).is_ok());
        assert!(with_patience(0, refuse_twice, |_| false).is_err());
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_a_scanner_holds_for_a_moment_is_replaced() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.ron");
        fs::write(&path, "old").unwrap();
        let held = File::options().read(true).share_mode(1).open(&path).unwrap();
        let scanner = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(held);
        });
        write(&path, Replace::IfThere, b"new").unwrap();
        scanner.join().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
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
