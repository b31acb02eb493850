//! `export` to HTML. The tests in `chromium` are ignored, since they need that browser.

use serde_json::Value;

use crate::command::Desk;

const RELEASE: &str = "Release(animal: Skunk, x: 124, y: 199, facing: Right)";
const MARKUP: &str = "</script></title><b id=planted>&amp;{style}<!--<script>";

/// What the page's script reads.
fn contents(desk: &Desk, name: &str) -> Value {
    let page = desk.read(name);
    let json = page.split_once(r#"id="replay">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

/// A skunk that turns on frame 31, with markup in all of its text.
fn write_replay(desk: &Desk) {
    let replay = format!(
        r#"(version: 3, title: "{MARKUP}", map: "bundled:wall", seed: 7,
            targets: [(x: 60, y: 199, name: "<img src=x>")],
            inputs: [(frame: 0, action: {RELEASE}), (frame: 31, action: Space)],
            marks: [(frame: 20, text: "{MARKUP}")])"#
    );
    desk.write("take.ron", replay);
}

#[test]
fn a_page_holds_its_replay_its_events_and_their_reasons() {
    let desk = Desk::new();
    write_replay(&desk);
    desk.output(&["export", "take.ron", "out.html", "--to", "40", "--size", "200x200"]);
    let contents = contents(&desk, "out.html");
    assert_eq!(contents["captions"][0]["text"], MARKUP);
    assert!(!desk.read("out.html").contains("<b id"));
    let mut events = contents["events"].as_array().unwrap().iter();
    let reversal = events.find(|event| event["mark"] == "reversal").unwrap();
    assert_eq!(reversal["frame"], 31);
    assert!(reversal["reason"].as_str().unwrap().starts_with("It faced right but was flying left"));

    assert_eq!(contents["file"]["name"], "out.ron");
    desk.write("out.ron", contents["file"]["text"].as_str().unwrap());
    desk.output(&["verify", "out.ron"]);
    assert_eq!(desk.json(&["log", "out.ron"]), desk.json(&["log", "take.ron"]));
}

#[test]
fn a_puzzles_answer_stays_out_of_its_page() {
    let desk = Desk::new();
    let puzzle = format!(
        r#"(version: 3, map: "bundled:wall", seed: 7, targets: [(x: 60, y: 199)],
            goal: (text: "Gas it", score: 5, hint: "secret"),
            inputs: [(frame: 0, action: {RELEASE}), (frame: 31, action: Space)],
            marks: [(frame: 5, text: "secret")],
            takes: [(name: "miss", inputs: [(frame: 0, action: {RELEASE})])])"#
    );
    desk.write("puzzle.ron", puzzle);
    for flags in [&[][..], &["--take", "miss", "--to", "9"]] {
        desk.output(&[&["export", "puzzle.ron", "out.html", "--force"], flags].concat());
        let contents = contents(&desk, "out.html").to_string();
        assert!(!contents.contains("secret") && !contents.contains("Space"), "{contents}");
    }
}

#[test]
fn too_much_action_is_refused_with_the_flags_that_fit_but_rest_is_free() {
    let desk = Desk::new();
    let write = |inputs: String| {
        let replay = format!(r#"(version: 1, map: "bundled:flat", seed: 7, inputs: [{inputs}])"#);
        desk.write("take.ron", replay);
    };
    let sheep = "Release(animal: Sheep, x: 2000, y: 9, facing: Right)";
    write((0..400).map(|number| format!("(frame: {}, action: {sheep}),", 40 * number)).collect());
    desk.fails(&["export", "take.ron", "out.html", "--from", "9"], 1, "--from 9 --to 15008");
    assert!(!desk.path("out.html").exists());

    write("(frame: 4320000, action: Space)".into());
    desk.output(&["export", "take.ron", "out.html"]);
    assert_eq!(contents(&desk, "out.html")["last"], 4_320_000);
}

#[cfg(unix)]
mod chromium {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde_json::json;

    use super::*;
    use crate::browser::Browser;
    use crate::exports::read_colours;

    // WebDriver's names for keys.
    const LEFT: &str = "\u{E012}";
    const RIGHT: &str = "\u{E014}";
    const END: &str = "\u{E010}";

    impl Browser {
        /// Waits for a script's condition to hold.
        #[track_caller]
        fn expect(&self, condition: &str) {
            let wait = "await new Promise((wake) => setTimeout(wake, 20))";
            let holds = self.run(&format!(
                "for (let n = 0; n < 500 && !({condition}); n++) {wait}; return !!({condition})"
            ));
            assert!(holds == true, "{condition}, at {}", self.text("#counter"));
        }

        #[track_caller]
        fn expect_frame(&self, frame: u64) {
            self.expect(&format!("byId('counter').textContent.startsWith('frame {frame}/')"));
        }

        fn text(&self, selector: &str) -> String {
            let text =
                self.run(&format!("return document.querySelector('{selector}').textContent"));
            text.as_str().unwrap().into()
        }

        fn press(&self, key: &str) {
            let strokes = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
            let keyboard = json!({ "type": "key", "id": "keys", "actions": strokes });
            self.post("/actions", json!({ "actions": [keyboard] }));
        }

        /// Presses the middle of an element with a "mouse" or a "touch", and lets go further right.
        fn drag(&self, pointer: &str, selector: &str, rightward_px: i32) {
            let element = self.run(&format!(
                "const it = document.querySelector('{selector}');
                it.scrollIntoView({{ block: 'center' }});
                return it"
            ));
            let move_to =
                |x: i32| json!({ "type": "pointerMove", "origin": element, "x": x, "y": 0 });
            let button = |kind: &str| json!({ "type": kind, "button": 0 });
            let steps =
                [move_to(0), button("pointerDown"), move_to(rightward_px), button("pointerUp")];
            let parameters = json!({ "pointerType": pointer });
            let device = json!({
                "type": "pointer", "id": pointer, "parameters": parameters, "actions": steps
            });
            self.post("/actions", json!({ "actions": [device] }));
        }

        fn colours(&self) -> Vec<[u8; 3]> {
            let bytes = self.run(
                "const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
                return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''))",
            );
            let bytes = BASE64_STANDARD.decode(bytes.as_str().unwrap()).unwrap();
            bytes.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
        }

        fn tell_chromium(&self, command: &str, parameters: Value) {
            self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
        }
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn the_tour_is_stepped_through_the_skunks_reversal_on_a_desktop_and_on_a_phone() {
        let desk = Desk::new();
        desk.output(&["export", "tour", "tour.html"]);
        let turn = desk.reversals("tour").into_iter().find(|(kind, _)| kind == "skunk").unwrap().1;
        let last = contents(&desk, "tour.html")["last"].as_u64().unwrap();
        let desktop = Browser::on_a_desktop as fn() -> _;
        let screens = [(desktop, 1280, "mouse"), (Browser::on_a_phone, 360, "touch")];
        for (start, width, pointer) in screens {
            let browser = start().unwrap();
            let click = |selector: &str| browser.drag(pointer, selector, 0);
            browser.open(&desk.path("tour.html"), &format!("#frame={}", turn - 1));
            browser.expect_frame(turn - 1);
            browser.expect(&format!("document.documentElement.scrollWidth <= {width}"));
            let before = browser.colours();
            click("#on");
            browser.expect_frame(turn);
            assert!(browser.colours() != before);
            assert!(browser.text("[aria-current]").contains("So it turned"));
            browser.expect(&format!("location.hash == '#frame={turn}'"));
            click("#back");
            browser.expect_frame(turn - 1);
            assert!(browser.colours() == before);

            browser.drag(pointer, "#track", 100);
            browser.expect(&format!("state.frame > {last} * 0.55 && state.frame < {last} * 0.9"));
            click(&format!("#marks .reversal[data-frame=\"{turn}\"]"));
            browser.expect_frame(turn);
            click("#events button");
            browser.expect_frame(0);
            click("#faster");
            click("#play");
            browser.expect("state.frame > 20 && byId('speed').textContent == '2×'");
        }
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn each_frame_is_the_picture_that_a_png_has_from_whichever_side_it_is_reached() {
        let desk = Desk::new();
        let sheep = "Release(animal: Sheep, x: 100, y: 150, facing: Right)";
        let blast = |frame| {
            format!("(frame: {frame}, action: {sheep}), (frame: {}, action: Space),", frame + 5)
        };
        let inputs = [0, 40, 90, 190, 300].map(blast).concat();
        desk.write(
            "take.ron",
            format!(r#"(version: 1, map: "bundled:wall", seed: 7, inputs: [{inputs}])"#),
        );
        let export = |flags: &[&str]| {
            let picture = ["--crop", "40,100,160,120", "--size", "160x120", "--force"];
            desk.output(&[&["export", "take.ron"], flags, &picture].concat())
        };
        export(&["out.html", "--to", "300"]);
        assert!(desk.read("out.html").matches(r#"class="reel""#).count() > 1);
        let browser = Browser::on_a_desktop().unwrap();
        for frame in [300, 0, 47, 48, 46, 201, 95] {
            browser.open(&desk.path("out.html"), &format!("#frame={frame}"));
            browser.expect_frame(frame);
            export(&["frame.png", "--frame", &frame.to_string()]);
            assert!(browser.colours() == read_colours(&desk, "frame.png")[..160 * 120], "{frame}");
        }
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn the_viewers_keys_work_and_text_stays_text_in_the_light_and_the_dark() {
        let desk = Desk::new();
        write_replay(&desk);
        desk.output(&["export", "take.ron", "out.html", "--to", "200"]);
        let browser = Browser::on_a_desktop().unwrap();
        browser.open(&desk.path("out.html"), "#frame=0");
        let keys =
            [("n", 31), (RIGHT, 32), (">", 42), (",", 41), (LEFT, 40), ("[", 31), (END, 200)];
        for (key, frame) in keys {
            browser.press(key);
            browser.expect_frame(frame);
        }
        assert_eq!(["title", "h1", "#caption"].map(|part| browser.text(part)), [MARKUP; 3]);
        assert!(browser.text("#events").contains("<img src=x>"));
        browser.expect("document.querySelector('#planted, img') == null");
        browser.press("r");
        browser.expect("state.frame < 190");
        browser.press(" ");
        browser.expect("!state.isPlaying");

        let background = |scheme: &str| {
            let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
            browser.tell_chromium("Emulation.setEmulatedMedia", json!({ "features": features }));
            browser.run("return getComputedStyle(document.body).backgroundColor")
        };
        assert_ne!(background("light"), background("dark"));

        let downloads = json!({ "behavior": "allow", "downloadPath": desk.path("") });
        browser.tell_chromium("Browser.setDownloadBehavior", downloads);
        browser.drag("mouse", "#save", 0);
        let is_saved = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            desk.run(&["verify", "out.ron"]).status == 0
        };
        assert!((0..500).any(is_saved));
    }
}
