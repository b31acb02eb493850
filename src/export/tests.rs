use std::fs;

use super::lettering::{self, Missing};
use super::picture::BitmapRenderer;
use super::span::{Film, Span};
use super::{Export, FrameSpan, TextScreen};
use crate::file::{Replace, Result};
use crate::job::Progress;
use crate::replay::tests::bundled;
use crate::replay::{Mark, Replay};
use crate::scene::{Follower, Size, Trails, View};
use crate::sim::Input;
use crate::timeline::{Playhead, Timeline};

/// Each picture's frame, and the times between which it is on show.
#[derive(Default)]
struct Times(Vec<(u32, u32, u32)>);

impl Film for Times {
    const SHORTEST_CENTISECONDS: u32 = 2;

    fn draw(&mut self, playhead: &Playhead) -> u32 {
        self.0.push((playhead.frame(), 0, 0));
        playhead.frame() + 1
    }

    fn show(&mut self, from: u32, until: u32) -> Result<()> {
        let last = self.0.last_mut().unwrap();
        *last = (last.0, from, until);
        Ok(())
    }
}

#[test]
fn any_speed_keeps_its_duration_and_ends_on_the_last_frame() {
    let timeline = Timeline::new(bundled("tour"));
    for (speed, duration) in [(0.25, 800), (1.0, 200), (3.0, 67), (10.0, 20)] {
        let mut times = Times::default();
        Span { from: 20, to: 120, speed }
            .play(&timeline, &mut times, &Progress::default())
            .unwrap();
        let (frame, time, _) = times.0[times.0.len() - 1];
        assert!(frame == 120 && time.abs_diff(duration) <= 2, "{speed}: {frame} at {time}");
        assert!(times.0[0].0 == 20 && times.0.iter().all(|(_, from, until)| until - from >= 2));
    }
}

#[test]
fn the_frames_that_are_skipped_at_rest_all_look_the_same() {
    let replay = bundled("skunk-reversal");
    let again = replay.inputs.iter().map(|it| Input { frame: it.frame + 1500, ..it.clone() });
    let timeline = Timeline::new(Replay {
        inputs: replay.inputs.iter().cloned().chain(again).collect::<Vec<_>>().into(),
        marks: vec![Mark { frame: 700, text: "at rest".into() }].into(),
        ..replay
    });
    let mut export = Export::new(timeline.clone());
    let mut follower = Follower::default();
    follower.camera.view = View::showing(timeline.replay().terrain.bounds(), Size::of_cells(40, 9));
    follower.camera.follows = false;
    export.follower = Some(follower);
    let mut screen = TextScreen::new(&export);
    let mut playhead = Playhead::new(timeline, 0);
    let mut change = 0;
    let mut held = Vec::new();
    let mut skipped = 0;
    for frame in 0..1600 {
        playhead.seek(frame);
        let under_the_counter = screen.draw(&playhead, 40, 12).content.split_off(40);
        if frame < change {
            assert!(under_the_counter == held, "frame {frame}");
            skipped += 1;
        } else {
            change = screen.composer.next_change(&playhead);
            held = under_the_counter;
        }
    }
    assert!(skipped > 1000, "{skipped}");
}

#[test]
fn a_cancelled_export_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::default();
    let export = Export::new(Timeline::new(bundled("tour")));
    fs::write(folder.path().join("old.gif"), "old").unwrap();
    progress.cancel();
    for name in ["old.gif", "new.png", "new.cast", "new.html"] {
        assert!(export.write(&folder.path().join(name), Replace::IfThere, &progress).is_err());
    }
    assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_viewers_camera_gives_the_same_place_and_extent() {
    let playhead = Playhead::new(Timeline::new(bundled("tour")), 746);
    let mut follower = Follower::default();
    let size = Size::of_cells(51, 18);
    follower.update(&playhead, &Trails::around(&playhead).paths, size, None);
    follower.camera.pan(40, -9, playhead.world().terrain());
    for frames in [FrameSpan::One(746), FrameSpan::Between(746, 900)] {
        let follower = Some(follower.clone());
        let export = Export { frames, follower, ..Export::new(playhead.timeline().clone()) };
        let view = export.follower.as_ref().unwrap().camera.view;
        let mut renderer = BitmapRenderer::new(&export);
        assert_eq!(renderer.render(&playhead, &mut Missing::default()).size, renderer.size());
        assert_eq!(renderer.size().width, 8 * size.width);
        assert_eq!(renderer.composer.update(&playhead, size), view);
        let cells = TextScreen::new(&export).cells_around(size, playhead.timeline().replay());
        assert_eq!(cells, (51, 1 + 18 + 2));
    }
}

#[test]
fn text_wraps_by_width_and_no_line_starts_with_a_stop() {
    let wrap = |text: &str, letters: i32| lettering::wrap(text, 8 * letters, 3);
    assert_eq!(wrap("one two three", 8), ["one two", "three"]);
    assert_eq!(wrap("a 臭鼬在空中转向", 8), ["a 臭鼬在", "空中转向"]);
    assert_eq!(wrap("ひつじは、跳ぶ", 8), ["ひつじ", "は、跳ぶ"]);
    assert_eq!(wrap("e\u{301}e\u{301}e", 2), ["e\u{301}e\u{301}", "e"]);
    assert_eq!(wrap("abcdefghijklmnop", 4), ["abcd", "efgh", "ijk…"]);
}

#[test]
fn an_untitled_shot_is_headed_by_its_map_and_has_its_result_and_no_empty_band() {
    let folder = tempfile::tempdir().unwrap();
    let replay = Replay { title: String::new(), marks: Vec::new().into(), ..bundled("only-way") };
    let map = replay.map.name();
    let mut export = Export::new(Timeline::new(replay));
    let last = export.last_frame();
    export.frames = FrameSpan::Between(0, last);
    export.size = Some((320, 120));
    let path = folder.path().join("shot.html");
    export.write(&path, Replace::Never, &Progress::default()).unwrap();
    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains(&format!("<h1>{map}</h1>")) && page.contains("Result: 26 damage"));
    assert!(
        page.contains(r#""text":"Alfie loses"#) && page.contains(r#""text":"The blast throws"#)
    );

    let mut renderer = BitmapRenderer::new(&export);
    let footer = renderer.size().height - renderer.scene_size().height;
    assert!(footer < 2 * lettering::LINE_HEIGHT);
    let mut has_a_result = |frame| {
        let playhead = Playhead::new(export.timeline.clone(), frame);
        let palette = &mut export.palette();
        let picture = palette.index(&renderer.render(&playhead, &mut Missing::default()));
        let mut colours = picture.pixels[(320 * renderer.scene_size().height) as usize..].to_vec();
        colours.sort_unstable();
        colours.dedup();
        colours.len() > 2
    };
    assert!(!has_a_result(0) && has_a_result(last));
}

#[test]
fn an_animation_in_which_nothing_happens_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let Replay { map, terrain, .. } = bundled("only-way");
    let export = Export::new(Timeline::new(Replay::new(map, terrain, 0)));
    let written = export.write(&folder.path().join("a.gif"), Replace::Never, &Progress::default());
    assert!(written.unwrap()[0].contains("one still picture"));
}
