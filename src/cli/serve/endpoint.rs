//! Where a server listens.

use std::str::FromStr;

/// The address and port at which a server listens unless it is told otherwise.
pub const USUAL: &str = "127.0.0.1:2222";
const LOOPBACK: &str = "127.0.0.1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    /// An address or a name.
    pub host: String,
    pub port: u16,
}

impl Endpoint {
    pub fn usual() -> Self {
        USUAL.parse().expect("it is an address and a port")
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    /// A port alone is on loopback.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
        let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        match (bracketed.unwrap_or(host), port.parse()) {
            ("", Ok(port)) => Ok(Self { host: LOOPBACK.into(), port }),
            (host, Ok(port)) if bracketed.is_some() || !host.contains(':') => {
                Ok(Self { host: host.into(), port })
            }
            _ => Err("give an address and a port, as in 127.0.0.1:2222, 0.0.0.0:2222 or [::]:2222"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_address_is_ever_more_than_loopback() {
        let cases = [("22", LOOPBACK), (":22", LOOPBACK), ("[::]:22", "::"), ("den:22", "den")];
        for (text, host) in cases {
            assert_eq!(text.parse(), Ok(Endpoint { host: host.into(), port: 22 }));
        }
        for text in ["", "0.0.0.0", "::1", "den:", "den:65536", "take.ron"] {
            assert!(text.parse::<Endpoint>().is_err(), "{text}");
        }
    }
}
