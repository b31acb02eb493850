//! Paths as people type, paste or drop them, where no shell has been at them first.

use std::path::{Path, PathBuf, is_separator};

use percent_encoding::percent_decode_str;

use super::{is_terminal_control, natural_order};

/// Takes quotes, `~`, escaped spaces, `file://` URLs, and Windows paths on any system.
pub fn typed_path(typed: &str) -> PathBuf {
    let plain = plain(typed.trim());
    // A file that really has such a name.
    if plain != typed && !typed.starts_with('~') && Path::new(typed).exists() {
        return typed.into();
    }
    expand(&plain)
}

/// Whole lines that `typed` could be the start of, in order. A folder's ends in a slash.
pub fn complete_path(typed: &str) -> Vec<String> {
    let mut plain = plain(typed.trim_start());
    if plain == "~" {
        plain.push('/');
    }
    let (folder, start) = plain.split_at(plain.rfind(is_separator).map_or(0, |at| at + 1));
    let separator = folder.chars().next_back().unwrap_or(std::path::MAIN_SEPARATOR);
    let entries = expand(if folder.is_empty() { "." } else { folder }).read_dir();
    let lower_start = start.to_lowercase();
    let mut names: Vec<_> = (entries.into_iter().flatten().flatten())
        .filter_map(|entry| {
            let mut name = entry.file_name().into_string().ok()?;
            let is_wanted = name.to_lowercase().starts_with(&lower_start)
                && name.starts_with('.') == start.starts_with('.')
                && !name.contains(is_terminal_control);
            name.extend((is_wanted && entry.path().is_dir()).then_some(separator));
            is_wanted.then_some(name)
        })
        .collect();
    // Another letter case is offered only for want of the one that was typed.
    if names.iter().any(|name| name.starts_with(start)) {
        names.retain(|name| name.starts_with(start));
    }
    names.sort_by(|a, b| natural_order(a, b));
    names.into_iter().map(|name| format!("{folder}{name}")).collect()
}

/// Takes off whatever a terminal or a file manager wrapped the path in.
fn plain(typed: &str) -> String {
    // PowerShell's way of dropping a file.
    let typed = typed.strip_prefix("& ").filter(|rest| rest.starts_with('\'')).unwrap_or(typed);
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let quoted = quotes.into_iter().find_map(|(open, close)| {
        let inside = typed.strip_prefix(open)?;
        // While it is being typed, the quote is still open.
        inside.strip_suffix(close).or((open == '"').then_some(inside))
    });
    let path = quoted.map_or_else(|| typed.into(), |inside| inside.replace(r"'\''", "'"));
    match path.split_at_checked("file://".len()) {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file://") => from_url(rest),
        _ if cfg!(windows) => path,
        _ if quoted.is_some() || has_drive(&path) => path.replace('\\', "/"),
        _ => without_backslashes(&path),
    }
}

fn from_url(rest: &str) -> String {
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(0));
    match path.strip_prefix('/') {
        _ if has_drive(&rest) => rest.to_string(),
        Some(path) if has_drive(path) => path.into(),
        _ if cfg!(windows) && !matches!(host, "" | "localhost") => format!("//{rest}"),
        _ => path.into(),
    }
}

/// A backslash escapes what a shell would act on, and is otherwise a Windows path's.
fn without_backslashes(path: &str) -> String {
    let mut plain = String::new();
    let mut rest = path.chars().peekable();
    while let Some(c) = rest.next() {
        plain.push(match c {
            '\\' => rest.next_if(|&c| " \\'\"`!#$&()*,:;<=>?@[]^{|}~".contains(c)).unwrap_or('/'),
            _ => c,
        });
    }
    plain
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

fn expand(plain: &str) -> PathBuf {
    if let Some(rest) = plain.strip_prefix('~')
        && rest.chars().next().is_none_or(is_separator)
        && let Some(mut home) = std::env::home_dir()
    {
        home.extend(rest.split(is_separator).filter(|part| !part.is_empty()));
        return home;
    }
    if cfg!(unix) && has_drive(plain) {
        // Where Windows' drives are under WSL.
        let drive = Path::new("/mnt").join(plain[..1].to_lowercase());
        if drive.is_dir() {
            return drive.join(plain[3..].trim_start_matches('/'));
        }
    }
    plain.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_giving_a_path_names_the_file() {
        let home = std::env::home_dir().unwrap();
        let mut cases = vec![
            (r#" "t4.ron" "#, PathBuf::from("t4.ron")),
            ("'my takes/a.ron' ", "my takes/a.ron".into()),
            ("& 'my takes/a.ron'", "my takes/a.ron".into()),
            (r"'bob'\''s.ron'", "bob's.ron".into()),
            ("bob's and al's.ron", "bob's and al's.ron".into()),
            (r"..\takes\a.ron", "../takes/a.ron".into()),
            (r#""Q:\my takes\(1).ron""#, "Q:/my takes/(1).ron".into()),
            ("file:///Q:/my%20takes/a.ron", "Q:/my takes/a.ron".into()),
            ("file://localhost/takes/%E7%BE%8A.ron", "/takes/羊.ron".into()),
            ("~", home.clone()),
            ("\"~/a b.ron\"", home.join("a b.ron")),
            ("~old.ron", "~old.ron".into()),
            ("100%20.ron", "100%20.ron".into()),
        ];
        if cfg!(unix) {
            cases.push((r"my\ takes/a\ \(1\).ron ", "my takes/a (1).ron".into()));
        }
        for (typed, path) in cases {
            assert_eq!(typed_path(typed), path, "{typed}");
        }
    }

    #[test]
    fn completion_offers_files_and_folders_that_read_back() {
        let top = tempfile::tempdir().unwrap();
        std::fs::create_dir(top.path().join("takes")).unwrap();
        for name in ["take 1.ron", "Tall.txt", ".tame", "other.ron"] {
            std::fs::write(top.path().join(name), "").unwrap();
        }
        let folder = format!("{}/", top.path().display());
        let offered = |start: &str| -> Vec<String> {
            let lines = complete_path(&format!("\"{folder}{start}"));
            assert!(lines.iter().all(|line| typed_path(line).exists()));
            lines.iter().map(|line| line[folder.len()..].into()).collect()
        };
        assert_eq!(offered("ta"), ["take 1.ron", "takes/"]);
        assert_eq!(offered("tal"), ["Tall.txt"]);
        assert_eq!(offered("."), [".tame"]);
        assert_eq!(offered("").len(), 4);
        assert!(offered("nowhere/").is_empty());
    }
}
