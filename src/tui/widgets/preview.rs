//! The preview beside the list of replays.

use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::page::Page;
use crate::analysis::Paths;
use crate::file::count;
use crate::replay::Replay;
use crate::scene::{Appearance, ColourRole, Land, Pen, Scene, Scenery, Size, View, overlay};
use crate::sim::{Rect, World};

pub fn draw_preview(replay: &Replay, paths: &Paths, appearance: Appearance, page: &mut Page) {
    let terrain = &replay.terrain;
    let mut facts = format!("{} {}×{}", replay.map.name(), terrain.width(), terrain.height());
    let is_blank = replay.inputs.is_empty() && replay.title.is_empty();
    if !is_blank {
        facts += &format!(" · {}", count(replay.inputs.len(), "input"));
    }
    if !replay.takes.is_empty() {
        facts += &format!(" · {} takes", replay.takes.len() + 1);
    }
    let title = if is_blank { "Nothing is recorded here yet" } else { &replay.title };
    page.take(1).text(title, Style::new().bold());
    page.take(1).text(&facts, ColourRole::Muted);
    let caption = replay.marks.first().map_or("", |mark| &mark.text);
    page.take(3).text(caption, ColourRole::Accent);

    let action = (paths.list.first())
        .and_then(|first| Rect::enclosing(first.points.iter().copied()))
        .and_then(|action| action.grown(30).intersection(View::stage(terrain).grown(60)));
    let size = Size::of_cells(page.area.width, page.area.height);
    let view = View::showing(action.unwrap_or(View::stage(terrain)), size);
    let mut grid = Land::default().grid(Scenery::new(replay, terrain), view, appearance);
    let mut pen = Pen { canvas: &mut grid, view };
    overlay::paths(&mut pen, paths, |_| ColourRole::Ghost);
    let world = World::new(terrain.clone(), 0, replay.rules, &replay.targets);
    Scene::of(&world, &Paths::default()).draw(&mut pen);
    grid.render(page.area, page.buffer);
}
