use super::*;

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{}`", text.replace('|', "\\|")) }
}

/// The manual has a line for each section, since a table of them all would be a tenth of its length.
fn manual_section(section: &Section) -> String {
    let mut rows = Vec::new();
    for entry in &section.entries {
        let mut usage = section.context.has_commands().then(|| format!(":{}", entry.usage));
        for row in &entry.rows {
            let ways = [code(&row.label()), code(&usage.take().unwrap_or_default())];
            rows.push(format!("- {} {}\n", ways.join(" ").trim(), row.help));
        }
    }
    format!("\n## {}\n\n{}", section.title, rows.concat())
}

#[test]
fn the_manual_lists_exactly_these_keys_and_commands() {
    let lists: String = SECTIONS.iter().map(manual_section).collect();
    let manual = include_str!("../../../docs/keys.md").replace('\r', "");
    let start = manual.find("\n## ").unwrap_or(0);
    assert!(manual[start..] == lists, "docs/keys.md should end with:\n{lists}");
}

#[test]
fn no_key_or_name_has_two_meanings_in_one_context() {
    for Section { title, context, entries } in SECTIONS.iter() {
        for entry in entries {
            for (key, command) in entry.keys() {
                assert_eq!(command_for(*key, &[*context]), Some(command), "{key} in {title}");
            }
            let named = entries.iter().filter(|other| other.name() == entry.name());
            assert_eq!(named.count(), 1, "{} in {title}", entry.name());
        }
    }
}
