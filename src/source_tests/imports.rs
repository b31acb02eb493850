//! Which file imports which. A name is traced through re-exports to the file that defines it.

use std::collections::{BTreeMap, BTreeSet};

/// The files that each file imports from, by their paths under `src`.
pub type Imports = BTreeMap<String, BTreeSet<String>>;

type Path = Vec<String>;

/// What one file names.
#[derive(Default)]
struct Module {
    file: String,
    /// What its `use` lines bring in, each under its name here. A glob's name is `*`.
    used: Vec<(String, Path)>,
    /// The paths that its own code depends on. A bare re-export isn't among them.
    needed: Vec<Path>,
    /// Every word of its code, outside the `use` lines.
    words: BTreeSet<String>,
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn segments(path: &str) -> Path {
    path.split("::").filter(|it| !it.is_empty()).map(String::from).collect()
}

/// Expands `a::{b, c::{d as e}}` into each name and its path.
fn expand(tree: &str) -> Vec<(String, Path)> {
    let mut found = Vec::new();
    let mut prefixes = vec![String::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let text = piece.trim_end_matches(['{', '}', ',']).trim();
        let whole = format!("{}{text}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(whole);
            continue;
        }
        if !text.is_empty() {
            let (path, alias) = whole.split_once(" as ").unzip();
            let path = segments(path.unwrap_or(&whole).trim_end_matches("::self"));
            found.push((alias.unwrap_or(path.last().unwrap()).to_owned(), path));
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    found
}

fn read(file: &str, code: &str) -> Module {
    let mut module = Module { file: file.into(), ..Module::default() };
    let mut exported = Vec::new();
    let mut body = String::new();
    let mut lines = code.lines();
    while let Some(line) = lines.next() {
        let (visibility, rest) = line.trim().split_once("use ").unwrap_or(("none", ""));
        let is_public = visibility == "pub " || visibility.starts_with("pub(");
        if !visibility.is_empty() && !is_public {
            let is_a_mod_line = line.contains("mod ") && line.ends_with(';');
            body.extend([if is_a_mod_line { "" } else { line }, "\n"]);
            continue;
        }
        let mut tree = rest.to_owned();
        while !tree.ends_with(';') {
            tree += lines.next().unwrap().trim();
        }
        for (name, path) in expand(tree.trim_end_matches(';')) {
            if is_public {
                exported.push((name.clone(), path.clone()));
            } else {
                module.needed.push(path.clone());
            }
            module.used.push((name, path));
        }
    }
    let paths = body.split(|letter| !is_in_a_name(letter) && letter != ':');
    module.needed.extend(paths.filter(|it| it.contains("::")).map(segments));
    module.words = body.split(|letter| !is_in_a_name(letter)).map(String::from).collect();
    let is_used_here = |(name, _): &(String, Path)| module.words.contains(name);
    module.needed.extend(exported.into_iter().filter(is_used_here).map(|(_, path)| path));
    module
}

/// The file that defines what `path` names, as seen from the module at `from`.
fn defining_file<'a>(
    modules: &'a BTreeMap<Path, Module>,
    from: &Path,
    path: &[String],
) -> Option<&'a str> {
    let mut at = from.clone();
    for (index, segment) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ => {
                let module = modules.get(&at)?;
                let rest = &path[index + 1..];
                // A name that is imported from a crate of the same name leads nowhere.
                let mut used = module.used.iter().filter(|(_, target)| target[0] != *segment);
                if let Some((_, target)) = used.find(|(name, _)| name == segment) {
                    return defining_file(modules, &at, &[target, rest].concat());
                }
                let glob = module.used.iter().find(|(name, _)| name == "*");
                return match glob.filter(|_| index > 0 && !module.words.contains(segment)) {
                    Some((_, target)) => defining_file(modules, &at, target),
                    None => (index > 0).then_some(&module.file),
                };
            }
        }
    }
    // A module's own name imports nothing until a path goes through it.
    None
}

pub fn imports(code: &BTreeMap<String, String>) -> Imports {
    let place = |file: &str| {
        segments(&file.trim_end_matches(".rs").trim_end_matches("/mod").replace('/', "::"))
    };
    let modules: BTreeMap<_, _> =
        code.iter().map(|(file, code)| (place(file), read(file, code))).collect();
    let mut imports = Imports::new();
    for (at, module) in &modules {
        let files = module.needed.iter().filter_map(|path| defining_file(&modules, at, path));
        let others = files.filter(|&file| file != module.file).map(String::from);
        imports.insert(module.file.clone(), others.collect());
    }
    imports
}

/// The shortest circle through each file that lies on one, each circle once.
pub fn circles(imports: &Imports) -> BTreeSet<String> {
    let mut circles = BTreeSet::new();
    for start in imports.keys() {
        let mut ways = vec![vec![start.as_str()]];
        let mut seen = BTreeSet::new();
        let mut next = 0;
        while let Some(mut way) = ways.get(next).cloned() {
            let onward = &imports[way[way.len() - 1]];
            if onward.contains(start) {
                let first = (0..way.len()).min_by_key(|&at| way[at]).unwrap();
                way.rotate_left(first);
                circles.insert(way.join(" -> "));
                break;
            }
            let unseen = onward.iter().filter(|&file| seen.insert(file));
            ways.extend(unseen.map(|file| [&way[..], &[file]].concat()));
            next += 1;
        }
    }
    circles
}
