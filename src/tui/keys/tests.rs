use super::*;

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

fn manual_section(section: &Section) -> String {
    let mut rows = Vec::new();
    for entry in &section.entries {
        let mut usage = entry.name.as_ref().map(|name| format!(":{}", name.usage));
        for row in &entry.rows {
            let ways = [code(&row.label()), code(&usage.take().unwrap_or_default())];
            rows.push(format!("- {} {}\n", ways.join(" ").trim(), row.help));
        }
    }
    format!("\n## {}\n\n{}", section.title, rows.concat())
}

/// With `INSTA_UPDATE=always`, it rewrites the page.
#[test]
fn the_manual_lists_exactly_these_keys_and_commands() {
    let lists: String = SECTIONS.iter().map(manual_section).collect();
    let manual = include_str!("../../../docs/keys.md").replace('\r', "");
    let (introduction, listed) = manual.split_at(manual.find("\n## ").unwrap());
    if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        return std::fs::write("docs/keys.md", format!("{introduction}{lists}")).unwrap();
    }
    assert!(listed == lists, "docs/keys.md is out of date: run this with INSTA_UPDATE=always");
}

#[test]
fn no_key_has_two_meanings_in_one_section() {
    for Section { title, context, entries } in SECTIONS.iter() {
        for (key, command) in entries.iter().flat_map(Entry::keys) {
            assert_eq!(command_for(*key, &[*context]), Some(command), "{key} in {title}");
        }
    }
}

#[test]
fn at_most_80_commands_have_a_name_and_no_two_share_one() {
    let entries = SECTIONS.iter().flat_map(|section| &section.entries);
    let mut words = Vec::new();
    for entry in entries {
        let Some(word) = entry.word() else { continue };
        assert!(!words.contains(&word), "two commands are called `{word}`");
        assert!(!entry.rows.is_empty(), "`{word}` has no help");
        words.push(word);
    }
    assert!(words.len() <= 80, "{} commands have a name", words.len());
}
