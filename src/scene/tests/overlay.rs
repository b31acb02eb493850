use crate::analysis::{Course, WormCourse};
use crate::scene::course;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use crate::ansi::{Colours, Glyphs, as_lines};
use crate::job::Progress;
use crate::replay::tests::bundled;
use crate::scene::{
    ColourRole, GhostFigure, LandCache, Pen, Route, Scene, Size, Trails, View, Zoom, overlay,
};
use crate::sim::{Action, Facing, Input, Kind, Point, Rect, Release, Rules, Terrain, World, Worm};
use crate::timeline::{Playhead, Timeline};

const SIZE: Size = Size { width: 160, height: 80 };

fn drawn(world: &World, view: View, draw: impl FnOnce(&mut Pen)) -> Buffer {
    let mut grid = super::plain(&mut LandCache::default(), world.terrain(), view);
    draw(&mut Pen { canvas: &mut grid, view });
    let mut buffer = Buffer::empty(Area::new(0, 0, 80, 20));
    grid.render(buffer.area, &mut buffer);
    buffer
}

fn text(buffer: &Buffer) -> String {
    as_lines(buffer, Colours::None, Glyphs::Braille)
}

fn flat(rules: Rules, worms: &[Point]) -> World {
    let mut terrain = Terrain::new(1000, 300).unwrap();
    terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
    let worms: Vec<_> = worms.iter().map(|&at| Worm::new(at, 100)).collect();
    World::new(terrain, 0, rules, &worms)
}

fn close_to(at: Point) -> View {
    View::centred(at, Zoom::ONE_TO_ONE, SIZE)
}

#[test]
fn a_ghost_shows_only_once_it_differs_and_never_hides_the_real_animal() {
    let real = Timeline::new(bundled("skunk-reversal"));
    let other = real.forked_at(100);
    for frame in 100..170 {
        let [real, other] = [&real, &other].map(|try_| Playhead::new(try_.clone(), frame));
        let world = real.world();
        let trails = Trails::around(&real);
        let behind = Trails::behind(&other);
        let ghosts = [GhostFigure { name: "无\x1b", world: other.world(), trails: &behind.paths }];
        let scene = Scene::of(world, &trails.paths);
        let skunk = world.animals()[0].actor();
        let [alone, haunted] = [scene, Scene { ghosts: &ghosts, ..scene }]
            .map(|scene| drawn(world, close_to(skunk.at), |pen| scene.draw(pen)));
        assert_eq!(alone == haunted, other.world().animals()[0].actor() == skunk, "frame {frame}");
        let is_skunk = |cell: &&ratatui::buffer::Cell| {
            Some(cell.fg) == ColourRole::Animal(Kind::Skunk).style().fg && cell.symbol() != " "
        };
        let mut cells = alone.content.iter().zip(&haunted.content);
        assert!(cells.all(|(real, shown)| !is_skunk(&real) || real == shown), "frame {frame}");
        assert_eq!(alone != haunted, text(&haunted).contains(r"无\x1b"), "frame {frame}");
    }
}

#[test]
fn a_route_names_only_its_mark_and_its_end_and_only_its_next_hop_is_bright() {
    let mut replay = bundled("gaps");
    // Kerbs to hop over, on the way to the water.
    replay.terrain = flat(Rules::Article, &[]).terrain().clone();
    for x in (200..1000).step_by(150) {
        replay.terrain.fill(Rect::standing(Point::new(x, 199), 9, 4), true);
    }
    let release = Release::new(Kind::Sheep, Point::new(400, 199), Facing::Right);
    replay.inputs = vec![Input { frame: 0, action: Action::Release(release) }].into();
    replay.worms.clear();
    let before = World::new(replay.terrain.clone(), replay.seed, replay.rules, &replay.worms);
    let route = Route::aimed(&before, release, &Progress::default()).unwrap();
    let timeline = Timeline::new(replay);
    let recorded = Route::recorded(&timeline, &timeline.peek(0).animals()[0]).unwrap();
    assert_eq!(route.path, recorded.path);

    let whole = View::showing(Rect::enclosing(route.path.points.clone()).unwrap().grown(40), SIZE);
    let marked = |view, frame| {
        text(&drawn(&before, view, |pen| route.draw(pen, 0, Some((frame, "Space here")))))
    };
    let all = marked(whole, route.path.last_frame() - 40);
    let start = marked(close_to(release.at), 20);
    assert!(!marked(whole, 20).contains(" s"), "the way ends soon after its mark");
    let seconds = format!(", {:.1} s", f64::from(route.path.last_frame()) / 50.0);
    let unlabelled = all.replace(&seconds, "");
    assert!(all.contains("Space here") && all.contains(&seconds), "{all}");
    assert!(!unlabelled.contains(|it: char| it.is_ascii_digit()), "{all}");
    assert!(!start.contains('►'), "{start}");
    let lit_columns = |role: ColourRole| {
        let buffer = drawn(&before, whole, |pen| route.draw(pen, 0, None));
        let is_lit = |x: &u16| (0..20).any(|y| Some(buffer[(*x, y)].fg) == role.style().fg);
        (0..80).filter(is_lit).count()
    };
    let bright = lit_columns(ColourRole::Ghost);
    assert!(bright > 3 && bright < lit_columns(ColourRole::Trail), "{bright}");

    let buried = Release { at: release.at.moved(0, 4), ..release };
    assert!(Route::aimed(&before, buried, &Progress::default()).is_none());
}

#[test]
fn the_nearest_enemy_has_an_arrow_only_while_none_is_in_view() {
    let world = flat(Rules::Article, &[Point::new(100, 199), Point::new(500, 199)]);
    let arrows = |x: i32, y: i32| {
        text(&drawn(&world, close_to(Point::new(x, y)), |pen| overlay::worm_arrows(pen, &world)))
    };
    let name = |worm| crate::analysis::words::Names::of(world.worms()).worm(worm);
    assert!(!arrows(100, 190).contains("worm"));
    let between = arrows(350, 190);
    assert!(between.contains(&format!("{} ►", name(1))) && !between.contains('◄'), "{between}");
    assert!(arrows(250, 190).contains(&format!("◄ {}", name(0))));
    assert!(arrows(500, 0).contains(&format!("▼ {}", name(1))));
}

#[test]
fn a_planned_shot_says_without_colour_where_to_stand_and_what_becomes_of_each_worm() {
    let world = flat(Rules::Article, &[Point::new(90, 199), Point::new(120, 199)]);
    let ended = |index: usize, x, hp, drowned| {
        let mut end = world.worms()[index].moved_to(Point::new(x, 199));
        (end.hp, end.drowned) = (hp, drowned);
        WormCourse { index, points: vec![world.worms()[index].at(), end.at()], end }
    };
    let worms = vec![ended(0, 80, 58, false), ended(1, 135, 58, true)];
    let planned = Course { animal: vec![Point::new(100, 199)], first_press: None, worms };
    let shown = text(&drawn(&world, close_to(Point::new(100, 190)), |pen| {
        course::spots(pen, &[Point::new(107, 199), Point::new(60, 199)], Some(1));
        course::draw(pen, &planned, world.worms());
    }));
    assert!(["-42", "drowns", "▼1", "[▼2]"].iter().all(|marks| shown.contains(marks)), "{shown}");
}

#[test]
fn the_probes_light_a_worm_only_under_rules_by_which_they_see_it() {
    let lit = [Rules::OldArticle, Rules::Revised].map(|rules| {
        let mut world = flat(rules, &[Point::new(120, 199)]);
        let at = Point::new(100, 199);
        world
            .apply(&Action::Release(Release::new(Kind::Sheep, at, Facing::Right)), &mut Vec::new());
        let trails = Default::default();
        let scene = Scene { shows_why: true, ..Scene::of(&world, &trails) };
        let buffer = drawn(&world, close_to(at), |pen| scene.draw(pen));
        buffer.content.iter().any(|cell| Some(cell.fg) == ColourRole::Accent.style().fg)
    });
    assert_eq!(lit, [false, true]);
}

#[test]
fn the_pencils_previews_say_their_size() {
    let world = flat(Rules::Article, &[]);
    let from = Point::new(80, 170);
    let to = Point::new(120, 181);
    let preview = |draw: &dyn Fn(&mut Pen)| text(&drawn(&world, close_to(to), draw));
    assert!(preview(&|pen| overlay::rectangle(pen, from, to)).contains("41×12"));
    assert!(preview(&|pen| overlay::line(pen, from, to, 9)).contains("41 px"));
}
