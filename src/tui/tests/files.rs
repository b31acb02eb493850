use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Headless, new_try, watch};
use crate::document::Document;
use crate::file::Access;
use crate::replay::{ChecksumResult, Source};
use crate::tui::Start;
use crate::tui::keys::input::Key;
use crate::tui::viewer::Request;

const BY_HAND: &str = "// mine\n(version: 1, map: \"flat.txt\", seed: 1, inputs: [(frame: 0, action: Release(animal: Sheep, x: 5, y: 7, facing: Right))])";

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("flat.txt", &format!("{}{}", ".\n".repeat(8), "#".repeat(400)));
        desk.write("mine.ron", BY_HAND);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn start(&self, start: Start) -> Headless {
        Headless::start(
            Start {
                paused: true,
                waiting: crate::job::Waiting::ForAll,
                drafts: Some(self.path("state")),
                ..start
            },
            160,
            30,
        )
    }

    pub fn open(&self, name: &str) -> Headless {
        self.start(Start::new(
            Document::open(&Source::of_file(&self.path(name)), &Access::Full).unwrap(),
        ))
    }

    pub fn save_as(&self, name: &str) -> String {
        format!("{}\n", self.path(name).display())
    }

    fn drafts(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.path("state"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect()
    }
}

fn verdict(path: &Path) -> ChecksumResult {
    let loaded = Source::of_file(path).load(&Access::Full).unwrap();
    loaded.checksums.unwrap().verify(&loaded.replay)
}

#[test]
fn the_files_own_shot_outlasts_two_dozen_tries() {
    let desk = Desk::new();
    desk.write("base.ron", super::BASE);
    let mut viewer = desk.open("base.ron");
    let own = viewer.inputs();
    for frame in 230..254 {
        viewer.key(Key::Backspace).keys(&format!("g{frame}\n ")).wait(1000);
    }
    viewer.keys("sy").shows("Saved");
    let reopened = desk.open("base.ron");
    assert_eq!(reopened.try_names().len(), 25);
    assert_eq!(reopened.stage().document().try_named("try 1").unwrap().inputs, own.into());
}

#[test]
fn drill_rounds_that_could_not_be_written_go_with_the_next() {
    let desk = Desk::new();
    desk.write("blocked", "a file in the folder's place");
    let progress = Some(crate::puzzle::ProgressFile::in_folder(&desk.path("blocked")));
    let mut viewer = desk.start(Start { progress, drill_seed: Some(1), ..new_try() });
    viewer.keys(":drill predict\n1").when_idle().says("can't be kept for now");
    fs::remove_file(desk.path("blocked")).unwrap();
    viewer.wait(1000).keys("\n").wait(1000).keys("1").when_idle();
    drop(viewer);
    let text = desk.read("blocked/progress.ron");
    let asked = text.split("asked: ").skip(1).map(|rest| rest[..1].parse::<u32>().unwrap());
    assert_eq!(asked.sum::<u32>(), 2, "{text}");
}

#[test]
fn a_try_is_saved_under_the_name_given_and_then_without_asking() {
    let desk = Desk::new();
    let mut viewer = desk.start(new_try());
    viewer
        .keys("2 ps")
        .shows("Save as")
        .keys(&desk.save_as("take"))
        .shows("Saved")
        .keys("n s")
        .shows("Saved");
    assert!(desk.read("take.ron").contains("        (frame: 28, action: Space),\n"));
    assert!(matches!(verdict(&desk.path("take.ron")), ChecksumResult::Same { states: 2.. }));
    assert_eq!(viewer.keys("q").viewer.take_request(), Some(Request::Quit));
}

#[test]
fn it_asks_before_replacing_a_file_that_it_did_not_write_or_that_has_changed() {
    let desk = Desk::new();
    desk.write("other.ron", "precious");
    let mut viewer = desk.start(new_try());
    viewer.keys(" ps").keys(&desk.save_as("other.ron")).shows("Replace the file?").key(Key::Esc);
    assert_eq!(desk.read("other.ron"), "precious");
    viewer.keys("s").keys(&desk.save_as("other.ron")).keys("y").shows("Saved");

    viewer.keys("Tnew\n");
    desk.write("other.ron", "changed behind its back");
    viewer.wait(1000).shows("It isn't reloaded").keys("s").shows("has changed on disk");
}

#[test]
fn a_hand_written_original_is_kept_and_the_map_is_never_overwritten() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    viewer.keys("Tnew\nsy").shows("with its comments, is kept as");
    assert!(
        desk.read("mine.ron.orig") == BY_HAND
            && desk.read("mine.ron").contains("map: \"flat.txt\"")
    );
    viewer.viewer.document_mut().save_to(desk.path("flat.txt"), true);
    viewer.keys("s").shows("the replay's own map");
}

#[test]
fn a_failed_save_says_why_and_quitting_asks() {
    let desk = Desk::new();
    let mut viewer = desk.start(new_try());
    viewer
        .keys(" pq")
        .shows("Save them first?")
        .keys("y")
        .keys(&desk.save_as("no/such.ron"))
        .shows("there is no folder");
    assert!(viewer.viewer.take_request().is_none() && viewer.stage().document().is_unsaved());
    viewer.keys("y").keys(&desk.save_as("take.ron"));
    assert!(viewer.viewer.take_request() == Some(Request::Quit) && desk.path("take.ron").exists());
}

#[test]
fn two_viewers_keep_separate_drafts_and_only_an_abandoned_one_is_offered() {
    let desk = Desk::new();
    let mut first = desk.open("flat.txt");
    let mut second = desk.start(new_try());
    first.keys("2 p").wait(1).wait(400).when_idle();
    second.keys("3 p").wait(1).wait(400).when_idle();
    assert_eq!(desk.drafts().len(), 2);
    assert!(desk.drafts().iter().all(|draft| verdict(draft).passes()));
    assert!(!desk.start(new_try()).screen().contains("Unsaved work was found"));

    let lost = first.inputs();
    drop(first);
    let mut busy = desk.open("mine.ron");
    busy.shows("Unsaved work was found").click_words("Later").lacks("Unsaved work was found");
    busy.keys(":").shows("Recover unsaved work");
    drop(busy);
    let mut third = desk.start(new_try());
    assert_eq!(
        third
            .shows("Unsaved work was found")
            .keys("O")
            .shows("A shot on flat with 1 input")
            .keys("y")
            .shows("unsaved")
            .inputs(),
        lost
    );
    third.keys("s").keys(&desk.save_as("back.ron")).when_idle();
    second.keys("qn").viewer.rescue().unwrap();
    assert_eq!(
        fs::read_dir(desk.path("state")).unwrap().count(),
        0,
        "saved and discarded work leaves nothing"
    );
}

#[test]
fn recovered_changes_go_back_to_their_own_file() {
    let desk = Desk::new();
    desk.open("mine.ron").keys("Tchanged\n").viewer.rescue().unwrap();
    let mut next = desk.start(new_try());
    next.keys("O").shows("mine.ron").keys("ys").shows("Replace the file?").keys("y");
    assert!(desk.read("mine.ron").starts_with("Replay(\n    version: 1,\n    title: \"changed\""));
}

#[test]
fn a_recovered_draft_takes_in_the_tries_that_were_saved_meanwhile() {
    let played = |viewer: &Headless| {
        let document = viewer.stage().document();
        Vec::from_iter(document.tries().iter().map(|it| (document.seed_of(it), it.inputs.clone())))
    };
    for is_saved_first in [false, true] {
        let desk = Desk::new();
        if is_saved_first {
            desk.open("mine.ron").keys("Tnew\nsy").says("Saved");
        }
        let mut killed = desk.open("mine.ron");
        killed.keys(":try\n2 p").viewer.rescue().unwrap();
        let mut tries = played(&killed);
        drop(killed);
        let mut other = desk.open("mine.ron");
        other.keys(":retry\n").key(Key::Esc).keys(":try\n3 p").key(Key::Esc);
        other.keys(":keep mole\ns").keys(if is_saved_first { "" } else { "y" }).says("Saved");
        tries.extend(played(&other));

        let mut next = desk.start(new_try());
        next.keys("Oys").shows("Its tries will be kept").keys("y").says("only the old file had");
        assert!(!next.stage().document().is_unsaved());
        next.keys("Tagain\ns").says("Saved");
        let reopened = desk.open("mine.ron");
        assert!(tries.iter().all(|try_| played(&reopened).contains(try_)));
        assert!(reopened.stage().document().try_named("mole").is_some());
    }
}

#[test]
fn a_changed_file_that_cannot_be_merged_is_kept_beside_the_new_one() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    let with_a_worm = BY_HAND.replace("seed: 1,", "seed: 1, targets: [(x: 90, y: 7)],");
    for (text, copy) in [(&*with_a_worm, "mine.old.ron"), ("broken", "mine.old2.ron")] {
        viewer.keys("Tx\n");
        desk.write("mine.ron", text);
        viewer.keys("sy").says("couldn't be merged").says(copy);
        assert_eq!(desk.read(copy), text);
    }
}

#[test]
fn an_outside_edit_reloads_on_the_same_frame_and_a_broken_one_keeps_the_last_good_state() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    desk.write("mine.ron", &BY_HAND.replace("Sheep", "OldWoman"));
    viewer.keys("g50\n").wait(500).shows("Old woman").shows("frame 50/");
    desk.write("mine.ron", &BY_HAND.replace("Sheep", "Shep"));
    viewer.wait(500).shows("did you mean `Sheep`?").shows("Old woman");
    desk.write("mine.ron", BY_HAND);
    assert!(!viewer.wait(500).shows("Sheep, walking").screen().contains("did you mean"));
    desk.write("flat.txt", &format!("water: 900\n{}{}", ".\n".repeat(8), "#".repeat(60)));
    viewer.wait(500).shows("Sheep, in the air").shows("frame 50/");
}

#[test]
fn the_viewer_plays_a_replay_whose_checksums_fail_and_says_which() {
    let desk = Desk::new();
    desk.open("mine.ron").keys("A").keys(&desk.save_as("saved.ron"));
    let saved = desk.read("saved.ron");
    desk.write("edited.ron", &saved.replace("x: 5", "x: 6"));
    desk.open("edited.ron").when_idle().shows("edited by hand");
    desk.write("differs.ron", &saved.replace("(100, \"", "(101, \""));
    desk.open("differs.ron").when_idle().shows("the simulation differs from frame 101");
    desk.write("flat.txt", "#");
    desk.open("saved.ron").when_idle().shows("the map has changed");
}

#[cfg(unix)]
#[test]
fn a_visitor_writes_nothing_and_reaches_nothing_outside_the_folder() {
    let desk = Desk::new();
    let outside = Desk::new();
    std::os::unix::fs::symlink(outside.path("mine.ron"), desk.path("link.ron")).unwrap();
    desk.write(
        "escape.ron",
        &BY_HAND.replace("flat.txt", &outside.path("flat.txt").to_string_lossy()),
    );
    let access = Access::read_only_in(desk.0.path()).unwrap();
    let mut viewer =
        desk.start(Start { folder: Some(desk.0.path().into()), access, ..new_try() }.listing());

    viewer.when_idle().shows("escape.ron").lacks("link.ron").lacks("../");
    viewer.keys(":open escape\n").shows("can't be opened").key(Key::Esc);
    viewer.keys(":open link\n").shows("no such file").key(Key::Esc);
    viewer.keys(":open mine\n").shows("Sheep");
    viewer
        .keys("R s")
        .shows("read-only, so nothing can be saved")
        .key(Key::Ctrl('z'))
        .wait(1)
        .wait(1000);
    assert!(viewer.viewer.take_request().is_none() && viewer.viewer.rescue().unwrap().is_none());
    assert!(!desk.path("state").exists() && desk.read("mine.ron") == BY_HAND);
}

#[test]
fn a_draft_stands_alone_is_private_and_holds_the_tries() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    viewer.keys("g9\nR ,,, ").viewer.rescue().unwrap();
    let inputs = viewer.inputs();
    let tries = viewer.try_names();
    drop(viewer);
    fs::remove_file(desk.path("flat.txt")).unwrap();
    #[cfg(unix)]
    assert_eq!([mode_of(&desk.path("state")), mode_of(&desk.drafts()[0])], [0o700, 0o600]);

    let mut next = desk.start(new_try());
    assert_eq!(next.keys("Oy").inputs(), inputs);
    assert!(tries.len() == 2 && next.try_names() == tries);
    next.keys("sy").says("the map that you see is inside it");
    assert!(
        desk.read("mine.ron").contains("name: \"try 1\"")
            && verdict(&desk.path("mine.ron")).passes()
    );
}

#[cfg(unix)]
fn mode_of(path: &Path) -> u32 {
    std::os::unix::fs::PermissionsExt::mode(&fs::metadata(path).unwrap().permissions()) & 0o777
}

#[cfg(unix)]
#[test]
fn the_kept_original_is_as_private_as_it_was() {
    let desk = Desk::new();
    fs::set_permissions(desk.path("mine.ron"), std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .unwrap();
    desk.open("mine.ron").keys("Tnew\nsy").says("mine.ron.orig");
    assert_eq!(["mine.ron", "mine.ron.orig"].map(|name| mode_of(&desk.path(name))), [0o600; 2]);
}

#[test]
fn a_draft_that_fails_is_tried_again() {
    let desk = Desk::new();
    desk.write("state", "a file in the folder's place");
    let mut viewer = desk.open("mine.ron");
    viewer.keys("Tnew\n").wait(1).wait(400).when_idle().says("No safety copy could be kept");
    fs::remove_file(desk.path("state")).unwrap();
    viewer.wait(2500).when_idle().says("kept again");
    assert_eq!(desk.drafts().len(), 1);
}

#[test]
fn a_map_that_changed_outside_is_saved_as_it_was_on_screen() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    let map = viewer.keys("Tnew\n").stage().replay().terrain.hash();
    desk.write("flat.txt", "#");
    viewer.keys("sy").says("inside it").wait(1000).when_idle();
    assert!(matches!(verdict(&desk.path("mine.ron")), ChecksumResult::Same { .. }));
    assert_eq!(desk.open("mine.ron").stage().replay().terrain.hash(), map);
}

#[test]
fn paths_are_read_as_people_type_them_and_a_pictures_name_gets_no_replay() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    viewer.keys("A").keys(&desk.save_as("answer.gif")).shows("a picture's name").keys("\x1b");
    viewer
        .keys("A")
        .paste(&format!("\"{}\"", desk.path("t 4.ron").display()))
        .keys("\n")
        .says("Saved");
    assert!(desk.path("t 4.ron").exists() && !desk.path("answer.gif").exists());
    for name in ["z.jpg", "try 1.5", "flat.txt"] {
        viewer.keys("A").keys(&desk.save_as(name)).says("Saved");
        assert!(desk.path(&format!("{name}.ron")).exists());
    }
    viewer.keys(&format!(":open {}\t\n", desk.path("mi").display()));
    assert_eq!(viewer.stage().document().provenance().name(), "mine.ron");
}

#[test]
fn export_writes_what_is_on_show_and_copy_sends_the_packed_replay() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    viewer.keys("b>bw");
    for name in ["a.png", "a.gif", "a.cast", "a.ron"] {
        viewer.keys(":export ").keys(&desk.save_as(name)).when_idle().says("Exported");
    }
    assert!(fs::read(desk.path("a.gif")).unwrap().starts_with(b"GIF89a"));
    let cast = desk.read("a.cast");
    assert!(cast.contains("near") && cast.lines().count() <= 14, "only the loop, with its probes");
    viewer
        .keys(":export ")
        .keys(&desk.save_as("a.png"))
        .shows("Replace the file?")
        .keys("\x1b:copy\n");
    assert_eq!(viewer.viewer.take_request(), Some(Request::Copy(desk.read("a.ron"))));
    assert!(desk.read("a.ron").contains("packed:"));
}

#[test]
fn a_web_page_of_a_puzzle_lacks_its_answer() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    viewer.keys(":open learn-01-first-sheep\n:web page\n").shows(".html");
    viewer.keys(&desk.save_as("a.html")).when_idle().says("Exported");
    let page = desk.read("a.html");
    assert!(page.contains("packed:") && !page.contains("action: Space"));
}

#[test]
fn tries_are_saved_with_the_file() {
    let desk = Desk::new();
    let mut viewer = desk.open("mine.ron");
    viewer.keys("g9\nR ,,, \x1bsy").says("Saved");
    viewer.keys(":open tour\n:open ").keys(&desk.save_as("mine.ron"));
    assert_eq!(viewer.try_names(), ["main", "try 1"]);
    viewer.keys(":take try 1\n:export ").keys(&desk.save_as("sent.ron")).when_idle();
    assert_eq!(desk.open("sent.ron").input_frames(), [0, 9]);
}

#[test]
fn an_export_never_replaces_the_map() {
    let desk = Desk::new();
    let terrain = desk.open("mine.ron").stage().replay().terrain.clone();
    crate::map::Map::of(terrain.clone())
        .save(&desk.path("map.png"), crate::file::Replace::Never)
        .unwrap();
    desk.open("map.png").keys(":export ").keys(&desk.save_as("map.png")).shows("own map");
}

#[test]
fn a_recovered_try_knows_whether_its_file_has_changed_meanwhile() {
    for changes in [false, true] {
        let desk = Desk::new();
        desk.open("mine.ron").keys("Ta\nsyTb\n").viewer.rescue().unwrap();
        if changes {
            desk.write("mine.ron", BY_HAND);
        }
        desk.start(new_try()).keys("Oys").shows(if changes {
            "has changed on disk"
        } else {
            "Saved"
        });
    }
}

#[test]
fn the_column_that_an_error_points_at_is_in_view() {
    let desk = Desk::new();
    desk.write("long.ron", &BY_HAND.replace("Right", "Rihgt"));
    let mut viewer = desk.open("mine.ron");
    viewer.viewer.resize(ratatui::layout::Rect::new(0, 0, 60, 24));
    viewer.keys(":open ").keys(&desk.save_as("long.ron")).shows("facing: Rihgt").shows("^^^^^");
}

#[test]
fn a_puzzle_that_its_own_answer_fails_says_so_when_saved_and_when_opened() {
    let desk = Desk::new();
    let mut viewer = watch("mole-reversal");
    viewer.keys(":goal\n").when_idle().keys(":save-as ").keys(&desk.save_as("sound.ron"));
    viewer.when_idle().says("Saved").lacks("no solution");
    viewer.keys("e↓d\x1b:save-as ").keys(&desk.save_as("broken.ron"));
    viewer.when_idle().says("may have no solution");
    desk.open("broken.ron").when_idle().says("may have no solution");
    viewer.keys(":save-as -\n").shows("standard output");
}

#[test]
fn a_try_in_which_nothing_happens_makes_no_gif() {
    let desk = Desk::new();
    let path = desk.path("empty.gif");
    desk.start(new_try()).keys(&format!(":export {}\n", path.display())).shows("Nothing happens");
    assert!(!path.exists());
}
