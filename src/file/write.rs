//! Atomic writing: the file is the old one or the whole new one, never a part.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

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
    check_writable(path, replace)?;
    replace_whole(path, replace, fill).map_err(|error| error.in_file(path.display()))
}

/// Refuses early what [`write_with`] would refuse after long work.
pub fn check_writable(path: &Path, replace: Replace) -> Result<()> {
    let refusal = match fs::metadata(path) {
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace_whole(
    path: &Path,
    replace: Replace,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    // Through a symbolic link, so that the link stays one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Created by hand, because tempfile's own files are private to their owner.
    let temporary = tempfile::Builder::new()
        .prefix(".ruminate-")
        .make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(temporary.as_file());
    fill(&mut out)?;
    out.flush()?;
    drop(out);
    temporary.as_file().sync_all()?;
    match replace {
        Replace::Never => temporary.persist_noclobber(&path),
        Replace::IfThere => temporary.persist(&path),
    }
    .map_err(|failure| failure.error)?;
    Ok(())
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
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write(&link, Replace::IfThere, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
