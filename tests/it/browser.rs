//! Headless Chromium, driven through the `chromedriver` on the path. The benchmarks use it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

pub struct Browser {
    driver: Child,
    port: u16,
    /// The start of every command's address.
    session: String,
}

impl Browser {
    pub fn on_a_desktop() -> std::io::Result<Self> {
        Self::start(json!({ "width": 1280, "height": 800, "mobile": false, "touch": false }))
    }

    pub fn on_a_phone() -> std::io::Result<Self> {
        Self::start(json!({ "width": 360, "height": 740, "pixelRatio": 2, "touch": true }))
    }

    fn start(screen: Value) -> std::io::Result<Self> {
        let mut driver =
            Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
        let port_in = |line: String| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
        };
        let port = lines.map_while(Result::ok).find_map(port_in).expect("chromedriver's port");
        let mut browser = Self { driver, port, session: "/session".into() };

        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--remote-debugging-pipe",
        ];
        // Chromium refuses to start its sandbox as root.
        if rustix::process::geteuid().is_root() {
            flags.push("--no-sandbox");
        }
        let options = json!({ "args": flags, "mobileEmulation": { "deviceMetrics": screen } });
        let wanted =
            json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } });
        let session = browser.post("", wanted);
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        Ok(browser)
    }

    pub fn open(&self, page: &Path, fragment: &str) {
        self.post("/url", json!({ "url": format!("file://{}{fragment}", page.display()) }));
    }

    /// Runs the body of an async function in the page, and returns its result.
    pub fn run(&self, script: &str) -> Value {
        let script = format!("return (async () => {{ {script} }})()");
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    /// One of WebDriver's commands, by its address within the session.
    #[track_caller]
    pub fn post(&self, command: &str, parameters: Value) -> Value {
        let reply = self.request("POST", command, &parameters.to_string()).unwrap();
        assert!(reply["value"]["error"].is_null(), "{command}: {}", reply["value"]["message"]);
        reply["value"].clone()
    }

    fn request(&self, method: &str, command: &str, body: &str) -> std::io::Result<Value> {
        let Self { port, session, .. } = self;
        let mut stream = TcpStream::connect(("127.0.0.1", *port))?;
        let head = format!("{method} {session}{command} HTTP/1.1\r\nHost: 127.0.0.1:{port}");
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())?;
        let mut reply = BufReader::new(stream);
        let mut length = 0;
        for line in reply.by_ref().lines() {
            let line = line?.to_lowercase();
            if line.is_empty() {
                break;
            }
            if let Some(number) = line.strip_prefix("content-length:") {
                length = number.trim().parse().unwrap_or(0);
            }
        }
        Ok(serde_json::from_reader(reply.take(length))?)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.request("DELETE", "", "");
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
