//! Numbers with 16 fractional bits.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg};

use super::{Facing, Point};

/// Products and quotients round towards zero, so that left mirrors right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixed(pub i64);

impl Fixed {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 16);
    const FRACTION: i64 = 0xFFFF;

    pub const fn whole(pixels: i32) -> Self {
        Self((pixels as i64) << 16)
    }

    /// The nearest value to `n / 100`, for `n` of zero or more.
    pub const fn hundredths(n: i64) -> Self {
        Self((n * Self::ONE.0 + 50) / 100)
    }

    pub const fn pixel(self) -> i32 {
        (self.0 >> 16) as i32
    }

    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The last value inside this pixel.
    pub const fn pixel_end(self) -> Self {
        Self(self.0 | Self::FRACTION)
    }

    /// The edge of this pixel that lies behind something facing that way.
    pub const fn rear_edge(self, facing: Facing) -> Self {
        match facing {
            Facing::Right => Self(self.0 & !Self::FRACTION),
            Facing::Left => self.pixel_end(),
        }
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 / Self::ONE.0)
    }
}

impl Mul<Facing> for Fixed {
    type Output = Self;
    fn mul(self, facing: Facing) -> Self {
        Self(self.0 * i64::from(facing.sign()))
    }
}

impl Div<i32> for Fixed {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self(self.0 / i64::from(divisor))
    }
}

/// Five decimals unless told otherwise, which is enough to read the same value back.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(5).clamp(1, 5);
        let scale = 10_i64.pow(decimals as u32);
        let scaled = (self.0.abs() * scale + Self::ONE.0 / 2) / Self::ONE.0;
        let sign = match (self.0 < 0 && scaled != 0, f.sign_plus()) {
            (true, _) => "-",
            (false, true) => "+",
            (false, false) => "",
        };
        write!(f, "{sign}{}.{:0decimals$}", scaled / scale, scaled % scale)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: Fixed,
    pub y: Fixed,
}

impl Vector {
    pub const ZERO: Self = Self { x: Fixed::ZERO, y: Fixed::ZERO };

    pub const fn pixel(self) -> Point {
        Point::new(self.x.pixel(), self.y.pixel())
    }

    /// Its direction at one pixel a frame; straight down if it has none.
    pub(super) fn unit(self) -> Self {
        let length = (self.x.0.pow(2) + self.y.0.pow(2)).isqrt();
        if length == 0 {
            return Self { x: Fixed::ZERO, y: Fixed::ONE };
        }
        let part = |v: Fixed| Fixed(v.0 * Fixed::ONE.0 / length);
        Self { x: part(self.x), y: part(self.y) }
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Div<i32> for Vector {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}

/// An angle from the vertical.
#[derive(Clone, Copy, Debug)]
pub struct Angle {
    sin: Fixed,
    cos: Fixed,
}

impl Angle {
    pub const DEG_0: Self = Self::new(0, 65536);
    pub const DEG_10: Self = Self::new(11380, 64540);
    pub const DEG_15: Self = Self::new(16962, 63303);
    pub const DEG_25: Self = Self::new(27697, 59396);
    pub const DEG_30: Self = Self::new(32768, 56756);
    pub const DEG_45: Self = Self::new(46341, 46341);

    const fn new(sin: i64, cos: i64) -> Self {
        Self { sin: Fixed(sin), cos: Fixed(cos) }
    }

    /// The velocity of a throw upwards and to that side.
    pub fn launch(self, speed: Fixed, towards: Facing) -> Vector {
        Vector { x: speed * self.sin * towards, y: -(speed * self.cos) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_towards_zero_and_pixels_round_down() {
        assert_eq!(Fixed(-3) * Fixed::hundredths(50), Fixed(-1));
        assert_eq!(Fixed(-3) / 2, Fixed(-1));
        assert_eq!(Fixed(-1).pixel(), -1);
    }

    #[test]
    fn prints_rounded_decimals_and_no_negative_zero() {
        assert_eq!(Fixed(0x3D70).to_string(), "0.23999");
        assert_eq!(format!("{:+.2}", Fixed(0x3D70)), "+0.24");
        assert_eq!(format!("{:.2}", Fixed(-1)), "0.00");
        assert_eq!(Fixed::whole(-32).to_string(), "-32.00000");
    }
}
