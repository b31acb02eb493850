//! A replay as tidy RON: one input a line, which no general serializer gives.

use std::fmt::Write;
use std::path::{Component, Path};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::load::BUNDLED_PREFIX;
use super::{Checksums, MapSource, Replay, VERSION};
use crate::file::{self, Error, MAX_TEXT_BYTES, Result};
use crate::map;
use crate::sim::{Action, Fixed, Input, Release, Stroke, Target, Terrain, Vector};

/// The text for a file that will stand at `destination`.
pub fn to_ron(replay: &Replay, checksums: &Checksums, destination: &Path) -> Result<String> {
    let mut ron = format!("Replay(\n    version: {VERSION},\n");
    let mut field =
        |name: &str, value: String| writeln!(ron, "    {name}: {value},").unwrap_or_default();
    if !replay.title.is_empty() {
        field("title", quoted(&replay.title));
    }
    let (map, packed) = match &replay.map {
        MapSource::Bundled(name) => (format!("{BUNDLED_PREFIX}{name}"), false),
        MapSource::Packed(name) => (name.clone(), true),
        // A map that is gone, or whose path can't be written, would leave the replay unplayable.
        MapSource::File(path) => path_from(destination, path)
            .map_or_else(|| (replay.map.name(), true), |path| (path, false)),
    };
    field("map", quoted(&map));
    field("seed", replay.seed.to_string());
    if !replay.targets.is_empty() {
        field("targets", list(replay.targets.iter().map(target), 1));
    }
    field("inputs", list(replay.inputs.iter().map(input), 1));
    if !replay.marks.is_empty() {
        field(
            "marks",
            list(
                replay
                    .marks
                    .iter()
                    .map(|mark| format!("(frame: {}, text: {})", mark.frame, quoted(&mark.text))),
                1,
            ),
        );
    }
    if packed {
        field("packed", pack(&replay.terrain)?);
    }
    field("checksums", checksum_block(checksums));
    ron.push_str(")\n");
    if ron.len() as u64 > MAX_TEXT_BYTES {
        let cause = format!(
            "this replay would be too large to open again: the limit is {} MiB",
            MAX_TEXT_BYTES >> 20
        );
        return Err(Error::new(cause).in_file(destination.display()));
    }
    Ok(ron)
}

/// Uses only the escapes that a map path keeps when it is read.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if file::is_terminal_control(c) => c.escape_unicode().to_string(),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn list(items: impl Iterator<Item = String>, depth: usize) -> String {
    let indent = "    ".repeat(depth);
    let lines = items.fold(String::new(), |lines, item| lines + &indent + "    " + &item + ",\n");
    if lines.is_empty() { "[]".into() } else { format!("[\n{lines}{indent}]") }
}

fn target(target: &Target) -> String {
    let hp = if target.hp == Target::DEFAULT_HP {
        String::new()
    } else {
        format!(", hp: {}", target.hp)
    };
    format!("(x: {}, y: {}{hp})", target.at().x, target.at().y)
}

fn input(Input { frame, action }: &Input) -> String {
    let action = match action {
        Action::Space => "Space".into(),
        Action::Release(Release { kind, at, facing, herd, velocity }) => {
            let herd = if *herd > 1 { format!(", herd: {herd}") } else { String::new() };
            let velocity = match *velocity {
                Vector::ZERO => String::new(),
                Vector { x, y } => format!(", velocity: ({}, {})", shortest(x), shortest(y)),
            };
            format!(
                "Release(animal: {kind:?}, x: {}, y: {}, facing: {facing:?}{herd}{velocity})",
                at.x, at.y
            )
        }
        Action::Paint(Stroke { land, size_px, path }) => {
            let path: Vec<_> = path.iter().map(|point| format!("({point})")).collect();
            format!("Paint(land: {land}, size: {size_px}, path: [{}])", path.join(", "))
        }
    };
    format!("(frame: {frame}, action: {action})")
}

/// The fewest decimals that read back as the same value.
fn shortest(speed: Fixed) -> String {
    let exact = |text: &String| text.parse().ok().and_then(super::speed) == Some(speed);
    (1..5)
        .map(|decimals| format!("{speed:.decimals$}"))
        .find(exact)
        .unwrap_or_else(|| speed.to_string())
}

fn pack(terrain: &Terrain) -> Result<String> {
    let mut png = Vec::new();
    map::write_png(terrain, &mut png)?;
    let lines = png.chunks(66).fold(String::new(), |lines, bytes| {
        lines + "        " + &BASE64_STANDARD.encode(bytes) + "\n"
    });
    Ok(format!("\"\n{lines}    \""))
}

fn checksum_block(Checksums { map, inputs, states }: &Checksums) -> String {
    let rows = states.chunks(3).map(|row| {
        row.iter()
            .map(|(frame, hash)| format!("({frame}, \"{hash:016x}\")"))
            .collect::<Vec<_>>()
            .join(", ")
    });
    format!(
        "(\n        map: \"{map:016x}\",\n        inputs: \"{inputs:016x}\",\n        states: {},\n    )",
        list(rows, 2)
    )
}

/// The way from the file `destination` to `map`, with forward slashes.
fn path_from(destination: &Path, map: &Path) -> Option<String> {
    let real = |file: &Path| {
        Some(std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    let destination = destination.canonicalize().ok().or_else(|| real(destination))?;
    let map = real(map).filter(|map| map.is_file() && *map != destination)?;
    let relative =
        pathdiff::diff_paths(&map, destination.parent()?).filter(|path| path.is_relative());
    let Some(relative) = relative else {
        return map.to_str().map(String::from);
    };
    let parts: Vec<_> = relative
        .components()
        .map(|part: Component| part.as_os_str().to_str())
        .collect::<Option<_>>()?;
    let path = parts.join("/");
    Some(if path.to_lowercase().starts_with(BUNDLED_PREFIX) { format!("./{path}") } else { path })
}
