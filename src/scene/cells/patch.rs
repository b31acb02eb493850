//! Two colours a cell: how eight dots of land, or of a figure, become a character and its colours.

use super::appearance::{Paint, Texture};
use super::braille::{DOT_BITS, HATCH, braille};
use crate::rgb::Rgb;
use crate::scene::colour::{ColourRole, DOT_CONTRAST, SHAPE_CONTRAST, Tone};
use crate::scene::land::{Dot, Matter, SkyAndWater};
use crate::sim::Rect;

/// The bit of each of a cell's dots, in reading order.
pub const BITS: [u8; 8] = {
    let [[a, b], [c, d], [e, f], [g, h]] = DOT_BITS;
    [a, b, c, d, e, f, g, h]
};
const TOP_HALF: u8 = BITS[0] | BITS[1] | BITS[2] | BITS[3];
/// By its number of dots, how far a cell's background goes from air to land, in percent. It starts
/// slowly, or every edge would have a halo.
const FILL: [u32; 9] = [0, 0, 0, 10, 34, 56, 76, 92, 100];
/// A cell takes the colour of the one before it if they are this near. Each new colour costs as
/// many bytes as a dozen cells.
const SAME_RUN: u32 = 3 * 13 * 13;
/// Solid glyphs show two colours of land in a cell only if they are this far apart.
const TWO_TONES: u32 = 3 * 14 * 14;

const FIRE_GLOW: Rgb = Rgb::indexed(166);

/// A cell as the terminal shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub symbol: char,
    pub fg: Rgb,
    pub bg: Rgb,
}

impl Face {
    fn blank(bg: Rgb) -> Self {
        Self { symbol: ' ', fg: bg, bg }
    }

    fn dots(dots: u8, fg: Rgb, bg: Rgb) -> Self {
        Self { symbol: braille(dots), fg, bg }
    }
}

/// A cell of land, sky or water, with what a mark over it needs to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LandCell {
    pub face: Face,
    /// The dots that are land.
    pub dots: u8,
    /// The land's colour.
    pub land: Rgb,
    pub air: Rgb,
}

impl Paint {
    fn is_solid(self) -> bool {
        self.texture != Texture::Dots
    }

    /// Fills in one `row` of cells from its four `lines` of dots.
    pub fn patch_row(
        self,
        air: &SkyAndWater,
        row: i32,
        lines: &[Vec<Dot>; 4],
        patches: &mut [LandCell],
    ) {
        // A cell that the water's surface runs through is mostly the one or the other.
        let air_colour = air.colour(row * 4 + 2);
        let open = self.open_air(air, row);
        let mut last: Option<([Dot; 8], LandCell)> = None;
        for (column, patch) in patches.iter_mut().enumerate() {
            if air.is_beyond_border(Rect::of_size(2, 4).moved(2 * column as i32, 4 * row)) {
                *patch = self.border();
                continue;
            }
            let dots: [Dot; 8] = std::array::from_fn(|dot| lines[dot / 2][2 * column + dot % 2]);
            if dots.iter().all(|dot| dot.matter.is_air()) {
                *patch = open[column % open.len()];
                continue;
            }
            *patch = match last {
                Some((last_dots, last_patch)) if last_dots == dots => last_patch,
                _ => self.land_patch(&dots, air_colour, last.map(|(_, patch)| patch)),
            };
            last = Some((dots, *patch));
        }
    }

    /// The cells of a row that has no land. They repeat by the screen's columns, so a camera that
    /// moves sideways leaves them as they are.
    fn open_air(self, air: &SkyAndWater, row: i32) -> [LandCell; 16] {
        const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        const SWELL: [usize; 8] = [0, 0, 0, 1, 1, 1, 1, 0];
        let wet_rows = row * 4 + 4 - air.surface;
        let water = air.colour(row * 4 + 3);
        let face = |column: usize| match wet_rows {
            ..=0 => Face::blank(water),
            1..=4 => Face {
                symbol: EIGHTHS[2 * wet_rows as usize - SWELL[column % SWELL.len()]],
                fg: self.theme.snap(water.mix(self.theme.foam(), 30)),
                bg: air.sky(row * 4),
            },
            _ if (column as i32 + 7 * row) % 16 == 0 => {
                let fg = self.theme.snap(water.mix(self.theme.foam(), 50));
                Face { symbol: '~', fg, bg: water }
            }
            _ => Face::blank(water),
        };
        let behind = air.colour(row * 4 + 2);
        std::array::from_fn(|column| LandCell {
            face: face(column),
            dots: 0,
            land: behind,
            air: behind,
        })
    }

    fn border(self) -> LandCell {
        let bg = self.theme.tone(Tone::Border);
        let hatch = self.theme.tone(Tone::BorderHatch);
        let fg = if self.is_solid() { self.theme.snap(bg.mix(hatch, 30)) } else { hatch };
        LandCell { face: Face::dots(HATCH, fg, bg), dots: u8::MAX, land: bg, air: bg }
    }

    fn land_patch(self, dots: &[Dot; 8], air: Rgb, before: Option<LandCell>) -> LandCell {
        let colours = dots.map(|dot| dot.colour);
        let land = dots_where(|dot| !dots[dot].matter.is_air());
        let surface = dots_where(|dot| dots[dot].matter == Matter::Surface);
        let mostly_surface = 3 * surface.count_ones() >= land.count_ones();
        let colour = self.blend(&colours, if mostly_surface { surface } else { land });
        let in_run = |colour: Rgb, earlier: Option<Rgb>| {
            earlier.filter(|earlier| earlier.distance(colour) <= SAME_RUN).unwrap_or(colour)
        };
        let colour = in_run(colour, before.map(|before| before.land));

        let tunnel = dots_where(|dot| dots[dot].matter == Matter::Tunnel);
        let face = if tunnel.count_ones() > 1 {
            // Grass on a tunnel's floor would smear it.
            let bare = if land == surface { colour } else { self.blend(&colours, land & !surface) };
            self.tunnel_face(land, tunnel, bare, air)
        } else if self.is_full(land) && self.is_solid() {
            match self.two_tones(&colours, land) {
                Some(face) => Face {
                    fg: in_run(face.fg, before.map(|before| before.face.fg)),
                    bg: in_run(face.bg, before.map(|before| before.face.bg)),
                    ..face
                },
                None => self.land_face(u8::MAX, colour, air),
            }
        } else if land == u8::MAX && surface != 0 && !mostly_surface {
            // Grass that is too thin to colour the whole cell still colours its dots.
            let fg = self.theme.snap(self.blend(&colours, surface));
            Face { fg, ..self.land_face(land, colour, air) }
        } else {
            self.land_face(land, colour, air)
        };
        LandCell { face, dots: land, land: colour, air }
    }

    /// A tunnel's cell keeps the air behind its dots, or a gap of one row would be lost in them.
    fn tunnel_face(self, land: u8, tunnel: u8, colour: Rgb, air: Rgb) -> Face {
        let open_half = if tunnel & TOP_HALF == 0 { !TOP_HALF } else { TOP_HALF };
        let dots = if self.texture == Texture::Halves { land & !open_half } else { land };
        Face::dots(dots, self.theme.set_off(colour, air, DOT_CONTRAST), air)
    }

    /// Whether these dots leave no room for a background.
    fn is_full(self, dots: u8) -> bool {
        let fills_both_halves = dots & TOP_HALF != 0 && dots & !TOP_HALF != 0;
        dots == u8::MAX
            || (self.texture == Texture::Halves && fills_both_halves && dots.count_ones() >= 4)
    }

    fn land_face(self, dots: u8, colour: Rgb, air: Rgb) -> Face {
        let theme = self.theme;
        if dots == u8::MAX {
            return self.full_face(colour, air);
        }
        if self.is_solid() {
            return Face::dots(dots, theme.set_off(colour, air, SHAPE_CONTRAST), air);
        }
        let fg = theme.set_off(colour.step_lighter(), air, DOT_CONTRAST);
        // The background is on the sky's side of the dots, so that each of them still shows.
        let is_lighter = fg.luminance() > air.luminance();
        let ground = if is_lighter { colour.darker(30) } else { colour.mix(Rgb::WHITE, 12) };
        let bg = self.filled(air, ground, FILL[dots.count_ones() as usize]);
        Face::dots(dots, theme.set_off(fg, bg, SHAPE_CONTRAST), bg)
    }

    /// The dots are a little lighter than the colour and the background a little darker, so that
    /// from a distance the cell is solid.
    fn full_face(self, colour: Rgb, air: Rgb) -> Face {
        let is_like_air = self.theme.snap(colour) == air;
        let colour =
            if is_like_air { self.theme.set_off(colour, air, SHAPE_CONTRAST) } else { colour };
        if self.is_solid() {
            return Face::dots(u8::MAX, self.theme.snap(colour), self.theme.snap(colour));
        }
        if self.theme.is_24_bit {
            return Face::dots(u8::MAX, colour.step_lighter(), colour.darker(22));
        }
        let [fg, bg] = self.theme.weave(colour);
        Face::dots(u8::MAX, fg, bg)
    }

    /// `percent` of the way from `behind` to `ground`. The 256 colours have nothing in between.
    fn filled(self, behind: Rgb, ground: Rgb, percent: u32) -> Rgb {
        match percent {
            _ if self.theme.is_24_bit && !self.is_solid() => behind.mix(ground, percent),
            ..50 => behind,
            _ => self.theme.snap(ground),
        }
    }

    /// One colour for some of a cell's `dots`: their mean, or where that would be muddy among the
    /// 256, the one of them that is nearest to it.
    fn blend(self, colours: &[Rgb; 8], dots: u8) -> Rgb {
        if self.theme.is_24_bit {
            Rgb::mean(chosen(colours, dots)).unwrap_or_default()
        } else {
            typical(colours, dots)
        }
    }

    /// The lighter of `dots` on the darker, if they differ enough.
    fn two_tones(self, colours: &[Rgb; 8], dots: u8) -> Option<Face> {
        let front = match self.texture {
            Texture::Halves => dots & TOP_HALF,
            Texture::Dots | Texture::Octants => lighter_dots(colours, dots),
        };
        if front == 0 || front == dots {
            return None;
        }
        let fg = self.theme.snap(self.blend(colours, front));
        let bg = self.theme.snap(self.blend(colours, dots & !front));
        let shown = if self.texture == Texture::Halves { TOP_HALF } else { front };
        (fg.distance(bg) > TWO_TONES).then(|| Face::dots(shown, fg, bg))
    }

    /// The patch stepped back, with the same dots.
    pub fn dimmed(self, patch: LandCell) -> LandCell {
        let air = self.theme.dimmed_air(patch.air);
        if patch.land == patch.air && patch.dots == 0 {
            let [fg, bg] = [patch.face.fg, patch.face.bg].map(|it| self.theme.dimmed_air(it));
            return LandCell { face: Face { fg, bg, ..patch.face }, land: air, air, ..patch };
        }
        let land = self.theme.dimmed_land(patch.land);
        let is_border = patch.face.symbol == braille(HATCH) && patch.land == patch.air;
        let face = if is_border {
            Face::dots(HATCH, land, air)
        } else {
            self.land_face(patch.dots, land, air)
        };
        LandCell { face, land, air, ..patch }
    }

    /// The one colour that stands for a patch when something else has its dots.
    pub fn behind(self, patch: &LandCell) -> Rgb {
        let share = patch.dots.count_ones() * 100 / 8;
        match self.texture {
            Texture::Dots if share > 50 && patch.face.bg != patch.air => patch.face.bg,
            Texture::Dots => self.filled(patch.air, patch.land.darker(22), share),
            _ if patch.face.fg == patch.face.bg => patch.face.bg,
            _ => self.filled(patch.air, patch.land, share),
        }
    }

    /// A trail, a spark or an outline, over a patch.
    pub fn marked(self, patch: &LandCell, dots: u8, role: ColourRole) -> Face {
        if role == ColourRole::Lit {
            return Face::dots(dots, Rgb::WHITE, role.rgb());
        }
        let mut bg = self.behind(patch);
        let glows = matches!(role, ColourRole::Fire | ColourRole::Ember | ColourRole::Gas);
        if glows && dots.count_ones() > 2 {
            // A lone spark with a glow would be a box.
            let glow = if role == ColourRole::Gas { role.rgb().darker(45) } else { FIRE_GLOW };
            bg = self.filled(bg, glow, 12 * dots.count_ones());
        }
        let contrast = if role.is_faint() || dots.count_ones() > 2 || patch.dots != 0 {
            SHAPE_CONTRAST
        } else {
            DOT_CONTRAST
        };
        Face::dots(dots, self.theme.mark(role, bg, contrast), bg)
    }

    /// Land with a line through it, at `marks`. The land keeps its dots, and they change colour.
    pub fn tinted(self, patch: &LandCell, marks: u8, role: ColourRole) -> Face {
        if self.is_solid() && patch.dots == u8::MAX {
            return self.marked(patch, marks, role);
        }
        let bg = if patch.dots == u8::MAX { self.behind(patch) } else { patch.air };
        Face::dots(patch.dots, self.theme.mark(role, bg, SHAPE_CONTRAST), bg)
    }

    /// What is behind a figure that stands in a fireball.
    pub fn ablaze(self) -> LandCell {
        LandCell { face: Face::blank(FIRE_GLOW), dots: 0, land: FIRE_GLOW, air: FIRE_GLOW }
    }

    /// Part of an animal or a worm, over a patch. `inks` has the colours of its `dots`.
    pub fn figure(self, patch: &LandCell, inks: &[Rgb; 8], dots: u8, role: ColourRole) -> Face {
        let behind = self.behind(patch);
        if !self.is_solid() && dots.count_ones() <= 3 {
            // So few dots hardly show a colour, and each change of colour is bytes in every frame.
            return Face::dots(dots, self.theme.mark(role, behind, SHAPE_CONTRAST), behind);
        }
        let light = lighter_dots(inks, dots);
        let dark = dots & !light;
        let has_two_tones =
            dark != 0 && typical(inks, light).contrast(typical(inks, dark)) >= DOT_CONTRAST;
        // The darker tone takes the background, if there is more of it than of what is behind.
        // In braille an eye is too small for that, and is a hole.
        let least = dots.count_zeros().max(if self.is_solid() { 0 } else { 2 });
        if has_two_tones && dark.count_ones() > least {
            return self.two_tone_figure(inks, light, dark, behind);
        }
        let is_mostly_light = has_two_tones && light.count_ones() >= dark.count_ones();
        let shown = if is_mostly_light { light } else { dots };
        let ink = self.theme.set_off(typical(inks, shown), behind, SHAPE_CONTRAST);
        let face = Face::dots(shown, ink, behind);
        if self.is_solid() { face } else { self.with_body(face, shown, patch.dots == 0) }
    }

    fn two_tone_figure(self, inks: &[Rgb; 8], light: u8, dark: u8, behind: Rgb) -> Face {
        if self.texture == Texture::Halves
            && let Some(halves) = self.two_tones(inks, light | dark)
        {
            return halves;
        }
        let share = if self.is_solid() { 100 } else { dark_share(dark) };
        let bg = self.filled(behind, typical(inks, dark), share);
        Face::dots(light, self.theme.set_off(typical(inks, light), bg, SHAPE_CONTRAST), bg)
    }

    /// Braille is mostly gaps, so a figure's `dots` need some help from their background. More than
    /// a little would turn the figure into a row of boxes.
    fn with_body(self, face: Face, dots: u8, is_in_the_open: bool) -> Face {
        let is_on_dark = face.bg.luminance() < 0.18;
        if is_on_dark && face.fg.brightness() < 64 {
            // Small black dots are lost on a dark ground, so black is grey dots on a darker one.
            let bg = self.filled(face.bg, Rgb::BLACK, dark_share(dots));
            let fg = self.theme.set_off(Rgb::indexed(245), bg, SHAPE_CONTRAST);
            return Face { fg, bg, ..face };
        }
        // It goes by one band of the sky, or it would flicker during a hop.
        let sky = self.theme.sky(0, 1);
        let body = match (face.fg.luminance() > face.bg.luminance(), is_on_dark) {
            (true, true) => sky.mix(face.fg, 22),
            (true, false) => sky.darker(20),
            (false, _) => sky.mix(face.fg, 40),
        };
        // It is sent in every frame, and the 256 have short codes.
        let bg = Rgb::indexed(body.nearest_index());
        let has_body = dots.count_ones() >= 7 && is_in_the_open && face.fg.contrast(bg) >= 1.5;
        if has_body { Face { bg, ..face } } else { face }
    }
}

/// How far, in percent, some dark `dots` of a figure darken their braille cell.
fn dark_share(dots: u8) -> u32 {
    20 + 7 * dots.count_ones()
}

fn dots_where(is_set: impl Fn(usize) -> bool) -> u8 {
    (0..8).filter(|&dot| is_set(dot)).map(|dot| BITS[dot]).sum()
}

fn chosen(colours: &[Rgb; 8], dots: u8) -> impl Iterator<Item = Rgb> {
    colours.iter().zip(BITS).filter(move |&(_, bit)| dots & bit != 0).map(|(&colour, _)| colour)
}

/// The colour among `dots` that is nearest to their mean.
fn typical(colours: &[Rgb; 8], dots: u8) -> Rgb {
    let mean = Rgb::mean(chosen(colours, dots)).unwrap_or_default();
    chosen(colours, dots).min_by_key(|colour| colour.distance(mean)).unwrap_or(mean)
}

/// Those of `dots` that are nearer to the lightest among them than to the one least like it.
fn lighter_dots(colours: &[Rgb; 8], dots: u8) -> u8 {
    let lightest = chosen(colours, dots).max_by_key(|it| it.brightness()).unwrap_or_default();
    let other = chosen(colours, dots).max_by_key(|it| it.distance(lightest)).unwrap_or_default();
    dots & dots_where(|dot| colours[dot].distance(lightest) <= colours[dot].distance(other))
}
