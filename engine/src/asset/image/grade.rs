//! Colour grades, from `.cube` files.

use glam::{Vec3, Vec4};

use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

const MAX_CUBE: u32 = 129;
const LONGEST_LINE: u32 = 65_536;

/// A lookup table from sRGB to sRGB.
#[derive(Debug)]
pub struct Grade {
    pub id: u64,
    pub name: String,
    /// Entries along each channel.
    pub size: u32,
    /// Otherwise it is one line of entries, in which each channel is looked up alone.
    pub is_cube: bool,
    /// The inputs of the first entry and of the last.
    pub domain: [Vec3; 2],
    /// Red changes fastest.
    pub entries: Vec<Vec4>,
    reservation: Reservation,
}

impl Grade {
    pub fn bytes(&self) -> usize {
        self.reservation.bytes()
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut grade = Self {
            id: crate::asset::next_id(),
            name: name.into(),
            size: 0,
            is_cube: false,
            domain: [Vec3::ZERO, Vec3::ONE],
            entries: Vec::new(),
            reservation: Reservation::default(),
        };
        for (number, line) in (1..).zip(text.lines()) {
            let words: Vec<&str> =
                line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
            grade.read(&words).map_err(|error| error.within(format_args!("line {number}")))?;
        }
        ensure!(grade.size > 0, "it has no LUT_3D_SIZE or LUT_1D_SIZE; export it as a .cube file");
        ensure!(
            grade.entries.len() == grade.full_length(),
            "it ends after {} of its {} entries; export it again",
            grade.entries.len(),
            grade.full_length()
        );
        ensure!(
            grade.domain[0].cmplt(grade.domain[1]).all(),
            "its DOMAIN_MAX must be above its DOMAIN_MIN in every channel"
        );
        Ok(grade)
    }

    fn full_length(&self) -> usize {
        (self.size as usize).pow(if self.is_cube { 3 } else { 1 })
    }

    fn read(&mut self, words: &[&str]) -> Result<()> {
        match words {
            [] | ["TITLE", ..] => {}
            ["LUT_1D_SIZE", size @ ..] => self.start(size, false, LONGEST_LINE)?,
            ["LUT_3D_SIZE", size @ ..] => self.start(size, true, MAX_CUBE)?,
            ["DOMAIN_MIN", rest @ ..] => self.domain[0] = numbers(rest)?.into(),
            ["DOMAIN_MAX", rest @ ..] => self.domain[1] = numbers(rest)?.into(),
            ["LUT_1D_INPUT_RANGE" | "LUT_3D_INPUT_RANGE", rest @ ..] => {
                self.domain = numbers(rest)?.map(Vec3::splat)
            }
            // Other programs' own keywords.
            [keyword, ..] if keyword.starts_with("LUT_") => {}
            entry => {
                ensure!(
                    self.size > 0,
                    "a LUT_3D_SIZE or LUT_1D_SIZE must come first; export it as a .cube file"
                );
                ensure!(
                    self.entries.len() < self.full_length(),
                    "its size allows only {} entries; export it again",
                    self.full_length()
                );
                self.entries.push(Vec3::from(numbers(entry)?).extend(0.0));
            }
        }
        Ok(())
    }

    fn start(&mut self, size: &[&str], is_cube: bool, max: u32) -> Result<()> {
        ensure!(self.size == 0, "this is a second table; export it again without a shaper");
        let size = size.concat().parse().ok().filter(|size| (2..=max).contains(size));
        self.size =
            size.ok_or_else(|| fault!("the size must be a whole number from 2 to {max}"))?;
        self.is_cube = is_cube;
        self.reservation = Reservation::new(self.full_length() * size_of::<Vec4>())?;
        Ok(())
    }
}

fn numbers<const N: usize>(words: &[&str]) -> Result<[f32; N]> {
    let number = |word: &&str| word.parse().ok().filter(|number: &f32| number.abs() < 1e6);
    let numbers: Option<Vec<f32>> = words.iter().map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        fault!(
            "it should hold {N} numbers such as 0.5, not {:.60}",
            format!("{:?}", words.join(" "))
        )
    })
}
