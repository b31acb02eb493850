//! The course and its puzzles, from the command line and on a real pty.

use crate::command::Desk;
use crate::viewer::END;

#[test]
fn the_tours_end_leads_into_the_course_and_the_next_start_goes_on_with_it() {
    let desk = Desk::new();
    let mut viewer = desk.view(&[]);
    viewer.keys_from_frame(0, END);
    viewer.sees("The course").keys("1").sees("A first sheep").sees("Kill Boggy");

    // Stepping puts the Space on a known frame, however busy the machine is.
    viewer.keys(" p").sees("sets it off").keys("g105\r ").sees("frames early");
    viewer.keys("H").sees("Wait until").keys("\x7f").sees("releases the sheep");
    viewer.keys(" pg146\r ").sees("Solved!").keys("\r").sees("The pebble");
    viewer.keys("S").sees("one star").keys("\r").sees("─ the answer").keys("q");
    assert_eq!(viewer.status(), 0);

    let progress =
        std::fs::read_to_string(desk.path(".local/state/ruminate/progress.ron")).unwrap();
    assert!(progress.contains("\"learn-01-first-sheep\": (tries: 2,"), "{progress}");
    desk.view(&["--paused"]).sees("frame 0").keys(":course\r").sees("The pebble");
}
