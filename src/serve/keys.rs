//! The server's own key, and the keys of those who may come in.

use std::path::{Path, PathBuf};

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey, PublicKey, decode_secret_key, key::safe_rng};

use crate::file::{self, Access, Error, Replace, Result, span_in};

/// Makes the key on first use. One that is broken is never replaced: visitors know the server by it.
pub fn host_key(path: Option<PathBuf>) -> Result<PrivateKey> {
    let path = match path {
        Some(path) => path,
        None => {
            let folder = file::state_folder();
            file::create_private_folder(&folder)?;
            folder.join("ssh_host_ed25519_key")
        }
    };
    let made = if path.exists() { Ok(()) } else { make_host_key(&path) };
    // Another server may be making it at this moment, and then that one's key is ours too.
    match made {
        Err(error) if !path.exists() => Err(error),
        _ => read_host_key(&path).map_err(|error| error.in_file(path.display())),
    }
}

fn make_host_key(path: &Path) -> Result<()> {
    let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).map_err(Error::new)?;
    let text = key.to_openssh(LineEnding::LF).map_err(Error::new)?;
    file::write_private(path, Replace::Never, text.as_bytes())
}

fn read_host_key(path: &Path) -> Result<PrivateKey> {
    let opened = Access::Full.open(path)?;
    let help = "name a file that doesn't exist, and a key is made there";
    let text = file::read_text(&opened)?;
    // The second reads PEM, but takes a key with a passphrase for a damaged one.
    let key = PrivateKey::from_openssh(&text).or_else(|_| decode_secret_key(&text, None));
    let key = key.map_err(|_| {
        Error::new("this is not a private key that ruminate can read")
            .help("`ssh-keygen -p -N \"\" -f FILE` converts one, and takes off its passphrase")
            .help(format!("or {help}"))
    })?;
    if key.is_encrypted() {
        return Err(Error::new("a host key can't have a passphrase").help(help));
    } else if !matches!(
        key.algorithm(),
        Algorithm::Ed25519 | Algorithm::Ecdsa { .. } | Algorithm::Rsa { .. }
    ) {
        return Err(Error::new("a host key must be Ed25519, ECDSA or RSA").help(help));
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&opened.metadata()?) & 0o077 != 0 {
        return Err(Error::new("this private key is open to other users")
            .help("`chmod 600` makes it yours alone"));
    }
    Ok(key)
}

/// A file in OpenSSH's format. It is read for each login, so a key that is taken out stops working.
#[derive(Clone)]
pub struct AuthorizedKeys(PathBuf);

impl AuthorizedKeys {
    pub fn open(path: PathBuf) -> Result<Self> {
        let keys = Self(path);
        keys.read()?;
        Ok(keys)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn read(&self) -> Result<Vec<AuthorizedKey>> {
        // Comments may be in any encoding, as for sshd.
        let read = || parse(&file::decode_lossy(&file::read_pipe(Access::Full.open(&self.0)?)?));
        read().map_err(|error| error.in_file(self.0.display()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AuthorizedKey {
    pub key: PublicKey,
    /// Without a terminal, a visitor can only download.
    pub may_have_terminal: bool,
}

fn parse(text: &str) -> Result<Vec<AuthorizedKey>> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim().trim_end_matches('\x1A'));
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    if lines.iter().any(|line| line.starts_with("-----") && line.contains("PRIVATE KEY")) {
        // The error has no place, since it would quote the key.
        return Err(Error::new("this is a private key").help("the public one ends in .pub"));
    }
    if lines.is_empty() {
        return Err(Error::new("there is no key in this file, so nobody could come in"));
    }
    lines.into_iter().map(|line| parse_line(text, line)).collect()
}

/// ssh-key's own reader takes neither tabs, nor options on a key with no comment.
fn parse_line(text: &str, line: &str) -> Result<AuthorizedKey> {
    let refuse = |part: &str, cause: &str| Error::new(cause).at(text, span_in(text, part));
    let words: Vec<_> = line.split_whitespace().collect();
    let (position, key) = (words.windows(2).enumerate())
        .find_map(|(at, pair)| Some((at, PublicKey::from_openssh(&pair.join(" ")).ok()?)))
        .filter(|(_, key)| !matches!(key.algorithm(), Algorithm::Dsa | Algorithm::Other(_)))
        .ok_or_else(|| {
            refuse(line, "this is not an Ed25519, ECDSA or RSA public key")
                .help("a line looks like `ssh-ed25519 AAAA... comment`")
        })?;
    let mut may_have_terminal = true;
    for option in words[..position].iter().flat_map(|word| word.split(',')) {
        match option.to_ascii_lowercase().as_str() {
            "pty" => may_have_terminal = true,
            "restrict" | "no-pty" => may_have_terminal = false,
            // These forbid only what this server never does.
            "no-agent-forwarding" | "no-port-forwarding" | "no-x11-forwarding" | "no-user-rc" => {}
            _ => {
                return Err(refuse(option, "ruminate doesn't enforce this option")
                    .help("take it off, if the key may come in without it"));
            }
        }
    }
    Ok(AuthorizedKey { key, may_have_terminal })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn public_key() -> String {
        let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap();
        key.public_key().to_openssh().unwrap()
    }

    #[test]
    fn keys_are_read_however_they_are_laid_out() {
        let key = public_key();
        let tabbed = key.replace(' ', "\t");
        let text = format!(
            "# friends\n\n{key}\n  {tabbed}  Ann's #2 laptop\nno-X11-forwarding {key}\nrestrict,pty {key} b"
        );
        let key = PublicKey::from_openssh(&key).unwrap();
        assert_eq!(parse(&text).unwrap(), vec![AuthorizedKey { key, may_have_terminal: true }; 4]);
    }

    #[test]
    fn options_apply_in_order_and_comments_may_be_in_any_encoding() {
        let key = public_key();
        let mut bytes = b"# Andr\xE9's PRIVATE KEY----- is elsewhere\n".to_vec();
        for options in ["pty,restrict", "restrict", "no-pty,pty", "restrict,pty,no-pty"] {
            bytes.extend(format!("{options} {key} caf").bytes().chain(*b"\xE9\r\n"));
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("keys"), bytes).unwrap();
        let keys = AuthorizedKeys::open(folder.path().join("keys")).unwrap().read().unwrap();
        let terminals: Vec<_> = keys.iter().map(|key| key.may_have_terminal).collect();
        assert_eq!(terminals, [false, false, true, false]);
    }

    #[test]
    fn a_broken_line_or_an_option_that_would_not_hold_is_refused_at_its_place() {
        let key = public_key();
        for (line, expected) in [
            (format!("from=\"192.0.2.1\" {key}"), "f:2:1: ruminate doesn't enforce"),
            (format!("no-user-rc,command=\"a b\" {key} c"), "f:2:12: ruminate doesn't enforce"),
            (format!("cert-authority {key}"), "f:2:1: ruminate doesn't enforce"),
            (key[..key.len() - 8].into(), "f:2:1: this is not an Ed25519"),
            ("-----BEGIN OPENSSH PRIVATE KEY-----".into(), "f: this is a private key"),
        ] {
            let error = parse(&format!("{key}\n{line}\n")).unwrap_err().in_file("f").summary();
            assert!(error.starts_with(expected), "{line}: {error}");
        }
        assert!(parse("# nobody\n").unwrap_err().summary().contains("no key"));
    }

    #[test]
    fn the_host_key_is_made_once_and_a_broken_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key");
        let load = || host_key(Some(path.clone()));
        assert_eq!(load().unwrap(), load().unwrap());
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
            assert!(load().unwrap_err().summary().contains("open to other users"));
        }
        std::fs::write(&path, "broken").unwrap();
        assert!(load().unwrap_err().summary().contains("key: this is not a private key"));
        assert_eq!(std::fs::read(&path).unwrap(), b"broken");
    }
}
