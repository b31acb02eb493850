use super::{patient, record, watch};
use crate::document::Document;
use crate::job::{Waiting, Workers};
use crate::replay::Run;
use crate::replay::tests::bundled;
use crate::sim::{Action, Facing, Fixed, Kind, Point, Release, Vector};
use crate::tui::keys::input::{Arrow, Gesture, Key, UserInput};
use crate::tui::{Headless, Start};

fn reversals(viewer: &Headless) -> Vec<u32> {
    let replay = viewer.stage().replay();
    let mut frames = Vec::new();
    Run::watch(replay, replay.seed, |_, events| {
        frames.extend(events.iter().filter(|event| event.is_reversal()).map(|event| event.frame))
    });
    frames
}

#[test]
fn the_aim_follows_the_ground_or_leaves_it_and_space_releases_what_it_shows() {
    let mut viewer = record();
    viewer.shows("REC").shows("Space releases the sheep, facing right").lacks("120, 199");
    viewer.keys(":numbers\n").shows("at 120, 199");
    (0..3).for_each(|_| _ = viewer.key(Key::Arrow(Arrow::Right)));
    viewer.shows("at 144, 69").keys("HKK6ccxv1.5, -2\n ");
    let velocity = Vector { x: Fixed(98_304), y: Fixed::whole(-2) };
    assert_eq!(
        viewer.inputs()[0].action,
        Action::Release(Release {
            by: None,
            kind: Kind::Cow,
            at: Point::new(143, 67),
            facing: Facing::Left,
            herd: 3,
            velocity
        })
    );
    assert_eq!(
        viewer.wait(200).shows("Space does nothing for this animal").keys(" ").input_frames(),
        [0]
    );
    viewer.wait(60_000).keys("a").shows("Space releases 3 cows");
}

#[test]
fn the_ghost_is_the_path_that_the_animal_then_takes() {
    let mut viewer = record();
    let ghost = viewer.keys("3").when_idle().stage().answers.route().unwrap().path.points.clone();
    let lived = viewer.keys(" ").when_idle().stage().answers.window().unwrap().points.clone();
    assert!(lived.len() > 100 && ghost[..ghost.len() - 1] == lived);
}

#[test]
fn space_while_paused_is_recorded_on_that_frame_and_the_clock_stays_paused() {
    let mut viewer = record();
    viewer
        .keys("2 ")
        .wait(100)
        .keys("pn")
        .shows("Space now would reverse the skunk")
        .keys(". ")
        .wait(1000);
    assert_eq!((viewer.frame(), reversals(&viewer)), (29, vec![29]));
}

#[test]
fn space_under_lag_is_recorded_on_the_frame_that_was_seen() {
    for lag_ms in [300, 60_000] {
        let mut viewer = record();
        let seen = viewer.keys("2 ").wait(600).stage().playback.clock().position();
        viewer.wait(lag_ms);
        viewer.input_seeing(UserInput::Key(Key::Char(' ')), seen);
        assert_eq!(
            (viewer.input_frames(), reversals(&viewer), viewer.stage().playback.is_playing()),
            (vec![0, 30], vec![30], true)
        );
    }
}

#[test]
fn several_animals_can_be_out_at_once_and_worms_and_the_seed_can_be_changed() {
    let mut viewer = record();
    viewer
        .keys("t")
        .shows("Alfie is an enemy")
        .keys("HHHHHHHHtt")
        .shows("Removed Bertie")
        .keys("y41\n ")
        .wait(200)
        .keys("a3 ")
        .wait(20);
    let replay = viewer.stage().replay();
    assert_eq!(
        (viewer.stage().world().animals().len(), replay.worms.len(), replay.seed),
        (2, 1, 41)
    );
}

#[test]
fn later_inputs_give_way_only_to_the_first_new_one_and_undo_brings_them_back() {
    let mut viewer = watch("skunk-too-early");
    let original = viewer.input_frames();
    viewer.keys("g110\nRn").shows("Space now would reverse");
    assert!(viewer.input_frames() == original && !viewer.stage().document().is_unsaved());

    assert_eq!(viewer.keys(" ").says("It replaced 2 later inputs").input_frames(), [100, 128]);
    assert_eq!(viewer.keys("u").input_frames(), original);
    assert!(!viewer.stage().document().is_unsaved());
    assert_eq!(reversals(viewer.keys("U")), [128]);
}

#[test]
fn the_list_retimes_changes_inserts_and_deletes_and_the_view_stays_put() {
    let mut viewer = watch("skunk-too-early");
    let original = viewer.inputs();
    viewer.keys("g150\ne").key(Key::Arrow(Arrow::Right)).keys(">").shows("137 Space");
    assert_eq!((reversals(&viewer), viewer.frame()), (vec![137], 150));
    viewer.key(Key::Arrow(Arrow::Up)).keys("H3x").shows("mole at 123, 199").keys("iI");
    assert_eq!(viewer.input_frames(), [100, 137, 150, 150, 239]);
    assert_eq!(viewer.keys("dd").input_frames(), [100, 137, 150]);
    assert_eq!(viewer.keys("uuuuuuuuu").inputs(), original);
    viewer.keys("u").shows("Nothing to undo");
}

#[test]
fn marks_and_the_title_can_be_added_edited_and_removed() {
    let mut viewer = record();
    viewer.key(Key::Esc).keys("TMy take\nmLook here\n").shows("My take").shows("Look here");
    viewer
        .keys("M")
        .key(Key::Ctrl('w'))
        .keys("there\n")
        .shows("Look there")
        .keys("m")
        .key(Key::Ctrl('u'))
        .keys("\n");
    assert!(viewer.stage().replay().marks.is_empty());
}

#[test]
fn rubbing_out_the_roof_pixel_brings_the_hop_back_and_keeps_the_later_inputs() {
    let mut viewer = watch("roof-pixel");
    let map = viewer.stage().replay().terrain.hash();
    viewer
        .keys("g200\nP")
        .shows("on land at 631, 119")
        .keys("x")
        .shows("removes 1 pixel")
        .keys("x")
        .shows("no land under the pencil")
        .key(Key::Esc)
        .keys("g287\n")
        .shows("hops");
    assert_eq!(
        (viewer.input_frames(), viewer.stage().replay().terrain.hash()),
        (vec![0, 190, 200, 380, 570], map)
    );
    viewer.keys("u").shows("walks off the edge");
}

#[test]
fn a_dragged_stroke_is_one_input_and_one_that_would_bury_an_animal_is_ignored() {
    let mut viewer = record();
    viewer
        .keys("P")
        .mouse(Gesture::Press { secondary: false }, 5, 5)
        .mouse(Gesture::Drag, 9, 5)
        .mouse(Gesture::Drag, 9, 8)
        .mouse(Gesture::Release, 9, 8);
    assert!(
        matches!(&viewer.inputs()[..], [input] if matches!(&input.action, Action::Paint(stroke) if stroke.path.len() == 3))
    );
    assert!(viewer.keys("u").inputs().is_empty());
    watch("skunk-reversal").keys("g100\nPccccc ").shows("ignored: the stroke would bury animal 0");
}

#[test]
fn solving_is_one_undoable_edit() {
    let mut viewer = watch("only-way");
    viewer.key(Key::End).keys("edeS").when_idle().says("Solved: may drown Alfie");
    assert_eq!(viewer.input_frames(), [100, 143, 255]);
    assert_eq!(viewer.keys("u").input_frames(), [100]);
}

#[test]
fn a_key_right_after_a_long_shift_finds_it_made_and_esc_stops_it() {
    let document = Document::of(bundled("only-way"));
    let never_in_time = Workers::held(|| false);
    let start =
        Start { workers: never_in_time, waiting: Waiting::ForJobsOnly, ..patient(document) };
    let mut viewer = Headless::start(start, 80, 24);
    viewer.when_idle().keys(":shift 5\n:shift 2\nu").shows("editing…");
    assert_eq!(viewer.when_idle().says("Undid the shift").input_frames(), [105, 132]);
    viewer.keys(":shift 5\nu\x1b").says("Stopped editing").lacks("editing…");
    assert_eq!(viewer.when_idle().input_frames(), [105, 132]);
}

#[test]
fn an_older_replay_is_marked_and_upgrading_it_is_one_undoable_edit_of_every_try() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v3.ron");
    let source = crate::replay::Source::find(path.as_ref()).unwrap();
    let mut replay = source.load(&crate::file::Access::Full).unwrap().replay;
    replay.goal = None;
    let document = Document::of(replay);
    let old = document.to_save();
    let mut viewer = Headless::start(patient(document), 120, 30);
    let is_saved_as = |viewer: &Headless, wanted: &crate::replay::Replay| {
        let saved = viewer.stage().document().to_save();
        saved.rules == wanted.rules && saved.all_tries().eq(wanted.all_tries())
    };
    viewer.shows("older physics (:upgrade)").keys(":").shows("so that worms fly");
    viewer.keys("upgrade\n").when_idle().says("The score").lacks("older physics");
    assert!(is_saved_as(&viewer, &old.upgraded()));
    viewer.keys(":upgrade\n").shows("already").key(Key::Esc);
    assert!(is_saved_as(viewer.keys("u").shows("older physics"), &old));
}
