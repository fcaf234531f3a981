//! Character references.

/// What `&ngsp;` stands for until whitespace has been removed: a space that is kept.
pub const KEPT_SPACE: char = '\u{e500}';

/// The one or two code points that a reference stands for. The first can be a surrogate.
#[derive(Clone, Copy, Debug)]
pub struct Entity(u32, Option<u32>);

impl Entity {
    /// From what is between `&` and `;`.
    pub fn parse(name: &str) -> Option<Self> {
        let Some(number) = name.strip_prefix('#') else { return Self::from_name(name) };
        let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
        let code_point = u32::from_str_radix(digits, radix).ok()?;
        (code_point <= char::MAX as u32 && !digits.starts_with('+')).then_some(Self(code_point, None))
    }

    fn from_name(name: &str) -> Option<Self> {
        if name == "ngsp" {
            return Some(Self(KEPT_SPACE as u32, None));
        }
        let &(first, second) = web_atoms::NAMED_ENTITIES.get(&compact_str::format_compact!("{name};"))?;
        Some(Self(first, (second != 0).then_some(second)))
    }

    pub fn truncate_to_code_unit(self) -> Self {
        Self(self.0 & 0xFFFF, self.1)
    }

    /// If this is a high surrogate and `following` starts with a reference to a low one, returns the character that
    /// both encode, and the length of the second reference.
    pub fn join_surrogate_pair(self, following: &str) -> Option<(Self, usize)> {
        if !(0xD800..0xDC00).contains(&self.0) {
            return None;
        }
        let rest = following.strip_prefix('&')?;
        let name = &rest[..rest.find(|c: char| c != '#' && !c.is_ascii_alphanumeric())?];
        rest[name.len()..].strip_prefix(';')?;
        let units = [u16::try_from(self.0).ok()?, u16::try_from(Self::parse(name)?.0).ok()?];
        let character = char::decode_utf16(units).next()?.ok()?;
        Some((Self(character as u32, None), name.len() + 2))
    }

    /// A lone surrogate becomes U+FFFD, which is also how browsers display it.
    pub fn chars(self) -> impl Iterator<Item = char> {
        let code_points = std::iter::once(self.0).chain(self.1);
        code_points.map(|code_point| char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}
